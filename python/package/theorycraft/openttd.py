"""OpenTTD's mechanics. Keywords are the command line's flags, and one that is left out has the same default."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, TypeVar, Unpack

from . import results
from ._ask import ask
from ._inputs import File, Source, content, is_series, text_or_keys
from ._results import build

__all__ = [
    "YourGame",
    "advise",
    "company",
    "income",
    "industry",
    "plan",
    "route",
    "save",
    "share",
    "speed",
    "station",
    "town",
    "vehicles",
]

_T = TypeVar("_T")


class YourGame(TypedDict, total=False):
    """The keywords that every calculator takes."""

    rules: int | str
    climate: str
    currency: str
    speed_unit: str


def _calculate(kind: type[_T], name: str, arguments: dict[str, Any]) -> _T:
    """`arguments` are a function's own, as `locals()` gives them."""
    keys = {key.removesuffix("_"): value for key, value in (arguments | arguments["game"]).items() if key != "game"}
    save = keys.pop("save", None)
    keys |= {"route": text_or_keys(keys.get("route"), "route"), "explain": True}
    # Only `set` has names, so any other Series is a list, whatever its labels.
    keys |= {key: list(value) for key, value in keys.items() if is_series(value) and key != "set"}
    return build(kind, ask(f"openttd/{name}", keys, None if save is None else content(save)))


def income(
    *,
    cargo: str | None = None,
    units: int | None = None,
    distance: int | None = None,
    days: int | None = None,
    speed: int | None = None,
    kind: str | None = None,
    year: int | None = None,
    month: int | None = None,
    start_year: int | None = None,
    interest: int | None = None,
    subsidy: float | None = None,
    transfers: Sequence[tuple[int, int]] | None = None,
    transfer_share: int | None = None,
    **game: Unpack[YourGame],
) -> results.IncomeAnswer:
    """What a delivery pays, and which distance and cargo pay best."""
    return _calculate(results.IncomeAnswer, "income", locals())


def station(
    *,
    speed: int | None = None,
    kind: str | None = None,
    age: int | None = None,
    interval: int | None = None,
    statue: bool = False,
    production: int | None = None,
    capacity: int | None = None,
    waiting: int | None = None,
    rating: int | None = None,
    seed: int | None = None,
    wallclock: bool = False,
    **game: Unpack[YourGame],
) -> results.StationRatingAnswer:
    """The rating that a service settles at, term by term."""
    return _calculate(results.StationRatingAnswer, "station", locals())


def share(
    *,
    amount: int | None = None,
    ratings: Sequence[int] | None = None,
    rivals: Sequence[int | str] | None = None,
    points: bool = False,
    **game: Unpack[YourGame],
) -> results.SharesAnswer:
    """How a producer's output is divided among stations and rivals."""
    return _calculate(results.SharesAnswer, "share", locals())


def town(
    *,
    rating: int | None = None,
    deeds: Sequence[str] | None = None,
    months: int | None = None,
    active: int | None = None,
    idle: int | None = None,
    council: str | None = None,
    houses: int | None = None,
    city: bool = False,
    funded: bool = False,
    starved: bool = False,
    growth: int | None = None,
    **game: Unpack[YourGame],
) -> results.TownRatingAnswer:
    """What a local authority thinks of you, and how fast its town grows."""
    return _calculate(results.TownRatingAnswer, "town", locals())


def company(
    *,
    vehicles: int | None = None,
    stations: int | None = None,
    lowest_profit: int | None = None,
    lowest_quarter: int | None = None,
    highest_quarter: int | None = None,
    delivered: int | None = None,
    cargo_types: int | None = None,
    cash: int | None = None,
    loan: int | None = None,
    **game: Unpack[YourGame],
) -> results.PerformanceAnswer:
    """The performance rating part by part, and the nearest points."""
    return _calculate(results.PerformanceAnswer, "company", locals())


def industry(
    industry: str | None = None,
    *,
    production: int | None = None,
    service: str | None = None,
    years: int | None = None,
    economy: str | None = None,
    map_tiles: int | None = None,
    industries: int | None = None,
    scale: int | None = None,
    wallclock: bool = False,
    **game: Unpack[YourGame],
) -> results.IndustryFutureAnswer:
    """An industry's production over the years."""
    return _calculate(results.IndustryFutureAnswer, "industry", locals())


def speed(
    speed: int | None = None,
    *,
    kind: str | None = None,
    vehicle: str | None = None,
    engines: int | None = None,
    wagons: int | None = None,
    cargo: str | None = None,
    set: Mapping[str, int] | None = None,
    **game: Unpack[YourGame],
) -> results.SpeedAnswer:
    """Units, tiles a day, acceleration, curves and slopes."""
    return _calculate(results.SpeedAnswer, "speed", locals())


def vehicles(
    *,
    year: int | None = None,
    cargo: str | None = None,
    kind: str | None = None,
    set: Mapping[str, int] | None = None,
    **game: Unpack[YourGame],
) -> results.CatalogueAnswer:
    """The base set's vehicles."""
    return _calculate(results.CatalogueAnswer, "vehicles", locals())


def route(
    route: Source,
    *,
    runs: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    **game: Unpack[YourGame],
) -> results.RouteForecastAnswer:
    """A route file, simulated over years: round trip, rating, profit and payback."""
    return _calculate(results.RouteForecastAnswer, "route", locals())


def plan(
    save: File | None = None,
    *,
    from_: str | None = None,
    to: str | None = None,
    company: int | None = None,
    cargo: str | None = None,
    distance: int | None = None,
    production: int | None = None,
    year: int | None = None,
    budget: int | None = None,
    rank: str | None = None,
    mode: str | Sequence[str] | None = None,
    platform: int | None = None,
    platforms: int | None = None,
    hills: Sequence[tuple[int, int, int]] | None = None,
    runs: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    set: Mapping[str, int] | None = None,
    **game: Unpack[YourGame],
) -> results.RoutePlanAnswer:
    """Which engine, how many wagons and how many vehicles; or what to build next in a save."""
    return _calculate(results.RoutePlanAnswer, "plan", locals())


def save(save: File) -> results.SavedGameAnswer:
    """A saved game's companies, stations, industries, towns and vehicles."""
    return build(results.SavedGameAnswer, ask("openttd/save", {}, content(save)))


def advise(save: File, *, company: int | None = None, picture: bool = False) -> results.AdviceAnswer:
    """The `findings` in a saved game, and the steps that pay as `todo`. With `picture`, it has the map as SVG."""
    return build(results.AdviceAnswer, ask("openttd/advise", {"company": company, "picture": picture}, content(save)))
