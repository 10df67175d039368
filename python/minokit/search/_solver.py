"""Perfect clears."""

from collections.abc import Callable, Iterable

from minokit import _native
from minokit._checks import integer, thread_count
from minokit._native import Board, Piece

_MOST_SOLUTIONS = 100_000


def perfect_clear(
    board: Board, queue: str | Iterable[str], *, lines: int = 4, hold: bool = True
) -> list[Piece] | None:
    """Return placements that empty `board` by clearing at most `lines` rows, or `None`.

    It clears as few rows as it can, and no piece stands above those that are still to be cleared.
    `hold` counts only if the rules have one; put a held piece first in `queue`.

    >>> board = mk.Board.from_text("XXXXXX..../XXXXXX....")
    >>> [piece.kind for piece in mk.search.perfect_clear(board, "LTL")]
    ['L', 'L']
    """
    return next(iter(perfect_clears(board, queue, lines=lines, hold=hold, limit=1)), None)


def perfect_clears(
    board: Board,
    queue: str | Iterable[str],
    *,
    lines: int = 4,
    hold: bool = True,
    limit: int | None = None,
) -> list[list[Piece]]:
    """Return every answer to `perfect_clear`, or the first `limit`. They differ in cells or order.

    With no limit, more than 100,000 raise `ValueError`. `fumen.from_solutions` draws them.
    """
    return solutions(board, queue, lines, hold, limit, None)


def solutions(
    board: Board,
    queue: str | Iterable[str],
    lines: int,
    hold: bool,
    limit: int | None,
    tick: Callable[[], object] | None,
) -> list[list[Piece]]:
    """Return `perfect_clears`, and call `tick` now and then meanwhile."""
    most = _MOST_SOLUTIONS + 1 if limit is None else integer("limit", limit, 0, _MOST_SOLUTIONS)
    found = _native._perfect_clears(board, queue, integer("lines", lines, 1, 64), hold, most, tick)
    if len(found) > _MOST_SOLUTIONS:
        raise ValueError(f"there are more than {_MOST_SOLUTIONS} solutions; give a limit")
    return found


def perfect_clear_rate(
    board: Board,
    pattern: str,
    *,
    lines: int = 4,
    hold: bool = True,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[int, int]:
    """Return how many queues of `pattern` have a `perfect_clear`, and how many it has in all.

    A pattern is of parts such as `T`, `*`, `[SZ]`, `[^T]`, `*p4`, `[IJL]p2` and `*!`, with commas
    between them. Alternatives stand on lines of their own or after a `;`, and may make ten million
    queues together. `progress` is given how far it has come, counted in queues, and their number.

    >>> mk.search.perfect_clear_rate(mk.Board.from_text("XXXXXX..../XXXXXX...."), "L,*p2", lines=2)
    (12, 42)
    """
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    lines = integer("lines", lines, 1, 64)
    return _native._perfect_clear_rate(board, pattern, lines, hold, thread_count(threads), progress)
