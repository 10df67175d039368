"""The work that is timed: minokit's side of each row, and each peer's."""

import json
import random
import re
import subprocess
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import minokit as mk
from minokit import _native

KINDS = "IJLOSTZ"
PERFT_CASES = Path(__file__).parent.parent / "tests" / "data" / "perft.json"
GAME_LENGTH = 15


class Result(NamedTuple):
    total: int
    seconds: float


Work = Callable[[], Result]


def timed(work: Callable[[], int]) -> Work:
    def run() -> Result:
        start = time.perf_counter()
        return Result(work(), time.perf_counter() - start)

    return run


def program(*command: object) -> Work:
    """A peer that times itself, and prints "Nodes: N" and "Time: Tms"."""

    def run() -> Result:
        output = subprocess.check_output(list(map(str, command)), text=True)
        if not (found := re.search(r"Nodes: (\d+).*Time: ([\d.]+)ms", output)):
            raise ValueError(f"{command[0]} printed no count and time: {output!r}")
        return Result(int(found[1]), float(found[2]) / 1000)

    return run


def perft_queues(depth: int) -> list[str]:
    cases = json.loads(PERFT_CASES.read_text())
    return [case["queue"][:depth] for case in cases if len(case["queue"]) == 7]


def perft(
    queue: str, *, threads: int = 1, backend: str | None = None, rules: mk.Rules | None = None
) -> Work:
    def count() -> int:
        before = _native._backend()
        _native._set_backend(backend or before)
        try:
            return mk.Board(rules or mk.Rules(spin="none")).perft(queue, threads)
        finally:
            _native._set_backend(before)

    return timed(count)


class Minokit:
    """The rows that are timed from Python. Each returns the number of operations that it made."""

    def __init__(self, boards: list[mk.Board]) -> None:
        self.boards = boards
        self.games = [mk.Game(seed=seed) for seed in range(len(boards))]
        self.game = mk.Game(board=boards[0], queue="T")

    def placements(self) -> int:
        for board in self.boards:
            for kind in KINDS:
                board.placements(kind)
        return len(self.boards) * len(KINDS)

    def read_placements(self) -> int:
        for board in self.boards:
            for kind in KINDS:
                for piece in board.placements(kind):
                    _ = piece.x, piece.y, piece.rotation, piece.spin
        return len(self.boards) * len(KINDS)

    def apply(self) -> int:
        names = ["LEFT", "ROTATE_CW", "RIGHT", "ROTATE_CCW"]
        game, actions = self.game, [mk.Action[name] for name in names] * 50_000
        for action in actions:
            game.apply(action)
        return len(actions)

    def copy(self) -> int:
        game = self.game
        for _ in range(100_000):
            game.copy()
        return 100_000

    def copy_and_apply(self) -> int:
        game, action = self.game, mk.Action.ROTATE_CW
        for _ in range(100_000):
            game.copy().apply(action)
        return 100_000

    def copy_and_place(self) -> int:
        game, piece = self.game, self.game.placements()[0]
        for _ in range(50_000):
            game.copy().place(piece)
        return 50_000

    def play_position(self) -> int:
        position, piece = self.game.position, self.game.placements()[0]
        assert position
        for _ in range(50_000):
            position.play(piece)
        return 50_000

    def children(self) -> int:
        position = self.game.position
        assert position
        for _ in range(1000):
            position.children()
        return 1000 * len(position.placements())

    @cached_property
    def _positions(self) -> list[tuple["mk.Position", list[mk.Piece]]]:
        """Each board with one kind in play, taking the kinds in turn, and its placements."""
        starts = [mk.Position(board, KINDS[n % 7 :] + KINDS) for n, board in enumerate(self.boards)]
        return [(start, start.replace(can_hold=False).placements()) for start in starts]

    def play_every(self) -> int:
        for position, placements in self._positions:
            for piece in placements:
                position.play(piece)
        return sum(len(placements) for _, placements in self._positions)

    def play(self) -> int:
        choose, pieces = random.Random(0).choice, 0
        for start in self.games:
            game = start.copy()
            for _ in range(GAME_LENGTH):
                if not (placements := game.placements()):
                    break
                game.place(choose(placements))
                pieces += 1
        return pieces


