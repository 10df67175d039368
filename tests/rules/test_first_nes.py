"""The NES's style of keys under the continuous clock, as early stored games have it."""

import pytest

import minokit as mk
from helpers import at_level, frames, game_on, tap
from minokit import Action

NES = mk.Rules("nes", timing={"clock": "continuous"}, score={"decimal_fault": False})
NES_FRAME = 1000 / 60.0988
NES_GRAVITY = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, *[2] * 10, 1, 1]
NES_ENTRY = [10] * 2 + [12] * 4 + [14] * 4 + [16] * 4 + [18] * 4


@pytest.mark.parametrize(("level", "per_row"), list(enumerate(NES_GRAVITY)))
def test_gravity_after_the_first_pieces_wait(level, per_row):
    events = mk.Game(at_level(NES, level), queue="I").advance(2000 * NES_FRAME)
    assert frames(events, "move", NES_FRAME)[:19] == [96 + row * per_row for row in range(19)]
    # There is no lock delay: the piece locks when its next step is blocked.
    assert frames(events, "lock", NES_FRAME)[0] == 96 + 19 * per_row


def test_das_is_16_frames_and_then_6():
    game = mk.Game(NES, queue="T")
    events = game.press(Action.LEFT) + game.advance(90 * NES_FRAME)
    assert frames(events, "move", NES_FRAME) == [0, 16, 22, 28]


def test_a_blocked_shift_charges_at_once():
    game = mk.Game(NES, queue="I")
    game.apply(Action.DAS_LEFT)
    assert game.press(Action.LEFT) + game.advance(3 * NES_FRAME) == []
    game.press(Action.ROTATE_CW)
    assert frames(game.advance(20 * NES_FRAME), "move", NES_FRAME) == [4, 10]


def test_charge_is_frozen_between_pieces_and_carries_either_way():
    game = mk.Game(at_level(NES, 29, timing={"first_fall": 0}), queue="OO")
    game.advance(9 * NES_FRAME)
    game.press(Action.LEFT)
    assert frames(game.advance(12 * NES_FRAME), "lock", NES_FRAME) == [19]
    game.release(Action.LEFT)
    game.press(Action.RIGHT)
    events = game.advance(15 * NES_FRAME)
    assert frames(events, "spawn", NES_FRAME) == [29]
    assert frames([event for event in events if event.piece.x == 5], "move", NES_FRAME)[0] == 29 + 6


def test_soft_drop_is_half_a_row_a_frame_and_needs_a_press_for_each_piece():
    game = mk.Game(NES, queue="II")
    events = game.press(Action.SOFT_DROP) + game.advance(100 * NES_FRAME)
    assert frames(events, "move", NES_FRAME) == [*range(0, 38, 2), 38 + 10 + 48]
    assert game.score == 19


def test_scores_only_the_last_unbroken_soft_drop():
    game = mk.Game(NES, queue="I")
    for _ in range(4):
        tap(game, Action.SOFT_DROP)
    game.press(Action.SOFT_DROP)
    game.advance(40 * NES_FRAME)
    assert game.score == 15


def test_down_stops_shifting():
    game = mk.Game(NES, queue="T")
    game.press(Action.SOFT_DROP)
    assert game.press(Action.LEFT) + game.advance(30 * NES_FRAME) == []


@pytest.mark.parametrize("stack", range(17))
@pytest.mark.parametrize("kind", "IJLOSTZ")
def test_entry_delay_goes_by_the_pivots_row(kind, stack):
    game = game_on("/".join(["XXXXXXXXX."] * stack), NES, queue=kind * 2)
    game.apply(Action.SONIC_DROP)
    # In its spawn state, every piece has its pivot among its top cells.
    row = max(y for _, y in game.piece.cells)
    events = game.press(Action.SOFT_DROP) + game.advance(20 * NES_FRAME)
    assert frames(events, "spawn", NES_FRAME) == [NES_ENTRY[row]]


@pytest.mark.parametrize(("lock", "added"), [(0, 20), (1, 19), (2, 18), (3, 17), (4, 20)])
def test_a_clear_adds_17_to_20_frames(lock, added):
    game = game_on("XXX....XXX", NES, queue="II")
    game.advance(lock * NES_FRAME)
    game.apply(Action.SONIC_DROP)
    events = game.press(Action.SOFT_DROP) + game.advance(40 * NES_FRAME)
    assert frames(events, "spawn", NES_FRAME) == [lock + added + 10]
