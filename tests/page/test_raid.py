"""OGame's whole raid: its fields, its flight and fuel, and many reports ranked."""

import re
import tomllib

from driver import EXAMPLES
from selenium.webdriver.support.select import Select

API_1 = EXAMPLES / "battle/ogame-api1.txt"
PLAN = "//section[.//summary[.='Choose another aim']]"
LEVELS = {"weapons": 5, "shielding": 5, "armour": 5}
DRIVES = {"combustion_drive": 6, "impulse_drive": 4, "hyperspace_drive": 0}


def report(name, place, metal, defence=""):
    return (
        f"Espionage report from {name} [{place}]\nMetal: {metal}\nCrystal: 0\nDeuterium: 0\nFleets\nDefense\n{defence}"
        "Research\nWeapons Technology 2\nShielding Technology 2\nArmour Technology 2\n"
    )


def raid(attacker=None, defender=None, **top):
    ships = [{"name": "large cargo", "count": 10}, {"name": "cruiser", "count": 10}]
    attacker = {"tech": LEVELS | DRIVES, "coordinates": "1:100:8", "units": ships, **(attacker or {})}
    defender = {"tech": LEVELS, "units": [{"name": "rocket launcher", "count": 5}], **(defender or {})}
    return {"scenario": {"rules": "ogame", "attacker": attacker, "defender": defender, **top}, "seed": 1}


def best(page, row):
    return page.find(f'{PLAN}//tr[td[1]="{row}"]/td[2]').text


def amount(text):
    return float(text.replace(",", ""))


def test_two_pastes_lead_to_a_fleet_with_its_profit_after_fuel(page):
    page.open("battle")
    page.shows(".odds", "No fuel is counted.")
    assert not page.all(".columns details[open]")
    page.paste("attacker", API_1.read_text())
    page.until(lambda: page.field("Coordinates", "Attacker").get_property("value") == "3:216:9")
    page.until(page.field("Impulse Drive").is_displayed)
    page.paste("defender", report("Quiet Fen", "3:215:4", 120000))
    page.shows(".odds", "After that fuel, the profit is")
    page.click("Choose another aim")
    page.choose("Aim", "Most profit an hour")
    page.click("Search")
    fuel, profit = amount(best(page, "Fuel")), amount(best(page, "Profit after fuel, with debris"))
    assert best(page, "Plunder") == "60,000" and fuel > 0 and profit == 60000 - fuel
    assert best(page, "Profit an hour")
    flight = best(page, "Flight, each way")
    page.click("Use this fleet")
    page.shows(".odds", f"The flight takes {flight} each way")


def test_many_reports_are_ranked_and_each_opens_its_battle(page):
    reports = [
        report("Poor", "1:101:8", 20000),
        report("Fortress", "1:101:9", 900000, "Plasma Turret 50\n"),
        report("Rich", "1:101:10", 180000),
    ]
    page.open("battle", raid())
    page.paste("defender", "".join(reports))
    page.shows("h2", "Rich [1:101:10] pays most for the time that it takes.")
    names = [it.text for it in page.all(".target b")]
    assert names == ["1. Rich [1:101:10]", "2. Poor [1:101:8]", "Fortress [1:101:9]"]
    assert "The plunder is 90,000" in page.find(".target").text and "Send " in page.find(".target").text
    assert not page.all(".mistake")
    for rank, metal in enumerate(["180000", "20000", "900000"]):
        page.browser.execute_script("arguments[0].click()", page.all(".target button")[rank])
        page.until(lambda metal=metal: page.field("Metal").get_property("value") == metal)
    page.type("Cruiser", "9", "Attacker")
    page.until(lambda: not page.all(".target"))


def test_a_dropped_file_of_reports_is_ranked_whichever_game_is_shown(page, tmp_path):
    (tmp_path / "reports.txt").write_text(
        report("Poor", "1:101:8", 20000) + "Espionage report from Dim [1:2:3]\nMetal: 5"
    )
    page.open("battle", raid())
    page.click("Ferion", "Game")
    page.shows(".verdict", "planet")
    page.drop(tmp_path / "reports.txt")
    page.shows(".target", "1. Poor [1:101:8]")
    assert "are not known" in page.shows(".target", "Dim [1:2:3]")


def test_a_unit_that_is_listed_twice_is_a_mistake_and_no_ranking(page):
    page.open("battle", raid())
    page.paste("defender", report("Twice", "1:101:8", 5000, "Light Laser 5\nLight Laser 6\n"))
    assert "twice" in page.mistake("The defender's text")


def test_the_form_loses_nothing_and_one_bonus_changes_alone(page):
    ally = {"name": "bomber", "count": 2, "fleet": "Ada", "bonus": 20}
    attacker = {"class": "general", "lifeforms": {"cruiser": 12.345, "recycler": {"cargo": 30}}, "units": [ally]}
    defender = {"name": "Rock", "retreats": False, "space_dock": 3}
    state = raid(attacker, defender, settings={"wreck_least_loss": 9000})
    page.open("battle", state)
    page.shows(".card", "also uses some rare server settings")
    assert page.field("Cruiser: hull bonus, %").get_property("value") == "12.345"
    assert Select(page.field("Tactical retreat")).first_selected_option.text == "Off"
    page.type("Cruiser: hull bonus, %", "7")
    page.type("Shield bonus, %", "44")
    saved = tomllib.loads(page.download("Download", "scenario.toml").read_text())
    five = ["weapon", "shield", "hull", "cargo", "speed"]
    ally["bonus"] = dict.fromkeys(five, 20) | {"shield": 44}
    attacker["lifeforms"]["cruiser"] = dict.fromkeys(five, 12.345) | {"hull": 7}
    assert saved == state["scenario"]


def test_a_bonus_can_be_added_and_its_mistake_names_its_label(page):
    page.open("battle", raid())
    page.click("Lifeforms")
    page.click("Add a unit's bonus")
    page.click("Cruiser")
    page.type("Cruiser: fuel saved, %", "31")
    assert "“Cruiser: fuel saved, %”" in page.mistake("Cruiser: fuel saved, %")
    page.type("Cruiser: fuel saved, %", "25")
    assert page.linked(once_it_has='"fuel":25')["scenario"]["attacker"]["lifeforms"] == {"cruiser": {"fuel": 25}}


def test_the_odds_show_reapers_wrecks_the_moon_and_each_ally(page):
    ships = [{"name": "deathstar", "count": 1}, {"name": "reaper", "count": 30, "fleet": "Ada"}]
    moon = {"coordinates": "1:101:8", "moon_diameter": 8100, "space_dock": 1, "retreats": False}
    state = raid({"units": ships}, moon | {"units": [{"name": "large cargo", "count": 20}]})
    page.open("battle", state)
    # 20 large cargos cost 240,000, of which 30% is debris. A moon falls (100 - √8100) × √1 percent of the time.
    page.shows(".odds", "The attacker's reapers take 18,000 of the debris")
    page.shows(".odds", "The defender can repair ships worth")
    page.shows(".odds", "succeeds 10.0% of the time, and loses the whole fleet 45.0%")
    page.shows(".allies thead", "Attackers Value lost Flight Fuel Plunder")
    assert re.fullmatch(r"Ada 0 \d+:\d\d:\d\d [\d,.]+ 0", page.shows(".allies tbody tr", "Ada"))


def test_a_missing_drive_is_asked_for_by_its_label(page):
    page.open("battle", raid({"tech": LEVELS}, {"coordinates": "1:101:8"}))
    assert "“Combustion Drive”" in page.shows(".attacker .doubt", "no fuel is counted")
