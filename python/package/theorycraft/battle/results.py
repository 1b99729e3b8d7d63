"""What the battle functions return. The manual's pages on battles, plans and reports explain each attribute."""

import dataclasses
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._results import Result, Table
from ..results import Summary

if TYPE_CHECKING:
    import pandas


class Rate(Result):
    """How often something happened, with its 95% interval."""

    p: float
    low: float
    high: float


class Outcomes(Result):
    attacker: Rate
    draw: Rate
    defender: Rate


class GroupOdds(Result):
    name: str
    count: int
    cost: float | None
    survivors: Summary


class SideOdds(Result):
    units: Table[GroupOdds]
    value_lost: Summary | None
    resources_lost: dict[str, float]
    damage: dict[str, float] | None


class PlanetOdds(Result):
    captured: Rate
    energy: Summary
    troops: Summary
    population: Summary
    buildings: Summary
    defence_buildings: Summary


class SpoilsOdds(Result):
    debris: Summary
    recyclers: Summary
    plunder: Summary
    moon_chance: Summary
    defender_loss: Summary
    attacker_profit: Summary
    attacker_profit_without_debris: Summary
    defender_profit: Summary
    defender_profit_without_debris: Summary
    debris_by_resource: list[float]
    plunder_by_resource: list[float]


class Margin(Result):
    win: float
    factor: float
    is_at_least: bool


class Luck(Result):
    side: str
    lost: float
    expected: float
    luckier_than: float


class Odds(Result):
    """With guesses at the defender, these are the worst one's."""

    rules: str
    engine: str
    seed: int
    runs: int
    outcomes: Outcomes
    rounds: Summary
    attacker: SideOdds
    defender: SideOdds
    planet: PlanetOdds | None
    spoils: SpoilsOdds | None
    waves: Table[Rate]
    guess: str | None
    guesses: Table["Odds"]
    margin: Margin | None
    luck: Table[Luck]
    trials: dict[str, NDArray[np.float64]] | None = dataclasses.field(compare=False)

    @property
    def win(self) -> Rate:
        """The attacker's chance."""
        return self.outcomes.attacker

    def __repr__(self) -> str:
        win, draw, loss = self.win, self.outcomes.draw.p, self.outcomes.defender.p
        chances = f"win {win.p:.1%} ({win.low:.1%} to {win.high:.1%}), draw {draw:.1%}, loss {loss:.1%}"
        return f"Odds({chances}, runs={self.runs}, seed={self.seed})"


class Count(Result):
    name: str
    count: int


class Fleet(Result):
    cost: float
    units: Table[Count]
    win: Rate
    loss: float
    enemy_loss: float
    profit: float | None
    runs: int


class PlanRequest(Result):
    win: float
    goal: str
    side: str
    budget: float | None


class Plan(Fleet):
    """The chosen fleet. `scenario` is the scenario's text with its counts."""

    request: PlanRequest
    seed: int
    is_enough: bool
    is_priced: bool
    near_ties: Table[Fleet]
    alone: Table[Fleet]
    fleets_tried: int
    scenario: str


class Survivors(Result):
    name: str
    count: int
    survivors: int


class ReportSide(Result):
    units: Table[Survivors]


class Round(Result):
    round: int
    fire: dict[str, dict[str, Any]]
    survivors: dict[str, list[int]]
    planet: dict[str, int] | None


class Wave(Result):
    winner: str
    groups: dict[str, list[dict[str, Any]]]
    planet: dict[str, Any] | None
    rounds: Table[Round]
    events: list[list[int]] | None


class Report(Result):
    """One battle. `json` is the text of a file that `theorycraft battle replay` plays."""

    format: str
    version: int
    rules: str
    scale: int
    seed: str
    trial: int
    place: str | None
    day: int | None
    players: dict[str, str]
    winner: str
    rounds: int
    attacker: ReportSide
    defender: ReportSide
    planet: dict[str, int] | None
    spoils: dict[str, Any] | None
    waves: Table[Wave]
    json: str


class Axis(Result):
    figure: str
    values: list[float]


class Point(Result):
    at: list[float]
    runs: int
    win: Rate
    draw: float
    attacker_loss: float
    defender_loss: float
    profit: float | None


class Sweep(Result):
    """The odds at each point, with the last figure changing fastest."""

    seed: int
    axes: Table[Axis]
    points: Table[Point]

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each point, with a column for each figure that varies."""
        frame = self.points.to_pandas().drop(columns="at")
        for index, axis in enumerate(self.axes):
            frame.insert(index, axis.figure, [point.at[index] for point in self.points])
        return frame
