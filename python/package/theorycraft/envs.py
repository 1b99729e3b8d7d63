"""`theorycraft/Atc-v0`, for Gymnasium. docs/python.md describes its observations, actions and rewards."""

import json
import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native, _radar
from ._inputs import File
from ._remarks import TheorycraftError, warn
from .atc import _field

__all__ = ["FEATURES", "AtcEnv", "AtcVectorEnv"]

FEATURES = (
    *("status", "x", "y", "altitude", "heading", "cleared", "ordered_heading", "is_prop", "moves_next", "fuel"),
    *("goal_x", "goal_y", "goal_altitude", "goal_heading"),
)

_LETTERS = 26
_CHOICES = [9, 11] * _LETTERS
_SEEDS = 2**32
_USUAL_STEP_LIMIT = 1000
_STARTS = np.cumsum([0, *_CHOICES])
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

_Observation: TypeAlias = NDArray[np.int16]
_Action: TypeAlias = NDArray[np.int64]
_Flags: TypeAlias = NDArray[np.bool_]
_Picture: TypeAlias = str | NDArray[np.uint8]


def _seed(given: SupportsIndex | float | None) -> int | None:
    """Any whole number, NumPy's too, as one that Gymnasium takes. Only its low 32 bits decide the game."""
    if given is None:
        return None
    if isinstance(given, float | np.floating) and float(given).is_integer():
        given = int(given)
    if not isinstance(given, SupportsIndex):
        raise TheorycraftError(f"a seed must be a whole number, but is {given!r}")
    seed = operator.index(given)
    return seed if seed >= 0 else seed % _SEEDS


