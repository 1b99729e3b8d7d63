"""The way to the engines: files in, JSON through, and warnings out."""

import json
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _native

File: TypeAlias = str | bytes | os.PathLike[str]
"""A path, or a file's content."""

Source: TypeAlias = File | Mapping[str, Any]
"""A TOML file's path, its text, or its keys."""

Progress: TypeAlias = Callable[[int, int], object]
"""Told the steps that are done, and their number."""

TEXT_LIMIT = 4 << 20


def content(file: File, limit: int = -1) -> bytes:
    if isinstance(file, bytes):
        return file
    try:
        with Path(file).expanduser().open("rb") as opened:
            return opened.read(limit)
    except OSError as error:
        raise ValueError(f"cannot read {os.fspath(file)}: {error.strerror}") from error


def decoded(file: File) -> str:
    """One byte past the limit is enough for the engines to refuse it."""
    return _native.decode(content(file, 2 * TEXT_LIMIT + 4))


def toml(source: Source) -> str | Mapping[str, Any]:
    """A file's text, with any designs that it names, or its keys as they are."""
    if isinstance(source, Mapping):
        return toml(ask("battle/read", scenario=source)["text"]) if "designs_file" in source else source
    is_text = isinstance(source, str) and ("\n" in source or "=" in source) and not os.path.isfile(source)
    text = source if isinstance(source, str) and is_text else decoded(source)
    folder = Path() if is_text or isinstance(source, bytes) else Path(source).parent
    designs = _native.designs_file(text)
    return text if designs is None else _native.with_designs(text, decoded(folder / designs))


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays, and other mappings and sequences, as JSON has them."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return dict(value) if isinstance(value, Mapping) else list(value)


def ask(question: str, /, *, file: bytes | None = None, progress: Progress | None = None, **keys: object) -> Any:
    given = json.dumps(
        {key: value for key, value in keys.items() if value is not None}, default=_plain, allow_nan=False
    )
    answer = json.loads(_native.answer(question, given, file, progress))
    for warning in answer.get("warnings", []):
        warnings.warn(warning["text"].removeprefix("warning: "), stacklevel=3)
    return answer
