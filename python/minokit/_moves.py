"""The moves of a recorded game."""

from dataclasses import dataclass

from minokit._native import Board, Lock, Piece, Position


@dataclass(frozen=True)
class Move:
    """One piece of a recorded game, as `Replay.moves` returns it.

    `position` is what the player chose from: the pieces and the time as they were when the turn
    began, and the board and the garbage as they were when it ended. `board` is that board with its
    colours. `lock` is the result of the move, and `time` is when the piece locked, in milliseconds,
    so the move took `time - position.time`.
    `finesse_fault` is true if the player used more key presses than `Board.finesse` gives.
    """

    __module__ = "minokit"

    position: Position
    board: Board
    lock: Lock
    time: float
    finesse_fault: bool

    @property
    def piece(self) -> Piece:
        """The piece as it locked. If `position.placements()` has its cells and spin, it is that."""
        return self.lock.piece
