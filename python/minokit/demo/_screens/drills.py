"""The list of drills, and a drill being played or shown."""

from functools import partial

import minokit as mk
from minokit import Action
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._drills import DRILLS, Drill
from minokit.demo._keys import COMMANDS, MENU
from minokit.demo._layout import Region, Stack
from minokit.demo._menu import FOOTER, Item, Menu, draw_page
from minokit.demo._playfield import Playfield
from minokit.demo._screens.playing import Playing
from minokit.demo._session import Session
from minokit.demo._sides import draw_sides
from minokit.demo._words import clear_words

_HINT_MS = 650
_HINT_WORDS = {command.action: command.title for command in COMMANDS.values()} | {
    Action.DAS_LEFT: "Left to the wall",
    Action.DAS_RIGHT: "Right to the wall",
    Action.SONIC_DROP: "Drop to the floor",
}


class DrillList(Menu):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._previews = {
            drill: (Playfield(drill.rules, middle=900), Session(drill.game()))
            for drill in DRILLS.values()
        }

    def items(self) -> list[Item]:
        solved = self.app.records.drills
        return [
            Item(drill.title, partial(self._open, drill), "solved" if name in solved else "")
            for name, drill in DRILLS.items()
        ]

    def regions(self) -> Stack:
        return [[Region(100, 50, 640, 650)], [Region(720, 30, 1080, 700)], [FOOTER]]

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "Drills")
        self.draw_items(canvas)
        drill = list(DRILLS.values())[self.index]
        canvas.paragraph(drill.goal, 140, 590, 480, 17, colours.CALL_OUT)
        field, session = self._previews[drill]
        field.draw(canvas, session, self.app.settings)

    def _open(self, drill: Drill) -> None:
        self.app.open(DrillPlay(self.app, drill))


class DrillPlay(Playing):
    notes_bottom, own_lens = 300, True

    def __init__(self, app: App, drill: Drill) -> None:
        super().__init__(app)
        self._drill, self.heading = drill, drill.title
        self.subheading = f"{drill.rules.spin} spins"
        self.field = Playfield(drill.rules)
        self.restart()

    @property
    def is_live(self) -> bool:
        return not self._hint and not self._has_ended

    @property
    def _is_met(self) -> bool:
        return self._drill.is_met(self.session.game.last_lock)

    @property
    def _has_ended(self) -> bool:
        return (
            self._is_met
            or self.session.is_over
            or self.session.game.pieces >= len(self._drill.queue)
        )

    def begin(self) -> None:
        handling = self.app.settings.untimed_handling(self._drill.rules)
        self.session = Session(self._drill.game(handling))
        self._hint: list[Action] = []
        self._shown, self._hint_ms = 0, 0.0

    def call(self, method: str, action: Action) -> None:
        if self.is_live:
            super().call(method, action)
            if self._is_met:
                self.app.records.solve(self._drill.name)

    def press(self, key: str) -> None:
        is_solved = self._is_met and not self._hint
        if self._has_ended and MENU.get(key) == "choose":
            self._next() if is_solved else self.restart()
        elif self._hint and self.key_input.action(key) is not None:
            self.restart()
        else:
            super().press(key)

    def run_command(self, command: str | None) -> None:
        if command == "hint":
            self.key_input.release_all()
            self.begin()
            self._hint = self._drill.solution()
        else:
            super().run_command(command)

    def advance(self, ms: float) -> None:
        super().advance(ms)
        self._hint_ms += ms
        if self._hint_ms >= _HINT_MS and self._shown < len(self._hint):
            self.session.call("apply", self._hint[self._shown])
            self._shown, self._hint_ms = self._shown + 1, 0

    def pause_items(self) -> list[Item]:
        return [Item("All drills", self._leave)]

    def draw_game(self, canvas: Canvas) -> None:
        to_come = len(self._drill.queue) - self.session.game.pieces
        self.field.draw(canvas, self.session, self.app.settings, with_piece=not self._has_ended)
        draw_sides(canvas, self.field, self.session, [], previews=max(0, to_come - 1))
        canvas.layer = Layer.BACK
        y = canvas.paragraph(self._drill.goal, 28, 112, 240, 16, colours.CALL_OUT)
        canvas.paragraph(self._drill.lesson, 28, y + 10, 240, 14)
        for index, action in enumerate(self._hint):
            colour = colours.CALL_OUT if index == self._shown - 1 else colours.FAINT
            y = 674 - 22 * (len(self._hint) - 1 - index)
            canvas.text(_HINT_WORDS[action], self.field.left - 22, y, 15, colour, align="right")
        if self._has_ended:
            self.field.banner(canvas, *self._verdict(self.session.game.last_lock))

    def _verdict(self, lock: mk.Lock | None) -> list[str]:
        if self._hint:
            return ["Your turn", "Enter: try it"]
        if self._is_met:
            return ["Solved", f"Enter: go on    {self.app.key_of('restart')}: again"]
        did = " ".join(clear_words(lock)) if lock else ""
        again = f"Enter: again    {self.app.key_of('hint')}: hint"
        return ["Not yet", f"That was: {did}." if did else "No spin and no clear.", again]

    def _next(self) -> None:
        drills = list(DRILLS.values())
        self.app.close()
        if self._drill is not drills[-1]:
            self.app.open(DrillPlay(self.app, drills[drills.index(self._drill) + 1]))

    def _leave(self) -> None:
        self.app.screens.pop()
        self.app.close()
