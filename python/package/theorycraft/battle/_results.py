"""What the battle results can do, beyond holding their answer's keys."""

import dataclasses
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import results
from .._results import Table

if TYPE_CHECKING:
    import pandas


class _Chances:
    outcomes: results.Outcomes
    runs: int
    seed: int
    readings: Table[results.Reading]
    why: str | None

    @property
    def win(self) -> results.Rate:
        """The attacker's chance."""
        return self.outcomes.attacker

    def __repr__(self) -> str:
        win = self.win
        parts = [
            f"win {win.p:.1%} ({win.low:.1%} to {win.high:.1%})",
            f"draw {self.outcomes.draw.p:.1%}",
            f"loss {self.outcomes.defender.p:.1%}",
        ]
        if self.readings:
            chances = [win.p, *(reading.win.p for reading in self.readings)]
            parts.append(f"win {min(chances):.1%} to {max(chances):.1%} under other readings of the rules")
        if self.why:
            parts.append(f"why={self.why!r}")
        return f"{type(self).__name__}({', '.join(parts)}, runs={self.runs}, seed={self.seed})"


class GuessOdds(_Chances, results.Odds):
    """The odds against one guess at the defender."""


class Odds(_Chances, results.BattleOddsAnswer):
    """What will happen in a battle. With guesses at the defender, these are the odds against the worst one."""

    guesses: Table[GuessOdds]  # type: ignore[assignment]
    trials: dict[str, NDArray[np.float64]] | None = dataclasses.field(compare=False)
    """Each battle's own figures, if they were asked for."""


class Report(results.ReportedBattleAnswer):
    """One battle."""

    json: str
    """The text of a file that `theorycraft battle replay` plays."""


class Sweep(results.BattleSweepAnswer):
    """The odds at each point, with the last figure changing fastest."""

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each point, with a column for each figure that varies."""
        frame = self.points.to_pandas().drop(columns="at")
        for index, axis in enumerate(self.axes):
            values = [point.at[index] for point in self.points]
            frame.insert(index, axis.figure, [axis.names[int(at)] for at in values] if axis.names else values)
        return frame
