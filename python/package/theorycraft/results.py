# Generated from the Rust types by scripts/generate-types.py. Do not edit.
"""The types of every answer, and of its parts."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from theorycraft._results import Explained, Result, Table


class Players(Result):
    """Something that each side has one of."""

    attacker: str
    """The attacker's."""
    defender: str
    """The defender's."""


class Designs(Result):
    """Each side before the battle, as a scenario has it, in a game whose reports show the enemy's designs."""

    attacker: dict[str, Any]
    """The attacker's."""
    defender: dict[str, Any]
    """The defender's."""


BattleGame: TypeAlias = Literal['aleryos', 'ferion', 'ogame']
"""A game whose battles can be fought."""


BattleEngine: TypeAlias = Literal['fast', 'plain']
"""Which engine fights. Both give the same distribution of results, from different dice."""


class Summary(Result):
    """How a figure varies from trial to trial."""

    mean: float
    """The average."""
    sd: float
    """The standard deviation of one trial."""
    min: float
    """The least seen."""
    p5: float
    """One trial in twenty is this low or lower."""
    median: float
    """Half of the trials are this low or lower."""
    p95: float
    """Only one trial in twenty is higher."""
    max: float
    """The most seen."""


class Reaped(Result):
    """What each side's reapers take of the debris at once, on average. It is in both of that side's profits."""

    attacker: float
    """The attacker's."""
    defender: float
    """The defender's."""


class Repairable(Result):
    """The value of the ships that each side's space dock can repair, likewise."""

    attacker: float
    """The attacker's."""
    defender: float
    """The defender's."""


class Rate(Result):
    """How often something happened, with its 95% interval."""

    p: float
    """The share of the trials, from 0 to 1."""
    low: float
    """The lower end of the interval."""
    high: float
    """The upper end of the interval."""


class Reading(Result):
    """Another way to read the game's rules, and what it does to the odds."""

    switch: str
    """The line of a scenario that chooses it, or one line for each of several rules."""
    win: Rate
    """The chance with that line."""


class Margin(Result):
    """How far a defence can grow."""

    win: float
    """The chance of winning that is wanted."""
    factor: float
    """What the defence can be multiplied by, whatever the guess, the reading and the ranges. Under 1 it is already too large, and 0 if any is."""
    is_at_least: bool
    """Whether no larger one was tried."""
    usual_factor: float | None
    """The factor under the usual reading of the game's open rules, if it is larger."""
    reading: str | None
    """The switch of the reading that sets the factor, if it is not the usual one."""


class PlannedGroup(Result):
    """So many of one group."""

    name: str
    """Its name."""
    count: int
    """How many to send or build."""


class RaidFlight(Result):
    """The way to a battle."""

    seconds: int
    """How long it takes one way."""
    fuel: float
    """The deuterium that it takes, there and back."""


class PlannedFleet(Result):
    """A fleet, with its odds from trials that had no part in the search. They are against the worst guess, under the worst reading."""

    cost: float
    """All resources added up."""
    units: Table[PlannedGroup]
    """Every group of the side, in the scenario's order."""
    win: Rate
    """Its chance of winning or, for the defender, of not being beaten."""
    loss: float
    """Its average loss."""
    enemy_loss: float
    """The enemy's."""
    profit: float | None
    """Its average profit with the debris and after its fuel, in OGame."""
    profit_an_hour: float | None
    """The same for each hour that it is away, if its flight is known."""
    plunder: float | None
    """What the attacker carries off on average, in OGame."""
    debris: float | None
    """The debris that it leaves on average, which takes recyclers to collect."""
    flight: RaidFlight | None
    """The attacker's flight, if that is known."""
    runs: int
    """The battles behind these figures."""


class UsualFleet(Result):
    """The best fleet if the game's open rules are as we usually read them."""

    cost: float
    """All resources added up."""
    units: Table[PlannedGroup]
    """Every group of the side, in the scenario's order."""
    win: Rate
    """Its chance of winning or, for the defender, of not being beaten."""
    loss: float
    """Its average loss."""
    enemy_loss: float
    """The enemy's."""
    profit: float | None
    """Its average profit with the debris and after its fuel, in OGame."""
    profit_an_hour: float | None
    """The same for each hour that it is away, if its flight is known."""
    plunder: float | None
    """What the attacker carries off on average, in OGame."""
    debris: float | None
    """The debris that it leaves on average, which takes recyclers to collect."""
    flight: RaidFlight | None
    """The attacker's flight, if that is known."""
    runs: int
    """The battles behind these figures."""
    worst: Reading
    """The reading that is worst for it, and its chance then."""


Side: TypeAlias = Literal['attacker', 'defender']
"""One of the two sides."""


class DesignedGroup(Result):
    """So many ships of one design."""

    name: str
    """A name for it, after its role."""
    count: int
    """How many to build."""
    cost: float
    """What one costs, all resources added up."""
    chassis: str | None
    """Its chassis, in a game that has them."""
    parts: dict[str, int]
    """Its points of each figure, or its number of each component."""


class DesignedFleet(Result):
    """One fleet to build. Its odds are from new trials against the worst guess, under the worst reading."""

    cost: float
    """All resources added up."""
    resources: dict[str, float]
    """Each resource, if the prices name them."""
    units: Table[DesignedGroup]
    """Each design."""
    win: Rate
    """Its chance of winning or, for the defender, of not being beaten."""
    loss: float
    """Its average loss."""
    intact: float | None
    """The share of the planet's buildings or population, whichever is less, that its capture leaves on average."""
    why: str
    """Why it wins, or why it has no chance."""
    runs: int
    """The battles behind these figures."""
    scenario: str
    """The scenario's text, with this fleet in it."""


class DesignWorth(Result):
    """What more of one thing would add."""

    group: str
    """The design."""
    part: str
    """A figure, a component, or `count`."""
    more: int
    """How much more of it, on each ship."""
    cost: float
    """What that costs for the whole fleet."""
    gain: float
    """What it adds to the chance."""
    gain_per_cost: float
    """The same for one unit of cost."""
    fits: bool
    """Whether the shipyard's limits allow it. If not, something else must make room."""


BattleGoal: TypeAlias = Literal['cost', 'loss', 'profit', 'profit_an_hour']
"""What makes one winning fleet better than another."""


class RankedTarget(Result):
    """One target."""

    report: int
    """Its report's place in the text, from 1."""
    name: str
    """What its report calls it."""
    coordinates: str | None
    """Where it is."""
    is_enough: bool
    """Whether its fleet wins as often as was asked."""
    fleet: PlannedFleet | None
    """What to send. If nothing is enough, it is the fleet with the best odds."""
    why: str | None
    """Why it has no fleet, or no chance."""
    assumptions: list[str]
    """What its plan takes for granted."""


Winner: TypeAlias = Literal['attacker', 'defender', 'draw']
"""Who won."""


class PlanetState(Result):
    """What a siege can change on a planet."""

    energy: int
    """The first line of defence."""
    troops: int
    """The second line, unless the population is."""
    population: int
    """The people."""
    buildings: int
    """The buildings that give no attack or shields."""
    defence_buildings: int
    """Those that do."""


class Lost(Result):
    """The cost of what each side lost, and did not have rebuilt."""

    attacker: float
    """The attacker's."""
    defender: float
    """The defender's."""


class Reaped1(Result):
    """What each side's reapers take of the debris at once."""

    attacker: float
    """The attacker's."""
    defender: float
    """The defender's."""


class Repairable1(Result):
    """The value of the ships that each side's space dock can repair."""

    attacker: float
    """The attacker's."""
    defender: float
    """The defender's."""


class Spoils(Result):
    """What one battle, or one raid, leaves behind. Lists are of metal, crystal and deuterium."""

    debris: list[float]
    """The debris field, after any reapers have taken their share."""
    plunder: list[float]
    """What the attacker carries off."""
    lost: Lost
    """The cost of what each side lost, and did not have rebuilt."""
    moon_chance: float
    """For a planet that has no moon."""
    recycler_hold: float
    """How much of the debris one recycler carries."""
    fuel: float
    """The deuterium of the attacker's flight. It is 0 if the flight is not known."""
    reaped: Reaped1
    """What each side's reapers take of the debris at once."""
    repairable: Repairable1
    """The value of the ships that each side's space dock can repair."""
    moon_destroyed: float
    """The chance that the attacker's deathstars destroy the moon."""
    deathstars_backfire: float
    """The chance that the attacker's fleet is lost in trying that."""


class Axis(Result):
    """A figure, and the values to give it."""

    figure: str
    """Such as `attacker.cruiser`, `attacker.tech.weapons` or `defender.planet.energy`."""
    values: list[float]
    """In order."""
    names: list[str]
    """For a figure that is a name, such as a chassis, the names. The values are then places in this list, from 0."""


class SweepPoint(Result):
    """The odds at one point. With guesses at the defender, against the worst."""

    at: list[float]
    """One for each axis."""
    runs: int
    """The battles fought."""
    win: Rate
    """The attacker's chance."""
    lowest_win: float
    """The lowest that another reading of the game's open rules makes it."""
    highest_win: float
    """The highest."""
    draw: float
    """The chance of a draw."""
    attacker_cost: float | None
    """What the attacker's units cost, if they have a cost. It follows a shipyard's prices."""
    defender_cost: float | None
    """The defender's."""
    attacker_loss: float
    """The attacker's average loss: its value, or its units if none has a cost."""
    defender_loss: float
    """The defender's."""
    profit: float | None
    """The attacker's, with the debris, in OGame."""
    why: str | None
    """Why the attacker has no chance, if it has none."""


