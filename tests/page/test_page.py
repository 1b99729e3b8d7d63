import base64
import json
import subprocess

import pytest
from driver import BINARY, ROOT, served
from selenium.webdriver.common.keys import Keys

EXAMPLES = ROOT / "examples"


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module")
def browser(downloads):
    with served(downloads) as page:
        yield page


@pytest.fixture
def page(browser):
    yield browser
    assert browser.errors() == []


def command(*words):
    return json.loads(subprocess.check_output([BINARY, *map(str, words), "--format", "json"]))


def shown(name):
    return name.replace("_", " ").capitalize() if name.islower() and " " not in name else name


def drop(page, path):
    script = """const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(arguments[1]), (c) => c.charCodeAt(0))], arguments[0]));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));"""
    page.browser.execute_script(script, path.name, base64.b64encode(path.read_bytes()).decode())


def last_frame(page):
    """What the replay's tables say is left, once it is at its end."""
    page.find(".replay input[type=range]").send_keys(Keys.END)
    rows = [row.text.rsplit(maxsplit=2) for row in page.all(".replay tbody tr")]
    return {name: int(left.replace(",", "")) for name, _, left in rows}


def test_a_pasted_report_leads_to_odds_a_plan_and_a_replay(page):
    page.open("battle")
    for side, summary, name in [("defender", "an espionage report", "report"), ("attacker", "a fleet list", "fleet")]:
        page.click(f"Paste {summary}")
        page.type(f"The {side}'s text", (EXAMPLES / f"battle/ogame-{name}.txt").read_text().replace("\t", "  "))
        page.find(f"//section[@aria-label='{side.title()}']//button[.='Read it']").click()
        page.shows(".odds", "Rocket launcher 1,300" if side == "defender" else "Light fighter 1,500")
    page.shows(".verdict", "The attacker wins 100%")
    page.click("Find the cheapest fleet")
    page.click("Use this fleet")
    page.shows(".verdict", "The attacker wins 9")
    page.click("Typical")
    assert last_frame(page)["Rocket launcher"] == 0
    page.shows(".log", "Attacker wins")


@pytest.mark.parametrize("name", ["ferion-invasion", "aleryos-fortress", "ogame-alliance"])
def test_the_last_frame_equals_the_report(page, tmp_path, name):
    path = tmp_path / "report.json"
    report = command("battle", "fight", EXAMPLES / f"battle/{name}.toml", "--seed", 4, "--save", path)
    page.open("battle")
    page.find(".verdict")
    drop(page, path)
    expected = {
        shown(group["name"]): group["survivors"] for side in ("attacker", "defender") for group in report[side]["units"]
    }
    expected |= {shown(key): left for key, left in (report["planet"] or {}).items()}
    assert {name.removesuffix(" (docked)"): left for name, left in last_frame(page).items()} == expected

    # Each unit too, which the tables do not show.
    script = """const [report, done] = arguments;
    import("./replay/timeline.js").then(({ Field }) => {
      const field = new Field(JSON.parse(report), JSON.parse(report).waves[0]);
      field.seek(field.steps);
      done([...field.hull].map((hull, unit) => [hull, field.shield[unit]]).slice(1));
    });"""
    groups = json.loads(path.read_text())["waves"][0]["groups"]
    runs = [run for squad in groups["attacker"] + groups["defender"] for run in squad.get("after", [])]
    assert page.browser.execute_async_script(script, path.read_text()) == [
        state for n, *state in runs for _ in range(n)
    ]


def test_each_player_has_news_that_opens_its_replay(page):
    page.open("campaign")
    page.shows(".news", "We took Outpost")
    assert "Home Guard" not in page.find("//section[h2='At the end']").text
    page.click("Bors")
    page.shows(".news", "Ada took Outpost")
    page.click("Watch the battle")
    assert last_frame(page)["Sentinel"] == 0


def test_a_dropped_save_is_advised_and_a_place_points_to_its_finding(page):
    save = EXAMPLES / "openttd/neglected-company.sav"
    findings = command("openttd", "advise", save)["findings"]
    page.open("battle")
    drop(page, save)
    page.shows(".finding summary", findings[0]["title"])
    page.find("//button[contains(@class, 'pin')][.='2']").send_keys(Keys.ENTER)
    assert any(case["cause"] in page.find(".case[aria-current=true]").text for case in findings[1]["cases"])
    page.find(".case[aria-current=true] button").click()
    assert page.browser.switch_to.active_element.text == "2"


def test_a_calculator_follows_its_form(page):
    page.open("calculators")
    page.click("Income")
    page.type("Distance", "77")
    page.shows(".verdict", f"£{command('openttd', 'income', '--cargo', 'coal', '--distance', 77)['income']:,}")
    page.type("Cargo", "cole")
    page.shows(".field .mistake", "Coal")


def test_an_atc_replay_plays_to_its_end(page, tmp_path):
    flight = command("atc", "autopilot", "-r", 3, "--planes", 120, "--save", tmp_path / "game.json")
    page.open("atc")
    page.find("canvas")
    page.find("input[type=file]").send_keys(str(tmp_path / "game.json"))
    page.shows("h2", f"of {flight['updates']:,}")
    page.find("input[type=range]").send_keys(Keys.END)
    page.shows("h2", f"Update {flight['updates']:,} of {flight['updates']:,}, {flight['safe']} safe")


def test_a_link_brings_back_what_was_typed_even_with_its_mistake(page):
    page.open("battle")
    page.type("Cruiser", "12x", "Attacker")
    page.until(lambda: "12x" in page.browser.current_url)
    page.open(page.browser.current_url.split("#")[1])
    assert "12x" in page.shows(".field:has([aria-invalid]) .mistake", "must be a number")
    assert page.field("Cruiser", "Attacker").get_property("value") == "12x"
    page.type("Cruiser", "1.200", "Attacker")
    page.shows(".odds", "Cruiser 1,200")


def test_a_ship_named_script_stays_text_in_the_saved_page_too(page, downloads):
    name = "</script><script>alert(1)</script>"
    page.open("battle")
    page.click("Aleryos")
    page.type("Name", name, "Attacker")
    page.shows(".odds", name)
    page.shows(".group", "Dodges 52.8%")
    page.click("Any other")
    page.click("Watch")
    expected = last_frame(page)
    page.click("Save as a page")
    page.until((downloads / "replay.html").exists)
    page.browser.get((downloads / "replay.html").as_uri())
    assert last_frame(page) == expected and name in expected and len(page.all("script")) == 1


@pytest.mark.parametrize("screen", ["battle", "campaign", "save", "calculators", "atc"])
def test_a_screen_fits_a_phone_and_labels_its_inputs(page, screen):
    size = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": False}
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    page.open(screen)
    page.find(".verdict, .news, canvas")
    width = page.browser.execute_script("return document.documentElement.scrollWidth")
    unnamed = [
        it.get_attribute("outerHTML")
        for it in page.all("input, select, textarea")
        if it.is_displayed() and not it.accessible_name
    ]
    page.browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert width <= 360 and unnamed == []
