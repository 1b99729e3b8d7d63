"""The command line, the API and Python give the same JSON for every question."""

import dataclasses
import json
import pickle
import re
import subprocess
import types
import typing
import urllib.error
import urllib.parse
import urllib.request
import warnings
from pathlib import Path

import pytest

import theorycraft
from theorycraft import Table, TheorycraftError, results
from theorycraft._ask import ask
from theorycraft._results import build

TESTS = Path(__file__).parents[2] / "tests"
SAVE = theorycraft.example("neglected-company")
NEWER_SAVE = SAVE[:4] + (400).to_bytes(2, "big") + SAVE[6:]  # It says that it is version 400.
REPORT = (TESTS / "samples/report-1.json").read_bytes()
REPLAY = (TESTS / "samples/replay-1.json").read_bytes()


def text(example):
    return theorycraft.example(example).decode()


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
    Case("atc/fields"),
    Case("examples"),
]

MISTAKES = [
    (Case("battle/odds", "-", {"scenario": RAID.replace('"cruiser"', '"crusier"')}), "unknown_name"),
    (Case("openttd/speed", "-100", {"speed": -100}), "out_of_range"),
    (Case("openttd/income", "--interest 4", {"interest": 4}), "conflict"),
    (Case("openttd/route", "-", {"route": "yaer = 1950\n"}), "unknown_key"),
]

# A terminal is spared a report's events, and Python always asks for a calculator's answer in words.
COMMAND_LINE_ADDS = {"events": False}
PYTHON_ADDS = {"explain": True}


@pytest.fixture(scope="module")
def api(binary):
    """The API's answer, or its error."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def post(route, keys, file):
        url, body, kind = f"{address}/api/{route}", json.dumps(keys).encode(), "json"
        if file is not None:
            url, body, kind = f"{url}?keys={urllib.parse.quote(body)}", file, "octet-stream"
        try:
            return json.load(opener.open(urllib.request.Request(url, body, {"Content-Type": f"application/{kind}"})))
        except urllib.error.HTTPError as error:
            return json.load(error)

    with subprocess.Popen([binary, "serve", "--port=0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        address = server.stdout.readline().split()[-1]
        yield post
        server.kill()


def definition(schema, route, part):
    name = schema["properties"][route]["properties"][part]["$ref"].rpartition("/")[2]
    return name, schema["definitions"][name]


def with_known(schema, case, more):
    known = definition(schema, case.route, "request")[1].get("properties", {})
    return case.keys | {key: value for key, value in more.items() if key in known}


def on_the_command_line(command, case):
    given = case.file or str(next(iter(case.keys.values()), "")).encode()
    return command(f"{case.route.replace('/', ' ')} {case.flags}", given)


def in_python(schema, case):
    """Through the package's function. A question that has none still goes through its module and its types."""
    game, _, name = case.route.partition("/")
    if function := getattr(getattr(theorycraft, game, None), name, None):
        return function(*filter(None, [case.file]), **case.keys | case.python_keys)
    kind = getattr(results, definition(schema, case.route, "answer")[0])
    return build(kind, ask(case.route, case.keys, case.file))


def assert_holds(result, kind, expected):
    """The result has every key of the JSON and no other, with that value and of the type that it is said to have."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        members = [it for it in inner if typing.get_origin(it) is not typing.Literal]
        member = next((it for it in members if isinstance(result, typing.get_origin(it) or it)), inner[0])
        assert_holds(result, member, expected)
    elif dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind)
        names = {name.removesuffix("_"): name for name in vars(result) if name not in ("json", "trials")}
        assert expected.keys() <= names.keys() and isinstance(result, kind)
        for key, name in names.items():
            if key == "svg":
                # Each front end draws at its own size.
                assert result.svg.startswith("<svg") and f"<title>{expected['title']}</title>" in result.svg
            elif key in expected:
                assert_holds(result[name], hints[name], expected[key])
            else:
                assert result[name] in (None, [])
    elif origin in (Table, list):
        assert isinstance(result, origin)
        for own, value in zip(result, expected, strict=True):
            assert_holds(own, inner[0], value)
    elif origin is dict:
        assert result.keys() == expected.keys()
        for key, value in expected.items():
            assert_holds(result[key], inner[1], value)
    elif origin is typing.Literal:
        assert result == expected and result in inner
    else:
        assert result == expected and (kind is typing.Any or isinstance(result, kind))


def test_every_question_has_a_case(schema):
    assert {case.route for case in CASES} == schema["properties"].keys()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.route)
def test_every_front_end_gives_the_same_answer(case, binary, command, api, schema):
    answer = api(case.route, with_known(schema, case, PYTHON_ADDS), case.file)
    assert "error" not in answer and (not case.has or answer[case.has])

    with warnings.catch_warnings(record=True, action="always") as issued:
        result = in_python(schema, case)
    assert_holds(result, type(result), answer)
    assert [it.message.code for it in issued] == [it["code"] for it in answer["warnings"]]
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(repr(result).splitlines()) < 30

    is_a_command = subprocess.run([binary, *case.route.split("/"), "--help"], capture_output=True).returncode == 0
    if is_a_command or case.flags:
        assert on_the_command_line(command, case) == api(
            case.route, with_known(schema, case, COMMAND_LINE_ADDS), case.file
        )


@pytest.mark.parametrize(("case", "code"), MISTAKES, ids=lambda it: getattr(it, "route", it))
def test_every_front_end_gives_the_same_error(case, code, command, api, schema):
    error = api(case.route, case.keys, case.file)["error"]
    with pytest.raises(TheorycraftError) as raised:
        in_python(schema, case)
    assert error["code"] == code
    assert vars(raised.value) | {"text": f"error: {raised.value}"} == error
    assert on_the_command_line(command, case) == re.sub(r"(?<=--> )\w+", "standard input", error["text"]) + "\n"
