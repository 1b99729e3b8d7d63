#!/usr/bin/env python3
"""Times the page under `serve` and as the site, and a small request to the server while a huge one runs."""

import gzip
import http.client
import json
import statistics
import tempfile
import time

import browsers
from driver import Page
from hosts import ROOT, SITE, FileHost, Program

BATTLES = ROOT / "benches/battles"
KEYSTROKE = """const [input, text, done] = arguments;
const start = performance.now();
const watch = new MutationObserver(() => {
  if (!document.querySelector(".odds tbody").innerText.includes(`fighter\\t${text}`)) return;
  watch.disconnect();
  requestAnimationFrame(() => done(performance.now() - start));
});
watch.observe(document.body, { characterData: true, subtree: true });
Object.assign(input, { value: text }).dispatchEvent(new Event("input"));"""
FIRST_ODDS = """new MutationObserver(() => {
  if (document.querySelector(".bar")) window.firstOdds ??= performance.now();
}).observe(document, { childList: true, subtree: true });"""
FETCHED = (
    "return performance.getEntriesByType('resource').filter((it) => it.startTime < firstOdds).map((it) => it.name)"
)


def send(host, name, runs):
    connection = http.client.HTTPConnection(host.address.removeprefix("http://"))
    body = json.dumps({"scenario": (BATTLES / name).read_text(), "runs": runs})
    connection.request("POST", "/api/battle/odds", body, {"Content-Type": "application/json"})
    return connection


def small(host):
    start = time.perf_counter()
    assert send(host, "bench-small.toml", 1000).getresponse().status == 200
    return 1000 * (time.perf_counter() - start)


def tell(what, times):
    print(f"{what}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms of {len(times)}")


def first_visit(browser):
    """Each is to a new port, for which the browser has stored nothing."""
    host = FileHost().start()
    browser.get(f"{host.address}/")
    taken = Page(browser, host, None).until(lambda: browser.execute_script("return window.firstOdds"))
    names = {
        "index.html",
        "worker.js",
        *(it.removeprefix(f"{host.address}/") for it in browser.execute_script(FETCHED)),
    }
    browser.get("about:blank")
    host.stop()
    return taken, sum(len(gzip.compress((SITE / name).read_bytes(), 6)) for name in names)


def keystrokes(page):
    page.open("battle")
    page.drop(BATTLES / "bench-small.toml")
    time.sleep(2)
    field = page.field("Light fighter", "Attacker")
    for count in range(140, 180):
        yield page.browser.execute_async_script(KEYSTROKE, field, str(count))
        time.sleep(0.1 * (count % 4))


with tempfile.TemporaryDirectory() as folder, browsers.chromium(folder) as browser:
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": FIRST_ODDS})
    times, sizes = zip(*(first_visit(browser) for _ in range(10)), strict=True)
    tell(f"the site's first odds, after {max(sizes) / 1e6:.2f} MB gzipped", times)
    for host in [FileHost().start(), Program().start()]:
        tell(f"keystroke to odds from a {type(host).__name__}", list(keystrokes(Page(browser, host, folder))))
        browser.get("about:blank")
        if not host.is_site:
            tell("a small request alone", [small(host) for _ in range(40)])
            huge = send(host, "bench-huge.toml", 10**6)
            tell("beside a huge one", [small(host) for _ in range(40)])
            huge.close()
        host.stop()
