"""The front end: someone else's bot, as a child process."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from minokit._checks import instance, number
from minokit._native import Board, Game, Piece, Position, Rules
from minokit.search._bot import MOST_MS
from minokit.tbp import _extras
from minokit.tbp._child import Child, FaultError
from minokit.tbp._messages import KINDS, Message, check_rules, play, read_move, rows_of
from minokit.tbp._process import Command, words_of

# A bot that has only just been told of a position may have no move yet, and is asked again.
_RETRIES, _PAUSE = 20, 0.01
# Most bots know nothing of our rules, so they lock and clear in the usual way, and far below any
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
    def of(position: Position) -> "_Told":
        rows, queue = position.board.rows, position.queue
        # The protocol cannot forbid a hold. With the same kind in hold, there is no other choice.
        held = position.held if position.can_hold and position.rules.hold else queue[0]
        return _Told(rows, held, queue, position.combo, position.back_to_back > 0)

    def after(self, move: Message) -> "_Told":
        """Return what the bot believes once it has been told to play `move`."""
        board, chain = Board.from_rows(self.rows, _BOTS_RULES), int(self.back_to_back)
        before = Position(board, self.queue, held=self.held, combo=self.combo, back_to_back=chain)
        now = play(before, move)
        return _Told(now.board.rows, now.held, now.queue, now.combo, now.back_to_back > 0)


class Bot:
    """A bot that runs as a separate process, which is started with `command`.

    The bot has `timeout` seconds to give each answer. If it fails in any way, `ForfeitError` is
    raised. Use it in a `with` block, or call `close` when you have finished. Otherwise its process
    ends when Python exits. Messages of unknown types are ignored.
    """

    def __init__(self, command: Command, *, timeout: float = 10) -> None:
        self._timeout = number("timeout", timeout, 0.001, 86_400)
        words = words_of(command)
        self._name = os.path.basename(words[0])
        self._child = Child(words)
        # The name of the randomizer and the rules that the bot was last told of.
        self._rules: tuple[str, Rules] | None = None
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

    def follow(self, game: Game | Position) -> None:
        """Tell the bot about `game`, so that it can start thinking before you ask for a move.

        You do not have to call this, because `suggest` does.
        """
        position = _position_of(game)
        if not self._child.close.alive:
            raise ValueError("the bot has been closed")
        if not position or ((told := _Told.of(position)) == self._told and self._knows(game.rules)):
            return
        check_rules(game.rules, [*told.queue, *filter(None, [told.held])])
        with self._watching():
            after = self._told.after(self._move) if self._told and self._move else None
            is_same_game = self._knows(game.rules)
            if (
                after
                and is_same_game
                and after == told._replace(queue=told.queue[: len(after.queue)])
            ):
                self._child.send("play", move=self._move)
                for kind in told.queue[len(after.queue) :]:
                    self._child.send("new_piece", piece=kind)
            else:
                self._start(position, game.board, told)
        self._told, self._since, self._move = told, time.monotonic(), None

    def suggest(
        self, game: Game | Position, *, ms: float = 100, opponent: Position | None = None
    ) -> Piece | None:
        """Return the first legal move that the bot suggests, or `None` if no piece is in play.

        This waits until the bot has had `ms` milliseconds to think about the position. A move is
        legal if its cells are. It gets the spin that the bot claims if the rules allow that, and
        otherwise the spin that they give. A bot that minokit serves is shown the `opponent`.
        """
        ms = number("ms", ms, 0, MOST_MS)
        if opponent is not None:
            instance("opponent", opponent, Position)
        self.follow(game)
        if not (position := _position_of(game)):
            return None
        with self._watching():
            time.sleep(max(0, self._since + ms / 1000 - time.monotonic()))
            self._move, piece = _first_legal(self._moves(position, opponent), position)
        return piece

    def stop(self) -> None:
        """Tell the bot to stop thinking, until you next tell it about a game."""
        if self._told:
            self._child.send("stop")
        self._told = self._move = None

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
            raise ForfeitError(f"{self._name} forfeits: {error}") from error
        # After Ctrl-C, an answer that is on its way would be taken for the next one.
        except BaseException:
            self.close()
            raise

    def _knows(self, rules: Rules) -> bool:
        return self._rules is not None and self._rules[1] == rules

    def _start(self, position: Position, board: Board, told: _Told) -> None:
        rules = position.rules
        bag = position.bag if sorted(rules.pieces) == list(KINDS) else None
        name = "seven_bag" if bag else "uniform" if rules.randomizer == "uniform" else "unknown"
        self.stop()
        if (name, rules) != self._rules:
            self._child.send("rules", randomizer=name, **_extras.about_rules(rules))
            answer = self._child.receive(["ready", "error"], self._timeout)
            if answer["type"] == "error":
                raise FaultError(f"it refused the rules: {answer.get('reason')!r:.80}")
            self._rules = name, rules
        self._child.send(
            "start",
            hold=told.held,
            queue=told.queue,
            combo=told.combo,
            back_to_back=told.back_to_back,
            board=rows_of(board),
            randomizer={"type": name, "bag_state": bag} if bag else {"type": name},
            **_extras.about_garbage(position),
        )

    def _moves(self, position: Position, opponent: Position | None) -> list[Any]:
        for _ in range(_RETRIES):
            self._child.send("suggest", **_extras.about_turn(position, opponent))
            moves = self._child.receive(["suggestion"], self._timeout).get("moves")
            if not isinstance(moves, list):
                raise FaultError("its suggestion has no list of moves")
            if moves:
                return moves
            time.sleep(_PAUSE)
        raise FaultError("it has no move")


def _position_of(game: object) -> Position | None:
    """Return the position of a game, or a position itself, if a piece is in play."""
    if not isinstance(game, Game | Position):
        raise TypeError(f"game must be a Game or a Position, not {type(game).__name__}")
    position = game.position if isinstance(game, Game) else game
    return position if position and position.queue and not position.over else None


def _first_legal(moves: list[Any], position: Position) -> tuple[Message, Piece]:
    placements, faults = position.placements(), []
    for move in moves:
        try:
            kind, cells, spin = read_move(move)
        except ValueError as error:
            faults.append(str(error))
            continue
        if there := [piece for piece in placements if (piece.kind, piece.cells) == (kind, cells)]:
            # Placements are sorted by spin. Some bots call every clear a spin.
            return move, next((piece for piece in there if piece.spin >= spin), there[-1])
        faults.append(f"{kind} cannot lock on {cells}")
    raise FaultError(f"it has no legal move: {faults[0]:.200}")