class Botris:
    """The same rows on botris-interface's C++ core."""

    def __init__(self, boards: list[mk.Board]) -> None:
        from botris import core

        self.core: Any = core
        self.kinds = [core.CPieceType[kind] for kind in KINDS]
        self.boards = [self._board(board) for board in boards]
        self.games = [self._game(seed) for seed in range(len(boards))]
        self.game, queues = self._game(0)
        self.game.queue = queues[0]
        self.game.board = self.boards[0]
        self.starts = [self._start(board, n % 7) for n, board in enumerate(self.boards)]

    def _start(self, board: Any, first: int) -> tuple[Any, list[Any]]:
        """Return a game on `board` with the kind numbered `first` in play, and its placements."""
        game, (kind, *queue) = self.core.CGame(), (self.kinds[first:] + self.kinds)[:7]
        game.board, game.current_piece, game.queue = board, self.core.cpiece.CPiece(kind), queue
        return game, self.core.god_movegen(board, kind)

    def _board(self, board: mk.Board) -> Any:
        grid = self.core.CBoard()
        for x in range(10):
            for y in range(20):
                if board[x, y]:
                    grid.set(x, y)
        return grid

    def _game(self, seed: int) -> tuple[Any, list[list[Any]]]:
        """Return a game with the pieces of ours, and its queues, since it has no randomizer."""
        twin = mk.Game(mk.Rules(previews=64), seed=seed)
        assert twin.piece
        first, *rest = (self.core.CPieceType[kind] for kind in [twin.piece.kind, *twin.queue])
        game = self.core.CGame()
        game.current_piece = self.core.cpiece.CPiece(first)
        return game, [rest[start : start + 6] for start in range(0, GAME_LENGTH, 3)]

    def placements(self) -> int:
        generate, kinds = self.core.god_movegen, self.kinds
        for board in self.boards:
            for kind in kinds:
                generate(board, kind)
        return len(self.boards) * len(kinds)

    def read_placements(self) -> int:
        generate, kinds = self.core.god_movegen, self.kinds
        for board in self.boards:
            for kind in kinds:
                for piece in generate(board, kind):
                    position = piece.position
                    _ = position.x, position.y, piece.rotation, piece.spin
        return len(self.boards) * len(kinds)

    def apply(self) -> int:
        names = ["Left", "RotateClockwise", "Right", "RotateCounterClockwise"]
        actions = [self.core.cconstants.CMovement[name] for name in names] * 50_000
        game, piece = self.game, self.core.cpiece.CPiece(self.core.CPieceType.T)
        for action in actions:
            game.process_movement(piece, action)
        return len(actions)

    def copy(self) -> int:
        game = self.game
        for _ in range(100_000):
            game.copy()
        return 100_000

    def copy_and_apply(self) -> int:
        game, action = self.game, self.core.cconstants.CMovement.RotateClockwise
        piece = self.core.cpiece.CPiece(self.core.CPieceType.T)
        for _ in range(100_000):
            game.copy().process_movement(piece, action)
        return 100_000

    def copy_and_place(self) -> int:
        game, piece = self.game, self.game.get_possible_piece_placements()[0]
        for _ in range(50_000):
            game.copy().place_piece(piece)
        return 50_000

    def place_every(self) -> int:
        for game, placements in self.starts:
            for piece in placements:
                game.copy().place_piece(piece)
        return sum(len(placements) for _, placements in self.starts)

    def play(self) -> int:
        choose, pieces = random.Random(0).choice, 0
        for start, queues in self.games:
            game = start.copy()
            for number in range(GAME_LENGTH):
                if number % 3 == 0:
                    game.queue = queues[number // 3]
                if not (placements := game.get_possible_piece_placements()):
                    break
                game.place_piece(choose(placements))
                pieces += 1
        return pieces
