"""How often builds can be played."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from minokit._checks import instance
from minokit._plurals import counted
from minokit.draw._svg import sheet
from minokit.finder._arguments import Demand, Progress, Running, running
from minokit.finder._build import Build
from minokit.finder._covering import Covering
from minokit.finder._sets import Queues, all_but, members, union
from minokit.finder._share import share
from minokit.types import CoverMode

MOST_BUILDS = 200_000

# solution-finder's names for two of the modes.
_SYNONYMS = {"tetris": "quad", "tetris-end": "quad-end"}


@dataclass(frozen=True)
class Coverage(Covering):
    """The result of `cover`. A build covers a queue if that queue can play all its pieces."""

    total: int
    """The number of different queues in the pattern."""
    covered: list[int]
    """The number of queues that each build covers."""
    any: int
    """The number of queues that at least one build covers."""
    all: int
    """The number of queues that every build covers."""
    _builds: list[Build] = field(repr=False)
    _queues: Queues | None = field(default=None, repr=False, compare=False)

    @cached_property
    def failed(self) -> list[str]:
        """The queues that no build covers."""
        return [self._names[n] for n in members(all_but(union(self._sets()), self.total))]

    def _by_priority(self) -> "Coverage":
        """Return this answer, if a queue counted only for the first build that covers it."""
        sets, taken = [], 0
        for own in self._sets():
            sets.append(own & ~taken)
            taken |= own
        every = self.all if len(sets) == 1 else 0
        ranked = replace(self, covered=[own.bit_count() for own in sets], all=every)
        vars(ranked)["_known_sets"] = sets
        return ranked

    def _question(self) -> tuple[Sequence[Build], Queues]:
        if self._queues is None:
            raise ValueError("this answer was pickled without its pattern; call cover again")
        return self._builds, self._queues

    def __str__(self) -> str:
        either, both = share(self.any, self.total), share(self.all, self.total)
        queues = counted(self.total, "queue")
        return f"any build: {self.any} of {queues}, {either}; all: {self.all}, {both}"

    def _repr_svg_(self) -> str | None:
        return sheet(str(self), self._builds, (share(count, self.total) for count in self.covered))


def cover(
    builds: Build | Iterable[Build],
    pattern: str,
    *,
    hold: bool = True,
    mode: CoverMode = "normal",
    threads: int = 1,
    progress: Progress | None = None,
) -> Coverage:
    """Count, for each build, the queues of `pattern` that can play all of its pieces.

    `mode` says what else must happen while the build is played:

    - `normal`: nothing else.
    - `quad`: some piece clears four rows. With `quad-end`, the last piece does.
    - `tsm`: a T clears a row with a spin, which may be a mini spin.
    - `tss`, `tsd`, `tst`: a T clears at least one, two or three rows with a full spin.
    - `b2b` (back-to-back): every clear is either of four rows or a spin.
    - `1l` to `4l`: every clear is of at least that many rows. With `2l-or-pc` to `4l-or-pc`, a
      smaller one may leave the board empty.

    >>> build = mk.finder.Build.from_fumen("v115@vhFRQJUGJKJJvMJTNJGBJ")
    >>> mk.finder.cover([build], "*!").covered
    [1680]
    """
    if isinstance(builds, str) or not isinstance(builds, Build | Iterable):
        raise TypeError(f"builds must be an iterable of Build, not {type(builds).__name__}")
    given = [builds] if isinstance(builds, Build) else islice(builds, MOST_BUILDS + 1)
    checked = [instance("each of builds", build, Build) for build in given]
    if len(checked) > MOST_BUILDS:
        raise ValueError(f"builds must end within {MOST_BUILDS} items")
    name = _SYNONYMS.get(instance("mode", mode, str).lower(), mode)
    how = running(threads, progress)
    return coverage(checked, instance("pattern", pattern, str), hold, (name, None), how)


def coverage(
    builds: list[Build], pattern: str, hold: bool, demand: Demand, how: Running
) -> Coverage:
    if not builds:
        raise ValueError("there are no builds")
    queues = Queues(builds[0].board.rules, pattern, None, hold, demand)
    return Coverage(*queues.counts(builds, how), builds, queues)
