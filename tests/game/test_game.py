"""A game's hold, placements, seed, events and handling."""

import copy
import pickle

import pytest

import minokit as mk
from helpers import game_on, snapshot
from minokit import Action, Rotation


def test_hold_works_once_for_each_piece():
    game = mk.Game(queue="TIO", held="S")
    assert {piece.kind for piece in game.placements()} == {"T", "S"}
    assert {piece.kind for piece in game.placements(hold=False)} == {"T"}
    assert game.place(game.placements()[-1]).piece.kind == "S"
    assert (game.held, game.piece.kind, game.can_hold) == ("T", "I", True)
    assert (game.apply(Action.HOLD), game.apply(Action.HOLD)) == (True, False)
    assert (game.held, game.piece.kind, game.can_hold) == ("I", "T", False)


def test_place_takes_any_rotation_that_covers_the_cells():
    game = mk.Game(queue="I")
    piece = game.board.piece("I", 1, 0, Rotation.REVERSE)
    assert game.place(piece).piece == piece


def test_placements_start_where_the_piece_is_now():
    game = game_on("....X...../" * 6, queue="O")
    right = game.placements()[5]
    for action in [Action.DAS_LEFT, Action.SONIC_DROP]:
        game.apply(action)
    assert [piece.x for piece in game.placements(hold=False)] == [0, 1, 2]
    with pytest.raises(mk.IllegalMoveError):
        game.place(right)


def test_a_game_takes_its_rules_from_its_board_and_a_seed_of_its_own():
    game = mk.Game(board=mk.Board("nes"))
    assert game.rules == mk.Game("nes", board=mk.Board("nes")).rules == mk.Rules("nes")
    assert snapshot(mk.Game("nes", seed=game.seed)) == snapshot(game)
    assert game.seed != mk.Game().seed
    assert game.replay is None


def test_events_carry_only_their_own_details():
    game = mk.Game(mk.Rules(timing={"spawn_drop": False}), queue="TI")
    game.receive(50)
    keys = [Action.LEFT, Action.ROTATE_CW, Action.HOLD, Action.HARD_DROP]
    events = [event for key in keys for event in game.press(key)]
    assert [(e.type, e.piece and e.piece.kind, e.lock, e.rows) for e in events] == [
        ("move", "T", None, None),
        ("rotate", "T", None, None),
        ("hold", "T", None, None),
        ("spawn", "I", None, None),
        ("lock", "I", game.last_lock, None),
        ("garbage", None, None, 50),
        ("over", None, None, None),
    ]
    for value in [*events, game.last_lock, game.handling, game.board, game.rules]:
        assert {copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))} == {
            value
        }
        assert repr(value).lstrip("<").startswith(type(value).__name__)


def test_handling():
    assert mk.Handling() == mk.Game().handling
    handling = mk.Game("tetrio").handling.replace(arr=0, soft_drop_factor=float("inf"))
    assert (handling.das, handling.arr) == (pytest.approx(1000 / 6), 0)
    assert (handling.soft_drop_factor, handling.soft_drop_interval) == (None, 0)
    assert eval(repr(handling), vars(mk).copy()) == handling
