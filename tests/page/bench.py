#!/usr/bin/env python3
"""Times the page: from a keystroke to its odds, and a small request while a huge one runs."""

import http.client
import json
import statistics
import tempfile
import time

from driver import ROOT, served

BATTLES = ROOT / "benches/battles"
KEYSTROKE = """const [input, text, done] = arguments;
const [odds, start] = [document.querySelector(".odds"), performance.now()];
const watch = new MutationObserver(() => {
  watch.disconnect();
  requestAnimationFrame(() => done(performance.now() - start));
});
watch.observe(odds, { childList: true, subtree: true });
Object.assign(input, { value: text }).dispatchEvent(new Event("input"));"""


def send(page, name, runs):
    connection = http.client.HTTPConnection(page.address.removeprefix("http://"))
    body = json.dumps({"scenario": (BATTLES / name).read_text(), "runs": runs})
    connection.request("POST", "/api/battle/odds", body, {"Content-Type": "application/json"})
    return connection


def small(page):
    start = time.perf_counter()
    assert send(page, "bench-small.toml", 1000).getresponse().status == 200
    return 1000 * (time.perf_counter() - start)


def tell(what, times):
    print(f"{what}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}")


with tempfile.TemporaryDirectory() as folder, served(folder) as page:
    page.open("battle")
    page.find(".verdict")
    page.find("input[type=file]").send_keys(str(BATTLES / "bench-small.toml"))
    time.sleep(2)
    field, times = page.field("Light fighter", "Attacker"), []
    for count in range(40, 80):
        times.append(page.browser.execute_async_script(KEYSTROKE, field, str(count)))
        time.sleep(0.1 * (count % 4))
    tell("keystroke to odds", times)
    time.sleep(1)
    tell("a small request alone", [small(page) for _ in range(40)])
    huge = send(page, "bench-huge.toml", 10**6)
    tell("beside a huge one", [small(page) for _ in range(40)])
    huge.close()
