"""A player's chance of winning a match against an equal. `training/chance.py` fits its weights."""

import math

from minokit._native import Position
from minokit.search._bot import analyse

_NODES = 2000
# The value of a position in which the bot sees no way to survive.
_LEAST_VALUE = -35
# What each of the `measures` adds to the logarithm of the odds.
_WEIGHTS = (0.0792, -1.07)


def measures(position: Position) -> tuple[float, float]:
    """Return the bot's value of `position`, and the square of how full the field is about to be."""
    plans = analyse(position, goal="versus", nodes=_NODES)
    fullness = (max(position.heights) + position.incoming) / max(position.rules.visible_rows, 1)
    return max(plans[0].value, _LEAST_VALUE) if plans else _LEAST_VALUE, min(fullness, 1.5) ** 2


def log_odds(own: Position, theirs: Position) -> float:
    """Return the logarithm of the odds that the player who has the position `own` wins."""
    terms = zip(_WEIGHTS, measures(own), measures(theirs), strict=True)
    return sum(weight * (ours - other) for weight, ours, other in terms)


def of(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def lost(log_odds: float, loss: float) -> float:
    """Return the chance that a move gives up, if it takes `loss` off the bot's value."""
    return of(log_odds) - of(log_odds - _WEIGHTS[0] * loss)
