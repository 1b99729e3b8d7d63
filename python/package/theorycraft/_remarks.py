"""Errors and warnings, with the codes that every front end gives them."""

import inspect
import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .results import Code


class _Remark(Exception):
    """Its text is the command line's, and its attributes are those of a `results.Remark`."""

    def __init__(
        self,
        text: str,
        code: Code = "invalid",
        path: Sequence[str | int] = (),
        *,
        message: str | None = None,
        hint: str | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(text.removeprefix("error: ").removeprefix("warning: "))
        self.code = code
        self.path = list(path)
        self.message = message or str(self)
        self.hint = hint
        self.line = line


class TheorycraftError(_Remark, ValueError):
    """A question has no answer. `code` says what kind of mistake it is, and `path` which keyword is at fault."""

    __module__ = "theorycraft"


class TheorycraftWarning(_Remark, UserWarning):
    """Something was valid, but was probably not meant or is not known. The result has it in `warnings` too."""

    __module__ = "theorycraft"


def error_from_json(remark: str) -> TheorycraftError:
    """The native module raises its errors through this."""
    return TheorycraftError(**json.loads(remark))


def warn(remarks: Iterable[Mapping[str, Any]]) -> None:
    """Issues each as a warning about the line that called the package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__", "") in (__package__, f"{__package__}.battle"):
        level, frame = level + 1, frame.f_back
    for remark in remarks:
        warnings.warn(TheorycraftWarning(**remark), stacklevel=level)
