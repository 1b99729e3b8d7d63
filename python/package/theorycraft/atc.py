"""The air traffic control game atc(6). A field is a built-in one's name, a path, or a file's text."""

import json
import os
import re
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._ask import ask
from ._inputs import File, decoded, plain
from ._remarks import warn
from ._results import Table, build
from .results import AutopilotResultAnswer as Flight
from .results import RadarPlane as Plane

__all__ = ["Flight", "Game", "Plane", "autopilot", "game"]

_Field: TypeAlias = str | dict[str, str]


def _field(field: File) -> _Field:
    """A field as a request holds it. As on the command line, a built-in name is never taken for a file."""
    if isinstance(field, bytes):
        return {"name": "own field", "text": decoded(field, "field")}
    if isinstance(field, str) and not os.path.isfile(os.path.expanduser(field)):
        is_text = "\n" in field or ("=" in field and ";" in field)
        if is_text or re.fullmatch(r"[\w -]*", field):
            return field
    elif field in ask("atc/fields", {})["fields"]:
        if Path(field).read_bytes() != _native.example(str(field)):
            message = f"This is the built-in field `{field}`, not the file of that name. Write `./{field}` for that."
            warn([{"text": message, "code": "ambiguous", "path": ["field"]}])
        return str(field)
    return {"name": Path(field).name, "text": decoded(field, "field")}


class Game:
    """A game that is played by the original's commands. Printing it shows the radar."""

    def __init__(self, field: File = "default", seed: int = 0) -> None:
        self._begin((_field(field), plain(seed, "seed")))
        warn(json.loads(self._game.warnings))

    def _begin(self, start: tuple[_Field, int]) -> None:
        self._start = start
        self._game = _native.Game(*map(json.dumps, start))

    def command(self, keys: str) -> None:
        """Gives a command such as `aa9` or `btd`, or raises the original's refusal."""
        self._game.command(keys)

    def update(self) -> None:
        """Moves time on. A lost game stays as it is."""
        self._game.update()

    def advice(self) -> list[str]:
        """The commands that the autopilot would give now."""
        return self._game.advice()

    def replay(self) -> str:
        """The text of a file that `theorycraft atc replay` plays."""
        return self._game.replay()

    def _frame(self) -> Any:
        return json.loads(self._game.frame())

    @property
    def planes(self) -> Table[Plane]:
        return build(Table[Plane], self._frame()["planes"])

    @property
    def clock(self) -> int:
        return int(self._frame()["clock"])

    @property
    def safe(self) -> int:
        return int(self._frame()["safe"])

    @property
    def loss(self) -> str | None:
        loss: str | None = self._frame()["loss"]
        return loss

    def __repr__(self) -> str:
        return self._game.text() + (self.loss or "")

    def __getstate__(self) -> tuple[tuple[_Field, int], str]:
        return self._start, self._game.history

    def __setstate__(self, state: tuple[tuple[_Field, int], str]) -> None:
        start, history = state
        self._begin(start)
        self._game.repeat(history)


def game(field: File = "default", *, seed: int = 0) -> Game:
    """The game that `atc -g FIELD -r SEED` plays."""
    return Game(field, seed)


def autopilot(field: File = "default", *, seed: int | None = None, planes: int = 1000) -> Flight:
    """Lets the autopilot fly until so many planes are safe, or it loses."""
    return build(Flight, ask("atc/autopilot", {"field": _field(field), "seed": seed, "planes": planes}))
