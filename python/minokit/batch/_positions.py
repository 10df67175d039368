"""Many positions as arrays."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Self, SupportsIndex, final, overload

import numpy as np
from numpy.typing import NDArray

from minokit import _native
from minokit._checks import integer, thread_count
from minokit._native import Position, Rules
from minokit.batch import _arrays
from minokit.batch._features import feature_names
from minokit.types import Observation

_MOST_ITEMS = 1_000_000
Counts = NDArray[np.int64]


@final
class Amounts:
    """What moves have done, as `Positions.last` and `Positions.totals` give it.

    Each attribute is an array with one entry for each position.
    """

    __slots__ = ("_core", "_name")

    def __init__(self, core: _native._Positions, name: str) -> None:
        self._core, self._name = core, name

    @property
    def lines(self) -> Counts:
        """The rows cleared."""
        return self._core.counts(f"{self._name}.lines")

    @property
    def attack(self) -> Counts:
        """The rows of attack, before any cancel waiting garbage."""
        return self._core.counts(f"{self._name}.attack")

    @property
    def sent(self) -> Counts:
        """The rows of attack that were left after cancelling."""
        return self._core.counts(f"{self._name}.sent")

    @property
    def score(self) -> Counts:
        """The points earned."""
        return self._core.counts(f"{self._name}.score")

    def __repr__(self) -> str:
        arrays = (f"{name}={getattr(self, name)}" for name in ("lines", "attack", "sent", "score"))
        return f"<Amounts {' '.join(arrays)}>"


@final
class Positions:
    """Many positions under one set of rules, with no Python object for each. It never changes.

    Each `Position` in `positions` is the first of a search. An item may also be a `Positions`,
    whose entries join the others as they are. There may be up to a million items. The calls of
    this batch, and of those that come from it, use up to `threads` threads.

    An integer index gives a `Position`. A slice, an array of indices or an array of booleans gives
    a `Positions`. Each array has one entry for each position, and is made anew when you ask for it.

    >>> start = mk.batch.Positions([mk.Position(mk.Board.from_text("XXXXXX..../" * 2), "OO")])
    >>> leaves = start.children().children()
    >>> len(leaves), len(leaves.unique()), int(leaves.totals.attack.max())
    (82, 53, 11)
    """

    __slots__ = ("_core",)
    _core: _native._Positions

    def __init__(self, positions: Iterable["Position | Positions"], *, threads: int = 1) -> None:
        if not isinstance(positions, Iterable):
            raise TypeError(f"positions must be a list, not {type(positions).__name__}")
        given = [positions] if isinstance(positions, Positions) else positions
        if len(items := list(islice(given, _MOST_ITEMS + 1))) > _MOST_ITEMS:
            raise ValueError(f"positions must end within {_MOST_ITEMS} items")
        cores = [item._core if isinstance(item, Positions) else item for item in items]
        self._core = _native._Positions(cores, thread_count(threads))

    @property
    def rules(self) -> Rules:
        """The rules that all the positions share."""
        return self._core.rules

    def children(self, *, ms: float | None = None) -> "Positions":
        """Return the `Position.children` of the first position, then of the second, and so on.

        Raises `MemoryError` at once if they would be too many.
        """
        return wrap(self._core.children(ms))

    def mirror(self) -> "Positions":
        """Return the positions with left and right exchanged, and their last moves too."""
        return wrap(self._core.mirror())

    def features(self, names: Iterable[str]) -> NDArray[np.float32]:
        """Return an array with a row for each position, and a column for each feature in `names`.

        Only those features are worked out.
        """
        return self._core.features(feature_names(names))

    def observe(self) -> Observation:
        """Return the arrays of `Games.observe`, with no falling piece drawn on the boards."""
        board, pieces, state = self._core.observe()
        return {"board": board, "pieces": pieces, "state": state}

    def unique(self) -> Counts:
        """Return the index of each position that equals no earlier one, in rising order."""
        return self._core.unique()

    @property
    def hashes(self) -> NDArray[np.uint64]:
        """A number that equal positions share, and others hardly ever. Do not store it."""
        return self._core.hashes()

    @property
    def parent(self) -> Counts:
        """The index of each one's parent in the batch whose children they are, or −1 for none."""
        return self._core.counts("parent")

    @property
    def root(self) -> Counts:
        """The index of the first position of each one's search, in the batch where that began."""
        return self._core.counts("root")

    @property
    def action(self) -> Counts:
        """The move from each one's parent, as an action of `Games.place`, or −1 for none.

        Where pieces can only be hard-dropped, only the highest move in a column has an action.
        """
        return self._core.actions()

    @property
    def last(self) -> Amounts:
        """What each one's last move did, as in `Position.last_lock`, or zeros if it has none."""
        return Amounts(self._core, "last")

    @property
    def totals(self) -> Amounts:
        """What all the moves since the first position of each one's search did."""
        return Amounts(self._core, "totals")

    @property
    def heights(self) -> NDArray[np.uint8]:
        """The height of each column, with a row for each position."""
        return self._core.heights()

    @property
    def over(self) -> NDArray[np.bool_]:
        """Whether each one's game has ended."""
        return self._core.counts("over").astype(np.bool_)

    @property
    def won(self) -> NDArray[np.bool_]:
        """Whether each one's last move reached the goal, under rules that have one."""
        return self._core.counts("won").astype(np.bool_)

    @property
    def combo(self) -> Counts:
        """Each one's `Position.combo`."""
        return self._core.counts("combo")

    @property
    def back_to_back(self) -> Counts:
        """Each one's `Position.back_to_back`."""
        return self._core.counts("back_to_back")

    @property
    def surge(self) -> Counts:
        """Each one's `Position.surge`."""
        return self._core.counts("surge")

    @property
    def incoming(self) -> Counts:
        """Each one's `Position.incoming`."""
        return self._core.counts("incoming")

    def __len__(self) -> int:
        return len(self._core)

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> Position: ...
    @overload
    def __getitem__(
        self, index: slice | Sequence[int] | NDArray[Any] | tuple[NDArray[Any], ...]
    ) -> "Positions": ...
    def __getitem__(self, index: Any) -> "Position | Positions":
        if isinstance(index, tuple):
            # NumPy's `nonzero` gives a tuple, with an array for each axis.
            if len(index) != 1:
                raise IndexError(f"positions take one index, not {len(index)}")
            (index,) = index
        if isinstance(index, slice):
            return wrap(self._core.take(np.arange(*index.indices(len(self)), dtype=np.int64)))
        if isinstance(index, SupportsIndex) and not hasattr(index, "__len__"):
            if not -len(self) <= (place := operator.index(index)) < len(self):
                raise IndexError(f"the index is out of range for {len(self)} positions")
            return self._core.position(place)
        if (array := _arrays.as_array("indices", index)).ndim == 0:
            return self[integer("an index", array[()], -(2**63), 2**63)]
        if array.ndim > 1:
            raise ValueError(f"indices must have one axis, not the shape {array.shape}")
        if array.dtype == np.bool_:
            array = np.flatnonzero(_arrays.flags("the index", array, len(self)))
        return wrap(self._core.take(_arrays.vector("indices", array, len(array))))

    def __iter__(self) -> Iterator[Position]:
        return map(self._core.position, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Positions):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __hash__(self) -> int:
        return hash(self.hashes.tobytes())

    def __repr__(self) -> str:
        return f"<Positions {len(self)} of {self.rules!r}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __getstate__(self) -> tuple[_native._Positions]:
        return (self._core,)

    def __setstate__(self, state: tuple[_native._Positions]) -> None:
        (self._core,) = state


def wrap(core: _native._Positions) -> Positions:
    positions = object.__new__(Positions)
    positions._core = core
    return positions
