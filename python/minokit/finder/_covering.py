"""What the answers of `path` and `cover` share: builds, each of which covers some queues."""

import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property

from minokit import _native
from minokit._checks import integer, number
from minokit._drawn import Drawn
from minokit.draw._svg import sheet
from minokit.finder import _set_cover
from minokit.finder._arguments import Progress, running
from minokit.finder._build import Build
from minokit.finder._sets import Queues, members
from minokit.finder._share import share

# With more pairs of a build and a queue than this, `queues_of` works out only the set it needs.
_MOST_KEPT = 1 << 24


class Minimal(list[Build]):
    """The result of `minimal`: the fewest builds that cover every queue that any build does.

    Each build is the one that adds most to those before it.
    """

    at_least: int
    """A lower bound: no list that covers all those queues is shorter than this."""
    cumulative: Sequence[int] = ()
    """For each build, the number of queues that it and those before it cover together."""
    _total = 0

    def __init__(self, builds: Iterable[Build], at_least: int) -> None:
        super().__init__(builds)
        self.at_least = at_least

    @property
    def is_proven(self) -> bool:
        """Whether the search proved that no shorter list exists."""
        return len(self) <= self.at_least

    def _repr_svg_(self) -> str | None:
        doubt = f", not proven fewest (at least {self.at_least})" * (not self.is_proven)
        shares = (f"so far {share(count, self._total)}" for count in self.cumulative)
        return sheet(f"solutions to learn: {len(self)}{doubt}", self, shares)


class Covering:
    """The base of an answer that has builds. The sets of their queues are worked out on demand."""

    total: int

    def _question(self) -> tuple[Sequence[Build], Queues]:
        raise NotImplementedError

    def queues_of(self, index: int) -> list[str]:
        """Return the queues that the build with this index covers, in the order of `queues`."""
        builds, queues = self._question()
        if not builds:
            raise ValueError("there are no solutions")
        index = integer("index", index, -len(builds), len(builds) - 1)
        is_kept = "_known_sets" in vars(self) or len(builds) * self.total <= _MOST_KEPT
        own = self._sets()[index] if is_kept else queues.sets([builds[index]])[0]
        return [self._names[number] for number in members(own)]

    def undominated(self, *, threads: int = 1, progress: Progress | None = None) -> list[Build]:
        """Return the builds, without any whose queues are all covered by one other build.

        If several cover exactly the same queues, the first is kept. The program solution-finder
        calls these solutions "minimal".
        """
        kept = self._choices(self._sets(threads, progress), wants_problem=False)[0]
        return Drawn(self._question()[0][index] for index in kept)

    def minimal(
        self, *, seconds: float = 30, threads: int = 1, progress: Progress | None = None
    ) -> Minimal:
        """Return the smallest set of builds that together cover every queue that any covers.

        If the search does not finish in about `seconds` seconds, this returns the shortest list
        found so far, with `is_proven` false, and gives a `RuntimeWarning`. It needs the extra
        `minokit[finder]`.
        """
        limit, (_, tell) = number("seconds", seconds, 0, 1e9), running(threads, progress)
        _set_cover.check_installed()
        sets = self._sets(threads, progress and (lambda _, steps: progress(0, steps)))
        kept, greedy, demands = self._choices(sets, wants_problem=True)
        chosen, at_least = _set_cover.fewest(demands, greedy, limit, tell)
        left, so_far, counts = sorted(kept[index] for index in chosen), 0, list[int]()
        found, builds = Minimal((), at_least), self._question()[0]
        while left:
            left.remove(best := max(left, key=lambda index: (sets[index] & ~so_far).bit_count()))
            found.append(builds[best])
            counts.append((so_far := so_far | sets[best]).bit_count())
        found.cumulative, found._total = counts, self.total
        if not found.is_proven:
            needed = f"at least {at_least} {'is' if at_least == 1 else 'are'} needed"
            words = f"{len(found)} solutions are not proven fewest, and {needed}"
            warnings.warn(f"{words}; give it more seconds", RuntimeWarning, stacklevel=2)
        return found

    @cached_property
    def _names(self) -> list[str]:
        return self._question()[1].names()

    def _sets(self, threads: int = 1, progress: Progress | None = None) -> list[int]:
        """Return the set of queues that each build covers."""
        how = running(threads, progress)
        if "_known_sets" not in vars(self):
            builds, queues = self._question()
            vars(self)["_known_sets"] = queues.sets(builds, how)
        known: list[int] = vars(self)["_known_sets"]
        return known

    def _choices(self, sets: list[int], *, wants_problem: bool) -> tuple[list[int], list[int], str]:
        size = 8 * -(-self.total // 64)
        return _native._choices([own.to_bytes(size, "little") for own in sets], wants_problem)
