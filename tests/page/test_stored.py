"""What the page saves, and what earlier releases stored."""

import json

import pytest
from driver import EXAMPLES, shown
from hosts import ROOT, command

# Each line is an address that a release wrote, and then text that its screen must show.
SAMPLES = sorted((ROOT / "tests/samples").glob("addresses-*.txt"))
ADDRESSES = [line.split(" ", 1) for path in SAMPLES for line in path.read_text("utf-8").splitlines()]


def save_report(page):
    return json.loads(page.download("Save the report", "report.json").read_text())


@pytest.mark.parametrize(("address", "text"), ADDRESSES, ids=[text for _, text in ADDRESSES])
def test_an_address_of_any_release_opens(page, address, text):
    page.open(address)
    page.shows("main", text)
    assert not page.all(".mistake")


def test_a_report_of_the_first_release_plays_and_is_saved_as_it_was(page):
    path = ROOT / "tests/samples/report-1.json"
    report = json.loads(path.read_text())
    page.open("battle")
    page.find(".verdict")
    page.drop(path)
    group = report["attacker"]["units"][0]
    assert page.last_frame()[shown(group["name"])] == group["survivors"]
    assert save_report(page) == report


def test_a_saved_report_is_the_command_lines_file(page, tmp_path):
    scenario = EXAMPLES / "battle/aleryos-ambush.toml"
    command("battle", "fight", scenario, "--seed", 4, "--trial", 2, "--save", tmp_path / "report.json")
    page.open("battle", {"scenario": scenario.read_text(), "seed": 4})
    page.click("Choose a battle by its number")
    page.type("Battle number", "2")
    page.click("Watch")
    assert save_report(page) == json.loads((tmp_path / "report.json").read_text())


def test_a_raid_in_waves_ends_with_its_result_and_all_its_survivors(page):
    page.open("battle")
    page.click("Add an ally, a wave or a bonus")
    for label, text in [("Name", "Looters"), ("Unit", "small cargo"), ("Count", "20"), ("Wave", "2")]:
        page.type(label, text, "Attacker")
    page.shows(".odds", "Wave 2 wins its own battle")
    page.click("Best")
    left = page.last_frame()
    report = save_report(page)
    assert [wave["winner"] for wave in report["waves"]] == ["attacker", "defender"]
    assert left == {
        shown(it["name"]): it["survivors"] for side in ("attacker", "defender") for it in report[side]["units"]
    }
    assert left["Cruiser"] > 0
    assert page.find(".stage h2").text.split("\n") == ["The whole raid", "Attacker wins"]
