"""The fields that minokit adds to the protocol's messages, and that other bots ignore.

The protocol has no accepted extension for waiting garbage or for rules. The fields outside
"extensions" have the names that its offshoot, the Stacker Bot Protocol, gives them.
"""

import math
from typing import Any

from minokit._native import Board, Position, Rules
from minokit.tbp._messages import Message, whole

_SHARED_SPIN_RULES = ("none", "t-spins", "t-spins+", "all", "all+", "all-mini", "all-mini+")
_PLAIN_FIELDS = (
    *("queue", "held", "can_hold", "combo", "back_to_back", "bag", "pieces", "sent", "lines"),
    *("level", "combo_surplus", "time", "unknown_rows"),
)


def about_rules(rules: Rules) -> Message:
    """Return the extra fields of the message "rules"."""
    spin = "t-spins" if rules.spin == "guideline" else rules.spin
    return {
        "kickset": rules.rotation,
        "rot180": rules.half_turn != "none",
        **({"spin_detection": spin} if spin in _SHARED_SPIN_RULES else {}),
        "extensions": {"minokit": {"rules": rules.to_toml()}},
    }


def about_garbage(position: Position) -> Message:
    """Return the extra field of the messages "start" and "suggest"."""
    return {"incoming_garbage": [rows for rows, _ in position.attacks]}


def about_turn(position: Position, opponent: Position | None) -> Message:
    """Return the extra fields of the message "suggest"."""
    shown = opponent if opponent and opponent.rules == position.rules else None
    own = {"position": _fields_of(position), "opponent": shown and _fields_of(shown)}
    return about_garbage(position) | {"extensions": {"minokit": own}}


def read_rules(message: Message) -> Rules | None:
    text = _own(message).get("rules")
    return None if text is None else Rules.from_toml(text)


def read_garbage(message: Message) -> list[int] | None:
    if (attacks := message.get("incoming_garbage")) is None:
        return None
    if not isinstance(attacks, list):
        raise ValueError("incoming_garbage must be a list")
    return [whole("each of incoming_garbage", rows) for rows in attacks]


def read_position(message: Message, key: str, rules: Rules) -> Position | None:
    """Return the "position" or the "opponent" of a message, if it has that."""
    if (fields := _own(message).get(key)) is None:
        return None
    if not isinstance(fields, dict):
        raise ValueError(f"{key} must be an object")
    incoming = [
        (rows, hole, math.inf if delay is None else delay)
        for rows, hole, delay in fields.get("incoming", [])
    ]
    plain = {name: fields[name] for name in _PLAIN_FIELDS if name in fields}
    board = Board.from_text(fields.get("board", ""), rules)
    return Position(board.replace(solid_rows=fields.get("solid_rows")), incoming=incoming, **plain)


def _fields_of(position: Position) -> Message:
    # JSON has no infinity.
    delays = [None if math.isinf(delay) else delay for delay in position.delays]
    incoming = [[*attack, delay] for attack, delay in zip(position.attacks, delays, strict=True)]
    plain = {name: getattr(position, name) for name in _PLAIN_FIELDS}
    board = position.board
    return {"board": str(board), "solid_rows": board.solid_rows, "incoming": incoming, **plain}


def _own(message: Message) -> dict[str, Any]:
    match message:
        case {"extensions": {"minokit": dict(own)}}:
            return own
    return {}
