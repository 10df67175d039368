"""The front end: someone else's bot, as a child process."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from minokit._checks import instance, number
from minokit._native import Board, Game, Piece, Position, Rules
from minokit.search._bot import MOST_MS
from minokit.tbp._child import Child, FaultError
from minokit.tbp._messages import KINDS, Message, check_rules, play, read_move, rows_of
from minokit.tbp._process import Command, words_of

# A bot that has only just been told of a position may have no move yet, and is asked again.
_RETRIES, _PAUSE = 20, 0.01
# The protocol cannot describe rules, so a bot locks and clears in the usual way, and far below any
# top. Wherever a game does otherwise, the bot has to be started afresh.
_BOTS_RULES = Rules(height=64, spawn_row=60, visible_rows=60)


class ForfeitError(Exception):
    """Raised when a bot hangs, crashes, prints something invalid or offers no legal move.

    The bot's process has been ended by the time that this is raised.
    """


class _Told(NamedTuple):
    """The position that a bot believes in, as far as the protocol can describe one."""

    rows: tuple[int, ...]
    held: str | None
    queue: tuple[str, ...]
    combo: int
    back_to_back: bool

    @staticmethod
    def of(game: Game) -> "_Told":
        queue = (game.piece.kind, *game.queue) if game.piece else ()
        # The protocol cannot forbid a hold. With the same kind in hold, there is no other choice.
        held = game.held if game.can_hold or not queue else queue[0]
        return _Told(game.board.rows, held, queue, game.combo, game.back_to_back > 0)

    def after(self, move: Message) -> "_Told":
        """Return what the bot believes once it has been told to play `move`."""
        board, chain = Board.from_rows(self.rows, _BOTS_RULES), int(self.back_to_back)
        before = Position(board, self.queue, held=self.held, combo=self.combo, back_to_back=chain)
        now = play(before, move)
        return _Told(now.board.rows, now.held, now.queue, now.combo, now.back_to_back > 0)


class Bot:
    """A bot that runs as a separate process, which is started with `command`.

    The bot has `timeout` seconds to give each answer. If it fails in any way, `ForfeitError` is
    raised. Use it in a `with` block, or call `close` when you have finished.
    """

    def __init__(self, command: Command, *, timeout: float = 10) -> None:
        self._timeout = number("timeout", timeout, 0.001, 86_400)
        words = words_of(command)
        self._name = os.path.basename(words[0])
        self._child = Child(words)
        self._randomizer: str | None = None
        # The position that the bot is thinking about, and the time at which it was told of that.
        self._told: _Told | None = None
        self._since = 0.0
        # The move that was last taken from the bot, if the bot has not yet been told to play it.
        self._move: Message | None = None
        with self._watching():
            info = self._child.receive(["info"], self._timeout)
        self._name = str(info.get("name", self._name))[:80]

    @property
    def name(self) -> str:
        """The name that the bot gives for itself."""
        return self._name

    def follow(self, game: Game) -> None:
        """Tell the bot about `game`, so that it can start thinking before you ask for a move.

        You do not have to call this, because `suggest` does.
        """
        told = _Told.of(instance("game", game, Game))
        if not self._child.close.alive:
            raise ValueError("the bot has been closed")
        if told == self._told or not told.queue:
            return
        check_rules(game.rules, [*told.queue, *filter(None, [told.held])])
        with self._watching():
            after = self._told.after(self._move) if self._told and self._move else None
            if after and after == told._replace(queue=told.queue[: len(after.queue)]):
                self._child.send("play", move=self._move)
                for kind in told.queue[len(after.queue) :]:
                    self._child.send("new_piece", piece=kind)
            else:
                self._start(game, told)
        self._told, self._since, self._move = told, time.monotonic(), None

    def suggest(self, game: Game, *, ms: float = 100) -> Piece | None:
        """Return the first legal move that the bot suggests, or `None` if no piece is in play.

        This waits until the bot has had `ms` milliseconds to think about the position. A move is
        still legal if the bot claims a lesser spin than the move has, but not if it claims a
        greater one.
        """
        ms = number("ms", ms, 0, MOST_MS)
        self.follow(game)
        if not game.piece:
            return None
        with self._watching():
            time.sleep(max(0, self._since + ms / 1000 - time.monotonic()))
            self._move, piece = _first_legal(self._moves(), game)
        return piece

    def close(self) -> None:
        """End the bot's process, and any processes that it started."""
        self._child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except FaultError as error:
            self.close()
            raise ForfeitError(f"{self._name} forfeits: {error}") from None
        # After Ctrl-C, an answer that is on its way would be taken for the next one.
        except BaseException:
            self.close()
            raise

    def _start(self, game: Game, told: _Told) -> None:
        position, deals_seven = game.position, sorted(game.rules.pieces) == list(KINDS)
        bag = position.bag if position and deals_seven else None
        is_uniform = game.rules.randomizer == "uniform"
        name = "seven_bag" if bag else "uniform" if is_uniform else "unknown"
        if self._told:
            self._child.send("stop")
        if name != self._randomizer:
            self._child.send("rules", randomizer=name)
            answer = self._child.receive(["ready", "error"], self._timeout)
            if answer["type"] == "error":
                raise FaultError(f"it refused the rules: {answer.get('reason')!r:.80}")
            self._randomizer = name
        self._child.send(
            "start",
            hold=told.held,
            queue=told.queue,
            combo=told.combo,
            back_to_back=told.back_to_back,
            board=rows_of(game.board),
            randomizer={"type": name, "bag_state": bag} if bag else {"type": name},
        )

    def _moves(self) -> list[Any]:
        for _ in range(_RETRIES):
            self._child.send("suggest")
            moves = self._child.receive(["suggestion"], self._timeout).get("moves")
            if not isinstance(moves, list):
                raise FaultError("its suggestion has no list of moves")
            if moves:
                return moves
            time.sleep(_PAUSE)
        raise FaultError("it has no move")


def _first_legal(moves: list[Any], game: Game) -> tuple[Message, Piece]:
    placements, faults = game.placements(), []
    for move in moves:
        try:
            kind, cells, spin = read_move(move)
        except ValueError as error:
            faults.append(str(error))
            continue
        # Placements are sorted by spin, so the first match has the least spin that is allowed.
        for piece in placements:
            if piece.kind == kind and piece.cells == cells and piece.spin >= spin:
                return move, piece
        faults.append(f"{kind} cannot lock on {cells} with the spin {spin}")
    raise FaultError(f"it has no legal move: {faults[0]:.200}")
