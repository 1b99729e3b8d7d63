"""Nothing that a player entered is lost."""

import lzma
import tomllib

from driver import EXAMPLES
from selenium.webdriver.common.keys import Keys

SAVE = EXAMPLES / "openttd/neglected-company.sav"
LEVELS = {"weapons": 5, "shielding": 5, "armour": 5}
COUNTS = {"OGame": ("Cruiser", "71"), "Aleryos": ("Count", "72"), "Ferion": ("Count", "73")}
RICH_REPORT = """Espionage report from Rich [1:2:3]
Metal: 900.000\nCrystal: 800.000\nDeuterium: 0\nLoot: 75%\nFleets\nDefense\nRocket Launcher 9
Research\nWeapons Technology 2\nShielding Technology 2\nArmour Technology 2"""


def raid(cruisers=200, **defender):
    attacker = {"tech": LEVELS, "units": [{"name": "cruiser", "count": cruisers}]}
    defender = {"tech": LEVELS, "units": [{"name": "heavy laser", "count": 60}], **defender}
    return {"scenario": {"rules": "ogame", "attacker": attacker, "defender": defender}, "seed": 1}


def choose(page, game):
    """A click is lost if the page grows under it, so it is made until it takes."""
    page.until(lambda: page.click(game, "Game") or game in page.texts("[aria-pressed=true]"))


def enter_every_game(page):
    page.open("battle")
    for game, (label, count) in COUNTS.items():
        choose(page, game)
        page.type(label, count, "Attacker")


def assert_every_game_is_kept(page):
    for game, (label, count) in COUNTS.items():
        choose(page, game)
        page.holds(label, count, "Attacker")


def test_every_games_battle_outlasts_a_reload_and_a_new_visit(page):
    enter_every_game(page)
    page.reload()
    assert_every_game_is_kept(page)
    page.visit()
    assert_every_game_is_kept(page)


def test_back_goes_to_the_game_before_and_undoes_nothing(page):
    enter_every_game(page)
    for game in ["Aleryos", "OGame"]:
        page.browser.back()
        page.shows("[aria-pressed=true]", game)
        page.holds(*COUNTS[game], "Attacker")
    page.browser.forward()
    page.holds(*COUNTS["Aleryos"], "Attacker")


def test_a_reload_on_another_screen_keeps_the_battle(page):
    page.open("battle", raid())
    page.type("Cruiser", "77", "Attacker")
    page.click("atc", "Screens")
    page.reload()
    page.click("Battle")
    page.holds("Cruiser", "77", "Attacker")


def test_a_link_that_replaces_a_battle_can_be_undone_even_after_a_reload(page):
    page.open("battle", raid(31))
    page.linked(once_it_has="31")
    link = page.browser.current_url.partition("#")[2]
    page.type("Cruiser", "77", "Attacker")
    page.visit(f"#{link}")
    page.holds("Cruiser", "31", "Attacker")
    page.shows(".notice", "The link has replaced")
    page.reload()
    page.click("Undo")
    page.holds("Cruiser", "77", "Attacker")


def test_a_link_that_is_cut_short_changes_nothing(page):
    page.open("battle", raid(31))
    page.linked(once_it_has="31")
    link = page.browser.current_url.partition("#")[2]
    page.type("Cruiser", "77", "Attacker")
    page.visit(f"#{link[:-20]}")
    page.shows(".notice", "This link is damaged")
    page.holds("Cruiser", "77", "Attacker")


def test_using_a_fleet_keeps_the_ships_that_are_owned(page):
    page.open("battle", raid())
    page.click("Find the cheapest fleet")
    page.click("Use this fleet")
    sent = page.field("Cruiser, to send").get_property("value")
    page.shows(".odds tr", f"Cruiser {sent} ")
    page.holds("Cruiser", "200", "Attacker")
    page.unfold("Choose another aim")
    page.type("Least chance", "99.9")
    page.click("Find the cheapest fleet")
    page.shows("p", "The best fleet wins")
    page.click("Send all")
    page.shows(".odds tr", "Cruiser 200 ")
    assert 0 < int(sent) < 200