class PointReading(Result):
    """A reading at one point of a sweep."""

    at: list[float]
    """The point's value on each axis."""
    switch: str
    """The line of a scenario that chooses it, or one line for each of several rules."""
    win: Rate
    """The chance with that line."""


class ImportedSide(Result):
    """What a text says of one side."""

    side: Side
    """Unless it is stated, the defender if the text shows resources or what cannot fly, and otherwise the attacker."""
    units: list[dict[str, Any]]
    """The groups."""
    tech: dict[str, Any] | None
    """The levels of weapons, shielding and armour, if any research is shown."""
    resources: dict[str, Any] | None
    """The resources, if any are shown."""
    keys: dict[str, Any]
    """All the side's keys that are shown, such as `class`, `lifeforms` and the whole of `tech`, as a scenario has them."""
    unseen: list[str]
    """Those of `fleet`, `defence` and `research` that a pasted text does not show."""


Figure: TypeAlias = str | int | float | dict[str, int] | None
"""One figure of a unit."""


class UnitReading(Result):
    """The figures that another reading of the game's open rules changes."""

    switch: str
    """The line of a scenario that chooses it."""
    units: list[dict[str, Figure]]
    """The sheet's rows in the same order, with only the keys that change in any of them."""


class MissileTarget(Result):
    """One group of defences."""

    name: str
    """Its name."""
    count: int
    """Its units."""
    hull: int
    """Each one's hull."""
    missiles: int
    """The missiles that must get through to destroy this group alone."""
    destroyed: int | None
    """The units that the salvo destroys, if there is one."""


class Salvo(Result):
    """Some missiles, fired together."""

    missiles: int
    """How many are fired."""
    stopped: int
    """Those that anti-ballistic missiles stop."""
    target: str | None
    """The group that they are aimed at. Null on a planet with no defence."""
    cost: list[float]
    """Their metal, crystal and deuterium."""
    value_destroyed: float
    """What the destroyed defences cost their owner."""


class MissileFlight(Result):
    """The missiles' way to the target."""

    systems: int
    """How far it is."""
    seconds: int
    """How long it takes."""
    impulse_drive: int
    """The lowest level of Impulse Drive that reaches it."""


class WhatIf(Result):
    """A change that a player could make, and what the figure would then be."""

    change: str
    """The change, in words."""
    result: float
    """The figure after that change."""


class CargoIncome(Result):
    """What one cargo pays for the journey."""

    cargo: str
    """Its name."""
    income: int
    """The payment in pounds."""
    freshness: float
    """The share of its worth that it keeps, from 0 to 1."""


class RatingTerm(Result):
    """One term of a station's rating."""

    term: str
    """What it measures."""
    points: float
    """Its average, in points out of 255."""
    most: int
    """The most that it can give."""


class RatingEvent(Result):
    """Something that moves a rating at once."""

    event: str
    """What happens."""
    percent: int
    """The rating right after it."""
    days: float
    """The days until the rating is back where it was."""


IndustryService: TypeAlias = Literal['poor', 'good', 'excellent']
"""How much of last month's production reached a station."""


class StationShare(Result):
    """One station's share."""

    company: int
    """0 is you, and the rivals count from 1."""
    rating: int
    """Its rating, out of 255."""
    units: int
    """The whole units that it gets."""
    fraction: int
    """The 256ths of a unit that carry over to the next offer."""


class TownStep(Result):
    """One kind of deed, or the months that pass."""

    step: str
    """The deed's name, or `months`."""
    done: int
    """How many times it was done."""
    refused: int
    """How many times the town refused it."""
    rating: int
    """The rating after it."""


class PerformancePart(Result):
    """One part of the performance rating."""

    part: str
    """What it measures."""
    value: int
    """The company's figure. Money is in pounds."""
    target: int
    """The figure that earns all of its points."""
    points: int
    """The points that it earns now."""
    most: int
    """The most points that it can earn."""
    to_next_point: int | None
    """How much more earns the next point."""
    is_given: bool
    """Whether its figure was given. If not, `rating` takes the figure as 0."""


IndustryLife: TypeAlias = Literal['grows', 'dwindles', 'processes', 'steady']
"""How an industry's production can change."""


class IndustryYear(Result):
    """One year's production, in units a month. A closed industry counts as 0."""

    year: int
    """The years from now."""
    mean: float
    """The average."""
    p5: float
    """One industry in 20 makes less than this."""
    median: float
    """Half make less than this."""
    p95: float
    """One industry in 20 makes more than this."""
    closed: float
    """The chance that it has closed."""


TransportMode: TypeAlias = Literal['train', 'road', 'ship', 'aircraft']
"""A kind of transport."""


class SpeedRun(Result):
    """A train or a road vehicle, from a standing start."""

    model: str
    """The acceleration model: `realistic` or `original`."""
    load: str
    """`full` or `empty`."""
    tonnes: int
    """Its weight."""
    level_speed: int
    """The speed that it reaches on level ground."""
    days: float
    """The days until it is at 90% of that speed."""
    tiles: int
    """The tiles until then."""
    slope_speed: int
    """The speed that it keeps on a long slope."""


class SpeedLimit(Result):
    """A place where a vehicle must slow down."""

    curve: str
    """The place, in words."""
    limit: int
    """The speed allowed there."""
    tilting: int | None
    """The same for a tilting train."""


class VehicleModel(Result):
    """A model of vehicle. Money is in pounds, before inflation."""

    id: int
    """The game's number for it."""
    name: str
    """Its English name."""
    kind: TransportMode
    """Its kind of transport."""
    wagon: bool
    """Whether it is a train's wagon."""
    subtype: str
    """A train's track, or an aircraft's `small`, `large` or `helicopter`."""
    introduced: str
    """The earliest date on which it comes on sale."""
    life: int
    """The years after which it is old."""
    speed: int
    """Its top speed in km-ish/h, or 0 for a wagon."""
    power: int
    """In horsepower."""
    weight: int
    """In tonnes."""
    cargo: str | None
    """What it carries."""
    capacity: int
    """How many units of that."""
    price: int
    """What it costs to buy."""
    running_cost: int
    """What it costs to run for a year."""


OpenttdRules: TypeAlias = Literal['wiki', '13', '14', '15']
"""Whose rules to follow."""


class CargoForecast(Result):
    """One cargo at one stop, in a year."""

    stop: str
    """The stop's name."""
    cargo: str
    """The cargo's name."""
    produced: float
    """The units produced."""
    transported_percent: float
    """The share of them that reaches this station."""
    loaded: float
    """The units loaded."""
    lost: float
    """The units lost at the station."""
    rating_percent: float
    """The station's average rating."""
    waiting: float
    """The units that wait, on average."""


class YearForecast(Result):
    """One year's profit."""

    year: int
    """The year. On the wallclock it numbers the periods, from the opening year on."""
    profit: Summary
    """Income less running costs and upkeep."""


RouteRanking: TypeAlias = Literal['profit', 'payback']
"""What makes one route better than another."""


Climate: TypeAlias = Literal['temperate', 'arctic', 'tropic', 'toyland']
"""A landscape."""


class SavedCompany(Result):
    """A company."""

    id: int
    """Its id, which is one less than the number that the game shows."""
    name: str
    """Its name."""
    money: int
    """Its bank balance."""
    loan: int
    """Its loan."""
    profit_last_quarter: int | None
    """Its operating profit in the last finished quarter."""
    performance: int | None
    """Its performance rating then, out of 1,000."""


class CompanyChoice(Result):
    """One of a save's companies."""

    number: int
    """The number that the game shows."""
    name: str
    """Its name."""


Town: TypeAlias = list[float]


class AdviceMap(Result):
    """The network with no findings or names on it, for a page to mark them itself."""

    svg: str
    """The picture, as SVG."""
    key: str
    """What its colours mean, as SVG."""
    places: list[list[list[float] | None]]
    """For each case of each finding, its place as shares of the width and the height."""
    towns: list[list[str | Town]]
    """Each town's name and place, the largest first."""


class CalculatorField(Result):
    """One key of a calculator."""

    key: str
    """The key. Its flag has `-` for `_`."""
    help: str
    """What it means. A default that is no plain value follows, as `[default: …]`."""
    default: str | None
    """Its default, as it would be typed."""
    is_switch: bool
    """Whether it is only on or off."""
    is_number: bool
    """Whether it is one whole number."""
    is_of_game: bool
    """Whether it describes the player's game, and so is in every calculator."""


class AtcLesson(Result):
    """One of the set skies that teach the game."""

    name: str
    """What `atc/play` calls it."""
    title: str
    """What it teaches."""
    briefing: str
    """What the player is told."""


Line: TypeAlias = list[int]


class Flight(Result):
    """How a game under the autopilot went."""

    seed: int
    """The game's seed."""
    safe: int
    """The planes that arrived."""
    updates: int
    """The clock at the end."""
    loss: str | None
    """The original's message, if the game was lost."""
    stalled: bool
    """Whether it ended because the airports were full of planes that can never get home."""
    commands: int
    """The commands given."""
    most_flying: int
    """The most planes in the air at once."""


