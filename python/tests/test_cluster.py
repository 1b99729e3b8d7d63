import os

import psutil
import pytest
from distributed import Client, LocalCluster

from theorycraft import battle

RAID = "battle/ogame-raid.toml"


@pytest.fixture(scope="module")
def client():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        with Client(cluster) as client:
            yield client


def test_a_sweep_that_loses_a_worker_midway_equals_the_local_one(client):
    vary, workers = (
        {"attacker.cruiser": range(50, 80), "defender.tech.armour": [8, 12]},
        set(client.run(os.getpid).values()),
    )

    def kill_one(done, total):
        if done == total // 3:
            psutil.Process(min(workers)).kill()

    assert battle.sweep(RAID, vary, seed=4, client=client, progress=kill_one) == battle.sweep(RAID, vary, seed=4)
    client.wait_for_workers(2)
    assert min(workers) not in client.run(os.getpid).values()


def test_a_workers_mistake_is_the_callers(client):
    with pytest.raises(ValueError, match="cannot be negative"):
        battle.sweep(RAID, {"attacker.cruiser": [5, -5]}, client=client)
