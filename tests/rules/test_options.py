"""Every key of the rules format changes behaviour in the way that it should."""

import operator
import tomllib

import pytest

import minokit as mk
from helpers import TSD, clears, drop_bar, game_on, t_spin, tap, times, well_game
from minokit import Action, Spin
from strategies import QUARTER_TURNS

DOMINO = {"kinds": {"D": {"size": 2, "cells": [(0, 0), (1, 0)]}}}
STALLING = {"timing": {"lock": "jstris"}}
HIGH_KICKS = {turn: [(0, 3)] for turn in QUARTER_TURNS}
ONE_T = {"kinds": {"T": {"kicks": "own"}}, "kicks": {"own": HIGH_KICKS}}


def floor_turn(action):
    def probe(rules):
        board = mk.Board(rules)
        turned = board.move(board.move(board.spawn("T"), Action.SONIC_DROP), action)
        return turned and (turned.x, turned.y)

    return probe


def event_times(wanted, *keys, text="", queue="IO", ms=2500):
    def probe(rules):
        game = game_on(text, rules, queue=queue)
        events = [event for key in keys for event in game.press(Action[key])] + game.advance(ms)
        return [round(time) for time in times(events, wanted)]

    return probe


def of_locks(field, *counts, **options):
    return lambda rules: [getattr(lock, field) for lock in clears(rules, *counts, **options)]


def of_spin(field, *arguments):
    return lambda rules: getattr(t_spin(rules, *arguments), field)


def after(field, *actions, text="", queue="IO"):
    def probe(rules):
        game = game_on(text, rules, queue=queue)
        for action in actions:
            game.apply(Action[action])
        return getattr(game, field)

    return probe


def after_clears(field, *counts):
    def probe(rules):
        game = well_game(rules, counts)
        for _ in counts:
            drop_bar(game)
        return getattr(game, field)

    return probe


def bottom_row_spins(rules):
    return any(p.spin and p.rotation == 0 for p in mk.Board.from_text(TSD, rules).placements("T"))


def holed_tsd(rules):
    board = mk.Board.from_text(TSD + "/XXXXXXXX.X/.XXXXXXXXX", rules)
    return max(map(board.lines_cleared, board.placements("T")))


def shifts_until_lock(rules):
    game = mk.Game(rules, queue="O")
    game.press(Action.SONIC_DROP)
    return next(n for n in range(1, 99) if times(tap(game, Action(n % 2)), "lock"))


def with_key_held(key):
    def probe(rules):
        game = mk.Game(rules, queue="TJL")
        game.press(Action.HARD_DROP)
        game.press(key)
        game.advance(100)
        return game.piece.kind, game.piece.rotation

    return probe


def late_quad(rules):
    game = well_game(rules, [4])
    game.advance(1000)
    return drop_bar(game).attack


def late_perfect_clear(rules):
    game = well_game(rules, [1], perfect=True)
    game.advance(1000)
    return drop_bar(game).attack


def mini_in_a_chain(rules):
    position = mk.Position(mk.Board.from_text(MINI[0], rules), "T", back_to_back=1)
    return max(child.last_lock.attack for child in position.children())


def incoming_after(lines):
    def probe(rules):
        game = well_game(rules, [lines])
        game.receive(9)
        game.apply(Action.DAS_LEFT)
        game.press(Action.HARD_DROP)
        return game.incoming

    return probe


def tops_out_by_garbage(rules):
    game = mk.Game(rules)
    game.add_garbage(23, 0)
    return game.over


def spin_by_the_fifth_test(rules):
    board = mk.Board.from_text("XXX......./XX......../XX.XXXXXXX/XX..XXXXXX/XX..XXXXXX", rules)
    return next(piece.spin for piece in board.placements("T") if piece.cells[0] == (2, 0))


def height_after_garbage(rules):
    game = game_on("X........./" * 20, rules)
    game.add_garbage(3, 5)
    return game.board.heights[0]


def height_after_a_clear(rules):
    return after("board", "HARD_DROP", text="X........./" * 22 + "XXX....XXX")(rules).heights[0]


def domino(rules):
    return mk.Board(rules).piece("D", 1, 1, 1).cells


def of_game(field, *calls, text="", queue="OO", **handling):
    """Return a probe of a game's `field` after `calls`, which are keys, times or functions."""

    def probe(rules):
        settings = mk.Game(rules).handling.replace(**handling)
        game = game_on(text, rules, queue=queue, handling=settings)
        for call in calls:
            if callable(call):
                call(game)
            else:
                game.press(Action[call]) if isinstance(call, str) else game.advance(call)
        return operator.attrgetter(field)(game)

    return probe


