#!/usr/bin/env python3
"""Generates the page's types and Python's result types from `theorycraft schema`.

The generators are installed under target/ on first use. They are pinned, since another release may write other text.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "target/generators"
TYPESCRIPT_GENERATOR = ["json-schema-to-typescript@16.0.0", "prettier@3.10.3"]
PYTHON_GENERATOR = ["datamodel-code-generator==0.117.0"]
BEYOND_TYPES = ["default", "format", "minimum", "maximum"]
NOTICE = "Generated from the Rust types by scripts/generate-types.py. Do not edit."


def output(*words: str | Path, given: str = "") -> str:
    return subprocess.run(words, input=given, stdout=subprocess.PIPE, encoding="utf-8", check=True, cwd=ROOT).stdout


def install() -> None:
    installed = TOOLS / "installed"
    wanted = " ".join(TYPESCRIPT_GENERATOR + PYTHON_GENERATOR)
    if not installed.exists() or installed.read_text() != wanted:
        output(sys.executable, "-m", "venv", TOOLS)
        output(TOOLS / "bin/pip", "install", "--disable-pip-version-check", *PYTHON_GENERATOR)
        output("npm", "install", "--silent", "--prefix", TOOLS, *TYPESCRIPT_GENERATOR)
        installed.write_text(wanted)


def shape_only(part: dict[str, Any]) -> dict[str, Any]:
    """Without limits and defaults, which no type can check, and for which the generators would make up names."""
    is_schema = isinstance(part.get("type", part.get("allOf")), str | list)
    return {key: own for key, own in part.items() if not is_schema or key not in BEYOND_TYPES}


def typescript(schema: dict[str, Any]) -> str:
    text = output(
        TOOLS / "node_modules/.bin/json2ts",
        "--no-additionalProperties",
        "--style.printWidth=120",
        f"--bannerComment=// {NOTICE}",
        given=json.dumps(schema),
    )
    return re.sub(r"/\*\*\n +\* (.*)\n +\*/", r"/** \1 */", text)


def answer_types(schema: dict[str, Any]) -> dict[str, Any]:
    """The definitions of the answers, and of all that is in them."""

    def named_in(part: object) -> list[str]:
        return re.findall(r'"#/definitions/(\w+)"', json.dumps(part))

    names = named_in([question["properties"]["answer"] for question in schema["properties"].values()])
    for name in names:
        names += [inner for inner in dict.fromkeys(named_in(schema["definitions"][name])) if inner not in names]
    return {name: schema["definitions"][name] for name in names}


def as_python_has_it(part: dict[str, Any]) -> dict[str, Any]:
    """A key that JSON leaves out is still an attribute: an empty list, or else None."""
    if part.get("type") == "object" and "properties" in part:
        for key, kind in part["properties"].items():
            if key not in part.get("required", []) and kind.get("type") != "array":
                description = {"description": kind.pop("description")} if "description" in kind else {}
                part["properties"][key] = {"anyOf": [kind, {"type": "null"}]} | description
        part["required"] = list(part["properties"])
    return part


def python(schema: dict[str, Any]) -> str:
    definitions = json.loads(json.dumps(answer_types(schema)), object_hook=as_python_has_it)
    explained = [name for name, kind in definitions.items() if "explanation" in kind.get("properties", {})]
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "schema.json")
        source.write_text(json.dumps({"$schema": schema["$schema"], "definitions": definitions}))
        text = output(
            TOOLS / "bin/datamodel-codegen",
            *("--input", source, "--input-file-type=jsonschema", "--skip-root-model", "--ignore-pyproject"),
            *("--output-model-type=dataclasses.dataclass", "--target-python-version=3.11", "--formatters=builtin"),
            *("--enum-field-as-literal=all", "--use-type-alias", "--no-use-tuple-for-fixed-items"),
            *("--use-schema-description", "--use-field-description", "--use-single-line-docstring"),
            "--base-class=theorycraft._results.Result",
            "--base-class-map=" + json.dumps(dict.fromkeys(explained, "theorycraft._results.Explained")),
            "--additional-imports=theorycraft._results.Table",
            f'--custom-file-header=# {NOTICE}\n"""The types of every answer, and of its parts."""',
        )
    # `Result` makes each of its subclasses a dataclass, and a list of them is a `Table`.
    text = re.sub(r"^(@dataclass|from dataclasses import dataclass)\n", "", text, flags=re.MULTILINE)
    classes = "|".join(re.findall(r"^class (\w+)", text, re.MULTILINE))
    return re.sub(rf"\blist\[({classes})\]", r"Table[\1]", text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", help="a theorycraft that is already built")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    arguments = parser.parse_args()
    install()
    program = [os.path.abspath(arguments.binary)] if arguments.binary else ["cargo", "run", "--quiet", "--"]
    schema = json.loads(output(*program, "schema"), object_hook=shape_only)
    files = {
        "crates/web/types/questions.d.ts": typescript(schema),
        "python/package/theorycraft/results.py": python(schema),
    }
    for name, text in files.items():
        if not arguments.check:
            (ROOT / name).write_text(text, "utf-8")
        elif (ROOT / name).read_text("utf-8") != text:
            sys.exit(f"{name} is stale. Run scripts/generate-types.py.")


if __name__ == "__main__":
    main()
