"""What only the site has: its own engines, its size, and working with no host."""

import base64
import gzip
import json
import urllib.error
import urllib.parse
import urllib.request

import pytest
from driver import EXAMPLES
from hosts import ROOT, SITE, SITE_PATH, FileHost, Program
from questions import CAMPAIGN, CASES, MISTAKES, RAID, Case, text

pytestmark = pytest.mark.only("site")

ASK = """const [address, route, keys, file] = given;
const { ask } = await import(`${address}/api.js`);
const bytes = file && new Blob([Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0))]);
const posted = [];
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message) { posted.push(message.seats); postMessage.call(this, message); };
const answer = await ask(route, JSON.parse(keys), { file: bytes }).catch((error) => ({ error }));
Object.assign(Worker.prototype, { postMessage });
return JSON.stringify([answer, Math.max(...posted.filter(Boolean))]);"""


def bench(name):
    return (ROOT / f"benches/battles/{name}.toml").read_text()


# Their counts are past what 32 bits hold.
TRILLIONS = """rules = "ogame"
attacker.units = [{ name = "light fighter", count = 900_000_000_000 }]
defender.units = [{ name = "rocket launcher", count = 700_000_000_000 }]
"""
BILLIONS = """rules = "aleryos"
attacker.units = [{ name = "Wasp", count = 9_000_000_000, hull = 300, damage = 200 }]
defender.units = [{ name = "Mule", count = 5_000_000_000, hull = 900, damage = 90 }]
"""
LARGE = [Case("battle/odds", keys={"scenario": it, "runs": 2, "seed": 5}) for it in [TRILLIONS, BILLIONS]]

# Each takes long enough to be shared between the workers.
LONG = [
    Case("battle/odds", keys={"scenario": bench("bench-medium"), "runs": 1500, "seed": 5}),
    Case("battle/odds", keys={"scenario": bench("ferion-siege"), "precision": 0.1, "seed": 5}),
    Case("battle/plan", keys={"scenario": RAID, "win": 0.5, "seed": 5}),
    Case("battle/sweep", keys={"scenario": RAID, "vary": ["attacker.cruiser=60..70"], "seed": 5}),
    Case("battle/fight", keys={"scenario": RAID, "pick": "worst", "runs": 5000, "seed": 5}),
    Case("battle/campaign", keys={"campaign": CAMPAIGN, "runs": 20000, "seed": 5}),
    Case("openttd/route", keys={"route": text("farm-and-factory"), "runs": 200, "seed": 5}),
    Case("openttd/plan", keys={"cargo": "coal", "distance": 80, "production": 150, "year": 1960}),
]


@pytest.fixture(scope="module")
def program():
    server = Program().start()
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(case):
        url, body, kind = f"{server.address}/api/{case.route}", json.dumps(case.keys).encode(), "json"
        if case.file is not None:
            url, body, kind = f"{url}?keys={urllib.parse.quote(body)}", case.file, "octet-stream"
        try:
            return json.load(opener.open(urllib.request.Request(url, body, {"Content-Type": f"application/{kind}"})))
        except urllib.error.HTTPError as error:
            return json.load(error)

    yield post
    server.stop()


def in_the_browser(page, case):
    """The answer, and how many workers gave it."""
    if not page.browser.current_url.endswith("#save"):
        page.open("save")
    file = case.file and base64.b64encode(case.file).decode()
    page.browser.set_script_timeout(120)
    return json.loads(page.run(ASK, page.host.address, case.route, json.dumps(case.keys), file))


@pytest.mark.parametrize("case", CASES + LARGE + [case for case, _ in MISTAKES], ids=lambda case: case.route)
def test_the_site_gives_the_programs_json(page, program, case):
    assert in_the_browser(page, case)[0] == program(case)


@pytest.mark.parametrize("case", LONG, ids=lambda case: case.route)
def test_a_long_job_is_shared_between_the_cores_and_gives_the_same_json(page, program, case):
    answer, workers = in_the_browser(page, case)
    cores = page.run("return WebAssembly.Suspending ? navigator.hardwareConcurrency : 1")
    assert "error" not in answer and answer == program(case)
    assert workers > 1 or cores == 1


def test_a_job_that_is_too_large_is_refused_with_a_pointer_to_the_program(page):
    scenario = TRILLIONS.replace("900_000_000_000", "100_000_000").replace("700_000_000_000", "100_000_000")
    error = in_the_browser(page, Case("battle/odds", keys={"scenario": scenario, "engine": "plain"}))[0]["error"]
    assert error["code"] == "memory" and "The theorycraft program" in error["hint"]


def test_a_long_job_shows_progress_and_can_be_cancelled_and_the_next_is_answered(page):
    page.open("battle", {"scenario": text("ogame-armada"), "seed": 1})
    page.find(".chances progress[value]")
    page.click("Cancel")
    page.shows(".chances", "You cancelled this")
    page.click("Ferion", "Game")
    page.shows(".verdict", "planet")


@pytest.fixture
def new_host(page):
    """At a port that the browser has nothing stored for."""
    page.host = FileHost().start()
    yield page.host
    page.host.stop()


def test_the_first_odds_need_under_one_and_a_half_megabytes(page, new_host):
    page.browser.get(f"{new_host.address}/")
    page.shows(".chances", "of the time")
    script = """const all = performance.getEntriesByType("resource");
    const last = all.find((it) => it.name.endsWith("ogame-raid"));
    return all.filter((it) => it.startTime <= last.startTime).map((it) => it.name)"""
    names = {"index.html", "worker.js", *(it.removeprefix(f"{new_host.address}/") for it in page.run(script))}
    assert "battle.wasm" in names
    assert sum(len(gzip.compress((SITE / name).read_bytes(), 6)) for name in names) < 1_500_000


def test_after_one_visit_everything_works_with_no_host_which_never_got_a_file(page, new_host):
    page.expects_errors = True
    page.browser.get(f"{new_host.address}/")
    page.shows("footer", "Your saves and reports never leave your device")
    page.paste("defender", text("ogame-report"))
    page.holds("Rocket launcher", "1300")
    page.until(lambda: page.run("return Boolean(navigator.serviceWorker.controller)"))
    new_host.stop()
    page.visit()
    page.shows(".odds tr", "Rocket launcher 1,300")
    page.drop(EXAMPLES / "openttd/neglected-company.sav")
    page.find(".map .pin")
    page.click("atc", "Screens")
    page.click("Watch")
    page.shows("h2", "Update")
    page.click("Battle")
    page.click("Typical")
    page.download("Save as a page", "replay.html")
    new_host.start()
    asked = {(method, path.removeprefix(f"{SITE_PATH}/") or "index.html") for method, path in new_host.requests}
    assert all(method == "GET" and (SITE / name).is_file() for method, name in asked)