class AtcCoachedOrder(Result):
    """An order of the coach's."""

    keys: str
    """What to type."""
    words: str
    """The same as the prompt spells it out."""
    reason: str
    """Why."""
    route: list[list[int]]
    """The `x` and `y` of each cell that the plane is to fly through."""


class ExampleEntry(Result):
    """One built-in example."""

    name: str
    """What it is asked for by."""
    about: str
    """What is in it."""
    path: str
    """Its game's folder, and its file's name."""


class GroupOdds(Result):
    """What becomes of one group."""

    name: str
    """Its name."""
    count: int
    """The units that it starts with. For a range, it is their average."""
    cost: float | None
    """What one costs, all resources added up."""
    survivors: Summary
    """The units that are left."""


class DamageSplit(Result):
    """One side's fire, in a game that accounts for it: `raw + critical = dodged + aegis + shield + hull + overkill`."""

    raw: float
    """The power of all shots fired."""
    critical: float
    """What critical hits added."""
    dodged: float
    """What was dodged."""
    aegis: float
    """What an Aegis stopped."""
    shield: float
    """What shields took."""
    hull: float
    """What hulls took."""
    overkill: float
    """What landed on units with no hull left."""


class Unknown(Result):
    """One figure that is a range."""

    figure: str
    """As a sweep names it, such as `defender.Sentinel.shields`."""
    range: list[float]
    """Its ends as they are stated."""
    likely: list[float]
    """The ends between which it lies nine times in ten, or as nearly that as whole numbers allow."""
    median: float
    """It is as likely to be above this as below."""
    worst: float
    """Its value in the worst corner or, after earlier battles, in the hardest enemy that is left."""
    win_if_low: Rate
    """The attacker's chance if it is in the lowest third of its values."""
    win_if_high: Rate
    """The same for the highest third."""


Code: TypeAlias = Literal[
    'invalid',
    'syntax',
    'wrong_file',
    'damaged',
    'newer_version',
    'unknown_key',
    'unknown_name',
    'missing',
    'conflict',
    'ambiguous',
    'out_of_range',
    'limit',
    'no_units',
    'unseen',
    'contradicted',
    'unused',
    'approximate',
    'memory',
    'stopped',
    'cannot_read',
    'cannot_write',
    'file_exists',
    'unknown_question',
    'bad_request',
    'busy',
    'time_limit',
    'internal',
]
"""What kind of error or warning it is. A message may be reworded in any release, and a code stays."""


PathStep: TypeAlias = str | int
"""One step of a path."""


class ReportGroup(Result):
    name: str
    count: int
    survivors: int


class ReportSquad(Result):
    """A group in one wave."""

    count: int
    survivors: int
    rebuilt: int
    is_docked: bool
    """Whether dock protection kept it out of the battle."""
    full_hull: int
    full_shield: int
    before: list[list[int]]
    """Its units in order, as runs of so many with the same hull and shield. Empty without events."""
    after: list[list[int]]


class ReportPlanet(Result):
    has_troops: bool
    """Without them, damage takes the population."""
    energy_capacity: int
    max_population: int
    before: PlanetState
    after: PlanetState


class Survivors(Result):
    """Something that each side has one of."""

    attacker: list[int]
    """The attacker's."""
    defender: list[int]
    """The defender's."""


ReportEvent: TypeAlias = list[int]
"""
What happened, who did it and to whom, and what it took of the shield and of the hull.

The planet is 0, and units count from 1 through the attacker's groups and then the defender's.
"""


class News(Result):
    """What one player is told."""

    day: int
    """When."""
    player: str
    """Who is told."""
    text: str
    """What."""
    report: str | None
    """The file name of the battle's report."""


class PlanetView(Result):
    """A planet as it is, or as the viewer last saw it."""

    name: str
    """Its name, or its coordinates."""
    at: str
    """Its coordinates."""
    owner: str
    """Who holds it."""
    seen: int | None
    """The day that `state` is of. Both are `None` for an enemy's planet that the viewer has not fought at."""
    state: PlanetState | None
    """Its figures."""
    queue: list[str] | None
    """What it builds. An enemy's is not known."""


class StoryReading(Result):
    """How one playing ends for a planet under another reading of the game's open rules."""

    switch: str
    """The line of the campaign that chooses it."""
    planet: str
    """The planet."""
    player: str
    """Who holds it then, as far as the viewer would know."""


class PlayerOutlook(Result):
    """One player's losses."""

    name: str
    """Who."""
    ships: int
    """The ships at the start."""
    ships_lost: Summary
    """Those that are destroyed."""
    value_lost: Summary
    """Their cost, where they have one."""


class OutlookReading(Result):
    """What another reading of the game's open rules does to one planet."""

    switch: str
    """The line of the campaign that chooses it."""
    planet: str
    """The planet."""
    player: str
    """Who is likeliest to hold it under the usual reading."""
    chance: Rate
    """That player's chance under this one."""


class ExplanationPlot(Result):
    """The chart of an explanation."""

    title: str
    """What it shows."""
    svg: str
    """The picture, as SVG."""


RailType: TypeAlias = Literal['rail', 'electric', 'monorail', 'maglev']
"""A kind of track."""


RouteObstacle: TypeAlias = Literal[
    'nothing_to_carry',
    'not_on_sale',
    'unknown_models',
    'vehicle_limit',
    'no_room',
    'no_profit',
    'over_budget',
    'too_weak',
]
"""What stops a kind of transport, in the order in which a search meets it."""


MapTile: TypeAlias = list[int]
"""A tile's x and y."""


class StationCargo(Result):
    """One cargo at a station."""

    rating_percent: int
    """The rating."""
    target_percent: int | None
    """What the rating is moving towards."""
    waiting: int
    """The units that wait."""
    waiting_by_next_stop: dict[str, int]
    """Under cargo distribution, what waits for each station."""


class CargoProduced(Result):
    """Last month's production of one cargo."""

    last_month: int
    """The units produced."""
    transported: int
    """The units that reached a station."""
    transported_percent: int
    """Their share, as the game shows it."""


class VehicleLoad(Result):
    """A vehicle's room for one cargo."""

    capacity: int
    """The units that it can hold."""
    load: int
    """The units on board."""


FindingKind: TypeAlias = Literal[
    'track_broken',
    'traffic_jam',
    'trains_head_on',
    'too_few_signals',
    'junction_blocked',
    'platform_short',
    'bridge_slow',
    'timetable_holds',
    'station_full',
    'upkeep_high',
    'low_rating',
    'cargo_piling_up',
    'cargo_uncollected',
    'acceptance_at_risk',
    'industry_underserved',
    'industry_closing',
    'vehicle_stopped',
    'vehicle_lost',
    'vehicle_without_work',
    'vehicle_old',
    'vehicle_waiting',
    'vehicle_in_chain',
    'vehicle_losing',
    'better_engine',
    'town_refusing',
    'town_not_growing',
    'company_rating',
]
"""A kind of fault."""


FindingPriority: TypeAlias = Literal['urgent', 'planned', 'notable', 'minor']
"""How soon a player needs to hear of a finding."""


class FindingCase(Result):
    """One place or vehicle with a fault."""

    name: str
    """The station, industry, vehicle or town."""
    xy: MapTile | None
    """Its tile."""
    vehicles: list[int]
    """The ids of the vehicles that it affects, where it is about some."""
    title: str
    """The fault in one line."""
    cause: str
    """Why it happens."""
    remedy: str
    """What to do."""
    estimated_worth: float | None
    """What the remedy would add in pounds a year, after its running costs. No gain is counted in two cases."""
    estimated_cost: float | None
    """What it would cost once."""


RouteLimit: TypeAlias = Literal[
    'supply', 'vehicles', 'platforms', 'airport', 'stop', 'line'
]
"""What keeps a route from carrying more."""


RemarkLevel: TypeAlias = Literal['error', 'warning']
"""Whether a remark keeps a field from being played."""


class RadarGate(Result):
    """An exit or an airport."""

    x: int
    """Its column."""
    y: int
    """Its row."""
    heading: int
    """The heading of planes that enter, take off or land there, in degrees."""


class AtcEnding(Result):
    """How a recorded game ended."""

    safe: int
    """The planes that arrived."""
    clock: int
    """The updates."""
    loss: str | None
    """The game's message, if it was lost."""


class RadarPlane(Result):
    """A plane that the radar or its panel shows."""

    name: str
    """Its letter, in upper case for a prop."""
    x: int
    """Its column."""
    y: int
    """Its row."""
    altitude: int
    """In thousands of feet."""
    heading: int
    """In degrees, clockwise from north."""
    cleared: int
    """The altitude that it has been told to reach."""
    fuel: int
    """The moves that it has left."""
    destination: str
    """Where it is bound, such as `exit 2`."""
    is_flying: bool
    """False while it waits at an airport."""
    is_lost: bool
    """Whether the game was lost through it."""


class AtcGivenOrder(Result):
    """An order, and when it is given."""

    update: int
    """The clock."""
    keys: str
    """What is typed."""
    words: str
    """The same as the prompt spells it out."""


class ReportFire(Result):
    """One side's shots, and the points that they took."""

    shots: int
    shield: float
    hull: float
    split: DamageSplit | None
    strength: float | None
    """The weapons of all its shots added up, in a game whose own reports show that."""
    absorbed: float | None
    """What the enemy's shields stopped of that strength."""


