"""The moves of a recorded game."""

from dataclasses import dataclass

from minokit._enums import Action
from minokit._native import Board, Lock, Piece, Position, Replay


@dataclass(frozen=True)
class Move:
    """One piece of a recorded game, as `Replay.moves` returns it.

    `position` is what the player chose from: the pieces and the time as they were when the turn
    began, and the board and the garbage as they were when it ended. `board` is that board with its
    colours. `lock` is the result of the move, and `time` is when the piece locked, in milliseconds,
    so the move took `time - position.time`.
    `finesse_fault` is true if the player used more key presses than `Board.finesse` gives.
    `keys` are all the keys that the player pressed since the last lock, in order. It is `None` if
    the move was made by `place`.
    """

    __module__ = "minokit"

    position: Position
    board: Board
    lock: Lock
    time: float
    finesse_fault: bool
    keys: tuple[Action, ...] | None = None

    @property
    def piece(self) -> Piece:
        """The piece as it locked. If `position.placements()` has its cells and spin, it is that."""
        return self.lock.piece

    def _repr_svg_(self) -> str:
        from minokit.draw import svg

        return str(svg(self.board, self.piece))


def facing(moves: list[Move], opponent: Replay) -> list[Position]:
    """Return the opponent's position just before each of `moves` locked."""
    has_clock = opponent.duration > opponent.start().time
    if has_clock:
        seen = opponent._positions_before([move.time for move in moves])
    else:
        # With no clock, the players took their turns together.
        seen = [move.position for move in opponent.moves()[: len(moves)]]
        seen += opponent._positions_before([1e18] * (len(moves) - len(seen)))
    # News of the opponent's end takes time to arrive, and would give the result away.
    alive = [position for position in seen if not position.over] or seen[:1]
    return alive + alive[-1:] * (len(seen) - len(alive))
