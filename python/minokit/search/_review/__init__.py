"""The bot's opinion of a recorded game."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from minokit import _native
from minokit._checks import choice, function
from minokit._drawn import Drawn
from minokit._enums import Action
from minokit._moves import Move, facing
from minokit._native import Board, Lock, Piece, Position, Replay, Rules
from minokit._words import finesse_words
from minokit.draw._scene import Drawable, Scene
from minokit.search._bot import GOALS, MOST_NODES, Settings, checked_settings
from minokit.search._review import chance
from minokit.search._review.excuses import is_excused
from minokit.search._review.reasons import along, reason_for
from minokit.tetrio import Recording
from minokit.types import Goal, Weights

if TYPE_CHECKING:
    from minokit.batch._evaluation import Evaluate

Aim = Goal | Literal["sprint"]

NODES = 20_000
AIMS: tuple[Aim, ...] = (*GOALS, "sprint")
_AIM_OF_MODE: dict[str | None, Aim] = {
    "match": "versus",
    "sprint": "sprint",
    "score": "score",
    "perfect-clears": "score",
    "cheese": "dig",
}
# The least loss of a mistake. In a match it must also give up this much of the chance of winning.
_LEAST_LOSS: dict[Aim, float] = {"versus": 4, "dig": 0.5, "score": 3, "survive": 3, "sprint": 0.25}
_LEAST_CHANCE = 0.05
# A player with a smaller chance than this has already lost.
_LOST = 0.1
# A move that seems to be a mistake is searched again, with this many times the nodes.
_SECOND_LOOK = 5
_MOVES_A_CALL = 16


@dataclass(frozen=True)
class ReviewedMove(Drawable):
    """One move of a recorded game, compared with the move that the bot would have made.

    `played` is the piece as it locked, and `best` is the bot's choice. `line` is that choice with
    the moves that the bot plans after it. `loss` is how much better the bot thinks its own move is,
    in the units of the goal: about one row of attack in a match, and seconds in a sprint. It is 100
    for a move that needlessly tops out. If the bot has nothing against the move, `best` is the same
    as `played` and `loss` is 0.

    `is_mistake` says whether the loss is large enough to be worth a player's attention. `reason`
    is one short sentence on what the move gave up, or `None`. In a match, `chance` is the player's
    chance of winning before the move, and `chance_lost` is how much of that the move gave up.
    Otherwise both are `None`.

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
    keys: tuple[Action, ...] | None = None
    line: tuple[Piece, ...] = ()
    reason: str | None = None
    is_mistake: bool = False
    chance: float | None = None
    chance_lost: float | None = None

    def _scene(self) -> Scene:
        words = f"loss {self.loss:.1f}. {self.reason or ''}" * (self.loss > 0)
        return Scene(self.board, self.played, self.best if self.loss else None, caption=words)


