"""The modes that have a goal or a clock."""

from contextlib import suppress
from typing import ClassVar

import minokit as mk
from minokit.demo._session import Session
from minokit.demo._words import clock


def untimed(rules: mk.Rules) -> mk.Rules:
    """Return `rules` with no gravity or delays, so that a piece waits for a hard drop."""
    return rules.replace(
        timing={
            "gravity": "never",
            "ramp": 0,
            "spawn_drop": False,
            "lock": "infinite",
            "lock_delay": "never",
            "entry_delay": 0,
            "clear_delay": 0,
            "clear_align": 0,
        },
        controls={"hard_drop": True, "soft_drop_locks": False, "style": "modern"},
        levels={"system": "none", "goal": 0},
        garbage={"entry": "instant"},
    )


def at_fixed_speed(rules: mk.Rules) -> mk.Rules:
    """Return `rules` held at their first level and speed."""
    return rules.replace(levels={"system": "none", "goal": 0}, timing={"ramp": 0})


class Mode:
    """One game of a mode. A race is ranked by time, and any other mode by score."""

    name: ClassVar[str]
    summary: ClassVar[str]
    is_race: ClassVar[bool] = False
    time_limit: ClassVar[float] = float("inf")
    # The headings of the results screen: one for a completed game, and one for any other.
    headings: ClassVar[tuple[str, str]] = ("Finished", "Game over")

    def __init__(self, session: Session) -> None:
        self.session = session

    @staticmethod
    def adapt(rules: mk.Rules) -> mk.Rules:
        """Return the rules that the mode is played by."""
        return at_fixed_speed(rules)

    @classmethod
    def format_result(cls, result: float) -> str:
        return clock(result, 3) if cls.is_race else f"{result:,.0f}"

    def has_ended(self) -> bool:
        return self.is_complete()

    def is_complete(self) -> bool:
        return self.session.game.time >= self.time_limit

    def progress(self) -> tuple[str, str]:
        """Return the caption and the figure that say how far the game has come."""
        return "LINES", str(self.session.game.lines)

    def result(self) -> float | None:
        """Return the time or score of a game that has ended, or `None` for an unfinished race."""
        if not self.is_race:
            return self.session.game.score
        return self.session.last_lock_time if self.is_complete() else None


class Marathon(Mode):
    name = "marathon"
    summary = (
        "Score all you can as the speed rises. If the rules raise the level by lines, "
        "the game ends at 150 lines. Other rules play to their own end."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        levels = session.game.rules.levels
        self._lines = 150 if levels["system"] == "lines" and not levels["goal"] else 0

    @staticmethod
    def adapt(rules: mk.Rules) -> mk.Rules:
        return rules

    def is_complete(self) -> bool:
        game = self.session.game
        return 0 < self._lines <= game.lines or game.reason == "goal"

    def progress(self) -> tuple[str, str]:
        caption, lines = super().progress()
        return caption, f"{lines}/{self._lines}" if self._lines else lines


class Sprint(Mode):
    name = "sprint"
    summary = "Clear 40 lines as fast as you can."
    is_race = True
    _LINES = 40

    @staticmethod
    def adapt(rules: mk.Rules) -> mk.Rules:
        return at_fixed_speed(rules).replace(levels={"line_goal": Sprint._LINES})

    def is_complete(self) -> bool:
        return self.session.game.lines >= self._LINES

    def progress(self) -> tuple[str, str]:
        return "LINES", f"{self.session.game.lines}/{self._LINES}"


class Ultra(Mode):
    name = "ultra"
    summary = "Score all you can in two minutes."
    time_limit = 120_000


class Dig(Mode):
    name = "dig"
    summary = "Dig through 18 rows of garbage as fast as you can. More rises as you clear it."
    is_race = True

    @staticmethod
    def adapt(rules: mk.Rules) -> mk.Rules:
        rules = at_fixed_speed(rules)
        # A tall piece may leave less room than half of the board.
        for height in range(max(1, min(9, rules.spawn_row // 2)), 0, -1):
            with suppress(mk.RulesError):
                return rules.replace(
                    garbage={
                        "cheese": 18,
                        "cheese_height": height,
                        "cheese_after_clear": max(1, height // 2),
                    }
                )
        raise mk.RulesError("there is no room for garbage under a new piece")

    def is_complete(self) -> bool:
        return self.session.game.reason == "goal" and not self._rows_left()

    def progress(self) -> tuple[str, str]:
        return "GARBAGE LEFT", str(self._rows_left())

    def _rows_left(self) -> int:
        game = self.session.game
        return game.incoming + sum("X" in row for row in str(game.board).splitlines())


MODES: dict[str, type[Mode]] = {mode.name: mode for mode in [Marathon, Sprint, Ultra, Dig]}
