"""A game of one of the modes, from its countdown to its results."""

import math
from pathlib import Path

import minokit as mk
from minokit import Action
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._canvas import Canvas
from minokit.demo._menu import Item
from minokit.demo._modes import Mode
from minokit.demo._playfield import Playfield
from minokit.demo._screens.playing import Overlay, Playing
from minokit.demo._screens.replays import Viewer
from minokit.demo._screens.saved import save_replay
from minokit.demo._session import Session
from minokit.demo._setup import Setup
from minokit.demo._sides import Rows
from minokit.demo._words import clock

_COUNT_MS, _COUNTS = 500, 3
# The mode checks the game at least once in this many milliseconds, whatever the frame rate.
_SLICE = 16
# The results screen ignores game keys for this long, as the player may still be pressing them.
_IGNORE_KEYS_MS = 500


class Play(Playing):
    def __init__(self, app: App, mode: type[Mode], setup: Setup) -> None:
        super().__init__(app)
        self.setup, self._mode_type = setup, mode
        self.heading, self.subheading = mode.name.capitalize(), setup.title
        self._rules = mode.adapt(setup.rules)
        self.field = Playfield(self._rules)
        self.restart()

    @property
    def is_live(self) -> bool:
        return not self._countdown and not self._has_ended

    @property
    def why_no_record(self) -> str:
        """The reason why this game cannot set a personal best, or "" if it can."""
        if not self.setup.can_set_record:
            return "A chosen seed or start sets no record"
        return "A game with hints sets no record" if self.hint else ""

    def begin(self) -> None:
        handling = self.app.settings.handling(self._rules)
        self.session = Session(self.setup.game(self._rules, handling, record=True))
        self.mode = self._mode_type(self.session)
        self._countdown: float = _COUNT_MS * _COUNTS if self.app.settings.countdown else 0
        self._has_ended = False
        if self._countdown:
            self.app.sounds.add("count")

    def call(self, method: str, action: Action) -> None:
        if not self._has_ended:
            self.session.call(method, action)
            self._check_for_end()

    def advance(self, ms: float) -> None:
        self.age(ms)
        if self._countdown:
            count, spent = math.ceil(self._countdown / _COUNT_MS), min(ms, self._countdown)
            self._countdown, ms = self._countdown - spent, ms - spent
            if math.ceil(self._countdown / _COUNT_MS) != count:
                self.app.sounds.add("count" if self._countdown else "go")
            self.resume()
        while self.is_live and ms > 0:
            spent = min(ms, _SLICE, self.mode.time_limit - self.session.game.time)
            self.pass_time(spent)
            self._check_for_end()
            ms -= spent
        if self._has_ended:
            self.app.open(Results(self))

    def pass_time(self, ms: float) -> None:
        self.session.call("advance", ms)

    def pause_items(self) -> list[Item]:
        return [Item("End the game", self.give_up)]

    def give_up(self) -> None:
        self._has_ended, self._countdown = True, 0
        self.app.close()

    def save(self, path: Path) -> None:
        self._replay().save(path)

    def viewer(self, name: str) -> Viewer:
        """Return the screen that plays this game back."""
        return Viewer(self.app, self._replay(), name)

    def stats(self, session: Session) -> Rows:
        game, limit = session.game, self.mode.time_limit
        rows = [] if self.mode.is_race else [("SCORE", f"{game.score:,}")]
        rows += [("LEVEL", str(game.level))] * (game.rules.levels["system"] != "none")
        caption, time = (
            ("TIME LEFT", limit - game.time) if limit < math.inf else ("TIME", game.time)
        )
        return [*rows, self.mode.progress(), *self.rates(session), (caption, clock(time))]

    def draw_game(self, canvas: Canvas) -> None:
        super().draw_game(canvas)
        if self._countdown:
            self.field.banner(canvas, str(math.ceil(self._countdown / _COUNT_MS)))

    def _replay(self) -> mk.Replay:
        replay = self.session.game.replay
        assert replay
        return replay

    def _check_for_end(self) -> None:
        self._has_ended = self.session.is_over or self.mode.has_ended()


class Results(Overlay):
    top = 452.0

    def __init__(self, play: Play) -> None:
        super().__init__(play)
        self._play = play
        mode, session, rules = play.mode, play.session, play.setup.rules
        game, result, records = session.game, mode.result(), self.app.records
        best = records.best(mode.name, rules, mode.is_race)
        self._heading = mode.headings[not mode.is_complete()]
        self._result = mode.format_result(result) if result is not None else "Not finished"
        self._verdict = "" if best is None else f"Your best is {mode.format_result(best)}"
        if play.why_no_record:
            self._verdict = play.why_no_record
        elif result is not None and records.offer(mode.name, rules, mode.is_race, result):
            self._verdict = "A new best" + (f", after {mode.format_result(best)}" if best else "")
        self._rows = [
            ("Score", f"{game.score:,}") if mode.is_race else ("Time", clock(game.time, 3)),
            ("Lines", str(game.lines)),
            (
                "Pieces",
                f"{session.game.pieces} ({session.rate(session.game.pieces, 1000):.2f} a second)",
            ),
            (
                "Attack",
                f"{session.game.attack} ({session.rate(session.game.attack, 60_000):.1f} a minute)",
            ),
            ("Spins", str(session.spins)),
            ("Finesse faults", str(session.faults)),
            ("Seed", str(game.seed)),
        ]
        self._name = mode.name
        if result is not None:
            self._name += f"-{result / 1000:.3f}s" if mode.is_race else f"-{result}"
        self._is_saved = False
        self._ignore_keys_ms = float(_IGNORE_KEYS_MS)

    def items(self) -> list[Item]:
        return [
            Item("Play again", self.restart),
            Item("Watch the replay", self._watch),
            Item("Save the replay", self._save, "saved" if self._is_saved else ""),
            Item("Main menu", self.app.go_home),
        ]

    def back(self) -> None:
        self.app.go_home()

    def advance(self, ms: float) -> None:
        self._ignore_keys_ms -= ms
        super().advance(ms)

    def navigate(self, move: str) -> None:
        last = self.app.down[-1] if self.app.down else ""
        if self._ignore_keys_ms <= 0 or not last or self.under.key_input.action(last) is None:
            super().navigate(move)

    def draw(self, canvas: Canvas) -> None:
        self.draw_card(canvas, self._heading, 84)
        middle, right = self.left + self.width / 2, self.left + self.width - 16
        canvas.text(self._result, middle, 180, 40, colours.CALL_OUT, bold=True, align="center")
        canvas.text(self._verdict, middle, 222, 16, colours.GOOD, align="center")
        for index, (caption, figure) in enumerate(self._rows):
            canvas.text(caption, self.left + 20, 266 + 26 * index, 16, colours.FAINT)
            canvas.text(figure, right, 266 + 26 * index, 16, align="right")

    def _watch(self) -> None:
        self.app.open(self._play.viewer(self._name))

    def _save(self) -> None:
        self._is_saved = self._is_saved or save_replay(self.app, self._play.save, self._name)
