"""What learning code needs of a batch: forecasts, features, small spaces, copies and a teacher."""

import pickle
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import TSD, game_on, snapshot
from minokit import batch
from minokit.batch import DT_FEATURES, Games
from reference import features

SMALL = mk.Rules("simplified", visible_rows=10)


@st.composite
def games_in_play(draw):
    """A game under any rules, part of the way through, often with garbage waiting."""
    rng = draw(strategies.randoms)
    if rng.random() < 0.4:
        game = draw(strategies.games())
    else:
        make = strategies.random_custom_rules if rng.random() < 0.2 else strategies.random_rules
        rules = make(rng).replace(
            moves=rng.choice(["all", "hard-drop", "hard-drop", "20g"]),
            previews=rng.choice([0, 1, 5]),
            clutch=rng.random() < 0.5,
            top={name: type(usual)(rng.random() < 0.3) for name, usual in mk.Rules().top.items()},
            score={"limit": rng.choice([0, 150])},
            garbage={"cap": rng.choice([0, 2])},
            levels={"line_goal": rng.choice([0, 0, 2])},
        )
        game = mk.Game(board=strategies.random_stack(rng, rules), seed=rng.randrange(99))
    strategies.play(game, strategies.random_calls(rng, rng.choice([0, 3, 30])))
    game.receive(rng.choice([0, 0, 1, 3, 12]))
    return game


@given(games_in_play())
def test_every_forecast_is_what_playing_it_does(game):
    games = Games.from_games([game])
    found = games.placements()
    assert found.action.tolist() == np.flatnonzero(games.mask()).tolist()
    assert [*map(list, games.legal_actions())] == [[0, len(found)], list(found.action)]
    for row, action in enumerate(found.action):
        piece, copy = games.piece_of(0, action), game.copy()
        assert (games.action_of(0, piece), piece.x, piece.y, piece.spin) == (
            action,
            found.x[row],
            found.y[row],
            found.spin[row],
        )
        lock = copy.place(piece)
        names = ["lines", "attack", "sent", "score", "combo", "back_to_back"]
        assert [getattr(found, name)[row] for name in names] == [
            getattr(lock, name) for name in names
        ]
        assert found.over[row] == game.position.play(piece, ms=0).over
        if not lock.attack:
            assert found.entering[row] == game.incoming - copy.incoming
        if not found.entering[row]:
            assert (found.boards[row] == batch.to_array(copy.board)).all()
            assert tuple(found.heights[row]) == copy.board.heights


@given(games_in_play())
def test_each_rotation_and_column_of_a_hard_drop_has_one_action_the_highest(game):
    games = Games.from_games([game])
    listed = [games.piece_of(0, action) for action in games.placements().action]
    every = game.placements()
    if game.rules.moves == "hard-drop":
        assert games.action_shape == (1 + game.rules.hold, 1, 4, game.rules.width, 1)
        highest = {}
        for piece in sorted(every, key=lambda piece: (piece.y, -piece.spin)):
            highest[piece.kind, piece.rotation, piece.x] = piece
        assert (set(listed), len(listed)) == (set(highest.values()), len(highest))
    else:
        assert listed == every


def papers_features(board):
    own = features.of_position(mk.Position(board, ""))
    return [own[name] for name in ("deep_wells", "cells_over_holes", "diversity")]


@given(strategies.any_boards)
def test_the_papers_features_follow_their_definitions(board):
    names, kind = ["deep_wells", "cells_over_holes", "diversity"], board.rules.pieces[0]
    assert batch.features([board], features=names).tolist() == [papers_features(board)]
    found, usual = batch.placements([board], kind, features=names), batch.placements([board], kind)
    afters = [batch.from_array(array, board.rules) for array in found.boards]
    assert found.features[:5].tolist() == [papers_features(after) for after in afters[:5]]
    assert (batch.features(afters, board.rules)[:, 2:] == usual.features[:, 2:]).all()
    assert (
        batch.placements([board], kind, features=batch.FEATURES[::-1]).features
        == usual.features[:, ::-1]
    ).all()


@pytest.mark.parametrize("rules", ["tetrio", "nes", "simplified"])
def test_the_legal_actions_of_many_games_are_their_masks(backend, rules):
    games = Games(600, rules, seed=0, threads=2)
    for _ in range(25):
        (starts, actions), mask = games.legal_actions(), games.mask()
        assert (np.diff(starts) == mask.sum(axis=1)).all()
        assert (actions == np.nonzero(mask)[1]).all()
        games.place(mask.argmax(axis=1))
    assert (starts[0], 0 in np.diff(starts)) == (0, True)


