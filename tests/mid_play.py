"""Games that were stored in mid-play, each with a record of how it went on.

`python tests/mid_play.py FILE [GAMES [PRESET...]]` writes one with the installed minokit. The tests
check that today's code opens every sample whole, and goes on as the writer did.
"""

import json
import lzma
import pickle
import random
import sys
import zlib

import numpy as np

import minokit as mk

# What is changed in each preset, so that every rule of a turn and of time has a part to play.
VARIANTS = [
    {},
    {"levels": {"start": 18}, "previews": 0},
    {"width": 4, "avalanche": True, "spin": "immobile", "attack": {"garbage_bonus": 2}},
    {"width": 5, "height": 12, "clutch": True, "lock_out": False, "garbage": {"cap": 2}},
    {"hold": True, "controls": {"initial_hold": True, "initial_turn": True}, "width": 6},
    {"attack": {"ramp": 0.2, "ramp_after": 500}, "garbage": {"delay": 700}, "width": 4},
    {"timing": {"entry_delay": 120, "clear_delay": 250, "lock": "infinite"}, "width": 18},
    {"kinds": {"D2": {"size": 2, "cells": [[0, 0], [1, 0]]}}, "pieces": "D2TTIO", "width": 5},
]
STATE = "held queue score lines level over can_hold combo back_to_back incoming time lock_progress"


def first_placements(game):
    """Return the placements that the first release listed, with those of a piece not yet shown."""
    if game.queue or game.held or not game.can_hold:
        return game.placements()
    (held := game.copy()).apply(mk.Action.HOLD)
    is_new = held.piece and held.piece.kind != game.piece.kind
    return game.placements() + (held.placements() if is_new else [])


def describe(game):
    """Return all that can be seen of `game`, as text."""
    shown = [str(game.board), game.piece, game.ghost, game.last_lock, first_placements(game)]
    return repr([*shown, *(getattr(game, name) for name in STATE.split())])


def call(game, method, *arguments):
    """Make one call, with a placement given by its index. Return a checksum of its effect."""
    if method == "place":
        arguments = [first_placements(game)[arguments[0]]]
    return zlib.crc32(f"{getattr(game, method)(*arguments)!r} {describe(game)}".encode())


def step(games, method, actions, ms):
    """Make one step of a batch, and return a checksum of its effect."""
    result = games.place(actions) if method == "place" else games.apply(actions, ms=ms)
    arrays = [*vars(result).values(), *games.observe().values(), games.mask()]
    games.reset(result.over)
    return zlib.crc32(b"".join(array.tobytes() for array in arrays))


def read(path):
    return [json.loads(line) for line in lzma.decompress(path.read_bytes()).splitlines()]


def unpickle(case):
    return pickle.loads(case["pickle"].encode("latin-1"))


def _pickled(value):
    return pickle.dumps(value).decode("latin-1")


def _choose_call(game, rng):
    action = rng.randrange(len(mk.Action))
    # A drop at random would end most games before anything clears.
    key = action if action != mk.Action.HARD_DROP or rng.random() < 0.3 else mk.Action.LEFT.value
    choices = [
        ("press", key),
        ("release", action),
        ("advance", rng.choice([0, 1000 / 60, rng.randint(0, 2400) / 8])),
        ("charge", action),
        ("apply", key),
        ("receive", rng.choice([1, 1, 2, 3, 5])),
        ("add_garbage", 1, rng.randrange(4)),
        ("place", 0),
    ]
    choice = rng.choices(choices, [3, 4, 4, 0.5, 2, 0.6, 0.15, 6])[0]
    if choice[0] != "place":
        return choice
    ranked = mk.search.suggest(game, nodes=300)
    return ("place", game.placements().index(ranked[0])) if ranked else ("advance", 150)


def _play(game, rng, count):
    """Make up to `count` calls, and return each with its checksum."""
    made = []
    while len(made) < count and not (made and game.over):
        choice = _choose_call(game, rng)
        made.append([choice, call(game, *choice)])
    return made


def _game_case(rules, rng):
    handling = mk.Handling(das=rng.uniform(0, 200), arr=rng.choice([0, 12.5]), das_cut=20)
    game = mk.Game(
        rules,
        seed=rng.randrange(-(2**63), 2**64),
        handling=rng.choice([None, handling]),
        queue=rng.choices(rules.pieces, k=rng.choice([0, 0, 3, 40])),
        held=rng.choice([None, None, "T"]),
        record=True,
    )
    _play(game, rng, rng.randrange(90))
    game.receive(rng.choice([0, 0, 3, 11]))
    # Stop some games in the delay after a lock.
    if rng.random() < 0.3:
        game.press(mk.Action.HARD_DROP)
        while game.piece and not game.rules.controls["hard_drop"]:
            game.press(mk.Action.SOFT_DROP)
            if any(event.lock for event in game.advance(20)):
                break
    stored = {"pickle": _pickled(game), "replay": game.replay.to_json(), "state": describe(game)}
    return {"type": "game", **stored, "calls": _play(game, rng, 50)}


def _batch_case(rules, rng):
    games = mk.batch.Games(3, rules, seed=rng.randrange(2**62))

    def play(count):
        steps = []
        for _ in range(count):
            lowest = games.placements(rows=0)
            move = rng.choice(
                [
                    ("place", lowest.best(-lowest.features[:, [0, 4]].sum(axis=1)).tolist(), 0),
                    ("apply", rng.choices(range(mk.batch.WAIT + 1), k=3), rng.choice([0, 90])),
                ]
            )
            steps.append([move, step(games, *move)])
        return steps

    play(20)
    games.receive(np.array([0, 2, 9]))
    return {"type": "batch", "pickle": _pickled(games), "calls": play(30)}


def cases(games_each, presets):
    for preset in presets or mk.Rules.presets():
        for number, changes in enumerate(VARIANTS):
            rules, rng = mk.Rules(preset, **changes), random.Random(f"{preset} {number}")
            yield from ({"preset": preset, **_game_case(rules, rng)} for _ in range(games_each))
            yield {"preset": preset, **_batch_case(rules, rng)}


if __name__ == "__main__":
    with lzma.open(sys.argv[1], "wt") as file:
        for case in cases(int(sys.argv[2]) if sys.argv[2:] else 5, sys.argv[3:]):
            print(json.dumps(case), file=file)
