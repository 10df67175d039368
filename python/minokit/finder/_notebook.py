"""How results show themselves in a notebook."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import Any

from minokit._native import Board, Page
from minokit.draw import _svg
from minokit.draw._scene import scene_of
from minokit.finder._build import Build

_MOST_SHOWN = 60


def share(count: int, total: int) -> str:
    """Return a count of queues as a percentage, which is 0 or 100 only if it is exactly that."""
    rounded = round(100 * count / total, 2)
    return f"{min(max(rounded, 0.01), 99.99) if 0 < count < total else rounded:.2f}%"


def sheet(heading: str, shown: Sequence[Build | Board | Page], captions: Iterable[str] = ()) -> str:
    """Return the SVG of the first few of `shown`, under a heading."""
    pairs = zip(shown[:_MOST_SHOWN], chain(captions, repeat("")), strict=False)
    scenes = [replace(scene_of(subject), caption=caption) for subject, caption in pairs]
    more = f" (the first {_MOST_SHOWN} are drawn)" * (len(shown) > _MOST_SHOWN)
    return str(_svg.text_of(scenes, 14, heading=heading + more))


class Builds(list[Build]):
    """A list that a notebook draws."""

    def _repr_svg_(self) -> str | None:
        return sheet(f"builds: {len(self)}", self) if self else None

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
