"""The bot's opinion of a recorded game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from minokit import _native
from minokit._checks import instance
from minokit._native import Board, Lock, Piece, Position, Replay
from minokit.search._bot import checked_settings

NODES = 20_000


@dataclass(frozen=True)
class ReviewedMove:
    """One piece of a game, beside what the bot would have done.

    `played` is the piece as it locked, and `best` is the bot's move. `loss` is how much more the
    bot's move is worth, in about rows of attack. It is 100 at most, as for a move that the bot
    expects to lose the game. If the bot finds nothing better, `best` is `played` and `loss` is 0.

    `position` is what the player had to choose from, and `board` is its board with the colours.
    `lock` says what the piece did, at `time` milliseconds. `finesse_fault` is whether it took more
    presses than `Board.finesse` counts.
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
    nodes: int | None = None,
    ms: float | None = None,
    weights: Mapping[str, float] | None = None,
    threads: int = 1,
    progress: Callable[[int, int], object] | None = None,
) -> list[ReviewedMove]:
    """Return a `ReviewedMove` for each piece that locks in `replay`.

    The bot sees only what the player saw. A piece takes up to three searches, each with the budget
    that `suggest` takes (default: 20,000 `nodes`). `progress` is given the number of pieces that
    are done, and of all.

    >>> game = mk.Game(board=mk.Board.from_text("XXXXXXXXX./" * 4), queue="IOOOOO", record=True)
    >>> _ = game.apply(mk.Action.HARD_DROP)
    >>> (move,) = mk.search.review(game.replay)
    >>> move.board.lines_cleared(move.best), move.lock.lines, move.loss > 1
    (4, 0, True)
    """
    settings = checked_settings(
        weights, NODES if nodes is None and ms is None else nodes, ms, threads
    )
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {type(progress).__name__}")
    moves, reviewed = _native._moves(instance("replay", replay, Replay)), []
    for position, board, lock, time, is_fault in moves:
        best, loss = _native._judge(position, lock.piece, settings)
        reviewed.append(ReviewedMove(lock.piece, best, loss, position, board, lock, time, is_fault))
        if progress is not None:
            progress(len(reviewed), len(moves))
    return reviewed
