"""Hypothesis strategies for rules, boards and play."""

import random

from hypothesis import assume
from hypothesis import strategies as st

import minokit as mk

SYSTEMS = ["srs", "srs+", "nes", "gameboy", "ars", "dtet", "simple"]
HALF_TURNS = ["none", "no-kick", "jstris", "tetrio", "dtet"]
SPIN_RULES = [
    *("none", "immobile", "immobile-t", "3-corner", "3-corner-no-wall", "3-corner-no-kick", "zone"),
    *("guideline", "t-spins", "t-spins+", "all", "all+", "all-mini", "all-mini+", "ultrastack"),
]
QUARTER_TURNS = ["0-R", "R-0", "R-2", "2-R", "2-L", "L-2", "L-0", "0-L"]

# Stacks come from a seeded generator: hypothesis's own draws are too orderly to hold many spins.
randoms = st.integers(0, 2**32).map(random.Random)
seeds = st.integers(-(2**63), 2**64 - 1)
presets = st.sampled_from(mk.Rules.presets())
actions = st.sampled_from(mk.Action)


def kinds_of(rules):
    three_minos = ["I3", "L3"] if rules.rotation in ("srs", "srs+") else []
    return [*"IJLOSTZ", *three_minos, *rules.kinds]


def random_rules(rng, **fixed):
    height = rng.choice([4, 6, 9, 12, 16, 17, 22, 24, 32, 33, 40, 40, 64])
    options = {
        "rotation": rng.choice([*SYSTEMS, "srs", "srs+", "srs+"]),
        "half_turn": rng.choice(HALF_TURNS),
        "spin": rng.choice(SPIN_RULES),
        "floor_retry": rng.choice(["all", ["T"], []]),
        "avalanche": rng.random() < 0.3,
        "width": rng.choice([4, 5, 6, 7, 9, 10, 10, 10, 10, 12, 15, 16, 17, 32]),
        "height": height,
        "spawn_row": rng.choice([height - 2, min(20, height - 2), rng.randint(0, height - 2)]),
        "kick_upgrades": rng.random() < 0.8,
        "top": {"spawn_lift": rng.choice([0, 0, 1, 3])},
    }
    return mk.Rules(**options | fixed)


