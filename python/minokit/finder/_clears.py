"""Perfect clears: which queues have one, and the solutions."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from minokit import _native
from minokit._checks import instance, integer
from minokit._drawn import Drawn
from minokit._native import Board
from minokit._plurals import counted
from minokit.draw._svg import sheet
from minokit.finder import _saves
from minokit.finder._arguments import Progress, asked, running
from minokit.finder._build import Build, trusted
from minokit.finder._covering import Covering
from minokit.finder._queues import listed
from minokit.finder._sets import Queues, all_but, members, union
from minokit.finder._share import share


@dataclass(frozen=True)
class Percent:
    """The result of `percent`: how many queues have a perfect clear, and which do not."""

    solved: int
    """The number of queues that have a perfect clear."""
    total: int
    """The number of different queues, once each is cut down to the pieces that can matter."""
    _failed: str | None = field(repr=False)
    _board: Board = field(repr=False)

    @cached_property
    def failed(self) -> list[str]:
        """The queues that have no perfect clear, each cut down to the pieces that can matter.

        Raises `ValueError` if there are more than five million.
        """
        return listed(self._failed, self.total - self.solved)

    def __str__(self) -> str:
        return f"{self.solved} of {counted(self.total, 'queue')}, {share(self.solved, self.total)}"

    def _repr_svg_(self) -> str | None:
        return sheet(str(self), [self._board])


@dataclass(frozen=True)
class Paths(Percent, Covering):
    """The result of `path`: everything in a `Percent`, and the solutions themselves.

    A solution covers a queue if that queue can play all the solution's pieces.
    """

    solutions: list[Build] = field(repr=False)
    """Every solution that covers at least one queue, starting with the one that covers most."""
    covered: list[int] = field(repr=False)
    """The number of queues that each of the `solutions` covers."""
    saves: dict[str, int]
    """For each kind, the number of queues that can be solved with that piece left over.

    It is empty if no piece is ever left over.
    """
    _pattern: str = field(repr=False)
    _lines: int = field(repr=False)
    _hold: bool = field(repr=False)

    def saving(self, wanted: str) -> "Paths":
        """Return the same answer, counting a queue only where it can leave a wanted piece over.

        `wanted` is a kind, or an expression: `T||I` is either, `T&&I` is a choice between both,
        `!T` is a queue that has solutions but cannot save a T, and `^T` is any kind but a T.
        Brackets group them. A solution then covers only the queues for which it makes such a save.

        >>> paths = mk.finder.path(mk.Board.from_text("XXXXXX..../XXXXXX...."), "L,*p2", lines=2)
        >>> paths.saving("T||I").solved
        4
        """
        wish = _saves.wish_of(instance("wanted", wanted, str), self._board.rules)
        if self.solutions and not self.saves:
            raise ValueError("no piece is left over; that needs the hold, and one more piece")
        each = _saves.saves_of(self.solutions, self._sets(), self._names)
        counting = wish(_saves.merged(each))
        sets = [[some & counting.get(kind, 0) for kind, some in own.items()] for own in each]
        return self._narrowed(list(map(union, sets)))

    def _narrowed(self, sets: Sequence[int]) -> "Paths":
        """Return this answer, if each solution covered only its one of `sets`."""
        pairs = zip(self.solutions, sets, strict=True)
        kept = sorted((pair for pair in pairs if pair[1]), key=lambda pair: -pair[1].bit_count())
        builds, own, solved = (
            Drawn(pair[0] for pair in kept),
            [pair[1] for pair in kept],
            union(sets),
        )
        saves = _saves.merged(_saves.saves_of(builds, own, self._names))
        narrowed = replace(
            self,
            solved=solved.bit_count(),
            _failed="".join(f"{self._names[n]} " for n in members(all_but(solved, self.total))),
            solutions=builds,
            covered=[some.bit_count() for some in own],
            saves={kind: saves.get(kind, 0).bit_count() for kind in self.saves},
        )
        vars(narrowed)["_known_sets"] = own
        return narrowed

    def _question(self) -> tuple[Sequence[Build], Queues]:
        return self.solutions, self._queues

    @cached_property
    def _queues(self) -> Queues:
        length = _native._cut_length((self._board, self._pattern, self._hold), self._lines)
        return Queues(self._board.rules, self._pattern, length, self._hold)

    def _repr_svg_(self) -> str | None:
        shares = (share(count, self.total) for count in self.covered)
        heading = f"{self}; solutions: {len(self.solutions)}"
        return sheet(heading, self.solutions, shares) if self.solutions else super()._repr_svg_()


def percent(
    board: Board,
    pattern: str,
    *,
    lines: int = 4,
    hold: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
) -> Percent:
    """Find which queues of `pattern` can make a perfect clear of exactly `lines` rows.

    The pieces must fill the lowest `lines` rows of `board`. This raises `ValueError` if the queues
    have too few pieces, if the board has cells above those rows, or if no whole number of pieces
    could fill the empty cells.

    >>> rate = mk.finder.percent(mk.Board.from_text("XXXXXX..../XXXXXX...."), "L,*p2", lines=2)
    >>> rate.solved, rate.total, rate.failed[:2]
    (12, 42, ['LIJ', 'LIO'])
    """
    rate = _native._percent(
        asked(board, pattern, hold), integer("lines", lines, 1, 64), running(threads, progress)
    )
    return Percent(*rate, board)


def path(
    board: Board,
    pattern: str,
    *,
    lines: int = 4,
    hold: bool = True,
    threads: int = 1,
    progress: Progress | None = None,
) -> Paths:
    """Do the same as `percent`, and also list every solution and how many queues can play it.

    >>> paths = mk.finder.path(mk.Board.from_text("XXXXXX..../XXXXXX...."), "L,*p2", lines=2)
    >>> print(paths.solutions[0].picture)
    XXXXXXLLLL
    XXXXXXLLLL
    """
    lines = integer("lines", lines, 1, 64)
    rate, found, covered, saves = _native._path(
        asked(board, pattern, hold), lines, running(threads, progress)
    )
    solutions = Drawn(trusted(board, found))
    return Paths(*rate, board, solutions, covered, dict(saves), pattern, lines, hold)
