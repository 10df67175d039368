"""A board's rows, heights, holes and mirror image, and pieces from their cells."""

import re

import pytest
from hypothesis import given

import minokit as mk
import strategies
from helpers import TSD, filled


@given(strategies.any_boards)
def test_rows_heights_and_holes_are_those_of_the_cells(board):
    cells, columns = filled(board), range(board.rules.width)
    heights = tuple(max((y + 1 for x, y in cells if x == column), default=0) for column in columns)
    assert (board.heights, board.holes) == (heights, sum(heights) - len(cells))
    assert board.rows == tuple(
        sum(1 << x for x, y in cells if y == row) for row in range(max(heights))
    )
    assert filled(mk.Board.from_rows(board.rows, board.rules)) == dict.fromkeys(cells, "X")


@given(strategies.any_boards)
def test_a_mirror_swaps_sides_and_colours(board):
    swapped, right = {"J": "L", "L": "J", "S": "Z", "Z": "S"}, board.rules.width - 1
    expected = {(right - x, y): swapped.get(kind, kind) for (x, y), kind in filled(board).items()}
    assert filled(board.mirror()) == expected


@given(strategies.any_boards)
def test_a_placement_is_found_from_its_cells_and_has_its_shape(board):
    for kind in board.rules.pieces:
        for piece in board.placements(kind):
            assert board.piece_on(kind, piece.cells[::-1], spin=piece.spin) == piece
            shape = board.rules.shape(kind, piece.rotation)
            assert tuple((piece.x + dx, piece.y + dy) for dx, dy in shape) == piece.cells


def test_finesse_is_the_usual_table_and_none_for_a_twist():
    board = mk.Board()
    assert [board.finesse(piece) for piece in board.placements("O")] == [1, 2, 2, 1, 0, 1, 2, 2, 1]
    slot = mk.Board.from_text(TSD)
    assert slot.finesse(slot.piece("T", 2, 1, 2, spin=mk.Spin.FULL)) is None


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: mk.Board.from_rows([1, 1024]), ValueError, "rows[1] must be from 0 to 1023"),
        (lambda: mk.Board.from_rows([-1]), ValueError, "rows[0] must be from 0 to 1023, not -1"),
        (lambda: mk.Board.from_rows([1] * 41), ValueError, "rows must end within 40 items"),
        (lambda: mk.Board.from_rows("XX"), TypeError, "rows[0] must be an int, not str"),
        (lambda: mk.Board().piece_on("T", [(0, 0)] * 4), mk.IllegalMoveError, "no T covers"),
        (
            lambda: mk.Board().piece_on("O", [(9, 0), (9, 1), (10, 0), (10, 1)]),
            mk.IllegalMoveError,
            "does not fit",
        ),
        (lambda: mk.Board().piece_on("T", [1]), TypeError, "each of cells must be a pair"),
        (lambda: mk.Rules("nes").shape("I3"), ValueError, 'unknown kind "I3"'),
    ],
)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()
