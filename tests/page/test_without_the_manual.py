"""The page can be used without the manual, on a phone, and by keyboard."""

import itertools

import pytest
from driver import EXAMPLES
from hosts import SHARED, command
from selenium.webdriver.common.keys import Keys

RAID = EXAMPLES / "battle/ogame-raid.toml"
BOXES = """return [...document.querySelectorAll(".map :is(.pin, .town)")]
  .map((it) => it.getBoundingClientRect().toJSON())"""
FOCUSED = "return (document.activeElement.labels?.[0] ?? document.activeElement).textContent"

# What the radar has written.
WRITTEN = """const written = new Set();
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = (text) => written.add(text);
await new Promise((done) => setTimeout(done, 500));
Object.assign(CanvasRenderingContext2D.prototype, { fillText });
return [...written];"""


def test_the_first_visit_says_what_each_games_player_can_do_and_has_odds(page):
    page.open("")
    welcome = page.find(".welcome").text
    assert all(word in welcome for word in ["OGame", "Ferion", "Aleryos", "OpenTTD", "atc", "saves and reports"])
    page.shows(".chances", "of the time")
    page.click("OpenTTD", "Welcome")
    page.reload()
    page.shows("h1", "Drop an OpenTTD save here")
    assert not page.all(".welcome")


def test_a_replay_steps_by_rounds_and_has_a_key_and_the_spoils(page, tmp_path):
    scenario = tmp_path / "raid.toml"
    scenario.write_text(RAID.read_text().replace("[defender]", "[defender]\nresources = { metal = 30000 }"))
    report = command("battle", "fight", scenario, "--seed", 4, "--typical", "--save", tmp_path / "report.json")
    page.open("battle")
    page.drop(tmp_path / "report.json")
    page.find(".stage")
    page.keys(Keys.HOME)
    for number in range(1, report["rounds"] + 1):
        page.keys(Keys.RIGHT)
        page.shows(".log li", f"Round {number}: Attacker fires")
    page.shows(".stage h2", "Attacker wins")
    page.shows(".key", "Destroyed")
    ships = [(it.get_attribute("d"), it.get_attribute("fill")) for it in page.all(".thirds .icon path")]
    assert len(set(ships)) == len(ships) == 9
    spoils = report["spoils"]
    page.shows(".spoils tr", "Plunder 15,000 metal, 0 crystal, 0 deuterium 15,000")
    page.shows(
        ".spoils tr", f"Profit, with debris {round(15000 + sum(spoils['debris']) - spoils['lost']['attacker']):,}"
    )


def test_a_link_to_a_replay_plays_the_same_battle(page):
    page.open("battle/ferion")
    page.click("Worst")
    left = page.last_frame()
    page.linked(once_it_has="worst")
    page.open(page.browser.current_url.partition("#")[2])
    assert page.last_frame() == left


def test_the_map_zooms_and_no_pin_or_name_covers_another(page):
    page.open("save")
    page.drop(SHARED / "openttd/saves/warbourne-12.2.sav")
    page.find(".map .pin")
    for _ in range(2):
        boxes = page.browser.execute_script(BOXES)
        for one, other in itertools.combinations(boxes, 2):
            apart = [
                one[start] >= other[end] or other[start] >= one[end]
                for start, end in [("left", "right"), ("top", "bottom")]
            ]
            assert any(apart)
        assert len(boxes) > 20
        page.find(".map-frame").send_keys("+")
    assert page.find(".map").size["width"] > 3.9 * page.find(".map-frame").size["width"]


def test_an_airport_does_not_look_like_a_plane_and_a_players_own_field_opens(page, tmp_path):
    field = tmp_path / "mine"
    field.write_text((EXAMPLES / "atc/estuary.field").read_text())
    page.open("atc/watch")
    page.find("input[type=file]").send_keys(str(field))
    page.shows("main", "The field is mine")
    page.press(".transport .primary")
    written = page.run(WRITTEN)
    assert "Airport 0" in written and "A0" not in written
    page.insert("Your field", "oops\n")
    assert page.mistake("Your field").startswith("Line 1:")


def test_a_battle_is_planned_and_watched_with_the_keyboard_alone(page):
    def tab_to(name):
        for _ in range(150):
            page.keys(Keys.TAB)
            if page.browser.execute_script(FOCUSED) == name:
                return
        raise AssertionError(f"Tab never reaches {name}")

    page.open("battle", {"scenario": {"rules": "ogame"}, "seed": 1})
    page.find(".chances")
    for name, keys in [("Cruiser", "20"), ("Rocket launcher", "30"), ("Find the cheapest fleet", Keys.ENTER)]:
        tab_to(name)
        page.keys(keys)
    page.shows("p", "The best fleet wins")
    for name in ["Use this fleet", "Typical"]:
        tab_to(name)
        page.keys(Keys.ENTER)
    page.find(".stage")
    page.keys(Keys.END)
    page.shows(".stage h2", "Attacker wins")


def open_advice(page):
    page.open("save")
    page.click("Try the example")


def open_replay(page):
    page.open("battle")
    page.click("Typical")


SCREENS = {
    "battle/ogame": ".runs",
    "battle/aleryos": ".runs",
    "campaign": ".news",
    "campaign/Ada": ".news",
    "calculators/vehicles": ".answer table",
    "atc/watch": "canvas",
    "atc/learn": ".pad",
    open_advice: ".pin",
    open_replay: ".spoils",
}


@pytest.fixture
def phone(page):
    page.resize(360)
    yield page
    page.resize()


@pytest.mark.only("chromium")
@pytest.mark.parametrize("screen", SCREENS)
def test_a_screen_fits_a_phone_and_labels_its_inputs(phone, screen):
    screen(phone) if callable(screen) else phone.open(screen)
    phone.find(SCREENS[screen])
    script = """return [...document.querySelectorAll("input, select, textarea")]
      .filter((it) => !it.ariaLabel && !it.labels[0]?.textContent).map((it) => it.outerHTML)"""
    assert phone.browser.execute_script(script) == []
    assert phone.browser.execute_script("return document.documentElement.scrollWidth") <= 360


@pytest.mark.only("chromium")
def test_on_a_phone_the_planners_first_column_has_the_whole_width(phone):
    keys = {"cargo": "coal", "distance": 40, "production": 60, "year": 1950, "mode": "road"}
    phone.open("calculators/plan", {"keys": {"plan": keys}})
    assert phone.find(".answer td").size["width"] > 250
