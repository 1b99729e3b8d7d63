"""Space battles: Aleryos, Ferion and OGame. A scenario is a path, a file's text, or its keys as a dict."""

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal

from .. import _native
from .._ask import Progress, Source, ask, toml
from .._results import build
from .results import Odds, Plan, Report, Sweep

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["Odds", "Plan", "Report", "Sweep", "fight", "odds", "plan", "sweep"]


def odds(
    scenario: Source,
    *,
    runs: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    engine: Literal["fast", "plain"] = "fast",
    threads: int | None = None,
    margin: float | None = None,
    actual: Mapping[str, int] | None = None,
    trials: bool = False,
) -> Odds:
    """Who wins, and at what cost. With neither `runs` nor `precision` it takes two seconds at most.

    `margin` is a chance of winning to find the largest defence for, and `actual` a real battle's survivors to rank.
    With `trials`, the result has each battle's own figures as NumPy arrays.
    """
    given = toml(scenario)
    answer = ask(
        "battle/odds",
        scenario=given,
        runs=runs,
        precision=precision,
        seed=seed,
        engine=engine,
        threads=threads,
        margin=margin,
        actual=actual,
    )
    if trials:
        text = ask("battle/read", scenario=given)["text"]
        answer["trials"] = dict(
            _native.trials(text, answer.get("guess"), answer["seed"], answer["runs"], engine == "plain")
        )
    return build(Odds, answer)


def fight(
    scenario: Source,
    *,
    seed: int | None = None,
    trial: int | None = None,
    pick: Literal["typical", "best", "worst"] | None = None,
    runs: int | None = None,
    guess: str | None = None,
    threads: int | None = None,
) -> Report:
    """One battle with all its events: a trial of the seed, or one picked from a run."""
    answer = ask(
        "battle/fight",
        scenario=toml(scenario),
        seed=seed,
        trial=trial,
        pick=pick,
        runs=runs,
        guess=guess,
        threads=threads,
    )
    return build(Report, answer | {"json": json.dumps(answer, separators=(",", ":"))})


def plan(
    scenario: Source,
    *,
    win: float = 0.95,
    goal: Literal["cost", "loss", "profit"] = "cost",
    side: Literal["attacker", "defender"] = "attacker",
    budget: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Plan:
    """What to send, of the scenario's counts; or with a budget, what to build."""
    return build(
        Plan,
        ask(
            "battle/plan",
            scenario=toml(scenario),
            win=win,
            goal=goal,
            side=side,
            budget=budget,
            seed=seed,
            threads=threads,
        ),
    )


def sweep(
    scenario: Source,
    vary: Mapping[str, Iterable[float]],
    *,
    runs: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    client: "Client | None" = None,
    progress: Progress | None = None,
) -> Sweep:
    """The odds as one or two figures vary, as in `vary={"attacker.cruiser": range(50, 100, 5)}`.

    With a Dask `client` its workers fight the points, to the same numbers, and progress goes to standard error unless
    `progress` takes it.
    """
    given, axes = toml(scenario), {figure: [float(value) for value in values] for figure, values in vary.items()}
    if client is not None and all(axes.values()):
        from ._cluster import spread

        return build(Sweep, spread(client, given, axes, runs, seed, progress))
    listed = [{"figure": figure, "values": values} for figure, values in axes.items()]
    return build(
        Sweep,
        ask("battle/sweep", scenario=given, vary=listed, runs=runs, seed=seed, threads=threads, progress=progress),
    )
