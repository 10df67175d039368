"""The sandbox's game: it can be edited in any way, and each edit or lock can be undone."""

from collections.abc import Iterable

import minokit as mk
from minokit import Action
from minokit.demo._session import TURNS, Session, Turn

_MOST_UNDOS = 1000


class History:
    """The sessions that undo and redo go back and forward through."""

    def __init__(self) -> None:
        self._sessions: list[Session] = []
        self._index = -1

    def add(self, session: Session, *, replacing: Session | None = None) -> Session:
        """Add and return a copy of `session`. If the history has `replacing`, that is removed."""
        kept = self._sessions[: self._index + 1][-_MOST_UNDOS:]
        self._sessions = [*(old for old in kept if old is not replacing), session.at_rest()]
        self._index = len(self._sessions) - 1
        return self._sessions[-1]

    def step(self, step: int) -> Session | None:
        """Go back (-1) or forward (1), and return the session there, if there is one."""
        if not 0 <= self._index + step < len(self._sessions):
            return None
        self._index += step
        return self._sessions[self._index].copy()


def kinds_of(game: mk.Game) -> tuple[str, ...]:
    """Return the kind in play, and those that follow it."""
    return (game.piece.kind, *game.queue) if game.piece else game.queue


def mirrored(kinds: Iterable[str], rules: mk.Rules) -> list[str]:
    """Return the kind that each of `kinds` becomes when a board is mirrored."""
    boards = (mk.Board(rules).replace({(0, 0): kind}).mirror() for kind in kinds)
    return [board[rules.width - 1, 0] or "" for board in boards]


def repeat_turn(session: Session, turn: Turn) -> None:
    """Bring the piece in play to where `turn` began, and turn it in the same way."""
    board, routes = session.game.board, {session.game.piece: list[Action]()}
    for piece in (reached := [*filter(None, routes)]):
        if (piece.cells, piece.rotation) == (turn.start.cells, turn.start.rotation):
            for action in [*routes[piece], turn.action]:
                session.call("apply", action)
            return
        for action in (Action.LEFT, Action.RIGHT, Action.SOFT_DROP, *TURNS):
            if (moved := board.move(piece, action)) and moved not in routes:
                routes[moved] = [*routes[piece], action]
                reached.append(moved)
