"""Times battles in headless Chromium: on one of the site's workers, or on another simulator's."""

import functools
import http.server
import json
import os
import shutil
import tempfile
import threading
import tomllib
from pathlib import Path

from selenium import webdriver

FLAGS = "headless disable-gpu no-first-run disable-background-networking disable-component-update"

ASK_THE_SITE = """const [keys, done] = arguments;
window.program ??= WebAssembly.compileStreaming(fetch("site/battle.wasm"));
window.worker ??= new Worker("site/worker.js", { type: "module" });
program.then((program) => {
  const start = performance.now();
  worker.onmessage = ({ data }) => data.text && done([data.kind, data.text, performance.now() - start]);
  worker.postMessage({ program, route: "battle/odds", keys, seat: 0, seats: 1, random: 1, memory: 2 ** 30 });
});"""

ASK_THE_RIVAL = """const [scenario, done] = arguments;
window.rival ??= new Worker("rival.js");
rival.onmessage = ({ data }) => done(data);
rival.postMessage(scenario);"""


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


class Browser:
    """`rival` is a worker's script that is posted a scenario as an object, and posts back its seconds a battle."""

    def __init__(self, site: Path, rival: Path | None) -> None:
        self.folder = tempfile.TemporaryDirectory()
        shutil.copytree(site, Path(self.folder.name, "site"))
        if rival:
            shutil.copy(rival, Path(self.folder.name, "rival.js"))
        self.host = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Quiet, directory=self.folder.name)
        )
        threading.Thread(target=self.host.serve_forever, daemon=True).start()

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium") or ""
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        for flag in FLAGS.split() + ["no-sandbox"] * is_root:
            options.add_argument(f"--{flag}")
        self.driver = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
        self.driver.set_script_timeout(120)
        self.driver.get(f"http://127.0.0.1:{self.host.server_port}/")

    def odds(self, scenario: Path, runs: int) -> tuple[object, float]:
        """The site's outcomes and survivors for the seed 1, and its seconds a battle."""
        keys = json.dumps({"scenario": scenario.read_text(), "runs": runs, "seed": 1, "readings": False})
        kind, text, milliseconds = self.driver.execute_async_script(ASK_THE_SITE, keys)
        if kind != "answer":
            raise SystemExit(text)
        return figures(text), milliseconds / 1000 / runs

    def rival(self, scenario: Path) -> float:
        return float(self.driver.execute_async_script(ASK_THE_RIVAL, tomllib.loads(scenario.read_text())))

    def close(self) -> None:
        self.driver.quit()
        self.host.shutdown()


def figures(answer: str) -> object:
    odds = json.loads(answer)
    return [odds[key] for key in ("outcomes", "attacker", "defender", "spoils")]
