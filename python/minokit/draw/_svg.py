"""Figures as SVG."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from minokit._checks import instance, integer
from minokit._enums import Action
from minokit._native import Board, Game, Page, Piece, Position
from minokit.draw._figure import BACKGROUND, INK, TEXT_SIZE, Figure
from minokit.draw._palette import Colour
from minokit.draw._scene import Scene, bounded_list, outcome, scene_of, with_path, with_piece
from minokit.finder._build import Build

# The width, in cells, of a picture of many placements.
_SHEET_WIDTH = 66


class _Svg(str):
    """Text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    subject: Board | Position | Game | Page | Build,
    piece: Piece | None = None,
    *,
    path: bool | Iterable[Action | int] = False,
    placements: Iterable[Piece] | None = None,
    caption: str | None = None,
    cell: int | None = None,
) -> str:
    """Return the text of an SVG picture. A notebook displays it as an image.

    `piece` is drawn in place of the subject's own. `path=True` also draws the fewest inputs that
    lock it, starting from its spawn or from a game's piece in play. If `path` is a list of actions,
    those are drawn instead. `placements` draws a small board for each of up to 2,000 placements.
    `cell` is the side of a cell in pixels.

    >>> import minokit as mk
    >>> board = mk.Board()
    >>> mk.draw.svg(board, placements=board.placements("T")).startswith("<svg ")
    True
    """
    scene = scene_of(subject)
    side = integer("cell", (20 if placements is None else 14) if cell is None else cell, 1, 1000)
    if placements is not None:
        if piece is not None or path is not False or caption is not None:
            raise ValueError("placements cannot be drawn with a piece, a path or a caption")
        bare = scene_of(board := scene.board)
        scenes = [
            with_piece(bare, placement, "each of placements")
            for placement in bounded_list("placements", placements)
        ]
        scenes = [
            replace(placed, caption=outcome(board, placed.piece))
            for placed in scenes
            if placed.piece
        ]
        return sheet(scenes or [bare], side)
    start = scene.piece if isinstance(subject, Game) else None
    if piece is not None:
        scene = with_piece(scene, piece)
    if path is not False:
        is_in_play = start and scene.piece and start.kind == scene.piece.kind
        scene = with_path(scene, start if is_in_play else None, None if path is True else path)
    if caption is not None:
        scene = replace(scene, caption=instance("caption", caption, str))
    return text_of(Figure([scene]), side)


def sheet(scenes: Sequence[Scene], cell: int, heading: str = "") -> str:
    """Return the SVG of `scenes` in rows."""
    figure = Figure(scenes, _SHEET_WIDTH // (scenes[0].board.rules.width + 1))
    if heading:
        figure.add_heading(heading)
    return text_of(figure, cell)


def text_of(figure: Figure, cell: int) -> str:
    """Return the SVG of `figure`, with cells of `cell` pixels."""

    def size(length: float) -> str:
        return f"{round(length * cell, 1):g}"

    width, height, top = size(figure.width), size(figure.height - figure.top), size(figure.top)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 {top} {width} {height}" stroke-width="{size(0.08)}" stroke-linejoin="round" '
        f'font-family="monospace" font-size="{size(TEXT_SIZE)}">',
        f'<rect y="{top}" width="{width}" height="{height}" fill="{_paint(BACKGROUND)}"/>',
    ]
    for box in figure.boxes:
        edge = f' stroke="{_paint(box.edge)}"' if box.edge else ""
        parts.append(
            f'<rect x="{size(box.x)}" y="{size(box.y)}" width="{size(box.width)}" '
            f'height="{size(box.height)}" fill="{_paint(box.fill)}"{edge}/>'
        )
    for line in figure.lines:
        points = " ".join(f"{size(x)},{size(y)}" for x, y in line)
        parts.append(f'<polyline points="{points}" fill="none" stroke="{_paint(INK)}"/>')
    for x, y, text in figure.words:
        parts.append(
            f'<text x="{size(x)}" y="{size(y)}" fill="{_paint(INK)}">{escape(text)}</text>'
        )
    return _Svg("\n".join([*parts, "</svg>"]))


def _paint(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"
