"""Lists of queues."""

import math

from minokit import _native
from minokit._checks import instance
from minokit._native import Rules

# The parts of one alternative of a pattern: the kinds to draw from, and how many are drawn.
Draws = list[tuple[list[str], int]]

_SLICE = 1 << 20


def queues(pattern: str, rules: Rules | str = "guideline") -> list[str]:
    """Return every different queue that `pattern` stands for.

    The queues are sorted by the order in which the rules list their kinds of piece.

    >>> mk.finder.queues("T,[SZ]!")
    ['TSZ', 'TZS']
    """
    return listed(*_native._queues(instance("pattern", pattern, str), Rules(rules), None))


def cut(draws: Draws, length: int | None) -> Draws:
    """Return the `draws` of one alternative, as far as its first `length` pieces."""
    kept = Draws()
    for kinds, count in draws:
        left = count if length is None else length - sum(drawn for _, drawn in kept)
        kept += [(kinds, min(count, left))] * (left > 0)
    return kept


def count_of(draws: Draws) -> int:
    """Return the number of queues that one alternative stands for."""
    return math.prod(math.perm(len(kinds), count) for kinds, count in draws)


def listed(text: str | None, count: int) -> list[str]:
    """Return the queues of `text`, which is `None` if there were too many to write out."""
    if text is None:
        raise ValueError(f"{count} queues are too many to list; name more of the pattern's pieces")
    _native._check_room(count, 80, "queues")
    found: list[str] = []
    start = 0
    # Ctrl-C is seen between slices.
    while start < len(text):
        end = text.index(" ", min(start + _SLICE, len(text) - 1)) + 1
        found += text[start:end].split()
        start = end
    return found
