"""The names of the measures of a board."""

from collections.abc import Iterable
from itertools import islice

from minokit import _native
from minokit._checks import instance
from minokit._native import Rules

_ALL = tuple(_native._layout(Rules())[5])
_MOST = 64

# Programs count on the default columns, so later features are left out of these.
FEATURES = _ALL[:11]
"""The features that are measured if you name none."""
DT_FEATURES = (*_ALL[:5], "deep_wells", "cells_over_holes", "rows_with_holes", "diversity")
"""The nine features that research papers call Dellacherie–Thiery, in their order."""


def feature_names(features: Iterable[str] | None) -> tuple[str, ...]:
    if features is None:
        return FEATURES
    if isinstance(features, str | set | frozenset) or not isinstance(features, Iterable):
        raise TypeError(f"features must be a list of names, not {type(features).__name__}")
    names = tuple(instance("each of features", name, str) for name in islice(features, _MOST + 1))
    if len(names) > _MOST:
        raise ValueError(f"features must end within {_MOST} items")
    for name in names:
        if name not in _ALL:
            raise ValueError(f"unknown feature {name!r:.40}; choose from {', '.join(_ALL)}")
    return names
