"""The bot, and its weights."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from minokit import _files, _native
from minokit._checks import instance, integer, number, thread_count
from minokit._errors import ParseError
from minokit._native import Game, Piece

_NAMES = _native._weight_names()
_VERSION = 1
_DEFAULT_NODES = 100_000
MOST_MS = 3_600_000
MOST_NODES = 2**63


def load_weights(path: str | os.PathLike[str]) -> dict[str, float]:
    """Read a file of weights: `{"version": 1, "weights": {"holes": -1.5}}`, in JSON."""
    try:
        file = json.loads(_files.read_text(path))
        if not isinstance(file, dict) or not isinstance(weights := file.get("weights"), dict):
            raise ValueError('it must be an object with "version" and "weights"')
        if file.get("version") != _VERSION:
            raise ValueError(f"its version must be {_VERSION}; a later one needs a later minokit")
        return _checked(weights)
    except (ValueError, TypeError, RecursionError) as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}") from None


def _checked(weights: Mapping[str, float]) -> dict[str, float]:
    if not isinstance(weights, Mapping):
        raise TypeError(f"weights must be a mapping, not {type(weights).__name__}")
    for name in weights:
        if name not in _NAMES:
            raise ValueError(f"unknown weight {name!r:.40}; choose from {', '.join(_NAMES)}")
    return {name: number(f"the weight {name}", own, -100, 100) for name, own in weights.items()}


WEIGHTS: Mapping[str, float] = MappingProxyType(
    load_weights(Path(__file__).with_name("weights.json"))
)


def in_order(weights: Mapping[str, float] | None) -> list[float]:
    """Return every weight as the native module takes them, with defaults for those left out."""
    own = WEIGHTS if weights is None else {**WEIGHTS, **_checked(weights)}
    return [own[name] for name in _NAMES]


def suggest(
    game: Game,
    *,
    nodes: int | None = None,
    ms: float | None = None,
    weights: Mapping[str, float] | None = None,
    threads: int = 1,
) -> list[Piece]:
    """Return the game's placements, best first, from what a player can see.

    The budget is about `nodes` moves tried (default: 100,000), which gives the same answer on any
    number of threads, or else `ms` milliseconds. `weights` replaces any of `WEIGHTS`.

    >>> game = mk.Game(seed=0)
    >>> for _ in range(100):
    ...     _ = game.place(mk.search.suggest(game, nodes=2000)[0])
    >>> game.lines > 30
    True
    """
    if nodes is not None and ms is not None:
        raise ValueError("give nodes or ms, not both")
    nodes = _DEFAULT_NODES if nodes is None else integer("nodes", nodes, 0, MOST_NODES)
    ms = None if ms is None else number("ms", ms, 0, MOST_MS)
    return _native._suggest(
        instance("game", game, Game), in_order(weights), nodes, ms, thread_count(threads)
    )[0]
