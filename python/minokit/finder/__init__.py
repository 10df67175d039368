"""Tools for studying openers and perfect clears, under any rules.

An opener is a planned way to play the first pieces of a game, and a perfect clear leaves the board
empty. Most functions here take a pattern, such as "T,*p4", which stands for a set of queues.
`search.perfect_clear_rate` describes how to write one.

The board's rules decide how pieces move and turn, and what counts as a spin. Other Python threads
can run during a search, and Ctrl-C stops it. `threads` is the largest number of threads that a
search may use. `progress` is a function that is called now and then with the number of steps done
so far and the total number.
"""

from minokit.finder._build import Build
from minokit.finder._clears import Paths, Percent, path, percent
from minokit.finder._cover import Coverage, cover
from minokit.finder._covering import Minimal
from minokit.finder._queues import queues
from minokit.finder._searches import ren, setup, spin

__all__ = [
    "Build",
    "Coverage",
    "Minimal",
    "Paths",
    "Percent",
    "cover",
    "path",
    "percent",
    "queues",
    "ren",
    "setup",
    "spin",
]

# Pickles name a class by its module, which must outlast any move of its file.
Build.__module__ = Coverage.__module__ = Minimal.__module__ = __name__
Paths.__module__ = Percent.__module__ = __name__
