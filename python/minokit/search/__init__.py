"""A bot and a perfect-clear solver, under any rules.

Each call releases the interpreter lock, and Ctrl-C stops it.
"""

from minokit.search._bot import WEIGHTS, load_weights, suggest
from minokit.search._solver import perfect_clear, perfect_clear_rate, perfect_clears

__all__ = [
    "WEIGHTS",
    "load_weights",
    "perfect_clear",
    "perfect_clear_rate",
    "perfect_clears",
    "suggest",
]
