import _thread
import inspect
import pickle
import threading
import tomllib
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas
import pytest

import theorycraft
from theorycraft import TheorycraftError, TheorycraftWarning, atc, battle, openttd
from theorycraft._ask import ask

RAID, SAVE = "battle/ogame-raid.toml", "openttd/neglected-company.sav"


def test_each_calculator_takes_the_command_lines_flags():
    forms = ask("openttd/forms", {})
    del forms["warnings"]
    for name, flags in forms.items():
        own = {key.removesuffix("_") for key in inspect.signature(getattr(openttd, name)).parameters}
        assert (own | set(openttd.YourGame.__annotations__)) - {"game", "route", "save"} == {
            flag["key"] for flag in flags
        }


def test_a_path_a_text_and_a_dict_are_the_same_scenario(tmp_path):
    text = Path(RAID).read_text()
    (tmp_path / "windows.toml").write_text(text, "utf-16", newline="\r\n")
    forms = [Path(RAID), text, tomllib.loads(text), tmp_path / "windows.toml", theorycraft.example("ogame-raid")]
    assert all(battle.odds(form, runs=64, seed=1) == battle.odds(RAID, runs=64, seed=1) for form in forms)


def test_designs_are_found_beside_the_scenario(tmp_path):
    (tmp_path / "ours.toml").write_text("[[designs]]\nname = 'Dart'\nhit_points = 5\ncost = 7")
    (tmp_path / "raid.toml").write_text(
        "rules = 'ferion'\ndesigns_file = 'ours.toml'\nattacker.units = [{name = 'dart', count = 1}]"
    )
    assert battle.odds(tmp_path / "raid.toml", runs=1).attacker.units[0].cost == 7
    keys = tomllib.loads((tmp_path / "raid.toml").read_text()) | {"designs_file": tmp_path / "ours.toml"}
    assert battle.odds(keys, runs=1).attacker.units[0].cost == 7


def test_tables_and_trials_go_into_pandas():
    odds = battle.odds(RAID, runs=3000, seed=1, trials=True)
    trials, units = pandas.DataFrame(odds.trials), odds.attacker.units.to_pandas().set_index("name")
    assert (trials["result"] == 1).mean() == odds.win.p
    assert trials["attacker.cruiser"].mean() == pytest.approx(units.loc["cruiser", "survivors.mean"])
    assert trials["attacker_profit"].mean() == pytest.approx(odds.spoils.attacker_profit.mean)
    assert list(pandas.DataFrame(odds.attacker.units)["count"]) == [25, 68, 22]


@pytest.mark.parametrize(
    ("slip", "code", "key"),
    [
        (lambda: openttd.income(cargo="cole"), "unknown_name", "cargo"),
        (lambda: openttd.income(distanse=5), "unknown_key", "distanse"),
        (lambda: openttd.income(distance=float("nan")), "invalid", "distance"),
        (lambda: openttd.income(distance=pandas.NA), "invalid", "distance"),
        (lambda: openttd.speed(-100), "out_of_range", "speed"),
        (lambda: openttd.station(speed=-100), "out_of_range", "speed"),
        (lambda: openttd.share(ratings=pandas.DataFrame({60: [1], 70: [2]})), "invalid", "ratings"),
        (lambda: openttd.save(RAID), "wrong_file", "file"),
        (lambda: openttd.save(3), "invalid", "file"),
        (lambda: battle.odds("none.toml"), "cannot_read", "scenario"),
        (lambda: battle.odds(RAID, runs=-1), "out_of_range", "runs"),
        (lambda: battle.odds(RAID, actual=pandas.Series([1, 2], ["cruiser", "cruiser"])), "invalid", "actual"),
        (lambda: battle.sweep(RAID, {"attacker.cruiser": b"68"}), "invalid", "vary"),
        (lambda: atc.game("nowhere"), "unknown_name", "field"),
    ],
)
def test_a_mistake_is_a_value_error_with_its_code_and_its_key(slip, code, key):
    with pytest.raises(ValueError) as raised:
        slip()
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), copy.code, copy.path[0], str(copy)) == (TheorycraftError, code, key, str(raised.value))


def test_a_doubt_is_one_warning_at_the_callers_line_and_is_in_the_result(doubtful_battle, newer_save):
    for call, code in [
        (lambda: battle.odds(doubtful_battle, runs=9, trials=True), "unused"),
        (lambda: battle.fight(doubtful_battle), "unused"),
        (lambda: battle.plan(doubtful_battle), "unused"),
        (lambda: battle.sweep(doubtful_battle, {"attacker.wasp": [2, 3]}, runs=9), "unused"),
        (lambda: openttd.plan(newer_save, mode="ship"), "newer_version"),
        (lambda: openttd.save(newer_save), "newer_version"),
        (lambda: openttd.advise(newer_save), "newer_version"),
    ]:
        with pytest.warns(TheorycraftWarning) as issued:
            result = call()
        assert [(it.message.code, it.filename) for it in issued] == [(code, __file__)]
        assert [it.code for it in result.warnings] == [code]


