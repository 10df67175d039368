"""Keys and endings in the players' words."""

from typing import TYPE_CHECKING

from minokit._enums import Action

if TYPE_CHECKING:
    from minokit._moves import Move
    from minokit.search import ReviewedMove

_KEYS = {
    Action.LEFT: "left",
    Action.RIGHT: "right",
    Action.DAS_LEFT: "DAS left",
    Action.DAS_RIGHT: "DAS right",
    Action.ROTATE_CW: "CW",
    Action.ROTATE_CCW: "CCW",
    Action.ROTATE_180: "180",
}
# The reasons of `Game` and of TETR.IO's files.
_ENDINGS = {
    "winner": "won",
    "goal": "finished",
    "clear": "finished",
    "block-out": "topped out",
    "lock-out": "topped out",
    "topout": "topped out",
    "topout_clear": "topped out",
    "garbage": "pushed out by garbage",
    "garbagesmash": "pushed out by garbage",
    "forfeit": "gave up",
    "disconnect": "disconnected",
}


def finesse_words(move: "Move | ReviewedMove") -> str:
    """Return the shifts and turns of a finesse fault, and the fewer that would have done."""
    keys = move.keys or ()
    # Those before a hold were for another piece.
    start = keys.index(Action.HOLD) if Action.HOLD in keys else 0
    pressed, fewest = (
        ", ".join(_KEYS[key] for key in own if key in _KEYS)
        for own in (keys[start:], move.board._finesse_keys(move.lock.piece))
    )
    return f"{pressed} in place of {fewest or 'no key'}"


def ending(reason: str | None) -> str:
    """Return how a game ended. A reason that is not known stays as its file has it."""
    return _ENDINGS.get(reason or "", reason or "")
