"""The base of every screen that has a playfield in the middle."""

from minokit.demo import _colours as colours
from minokit.demo._app import Screen
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._keys import COMMANDS
from minokit.demo._layout import Region, Stack
from minokit.demo._lens import REGIONS, draw_lens
from minokit.demo._playfield import Playfield
from minokit.demo._session import Session
from minokit.demo._sides import Rows, draw_sides
from minokit.demo._words import clock, shortened

_KEYS_BOTTOM, _KEY_HEIGHT = 704, 18


class GameView(Screen):
    """Shows `session`, with a heading and keys on the left and the lens on the right."""

    session: Session
    field: Playfield
    heading = ""
    subheading = ""
    has_lens = True
    # A message takes the place of the list of keys, so that it covers nothing in play.
    notice_region = Region(12, 330, 228, 708)
    # The bottom edge of the heading and of any notes that a screen puts under it.
    notes_bottom = 90
    # Whether the lens is on, for a screen that neither follows nor changes the saved setting.
    own_lens: bool | None = None

    @property
    def shows_lens(self) -> bool:
        is_on = self.app.settings.lens if self.own_lens is None else self.own_lens
        return self.has_lens and is_on

    def boards(self) -> Stack:
        """Return the regions of the fields, with what stands beside them."""
        return [[Region(284, 16, 884, 712)]]

    def regions(self) -> Stack:
        # The list of keys is cut into two columns.
        count = len(self._key_list())
        middle = _KEYS_BOTTOM - _KEY_HEIGHT * (count // 2)
        edges = [(_KEYS_BOTTOM - _KEY_HEIGHT * count, middle), (middle, _KEYS_BOTTOM)]
        keys = [Region(16, top, 232, bottom) for top, bottom in edges]
        notes = Region(16, 26, 284, self.notes_bottom)
        return [*self.boards(), *[REGIONS] * self.shows_lens, [notes, *keys]]

    def keys(self) -> Rows:
        """Return the rows of the key help: each is an action's title and its keys."""
        raise NotImplementedError

    def stats(self, session: Session) -> Rows:
        """Return the captions and figures that stand beside the field of `session`."""
        return [
            ("SCORE", f"{session.game.score:,}"),
            ("LINES", str(session.game.lines)),
            *self.rates(session),
            ("TIME", clock(session.game.time)),
        ]

    def rates(self, session: Session) -> Rows:
        return [
            ("PIECES / SECOND", f"{session.rate(session.game.pieces, 1000):.2f}"),
            ("ATTACK / MINUTE", f"{session.rate(session.game.attack, 60_000):.1f}"),
            ("FINESSE FAULTS", str(session.faults)),
        ]

    def key_rows(self, *commands: str) -> Rows:
        return [(COMMANDS[command].title, self.app.key_of(command)) for command in commands]

    def run_command(self, command: str | None) -> None:
        """Carry out a command that is not an input of the game."""
        if command == "lens" and (self.own_lens is not None or not self.has_lens):
            self.own_lens = not self.own_lens
        elif command in ("lens", "key_list"):
            self.app.toggle(command)
        elif command == "mute":
            self.app.toggle("sound")
            self.app.tell("Sound is on." if self.app.settings.sound else "Sound is off.")

    def age(self, ms: float) -> None:
        """Let effects fade, and pass the game's sounds and any error on to the app."""
        self.session.age(ms)
        self.app.sounds |= self.session.take_sounds()
        self.app.last_game = self.session.game
        if self.session.error:
            self.app.warn(self.session.error)

    def draw(self, canvas: Canvas) -> None:
        canvas.layer = Layer.BACK
        canvas.text(self.heading, 28, 42, 22, bold=True)
        canvas.text(shortened(self.subheading, 32), 28, 70, 14, colours.FAINT)
        is_covered = self.app.notice and not canvas.layout.is_stacked
        for index, (purpose, key) in enumerate(() if is_covered else self._key_list()[::-1]):
            y = _KEYS_BOTTOM - _KEY_HEIGHT * (index + 0.5)
            canvas.text(purpose, 28, y, 14, colours.FAINT)
            canvas.text(shortened(key, 11), 136, y, 14)
        self.draw_game(canvas)
        if self.has_lens:
            draw_lens(canvas, self.field, self.session, self.app.key_of("lens"), self.shows_lens)

    def draw_game(self, canvas: Canvas) -> None:
        self.field.draw(canvas, self.session, self.app.settings)
        draw_sides(canvas, self.field, self.session, self.stats(self.session))

    def _key_list(self) -> Rows:
        is_shown = self.app.settings.key_list
        switch = "Hide this list" if is_shown else "Show the keys", self.app.key_of("key_list")
        return [*self.keys(), switch] if is_shown else [switch]
