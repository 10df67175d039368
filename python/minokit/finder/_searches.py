"""Searches for setups, spins and combos."""

from collections.abc import Iterable, Sequence

from minokit import _native
from minokit._checks import instance, integer
from minokit._drawn import Drawn
from minokit._native import Board, Piece
from minokit.draw._svg import sheet
from minokit.finder._arguments import Progress, asked, running
from minokit.finder._build import Build, trusted
from minokit.finder._queues import count_of, cut
from minokit.finder._sets import Queues
from minokit.finder._share import share

# By default, `spin` may build this many rows above the stack, for the roof of a slot.
_ROOF_ROWS = 2
_MOST_RANKED = 1_000_000


class Spins(Drawn[Build]):
    """The builds of `spin`, and if they were ranked, the number of queues that can play each."""

    covered: Sequence[int] = ()
    total = 0

    def _repr_svg_(self) -> str | None:
        return sheet(f"spins: {len(self)}", self, (share(own, self.total) for own in self.covered))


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
    pieces: int | None = None,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Build]:
    """Return the ways to fill a shape with pieces, as builds on `board`.

    `fill` and `margin` are boards whose filled cells mark two areas. A build must cover every cell
    of `fill`, and may also cover cells of `margin`, but no others. Each of its pieces covers at
    least one cell of `fill`. Builds that would look the same in colour are listed only once.

    By default, some queue of `pattern` must be able to play the build, putting its other pieces in
    the margin, until it has run out of pieces or of room. With `combination=True`, it is enough for
    some queue to contain the build's pieces, in any order. `pieces` is the number to play, in the
    fill and the margin together, unless the queue or the room ends first.

    >>> box, empty = mk.Board.from_text("XXXX....../XXXX......"), mk.Board()
    >>> for build in mk.finder.setup(empty, box, empty, "[IO][IO]"):
    ...     print([kind for kind, _ in build.pieces])
    ['I', 'I']
    ['O', 'O']
    """
    most = None if pieces is None else integer("pieces", pieces, 1, 63)
    areas = instance("fill", fill, Board), instance("margin", margin, Board)
    found = _native._setup(
        asked(board, pattern, hold), *areas, (combination, most, False), running(threads, progress)
    )
    return Drawn(trusted(board, found))


def spin(
    board: Board,
    pattern: str,
    *,
    lines: int = 2,
    height: int | None = None,
    rows: range = range(64),
    kinds: str | Iterable[str] | None = None,
    minis: bool = True,
    hold: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Build]:
    """Return the builds whose last piece spins and clears at least `lines` rows.

    Each build uses some of the pieces of one queue of `pattern`, in any order, and has no pieces
    that could be left out. `kinds` are those that may make the spin, and with `minis=False` it must
    be a full spin. All the cells of a build are in the lowest `height` rows. By default, `height`
    is two more than the height of the stack or than `lines`, whichever is greater. It may fill
    only those `rows`, counted from 0.

    The build that most queues can play, in the order in which their pieces come, is first. Of those
    that are level, the smallest is.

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
    wanted = lines, minis, None if kinds is None else _native._queue(kinds, board.rules)
    how = running(threads, progress)
    instance("rows", rows, range)
    area = integer("height", height, 1, 64), sum(1 << y for y in range(64) if y in rows)
    builds = trusted(board, _native._spin(question, wanted, area, how))
    ranked = Spins(builds)
    if builds:
        length = max(len(build.pieces) for build in builds) + 1
        queues = Queues(board.rules, pattern, length, hold, (None, wanted))
        # The builds ignore the order of the pieces, so the pattern may have too many queues to try.
        if _count(queues) <= _MOST_RANKED:
            ranked.total, covered, _, _ = queues.counts(builds, (how[0], None))
            order = sorted(range(len(builds)), key=lambda index: -covered[index])
            ranked[:], ranked.covered = [builds[n] for n in order], [covered[n] for n in order]
    return ranked


def _count(queues: Queues) -> int:
    """Return the number of `queues`, with any that several alternatives have counted for each."""
    return sum(
        count_of(cut(draws, queues.length))
        for draws in _native._draws(queues.pattern, queues.rules)
    )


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
