"""The base of every screen that has a playfield in the middle."""

from collections.abc import Sequence

from minokit.demo import _colours as colours
from minokit.demo._app import App, Screen
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._keys import COMMANDS
from minokit.demo._lens import draw_lens
from minokit.demo._playfield import Playfield
from minokit.demo._session import Session
from minokit.demo._words import clock, shortened

Rows = Sequence[tuple[str, str]]


class GameView(Screen):
    """Shows `session`, with a heading and keys on the left and the lens on the right."""

    session: Session
    field: Playfield
    heading = ""
    subheading = ""
    has_lens = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._lens: bool | None = None

    def keys(self) -> Rows:
        """Return the rows of the key help: each is an action's title and its keys."""
        raise NotImplementedError

    def stats(self) -> Rows:
        return self.stats_of(self.session)

    def stats_of(self, session: Session) -> Rows:
        return [
            ("SCORE", f"{session.game.score:,}"),
            ("LINES", str(session.game.lines)),
            *self.rates(session),
            ("TIME", clock(session.game.time)),
        ]

    def rates(self, session: Session) -> Rows:
        return [
            ("PIECES / SECOND", f"{session.rate(session.pieces, 1000):.2f}"),
            ("ATTACK / MINUTE", f"{session.rate(session.attack, 60_000):.1f}"),
            ("FINESSE FAULTS", str(session.faults)),
        ]

    def key_rows(self, *commands: str) -> Rows:
        return [(COMMANDS[command].title, self.app.key_of(command)) for command in commands]

    def turn_on_lens(self) -> None:
        """Turn the lens on for this screen, without changing the saved setting."""
        self._lens = True

    def run_command(self, command: str | None) -> None:
        """Carry out a command that is not an input of the game."""
        if command == "lens" and (self._lens is not None or not self.has_lens):
            self._lens = not self._lens
        elif command == "lens":
            self.app.toggle("lens")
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
        canvas.text(shortened(self.subheading, 26), 28, 70, 15, colours.FAINT)
        for index, (purpose, key) in enumerate(reversed(self.keys())):
            y = 678 - 21 * index
            canvas.text(purpose, 28, y, 14, colours.FAINT)
            canvas.text(shortened(key, 13), 142, y, 14)
        self.draw_game(canvas)
        is_on = self.app.settings.lens if self._lens is None else self._lens
        if self.has_lens:
            draw_lens(canvas, self.field, self.session, self.app.key_of("lens"), is_on)

    def draw_game(self, canvas: Canvas) -> None:
        self.field.draw(canvas, self.session, self.app.settings.colour_blind)
        self.field.draw_sides(canvas, self.session, self.stats())
