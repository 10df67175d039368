"""Games that step together."""

import math
import operator
import secrets
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minokit import _native
from minokit._checks import instance, integer, number, thread_count
from minokit._enums import Action
from minokit._native import Game, Piece, Position, Rules
from minokit.batch import _arrays
from minokit.batch._arrays import Bytes
from minokit.batch._evaluation import Evaluate
from minokit.batch._features import feature_names
from minokit.batch._placements import Placements, table
from minokit.batch._positions import Positions, wrap
from minokit.batch._rewinding import all_or_nothing
from minokit.search._bot import checked_settings
from minokit.types import Goal, Observation, ObservationKey, Weights

WAIT = len(Action)
"""The action of `Games.apply` that presses no key."""
STATE = tuple(_native._layout(Rules())[4])
"""The columns of an observation's "state"."""
MOST_MS = 1000
_MOST_COPIES = 1_000_000

Seeds = SupportsIndex | Iterable[SupportsIndex | None] | None


@dataclass(frozen=True, eq=False)
class Step:
    """The result of one step of a batch. Each array has one entry for each game.

    `moved` says whether the game's action had any effect, and `over` whether the game has ended.
    `lines` and `score` are the rows cleared and the points earned in this step. `attack` is the
    rows of garbage earned, and `sent` is those that were left after cancelling waiting garbage.
    """

    moved: NDArray[np.bool_]
    lines: NDArray[np.int64]
    score: NDArray[np.int64]
    attack: NDArray[np.int64]
    sent: NDArray[np.int64]
    over: NDArray[np.bool_]


