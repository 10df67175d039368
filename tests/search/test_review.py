"""The bot's review of a recorded game."""

import pickle

import pytest

import minokit as mk
import tetrio_files
from helpers import game_on, tap
from minokit import Action

WELL = "XXXXXXXXX./" * 4


def test_each_piece_has_the_position_that_its_player_chose_from():
    game, positions, locks = mk.Game("tetrio", seed=3, record=True), [], []
    for number in range(30):
        game.receive(number % 7 == 0)
        positions.append(game.position)
        locks.append(game.place(mk.search.suggest(game, nodes=3000)[0]))
    moves = mk.search.review(game.replay, nodes=3000)
    assert [(move.position, move.lock) for move in moves] == [*zip(positions, locks, strict=True)]
    assert {(move.loss, move.best == move.played, move.finesse_fault) for move in moves} == {
        (0, True, False)
    }
    assert pickle.loads(pickle.dumps(moves)) == moves


def test_a_real_time_game_has_a_move_for_each_lock():
    replay = tetrio_files.games(1)[1].replay
    moves, locks = mk.search.review(replay), [event for event in replay.events() if event.lock]
    assert [(move.time, move.played) for move in moves] == [(e.time, e.piece) for e in locks]
    for move in moves:
        assert move.board.key == move.position.board.key
        assert move.best in [move.played, *move.position.placements()]
        assert (move.loss > 0) == (move.best != move.played)
    assert 0 < sum(move.loss > 0 for move in moves) < len(moves)


@pytest.mark.parametrize(("queue", "weights"), [("IOOOOO", {}), ("IOSZLJ", None)])
def test_a_worse_move_loses_more_and_one_that_ends_the_game_loses_most(queue, weights):
    def loss(text, *keys):
        game = game_on(text, queue=queue, record=True)
        for key in [*keys, Action.HARD_DROP]:
            game.apply(key)
        return mk.search.review(game.replay, weights=weights)[0].loss

    assert loss(WELL, Action.ROTATE_CW, Action.DAS_RIGHT) == 0
    assert 0 < loss(WELL, Action.DAS_LEFT) < loss(WELL, Action.DAS_RIGHT) < 100
    assert loss(WELL * 5) == 100


@pytest.mark.parametrize(
    ("keys", "is_fault"),
    [("LEFT", False), ("LEFT LEFT RIGHT", True), ("LEFT RIGHT HOLD LEFT", False)],
)
def test_a_finesse_fault_is_a_press_too_many_since_the_piece_came(keys, is_fault):
    game = mk.Game(queue="OO", record=True)
    for key in [*keys.split(), "HARD_DROP"]:
        tap(game, Action[key])
    assert [move.finesse_fault for move in mk.search.review(game.replay)] == [is_fault]


def test_a_goal_within_reach_does_not_swamp_the_loss():
    def loss(goal):
        game = game_on(WELL, mk.Rules(levels={"line_goal": goal}), queue="IOOOOO", record=True)
        game.apply(Action.HARD_DROP)
        return mk.search.review(game.replay)[0].loss

    assert loss(4) == loss(0) < 100


def test_a_hold_for_a_piece_that_could_not_be_seen_loses_nothing():
    game = mk.Game(mk.Rules(previews=0), queue="OI", record=True)
    game.place(game.placements()[-1])
    assert [move.loss for move in mk.search.review(game.replay)] == [0]


def test_progress_is_told_and_can_stop_it():
    told, replay = [], tetrio_files.games(1)[0].replay
    count = len(mk.search.review(replay, nodes=0, progress=lambda *counts: told.append(counts)))
    assert told == [(done, count) for done in range(1, count + 1)]
    with pytest.raises(ZeroDivisionError):
        mk.search.review(replay, progress=lambda done, _: done / 0)
    with pytest.raises(TypeError, match="replay must be a Replay, not Game"):
        mk.search.review(mk.Game())
