"""What all results share: they are built from JSON, print briefly, and become tables."""

import dataclasses
import functools
import types
import typing
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

if TYPE_CHECKING:
    import pandas

    from .results import Explanation

T = TypeVar("T")


def _brief(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 10_000 else f"{value:.0f}"
    if isinstance(value, Table):
        return f"<table of {len(value)}>"
    text = repr(value)
    return text if len(text) <= 110 and "\n" not in text else f"{type(value).__name__}(…)"


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, list) and not value)


@dataclass_transform(frozen_default=True, field_specifiers=(dataclasses.field,))
class Result:
    """Each subclass is a frozen dataclass, whose attributes are the keys of the command line's JSON."""

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, frozen=True, repr=False)

    def __repr__(self) -> str:
        parts = [f"{name}={_brief(value)}" for name, value in self._shown().items()]
        line, lines = ", ".join(parts), "".join(f"\n  {part}," for part in parts) + "\n"
        return f"{type(self).__name__}({line if len(line) < 100 else lines})"

    def _shown(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not _is_empty(value)}

    def _repr_svg_(self) -> str | None:
        """A notebook shows a chart as its picture."""
        return getattr(self, "svg", None)

    def __getitem__(self, key: str) -> Any:
        """An attribute by its name, as in `odds[side]`."""
        return vars(self)[key]

    # Otherwise a loop over a result would try the keys 0, 1, 2 and so on.
    __iter__ = None

    def to_dict(self) -> dict[str, Any]:
        """Its attributes as nested dicts and lists."""
        return dataclasses.asdict(typing.cast(Any, self))


class Explained(Result):
    """A result that is also put in words."""

    @property
    def verdict(self) -> str:
        """The answer in a sentence or two."""
        explanation: Explanation = self["explanation"]
        return explanation.verdict

    def _shown(self) -> dict[str, object]:
        figures = {name: value for name, value in super()._shown().items() if name != "explanation"}
        return {"verdict": self.verdict} | figures

    def to_dict(self) -> dict[str, Any]:
        """Its verdict and its attributes, as nested dicts and lists."""
        return {"verdict": self.verdict} | super().to_dict()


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


@functools.cache
def _attributes(kind: Any) -> dict[str, Any]:
    """The type of each attribute by its JSON key. One that is a word of Python's has an underscore after it."""
    hints = typing.get_type_hints(kind)
    return {field.name.removesuffix("_"): hints[field.name] for field in dataclasses.fields(kind)}


def _is_result(kind: Any) -> bool:
    return typing.get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, Result)


@functools.cache
def _has_results(kind: Any) -> bool:
    return _is_result(kind) or any(map(_has_results, typing.get_args(kind)))


def _fits(kind: Any, value: Any) -> bool:
    """Whether a value is of this member of a union."""
    if _is_result(kind):
        attributes = _attributes(kind)
        tags = {
            key: typing.get_args(own) for key, own in attributes.items() if typing.get_origin(own) is typing.Literal
        }
        has_keys = isinstance(value, dict) and value.keys() <= attributes.keys()
        return has_keys and all(value.get(key) in names for key, names in tags.items())
    origin = typing.get_origin(kind)
    return origin in (Table, list, dict) and isinstance(value, dict if origin is dict else list)


def _build(kind: Any, value: Any) -> Any:
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if value is None:
        return origin() if origin in (Table, list) else None
    if not _has_results(kind):
        return value
    if origin in (Table, list):
        return origin(_build(inner[0], row) for row in value)
    if origin is dict:
        return {key: _build(inner[1], own) for key, own in value.items()}
    if origin in (types.UnionType, typing.Union):
        return _build(next((member for member in inner if _fits(member, value)), Any), value)
    return kind(*(_build(own, value.get(key)) for key, own in _attributes(kind).items()))


def build(kind: type[T], answer: object) -> T:
    """An answer's JSON as its result type."""
    return typing.cast(T, _build(typing.cast(Any, kind), answer))
