"""Figures as the frames of a GIF."""

import io
import os
from collections.abc import Callable, Iterable, Sequence

from minokit import _files, fumen
from minokit._checks import integer
from minokit._native import Board, Game, Page, Replay
from minokit.draw._figure import BACKGROUND, INK, TEXT_SIZE, Figure, Layout
from minokit.draw._scene import Scene, bounded_list, scene_of

_Path = str | os.PathLike[str]

# Pillow keeps every frame until it writes, at a byte for each pixel.
_MOST_PIXELS = 500_000_000


def gif(
    source: Game | Replay | str | Iterable[Page | Board],
    file: _Path,
    *,
    ms: int = 500,
    cell: int = 20,
    font: _Path | None = None,
) -> None:
    """Write an animation of a recorded game, a fumen's text, or up to 2,000 pages or boards.

    Each page is shown for `ms` milliseconds, and a last frame shows the board after the last piece.
    `font` is a TrueType file, for comments in scripts other than Latin. This function needs Pillow:
    `minokit[gif]`.
    """
    if isinstance(source, Game | Replay):
        source = fumen.from_game(source)
    elif isinstance(source, str):
        source = fumen.decode(source)
    elif isinstance(source, Page | Board):
        source = [source]
    _files.write(file, animate(bounded_list("source", source), ms, cell, font))


def animate(
    pages: Sequence[Page | Board],
    ms: int = 500,
    cell: int = 20,
    font: _Path | None = None,
    on_frame: Callable[[], object] = lambda: None,
) -> bytes:
    """Return the bytes of a GIF."""
    try:
        from PIL import Image, ImageDraw, ImageFont
    except ImportError as error:
        raise ImportError('a GIF needs Pillow: pip install "minokit[gif]"') from error
    ms, cell = integer("ms", ms, 20, 200_000), integer("cell", cell, 2, 200)
    scenes = _scenes(pages)
    layout = Layout.around(scenes)
    size = round(layout.width * cell), round(layout.height * cell)
    if size[0] * size[1] * len(scenes) > _MOST_PIXELS:
        raise ValueError(
            f"the frames would have over {_MOST_PIXELS:,} pixels; give fewer, or a smaller cell"
        )
    if font is None:
        face = ImageFont.load_default(TEXT_SIZE * cell)
    else:
        with open(os.fspath(font), "rb") as opened:
            face = ImageFont.truetype(opened, TEXT_SIZE * cell)

    def frame(scene: Scene) -> Image.Image:
        figure, image = Figure([scene], layout=layout), Image.new("RGB", size, BACKGROUND)
        pen = ImageDraw.Draw(image)
        for x, y, width, height, fill, edge in figure.boxes:
            left, top, right, bottom = (
                round(cell * length) for length in (x, y, x + width, y + height)
            )
            corners = left, top, max(left, right - 1), max(top, bottom - 1)
            pen.rectangle(corners, fill, edge, max(1, cell // 12))
        for x, y, text in figure.words:
            pen.text((cell * x, cell * y), text, INK, face, "ls")
        on_frame()
        return image

    first, output = frame(scenes[0]), io.BytesIO()
    durations = [ms] * (len(scenes) - 1) + [3 * ms]
    first.save(
        output,
        "GIF",
        save_all=True,
        append_images=map(frame, scenes[1:]),
        duration=durations,
        loop=0,
    )
    return output.getvalue()


def _scenes(pages: Sequence[Page | Board]) -> list[Scene]:
    if not (scenes := list(map(scene_of, pages))):
        raise ValueError("a GIF needs at least one page")
    last, board = pages[-1], scenes[-1].board
    if (
        isinstance(last, Page)
        and last.piece
        and last.lock
        and not any(board[cell] for cell in last.piece.cells)
    ):
        scenes.append(Scene(board.place(last.piece), caption="" if last.queue else last.comment))
    return scenes
