"""Saving, listing and watching replays."""

import datetime
import itertools
import math
import os
from functools import partial
from pathlib import Path

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo import _keys
from minokit.demo._app import App
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._menu import Item, Menu, draw_page
from minokit.demo._playback import Playback
from minokit.demo._playfield import Playfield
from minokit.demo._screens.game import GameView
from minokit.demo._session import Session
from minokit.demo._setup import files_in
from minokit.demo._sides import Rows
from minokit.demo._storage import locked
from minokit.demo._words import shortened

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


def save_replay(app: App, replay: mk.Replay, name: str) -> bool:
    """Save `replay` in a new file, tell the player where, and return whether that worked."""
    stem = f"{datetime.datetime.now():%Y-%m-%d-%H%M%S}-{name}"
    stems = (f"{stem}-{count}" if count > 1 else stem for count in itertools.count(1))
    paths = (app.data / "replays" / f"{candidate}.json" for candidate in stems)
    with locked(app.data / "replays" / stem):
        path = next(path for path in paths if not os.path.lexists(path))
        try:
            replay.save(path)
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
            self.app.open(Viewer(self.app, mk.Replay.load(path), path.stem))
        except OSError as error:
            self.app.tell(f"Cannot read {path} ({error.strerror}).")
        except ValueError as error:
            self.app.tell(f"{error}.")


class Viewer(GameView):
    """Plays back one game or several. The keys step the first, and the others keep to its time."""

    heading, notes_bottom = "Replay", 160

    def __init__(self, app: App, replay: mk.Replay, name: str) -> None:
        super().__init__(app)
        self.subheading, self.field = name, Playfield(replay.rules)
        self._speed, self._is_paused = _SPEEDS.index(1), False
        self._playbacks = [Playback(replay)]
        self.session = self._playbacks[0].session

    @property
    def has_ended(self) -> bool:
        return all(playback.has_ended for playback in self._playbacks)

    def keys(self) -> Rows:
        return [
            ("Pause", "Space"),
            ("Step a piece", "←  →"),
            ("Speed", "↓  ↑"),
            ("Start, end", "Home  End"),
            *self.key_rows(*["lens"] * self.has_lens, "mute"),
            ("Leave", "Escape"),
        ]

    def stats(self, session: Session) -> Rows:
        return [("PIECES", str(session.game.pieces)), *super().stats(session)]

    def advance(self, ms: float) -> None:
        for playback in () if self._is_paused else self._playbacks:
            playback.run(ms * _SPEEDS[self._speed])
        # While the replay is paused, a call-out stays up with the piece that earned it.
        fade = 0 if self._is_paused and not self.session.effects else ms
        self.age(fade)
        for playback in self._playbacks[1:]:
            playback.session.age(fade)

    def press(self, key: str) -> None:
        command = self.app.command(key)
        if key in _keys.MENU:
            self.navigate(_keys.MENU[key])
        elif key in ("HOME", "END"):
            self.go_to(0 if key == "HOME" else math.inf)
        elif key == "SPACE" or command == "pause":
            self.navigate("choose")
        elif command == "restart":
            self.go_to(0)
        else:
            self.run_command(command)

    def navigate(self, move: str) -> None:
        if move == "back":
            self.app.close()
        elif move == "choose" and self.has_ended:
            self.go_to(0)
            self._is_paused = False
        elif move == "choose":
            self._is_paused = not self._is_paused
        elif move in ("left", "right"):
            self.go_to(self.session.game.pieces + (1 if move == "right" else -1))
            self._is_paused = True
        elif move in ("up", "down"):
            self._speed = min(max(self._speed + (1 if move == "up" else -1), 0), len(_SPEEDS) - 1)

    def interrupt(self) -> None:
        self._is_paused = True

    def draw_game(self, canvas: Canvas) -> None:
        super().draw_game(canvas)
        canvas.layer = Layer.EFFECTS
        state = "Ended" if self.has_ended else "Paused" if self._is_paused else "Playing"
        canvas.text(state, 28, 122, 17, colours.CALL_OUT, bold=True)
        canvas.text(f"{_SPEEDS[self._speed]}× speed", 218, 122, 15, align="right")
        canvas.rect(28, 142, 190, 6, colours.SELECTED)
        canvas.rect(28, 142, 190 * self._playbacks[0].progress, 6, colours.CALL_OUT)

    def go_to(self, pieces: float) -> None:
        first, *others = self._playbacks
        first.go_to(pieces)
        self.session = first.session
        for playback in others:
            playback.go_to_time(math.inf if first.has_ended else self.session.game.time)
        self.age(0)
