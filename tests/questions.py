"""A request for every question, to which each front end is held."""

import dataclasses
from pathlib import Path

TESTS = Path(__file__).parent
EXAMPLES = TESTS.parent / "examples"
SAVE = (EXAMPLES / "openttd/neglected-company.sav").read_bytes()
NEWER_SAVE = SAVE[:4] + (400).to_bytes(2, "big") + SAVE[6:]  # It says that it is version 400.
REPORT = (TESTS / "samples/report-1.json").read_bytes()
REPLAY = (TESTS / "samples/replay-1.json").read_bytes()


def text(example):
    return next(EXAMPLES.glob(f"*/{example}.*")).read_text("utf-8")


RAID, INVASION, CAMPAIGN = map(text, ["ogame-raid", "ferion-invasion", "ferion-campaign"])
DOUBTFUL = """rules = "aleryos"
attacker.units = [{ name = "Wasp", count = 9, hull = 300, damage = 400, cost = 10 }]
defender.units = [{ name = "Mule", count = 2, hull = 900, damage = 0.0001 }]
"""


@dataclasses.dataclass
class Case:
    """One question, as the API's keys and as the command line's flags. `-` reads the file, or else the first key."""

    route: str
    flags: str = ""
    keys: dict = dataclasses.field(default_factory=dict)
    file: bytes | None = None
    python_keys: dict = dataclasses.field(default_factory=dict)
    """The keys that Python's function takes in another form."""
    has: str = ""
    """A key that must not be empty, because the case is there for it."""


CASES = [
    Case(
        "battle/odds",
        "- --runs 300 --seed 5 --margin --actual large_cargo=1,cruiser=30,battleship=20",
        {"scenario": RAID, "runs": 300, "seed": 5, "margin": 0.95}
        | {"actual": {"large cargo": 1, "cruiser": 30, "battleship": 20}},
        has="luck",
    ),
    Case(
        "battle/odds", "- --runs 50 --seed 5", {"scenario": text("ogame-guesses"), "runs": 50, "seed": 5}, has="guesses"
    ),
    Case(
        "battle/odds",
        "- --runs 200 --seed 5 --engine plain",
        {"scenario": INVASION, "runs": 200, "seed": 5, "engine": "plain"},
        has="readings",
    ),
    Case("battle/odds", "- --runs 9 --seed 5", {"scenario": DOUBTFUL, "runs": 9, "seed": 5}, has="warnings"),
    Case("battle/plan", "- --win 0.9 --seed 5", {"scenario": DOUBTFUL, "win": 0.9, "seed": 5}, has="warnings"),
    Case(
        "battle/odds", "- --runs 99 --seed 5", {"scenario": text("ferion-probe"), "runs": 99, "seed": 5}, has="unknowns"
    ),
    Case(
        "battle/design",
        "- --budget 9000 --seed 5",
        {"scenario": text("ferion-shipyard"), "budget": 9000, "seed": 5},
        has="worth",
    ),
    Case(
        "battle/targets",
        "- --reports battle/ogame-reports.txt --seed 5",
        {"scenario": RAID, "reports": text("ogame-reports"), "seed": 5},
        has="targets",
    ),
    Case("battle/fight", "- --trial 3 --seed 5", {"scenario": INVASION, "trial": 3, "seed": 5}, has="readings"),
    Case("battle/fight", "- --seed 5", {"scenario": RAID, "seed": 5}, has="spoils"),
    Case("battle/fight", "- --seed 5", {"scenario": DOUBTFUL, "seed": 5}, has="warnings"),
    Case("battle/replay", "-", file=REPORT),
    Case(
        "battle/sweep",
        "- --vary attacker.bomber=14,15 --runs 200 --seed 5",
        {"scenario": INVASION, "vary": ["attacker.bomber=14,15"], "runs": 200, "seed": 5},
        python_keys={"vary": {"attacker.bomber": [14, 15]}},
        has="readings",
    ),
    Case("battle/campaign", "- --seed 5", {"campaign": CAMPAIGN, "seed": 5}),
    Case("battle/campaign", "- --runs 9 --seed 5", {"campaign": CAMPAIGN, "runs": 9, "seed": 5}),
    Case("battle/import", "-", {"text": text("ogame-report")}),
    Case("battle/units", "-", {"scenario": RAID}),
    Case(
        "battle/missiles",
        "- --salvo 9 --target plasma_turret --weapons 12",
        {"scenario": RAID, "salvo": 9, "target": "plasma_turret", "weapons": 12},
        has="assumptions",
    ),
    Case("battle/read", keys={"scenario": RAID}),
    Case("battle/games"),
    Case("openttd/income", "--transfers 20:9 --rules 13", {"transfers": [[20, 9]], "rules": 13}, has="credits"),
    Case(
        "openttd/station", "--statue --interval 20 --production 90", {"statue": True, "interval": 20, "production": 90}
    ),
    Case("openttd/share", "--ratings 60,70 --rivals 80+50", {"ratings": [60, 70], "rivals": ["80+50"]}),
    Case("openttd/town", "--rating -300 --deeds house", {"rating": -300, "deeds": ["house"]}),
    Case("openttd/company", "--cash -5 --vehicles 9", {"cash": -5, "vehicles": 9}),
    Case("openttd/industry", "farm --years 9", {"industry": "farm", "years": 9}),
    Case(
        "openttd/speed",
        "--vehicle 'Ginzu A4' --wagons 9 --set vehicle.freight_trains=3",
        {"vehicle": "Ginzu A4", "wagons": 9, "set": {"vehicle.freight_trains": 3}},
        has="runs",
    ),
    Case("openttd/vehicles", "--climate arctic", {"climate": "arctic"}),
    Case(
        "openttd/route",
        "- --runs 2 --seed 5",
        {"route": text("town-bus").replace("[line]", "[line]\nplatform = 3"), "runs": 2, "seed": 5},
        has="warnings",
    ),
    Case(
        "openttd/plan",
        "- --mode road --seed 5 --runs 1",
        {"mode": "road", "seed": 5, "runs": 1},
        NEWER_SAVE,
        has="warnings",
    ),
    Case("openttd/save", "-", file=SAVE),
    Case("openttd/advise", "-", file=SAVE, has="findings"),
    Case("openttd/forms"),
    Case("atc/autopilot", "-g estuary -r 5 --planes 40", {"field": "estuary", "seed": 5, "planes": 40}),
    Case("atc/check", "estuary", {"field": "estuary"}),
    Case("atc/replay", "-", file=REPLAY),
    Case("atc/review", "-", file=text("lost-game").encode(), has="rescue"),
    Case("atc/play", keys={"field": "estuary", "seed": 3, "keys": "\n\t\n\naa", "coach": True}, has="advice"),
    Case("atc/play", keys={"lesson": "exit", "keys": "\n" * 20}, has="verdict"),
    Case("atc/fields"),
    Case("examples"),
]

MISTAKES = [
    (Case("battle/odds", "-", {"scenario": RAID.replace('"cruiser"', '"crusier"')}), "unknown_name"),
    (Case("openttd/speed", "-100", {"speed": -100}), "out_of_range"),
    (Case("openttd/income", "--interest 4", {"interest": 4}), "conflict"),
    (Case("openttd/route", "-", {"route": "yaer = 1950\n"}), "unknown_key"),
]
