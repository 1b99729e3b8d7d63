#!/usr/bin/env python3
"""Times the installed Python package against the command line, and its vector environment against CartPole's."""

import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium

from theorycraft import battle
from theorycraft.envs import AtcVectorEnv

ROOT = Path(__file__).parent.parent
SCENARIO = ROOT / "benches/battles/bench-small.toml"
RUNS, GAMES, STEPS = 500_000, 256, 900


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def pace(env: gymnasium.vector.VectorEnv[Any, Any, Any], policy: Callable[[], Any]) -> str:
    """The actions are chosen in a first pass, so that only the environment is timed."""
    env.reset(seed=1)
    actions = []
    for _ in range(STEPS):
        actions.append(policy())
        env.step(actions[-1])

    def replay() -> None:
        env.reset(seed=1)
        for action in actions:
            env.step(action)

    return f"{GAMES * STEPS / min(seconds(replay) for _ in range(5)) / 1e6:.1f} million steps a second"


words = [str(ROOT / "target/release/theorycraft"), "battle", "odds", str(SCENARIO), f"--runs={RUNS}", "--format=json"]
jobs = partial(battle.odds, SCENARIO, runs=RUNS), partial(subprocess.check_output, words)
python, command = map(min, zip(*([seconds(job) for job in jobs] for _ in range(8)), strict=True))
print(f"odds: {python:.3f} s from Python, {python / command:.3f} x the command line's {command:.3f} s")

cartpole, default, busy = (
    gymnasium.make_vec("CartPole-v1", GAMES),
    AtcVectorEnv(GAMES),
    AtcVectorEnv(GAMES, "maelstrom"),
)
print("CartPole:", pace(cartpole, cartpole.action_space.sample))
print("atc, random actions:", pace(default, default.action_space.sample))
print("atc, the autopilot's actions:", pace(default, default.expert_action))
print("the same on maelstrom:", pace(busy, busy.expert_action))
