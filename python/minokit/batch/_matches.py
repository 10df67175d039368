"""Matches of two players that step together."""

import math
import secrets
import threading
from collections.abc import Callable
from typing import Any, Self, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minokit import _native
from minokit._native import Match, Rules
from minokit.batch import _arrays
from minokit.batch._arrays import Bytes
from minokit.batch._games import Games, Step
from minokit.types import MatchObservation, Observation

_Result = TypeVar("_Result")


def versus_view(own: _native._Games, other: Observation) -> dict[Any, Bytes]:
    """Return what the players of `own` see besides their games, given the `other`'s observation."""
    attacks = own.attacks().reshape(len(own), -1)
    return {"attacks": attacks, "opponent_board": other["board"], "opponent_state": other["state"]}


class Matches:
    """A batch of `count` two-player matches.

    Each goes as a `Match` with no clock does: both players place a piece at the same time, and then
    each receives the other's attacks. A player who gives an action that `mask` does not allow
    forfeits. `matches[i]` returns a copy of match i, as a `Match`.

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
        self._seat(*(Games(count, rules, seed=0, threads=threads) for _ in range(2)))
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
        return self._results()[0]

    @property
    def winner(self) -> NDArray[np.int64]:
        """The winner of each match, 0 or 1, or −1 if the match is still going or was drawn."""
        return self._results()[1]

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

    def take(self, indices: ArrayLike, *, seed: SupportsIndex | None = None) -> Self:
        """Return a new batch with a copy of each match in `indices`. See `Games.take`."""
        count = _arrays.as_array("indices", indices).size
        seeds = None if seed is None else _native._seeds(seed, 2 * count)
        taken = type(self).__new__(type(self))
        with self._turn:
            players = enumerate(self._players)
            taken._seat(
                *(own.take(indices, seed=seeds and seeds[side::2]) for side, own in players)
            )
        return taken

    def observe(self) -> MatchObservation:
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
        return self._count

    def __getitem__(self, index: SupportsIndex) -> Match:
        with self._turn:
            return Match.from_games(self._players[0][index], self._players[1][index])

    def __repr__(self) -> str:
        return f"<Matches {len(self)} of {self._players[0].rules!r}>"

    def __copy__(self) -> Self:
        return self.take(np.arange(len(self)))

    def __getstate__(self) -> tuple[tuple[Games, Games]]:
        # A pickler reads the games only after this has returned, so it is given copies.
        return (self.__copy__()._players,)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._seat(*state[0])
        # Pickles of version 2 have the forfeits apart from the games.
        for side, index in np.argwhere(state[1]) if state[1:] else ():
            self._players[side]._core.forfeit(index)

    def _seat(self, first: Games, second: Games) -> None:
        self._players, self._count = (first, second), len(first)
        self._last_action, self._turn = math.prod(first.action_shape) - 1, threading.RLock()

    def _results(self) -> list[NDArray[Any]]:
        with self._turn:
            return self._players[0]._core.results_against(self._players[1]._core)

    def _all_or_nothing(self, call: Callable[..., _Result], *arguments: object) -> _Result:
        """Do for both players what `all_or_nothing` does for one, while other threads wait."""
        marks: list[tuple[_native._Games, int]] = []
        try:
            with self._turn:
                marks = [(games._core, games._core.mark()) for games in self._players]
                return call(*arguments)
        except BaseException:
            with self._turn:
                for core, mark in marks:
                    core.rewind(mark)
            raise

    def _place(self, actions: list[NDArray[np.int64]]) -> Step:
        steps = self._players[0]._core.play_against(self._players[1]._core, actions)
        return Step(*map(np.stack, zip(*steps, strict=True)))

    def _reset(self, where: ArrayLike | None, seeds: list[int] | None) -> None:
        for side, games in enumerate(self._players):
            games._restart(where, seeds and seeds[side::2])
