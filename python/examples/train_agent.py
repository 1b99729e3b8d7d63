"""Trains a table of orders on the easiest field, and compares it with a random policy.

It learns by imitation (DAgger): it flies, the autopilot says what it would have done, and the table counts the votes.
It knows only a plane's own place and goal, so it learns to land and to leave, but not to keep planes apart.

Usage: train_agent.py [SECONDS]
"""

import sys
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from theorycraft.envs import FEATURES, AtcVectorEnv

Observation = NDArray[np.int16]
Action = NDArray[np.int64]

GAMES = 256
KNOWN = [FEATURES.index(name) for name in ("x", "y", "altitude", "heading", "goal_x")]
ORDERS = [FEATURES.index("ordered_heading"), FEATURES.index("cleared")]

env = AtcVectorEnv(GAMES, field="airstrip")
shape = tuple(env.single_observation_space.high[0, KNOWN] + 1)  # type: ignore[attr-defined]
votes = np.zeros((np.prod(shape), 2, 10), np.int16)


def states(planes: Observation) -> NDArray[np.intp]:
    return np.asarray(np.ravel_multi_index(tuple(planes[:, KNOWN].T), shape, mode="clip"))


def agent(observation: Observation) -> Action:
    present, action = observation[..., 0] > 0, np.zeros((GAMES, 26, 2), np.int64)
    own = votes[states(observation[present])]
    action[present] = (own.argmax(axis=2) + 1) * own.any(axis=2)
    return action.reshape(GAMES, -1)


def train(seconds: float) -> None:
    (observation, _), start = env.reset(seed=0), time.monotonic()
    while (spent := (time.monotonic() - start) / seconds) < 1:
        expert, present = env.expert_action(), observation[..., 0] > 0
        planes, said = observation[present], expert.reshape(GAMES, 26, 2)[present]
        cells = (states(planes)[:, None], [0, 1], np.where(said > 0, said - 1, planes[:, ORDERS]))
        votes[cells] = np.minimum(votes[cells] + 1, 30_000)
        observation, *_ = env.step(expert if spent < 0.3 else agent(observation))


def planes_safe(policy: Callable[[Observation], Action]) -> float:
    """On average in a game of at most 1,000 updates, on seeds that training has not seen."""
    (observation, _), safe, is_on = env.reset(seed=1_000_000), np.zeros(GAMES), np.ones(GAMES, np.bool_)
    while is_on.any():
        observation, _, lost, is_out_of_time, info = env.step(policy(observation))
        safe, is_on = np.where(is_on, info["safe"], safe), is_on & ~lost & ~is_out_of_time
    return float(safe.mean())


train(float(sys.argv[1]) if len(sys.argv) > 1 else 120)
print(f"random: {planes_safe(lambda _: env.action_space.sample()):.2f} planes safe a game")
print(f"agent: {planes_safe(agent):.2f}")
print(f"autopilot: {planes_safe(lambda _: env.expert_action()):.2f}")
