"""Scenes laid out as boxes and text. The unit is one cell, and y grows downward."""

import unicodedata
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from minokit.draw._palette import Colour, palette
from minokit.draw._scene import Scene, inert

BACKGROUND = (24, 27, 39)
INK = (232, 235, 244)
TEXT_SIZE = 0.7
_WELL = (9, 10, 16)
_EMPTY = (20, 22, 32)
_MARGIN, _LEADING, _SIDE = 0.5, 0.95, 3.0
_MOST_LINES, _MOST_CHARACTERS = 6, 500
_SHADES = (1, 0.68, 0.84, 0.54)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: Colour | None
    edge: Colour | None = None


class TextLine(NamedTuple):
    """One line of text, which starts at `x` on the baseline `y`."""

    x: float
    y: float
    text: str


class Layout(NamedTuple):
    """The space for one scene.

    It covers the board, the hold and next pieces beside it, and the garbage row and caption below.
    """

    rows: int
    columns: int
    has_sides: bool = False
    garbage_height: float = 0
    lines: int = 0

    @staticmethod
    def around(scenes: Sequence[Scene]) -> "Layout":
        return Layout(
            max(scene.rows for scene in scenes),
            max(scene.board.rules.width for scene in scenes),
            any(scene.queue or scene.held for scene in scenes),
            1.25 * any(scene.garbage_row for scene in scenes),
            max(len(_wrapped(scene.caption, scene.board.rules.width)) for scene in scenes),
        )

    @property
    def width(self) -> float:
        return self.columns + 2 * _MARGIN + 2 * _SIDE * self.has_sides

    @property
    def height(self) -> float:
        return self.rows + self.garbage_height + _LEADING * self.lines + 2 * _MARGIN


class Figure:
    """Scenes in a grid, `across` to a row.

    Each scene gets the space of `layout`, or by default the least in which every scene fits.
    """

    def __init__(
        self, scenes: Sequence[Scene], across: int = 1, layout: Layout | None = None
    ) -> None:
        self.boxes: list[Box] = []
        self.words: list[TextLine] = []
        self.top = 0.0
        self._layout = layout = layout or Layout.around(scenes)
        across = min(across, len(scenes))
        self.width, self.height = layout.width * across, layout.height * -(-len(scenes) // across)
        for index, scene in enumerate(scenes):
            row, column = divmod(index, across)
            self._add(scene, column * layout.width + _MARGIN, row * layout.height + _MARGIN)

    def _add(self, scene: Scene, left: float, top: float) -> None:
        layout, colours, columns = self._layout, palette(scene.board.rules), scene.board.rules.width
        if layout.has_sides:
            if scene.held or scene.board.rules.hold:
                self._add_side(scene, "hold", [scene.held] if scene.held else [], left, top)
            left += _SIDE
            self._add_side(scene, "next", scene.queue, left + columns + _MARGIN, top)
        floor = top + layout.rows

        def tile(x: int, y: int, fill: Colour | None, edge: Colour | None = None) -> None:
            drop, inset = 0.25 * (y < 0), 0.1 if edge else 0.05
            size = 1 - 2 * inset
            self.boxes.append(
                Box(left + x + inset, floor - y - 1 + drop + inset, size, size, fill, edge)
            )

        self.boxes.append(Box(left, top, columns, layout.rows, _WELL))
        cells = scene.cells()
        for y in range(-bool(scene.garbage_row), layout.rows):
            for x in range(columns):
                tile(x, y, colours[cells[x, y]] if (x, y) in cells else _EMPTY)
        self._join_groups(scene, left, floor)
        if ghost := scene.ghost:
            for x, y in ghost.cells:
                tile(x, y, None, colours[ghost.kind])
        if piece := scene.piece:
            for x, y in piece.cells:
                tile(x, y, colours[piece.kind], INK)
        for number, line in enumerate(_wrapped(scene.caption, columns), 1):
            baseline = floor + layout.garbage_height + _LEADING * number
            self.words.append(TextLine(left, baseline, line))

    def _join_groups(self, scene: Scene, left: float, floor: float) -> None:
        """Draw each piece as one solid shape, and pieces of one kind in different shades."""
        colours, numbers = palette(scene.board.rules), scene.numbers()
        for kind, cells in scene.groups:
            shade = _SHADES[(numbers[cells[0]] - 1) % len(_SHADES)]
            red, green, blue = (round(shade * part) for part in colours[kind])
            for (x, y), (width, height) in product(cells, ((1, 1), (2, 1), (1, 2), (2, 2))):
                if all(
                    cell in cells for cell in product(range(x, x + width), range(y, y + height))
                ):
                    corner = left + x + 0.05, floor - y - height + 0.05
                    self.boxes.append(Box(*corner, width - 0.1, height - 0.1, (red, green, blue)))

    def add_heading(self, text: str) -> None:
        """Put a line of text above all else."""
        text = " ".join(map(inert, text.splitlines()))[:_MOST_CHARACTERS]
        self.words.append(TextLine(_MARGIN, -_MARGIN / 2, text))
        self.top = -_LEADING - _MARGIN / 2
        self.width = max(self.width, _length(text) * TEXT_SIZE + 2 * _MARGIN)

    def _add_side(
        self, scene: Scene, title: str, kinds: Sequence[str], left: float, top: float
    ) -> None:
        self.words.append(TextLine(left, top + TEXT_SIZE, title))
        rules, bottom = scene.board.rules, top + self._layout.rows
        top += 1.2
        for kind in kinds:
            cells = rules.shape(kind)
            x0, y0 = min(x for x, _ in cells), max(y for _, y in cells)
            if (end := top + 0.5 * (y0 - min(y for _, y in cells) + 1)) > bottom:
                break
            colour = palette(rules)[kind]
            self.boxes += [
                Box(left + (x - x0) / 2, top + (y0 - y) / 2, 0.45, 0.45, colour) for x, y in cells
            ]
            top = end + 0.6


def _length(text: str) -> float:
    """Return the width of `text`, in units of its size."""
    return sum(1 if unicodedata.east_asian_width(char) in "WF" else 0.61 for char in text)


def _wrapped(text: str, columns: int) -> list[str]:
    """Wrap `text` to fit under a board. Unlike `textwrap`, this allows for wide characters."""
    lines, line, limit = [], "", columns / TEXT_SIZE

    for char in "\n".join(map(inert, text.splitlines()))[:_MOST_CHARACTERS]:
        if char == "\n":
            lines.append(line)
            line = ""
        elif _length(line := line + char) > limit:
            head, _, tail = line.rpartition(" ")
            lines.append(head or line[:-1])
            line = tail if head else char
    lines += filter(None, [line])
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]
