"""Tournaments between bots, with Elo ratings.

A player is any function that takes its own `Position` and its opponent's, and returns the `Piece`
to play. `search.Bot` is one, and a program that speaks the Tetris Bot Protocol can enter too.
"""

from minokit.arena._standings import Forfeit, Interrupted, Standings
from minokit.arena._tournament import play

__all__ = ["Forfeit", "Interrupted", "Standings", "play"]

# Pickles name a class by its module, which must outlast any move of its file.
Forfeit.__module__ = Interrupted.__module__ = Standings.__module__ = __name__
