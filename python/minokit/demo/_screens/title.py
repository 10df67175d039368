"""The first screen: modes and rules."""

from functools import partial

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._canvas import Canvas
from minokit.demo._drills import DRILLS
from minokit.demo._layout import Region, Stack
from minokit.demo._menu import FOOTER, Item, Menu, cycled, draw_page
from minokit.demo._modes import MODES
from minokit.demo._screens.bot import BotMenu, Versus, Watch
from minokit.demo._screens.drills import DrillList, DrillPlay
from minokit.demo._screens.mix import MixMenu
from minokit.demo._screens.play import Play
from minokit.demo._screens.sandbox import Sandbox
from minokit.demo._screens.saved import ReplayList
from minokit.demo._screens.settings import SettingsMenu
from minokit.demo._setup import Setup, rules_choices
from minokit.demo._words import describe, shortened

_LOGO = (
    "T...T.I.L..L..OO..S..S.J.ZZZ",
    "TT.TT.I.LL.L.O..O.S.S..J..Z.",
    "T.T.T.I.L.LL.O..O.SS...J..Z.",
    "T...T.I.L..L.O..O.S.S..J..Z.",
    "T...T.I.L..L..OO..S..S.J..Z.",
)


class Title(Menu):
    """The main menu. It offers the rules last chosen, unless the command line gave a `setup`."""

    top, row_height = 204.0, 40.0

    def __init__(self, app: App, setup: Setup | None = None) -> None:
        super().__init__(app)
        self._folder = app.config / "rules"
        self._choices = rules_choices(self._folder, app.warn)
        if setup:
            self._choices[setup.name] = setup.base
        if (name := app.settings.rules) not in self._choices:
            app.warn(f'The rules last chosen, "{shortened(name, 40)}", cannot be found.')
            name = app.settings.rules = "guideline"
        self._setup = setup or Setup(name, self._choices[name])
        try:
            self._setup = setup or self._setup.mixed(app.settings.mix)
        except ValueError as error:
            app.warn(f"The mix of rules last chosen cannot be played: {error}.")

    def start(self, mode: str, drill: str | None = None) -> None:
        """Open a mode, the sandbox, the bot or the drills."""
        if mode in MODES:
            try:
                self.app.open(Play(self.app, MODES[mode], self._setup))
            except mk.RulesError as error:
                self.app.warn(f"{mode.capitalize()} cannot be played by these rules: {error}.")
        elif mode == "sandbox":
            self.app.open(Sandbox(self.app, self._setup))
        elif mode in ("versus", "watch"):
            self.app.open((Versus if mode == "versus" else Watch)(self.app, self._setup))
        else:
            self.app.open(DrillList(self.app))
            if drill:
                self.app.open(DrillPlay(self.app, DRILLS[drill]))

    def items(self) -> list[Item]:
        app = self.app
        modes = [
            Item(name.capitalize(), partial(self.start, name), self._best(name), mode.summary)
            for name, mode in MODES.items()
        ]
        solved = f"{len(app.records.drills & DRILLS.keys())} of {len(DRILLS)}"
        bot, settings = "Play against it, or watch it.", "Keys, DAS, ARR and colours."
        sandbox = "No gravity. Paint a board, choose the pieces, and undo as you like."
        drills = "Learn each kind of spin, with a hint that plays the keys."
        rules_help = (
            "← and → choose a preset. Enter mixes in another rotation system, spin rule and more. "
            f"Rules files of your own are listed too if they are in {self._folder}"
        )
        return [
            *modes,
            Item("The bot", lambda: app.open(BotMenu(app, self._setup)), help=bot),
            Item("Sandbox", partial(self.start, "sandbox"), help=sandbox),
            Item("Drills", partial(self.start, "drills"), solved, drills),
            Item(
                "Rules",
                lambda: app.open(MixMenu(app, self._setup, self._use)),
                shortened(self._setup.title, 17),
                shortened(rules_help, 250),
                self._cycle_rules,
            ),
            Item("Replays", lambda: app.open(ReplayList(app)), help="Watch a game that you saved."),
            Item("Settings", lambda: app.open(SettingsMenu(app, self._setup.rules)), help=settings),
            Item("Quit", app.quit, help="Settings and personal bests are kept."),
        ]

    def navigate(self, move: str) -> None:
        if move in ("left", "right"):
            self._cycle_rules(1 if move == "right" else -1)
        else:
            super().navigate(move)

    def regions(self) -> Stack:
        return [[Region(100, 56, 620, 656)], [Region(650, 200, 1090, 650)], [FOOTER]]

    def draw(self, canvas: Canvas) -> None:
        keys = "↑ ↓  Select        ← →  Rules        Enter  Choose        Escape  Quit"
        draw_page(canvas, "", keys)
        palette = mk.draw.palette(colour_blind=self.app.settings.colour_blind)
        size = canvas.snap(17, 122, 72)
        for row, line in enumerate(_LOGO):
            for column, kind in enumerate(line):
                if kind in palette:
                    canvas.figure("tile", 122 + column * size, 72 + row * size, size, palette[kind])
        item = self.draw_items(canvas)
        canvas.rect(660, 206, 420, 436, colours.PANEL)
        canvas.text(item.title, 688, 246, 24, bold=True)
        canvas.paragraph(item.help, 688, 286, 370, 17)
        canvas.text("RULES", 688, 484, 13, colours.FAINT, bold=True)
        canvas.text(shortened(self._setup.title, 30), 688, 510, 19, colours.CALL_OUT, bold=True)
        seed = "" if self._setup.seed is None else f" Seed {self._setup.seed}."
        canvas.paragraph(describe(self._setup.rules) + seed, 688, 540, 370, 15, colours.FAINT)

    def _best(self, name: str) -> str:
        mode = MODES[name]
        best = self.app.records.best(name, self._setup.rules, mode.is_race)
        return "" if best is None else f"best {mode.format_result(best)}"

    def _cycle_rules(self, step: int) -> None:
        name = cycled(list(self._choices), self._setup.name, step)
        self._use(Setup(name, self._choices[name], self._setup.seed))

    def _use(self, setup: Setup) -> None:
        self._setup = setup
        self.app.settings.rules, self.app.settings.mix = setup.name, dict(setup.mix)
