"""The bot's advice to a player."""

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._bot_player import think
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._playfield import Playfield


class Hint:
    """The placement that the bot suggests in `game`. It is shown until the board changes."""

    def __init__(self, game: mk.Game) -> None:
        self._board, self.suggestion = game.board, think(game)

    def placement(self, game: mk.Game) -> mk.Piece | None:
        is_current = self.suggestion.done() and game.piece and game.board == self._board
        return next(iter(self.suggestion.result()), None) if is_current else None

    def draw(self, canvas: Canvas, field: Playfield, game: mk.Game) -> None:
        if not (piece := self.placement(game)) or not game.piece:
            return
        canvas.layer = Layer.EFFECTS
        field.mark(canvas, "tile", piece.cells, field.palette[piece.kind], 0.35)
        field.mark(canvas, "frame", piece.cells, colours.CALL_OUT)
        steps = ["hold"] * (piece.kind != game.piece.kind) + ["spin"] * bool(piece.spin)
        words = f"Hint: {piece.kind}" + (f", by a {' and a '.join(steps)}" if steps else "")
        canvas.text(words, field.right + 16, field.bottom - 10, 15, colours.CALL_OUT)
