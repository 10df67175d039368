"""Faults that players have reported in other games."""

import pickle

import pytest

import minokit as mk
from helpers import TSD, filled, game_on, steer, tap, times
from minokit import Action, Rotation, Spin

INSTANT = mk.Handling(soft_drop_interval=0)


def t_in_the_slot(text, y):
    game = game_on(text, queue="TI")
    steer(
        game, next(p for p in game.placements() if (p.x, p.y, p.rotation) == (2, y, Rotation.RIGHT))
    )
    return game


@pytest.mark.parametrize(
    "lock", ["apply", "press", "delay", "soft drop", "blocked shift", "garbage"]
)
def test_a_spin_is_kept_until_the_lock(lock):
    game = t_in_the_slot(TSD, 1)
    assert game.apply(Action.ROTATE_CW)
    match lock:
        case "apply":
            game.apply(Action.HARD_DROP)
        case "soft drop":
            game.press(Action.SOFT_DROP)
        case "blocked shift":
            game.press(Action.LEFT)
        case "garbage":
            game.add_garbage(1, 9)
        case "press":
            game.press(Action.HARD_DROP)
    game.advance(500)
    assert (game.last_lock.spin, game.last_lock.lines) == (Spin.FULL, 2)


def test_a_spin_is_graded_by_its_corners_not_its_lines():
    game = t_in_the_slot("XX......../X...XXXXXX/XX.XXXXXX./XX.XXXXXX.", 2)
    assert game.apply(Action.ROTATE_CW)
    game.apply(Action.HARD_DROP)
    assert (game.last_lock.spin, game.last_lock.lines) == (Spin.FULL, 1)


def test_a_spin_does_not_go_stale():
    game = t_in_the_slot(TSD + "/XXXXXXXXX." * 3, 4)
    for action in ["ROTATE_CW", "HARD_DROP"]:
        game.apply(Action[action])
    assert (game.last_lock.spin, game.last_lock.lines) == (Spin.FULL, 2)
    for action in ["ROTATE_CW", "DAS_RIGHT", "HARD_DROP"]:
        game.apply(Action[action])
    assert (game.last_lock.spin, game.last_lock.lines) == (Spin.NONE, 3)


def test_a_half_turn_kicks_the_right_way_about_the_right_centre():
    board = mk.Board("tetrio")
    t = board.move(board.piece("T", 4, 0), Action.ROTATE_180)
    assert (t.x, t.y, t.rotation) == (4, 1, Rotation.REVERSE)
    assert board.move(board.spawn("I"), Action.ROTATE_180).cells == (
        (3, 20),
        (4, 20),
        (5, 20),
        (6, 20),
    )


def test_a_held_key_does_not_block_a_turn():
    game = mk.Game(queue="T", handling=INSTANT)
    game.press(Action.SOFT_DROP)
    assert (game.piece.x, game.piece.y) == (4, 0)
    turn = game.press(Action.ROTATE_CW)[0]
    assert (turn.type, turn.piece.x, turn.piece.y) == ("rotate", 3, 1)
    assert game.piece == turn.piece


def test_gravity_does_not_build_up_on_the_ground():
    game = game_on("....X.....", queue="O")
    game.advance(700)
    tap(game, Action.SONIC_DROP)
    game.advance(400)
    tap(game, Action.RIGHT)
    assert times(game.advance(1200), "move") == [2100]


@pytest.mark.parametrize(
    ("text", "kind", "setup", "cycle"),
    [
        ("", "T", [Action.DAS_LEFT], [Action.ROTATE_CW]),
        ("", "I", [Action.DAS_RIGHT], [Action.ROTATE_CW, Action.ROTATE_CCW]),
        ("", "O", [Action.DAS_LEFT], [Action.ROTATE_CCW]),
        ("", "L", [Action.DAS_LEFT], [Action.ROTATE_180]),
        ("....X.....", "O", [], [Action.RIGHT, Action.LEFT]),
    ],
)
@pytest.mark.parametrize("preset", ["guideline", "tetrio", "ultrastack"])
def test_stalling_ends_in_a_lock(preset, text, kind, setup, cycle):
    game = game_on(text, preset, queue=kind)
    for action in [*setup, Action.SONIC_DROP]:
        tap(game, action)
    for step in range(100):
        tap(game, cycle[step % len(cycle)])
        game.advance(100)
    assert game.last_lock


@pytest.mark.parametrize("arr", [0, 33])
def test_a_tap_the_other_way_hands_back_to_the_held_key(arr):
    game = mk.Game(queue="O", handling=mk.Handling(arr=arr))
    game.press(Action.RIGHT)
    game.advance(400)
    game.press(Action.LEFT)
    game.advance(50)
    assert game.piece.x == 7
    game.release(Action.LEFT)
    game.advance(33)
    assert game.piece.x == 8


def test_a_tap_of_no_length_is_not_lost():
    game = mk.Game(queue="T", handling=INSTANT)
    tap(game, Action.SOFT_DROP)
    assert (game.piece.y, game.last_lock) == (0, None)


def test_a_blocked_turn_at_spawn_is_not_a_top_out():
    def second_piece(cells):
        game = mk.Game(board=mk.Board("tgm").replace(cells), queue="OJ")
        game.apply(Action.DAS_RIGHT)
        game.apply(Action.SONIC_DROP)
        game.press(Action.SOFT_DROP)
        game.press(Action.ROTATE_CW)
        return next(event.piece for event in game.advance(500) if event.type == "spawn")

    assert second_piece({}).rotation == Rotation.RIGHT
    assert second_piece({(3, 18): "X"}).rotation == Rotation.SPAWN


@pytest.mark.parametrize(("row", "over"), [("XXX....XXX", False), ("XXX....XX.", True)])
def test_a_lock_above_the_field_that_clears_is_not_a_top_out(row, over):
    game = game_on(row + "/.XXXXXXXXX" * 20, queue="IO")
    game.apply(Action.HARD_DROP)
    assert game.over == over


@pytest.mark.parametrize("preset", mk.Rules.presets())
def test_a_copy_misses_no_state(preset):
    game = mk.Game(mk.Rules(preset, hold=True, height=64, spawn_row=60), seed=7)
    for action in [Action.HARD_DROP, Action.HOLD]:
        assert game.apply(action)
    game.receive(3)
    futures = []
    for twin in [game.copy(), pickle.loads(pickle.dumps(game)), game]:
        assert (twin.can_hold, twin.incoming) == (False, 3)
        for _ in range(12):
            twin.apply(Action.HARD_DROP)
            twin.receive(1)
        assert not twin.over
        futures.append((filled(twin.board), twin.queue, twin.held))
    assert futures[0] == futures[1] == futures[2]


@pytest.mark.parametrize("seed", [-2147483646, 0, 2147483647, -2147483647, -(2**63), 2**64 - 1])
def test_no_seed_is_degenerate(seed):
    game = mk.Game(mk.Rules("tetrio", previews=34), seed=seed)
    dealt = [game.piece.kind, *game.queue]
    bags = {"".join(dealt[start : start + 7]) for start in range(0, 35, 7)}
    assert len(bags) == 5
    assert all(sorted(bag) == sorted("IJLOSTZ") for bag in bags)