class Games:
    """A batch of `count` games, all of which are stepped by one call, on up to `threads` threads.

    Each game plays exactly as a single `Game` with the same seed would. If `seed` is a list, game
    i has the seed `seed[i]`. If it is one number, each game's seed is derived from that, in such a
    way that batches with different seeds have unrelated games. `games[i].seed` gives it.

    `games[i]` returns a copy of game i, and `games[i] = game` copies a game into the batch. If a
    call raises an exception, even at Ctrl-C, no game has moved. Undoing a step can take as long as
    128 calls of `apply`. A call that overlaps another thread's step, `observe` or `mask` raises
    `RuntimeError`. Arrays that you give as `out` must be C-contiguous and writable.
    """

    def __init__(
        self, count: int, rules: Rules | str = "guideline", *, seed: Seeds = None, threads: int = 1
    ) -> None:
        count, threads = integer("count", count, 1, 2**62), thread_count(threads)
        first = secrets.randbits(62) if seed is None else seeds(seed, count)
        self._core = _native._Games(count, rules, first)
        self._core.set_threads(threads)
        self._measure()

    @classmethod
    def from_games(cls, games: Iterable[Game], *, threads: int = 1) -> Self:
        """Return a batch of copies of `games`, of which there may be up to a million.

        All the games must have the same rules.
        """
        threads = thread_count(threads)
        if len(given := list(islice(games, _MOST_COPIES + 1))) > _MOST_COPIES:
            raise ValueError(f"games must end within {_MOST_COPIES} items")
        batch = cls._around(_native._Games.of(given))
        batch._core.set_threads(threads)
        return batch

    @property
    def rules(self) -> Rules:
        """The rules that all the games share."""
        return self._core.rules

    @property
    def action_shape(self) -> tuple[int, ...]:
        """How many values there are for each of the five choices that describe a placement.

        The choices are whether it uses hold, its spin, its rotation state, its leftmost column and
        its lowest row. An action for `place` is a flat index into an array of this shape, as
        `numpy.ravel_multi_index` computes it. Under `moves="hard-drop"`, the spin and the row have
        only one value each.
        """
        return self._action_shape

    @property
    def positions(self) -> Positions:
        """The position of each game, as a search starts from it. It has the batch's threads.

        A game that is over, or between two pieces, has a position with no moves. Between pieces,
        its queue is empty too.
        """
        return wrap(self._core.positions())

    def apply(self, actions: ArrayLike, *, ms: float = 0) -> Step:
        """Give each game one `Action`, or `WAIT` for no input, and then let time pass.

        `ms` is that time in milliseconds, and may be at most 1000.
        """
        return all_or_nothing(self._core, self._step, actions, number("ms", ms, 0, MOST_MS))

    def place(self, actions: ArrayLike) -> Step:
        """Play one placement in each game, given as a number (see `action_shape`).

        An action that is not legal according to `mask` does nothing.
        """
        return all_or_nothing(self._core, self._step, actions, None)

    def receive(self, rows: ArrayLike) -> None:
        """Give each game an attack of so many rows of garbage, which waits to enter its board.

        To play two batches against each other, use `Matches`.
        """
        all_or_nothing(self._core, self._core.receive, _arrays.vector("rows", rows, len(self)))

    def reset(self, where: ArrayLike | None = None, *, seed: Seeds = None) -> None:
        """Restart on an empty board the games for which `where` is true, or by default all.

        If you give no `seed`, each game's new seed is derived from its last one, so a whole run can
        be repeated exactly.
        """
        all_or_nothing(self._core, self._restart, where, seed)

    def observe(self, out: Mapping[Any, Bytes] | None = None) -> Observation:
        """Return what a player sees of each game, as a dictionary of three arrays.

        - "board" has 0 for an empty cell, 1 for a filled one and 2 for the falling piece. Its rows
          reach to just above the place where pieces spawn.
        - "pieces" has the piece in play, the held piece and the previews, numbered as in `kinds`.
        - "state" has the values that `STATE` names. A value above 255 is given as 255.

        The arrays are new, unless you pass a dictionary of arrays to write into as `out`.
        """
        if out is None:
            arrays = self._new_observation()
        elif not isinstance(out, Mapping) or out.keys() != self._shapes.keys():
            raise TypeError(f"out must be a dict with the keys {', '.join(self._shapes)}")
        else:
            arrays = {
                key: _arrays.writable(f"out[{key!r}]", out[key], shape, np.uint8)
                for key, shape in self._shapes.items()
            }
        self._core.observe([*arrays.values(), None])
        return arrays

    def mask(self, out: NDArray[np.bool_] | None = None) -> NDArray[np.bool_]:
        """Return an array that says, for each game and each action of `place`, if it is legal."""
        out = self._new_mask().view(np.bool_) if out is None else out
        shape = len(self), math.prod(self._action_shape)
        self._core.observe([None, None, None, _arrays.writable("out", out, shape, np.bool_)])
        return out

    def legal_actions(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return `starts` and `actions`, which list what `mask` marks, and take far less time.

        The legal actions of game i are `actions[starts[i] : starts[i + 1]]`, in rising order.
        """
        starts, actions = self._core.legal_actions()
        return starts, actions

    def placements(
        self, *, rows: int | None = None, features: Iterable[str] | None = None
    ) -> Placements:
        """Return every placement in each game, including those that use hold.

        The arguments and the result are like those of `batch.placements`.
        """
        height = self.rules.height
        rows = height if rows is None else integer("rows", rows, 0, height)
        return table(self._core.afterstates(rows, feature_names(features)), len(self))

    def take(self, indices: ArrayLike, *, seed: Seeds = None) -> Self:
        """Return a new batch with a copy of each game in `indices`. An index may be repeated.

        With a `seed`, whatever the player cannot see is drawn again in each copy, as by
        `game.copy(seed=...)`. The copies' seeds come from `seed` as those of a new batch do.
        """
        if len(shape := _arrays.as_array("indices", indices).shape) != 1 or not shape[0]:
            raise ValueError(f"indices must have the shape (1 or more,), not {shape}")
        chosen = _arrays.vector("indices", indices, shape[0])
        return self._around(
            self._core.take(chosen, None if seed is None else seeds(seed, shape[0]))
        )

    def action_of(self, index: SupportsIndex, piece: Piece) -> int:
        """Return the action that plays `piece` in game `index`.

        Raises `IllegalMoveError` if the piece is not one of that game's placements.
        """
        return self._core.action_of(self._place_of(index), piece)

    def piece_of(self, index: SupportsIndex, action: SupportsIndex) -> Piece:
        """Return the placement that `action` stands for in game `index`.

        Raises `IllegalMoveError` if the action is not legal in that game.
        """
        last = math.prod(self._action_shape) - 1
        return self._core.piece_of(self._place_of(index), integer("action", action, 0, last))

    def suggest(
        self,
        *,
        goal: Goal | None = None,
        nodes: int = 1000,
        weights: Weights | None = None,
        evaluate: Evaluate | None = None,
    ) -> NDArray[np.int64]:
        """Return the action that the bot, `search.suggest`, would play in each game.

        A game that is over gets the action 0. Each call of `evaluate` is given positions from all
        the games that are still being searched, and their `root` says which game each is from.
        """
        return self._opinions(goal, nodes, weights, evaluate)[0]

    def analyse(
        self,
        *,
        goal: Goal | None = None,
        nodes: int = 1000,
        weights: Weights | None = None,
        evaluate: Evaluate | None = None,
    ) -> NDArray[np.float32]:
        """Return the bot's value for each entry of `placements()`, as in `search.analyse`."""
        return self._opinions(goal, nodes, weights, evaluate)[1]

    def __len__(self) -> int:
        return len(self._core)

    def __getitem__(self, index: SupportsIndex) -> Game:
        return self._core.game(self._place_of(index))

    def __setitem__(self, index: SupportsIndex, game: Game) -> None:
        self._core.set_game(self._place_of(index), instance("game", game, Game))

    def __repr__(self) -> str:
        return f"<Games {len(self)} of {self.rules!r}>"

    def __copy__(self) -> Self:
        return deepcopy(self)

    def __getstate__(self) -> _native._Games:
        return self._core

    def __setstate__(self, core: _native._Games) -> None:
        self._core = core
        self._measure()

    @classmethod
    def _around(cls, core: _native._Games) -> Self:
        batch = cls.__new__(cls)
        batch.__setstate__(core)
        return batch

    def _opinions(
        self, goal: Goal | None, nodes: int, weights: Weights | None, evaluate: Evaluate | None
    ) -> list[NDArray[Any]]:
        settings = checked_settings(goal=goal, weights=weights, nodes=nodes, evaluate=evaluate)
        return self._core.positions().opinions(settings)

    def _place_of(self, index: SupportsIndex) -> int:
        if not -len(self) <= (place := operator.index(index)) < len(self):
            raise IndexError(f"the games are numbered from 0 to {len(self) - 1}")
        return place % len(self)

    def _measure(self) -> None:
        rows, pieces, actions, *_ = _native._layout(self.rules)
        self._action_shape, count = tuple(actions), len(self)
        self._shapes: dict[ObservationKey, tuple[int, ...]] = {
            "board": (count, rows, self.rules.width),
            "pieces": (count, pieces),
            "state": (count, len(STATE)),
        }

    def _new_observation(self) -> Observation:
        return {key: np.empty(shape, np.uint8) for key, shape in self._shapes.items()}

    def _new_mask(self) -> Bytes:
        count, actions = len(self), math.prod(self._action_shape)
        _native._check_room(count, actions, "masks")
        return np.empty((count, actions), np.uint8)

    def _restart(
        self, where: ArrayLike | None, seed: Seeds, positions: list[Position | None] | None = None
    ) -> None:
        chosen = None if where is None else _arrays.flags("where", where, len(self))
        self._core.restart(None if seed is None else seeds(seed, len(self)), chosen, positions)

    def _step(self, actions: ArrayLike, ms: float | None) -> Step:
        return Step(*self._core.step(_arrays.vector("actions", actions, len(self)), ms))


def seeds(seed: Any, count: int) -> Any:
    """Return `seed` as the native module takes it: one number, or a list."""
    is_many = (
        isinstance(seed, Iterable)
        and not isinstance(seed, str | bytes)
        and getattr(seed, "ndim", None) != 0
    )
    if is_many:
        _native._check_room(count, 100, "seeds")
    return list(islice(seed, count + 1)) if is_many else seed
