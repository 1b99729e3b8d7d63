import json
import os
import shlex
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent


@pytest.fixture(autouse=True)
def in_the_examples(monkeypatch):
    monkeypatch.chdir(ROOT / "examples")


@pytest.fixture(scope="session")
def binary():
    return os.environ.get("THEORYCRAFT_BINARY", ROOT / "target/release/theorycraft")


@pytest.fixture(scope="session")
def command(binary):
    """The command line's JSON, or its message. `given` is its standard input."""

    def run(words, given=b""):
        done = subprocess.run([binary, *shlex.split(words), "--format", "json"], input=given, capture_output=True)
        return json.loads(done.stdout) if done.returncode == 0 else done.stderr.decode()

    return run


@pytest.fixture(scope="session")
def schema(binary):
    return json.loads(subprocess.check_output([binary, "schema"]))


@pytest.fixture(scope="session")
def doubtful_battle():
    """Its damage is so small that it rounds to nothing."""
    return """rules = "aleryos"
attacker.units = [{ name = "Wasp", count = 3, hull = 300, damage = 0.0001 }]
defender.units = [{ name = "Mule", count = 2, hull = 900, damage = 200 }]
"""


@pytest.fixture(scope="session")
def newer_save():
    save = (ROOT / "examples/openttd/neglected-company.sav").read_bytes()
    return save[:4] + (400).to_bytes(2, "big") + save[6:]


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """A shell starts a background job with Ctrl-C ignored, and the tests that press it would never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
