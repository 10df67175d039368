"""The bot in the window. It thinks on another thread, so a frame never waits for it."""

from concurrent.futures import Future, ThreadPoolExecutor
from random import Random

import minokit as mk
from minokit import Action
from minokit.demo._levels import Level
from minokit.demo._session import Session

# Pieces a second.
SPEEDS = (0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 6, 10)
SEARCH_THREAD = ThreadPoolExecutor(1, "minokit-bot")


def next_speed(speed: float, step: int) -> float:
    """Return the next speed up (`step` 1) or down (-1), stopping at the fastest or slowest."""
    speeds = SPEEDS[::step]
    return next((choice for choice in speeds if step * (choice - speed) > 0), speeds[-1])


class BotPlayer:
    """Taps the keys of `session`, a game under `untimed` rules. Only its speed sets its pace."""

    def __init__(self, session: Session, level: Level) -> None:
        self.session, self._level = session, level
        self._rng = Random(session.game.seed)
        self.suggestion: Future[mk.Piece] | None = self._think()
        self._inputs: list[Action] = []
        # The number of inputs for the current piece, and the fraction of its time that has passed.
        self._input_count, self._elapsed = 0, 0.0

    def play(self, ms: float, speed: float) -> None:
        """Tap the keys that are due, now that its game has run on for `ms`."""
        session = self.session
        if session.is_over:
            return
        self._elapsed = min(self._elapsed + ms * speed / 1000, 2)
        if self.suggestion and self.suggestion.done():
            self._inputs = _inputs_for(session.game, self.suggestion.result())
            self._input_count, self.suggestion = len(self._inputs), None
        while self._inputs and self._elapsed >= 1 - (len(self._inputs) - 1) / self._input_count:
            action = self._inputs.pop(0)
            for method in ("press", "release"):
                session.call(method, action)
            if not self._inputs and not session.is_over:
                self.suggestion, self._elapsed = self._think(), self._elapsed - 1

    def _think(self) -> Future[mk.Piece]:
        return SEARCH_THREAD.submit(self._level.move, self.session.game.copy(), self._rng)


def _inputs_for(game: mk.Game, placement: mk.Piece) -> list[Action]:
    twin = game.copy()
    holds = [Action.HOLD] if twin.piece and twin.piece.kind != placement.kind else []
    if holds:
        twin.apply(Action.HOLD)
    return [*holds, *twin.board.path(placement, start=twin.piece)]
