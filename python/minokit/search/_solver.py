"""Perfect clears."""

from collections.abc import Callable, Iterable

from minokit import _native
from minokit._checks import function, integer, thread_count
from minokit._native import Board, Piece

_MOST_SOLUTIONS = 100_000


def perfect_clear(
    board: Board, queue: str | Iterable[str], *, lines: int = 4, hold: bool = True
) -> list[Piece] | None:
    """Return a list of placements that leaves `board` empty, or `None` if there is none.

    The solution clears as few rows as possible, and never more than `lines`. No piece in it reaches
    above the rows that are still to be cleared. `hold` has an effect only if the rules allow
    holding. If a piece is already in hold, put it first in `queue`. The last piece may be played
    from the hold. Rows that are full at the start clear with the first piece, and at the top of the
    board the rules apply as in a game.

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
    """Return every solution to the problem that `perfect_clear` solves, or the first `limit`.

    Two solutions differ in the cells that their pieces cover or in the order of the pieces. Those
    that clear fewer rows come first. If you give no limit and there are more than 100,000, this
    raises `ValueError`. Use `fumen.from_solutions` to turn them into pictures.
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
    """Return how many of a pattern's queues have a `perfect_clear`, and how many queues it has.

    A pattern stands for a set of queues. It is made of parts with commas between them. `T` is that
    piece, `*` is any piece, `[SZ]` is an S or a Z, and `[^T]` is any piece but a T. `*p4` is any
    four different pieces, `[IJL]p2` is two different pieces from those three, and `*!` is every
    kind once, in any order. To give several alternatives, put each on its own line or separate them
    with `;`. Together they may make up to ten million queues.

    Unlike `finder.percent`, this accepts a clear of fewer than `lines` rows, counts the queues as
    they are written, and answers 0 for a board that cannot be filled.

    `progress` is called now and then with the number of queues done so far and the total number.

    >>> mk.search.perfect_clear_rate(mk.Board.from_text("XXXXXX..../XXXXXX...."), "L,*p2", lines=2)
    (12, 42)
    """
    if progress is not None:
        function("progress", progress)
    lines = integer("lines", lines, 1, 64)
    return _native._perfect_clear_rate(board, pattern, lines, hold, thread_count(threads), progress)
