"""Writes TETR.IO replays of games that the bot plays by keys, through minokit's public names."""

import json
import random
from collections import deque
from functools import cache

import minokit as mk
from minokit import Action

FRAME = 1000 / 60
KEYS = {
    Action.LEFT: "moveLeft",
    Action.RIGHT: "moveRight",
    Action.SOFT_DROP: "softDrop",
    Action.HARD_DROP: "hardDrop",
    Action.ROTATE_CW: "rotateCW",
    Action.ROTATE_CCW: "rotateCCW",
    Action.ROTATE_180: "rotate180",
    Action.HOLD: "hold",
}
STEPS = [Action.SONIC_DROP, *(key for key in KEYS if key not in (Action.HARD_DROP, Action.HOLD))]
HANDLING = {"das": 6, "arr": 0, "dcd": 0, "sdf": 41, "safelock": True, "cancel": False}
# The options of a league game, which are the `tetrio` preset.
LEAGUE = {
    **{"version": 19, "handling": HANDLING, "gincrease": 0.0035, "gmargin": 7200},
    **{"hasgarbage": True, "garbageincrease": 0.008, "garbagemargin": 10800, "openerphase": 14},
    **{"garbagespecialbonus": True, "b2bcharging": True, "b2bcharge_base": 3, "allclear_b2b": 1},
    **{"allclear_garbage": 5, "allclear_b2b_sends": True, "allclear_b2b_dupes": False},
    **{"allow180": True, "nolockout": True, "spinbonuses": "all-mini+", "mission": "LEAGUE"},
}


def event(frame, kind, **data):
    return {"frame": frame, "type": kind, "data": data}


def taps(*keys):
    """Return the events of a tap of each key, a frame each."""
    return [
        event(frame, kind, key=key, subframe=subframe)
        for frame, key in enumerate(keys)
        for kind, subframe in [("keydown", 0.1), ("keyup", 0.6)]
    ]


def record(events, stats, reason="clear", end=None, **options):
    last = events[-1]["frame"] + 1 if events else 0
    return {
        "frames": last,
        "events": [event(0, "start"), *events, event(last, "end", **end or {})],
        "options": {"version": 19, "seed": 42, "handling": HANDLING} | options,
        "results": {"stats": stats, "gameoverreason": reason},
    }


def solo(events=(), stats=None, **options):
    """Return a .ttr. With its seed, the pieces are O, T, I, L, J, S and Z."""
    replay = record(list(events), stats or {}, **options)
    return {"ts": "2025-09-01T00:00:00.000Z", "users": [{"username": "solo"}], "replay": replay}


class _Player:
    def __init__(self, name, seed, nodes):
        handling = mk.Handling(
            das=100, arr=0, soft_drop_interval=0, drop_first=True, safe_lock=True
        )
        self.game = mk.Game("tetrio", seed=seed, handling=handling, record=True)
        self.name, self.nodes, self.rng = name, nodes, random.Random(name)
        self.events, self.keys, self.mail, self.locks = [], deque(), deque(), []

    def play_frame(self, frame):
        """Make a key go down or up, and return the rows that are sent."""
        game, seen = self.game, len(self.locks)
        while self.mail and self.mail[0][0] <= frame:
            _, kind, data = self.mail.popleft()
            self.events.append(event(frame, "ige", type=kind, data={"type": "garbage", **data}))
            game.announce(data["amt"]) if kind == "interaction" else game.confirm(data["cid"])
        tenth = self.rng.randrange(10)
        events = game.advance(tenth * FRAME / 10)
        kind, key = (self.keys or self.plan()).popleft()
        self.events.append(event(frame, kind, key=KEYS[key], subframe=tenth / 10))
        events += game.press(key) if kind == "keydown" else game.release(key)
        events += game.advance((frame + 1) * FRAME - game.time)
        self.locks += [event.lock for event in events if event.lock]
        return sum(lock.sent for lock in self.locks[seen:])

    def plan(self):
        game, best = self.game, mk.search.suggest(self.game, nodes=self.nodes, weights={})[0]
        keys = [Action.HOLD]
        if best.kind == game.piece.kind:
            path = game.board.path(best, start=game.piece, actions=STEPS)
            keys = [Action.SOFT_DROP if key == Action.SONIC_DROP else key for key in path]
        self.keys += [(kind, key) for key in keys for kind in ("keydown", "keyup")]
        return self.keys

    def record(self):
        game, rows = self.game, reversed(range(40))
        garbage = {
            name: sum(getattr(lock, name) for lock in self.locks) for name in ("attack", "sent")
        }
        stats = {"piecesplaced": len(self.locks), "lines": game.lines, "score": game.score}
        board = [[game.board[x, y] and "gb" for x in range(10)] for y in rows]
        return record(
            self.events,
            stats | {"garbage": garbage},
            "topout" if game.over else "winner",
            {"game": {"board": board}},
            **LEAGUE | {"seed": game.seed, "username": self.name},
        )


@cache
def _round(seed, frames):
    players, attacks = [_Player("alice", seed, 3000), _Player("bob", seed, 0)], [0, 0]
    for frame in range(frames):
        for side, player in enumerate(players):
            if sent := player.play_frame(frame):
                attacks[side] += 1
                data, other = {"amt": sent, "cid": attacks[side]}, players[1 - side]
                mail = [(frame + 2, "interaction", data), (frame + 5, "interaction_confirm", data)]
                other.mail = deque(sorted([*other.mail, *mail], key=lambda letter: letter[0]))
        if any(player.game.over for player in players):
            break
    return json.dumps([player.record() for player in players]), [player.game for player in players]


def games(seed, frames=400):
    """Return the two games of a round, as they stood at its end."""
    return _round(seed, frames)[1]


def match(seeds=(1, 2), frames=400):
    """Return a .ttrm between alice and bob, with a round for each seed."""
    rounds = [[{"replay": game} for game in json.loads(_round(seed, frames)[0])] for seed in seeds]
    return {"ts": "2025-09-01T00:00:00.000Z", "users": [], "replay": {"rounds": rounds}}


def older(file):
    """Return the same games in the older layout."""

    def game(record):
        *events, end = record["events"]
        for each in events:
            if each["type"] == "ige":
                message = each["data"] | {"cid": each["data"]["data"].pop("cid")}
                each["data"] = {"type": "ige", "data": message}
        end["data"] = {"export": record["results"] | end["data"]}
        return {"events": [event(0, "full", options=record["options"]), *events, end]}

    if "rounds" not in (replay := file["replay"]):
        return {"ts": file["ts"], "user": file["users"][0], "data": game(replay)}
    rounds = [{"replays": [game(seat["replay"]) for seat in seats]} for seats in replay["rounds"]]
    return {"ts": file["ts"], "data": rounds}


def saved(file, path):
    path.write_text(json.dumps(file), encoding="utf-8")
    return path
