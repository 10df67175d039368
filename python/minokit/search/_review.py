"""The bot's opinion of a recorded game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from minokit import _native
from minokit._checks import function, instance
from minokit._native import Board, Lock, Piece, Position, Replay
from minokit.search._bot import checked_settings
from minokit.types import Goal, Weights

if TYPE_CHECKING:
    from minokit.batch._evaluation import Evaluate

NODES = 20_000


@dataclass(frozen=True)
class ReviewedMove:
    """One move of a recorded game, compared with the move that the bot would have made.

    `played` is the piece as it locked, and `best` is the bot's choice. `loss` is how much better
    the bot thinks its own move is, in units of roughly one row of attack. The largest loss is 100,
    which is given to a move that the bot expects to lose the game. If the bot finds nothing better,
    `best` is the same as `played` and `loss` is 0.

    The other attributes are those of the `Move`.
    """

    played: Piece
    best: Piece
    loss: float
    position: Position
    board: Board
    lock: Lock
    time: float
    finesse_fault: bool


def review(
    replay: Replay,
    *,
    goal: Goal | None = None,
    nodes: int | None = None,
    ms: float | None = None,
    weights: Weights | None = None,
    threads: int = 1,
    evaluate: "Evaluate | None" = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[ReviewedMove]:
    """Compare each move of `replay` with the bot's choice, and return a `ReviewedMove` for each.

    The bot sees only what the player saw. Each move takes up to three searches. `nodes` or `ms`
    limits each search as it does in `suggest`, but the default here is 20,000 nodes. With
    `evaluate`, the losses are in its units, with no upper limit. After each move, `progress` is
    called with the number of moves reviewed so far and the total number.

    >>> game = mk.Game(board=mk.Board.from_text("XXXXXXXXX./" * 4), queue="IOOOOO", record=True)
    >>> _ = game.apply(mk.Action.HARD_DROP)
    >>> (move,) = mk.search.review(game.replay)
    >>> move.board.lines_cleared(move.best), move.lock.lines, move.loss > 1
    (4, 0, True)
    """
    nodes = NODES if nodes is None and ms is None else nodes
    settings = checked_settings(
        goal=goal, weights=weights, nodes=nodes, ms=ms, threads=threads, evaluate=evaluate
    )
    if progress is not None:
        function("progress", progress)
    moves, reviewed = instance("replay", replay, Replay).moves(), []
    for move in moves:
        best, loss = _native._judge(move.position, move.piece, settings)
        reviewed.append(ReviewedMove(move.piece, best, loss, **vars(move)))
        if progress is not None:
            progress(len(reviewed), len(moves))
    return reviewed
