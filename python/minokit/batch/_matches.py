"""Matches of two players that step together."""

import math
import secrets
import threading
from collections.abc import Callable
from copy import deepcopy
from dataclasses import fields
from typing import Any, Self, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minokit import _native
from minokit._native import Rules
from minokit.batch import _arrays
from minokit.batch._arrays import Bytes
from minokit.batch._games import Games, Step

_Result = TypeVar("_Result")

_MOST_ROWS = 1_000_000_000


def versus_view(own: _native._Games, other: dict[str, Bytes]) -> dict[str, Bytes]:
    """Return what the players of `own` see besides their games, given the `other`'s observation."""
    attacks = own.attacks().reshape(len(own), -1)
    return {"attacks": attacks, "opponent_board": other["board"], "opponent_state": other["state"]}


class Matches:
    """A batch of `count` two-player matches.

    In each step, both players place a piece at the same time, and then each receives the other's
    attack. A match ends when either game does, or when a player forfeits by giving an action that
    `mask` does not allow.

    Arrays are indexed `[player, match]`. Each player of each match has a different seed, derived
    from `seed`. If a call raises an exception, no game has moved.

    >>> matches = mk.batch.Matches(4, seed=0)
    >>> while not matches.over.all():
    ...     careless = matches.mask()[1].argmax(axis=1)
    ...     _ = matches.place([matches.players[0].suggest(nodes=0), careless])
    >>> matches.winner.tolist()
    [0, 0, 0, 0]
    """

    def __init__(
        self,
        count: int,
        rules: Rules | str = "guideline",
        *,
        seed: SupportsIndex | None = None,
        threads: int = 1,
    ) -> None:
        players = [Games(count, rules, seed=0, threads=threads) for _ in range(2)]
        self._seat(*players, forfeits=np.zeros((2, len(players[0]))))
        self.reset(seed=secrets.randbits(62) if seed is None else seed)

    @property
    def players(self) -> tuple[Games, Games]:
        """The batch of each player's games.

        Use these to call `placements` or `suggest` for one player, or to look at a single game.
        """
        return self._players

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether each match has ended."""
        return np.logical_or(*self._losses())  # type: ignore[no-any-return]

    @property
    def winner(self) -> NDArray[np.int64]:
        """The winner of each match, 0 or 1, or −1 if the match is still going or was drawn."""
        first, second = self._losses()
        return np.where(first == second, -1, first.astype(np.int64))

    def place(self, actions: ArrayLike) -> Step:
        """Play one placement for each player, in every match that has not ended."""
        if (array := _arrays.as_array("actions", actions)).shape != (2, len(self)):
            raise ValueError(f"actions must have the shape (2, {len(self)}), not {array.shape}")
        sides = [_arrays.vector(f"actions[{side}]", array[side], len(self)) for side in range(2)]
        for side, own in enumerate(sides):
            _arrays.check_range(f"actions[{side}]", own, 0, self._last_action)
        return self._all_or_nothing(self._place, sides)

    def reset(self, where: ArrayLike | None = None, *, seed: SupportsIndex | None = None) -> None:
        """Restart the matches for which `where` is true, or by default all. See `Games.reset`."""
        seeds = None if seed is None else _native._seeds(seed, 2 * len(self))
        self._all_or_nothing(self._reset, where, seeds)

    def observe(self) -> dict[str, Bytes]:
        """Return what each player sees: the arrays of `Games.observe`, and three more.

        "attacks" has the number of rows in each of the eight oldest attacks that are waiting, and
        the eighth includes any later ones. "opponent_board" and "opponent_state" are the other
        player's "board" and "state".
        """
        with self._turn:
            own = [games.observe() for games in self._players]
            seen = [
                own[side] | versus_view(games._core, own[1 - side])
                for side, games in enumerate(self._players)
            ]
        return {key: np.stack([seen[0][key], seen[1][key]]) for key in seen[0]}

    def mask(self) -> NDArray[np.bool_]:
        """Return an array that says, for each player, match and action, if the action is legal."""
        with self._turn:
            return np.stack([games.mask() for games in self._players])

    def __len__(self) -> int:
        return len(self._forfeits[0])

    def __repr__(self) -> str:
        return f"<Matches {len(self)} of {self._players[0].rules!r}>"

    def __copy__(self) -> Self:
        return deepcopy(self)

    def __getstate__(self) -> tuple[tuple[Games, Games], list[list[bool]]]:
        return self._players, self._forfeits.tolist()

    def __setstate__(self, state: tuple[tuple[Games, Games], list[list[bool]]]) -> None:
        self._seat(*state[0], forfeits=state[1])

    def _seat(self, first: Games, second: Games, *, forfeits: ArrayLike) -> None:
        self._players, self._forfeits = (first, second), np.array(forfeits, np.bool_)
        self._last_action, self._turn = math.prod(first.action_shape) - 1, threading.RLock()

    def _losses(self) -> NDArray[np.bool_]:
        with self._turn:
            over: NDArray[np.bool_] = np.stack([games._core.over() for games in self._players])
            return over | self._forfeits

    def _all_or_nothing(self, call: Callable[..., _Result], *arguments: object) -> _Result:
        """Do for both players what `all_or_nothing` does for one, while other threads wait."""
        marks: list[tuple[_native._Games, int]] = []
        try:
            with self._turn:
                forfeits = self._forfeits
                marks = [(games._core, games._core.mark()) for games in self._players]
                return call(*arguments)
        except BaseException:
            with self._turn:
                for core, mark in marks:
                    core.rewind(mark)
                    self._forfeits = forfeits
            raise

    def _place(self, actions: list[NDArray[np.int64]]) -> Step:
        ended = self.over
        steps = [
            Step(*games._core.step(own, None, np.flatnonzero(ended).tolist()))
            for games, own in zip(self._players, actions, strict=True)
        ]
        for games, other in zip(self._players, reversed(steps), strict=True):
            games._core.receive(np.minimum(other.sent, _MOST_ROWS))
        both: dict[str, Any] = {
            item.name: np.stack([getattr(step, item.name) for step in steps])
            for item in fields(Step)
        }
        self._forfeits = self._forfeits | ~(both["moved"] | ended)
        both["over"] = self._losses()
        return Step(**both)

    def _reset(self, where: ArrayLike | None, seeds: list[int] | None) -> None:
        for side, games in enumerate(self._players):
            games._restart(where, seeds and seeds[side::2])
        self._forfeits = self._forfeits & (where is not None and ~np.asarray(where))