class GroupView(Result):
    """A group at the end."""

    name: str
    """Its name."""
    count: int
    """The ships that it began with."""
    survivors: int
    """Those that are left."""
    health: float | None
    """Their average health, in percent."""


class Holder(Result):
    """One player's chance of holding a planet."""

    player: str
    """Who."""
    chance: Rate
    """How often."""


BattleFieldKind: TypeAlias = Literal['number', 'text', 'switch', 'member', 'choice']
"""What a field takes."""


class ExplanationText(Result):
    """Some sentences of an explanation."""

    text: str
    """One or more lines."""


class ExplanationTable(Result):
    """A table of an explanation."""

    alignment: str
    """One letter a column: `l` for left or `r` for right. Columns beyond it go to the right."""
    heading: list[str]
    """The columns' names."""
    rows: list[list[str]]
    """The cells of each row."""


class Outcomes(Result):
    """The chance of each result."""

    attacker: Rate
    """The attacker wins."""
    draw: Rate
    """Neither does."""
    defender: Rate
    """The defender wins."""


class SideOdds(Result):
    """What becomes of one side."""

    units: Table[GroupOdds]
    """Its groups, in the order listed."""
    value_lost: Summary | None
    """The cost of its destroyed units, all resources added up. `None` if no group has a cost."""
    resources_lost: dict[str, float]
    """The average loss of each resource that the costs name."""
    damage: DamageSplit | None
    """Where its fire goes in an average Aleryos battle."""


class PlanetOdds(Result):
    """What becomes of Ferion's planet."""

    captured: Rate
    """The chance that it changes owner."""
    energy: Summary
    """The energy left."""
    troops: Summary
    """The troops left."""
    population: Summary
    """The population left."""
    buildings: Summary
    """The buildings left, other than defence buildings."""
    defence_buildings: Summary
    """The defence buildings left."""


class SpoilsOdds(Result):
    """What OGame's battles leave behind. Sums are of metal, crystal and deuterium together."""

    debris: Summary
    """The debris field, after any reapers have taken their share."""
    recyclers: Summary
    """The recyclers that it takes."""
    plunder: Summary
    """What the attacker carries off."""
    moon_chance: Summary
    """The chance of a moon, for a planet that has none."""
    defender_loss: Summary
    """The defender's loss, less the defences that are rebuilt."""
    attacker_profit: Summary
    """Plunder and debris, less losses and fuel."""
    attacker_profit_without_debris: Summary
    """The same if the attacker does not collect the debris."""
    defender_profit: Summary
    """Debris less losses and plunder."""
    defender_profit_without_debris: Summary
    """The same if the defender does not collect the debris."""
    debris_by_resource: list[float]
    """The average debris, as metal, crystal and deuterium."""
    plunder_by_resource: list[float]
    """The average plunder, likewise."""
    flight: RaidFlight | None
    """The attacker's flight. Without it, no fuel is counted."""
    reaped: Reaped
    """What each side's reapers take of the debris at once, on average. It is in both of that side's profits."""
    repairable: Repairable
    """The value of the ships that each side's space dock can repair, likewise."""
    moon_destroyed: float
    """The chance that the attacker wins and its deathstars destroy the moon, if its diameter is given."""
    deathstars_backfire: float
    """The chance that the attacker's fleet is lost in trying that. It is in no profit."""


class AllyOdds(Result):
    """One player's part in an allied battle, on average."""

    side: Side
    """Which side it is on."""
    name: str
    """Its fleet's name."""
    value_lost: float
    """The cost of its destroyed units."""
    flight: RaidFlight | None
    """Its flight, if it attacks and that is known."""
    plunder: float
    """Its share of the plunder, by its surviving holds."""


class Unknowns(Result):
    """What is not known of the enemy."""

    side: Side
    """The side that `worst` is the worst for: the one with no ranges of its own."""
    figures: Table[Unknown]
    """Each figure that is a range."""
    worst_win: Rate
    """The attacker's chance against the enemy that has each figure's `worst`."""
    matters_most: str | None
    """The figure that moves the chance most, if any moves it."""
    is_narrowed: bool
    """Whether earlier battles have narrowed the ranges."""


class Luck(Result):
    """How one side fared."""

    side: Side
    """Which."""
    lost: float
    """The value that it lost, or the units if none has a cost."""
    expected: float
    """What it loses on average."""
    luckier_than: float
    """The share of battles in which it loses more, with half of those in which it loses the same."""


class Remark(Result):
    """An error or a warning."""

    code: Code
    """Its kind, which stays the same in every release."""
    message: str
    """The cause, in one sentence."""
    hint: str | None
    """What to try."""
    path: list[PathStep]
    """The request's key at fault, then the keys and indices within its value, as far as they are known."""
    line: int | None
    """The line within that key's text, from 1."""
    text: str
    """All of it, as the command line draws it."""


class BattlePlanTerms(Result):
    """What to look for."""

    win: float
    """The least chance of winning or, for the defender, of not being beaten."""
    goal: BattleGoal
    """What to make the best of."""
    side: Side
    """Whose fleet to choose."""
    budget: float | None
    """A sum to build the strongest mix for, whatever the scenario's counts."""


class ReportFleet(Result):
    units: Table[ReportGroup]


class Groups(Result):
    """Something that each side has one of."""

    attacker: Table[ReportSquad]
    """The attacker's."""
    defender: Table[ReportSquad]
    """The defender's."""


class BattleFought(Result):
    """A real battle among all the ways that it could have gone."""

    luck: Table[Luck]
    """How each side fared."""
    runs: int
    """How many battles it was compared with."""
    seed: int
    """The seed of their dice."""


class LeftOutMode(Result):
    """A kind of transport that has no route in a plan."""

    mode: TransportMode
    """The kind of transport."""
    obstacle: RouteObstacle
    """What stops it."""
    least_cost: int | None
    """If that is the budget: the cost in pounds of the cheapest route that might make a profit."""


class SavedStation(Result):
    """A station."""

    id: int
    """Its id."""
    name: str
    """Its name."""
    xy: MapTile
    """The tile of its sign."""
    owner: int
    """Its company's id, or 16 for nobody."""
    town: int
    """Its town's id."""
    accepts: list[str]
    """The cargoes that it accepts."""
    goods: dict[str, StationCargo]
    """Each cargo that has a rating there."""
    houses: int
    """How many house tiles it covers."""
    industries: list[int]
    """The ids of the industries that it covers."""


class SavedIndustry(Result):
    """An industry."""

    id: int
    """Its id."""
    name: str
    """Its name."""
    type: int
    """The game's number for its type."""
    xy: MapTile
    """The tile of its north corner."""
    accepts: list[str]
    """The cargoes that it accepts."""
    produced: dict[str, CargoProduced]
    """Each cargo that it makes."""
    stations_around: int
    """How many stations cover it."""


class SavedTown(Result):
    """A town."""

    id: int
    """Its id."""
    name: str
    """Its name."""
    xy: MapTile
    """The tile of its centre."""
    city: bool
    """Whether it is a city."""
    population: int
    """Its people."""
    houses: int
    """Its houses."""
    growing: bool
    """Whether it is growing."""
    growth_days: int | None
    """The days between its tries at growing."""
    ratings: dict[str, int]
    """Its rating of each company, by id."""
    produced: dict[str, CargoProduced]
    """Its passengers and mail."""


class SavedVehicle(Result):
    """A train, road vehicle, ship or aircraft."""

    id: int
    """Its id."""
    name: str
    """Its name."""
    type: int
    """The game's number for its kind."""
    mode: TransportMode
    """Its kind."""
    engine: int
    """The id of its model."""
    engine_name: str | None
    """The model's name, unless a NewGRF has changed it."""
    owner: int
    """Its company's id."""
    unit_number: int
    """The number in its name."""
    xy: MapTile
    """Its tile."""
    age_days: int
    """Its age."""
    max_age_days: int
    """The age at which it is old."""
    reliability_percent: int
    """Its reliability."""
    speed: int
    """Its speed now."""
    shown_speed: float
    """The same as the player's game shows it."""
    speed_unit: str
    """The unit of that."""
    profit_this_year: int
    """Its profit so far this year."""
    profit_last_year: int
    """Its profit last year."""
    running_cost: int | None
    """What it costs to run for a year, unless a NewGRF has changed it."""
    value: int
    """What it would sell for."""
    cargo: dict[str, VehicleLoad]
    """Its room and load for each cargo."""
    stops: list[int]
    """The ids of the stations in its orders."""


class Finding(Result):
    """Cases of one kind, the most valuable first."""

    kind: FindingKind
    """What kind of fault it is."""
    title: str
    """The finding in one line."""
    priority: FindingPriority
    """How soon a player needs to hear of it."""
    estimated_worth: float | None
    """What all of its remedies would add in a year."""
    cases: Table[FindingCase]
    """Each place or vehicle that has it."""


class AdviceStep1(Result):
    """Buy copies of a vehicle that share its orders."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['clone']
    vehicle: int
    count: int


class AdviceStep2(Result):
    """Sell it."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['sell']
    vehicle: int


class AdviceStep3(Result):
    """Swap it for a new copy."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['renew']
    vehicle: int


class AdviceStep4(Result):
    """Swap it for another model. A train keeps its wagons."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['engine']
    vehicle: int
    engine: int


