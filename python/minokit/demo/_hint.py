"""Moves that are shown on the field: the bot's advice, a perfect clear, or a fumen page's piece."""

from concurrent.futures import Future
from functools import partial

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._bot_player import SEARCH_THREAD
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._playfield import Playfield
from minokit.demo._sketch import kinds_of

# These limits keep the search for a perfect clear short. Ten pieces fill four empty rows.
_MOST_ROWS, _MOST_PIECES, _MOST_CELLS = 6, 10, 40


class Hint:
    """The bot's move in `game`. It is shown until the board changes."""

    heading, no_moves = "Hint", ""

    def __init__(self, game: mk.Game) -> None:
        self._board, self.suggestion = game.board, self.search(game)

    def search(self, game: mk.Game) -> Future[list[mk.Piece]]:
        return SEARCH_THREAD.submit(mk.search.suggest, game.copy())

    def moves(self, game: mk.Game) -> list[mk.Piece]:
        """Return the moves that are still to be played, if `game` has kept to them."""
        is_current = self.suggestion.done() and game.board == self._board
        return self.suggestion.result()[:1] if is_current else []

    def draw(self, canvas: Canvas, field: Playfield, game: mk.Game) -> None:
        canvas.layer = Layer.EFFECTS
        if (moves := self.moves(game)) and game.piece:
            self._mark(canvas, field, game.board, moves)
            hold, kind = "hold, then " * (moves[0].kind != game.piece.kind), moves[0].kind
            move = f"spin the {kind} in" if moves[0].spin else f"put the {kind} there"
            words = f"{self.heading}: {hold}{move}."
        else:
            words = self.no_moves * (self.suggestion.done() and game.board == self._board)
        canvas.paragraph(words, field.right + 16, 626, 130, 14, colours.CALL_OUT)

    def _mark(
        self, canvas: Canvas, field: Playfield, board: mk.Board, moves: list[mk.Piece]
    ) -> None:
        field.mark(canvas, "tile", moves[0].cells, field.palette[moves[0].kind], 0.35)
        field.mark(canvas, "frame", moves[0].cells, colours.CALL_OUT)


class PageMove(Hint):
    """The piece of a fumen's page."""

    heading = "On this page"

    def __init__(self, game: mk.Game, piece: mk.Piece) -> None:
        self._board, self.suggestion = game.board, Future()
        self.suggestion.set_result([piece])


class PerfectClear(Hint):
    """A perfect clear from `game`. It is shown for as long as the player follows it."""

    heading, no_moves = "Perfect clear", "There is no perfect clear in ten pieces and six rows."

    def search(self, game: mk.Game) -> Future[list[mk.Piece]]:
        board, held = game.board, [game.held] if game.held and game.rules.hold else []
        filled = sum(row.bit_count() for row in board.rows)
        lines = min(_MOST_ROWS, game.rules.height, (filled + _MOST_CELLS) // game.rules.width)
        queue = [*held, *kinds_of(game)][: _MOST_PIECES + game.rules.hold]
        search = partial(mk.search.perfect_clear, board, queue, lines=lines)
        return SEARCH_THREAD.submit(lambda: search() or [])

    def moves(self, game: mk.Game) -> list[mk.Piece]:
        board, moves = self._board, self.suggestion.result() if self.suggestion.done() else []
        while moves and board != game.board:
            board, moves = board.place(moves[0]), moves[1:]
        return moves

    def _mark(
        self, canvas: Canvas, field: Playfield, board: mk.Board, moves: list[mk.Piece]
    ) -> None:
        [page] = mk.fumen.from_solutions(board, [moves])
        for y in range(len(page.board.rows)):
            for x in range(board.rules.width):
                if (kind := page.board[x, y]) and not board[x, y]:
                    field.mark(canvas, "tile", [(x, y)], field.palette[kind], 0.3)
        super()._mark(canvas, field, board, moves)
