"""The table of keys and gamepad buttons."""

from minokit.demo import _colours as colours
from minokit.demo import _keys
from minokit.demo._app import App, Screen
from minokit.demo._canvas import Canvas
from minokit.demo._colours import Colour
from minokit.demo._keys import COMMANDS
from minokit.demo._layout import Region, Stack
from minokit.demo._menu import FOOTER, draw_page
from minokit.demo._settings import default_keys
from minokit.demo._words import shortened

_COLUMNS = ("KEY", "SECOND KEY", "GAMEPAD")
_LEFT, _TOP, _WIDTH, _HEIGHT = 310, 132, 160, 24
_NAMES = list(COMMANDS)


class KeyTable(Screen):
    """A table with a row for each command, and a last row that restores the defaults."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._row = self._column = 0
        self._is_waiting = False

    def press(self, key: str) -> None:
        if not self._is_waiting:
            super().press(key)
            return
        self._is_waiting = False
        self.app.stop_repeating()
        if key == "ESCAPE":
            return
        if key.startswith(_keys.PAD) == (_COLUMNS[self._column] == "GAMEPAD"):
            self._bind(key)
        else:
            self.app.tell("Keys go in the first two columns, and gamepad buttons in the third.")

    def navigate(self, move: str) -> None:
        if self._is_waiting:
            return
        if move in ("up", "down"):
            self._row = (self._row + (1 if move == "down" else -1)) % (len(_NAMES) + 1)
        elif move in ("left", "right"):
            self._column = (self._column + (1 if move == "right" else -1)) % len(_COLUMNS)
        elif move == "back":
            self.app.close()
        elif self._row == len(_NAMES):
            if move == "choose":
                self.app.settings.keys = default_keys()
                self.app.tell("The keys are as they were at first.")
        elif move == "clear":
            self._bind("")
        else:
            self._is_waiting = True

    def hover(self, x: float, y: float) -> None:
        if not self._is_waiting and (place := self._place_at(x, y)):
            self._row, self._column = place

    def click(self, x: float, y: float, is_left: bool) -> None:
        self._is_waiting = False
        if place := self._place_at(x, y):
            self._row, self._column = place
            self.navigate("choose" if is_left else "clear")

    def interrupt(self) -> None:
        self._is_waiting = False

    def regions(self) -> Stack:
        return [[Region(120, 50, 810, 664)], [Region(820, 132, 1150, 300)], [FOOTER]]

    def draw(self, canvas: Canvas) -> None:
        keys = "Enter  Change        Backspace  Remove        Escape  Back"
        draw_page(canvas, "Keys", "Escape  Cancel" if self._is_waiting else keys)
        bindings = self.app.settings.keys
        clashes = _keys.clashes(bindings)
        for column, caption in enumerate(_COLUMNS):
            x = _LEFT + (column + 0.5) * _WIDTH
            canvas.text(caption, x, _TOP - 14, 12, colours.FAINT, bold=True, align="center")
        for row, name in enumerate(_NAMES):
            canvas.text(COMMANDS[name].title, 140, _TOP + (row + 0.5) * _HEIGHT, 16)
            for column, key in enumerate(bindings[name]):
                words, colour = shortened(_keys.title(key), 14), colours.TEXT
                if self._is_waiting and (row, column) == (self._row, self._column):
                    words, colour = "press one…", colours.CALL_OUT
                elif key in clashes:
                    words, colour = f"{words} (twice)", colours.BAD
                self._draw_box(canvas, row, range(column, column + 1), words, colour)
        self._draw_box(canvas, len(_NAMES), range(len(_COLUMNS)), "Restore the defaults")
        y = _TOP + 14.0
        for warning in list(clashes.values())[:3]:
            y = canvas.paragraph(warning, 830, y, 310, 14, colours.BAD) + 8

    def _draw_box(
        self, canvas: Canvas, row: int, columns: range, words: str, colour: Colour = colours.TEXT
    ) -> None:
        x, y, width = _LEFT + columns.start * _WIDTH, _TOP + row * _HEIGHT, len(columns) * _WIDTH
        is_selected = row == self._row and self._column in columns
        fill = colours.SELECTED if is_selected else colours.PANEL
        canvas.rect(x + 2, y + 2, width - 4, _HEIGHT - 4, fill)
        if is_selected:
            canvas.rect(x + 2, y + 2, 4, _HEIGHT - 4, colours.CALL_OUT)
        canvas.text(words, x + width / 2, y + _HEIGHT / 2, 15, colour, align="center")

    def _place_at(self, x: float, y: float) -> tuple[int, int] | None:
        row, column = int((y - _TOP) // _HEIGHT), int((x - _LEFT) // _WIDTH)
        return (row, column) if 0 <= row <= len(_NAMES) and 0 <= column < len(_COLUMNS) else None

    def _bind(self, key: str) -> None:
        if words := _keys.bind(self.app.settings.keys, _NAMES[self._row], self._column, key):
            self.app.tell(words)
        self.app.save_settings()
