"""The stack of screens and the state that they share.

It needs no window, so tests can drive it.
"""

import sys
import textwrap
from copy import deepcopy
from pathlib import Path

import platformdirs

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo import _keys
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._layout import Region, Stack
from minokit.demo._records import Records
from minokit.demo._settings import Settings
from minokit.demo._storage import Store, locked
from minokit.demo._words import shortened

_REPEAT_AFTER, _REPEAT_EVERY = 350, 40
# A longer wait than this between frames means that the machine slept.
_LONGEST_FRAME = 5000
# In a tall window, messages have a row of their own. It is outside the wide picture.
_NOTICE_ROW = Region(0, 800, 700, 864)


class Screen:
    """One screen. Only the top one gets inputs and time, and only it is drawn."""

    # Messages are shown at the bottom of this region, over whatever is there.
    notice_region = Region(0, 600, 1200, 700)

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def is_live(self) -> bool:
        """Whether the player's keys are moving a piece, so that nothing slow may be done."""
        return False

    def regions(self) -> Stack:
        """Return the parts of the picture that a tall window shows, with the main one first."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def advance(self, ms: float) -> None:
        """Handle the passing of `ms` milliseconds."""

    def press(self, key: str) -> None:
        """Handle a key press."""
        if self.app.command(key) == "mute" and key not in _keys.MENU:
            self.app.toggle("sound")
        elif key in _keys.MENU:
            self.navigate(_keys.MENU[key])

    def release(self, key: str) -> None:
        """Handle a key release."""

    def navigate(self, move: str) -> None:
        """Handle a menu move, which is a value of `_keys.MENU`. A held direction repeats."""

    def type(self, text: str) -> None:
        """Handle typed characters."""

    def hover(self, x: float, y: float) -> None:
        """Handle a move of the mouse."""

    def click(self, x: float, y: float, is_left: bool) -> None:
        """Handle a press of a mouse button."""

    def drag(self, x: float, y: float) -> None:
        """Handle a move of the mouse while a button is down."""

    def interrupt(self) -> None:
        """Pause if need be, because the window lost the focus or the machine slept."""

    def resume(self) -> None:
        """Carry on after the screen above this one has closed."""


class Clipboard:
    """A clipboard in memory. The real window replaces it with the desktop's clipboard."""

    def __init__(self) -> None:
        self._text = ""

    def get_clipboard_text(self) -> str:
        return self._text

    def set_clipboard_text(self, text: str) -> None:
        self._text = text


