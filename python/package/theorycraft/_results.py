"""What all results share: they are built from JSON, print briefly, and become tables."""

import dataclasses
import functools
import types
import typing
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")


def _brief(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 10_000 else f"{value:.0f}"
    if isinstance(value, Table):
        return f"<table of {len(value)}>"
    text = repr(value)
    return text if len(text) <= 110 and "\n" not in text else f"{type(value).__name__}(…)"


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Result:
    """Each subclass is a frozen dataclass, whose attributes are the keys of the command line's JSON."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, frozen=True, repr=False)

    def __repr__(self) -> str:
        parts = [f"{name}={_brief(value)}" for name, value in vars(self).items() if value is not None]
        line, lines = ", ".join(parts), "".join(f"\n  {part}," for part in parts) + "\n"
        return f"{type(self).__name__}({line if len(line) < 100 else lines})"

    def to_dict(self) -> dict[str, Any]:
        """Its attributes as nested dicts and lists."""
        return dataclasses.asdict(typing.cast(Any, self))


def _flat(row: object, prefix: str = "") -> dict[str, object]:
    if not isinstance(row, Result | dict):
        return {prefix[:-1]: row}
    items = vars(row) if isinstance(row, Result) else row
    return {name: cell for key, value in items.items() for name, cell in _flat(value, f"{prefix}{key}.").items()}


class Table(list[T]):
    """A list of results of one kind."""

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each, with a column such as `survivors.mean` for what is nested."""
        import pandas

        return pandas.DataFrame([_flat(row) for row in self])

    def __repr__(self) -> str:
        rows = [_flat(row) for row in self[:20]]
        names = list(dict.fromkeys(name for row in rows for name in row))
        columns = [[name, *(_brief(row.get(name))[:32] for row in rows)] for name in names[:8]]
        lines = zip(*([cell.rjust(max(map(len, column))) for cell in column] for column in columns), strict=True)
        return "".join("  ".join(line) + "\n" for line in lines) + f"[{len(self)} rows, {len(names)} columns]"


_hints = functools.cache(typing.get_type_hints)


def _build(kind: Any, value: Any) -> Any:
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is Table:
        return Table(_build(inner[0], row) for row in value or ())
    if value is None:
        return None
    if origin in (types.UnionType, typing.Union):
        return _build(inner[0], value)
    if origin is dict:
        return {key: _build(inner[1], own) for key, own in value.items()}
    if origin is None and issubclass(kind, Result):
        # A key that is one of Python's words has an underscore after it.
        return kind(**{name: _build(own, value.get(name.removesuffix("_"))) for name, own in _hints(kind).items()})
    return value


def build(kind: type[T], answer: object) -> T:
    return typing.cast(T, _build(kind, answer))


class Rate(Result):
    """How often something happened, with its 95% interval."""

    p: float
    low: float
    high: float


class Summary(Result):
    """How a figure varies from trial to trial."""

    mean: float
    sd: float
    min: float
    p5: float
    median: float
    p95: float
    max: float
