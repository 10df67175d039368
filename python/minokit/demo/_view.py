"""Drawing a game. Shapes are made once and then changed, which is much cheaper."""

from collections.abc import Mapping, Sequence

from pyglet.graphics import Batch, Group
from pyglet.shapes import Rectangle
from pyglet.text import Label

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._colours import Colour

Cell = tuple[int, int]

HEIGHT = 720
_MARGIN = 24
_SIDE = 200
_SLOT = 84
_MOST_PREVIEWS = 5
_ROWS_OVER_SPAWN = 3
_BACK, _SQUARES, _BAND, _TEXT = (Group(order) for order in range(4))


def _rows(rules: mk.Rules) -> int:
    return min(rules.height, max(rules.visible_rows, rules.spawn_row + _ROWS_OVER_SPAWN))


def _cell_size(rules: mk.Rules) -> int:
    return min(48, (HEIGHT - 2 * _MARGIN) // _rows(rules), 800 // rules.width)


def width(rules: mk.Rules) -> int:
    """Return the width of the picture for `rules`."""
    return 2 * _SIDE + rules.width * _cell_size(rules)


class _Slot:
    """A place that shows one piece outside the field."""

    def __init__(self, batch: Batch, x: int, y: int) -> None:
        self._batch, self._x, self._y = batch, x, y
        self._shown: tuple[Sequence[Cell], Colour] | None = None
        self._squares: list[Rectangle] = []

    def show(self, cells: Sequence[Cell], colour: Colour) -> None:
        if self._shown == (cells, colour):
            return
        self._shown = cells, colour
        for square in self._squares:
            square.delete()
        self._squares = []
        if not cells:
            return
        xs, ys = zip(*cells, strict=True)
        size = min(22, (_SLOT - 8) // (max(ys) - min(ys) + 1))
        left = self._x - (min(xs) + max(xs) + 1) * size // 2
        bottom = self._y - (min(ys) + max(ys) + 1) * size // 2
        self._squares = [
            Rectangle(
                left + x * size,
                bottom + y * size,
                size - 1,
                size - 1,
                colour,
                batch=self._batch,
                group=_SQUARES,
            )
            for x, y in cells
        ]


class View:
    """The field, ghost, hold, previews, score, call-outs and keys of one set of rules."""

    def __init__(self, rules: mk.Rules, keys: Mapping[str, str]) -> None:
        self._batch = batch = Batch()
        self._palette = colours.palette(rules)
        # Pieces outside the field are drawn as they spawn.
        self._shapes = {kind: _shape(rules, kind) for kind in rules.pieces}

        size, rows = _cell_size(rules), _rows(rules)
        across, shown = rules.width * size, rules.visible_rows * size
        bottom = (HEIGHT - rows * size) // 2
        self._backdrop = Rectangle(
            0, 0, width(rules), HEIGHT, colours.BACKGROUND, batch=batch, group=_BACK
        )
        self._well = [
            Rectangle(x, y, w, h, colour, batch=batch, group=_SQUARES)
            for x, y, w, h, colour in [
                (_SIDE - 4, bottom - 4, 3, shown + 3, colours.FRAME),
                (_SIDE + across, bottom - 4, 3, shown + 3, colours.FRAME),
                (_SIDE - 4, bottom - 4, across + 7, 3, colours.FRAME),
            ]
        ]
        self._blank = {
            (x, y): colours.EMPTY if y < rules.visible_rows else colours.BACKGROUND
            for x in range(rules.width)
            for y in range(rows)
        }
        self._painted = dict(self._blank)
        self._squares = {
            (x, y): Rectangle(
                _SIDE + x * size,
                bottom + y * size,
                size - 1,
                size - 1,
                colour,
                batch=batch,
                group=_SQUARES,
            )
            for (x, y), colour in self._blank.items()
        }
        self._drawn: tuple[mk.Board, mk.Piece | None] | None = None

        left, right, top = _SIDE // 2, _SIDE + across + _SIDE // 2, HEIGHT - 56
        self._hold = _Slot(batch, left, top - 56)
        previews = range(min(rules.previews, _MOST_PREVIEWS))
        self._previews = [_Slot(batch, right, top - 56 - _SLOT * index) for index in previews]
        self._captions = [
            self._label("HOLD" if rules.hold else "", left, top, 11, colours.FAINT),
            self._label("NEXT" if previews else "", right, top, 11, colours.FAINT),
        ]
        self._figures = []
        for index, name in enumerate(["SCORE", "LINES", "LEVEL"]):
            self._captions.append(self._label(name, left, 230 - 68 * index, 11, colours.FAINT))
            self._figures.append(self._label("", left, 204 - 68 * index, 18, colours.TEXT))
        for index, (purpose, key) in enumerate(keys.items()):
            y = 176 - 18 * index
            for text, x, colour in [(purpose, -76, colours.FAINT), (key, 12, colours.TEXT)]:
                self._captions.append(self._label(text, right + x, y, 9, colour))
                self._captions[-1].anchor_x = "left"
        self._call_outs = [
            self._label("", left, top - 170 - 30 * index, 16, colours.CALL_OUT)
            for index in range(5)
        ]
        middle = _SIDE + across // 2, bottom + shown // 2
        self._band = Rectangle(
            _SIDE - 1, middle[1] - 30, across + 1, 60, colours.BACKGROUND, batch=batch, group=_BAND
        )
        self._banner = self._label("", *middle, min(20, across // 10), colours.TEXT)

    def draw(self, game: mk.Game, call_out: Sequence[str], banner: str) -> None:
        """Draw `game`, with the lines of a `call_out` beside it and a `banner` across it."""
        self._paint_field(game)
        held = self._palette[game.held or "X"]
        self._hold.show(
            self._shapes.get(game.held or "", ()), held if game.can_hold else colours.dimmed(held)
        )
        for slot, kind in zip(self._previews, game.queue, strict=False):
            slot.show(self._shapes[kind], self._palette[kind])
        for label, figure in zip(self._figures, [game.score, game.lines, game.level], strict=True):
            _write(label, f"{figure:,}")
        for index, label in enumerate(self._call_outs):
            _write(label, call_out[index] if index < len(call_out) else "")
        _write(self._banner, banner)
        self._band.visible = bool(banner)
        self._batch.draw()

    def _paint_field(self, game: mk.Game) -> None:
        board, piece, ghost = game.board, game.piece, game.ghost
        if self._drawn == (board, piece):
            return
        self._drawn = board, piece
        wanted = {
            cell: self._palette[kind] if (kind := board[cell]) else blank
            for cell, blank in self._blank.items()
        }
        if piece and ghost:
            colour = self._palette[piece.kind]
            wanted |= dict.fromkeys(ghost.cells, colours.dimmed(colour))
            wanted |= dict.fromkeys(piece.cells, colour)
        for cell, square in self._squares.items():
            if self._painted[cell] != wanted[cell]:
                square.color = self._painted[cell] = wanted[cell]

    def _label(self, text: str, x: int, y: int, size: int, colour: Colour) -> Label:
        return Label(
            text,
            x,
            y,
            anchor_x="center",
            anchor_y="center",
            font_size=size,
            weight="bold" if size > 10 else "normal",
            color=colour,
            batch=self._batch,
            group=_TEXT,
        )


def _shape(rules: mk.Rules, kind: str) -> Sequence[Cell]:
    piece = mk.Board(rules).spawn(kind)
    return piece.cells if piece else ()


def _write(label: Label, text: str) -> None:
    if label.text != text:
        label.text = text