def test_clear_and_an_example_can_be_undone_and_redone(page):
    page.open("battle", raid(31))
    page.click("Clear", "Attacker")
    page.holds("Cruiser", "", "Attacker")
    page.click("Undo")
    page.holds("Cruiser", "31", "Attacker")
    page.click("Examples")
    page.click("Raid")
    page.holds("Cruiser", "68", "Attacker")
    page.control("z")
    page.holds("Cruiser", "31", "Attacker")
    page.click("Redo")
    page.holds("Cruiser", "68", "Attacker")


def test_the_down_key_on_the_examples_loads_none(page):
    page.open("battle", raid(31))
    page.find("//summary[.='Examples']").send_keys(Keys.DOWN)
    page.keys(Keys.DOWN)
    assert page.browser.switch_to.active_element.text.startswith("Alliance")
    page.keys(Keys.ESCAPE)
    page.shows(".odds tr", "Cruiser 31 ")
    assert not page.all(".menu[open]")


def test_a_paste_keeps_that_sides_allies(page):
    ally = {"name": "Ada's bombers", "unit": "bomber", "count": 4, "tech": LEVELS}
    state = raid()
    for side in ["attacker", "defender"]:
        state["scenario"][side]["units"].append(ally)
    page.open("battle", state)
    page.paste("attacker", "Battleship 33")
    page.shows(".odds tr", "Battleship 33 ")
    page.paste("defender", RICH_REPORT)
    page.shows(".odds tr", "Rocket launcher 9 ")
    saved = tomllib.loads(page.download("Download", "scenario.toml").read_text())
    assert [len(saved[side]["units"]) for side in ["attacker", "defender"]] == [2, 2]
    assert saved["attacker"]["units"][1] == saved["defender"]["units"][1] == ally


def test_a_paste_does_not_keep_the_last_planets_resources_or_loot_share(page):
    page.open("battle", raid())
    page.paste("defender", RICH_REPORT)
    page.holds("Plunder", "75%")
    page.paste("defender", "Fleets\nDefense\nLight Laser 7\nResearch\nWeapons Technology 1")
    page.holds("Light laser", "7", "Defender")
    assert [page.field(label).get_property("value") for label in ["Metal", "Crystal", "Plunder"]] == [""] * 3


def test_a_paste_takes_the_players_own_research_but_never_the_examples(page):
    page.open("battle")
    page.holds("Weapons", "11", "Attacker")
    page.paste("attacker", "Battleship 33")
    page.shows(".chances", "The attacker's research is not known")
    for level in ["Weapons", "Shielding", "Armour"]:
        page.type(level, "7", "Attacker")
    page.paste("attacker", "Battleship 44")
    page.shows(".odds tr", "Battleship 44 ")
    page.holds("Weapons", "7", "Attacker")


def test_text_edits_outlast_a_games_button(page):
    page.open("battle", raid())
    page.click("Edit as text")
    page.insert("The scenario, as TOML", "# half a thought\nwave =\n")
    for game in ["Ferion", "OGame", "OGame"]:
        page.click(game, "Game")
    assert "# half a thought\nwave =" in page.field("The scenario, as TOML").get_property("value")


def test_a_wrong_file_does_not_replace_the_campaign_and_the_example_can_be_had_back(page, tmp_path):
    page.open("campaign", {"campaign": {"players": [{"name": "Zed"}]}, "seed": 1})
    (tmp_path / "notes.toml").write_text("shopping = 3")
    page.find("input[type=file]").send_keys(str(tmp_path / "notes.toml"))
    page.shows(".notice", "nothing was changed")
    page.drop(EXAMPLES / "battle/ogame-raid.toml")
    page.shows(".verdict", "The attacker")
    page.browser.back()
    page.shows(".choices", "Zed")
    page.click("New")
    page.click("The example")
    page.shows(".news", "We took Outpost")
    page.click("Bring it back")
    page.shows(".choices", "Zed")


