"""A place in a replay, which moves by time or by pieces."""

import minokit as mk
from minokit.demo._session import Session

_SLICE = 16
_SAME_MOMENT = 1e-7
_PIECES_TO_A_MARK = 25
# A move made turn by turn takes no time, so it is shown for this long.
_DWELL = {"apply": 90, "place": 400}


class Playback:
    """Its `session` is the game at that place."""

    def __init__(self, replay: mk.Replay) -> None:
        self.duration = replay.duration
        self.session = Session(replay.start())
        self._inputs, self._done = replay.inputs(), 0
        self._marks = [(self.session.copy(), 0)]
        self._dwell = 0.0

    @property
    def has_ended(self) -> bool:
        return self.session.is_over or (self._done == len(self._inputs) and not self._wait())

    @property
    def share(self) -> float:
        """How much of it has been played, from 0 to 1."""
        if self.has_ended:
            return 1
        if self.duration:
            return self.session.game.time / self.duration
        return self._done / len(self._inputs)

    def run(self, ms: float) -> None:
        """Play `ms` milliseconds."""
        while ms > 0 and not self.has_ended:
            if self._dwell:
                spent = min(ms, self._dwell)
                self._dwell -= spent
            elif wait := self._wait():
                spent = min(ms, wait, _SLICE)
                self.session.call("advance", spent)
            else:
                spent, self._dwell = 0, _DWELL.get(self._input(), 0)
            ms -= spent
            self._leave_mark()

    def go_to(self, pieces: float) -> None:
        """Go to the moment when that many pieces have locked, or to the end."""
        if pieces <= self.session.pieces:
            earlier = [mark for mark in self._marks if mark[0].pieces < pieces]
            session, self._done = (earlier or self._marks[:1])[-1]
            self.session = session.copy()
        stride = float(_SLICE)
        while self.session.pieces < pieces and not self.has_ended:
            if not (ms := min(stride, self._wait())):
                self._input()
            elif ms > _SLICE and self._locks_within(ms):
                stride = ms / 2
            else:
                self.session.call("advance", ms)
                stride = max(_SLICE, 2 * ms)
            self._leave_mark()
        self._dwell, self.session.effects, self.session.sounds = 0, [], set()

    def _wait(self) -> float:
        """Return the time until the next input, or else the end."""
        due = self._inputs[self._done][0] if self._done < len(self._inputs) else self.duration
        wait = due - self.session.game.time
        return wait if wait > _SAME_MOMENT else 0

    def _input(self) -> str:
        _, method, arguments = self._inputs[self._done]
        self._done += 1
        self.session.call(method, *arguments)
        return method

    def _locks_within(self, ms: float) -> bool:
        try:
            return any(event.lock for event in self.session.game.copy().advance(ms))
        except ValueError:
            return True

    def _leave_mark(self) -> None:
        if self.session.pieces >= self._marks[-1][0].pieces + _PIECES_TO_A_MARK:
            self._marks.append((self.session.copy(), self._done))
