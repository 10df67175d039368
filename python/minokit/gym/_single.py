"""Environments of one game."""

import secrets
from collections.abc import Iterable
from typing import Any, Self

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from minokit import _native
from minokit._checks import integer, number
from minokit._native import Game, IllegalMoveError, Piece, Position, Rules
from minokit.batch._games import MOST_MS, Games
from minokit.batch._rewinding import all_or_nothing
from minokit.gym._task import (
    METADATA,
    MOST_SEED,
    PlainSpec,
    Task,
    check_options,
    first_seed,
    start_of,
)
from minokit.types import RewardName

Observation = dict[str, NDArray[Any]]


class _Env(gymnasium.Env[Observation, Any]):
    metadata = METADATA
    spec: Any = PlainSpec()

    def __init__(self, task: Task, core: _native._Games | None = None) -> None:
        self._task, self.render_mode = task, task.screen.mode
        self.observation_space, self.action_space = (
            task.observation_space,
            spaces.Discrete(task.actions),
        )
        self._core = core or _native._Games(1, task.rules, 0)
        if core is None:
            self._core.set_schedule(task.garbage, 0, False)
            task.seat_opponents(self._core)
        # The generator that seeded the games. A caller may replace `np_random` with another.
        self._source: np.random.Generator | None = None
        self._is_seeded = False

    @classmethod
    def _around(cls, task: Task, core: _native._Games) -> Self:
        """Return an environment that shows the one game of `core`."""
        env = cls.__new__(cls)
        _Env.__init__(env, task, core)
        return env

    @property
    def game(self) -> Game:
        """A copy of the game as it is now."""
        return self._core.game(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        check_options(options, "position")
        position = start_of("position", (options or {}).get("position"))
        return all_or_nothing(self._core, self._reset, seed, position)

    def _reset(
        self, seed: int | None, position: Position | None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = None if seed is None else integer("seed", seed, 0, MOST_SEED)
        # Gymnasium gives the seed -1 to a generator that the caller has put in.
        self._is_seeded |= seed is not None or self.np_random_seed == -1
        # Copies of an environment that was never seeded must not deal alike.
        super().reset(seed=seed if self._is_seeded else secrets.randbits(62))
        is_new = self._source is not self.np_random
        self._core.restart([first_seed(seed, self.np_random) if is_new else None], None, [position])
        self._source = self.np_random
        task = self._task
        observation, *_, info = self._core.step_one(None, task.ms, task.reward, task.listed)
        self._complete(observation, info)
        return observation, info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        return all_or_nothing(self._core, self._step, action)

    def _step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        task = self._task
        result = self._core.step_one(
            integer("action", action, 0, task.actions - 1), task.ms, task.reward, task.listed
        )
        if self.render_mode == "human" or task.has_extras:
            self._complete(result[0], result[4])
        return result

    def _complete(self, observation: Observation, info: dict[str, Any]) -> None:
        for own, extras in zip((observation, info), self._task.extras(self._core), strict=True):
            own |= {
                key: array[0] if array.ndim > 1 else array.item() for key, array in extras.items()
            }
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        return self._task.screen.render(self.game)

    def close(self) -> None:
        self._task.screen.close()

    def __getstate__(self) -> dict[str, Any]:
        has_opponents = self._task.opponent is not None
        return vars(self) | {"_opponents": self._core.opponents() if has_opponents else None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._task.seat_opponents(self._core, vars(self).pop("_opponents", None))


class KeysEnv(_Env):
    """One game, in which each step is a key press: an `Action`, or `batch.WAIT` for no key.

    After each step, `ms` milliseconds pass. `reward` says what is rewarded: "lines", "score",
    "attack" or "win". `garbage` is the mean number of rows of garbage that the agent receives for
    each piece.

    If `opponent` is a number, minokit's bot plays against the agent, and tries that many moves
    before choosing each of its own. To start from a `Position`, call
    `reset(options={"position": position})`.

    `info` has the game's "lines" and "score", and "moved", which says whether the action did
    anything. Until `reset` has been given a seed, each episode draws one from the system. After
    that, each derives its seed from the last. The render mode "human" opens a window, or prints
    the board if there is no display.
    """

    def __init__(
        self,
        rules: Rules | str = "guideline",
        *,
        reward: RewardName = "lines",
        garbage: float = 0,
        ms: float = 0,
        opponent: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(
            Task(rules, reward, garbage, number("ms", ms, 0, MOST_MS), render_mode, opponent)
        )


class PlacementsEnv(_Env):
    """One game, in which each step plays a whole placement, numbered as in `batch.Games.place`.

    The options are those of `KeysEnv`, except for `ms`. An illegal action does nothing and earns
    nothing, but it counts as a step.

    `info["action_mask"]` marks the legal actions. Its type is `int8`, as is usual in Gymnasium, so
    `~mask` does not give the illegal ones. Use `action_masks()` if you need booleans. Once the game
    is over, the mask is all zeros.
    """

    def __init__(
        self,
        rules: Rules | str = "guideline",
        *,
        reward: RewardName = "lines",
        garbage: float = 0,
        opponent: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Task(rules, reward, garbage, None, render_mode, opponent))

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal. This is `info["action_mask"]` as booleans."""
        mask = np.empty(self._task.actions, np.uint8)
        self._core.observe([None, None, None, mask])
        return mask.view(np.bool_)

    def action_of(self, piece: Piece) -> int:
        """Return the action that plays `piece`, or raise `IllegalMoveError` if there is none."""
        return self._core.action_of(0, piece)

    def piece_of(self, action: int) -> Piece:
        """Return the placement for `action`, or raise `IllegalMoveError` if it is not legal."""
        return self._core.piece_of(0, integer("action", action, 0, self._task.actions - 1))


class AfterstatesEnv(_Env):
    """One game, in which each step chooses from a list of the current placements, by its index.

    The observation describes the afterstate of each placement, which is the game just after it.
    "features" has a row for each placement, with the measurements that the option `features` names.
    "outcomes" has a row for each too, with the values that `OUTCOMES` names.

    The list is padded to `max_placements` entries. If there are more placements than that, the last
    ones are left out, `info["overflow"]` counts them, and a warning is given. The other options and
    the mask are the same as in `PlacementsEnv`.
    """

    def __init__(
        self,
        rules: Rules | str = "guideline",
        *,
        features: Iterable[str] | None = None,
        max_placements: int | None = None,
        reward: RewardName = "lines",
        garbage: float = 0,
        opponent: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(
            Task(rules, reward, garbage, None, render_mode, opponent, (features, max_placements))
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each index has a placement. This is `info["action_mask"]` as booleans."""
        return np.arange(self._task.actions) < len(self._actions())

    def action_of(self, piece: Piece) -> int:
        """Return the index of `piece` in the list, or raise `IllegalMoveError` if it is absent."""
        if (action := self._core.action_of(0, piece)) not in (actions := self._actions()):
            raise IllegalMoveError(f"{piece} is past the end of the list; raise max_placements")
        return actions.index(action)

    def piece_of(self, action: int) -> Piece:
        """Return the placement at that index, or raise `IllegalMoveError` if there is none."""
        if (index := integer("action", action, 0, self._task.actions - 1)) >= len(
            actions := self._actions()
        ):
            raise IllegalMoveError(f"action {index} is no placement: the list has {len(actions)}")
        return self._core.piece_of(0, actions[index])

    def _actions(self) -> list[int]:
        return list(np.flatnonzero(Games._around(self._core).mask())[: self._task.actions])