class AdviceStep5(Result):
    """Start a stopped one."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['start']
    vehicle: int


class AdviceStep6(Result):
    """Set or clear the full load in its order for a station."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['full_load']
    vehicle: int
    station: int
    on: bool


class AdviceStep7(Result):
    """Build a statue in a town."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['statue']
    town: int


class AdviceStep8(Result):
    """Build a route between two industries, which are given by their tiles."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['new_route']
    from_: MapTile
    to: MapTile


class AdviceStep9(Result):
    """Pay back so many pounds of the loan."""

    group: str
    """The route or the town that it is for."""
    text: str
    """What to do, in a sentence."""
    reason: str
    """Why it pays."""
    xy: MapTile | None
    """Where."""
    estimated_cost: float
    """What it costs once. It is below 0 for a sale."""
    estimated_gain: float
    """What it adds to the operating profit in a year, once the steps before it are done and with production as it is."""
    action: Literal['repay']
    amount: int


AdviceStep: TypeAlias = (
    AdviceStep1
    | AdviceStep2
    | AdviceStep3
    | AdviceStep4
    | AdviceStep5
    | AdviceStep6
    | AdviceStep7
    | AdviceStep8
    | AdviceStep9
)
"""One thing to do. Steps that follow each other with the same `text` belong together."""


class AdvisedRoute(Result):
    """The vehicles that have the same stops."""

    name: str
    """Its vehicles and its ends."""
    vehicles: list[int]
    """The ids of those that are running."""
    round_trip_days: float
    """The days of a round, with any waiting for cargo."""
    delay_share: float
    """The share of a round that is lost to other traffic."""
    load_share: float
    """The cargo for its fullest leg, over the room there. Above 1, cargo is left behind."""
    limit: RouteLimit
    """What keeps it from carrying more."""
    limited_at: int | None
    """The station whose platforms, airport or stop that is."""
    estimated_income: float
    """What it should be paid in a year, going by its measured times and its supply."""
    income_last_year: float
    """What its books show for last year. Credits for transfers are in it."""


class FieldRemark(Result):
    """An error or a warning about a field."""

    level: RemarkLevel
    """Which of the two it is."""
    code: Code
    """Its kind, which stays the same in every release."""
    message: str
    """The cause, in one sentence."""
    hint: str | None
    """What to try."""
    path: list[PathStep]
    """The request's key at fault, then the keys and indices within its value, as far as they are known."""
    line: int | None
    """The line within that key's text, from 1."""
    text: str
    """All of it, as the command line draws it."""


class RadarMap(Result):
    """A field. `x` grows to the east and `y` to the south, from 0 at the top left."""

    width: int
    """In cells, the border included."""
    height: int
    """In cells, the border included."""
    update: int
    """The seconds between updates."""
    newplane: int
    """A new plane comes about once in this many updates."""
    exits: Table[RadarGate]
    """The exits, in the order of their numbers."""
    airports: Table[RadarGate]
    """The airports, in the order of their numbers."""
    beacons: list[list[int]]
    """Each beacon's `x` and `y`."""
    lines: list[list[Line]]
    """The two ends of each airway."""


class AtcReplay(Result):
    """All that it takes to play a game again."""

    format: str
    """Always `theorycraft-atc-replay`."""
    version: int
    """The version of the format."""
    name: str
    """The field's name."""
    field: str
    """The field file's text."""
    seed: int
    """The seed."""
    result: AtcEnding
    """How the game ended, by which a damaged file is told."""
    keys: str
    """A line for each command, and an empty one for each update."""


class RadarFrame(Result):
    """The radar after one update."""

    clock: int
    """The updates so far."""
    safe: int
    """The planes that have arrived."""
    planes: Table[RadarPlane]
    """The planes in the air, and then those that wait at airports."""
    commands: list[str]
    """The commands that are given before the next update, in words."""
    loss: str | None
    """The game's message, if it is lost."""


class AtcWayOut(Result):
    """The last update at which a game could be saved."""

    sky: RadarFrame
    """The planes."""
    screen: str
    """The same as the terminal shows it."""
    played: Table[AtcGivenOrder]
    """The player's orders from then on, for the planes that were lost and those near them."""
    instead: Table[AtcGivenOrder]
    """The autopilot's for the same planes, until the time of the loss."""
    start: str
    """The player's keys up to then, from which `atc/play` can go on."""
    replay: AtcReplay
    """The player's game up to then, and the autopilot's for 50 updates past the loss or more."""


class Fire(Result):
    """Something that each side has one of."""

    attacker: ReportFire
    """The attacker's."""
    defender: ReportFire
    """The defender's."""


class ReportRound(Result):
    """What happened up to the end of a round, since the last one that is listed."""

    round: int
    fire: Fire
    """Something that each side has one of."""
    survivors: Survivors
    """Something that each side has one of."""
    planet: PlanetState | None


class FleetView(Result):
    """A fleet at the end."""

    name: str
    """Its name."""
    owner: str
    """Whose it is."""
    at: str
    """Where it is, or was lost."""
    units: Table[GroupView]
    """Its groups."""


class PlanetOutlook(Result):
    """Who holds a planet at the end."""

    name: str
    """Its name."""
    owner: str
    """Who holds it at the start."""
    holders: Table[Holder]
    """Each player who ever does at the end, the likeliest first."""


class BattleField(Result):
    """One thing to fill in."""

    key: str
    """A path into the scenario, with points between its steps."""
    label: str
    """What a player calls it."""
    kind: BattleFieldKind
    """What is entered."""
    usual: str | None
    """What it is when it is left empty, in a player's words."""
    choices: list[str]
    """For a choice, what can be chosen."""
    start: str | None
    """What a group that is added starts with."""


class BattleSection(Result):
    """Fields under a heading."""

    heading: str
    """What they have in common."""
    fields: Table[BattleField]
    """In order."""


ExplanationBlock: TypeAlias = ExplanationText | ExplanationTable
"""A part of an explanation."""


class StationSite(Result):
    """The tiles of a station."""

    north: MapTile
    """The corner with the least x and y."""
    south: MapTile
    """The opposite corner."""
    needs_earthworks: bool
    """Whether the ground must be levelled first, or for a dock the bank shaped."""
    exists: bool
    """Whether it is an oil rig's own station, beside this tile, so that nothing is built."""


