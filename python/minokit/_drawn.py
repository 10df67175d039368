"""Lists that a notebook draws."""

from typing import Any, TypeVar

_T = TypeVar("_T")


class Drawn(list[_T]):
    """A list of moves, pages or builds. It pickles as a plain list."""

    def _repr_svg_(self) -> str | None:
        from minokit.draw._svg import sheet

        return sheet(f"{len(self)} in the list", self)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)
