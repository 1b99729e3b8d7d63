"""Every answer shows the open rules that move it, and what it assumes, in the words of the form."""

import tomllib

from driver import EXAMPLES

INVASION = EXAMPLES / "battle/ferion-invasion.toml"
BASE_2 = "“Logarithm base” is 2"
CAMPAIGN = """players = [{ name = "Ada" }, { name = "Bors" }]
orders = [{ day = 1, fleet = "Raid", attack = "Rock" }]

[[planets]]
name = "Rock"
at = "1:1"
owner = "Bors"
attack_ships = 1100
shields = 450
energy = 14000
troops = 30000

[[fleets]]
name = "Raid"
owner = "Ada"
at = "Rock"
units = [{ name = "Bomber", count = 21, attack_planets = 260, shields = 50, hit_points = 800 }]
"""


def open_invasion(page, ships=None, **top):
    scenario = tomllib.loads(INVASION.read_text()) | top
    for group in scenario["attacker"]["units"]:
        group["count"] = ships or group["count"]
    page.open("battle", {"scenario": scenario, "seed": 1})


def test_the_odds_a_replay_and_a_chart_show_the_readings(page):
    open_invasion(page)
    page.shows(".odds .readings", f"If {BASE_2}, the attacker wins")
    page.click("What if a figure were different?")
    page.type("Its values", "9..1")
    page.click("Draw the chart")
    assert "attacker." not in page.shows(".mistake", "These values cannot be used.")
    page.type("Its values", "1,16")
    page.click("Draw the chart")
    page.shows("details .readings", f"If {BASE_2}, the chance moves most at 16")
    page.click("Show the chart's figures")
    page.shows("details td", "outgunned")
    page.click("Typical")
    page.shows(".replay", f"If {BASE_2}, the attacker wins")


def test_a_plan_and_a_margin_show_what_the_usual_rules_would_allow(page):
    open_invasion(page, ships=40)
    page.click("Find the cheapest fleet")
    page.shows("th", "Usual rules")
    assert BASE_2 in page.shows("p.doubt", "The last column is the best fleet under the usual rules alone.")
    page.click("How much larger could the defence be?")
    page.click("Find the margin")
    assert BASE_2 in page.shows("p.doubt", "Under the usual rules it is")


def test_the_odds_and_a_plan_show_what_an_observed_hit_leaves_open(page):
    open_invasion(page, observed_hit={"attack": 140, "shields": 120, "damage": 87})
    page.click("Find the cheapest fleet")
    page.find("//button[.='Use this fleet']")
    assumption = page.shows(".odds p.doubt", "base")
    assert [it.text for it in page.all("p.doubt")].count(assumption) == 2


def test_a_campaign_shows_the_readings_that_change_who_holds_a_planet(page):
    page.open("campaign", {"campaign": CAMPAIGN, "seed": 1, "viewer": None})
    page.shows(".readings", f"If {BASE_2}, the same dice give Rock to Bors.")
    page.click("Work out the odds")
    page.shows(".readings", f"If {BASE_2}, Ada holds Rock 0% of the time.")
