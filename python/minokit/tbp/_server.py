"""Our bot, behind the protocol."""

import json
import time
from collections.abc import Callable, Mapping
from typing import IO, Any

from minokit import _native
from minokit._native import _VERSION, Board, Rules
from minokit.search._bot import in_order
from minokit.tbp._messages import (
    KINDS,
    MOST_BYTES,
    Message,
    board_of,
    check_rules,
    move_of,
    piece_on,
    read_move,
)

# Front ends may give the whole queue of a long game, and the search looks no further than this.
_MOST_PREVIEWS = 64


class Server:
    """Keeps the position that a front end describes. Each `suggest` is a search of its own."""

    def __init__(
        self,
        rules: Rules,
        nodes: int,
        ms: float | None,
        threads: int,
        weights: Mapping[str, float] | None,
    ) -> None:
        check_rules(rules)
        self._rules, self._search = rules, (in_order(weights), nodes, ms, threads)
        self._board: Board | None = None
        self._held: str | None = None
        self._queue: list[str] = []
        self._combo = self._chain = 0

    def run(
        self, source: IO[bytes], send: Callable[[str], object], warn: Callable[[str], object]
    ) -> None:
        """Answer until `quit` or the end of `source`, and `warn` of what makes no sense."""
        send(
            json.dumps(
                {
                    "type": "info",
                    "name": "minokit",
                    "version": _VERSION,
                    "author": "minokit",
                    "features": [],
                }
            )
        )
        while line := source.readline(MOST_BYTES):
            try:
                message = json.loads(line) if line.strip() else {}
                if not isinstance(message, dict):
                    raise ValueError("it is not a JSON object")
                if message.get("type") == "quit":
                    return
                answer = self._answer(message)
            except (ValueError, TypeError, IndexError, RecursionError) as error:
                warn(f"ignored {line.decode(errors='replace').strip()!r:.80}: {error}")
                continue
            if answer:
                send(json.dumps(answer))

    def _answer(self, message: Message) -> Message | None:
        match message.get("type"):
            case "rules":
                return {"type": "ready"}
            case "suggest":
                return self._suggest()
            case "start":
                self._start(message)
            case "play":
                self._play(message.get("move"))
            case "new_piece":
                self._queue.append(_kind(message.get("piece")))
            case "stop":
                self._board = None
        return None

    def _start(self, message: Message) -> None:
        # If this fails there is no position, since a move for the last one would be wrong.
        self._board = None
        held, queue, combo = message.get("hold"), message.get("queue"), message.get("combo", 0)
        if not isinstance(queue, list) or not isinstance(combo, int):
            raise ValueError("queue must be a list, and combo a whole number")
        self._held, self._queue = None if held is None else _kind(held), list(map(_kind, queue))
        self._combo, self._chain = min(max(combo, 0), 1000), int(bool(message.get("back_to_back")))
        self._board = board_of(message.get("board"), self._rules)

    def _play(self, move: Any) -> None:
        board, self._board = self._board, None
        if board is None:
            raise ValueError("no game has started")
        piece = piece_on(board, *read_move(move))
        if piece.kind not in (
            self._queue[:2] if self._held is None else [self._held, *self._queue[:1]]
        ):
            raise ValueError(
                f"{piece.kind} is not the current piece or the one that holding brings"
            )
        if piece.kind != (first := self._queue.pop(0)):
            if self._held is None:
                self._queue.pop(0)
            self._held = first
        self._combo, self._chain = _native._chain_after(board, piece, self._combo, self._chain)
        self._board = board.place(piece)

    def _suggest(self) -> Message:
        if self._board is None:
            return {"type": "suggestion", "moves": []}
        position = self._board, self._held, self._queue[:_MOST_PREVIEWS], self._combo, self._chain
        start = time.perf_counter()
        placements, nodes, depth = _native._suggest(position, *self._search)
        info = {
            "nodes": nodes,
            "nps": nodes / max(time.perf_counter() - start, 1e-9),
            "depth": depth,
        }
        return {"type": "suggestion", "moves": list(map(move_of, placements)), "move_info": info}


def _kind(value: object) -> str:
    if value not in KINDS:
        raise ValueError(f"{value!r:.40} is not a piece")
    return str(value)
