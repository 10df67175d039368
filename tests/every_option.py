"""Hypothesis strategies that draw every option of the rules, and boards, so that both shrink."""

from hypothesis import reject
from hypothesis import strategies as st

import minokit as mk
from strategies import HALF_TURNS, QUARTER_TURNS, SPIN_RULES, SYSTEMS


def one_of(*values):
    return st.sampled_from(values)


FLAG = st.booleans()
FEW = st.integers(0, 4)
SPAN = one_of(0, 20, 500, "3f")
SHARE = one_of(0, 1, 0.5)
MOVES = one_of("all", "hard-drop", "20g")
ROWS_SENT = st.lists(FEW, min_size=1, max_size=6).map(sorted)
POINTS = st.lists(one_of(0, 40, 100, 800), min_size=1, max_size=6).map(sorted)
OFFSETS = st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)).filter(any), max_size=4)
CELLS = st.sets(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=5)

OPTIONS = {
    "rotation": one_of(*SYSTEMS),
    "half_turn": one_of(*HALF_TURNS),
    "floor_retry": one_of("all", ["T"], []),
    "moves": MOVES,
    # Under "immobile" spins are common, and so are avalanches.
    "spin": one_of(*SPIN_RULES) | st.just("immobile"),
    "kick_upgrades": FLAG,
    "avalanche": FLAG,
    "width": one_of(4, 5, 6, 10, 17),
    "spawn_row": st.integers(3, 20),
    # These two are drawn as distances from the spawn.
    "height": one_of(2, 3, 4, 20),
    "visible_rows": st.integers(-2, 2),
    "pieces": st.lists(one_of(*"IOTSZJL", "A1"), min_size=1, max_size=7),
    "randomizer": one_of("bag", "tetrio", "tetrio-no-szo", "nes", "tgm", "uniform", "jstris"),
    "previews": one_of(5, 1, 0),
    "hold": FLAG,
    "lock_out": FLAG,
    "clutch": FLAG,
    "top": dict.fromkeys(mk.Rules().top, FLAG) | {"spawn_lift": one_of(0, 1, 3)},
    "timing": {
        "clock": one_of("continuous", "tetrio", "nes"),
        "frame_rate": one_of(60, 50),
        "gravity": one_of(1000, "2f", "0.02G", 0, "never"),
        "ramp": SHARE,
        "lock": one_of("extended", "infinite", "classic", "gravity", "jstris"),
        **dict.fromkeys(["stall_limit", "piece_limit"], one_of(5000, 20, "never")),
        "lock_resets": one_of(15, 1),
        **dict.fromkeys(["ramp_after", "first_fall", "lock_delay"], SPAN),
        **dict.fromkeys(["entry_delay", "clear_delay", "clear_align"], SPAN),
        **dict.fromkeys(["spawn_drop", "gravity_first", "round_height"], FLAG),
    },
    "controls": {
        "style": one_of("modern", "nes", "jstris", "tgm"),
        **dict.fromkeys(["das", "arr", "soft_drop"], SPAN),
        **dict.fromkeys(["drop_first", "safe_lock", "hard_drop", "soft_drop_locks"], FLAG),
        **dict.fromkeys(["initial_turn", "initial_hold"], FLAG),
    },
    "levels": {
        "system": one_of("none", "lines", "nes", "tgm"),
        "start": one_of(1, 0, 19),
        "lines": one_of(10, 1),
        "first_limit": FEW,
        "goal": one_of(0, 21),
        "line_goal": one_of(0, 3),
    },
    "score": {
        "system": one_of("guideline", "tetrio", "nes", "tgm"),
        "back_to_back": one_of(1, 1.5),
        "decimal_fault": FLAG,
        "limit": one_of(0, 150),
        **dict.fromkeys(["clears", "minis", "spins", "perfect_clears"], POINTS),
        **dict.fromkeys(["combo", "soft_drop", "hard_drop"], FEW),
    },
    "attack": {
        "combo": ROWS_SENT | st.just("multiplier"),
        "multiplier": one_of(1, 1.5),
        "ramp": SHARE,
        "ramp_after": SPAN,
        **dict.fromkeys(["clears", "minis", "spins"], ROWS_SENT),
        **dict.fromkeys(["back_to_back", "surge_at", "surge_base", "garbage_bonus"], FEW),
        **dict.fromkeys(["perfect_clear", "perfect_clear_chain"], FEW),
        **dict.fromkeys(["mini_single_bonus", "chaining", "ramp_by_frames"], FLAG),
        **dict.fromkeys(["perfect_clear_replaces", "perfect_clear_rounds_down"], FLAG),
        **dict.fromkeys(["perfect_clear_chain_stacks", "perfect_clear_bonus"], FLAG),
    },
    "garbage": {
        "generator": one_of("splitmix", "tetrio"),
        "entry": one_of("instant", "continuous"),
        **dict.fromkeys(["cap", "opener"], FEW),
        **dict.fromkeys(["messiness", "messiness_within"], SHARE),
        **dict.fromkeys(["delay", "row_delay", "clear_pause"], SPAN),
        **dict.fromkeys(["cancels_in_flight", "redraw_on_cancel"], FLAG),
        "cheese": one_of(0, 0, 0, 2, 100),
        "cheese_height": st.integers(1, 9),
        "cheese_after_clear": FEW,
    },
    "kinds": {
        "A1": {
            "size": st.just(3),
            "cells": CELLS.map(sorted),
            "symbol": one_of("A", "@"),
            "kicks": one_of("T", "own"),
            "moves": MOVES,
        }
    },
    "kicks": {"own": dict.fromkeys(QUARTER_TURNS, OFFSETS.map(lambda tests: sorted({*tests})))},
}


