"""The way to the engines: a request in, and its answer and warnings out."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from . import _native
from ._inputs import plain
from ._remarks import warn

Progress: TypeAlias = Callable[[int, int], object]
"""Told the steps that are done, and their number."""


def request(keys: Mapping[str, object]) -> str:
    """A request's JSON. A key that is None is left out, and so has its default."""
    return json.dumps({key: plain(value, key) for key, value in keys.items() if value is not None})


def ask(question: str, keys: Mapping[str, object], file: bytes | None = None, progress: Progress | None = None) -> Any:
    answer = json.loads(_native.answer(question, request(keys), file, progress))
    warn(answer["warnings"])
    return answer