def holes_after(*attacks, cancelled=0):
    def probe(rules):
        game = well_game(rules, [4] * cancelled + [0])
        for rows in attacks:
            game.receive(rows)
        for _ in range(cancelled + 1):
            drop_bar(game)
        rows = str(game.board).splitlines()[4 * cancelled - sum(attacks) :]
        return [row.index(".") for row in rows]

    return probe


def waiting_after_digging(rules):
    game = mk.Game(rules, seed=0, queue="I")
    game.place(max(game.placements(), key=game.board.lines_cleared))
    return game.incoming


def crossing_attack(rules):
    drop_bar(game := well_game(rules, [4]))
    game.announce(6, seen=0)
    return game.incoming


def rises(text):
    def probe(rules):
        game = game_on(text, rules, queue="OI")
        game.receive(2)
        events = tap(game, Action.DAS_RIGHT) + tap(game, Action.HARD_DROP)
        events += tap(game, Action.HARD_DROP) + game.advance(900)
        return [round(time * 0.06) for time in times(events, "garbage")]

    return probe


def perfect_clear_in_a_chain(rules):
    position = mk.Position(mk.Board.from_text("XXX....XXX", rules), "I", back_to_back=1)
    return max(child.last_lock.attack for child in position.children())


def quad_within_a_frame(rules):
    (game := well_game(rules, [4])).advance(10)
    return drop_bar(game).attack


def stack_at_the_top(rules):
    game = game_on("X........./" * 18, rules, queue="I")
    game.place(game.board.piece_on("I", [(0, y) for y in range(18, 22)]))
    return game.board.heights[0]


def frames_to_fall(rules):
    return [round(time * 0.06) for time in times(mk.Game(rules).advance(1500), "move")]


TETRIO_CLOCK = {"timing": {"clock": "tetrio", "spawn_drop": False}}
RISING = TETRIO_CLOCK | {"garbage": {"entry": "continuous"}}
GAP = "X..XXXXXXX/" * 3
HIGH = "/".join([".XXXXXXXXX"] * 20)
MINI = (".XXXXXXXXX", Spin.MINI, 1)
DELAYED = {"timing": {"entry_delay": 100}}
FIVE_QUADS = (*[4, 0] * 5, 1)

