"""How results show themselves in a notebook."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, repeat
from typing import Any

from minokit._native import Board
from minokit.finder._build import Build

_MOST_SHOWN = 60


def share(count: int, total: int) -> str:
    """Return a count of queues as a percentage, which is 0 or 100 only if it is exactly that."""
    rounded = round(100 * count / total, 2)
    return f"{min(max(rounded, 0.01), 99.99) if 0 < count < total else rounded:.2f}%"


def sheet(
    heading: str, builds: Sequence[Build | Board], captions: Iterable[str] | None = None
) -> str:
    """Return the SVG of the first of `builds`, under a heading."""
    from minokit.draw import _scene, _svg

    pairs = islice(zip(builds, captions or repeat(""), strict=False), _MOST_SHOWN)
    scenes = [replace(_scene.scene_of(build), caption=caption) for build, caption in pairs]
    more = f" (the first {_MOST_SHOWN} are drawn)" * (len(builds) > _MOST_SHOWN)
    return str(_svg.sheet(scenes, 14, heading + more))


class Builds(list[Build]):
    """A list that a notebook draws."""

    def _repr_svg_(self) -> str | None:
        return sheet(f"builds: {len(self)}", self) if self else None

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
