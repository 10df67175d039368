"""Perfect clears: which queues have one, and the solutions."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from minokit import _native
from minokit._checks import integer, number
from minokit._drawn import Drawn
from minokit._native import Board
from minokit._plurals import counted
from minokit.draw._svg import sheet
from minokit.finder import _set_cover
from minokit.finder._arguments import Progress, asked, running
from minokit.finder._build import Build, trusted
from minokit.finder._queues import listed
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


class Minimal(list[Build]):
    """The result of `Paths.minimal`: a list of solutions, with one for every solvable queue."""

    at_least: int
    """A lower bound: no list that covers every solvable queue is shorter than this."""

    def __init__(self, builds: Iterable[Build], at_least: int) -> None:
        super().__init__(builds)
        self.at_least = at_least

    @property
    def is_proven(self) -> bool:
        """Whether the search proved that no shorter list exists."""
        return len(self) <= self.at_least

    def _repr_svg_(self) -> str | None:
        doubt = f", not proven fewest (at least {self.at_least})" * (not self.is_proven)
        return sheet(f"solutions to learn: {len(self)}{doubt}", self)


@dataclass(frozen=True)
class Paths(Percent):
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

    def undominated(self, *, threads: int = 1, progress: Progress | None = None) -> list[Build]:
        """Return the solutions, without any whose queues are all covered by one other solution.

        If several solutions cover exactly the same queues, the first is kept. The program
        solution-finder calls these solutions "minimal".
        """
        return Drawn(self._choices(False, threads, progress)[0])

    def minimal(
        self, *, seconds: float = 30, threads: int = 1, progress: Progress | None = None
    ) -> Minimal:
        """Return the smallest set of solutions that together cover every solvable queue.

        If the search does not finish in about `seconds` seconds, this returns the shortest list
        found so far, with `is_proven` false, and gives a `RuntimeWarning`. It needs the extra
        `minokit[finder]`.
        """
        limit, (_, tell) = number("seconds", seconds, 0, 1e9), running(threads, progress)
        _set_cover.check_installed()
        builds, greedy, demands = self._choices(
            True, threads, progress and (lambda _, steps: progress(0, steps))
        )
        chosen, at_least = _set_cover.fewest(demands, greedy, limit, tell)
        found = Minimal((builds[index] for index in sorted(chosen)), at_least)
        if not found.is_proven:
            needed = f"at least {at_least} {'is' if at_least == 1 else 'are'} needed"
            words = f"{len(found)} solutions are not proven fewest, and {needed}"
            warnings.warn(f"{words}; give it more seconds", RuntimeWarning, stacklevel=2)
        return found

    def _choices(
        self, wants_problem: bool, threads: int, progress: Progress | None
    ) -> tuple[list[Build], list[int], str]:
        question = self._board, self._pattern, self._hold
        pieces = [build.pieces for build in self.solutions]
        kept, greedy, demands = _native._choices(
            question, self._lines, pieces, wants_problem, running(threads, progress)
        )
        return [self.solutions[index] for index in kept], greedy, demands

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
