"""atc, played in the browser."""

import json
import os
import pty
import select
import subprocess

import pytest
from driver import EXAMPLES
from hosts import command
from selenium.webdriver.common.keys import Keys

DEBIAN_ATC = "/usr/games/atc"

# Commands, and numbers of updates.
SOLUTIONS = {
    "Leaving by an exit": "aa9 atte2 6",
    "Landing": "aa1 5 aa0 1",
    "Taking off": "aa9 1 atq 6 atte0 10",
    "Props and jets": "ba7 10 ba9 11",
    "A conflict": "aa7 7 aa9 9",
    "Beacons and delayed orders": "aa9 atx@b0 16",
    "Holding": "ac aa1 4 atd 2 aa0 1",
    "Fuel": "aa9 atc 4 atx 1",
}


def type_at_the_radar(page, keys):
    page.until(lambda: "desk" in page.browser.switch_to.active_element.get_attribute("class"))
    page.keys(keys.replace("\n", Keys.ENTER))


def start(page, button, **game):
    page.open("atc/play", game)
    page.holds("Seed", str(game["seed"]))
    page.click(button)
    page.shows(".clock", "Update 1,")


def test_every_lesson_is_finished_and_a_mistake_is_explained(page):
    page.open("atc/learn")
    type_at_the_radar(page, "\n" * 16)
    page.shows(".said", "may cross the border only at its exit")
    page.click("Try again")
    for title, solution in SOLUTIONS.items():
        page.shows(".briefing", title)
        page.shows(".clock", "Update 1,")
        type_at_the_radar(page, "".join("\n" * int(it) if it.isdigit() else f"{it}\n" for it in solution.split()))
        page.shows(".said", "Well done")
        page.click("Play a game" if title == "Fuel" else "Next lesson")
    page.click("Learn")
    page.reload()
    assert page.shows("[aria-label=Lesson]", "8 ✓").count("✓") == 8


def test_a_lesson_is_finished_by_taps_alone(page):
    page.open("atc/learn")
    page.click("6")
    page.shows(".briefing", "Beacons")
    page.unfold("Give orders by taps")
    page.press("[aria-label='Altitude 9']")
    page.click("At *0")
    page.click("Towards exit 2")
    for _ in range(16):
        page.click("Next update")
    page.shows(".said", "Well done")


def test_the_coach_gives_its_reason_and_a_game_outlasts_a_reload(page):
    start(page, "New practice game", field="estuary", seed=3)
    type_at_the_radar(page, "\n" + Keys.TAB)
    order = page.shows(".coach b", "a")
    assert "." in page.shows(".coach", order).partition(")")[2]
    page.click("Give this order")
    echo = page.shows(".prompt", "a:")
    page.reload()
    page.shows(".prompt", echo)
    page.shows(".desk", "Go on")


def test_the_clock_runs_by_itself_and_keeps_a_half_typed_order(page):
    text = (EXAMPLES / "atc/estuary.field").read_text()
    own = {"name": "quick", "text": "update = 1;" + text[text.index("newplane") :]}
    start(page, "New game", field="own", own=own, seed=3)
    type_at_the_radar(page, "at")
    page.shows(".clock", "Update 3,")
    page.shows(".prompt", "a: turn")


def lose(page, keys):
    start(page, "New game", field="default", seed=7)
    type_at_the_radar(page, keys + "\n" * 60)
    page.find(".review")
    return page.download("Save the replay", "game.json")


def test_a_lost_game_is_scored_once_reviewed_and_played_on(page):
    path = lose(page, "")
    review = command("atc", "review", path)
    page.reload()
    page.click("See where it could have been saved")
    page.shows(".review", f"The last chance was at update {review['last_chance']},")
    page.click("Play on from there, unscored")
    page.shows(".clock", f"Update {review['last_chance']},")
    type_at_the_radar(page, "\n" * 60)
    page.find(".review")
    assert page.texts(".scores tbody tr") == [f"Default {review['safe']} {review['updates']} 7"]
    assert page.linked("seed") == {"field": "own", "own": page.linked()["own"], "seed": 7}


@pytest.mark.skipif(not os.path.exists(DEBIAN_ATC), reason="needs Debian's bsdgames")
def test_the_keys_of_a_browser_game_give_the_same_ending_in_the_original(page, tmp_path):
    command("atc", "autopilot", "-r", 7, "--planes", 3, "--keys", tmp_path / "keys")
    replay = json.loads(lose(page, (tmp_path / "keys").read_text()).read_text())
    (tmp_path / "field").write_text(replay["field"])
    assert replay["result"]["safe"] >= 3

    ours, theirs = pty.openpty()
    words = [DEBIAN_ATC, "-g", tmp_path / "field", "-r", "7"]
    terminal = {"TERM": "vt100", "LINES": "24", "COLUMNS": "80"}
    with subprocess.Popen(words, stdin=theirs, stdout=theirs, stderr=theirs, env=terminal) as original:

        def read_until(wanted, shown=b""):
            while wanted not in shown and select.select([ours], [], [], 10)[0]:
                shown += os.read(ours, 1 << 16)
            return shown

        read_until(b"Time:")
        os.write(ours, replay["keys"].encode())
        shown = read_until(b"Hit space")
        original.kill()
    assert replay["result"]["loss"].encode() in shown
