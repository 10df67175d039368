"""The program in which a tournament runs one Python function."""

import faulthandler
import json
import os
import sys

from minokit.arena._players import described, legal_move, packed, unpacked
from minokit.tbp._child import FaultError
from minokit.tbp._streams import own_streams

# Whether this process is importing a player's module.
is_loading = False


def main() -> None:
    global is_loading
    with own_streams() as (source, send), open(os.devnull, "w") as nowhere:
        try:
            is_loading = True
            settings = json.loads(source.readline())
            player = unpacked(settings["player"])
        except BaseException as error:
            return send({"type": "fault", "cause": f"it raised {described(error)}"})
        is_loading = False
        send({"type": "ready"})
        while (message := json.loads(source.readline() or "{}")).get("type") == "choose":
            # The tournament kills a player that hangs. This ends one whose tournament was killed.
            faulthandler.dump_traceback_later(settings["timeout"] + 1, exit=True, file=nowhere)
            try:
                piece = legal_move(player, *unpacked(message["positions"]))
                answer = {"type": "move", "piece": packed(piece)}
            except FaultError as error:
                answer = {"type": "fault", "cause": str(error)}
            except KeyboardInterrupt:
                answer = {"type": "interrupt"}
            faulthandler.cancel_dump_traceback_later()
            sys.stdout.flush()
            send(answer)