class PlannedBattleAnswer(Result):
    """What a question found, with the doubts about it."""

    request: BattlePlanTerms
    """What was asked."""
    seed: int
    """The seed that gives this plan again."""
    is_enough: bool
    """Whether it wins as often as was asked. If not, it has the best odds that were found."""
    is_priced: bool
    """Whether the groups have costs. If not, each unit counts as 1."""
    cost: float
    """All resources added up."""
    units: Table[PlannedGroup]
    """Every group of the side, in the scenario's order."""
    win: Rate
    """Its chance of winning or, for the defender, of not being beaten."""
    loss: float
    """Its average loss."""
    enemy_loss: float
    """The enemy's."""
    profit: float | None
    """Its average profit with the debris and after its fuel, in OGame."""
    profit_an_hour: float | None
    """The same for each hour that it is away, if its flight is known."""
    plunder: float | None
    """What the attacker carries off on average, in OGame."""
    debris: float | None
    """The debris that it leaves on average, which takes recyclers to collect."""
    flight: RaidFlight | None
    """The attacker's flight, if that is known."""
    runs: int
    """The battles behind these figures."""
    near_ties: Table[PlannedFleet]
    """Other mixes that do nearly as well."""
    alone: Table[PlannedFleet]
    """With a budget, all of it spent on each design in turn."""
    usual_win: Rate | None
    """The chosen fleet's chance under the usual reading of the game's open rules, if another lowers it."""
    readings: Table[Reading]
    """The readings under which its chance is another than that."""
    usual_fleet: UsualFleet | None
    """The fleet that would do under the usual reading alone, if it is another."""
    assumptions: list[str]
    """What was worked out from the scenario, such as the range of a rule that real hits allow."""
    why: str | None
    """Why there is no chance, if there is none."""
    fleets_tried: int
    """How many fleets were tried."""
    scenario: str
    """The scenario's text, with the chosen fleet in it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class BattleDesignAnswer(Result):
    """What a question found, with the doubts about it."""

    side: Side
    """Whose ships they are."""
    wanted: float | None
    """The chance that was asked for. `None` with a budget."""
    budget: float | None
    """The budget, with all resources added up."""
    wanted_intact: float | None
    """The share of the planet that was to be left."""
    seed: int
    """The seed that gives this answer again."""
    is_enough: bool
    """Whether it does all that was asked. If not, it is the best that was found."""
    cost: float
    """All resources added up."""
    resources: dict[str, float]
    """Each resource, if the prices name them."""
    units: Table[DesignedGroup]
    """Each design."""
    win: Rate
    """Its chance of winning or, for the defender, of not being beaten."""
    loss: float
    """Its average loss."""
    intact: float | None
    """The share of the planet's buildings or population, whichever is less, that its capture leaves on average."""
    why: str
    """Why it wins, or why it has no chance."""
    runs: int
    """The battles behind these figures."""
    scenario: str
    """The scenario's text, with this fleet in it."""
    alternatives: Table[DesignedFleet]
    """Good fleets of other kinds."""
    worth: Table[DesignWorth]
    """What a little more of each figure would add to the best fleet, the best buy first."""
    readings: Table[Reading]
    """The readings of the game's open rules under which the best fleet's chance is another than under the usual one."""
    usual_fleet: DesignedFleet | None
    """The best fleet under the usual reading alone, if that is clearly better. Its odds are under that reading."""
    assumptions: list[str]
    """What it takes for granted, such as the worst corner of the enemy's ranges."""
    fleets_tried: int
    """How many fleets were tried."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class TargetRankingAnswer(Result):
    """What a question found, with the doubts about it."""

    goal: BattleGoal
    """What they are ranked by."""
    win: float
    """The least chance of winning."""
    seed: int
    """The seed that gives this ranking again."""
    targets: Table[RankedTarget]
    """The best first. Those that cannot be beaten follow, and then those that could not be planned."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class BattleSweepAnswer(Result):
    """What a question found, with the doubts about it."""

    seed: int
    """The same for every point."""
    axes: Table[Axis]
    """One or two."""
    points: Table[SweepPoint]
    """Their product, or as much of it as was done when the job was stopped."""
    readings: Table[PointReading]
    """The other ways to read the game's open rules, at each point where they move the attacker's chance."""
    plot: str | None
    """The attacker's chance, as SVG."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class BattleImportAnswer(Result):
    """What a question found, with the doubts about it."""

    rules: BattleGame
    """Whose units they are."""
    side: Side
    """Unless it is stated, the defender if the text shows resources or what cannot fly, and otherwise the attacker."""
    units: list[dict[str, Any]]
    """The groups."""
    tech: dict[str, Any] | None
    """The levels of weapons, shielding and armour, if any research is shown."""
    resources: dict[str, Any] | None
    """The resources, if any are shown."""
    keys: dict[str, Any]
    """All the side's keys that are shown, such as `class`, `lifeforms` and the whole of `tech`, as a scenario has them."""
    unseen: list[str]
    """Those of `fleet`, `defence` and `research` that a pasted text does not show."""
    plunder: float | None
    """The share of the resources that can be plundered, if it is shown."""
    settings: dict[str, Any]
    """The keys of `settings` that it gives, such as those of a server."""
    sides: Table[ImportedSide]
    """Each side that it tells of."""
    scenario: str
    """The scenario's text."""
    fought: BattleFought | None
    """How lucky the battle of a combat report was."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class UnitSheetAnswer(Result):
    """What a question found, with the doubts about it."""

    units: list[dict[str, Figure]]
    """The rows. Each has the same keys."""
    readings: Table[UnitReading]
    """The other ways to read the game's open rules that change a figure."""
    assumptions: list[str]
    """What was worked out from the scenario, and the figures rest on."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class MissilesAnswer(Result):
    """What a question found, with the doubts about it."""

    guess: str | None
    """The guess at the defender that this is for."""
    damage: int
    """What one missile does to hulls."""
    anti_ballistic_missiles: int | None
    """Each stops one missile. Null if their number is not known, and then none is counted."""
    to_clear: int
    """The missiles that destroy every defence, with those that are stopped."""
    cost: list[float]
    """Their metal, crystal and deuterium."""
    value: float
    """What the whole defence cost its owner."""
    defences: Table[MissileTarget]
    """Each group of defences, in the game's order."""
    salvo: Salvo | None
    """What a given number of missiles does."""
    range: int | None
    """The systems that the attacker's missiles reach, if the Impulse Drive is known."""
    flight: MissileFlight | None
    """The flight, if both coordinates are known and lie in one galaxy."""
    why: str | None
    """Why the missiles cannot get there, if they cannot."""
    assumptions: list[str]
    """What is not known of the game's rules, and matters here."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class ScenarioFileAnswer(Result):
    """What a question found, with the doubts about it."""

    keys: dict[str, Any]
    """Its keys."""
    text: str
    """Its text."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class SavedGameAnswer(Result):
    """What a question found, with the doubts about it."""

    version: int
    """The version of the save's format."""
    rules: OpenttdRules
    """The release that wrote it."""
    climate: Climate
    """Its climate."""
    date: str
    """Its date, as year-month-day."""
    map: list[int]
    """The map's size in tiles, along x and y."""
    currency: str
    """The code of the player's currency."""
    currency_rate: int
    """Its units to the pound."""
    notes: list[str]
    """What the save leaves unknown."""
    companies: Table[SavedCompany]
    """Its companies."""
    stations: Table[SavedStation]
    """Its stations."""
    industries: Table[SavedIndustry]
    """Its industries."""
    towns: Table[SavedTown]
    """Its towns."""
    vehicles: Table[SavedVehicle]
    """Its vehicles."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class AdviceAnswer(Result):
    """What a question found, with the doubts about it."""

    company: str
    """The name of the company that is advised."""
    company_id: int
    """Its id, which is one less than the number that the game shows."""
    date: str
    """The save's date, as year-month-day."""
    currency: str
    """The code of the player's currency."""
    currency_rate: int
    """Its units to the pound."""
    currency_marks: list[str]
    """What the game writes before a sum, and after it."""
    companies: Table[CompanyChoice]
    """The companies that can be advised."""
    findings: Table[Finding]
    """The findings: the urgent ones first, and then by their worth."""
    todo: list[AdviceStep]
    """The steps that pay, in order. The company's cash covers them all."""
    routes: Table[AdvisedRoute]
    """Each route, with what limits it."""
    notes: list[str]
    """What the save leaves unknown."""
    map: AdviceMap | None
    """The network, and the places of the findings on it, if `map` asked for it."""
    picture: str | None
    """One SVG of the network with the first findings marked and listed, if `picture` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class CalculatorFormsAnswer(Result):
    """What a question found, with the doubts about it."""

    income: Table[CalculatorField]
    """The fields of `openttd/income`."""
    station: Table[CalculatorField]
    """The fields of `openttd/station`."""
    share: Table[CalculatorField]
    """The fields of `openttd/share`."""
    town: Table[CalculatorField]
    """The fields of `openttd/town`."""
    company: Table[CalculatorField]
    """The fields of `openttd/company`."""
    industry: Table[CalculatorField]
    """The fields of `openttd/industry`."""
    speed: Table[CalculatorField]
    """The fields of `openttd/speed`."""
    vehicles: Table[CalculatorField]
    """The fields of `openttd/vehicles`."""
    route: Table[CalculatorField]
    """The fields of `openttd/route`."""
    plan: Table[CalculatorField]
    """The fields of `openttd/plan`."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class FieldListAnswer(Result):
    """What a question found, with the doubts about it."""

    fields: list[str]
    """Their names. The first is the default."""
    lessons: Table[AtcLesson]
    """The lessons, in order."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class FieldCheckAnswer(Result):
    """What a question found, with the doubts about it."""

    valid: bool
    """Whether it can be played."""
    remarks: Table[FieldRemark]
    """Every error and every warning."""
    map: RadarMap | None
    """The field, if it can be played."""
    radar: str | None
    """The same as the game's screen draws it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class AutopilotResultAnswer(Result):
    """What a question found, with the doubts about it."""

    field: str
    """The field's name."""
    seed: int
    """The game's seed."""
    safe: int
    """The planes that arrived."""
    updates: int
    """The clock at the end."""
    loss: str | None
    """The original's message, if the game was lost."""
    stalled: bool
    """Whether it ended because the airports were full of planes that can never get home."""
    commands: int
    """The commands given."""
    most_flying: int
    """The most planes in the air at once."""
    lost: int
    """How many games were lost."""
    games: Table[Flight]
    """Each game."""
    replay: AtcReplay | None
    """The game as `atc replay` reads it, if it was recorded."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class ReplayedGameAnswer(Result):
    """What a question found, with the doubts about it."""

    field: str
    """The field's name."""
    seed: int
    """The game's seed."""
    safe: int
    """The planes that arrived."""
    updates: int
    """The clock at the end."""
    loss: str | None
    """The game's message, if it was lost."""
    map: RadarMap
    """The field."""
    frames: Table[RadarFrame]
    """The updates that were asked for."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class AtcReviewAnswer(Result):
    """What a question found, with the doubts about it."""

    field: str
    """The field's name."""
    seed: int
    """The game's seed."""
    safe: int
    """The planes that arrived."""
    updates: int
    """The clock when it was lost."""
    loss: str
    """The game's message."""
    rule: str
    """The rule that was broken, and how to keep it."""
    map: RadarMap
    """The field."""
    last_chance: int | None
    """The last update at which the autopilot could have saved the game. `None` if it could at none."""
    rescue: AtcWayOut | None
    """The sky at that update, and the way out."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class AtcPlayedAnswer(Result):
    """What a question found, with the doubts about it."""

    map: RadarMap
    """The field."""
    frame: RadarFrame
    """The planes."""
    directions: str
    """The key for each direction, clockwise from north."""
    echo: str
    """The command that is being typed or was last entered, in words."""
    is_typing: bool
    """Whether a command is half typed."""
    refusal: str | None
    """Why the last key or command was not taken."""
    alerts: list[str]
    """The trouble that is near, and the planes that are low on fuel."""
    advice: Table[AtcCoachedOrder]
    """The orders that the coach would give now, the most urgent first."""
    hint: str | None
    """In a lesson, the next step of its solution, as long as the player has kept to that. Otherwise, if the coach has no order now, when the next is due."""
    verdict: str | None
    """Once it has ended: why, and the rule behind that."""
    is_passed: bool
    """Whether it is a lesson that has been passed."""
    replay: AtcReplay | None
    """The game as `atc replay` reads it, once it is lost. A lesson has none."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class ExamplesAnswer(Result):
    """What a question found, with the doubts about it."""

    examples: Table[ExampleEntry]
    """Each of them."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class Odds(Result):
    """What will happen in a battle."""

    rules: BattleGame
    """Whose rules it was fought by."""
    engine: BattleEngine
    """The engine that fought it."""
    seed: int
    """The seed that, with `runs`, gives these figures again."""
    runs: int
    """How many times it was fought."""
    outcomes: Outcomes
    """Who wins."""
    rounds: Summary
    """How many rounds or cycles it takes."""
    attacker: SideOdds
    """What becomes of the attacker."""
    defender: SideOdds
    """What becomes of the defender."""
    planet: PlanetOdds | None
    """What becomes of Ferion's planet."""
    spoils: SpoilsOdds | None
    """What OGame's battle leaves behind, and the profit."""
    fleets: Table[AllyOdds]
    """Each player's part, on a side that has several."""
    waves: Table[Rate]
    """The chance that each wave wins its own battle, if there are several."""
    guess: str | None
    """The guess at the defender that these figures are for: the worst for the attacker."""
    guesses: Table[Odds]
    """Each guess's odds."""
    guesses_not_reached: list[str]
    """The guesses that were not fought, because the job was stopped first."""
    unknowns: Unknowns | None
    """What is not known of the enemy, if any of its figures is a range. The odds are then over the ranges."""
    readings: Table[Reading]
    """The other ways to read the game's open rules that move the attacker's chance."""
    assumptions: list[str]
    """What was worked out from the scenario, such as the range of a rule that real hits allow."""
    why: str | None
    """Why the attacker has no chance, if it has none."""


