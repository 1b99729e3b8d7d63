#!/usr/bin/env python3
"""Times a sweep of 10,000 cheap points on a local Dask cluster, against the same sweep without one."""

import os
import time
from pathlib import Path

from distributed import Client

from theorycraft import battle

SCENARIO = Path(__file__).parent.parent / "examples/battle/ogame-raid.toml"
VARY = {"attacker.cruiser": range(1, 101), "attacker.battleship": range(1, 101)}
RUNS = 20


def seconds(client: Client | None) -> float:
    start = time.perf_counter()
    battle.sweep(SCENARIO, VARY, runs=RUNS, seed=1, client=client, progress=lambda done, total: None)
    return time.perf_counter() - start


if __name__ == "__main__":
    cores = os.cpu_count()
    with Client(n_workers=cores, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as client:  # type: ignore[no-untyped-call]
        times = [(seconds(None), seconds(client)) for _ in range(3)]
    local, spread = map(min, zip(*times, strict=True))
    print(f"10,000 points: {spread:.2f} s on Dask, {spread / local:.2f} x the local {local:.2f} s")
