"""A player, served over the protocol."""

import json
import sys
import time
from collections.abc import Callable
from typing import IO, Any

import minokit as mk
from minokit._checks import function, instance
from minokit.draw._scene import inert
from minokit.tbp import _extras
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
from minokit.tbp._streams import own_streams

Player = Callable[[mk.Position, mk.Position | None], mk.Piece]
Turn = tuple[mk.Position | None, mk.Position | None]


def serve(player: Player, *, name: str, rules: mk.Rules | str = "guideline") -> None:
    """Be a bot called `name` on standard input and output, until the front end says to quit.

    `player` is called with a `Position` and the opponent's, and returns the `Piece` to play. The
    opponent is `None` unless the front end is minokit. That also sends its rules, and for any other
    the positions have `rules`. What the player prints goes to standard error.
    """
    function("player", player)
    server = Server(player, instance("name", name, str), mk.Rules(rules))
    with own_streams() as (source, send):
        server.run(source, send, lambda words: print(inert(words), file=sys.stderr))


class Server:
    """Keeps the position that a front end describes, and asks `player` at each `suggest`."""

    def __init__(self, player: Player, name: str, rules: mk.Rules) -> None:
        check_rules(rules)
        self._player, self._name, self._usual_rules, self._rules = player, name, rules, rules
        self._position: mk.Position | None = None
        # The attacks that wait. The front end lets them in, so the position is played without them.
        self._incoming: list[int] = []

    def run(
        self, source: IO[bytes], send: Callable[[Message], object], warn: Callable[[str], object]
    ) -> None:
        """Answer until `quit` or the end of `source`, and `warn` of what makes no sense."""
        about = {"name": self._name, "version": mk.__version__, "author": "minokit"}
        send({"type": "info", **about, "features": []})
        while line := source.readline(MOST_BYTES):
            try:
                message = json.loads(line) if line.strip() else {}
                if not isinstance(message, dict):
                    raise ValueError("it is not a JSON object")
                if message.get("type") == "quit":
                    return
                is_asked = message.get("type") == "suggest"
                turn, answer = (
                    (self._turn(message), None) if is_asked else (None, self._hear(message))
                )
            except (ValueError, TypeError, IndexError, RecursionError) as error:
                warn(f"ignored {line.decode(errors='replace').strip()!r:.80}: {error}")
                continue
            # An error of the player's own is not the front end's, so it ends the program.
            if answer := self._suggest(*turn) if turn else answer:
                send(answer)

    def _hear(self, message: Message) -> Message | None:
        match message.get("type"):
            case "rules":
                return self._set_rules(message)
            case "start":
                self._start(message)
            case "play":
                self._play(message.get("move"))
            case "new_piece":
                self._add_piece(_kind(message.get("piece")))
            case "stop":
                self._position = None
        return None

    def _set_rules(self, message: Message) -> Message:
        try:
            check_rules(rules := _extras.read_rules(message) or self._usual_rules)
        except (ValueError, TypeError):
            return {"type": "error", "reason": "unsupported_rules"}
        self._rules = rules
        return {"type": "ready"}

    def _start(self, message: Message) -> None:
        # If this fails there is no position, since a move for the last one would be wrong.
        self._position = None
        held, queue, combo = message.get("hold"), message.get("queue"), message.get("combo", 0)
        if not isinstance(queue, list):
            raise ValueError("queue must be a list")
        self._incoming = _extras.read_garbage(message) or []
        self._position = mk.Position(
            board_of(message.get("board"), self._rules),
            list(map(_kind, queue)),
            held=None if held is None else _kind(held),
            combo=min(max(whole("combo", combo), 0), 1000),
            back_to_back=int(bool(message.get("back_to_back"))),
        )

    def _play(self, move: Any) -> None:
        position, self._position, self._incoming = self._position, None, []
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

    def _turn(self, message: Message) -> Turn:
        """Return the position that a `suggest` asks about, and the opponent's."""
        position = _extras.read_position(message, "position", self._rules)
        if position is None and self._position:
            waiting = _extras.read_garbage(message)
            position = self._position.replace(
                incoming=self._incoming if waiting is None else waiting
            )
        return position, _extras.read_position(message, "opponent", self._rules)

    def _suggest(self, position: mk.Position | None, opponent: mk.Position | None) -> Message:
        if position is None or not position.placements():
            return {"type": "suggestion", "moves": []}
        if type(self._player) is not mk.search.Bot:
            piece = instance("the player's move", self._player(position, opponent), mk.Piece)
            return {"type": "suggestion", "moves": [move_of(piece)]}
        # The built-in bot ranks every move, in case the front end's rules do not allow its first.
        start = time.perf_counter()
        plans = self._player._plans(position, opponent)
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
