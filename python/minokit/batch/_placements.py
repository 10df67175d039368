"""Finding every placement on many boards in one call."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minokit import _native
from minokit._checks import integer, thread_count
from minokit._native import Board, Rules
from minokit.batch import _arrays
from minokit.batch._features import feature_names


def _no_counts() -> NDArray[np.int64]:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Placements:
    """The placements on many boards, as a set of arrays with one entry for each placement.

    The entries of board 0 come first, then those of board 1, and so on. Within a board they are in
    the order of its `placements` method. Board i has the entries from `starts[i]` up to
    `starts[i + 1]`, and `index` gives the board of each entry.

    - `kind` (numbered as in `kinds`), `x`, `y`, `rotation` and `spin` describe the piece.
    - `action` is the number that plays the placement in `Games.place`.
    - `boards`, `heights` and `features` give the cells, the column heights and the features of the
      board after the piece has locked, and before any garbage enters.
    - `lines`, `attack`, `sent` and `score` are what the placement adds to each of those totals.
    - `combo` and `back_to_back` are those two counts after the placement.
    - `entering` is the number of rows of garbage that then enter the board.
    - `over` says whether the placement ends the game, as far as the player can tell.
    """

    starts: NDArray[np.int64]
    index: NDArray[np.int64]
    kind: NDArray[np.int8]
    x: NDArray[np.int8]
    y: NDArray[np.int8]
    rotation: NDArray[np.int8]
    spin: NDArray[np.int8]
    lines: NDArray[np.int8]
    action: NDArray[np.int64]
    boards: NDArray[np.uint8]
    heights: NDArray[np.uint8]
    features: NDArray[np.float32]
    over: NDArray[np.bool_] = field(default_factory=lambda: np.zeros(0, np.bool_))
    attack: NDArray[np.int64] = field(default_factory=_no_counts)
    sent: NDArray[np.int64] = field(default_factory=_no_counts)
    score: NDArray[np.int64] = field(default_factory=_no_counts)
    combo: NDArray[np.int64] = field(default_factory=_no_counts)
    back_to_back: NDArray[np.int64] = field(default_factory=_no_counts)
    entering: NDArray[np.int64] = field(default_factory=_no_counts)

    def __len__(self) -> int:
        return len(self.index)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An earlier release's pickle lacks the fields that have a default.
        vars(self).update(vars(Placements(**state)))

    def best(self, values: ArrayLike) -> NDArray[np.int64]:
        """Given a value for each entry, return for each board the `action` with the highest value.

        In a tie, the first entry wins. A board with no placements gets the action 0, which does
        nothing in such a game.
        """
        rows = self.best_rows(values)
        return np.where(rows < 0, 0, self.action[rows]) if len(self) else np.zeros_like(rows)

    def best_rows(self, values: ArrayLike) -> NDArray[np.int64]:
        """Do the same as `best`, but return the index of each chosen entry, not its action.

        A board with no placements gets −1.
        """
        values, starts = np.asarray(values), self.starts[:-1]
        if values.shape != (len(self),):
            raise ValueError(f"values must have the shape ({len(self)},), not {values.shape}")
        if values.dtype.kind not in "biuf":
            raise TypeError(f"values must hold numbers, not {values.dtype}")
        if (is_nan := values != values).any():
            raise ValueError(f"values[{is_nan.argmax()}] is not a number")
        counts, rows = np.diff(self.starts), np.full(len(starts), -1, np.int64)
        if len(starts := starts[counts > 0]):
            highest = np.repeat(np.maximum.reduceat(values, starts), counts[counts > 0])
            winners = np.flatnonzero(values == highest)
            rows[counts > 0] = winners[np.searchsorted(winners, starts)]
        return rows


def table(arrays: list[Any], boards_given: int) -> Placements:
    index, moves, actions, boards, heights, features, outcomes = arrays
    starts = np.searchsorted(index, np.arange(boards_given + 1)).astype(np.int64, copy=False)
    kind, x, y, rotation, spin, lines, over, _ = moves.T
    return Placements(
        starts,
        index,
        kind,
        x,
        y,
        rotation,
        spin,
        lines,
        actions,
        boards,
        heights,
        features,
        over.view(np.bool_),
        *outcomes.T,
    )


def placements(
    boards: Sequence[Board] | ArrayLike,
    kinds: str | Sequence[str] | ArrayLike,
    rules: Rules | str | None = None,
    *,
    rows: int | None = None,
    features: Iterable[str] | None = None,
    threads: int = 1,
) -> Placements:
    """Return every placement of a new piece on each of `boards`, with the board that results.

    `boards` is a list of `Board` objects, or an array indexed `[board, y, x]`. `kinds` is either
    one kind to place on all the boards, or one kind for each board, given as a queue such as "OT"
    or as numbers. Each piece is played as if it were the only piece of a new game. The rules
    default to those of the boards, or else to `guideline`.

    With `rows`, the resulting boards are cut to that many of their lowest rows, and `rows=0` saves
    the work of making them. `features` names the measurements to make of each result, such as
    "holes". The default is `FEATURES`.

    >>> found = mk.batch.placements([mk.Board()] * 2, "OT")
    >>> found.starts.tolist(), found.features.shape
    ([0, 9, 43], (43, 11))
    """
    given, ruleset = _boards(boards, rules)
    rows = ruleset.height if rows is None else integer("rows", rows, 0, ruleset.height)
    names, threads = feature_names(features), thread_count(threads)
    numbers = _numbers(kinds, ruleset, len(given))
    return table(_native._afterstates(given, numbers, ruleset, rows, names, threads), len(given))


def features(
    boards: Sequence[Board] | ArrayLike,
    rules: Rules | str | None = None,
    *,
    features: Iterable[str] | None = None,
) -> NDArray[np.float32]:
    """Measure each of `boards` as it stands, and return a row of features for each.

    The arguments mean the same as those of `placements`. No piece is placed, so the features of
    moves, such as `landing_height`, are 0.

    >>> board = mk.Board.from_text("XX......../X.........")
    >>> mk.batch.features([board], features=["holes"]).tolist()
    [[1.0]]
    """
    return _native._boards(*_boards(boards, rules)).features(feature_names(features))


def _boards(boards: Any, rules: Rules | str | None) -> tuple[Any, Rules]:
    """Return `boards` as the native module takes them, and their rules."""
    first = boards[0] if isinstance(boards, list | tuple) and boards else None
    ruleset = (
        Rules(rules) if rules is not None else first.rules if isinstance(first, Board) else Rules()
    )
    is_list = isinstance(boards, list | tuple) and (not boards or isinstance(first, Board))
    return list(boards) if is_list else _arrays.cells(
        "boards", boards, ruleset, ("boards",)
    ), ruleset


def _numbers(kinds: Any, rules: Rules, count: int) -> _arrays.Bytes:
    names = _arrays.kinds(rules)
    if isinstance(kinds, str) or (
        isinstance(kinds, list | tuple) and all(isinstance(kind, str) for kind in kinds)
    ):
        numbers = [names.index(kind) for kind in _native._queue(kinds, rules)]
        kinds = np.full(count, numbers[0]) if len(numbers) == 1 else np.array(numbers, np.int64)
    array = _arrays.vector("kinds", kinds, count)
    _arrays.check_range("kinds", array, 2, len(names) - 1)
    return array.astype(np.uint8)
