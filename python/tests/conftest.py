import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture(autouse=True)
def in_the_examples(monkeypatch):
    monkeypatch.chdir(ROOT / "examples")


@pytest.fixture
def command():
    """The command line's JSON, or its message."""

    def run(words):
        binary = os.environ.get("THEORYCRAFT_BINARY", ROOT / "target/release/theorycraft")
        done = subprocess.run([binary, *words.split(), "--format", "json"], capture_output=True, text=True)
        return json.loads(done.stdout) if done.returncode == 0 else done.stderr

    return run