class App:
    """The demo's state: its screens, settings, records, held keys and message for the player."""

    def __init__(self, config: Path | None = None, data: Path | None = None) -> None:
        self.config = config or platformdirs.user_config_path("minokit", appauthor=False)
        self.data = data or platformdirs.user_data_path("minokit", appauthor=False)
        self.screens: list[Screen] = []
        self.down: list[str] = []
        self.sounds: set[str] = set()
        self.has_quit = False
        self.clipboard = Clipboard()
        self.last_game: mk.Game | None = None
        self.notice, self._notice_ms = "", 0.0
        self._repeating: tuple[str, Screen] | None = None
        self._repeat_ms = 0.0
        self._store = Store(self.config / "settings.json", Settings.parse, self.warn)
        self.settings = self._store.load() or Settings()
        self.records = Records(self.data / "records.json", self.warn)
        # The settings as they were at the last save that worked, and at the last that was tried.
        self._saved = self._tried = deepcopy(self.settings)
        for warning in _keys.clashes(self.settings.keys).values():
            self.warn(warning)

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close(self) -> None:
        """Go back one screen, or quit from the first."""
        self.save_settings()
        if len(self.screens) > 1:
            self.screens.pop()
            self.screen.resume()
        else:
            self.quit()

    def go_home(self) -> None:
        """Go back to the first screen."""
        self.save_settings()
        del self.screens[1:]

    def quit(self) -> None:
        self.has_quit = True

    def tell(self, message: str) -> None:
        """Show `message` for long enough to read it."""
        self.notice, self._notice_ms = message, 1500 + 50 * len(message)

    def warn(self, message: str) -> None:
        """Add `message` to any warning that is on screen, and print it in the terminal too."""
        if message not in self.notice:
            print(f"minokit: {message}", file=sys.stderr)
            self.tell(f"{self.notice} {message}".strip())

    def save_settings(self) -> None:
        """Write what has changed in this window. That can be slow, so it is not done in play."""
        if self.settings == self._tried:
            return
        self._tried = deepcopy(self.settings)
        with locked(self._store.path):
            stored = self._store.load() or deepcopy(self._saved)
            stored.take_changes(self._saved, self.settings)
            if self._store.save(stored.to_fields()):
                self._saved = self._tried

    def toggle(self, name: str) -> None:
        setattr(self.settings, name, not getattr(self.settings, name))

    def command(self, key: str) -> str | None:
        """Return what the player has bound `key` to."""
        return next(iter(_keys.commands_of(self.settings.keys, key)), None)

    def key_of(self, command: str) -> str:
        """Return the names of the keys that do `command`."""
        return "  ".join(_keys.title(key) for key in self.settings.keys[command][:2] if key) or "–"

    def take_sounds(self) -> set[str]:
        sounds, self.sounds = self.sounds, set()
        return sounds if self.settings.sound else set()

    def advance(self, ms: float) -> None:
        if ms > _LONGEST_FRAME:
            self.screen.interrupt()
            return
        self._notice_ms -= ms
        if self._notice_ms <= 0:
            self.notice = ""
        # A key may have come up early in a slow frame, so such a frame counts only in part.
        self._repeat_ms -= min(ms, _REPEAT_EVERY)
        if self._repeating and self._repeating[1] is self.screen and self._repeat_ms <= 0:
            self._repeat_ms = _REPEAT_EVERY
            self.screen.navigate(_keys.MENU[self._repeating[0]])
        self.screen.advance(ms)
        # macOS can end the process with no warning, so a change is not left until the end.
        if not (self.down or self.screen.is_live):
            self.save_settings()

    def press(self, key: str) -> None:
        if key in self.down:
            return
        self.down.append(key)
        is_direction = _keys.MENU.get(key) in ("up", "down", "left", "right")
        self._repeating = (key, self.screen) if is_direction else None
        self._repeat_ms = _REPEAT_AFTER
        self.screen.press(key)
        if key in _keys.CMD:
            # Cmd-Q may follow.
            self.save_settings()
        self._release_under_cmd([key])

    def release(self, key: str) -> None:
        if key not in self.down:
            return
        if key in _keys.CMD:
            self._release_under_cmd(self.down.copy())
        self.down.remove(key)
        if self._repeating and self._repeating[0] == key:
            self._repeating = None
        self.screen.release(key)

    def _release_under_cmd(self, keys: list[str]) -> None:
        """Release those of `keys` for which macOS sends no release while Cmd is down."""
        if any(key in self.down for key in _keys.CMD):
            for key in keys:
                if key not in _keys.MODIFIERS and not key.startswith(_keys.PAD):
                    self.release(key)

    def stop_repeating(self) -> None:
        """Keep the key that has just gone down from moving through a menu while it is held."""
        self._repeating = None

    def release_all(self) -> None:
        for key in self.down.copy():
            self.release(key)

    def draw(self, canvas: Canvas) -> None:
        canvas.arrange([*self.screen.regions(), [_NOTICE_ROW]])
        canvas.backdrop(colours.BACKGROUND)
        self.screen.draw(canvas)
        if self.notice:
            box = _NOTICE_ROW if canvas.layout.is_stacked else self.screen.notice_region
            columns, rows = int((box.width - 20) / 8.2), int((box.height - 10) / 18)
            lines = textwrap.wrap(shortened(self.notice, 1000), columns, max_lines=rows)
            top = box.bottom - 18 * len(lines) - 10
            canvas.layer = Layer.NOTICE
            canvas.rect(box.left, top, box.width, box.bottom - top, colours.SELECTED)
            for index, line in enumerate(lines):
                canvas.text(line, box.left + 12, top + 14 + 18 * index, 14)