class ReportWave(Result):
    """One engagement. Its groups are the report's, in the same order."""

    winner: Winner
    groups: Groups
    """Something that each side has one of."""
    planet: ReportPlanet | None
    rounds: Table[ReportRound]
    """Each round, or each run of rounds where there are very many."""
    events: list[ReportEvent] | None
    """`None` in a battle that is too large for them."""


class Story(Result):
    """What happened, and how things stand at the end."""

    seed: int
    """With `trial`, it gives this story again."""
    trial: int
    """Its number among the seed's."""
    viewer: str | None
    """The player whose knowledge this is."""
    players: list[str]
    """Every player."""
    day: int
    """The last day on which anything happens."""
    news: Table[News]
    """In the order of events."""
    planets: Table[PlanetView]
    """Every planet."""
    fleets: Table[FleetView]
    """Every fleet, or the viewer's own."""
    readings: Table[StoryReading]
    """The other ways to read the game's open rules under which the same dice give a planet to another player."""


class Outlook(Result):
    """How a campaign ends, over many playings."""

    seed: int
    """With `runs`, it gives these figures again."""
    runs: int
    """How many times it was played."""
    planets: Table[PlanetOutlook]
    """Who holds each planet."""
    players: Table[PlayerOutlook]
    """What each player loses."""
    readings: Table[OutlookReading]
    """The other ways to read the game's open rules that move the chance of a planet's likeliest holder."""
    idle_orders: list[str]
    """A sentence for each order to attack that met an enemy in no playing, with the cause."""


class ReportedBattle(Result):
    """A report, with what it takes to show it."""

    format: str
    version: int
    rules: BattleGame
    scale: int
    seed: str
    """As text, since JavaScript's numbers cannot hold every seed."""
    trial: int
    place: str | None
    day: int | None
    players: Players
    """Something that each side has one of."""
    winner: Winner
    rounds: int
    attacker: ReportFleet
    defender: ReportFleet
    planet: PlanetState | None
    spoils: Spoils | None
    waves: Table[ReportWave]
    readings: Table[Reading] | None
    """The other ways to read the game's open rules that move the odds of this battle. Absent if none was tried."""
    why: str | None
    """The rule that kept the attacker from winning, if one did."""
    designs: Designs | None
    """Each side before the battle, as a scenario has it, in a game whose reports show the enemy's designs."""
    round_name: str
    """What its game calls a round."""
    shields: list[list[list[list[int]]]]
    """
    For each wave and each of its rounds, every unit's shield at the start, as runs of `[units, shield]`.

    A wave has none without events, or in a game whose shields never wear down.
    """


class Sides(Result):
    """Each side's own keys."""

    attacker: Table[BattleSection]
    """The attacker's."""
    defender: Table[BattleSection]
    """The defender's."""


class BattleGameForm(Result):
    """One game."""

    rules: BattleGame
    """Its name in a scenario."""
    name: str
    """Its name as players write it."""
    round_name: str
    """What it calls a round."""
    example: str | None
    """The built-in example that it starts with, if there is one."""
    top: Table[BattleField]
    """The keys at the top of a scenario."""
    sides: Sides
    """Each side's own keys."""
    group: Table[BattleField]
    """A group's usual keys. One that its side also has is the side's, unless the group gives it."""
    more: Table[BattleField]
    """A group's rarer keys."""
    shipyard: Table[BattleField]
    """The keys of `shipyard`, in a game that has one."""
    shipyard_lists: Table[BattleSection]
    """The lists within `shipyard`. Each heading is a list's key, and its fields are those of one entry."""


class Explanation(Result):
    """An answer in words, in the player's currency and units."""

    verdict: str
    """The answer itself, in a sentence or two."""
    reasons: list[ExplanationBlock]
    """How it comes about."""
    plot: ExplanationPlot | None
    """Its chart, if it has one."""


class Proposal(Result):
    """One route that could be built."""

    from_: str
    """Where the cargo comes from."""
    to: str
    """Where it goes."""
    cargo: str
    """What is carried."""
    distance: int
    """The tiles between the stations."""
    mode: TransportMode
    """The kind of transport."""
    engine: str
    """The name of the engine or vehicle."""
    engine_id: int
    """The game's number for it."""
    engines: int
    """How many engines each train has."""
    wagons: int
    """How many wagons each train has."""
    mail_wagons: int
    """How many of the wagons are for mail, in a passenger train."""
    vehicles: int
    """How many vehicles to buy."""
    platform: int | None
    """The length of a rail station, in tiles."""
    airport: str | None
    """The kind of airport."""
    full_load: bool
    """Whether vehicles wait for a full load."""
    profit: float
    """The profit in a year."""
    cost: int
    """The cost of the vehicles and the line together."""
    vehicle_cost: int
    """The cost of the vehicles."""
    line_cost: int
    """The cost of the line, its stations and its depot."""
    payback_years: float | None
    """The years until the profits cover the cost."""
    rating_percent: float
    """The first station's average rating."""
    round_trip_days: float | None
    """The days of a round trip."""
    subsidy: float | None
    """What an open subsidy would add in all."""
    subsidy_months_left: int | None
    """The months left to win that subsidy."""
    runs: int
    """How many times it was run."""
    route: str
    """The text of its route file."""
    second_cargo: str | None
    """What else its trains have wagons for."""
    second_cargo_wagons: int
    """How many of the wagons are for that."""
    rail_type: RailType | None
    """The kind of track to build."""
    platforms: int | None
    """How many platforms a rail station has."""
    upkeep: float
    """What it adds to the company's upkeep in a year. The profit is after that."""
    stations: Table[StationSite]
    """In a save, where its two stations go."""
    first: list[str]
    """What to do, or to wait for, before building it."""


class BattleOddsAnswer(Result):
    """What a question found, with the doubts about it."""

    rules: BattleGame
    """Whose rules it was fought by."""
    engine: BattleEngine
    """The engine that fought it."""
    seed: int
    """The seed that, with `runs`, gives these figures again."""
    runs: int
    """How many times it was fought."""
    outcomes: Outcomes
    """Who wins."""
    rounds: Summary
    """How many rounds or cycles it takes."""
    attacker: SideOdds
    """What becomes of the attacker."""
    defender: SideOdds
    """What becomes of the defender."""
    planet: PlanetOdds | None
    """What becomes of Ferion's planet."""
    spoils: SpoilsOdds | None
    """What OGame's battle leaves behind, and the profit."""
    fleets: Table[AllyOdds]
    """Each player's part, on a side that has several."""
    waves: Table[Rate]
    """The chance that each wave wins its own battle, if there are several."""
    guess: str | None
    """The guess at the defender that these figures are for: the worst for the attacker."""
    guesses: Table[Odds]
    """Each guess's odds."""
    guesses_not_reached: list[str]
    """The guesses that were not fought, because the job was stopped first."""
    unknowns: Unknowns | None
    """What is not known of the enemy, if any of its figures is a range. The odds are then over the ranges."""
    readings: Table[Reading]
    """The other ways to read the game's open rules that move the attacker's chance."""
    assumptions: list[str]
    """What was worked out from the scenario, such as the range of a rule that real hits allow."""
    why: str | None
    """Why the attacker has no chance, if it has none."""
    margin: Margin | None
    """How much larger the defence could be."""
    luck: Table[Luck]
    """How lucky a real battle was."""
    plot: str | None
    """The attacker's losses, as SVG."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class ReportedBattleAnswer(Result):
    """What a question found, with the doubts about it."""

    format: str
    version: int
    rules: BattleGame
    scale: int
    seed: str
    """As text, since JavaScript's numbers cannot hold every seed."""
    trial: int
    place: str | None
    day: int | None
    players: Players
    """Something that each side has one of."""
    winner: Winner
    rounds: int
    attacker: ReportFleet
    defender: ReportFleet
    planet: PlanetState | None
    spoils: Spoils | None
    waves: Table[ReportWave]
    readings: Table[Reading] | None
    """The other ways to read the game's open rules that move the odds of this battle. Absent if none was tried."""
    why: str | None
    """The rule that kept the attacker from winning, if one did."""
    designs: Designs | None
    """Each side before the battle, as a scenario has it, in a game whose reports show the enemy's designs."""
    round_name: str
    """What its game calls a round."""
    shields: list[list[list[list[int]]]]
    """
    For each wave and each of its rounds, every unit's shield at the start, as runs of `[units, shield]`.

    A wave has none without events, or in a game whose shields never wear down.
    """
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class CampaignResultAnswer1(Story):
    """Without `runs` or `report`."""

    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class CampaignResultAnswer2(Outlook):
    """With `runs`."""

    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class CampaignResultAnswer3(ReportedBattle):
    """With `report`."""

    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


