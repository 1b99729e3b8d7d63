"""`theorycraft/Atc-v0`, for Gymnasium. docs/python.md describes its observations, actions and rewards."""

import json
from collections.abc import Sequence
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from . import _native, _radar
from ._ask import File
from .atc import _field

__all__ = ["FEATURES", "AtcEnv", "AtcVectorEnv"]

FEATURES = (
    *("status", "x", "y", "altitude", "heading", "cleared", "ordered_heading", "is_prop", "moves_next", "fuel"),
    *("goal_x", "goal_y", "goal_altitude", "goal_heading"),
)

_CHOICES = [9, 11] * 26
_STARTS = np.cumsum([0, *_CHOICES])
_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

_Observation: TypeAlias = NDArray[np.int16]
_Action: TypeAlias = NDArray[np.int64]
_Flags: TypeAlias = NDArray[np.bool_]
_Picture: TypeAlias = str | NDArray[np.uint8]


class _Fleet:
    """The games of either environment, and what they last showed."""

    def __init__(self, field: File, count: int, threads: int, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f"unknown render mode `{render_mode}`; use `ansi` or `rgb_array`")
        self.games, self.count, self.render_mode = (
            _native.Games(_field(field), [0] * count, threads),
            count,
            render_mode,
        )
        self.map = json.loads(self.games.map())
        self.generator: np.random.Generator | None = None
        x, y = self.map["width"], self.map["height"]
        most = np.array([2, x, y, 9, 7, 9, 7, 1, 1, x + y, x, y, 9, 7], np.int16)
        # A plane that flies off from an exit ends one cell beyond the border.
        least = -np.isin(FEATURES, ["x", "y"]).astype(np.int16)
        self.observation_space = spaces.Box(np.tile(least, (26, 1)), np.tile(most, (26, 1)), dtype=np.int16)
        self.action_space = spaces.MultiDiscrete(_CHOICES)
        self.take(self.games.reset([], []))

    def take(self, step: "_native._Step") -> None:
        observations, masks, self.rewards, self.lost, self.clocks, self.safe = step
        self.observations, self.masks = observations.reshape(self.count, 26, -1), masks.reshape(self.count, -1)

    def reset(self, seeds: Sequence[int | None], chosen: Sequence[bool], generator: np.random.Generator) -> None:
        # Games follow from their last seeds until the environment is given a new generator.
        if generator is not self.generator:
            seeds = [int(generator.integers(2**31)) if seed is None else seed for seed in seeds]
        self.generator = generator
        self.take(self.games.reset([None if seed is None else seed % 2**31 for seed in seeds], chosen))

    def step(self, actions: _Action, ended: _Flags) -> None:
        self.take(self.games.step(np.ascontiguousarray(actions, np.int64).reshape(-1), ended))

    def render(self) -> tuple[_Picture, ...]:
        if self.render_mode == "ansi":
            return tuple(self.games.texts())
        return tuple(_radar.draw(self.map, planes) for planes in self.observations)


class AtcEnv(gymnasium.Env[_Observation, _Action]):
    """One game. A step gives each plane its orders, and runs one update."""

    metadata = _METADATA

    def __init__(self, field: File = "default", render_mode: str | None = None) -> None:
        self._fleet, self.render_mode = _Fleet(field, 1, 1, render_mode), render_mode
        self.observation_space, self.action_space = self._fleet.observation_space, self._fleet.action_space

    def _info(self) -> dict[str, Any]:
        mask = self._fleet.masks[0].astype(np.int8)
        parts = tuple(mask[start:end] for start, end in zip(_STARTS, _STARTS[1:], strict=False))
        return {"action_mask": parts, "safe": int(self._fleet.safe[0]), "loss": self._fleet.games.losses()[0] or ""}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._fleet.reset([seed], [True], self.np_random)
        return self._fleet.observations[0], self._info()

    def step(self, action: _Action) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        fleet = self._fleet
        fleet.step(action, np.zeros(1, np.bool_))
        return fleet.observations[0], float(fleet.rewards[0]), bool(fleet.lost[0]), False, self._info()

    def render(self) -> Any:
        return self._fleet.render()[0] if self.render_mode else None

    def action_masks(self) -> _Flags:
        """Whether each choice would be obeyed, all in one row."""
        mask: _Flags = self._fleet.masks[0]
        return mask

    def expert_action(self) -> _Action:
        """What the autopilot would do now. It can take over at any step."""
        return self._fleet.games.expert()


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
            raise ValueError("there must be at least one game")
        self._fleet = _Fleet(field, num_envs, threads or 0, render_mode)
        # As in `gymnasium.make`, None is the usual limit and -1 is none.
        self._limit = np.inf if max_episode_steps == -1 else max_episode_steps or 1000
        self.num_envs, self.render_mode = num_envs, render_mode
        self._ended = np.zeros(num_envs, np.bool_)
        self.single_observation_space, self.single_action_space = (
            self._fleet.observation_space,
            self._fleet.action_space,
        )
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def _info(self) -> dict[str, Any]:
        everyone = np.ones(self.num_envs, np.bool_)
        return {"action_mask": self._fleet.masks, "_action_mask": everyone, "safe": self._fleet.safe, "_safe": everyone}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        if not isinstance(seed, Sequence):
            super().reset(seed=seed)
            seed = [None if seed is None else seed + index for index in range(self.num_envs)]
        chosen = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs), np.bool_)
        if len(seed) != self.num_envs or chosen.shape != (self.num_envs,):
            raise ValueError("a list of seeds, or a reset mask, has one entry for each game")
        self._fleet.reset(seed, chosen.tolist(), self.np_random)
        self._ended &= ~chosen
        return self._fleet.observations, self._info()

    def step(self, actions: _Action) -> tuple[_Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        fleet = self._fleet
        fleet.step(actions, self._ended)
        truncated = fleet.clocks > self._limit
        self._ended = fleet.lost | truncated
        return fleet.observations, fleet.rewards, fleet.lost, truncated, self._info()

    def render(self) -> Any:
        return self._fleet.render() if self.render_mode else None

    def action_masks(self) -> _Flags:
        """Whether each choice would be obeyed, a row for each game."""
        return self._fleet.masks

    def expert_action(self) -> _Action:
        """What the autopilot would do now in each game."""
        return self._fleet.games.expert().reshape(self.num_envs, -1)
