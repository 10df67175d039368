"""`Replay.moves` gives each lock with the position that the player chose it from."""

import pickle

import pytest
from hypothesis import given

import minokit as mk
import strategies
from helpers import DATA, outcome, tap
from minokit import Action


@given(strategies.games(), strategies.calls)
def test_there_is_a_move_for_each_lock_and_its_piece_is_the_listed_one(game, calls):
    strategies.play(game, calls)
    moves = game.replay.moves()
    assert len(moves) == game.pieces
    assert sum(move.lock.attack for move in moves) == game.attack
    assert [move.time for move in moves] == sorted(move.time for move in moves)
    assert not moves or moves[-1].lock == game.last_lock
    for move in moves:
        assert move.board.rows == move.position.board.rows
        assert move.board.lines_cleared(move.piece) == move.lock.lines
        same = [p for p in move.position.placements() if p.kind == move.piece.kind]
        assert [p for p in same if outcome(p) == outcome(move.piece)] in ([], [move.piece])


@pytest.mark.parametrize("kind", "SZIO")
@pytest.mark.parametrize("turns", [[Action.ROTATE_CCW], [Action.ROTATE_CW] * 2])
def test_a_piece_with_two_states_for_its_cells_has_one_label(kind, turns):
    game = mk.Game(queue=kind, seed=0, record=True)
    start = game.position
    for action in [*turns, Action.HARD_DROP]:
        tap(game, action)
    (move,) = game.replay.moves()
    assert move.position == start
    assert move.piece in start.placements()
    assert move.piece == game.last_lock.piece


def test_the_position_is_from_before_the_hold():
    game = mk.Game(seed=3, record=True)
    positions = []
    for _ in range(6):
        positions.append(game.position)
        game.advance(10)
        game.place(game.placements()[-1])
    moves = game.replay.moves()
    assert [move.position for move in moves] == positions
    assert [move.time for move in moves] == [10, 20, 30, 40, 50, 60]
    assert pickle.loads(pickle.dumps(moves)) == moves


def test_a_hold_that_brings_a_hidden_piece_gives_the_position_after_it():
    game = mk.Game(mk.Rules(previews=0), queue="TO", seed=0, record=True)
    game.apply(Action.HOLD)
    game.apply(Action.HARD_DROP)
    (move,) = game.replay.moves()
    assert (move.position.queue, move.position.held, move.piece.kind) == (("O",), "T", "O")
    assert move.piece in move.position.placements()


@pytest.mark.parametrize("rules", ["guideline", "tetrio"])
def test_the_game_the_events_the_moves_and_the_review_agree_on_finesse(rules):
    left, right, turn = Action.LEFT, Action.RIGHT, Action.ROTATE_CW
    game, live = mk.Game(rules, queue="TTTT", seed=0, record=True), []
    for presses in [[left], [left, right, right], [turn], [turn] * 3]:
        for action in presses:
            tap(game, action)
        before = game.finesse_fault
        (lock,) = (event for event in tap(game, Action.HARD_DROP) if event.lock)
        live.append((before, lock.finesse_fault))
    faults = [False, True, False, True]
    assert live == [(fault, fault) for fault in faults]
    assert [move.finesse_fault for move in game.replay.moves()] == faults
    assert [move.finesse_fault for move in mk.search.review(game.replay, nodes=0)] == faults


def test_a_replay_of_version_2_may_place_a_piece_that_no_preview_showed():
    replay = mk.Replay.load(DATA / "version-2" / "hidden-piece.json")
    for same in [replay, mk.Replay.from_json(replay.to_json()), pickle.loads(pickle.dumps(replay))]:
        assert (str(same.play().board), same.play().held) == ("OO........\nOO........", "T")
        assert [move.piece.kind for move in same.moves()] == ["O"]
