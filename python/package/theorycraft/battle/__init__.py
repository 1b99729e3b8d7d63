"""Space battles: Aleryos, Ferion and OGame. A scenario is a path, a file's text, or its keys as a dict."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack, overload

from .. import _native
from .._ask import Progress, ask, request
from .._inputs import File, Source, content, folder_of, is_series, plain, text_or_keys
from .._results import build
from ..results import BattleDesignAnswer as Design
from ..results import BattleImportAnswer as Import
from ..results import CampaignResultAnswer1 as Campaign
from ..results import CampaignResultAnswer2 as CampaignOdds
from ..results import MissilesAnswer as Missiles
from ..results import PlannedBattleAnswer as Plan
from ..results import TargetRankingAnswer as Ranking
from ._results import Odds, Report, Sweep

if TYPE_CHECKING:
    from distributed import Client

__all__ = [
    "Battle",
    "Campaign",
    "CampaignOdds",
    "Design",
    "Import",
    "Missiles",
    "Odds",
    "Plan",
    "Ranking",
    "Report",
    "Sweep",
    "campaign",
    "design",
    "fight",
    "import_",
    "missiles",
    "odds",
    "plan",
    "replay",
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


def _with_designs(source: Source | None, key: str) -> dict[str, Any]:
    """A scenario or a campaign, and the text of the file of designs that it names."""
    given = text_or_keys(source, key)
    designs = _native.designs_file(given) if isinstance(given, str) else (given or {}).get("designs_file")
    path = folder_of(source) / designs if isinstance(designs, str | os.PathLike) else None
    return {key: given, "designs": text_or_keys(path, "designs")}


def _keys(scenario: Source | None, battle: Battle, **own: object) -> dict[str, Any]:
    """A request's keys, with the text of each file that it names."""
    texts = {
        **_with_designs(scenario, "scenario"),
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
    return _report(ask("battle/fight", _keys(scenario, battle, trial=trial, pick=pick, runs=runs, guess=guess)))


def _report(answer: dict[str, Any]) -> Report:
    return build(Report, answer | {"json": json.dumps(answer, separators=(",", ":"))})


def replay(report: File) -> Report:
    """A battle that was saved as a report."""
    return _report(ask("battle/replay", {}, content(report)))


def import_(
    text: File,
    scenario: Source | None = None,
    *,
    side: Literal["attacker", "defender"] | None = None,
    rules: Literal["aleryos", "ferion", "ogame"] | None = None,
    attacker: File | None = None,
    server: File | None = None,
    seed: int | None = None,
) -> Import:
    """What a pasted text, a CSV or a saved report says. The result's `scenario` is `scenario` with that side in it."""
    given = {"text": text, "scenario": scenario, "attacker": attacker, "server": server}
    texts = {key: text_or_keys(source, key) for key, source in given.items()}
    return build(Import, ask("battle/import", texts | {"side": side, "rules": rules, "seed": seed}))


@overload
def campaign(
    campaign: Source, *, viewer: str | None = None, trial: int | None = None, seed: int | None = None
) -> Campaign: ...
@overload
def campaign(campaign: Source, *, runs: int, seed: int | None = None, threads: int | None = None) -> CampaignOdds: ...
@overload
def campaign(
    campaign: Source, *, report: str, viewer: str | None = None, trial: int | None = None, seed: int | None = None
) -> Report: ...
def campaign(campaign: Source, **keys: Any) -> Campaign | CampaignOdds | Report:
    """One playing of a Ferion campaign, as a `viewer` knows it.

    With `runs` it is the odds of many playings, and with the name of a `report` in the news it is that battle.
    """
    answer = ask("battle/campaign", _with_designs(campaign, "campaign") | keys)
    if keys.get("report") is not None:
        return _report(answer)
    return build(Campaign, answer) if keys.get("runs") is None else build(CampaignOdds, answer)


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


def design(
    scenario: Source | None = None,
    *,
    win: float | None = None,
    budget: float | Mapping[str, float] | None = None,
    side: Literal["attacker", "defender"] | None = None,
    counter: bool = False,
    keep: bool = False,
    intact: float | None = None,
    **battle: Unpack[Battle],
) -> Design:
    """What to build in the scenario's shipyard: the cheapest fleet with a chance of `win`, or the best for a `budget`.

    `counter` designs the fleet that would destroy the side's own, and `keep` builds only what must be added to it.
    `intact` is the share of a Ferion planet that its capture should leave.
    """
    keys = _keys(scenario, battle, win=win, budget=budget, side=side, counter=counter, keep=keep, intact=intact)
    return build(Design, ask("battle/design", keys))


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


def _axis(figure: str, values: Iterable[float | str] | float | str) -> Any:
    """A text is read as `--vary` reads it, and never letter by letter."""
    given = plain(list(values) if is_series(values) and isinstance(values, Iterable) else values, "vary", figure)
    if isinstance(given, list) and given and all(isinstance(name, str) for name in given):
        given = ",".join(given)
    varied = f"{figure}={given}" if isinstance(given, str) else {"figure": figure, "values": given}
    return json.loads(_native.axis(json.dumps(varied)))


def sweep(
    scenario: Source | None,
    vary: Mapping[str, Iterable[float | str] | float | str],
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
