"""Designing ships, and enemies that are only half known."""

import tomllib

from driver import EXAMPLES

SMALL = {
    "rules": "ferion",
    "log_base": "e",
    "order": "sides",
    "attacker": {"units": [{"name": "Mine", "count": 3, "attack_ships": 150, "shields": 50, "hit_points": 500}]},
    "defender": {"units": [{"name": "Guard", "count": 4, "attack_ships": 150, "shields": 50, "hit_points": 500}]},
}


def example(name):
    return {"scenario": tomllib.loads((EXAMPLES / f"battle/{name}.toml").read_text()), "seed": 1}


def test_prices_that_are_typed_once_give_a_fleet_that_wins(page):
    page.open("battle", {"scenario": SMALL, "seed": 1})
    page.unfold("Your shipyard")
    for label, price in {
        "Cost of an empty ship": "250",
        "Most that a ship may cost": "1200",
        "Price of 1 attack on ships": "2",
        "Price of 1 shield": "0.6",
        "Price of 1 hit point": "0.5",
    }.items():
        page.type(label, price)
    page.click("Design my fleet")
    page.shows("main", "This is the cheapest fleet that wins at least 95% of the time.")
    page.click("Use these designs")
    page.shows(".chances .verdict", "The attacker wins 9")
    page.click("Examples")
    page.click("Invasion")
    page.shows(".notice", "has replaced")
    page.holds("Price of 1 shield", "0.6")


def test_an_aleryos_ship_is_typed_as_its_parts_and_swept_by_chassis(page):
    page.open("battle", example("aleryos-shipyard"))
    page.holds("Components", "Laser = 3, Plating = 2", "Attacker")
    page.holds("Cost", "iron = 500, crystal = 150", "A chassis")
    page.type("Components", "9 Laser", "Attacker")
    assert "9 slots" in page.mistake("Components", "Attacker")
    page.type("Components", "2 Laser", "Attacker")
    page.unfold("What if a figure were different?")
    page.choose("Figure to vary", "Attacker › Pike › Chassis")
    page.click("Draw the chart")
    page.unfold("Show the chart's figures")
    page.shows(".points tr", "Fighter 27,300")  # 14 × (650 + 2 × 650)


def test_a_range_gives_its_worst_corner_and_a_battle_narrows_it(page):
    page.open("battle", {"scenario": SMALL, "seed": 1})
    page.type("Count", "2..9", "Defender")
    page.shows(".unknowns", "What matters most is “Guard: Count”")
    page.unfold("An enemy that you only half know")
    page.click("Add an earlier battle")
    page.type("You sent", "1 Mine")
    page.type("Survivors", "9 Guard")
    page.shows(".unknowns tbody tr", "Guard: Count 9 ")
    page.type("Survivors", "12 Guard")
    assert "guess at the enemy is wrong" in page.mistake("Survivors")


def test_a_saved_report_becomes_the_enemy(page):
    page.open("battle", {"scenario": SMALL, "seed": 1})
    page.click("Typical")
    page.find(".replay")
    report = page.download("Save the report", "report.json")
    page.open("battle", {"scenario": SMALL | {"defender": {}}, "seed": 1})
    page.click("Paste rows of a spreadsheet", "Defender")
    page.find("[aria-label=Defender] input[type=file]").send_keys(str(report))
    page.holds("Name", "Guard", "Defender")
    page.holds("Hit points", "500", "Defender")
