import _thread
import dataclasses
import inspect
import pickle
import threading
import tomllib
import types
import typing
from pathlib import Path

import numpy as np
import pandas
import pytest

import theorycraft
from theorycraft import Table, atc, battle, openttd
from theorycraft._ask import ask

RAID, SAVE = "battle/ogame-raid.toml", "openttd/neglected-company.sav"

QUESTIONS = {
    f"battle odds {RAID} --runs 300 --seed 5 --margin --actual large_cargo=1,cruiser=30,battleship=20": lambda: (
        battle.odds(RAID, runs=300, seed=5, margin=0.95, actual={"large cargo": 1, "cruiser": 30, "battleship": 20})
    ),
    "battle odds battle/ogame-guesses.toml --runs 50 --seed 5": lambda: battle.odds(
        "battle/ogame-guesses.toml", runs=50, seed=5
    ),
    "battle odds battle/ferion-invasion.toml --runs 99 --seed 5 --engine plain": lambda: battle.odds(
        "battle/ferion-invasion.toml", runs=99, seed=5, engine="plain"
    ),
    "battle plan battle/aleryos-ambush.toml --budget 99000 --seed 5": lambda: battle.plan(
        "battle/aleryos-ambush.toml", budget=99_000, seed=5
    ),
    "battle fight battle/ferion-invasion.toml --trial 3 --seed 5": lambda: battle.fight(
        "battle/ferion-invasion.toml", trial=3, seed=5
    ),
    f"battle sweep {RAID} --vary attacker.cruiser=60,70 --seed 5": lambda: battle.sweep(
        RAID, {"attacker.cruiser": np.array([60, 70])}, seed=5
    ),
    "atc autopilot -g estuary -r 5 --planes 40": lambda: atc.autopilot("atc/estuary.field", seed=5, planes=40),
    "openttd income --transfers 20:9 --rules 13": lambda: openttd.income(transfers=[(20, 9)], rules=13),
    "openttd station --statue --interval 20 --production 90": lambda: openttd.station(
        statue=True, interval=20, production=90
    ),
    "openttd share --ratings 60,70 --rivals 80+50": lambda: openttd.share(ratings=[60, 70], rivals=["80+50"]),
    "openttd town --rating -300 --deeds house": lambda: openttd.town(rating=-300, deeds=["house"]),
    "openttd company --cash -5 --vehicles 9": lambda: openttd.company(cash=-5, vehicles=9),
    "openttd industry farm --years 9": lambda: openttd.industry("farm", years=9),
    "openttd speed 200 --kind aircraft --set vehicle.plane_speed=1": lambda: openttd.speed(
        200, kind="aircraft", set={"vehicle.plane_speed": 1}
    ),
    "openttd vehicles --climate arctic": lambda: openttd.vehicles(climate="arctic"),
    "openttd route openttd/farm-and-factory.toml --runs 2 --seed 5": lambda: openttd.route(
        "openttd/farm-and-factory.toml", runs=2, seed=5
    ),
    f"openttd plan {SAVE} --mode road --seed 5": lambda: openttd.plan(SAVE, mode="road", seed=5),
    f"openttd save {SAVE}": lambda: openttd.save(SAVE),
    f"openttd advise {SAVE}": lambda: openttd.advise(theorycraft.example("neglected-company")),
}


def assert_equal_and_typed(result, kind, expected):
    """Every key of the JSON is an attribute, with that value and of the type that it is said to have."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        assert_equal_and_typed(result, types.NoneType if result is None else inner[0], expected)
    elif dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        for key, value in expected.items():
            name = key if key in hints else f"{key}_"
            assert_equal_and_typed(getattr(result, name), hints[name], value)
    elif origin in (Table, list):
        for own, value in zip(result, expected, strict=True):
            assert_equal_and_typed(own, inner[0], value)
    elif origin is typing.Literal:
        assert result == expected and result in inner
    elif origin is dict:
        for key, value in expected.items():
            assert_equal_and_typed(result[key], inner[1], value)
    else:
        assert result == expected and (kind is typing.Any or isinstance(result, kind))


@pytest.mark.parametrize("words", QUESTIONS)
def test_a_result_has_the_command_lines_figures_and_its_stated_types_and_pickles(command, words):
    result = QUESTIONS[words]()
    assert_equal_and_typed(result, type(result), command(words))
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(repr(result).splitlines()) < 30


def test_each_calculator_takes_the_command_lines_flags():
    for name, flags in ask("openttd/forms").items():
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


def test_tables_and_trials_go_into_pandas():
    odds = battle.odds(RAID, runs=3000, seed=1, trials=True)
    trials, units = pandas.DataFrame(odds.trials), odds.attacker.units.to_pandas().set_index("name")
    assert (trials["result"] == 1).mean() == odds.win.p
    assert trials["attacker.cruiser"].mean() == pytest.approx(units.loc["cruiser", "survivors.mean"])
    assert trials["attacker_profit"].mean() == pytest.approx(odds.spoils.attacker_profit.mean)
    assert list(pandas.DataFrame(odds.attacker.units)["count"]) == [25, 68, 22]


def test_a_mistake_is_a_value_error_with_the_command_lines_message(command, tmp_path):
    path = tmp_path / "slip.toml"
    path.write_text(Path(RAID).read_text().replace('"cruiser"', '"crusier"'))
    with pytest.raises(ValueError) as raised:
        battle.odds(path)
    assert f"error: {raised.value}\n" == command(f"battle odds {path}").replace(str(path), "scenario")
    for slip in [
        lambda: openttd.income(cargo="cole"),
        lambda: openttd.save(RAID),
        lambda: battle.odds("none.toml"),
        lambda: battle.odds(RAID, runs=-1),
        lambda: atc.game("nowhere"),
    ]:
        with pytest.raises(ValueError):
            slip()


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
