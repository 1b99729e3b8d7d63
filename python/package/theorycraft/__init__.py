"""Exact, fast simulators that tell a strategy player what will happen before they commit."""

from gymnasium import register

from . import _native, atc, battle, openttd, results
from ._remarks import TheorycraftError, TheorycraftWarning
from ._results import Table
from .results import Rate, Summary

__all__ = [
    "Rate",
    "Summary",
    "Table",
    "TheorycraftError",
    "TheorycraftWarning",
    "atc",
    "battle",
    "example",
    "openttd",
    "results",
]

register(
    "theorycraft/Atc-v0",
    entry_point="theorycraft.envs:AtcEnv",
    vector_entry_point="theorycraft.envs:AtcVectorEnv",
    max_episode_steps=1000,
)


def example(name: str) -> bytes:
    """The content of a built-in example, which any function takes in place of a path."""
    return _native.example(name)
