"""An exact and fast engine for falling-block games.

Coordinates are (x, y) from the bottom-left cell. A kind is a capital letter and optional digits,
such as "T" or "I3". Wherever rules are taken, a `Rules` or the name of a preset will do.

>>> import minokit as mk
>>> len(mk.Board().placements("T"))
34
"""

from minokit._enums import Action, Rotation, Spin
from minokit._errors import IllegalMoveError, ParseError, RulesError
from minokit._native import (
    _VERSION,
    Board,
    Event,
    Explanation,
    Game,
    Handling,
    Lock,
    Piece,
    Replay,
    Rules,
)

__version__ = _VERSION

__all__ = [
    "Action",
    "Board",
    "Event",
    "Explanation",
    "Game",
    "Handling",
    "IllegalMoveError",
    "Lock",
    "ParseError",
    "Piece",
    "Replay",
    "Rotation",
    "Rules",
    "RulesError",
    "Spin",
]
