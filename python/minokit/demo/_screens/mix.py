"""The menu in which the player mixes rules."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._canvas import Canvas
from minokit.demo._layout import Region, Stack
from minokit.demo._menu import FOOTER, Item, Menu, cycled, draw_page
from minokit.demo._setup import Setup
from minokit.demo._words import describe

_THREE_MINO = ("I3", "L3")
_ROWS = {
    "rotation": (
        "Rotation system",
        "How each piece turns, and where it kicks to if it is blocked.",
    ),
    "half_turn": ("180° kicks", "Where a half turn may kick to. With none, there is no half turn."),
    "spin": ("Spin rule", "Which placements count as spins. The lens compares all of the rules."),
    "pieces": ("Three-mino pieces", "Whether I3 and L3, which have three cells each, are dealt."),
    "level": ("Starting level", "The level sets the speed. Only a marathon goes up from it."),
}


class MixMenu(Menu):
    """Changes the mix of `setup`, and gives each one that can be played to `accept`."""

    width = 520.0

    def __init__(self, app: App, setup: Setup, accept: Callable[[Setup], None]) -> None:
        super().__init__(app)
        self._setup, self._accept = setup, accept
        # The player may pass through a mix that cannot be played, on the way to one that can.
        self._mix, self._error = dict(setup.mix), ""
        base = setup.base
        self._usual: dict[str, Any] = {
            "rotation": base.rotation,
            "half_turn": base.half_turn,
            "spin": base.spin,
            "pieces": "".join(base.pieces),
            "level": base.levels["start"],
        }
        larger = "".join(kind for kind in base.pieces if kind not in _THREE_MINO)
        three = "".join(_THREE_MINO)
        self._piece_sets = {larger: "none", larger + three: "as well", three: "only"}

    def items(self) -> list[Item]:
        values = self._usual | self._mix
        values["pieces"] = self._piece_sets.get(values["pieces"], values["pieces"][:16])
        rows = [
            Item(title, None, str(values[name]), words, partial(self._adjust, name))
            for name, (title, words) in _ROWS.items()
        ]
        undo = f"Go back to {self._setup.name} as it is."
        rows.append(Item("Undo the mix", lambda: self._try({}), help=undo))
        return [*rows, Item("Back", self.back)]

    def back(self) -> None:
        if self._error:
            self.app.tell(f"That mix cannot be played, so the rules are {self._setup.title}.")
        super().back()

    def regions(self) -> Stack:
        return [[Region(100, 50, 660, 560)], [Region(690, 140, 1130, 640)], [FOOTER]]

    def draw(self, canvas: Canvas) -> None:
        draw_page(canvas, "Mix the rules", "↑ ↓  Select        ← →  Change        Escape  Back")
        canvas.paragraph(self.draw_items(canvas).help, 140, 496, 500, 16, colours.FAINT)
        canvas.rect(700, 152, 420, 476, colours.PANEL)
        if self._error:
            canvas.text("This mix cannot be played", 724, 186, 19, colours.BAD, bold=True)
            canvas.paragraph(self._error, 724, 222, 376, 16)
            return
        rules = self._setup.rules
        canvas.paragraph(describe(rules), 724, 182, 376, 15)
        palette = mk.draw.palette(rules, colour_blind=self.app.settings.colour_blind)
        for column, kind in enumerate(list(dict.fromkeys(rules.pieces))[:9]):
            for rotation in mk.Rotation:
                x, y = 710 + 45 * column, 330 + 72 * rotation
                size, cells = canvas.snap(9, x, y), rules.shape(kind, rotation)
                for dx, dy in cells:
                    canvas.figure("tile", x + 18 + dx * size, y - dy * size, size, palette[kind])

    def _choices(self, name: Any) -> Sequence[Any]:
        if name == "level":
            goal, first = self._setup.base.levels["goal"], min(self._usual[name], 1)
            return range(first, goal, 50) if goal > 100 else range(first, goal or 30)
        return [*filter(None, self._piece_sets)] if name == "pieces" else mk.Rules.choices(name)

    def _adjust(self, name: str, step: int) -> None:
        mix = self._usual | self._mix
        mix[name] = cycled(self._choices(name), mix[name], step)
        self._try({part: mix[part] for part in _ROWS if mix[part] != self._usual[part]})

    def _try(self, mix: dict[str, Any]) -> None:
        self._mix, self._error = mix, ""
        try:
            self._setup = self._setup.mixed(mix)
        except ValueError as error:
            self._error = f"{error}."
        else:
            self._accept(self._setup)
