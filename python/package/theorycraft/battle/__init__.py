"""Space battles: Aleryos, Ferion and OGame. A scenario is a path, a file's text, or its keys as a dict."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from .. import _native
from .._ask import Progress, ask, request
from .._inputs import File, Source, folder_of, is_series, plain, text_or_keys
from .._results import build
from ..results import MissilesAnswer as Missiles
from ..results import PlannedBattleAnswer as Plan
from ..results import TargetRankingAnswer as Ranking
from ._results import Odds, Report, Sweep

if TYPE_CHECKING:
    from distributed import Client

__all__ = [
    "Battle",
    "Missiles",
    "Odds",
    "Plan",
    "Ranking",
    "Report",
    "Sweep",
    "fight",
    "missiles",
    "odds",
    "plan",
    "sweep",
    "targets",
]


class Battle(TypedDict, total=False):
    """The keywords that every function with dice takes."""

    seed: int | None
    threads: int | None
    attacker: File
    """A pasted fleet list or a CSV, to take the attacker from."""
    defender: File
    """A pasted espionage report or a CSV, to take the defender from."""
    server: File
    """An OGame server's serverData.xml, to take the settings from."""
    unseen_as_empty: bool
    """Whether to take what a pasted text does not show as empty."""


def _keys(scenario: Source | None, battle: Battle, **own: object) -> dict[str, Any]:
    """A request's keys, with the text of each file that it names."""
    given = text_or_keys(scenario, "scenario")
    designs = _native.designs_file(given) if isinstance(given, str) else (given or {}).get("designs_file")
    designs_path = folder_of(scenario) / designs if isinstance(designs, str | os.PathLike) else None
    texts = {
        "scenario": given,
        "designs": text_or_keys(designs_path, "designs"),
        "attacker": text_or_keys(battle.get("attacker"), "attacker"),
        "defender": text_or_keys(battle.get("defender"), "defender"),
        "server": text_or_keys(battle.get("server"), "server"),
    }
    return {**battle, **texts, **own}


def odds(
    scenario: Source | None = None,
    *,
    runs: int | None = None,
    precision: float | None = None,
    engine: Literal["fast", "plain"] | None = None,
    margin: float | None = None,
    actual: Mapping[str, int] | None = None,
    trials: bool = False,
    **battle: Unpack[Battle],
) -> Odds:
    """Who wins, and at what cost. With neither `runs` nor `precision`, each guess is fought for two seconds at most.

    `margin` is a chance of winning to find the largest defence for, and `actual` a real battle's survivors to rank.
    With `trials`, the result has each battle's own figures as NumPy arrays.
    """
    keys = json.loads(request(_keys(scenario, battle, runs=runs, engine=engine)))
    answer = ask("battle/odds", keys | {"precision": precision, "margin": margin, "actual": actual})
    if trials:
        same_battles = keys | {key: answer.get(key) for key in ("seed", "runs", "guess")}
        answer["trials"] = dict(_native.trials(request(same_battles)))
    return build(Odds, answer)


def fight(
    scenario: Source | None = None,
    *,
    trial: int | None = None,
    pick: Literal["typical", "best", "worst"] | None = None,
    runs: int | None = None,
    guess: str | None = None,
    **battle: Unpack[Battle],
) -> Report:
    """One battle with all its events: a trial of the seed, or one picked from a run."""
    answer = ask("battle/fight", _keys(scenario, battle, trial=trial, pick=pick, runs=runs, guess=guess))
    return build(Report, answer | {"json": json.dumps(answer, separators=(",", ":"))})


def plan(
    scenario: Source | None = None,
    *,
    win: float | None = None,
    goal: Literal["cost", "loss", "profit", "profit_an_hour"] | None = None,
    side: Literal["attacker", "defender"] | None = None,
    budget: float | None = None,
    **battle: Unpack[Battle],
) -> Plan:
    """What to send, of the scenario's counts, to win with a chance of `win` (0.95 by default).

    With a `budget`, it is what to build.
    """
    return build(Plan, ask("battle/plan", _keys(scenario, battle, win=win, goal=goal, side=side, budget=budget)))


def missiles(
    scenario: Source | None = None,
    *,
    attacker: File | None = None,
    defender: File | None = None,
    server: File | None = None,
    unseen_as_empty: bool = False,
    weapons: int | None = None,
    anti_ballistic_missiles: int | None = None,
    salvo: int | None = None,
    target: str | None = None,
    guess: str | None = None,
) -> Missiles:
    """How many of OGame's interplanetary missiles clear a defence, and what a `salvo` aimed at `target` destroys.

    `weapons` and `anti_ballistic_missiles` take the place of the scenario's.
    """
    keys = _keys(
        scenario,
        {"unseen_as_empty": unseen_as_empty},
        attacker=text_or_keys(attacker, "attacker"),
        defender=text_or_keys(defender, "defender"),
        server=text_or_keys(server, "server"),
        weapons=weapons,
        anti_ballistic_missiles=anti_ballistic_missiles,
        salvo=salvo,
        target=target,
        guess=guess,
    )
    return build(Missiles, ask("battle/missiles", keys))


def targets(
    reports: File,
    scenario: Source | None = None,
    *,
    win: float | None = None,
    goal: Literal["profit", "profit_an_hour"] | None = None,
    **battle: Unpack[Battle],
) -> Ranking:
    """Many of OGame's espionage reports, ranked, each with the fleet to send of the attacker's ships."""
    keys = _keys(scenario, battle, reports=text_or_keys(reports, "reports"), win=win, goal=goal)
    return build(Ranking, ask("battle/targets", keys))


def _axis(figure: str, values: Iterable[float] | float | str) -> Any:
    """A text is read as `--vary` reads it, and never letter by letter."""
    given = plain(list(values) if is_series(values) and isinstance(values, Iterable) else values, "vary", figure)
    varied = f"{figure}={given}" if isinstance(given, str) else {"figure": figure, "values": given}
    return json.loads(_native.axis(json.dumps(varied)))


def sweep(
    scenario: Source | None,
    vary: Mapping[str, Iterable[float] | float | str],
    *,
    runs: int | None = None,
    client: "Client | None" = None,
    progress: Progress | None = None,
    **battle: Unpack[Battle],
) -> Sweep:
    """The odds as one or two figures vary, as in `vary={"attacker.cruiser": range(50, 100, 5)}` or `"50..100:5"`.

    `progress` is told the points that are done, and their number. With a Dask `client`, its workers fight the points
    to the same numbers, and progress goes to standard error unless `progress` takes it.
    """
    keys = _keys(scenario, battle, runs=runs)
    axes = [_axis(figure, values) for figure, values in vary.items()]
    # A sweep of any other shape is a mistake, which needs no cluster to be told.
    if client is not None and len(axes) in (1, 2) and all(axis["values"] for axis in axes):
        from ._cluster import spread

        return build(Sweep, spread(client, keys, axes, progress))
    return build(Sweep, ask("battle/sweep", keys | {"vary": axes}, progress=progress))
