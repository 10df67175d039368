"""Watching a replay."""

import math

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo import _keys
from minokit.demo._app import App
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._playback import Playback
from minokit.demo._playfield import Playfield
from minokit.demo._screens.game import GameView
from minokit.demo._session import Session
from minokit.demo._sides import Rows

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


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
            if first.has_ended or first.is_turn_based:
                playback.go_to(math.inf if first.has_ended else pieces)
            else:
                playback.go_to_time(self.session.game.time)
        self.age(0)
