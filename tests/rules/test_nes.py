"""The NES preset, to the frame."""

import pickle
from itertools import pairwise

import pytest

import minokit as mk
from helpers import at_level, cases, clears, frames, game_on, real_data, times
from minokit import Action

FRAME = 1000 / 60.0988
GRAVITY = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, *[2] * 10, 1, 1]
ENTRY = [10] * 2 + [12] * 4 + [14] * 4 + [16] * 4 + [18] * 4
BUTTONS = dict(
    zip(
        "LRDAB",
        [Action.LEFT, Action.RIGHT, Action.SOFT_DROP, Action.ROTATE_CW, Action.ROTATE_CCW],
        strict=True,
    )
)


def hold(game, *runs):
    """Hold each `(frames, buttons)` in turn, and return the events."""
    events = []
    for count, buttons in runs:
        for button, key in BUTTONS.items():
            assert (game.press if button in buttons else game.release)(key) == []
        events += game.advance(count * FRAME)
    return events


def shifts(events):
    columns = [(5, 0)] + [(event.piece.x, round(event.time / FRAME)) for event in events]
    return [frame for (before, _), (x, frame) in pairwise(columns) if x != before]


def test_the_games_of_a_frame_accurate_simulator():
    games = cases(real_data("nes-frames.jsonl"))
    assert len(games) == 40
    for case in games:
        game, locks = mk.Game(at_level("nes", case["level"]), queue=case["pieces"]), []
        for count, buttons in case["inputs"]:
            for _ in range(count):
                for event in hold(game, (1, buttons)):
                    if event.lock:
                        frame, cells = round(event.time / FRAME), [*map(list, event.piece.cells)]
                        locks.append([frame, cells, game.lines, game.level, game.score])
        assert locks == [
            [lock["lock"], sorted(lock["cells"]), lock["lines"], lock["level"], lock["score"]]
            for lock in case["locks"]
        ]


@pytest.mark.parametrize(("level", "per_row"), list(enumerate(GRAVITY)))
def test_gravity_after_the_first_pieces_wait(level, per_row):
    events = mk.Game(at_level("nes", level), queue="I").advance(2000 * FRAME)
    assert frames(events, "move", FRAME)[:19] == [97 + row * per_row for row in range(19)]
    assert frames(events, "lock", FRAME)[0] == 97 + 19 * per_row


def test_a_key_acts_on_the_next_frame_and_repeats_after_16_and_then_6():
    assert shifts(hold(mk.Game("nes", queue="T"), (90, "L"))) == [1, 17, 23, 29]


def test_a_tap_between_two_frames_counts():
    game = mk.Game("nes", queue="T")
    assert game.press(Action.LEFT) + game.release(Action.LEFT) == []
    assert shifts(game.advance(30 * FRAME)) == [1]


def test_right_wins_over_left_and_clockwise_over_counter_clockwise():
    hold(game := mk.Game("nes", queue="T"), (1, "LRAB"))
    assert (game.piece.x, game.piece.rotation) == (6, mk.Rotation.RIGHT)


def test_a_blocked_shift_charges_at_once():
    game = mk.Game("nes", queue="I")
    game.apply(Action.DAS_LEFT)
    assert frames(hold(game, (3, "L"), (20, "LA")), "move", FRAME) == [5, 11]


def test_down_stops_shifting_and_a_direction_stops_soft_drop():
    assert frames(hold(mk.Game("nes", queue="T"), (30, "DL")), "move", FRAME) == []


def test_soft_drop_begins_on_its_third_frame_and_needs_a_press_for_each_piece():
    events = hold(game := mk.Game("nes", queue="II"), (100, "D"))
    assert frames(events, "move", FRAME) == [*range(3, 41, 2), 41 + 10 + 48]
    # 19 rows are 0x13.
    assert game.score == 13


def test_rows_that_gravity_takes_earn_nothing():
    hold(game := mk.Game(at_level("nes", 29), queue="O"), (25, "D"))
    assert game.score == 8


@pytest.mark.parametrize(("stack", "score"), [(10, 9), (9, 10), (4, 15), (3, 10)])
def test_the_decimal_fault(stack, score):
    hold(game := game_on("XXXXXXXXX./" * stack, "nes", queue="I"), (45, "D"))
    assert game.score == score


@pytest.mark.parametrize("stack", range(17))
@pytest.mark.parametrize("kind", "IJLOSTZ")
def test_entry_delay_goes_by_the_pivots_row(kind, stack):
    game = game_on("XXXXXXXXX./" * stack, "nes", queue=kind * 2)
    game.apply(Action.SONIC_DROP)
    # In its spawn state, every piece has its pivot among its top cells.
    row, events = max(y for _, y in game.piece.cells), hold(game, (25, "D"))
    assert frames(events, "spawn", FRAME) == [3 + ENTRY[row]]


@pytest.mark.parametrize(("lock", "spawn"), [(3, 32), (4, 32), (5, 32), (6, 36)])
def test_a_clear_ends_on_a_multiple_of_four_frames(lock, spawn):
    game = game_on("XXX....XXX", "nes", queue="II")
    game.apply(Action.SONIC_DROP)
    assert frames(hold(game, (lock - 3, ""), (40, "D")), "spawn", FRAME) == [spawn]