def away_and_back(page, screen):
    page.click("atc", "Screens")
    page.reload()
    page.click(screen, "Screens")


def test_the_charts_settings_and_the_chart_outlast_a_change_of_screen(page):
    page.open("battle", raid())
    page.click("What if a figure were different?")
    page.choose("Figure to vary", "Defender › Heavy laser › Count")
    page.type("Its values", "5,6")
    page.click("Draw the chart")
    page.find("details figure")
    away_and_back(page, "Battle")
    page.holds("Its values", "5,6")
    page.holds("Figure to vary", "defender.heavy_laser.count")
    page.find("details figure")


def with_a_second_company(save):
    """The companies' chunk is a header, a record for each and a zero. Each of the first two starts with its length."""
    body = lzma.decompress(save[8:])

    def after(start):
        return start + 2 + (int.from_bytes(body[start : start + 2], "big") & 0x3FFF) - 1

    record = after(body.index(b"PLYR\x03") + 5)
    return b"OTTN" + save[4:8] + body[: after(record)] + body[record:]


def test_the_chosen_company_outlasts_a_change_of_screen(page, tmp_path):
    (tmp_path / "two.sav").write_bytes(with_a_second_company(SAVE.read_bytes()))
    page.open("save")
    page.drop(tmp_path / "two.sav")
    page.find(".todo")
    page.field("Company").send_keys(Keys.DOWN)
    page.lacks(".todo", "Train")
    away_and_back(page, "OpenTTD")
    page.holds("Company", "2")


def test_what_to_build_goes_on_behind_another_screen_and_outlasts_a_reload(page):
    page.open("save")
    page.drop(SAVE)
    page.press(".step input")
    page.click("What do I build next?")
    page.click("atc", "Screens")
    page.click("OpenTTD", "Screens")
    answer = page.shows(".builds", "a year")
    away_and_back(page, "OpenTTD")
    assert page.shows(".builds", "a year") == answer and page.find(".step input").is_selected()


def test_currency_and_climate_are_set_once_for_all_calculators(page):
    page.open("calculators/income")
    page.click("Your game's version, climate and units")
    page.type("Currency", "USD")
    page.choose("Climate", "Arctic")
    page.click("Vehicles")
    assert "$" in page.shows(".answer", "Wills 2-8-0")
    page.click("Route")
    page.shows(".verdict", "$")


def test_the_offer_to_bring_a_battle_back_ends_with_the_next_step(page):
    page.open("battle", raid())
    page.click("Examples")
    page.click("Guesses")
    page.shows(".notice", "Bring it back")
    page.type("Cruiser", "7", "Attacker")
    page.lacks(".notice")


def test_a_closed_tabs_work_is_not_lost_to_an_open_one(page):
    page.open("battle", raid())
    page.type("Cruiser", "5", "Attacker")
    first = page.browser.current_window_handle
    page.browser.switch_to.new_window("tab")
    page.browser.get(f"{page.host.address}/#battle/ogame")
    page.type("Bomber", "777", "Attacker")
    page.browser.close()
    page.browser.switch_to.window(first)
    page.type("Reaper", "5", "Attacker")
    page.visit("#battle/ogame")
    page.shows("main", "Another tab had other work")
    page.click("Undo")
    page.holds("Bomber", "777", "Attacker")


def test_ships_that_are_sent_are_held_to_those_that_are_owned(page):
    page.open("battle", raid(120))
    page.click("Send only some")
    page.type("Cruiser, to send", "500")
    page.shows(".field .doubt", "You have only 120")
    page.type("Cruiser", "abc", "Attacker")
    assert "abc" in page.mistake("Cruiser", "Attacker")


def test_closing_a_replay_goes_back_to_its_button(page):
    page.open("battle", raid())
    page.click("Worst")
    page.find(".replay")
    page.click("Close")
    page.until(lambda: page.browser.switch_to.active_element.text == "Worst")
