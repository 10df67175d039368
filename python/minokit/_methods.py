"""The methods of the native classes that need Python's files or the rest of the package.

Each imports what it needs when it is first called, so that `import minokit` stays quick.
"""

from __future__ import annotations

import os

from minokit import _native
from minokit._native import (
    Board,
    Game,
    Match,
    Page,
    ParseError,
    Position,
    Replay,
    Rules,
    RulesError,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minokit._moves import Move


def _load_rules(path: str | os.PathLike[str]) -> Rules:
    from minokit._files import read_text

    name = os.fsdecode(path)
    read = Rules._from_kick_file if name.lower().endswith(".properties") else Rules.from_toml
    try:
        return read(read_text(name))
    except (ParseError, RulesError) as error:
        raise RulesError(f"{name}: {error}") from None


def _load_replay(path: str | os.PathLike[str]) -> Replay:
    from minokit._files import read_text

    try:
        return Replay.from_json(read_text(path, _native._MAX_REPLAY))
    except ParseError as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}") from None


def _save(self: Replay, path: str | os.PathLike[str]) -> None:
    from minokit._files import write

    write(path, self.to_json().encode())


def _save_match(
    self: Match, path: str | os.PathLike[str], *, names: Sequence[str] = ("", "")
) -> None:
    from minokit._files import write

    write(path, self._to_json(names).encode())


def _moves(self: Replay) -> list[Move]:
    from minokit._drawn import Drawn
    from minokit._moves import Move

    return Drawn(Move(*fields) for fields in self._moves())


def _repr_svg_(self: Board | Game | Page | Position) -> str:
    from minokit.draw import svg

    return str(svg(self))


def add_to_classes() -> None:
    """Add the methods, with the docstrings that the stub gives them."""
    methods: list[tuple[type, str, Callable[..., object]]] = [
        (Rules, "load", _load_rules),
        (Replay, "load", _load_replay),
        (Replay, "save", _save),
        (Replay, "moves", _moves),
        (Match, "save", _save_match),
    ]
    for (owner, name, method), docstring in zip(methods, _native._DOCSTRINGS, strict=True):
        method.__name__, method.__qualname__ = name, f"{owner.__name__}.{name}"
        method.__doc__, method.__module__ = docstring, "minokit"
        setattr(owner, name, staticmethod(method) if name == "load" else method)
    for drawn in (Board, Game, Page, Position):
        drawn._repr_svg_ = _repr_svg_  # type: ignore[method-assign]
