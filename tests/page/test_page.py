"""Each screen, used as a player would."""

import json

import pytest
from driver import EXAMPLES, shown
from hosts import command
from selenium.webdriver.common.keys import Keys


def test_a_pasted_report_leads_to_odds_a_plan_and_a_replay(page):
    page.open("battle")
    for side, name in [("defender", "report"), ("attacker", "fleet")]:
        page.paste(side, (EXAMPLES / f"battle/ogame-{name}.txt").read_text())
        page.shows(".odds", "Rocket launcher 1,300" if side == "defender" else "Light fighter 1,500")
    page.shows(".verdict", "The attacker wins 100%")
    page.click("Find the cheapest fleet")
    page.click("Use this fleet")
    page.shows(".verdict", "The attacker wins 9")
    page.click("Typical")
    assert page.last_frame()["Rocket launcher"] == 0
    page.shows(".stage", "Attacker wins")


def test_only_ogame_has_missiles_and_a_replay_with_the_games_own_figures(page):
    attacker = {"tech": {"weapons": 10}, "units": [{"name": "battleship", "count": 3}]}
    defender = {"anti_ballistic_missiles": 2, "units": [{"name": "rocket_launcher", "count": 130}]}
    page.open("battle", {"scenario": {"rules": "ogame", "attacker": attacker, "defender": defender}})
    page.find(".verdict")
    page.click("What would missiles destroy?")
    page.type("Missiles to fire", "3")
    page.click("Count the missiles")
    # A missile does 24,000, and a rocket launcher has a hull of 200.
    page.shows("details", "It takes 4 missiles")
    page.shows("details tr", "Rocket launcher 130 2 120")
    page.click("Typical")
    page.click("The figures of the game's own report")
    page.shows(".replay details tr", "1 Attacker 3 6,000")
    page.click("Close")
    page.click("Ferion", "Game")
    page.shows(".verdict", "planet")
    page.lacks("summary", "missiles")


@pytest.mark.parametrize("name", ["ferion-invasion", "aleryos-fortress", "ogame-alliance"])
def test_the_last_frame_equals_the_report(page, tmp_path, name):
    path = tmp_path / "report.json"
    report = command("battle", "fight", EXAMPLES / f"battle/{name}.toml", "--seed", 4, "--save", path)
    page.open("battle")
    page.find(".verdict")
    page.drop(path)
    expected = {
        shown(group["name"]): group["survivors"] for side in ("attacker", "defender") for group in report[side]["units"]
    }
    expected |= {shown(key): left for key, left in (report["planet"] or {}).items()}
    assert {name.removesuffix(" (docked)"): left for name, left in page.last_frame().items()} == expected

    # Each unit too, which the tables do not show.
    script = """const [{ ask }, { stopsOf }] = await Promise.all([import(given[1]), import(given[2])]);
    const [{ field }] = stopsOf(await ask("battle/replay", {}, { file: new Blob([given[0]]) }));
    field.seek(field.steps);
    return [...field.hull].map((hull, unit) => [hull, field.shield[unit]]).slice(1);"""
    modules = [f"{page.host.address}/{name}.js" for name in ["api", "replay/timeline"]]
    groups = json.loads(path.read_text())["waves"][0]["groups"]
    runs = [run for squad in groups["attacker"] + groups["defender"] for run in squad.get("after", [])]
    assert page.run(script, path.read_text(), *modules) == [state for n, *state in runs for _ in range(n)]


def test_each_player_has_news_that_opens_its_replay(page):
    page.open("campaign")
    page.click("Ada")
    page.shows(".news", "We took Outpost")
    assert "Home Guard" not in page.find(".standing").text
    page.click("Bors")
    page.shows(".news", "Ada took Outpost")
    page.click("Watch the battle")
    assert page.last_frame()["Sentinel"] == 0


def test_a_dropped_save_is_advised_and_a_place_points_to_its_finding(page):
    save = EXAMPLES / "openttd/neglected-company.sav"
    findings = command("openttd", "advise", save)["findings"]
    page.open("battle")
    page.drop(save)
    page.shows(".finding summary", findings[0]["title"])
    page.find("//button[contains(@class, 'pin')][.='2']").send_keys(Keys.ENTER)
    page.until(lambda: any(it["cause"] in page.find(".case[aria-current=true]").text for it in findings[1]["cases"]))
    page.press(".case[aria-current=true] button")
    page.until(lambda: page.browser.switch_to.active_element.text == "2")
    assert page.find(".map").size["width"] > 3 * page.find(".map-frame").size["width"]
    page.click("Whole map")
    assert page.find(".map").size["width"] == page.find(".map-frame").size["width"]


