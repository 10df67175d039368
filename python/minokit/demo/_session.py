"""A game, and what the window makes of its events: figures, call-outs, effects and the lens."""

import copy
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Self

import minokit as mk
from minokit import Action
from minokit.demo._words import call_out

TURNS = (Action.ROTATE_CW, Action.ROTATE_CCW, Action.ROTATE_180)
_TURN_OF_QUARTERS = {1: Action.ROTATE_CW, 2: Action.ROTATE_180, 3: Action.ROTATE_CCW}
_SHIFTS = (Action.LEFT, Action.RIGHT, Action.DAS_LEFT, Action.DAS_RIGHT)
_CALL_OUT_MS = 2500
_EFFECT_MS = {"clear": 260, "drop": 180, "lock": 130}


@dataclass(frozen=True)
class Turn:
    """A turn that the player tried, with the board and the piece as they were before it."""

    board: mk.Board
    start: mk.Piece
    action: Action
    explanation: mk.Explanation


@dataclass(frozen=True)
class Effect:
    """A flash that fades. Each of its `areas` is a column of cells: (x, y, height).

    A drop or a lock marks cells of `board`, so it is not drawn once the board has changed.
    """

    name: Literal["clear", "drop", "lock"]
    areas: list[tuple[int, int, int]]
    kind: str
    born: float
    board: mk.Board

    def strength(self, now: float) -> float:
        return 1 - (now - self.born) / _EFFECT_MS[self.name]


class Session:
    """A game in the window. Its inputs, from keys, a hint or a replay, all go through `call`."""

    def __init__(self, game: mk.Game) -> None:
        self.game = game
        self.faults = self.spins = 0
        self.last_lock_time = 0.0
        self.turn: Turn | None = None
        self.error = ""
        # Effects have a clock of their own, since they go on fading when the game's has stopped.
        self.now = 0.0
        self.effects: list[Effect] = []
        self.sounds: set[str] = set()
        self._call_out: list[str] = []
        self._called_at = 0.0
        # Whether a pressed shift has yet to make its sound. The NES shifts in the next frame.
        self._owes_click = False

    @property
    def call_out(self) -> list[str]:
        return self._call_out if self.now - self._called_at < _CALL_OUT_MS else []

    @property
    def is_over(self) -> bool:
        return self.game.over or bool(self.error)

    def rate(self, count: int, ms: float) -> float:
        """Return `count` for each `ms` played."""
        return count * ms / self.game.time if self.game.time >= 1 else 0

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.game, twin.effects, twin.sounds = self.game.copy(), [], set()
        return twin

    def at_rest(self) -> Self:
        """Return a copy in which no key is down."""
        twin = self.copy()
        for action in Action:
            twin.game.release(action)
        return twin

    def take_sounds(self) -> set[str]:
        sounds, self.sounds = self.sounds, set()
        return sounds

    def age(self, ms: float) -> None:
        """Let effects and call-outs fade."""
        self.now += ms
        self.effects = [effect for effect in self.effects if effect.strength(self.now) > 0]

    def call(self, method: str, *arguments: Any) -> None:
        """Call a method of the game, and take note of what it did."""
        if self.error:
            return
        if method == "press":
            # A new piece may owe a drop, which comes before the key and so before its lens.
            self.call("advance", 0)
        game = self.game
        board, piece, was_over = game.board, game.piece, game.over
        action = arguments[0] if method in ("press", "apply") else None
        if piece and action in TURNS:
            self._note_turn(board, piece, Action(action))
        # Turn-based inputs cause no events.
        self.faults += method == "apply" and action == Action.HARD_DROP and game.finesse_fault
        self._owes_click |= method == "press" and action in _SHIFTS

        try:
            result = self._perform(method, arguments)
        except ValueError as error:
            # Rules can be written under which pieces lock without end.
            self.error = f"The game cannot go on: {error}."
            return
        game, dropped = self.game, piece if action == Action.HARD_DROP else None
        if isinstance(result, list):
            for event in result:
                self.faults += event.finesse_fault
                if event.lock:
                    self._note_lock(event.lock, event.time, board, dropped)
                    board, dropped = game.board, None
                elif piece and event.piece and event.type in ("move", "rotate"):
                    self._note_step(board, piece, event.piece)
                if event.type in ("rotate", "hold", "garbage"):
                    self.sounds.add(event.type)
                piece = event.piece
        elif result and game.last_lock and (dropped or method == "place"):
            self._note_lock(game.last_lock, game.time, board, dropped)
        if game.over and not was_over and game.reason != "goal":
            self.sounds.add("over")

    def _perform(self, method: str, arguments: tuple[Any, ...]) -> Any:
        return getattr(self.game, method)(*arguments)

    def _note_turn(self, board: mk.Board, piece: mk.Piece, action: Action) -> None:
        if (explanation := board.explain(piece, action)).tests:
            self.turn = Turn(board, piece, action, explanation)

    def _note_step(self, board: mk.Board, before: mk.Piece, after: mk.Piece) -> None:
        """Note a turn or a shift. A clock with frames may move the piece before a key turns it."""
        if quarters := (after.rotation - before.rotation) % 4:
            # Garbage may have risen in the same call, so that `board` is not the piece's.
            with suppress(mk.IllegalMoveError):
                self._note_turn(board, before, _TURN_OF_QUARTERS[quarters])
        elif self._owes_click and after.x != before.x:
            self._owes_click = False
            self.sounds.add("move")

    def _note_lock(
        self, lock: mk.Lock, time: float, board: mk.Board, dropped: mk.Piece | None
    ) -> None:
        self.spins += bool(lock.spin)
        self.last_lock_time = time
        if words := call_out(lock):
            self._call_out, self._called_at = words, self.now
        self.sounds.add(_sound(lock))
        # Garbage may have risen in the same call, so that `board` is not the piece's.
        with suppress(mk.IllegalMoveError):
            self.effects = self.effects[-8:] + self._effects_of(lock, board, dropped)

    def _effects_of(self, lock: mk.Lock, board: mk.Board, dropped: mk.Piece | None) -> list[Effect]:
        cells, after = lock.piece.cells, board.place(lock.piece)
        effect = partial(Effect, kind=lock.piece.kind, born=self.now, board=after)
        if lock.lines:
            rows, full = board.replace(dict.fromkeys(cells, "X")).rows, (1 << board.rules.width) - 1
            return [effect("clear", [(0, y, 1) for y, row in enumerate(rows) if row == full])]
        fall = dropped.cells[0][1] - cells[0][1] if dropped else 0
        trail = [(x, y + 1, fall) for x, y in dict(cells).items()]
        return [effect("drop", trail), effect("lock", [(x, y, 1) for x, y in cells])]


def _sound(lock: mk.Lock) -> str:
    if lock.perfect_clear:
        return "perfect"
    if lock.spin or lock.lines >= 4:
        return "spin"
    return "clear" if lock.lines else "lock"