def test_the_simplified_game():
    assert (SMALL.visible_rows, SMALL.height, Games(1, SMALL).action_shape) == (
        10,
        15,
        (1, 1, 4, 10, 1),
    )
    board = mk.Board.from_text("XXXXXXXXX./" * 3 + "XXXXXXXX.X/" * 7, SMALL)
    assert [board.count_placements(kind) for kind in "IJLOSTZ"] == [17, 34, 34, 9, 17, 34, 17]
    game = mk.Game(board=board, queue="I", seed=0)
    lock = game.place(board.piece_on("I", [(9, y) for y in range(7, 11)]))
    assert (lock.lines, game.over, len(game.board.rows)) == (0, True, 11)
    game = game_on("XXXXXXXXX./" * 10, SMALL, queue="I")
    game.place(min(game.placements(), key=lambda piece: piece.y))
    assert (game.score, game.lines, game.over, game.queue) == (4, 4, False, ())


def test_the_default_features_stay_and_best_has_rows():
    assert (len(batch.FEATURES), len(DT_FEATURES)) == (11, 9)
    found = batch.placements(
        [mk.Board(), mk.Board.from_text("....X...../" * 22), mk.Board()], "OOI", features=[]
    )
    values = -np.abs(found.x - 3)
    assert found.features.shape == (26, 0)
    assert found.best_rows(values).tolist() == [3, -1, 11]
    assert found.best(values).tolist() == [found.action[3], 0, found.action[11]]
    assert pickle.loads(pickle.dumps(found)).over.tolist() == [False] * 26


@pytest.mark.parametrize("rules", ["tetrio", SMALL])
def test_take_copies_games_or_draws_their_futures_anew(rules):
    games = Games(5, rules, seed=0)
    games.place(games.suggest(nodes=0))
    games.receive([2] * 5)
    before, indices = list(map(snapshot, games)), [4, 0, -1, 4]
    for seed in (None, 7):
        taken = games.take(indices, seed=seed)
        lone = [
            games[index].copy(seed=None if seed is None else taken[n].seed)
            for n, index in enumerate(indices)
        ]
        for _ in range(12):
            assert all(
                (array == Games.from_games(lone).observe()[key]).all()
                for key, array in taken.observe().items()
            )
            actions = taken.suggest(nodes=0)
            for index, game in enumerate(lone):
                if not game.over:
                    game.place(taken.piece_of(index, actions[index]))
            taken.place(actions)
        assert list(map(snapshot, taken)) == list(map(snapshot, lone))
        assert (taken[0].board == taken[3].board) == (seed is None)
    assert list(map(snapshot, games)) == before


def test_a_game_is_put_in_as_a_copy():
    games, game = Games(3, seed=0), game_on(TSD, queue="T")
    games[-2] = game
    assert games.observe()["board"][1, 0].sum() == 9
    assert games.place(games.suggest()).attack[1] == 4
    assert (game.lines, games[1].lines) == (0, 2)


def test_the_teacher_is_the_bot():
    games = Games(6, "tetrio", seed=0, threads=2)
    games[2] = game_on("....X...../" * 30, "tetrio")
    found, values, actions = games.placements(), games.analyse(nodes=700), games.suggest(nodes=700)
    for index, game in enumerate(games):
        plans, rows = mk.search.analyse(game, nodes=700), slice(*found.starts[index : index + 2])
        wanted = {games.action_of(index, plan.moves[0]): np.float32(plan.value) for plan in plans}
        assert dict(zip(found.action[rows], values[rows], strict=True)) == wanted
        assert actions[index] == next(iter(wanted), 0)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda games: games.placements(features=["hole"]),
            ValueError,
            "'hole'; choose from landing_height",
        ),
        (lambda games: games.placements(features="holes"), TypeError, "a list of names"),
        (lambda games: games.take([0, 3, 9]), IndexError, "indices[1] is 3"),
        (lambda games: games.take([]), ValueError, "indices must have the shape"),
        (lambda games: games.take([True, False]), TypeError, "indices[0] must be an int"),
        (lambda games: games.__setitem__(3, games[0]), IndexError, "from 0 to 2"),
        (lambda games: games.__setitem__(0, mk.Game("nes")), mk.RulesError, "other rules"),
        (
            lambda games: games.piece_of(1, 39),
            mk.IllegalMoveError,
            "action 39 is no placement of game 1",
        ),
        (
            lambda games: games.action_of(1, games[1].piece),
            mk.IllegalMoveError,
            "no action of game 1",
        ),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, error, message):
    games = Games(3, seed=0)
    with pytest.raises(error, match=re.escape(message)):
        call(games)
    assert list(map(snapshot, games)) == list(map(snapshot, Games(3, seed=0)))
