import json

from driver import EXAMPLES

RAID = {"scenario": {"rules": "ogame", "attacker": {"units": [{"name": "cruiser", "count": 5}]}}}


def fleet(unit):
    levels = {f"fleet_{kind}_percentage": 0 for kind in ["weapon", "shield", "armor"]}
    return [{**levels, "fleet_composition": [{"ship_type": unit, "count": 1}]}]


def test_a_dropped_combat_report_is_told_how_lucky_it_was(page, tmp_path):
    rounds = [{"attacker_ships": [], "defender_ships": []}]
    path = tmp_path / "combat.json"
    path.write_text(json.dumps({"attackers": fleet(214), "defenders": fleet(401), "rounds": rounds}))
    page.open("battle", RAID)
    page.find(".verdict")
    page.drop(path)
    page.shows("p", "The attacker lost 10,000,000, and loses 0 on average. That is unluckier than 100%")


def test_a_pasted_export_brings_its_class_and_lifeforms(page):
    page.open("battle", RAID)
    page.paste("attacker", (EXAMPLES / "battle/ogame-export.txt").read_text())
    assert page.linked(once_it_has="lifeforms")["scenario"]["attacker"]["class"] == "general"
    assert page.field("Light fighter", "Attacker").get_property("value").replace(",", "") == "1500"
