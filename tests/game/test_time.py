"""Real-time play under the modern presets."""

from fractions import Fraction

import pytest

import minokit as mk
from helpers import game_on, snapshot, tap, times
from minokit import Action

STILL = mk.Rules(timing={"gravity": "never", "spawn_drop": False})


def grounded(**timing):
    game = mk.Game(mk.Rules(timing=timing), queue="OO")
    game.press(Action.SONIC_DROP)
    return game


def test_a_held_key_repeats_after_das_and_then_every_arr():
    game = mk.Game(mk.Rules(width=12), queue="O", handling=mk.Handling(das=100, arr=32))
    game.advance(0)
    assert times(game.press(Action.LEFT) + game.advance(900), "move") == [0, 100, 132, 164, 196]


def test_arr_0_goes_as_far_as_it_can():
    game = mk.Game(STILL, queue="O", handling=mk.Handling(das=100, arr=0))
    events = game.press(Action.RIGHT) + game.advance(900)
    assert [(event.time, event.piece.x) for event in events] == [(0, 5), (100, 8)]


def test_charge_carries_to_the_next_piece():
    game = mk.Game(STILL, queue="OO", handling=mk.Handling(das=100, arr=0))
    game.press(Action.LEFT)
    game.advance(100)
    game.press(Action.HARD_DROP)
    assert game.piece.x == 0


def test_a_charged_key_repeats_at_once():
    game = mk.Game(STILL, queue="O", handling=mk.Handling(das=100, arr=32))
    assert times(game.charge(Action.LEFT) + game.advance(70), "move") == [0, 32, 64]
    assert game.release(Action.LEFT) + game.advance(900) == []


def test_a_charged_soft_drop_goes_on_and_no_other_key_acts():
    game = mk.Game(STILL, queue="T", handling=mk.Handling(soft_drop_interval=40))
    for action in [Action.HARD_DROP, Action.ROTATE_CW, Action.HOLD, Action.DAS_LEFT]:
        assert game.charge(action) == []
    assert times(game.charge(Action.SOFT_DROP) + game.advance(100), "move")[-2:] == [40, 80]


def test_lock_progress_follows_the_lock_delay():
    game = mk.Game(queue="OO")
    game.advance(300)
    assert game.lock_progress == 0
    game.press(Action.SONIC_DROP)
    game.advance(125)
    assert game.lock_progress == 0.25
    tap(game, Action.LEFT)
    assert game.lock_progress == 0
    game.advance(400)
    assert game.lock_progress == 0.8
    game.advance(100)
    assert (game.last_lock.piece.kind, game.lock_progress) == ("O", 0)


def test_with_no_lock_delay_there_is_no_progress():
    game = grounded(lock_delay="never")
    game.advance(60_000)
    assert game.lock_progress == 0


@pytest.mark.parametrize(("das_cut", "moves"), [(0, [200]), (50, [250])])
def test_das_cut_holds_back_a_charged_key_after_a_spawn(das_cut, moves):
    game = mk.Game(STILL, queue="OO", handling=mk.Handling(das=100, arr=0, das_cut=das_cut))
    game.press(Action.LEFT)
    game.advance(200)
    assert times(game.press(Action.HARD_DROP) + game.advance(100), "move") == moves


@pytest.mark.parametrize(
    ("setting", "moves"),
    [
        ({"soft_drop_factor": 20}, [0, 50, 100]),
        ({"soft_drop_factor": 12.5}, [0, 80]),
        ({"soft_drop_interval": 30}, [0, 30, 60, 90]),
    ],
)
def test_soft_drop_speed(setting, moves):
    game = mk.Game(handling=mk.Handling(**setting))
    game.advance(0)
    assert times(game.press(Action.SOFT_DROP) + game.advance(100), "move") == moves
    assert game.score == len(moves)


def test_the_drop_after_spawning_belongs_to_real_time():
    game = mk.Game(queue="TTT")
    game.apply(Action.HARD_DROP)
    game.release(Action.LEFT)
    assert game.piece == game.board.spawn("T")
    game.advance(0)
    assert game.piece.y == 19
    assert [event.type for event in game.press(Action.HARD_DROP)] == ["lock", "spawn", "move"]