def test_the_page_lists_the_steps_of_the_command_line(page):
    save = EXAMPLES / "openttd/neglected-company.sav"
    todo = command("openttd", "advise", save)["todo"]
    page.open("battle")
    page.drop(save)
    listed = page.find(".todo").get_attribute("textContent")
    assert todo and all(step["text"] in listed for step in todo)


def test_a_calculator_follows_its_form(page):
    page.open("calculators")
    page.click("Income")
    page.type("Distance", "77")
    page.shows(".verdict", f"£{command('openttd', 'income', '--cargo', 'coal', '--distance', 77)['income']:,}")
    page.type("Cargo", "cole")
    page.shows(".field .mistake", "Coal")


def test_an_atc_replay_plays_to_its_end(page, tmp_path):
    flight = command("atc", "autopilot", "-r", 3, "--planes", 120, "--save", tmp_path / "game.json")
    page.open("atc/watch")
    page.find("canvas")
    page.find("input[type=file]").send_keys(str(tmp_path / "game.json"))
    page.shows("h2", f"of {flight['updates']:,}")
    page.find("input[type=range]").send_keys(Keys.END)
    page.shows("h2", f"Update {flight['updates']:,} of {flight['updates']:,}, with {flight['safe']} planes safe")


def test_a_link_brings_back_what_was_typed_even_with_its_mistake(page):
    page.open("battle")
    page.type("Cruiser", "12x", "Attacker")
    page.linked(once_it_has="12x")
    page.open(page.browser.current_url.partition("#")[2])
    assert page.mistake("Cruiser", "Attacker").startswith("“Cruiser” must be a number, but is “12x”.")
    assert page.field("Cruiser", "Attacker").get_property("value") == "12x"
    page.type("Cruiser", "1.200", "Attacker")
    page.shows(".odds", "Cruiser 1,200")


def test_a_ship_named_script_stays_text_in_the_saved_page_too(page):
    name = "</script><script>alert(1)</script>"
    page.open("battle")
    page.click("Aleryos", "Game")
    page.type("Name", name, "Attacker")
    page.shows(".odds", name)
    page.shows(".group", "dodges 52.8%")
    page.click("Choose a battle by its number")
    page.click("Watch")
    expected = page.last_frame()
    page.browser.get(page.download("Save as a page", "replay.html").as_uri())
    assert page.last_frame() == expected and name in expected and len(page.all("script")) == 2


@pytest.mark.only("serve")
def test_a_game_that_the_page_has_never_heard_of_gets_a_form_odds_and_a_replay(page):
    # Aleryos's engine answers, under another name and with another form.
    script = """const real = fetch;
    const field = (key, label, start, kind = "number") => ({ key, label, kind, start, usual: null, choices: [] });
    const group = [field("name", "Name", null, "text"), field("count", "Count", "3"), field("hull", "Timber", "50"),
      field("damage", "Shot", "60")];
    const sides = { attacker: [], defender: [] };
    const toy = { rules: "toy", name: "Toy", round_name: "tide", example: null, top: [], sides, group, more: [] };
    Object.assign(toy, { shipyard: [], shipyard_lists: [] });
    window.fetch = async (route, options) => {
      if (!route.startsWith("api/")) return real(route, options);
      const text = await (await real(route, { ...options, body: options.body.replace('"toy"', '"aleryos"') })).text();
      const told = route.endsWith("games")
        ? text.replace('"games":[', `"games":[${JSON.stringify(toy)},`)
        : text.replaceAll('"aleryos"', '"toy"').replace('"round_name":"round"', '"round_name":"tide"');
      return new Response(told);
    };"""
    added = page.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})
    page.open("battle/toy")
    page.browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)
    page.shows(".attacker .mistake", "The attacker has no units. Give at least one ship a count above 0.")
    page.click("Add a design")
    page.click("Add a design", "Defender")
    page.type("Count", "1", "Defender")
    page.type("Timber", "1000", "Attacker")
    page.shows(".runs", "lasts 1 tide on average")
    page.shows(".verdict", "The attacker wins 100%")
    page.click("Typical")
    page.last_frame()
    page.shows(".stage h2", "Tide 1")


def test_a_chart_varies_one_of_two_groups_of_the_same_name(page):
    attacker = {"units": [{"name": "cruiser", "count": 1}, {"name": "cruiser", "count": 1, "wave": 2}]}
    defender = {"units": [{"name": "rocket launcher", "count": 100}]}
    page.open("battle", {"scenario": {"rules": "ogame", "attacker": attacker, "defender": defender}})
    page.click("What if a figure were different?")
    page.choose("Figure to vary", "Attacker › Cruiser (wave 2) › Count")
    page.type("Its values", "1,500")
    page.click("Draw the chart")
    page.click("Show the chart's figures")
    page.shows("details tbody tr", "500 14.5M 100%")  # 501 cruisers at 29,000 each.
