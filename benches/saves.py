#!/usr/bin/env python3
"""Times `openttd advise` against xz and openttdlab, and `openttd plan` against the clock.

Usage: benches/saves.py FOLDER, where the folder holds the saves named below. Needs a release build, xz and GNU time,
and the Python package openttdlab.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

BINARY = str(Path(__file__).parent.parent / "target/release/theorycraft")
OPENTTDLAB = """
import sys, time, openttdlab
start = time.perf_counter()
openttdlab.parse_savegame(iter([open(sys.argv[1], 'rb').read()]))
print(time.perf_counter() - start)
"""
PLANS = [
    "--cargo coal --distance 80 --production 150 --year 1960",
    "--cargo passengers --distance 200 --production 400 --year 2000",
    "--cargo passengers --distance 1000 --production 2500 --year 2050",
]


def seconds(command: list[str], runs: int) -> float:
    """The best of so many runs."""

    def once() -> float:
        start = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start

    return min(once() for _ in range(runs))


def megabytes(command: list[str]) -> float:
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True, check=False)
    return int(done.stderr.split()[-1]) / 1000


def main(folder: Path) -> None:
    large, empty = folder / "openttdcoop-prozone5.sav", folder / "empty-4096x2048-13.0.sav"
    advise = [BINARY, "openttd", "advise", str(large)]
    with tempfile.NamedTemporaryFile(suffix=".xz") as body:
        body.write(large.read_bytes()[8:])
        body.flush()
        ours, xz = seconds(advise, 10), seconds(["xz", "-dc", body.name], 10)
    peer = min(float(subprocess.check_output([sys.executable, "-c", OPENTTDLAB, large])) for _ in range(3))
    print(f"advise: {ours * 1000:.0f} ms, {ours / xz:.2f} x xz -d, {peer / ours:.1f} x as fast as openttdlab")
    print(f"advise: {megabytes(advise):.0f} MB")
    print(f"the empty map: {megabytes([BINARY, 'openttd', 'save', str(empty)]):.0f} MB")
    for plan in PLANS:
        taken = seconds([BINARY, "openttd", "plan", "--seed", "1", *plan.split()], 3)
        print(f"plan {plan}: {taken:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
