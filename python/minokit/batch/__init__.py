"""Working on many games, positions or boards in one call, with NumPy arrays.

This module needs the extra `minokit[batch]`. The array of a board is indexed `[y, x]`, so its first
row is the bottom row of the board.

>>> games = mk.batch.Games(1000, "tetrio", seed=0)
>>> step = games.place(games.mask().argmax(axis=1))
>>> bool(step.moved.all()), games.observe()["board"].shape
(True, (1000, 25, 10))
"""

from importlib.util import find_spec as _find_spec

if not _find_spec("numpy"):
    raise ImportError('minokit.batch needs NumPy: pip install "minokit[batch]"')

from numpy import zeros as _zeros

from minokit._native import Rules as _Rules
from minokit._native import _boards, _load_numpy
from minokit.batch._arrays import from_array, kinds, to_array
from minokit.batch._dataset import dataset
from minokit.batch._features import DT_FEATURES, FEATURES
from minokit.batch._games import STATE, WAIT, Games, Step
from minokit.batch._matches import Matches
from minokit.batch._placements import Placements, features, placements
from minokit.batch._positions import Amounts, Positions

__all__ = [
    "DT_FEATURES",
    "FEATURES",
    "STATE",
    "WAIT",
    "Amounts",
    "Games",
    "Matches",
    "Placements",
    "Positions",
    "Step",
    "dataset",
    "features",
    "from_array",
    "kinds",
    "placements",
    "to_array",
]

_load_numpy()
# The first array that Rust borrows makes it look up an attribute, and drop even a Ctrl-C.
_boards(_zeros((0, 0), "uint8"), _Rules())

# Pickles refer to a class by its module. The public one stays valid if a file moves.
Games.__module__ = Matches.__module__ = Placements.__module__ = Step.__module__ = __name__
Amounts.__module__ = Positions.__module__ = __name__
