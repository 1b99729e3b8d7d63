"""What is not given, not seen or not clear is inherited or asked for, and is never taken as zero."""

import re

import pytest

FEW_PROBES = "Espionage report from Far Rock [1:2:3]\nMetal: 500.000\nCrystal: 200.000\nDeuterium: 50.000"
NO_RESEARCH = "Fleets\nLight Fighter 20\nDefense\nRocket Launcher 50"
BOTH_SIDES = "Attacker\nCruiser 33\n\nDefender\nRocket Launcher 444"
LEVELS = ["Weapons", "Shielding", "Armour"]


def raid(cruisers=None, **top):
    tech = {"weapons": 11, "shielding": 10, "armour": 9}
    attacker = {"tech": tech, "units": [{"name": "cruiser", "count": 60, **(cruisers or {})}]}
    defender = {"tech": {"weapons": 8, "shielding": 7, "armour": 6}, "units": [{"name": "light laser", "count": 500}]}
    return {"scenario": {"rules": "ogame", "attacker": attacker, "defender": defender, **top}, "seed": 1}


def test_a_group_with_one_level_keeps_the_others_and_shows_them(page):
    page.open("battle", raid({"tech": {"weapons": 12, "shielding": 10, "armour": 9}}))
    expected = page.settled_odds()
    page.open("battle", raid({"tech": {"weapons": 12}}))
    assert page.settled_odds() == expected

    def usuals():
        return [it.get_attribute("placeholder") for it in page.all(".group details input")[1:4]]

    assert usuals() == ["11", "10", "9"]
    page.type("Armour", "14", "Attacker")
    assert usuals() == ["11", "10", "14"]


def test_a_guess_with_one_level_keeps_the_others_and_shows_them(page):
    page.open("battle", raid(guesses=[{"name": "strong", "tech": {"weapons": 15, "shielding": 7, "armour": 6}}]))
    expected = page.settled_odds()
    page.open("battle", raid(guesses=[{"name": "strong", "tech": {"weapons": 15}}]))
    assert page.settled_odds() == expected
    assert [page.usual(level, "A guess") for level in LEVELS] == ["8", "7", "6"]


def test_a_group_shows_what_its_design_gives(page):
    designs = [{"name": "Wasp", "hull": 70, "shield": 30, "damage": 9}]
    attacker = {"units": [{"name": "wasp", "count": 5}]}
    page.open("battle", {"scenario": {"rules": "aleryos", "designs": designs, "attacker": attacker}})
    assert [page.usual(label, "A group") for label in ["Hull", "Shield", "Shots"]] == ["70", "30", "1"]


def paste_few_probes(page):
    page.open("battle")
    page.shows(".verdict", "of the time")
    page.paste("defender", FEW_PROBES)
    page.shows(".verdict", "There are no odds yet")


def test_a_report_that_lacks_parts_gives_no_odds_plan_or_replay(page):
    paste_few_probes(page)
    page.shows(".odds", "The defender's fleet, defence and research are not known.")
    assert not page.all(".odds table")
    assert {page.usual(label, "Defender") for label in [*LEVELS, "Cruiser", "Gauss cannon"]} == {"Not seen"}
    page.click("Find the cheapest fleet")
    page.shows("//section[.//button[.='Find the cheapest fleet']]//*[@role='alert']", "are not known")
    page.click("Typical")
    page.shows("//section[.//button[.='Close']]//*[@role='alert']", "are not known")


def test_filling_in_every_missing_part_gives_odds(page):
    paste_few_probes(page)
    for level in LEVELS:
        page.type(level, "5", "Defender")
    page.type("Cruiser", "2", "Defender")
    page.shows(".odds", "The defender's defence is not known.")
    page.type("Rocket launcher", "7", "Defender")
    page.shows(".odds", "Rocket launcher 7")


def test_a_guess_gives_odds_only_once_it_says_something(page):
    paste_few_probes(page)
    page.click("Guess what is there")
    page.type("Name of the guess", "Turtle")
    page.type("Cruiser", "69", "Attacker")
    page.shows(".chances[aria-busy=false]", "There are no odds yet")
    assert page.usual("Weapons", "A guess") == page.field("Weapons", "Attacker").get_property("value")
    page.type("Plasma turret", "900", "A guess")
    page.shows(".verdict", "The defender wins 100%")
    page.shows(".odds", "The attacker is outgunned")
    page.shows(".defender .doubt", "Give each guess its own “Research”.")


def test_taking_the_gaps_as_empty_is_shown_kept_and_ends_with_the_next_report(page):
    paste_few_probes(page)
    page.click("Take it as empty")
    page.reload()
    page.shows(".verdict", "The attacker wins 100%")
    page.shows(".odds", "What was not seen is taken as empty")
    page.click("Stop taking it as empty")
    page.click("Take it as empty")
    page.shows(".verdict", "The attacker wins 100%")
    page.paste("defender", FEW_PROBES)
    page.shows(".verdict", "There are no odds yet")


def test_a_report_without_research_does_not_get_that_of_the_last_defender(page):
    page.open("battle", raid())
    page.paste("defender", NO_RESEARCH)
    page.shows(".odds", "The defender's research is not known.")


@pytest.mark.parametrize("box", ["attacker", "defender"])
def test_a_text_with_both_sides_fills_both(page, box):
    page.open("battle", raid())
    page.paste(box, BOTH_SIDES)
    page.until(lambda: page.field("Cruiser", "Attacker").get_property("value") == "33")
    values = [
        page.field(unit, "Defender").get_property("value") for unit in ["Rocket launcher", "Cruiser", "Light laser"]
    ]
    assert values == ["444", "", ""]


def test_an_amount_that_could_be_read_two_ways_is_refused_beside_its_field(page):
    page.open("battle")
    page.click("Ferion", "Game")
    page.shows(".verdict", "planet")
    page.click("Choose another aim")
    page.type("Budget", "14.000")
    page.click("Search")
    assert "could mean 14000 or 14" in page.mistake("Budget")
    page.type("Shields", "14.000", "Attacker")
    assert "could mean 14000 or 14" in page.mistake("Shields", "Attacker")


def test_a_mistake_names_labels_and_no_keys(page):
    page.open("battle", {"scenario": {"rules": "ferion", "attacker": {"units": [{"name": "A", "count": 1}]}}})
    assert page.mistake("Hit points") == "“Hit points” is missing. Give “Hit points” a value."
    page.open("calculators", {"name": "station", "keys": {"station": {"capacity": "30"}}})
    assert re.fullmatch("“Capacity” .* Give the “Production” too.*", page.mistake("Capacity"))