CampaignResultAnswer: TypeAlias = (
    CampaignResultAnswer1 | CampaignResultAnswer2 | CampaignResultAnswer3
)
"""What a question found, with the doubts about it."""


class BattleGamesAnswer(Result):
    """What a question found, with the doubts about it."""

    games: Table[BattleGameForm]
    """Each one, the best known first."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class IncomeAnswer(Explained):
    """What a question found, with the doubts about it."""

    cargo: str
    """The cargo, or the one that pays best if none was named."""
    units: int
    """The units delivered."""
    distance: int
    """The distance in tiles."""
    days: int
    """The days on board."""
    age: int
    """The cargo's age, in the game's periods of 2.5 days."""
    fresh_income: int
    """What it would pay if it took no time, before inflation and subsidy."""
    freshness: float
    """The share of its worth that the cargo keeps, from 0 to 1."""
    inflation: float
    """What inflation multiplies the payment by."""
    income: int
    """The payment."""
    overflows: bool
    """Whether the game's arithmetic would overflow if one wagon held the whole load. None of the base set's can."""
    best_distance: int | None
    """The distance in tiles at which one load pays most, at this speed."""
    best_days: int | None
    """The days that this journey takes."""
    best_income: int | None
    """What it pays."""
    credits: list[int]
    """What each vehicle of a chain is credited with, the last included."""
    what_if: Table[WhatIf]
    """Each result is a payment."""
    cargoes: Table[CargoIncome]
    """Each cargo that was compared, the best first."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class StationRatingAnswer(Explained):
    """What a question found, with the doubts about it."""

    rating: int
    """The average rating, out of 255."""
    percent: int
    """The same as the game shows it."""
    lowest_percent: int
    """The lowest that it falls to between pickups."""
    highest_percent: int
    """The highest that it rises to."""
    days_to_settle: float
    """The days until it first reaches the average."""
    waiting: float
    """The units that wait, on average."""
    lost_a_month: float
    """The units that are lost in a month."""
    seed: int
    """The seed of the dice for lost cargo."""
    terms: Table[RatingTerm]
    """The terms that add up to the rating."""
    what_if: Table[WhatIf]
    """Each result is a rating in percent."""
    events: Table[RatingEvent]
    """What advertising, a crash and the like do to it."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class SharesAnswer(Explained):
    """What a question found, with the doubts about it."""

    amount: int
    """The units produced."""
    first_units: float
    """What the first station gets."""
    transported: float
    """The units that all stations get together."""
    service: IndustryService
    """How well the industry counts as served."""
    stations: Table[StationShare]
    """Each station, yours first."""
    what_if: Table[WhatIf]
    """Each result is the first station's units."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class TownRatingAnswer(Explained):
    """What a question found, with the doubts about it."""

    rating: int
    """Your rating in the end, from -1000 to 1000."""
    label: str
    """What the game calls that rating."""
    station_allowed: bool
    """Whether you may build a station."""
    monthly_change: int
    """How the rating now changes in a month."""
    months_until_station: int | None
    """The months until you may build a station, if waiting ever helps."""
    trees_until_station: int
    """The tiles to plant with trees instead."""
    bribes_until_station: int
    """The bribes to pay instead, if none is found out."""
    bribe_price: int
    """The price of one bribe in pounds, at low costs and before inflation."""
    growth_days: float | None
    """The days between the town's tries at growing, if it grows."""
    steps: Table[TownStep]
    """The rating after each deed, and after the months."""
    what_if: Table[WhatIf]
    """Each result is the days between tries at growing."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class PerformanceAnswer(Explained):
    """What a question found, with the doubts about it."""

    rating: int
    """From 0 to 1,000."""
    title: str
    """The title that the game gives for it."""
    next_title: str | None
    """The next title up."""
    points_to_next_title: int | None
    """The points that it still takes."""
    points_to_next_headquarters: int | None
    """The points until the headquarters grow."""
    parts: Table[PerformancePart]
    """The nine parts of the rating."""
    nearest: list[str]
    """The unfinished parts whose next point takes the smallest step, next to what they have."""
    lowest_rating: int
    """The least that the rating can be, whatever the parts that were not given."""
    highest_rating: int
    """The most that it can be."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class IndustryFutureAnswer(Explained):
    """What a question found, with the doubts about it."""

    industry: str
    """The type of industry."""
    life: IndustryLife
    """How its production can change."""
    service: IndustryService
    """How well it is served."""
    rate: int
    """The units that it makes every 256 ticks, before the game's scale."""
    production: float
    """The units that it makes a month now."""
    chance_up: float
    """The chance of a rise in any month."""
    chance_down: float
    """The chance of a fall in any month."""
    factor: float
    """What the mean is multiplied by in the end."""
    closed: float
    """The chance that it has closed by the end."""
    years_to_double: float | None
    """The years until the mean has doubled."""
    hours_to_double: float | None
    """The same in hours of play."""
    years: Table[IndustryYear]
    """Each year, from year 0."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class SpeedAnswer(Explained):
    """What a question found, with the doubts about it."""

    mode: TransportMode
    """The kind of vehicle."""
    speed: int
    """The speed, or the vehicle's top speed."""
    kmh: int
    """The same as the game shows it in km/h."""
    mph: int
    """The same in mph."""
    tiles_a_day: float
    """The tiles that it covers in a day."""
    gain_a_day: float | None
    """What it gains in a day where that is constant, as it is for ships and aircraft."""
    runs: Table[SpeedRun]
    """A train or a road vehicle from a standing start, full and empty, in each acceleration model."""
    curves: Table[SpeedLimit]
    """What limits its speed, in the realistic model."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class CatalogueAnswer(Explained):
    """What a question found, with the doubts about it."""

    vehicles: Table[VehicleModel]
    """Each model, by its id."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class RouteForecastAnswer(Explained):
    """What a question found, with the doubts about it."""

    rules: OpenttdRules
    """The rules that it was run under."""
    seed: int
    """The seed that repeats it."""
    runs: int
    """How many times it was run."""
    vehicles: int
    """How many vehicles it has."""
    capacity: int
    """The units that they hold together."""
    round_trip_ticks: int | None
    """The sum of the next five, if a round trip ends within the run."""
    loaded_ticks: int | None
    """The way to the second stop."""
    unloading_ticks: int | None
    """The stay there."""
    empty_ticks: int | None
    """The rest of the way round."""
    loading_ticks: int | None
    """The stays at the other stops."""
    queueing_ticks: int | None
    """The wait for a free platform."""
    income_per_delivery: float | None
    """What a vehicle earns each time it unloads."""
    calls: float
    """The calls at stops in a year."""
    breakdowns: float
    """The breakdowns in a year."""
    income: float
    """The income in a year."""
    running_cost: int
    """The vehicles' running costs in the opening year."""
    upkeep: float
    """What it adds to the company's upkeep in a year."""
    profit: Summary
    """The profit in a year, and how it varies between runs."""
    vehicle_cost: int
    """What the vehicles cost to buy."""
    line_cost: int
    """What the line costs to build on flat grass."""
    payback_years: float | None
    """The years until the profits cover both costs, if they ever do."""
    closure_chance: float
    """The chance that an industry closes within the run."""
    cargo: Table[CargoForecast]
    """Each cargo at each stop."""
    years: Table[YearForecast]
    """Each year's profit."""
    advice: list[str]
    """What would improve the route, or why it does not pay."""
    approximations: list[str]
    """What the forecast takes for granted."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""


class RoutePlanAnswer(Explained):
    """What a question found, with the doubts about it."""

    rank: RouteRanking
    """What the routes are ranked by."""
    budget: int | None
    """The most that a route may cost."""
    seed: int
    """The seed that repeats it."""
    designs: int
    """How many designs were compared."""
    simulated: int
    """How many of them were simulated."""
    routes: Table[Proposal]
    """The routes, the best first."""
    left_out: Table[LeftOutMode]
    """Each kind of transport that has no route here, and why."""
    notes: list[str]
    """What the plan takes for granted."""
    explanation: Explanation | None
    """The answer in words, if `explain` asked for it."""
    warnings: Table[Remark]
    """What was valid, but was probably not meant or is not known."""
