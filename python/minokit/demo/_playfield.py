"""Drawing a game's field."""

import functools
from collections.abc import Iterable

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._art import Figure
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._colours import Colour
from minokit.demo._session import Effect, Session
from minokit.demo._settings import Settings

Cell = tuple[int, int]

_ROWS_OVER_SPAWN = 3
# The player is warned when the stack, with the garbage that waits, is this close to the spawn.
_DANGER_ROWS = 4
# The stack is dimmed by this factor, so that the piece in play stands out.
_STACK_LIGHT = 0.72
_palette = functools.lru_cache(mk.draw.palette)


class Playfield:
    """Draws games of one ruleset, in a field centred on `middle` and at most `width` wide."""

    def __init__(self, rules: mk.Rules, middle: float = 586, width: float = 330) -> None:
        self._rules, self.middle = rules, middle
        self._rows = min(rules.height, max(rules.visible_rows, rules.spawn_row + _ROWS_OVER_SPAWN))
        self.palette, self._has_cheese = mk.draw.palette(rules), rules.garbage["cheese"] > 0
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
        size, left, top = self.cell, self.left, self.bottom - self.cell
        for x, y in cells:
            if y < self._rows:
                canvas.figure(figure, left + x * size, top - y * size, size, colour, alpha)

    def draw(
        self, canvas: Canvas, session: Session, settings: Settings, *, with_piece: bool = True
    ) -> None:
        """Draw the field, with its meters for incoming garbage and lock delay."""
        self._fit(canvas.snap(self._largest_cell, self.middle, 360))
        self.palette = _palette(self._rules, colour_blind=settings.colour_blind)
        game, board = session.game, session.game.board
        # Cheese is no threat, as it enters only in place of garbage that has been cleared.
        attacks = [] if self._has_cheese else [rows for rows, _ in game.attacks]
        room = self._rules.spawn_row - len(board.rows) - (0 if self._has_cheese else game.incoming)
        is_in_danger = room <= min(_DANGER_ROWS, self._rules.spawn_row // 4) and not game.over
        self._draw_well(canvas, colours.BAD if is_in_danger else colours.FRAME)
        if is_in_danger:
            # Only the floor has nothing beside it in every screen.
            x, y = self.right + 8, self.bottom - 2
            canvas.text("DANGER", x, y, 15, colours.BAD, bold=True)
        self._draw_stack(canvas, board)

        canvas.layer = Layer.PIECES
        if with_piece and (piece := game.piece) and (ghost := game.ghost):
            colour = self.palette[piece.kind]
            self.mark(canvas, "frame", ghost.cells, colour, 0.7)
            self.mark(canvas, "tile", piece.cells, colour)
            self.mark(canvas, "frame", piece.cells, colours.WHITE, 0.55)
        canvas.layer = Layer.EFFECTS
        self._draw_attacks(canvas, attacks)
        if game.lock_progress:
            left_over = (self.right - self.left) * (1 - game.lock_progress)
            canvas.rect(self.middle - left_over / 2, self.bottom + 7, left_over, 5, colours.TEXT)
        for effect in session.effects * settings.effects:
            if effect.name == "clear" or effect.board == board:
                self._draw_effect(canvas, effect, effect.strength(session.now))

    def banner(self, canvas: Canvas, heading: str, *lines: str) -> None:
        """Write across the upper part of the field."""
        canvas.layer = Layer.LENS
        width = max(self.right - self.left, 270)
        canvas.rect(self.middle - width / 2, 210, width, 76 + 24 * len(lines), colours.PANEL, 0.94)
        size = 44 if len(heading) < 4 else 26
        canvas.text(heading, self.middle, 246, size, colours.CALL_OUT, bold=True, align="center")
        for index, line in enumerate(lines):
            canvas.text(line, self.middle, 284 + 24 * index, 15, align="center")

    def _fit(self, cell: float) -> None:
        self.cell = cell
        self.left = self.middle - cell * self._rules.width / 2
        self.right = self.left + cell * self._rules.width
        self.bottom = 360 + cell * self._rows / 2
        self.top = self.bottom - cell * self._rules.visible_rows

    def _draw_well(self, canvas: Canvas, walls: Colour) -> None:
        canvas.layer = Layer.BACK
        across, down = self.right - self.left, self.bottom - self.top
        canvas.rect(self.left - 3, self.top, across + 6, down + 3, walls)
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
        dimmed = {kind: _dimmed(colour) for kind, colour in self.palette.items()}
        for (x, y), kind in self._stack:
            canvas.figure("tile", left + x * size, top - y * size, size, dimmed[kind])

    def _draw_attacks(self, canvas: Canvas, attacks: list[int]) -> None:
        """Draw a bar for each attack that waits, with the oldest at the bottom."""
        bottom, gap = self.bottom, 0.2 * self.cell
        for rows in attacks:
            if (height := min(rows * self.cell, bottom - self.top)) < self.cell / 2:
                break
            bottom -= height
            canvas.rect(self.left - 14, bottom + gap, 8, height - gap, colours.BAD)

    def _draw_effect(self, canvas: Canvas, effect: Effect, strength: float) -> None:
        """Draw an effect so that each cell still looks full or empty, as it is."""
        for x, y, rows in effect.areas:
            if (height := min(rows, self._rows - y) * self.cell) <= 0:
                continue
            left, top = self.left + x * self.cell, self.bottom - y * self.cell - height
            canvas.layer = Layer.UNDER_STACK if effect.name == "drop" else Layer.EFFECTS
            if effect.name == "clear":
                # The rows above have already come down, so it is the walls that flash.
                for wall in (self.left - 10, self.right):
                    canvas.rect(wall, top, 10, height, colours.WHITE, strength)
            else:
                alpha = strength * (0.18 if effect.name == "drop" else 0.8)
                canvas.rect(left, top, self.cell, height, self.palette[effect.kind], alpha)


@functools.cache
def _dimmed(colour: Colour) -> Colour:
    red, green, blue = (round(_STACK_LIGHT * part) for part in colour)
    return red, green, blue
