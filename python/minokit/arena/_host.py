"""The program in which a tournament runs one Python function."""

import json
import sys

from minokit.arena._players import described, legal_move, packed, unpacked
from minokit.tbp._child import FaultError
from minokit.tbp._streams import own_streams

# Whether this process is importing a player's module.
is_loading = False


def main() -> None:
    global is_loading
    with own_streams() as (source, send):
        try:
            is_loading = True
            player = unpacked(json.loads(source.readline())["player"])
        except BaseException as error:
            return send({"type": "fault", "cause": f"it raised {described(error)}"})
        is_loading = False
        send({"type": "ready"})
        while (message := json.loads(source.readline() or "{}")).get("type") == "choose":
            try:
                piece = legal_move(player, *unpacked(message["positions"]))
                answer = {"type": "move", "piece": packed(piece)}
            except FaultError as error:
                answer = {"type": "fault", "cause": str(error)}
            except KeyboardInterrupt:
                answer = {"type": "interrupt"}
            sys.stdout.flush()
            send(answer)
