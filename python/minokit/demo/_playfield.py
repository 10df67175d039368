"""Drawing a game: the field, and what stands on either side of it."""

from collections.abc import Iterable, Sequence

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._art import Figure
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._colours import Colour
from minokit.demo._session import Session

Cell = tuple[int, int]

_ROWS_OVER_SPAWN = 3
_MOST_PREVIEWS = 5
_SLOT_WIDTH, _SLOT_HEIGHT = 104, 72


class Playfield:
    """Draws games of one ruleset, in a field centred on `middle` and at most `width` wide."""

    def __init__(self, rules: mk.Rules, middle: float = 586, width: float = 330) -> None:
        self._rules, self._middle = rules, middle
        self._rows = min(rules.height, max(rules.visible_rows, rules.spawn_row + _ROWS_OVER_SPAWN))
        self._palettes = {
            blind: mk.draw.palette(rules, colour_blind=blind) for blind in (False, True)
        }
        self.palette = self._palettes[False]
        self._board: mk.Board | None = None
        self._stack: list[tuple[Cell, str]] = []
        self._largest_cell = min(30, 650 / self._rows, width / rules.width)
        self._fit(self._largest_cell)

    def cell_at(self, x: float, y: float) -> Cell | None:
        """Return the cell that is shown at a place in the picture."""
        column, row = int((x - self.left) // self.cell), int((self.bottom - y) // self.cell)
        return (column, row) if 0 <= column < self._rules.width and 0 <= row < self._rows else None

    def mark(
        self,
        canvas: Canvas,
        figure: Figure,
        cells: Iterable[Cell],
        colour: Colour,
        alpha: float = 1,
    ) -> None:
        """Draw `figure` in each of `cells` that is not above the field."""
        size = self.cell
        for x, y in cells:
            if y < self._rows:
                canvas.figure(
                    figure, self.left + x * size, self.bottom - (y + 1) * size, size, colour, alpha
                )

    def draw(
        self, canvas: Canvas, session: Session, colour_blind: bool, *, with_piece: bool = True
    ) -> None:
        """Draw the field, with its meters for incoming garbage and lock delay."""
        self._fit(canvas.snap(self._largest_cell))
        self.palette = self._palettes[colour_blind]
        game, across = session.game, self.right - self.left
        self._draw_well(canvas)
        self._draw_stack(canvas, game.board)

        canvas.layer = Layer.PIECES
        if with_piece and (piece := game.piece) and (ghost := game.ghost):
            colour = self.palette[piece.kind]
            self.mark(canvas, "frame", ghost.cells, colour, 0.7)
            self.mark(canvas, "tile", piece.cells, colour)
        canvas.layer = Layer.EFFECTS
        if game.incoming:
            height = min(game.incoming * self.cell, self.bottom - self.top)
            canvas.rect(self.left - 13, self.bottom - height, 8, height, colours.BAD)
        if game.lock_progress:
            left_over = across * (1 - game.lock_progress)
            canvas.rect(self._middle - left_over / 2, self.bottom + 7, left_over, 5, colours.TEXT)
        self._draw_effects(canvas, session)

    def draw_sides(
        self,
        canvas: Canvas,
        session: Session,
        stats: Sequence[tuple[str, str]],
        previews: int = _MOST_PREVIEWS,
    ) -> None:
        """Draw hold, call-outs and `stats` on the left, and up to `previews` on the right."""
        game, left, right = session.game, self.left - 22, self.right + 16
        canvas.layer = Layer.BACK
        top = min(max(self.top, 110), 140)
        queue = game.queue[: min(previews, _MOST_PREVIEWS)]
        if self._rules.hold:
            canvas.text("HOLD", left, top - 14, 13, colours.FAINT, bold=True, align="right")
            canvas.rect(left - _SLOT_WIDTH, top, _SLOT_WIDTH, _SLOT_HEIGHT, colours.PANEL)
        if queue:
            canvas.text("NEXT", right, top - 14, 13, colours.FAINT, bold=True)
            canvas.rect(right, top, _SLOT_WIDTH, _SLOT_HEIGHT * len(queue), colours.PANEL)
        for index, (caption, figure) in enumerate(reversed(stats)):
            y = 674 - 48 * index
            canvas.text(caption, left, y - 21, 12, colours.FAINT, bold=True, align="right")
            canvas.number(figure, left, y, 21)
        for index, words in enumerate(session.call_out):
            canvas.text(
                words, left, top + 100 + 26 * index, 19, colours.CALL_OUT, bold=True, align="right"
            )

        canvas.layer = Layer.PIECES
        if game.held:
            self._draw_kind(
                canvas, game.held, left - _SLOT_WIDTH, top, 1 if game.can_hold else 0.35
            )
        for index, kind in enumerate(queue):
            self._draw_kind(canvas, kind, right, top + _SLOT_HEIGHT * index)

    def banner(self, canvas: Canvas, heading: str, *lines: str) -> None:
        """Write across the upper part of the field."""
        canvas.layer = Layer.LENS
        width = max(self.right - self.left, 270)
        canvas.rect(self._middle - width / 2, 210, width, 76 + 24 * len(lines), colours.PANEL, 0.94)
        size = 44 if len(heading) < 4 else 26
        canvas.text(heading, self._middle, 246, size, colours.CALL_OUT, bold=True, align="center")
        for index, line in enumerate(lines):
            canvas.text(line, self._middle, 284 + 24 * index, 15, align="center")

    def _fit(self, cell: float) -> None:
        self.cell = cell
        self.left = self._middle - cell * self._rules.width / 2
        self.right = self.left + cell * self._rules.width
        self.bottom = 360 + cell * self._rows / 2
        self.top = self.bottom - cell * self._rules.visible_rows

    def _draw_well(self, canvas: Canvas) -> None:
        canvas.layer = Layer.BACK
        across, down = self.right - self.left, self.bottom - self.top
        canvas.rect(self.left - 3, self.top, across + 6, down + 3, colours.FRAME)
        canvas.rect(self.left, self.top, across, down, colours.WELL)
        for column in range(1, self._rules.width):
            canvas.rect(self.left + column * self.cell - 1, self.top, 1, down, colours.GRID)
        for row in range(1, self._rules.visible_rows):
            canvas.rect(self.left, self.top + row * self.cell - 1, across, 1, colours.GRID)

    def _draw_stack(self, canvas: Canvas, board: mk.Board) -> None:
        canvas.layer = Layer.STACK
        if board != self._board:
            cells = ((x, y) for y in range(self._rows) for x in range(self._rules.width))
            self._board = board
            self._stack = [(cell, kind) for cell in cells if (kind := board[cell])]
        size, left, top = self.cell, self.left, self.bottom - self.cell
        for (x, y), kind in self._stack:
            canvas.figure("tile", left + x * size, top - y * size, size, self.palette[kind])

    def _draw_effects(self, canvas: Canvas, session: Session) -> None:
        for effect in session.effects:
            strength = effect.strength(session.now)
            colour = self.palette[effect.kind] if effect.name == "drop" else colours.WHITE
            alpha = strength * {"drop": 0.22, "lock": 0.5, "clear": 0.8}[effect.name]
            for x, y, width, height in effect.areas:
                if (height := min(height, self._rows - y)) > 0:
                    # A cleared row closes up as it fades.
                    gap = (1 - strength) / 2 if effect.name == "clear" else 0
                    left, top = (
                        self.left + x * self.cell,
                        self.bottom - (y + height - gap) * self.cell,
                    )
                    size = width * self.cell, (height - 2 * gap) * self.cell
                    canvas.rect(left, top, *size, colour, alpha)

    def _draw_kind(self, canvas: Canvas, kind: str, x: float, y: float, alpha: float = 1) -> None:
        """Draw a piece as it spawns, in the middle of a slot."""
        cells = self._rules.shape(kind)
        columns, rows = zip(*cells, strict=True)
        wide, high = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
        size = canvas.snap(min(21, (_SLOT_WIDTH - 12) / wide, (_SLOT_HEIGHT - 10) / high))
        x, y = x + (_SLOT_WIDTH - wide * size) / 2, y + (_SLOT_HEIGHT - high * size) / 2
        for column, row in cells:
            left, top = x + (column - min(columns)) * size, y + (max(rows) - row) * size
            canvas.figure("tile", left, top, size, self.palette[kind], alpha)