def _signed(seed: int) -> int:
    return (seed + _SEEDS // 2) % _SEEDS - _SEEDS // 2


class _Games:
    """The games of either environment, and what they last showed."""

    def __init__(self, field: File, count: int, threads: int, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise TheorycraftError(f"unknown render mode `{render_mode}`; use `ansi` or `rgb_array`")
        self.field = json.dumps(_field(field))
        self.count = count
        self.threads = threads
        self.render_mode = render_mode
        self.native = _native.Games(self.field, [(0, [])] * count, threads)
        warn(json.loads(self.native.warnings))
        self.map = json.loads(self.native.map())
        self.generator: np.random.Generator | None = None
        x, y = self.map["width"], self.map["height"]
        most = np.array([2, x, y, 9, 7, 9, 7, 1, 1, x + y, x, y, 9, 7], np.int16)
        # A plane that flies off from an exit ends one cell beyond the border.
        least = -np.isin(FEATURES, ["x", "y"]).astype(np.int16)
        self.observation_space = spaces.Box(np.tile(least, (_LETTERS, 1)), np.tile(most, (_LETTERS, 1)), dtype=np.int16)
        self.action_space = spaces.MultiDiscrete(_CHOICES)
        self.take(self.native.reset([], []))

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "native": self.native.histories()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.native = _native.Games(self.field, state["native"], self.threads)

    def take(self, step: "_native._Step") -> None:
        observations, masks, self.rewards, self.lost, self.clocks, self.safe = step
        self.observations = observations.reshape(self.count, _LETTERS, -1)
        self.masks = masks.reshape(self.count, -1)

    def reset(self, seeds: Sequence[int | None], chosen: Sequence[bool], generator: np.random.Generator) -> None:
        # Games follow from their last seeds until the environment is given a new generator.
        if generator is not self.generator and None in seeds:
            first = int(generator.integers(_SEEDS // 2))
            seeds = [first + index if seed is None else seed for index, seed in enumerate(seeds)]
        self.generator = generator
        self.take(self.native.reset([None if seed is None else _signed(seed) for seed in seeds], chosen))

    def step(self, actions: _Action, ended: _Flags) -> None:
        """`ended` has an entry for each game of a vector environment, and is a lone flag for a single game."""
        given = np.asarray(actions)
        shape = (*ended.shape, len(_CHOICES))
        if given.shape not in (shape, (*ended.shape, _LETTERS, 2)):
            raise TheorycraftError(f"the actions must have the shape {shape}, but have the shape {given.shape}")
        if given.dtype.kind not in "iu" and not (given.dtype.kind == "f" and np.all(given % 1 == 0)):
            raise TheorycraftError("the actions must be whole numbers")
        self.take(self.native.step(np.ascontiguousarray(given, np.int64).reshape(-1), ended.reshape(-1)))

    def render(self) -> tuple[_Picture, ...]:
        if self.render_mode == "ansi":
            return tuple(self.native.texts())
        return tuple(_radar.draw(self.map, planes) for planes in self.observations)


class AtcEnv(gymnasium.Env[_Observation, _Action]):
    """One game. A step gives each plane its orders, and runs one update."""

    metadata = _METADATA

    def __init__(self, field: File = "default", render_mode: str | None = None) -> None:
        self._games = _Games(field, 1, 1, render_mode)
        self.render_mode = render_mode
        self.observation_space = self._games.observation_space
        self.action_space = self._games.action_space

    def _info(self) -> dict[str, Any]:
        mask = self._games.masks[0].astype(np.int8)
        parts = tuple(mask[start:end] for start, end in zip(_STARTS, _STARTS[1:], strict=False))
        return {"action_mask": parts, "safe": int(self._games.safe[0]), "loss": self._games.native.losses()[0] or ""}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        seed = _seed(seed)
        super().reset(seed=seed)
        self._games.reset([seed], [True], self.np_random)
        return self._games.observations[0], self._info()

    def step(self, action: _Action) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        games = self._games
        games.step(action, np.zeros((), np.bool_))
        return games.observations[0], float(games.rewards[0]), bool(games.lost[0]), False, self._info()

    def render(self) -> Any:
        return self._games.render()[0] if self.render_mode else None

    def action_masks(self) -> _Flags:
        """Whether each choice would be obeyed, all in one row."""
        mask: _Flags = self._games.masks[0]
        return mask

    def expert_action(self) -> _Action:
        """What the autopilot would do now. It can take over at any step."""
        return self._games.native.expert()


class AtcVectorEnv(VectorEnv[_Observation, _Action, NDArray[Any]]):
    """Many games, stepped in one call. One that has ended starts anew at the next step."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        field: File = "default",
        max_episode_steps: int | None = None,
        threads: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        if num_envs < 1:
            raise TheorycraftError("there must be at least one game")
        self._games = _Games(field, num_envs, threads or 0, render_mode)
        # As in `gymnasium.make`, None is the usual limit and -1 is none.
        self._limit = np.inf if max_episode_steps == -1 else max_episode_steps or _USUAL_STEP_LIMIT
        self.num_envs = num_envs
        self.render_mode = render_mode
        self._ended = np.zeros(num_envs, np.bool_)
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _info(self) -> dict[str, Any]:
        everyone = np.ones(self.num_envs, np.bool_)
        return {"action_mask": self._games.masks, "_action_mask": everyone, "safe": self._games.safe, "_safe": everyone}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        given = np.asarray(seed, object).tolist()
        if isinstance(given, list):
            seeds = [_seed(each) for each in given]
        else:
            first = _seed(given)
            super().reset(seed=first)
            seeds = [None if first is None else first + index for index in range(self.num_envs)]
        chosen = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seeds) != self.num_envs or chosen.shape != (self.num_envs,):
            raise TheorycraftError("a list of seeds, or a reset mask, has one entry for each game")
        self._games.reset(seeds, chosen.tolist(), self.np_random)
        self._ended &= ~chosen
        return self._games.observations, self._info()

    def step(self, actions: _Action) -> tuple[_Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        games = self._games
        games.step(actions, self._ended)
        truncated = games.clocks > self._limit
        self._ended = games.lost | truncated
        return games.observations, games.rewards, games.lost, truncated, self._info()

    def render(self) -> Any:
        return self._games.render() if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self._games.native.close()

    def action_masks(self) -> _Flags:
        """Whether each choice would be obeyed, a row for each game."""
        return self._games.masks

    def expert_action(self) -> _Action:
        """What the autopilot would do now in each game."""
        return self._games.native.expert().reshape(self.num_envs, -1)