def test_a_piece_that_spawns_into_the_stack_may_still_get_out():
    game = game_on("XXXXX...../" * 19, at_level("nes", 18), queue="IO")
    hold(game, (1, "L"), (1, ""), (1, "L"), (1, "D"), (18, ""))
    assert (game.piece, game.over, game.board[4, 19]) == (None, False, "I")
    assert frames(hold(game.copy(), (9, "")), "over", FRAME) == [25]
    assert times(hold(game, (1, "R"), (9, "")), "over") == []
    assert game.piece.kind == "O"


def test_cells_above_the_field_stay_where_they_are_and_block_a_turn():
    board = mk.Board.from_text("....X...../" * 14 + "XXXXXXXX../XXXXXXXX..", "nes")
    board = board.replace({(5, 20): "J", (5, 21): "L"})
    after = board.place(board.piece_on("O", [(8, 0), (9, 0), (8, 1), (9, 1)]))
    assert (after[5, 20], after[5, 21], after[5, 19], after.heights[4]) == ("J", "L", None, 14)
    assert after.move(after.spawn("I"), Action.ROTATE_CW) is None
    assert after.replace({(5, 20): None, (5, 21): None}).move(after.spawn("I"), Action.ROTATE_CW)


def test_a_piece_leaves_its_cells_above_the_field():
    game = game_on("X........./" * 18, "nes", queue="I")
    game.place(game.board.piece_on("I", [(0, 18), (0, 19), (0, 20), (0, 21)]))
    assert game.board.heights[0] == 22


def test_a_full_row_above_the_field_does_not_clear():
    board = mk.Board.from_text("XXXXX.XXXX/" + "........../" * 2 + ".....X..../" * 18, "nes")
    bar = board.piece_on("I", [(5, 18), (5, 19), (5, 20), (5, 21)])
    assert (board.lines_cleared(bar), board.place(bar).rows[20]) == (0, 1023)


def test_the_top_row_fault_moves_the_fixed_cells_down_and_loses_the_lowest():
    top = "J........./.........L/XXX....XXX/"
    board = mk.Board.from_text(top + "XXXXXXXXX./" * 19, "nes")
    after = board.place(board.spawn("I"))
    assert str(after).splitlines()[:4] == ["J.........", *[".........."] * 2, "XXXXXXXXX."]
    assert len(after.rows) == 21


def test_the_rows_that_the_fault_takes_from_the_bottom_come_round_above_the_top():
    """The cell in column x and y rows from the top is byte (10y + x) mod 256 of the field."""
    short_bar = {"A": {"size": 3, "cells": [(0, 1), (1, 1), (2, 1)]}}
    rules = mk.Rules("nes", kinds=short_bar, top={"push_out": False})
    game, memory = game_on("XXXXXXXXX./" * 18, rules, queue="AAI" * 8), [False] * 256
    for hole in [1, 7, 8, 0, 3, 9, 2, 5]:
        game.add_garbage(1, hole)
        for keys in ([Action.DAS_LEFT], [Action.DAS_RIGHT], []):
            assert all(game.apply(key) for key in [*keys, Action.HARD_DROP])
        memory[190:200] = [x != hole for x in range(10)]
        memory = [False] * 10 + memory[:-10]
        assert [bool(game.board[x, 21]) for x in range(10)] == memory[-20:-10]
        game = pickle.loads(pickle.dumps(game))
    assert (game.lines, sum(memory[-20:-10])) == (16, 9)


def test_clearing_the_top_row_moves_the_field_down_and_counts_that_row_again():
    game = game_on("XXX....XXX/" + "XXXXXXXXX./" * 18 + "X.XXXXXXXX", "nes", queue="I")
    assert game.place(game.piece).lines == 2
    assert str(game.board).splitlines() == ["XXXXXXXXX."] * 18


@pytest.mark.parametrize(
    ("start", "lines"),
    [
        (0, 10),
        (5, 60),
        (9, 100),
        (15, 100),
        (16, 110),
        (18, 130),
        (19, 140),
        (25, 200),
        (26, 200),
        (29, 200),
    ],
)
def test_first_level_up(start, lines):
    game, levels = mk.Game(at_level("nes", start, width=4, pieces="I")), {}
    while game.lines < lines + 10:
        game.apply(Action.HARD_DROP)
        levels.setdefault(game.level, game.lines)
    assert levels == {start: 1, start + 1: lines, start + 2: lines + 10}


def test_scores_at_the_level_after_the_clear():
    assert [lock.score for lock in clears("nes", 1, 2, 3, 4)] == [40, 100, 300, 2400]


def test_has_no_hard_drop_hold_or_half_turn():
    game = mk.Game("nes")
    for action in [Action.HARD_DROP, Action.SONIC_DROP, Action.HOLD, Action.ROTATE_180]:
        assert game.press(action) + game.advance(FRAME) == []


def test_repeats_a_piece_once_in_28():
    deals = [mk.Game(mk.Rules("nes", previews=64), seed=seed).queue for seed in range(500)]
    repeats = sum(first == second for deal in deals for first, second in pairwise(deal))
    assert repeats / (500 * 63) == pytest.approx(1 / 28, rel=0.1)
