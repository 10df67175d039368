"""Saving and listing replays."""

import datetime
import itertools
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._canvas import Canvas
from minokit.demo._menu import Item, Menu, draw_page
from minokit.demo._screens.match import viewer_of
from minokit.demo._setup import files_in
from minokit.demo._storage import locked
from minokit.demo._words import shortened


def save_replay(app: App, save: Callable[[Path], object], name: str) -> bool:
    """Have `save` write a new file, tell the player where, and return whether that worked."""
    stem = f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}-{name}"
    stems = (f"{stem}-{count}" if count > 1 else stem for count in itertools.count(1))
    paths = (app.data / "replays" / f"{candidate}.json" for candidate in stems)
    with locked(app.data / "replays" / stem):
        path = next(path for path in paths if not os.path.lexists(path))
        try:
            save(path)
        except (OSError, ValueError) as error:
            app.warn(f"Cannot save {path} ({getattr(error, 'strerror', error)}).")
            return False
    app.warn(f"Saved {path}")
    return True


class ReplayList(Menu):
    width = 700.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._folder = app.data / "replays"
        self._items = [
            Item(shortened(path.stem, 52), partial(self._watch, path))
            for path in reversed(files_in(self._folder, ".json"))
        ]

    def items(self) -> list[Item]:
        return self._items or [Item("Back", self.app.close)]

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "Replays")
        where = f"In {self._folder}" if self._items else "None yet. Save one when a game ends."
        canvas.text(shortened(where, 84), 140, 126, 15, colours.FAINT)
        self.draw_items(canvas)

    def _watch(self, path: Path) -> None:
        try:
            self.app.open(viewer_of(self.app, mk.load(path), 0, path.stem))
        except OSError as error:
            self.app.tell(f"Cannot read {path} ({error.strerror}).")
        except ValueError as error:
            self.app.tell(f"{error}.")
