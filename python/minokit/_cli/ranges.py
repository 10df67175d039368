"""Options that take a number within limits. click's own ranges describe themselves as `0<=x<=9`."""

import math
from typing import Any

import click

# An upper limit above `_LARGE` only guards the arithmetic, so it is named only if exceeded.
_LARGE = 1_000_000


class Range(click.ParamType):  # type: ignore[type-arg]
    """A number from `least` to `most`. The help calls it N, and its errors are in words."""

    name = "n"

    def __init__(self, least: float, most: float = math.inf, *, is_whole: bool = True) -> None:
        self._least, self._most, self._is_whole = least, most, is_whole

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            number = int(value) if self._is_whole else float(value)
        except ValueError:
            wanted = "a whole number" if self._is_whole else "a number"
            self.fail(f"it must be {wanted}, not {value!r:.40}", param, ctx)
        if not self._least <= number <= self._most:
            if self._most <= _LARGE:
                wanted = f"from {self._least} to {self._most}"
            else:
                is_high = number > self._most
                wanted = f"{self._most} or less" if is_high else f"{self._least} or more"
            self.fail(f"it must be {wanted}, not {value!s:.40}", param, ctx)
        return number
