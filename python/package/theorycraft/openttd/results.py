"""What the OpenTTD functions return. Money is in pounds, and `verdict` is the answer in words."""

from .._results import Result, Summary, Table


class WhatIf(Result):
    change: str
    result: float


class CargoIncome(Result):
    cargo: str
    income: int
    freshness: float


class Income(Result):
    verdict: str
    cargo: str
    units: int
    distance: int
    days: int
    age: int
    fresh_income: int
    freshness: float
    inflation: float
    income: int
    overflows: bool
    best_distance: int | None
    best_days: int | None
    best_income: int | None
    credits: list[int]
    what_if: Table[WhatIf]
    cargoes: Table[CargoIncome]


class Term(Result):
    term: str
    points: float
    most: int


class Event(Result):
    event: str
    percent: int
    days: float


class StationRating(Result):
    verdict: str
    rating: int
    percent: int
    lowest_percent: int
    highest_percent: int
    days_to_settle: float
    waiting: float
    lost_a_month: float
    seed: int
    terms: Table[Term]
    what_if: Table[WhatIf]
    events: Table[Event]


class Share(Result):
    company: int
    rating: int
    units: int
    fraction: int


class Shares(Result):
    verdict: str
    amount: int
    first_units: float
    transported: float
    service: str
    stations: Table[Share]
    what_if: Table[WhatIf]


class Step(Result):
    step: str
    done: int
    refused: int
    rating: int


class TownRating(Result):
    verdict: str
    rating: int
    label: str
    station_allowed: bool
    monthly_change: int
    months_until_station: int | None
    trees_until_station: int
    bribes_until_station: int
    bribe_price: int
    growth_days: float | None
    steps: Table[Step]
    what_if: Table[WhatIf]


class Part(Result):
    part: str
    value: int
    target: int
    points: int
    most: int
    to_next_point: int | None


class Performance(Result):
    verdict: str
    rating: int
    title: str
    next_title: str | None
    points_to_next_title: int | None
    points_to_next_headquarters: int | None
    parts: Table[Part]
    nearest: list[str]


class Year(Result):
    year: int
    mean: float
    p5: float
    median: float
    p95: float
    closed: float


class IndustryFuture(Result):
    verdict: str
    industry: str
    life: str
    service: str
    rate: int
    production: float
    chance_up: float
    chance_down: float
    factor: float
    closed: float
    years_to_double: float | None
    hours_to_double: float | None
    years: Table[Year]


class Run(Result):
    model: str
    load: str
    tonnes: int
    level_speed: int
    days: float
    tiles: int
    slope_speed: int


class Curve(Result):
    curve: str
    limit: int
    tilting: int | None


class Speed(Result):
    verdict: str
    mode: str
    speed: int
    kmh: int
    mph: int
    tiles_a_day: float
    gain_a_day: float | None
    runs: Table[Run]
    curves: Table[Curve]


class Model(Result):
    id: int
    name: str
    kind: str
    wagon: bool
    subtype: str
    introduced: str
    life: int
    speed: int
    power: int
    weight: int
    cargo: str | None
    capacity: int
    price: int
    running_cost: int


class Catalogue(Result):
    verdict: str
    vehicles: Table[Model]


class CargoForecast(Result):
    stop: str
    cargo: str
    produced: float
    transported_percent: float
    loaded: float
    lost: float
    rating_percent: float
    waiting: float


class RouteYear(Result):
    year: int
    profit: Summary


class Forecast(Result):
    verdict: str
    rules: str
    seed: int
    runs: int
    vehicles: int
    capacity: int
    round_trip_ticks: int | None
    loaded_ticks: int | None
    unloading_ticks: int | None
    empty_ticks: int | None
    loading_ticks: int | None
    queueing_ticks: int | None
    income_per_delivery: float | None
    calls: float
    breakdowns: float
    income: float
    running_cost: int
    upkeep: float
    profit: Summary
    vehicle_cost: int
    line_cost: int
    payback_years: float | None
    closure_chance: float
    cargo: Table[CargoForecast]
    years: Table[RouteYear]
    advice: list[str]
    approximations: list[str]


class Proposal(Result):
    from_: str
    to: str
    cargo: str
    distance: int
    mode: str
    engine: str
    engine_id: int
    engines: int
    wagons: int
    mail_wagons: int
    vehicles: int
    platform: int | None
    airport: str | None
    full_load: bool
    profit: float
    cost: int
    vehicle_cost: int
    line_cost: int
    payback_years: float | None
    rating_percent: float
    round_trip_days: float | None
    subsidy: float | None
    subsidy_months_left: int | None
    runs: int
    route: str


class Plan(Result):
    verdict: str
    rank: str
    budget: int | None
    seed: int
    designs: int
    simulated: int
    routes: Table[Proposal]
    notes: list[str]


class Company(Result):
    id: int
    name: str
    money: int
    loan: int
    profit_last_quarter: int | None
    performance: int | None


class Goods(Result):
    rating_percent: int
    target_percent: int | None
    waiting: int
    waiting_by_next_stop: dict[str, int]


class Station(Result):
    id: int
    name: str
    xy: list[int]
    owner: int
    town: int
    accepts: list[str]
    goods: dict[str, Goods]
    houses: int
    industries: list[int]


class Produced(Result):
    last_month: int
    transported: int
    transported_percent: int


class Industry(Result):
    id: int
    name: str
    type: int
    xy: list[int]
    accepts: list[str]
    produced: dict[str, Produced]
    stations_around: int


class Town(Result):
    id: int
    name: str
    xy: list[int]
    city: bool
    population: int
    houses: int
    growing: bool
    growth_days: int | None
    ratings: dict[str, int]
    produced: dict[str, Produced]


class Hold(Result):
    capacity: int
    load: int


class Vehicle(Result):
    id: int
    name: str
    type: int
    mode: str
    engine: int
    engine_name: str | None
    owner: int
    unit_number: int
    xy: list[int]
    age_days: int
    max_age_days: int
    reliability_percent: int
    speed: int
    profit_this_year: int
    profit_last_year: int
    running_cost: int | None
    value: int
    cargo: dict[str, Hold]
    stops: list[int]


class Save(Result):
    version: int
    rules: str
    climate: str
    date: str
    map: list[int]
    currency: str
    currency_rate: int
    notes: list[str]
    companies: Table[Company]
    stations: Table[Station]
    industries: Table[Industry]
    towns: Table[Town]
    vehicles: Table[Vehicle]


class Case(Result):
    name: str
    xy: list[int] | None
    title: str
    cause: str
    remedy: str
    estimated_worth: float | None
    estimated_cost: float | None


class Finding(Result):
    kind: str
    title: str
    estimated_worth: float | None
    cases: Table[Case]


class Advice(Result):
    company: str
    company_id: int
    date: str
    currency: str
    findings: Table[Finding]
    notes: list[str]
