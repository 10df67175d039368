"""The window: it gives the engine the time and the keys, and has the view draw the result."""

import time

import pyglet
from pyglet.window import key

import minokit as mk
from minokit.demo import _view
from minokit.demo._words import call_out

_ACTIONS = {
    key.LEFT: mk.Action.LEFT,
    key.RIGHT: mk.Action.RIGHT,
    key.DOWN: mk.Action.SOFT_DROP,
    key.SPACE: mk.Action.HARD_DROP,
    key.UP: mk.Action.ROTATE_CW,
    key.X: mk.Action.ROTATE_CW,
    key.Z: mk.Action.ROTATE_CCW,
    key.A: mk.Action.ROTATE_180,
    key.C: mk.Action.HOLD,
}
_CALL_OUT_MS = 2500


def _legend(rules: mk.Rules) -> dict[str, str]:
    """Return the keys that work under `rules`, by what they do."""
    keys = [
        ("move", "← →", True),
        ("soft drop", "↓", True),
        ("hard drop", "Space", rules.controls["hard_drop"]),
        ("turn", "Z  X  ↑", True),
        ("turn 180°", "A", rules.half_turn != "none"),
        ("hold", "C", rules.hold),
        ("restart", "R", True),
        ("quit", "Esc", True),
    ]
    return {purpose: name for purpose, name, works in keys if works}


class Window:
    """A window with a game in it. The game stands still while another window has the focus."""

    def __init__(self, rules: mk.Rules, seed: int | None) -> None:
        self._rules, self._seed = rules, seed
        self._size = _view.width(rules), _view.HEIGHT
        self._window = pyglet.window.Window(*self._size, caption="minokit")
        self._view = _view.View(rules, _legend(rules))
        self._down: set[int] = set()
        self._paused = False
        self._restart()
        self._window.push_handlers(self)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self._catch_up()
        if symbol == key.R:
            self._restart()
        elif symbol in _ACTIONS:
            self._paused = False
            self._down.add(symbol)
            self._note(self.game.press(_ACTIONS[symbol]))

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._catch_up()
        if symbol in self._down:
            self._down.remove(symbol)
            self._note(self.game.release(_ACTIONS[symbol]))

    def on_deactivate(self) -> None:
        # No releases arrive without the focus, and X11 would swallow the next press of a held key.
        for symbol in list(self._down):
            self.on_key_release(symbol, 0)
        getattr(self._window, "pressed_keys", set()).clear()
        self._paused = True

    def on_activate(self) -> None:
        self._catch_up()
        self._paused = False

    def on_draw(self) -> None:
        self._catch_up()
        # The view has one size, which fills the window however dense the screen is.
        width, height = self._size
        self._window.projection = pyglet.math.Mat4.orthogonal_projection(0, width, 0, height, -1, 1)
        self._window.clear()
        is_recent = self.game.time - self._called_at < _CALL_OUT_MS
        banner = "GAME OVER" if self.game.over else "PAUSED" if self._paused else ""
        self._view.draw(self.game, self._call_out if is_recent else [], banner)

    def _restart(self) -> None:
        self.game = mk.Game(self._rules, seed=self._seed)
        self._down.clear()
        self._call_out: list[str] = []
        self._called_at = 0.0
        self._clock = time.perf_counter()

    def _catch_up(self) -> None:
        """Give the engine the time since it last had any, so that an input lands when it came."""
        before, self._clock = self._clock, time.perf_counter()
        if not self._paused:
            self._note(self.game.advance(1000 * (self._clock - before)))

    def _note(self, events: list[mk.Event]) -> None:
        for event in events:
            if event.lock and (words := call_out(event.lock)):
                self._call_out, self._called_at = words, event.time
