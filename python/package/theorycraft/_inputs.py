"""What callers pass, as a request holds it: files as their text, and NumPy's and pandas' values as JSON has them."""

import math
import numbers
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._remarks import TheorycraftError

File: TypeAlias = str | bytes | os.PathLike[str]
"""A path, or a file's content as bytes."""

Source: TypeAlias = File | Mapping[str, Any]
"""A text file's path, its text, or its keys. A string is a path unless it has a line break."""

# Even as UTF-16, this is past the engines' limit of 4 MiB, so they refuse a file that is cut short here.
_MOST_TEXT_BYTES = (8 << 20) + 4


def content(file: File, key: str = "file", limit: int = -1) -> bytes:
    if isinstance(file, bytes):
        return file
    if not isinstance(file, str | os.PathLike):
        raise TheorycraftError(f"`{key}` must be a path or a file's content, but is {_kind(file)}.", "invalid", [key])
    try:
        with open(os.path.expanduser(file), "rb") as opened:
            return opened.read(limit)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise TheorycraftError(f"Cannot read {os.fspath(file)}: {cause}.", "cannot_read", [key]) from error


def decoded(file: File, key: str = "file") -> str:
    return _native.decode(content(file, key, _MOST_TEXT_BYTES))


def _is_text(source: object) -> bool:
    """No scenario or route fits on one line, so no path is taken for one, whether or not its file exists."""
    return isinstance(source, str) and ("\n" in source or "\r" in source)


def text_or_keys(source: Source | None, key: str) -> str | Mapping[str, Any] | None:
    if source is None or isinstance(source, Mapping):
        return source
    return str(source) if _is_text(source) else decoded(source, key)


def folder_of(source: Source | None) -> Path:
    """Where the files that a source names are looked for."""
    return Path(source).parent if isinstance(source, str | os.PathLike) and not _is_text(source) else Path()


def _kind(value: object) -> str:
    return f"of the type {type(value).__name__}"


def is_series(value: object) -> bool:
    """Whether it is a pandas Series, without importing pandas."""
    return hasattr(value, "to_frame") and hasattr(value, "items")


def plain(value: Any, *path: str | int) -> Any:
    """A value as JSON has it. A Series is a mapping if its labels are names, and otherwise a list."""

    def refusal(fault: str) -> TheorycraftError:
        return TheorycraftError(f"`{'.'.join(map(str, path))}` {fault}.", "invalid", path)

    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, np.generic):
        # A float32 is read as it prints, so that 0.95 does not become 0.949999988.
        value = float(str(value)) if isinstance(value, np.floating) else value.item()
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, numbers.Real | Decimal):
        if not math.isfinite(value):
            raise refusal(f"must be a finite number, but is {value}")
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    if isinstance(value, Mapping) or (is_series(value) and all(isinstance(label, str) for label in value.index)):
        keys = {str(key): plain(own, *path, str(key)) for key, own in value.items()}
        if len(keys) < len(value):
            raise refusal("has the same name twice")
        return keys
    # A DataFrame would give the names of its columns, and bytes their numbers.
    if isinstance(value, Iterable) and not isinstance(value, bytes) and not hasattr(value, "columns"):
        return [plain(own, *path, index) for index, own in enumerate(value)]
    raise refusal(f"must be a number, a text, a list or a dict, but is {_kind(value)}")
