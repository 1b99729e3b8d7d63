#!/usr/bin/env python3
"""Runs every `sh` block of the manual, and the example in every --help, each from an empty folder.

Usage: .ci/manual.py BINARY
"""

import os
import pty
import re
import select
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
BINARY = Path(sys.argv[1]).resolve()
TAKES_THE_TERMINAL = re.compile(r"^theorycraft atc( -.*| *)$|--watch")


def help_examples(words: list[str]) -> Iterator[tuple[str, str]]:
    text = subprocess.check_output([BINARY, *words, "--help"], text=True)
    # A line that was wrapped to fit goes on with a flag or a file's name.
    lines = re.sub(r"\n +(?! |theorycraft)", " ", re.split(r"^Examples?:", text, flags=re.M)[1]).strip()
    yield " ".join([*words, "--help"]), lines
    commands = re.search(r"^Commands:\n(.*?)\n\n", text, re.M | re.S)
    for name in re.findall(r"^  (?!help)(\w+)", commands[1], re.M) if commands else []:
        yield from help_examples([*words, name])


def manual_blocks() -> Iterator[tuple[str, str]]:
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        yield from ((page.name, block) for block in re.findall(r"```sh\n(.*?)```", page.read_text(), re.S))


def play(line: str, folder: str, environment: dict[str, str]) -> int:
    """Lets a game run on until it is lost, and then leaves it."""
    ours, theirs = pty.openpty()
    subprocess.run(["stty", "rows", "40", "cols", "120"], stdin=theirs, check=True)
    with subprocess.Popen(["bash", "-c", line], cwd=folder, env=environment, stdin=theirs, stdout=theirs) as game:
        select.select([ours], [], [], 30)
        os.write(ours, b"\n" * 500)
        while game.poll() is None:
            if select.select([ours], [], [], 0.3)[0]:
                os.read(ours, 1 << 16)
            else:
                os.write(ours, b" q")
        return game.returncode


def serve(line: str, environment: dict[str, str]) -> int:
    with subprocess.Popen([*line.split(), "--port=0", "--no-open"], env=environment, stdout=subprocess.PIPE) as server:
        greeting = server.stdout.readline() if server.stdout else b""
        server.kill()
    return 0 if b"http://127.0.0.1:" in greeting else 1


def failure(source: str, block: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        environment = {"PATH": f"{BINARY.parent}:/usr/bin:/bin", "HOME": folder, "TERM": "xterm"}
        for line in (line.split(" #")[0].strip() for line in block.splitlines()):
            if TAKES_THE_TERMINAL.search(line):
                status = play(line, folder, environment)
            elif line == "theorycraft serve":
                status = serve(line, environment)
            else:
                shell = ["bash", "-o", "pipefail", "-c", line]
                status = subprocess.call(shell, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
            if status:
                return f"{source}: status {status} from: {line}"
    return None


blocks = [*manual_blocks(), *help_examples([])]
with ThreadPoolExecutor(2) as pool:
    failures = list(filter(None, pool.map(lambda block: failure(*block), blocks)))
print(*failures, f"{len(blocks) - len(failures)} of {len(blocks)} blocks of commands run", sep="\n")
sys.exit(bool(failures))
