"""`moves`: only the placements that hard drops, or play at 20G, can reach."""

import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
from helpers import TSD, filled, follow, outcome
from minokit import Action
from reference import board as reference
from strategies import boards, randoms

restricted = st.sampled_from(["hard-drop", "20g"]).flatmap(lambda moves: boards(moves=moves))


@given(restricted, st.sampled_from("IJLOSTZ"))
def test_placements_are_the_models_and_some_of_the_unrestricted_ones(board, kind):
    model, found = reference.Board(board.rules, filled(board)), board.placements(kind)
    assert {*map(outcome, found)} == model.placements(model.spawn(kind)).keys()
    assert {*found} <= {*board.replace(rules=board.rules.replace(moves="all")).placements(kind)}


@given(restricted, randoms)
def test_a_path_keeps_to_the_moves_and_locks_its_piece(board, rng):
    start = board.spawn(rng.choice("IJLOSTZ"))
    for placement in board.placements(start) if start else []:
        path = board.path(placement)
        assert outcome(follow(board, start, path)) == outcome(placement)
        for count, action in enumerate(path[:-1]):
            is_drop = action in (Action.SOFT_DROP, Action.SONIC_DROP)
            is_airborne = board.move(follow(board, start, path[:count]), Action.SOFT_DROP)
            assert is_drop == (board.rules.moves == "20g" and bool(is_airborne))


def test_at_20g_a_piece_cannot_cross_a_well_or_climb_a_wall(backend):
    board = mk.Board.from_text(".......X../" * 2 + "X..XXXXXXX/" * 2, mk.Rules(moves="20g"))
    assert [piece.cells[0] for piece in board.placements("O")] == [
        (1, 0),
        *[(x, 2) for x in (2, 3, 4, 5)],
    ]


def test_a_kind_may_have_moves_of_its_own():
    rules = mk.Rules(moves="hard-drop", kinds={"T": {"moves": "all"}})
    board = mk.Board.from_text(TSD, rules)
    assert [board.count_placements(kind) for kind in "TL"] == [38, 34]
    assert rules == mk.Rules.from_toml(rules.to_toml()) == pickle.loads(pickle.dumps(rules))


def test_games_searches_and_batches_follow_them():
    board = mk.Board.from_text(TSD, mk.Rules(moves="hard-drop", hold=False))
    game, offered = mk.Game(board=board, queue="T"), board.placements("T")
    double = max(mk.Board.from_text(TSD).placements("T"), key=board.lines_cleared)
    with pytest.raises(mk.IllegalMoveError):
        game.place(double)
    assert {*mk.search.suggest(game)} == {*game.position.placements()} == {*offered}
    assert board.perft("TOI") == sum(board.place(piece).perft("OI") for piece in offered)
    assert len(mk.batch.placements([board] * 40, "T" * 40).lines) == 40 * len(offered)


def test_real_time_keys_do_not_follow_them():
    game = mk.Game(mk.Rules(moves="20g"), queue="O")
    heights = [game.advance(1000) and game.piece.y for _ in range(3)]
    assert [above - below for above, below in pairwise(heights)] == [1, 1]


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(mk.RulesError, match="choose from all, hard-drop, 20g"):
        mk.Rules(moves="harddrop")
