"""A batch of matches plays as pairs of lone games do."""

import copy
import pickle
import threading

import numpy as np
import pytest

import minokit as mk
from helpers import DATA, snapshot
from minokit.batch import Matches

RULES = mk.Rules("tetrio", height=14, spawn_row=10, visible_rows=10)


def moves(matches):
    return [
        games.suggest(nodes=nodes) for games, nodes in zip(matches.players, (500, 0), strict=True)
    ]


def test_each_match_goes_as_two_lone_games_would():
    matches = Matches(6, RULES, seed=10)
    pairs = [
        [mk.Game(RULES, seed=games[index].seed) for games in matches.players] for index in range(6)
    ]
    while not matches.over.all():
        actions = moves(matches)
        for index, pair in enumerate(pairs):
            if not any(game.over for game in pair):
                locks = [
                    game.place(matches.players[side].piece_of(index, actions[side][index]))
                    for side, game in enumerate(pair)
                ]
                for game, lock in zip(pair, reversed(locks), strict=True):
                    for rows in lock.attacks:
                        game.receive(rows)
        step, seen = matches.place(actions), matches.observe()
        assert step.over.T.tolist() == [[game.over for game in pair] for pair in pairs]
        assert (seen["opponent_board"] == seen["board"][::-1]).all()
        for (index, pair), side in zip(list(enumerate(pairs)) * 2, [0] * 6 + [1] * 6, strict=True):
            assert snapshot(matches.players[side][index]) == snapshot(pair[side])
            assert [rows for rows in seen["attacks"][side, index] if rows] == [
                attack[0] for attack in pair[side].attacks
            ]
    assert matches.winner.tolist() == [
        -1 if first.over == second.over else int(first.over) for first, second in pairs
    ]


def forfeited():
    matches = Matches(3, RULES, seed=0)
    actions = np.array(moves(matches))
    actions[0, 1] = actions[0, 2] = actions[1, 2] = matches.mask()[0, 0].size - 1
    matches.place(actions)
    return matches


def test_a_masked_action_forfeits_until_the_match_is_reset():
    for matches in forfeited(), pickle.loads((DATA / "version-2" / "matches.pickle").read_bytes()):
        assert (matches.over.tolist(), matches.winner.tolist()) == (
            [False, True, True],
            [-1, 1, -1],
        )
        assert matches.place(moves(matches)).moved.tolist() == [[True, False, False]] * 2
        matches.reset(np.array([False, True, False]))
        assert matches.over.tolist() == [False, False, True]


def test_take_keeps_each_opponent_and_each_result():
    matches = forfeited()
    for taken in matches.take([2, 0, 1, 0]), matches.take([2, 0, 1, 0], seed=1):
        assert (taken.over.tolist(), taken.winner.tolist()) == ([1, 0, 1, 0], [-1, -1, 1, -1])
        assert [taken[-1].position(side) for side in (0, 1)] == [*map(matches[0].position, (0, 1))]
    same, other, twin = matches.take([0, 0]), matches.take([0, 0], seed=1), copy.copy(matches)
    for each in [matches, same, other, twin] * 9:
        each.place(moves(each))
    boards = [[game.board for game in match.games] for match in (*same, twin[0], *other)]
    assert [own == [game.board for game in matches[0].games] for own in boards] == [1, 1, 1, 0, 0]


def test_one_thread_may_step_while_another_pickles():
    matches, pickles = Matches(64, seed=0), []

    def step():
        for _ in range(60):
            matches.place(matches.mask().argmax(axis=2))
            matches.reset(matches.over)

    (thread := threading.Thread(target=step)).start()
    while thread.is_alive():
        pickles.append(pickle.dumps(matches))
    for stored in map(pickle.loads, pickles[:: 1 + len(pickles) // 10]):
        assert all(
            first.pieces == second.pieces for first, second in zip(*stored.players, strict=True)
        )


def test_later_attacks_are_added_to_the_eighth():
    matches = Matches(1, seed=0)
    for rows in range(1, 11):
        matches.players[1].receive([rows])
    assert matches.observe()["attacks"][:, 0].tolist() == [[0] * 8, [1, 2, 3, 4, 5, 6, 7, 27]]


def test_a_bad_action_of_the_second_player_moves_neither():
    matches = Matches(2, RULES, seed=0)
    before = pickle.dumps(matches)
    with pytest.raises(ValueError, match=r"actions\[1\]\[1\] must be"):
        matches.place([moves(matches)[0], [0, -1]])
    with pytest.raises(ValueError, match=r"shape \(2, 2\)"):
        matches.place([0, 0])
    assert pickle.dumps(matches) == before