@pytest.mark.parametrize("level", range(1, 21))
def test_guideline_gravity_follows_its_formula(level):
    game = mk.Game(mk.Rules(levels={"start": level}))
    falls = times(game.advance(3000), "move")[1:4]
    row = 1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1)
    assert falls == pytest.approx([row, 2 * row, 3 * row], abs=1e-7)


def test_a_piece_locks_after_exactly_the_lock_delay():
    game = grounded()
    assert game.advance(499.999) == []
    assert times(game.advance(0.001), "lock") == [500]


@pytest.mark.parametrize(
    ("mode", "lock"), [("extended", 1500), ("infinite", 3500), ("classic", 500)]
)
def test_lock_modes(mode, lock):
    game, events = grounded(lock=mode), []
    for step in range(30):
        events += game.advance(100) + tap(game, [Action.LEFT, Action.RIGHT][step % 2])
    assert times(events + game.advance(600), "lock")[0] == lock


def test_a_new_lowest_row_restores_the_resets():
    game = game_on("XXXXXX....", queue="O")
    game.press(Action.SONIC_DROP)
    for action in [Action.LEFT, Action.RIGHT] * 6 + [Action.DAS_RIGHT, Action.SONIC_DROP]:
        tap(game, action)
    for action in [Action.LEFT, Action.RIGHT] * 7:
        tap(game, action)
    assert game.last_lock is None
    assert times(tap(game, Action.LEFT), "lock") == [0]


def test_hard_drop_never_repeats_and_is_ignored_between_pieces():
    game = mk.Game(mk.Rules(timing={"entry_delay": 100}))
    assert times(game.press(Action.HARD_DROP), "lock") == [0]
    assert (game.piece, game.ghost, game.placements(), game.can_hold) == (None, None, [], False)
    assert game.press(Action.HARD_DROP) == []
    events = game.advance(5000)
    assert (times(events, "spawn"), times(events, "lock")) == ([100], [])


def test_fractions_of_a_millisecond_do_not_drift():
    game = mk.Game(STILL)
    for _ in range(60 * 3600):
        game.advance(1000 / 60)
    assert game.time == pytest.approx(3_600_000, abs=1e-6)
    thirds = mk.Game()
    events = [event for _ in range(3) for event in thirds.advance(Fraction(1000, 3))]
    assert times(events, "move") == [0, 1000]


def test_time_costs_by_its_events():
    game = mk.Game(STILL, handling=mk.Handling(arr=0.001))
    game.press(Action.LEFT)
    assert len(game.advance(1e17)) < 5
    assert game.time == 1e17


def test_a_game_left_alone_ends_and_its_clock_stops():
    game = mk.Game(seed=1)
    last = game.advance(1e15)[-1]
    assert (last.type, last.time, game.over) == ("over", game.time, True)
    before = snapshot(game)
    assert game.advance(10) + game.press(Action.LEFT) + game.release(Action.LEFT) == []
    assert (game.apply(Action.HOLD), game.placements(), game.piece) == (False, [], None)
    game.receive(1)
    game.add_garbage(1, 0)
    assert snapshot(game) == before


def test_a_game_that_never_ends_refuses_a_flood_of_events():
    game = mk.Game(mk.Rules(width=4, pieces="I"))
    before = snapshot(game)
    with pytest.raises(ValueError, match="more than 1000000 events"):
        game.advance(1e15)
    assert snapshot(game) == before


def test_garbage_waits_for_its_delay_once_the_clock_has_run():
    game = mk.Game("tetrio", seed=1)
    game.receive(11)
    game.advance(333)
    assert times(game.press(Action.HARD_DROP), "garbage") == []
    turn_based = game.copy()
    turn_based.apply(Action.HARD_DROP)
    game.advance(1)
    assert [event.rows for event in game.press(Action.HARD_DROP) if event.type == "garbage"] == [8]
    assert game.incoming == turn_based.incoming - 8 == 3
