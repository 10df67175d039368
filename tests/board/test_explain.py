"""`Board.explain` agrees with `Board.move`."""

import pickle

import pytest
from hypothesis import given

import minokit as mk
from helpers import TSD
from minokit import Action, Spin
from strategies import SPIN_RULES, any_boards, randoms, wander

TURNS = [Action.ROTATE_CW, Action.ROTATE_CCW, Action.ROTATE_180]


def test_a_t_spin_double():
    board = mk.Board.from_text(TSD)
    turn = board.explain(board.piece("T", 2, 1, 1), Action.ROTATE_CW)
    assert turn.kicks == ((0, 0), (1, 0), (1, -1), (0, 2), (1, 2))
    assert (turn.fitted, turn.tests[0]) == (0, ((1, 1), (2, 0), (2, 1), (3, 1)))
    assert (set(turn.corners[:2]), set(turn.corners[2:])) == ({(1, 0), (3, 0)}, {(1, 2), (3, 2)})
    assert set(turn.filled_corners) == {(1, 0), (3, 0), (1, 2)}
    assert turn.blocked == ((-1, 0), (1, 0), (0, 1))
    assert list(turn.spins) == SPIN_RULES
    assert [rule for rule, spin in turn.spins.items() if spin is not Spin.FULL] == ["none"]
    assert {pickle.loads(pickle.dumps(turn))} == {turn}


def test_a_turn_that_fails():
    board = mk.Board.from_text("/".join([".XXXXXXXXX"] * 8))
    turn = board.explain(board.piece("I", -1, 1, 1), Action.ROTATE_CW)
    assert (len(turn.tests), turn.fitted, turn.piece) == (5, None, None)
    assert (turn.corners, turn.blocked, turn.spins) == ((), (), {})


def test_only_a_turn_of_a_piece_that_fits_is_explained():
    piece = mk.Board().piece("T", 4, 0)
    with pytest.raises(ValueError, match="LEFT"):
        mk.Board().explain(piece, Action.LEFT)
    with pytest.raises(mk.IllegalMoveError):
        mk.Board.from_text(TSD).explain(piece, Action.ROTATE_CW)


@given(any_boards, randoms)
def test_it_agrees_with_move_under_every_spin_rule(board, rng):
    def is_free(cell):
        x, y = cell
        return 0 <= x < board.rules.width and 0 <= y < board.rules.height and not board[cell]

    boards = {rule: board.replace(rules=board.rules.replace(spin=rule)) for rule in SPIN_RULES}
    piece = wander(board, rng)
    for start in [piece, *rng.choices(board.placements(piece), k=8)]:
        for action in TURNS:
            turn = board.explain(start, action)
            fitting = [index for index, cells in enumerate(turn.tests) if all(map(is_free, cells))]
            assert turn.piece == board.move(start, action)
            assert turn.fitted == min(fitting, default=None)
            if not turn.piece:
                continue
            assert turn.piece.cells == turn.tests[turn.fitted]
            assert turn.spins == {
                rule: ruled_board.move(start, action).spin for rule, ruled_board in boards.items()
            }
            assert set(turn.filled_corners) == {cell for cell in turn.corners if not is_free(cell)}
            assert turn.blocked == tuple(
                (dx, dy)
                for dx, dy in [(-1, 0), (1, 0), (0, 1)]
                if not all(is_free((x + dx, y + dy)) for x, y in turn.piece.cells)
            )