def random_stack(rng, rules):
    """Return a board with a noisy, holed, cheese, towering or played stack."""
    width, top = rules.width, rules.spawn_row
    rows = min(rules.height, rng.choice([3, 5, 8, 12, rng.randint(0, top + 2), max(0, top - 2)]))
    style = rng.choice(["noise", "holed", "cheese", "towers", "played"])
    board = mk.Board(rules)
    if style == "played":
        for _ in range(rows * width // 6):
            placements = board.placements(rng.choice("IJLOSTZ"))
            if choices := rng.sample(placements, min(4, len(placements))):
                board = board.place(min(choices, key=lambda piece: piece.y))
        return board
    density = rng.uniform(0.15, 0.6) if style == "noise" else rng.uniform(0.6, 0.95)
    heights = [
        rng.randint(0 if style == "towers" else max(0, rows - 4), rows) for _ in range(width)
    ]
    cells = {(x, y) for x in range(width) for y in range(heights[x])}
    if style == "cheese":
        cells -= {(rng.randrange(width), y) for y in range(rows) for _ in range(2)}
    else:
        cells = {cell for cell in sorted(cells) if rng.random() < density}
    # Carve a winding cave from the surface down, where pieces can twist.
    x, y = rng.randrange(width), rows
    for _ in range(rng.randint(0, 4 * rows)):
        cells.discard((x, y))
        dx, dy = rng.choice([(-1, 0), (1, 0), (0, -1)])
        x, y = min(max(x + dx, 0), width - 1), max(y + dy, 0)
    return board.replace(dict.fromkeys(cells, "X"))


def random_custom_rules(rng):
    """Return rules that deal one piece of any shape, A1, with a kick table of any reach."""
    size, reach = rng.randint(1, 5), rng.choice([1, 2, 3, 10])
    box = [(x, y) for x in range(size) for y in range(size)]
    offsets = [(x, y) for x in range(-reach, reach + 1) for y in range(-reach, reach + 1) if x or y]
    turns = QUARTER_TURNS + rng.choice([[], ["0-2", "2-0", "R-L", "L-R"]])
    height = rng.choice([12, 16, 24, 32, 40, 64])
    return random_rules(
        rng,
        width=rng.choice([5, 8, 10, 10, 16, 20]),
        height=height,
        spawn_row=rng.randint(4, height - 5),
        pieces=["A1"],
        kinds={
            "A1": {
                "size": size,
                "cells": rng.sample(box, rng.randint(1, min(len(box), 7))),
                "kicks": "own",
            }
        },
        kicks={
            "own": {
                turn: rng.sample(offsets, rng.randint(0, min(15, len(offsets)))) for turn in turns
            }
        },
    )


def rules(**fixed):
    return randoms.map(lambda rng: random_rules(rng, **fixed))


def boards(**fixed):
    return randoms.map(lambda rng: random_stack(rng, random_rules(rng, **fixed)))


custom_boards = randoms.map(lambda rng: random_stack(rng, random_custom_rules(rng)))

any_boards = boards() | custom_boards
MOVES = [action for action in mk.Action if action not in (mk.Action.HOLD, mk.Action.HARD_DROP)]


def wander(board, rng):
    """Return a piece after random moves from its spawn."""
    piece = board.spawn(rng.choice([*board.rules.pieces, "T"]))
    assume(piece)
    for action in rng.choices(MOVES, k=rng.randrange(40)):
        piece = board.move(piece, action) or piece
    return piece


handlings = st.builds(
    mk.Handling,
    das=st.floats(0, 300),
    arr=st.just(0) | st.floats(1, 80),
    soft_drop_factor=st.floats(1, 60) | st.just(float("inf")),
    das_cut=st.floats(0, 60),
    das_cancel=st.booleans(),
    drop_first=st.booleans(),
    safe_lock=st.booleans(),
)


@st.composite
def games(draw):
    """A new game under any preset and any clock, being recorded."""
    rules = mk.Rules(draw(presets), levels={"start": draw(st.sampled_from([1, 1, 9, 19, 300]))})
    if clock := draw(st.sampled_from([None, None, "continuous", "tetrio", "nes"])):
        rules = rules.replace(timing={"clock": clock})
    if rules.timing["clock"] == "tetrio" and draw(st.booleans()):
        rules = rules.replace(garbage={"entry": "continuous", "messiness_within": 0.3})
    handling = draw(st.none() | handlings)
    return mk.Game(rules, seed=draw(seeds), handling=handling, record=True)


def random_calls(rng, count):
    """Return (method, arguments) pairs that play a game by every sort of call."""
    makers = [
        (6, lambda: ("press", rng.choice(list(mk.Action)))),
        (5, lambda: ("release", rng.choice(list(mk.Action)))),
        (6, lambda: ("advance", rng.choice([rng.randint(0, 400), rng.randint(0, 8000) / 8]))),
        (1, lambda: ("charge", rng.choice(list(mk.Action)))),
        (2, lambda: ("apply", rng.choice(list(mk.Action)))),
        (2, lambda: ("place", rng.randrange(100))),
        (0.5, lambda: ("receive", rng.randint(1, 3))),
        (0.2, lambda: ("receive", 2, rng.randrange(4))),
        (0.3, lambda: ("announce", rng.randint(1, 3), None, rng.choice([None, 0, 2]))),
        (0.3, lambda: ("confirm", rng.randint(0, 1))),
        (0.2, lambda: ("add_garbage", 1, rng.randrange(4))),
        (0.1, lambda: ("add_solid_rows", 1)),
    ]
    weights, choices = zip(*makers, strict=True)
    return [make() for make in rng.choices(choices, weights, k=count)]


calls = st.builds(random_calls, randoms, st.integers(0, 120))


def play(game, calls):
    """Make `calls`, and return what they returned. "place" picks one of the lowest placements."""
    results = []
    for name, *arguments in calls:
        if name == "confirm":
            game.confirm(max(1, game.announce(1) - arguments[0]))
        elif name != "place":
            results.append(getattr(game, name)(*arguments))
        elif lowest := sorted(game.placements(), key=lambda piece: piece.y)[:6]:
            results.append(game.place(lowest[arguments[0] % len(lowest)]))
    return results
