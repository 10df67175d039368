"""Argument checks, whose error messages are worded like those of the native module."""

import math
import operator
from collections.abc import Sequence
from typing import Any, TypeVar

_T = TypeVar("_T")


def instance(name: str, value: object, wanted: type[_T]) -> _T:
    if not isinstance(value, wanted):
        raise TypeError(f"{name} must be a {wanted.__name__}, not {type(value).__name__}")
    return value


def function(name: str, value: object) -> None:
    if not callable(value):
        raise TypeError(f"{name} must be a function, not {type(value).__name__}")


def integer(name: str, value: Any, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
    if not least <= number <= most:
        shown = number if number.bit_length() <= 256 else f"a number of {number.bit_length()} bits"
        raise ValueError(f"{name} must be from {least} to {most}, not {shown}")
    return number


def number(name: str, value: Any, least: float, most: float) -> float:
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    try:
        real = float(value)
    except OverflowError:
        real = math.inf
    if not least <= real <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {real}")
    return real


def choice(name: str, value: object, choices: Sequence[_T]) -> _T:
    if not isinstance(value, str | None) or value not in choices:
        raise ValueError(
            f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r:.40}"
        )
    return choices[choices.index(value)]


def thread_count(value: Any) -> int:
    return integer("threads", value, 1, 2**31)
