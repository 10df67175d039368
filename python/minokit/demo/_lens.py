"""The spin lens, a panel that explains the last turn.

It shows the kick tests, the cells that block the piece, and the verdict of every spin rule.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import minokit as mk
from minokit import Action, Spin
from minokit.demo import _colours as colours
from minokit.demo._art import Figure
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._colours import Colour
from minokit.demo._layout import Region
from minokit.demo._playfield import Cell, Playfield
from minokit.demo._session import Session, Turn

_LEFT, _WIDTH, _TOP, _HEIGHT = 888, 296, 16, 688
# The tops of the panel's second and third parts, and the top and height of the first verdict.
_CHECKS_TOP, _VERDICTS_TOP, _FIRST_VERDICT, _VERDICT_HEIGHT = 292, 402, 427, 18
_EDGES = (_TOP, _CHECKS_TOP, _VERDICTS_TOP, _TOP + _HEIGHT)
REGIONS = [Region(_LEFT, top, _LEFT + _WIDTH, bottom) for top, bottom in pairwise(_EDGES)]
_X, _INNER = _LEFT + 14, _WIDTH - 28
_TURNS = {Action.ROTATE_CW: "right", Action.ROTATE_CCW: "left", Action.ROTATE_180: "180°"}
_DIRECTIONS: dict[Cell, Figure] = {(-1, 0): "left", (1, 0): "right", (0, 1): "up"}
_VERDICTS = {
    Spin.NONE: ("no spin", colours.FAINT),
    Spin.MINI: ("mini", colours.GOOD),
    Spin.FULL: ("full", colours.CALL_OUT),
}

Marker = Callable[[Figure, Iterable[Cell], Colour], None]


def draw_lens(canvas: Canvas, field: Playfield, session: Session, key: str, is_on: bool) -> None:
    """Draw the panel. If the lens is off or nothing has turned, say how to use it instead."""
    canvas.layer = Layer.LENS
    turn = session.turn if is_on else None
    for region in REGIONS if turn else REGIONS[:1]:
        canvas.rect(_LEFT, region.top, _WIDTH, region.height if turn else 104, colours.PANEL)
    canvas.text("SPIN LENS", _X, 38, 13, colours.FAINT, bold=True)
    if not turn:
        words = f"Press {key} to see why a turn fits, and which rules call it a spin."
        canvas.paragraph("Turn a piece to look at it here." if is_on else words, _X, 66, _INNER, 14)
        return
    heading = f"{turn.start.kind} turned {_TURNS[turn.action]}"
    canvas.text(heading, _X + _INNER, 38, 15, bold=True, align="right")
    _draw_tests(canvas, turn, field.palette[turn.start.kind])
    if not (piece := turn.explanation.piece):
        canvas.paragraph("No test fits, so the piece did not turn.", _X, 310, _INNER, 14)
        return
    _draw_spin_checks(canvas, turn, piece, field.palette[piece.kind])
    _draw_verdicts(canvas, turn, session.game.rules.spin)
    if session.game.piece == piece and session.game.board == turn.board:
        _mark_spin_checks(lambda *mark: field.mark(canvas, *mark), turn, piece)


def verdict_at(session: Session, x: float, y: float) -> mk.types.SpinName | None:
    """Return the spin rule whose verdict the open lens shows at a place in the picture."""
    turn, row = session.turn, int((y - _FIRST_VERDICT) // _VERDICT_HEIGHT)
    rules = list(turn.explanation.spins) if turn and turn.explanation.piece else []
    return rules[row] if REGIONS[-1].holds(x, y) and 0 <= row < len(rules) else None


def _draw_tests(canvas: Canvas, turn: Turn, colour: Colour) -> None:
    kicks, tests, fitted = turn.explanation.kicks, turn.explanation.tests, turn.explanation.fitted
    columns = 3 if len(tests) <= 6 else 4
    width, height = (_INNER + 8) / columns, 236 / max(2, math.ceil(len(tests) / columns))
    every_cell = [cell for cells in tests for cell in cells]
    for index, ((dx, dy), cells) in enumerate(zip(kicks, tests, strict=True)):
        x, y = _X + index % columns * width, 56 + index // columns * height
        is_tried = fitted is None or index <= fitted
        if index == fitted:
            canvas.rect(x - 3, y - 3, width - 2, height - 2, colours.SELECTED)
        mark = _draw_around(canvas, turn.board, every_cell, x, y, width - 8, height - 26)
        blocked = [cell for cell in cells if _is_solid(turn.board, cell)]
        if is_tried:
            mark("tile", [cell for cell in cells if cell not in blocked], colour)
            mark("solid", blocked, colours.BAD)
            mark("cross", blocked, colours.WELL)
        else:
            mark("frame", cells, colours.FAINT)
        kick = f"{dx},{dy}".replace("-", "−")
        ink = colours.GOOD if index == fitted else colours.TEXT if is_tried else colours.FAINT
        words = f"{index + 1}: {kick}{' fits' if index == fitted and columns == 3 else ''}"
        size = 12 if columns == 3 else 10
        middle = x + width / 2 - 4
        canvas.text(words, middle, y + height - 16, size, ink, bold=index == fitted, align="center")


def _draw_spin_checks(canvas: Canvas, turn: Turn, piece: mk.Piece, colour: Colour) -> None:
    """Show the filled corners and the blocked directions of the piece after its turn."""
    explanation = turn.explanation
    mark = _draw_around(canvas, turn.board, piece.cells, _X, 298, 96, 96)
    mark("tile", piece.cells, colour)
    _mark_spin_checks(mark, turn, piece)
    x, y = _X + 106, 312
    for name, start, ink in [("Front", 0, colours.CALL_OUT), ("Back", 2, colours.WHITE)]:
        if pair := explanation.corners[start : start + 2]:
            count = sum(corner in explanation.filled_corners for corner in pair)
            canvas.figure("dot" if count else "ring", x, y - 9, 18, ink)
            canvas.text(f"{name} corners: {count}", x + 24, y, 14)
            y += 22
    canvas.figure("tile", x, y - 9, 18, colour)
    arrows = [_DIRECTIONS[direction] for direction in explanation.blocked]
    for arrow in arrows:
        canvas.figure(arrow, x, y - 9, 18, colours.WELL)
    canvas.text("Blocked:" if arrows else "Not blocked", x + 24, y, 14)
    canvas.text(", ".join(arrows), x + 24, y + 22, 14)


def _mark_spin_checks(mark: Marker, turn: Turn, piece: mk.Piece) -> None:
    explanation = turn.explanation
    for dx, dy in explanation.blocked:
        stopped = [(x, y) for x, y in piece.cells if _is_solid(turn.board, (x + dx, y + dy))]
        mark(_DIRECTIONS[dx, dy], stopped, colours.WELL)
    for index, corner in enumerate(explanation.corners):
        figure: Figure = "dot" if corner in explanation.filled_corners else "ring"
        mark(figure, [corner], colours.CALL_OUT if index < 2 else colours.WHITE)


def _draw_verdicts(canvas: Canvas, turn: Turn, in_play: str) -> None:
    canvas.text("IF IT LOCKS THERE", _X, 414, 12, colours.FAINT, bold=True)
    for index, (rule, spin) in enumerate(turn.explanation.spins.items()):
        top, is_in_play = _FIRST_VERDICT + _VERDICT_HEIGHT * index, rule == in_play
        y = top + _VERDICT_HEIGHT / 2
        if is_in_play:
            canvas.rect(_LEFT, top, _WIDTH, _VERDICT_HEIGHT, colours.SELECTED)
        canvas.text(f"{rule} (in play)" if is_in_play else rule, _X, y, 13, bold=is_in_play)
        words, ink = _VERDICTS[spin]
        canvas.text(words, _X + _INNER, y, 13, ink, bold=bool(spin), align="right")


def _draw_around(
    canvas: Canvas,
    board: mk.Board,
    cells: Sequence[Cell],
    x: float,
    y: float,
    width: float,
    height: float,
) -> Marker:
    """Draw the part of `board` around `cells` in a box.

    Return a function that draws on the cells of that box.
    """
    xs, ys = zip(*cells, strict=True)
    columns, rows = range(min(xs) - 1, max(xs) + 2), range(min(ys) - 1, max(ys) + 2)
    size = canvas.snap(min(width / len(columns), height / len(rows), 20), x, y)
    x, y = x + (width - size * len(columns)) / 2, y + (height - size * len(rows)) / 2
    canvas.rect(x, y, size * len(columns), size * len(rows), colours.WELL)

    def corner(column: int, row: int) -> tuple[float, float]:
        return x + (column - columns.start) * size, y + (rows.stop - 1 - row) * size

    def mark(figure: Figure, cells: Iterable[Cell], colour: Colour) -> None:
        for cell in cells:
            canvas.figure(figure, *corner(*cell), size, colour)

    for row in rows:
        start = None
        for column in [*columns, columns.stop]:
            if column < columns.stop and _is_solid(board, (column, row)):
                start = column if start is None else start
            elif start is not None:
                canvas.rect(*corner(start, row), (column - start) * size, size, colours.FRAME)
                start = None
    return mark


def _is_solid(board: mk.Board, cell: Cell) -> bool:
    try:
        return board[cell] is not None
    except IndexError:
        return True
