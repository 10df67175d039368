"""A bot that chooses moves, and a solver that finds perfect clears. Both work under any rules.

A perfect clear is a line clear that leaves the board empty. Other Python threads can run during any
of these searches, and Ctrl-C stops it.
"""

from minokit.search._bot import (
    DIG_WEIGHTS,
    FEATURE_OF,
    SCORE_WEIGHTS,
    WEIGHTS,
    Bot,
    Plan,
    analyse,
    load_weights,
    suggest,
)
from minokit.search._review import ReviewedMove, review
from minokit.search._solver import perfect_clear, perfect_clear_rate, perfect_clears

__all__ = [
    "DIG_WEIGHTS",
    "FEATURE_OF",
    "SCORE_WEIGHTS",
    "WEIGHTS",
    "Bot",
    "Plan",
    "ReviewedMove",
    "analyse",
    "load_weights",
    "perfect_clear",
    "perfect_clear_rate",
    "perfect_clears",
    "review",
    "suggest",
]

# Pickles name a class by its module, which must outlast any move of its file.
Bot.__module__ = Plan.__module__ = ReviewedMove.__module__ = __name__
