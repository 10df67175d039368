"""Environments of many games, which equal `SyncVectorEnv` over the lone ones step for step."""

from collections.abc import Callable
from typing import Any, TypedDict, TypeVar, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from minokit import batch
from minokit._checks import instance, integer, number
from minokit._native import Game, Rules
from minokit.batch import _arrays
from minokit.batch._games import MOST_MS, seeds
from minokit.batch._rewinding import all_or_nothing
from minokit.gym._single import Observation
from minokit.gym._task import METADATA, MOST_SEED, Task, check_options, first_seed

Info = dict[str, Any]
Flags = NDArray[np.bool_]
_Result = TypeVar("_Result")


class _Options(TypedDict, total=False):
    reward: str
    garbage: float
    render_mode: str | None
    max_episode_steps: int | None
    autoreset_mode: AutoresetMode | str
    copy: bool
    threads: int


class _VectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int,
        rules: Rules | str,
        ms: float | None,
        *,
        reward: str = "lines",
        garbage: float = 0,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        threads: int = 1,
    ) -> None:
        self._task = task = Task(rules, reward, garbage, ms, render_mode)
        mode, self.render_mode = AutoresetMode(autoreset_mode), render_mode
        self._restarts_at_once = mode == AutoresetMode.SAME_STEP
        self.metadata = self.metadata | {"autoreset_mode": mode}
        # -1 is how `gymnasium.make` is told that there is no limit.
        has_limit = max_episode_steps not in (None, -1)
        limit = integer("max_episode_steps", max_episode_steps, 1, 2**62) if has_limit else 0
        self.num_envs = integer("num_envs", num_envs, 1, 2**62)
        self._games = batch.Games(num_envs, task.rules, threads=threads)
        self._games._core.set_schedule(task.garbage, limit, mode == AutoresetMode.NEXT_STEP)
        self.single_observation_space = task.observation_space
        self.single_action_space = spaces.Discrete(task.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)
        self._kept = None if instance("copy", copy, bool) else self._new_arrays()

    def game(self, index: int) -> Game:
        """Return a copy of one game."""
        return self._games[index]

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        return self._all_or_nothing(self._reset, seed, options)

    def step(self, actions: Any) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        return self._all_or_nothing(self._step, actions)

    def _all_or_nothing(self, call: Callable[..., _Result], *arguments: object) -> _Result:
        try:
            return all_or_nothing(self._games._core, call, *arguments)
        except BaseException:
            # The caller's last observation is in these arrays.
            if self._kept:
                self._games._core.observe(self._kept)
            raise

    def _reset(self, seed: Any, options: dict[str, Any] | None) -> tuple[Observation, Info]:
        check_options(options, "reset_mask")
        chosen = self._all
        if options:
            chosen = _arrays.flags("reset_mask", options["reset_mask"], self.num_envs).view(
                np.bool_
            )
        game_seeds = seeds(seed, self.num_envs)
        if isinstance(game_seeds, list):
            game_seeds = [_game_seed(f"seed[{index}]", one) for index, one in enumerate(game_seeds)]
        elif game_seeds is not None:
            first = integer("seed", game_seeds, 0, MOST_SEED)
            is_plain = first + self.num_envs <= 2**64
            game_seeds = (
                first if is_plain else [_game_seed("seed", first + n) for n in range(self.num_envs)]
            )
            super().reset(seed=first)
        self._games._restart(chosen, game_seeds)
        arrays = self._kept or self._new_arrays()
        self._games._core.observe(arrays)
        return self._observation(arrays), self._info(
            self._games._core.results(0)[3:], arrays[3], chosen
        )

    def _step(self, actions: Any) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        core, arrays = self._games._core, self._kept or self._new_arrays()
        core.step(_arrays.vector("actions", actions, self.num_envs), self._task.ms, arrays)
        rewards, terminated, truncated, *fields = core.results(self._task.reward)
        finals = {}
        if self._restarts_at_once and (ended := terminated | truncated).any():
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                last[index] = {
                    key: array[index].copy()
                    for key, array in zip(self._games._shapes, arrays, strict=False)
                }
            finals = {"final_obs": last, "_final_obs": ended, "_final_info": ended.copy()}
            finals["final_info"] = self._info(fields, arrays[3], ended)
            self._games._restart(ended, None)
            core.observe(arrays)
            fields = core.results(0)[3:]
        info = self._info(fields, arrays[3], self._all)
        info |= finals
        return self._observation(arrays), rewards, terminated, truncated, info

    def render(self) -> Any:
        """Return a frame for each game. A human is shown the first."""
        shown = 1 if self.render_mode == "human" else self.num_envs
        frames = [self._task.screen.render(self._games[index]) for index in range(shown)]
        return (*frames, *[None] * (self.num_envs - shown))

    def close_extras(self, **kwargs: Any) -> None:
        self._task.screen.close()

    def _new_arrays(self) -> list[Any]:
        mask = self._games._new_mask() if self._task.ms is None else None
        return [*self._games._new_observation().values(), mask]

    def _observation(self, arrays: list[Any]) -> Observation:
        if self.render_mode == "human":
            self.render()
        return {"board": arrays[0], "pieces": arrays[1], "state": arrays[2]}

    def _info(self, fields: list[Any], mask: Any, chosen: Flags) -> Info:
        lines, score, moved = fields
        info = {"lines": lines, "score": score, "moved": moved}
        if mask is not None:
            info["action_mask"] = mask.view(np.int8)
        if chosen is not self._all:
            # Gymnasium has zeros for the games that gave no info.
            info = {key: (value.T * chosen).T for key, value in info.items()}
        info["_lines"], info["_score"], info["_moved"] = chosen.copy(), chosen.copy(), chosen.copy()
        if mask is not None:
            info["_action_mask"] = chosen.copy()
        return info


def _game_seed(name: str, seed: Any) -> int | None:
    if seed is None:
        return None
    value = integer(name, seed, 0, MOST_SEED)
    return value if value < 2**64 else first_seed(value, seeding.np_random(value)[0])


class KeysVectorEnv(_VectorEnv):
    """`num_envs` of `KeysEnv`, in one batch.

    It also takes `max_episode_steps`, `autoreset_mode` and `threads`. With `copy=False`, each step
    writes its observation into the same arrays.
    """

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = "guideline",
        *,
        ms: float = 0,
        **options: Unpack[_Options],
    ) -> None:
        super().__init__(num_envs, rules, number("ms", ms, 0, MOST_MS), **options)


class PlacementsVectorEnv(_VectorEnv):
    """`num_envs` of `PlacementsEnv`, in one batch, with the options of `KeysVectorEnv`."""

    def __init__(
        self, num_envs: int = 1, rules: Rules | str = "guideline", **options: Unpack[_Options]
    ) -> None:
        super().__init__(num_envs, rules, None, **options)

    def action_masks(self) -> Flags:
        """Return, for each game, whether each action is a placement."""
        return self._games.mask()

    def placements(self, *, rows: int | None = None) -> batch.Placements:
        """Return each game's placements, with their actions, boards and features."""
        return self._games.placements(rows=rows)
