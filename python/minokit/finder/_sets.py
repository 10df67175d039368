"""The queues that each build covers. Bit `n` of a set stands for the pattern's queue `n`."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from minokit import _native
from minokit._native import Rules
from minokit.finder._arguments import ANY_ORDER, Demand, Running
from minokit.finder._build import Build
from minokit.finder._queues import listed

ALONE: Running = (1, None)


class Queues(NamedTuple):
    """The queues of a pattern, cut to a `length`, and how they must play a build."""

    rules: Rules
    pattern: str
    length: int | None
    hold: bool
    demand: Demand = ANY_ORDER

    def names(self) -> list[str]:
        return listed(*_native._queues(self.pattern, self.rules, self.length))

    def counts(self, builds: Sequence[Build], running: Running) -> tuple[int, list[int], int, int]:
        """Return the number of queues, and how many each build, any build and all builds cover."""
        return self._cover(builds, False, running)[0]

    def sets(self, builds: Sequence[Build], running: Running = ALONE) -> list[int]:
        found = self._cover(builds, True, running)[1] if builds else []
        return [int.from_bytes(own, "little") for own in found]

    def _cover(
        self, builds: Sequence[Build], wants_sets: bool, running: Running
    ) -> tuple[tuple[int, list[int], int, int], list[bytes]]:
        pairs = [(build.board, build.pieces) for build in builds]
        queues = self.pattern, self.length, self.hold
        return _native._cover(pairs, queues, self.demand, wants_sets, running)


def union(sets: Sequence[int]) -> int:
    return reduce(or_, sets, 0)


def members(bits: int) -> Iterator[int]:
    """Yield the numbers of the queues in a set."""
    digits, number = f"{bits:b}"[::-1], -1
    while (number := digits.find("1", number + 1)) >= 0:
        yield number


def set_of(numbers: Sequence[int]) -> int:
    """Return the set of the queues with these numbers, which must rise."""
    data = bytearray(numbers[-1] // 8 + 1 if numbers else 0)
    for number in numbers:
        data[number // 8] |= 1 << number % 8
    return int.from_bytes(data, "little")


def all_but(bits: int, total: int) -> int:
    return ~bits & ((1 << total) - 1)
