"""Searches for setups, spins and combos."""

from collections.abc import Iterable

from minokit import _native
from minokit._checks import instance, integer
from minokit._drawn import Drawn
from minokit._native import Board, Piece
from minokit.draw._svg import sheet
from minokit.finder._arguments import Progress, asked, running
from minokit.finder._build import Build, trusted

# By default, `spin` may build this many rows above the stack, for the roof of a slot.
_ROOF_ROWS = 2


class Combo(Drawn[Piece]):
    """The placements of a combo, which a notebook draws. The first of them locks on `board`."""

    def __init__(self, board: Board, placements: list[Piece]) -> None:
        super().__init__(placements)
        self.board = board

    def _repr_svg_(self) -> str | None:
        pages = _native._pages_of_moves(self.board, self)
        return sheet(f"pieces in a row: {len(self)}", pages) if self else None


def setup(
    board: Board,
    fill: Board,
    margin: Board,
    pattern: str,
    *,
    hold: bool = True,
    combination: bool = False,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Build]:
    """Return the ways to fill a shape with pieces, as builds on `board`.

    `fill` and `margin` are boards whose filled cells mark two areas. A build must cover every cell
    of `fill`, and may also cover cells of `margin`, but no others. Each of its pieces covers at
    least one cell of `fill`. Builds that would look the same in colour are listed only once.

    By default, some queue of `pattern` must be able to play the build, putting its other pieces in
    the margin, until it has run out of pieces or of room. With `combination=True`, it is enough for
    some queue to contain the build's pieces, in any order.

    >>> box, empty = mk.Board.from_text("XXXX....../XXXX......"), mk.Board()
    >>> for build in mk.finder.setup(empty, box, empty, "[IO][IO]"):
    ...     print([kind for kind, _ in build.pieces])
    ['I', 'I']
    ['O', 'O']
    """
    areas = instance("fill", fill, Board), instance("margin", margin, Board)
    found = _native._setup(
        asked(board, pattern, hold), *areas, combination, running(threads, progress)
    )
    return Drawn(trusted(board, found))


def spin(
    board: Board,
    pattern: str,
    *,
    lines: int = 2,
    height: int | None = None,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Build]:
    """Return the builds whose last piece spins and clears at least `lines` rows, smallest first.

    Each build uses some of the pieces of one queue of `pattern`, in any order, and has no piece
    that could be left out. Mini spins count. All the cells of a build are in the lowest `height`
    rows. By default, `height` is two more than the height of the stack or than `lines`, whichever
    is greater.

    >>> board = mk.Board.from_text("X........./XX......../X..XXXXXXX/XX.XXXXXXX")
    >>> print(mk.finder.spin(board, "IT")[0].picture)
    IIII......
    X.........
    XXT.......
    XTTXXXXXXX
    XXTXXXXXXX
    """
    question, lines = asked(board, pattern, False), integer("lines", lines, 0, 5)
    if height is None:
        height = min(max(len(board.rows), lines, 1) + _ROOF_ROWS, board.rules.height)
    found = _native._spin(
        question, lines, integer("height", height, 1, 64), running(threads, progress)
    )
    return Drawn(trusted(board, found))


def ren(
    board: Board, queue: str | Iterable[str], *, hold: bool = True, progress: Progress | None = None
) -> list[Piece]:
    """Return the placements that make the longest possible combo, which players also call ren.

    In a combo every piece clears a row, and here it must begin with the first piece played. Any
    rows that are already full on the board are cleared before that piece.

    >>> board = mk.Board.from_text("XXXXXX..../XXXXXX..../XXXXXXXXX.")
    >>> len(mk.finder.ren(board, "TIL"))
    3
    """
    found = _native._ren(instance("board", board, Board), queue, hold, running(1, progress))
    return Combo(*found)
