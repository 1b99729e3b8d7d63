#!/usr/bin/env python3
"""Times each main job at its usual size and at ten times that, on one thread where it has a choice."""

from collections.abc import Callable
from pathlib import Path

from battle import BINARY, HERE, SCRATCH, battle, best, heading, row, show, wall_time

EXAMPLES = HERE.parent / "examples"
HULLS = "attacker.cruiser.bonus.hull=1"
ONE = "--seed 1 --threads 1"
ODDS = f"{ONE} --no-readings"


def written(text: str) -> Path:
    path = Path(SCRATCH.name) / str(abs(hash(text)))
    path.write_text(text)
    return path


def groups(count: int) -> Path:
    units = ",".join(f"{{name='g{n}',count=50,hull={900 + n},damage={60 + n}}}" for n in range(count))
    return written(f"rules='aleryos'\nattacker.units=[{units}]\ndefender.units=[{units}]")


def report(times: int) -> Path:
    path = Path(SCRATCH.name) / f"report-{times}.json"
    if not path.exists():
        wall_time([str(BINARY), "battle", "fight", str(battle("bench-medium", times)), "--save", str(path)])
    return path


def campaign(fronts: int) -> Path:
    ships = "units=[{name='s',count=20,attack_ships=9,attack_planets=9,hit_points=90}]"
    front = "[[planets]]\nat='{n}:0'\nowner='b'\ntroops=900\nattack_ships=0\nenergy=0\n"
    front += "[[orders]]\nday=1\nfleet='a{n}'\nattack='{n}:0'\n"
    fleets = "".join(
        f"[[fleets]]\nname='{p}{n}'\nowner='{p}'\nat='{n}:0'\n{ships}\n" for p in "ab" for n in range(fronts)
    )
    return written("players=[{name='a'},{name='b'}]\n" + fleets + "".join(front.format(n=n) for n in range(fronts)))


def sheet(rows: int) -> Path:
    return written("name,count,hull,damage\n" + "".join(f"g{n},5,900,60\n" for n in range(rows)))


def deliveries(rows: int) -> Path:
    return written("cargo,distance\n" + "coal,80\n" * rows)


def route(years: int) -> Path:
    return written((EXAMPLES / "openttd/two-towns.toml").read_text().replace("\nyears = 20", f"\nyears = {years}"))


JOBS: dict[str, Callable[[int], str]] = {
    "OGame's odds, 20,000 units": lambda n: f"battle odds {battle('bench-medium', n)} --runs 300 {ODDS}",
    "Aleryos's odds, 8,000 units": lambda n: f"battle odds {battle('aleryos-large', n)} --runs 500 {ODDS}",
    "Ferion's odds, 2,400 ships": lambda n: f"battle odds {battle('ferion-mirror', 100 * n)} --runs 300 {ODDS}",
    "Aleryos's odds, 20 groups a side": lambda n: f"battle odds {groups(20 * n)} --runs 200 {ODDS}",
    "A plan against 100 units": lambda n: f"battle plan {battle('bench-small', n)} --win 0.5 {ONE}",
    "A report of 20,000 units, saved": lambda n: (
        f"battle fight {battle('bench-medium', n)} --save {SCRATCH.name}/r --force"
    ),
    "That report, read": lambda n: f"battle replay {report(n)}",
    "A sweep of 100 points": lambda n: (
        f"battle sweep {battle('bench-small')} --vary {HULLS}..{100 * n}:1 --runs 99 {ONE}"
    ),
    "A campaign of 50 fronts": lambda n: f"battle campaign {campaign(50 * n)} --runs 100 {ONE}",
    "An import of 200 rows": lambda n: f"battle import {sheet(200 * n)}",
    "The autopilot, 2,000 planes": lambda n: f"atc autopilot -r 1 --planes {2000 * n}",
    "A route over 15 years": lambda n: f"openttd route {route(15 * n)} --runs 20 {ONE}",
    "A plan over 80 tiles": lambda n: (
        f"openttd plan --cargo coal --distance {80 * n} --production 150 --year 1960 {ONE}"
    ),
    "A batch of 1,000 deliveries": lambda n: f"openttd income --batch {deliveries(1000 * n)} --format csv",
}


def timer(words: str) -> Callable[[], float]:
    return lambda: wall_time([str(BINARY), *words.split()])


if __name__ == "__main__":
    heading("Job", "Time", "At ten times the size")
    for name, job in JOBS.items():
        usual, large = best(timer(job(1)), timer(job(10)), repeats=2)
        row(name, show(usual), f"{large / usual:.1f} ×")
