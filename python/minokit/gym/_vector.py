"""Environments of many games. Given a seed for each, they equal `SyncVectorEnv` step for step."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any, TypedDict, TypeVar, Unpack

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from minokit import batch
from minokit._checks import instance, integer, number
from minokit._native import Game, Position, Rules
from minokit._plurals import counted
from minokit.batch import _arrays
from minokit.batch._games import MOST_MS, seeds
from minokit.batch._rewinding import all_or_nothing
from minokit.gym._single import AfterstatesEnv, KeysEnv, Observation, PlacementsEnv
from minokit.gym._task import (
    METADATA,
    MOST_SEED,
    Arrays,
    PlainSpec,
    Task,
    check_options,
    first_seed,
    start_of,
)

Info = dict[str, Any]
Flags = NDArray[np.bool_]
_Result = TypeVar("_Result")


class _Options(TypedDict, total=False):
    reward: str
    garbage: float
    opponent: int | None
    render_mode: str | None
    max_episode_steps: int | None
    autoreset_mode: AutoresetMode | str
    copy: bool
    threads: int


class _VectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    spec: Any = PlainSpec()

    def __init__(
        self,
        num_envs: int,
        rules: Rules | str,
        ms: float | None,
        listing: tuple[Iterable[str] | None, int | None] | None = None,
        /,
        *,
        reward: str = "lines",
        garbage: float = 0,
        opponent: int | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        copy: bool = True,
        threads: int = 1,
    ) -> None:
        self._task = task = Task(rules, reward, garbage, ms, render_mode, opponent, listing)
        if not isinstance(autoreset_mode, AutoresetMode | str):
            given = type(autoreset_mode).__name__
            raise TypeError(f"autoreset_mode must be an AutoresetMode or its value, not {given}")
        mode, self.render_mode = AutoresetMode(autoreset_mode), render_mode
        self._restarts_at_once, self._is_seeded = mode == AutoresetMode.SAME_STEP, False
        self._never_restarts = mode == AutoresetMode.DISABLED
        self.metadata = self.metadata | {"autoreset_mode": mode}
        # -1 is how `gymnasium.make` is told that there is no limit.
        has_limit = max_episode_steps not in (None, -1)
        limit = integer("max_episode_steps", max_episode_steps, 1, 2**62) if has_limit else 0
        self.num_envs = integer("num_envs", num_envs, 1, 2**62)
        self._games = batch.Games(num_envs, task.rules, threads=threads)
        self._games._core.set_schedule(task.garbage, limit, mode == AutoresetMode.NEXT_STEP)
        if opponent is not None:
            task.seat_opponents(self._games._core)
            self._games._restart(None, None)
        self.single_observation_space = task.observation_space
        self.single_action_space = spaces.Discrete(task.actions)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)
        self._kept = None if instance("copy", copy, bool) else self._new_arrays()

    def game(self, index: int) -> Game:
        """Return a copy of the game with the given index."""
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
        check_options(options, "reset_mask", "position")
        chosen, positions = self._all, self._starts((options or {}).get("position"))
        if options and "reset_mask" in options:
            chosen = _arrays.flags("reset_mask", options["reset_mask"], self.num_envs).view(
                np.bool_
            )
        game_seeds = seeds(seed, self.num_envs)
        if isinstance(game_seeds, list):
            game_seeds = [_game_seed(f"seed[{index}]", one) for index, one in enumerate(game_seeds)]
        elif game_seeds is not None:
            super().reset(seed=integer("seed", game_seeds, 0, MOST_SEED))
            game_seeds = _game_seed("seed", game_seeds)
        if not self._is_seeded and not isinstance(game_seeds, int):
            # Copies of an environment that was never seeded must not deal alike.
            self._games._restart(chosen, secrets.randbits(62))
        self._games._restart(chosen, game_seeds, positions)
        self._is_seeded |= any(one is not None for one in np.atleast_1d(game_seeds))
        arrays = self._kept or self._new_arrays()
        self._games._core.observe(arrays)
        observation, extras = self._seen(arrays)
        return self._shown(observation), self._info(self._games._core.info(), extras, chosen)

    def _starts(self, given: object) -> list[Position | None] | None:
        if not isinstance(given, list | tuple):
            return None if given is None else [start_of("position", given)] * self.num_envs
        if len(given) != self.num_envs:
            raise ValueError(
                f"position must have {counted(self.num_envs, 'item')}, not {len(given)}"
            )
        return [start_of(f"position[{index}]", one) for index, one in enumerate(given)]

    def _step(self, actions: Any) -> tuple[Observation, NDArray[Any], Flags, Flags, Info]:
        core, task, arrays = self._games._core, self._task, self._kept or self._new_arrays()
        if self._never_restarts and (first := core.first_ended()) is not None:
            raise ResetNeeded(f"the episode of game {first} has ended; reset it before a step")
        rewards, terminated, truncated, *fields = core.step_observing(
            _arrays.vector("actions", actions, self.num_envs),
            task.ms,
            task.reward,
            task.listed,
            arrays,
        )
        (observation, extras), finals = self._seen(arrays), {}
        if self._restarts_at_once and (ended := terminated | truncated).any():
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                last[index] = {key: array[index].copy() for key, array in observation.items()}
            finals = {"final_obs": last, "_final_obs": ended, "_final_info": ended.copy()}
            finals["final_info"] = self._info(fields, extras, ended)
            self._games._restart(ended, None)
            core.observe(arrays)
            fields, (observation, extras) = core.info(), self._seen(arrays)
        info = self._info(fields, extras, self._all)
        info |= finals
        return self._shown(observation), rewards, terminated, truncated, info

    def render(self) -> Any:
        """Return a frame for each game. In the mode "human", only the first game is shown."""
        shown = 1 if self.render_mode == "human" else self.num_envs
        frames = [self._task.screen.render(self._games[index]) for index in range(shown)]
        return (*frames, *[None] * (self.num_envs - shown))

    def call(self, name: str, *arguments: Any, **options: Any) -> tuple[Any, ...]:
        """Return what a single environment gives for `name` in each game, as in `SyncVectorEnv`.

        A method is called with the arguments. To change the games, use `step` and `reset`.
        """
        if instance("name", name, str) in ("step", "reset", "close"):
            raise ValueError(f"call cannot change the games; use the environment's own {name}")
        task = self._task
        kind = AfterstatesEnv if task.listed else PlacementsEnv if task.ms is None else KeysEnv
        results = []
        for index in range(self.num_envs):
            single = kind._around(task, self._games._core.take(np.array([index], np.int64), None))
            single.spec = self.spec
            member = getattr(single, name)
            results.append(member(*arguments, **options) if callable(member) else member)
        return tuple(results)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return an attribute of a single environment for each game, as `call` does."""
        return self.call(name)

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium 1.1 also closes an environment whose constructor raised.
        if hasattr(self, "_task"):
            self._task.screen.close()

    def __getstate__(self) -> dict[str, Any]:
        has_opponents = self._task.opponent is not None
        return vars(self) | {"_opponents": self._games._core.opponents() if has_opponents else None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._task.seat_opponents(self._games._core, vars(self).pop("_opponents", None))

    def _new_arrays(self) -> list[Any]:
        has_mask = self._task.ms is None and self._task.listed is None
        return [
            *self._games._new_observation().values(),
            self._games._new_mask() if has_mask else None,
        ]

    def _seen(self, arrays: list[Any]) -> tuple[Observation, Arrays]:
        """Return the observation, and the masks and the like for the info."""
        observation = {"board": arrays[0], "pieces": arrays[1], "state": arrays[2]}
        info = {} if arrays[3] is None else {"action_mask": arrays[3].view(np.int8)}
        if not self._task.has_extras:
            return observation, info
        more, more_info = self._task.extras(self._games._core)
        return observation | more, info | more_info

    def _shown(self, observation: Observation) -> Observation:
        if self.render_mode == "human":
            self.render()
        return observation

    def _info(self, fields: list[Any], extras: Arrays, chosen: Flags) -> Info:
        lines, score, moved = fields
        info = {"lines": lines, "score": score, "moved": moved, **extras}
        if chosen is not self._all:
            # Gymnasium has zeros for the games that gave no info.
            info = {key: (value.T * chosen).T for key, value in info.items()}
        return info | {f"_{key}": chosen.copy() for key in info}


def _game_seed(name: str, seed: Any) -> int | None:
    if seed is None:
        return None
    value = integer(name, seed, 0, MOST_SEED)
    return value if value < 2**64 else first_seed(value, seeding.np_random(value)[0])


class KeysVectorEnv(_VectorEnv):
    """A vector environment that steps `num_envs` games of `KeysEnv` together.

    It takes the options of `KeysEnv`, and also `max_episode_steps`, `autoreset_mode` and `threads`.
    With `copy=False`, each step writes the board, the pieces, the state and the mask over those of
    the previous step, instead of making new arrays.

    `reset` takes a list with a seed for each game, or one number from which their seeds are derived
    as in `batch.Games`.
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
    """A vector environment that steps `num_envs` games of `PlacementsEnv` together.

    It also takes the options that `KeysVectorEnv` adds.
    """

    def __init__(
        self, num_envs: int = 1, rules: Rules | str = "guideline", **options: Unpack[_Options]
    ) -> None:
        super().__init__(num_envs, rules, None, **options)

    def action_masks(self) -> Flags:
        """Return an array that says, for each game and each action, if the action is legal."""
        return self._games.mask()

    def placements(
        self, *, rows: int | None = None, features: Iterable[str] | None = None
    ) -> batch.Placements:
        """Return every placement in each game, with its action, resulting board and features."""
        return self._games.placements(rows=rows, features=features)


class AfterstatesVectorEnv(_VectorEnv):
    """A vector environment that steps `num_envs` games of `AfterstatesEnv` together.

    It also takes the options that `KeysVectorEnv` adds.
    """

    def __init__(
        self,
        num_envs: int = 1,
        rules: Rules | str = "guideline",
        *,
        features: Iterable[str] | None = None,
        max_placements: int | None = None,
        **options: Unpack[_Options],
    ) -> None:
        super().__init__(num_envs, rules, None, (features, max_placements), **options)

    def action_masks(self) -> Flags:
        """Return an array that says, for each game, which indices of its list have a placement."""
        counts = np.diff(self._games.placements(rows=0, features=()).starts)
        return np.arange(self._task.actions) < counts[:, None]
