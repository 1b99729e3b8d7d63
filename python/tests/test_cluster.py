import _thread
import os
import threading
import time

import psutil
import pytest
from distributed import Client, LocalCluster

from theorycraft import TheorycraftError, TheorycraftWarning, battle
from theorycraft.battle import _cluster

RAID = "battle/ogame-raid.toml"


@pytest.fixture(scope="module")
def client():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        with Client(cluster) as client:
            yield client


def tasks_finished(client):
    """How many times a worker has finished a sweep's task, counting each repeat."""

    def count(dask_scheduler):
        return sum(step.key.startswith("sweep") and step.finish == "memory" for step in dask_scheduler.transition_log)

    return client.run_on_scheduler(count)


def tasks_running(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.state.executing)).values())


def soon(is_so):
    return any(is_so() or time.sleep(0.05) for _ in range(600))


def test_a_lost_worker_costs_only_its_unfinished_points(client, monkeypatch):
    monkeypatch.setattr(_cluster, "MOST_POINTS", 1)
    vary = {"attacker.cruiser": range(50, 100), "defender.tech.armour": [8, 12]}
    victim = min(client.run(os.getpid).values())
    before = tasks_finished(client)

    def kill_one(done, total):
        if done == 80:
            psutil.Process(victim).kill()

    spread = battle.sweep(RAID, vary, runs=50, seed=4, client=client, progress=kill_one)

    assert spread == battle.sweep(RAID, vary, runs=50, seed=4)
    # Only a task that was still out can have been finished twice.
    assert 100 <= tasks_finished(client) - before <= 100 + 2 * _cluster.TASKS_A_THREAD
    client.wait_for_workers(2)
    assert victim not in client.run(os.getpid).values()


@pytest.mark.parametrize("shape", [(600,), (30, 20), (2, 300), (300, 2)])
def test_a_task_holds_many_points_and_the_answer_is_the_local_one(client, shape, doubtful_battle, monkeypatch):
    monkeypatch.setattr(_cluster, "TASK_SECONDS", 1000)
    figures = ["attacker.wasp.hull", "defender.mule.hull"]
    vary = {figure: range(100, 100 + size) for figure, size in zip(figures, shape, strict=False)}
    before = tasks_finished(client)

    with pytest.warns(TheorycraftWarning) as issued:
        spread = battle.sweep(doubtful_battle, vary, runs=1, client=client)
        local = battle.sweep(doubtful_battle, vary, runs=1, seed=spread.seed)

    assert spread == local and len(issued) == 2
    assert tasks_finished(client) - before < 60


def test_the_readings_of_all_tasks_are_gathered(client):
    question = ("battle/ferion-invasion.toml", {"attacker.bomber": "14..16"})
    spread = battle.sweep(*question, runs=200, seed=1, client=client)
    assert spread.readings and spread == battle.sweep(*question, runs=200, seed=1)


def test_ctrl_c_stops_the_workers_even_within_a_point(client):
    threading.Thread(target=lambda: soon(lambda: tasks_running(client) == 2) and _thread.interrupt_main()).start()
    with pytest.raises(KeyboardInterrupt):
        battle.sweep(RAID, {"attacker.cruiser": range(60, 70)}, runs=10**12, client=client)
    assert soon(lambda: tasks_running(client) == 0)


def test_a_workers_mistake_is_the_callers(client):
    with pytest.raises(TheorycraftError, match="cannot be negative") as raised:
        battle.sweep(RAID, {"attacker.cruiser": [5, -5]}, client=client)
    assert (raised.value.code, raised.value.path) == ("out_of_range", ["vary"])
