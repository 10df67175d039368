"""Builds, and the fumens and pictures in which people share them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from minokit import _native, _pasted
from minokit._checks import instance
from minokit._native import Board, IllegalMoveError, Page, ParseError, Piece, Rules
from minokit.draw._scene import Drawable, Scene

Cells = tuple[tuple[int, int], ...]
Pieces = tuple[tuple[str, Cells], ...]

# `_SUFFIX` finds what is meant as a page range after a fumen, and `_RANGE` matches a valid one.
_SUFFIX = re.compile(r"""#\s?([-\d:][^\s#>)"'`]*)""")
_RANGE = re.compile(r"(\d{0,9})(?::(\d{0,9}|-1))?")


@dataclass(frozen=True, init=False, eq=False)
class Build(Drawable):
    """A board with pieces drawn on it, such as an opener or the solution to a perfect clear.

    Each piece is a kind and its (x, y) cells. No row is ever removed from the drawing, so a piece
    that is played after a line clear may be split by the rows that cleared. Two builds are equal if
    they have the same pieces on the same board, whatever the order of the pieces.

    >>> build = mk.finder.Build.from_fumen("v115@vhBRQJUGJ")
    >>> build.pieces[0]
    ('I', ((3, 0), (4, 0), (5, 0), (6, 0)))
    >>> [kind for kind, _ in build.mirror().pieces]
    ['I', 'S']
    """

    board: Board
    """The board before any of the pieces is played."""
    pieces: Pieces
    """The kind and the sorted cells of each piece. A search lists them in a playable order."""

    def __init__(
        self, board: Board, pieces: Iterable[tuple[str, Iterable[tuple[int, int]]]]
    ) -> None:
        checked = _native._checked_build(instance("board", board, Board), pieces)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "pieces", checked)

    @staticmethod
    def from_fumen(text: str, rules: Rules | str = "guideline") -> "Build":
        """Read a build from a glued fumen, which is a fumen that has one page for each piece.

        To use only some of the pages, put a range such as `#2:5` after the fumen. A fumen that is
        just a picture of the pieces in their colours works too, provided that there is only one way
        to cut the picture into pieces.
        """
        build, *others = builds_of(selected(_native._decode(text, rules), text))
        if others:
            raise ValueError(
                f"the fumen is a picture of {len(others) + 1} different builds; "
                "Build.from_picture gives them all"
            )
        return build

    @staticmethod
    def from_picture(picture: Board | str, rules: Rules | str | None = None) -> "list[Build]":
        """Return a build for each way of cutting the coloured cells of a picture into pieces.

        The picture's garbage cells become the board of each build. `picture` is a board, a fumen of
        one page, or rows of text. The rules default to those of the board, or to `guideline` for a
        fumen or text. To count the queues that can make the picture in any of these ways, use
        `cover(builds, pattern).any`.

        >>> len(mk.finder.Build.from_picture("IIII....../IIII....../IIII....../IIII......"))
        2
        """
        if isinstance(picture, Board):
            return _cuts(picture if rules is None else picture.replace(rules=Rules(rules)))
        if not isinstance(picture, str):
            raise TypeError(f"picture must be a Board or a str, not {type(picture).__name__}")
        page, *others = pages_in(picture, Rules("guideline" if rules is None else rules))
        if others:
            raise ValueError(
                f"a picture has one page, not {len(others) + 1}; put #1:1 after the fumen for its "
                "first, or read a glued fumen with Build.from_fumen"
            )
        return _cuts(picture_of(page))

    def to_fumen(self) -> str:
        """Return the build as a glued fumen, which has one page for each piece.

        The pages are in an order in which the pieces can be played, if there is such an order.
        """
        pages, _ = _native._build_pages(self.board, self.pieces)
        has_same_start = pages and pages[0].board == self.board
        return _native._encode(pages if has_same_start else [Page(self.board), *pages])

    def mirror(self) -> "Build":
        """Return the build flipped from left to right. J and L are swapped, as are S and Z.

        Kicks are not flipped with it, so it may not cover the mirror images of the same queues.
        """
        return Build(self.board.mirror(), _native._mirrored_build(self.board, self.pieces))

    def placements(self) -> list[Piece]:
        """Return the pieces as placements, in an order in which they can be played.

        Each has the best spin that it can get. Any rows that are already full on the board are
        cleared before the first piece. If the pieces cannot be played in any order, this raises
        `IllegalMoveError`.
        """
        pages, can_be_played = _native._build_pages(self.board, self.pieces)
        if not can_be_played:
            raise IllegalMoveError("the build's pieces cannot be played in any order")
        return [page.piece for page in pages if page.piece]

    @property
    def picture(self) -> Board:
        """A board that shows the pieces in their colours, and the original cells as garbage."""
        grey = Board.from_rows(self.board.rows, self.board.rules)
        return grey.replace({cell: kind for kind, cells in self.pieces for cell in cells})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Build) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Build, (self.board, self.pieces)

    def _identity(self) -> tuple[Board, frozenset[tuple[str, Cells]]]:
        return self.board, frozenset(self.pieces)

    def _scene(self) -> Scene:
        return Scene(self.picture, groups=self.pieces)


def trusted(board: Board, found: Iterable[Pieces]) -> list[Build]:
    """Return a build for each of the sets of pieces that a search `found`, with no check."""
    builds = []
    for pieces in found:
        builds.append(build := object.__new__(Build))
        object.__setattr__(build, "board", board)
        object.__setattr__(build, "pieces", pieces)
    return builds


def picture_of(page: Page) -> Board:
    """Return the board of `page`, with its piece if that locks. No row is cleared."""
    if not (page.piece and page.lock):
        return page.board
    return page.board.replace(dict.fromkeys(page.piece.cells, page.piece.kind))


def pages_in(text: str, rules: Rules) -> list[Page]:
    """Return the pages of a fumen that its range selects, or the one page of typed rows."""
    pages = _pasted.pages_of(text, rules)
    return selected(pages, text) if _native._is_fumen(text, rules) else pages


def selected(pages: list[Page], text: str) -> list[Page]:
    """Return those of a fumen's `pages` that a range in its `text` selects."""
    if not (suffix := _SUFFIX.search(text, max(text.find("@"), 0))):
        return pages
    if not (numbers := _RANGE.fullmatch(suffix[1].rstrip(".,;"))):
        raise ParseError(f"{suffix[0][:40]!r} is not a page range such as #2:5, #:3 or #3")
    first = int(numbers[1] or 1)
    last = len(pages) if numbers[2] in (None, "", "-1") else int(numbers[2])
    if not 1 <= first <= last <= len(pages):
        raise ParseError(
            f"the range {suffix[0]} does not run forward within pages 1 to {len(pages)}"
        )
    return pages[first - 1 : last]


def builds_of(pages: list[Page]) -> list[Build]:
    """Return the one build of glued `pages`, or else every build of each of their pictures."""
    if moves := [page.piece for page in pages if page.piece and page.lock]:
        return trusted(pages[0].board, [_native._build_of_moves(pages[0].board, moves)])
    return [build for page in pages for build in _cuts(page.board)]


def _cuts(picture: Board) -> list[Build]:
    return trusted(*_native._cuts(picture))
