"""The command line, the API and Python give the same JSON for every question."""

import dataclasses
import json
import keyword
import pickle
import re
import subprocess
import types
import typing
import urllib.error
import urllib.parse
import urllib.request
import warnings

import pytest
from questions import CASES, MISTAKES

import theorycraft
from theorycraft import Table, TheorycraftError, results
from theorycraft._ask import ask
from theorycraft._results import build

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
    if function := getattr(getattr(theorycraft, game, None), name + "_" * keyword.iskeyword(name), None):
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
