"""An exact and fast engine for falling-block games.

A cell is given as (x, y), where (0, 0) is the bottom left of the board and y grows upward. A kind
is the name of a piece's shape: a capital letter, perhaps followed by digits, such as "T" or "I3".
Any argument that takes rules accepts either a `Rules` or the name of a preset, such as "tetrio".

>>> import minokit as mk
>>> len(mk.Board().placements("T"))
34
"""

from minokit import _methods
from minokit._enums import Action, Rotation, Spin
from minokit._native import (
    _VERSION,
    Board,
    Explanation,
    Game,
    Handling,
    IllegalMoveError,
    Lock,
    Match,
    ParseError,
    Piece,
    Position,
    Replay,
    Rules,
    RulesError,
    _use_enums,
)

_use_enums(Action, Rotation, Spin)
_methods.add_to_classes()

__version__ = _VERSION
_MODULES = (
    "arena",
    "batch",
    "draw",
    "finder",
    "fumen",
    "jstris",
    "search",
    "tbp",
    "tetrio",
    "types",
)
# Other names that are imported on first use, with their modules.
_LATE = {"Move": "_moves", "load": "_loading"}

__all__ = [
    "Action",
    "Board",
    "Event",
    "Explanation",
    "Game",
    "Handling",
    "IllegalMoveError",
    "Lock",
    "Match",
    "Move",
    "ParseError",
    "Piece",
    "Position",
    "Replay",
    "Rotation",
    "Rules",
    "RulesError",
    "Spin",
    "load",
]

# Type checkers know this name. Importing it from `typing` would take longer than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from minokit import arena as arena
    from minokit import batch as batch
    from minokit import draw as draw
    from minokit import finder as finder
    from minokit import fumen as fumen
    from minokit import jstris as jstris
    from minokit import search as search
    from minokit import tbp as tbp
    from minokit import tetrio as tetrio
    from minokit import types as types
    from minokit._loading import load
    from minokit._moves import Move
    from minokit._native import _AnyEvent as Event
else:
    from minokit._native import Event

    def __getattr__(name: str) -> object:
        """Import a module or a name on first use, so that `import minokit` stays quick."""
        from importlib import import_module

        if name in _MODULES:
            return import_module(f"minokit.{name}")
        if name in _LATE:
            return getattr(import_module(f"minokit.{_LATE[name]}"), name)
        raise AttributeError(f"module 'minokit' has no attribute {name!r}")

    def __dir__() -> list[str]:
        # Tools import all that this lists, so it leaves out what needs an extra.
        return sorted({*globals(), *_LATE, *{*_MODULES} - {"batch"}})


del TYPE_CHECKING
