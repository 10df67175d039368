"""Finding every placement on many boards in one call."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minokit import _native
from minokit._checks import integer, thread_count
from minokit._native import Board, Rules
from minokit.batch import _arrays

FEATURES = tuple(_native._layout(Rules())[5])


@dataclass(frozen=True, eq=False)
class Placements:
    """Arrays with one entry for each placement, board after board, in the order of `placements`.

    The entries of board i run from `starts[i]` up to `starts[i + 1]`, and `index` gives the board
    of each entry. `kind` (a number among `kinds`), `x`, `y`, `rotation` and `spin` describe the
    piece. `lines` is the number of rows that it clears, and `action` is its number for
    `Games.place`. `boards`, `heights` (of each column) and `features` (named by `FEATURES`)
    describe the board after the piece has locked.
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

    def __len__(self) -> int:
        return len(self.index)

    def best(self, values: ArrayLike) -> NDArray[np.int64]:
        """Return the `action` with the highest of `values` on each board. The first wins a tie.

        A board with no placements gets action 0, which does nothing in a game that has none.
        """
        values, starts = np.asarray(values), self.starts[:-1]
        if values.shape != (len(self),):
            raise ValueError(f"values must have the shape ({len(self)},), not {values.shape}")
        if values.dtype.kind not in "biuf":
            raise TypeError(f"values must hold numbers, not {values.dtype}")
        if (is_nan := values != values).any():
            raise ValueError(f"values[{is_nan.argmax()}] is not a number")
        counts, actions = np.diff(self.starts), np.zeros(len(starts), np.int64)
        if len(starts := starts[counts > 0]):
            highest = np.repeat(np.maximum.reduceat(values, starts), counts[counts > 0])
            winners = np.flatnonzero(values == highest)
            actions[counts > 0] = self.action[winners[np.searchsorted(winners, starts)]]
        return actions


def table(arrays: list[Any]) -> Placements:
    counts, moves, actions, boards, heights, features = arrays
    starts = np.concatenate([[0], np.cumsum(counts)])
    kind, x, y, rotation, spin, lines = moves.T
    index = np.repeat(np.arange(len(counts)), counts)
    return Placements(
        starts, index, kind, x, y, rotation, spin, lines, actions, boards, heights, features
    )


def placements(
    boards: Sequence[Board] | ArrayLike,
    kinds: str | Sequence[str] | ArrayLike,
    rules: Rules | str | None = None,
    *,
    rows: int | None = None,
    threads: int = 1,
) -> Placements:
    """Return every placement of a new piece on each of `boards`, with the board after it.

    `boards` is a list of `Board` objects, or an array indexed `[board, y, x]`. `kinds` is one kind
    for all the boards, or one kind for each board, given as a queue or as numbers. The resulting
    boards are cut to their lowest `rows` rows, and `rows=0` skips making them. The rules default to
    those of the boards, or else to `guideline`.

    >>> found = mk.batch.placements([mk.Board()] * 2, "OT")
    >>> found.starts.tolist(), found.features.shape
    ([0, 9, 43], (43, 11))
    """
    first = boards[0] if isinstance(boards, list | tuple) and boards else None
    ruleset = (
        Rules(rules) if rules is not None else first.rules if isinstance(first, Board) else Rules()
    )
    is_list = isinstance(boards, list | tuple) and (not boards or isinstance(first, Board))
    given: Any = boards
    given = list(given) if is_list else _arrays.cells("boards", given, ruleset, ("boards",))
    rows = ruleset.height if rows is None else integer("rows", rows, 0, ruleset.height)
    threads = thread_count(threads)
    return table(
        _native._afterstates(given, _numbers(kinds, ruleset, len(given)), ruleset, rows, threads)
    )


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
