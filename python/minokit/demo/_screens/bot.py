"""Playing against the bot, and watching it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._bot_player import BotPlayer, next_speed
from minokit.demo._canvas import Canvas
from minokit.demo._keys import MENU
from minokit.demo._layout import Region, Stack
from minokit.demo._levels import LEVELS
from minokit.demo._menu import Item, Menu, cycled, draw_page
from minokit.demo._modes import Mode, untimed
from minokit.demo._playfield import Playfield
from minokit.demo._screens.game import GameView
from minokit.demo._screens.match import MatchViewer
from minokit.demo._screens.play import Play
from minokit.demo._screens.replays import Viewer
from minokit.demo._seats import Seat, seats_of
from minokit.demo._session import Session
from minokit.demo._setup import Setup
from minokit.demo._sides import Rows, draw_small_sides
from minokit.demo._words import pace

_NAMES = ("Player", "The bot")


def _change_speed(app: App, step: int) -> None:
    app.settings.bot_speed = next_speed(app.settings.bot_speed, step)


def _change_level(app: App, step: int) -> None:
    app.settings.bot_level = cycled(list(LEVELS), app.settings.bot_level, step)


def _strength(app: App) -> str:
    return f"{app.settings.bot_level.capitalize()}, at {pace(app.settings.bot_speed)}"


class BotMenu(Menu):
    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self._setup = setup

    def items(self) -> list[Item]:
        app, setup = self.app, self._setup
        versus = "You both get the same pieces, and each clear sends its attack to the other."
        watch, speed = "See how it plays these rules.", pace(app.settings.bot_speed)
        level, change_level = app.settings.bot_level, partial(_change_level, app)
        return [
            Item("Versus", lambda: app.open(Versus(app, setup)), help=versus),
            Item("Watch", lambda: app.open(Watch(app, setup)), help=watch),
            Item("Level", None, level.capitalize(), LEVELS[level].summary, change_level),
            Item("Speed", None, speed, "How fast the bot plays.", partial(_change_speed, app)),
            Item("Back", app.close),
        ]

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "The bot")
        canvas.paragraph(self.draw_items(canvas).help, 140, 420, 460, 17, colours.FAINT)


class _VersusMode(Mode):
    name = "versus"
    is_race = True
    headings = ("You win", "The bot wins")
    session: Seat

    def has_ended(self) -> bool:
        return self.session.match.over

    def is_complete(self) -> bool:
        return self.session.match.winner == 0

    def result(self) -> float | None:
        return self.session.game.time


class Versus(Play):
    has_lens = False

    def __init__(self, app: App, setup: Setup) -> None:
        self._rival = Playfield(setup.rules, middle=1044, width=170)
        super().__init__(app, _VersusMode, setup)

    @property
    def why_no_record(self) -> str:
        return f"Against {_strength(self.app)}"

    def begin(self) -> None:
        super().begin()
        own, setup = self.session.game, replace(self.setup, seed=self.session.game.seed)
        rules = untimed(setup.rules)
        rival = setup.game(rules, mk.Handling(), record=True)
        self.match = mk.Match.from_games(own, rival, pps="keys")
        self.session, seat = seats_of(self.match)
        self.mode = _VersusMode(self.session)
        self.bot = BotPlayer(seat, LEVELS[self.app.settings.bot_level])

    def pass_time(self, ms: float) -> None:
        super().pass_time(ms)
        self.bot.session.age(ms)
        self.bot.session.call("advance", 0)
        self.bot.play(ms, self.app.settings.bot_speed)

    def give_up(self) -> None:
        self.match.forfeit(0)
        super().give_up()

    def save(self, path: Path) -> None:
        self.match.save(path, names=_NAMES)

    def viewer(self, name: str) -> Viewer:
        games = [
            mk.tetrio.Recording(0, player, _NAMES[player], game.replay, reason, (), "{}")
            for player, game in enumerate(self.match.games)
            for reason in ["winner" if player == self.match.winner else game.reason]
            if game.replay
        ]
        return MatchViewer(self.app, games, 0, name)

    def draw_game(self, canvas: Canvas) -> None:
        super().draw_game(canvas)
        self._rival.draw(canvas, self.bot.session, self.app.settings)
        draw_small_sides(canvas, self._rival, self.bot.session, _strength(self.app))

    def boards(self) -> Stack:
        return [[*super().boards()[0], Region(884, 16, 1200, 712)]]


class Watch(GameView):
    _is_paused: bool

    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self._setup, self.subheading = setup, setup.title
        self.heading = f"The bot: {app.settings.bot_level.capitalize()}"
        self.field = Playfield(setup.rules)
        self._begin()

    def keys(self) -> Rows:
        return [
            ("Speed", "↓  ↑"),
            *self.key_rows("garbage", "lens", "restart", "pause", "mute"),
            ("Leave", "Escape"),
        ]

    def stats(self, session: Session) -> Rows:
        stats = [row for row in super().stats(session) if row[0] != "FINESSE FAULTS"]
        return [*stats, ("SPEED", f"{self.app.settings.bot_speed:g}")]

    def advance(self, ms: float) -> None:
        if not self._is_paused:
            self.session.age(ms)
            self.session.call("advance", ms)
            self.bot.play(ms, self.app.settings.bot_speed)
        self.age(0)

    def press(self, key: str) -> None:
        self.navigate(MENU[key]) if key in MENU else self.run_command(self.app.command(key))

    def navigate(self, move: str) -> None:
        if move in ("up", "down"):
            _change_speed(self.app, 1 if move == "up" else -1)
        elif move == "back":
            self.app.close()

    def run_command(self, command: str | None) -> None:
        if command == "pause":
            self._is_paused = not self._is_paused
        elif command == "restart":
            self._begin()
        elif command == "garbage":
            self.session.call("receive", 4)
        else:
            super().run_command(command)

    def draw_game(self, canvas: Canvas) -> None:
        super().draw_game(canvas)
        if self._is_paused or self.session.is_over:
            end = "Finished" if self.session.game.reason == "goal" else "Game over"
            self.field.banner(canvas, "Paused" if self._is_paused else end)

    def _begin(self) -> None:
        self.session = Session(self._setup.game(untimed(self._setup.rules), mk.Handling()))
        self.bot = BotPlayer(self.session, LEVELS[self.app.settings.bot_level])
        self._is_paused = False
