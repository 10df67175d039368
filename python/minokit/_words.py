"""Clears, keys, times and endings in the players' words."""

from typing import TYPE_CHECKING

from minokit._enums import Action, Spin
from minokit._native import Lock

if TYPE_CHECKING:
    from minokit._moves import Move
    from minokit.search import ReviewedMove

_CLEARS = ("", "single", "double", "triple", "quad")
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


def clear_words(lock: Lock) -> list[str]:
    """Return the names of the spin and of the clear that `lock` has, if any."""
    spin = f"{'mini ' * (lock.spin == Spin.MINI)}{lock.piece.kind}-spin" if lock.spin else ""
    clear = _CLEARS[lock.lines] if lock.lines < len(_CLEARS) else f"{lock.lines} lines"
    return list(filter(None, [spin, clear]))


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


def clock(ms: float, decimals: int = 2) -> str:
    """Return a time as minutes and seconds, rounded down as a stopwatch is."""
    seconds, part = divmod(int(round(ms, 6) * 10**decimals // 1000), 10**decimals)
    return f"{seconds // 60}:{seconds % 60:02}.{part:0{decimals}}"


def ending(reason: str | None) -> str:
    """Return how a game ended. A reason that is not known stays as its file has it."""
    return _ENDINGS.get(reason or "", reason or "")