def review(
    replay: Replay | Recording,
    *,
    goal: Goal | Literal["sprint"] | None = None,
    nodes: int | None = None,
    ms: float | None = None,
    weights: Weights | None = None,
    threads: int = 1,
    evaluate: "Evaluate | None" = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[ReviewedMove]:
    """Compare each move of `replay` with the bot's choice, and return a `ReviewedMove` for each.

    Give a `Recording` where you have one. It tells the game's goal, and in a match it has the
    opponent's game, without which there is no chance of winning. For a `Replay`, `goal` follows
    from the rules. Under the goal "sprint", moves are judged by their time and not by the bot.

    The bot sees only what the player saw. `nodes` or `ms` limits each of its searches as it does in
    `suggest`, but the default here is 20,000 nodes. With `evaluate`, the losses are in its units,
    with no upper limit, and every loss is a mistake. After each move, `progress` is called with the
    number of moves reviewed so far and the total number.

    >>> game = mk.Game(board=mk.Board.from_text("XXXXXXXXX./" * 4), queue="IOOOOO", record=True)
    >>> _ = game.apply(mk.Action.HARD_DROP)
    >>> (move,) = mk.search.review(game.replay)
    >>> move.board.lines_cleared(move.best), move.is_mistake, move.reason
    (4, True, 'Passes up a perfect clear.')
    """
    if not isinstance(replay, Replay | Recording):
        raise TypeError(f"replay must be a Replay or a Recording, not {type(replay).__name__}")
    aim = aim_of(replay) if goal is None else choice("goal", goal, AIMS)
    settings = checked_settings(
        goal=None if aim == "sprint" else aim,
        weights=weights,
        nodes=NODES if nodes is None and ms is None else nodes,
        ms=ms,
        threads=threads,
        evaluate=evaluate,
    )
    if progress is not None:
        function("progress", progress)
    opponent = replay._opponent if isinstance(replay, Recording) else None
    moves = (replay.replay if isinstance(replay, Recording) else replay).moves()
    odds: Sequence[float | None] = [None] * len(moves)
    if opponent and aim == "versus" and evaluate is None:
        pairs = zip(moves, facing(moves, opponent.replay), strict=True)
        odds = [chance.log_odds(move.position, theirs) for move, theirs in pairs]
    reviewed = Drawn[ReviewedMove]()

    def take(move: ReviewedMove) -> None:
        reviewed.append(move)
        if progress is not None:
            progress(len(reviewed), len(moves))

    if aim == "sprint":
        for move in _timed(moves):
            take(move)
    elif moves:
        _judge(moves, odds, aim, settings, take, is_cut_off=_is_cut_off(replay))
    return reviewed


def aim_of(game: Replay | Recording) -> Aim:
    """Return what `game` was played for."""
    if isinstance(game, Recording):
        return _AIM_OF_MODE.get(game.mode) or aim_of(game.replay)
    return _native._goal(game.rules)


def _is_cut_off(game: Replay | Recording) -> bool:
    if isinstance(game, Replay) or game.mode not in ("match", "score"):
        return False
    return not game.replay.play().over


def _timed(moves: list[Move]) -> Iterator[ReviewedMove]:
    """Judge each move by the seconds that it took beyond the player's usual time."""
    times = [(move.time - move.position.time) / 1000 for move in moves]
    usual = statistics.median(times or [0])
    for move, time in zip(moves, times, strict=True):
        loss = 0 if move.keys == () else max(time - usual, 0)
        reason = f"Took {time:.2f} s, where {usual:.2f} s is usual"
        reason += f", with {finesse_words(move)}." if move.finesse_fault else "."
        yield ReviewedMove(
            move.piece,
            move.piece,
            loss,
            **vars(move),
            line=(move.piece,),
            reason=reason if loss else None,
            is_mistake=loss >= max(_LEAST_LOSS["sprint"], usual),
        )


def _judge(
    moves: list[Move],
    odds: Sequence[float | None],
    goal: Goal,
    settings: Settings,
    take: Callable[[ReviewedMove], None],
    *,
    is_cut_off: bool,
) -> None:
    """Give `take` the bot's opinion of each move. `odds` are as `chance.log_odds` gives them."""
    # Beside reaching a goal one piece sooner, nothing else would count.
    rules = moves[0].board.rules.replace(levels={"goal": 0, "line_goal": 0})

    def judge(indices: Sequence[int], settings: Settings) -> dict[int, ReviewedMove]:
        asked = [(_under(rules, moves[index]), moves[index].piece) for index in indices]
        found, verdicts = {}, _native._judge(rules, asked, settings)
        for index, (position, _), (best, own, loss) in zip(indices, asked, verdicts, strict=True):
            move, lead = moves[index], odds[index]
            if settings.evaluate is None and loss:
                is_lost = lead is not None and chance.of(lead) < _LOST
                if (
                    is_lost
                    or move.keys == ()
                    or is_excused(moves, index, goal, is_cut_off=is_cut_off)
                ):
                    best, loss = own, 0
                elif goal == "dig":
                    loss = _loss_at_the_finish(position, best, own, loss)
            lost = None if lead is None else chance.lost(lead, loss)
            is_large = loss >= _LEAST_LOSS[goal] and (lost is None or lost >= _LEAST_CHANCE)
            found[index] = ReviewedMove(
                move.piece,
                best[0] if loss else move.piece,
                loss,
                **vars(move),
                line=best,
                reason=reason_for(move, position, best, own, goal) if loss else None,
                is_mistake=is_large if settings.evaluate is None else loss > 0,
                chance=None if lead is None else chance.of(lead),
                chance_lost=lost,
            )
        return found

    for start in range(0, len(moves), _MOVES_A_CALL):
        found = judge(range(start, min(start + _MOVES_A_CALL, len(moves))), settings)
        if settings.nodes and settings.evaluate is None:
            wider = settings._replace(nodes=min(_SECOND_LOOK * settings.nodes, MOST_NODES))
            found |= judge([index for index, own in found.items() if own.is_mistake], wider)
        for move in found.values():
            take(move)


def _under(rules: Rules, move: Move) -> Position:
    if rules == move.board.rules:
        return move.position
    return move.position.replace(board=move.board.replace(rules=rules))


def _loss_at_the_finish(
    position: Position, best: Sequence[Piece], own: Sequence[Piece], loss: float
) -> float:
    """Return `loss`, unless the bot's line ends the cheese. Each piece more is then half a row."""
    ends = [along(position, line)[-1] for line in (best, own)]
    has_finished = [end.over and len(end.board.rows) < position.rules.spawn_row for end in ends]
    if not has_finished[0] or (ends[1].over and not has_finished[1]):
        return loss
    return max(len(own) + (not has_finished[1]) - len(best), 0) / 2
