"""A sweep on Dask. Each point follows from the seed alone, so any worker can fight it, or fight it again."""

import json
import math
import secrets
import sys
import time
from concurrent.futures import CancelledError
from typing import Any, TypeAlias

from distributed import Client, Future, as_completed, get_worker

from .. import _native
from .._ask import Progress, request
from .._remarks import warn

Axes: TypeAlias = list[dict[str, Any]]

# Long enough that Dask's own few milliseconds do not count, and short enough that a lost worker takes little with it.
TASK_SECONDS = 0.5

# Points differ in cost, so a task has at most so many times the points of the last one that was timed.
MOST_GROWTH = 8

# The limit of one request.
MOST_POINTS = 10_000

# One task runs, while the next is on its way.
TASKS_A_THREAD = 2


def _fight(keys: dict[str, Any], block: Axes) -> tuple[str, float]:
    """On a worker: the answer for a block of points, and the seconds that it took."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())

    def stop_if_cancelled() -> None:
        # Dask cannot stop a thread, so it only marks the task.
        if task is None or task.state == "cancelled":
            raise CancelledError

    start = time.perf_counter()
    answer = _native.answer("battle/sweep", request(keys | {"vary": block}), None, None, stop_if_cancelled)
    return answer, time.perf_counter() - start


def _size(axes: Axes) -> int:
    return math.prod(len(axis["values"]) for axis in axes)


def _block(axes: Axes, start: int, most: int) -> Axes:
    """Up to `most` points from the one numbered `start`, as a sweep of their own: whole rows, or a part of one."""
    width = len(axes[-1]["values"])
    row, column = divmod(start, width)
    rows = slice(row, row + max(most // width if column == 0 else 1, 1))
    parts = [rows, slice(column, column + most)][-len(axes) :]
    return [axis | {"values": axis["values"][part]} for axis, part in zip(axes, parts, strict=True)]


def _print(done: int, total: int) -> None:
    print(f"\rsweep: {done * 100 // total}%", end="\n" if done == total else "", file=sys.stderr, flush=True)


def _answers(client: Client, keys: dict[str, Any], axes: Axes, progress: Progress) -> list[Any]:
    """The answer for each block, in order. Blocks are cut as the sweep goes, to fit the time that points take."""
    total = _size(axes)
    sent = done = 0
    points_a_task = 1
    starts: dict[Future[Any], int] = {}
    answers: dict[int, Any] = {}
    finished = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]
    threads, counted_at = 1, -math.inf
    try:
        while done < total:
            # Workers may come and go.
            if time.monotonic() - counted_at > TASK_SECONDS:
                threads = max(sum(client.nthreads().values()), 1)  # type: ignore[no-untyped-call]
                counted_at = time.monotonic()
            while sent < total and len(starts) < TASKS_A_THREAD * threads:
                block = _block(axes, sent, min(points_a_task, math.ceil((total - sent) / threads)))
                future = client.submit(_fight, keys, block, key=f"sweep-{secrets.token_hex(16)}")
                starts[future] = sent
                finished.add(future)  # type: ignore[no-untyped-call]
                sent += _size(block)
            future = next(finished)
            text, seconds = future.result()
            answer = answers[starts.pop(future)] = json.loads(text)
            # Dask would work out again any result that is still held when its worker is lost.
            future.release()
            points = len(answer["points"])
            points_a_task = min(math.ceil(points * min(TASK_SECONDS / seconds, MOST_GROWTH)), MOST_POINTS)
            done += points
            progress(done, total)
    finally:
        client.cancel(list(starts))  # type: ignore[no-untyped-call]
    return [answers[start] for start in sorted(answers)]


def spread(client: Client, keys: dict[str, Any], axes: Axes, progress: Progress | None) -> Any:
    """The answer that `battle/sweep` would give."""
    # Every task needs the same seed, so it cannot be left to them.
    shared = {"seed": secrets.randbelow(1_000_000)} | json.loads(request(keys)) | {"threads": 1}
    answers = _answers(client, shared, axes, progress or _print)
    warn(answers[0]["warnings"])
    lists = {key: [row for answer in answers for row in answer[key]] for key in ("points", "readings")}
    return answers[0] | lists | {"axes": axes}
