"""Searches for setups, spins and combos."""

from collections.abc import Iterable
from typing import Any

from minokit import _native
from minokit._checks import instance, integer
from minokit._native import Board, Piece
from minokit.finder._arguments import Progress, asked, running
from minokit.finder._build import Build, trusted
from minokit.finder._notebook import Builds

# The rows over a slot in which its roof is looked for.
_ROOF_ROWS = 2


class _Combo(list[Piece]):
    """Placements that a notebook draws on the `board` on which the first locks."""

    def __init__(self, board: Board, placements: list[Piece]) -> None:
        super().__init__(placements)
        self.board = board

    def _repr_svg_(self) -> str | None:
        from minokit.draw import _scene, _svg

        scenes = [_scene.scene_of(page) for page in _native._pages_of_moves(self.board, self)]
        return str(_svg.sheet(scenes, 14, f"pieces in a row: {len(self)}")) if self else None

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def setup(
    board: Board,
    fill: Board,
    margin: Board,
    pattern: str,
    *,
    hold: bool = True,
    combination: bool = False,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Build]:
    """Return the builds that cover all of `fill`, and otherwise only cells of `margin`.

    Those two are boards whose filled cells mark the areas. Every piece has a cell of `fill`, and
    there is one build for each coloured picture. With `combination`, some queue need only have the
    build's kinds. Without it, some queue must be able to play the build, and put its other pieces
    in the margin, until it has used up its pieces or the area.

    >>> box, empty = mk.Board.from_text("XXXX....../XXXX......"), mk.Board()
    >>> for build in mk.finder.setup(empty, box, empty, "[IO][IO]"):
    ...     print([kind for kind, _ in build.pieces])
    ['I', 'I']
    ['O', 'O']
    """
    areas = instance("fill", fill, Board), instance("margin", margin, Board)
    found = _native._setup(
        asked(board, pattern, hold), *areas, combination, running(threads, progress)
    )
    return Builds(trusted(board, found))


def spin(
    board: Board,
    pattern: str,
    *,
    lines: int = 2,
    height: int | None = None,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Build]:
    """Return the builds whose last piece spins and clears at least `lines` rows, smallest first.

    A build has some pieces of one queue of `pattern`, in any order, and none of them could be left
    out. Minis count. All its cells are in the lowest `height` rows, which by default are two more
    than the stack or `lines`.

    >>> board = mk.Board.from_text("X........./XX......../X..XXXXXXX/XX.XXXXXXX")
    >>> print(mk.finder.spin(board, "IT")[0].picture)
    IIII......
    X.........
    XXT.......
    XTTXXXXXXX
    XXTXXXXXXX
    """
    question, lines = asked(board, pattern, False), integer("lines", lines, 0, 5)
    if height is None:
        height = min(max(len(board.rows), lines, 1) + _ROOF_ROWS, board.rules.height)
    found = _native._spin(
        question, lines, integer("height", height, 1, 64), running(threads, progress)
    )
    return Builds(trusted(board, found))


def ren(
    board: Board, queue: str | Iterable[str], *, hold: bool = True, progress: Progress | None = None
) -> list[Piece]:
    """Return the placements of a longest combo: each clears a row, from the first piece on.

    The board's own full rows are taken to have cleared.

    >>> board = mk.Board.from_text("XXXXXX..../XXXXXX..../XXXXXXXXX.")
    >>> len(mk.finder.ren(board, "TIL"))
    3
    """
    return combo(board, queue, hold, progress)


def combo(
    board: Board, queue: str | Iterable[str], hold: bool, progress: Progress | None
) -> _Combo:
    return _Combo(*_native._ren(instance("board", board, Board), queue, hold, running(1, progress)))
