"""Fumen, the text in which players share positions.

>>> import minokit as mk
>>> (page,) = mk.fumen.decode("Try <https://fumen.zui.jp/?v115@vhAVQJ> first.")
>>> page.piece.cells
((3, 0), (4, 0), (4, 1), (5, 0))
>>> mk.fumen.encode([page, page.board.place(page.piece)])
'v115@vhBVQJAAA'
"""

from collections.abc import Iterable

from minokit import _native
from minokit._native import Board, Game, Page, Piece, Replay, Rules

__all__ = ["Page", "decode", "encode", "from_game", "from_moves", "from_solutions"]

_MOST_PAGES = 100_000


def decode(text: str, rules: Rules | str = "guideline") -> list[Page]:
    """Return the pages of the first fumen in `text`, which may be a link or a whole message.

    It reads versions 115 and 110. A fumen in a `#` comment counts only if there is no other. One
    that is cut or corrupt raises `ParseError`, with the page (from 1) and the offset in `text`
    (from 0). Rules that cannot hold it raise `RulesError`.
    """
    return _native._decode(text, rules)


def encode(pages: Page | Board | Iterable[Page | Board]) -> str:
    """Return the `v115@` text of `pages`. Locked cells of kinds other than the seven become grey.

    A board that is not 10 wide, a cell above row 22, a falling piece of another kind and a comment
    of over 4,095 escaped characters each raise `ValueError`.
    """
    return _native._encode(pages)


def from_game(game: Game | Replay) -> list[Page]:
    """Return a page for each piece that a recorded game locked.

    If no piece has locked, return one page with the game's board.
    """
    replay = game.replay if isinstance(game, Game) else game
    if isinstance(game, Game) and replay is None:
        raise ValueError("the game has not kept its moves; make it with record=True")
    if not isinstance(replay, Replay):
        raise TypeError(f"game must be a Game or a Replay, not {type(game).__name__}")
    return _native._pages_of_replay(replay)


def from_moves(board: Board, placements: Iterable[Piece]) -> list[Page]:
    """Return a page for each of `placements`, locked in turn on `board`, as `Board.place` does."""
    return _native._pages_of_moves(board, placements)


def from_solutions(board: Board, solutions: Iterable[Iterable[Piece]]) -> list[Page]:
    """Return a page for each different way in which `solutions` fill `board`, with no row cleared.

    A page's comment is the first order of pieces that fills the board that way. If an avalanche
    moves cells, a later piece is drawn over the cells that were in its place.
    """
    pages: dict[Board, Page] = {}
    if not isinstance(solutions, Iterable):
        raise TypeError(f"solutions must be an iterable, not {type(solutions).__name__}")
    for count, solution in enumerate(solutions, 1):
        if count > _MOST_PAGES:
            raise ValueError(f"a fumen has at most {_MOST_PAGES} pages")
        filled, kinds = _native._overlay(board, solution)
        if filled not in pages:
            pages[filled] = Page(filled, None, " ".join(kinds), lock=False)
    return list(pages.values())
