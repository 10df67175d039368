"""minokit's own bot, served over the protocol. It uses only minokit's public names."""

import json
import time
from collections.abc import Callable, Mapping
from typing import IO, Any

import minokit as mk
from minokit.tbp._messages import (
    KINDS,
    MOST_BYTES,
    Message,
    board_of,
    check_rules,
    move_of,
    play,
    whole,
)


class Server:
    """Keeps the position that a front end describes. Each `suggest` is a search of its own.

    `options` are the keyword arguments of `search.analyse`.
    """

    def __init__(self, rules: mk.Rules, options: Mapping[str, Any]) -> None:
        check_rules(rules)
        self._rules, self._options = rules, options
        self._position: mk.Position | None = None

    def run(
        self, source: IO[bytes], send: Callable[[str], object], warn: Callable[[str], object]
    ) -> None:
        """Answer until `quit` or the end of `source`, and `warn` of what makes no sense."""
        about = {"name": "minokit", "version": mk.__version__, "author": "minokit"}
        send(json.dumps({"type": "info", **about, "features": []}))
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
                self._add_piece(_kind(message.get("piece")))
            case "stop":
                self._position = None
        return None

    def _start(self, message: Message) -> None:
        # If this fails there is no position, since a move for the last one would be wrong.
        self._position = None
        held, queue, combo = message.get("hold"), message.get("queue"), message.get("combo", 0)
        if not isinstance(queue, list):
            raise ValueError("queue must be a list")
        self._position = mk.Position(
            board_of(message.get("board"), self._rules),
            list(map(_kind, queue)),
            held=None if held is None else _kind(held),
            combo=min(max(whole("combo", combo), 0), 1000),
            back_to_back=int(bool(message.get("back_to_back"))),
        )

    def _play(self, move: Any) -> None:
        position, self._position = self._position, None
        if position is None:
            raise ValueError("no game has started")
        if not position.queue and position.held:
            # The front end has yet to name the piece that goes into hold. That piece will come
            # first in the queue, beside an empty hold, which leaves the bot the same choices.
            position = position.replace(queue=[position.held], held=None)
        # The front end is the judge of when the game is over.
        self._position = play(position, move).replace(over=False)

    def _add_piece(self, kind: str) -> None:
        if self._position:
            self._position = self._position.replace(queue=(*self._position.queue, kind))

    def _suggest(self) -> Message:
        if self._position is None:
            return {"type": "suggestion", "moves": []}
        start = time.perf_counter()
        plans = mk.search.analyse(self._position, **self._options)
        nodes, depth = (plans[0].nodes, len(plans[0].moves)) if plans else (0, 0)
        speed = nodes / max(time.perf_counter() - start, 1e-9)
        return {
            "type": "suggestion",
            "moves": [move_of(plan.moves[0]) for plan in plans],
            "move_info": {"nodes": nodes, "nps": speed, "depth": depth},
        }


def _kind(value: object) -> str:
    if value not in KINDS:
        raise ValueError(f"{value!r:.40} is not a piece")
    return str(value)
