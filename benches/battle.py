#!/usr/bin/env python3
"""Measure the battle engines and print the tables of docs/performance.md.

Times are the best of several interleaved runs of the release binary. Memory needs GNU time.
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINARY = HERE.parent / "target/release/theorycraft"
REPEATS = 12
SECONDS_A_RUN = 0.2
SCRATCH = tempfile.TemporaryDirectory()


def battle(name: str, times: int = 1) -> Path:
    """A benchmark battle with its counts multiplied. Domes and Aegises stay as they are."""
    lines = (HERE / f"battles/{name}.toml").read_text().splitlines()
    scaled = [
        line if re.search("dome|aegis", line) else re.sub(r"(?<=count = )\d+", lambda n: str(int(n[0]) * times), line)
        for line in lines
    ]
    path = Path(SCRATCH.name) / f"{name}-{times}.toml"
    path.write_text("\n".join(scaled))
    return path


def wall_time(*commands: list[str]) -> float:
    """The seconds that these commands take when started together."""
    start = time.perf_counter()
    for process in [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]:
        if process.wait():
            raise SystemExit(f"failed: {process.args!r}")
    return time.perf_counter() - start


@dataclass
class Job:
    """One battle on one engine."""

    scenario: Path
    engine: str = "fast"
    runs: int = 0

    def command(self, runs: int, threads: int = 1) -> list[str]:
        flags = f"--runs {runs} --seed 1 --threads {threads} --engine {self.engine} --no-readings --format json"
        return [str(BINARY), "battle", "odds", str(self.scenario), *flags.split()]

    def seconds(self) -> float:
        """The time of one trial, start-up included."""
        if not self.runs:
            self.runs = 1
            while (taken := wall_time(self.command(self.runs))) < SECONDS_A_RUN / 4:
                self.runs *= 4
            self.runs = max(1, round(self.runs * SECONDS_A_RUN / taken))
        return wall_time(self.command(self.runs)) / self.runs

    def megabytes(self) -> float:
        done = subprocess.run(["time", "-f", "%M", *self.command(self.runs)], capture_output=True, check=True)
        return int(done.stderr.split()[-1]) / 1000

    def cycles(self) -> float:
        done = subprocess.run(self.command(self.runs), capture_output=True, text=True, check=True)
        return float(re.findall(r'"rounds": \{\s*"mean": ([\d.]+)', done.stdout)[0])


def floor(job: Job) -> Callable[[], float]:
    """Times the shots of one of the job's battles, with no rules."""
    words = [str(BINARY), "battle", "fight", str(job.scenario), "--seed=1", "--format=json"]
    report = json.loads(subprocess.check_output(words))
    shots = sum(fire["shots"] for round in report["waves"][0]["rounds"] for fire in round["fire"].values())
    units = max(sum(group["count"] for group in report[side]["units"]) for side in ("attacker", "defender"))
    command = f"cargo bench --quiet --package theorycraft-dice --bench floor -- {shots} {units}".split()
    return lambda: float(subprocess.check_output(command, cwd=HERE))


def best(*timers: Callable[[], float], repeats: int = REPEATS) -> list[float]:
    """Each timer's best. They take turns, so that a busy spell costs them all alike."""
    rounds = [[timer() for timer in timers] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def show(seconds: float) -> str:
    scale, unit = next(pair for pair in [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (0, "")] if seconds >= pair[0])
    return f"{seconds / scale:.3g} {unit}" if scale else f"{seconds * 1e9:.0f} ns"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def speed(name: str) -> None:
    fast, plain = Job(battle(name)), Job(battle(name), "plain")
    ours, least, theirs = best(fast.seconds, floor(fast), plain.seconds)
    row(f"`{name}`", show(ours), show(least), f"{theirs / ours:.1f} × ({show(theirs)})", f"{fast.megabytes():.0f} MB")


def size(name: str, times: int, baseline: int) -> None:
    fast, plain = Job(battle(name, times)), Job(battle(name, baseline), "plain")
    ours, theirs = best(fast.seconds, plain.seconds)
    against = f"{ours / theirs:.2f} × the plain engine's time for {baseline:,} × ({show(theirs)})"
    row(f"`{name}` × {times:,}", show(ours), against, f"{fast.megabytes():.0f} MB")


def ferion_cycle() -> None:
    small, large = Job(battle("ferion-mirror", 100)), Job(battle("ferion-mirror", 10_000))
    few, many = best(small.seconds, large.seconds)
    few, many = few / small.cycles(), many / large.cycles()
    against = f"{many / few:.0f} × a cycle at 100 × ({show(few)})"
    row("`ferion-mirror` × 10,000, a cycle", show(many), against, f"{large.megabytes():.0f} MB")


def threads(name: str) -> None:
    job = Job(battle(name))
    job.seconds()
    runs = 2 * job.runs
    together, apart = best(
        lambda: wall_time(job.command(2 * runs, threads=2)), lambda: wall_time(job.command(runs), job.command(runs))
    )
    row(f"`{name}`", f"{apart / together:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="measure only the battles whose name has this in it")
    args = parser.parse_args()
    wanted = [path.stem for path in sorted(HERE.glob("battles/*.toml")) if args.only in path.stem]

    heading("Battle", "Fast engine", "Floor", "Against the plain engine", "Memory")
    for name in wanted:
        speed(name)
    heading("Battle", "Fast engine", "Against", "Memory")
    for name, times, baseline in [("bench-huge", 1000, 1), ("aleryos-large", 100_000, 100)]:
        if name in wanted:
            size(name, times, baseline)
    if "ferion-mirror" in wanted:
        ferion_cycle()
    if not args.only:
        heading("Battle", "Two threads against two processes")
        for name in wanted:
            threads(name)
        start_up = min(wall_time(Job(battle("bench-small")).command(1)) for _ in range(20))
        print(f"\nStart-up, with `--runs 1` on `bench-small`: {show(start_up)}.")


if __name__ == "__main__":
    main()
