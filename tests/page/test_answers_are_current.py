"""What is shown is the answer to what is entered."""

import re

import pytest
from driver import EXAMPLES
from hosts import command
from selenium.webdriver.common.action_chains import ActionChains
from test_nothing_is_lost import SAVE, raid

# The widest labels of a chart, as the browser lays them out.
LEFTMOST_TEXT = """const svg = decodeURIComponent(given[0].src.split(",")[1]).replace(/<style>.*<.style>/, "");
const holder = Object.assign(document.createElement("div"), { innerHTML: svg });
holder.style.font = "13px system-ui, sans-serif";
const texts = [...document.body.appendChild(holder).querySelectorAll("text")];
return texts.filter((text) => text.textContent.startsWith("-")).map((text) => text.getBBox().x);"""


def test_a_dropped_route_is_forecast_and_so_is_an_opened_one(page):
    page.open("calculators/route")
    page.shows(".verdict", "a year")
    for name, give in [("town-bus", page.drop), ("two-towns", lambda it: page.find("[type=file]").send_keys(str(it)))]:
        path = EXAMPLES / f"openttd/{name}.toml"
        give(path)
        page.shows(".answer", f"£{command('openttd', 'route', path, '--seed', 1)['vehicle_cost']:,}")


def test_the_planners_best_route_opens_on_route(page):
    page.open(
        "calculators/plan",
        {"keys": {"plan": {"cargo": "coal", "distance": 40, "production": 60, "year": 1950, "mode": "road"}}},
    )
    page.click("Open this route, to change it")
    page.shows("[aria-pressed=true]", "Route")
    page.shows(".verdict", "a year")
    assert "Coal Truck" in page.field("The route, as TOML").get_property("value")


def test_a_mended_field_loses_its_error_at_once_and_the_work_has_a_progress_bar(page):
    keys = {"cargo": "passengers", "distance": "far", "production": 2500, "year": 2050}
    page.open("calculators/plan", {"keys": {"plan": keys}})
    page.mistake("Distance")
    page.type("Distance", "1000")
    assert not page.all(".mistake") and page.all(".answer progress")
    page.click("Cancel")
    page.shows(".answer", "You cancelled this")


def test_after_clear_the_reason_stands_in_place_of_the_verdict(page):
    page.open("battle", raid())
    page.shows(".verdict", "The attacker wins")
    page.click("Clear", "Attacker")
    assert "wins" not in page.shows(".chances", "The attacker has no units")
    assert not page.all(".odds table")


def test_a_mistake_marks_the_field_that_it_is_in(page):
    page.open("battle", raid())
    page.type("Cruiser", "12k", "Attacker")
    page.shows(".odds tr", "Cruiser 12,000 ")
    page.type("Cruiser", "12q", "Attacker")
    page.mistake("Cruiser", "Attacker")
    assert page.all("[aria-invalid=true]") == [page.field("Cruiser", "Attacker")]


def test_an_added_group_with_a_units_name_is_never_passed_over(page):
    page.open("battle", raid())
    page.type("Bomber", "5", "Attacker")
    page.click("Add an ally, a wave or a bonus")
    for label, text in [("Unit", ""), ("Name", "bomber"), ("Count", "500")]:
        page.type(label, text, "A group")
    page.holds("Bomber", "5", "Attacker")
    page.holds("Count", "500", "A group")
    page.shows(".group .mistake", "two groups named")
    assert not page.all(".odds table")


@pytest.mark.parametrize("typed", ["1.500", "1 500"])
def test_a_count_with_its_thousands_set_off_can_be_charted(page, typed):
    page.open("battle", raid(typed))
    page.click("What if a figure were different?")
    page.choose("Figure to vary", "Attacker › Cruiser › Count")
    assert page.usual("Its values").startswith("750..")
    page.type("Its values", "1,900")
    page.click("Draw the chart")
    page.click("Show the chart's figures")
    page.shows(".points tr", "900 26.1M 100%")  # A cruiser costs 29,000.


def test_sums_are_read_as_players_write_them(page):
    page.open("calculators/company")
    page.type("Cash", "5M")
    page.type("Loan", "£50,000")
    page.shows(".answer", "£5,000,000")
    page.shows(".answer", "£50,000")


def test_percentages_are_read_with_and_without_their_sign(page):
    page.open("battle", raid(units=[{"name": "large cargo", "count": 10}], retreats=False))
    page.click("Server settings")
    page.type("Debris from ships", "40")
    # Ten large cargos cost 120,000.
    page.shows(".odds tr", "Debris 48,000")
    page.click("Ferion", "Game")
    page.type("Health, in %", "50", "Attacker")
    plain = page.settled_odds()
    page.type("Health, in %", "50%", "Attacker")
    assert page.settled_odds() == plain


def test_a_station_ratings_terms_add_up_and_say_why(page):
    page.open("calculators/station")
    page.shows(".answer", "which is its lag")
    *terms, total = [int(cell.text) for cell in page.all("//table[.//th='Points']//td[2]")]
    assert sum(terms) == total


def test_advice_writes_all_money_in_one_way(page):
    page.open("save")
    page.drop(SAVE)
    text = page.shows("main", "adds about")
    assert "£" in text and not re.search(r"GBP|\d[KM]\b", text)


@pytest.mark.parametrize("currency", ["GBP", "JPY"])
def test_the_plans_chart_has_room_for_its_minus_signs(page, currency):
    keys = {"cargo": "coal", "distance": 300, "production": 400, "year": 1950, "mode": "ship"}
    page.open("calculators/plan", {"keys": {"plan": keys}, "game": {"currency": currency}})
    edges = page.run(LEFTMOST_TEXT, page.find(".answer figure img"))
    assert edges and min(edges) >= 0


def test_what_to_build_is_the_programs_answer_and_names_no_flag(page):
    page.open("save")
    page.drop(SAVE)
    page.click("What do I build next?")
    best = command("openttd", "plan", SAVE)["routes"][0]
    assert "--" not in page.shows(".builds", f"£{round(best['profit']):,}")


@pytest.mark.only("serve")
def test_a_request_that_fails_saves_nothing_says_so_and_is_taken_up_again(page):
    page.expects_errors = True
    page.open("atc", {"planes": 200})
    page.shows("h2", "Update")
    page.host.stop()
    page.find("input[type=range]").send_keys("\ue010")
    page.shows(".mistake", "theorycraft does not answer")
    page.host.start()
    page.shows("h2", "with 200 planes safe")

    page.open("battle", raid())
    page.click("Typical")
    page.find(".stage")
    page.host.stop()
    before = set(page.downloads.iterdir())
    for button in ["Save as a page", "Download"]:
        page.click(button)
        page.shows(".notice", "theorycraft does not answer")
        page.browser.back() if button != "Download" else page.host.start()
    assert set(page.downloads.iterdir()) == before


def test_a_double_click_opens_one_replay(page):
    page.open("battle", raid())
    page.settled_odds()
    ActionChains(page.browser).double_click(page.find("//button[.='Typical']")).perform()
    page.find(".stage")
    page.click("Close")
    page.holds("Cruiser", "200", "Attacker")
    assert not page.all(".replay")
