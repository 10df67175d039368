"""Rendering an environment."""

import signal
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minokit._native import Game
from minokit.draw import _terminal
from minokit.draw._figure import BACKGROUND, Figure, Layout
from minokit.draw._scene import scene_of

MODES = ("ansi", "rgb_array", "human")
_CELL = 16

Frame = str | NDArray[np.uint8] | None


class Screen:
    """Renders games with `rows` rows. Mode "human" opens a window, or prints if it cannot."""

    def __init__(self, mode: str | None, rows: int, fps: int) -> None:
        self.mode, self._rows, self._fps = mode, rows, fps
        self._window: Any = None
        self._prints, self._due = False, 0.0

    def __reduce__(self) -> tuple[Any, ...]:
        return Screen, (self.mode, self._rows, self._fps)

    def render(self, *games: Game) -> Frame:
        """Return a frame in which `games` stand side by side, or as text one under another."""
        if self.mode == "human":
            self._show(games)
            return None
        return _text(games) if self.mode == "ansi" else self._pixels(games) if self.mode else None

    def close(self) -> None:
        if self._window:
            self._window.close()
        self._window = None

    def _pixels(self, games: Sequence[Game]) -> NDArray[np.uint8]:
        # Every frame is the same size, whatever is on the board or in hold.
        layout = Layout(self._rows, games[0].rules.width, has_sides=True)
        figure = Figure(list(map(scene_of, games)), len(games), layout)
        image = np.empty((round(figure.height * _CELL), round(figure.width * _CELL), 3), np.uint8)
        image[:] = BACKGROUND
        for x, y, width, height, fill, edge in figure.boxes:
            left, top, right, bottom = (
                max(0, round(_CELL * length)) for length in (x, y, x + width, y + height)
            )
            box = image[top:bottom, left:right]
            inside = box[1:-1, 1:-1].copy()
            box[:] = edge or fill or BACKGROUND
            box[1:-1, 1:-1] = fill or inside
        return image

    def _show(self, games: Sequence[Game]) -> None:
        import pyglet

        image = self._pixels(games)
        height, width, _ = image.shape
        if not (self._window or self._prints):
            try:
                self._window = _open_window(width, height)
            # pyglet's exceptions for a missing display, library or driver have no common base.
            except Exception:
                self._prints = True
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / self._fps
        if self._prints:
            print(_text(games), end="\n\n")
            return
        self._window.switch_to()
        self._window.dispatch_events()
        if self._window.has_exit:
            # The user closed the window, so the episode goes on without rendering.
            self.close()
            self.mode = None
            return
        self._window.clear()
        # On a dense screen the window has more pixels than were asked for.
        picture = pyglet.image.ImageData(width, height, "RGB", image[::-1].tobytes())
        picture.blit(0, 0, 0, *self._window.get_size())
        self._window.flip()


def _open_window(width: int, height: int) -> Any:
    import pyglet

    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        return pyglet.window.Window(width, height, "minokit")
    finally:
        # On macOS, pyglet makes these end the process, with no `finally` of the user's program run.
        for number, handler in handlers.items():
            if handler is not None and signal.getsignal(number) is not handler:
                signal.signal(number, handler)


def _text(games: Sequence[Game]) -> str:
    return "\n\n".join(_terminal.text_of(scene_of(game), colour=False) for game in games)
