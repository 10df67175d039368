"""How often builds can be played."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from minokit import _native
from minokit._checks import instance
from minokit._plurals import counted
from minokit.draw._svg import sheet
from minokit.finder._arguments import Progress, running
from minokit.finder._build import Build
from minokit.finder._share import share
from minokit.types import CoverMode

MOST_BUILDS = 200_000

# solution-finder's names for two of the modes.
_SYNONYMS = {"tetris": "quad", "tetris-end": "quad-end"}


@dataclass(frozen=True)
class Coverage:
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
    counts = _native._cover(
        [(build.board, build.pieces) for build in checked],
        instance("pattern", pattern, str),
        hold,
        _SYNONYMS.get(instance("mode", mode, str).lower(), mode),
        running(threads, progress),
    )
    return Coverage(*counts, checked)
