"""The bot in the window. It thinks on another thread, so a frame never waits for it."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import minokit as mk
from minokit import Action
from minokit.demo._modes import untimed
from minokit.demo._session import Session
from minokit.demo._setup import Setup

# Pieces a second.
SPEEDS = (0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 6, 10)
SEARCH_THREAD = ThreadPoolExecutor(1, "minokit-bot")


def think(game: mk.Game) -> Future[list[mk.Piece]]:
    return SEARCH_THREAD.submit(mk.search.suggest, game.copy())


def next_speed(speed: float, step: int) -> float:
    """Return the next speed up (`step` 1) or down (-1), stopping at the fastest or slowest."""
    speeds = SPEEDS[::step]
    return next((choice for choice in speeds if step * (choice - speed) > 0), speeds[-1])


class BotPlayer:
    """Plays `session` one input at a time. It has no gravity, so only its speed sets its pace."""

    def __init__(self, setup: Setup, seed: int | None) -> None:
        self.session = Session(replace(setup, seed=seed).game(untimed(setup.rules), mk.Handling()))
        self.suggestion: Future[list[mk.Piece]] | None = think(self.session.game)
        self._inputs: list[Action] = []
        # The number of inputs for the current piece, and the fraction of its time that has passed.
        self._input_count, self._elapsed = 0, 0.0

    def advance(self, ms: float, speed: float) -> None:
        session = self.session
        session.age(ms)
        if session.is_over:
            return
        session.call("advance", ms)
        self._elapsed = min(self._elapsed + ms * speed / 1000, 2)
        if self.suggestion and self.suggestion.done():
            self._inputs = _inputs_for(session.game, self.suggestion.result()[0])
            self._input_count, self.suggestion = len(self._inputs), None
        while self._inputs and self._elapsed >= 1 - (len(self._inputs) - 1) / self._input_count:
            action = self._inputs.pop(0)
            # The hard drop is pressed, because `apply` would let garbage in before its delay ends.
            for method in ("press", "release") if action == Action.HARD_DROP else ("apply",):
                session.call(method, action)
            if not self._inputs and not session.is_over:
                self.suggestion, self._elapsed = think(session.game), self._elapsed - 1


def _inputs_for(game: mk.Game, placement: mk.Piece) -> list[Action]:
    twin = game.copy()
    holds = [Action.HOLD] if twin.piece and twin.piece.kind != placement.kind else []
    if holds:
        twin.apply(Action.HOLD)
    return [*holds, *twin.board.path(placement, start=twin.piece)]
