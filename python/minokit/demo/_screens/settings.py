"""The settings, with a field in which to try them."""

from functools import partial

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._app import App, Screen
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._key_input import KeyInput
from minokit.demo._menu import Item, Menu, draw_page
from minokit.demo._modes import untimed
from minokit.demo._playfield import Playfield
from minokit.demo._screens.keys import KeyTable
from minokit.demo._session import Session
from minokit.demo._settings import LIMITS

_NUMBERS = {
    "das": ("DAS", "How long left or right is held before it repeats."),
    "arr": ("ARR", "The time between repeats. With 0 the piece goes straight to the wall."),
    "soft_drop": ("Soft drop", "How many times faster than gravity a soft drop is."),
    "das_cut": ("DAS cut", "How long a blocked repeat waits after a turn or a new piece."),
}
_SWITCHES = {
    "colour_blind": ("Colour-blind palette", "Colours that differ for each common kind of vision."),
    "sound": ("Sound", ""),
    "countdown": (
        "Countdown",
        "Count to three before a game. A held direction is charged by then.",
    ),
}
_TRIAL_RULES = untimed(mk.Rules(half_turn="tetrio", hold=False, spawn_row=14, visible_rows=16))


class SettingsMenu(Menu):
    top, width, row_height = 130.0, 540.0, 42.0

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.field = Playfield(_TRIAL_RULES, middle=910)
        self.start_trial()
        self._typed = ""

    def start_trial(self) -> None:
        handling = self.app.settings.untimed_handling(_TRIAL_RULES)
        self.trial = Session(mk.Game(_TRIAL_RULES, handling=handling))

    def items(self) -> list[Item]:
        app = self.app
        numbers = [
            Item(title, None, self._value_text(name), words, partial(self._adjust, name))
            for name, (title, words) in _NUMBERS.items()
        ]
        switches = [
            Item(
                title,
                None,
                "on" if getattr(app.settings, name) else "off",
                words,
                partial(self._switch, name),
            )
            for name, (title, words) in _SWITCHES.items()
        ]
        words = "Move a piece with these settings. A game takes them up when it starts."
        return [
            *numbers,
            Item("Try them", lambda: app.open(Trial(self)), help=words),
            Item("Keys", lambda: app.open(KeyTable(app)), help="Keys and gamepad buttons."),
            *switches,
            Item("Back", app.close),
        ]

    def select(self, index: int) -> None:
        self._typed = self._typed if index == self.index else ""
        super().select(index)

    def navigate(self, move: str) -> None:
        name, self._typed = self._selected_number(), ""
        if name and move == "clear":
            setattr(self.app.settings, name, None)
        else:
            super().navigate(move)

    def press(self, key: str) -> None:
        # Enter ends the typing of a number, and must not then raise it by one.
        if self._selected_number() and key in ("ENTER", "RETURN", "NUM_ENTER"):
            self._typed = ""
        else:
            super().press(key)

    def type(self, text: str) -> None:
        if (name := self._selected_number()) and text.isascii() and text.isdigit():
            self._typed = self._typed + text if int(self._typed + text) <= LIMITS[name] else text
            setattr(self.app.settings, name, min(int(self._typed), LIMITS[name]))

    def draw(self, canvas: Canvas) -> None:
        is_active = self.app.screen is self
        keys = "← →  Change, or type a number        Backspace  Leave it to the rules"
        if not is_active:
            keys = "Play with your keys        Escape  Back to the settings"
        draw_page(canvas, "Settings", keys if self._selected_number() or not is_active else "")
        item = self.draw_items(canvas, is_active=is_active)
        canvas.paragraph(item.help, 140, 590, 520, 16, colours.FAINT)
        self.field.draw(canvas, self.trial, self.app.settings.colour_blind)
        if is_active:
            canvas.layer = Layer.BACK
            words = "Choose “Try them” to play here"
            canvas.text(words, 910, self.field.bottom + 28, 15, colours.FAINT, align="center")

    def _selected_number(self) -> str | None:
        return list(_NUMBERS)[self.index] if self.index < len(_NUMBERS) else None

    def _value_text(self, name: str) -> str:
        value = getattr(self.app.settings, name)
        if value is None:
            return "as the rules say"
        if name == "soft_drop":
            return f"{value:g}×" if value else "instant"
        return f"{value:g} ms"

    def _adjust(self, name: str, step: int) -> None:
        value, most = getattr(self.app.settings, name), LIMITS[name]
        if value is None:
            value = getattr(mk.Handling(), "soft_drop_factor" if name == "soft_drop" else name)
        if name == "soft_drop":
            # Instant comes after the highest factor.
            value = min(max(round(value or most + 1) + step, 1), most + 1) % (most + 1)
        else:
            value = min(max(round(value) + step, 0), most)
        setattr(self.app.settings, name, value)

    def _switch(self, name: str, step: int) -> None:
        self.app.toggle(name)


class Trial(Screen):
    """The screen on which the player's keys control the trial field of the settings menu."""

    def __init__(self, menu: SettingsMenu) -> None:
        super().__init__(menu.app)
        self._menu = menu
        self._key_input = KeyInput(self.app, lambda method, action: menu.trial.call(method, action))
        menu.start_trial()

    def advance(self, ms: float) -> None:
        trial = self._menu.trial
        trial.call("advance", ms)
        trial.age(ms)
        self.app.sounds |= trial.take_sounds()
        if trial.is_over:
            self._menu.start_trial()
            self._key_input.charge_held_keys()

    def press(self, key: str) -> None:
        if key == "ESCAPE" or self.app.command(key) == "pause":
            self._menu.trial.effects = []
            self.app.close()
        else:
            self._key_input.press(key)

    def release(self, key: str) -> None:
        self._key_input.release(key)

    def click(self, x: float, y: float, is_left: bool) -> None:
        self.press("ESCAPE")

    def draw(self, canvas: Canvas) -> None:
        self._menu.draw(canvas)
