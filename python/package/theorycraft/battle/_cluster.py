"""A sweep on Dask. Each point follows from the seed alone, so any worker can fight it, or fight it again."""

import functools
import itertools
import secrets
import sys
from typing import Any

from distributed import Client, as_completed

from .._ask import Progress, ask

# Dask spends about a millisecond on a task, so a large sweep has several points in each.
MOST_TASKS = 2000


def _fight(
    scenario: object, figures: list[str], runs: int | None, seed: int, points: list[tuple[float, ...]]
) -> list[Any]:
    def one(point: tuple[float, ...]) -> Any:
        vary = [{"figure": figure, "values": [value]} for figure, value in zip(figures, point, strict=True)]
        return ask("battle/sweep", scenario=scenario, vary=vary, runs=runs, seed=seed, threads=1)["points"][0]

    return [one(point) for point in points]


def _print(done: int, total: int) -> None:
    if done * 100 // total > (done - 1) * 100 // total:
        print(f"\rsweep: {done * 100 // total}%", end="\n" if done == total else "", file=sys.stderr, flush=True)


def spread(
    client: Client,
    scenario: object,
    axes: dict[str, list[float]],
    runs: int | None,
    seed: int | None,
    progress: Progress | None,
) -> dict[str, Any]:
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    grid = list(itertools.product(*axes.values()))
    size = -(-len(grid) // MOST_TASKS)
    batches = [grid[start : start + size] for start in range(0, len(grid), size)]
    futures = client.map(functools.partial(_fight, scenario, list(axes), runs, seed), batches, key="sweep", pure=False)
    results = {}
    try:
        # Results are fetched as they come, so a worker that is lost takes none with it.
        for future in as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
            results[future.key] = future.result()
            (progress or _print)(len(results), len(futures))
    finally:
        client.cancel(futures)  # type: ignore[no-untyped-call]
    points = [point for future in futures for point in results[future.key]]
    return {
        "seed": seed,
        "axes": [{"figure": figure, "values": values} for figure, values in axes.items()],
        "points": points,
    }