# The key, the options that it needs beside it, a new value, a probe, and what the probe gives
# before and after the change.
CASES = [
    ("rotation", {}, "nes", floor_turn(Action.ROTATE_CW), (3, 1), (5, 1)),
    ("half_turn", {}, "jstris", floor_turn(Action.ROTATE_180), None, (4, 1)),
    ("floor_retry", {"rotation": "simple", "spin": "immobile"}, [], bottom_row_spins, True, False),
    ("spin", {}, "none", lambda rules: len(mk.Board.from_text(TSD, rules).placements("T")), 38, 37),
    ("moves", {}, "hard-drop", holed_tsd, 2, 1),
    ("kinds.T.moves", {}, "hard-drop", holed_tsd, 2, 1),
    ("kick_upgrades", {}, False, spin_by_the_fifth_test, Spin.FULL, Spin.MINI),
    ("avalanche", {}, True, holed_tsd, 2, 3),
    ("width", {}, 6, lambda rules: mk.Board(rules).perft("O"), 9, 5),
    ("height", {}, 22, tops_out_by_garbage, False, True),
    ("spawn_row", {}, 5, lambda rules: mk.Board(rules).spawn("T").y, 20, 5),
    ("visible_rows", {}, 1, after("over", "HARD_DROP", "HARD_DROP"), False, True),
    ("pieces", {}, "L3", lambda rules: len(set(mk.Game(rules, seed=0).queue)), 5, 1),
    (
        "randomizer",
        {"previews": 7},
        "uniform",
        lambda r: len(set(mk.Game(r, seed=0, queue="T").queue)) == 7,
        True,
        False,
    ),
    ("previews", {}, 2, lambda rules: len(mk.Game(rules).queue), 5, 2),
    ("hold", {}, False, after("held", "HOLD"), "I", None),
    (
        "lock_out",
        {},
        False,
        after("over", "DAS_RIGHT", "HARD_DROP", text=HIGH, queue="OT"),
        True,
        False,
    ),
    (
        "clutch",
        {},
        True,
        after("over", "HARD_DROP", text="....X...../XXX....XXX/" + HIGH),
        True,
        False,
    ),
    (
        "timing.frame_rate",
        {"timing": {"gravity": "60f"}},
        30,
        event_times("move"),
        [0, 1000, 2000],
        [0, 2000],
    ),
    (
        "timing.gravity",
        {},
        [(0, 900), (2, 5)],
        event_times("move"),
        [0, 1000, 2000],
        [0, 900, 1800],
    ),
    ("timing.ramp", {}, 1 / 60, event_times("move", ms=1600), [0, 1000], [0, 1000, 1500]),
    (
        "timing.ramp_after",
        {"timing": {"ramp": 1 / 60}},
        1000,
        event_times("move", ms=1600),
        [0, 1000, 1500],
        [0, 1000],
    ),
    ("timing.first_fall", {}, 1400, event_times("move"), [0, 1000, 2000], [0, 1400, 2400]),
    ("timing.spawn_drop", {}, False, event_times("move"), [0, 1000, 2000], [1000, 2000]),
    ("timing.lock", {}, "gravity", event_times("lock", "SONIC_DROP"), [500], [1000]),
    ("timing.lock_delay", {}, "never", event_times("lock", "SONIC_DROP"), [500], []),
    ("timing.lock_resets", {}, 4, shifts_until_lock, 15, 4),
    ("timing.stall_limit", STALLING, 200, event_times("lock", "SONIC_DROP"), [1500], [1200]),
    ("timing.piece_limit", STALLING, 2000, event_times("lock"), [], [2000]),
    ("timing.entry_delay", {}, 70, event_times("spawn", "HARD_DROP"), [0], [70]),
    ("timing.clear_delay", {}, 70, event_times("spawn", "HARD_DROP", text="XXX....XXX"), [0], [70]),
    (
        "timing.clear_align",
        {"timing": {"clear_delay": 70}},
        50,
        event_times("spawn", "HARD_DROP", text="XXX....XXX"),
        [70],
        [100],
    ),
    ("controls.das", {}, 50, event_times("move", "LEFT", ms=300), [0, 0, 167, 200], [0, 0, 50, 83]),
    (
        "controls.arr",
        {},
        10,
        event_times("move", "LEFT", ms=300),
        [0, 0, 167, 200],
        [0, 0, 167, 177],
    ),
    (
        "controls.soft_drop",
        {},
        "10x",
        event_times("move", "SOFT_DROP", ms=100),
        [0, 0, 50, 100],
        [0, 0, 100],
    ),
    (
        "controls.style",
        {},
        "nes",
        event_times("move", "SOFT_DROP", "LEFT", ms=50),
        [0, 0, 0, 50],
        [0, 0],
    ),
    ("controls.hard_drop", {}, False, event_times("lock", "HARD_DROP"), [0], []),
    (
        "controls.soft_drop_locks",
        {},
        True,
        event_times("lock", "SONIC_DROP", "SOFT_DROP", ms=600),
        [500],
        [0],
    ),
    ("controls.initial_turn", DELAYED, True, with_key_held(Action.ROTATE_CCW), ("J", 0), ("J", 3)),
    ("controls.initial_hold", DELAYED, True, with_key_held(Action.HOLD), ("J", 0), ("L", 0)),
    ("levels.system", {}, "none", after_clears("level", 4, 4, 4), 2, 1),
    ("levels.start", {}, 5, of_locks("score", 1), [100], [500]),
    ("levels.lines", {}, 3, after_clears("level", 4, 4, 4), 2, 5),
    ("levels.goal", {}, 2, after_clears("over", 4, 4, 4), False, True),
    ("score.system", {}, "nes", of_locks("score", 1), [100], [200]),
    ("score.clears", {}, [0, 7, 9], of_locks("score", 3), [500], [11]),
    ("score.minis", {}, [0, 7], of_spin("score", *MINI), 200, 7),
    ("score.spins", {}, [0, 7], of_spin("score"), 1200, 14),
    ("score.perfect_clears", {}, [0, 7], of_locks("score", 1, perfect=True), [900], [107]),
    ("score.back_to_back", {}, 2, of_locks("score", 4, 0, 4), [800, 0, 1200], [800, 0, 1600]),
    ("score.combo", {}, 7, of_locks("score", 1, 1, 1), [100, 150, 200], [100, 107, 114]),
    ("score.soft_drop", {}, 3, after("score", "SONIC_DROP"), 20, 60),
    ("score.hard_drop", {}, 3, after("score", "HARD_DROP"), 40, 60),
    ("score.limit", {}, 120, after_clears("score", 1, 1), 250, 120),
    ("attack.clears", {}, [0, 7], of_locks("attack", 1), [0], [7]),
    ("attack.minis", {}, [0, 7], of_spin("attack", *MINI), 0, 7),
    ("attack.spins", {}, [0, 7], of_spin("attack"), 4, 14),
    ("attack.combo", {}, "multiplier", of_locks("attack", 2, 2, 2), [1, 1, 2], [1, 1, 1]),
    ("attack.back_to_back", {}, 3, of_locks("attack", 4, 0, 4), [4, 0, 5], [4, 0, 7]),
    ("attack.mini_single_bonus", {}, False, mini_in_a_chain, 1, 0),
    ("attack.perfect_clear_replaces", {}, True, of_locks("attack", 4, perfect=True), [14], [10]),
    (
        "attack.perfect_clear_rounds_down",
        {"attack": {"ramp": 0.07}},
        True,
        late_perfect_clear,
        11,
        10,
    ),
    ("attack.chaining", {}, True, lambda r: of_locks("attack", *FIVE_QUADS)(r)[8], 5, 6),
    ("attack.surge_at", {}, 2, lambda r: of_locks("attack", *FIVE_QUADS)(r)[-1], 0, 3),
    (
        "attack.surge_base",
        {"attack": {"surge_at": 2}},
        5,
        lambda r: of_locks("attack", *FIVE_QUADS)(r)[-1],
        3,
        8,
    ),
    ("attack.perfect_clear", {}, 3, of_locks("attack", 1, perfect=True), [10], [3]),
    ("attack.perfect_clear_chain", {}, 2, of_locks("back_to_back", 1, perfect=True), [0], [2]),
    ("attack.garbage_bonus", {}, 2, of_locks("attack", 4, 0, 1, cell="X"), [4, 0, 0], [6, 0, 0]),
    ("attack.ramp", {}, 0.5, late_quad, 4, 6),
    ("attack.ramp_after", {"attack": {"ramp": 0.5}}, 500, late_quad, 6, 5),
    ("garbage.delay", {}, 1, incoming_after(0), 0, 9),
    ("garbage.cap", {}, 2, incoming_after(0), 0, 7),
    ("garbage.opener", {}, 1, incoming_after(4), 5, 1),
    (
        "top.push_out",
        {"height": 24},
        False,
        of_game("over", lambda g: g.add_garbage(5, 4), text="X........./" * 20),
        True,
        False,
    ),
    (
        "top.partial_lock_out",
        {},
        True,
        after("over", "DAS_RIGHT", "HARD_DROP", text=HIGH[11:], queue="OI"),
        False,
        True,
    ),
    (
        "top.lock_out_on_clear",
        {},
        True,
        after("over", "HARD_DROP", text="XXX....XXX/" + HIGH),
        False,
        True,
    ),
    (
        "top.garbage_before_lock_out",
        {},
        True,
        of_game("incoming", lambda g: g.receive(2), "HARD_DROP", text=HIGH),
        2,
        0,
    ),
    ("top.keeps_cells", {"spawn_row": 18, "rotation": "nes"}, False, stack_at_the_top, 22, 20),
    ("top.spawn_lift", {}, 1, after("over", text="....X...../" * 21), True, False),
    ("top.keeps_pushed_cells", {}, False, height_after_garbage, 23, 22),
    ("top.fixed_cells", {}, True, height_after_a_clear, 22, 23),
    (
        "top.clear_fault",
        {"spawn_row": 18, "rotation": "nes"},
        True,
        after("lines", "HARD_DROP", text="XXX....XXX/" + "XXXXXXXXX./" * 19),
        1,
        2,
    ),
    ("timing.clock", {}, "nes", event_times("move", "LEFT", ms=20), [0, 0], [17, 17]),
    (
        "timing.gravity_first",
        {"timing": {"clock": "tetrio", "gravity": "20G"}},
        False,
        of_game("piece.x", 20, "DAS_LEFT", text=GAP),
        1,
        0,
    ),
    (
        "timing.round_height",
        {"timing": TETRIO_CLOCK["timing"] | {"gravity": "0.00044449G"}},
        False,
        frames_to_fall,
        [],
        [90],
    ),
    (
        "controls.drop_first",
        {"timing": {"gravity": 0}},
        True,
        of_game("piece.x", "LEFT", 200, text=GAP, arr=0),
        0,
        1,
    ),
    (
        "controls.safe_lock",
        {},
        True,
        of_game("board.heights", "SONIC_DROP", 510, "HARD_DROP"),
        (0, 0, 0, 0, 4, 4, 0, 0, 0, 0),
        (0, 0, 0, 0, 2, 2, 0, 0, 0, 0),
    ),
    (
        "levels.first_limit",
        {"levels": {"system": "nes", "start": 5}},
        8,
        after_clears("level", 4, 4),
        5,
        6,
    ),
    ("levels.line_goal", {}, 8, after_clears("over", 4, 4), False, True),
    (
        "score.decimal_fault",
        {"score": {"system": "nes"}},
        True,
        after("score", "SONIC_DROP", "HARD_DROP"),
        20,
        14,
    ),
    (
        "attack.perfect_clear_chain_stacks",
        {"attack": {"perfect_clear_chain": 1}},
        True,
        of_locks("back_to_back", 4, perfect=True),
        [1],
        [2],
    ),
    (
        "attack.perfect_clear_bonus",
        {"attack": {"perfect_clear_chain": 1}},
        False,
        perfect_clear_in_a_chain,
        11,
        10,
    ),
    ("attack.multiplier", {}, 1.5, of_locks("attack", 4), [4], [6]),
    ("attack.ramp_by_frames", {"attack": {"ramp": 100}}, True, quad_within_a_frame, 8, 4),
    ("garbage.cancels_in_flight", {}, True, crossing_attack, 6, 2),
    (
        "garbage.generator",
        {},
        "tetrio",
        lambda r: holes_after(1, 1, 1)(r) == holes_after(1, 1, 1)(mk.Rules("tetrio")),
        False,
        True,
    ),
    ("garbage.messiness", {}, 0, lambda r: len(set(holes_after(1, 1, 1, 1)(r))) > 1, True, False),
    ("garbage.messiness_within", {}, 1, lambda r: len(set(holes_after(4)(r))) > 1, False, True),
    (
        "garbage.redraw_on_cancel",
        {},
        False,
        lambda r: holes_after(4, 1, cancelled=1)(r) == holes_after(1)(r),
        False,
        True,
    ),
    ("garbage.entry", TETRIO_CLOCK, "continuous", rises(""), [0], [5, 10]),
    ("garbage.row_delay", RISING, "2f", rises(""), [5, 10], [2, 4]),
    ("garbage.clear_pause", RISING, "30f", rises("XXX....X.."), [12, 17], [30, 35]),
    ("garbage.cheese", {}, 12, after("incoming"), 0, 3),
    ("garbage.cheese_height", {"garbage": {"cheese": 12}}, 5, after("incoming"), 3, 7),
    ("garbage.cheese_after_clear", {"garbage": {"cheese": 12}}, 9, waiting_after_digging, 3, 2),
    ("kinds.D.size", DOMINO, 3, domino, ((1, 1), (1, 2)), ((0, 1), (0, 2))),
    ("kinds.D.cells", DOMINO, [(0, 0)], domino, ((1, 1), (1, 2)), ((1, 2),)),
    (
        "kinds.D.symbol",
        DOMINO,
        "2",
        lambda rules: str(mk.Board(rules).replace({(0, 0): "D"}))[0],
        "D",
        "2",
    ),
    ("kinds.T.kicks", ONE_T, "L3", floor_turn(Action.ROTATE_CW), (4, 3), (4, 1)),
    ("kicks.own.0-R", ONE_T, [(2, 2)], floor_turn(Action.ROTATE_CW), (4, 3), (6, 2)),
]


def with_value(options, path, value):
    name, *rest = path
    return options | {name: with_value(options.get(name, {}), rest, value) if rest else value}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_an_option_changes_behaviour(case):
    key, options, value, probe, before, changed = case
    assert before != changed
    assert probe(mk.Rules(**options)) == before
    assert probe(mk.Rules(**with_value(options, key.split("."), value))) == changed


def test_every_option_has_a_case():
    keys = set()
    for name, value in tomllib.loads(mk.Rules().to_toml()).items():
        keys |= {f"{name}.{key}" for key in value} if isinstance(value, dict) else {name}
    assert keys - {case[0] for case in CASES} == {"version"}


def test_the_holes_follow_the_randomizer_only_in_a_file_of_version_1():
    holes = holes_after(1, 1, 1, 1)
    assert holes(mk.Rules("tetrio", randomizer="bag")) == holes(mk.Rules("tetrio"))
    assert holes(mk.Rules(randomizer="tetrio")) == holes(mk.Rules())
    files = [mk.Rules.from_toml(f'version = {n}\nrandomizer = "tetrio"') for n in (1, 2)]
    assert [rules.garbage["generator"] for rules in files] == ["tetrio", "splitmix"]