def test_results_show_the_open_readings_and_why_a_battle_is_hopeless():
    invasion = battle.odds("battle/ferion-invasion.toml", runs=200, seed=1)
    assert invasion.readings and "other readings" in repr(invasion)
    bombers = {"units": [{"name": "Bomber", "count": 5, "attack_planets": 100, "hit_points": 1000}]}
    stalemate = {"rules": "ferion", "attacker": bombers, "defender": bombers}
    odds = battle.odds(stalemate, runs=9)
    assert "stalemate" in odds.why and "stalemate" in repr(odds)
    assert battle.fight(stalemate).why == odds.why
    assert battle.sweep(stalemate, {"attacker.bomber": 5}, runs=9).to_pandas()["why"][0] == odds.why


@pytest.mark.parametrize(
    ("given", "values"),
    [
        ("68", [68]),
        (68, [68]),
        ("60..70:5", [60, 65, 70]),
        (["60", np.int8(70)], [60, 70]),
        ((count for count in (60, 70)), [60, 70]),
        (np.linspace(60, 70, 2), [60, 70]),
        (pandas.Series([60, 70], ["few", "many"]), [60, 70]),
    ],
)
def test_a_sweeps_values_are_never_read_letter_by_letter(given, values):
    sweep = battle.sweep(RAID, {"attacker.cruiser": given}, runs=1)
    assert [point.at for point in sweep.points] == [[value] for value in values]


def test_numbers_are_read_in_the_forms_that_numpy_and_pandas_give():
    for speed in (112.0, np.float32(112), np.uint8(112), np.array(112), Decimal(112), "112"):
        assert openttd.income(speed=speed) == openttd.income(speed=112)
    assert openttd.share(ratings=pandas.Series({"north": 60.0, "south": 70.0})) == openttd.share(ratings=[60, 70])
    assert openttd.income(transfers=np.array([[20, 9]])) == openttd.income(transfers=[(20, 9)])
    assert openttd.speed(set=pandas.Series({"vehicle.plane_speed": 1}), kind="aircraft").tiles_a_day > 3

    left = {"large cargo": 1, "cruiser": 30, "battleship": 20}
    loose = battle.odds(RAID, runs=1e3, seed=np.uint64(2**63 + 1), actual=pandas.Series(left, dtype=float))
    assert loose == battle.odds(RAID, runs=1000, seed=2**63 + 1, actual=left) and loose.luck


def test_a_string_without_a_line_break_is_a_path(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "cruisers=68.toml").write_text(Path(RAID).read_text())
    assert battle.odds("~/cruisers=68.toml", runs=9, seed=1) == battle.odds(RAID, runs=9, seed=1)
    for function in (battle.odds, openttd.route):
        with pytest.raises(TheorycraftError, match="Cannot read .*cruisers=69.toml"):
            function("~/cruisers=69.toml")


def test_pasted_texts_stand_in_for_the_sides(command):
    fleet, report = "battle/ogame-fleet.txt", "battle/ogame-report.txt"
    odds = battle.odds(attacker=fleet, defender=report, runs=50, seed=1)
    typed = command(f"battle odds --attacker {fleet} --defender {report} --runs 50 --seed 1")
    assert odds.attacker.value_lost.mean == typed["attacker"]["value_lost"]["mean"]


def test_a_reports_json_replays(command):
    report = battle.fight(RAID, seed=1)
    assert command("battle replay -", report.json.encode())["winner"] == report.winner
    assert report.waves[0].rounds[0].survivors["attacker"] == report.waves[0].rounds[0].survivors.attacker


def test_a_notebook_shows_a_calculators_verdict_and_its_chart():
    income = openttd.income(cargo="oil", units=200, distance=20, days=10)
    assert "Oil pays £2,158" in income.verdict and income.verdict in repr(income)
    assert "<svg" in income.explanation.plot._repr_svg_() and income._repr_svg_() is None


def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c():
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        battle.odds(RAID, runs=10**12)


def test_a_game_follows_advice_pickles_and_replays(command, tmp_path):
    game, flight = atc.game("estuary", seed=5), atc.autopilot("estuary", seed=5, planes=10)
    while game.safe < 10:
        for keys in game.advice():
            game.command(keys)
        game.update()
    (tmp_path / "game.json").write_text(game.replay())
    assert game.clock == flight.updates == command(f"atc replay {tmp_path}/game.json")["updates"]
    assert repr(pickle.loads(pickle.dumps(game))) == repr(game)
    with pytest.raises(ValueError, match="Unknown Plane"):
        game.command("za9")
