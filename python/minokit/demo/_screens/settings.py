"""The settings, with a field in which to try them."""

import re
from functools import partial

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._app import App, Screen
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._key_input import KeyInput
from minokit.demo._layout import Region, Stack
from minokit.demo._menu import FOOTER, Item, Menu, draw_page
from minokit.demo._modes import untimed
from minokit.demo._playfield import Playfield
from minokit.demo._screens.keys import KeyTable
from minokit.demo._session import Session
from minokit.demo._settings import LIMITS

_NUMBERS = {
    "das": ("DAS", "Delayed auto shift: how long left or right is held before it repeats."),
    "arr": ("ARR", "Auto repeat rate: the time between repeats. At 0 they are instant."),
    "soft_drop": ("Soft drop", "How many times faster than gravity a soft drop is."),
    "das_cut": ("DAS cut", "How long a blocked repeat waits after a turn or a new piece."),
}
_SWITCHES = {
    "colour_blind": ("Colour-blind palette", "Colours that differ for each common kind of vision."),
    "sound": ("Sound", ""),
    "effects": ("Effects", "The flashes that follow a drop, a lock and a clear."),
    "key_list": ("List of keys", "Show the keys beside the field."),
    "countdown": (
        "Countdown",
        "Count to three before a game. A held direction is charged by then.",
    ),
}
_TRIAL_RULES = untimed(mk.Rules(half_turn="tetrio", hold=False, spawn_row=14, visible_rows=16))


class SettingsMenu(Menu):
    """The settings, with the defaults of `rules`. `when` says when a change of handling applies."""

    top, width, row_height, most_rows = 116.0, 540.0, 38.0, 12

    def __init__(self, app: App, rules: mk.Rules, when: str = "") -> None:
        super().__init__(app)
        self._usual, self._when = mk.Game(rules, seed=0).handling, when
        if not rules.controls["hard_drop"]:
            self._when = "The present rules ignore this: their handling is part of the game."
        self.field = Playfield(_TRIAL_RULES, middle=910)
        self.start_trial()
        self._typed = ""

    def start_trial(self) -> None:
        handling = self.app.settings.untimed_handling(_TRIAL_RULES)
        self.trial = Session(mk.Game(_TRIAL_RULES, handling=handling))

    def items(self) -> list[Item]:
        app, numbers, switches = self.app, [], []
        for name, (title, words) in _NUMBERS.items():
            value, adjust = self._value_text(name), partial(self._adjust, name)
            numbers.append(Item(title, None, value, f"{words} {self._when}", adjust))
        for name, (title, words) in _SWITCHES.items():
            value = "on" if getattr(app.settings, name) else "off"
            switches.append(Item(title, None, value, words, partial(self._switch, name)))
        words = "Move a piece with these settings."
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
        if (name := self._selected_number()) and move == "clear":
            self._enter(name, self._typed[:-1])
        else:
            self._typed = ""
            super().navigate(move)

    def press(self, key: str) -> None:
        # Enter ends the typing of a number, and must not then raise it by one.
        if self._selected_number() and key in ("ENTER", "RETURN", "NUM_ENTER"):
            self._typed = ""
        else:
            super().press(key)

    def type(self, text: str) -> None:
        if not (name := self._selected_number()) or not text.isprintable():
            return
        # Many keyboards have a comma for the decimal point.
        typed = self._typed + text.replace(",", ".")
        if not re.fullmatch(r"[0-9]{0,4}(\.[0-9]{0,3})?", typed):
            self.app.tell("Type a number, such as 83.5.")
        elif float("0" + typed) > LIMITS[name]:
            self.app.tell(f"{_NUMBERS[name][0]} is at most {LIMITS[name]}, so it is set to that.")
            self._enter(name, str(LIMITS[name]))
        else:
            self._enter(name, typed)

    def regions(self) -> Stack:
        return [[Region(100, 50, 680, 660)], [Region(740, 90, 1080, 660)], [FOOTER]]

    def draw(self, canvas: Canvas) -> None:
        is_active = self.app.screen is self
        keys = "← →  Change, or type a number    Backspace  Use the rules' default"
        if not is_active:
            keys = "Play with your keys        Escape  Back to the settings"
        draw_page(canvas, "Settings", keys if self._selected_number() or not is_active else "")
        item = self.draw_items(canvas, is_active=is_active)
        canvas.paragraph(item.help, 140, 596, 520, 15, colours.FAINT)
        self.field.draw(canvas, self.trial, self.app.settings)
        if is_active:
            canvas.layer = Layer.BACK
            words = "Choose “Try them” to play here"
            canvas.text(words, 910, self.field.bottom + 28, 15, colours.FAINT, align="center")

    def _selected_number(self) -> str | None:
        return list(_NUMBERS)[self.index] if self.index < len(_NUMBERS) else None

    def _enter(self, name: str, typed: str) -> None:
        """Set a number to what has been typed, or to the rules' default if that is nothing."""
        self._typed, value = typed, float("0" + typed) if typed else None
        if name == "soft_drop" and value and value < 1:
            self.app.tell("A soft drop is at least as fast as gravity, so it is set to 1.")
            value = 1
        setattr(self.app.settings, name, value)

    def _default(self, name: str) -> float | None:
        return getattr(self._usual, "soft_drop_factor" if name == "soft_drop" else name)  # type: ignore[no-any-return]

    def _value_text(self, name: str) -> str:
        chosen = getattr(self.app.settings, name)
        value = self._default(name) if chosen is None else chosen
        if value is None:
            interval = self._usual.soft_drop_interval
            words = f"{1000 / interval:.0f} rows/s" if interval else "instant"
        elif name == "soft_drop":
            words = f"{value:g}×" if value else "instant"
        else:
            words = f"{round(value, 3 if chosen else 1):g} ms"
        return words + " (default)" * (chosen is None)

    def _adjust(self, name: str, step: int) -> None:
        value, most = getattr(self.app.settings, name), LIMITS[name]
        if value is None:
            value = self._default(name) or 0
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

    notice_region = Region(0, 600, 740, 700)

    def __init__(self, menu: SettingsMenu) -> None:
        super().__init__(menu.app)
        self._menu = menu
        self._key_input = KeyInput(self.app, lambda method, action: menu.trial.call(method, action))
        menu.start_trial()

    @property
    def is_live(self) -> bool:
        return True

    def regions(self) -> Stack:
        return self._menu.regions()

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
