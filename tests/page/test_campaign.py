"""A campaign is built on its map, and a player's view shows only what that player knows."""

import tomllib

from driver import EXAMPLES
from selenium.webdriver.common.keys import Keys

TEXT = (EXAMPLES / "battle/ferion-campaign.toml").read_text()
SECRET = '\n[[fleets]]\nname = "Reserve"\nowner = "Bors"\nat = "9:9"\nunits = [{ name = "Sentinel", count = 777 }]\n'


def everything_on(page):
    """What is hidden or folded counts too."""
    return page.browser.execute_script(
        "return document.body.textContent + [...document.querySelectorAll('input, textarea')].map((it) => it.value)"
    )


def test_a_half_typed_order_leaves_nothing_of_everyones_in_a_players_view(page):
    page.open("campaign", {"campaign": TEXT + SECRET, "seed": 1})
    page.shows(".standing", "Reserve")
    page.insert("Players, planets, fleets and orders, as TOML", "[[ord", at=len(TEXT))
    page.shows(".mistake", "Line")
    page.click("Ada")
    page.shows("main", "The campaign has a mistake")
    assert "Reserve" not in everything_on(page) and not page.all("table")


def test_a_players_view_has_no_text_no_odds_and_no_fleet_that_they_have_not_met(page):
    for campaign in [TEXT + SECRET, tomllib.loads(TEXT + SECRET)]:
        page.open("campaign", {"campaign": campaign, "seed": 1})
        page.click("Work out the odds")
        page.shows("table", "Ships lost")
        page.click("Ada")
        page.shows("h2", "The map as Ada knows it")
        seen = everything_on(page)
        assert "Vanguard" in seen and not any(it in seen for it in ["Reserve", "777", "Picket", "Ships lost"])


def test_at_the_end_own_planets_are_current_and_others_have_their_day(page):
    campaign = tomllib.loads(TEXT + SECRET)
    campaign["planets"][0] |= {"energy": 100, "energy_capacity": 9000, "energy_per_day": 50}
    campaign["planets"].append({"name": "Far", "at": "8:8", "owner": "Bors"})
    campaign["orders"].append({"day": 21, "fleet": "Reserve", "move": "Far"})
    page.open("campaign/Ada", {"campaign": campaign, "seed": 1})
    page.shows(".standing h2", "on day 21")
    page.shows(".standing tr", "Haven (1:1) Ada Today 1,100")
    page.shows(".standing tr", "Far (8:8) Bors The start ? ? ?")
    page.click("Bors")
    page.shows(".standing tr", "Outpost (3:2) Ada Day 1 ")


def test_an_order_to_attack_and_then_move_runs_in_that_sequence(page):
    campaign = tomllib.loads(TEXT) | {"orders": [{"day": 1, "fleet": "Vanguard", "attack": "7:7", "move": "8:8"}]}
    page.open("campaign", {"campaign": campaign, "seed": 1})
    page.shows(".news", "reached 8:8")
    assert ["found no enemy" in it.text for it in page.all(".news")] == [True, False]


def test_a_campaign_is_built_on_the_map_by_keyboard(page):
    page.open("campaign")
    page.click("New")
    page.click("An empty campaign")
    page.click("Add a design")
    page.type("Attack on planets", "100", "Ship designs")
    page.click("Add a fleet here")
    page.until(lambda: page.browser.switch_to.active_element.get_property("value") == "Fleet 1")
    page.browser.execute_script("arguments[0].focus()", page.find(".star-map"))
    page.keys(Keys.RIGHT, Keys.RIGHT, Keys.DOWN)
    page.holds("Chosen place", "3:2")
    page.click("Add a planet here")
    page.choose("Owner", "Player 2", "Planets")
    for label, text in [("Attack", "0"), ("Energy", "0"), ("Troops", "50")]:
        page.type(label, text, "Planets")
    page.click("Attack here")
    page.type("Name", "Rock", "Planets")
    page.shows(".news", "We took Rock (3:2) from Player 2")
    assert len(page.all(".star-map .leg")) == 1
    saved = tomllib.loads(page.download("Download", "campaign.toml").read_text())
    assert saved["orders"] == [{"day": 1, "fleet": "Fleet 1", "attack": "Rock"}]


def test_a_mistake_is_shown_at_its_field_or_on_its_numbered_line(page):
    campaign = tomllib.loads(TEXT)
    campaign["planets"][1]["troops"] = "many"
    page.open("campaign", {"campaign": campaign, "seed": 1})
    assert page.mistake("Troops", "Planets").startswith("“Troops” must be a number")
    page.open("campaign", {"campaign": TEXT.replace("troops = 9000", "troops = many"), "seed": 1})
    page.shows(".mistake", f"Line {TEXT.splitlines().index('troops = 9000') + 1}:")
    assert page.find(".show-line-numbers .at-fault").get_attribute("textContent") == "troops = many\n"


def test_a_name_that_is_taken_leaves_the_old_one(page):
    page.open("campaign")
    page.click("Outpost", "Planets")
    page.type("Name", "Crown", "Planets")
    page.keys(Keys.TAB)
    page.shows(".name", "“Crown” is taken")
    page.holds("Name", "Outpost", "Planets")
