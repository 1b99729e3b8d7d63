#!/usr/bin/env python3
"""Measure the jobs that have a target, and print that table of docs/performance.md.

It needs a release build and GNU time. A row is left out without the option that it needs.
"""

import argparse
import random
import subprocess
from functools import partial
from pathlib import Path

from battle import BINARY, HERE, SCRATCH, Job, battle, best, heading, row, show, wall_time

OGAME = ["bench-small", "bench-medium", "bench-huge"]


def variant(scenario: Path, key: str) -> Path:
    path = scenario.with_name(f"{scenario.stem}-{key.split()[0]}.toml")
    path.write_text(f"{key}\n{scenario.read_text()}")
    return path


def ferion_groups(groups: int) -> Path:
    """Two ships in each, and no two groups alike."""
    dice = random.Random(1)
    lines = ['rules = "ferion"']
    for side in ("attacker", "defender"):
        for group in range(groups):
            lines += [f"[[{side}.units]]", f'name = "{group}"', "count = 2", f"hit_points = {dice.randint(300, 900)}"]
            lines += [f"attack_ships = {dice.uniform(60, 140):.4f}", f"shields = {dice.uniform(30, 90):.4f}"]
    path = Path(SCRATCH.name) / f"ferion-groups-{groups}.toml"
    path.write_text("\n".join(lines))
    return path


def output(command: list[str]) -> str:
    return subprocess.check_output(command, text=True)


def against_the_peer(name: str, peer: str) -> None:
    job = Job(battle(name))
    ours, theirs = best(job.seconds, lambda: float(output([peer, str(job.scenario)])), repeats=40)
    row(f"`{name}`, against the peer", f"{theirs / ours:.1f} ×", f"{show(ours)} and {show(theirs)}")


def on_the_site(site: Path, rival: Path | None) -> None:
    from browser import Browser, figures

    browser = Browser(site, rival)
    for name in OGAME:
        job = Job(battle(name))
        job.seconds()
        if browser.odds(job.scenario, job.runs)[0] != figures(output(job.command(job.runs))):
            raise SystemExit(f"the site's figures for {name} are not the program's")

        def in_the_browser(job: Job = job) -> float:
            return browser.odds(job.scenario, job.runs)[1]

        rivals = [partial(browser.rival, job.scenario)] if rival else []
        ours, program, *others = best(in_the_browser, job.seconds, *rivals)
        row(f"`{name}` on the site, over the program", f"{ours / program:.1f}", f"{show(ours)} and {show(program)}")
        for theirs in others:
            row("The same, against the rival", f"{theirs / ours:.0f} ×", f"{show(ours)} and {show(theirs)}")
    browser.close()


def a_trillion() -> None:
    fast, plain = Job(battle("bench-huge", 500_000), runs=1), Job(battle("bench-huge"), "plain", runs=1)
    ours, theirs = best(fast.seconds, plain.seconds, repeats=4)
    times = f"{show(ours)} and {show(theirs)}; {fast.megabytes():.0f} MB"
    row("`bench-huge` × 500,000, in plain battles of `bench-huge`", f"{ours / theirs:.1f}", times)


def a_huge_report() -> None:
    armada = HERE.parent / "examples/battle/ogame-armada.toml"
    fight = [str(BINARY), "battle", "fight", str(armada), "--seed=1"]
    ours, odds = best(lambda: wall_time(fight), Job(armada, runs=1).seconds)
    kilobytes = subprocess.run(["time", "-f", "%M", *fight], capture_output=True, check=True).stderr.split()[-1]
    times = f"{show(ours)} and {show(odds)}; {int(kilobytes) / 1000:.0f} MB"
    row("`battle fight` on `ogame-armada`, over one `odds` trial", f"{ours / odds:.1f}", times)


def many_groups() -> None:
    few, many = best(Job(ferion_groups(200), runs=1000).seconds, Job(ferion_groups(2000), runs=1000).seconds, repeats=6)
    row("Ferion with 2,000 groups a side, over 200", f"{many / few:.1f}", f"{show(many)} and {show(few)}")


def against_plain(title: str, scenario: Path) -> None:
    ours, plain = best(Job(scenario).seconds, Job(scenario, "plain").seconds, repeats=8)
    row(f"{title}, against the plain engine", f"{plain / ours:.1f} ×", f"{show(ours)} and {show(plain)}")


def a_plan(save: Path) -> None:
    (taken,) = best(lambda: wall_time([str(BINARY), "openttd", "plan", "--seed=1", str(save)]), repeats=6)
    row(f"`openttd plan` on {save.stem}", show(taken), "On all cores")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a program that takes an OGame scenario and prints a peer's seconds a battle")
    parser.add_argument("--site", type=Path, help="a built site; it needs Chromium, its driver and selenium")
    parser.add_argument("--rival", type=Path, help="a worker's script to time beside the site: see browser.py")
    parser.add_argument("--save", type=Path, action="append", default=[], help="an OpenTTD save to plan for")
    args = parser.parse_args()

    heading("Work", "Result", "Times")
    for name in OGAME if args.peer else []:
        against_the_peer(name, args.peer)
    if args.site:
        on_the_site(args.site, args.rival)
    a_trillion()
    a_huge_report()
    many_groups()
    for times in (4, 40):
        against_plain(f"Ferion with {12 * times} ships a side", battle("ferion-mirror", times))
    for times in (1, 4, 40):
        interleaved = variant(battle("ferion-mirror", times), 'order = "interleaved"')
        against_plain(f"Ferion interleaved, with {12 * times}", interleaved)
    for name in ("aleryos-mirror", "aleryos-large"):
        against_plain(f"`{name}` on the ground", variant(battle(name), 'targeting = "ground"'))
    for save in args.save:
        a_plan(save)


if __name__ == "__main__":
    main()
