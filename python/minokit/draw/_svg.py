"""Figures as SVG."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape
from itertools import chain, repeat

from minokit._checks import instance, integer
from minokit._enums import Action
from minokit._moves import Move
from minokit._native import Board, Game, Page, Piece, Position
from minokit.demo._words import clear_words
from minokit.draw._figure import BACKGROUND, INK, TEXT_SIZE, Figure
from minokit.draw._palette import Colour
from minokit.draw._scene import Drawable, Scene, bounded_list, outcome, scene_of, scenes_of_path

# The width, in cells, of a picture of many placements.
_SHEET_WIDTH = 66
_STEPS_ACROSS = 4
_MOST_ON_SHEET = 60


class _Svg(str):
    """Text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def svg(
    subject: Board | Position | Game | Page | Drawable,
    piece: Piece | None = None,
    *,
    path: bool | Iterable[Action | int] = False,
    placements: Iterable[Piece] | None = None,
    caption: str | None = None,
    cell: int | None = None,
) -> str:
    """Return a picture of `subject` as SVG text, which a notebook displays as an image.

    `subject` is a board, a position, a game, a page or a `finder.Build`. Give `piece` to draw that
    piece in place of the subject's own, and `caption` to add some text. `cell` is the width of one
    cell in pixels.

    With `path=True`, the picture shows the fewest inputs that take the piece to its place, starting
    from where it spawns or from a game's piece in play. There is a numbered board for each input,
    on which an outline marks where the piece was before. Repeats of a shift or a drop share a
    board. If `path` is a list of actions, those are shown instead.

    With `placements`, the picture has a small board for each of up to 2,000 placements.

    >>> import minokit as mk
    >>> board = mk.Board()
    >>> mk.draw.svg(board, placements=board.placements("T")).startswith("<svg ")
    True
    """
    scene = scene_of(subject)
    usual = 14 if placements is not None else 20 if path is False else 16
    side = integer("cell", usual if cell is None else cell, 1, 1000)
    if placements is not None:
        if piece is not None or path is not False or caption is not None:
            raise ValueError("placements cannot be drawn with a piece, a path or a caption")
        given = bounded_list("placements", placements)
        pieces = (instance("each of placements", placement, Piece) for placement in given)
        scenes = [Scene(scene.board, one, caption=outcome(scene.board, one)) for one in pieces]
        return text_of(scenes or [Scene(scene.board)], side)
    start = scene.piece if isinstance(subject, Game) else None
    if piece is not None:
        # `lines_cleared` raises if the piece does not fit.
        scene.board.lines_cleared(instance("piece", piece, Piece))
        scene = replace(scene, piece=piece, ghost=None)
    if caption is not None:
        scene = replace(scene, caption=instance("caption", caption, str))
    if path is False:
        return text_of([scene], side)
    is_in_play = start and scene.piece and start.kind == scene.piece.kind
    steps = scenes_of_path(scene, start if is_in_play else None, None if path is True else path)
    return text_of(steps, side, _STEPS_ACROSS, caption or "")


def sheet(heading: str, shown: Sequence[object], captions: Iterable[str] = ()) -> str | None:
    """Return the SVG of the first few of `shown`, under a heading, if they can all be drawn."""
    scenes = []
    for subject, caption in zip(shown[:_MOST_ON_SHEET], chain(captions, repeat("")), strict=False):
        if isinstance(subject, Move):
            scene = Scene(subject.board, subject.piece, caption=" ".join(clear_words(subject.lock)))
        elif isinstance(subject, Board | Page | Drawable):
            scene = scene_of(subject)
        else:
            return None
        scenes.append(replace(scene, caption=caption or scene.caption))
    more = f" (the first {_MOST_ON_SHEET} are drawn)" * (len(shown) > _MOST_ON_SHEET)
    return str(text_of(scenes, 14, heading=heading + more)) if scenes else None


def text_of(scenes: Sequence[Scene], cell: int, across: int = 0, heading: str = "") -> str:
    """Return the SVG of `scenes`, with `across` to a row or else as many as fill a sheet."""
    figure = Figure(scenes, across or _SHEET_WIDTH // (scenes[0].board.rules.width + 1))
    if heading:
        figure.add_heading(heading)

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
    for x, y, text in figure.words:
        parts.append(
            f'<text x="{size(x)}" y="{size(y)}" fill="{_paint(INK)}">{escape(text)}</text>'
        )
    return _Svg("\n".join([*parts, "</svg>"]))


def _paint(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"