def _table(options):
    return st.fixed_dictionaries(
        {key: _table(part) if isinstance(part, dict) else part for key, part in options.items()}
    )


def _rules(options):
    """Return the rules of `options`, with those options mended that cannot go together."""
    options["height"] += options["spawn_row"]
    options["visible_rows"] += options["spawn_row"]
    if (clock := options["timing"]["clock"]) != "continuous":
        del options["timing"]["lock"], options["controls"]["style"]
    garbage = options["garbage"]
    if clock != "tetrio":
        garbage["entry"] = "instant"
    # A piece may hang two rows below the row at which it spawns.
    garbage["cheese_height"] = min(garbage["cheese_height"], options["spawn_row"] - 2)
    garbage["cheese_after_clear"] = min(garbage["cheese_after_clear"], garbage["cheese_height"])
    try:
        return mk.Rules(**options)
    except mk.RulesError as error:
        # A piece of any shape may have no room to spawn, or no state that its kicks allow.
        if "A1" not in str(error):
            raise
        reject()


@st.composite
def boards(draw):
    """A board under any rules. Its stack is low or nearly at the top, and most rows nearly full."""
    rules = draw(_table(OPTIONS).map(_rules))
    width, top = rules.width, rules.spawn_row
    depth = draw(st.integers(0, min(4, top)) | st.integers(max(top - 3, 0), top + 1))
    gap = st.tuples(st.integers(0, width - 1), st.integers(1, 3))
    row = st.tuples(st.lists(gap, min_size=1, max_size=2), one_of("X", "L"))
    cells = {}
    for y, (gaps, colour) in enumerate(draw(st.lists(row, min_size=depth, max_size=depth))):
        empty = {x for left, length in gaps for x in range(left, left + length)}
        cells |= {(x, y): colour for x in range(width) if x not in empty}
    solid = draw(one_of(0, 0, 0, min(depth, 1)))
    cells |= {(x, y): "X" for x in range(width) for y in range(solid)}
    return mk.Board(rules).replace(cells, solid_rows=solid)
