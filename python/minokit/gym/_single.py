"""Environments of one game."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from minokit import _native
from minokit._checks import integer, number
from minokit._native import Game, Rules
from minokit.batch._games import MOST_MS
from minokit.batch._rewinding import all_or_nothing
from minokit.gym._task import METADATA, MOST_SEED, Task, check_options, first_seed

Observation = dict[str, NDArray[np.uint8]]


class _Env(gymnasium.Env[Observation, Any]):
    metadata = METADATA

    def __init__(self, task: Task) -> None:
        self._task, self.render_mode = task, task.screen.mode
        self.observation_space, self.action_space = (
            task.observation_space,
            spaces.Discrete(task.actions),
        )
        self._core = _native._Games(1, task.rules, 0)
        self._core.set_schedule(task.garbage, 0, False)
        # The generator that seeded the games. A caller may replace `np_random` with another.
        self._source: np.random.Generator | None = None

    @property
    def game(self) -> Game:
        """A copy of the game."""
        return self._core.game(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        check_options(options)
        return all_or_nothing(self._core, self._reset, seed)

    def _reset(self, seed: int | None) -> tuple[Observation, dict[str, Any]]:
        seed = None if seed is None else integer("seed", seed, 0, MOST_SEED)
        super().reset(seed=seed)
        is_new, self._source = self._source is not self.np_random, self.np_random
        self._core.restart(first_seed(seed, self.np_random) if is_new else None, None)
        observation, _, _, _, info = self._core.step_one(None, self._task.ms, 0)
        if self.render_mode == "human":
            self.render()
        return observation, info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        return all_or_nothing(self._core, self._step, action)

    def _step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        task = self._task
        result = self._core.step_one(
            integer("action", action, 0, task.actions - 1), task.ms, task.reward
        )
        if self.render_mode == "human":
            self.render()
        return result

    def render(self) -> Any:
        return self._task.screen.render(self.game)

    def close(self) -> None:
        self._task.screen.close()


class KeysEnv(_Env):
    """A step is one `Action`, or `batch.WAIT`, after which `ms` milliseconds pass.

    `reward` is "lines", "score" or "attack". `garbage` is the mean number of garbage rows received
    for each piece.
    """

    def __init__(
        self,
        rules: Rules | str = "guideline",
        *,
        reward: str = "lines",
        garbage: float = 0,
        ms: float = 0,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Task(rules, reward, garbage, number("ms", ms, 0, MOST_MS), render_mode))


class PlacementsEnv(_Env):
    """A step is one placement, as for `batch.Games.place`. The options are those of `KeysEnv`.

    A masked action does nothing and earns nothing, but counts as a step.
    """

    def __init__(
        self,
        rules: Rules | str = "guideline",
        *,
        reward: str = "lines",
        garbage: float = 0,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Task(rules, reward, garbage, None, render_mode))

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is a legal placement, as `info["action_mask"]` does."""
        mask = np.empty(self._task.actions, np.uint8)
        self._core.observe([None, None, None, mask])
        return mask.view(np.bool_)
