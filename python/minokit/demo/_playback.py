"""Playing a replay back, by time or piece by piece."""

from collections.abc import Callable

import minokit as mk
from minokit.demo._session import Session

_SLICE = 16
_SAME_MOMENT = 1e-7
_PIECES_PER_CHECKPOINT = 25
# In a game that took no time, playback pauses on each move for this many milliseconds.
_PAUSE_MS = {"apply": 90, "place": 400}


class Playback:
    """A moment of a replay. `session` holds the game as it was at that moment."""

    def __init__(self, replay: mk.Replay) -> None:
        self.duration = replay.duration
        self.session = Session(replay.start())
        self.is_turn_based = self.duration == self.session.game.time
        self._inputs, self._inputs_played = replay.inputs(), 0
        self._checkpoints = [(self.session.copy(), 0)]
        self._pause_ms = 0.0

    @property
    def has_ended(self) -> bool:
        return self.session.is_over or (
            self._inputs_played == len(self._inputs) and not self._time_to_next_input()
        )

    @property
    def progress(self) -> float:
        """The fraction of the replay that has been played, from 0 to 1."""
        if self.has_ended:
            return 1
        if self.duration:
            return self.session.game.time / self.duration
        return self._inputs_played / len(self._inputs)

    def run(self, ms: float) -> None:
        """Play `ms` milliseconds."""
        while ms > 0 and not self.has_ended:
            if self._pause_ms:
                spent = min(ms, self._pause_ms)
                self._pause_ms -= spent
            elif wait := self._time_to_next_input():
                spent = min(ms, wait, _SLICE)
                self.session.call("advance", spent)
            else:
                pause = _PAUSE_MS.get(self._play_next_input(), 0)
                spent, self._pause_ms = 0, pause * self.is_turn_based
            ms -= spent
            self._save_checkpoint()

    def go_to(self, pieces: float) -> None:
        """Go to the moment when that many pieces have locked, or to the end."""
        if pieces <= self.session.game.pieces:
            self._rewind(lambda session: session.game.pieces < pieces)
        stride = float(_SLICE)
        while self.session.game.pieces < pieces and not self.has_ended:
            if not (ms := min(stride, self._time_to_next_input())):
                self._play_next_input()
            elif ms > _SLICE and self._locks_within(ms):
                stride = ms / 2
            else:
                self.session.call("advance", ms)
                stride = max(_SLICE, 2 * ms)
            self._save_checkpoint()
        self._settle()

    def go_to_time(self, ms: float) -> None:
        """Go to that time of a game that was played in real time, or to the end."""
        if ms <= self.session.game.time:
            self._rewind(lambda session: session.game.time < ms)
        self.run(ms - self.session.game.time)
        self._settle()

    def _rewind(self, is_early: Callable[[Session], bool]) -> None:
        earlier = [checkpoint for checkpoint in self._checkpoints if is_early(checkpoint[0])]
        session, self._inputs_played = (earlier or self._checkpoints[:1])[-1]
        self.session = session.copy()

    def _settle(self) -> None:
        self._pause_ms, self.session.effects, self.session.sounds = 0, [], set()

    def _time_to_next_input(self) -> float:
        """Return the time until the next input, or until the end if no input is left."""
        is_last = self._inputs_played == len(self._inputs)
        due = self.duration if is_last else self._inputs[self._inputs_played][0]
        wait = due - self.session.game.time
        return wait if wait > _SAME_MOMENT else 0

    def _play_next_input(self) -> str:
        _, method, arguments = self._inputs[self._inputs_played]
        self._inputs_played += 1
        self.session.call(method, *arguments)
        return method

    def _locks_within(self, ms: float) -> bool:
        try:
            return any(event.lock for event in self.session.game.copy().advance(ms))
        except ValueError:
            return True

    def _save_checkpoint(self) -> None:
        if (
            self.session.game.pieces
            >= self._checkpoints[-1][0].game.pieces + _PIECES_PER_CHECKPOINT
        ):
            self._checkpoints.append((self.session.copy(), self._inputs_played))
