"""The questions that people ask of openers and perfect clears, under any rules.

Kicks, spins and `moves` come from the board's rules. Each search releases the interpreter lock,
and Ctrl-C stops it. `threads` is the most threads that it uses. `progress` is called now and then
with the steps that are done and the number of all steps.
"""

from minokit.finder._build import Build
from minokit.finder._clears import Minimal, Paths, Percent, path, percent
from minokit.finder._cover import Coverage, cover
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
