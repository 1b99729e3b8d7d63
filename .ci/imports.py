#!/usr/bin/env python3
"""Checks the battle crate's shape: no import points back or goes round in a circle, and the engine names no game."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "crates/battle/src"
GAMES = [folder.name for folder in (SOURCE / "rules").iterdir() if folder.is_dir()]
# Any other folder comes after these.
LAYERS = ["engine", "rules", "scenario"]

Module = tuple[str, ...]


def expand(tree: str) -> Iterator[Module]:
    """The paths of a `use`, such as `a::{b, c::{self, d}}`."""
    prefixes: list[Module] = [()]
    for part, mark in re.findall(r"([^{},]*)([{},]|$)", tree):
        path = prefixes[-1] + tuple(re.findall(r"\w+", part.split(" as ")[0]))
        if mark == "{":
            prefixes.append(path)
        elif part.strip():
            yield path[:-1] if path[-1] == "self" else path
        if mark == "}":
            prefixes.pop()


def module_of(file: Path) -> Module:
    return tuple(part for part in file.relative_to(SOURCE).with_suffix("").parts if part not in ("mod", "lib"))


TEXTS = {module_of(file): file.read_text() for file in SOURCE.rglob("*.rs") if "tests" not in module_of(file)}
USES = {
    module: [path for tree in re.findall(r"^\s*(?:pub\S* )?use ([^;]+);", text, re.M) for path in expand(tree)]
    for module, text in TEXTS.items()
}


def home(module: Module, path: Module) -> Module:
    """The module that defines what a path names, past any that only passes it on."""
    if not path:
        return module
    step, rest = path[0], path[1:]
    if step in ("crate", "super"):
        return home(() if step == "crate" else module[:-1], rest)
    if (*module, step) in TEXTS:
        return home((*module, step), rest)
    passed_on = [use for use in USES[module] if use[-1] == step and use[0] != step]
    return home(module, passed_on[0] + rest) if passed_on else module


def imports(module: Module) -> set[Module]:
    inline = [tuple(path.split("::")) for path in re.findall(r"\b(?:crate|super)(?:::\w+)+", TEXTS[module])]
    paths = USES[module] + [path for path in inline if path[-1][0].isupper()]
    return {home(module, path) for path in paths} - {module}


def layer(module: Module) -> int:
    return LAYERS.index(module[0]) if module and module[0] in LAYERS else len(LAYERS)


def game(module: Module) -> str | None:
    return module[1] if module[:1] == ("rules",) and len(module) > 1 else None


def faults() -> Iterator[str]:
    graph = {module: imports(module) for module in TEXTS}
    for module, used in graph.items():
        for other in used:
            is_other_game = game(module) and other[:1] == ("rules",) and game(other) != game(module)
            if layer(other) > layer(module) or is_other_game:
                yield f"{'::'.join(module)} imports {'::'.join(other)}"
        if module[:1] == ("engine",):
            yield from (f"{'::'.join(module)} names {name}" for name in GAMES if name in TEXTS[module].lower())
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield "a circle of imports: " + " <- ".join("::".join(module) for module in error.args[1])


found = list(faults())
print(*found, f"{len(TEXTS)} files of the battle crate have {len(found)} faults in their imports", sep="\n")
sys.exit(bool(found))
