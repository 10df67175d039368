"""Figures as the frames of a GIF."""

import io
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from minokit import _files, fumen
from minokit._checks import integer
from minokit._native import Board, Game, IllegalMoveError, Page, Replay
from minokit.draw._figure import BACKGROUND, INK, TEXT_SIZE, Figure, Layout
from minokit.draw._scene import Scene, bounded_list, scene_of, scenes_of_moves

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
    """Write an animated GIF of a recorded game, a fumen's text, or a list of pages or boards.

    A game has a frame for each piece that locked, which shows the whole field, the hold and the
    next pieces. Other sources have a frame for each page or board. There may be up to 2,000 of
    these frames. Each lasts `ms` milliseconds, and one more shows the board after the last piece.

    `cell` is the width of one cell in pixels. `font` is the path of a TrueType file, which you need
    for comments that are not in the Latin alphabet. This function needs Pillow, which comes with
    `minokit[gif]`.
    """
    if isinstance(source, Game | Replay):
        scenes = scenes_of_game(fumen._replay_of(source), "source")
    elif isinstance(source, str):
        scenes = scenes_of_pages(fumen.decode(source), "source")
    else:
        scenes = scenes_of_pages([source] if isinstance(source, Page | Board) else source, "source")
    _files.write(file, animate([[scene] for scene in scenes], ms, cell, font))


def animate(
    frames: Sequence[Sequence[Scene]],
    ms: int = 500,
    cell: int = 20,
    font: _Path | None = None,
    on_frame: Callable[[], object] = lambda: None,
) -> bytes:
    """Return the bytes of a GIF. Each of `frames` has as many scenes, which stand side by side."""
    try:
        from PIL import Image, ImageDraw, ImageFont
    except ImportError as error:
        raise ImportError('a GIF needs Pillow: pip install "minokit[gif]"') from error
    ms, cell = integer("ms", ms, 20, 200_000), integer("cell", cell, 2, 200)
    layout, across = Layout.around([scene for own in frames for scene in own]), len(frames[0])
    size = round(across * layout.width * cell), round(layout.height * cell)
    if size[0] * size[1] * len(frames) > _MOST_PIXELS:
        raise ValueError(
            f"the frames would have over {_MOST_PIXELS:,} pixels; give fewer, or a smaller cell"
        )
    if font is None:
        face = ImageFont.load_default(TEXT_SIZE * cell)
    else:
        with open(os.fspath(font), "rb") as opened:
            face = ImageFont.truetype(opened, TEXT_SIZE * cell)

    def picture(scenes: Sequence[Scene]) -> Image.Image:
        figure, image = Figure(scenes, across, layout), Image.new("RGB", size, BACKGROUND)
        pen = ImageDraw.Draw(image)
        for x, y, width, height, fill, edge in figure.boxes:
            left, top, right, bottom = (round(cell * at) for at in (x, y, x + width, y + height))
            corners = left, top, max(left, right - 1), max(top, bottom - 1)
            pen.rectangle(corners, fill, edge, max(1, cell // 12))
        for x, y, text in figure.words:
            pen.text((cell * x, cell * y), text, INK, face, "ls")
        on_frame()
        return image

    images, output = map(picture, frames), io.BytesIO()
    times = [ms] * (len(frames) - 1) + [3 * ms]
    next(images).save(output, "GIF", save_all=True, append_images=images, duration=times, loop=0)
    return output.getvalue()


def scenes_of_game(replay: Replay, name: str, number: int | None = None) -> list[Scene]:
    """Return a frame for each move and one for the end. An error calls the moves `name`.

    With `number`, return the frames before and after that one move, counted from 1.
    """
    if number is None:
        return [*bounded_list(name, scenes_of_moves(replay)), scene_of(replay.play())]
    scene = next(islice(scenes_of_moves(replay), number - 1, None), None)
    if not (scene and scene.piece):
        return [scene_of(replay.play())]
    return [scene, replace(scene, board=scene.board.place(scene.piece), piece=None, caption="")]


def scenes_of_pages(source: Iterable[Page | Board], name: str) -> list[Scene]:
    """Return a frame for each page, and one for the board after the last piece, if that locks."""
    pages = bounded_list(name, source)
    if not (scenes := list(map(scene_of, pages))):
        raise ValueError("a GIF needs at least one page")
    if isinstance(last := pages[-1], Page) and last.piece and last.lock:
        # A fumen may draw its piece over filled cells.
        with suppress(IllegalMoveError):
            caption = "" if last.queue else last.comment
            scenes.append(Scene(last.board.place(last.piece), caption=caption))
    return scenes
