"""Reading and writing fumens.

A fumen is a string such as "v115@vhAVQJ", in which players share diagrams of the game. It holds one
or more pages, and each page has a board with an optional piece and comment.

>>> import minokit as mk
>>> (page,) = mk.fumen.decode("Try <https://fumen.zui.jp/?v115@vhAVQJ> first.")
>>> page.piece.cells
((3, 0), (4, 0), (4, 1), (5, 0))
>>> mk.fumen.encode([page, page.board.place(page.piece)])
'v115@vhBVQJAAA'
"""

from collections.abc import Iterable
from itertools import islice

from minokit import _native
from minokit._drawn import Drawn
from minokit._native import Board, Game, Page, Piece, Replay, Rules

__all__ = ["Page", "decode", "encode", "from_game", "from_moves", "from_solutions", "quiz"]

_MOST_PAGES = 100_000
_MOST_IN_COMMENT = 4095


def decode(text: str, rules: Rules | str = "guideline") -> list[Page]:
    """Return the pages of the first fumen in `text`, which may be a link or a whole message.

    Versions 115 and 110 of the format are understood. A fumen inside a `#` comment is used only if
    the text has no other.

    A fumen that is cut short or corrupt raises `ParseError`, which names the page (counted from 1)
    and the offset in `text` (counted from 0). If its boards or pieces are not possible under
    `rules`, this raises `RulesError`.
    """
    return Drawn(_native._decode(text, rules))


def encode(pages: Page | Board | Iterable[Page | Board]) -> str:
    """Return a fumen, starting with `v115@`, that holds the given pages or boards.

    A fumen knows only the seven standard pieces, so locked cells of any other kind become grey. It
    raises `ValueError` for anything else that the format cannot store: a board that is not 10
    columns wide, a cell above row 22, a falling piece of another kind, or a comment that has more
    than 4,095 characters once it is escaped.
    """
    return _native._encode(pages)


def from_game(game: Game | Replay) -> list[Page]:
    """Return a page for each piece that locked in a recorded game.

    A `Game` must have been made with `record=True`. If no piece has locked, the result is a single
    page with the game's board.
    """
    return Drawn(_native._pages_of_replay(_replay_of(game)))


def _replay_of(game: Game | Replay) -> Replay:
    replay = game.replay if isinstance(game, Game) else game
    if isinstance(game, Game) and replay is None:
        raise ValueError("the game has not kept its moves; make it with record=True")
    if not isinstance(replay, Replay):
        raise TypeError(f"game must be a Game or a Replay, not {type(game).__name__}")
    return replay


def quiz(queue: str | Iterable[str], held: str | None = None) -> str:
    """Return the comment that gives a page this `queue` and this piece in hold.

    It is empty if the queue is, or if any piece is not one of the seven that a fumen knows.

    >>> mk.fumen.quiz("IOS", held="T")
    '#Q=[T](I)OS'
    """
    queue = list(islice(queue, _MOST_IN_COMMENT))
    is_quiz = queue and {*queue, held} <= {*"IJLOSTZ", None}
    return f"#Q=[{held or ''}]({queue[0]}){''.join(queue[1:])}" if is_quiz else ""


def from_moves(board: Board, placements: Iterable[Piece]) -> list[Page]:
    """Return a page for each of `placements`, played one after another starting from `board`.

    Each piece locks where it is and full rows clear, as in `Board.place`.
    """
    return Drawn(_native._pages_of_moves(board, placements))


def from_solutions(board: Board, solutions: Iterable[Iterable[Piece]]) -> list[Page]:
    """Return a picture of each different way in which `solutions` fill `board`.

    Each solution is a list of placements, such as `search.perfect_clears` finds. Each picture is a
    page that shows all the pieces at once, with no row cleared. Solutions that look the same share
    a page, whose comment lists the pieces in the order of the first of them. Under rules with
    `avalanche`, where cells can move after they lock, a later piece is drawn over any cells that
    were in its place.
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
    return Drawn(pages.values())
