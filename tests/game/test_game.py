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


@pytest.mark.parametrize("preset", mk.Rules.presets())
def test_what_a_handling_leaves_out_comes_from_the_rules(preset):
    given = pickle.loads(pickle.dumps(mk.Handling(das=100)))
    assert (repr(given), given.arr, given.safe_lock) == ("Handling(das=100)", None, None)
    assert mk.Game(preset, handling=given).handling == mk.Game(preset).handling.replace(das=100)


def test_a_piece_that_no_preview_shows_is_neither_listed_nor_placed():
    game = mk.Game(mk.Rules(previews=0), seed=1)
    (held := game.copy()).apply(Action.HOLD)
    assert len(game.placements()) == 17
    assert game.placements() == game.position.placements() == game.placements(taps=30)
    with pytest.raises(mk.IllegalMoveError, match=f"only {game.piece.kind} can be played now"):
        game.place(held.placements()[0])


def test_the_totals():
    game = game_on("XXXXXXXXX./" * 4, queue="OI")
    game.apply(Action.HARD_DROP)
    game.receive(1)
    game.place(max(game.placements(), key=game.board.lines_cleared))
    for twin in game, pickle.loads(pickle.dumps(game)):
        assert (twin.pieces, twin.attack, twin.sent, twin.reason) == (2, 4, 3, None)


ENDINGS = {
    "goal": (mk.Rules(width=4, pieces="I", levels={"line_goal": 2}), "apply", Action.HARD_DROP),
    "block-out": (mk.Rules(lock_out=False), "apply", Action.HARD_DROP),
    "lock-out": (mk.Rules(visible_rows=5), "apply", Action.HARD_DROP),
    "garbage": (mk.Rules(), "add_garbage", 9, 0),
    "block-out in time": (mk.Rules("nes"), "advance", 10_000),
}


@pytest.mark.parametrize("name", ENDINGS)
def test_why_a_game_ended(name):
    rules, method, *arguments = ENDINGS[name]
    game = mk.Game(rules, seed=0, record=True)
    while not game.over:
        assert game.reason is None
        getattr(game, method)(*arguments)
    twins = [game, pickle.loads(pickle.dumps(game)), game.replay.play()]
    assert [twin.reason for twin in twins] == [name.split()[0]] * 3


def test_handling():
    assert mk.Game(handling=mk.Handling()).handling == mk.Game().handling
    handling = mk.Game("tetrio").handling.replace(arr=0, soft_drop_factor=float("inf"))
    assert (handling.das, handling.arr) == (pytest.approx(1000 / 6), 0)
    assert (handling.soft_drop_factor, handling.soft_drop_interval) == (None, 0)
    assert eval(repr(handling), vars(mk).copy()) == handling
