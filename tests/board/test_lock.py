"""Boards, searches and pictures lock a piece as a game does, also at the top and over garbage."""

import pickle

import pytest

import minokit as mk
from minokit import finder, fumen, search

# A flat I fills the top row. The NES counts that row twice, and loses the bottom one.
FULL_TO_THE_TOP = "XXX....XXX/" + "XXXXXXXXX./" * 18 + "X.XXXXXXXX"


def test_a_board_clears_the_top_row_as_the_nes_does():
    board = mk.Board.from_text(FULL_TO_THE_TOP, "nes")
    bar = board.spawn("I")
    assert board.lines_cleared(bar) == 2
    assert str(board.place(bar)).splitlines() == ["XXXXXXXXX."] * 18
    assert board.place(bar).rows == mk.Position(board, "I").play(bar).board.rows
    assert finder.ren(board, "I") == [bar]
    assert fumen.from_moves(board, [bar, bar])[1].board == board.place(bar)


@pytest.mark.parametrize("rules", ["nes", "simplified"])
def test_perft_counts_the_boards_that_place_makes_near_the_top(rules, backend):
    def count(board, queue):
        return (
            sum(count(board.place(p), queue[1:]) for p in board.placements(queue[0]))
            if queue
            else 1
        )

    board = mk.Board.from_text("XX......XX/" + "XXXXXXXXX./" * 17, rules)
    assert board.perft("ILTI") == count(board, "ILTI") > 0


@pytest.fixture
def sealed():
    """A board with four rows of garbage whose holes are not known, and an O on top."""
    position = mk.Position(mk.Board(), "OI", incoming=4)
    return position.play(position.placements()[0]).board


def test_unknown_garbage_is_no_free_quad(sealed):
    assert (sealed.unknown_rows, sealed.rows[:4]) == (4, (1023,) * 4)
    for piece in sealed.placements("I"):
        assert (sealed.lines_cleared(piece), sealed.place(piece).rows[:4]) == (0, (1023,) * 4)
    assert mk.Position(sealed, "I").unknown_rows == 4
    assert finder.ren(sealed, "IT") == []
    assert search.perfect_clear(sealed, "OOOO", lines=6) is None
    with pytest.raises(ValueError, match="unknown"):
        finder.percent(sealed, "OOOO", lines=6)


def test_rows_above_unknown_garbage_clear(sealed):
    for x in range(2, 10, 2):
        sealed = sealed.place(sealed.piece("O", x, 4))
    assert (sealed.unknown_rows, sealed.rows) == (4, (1023,) * 4)


def test_unknown_rows_are_part_of_a_boards_value(sealed):
    known = sealed.replace(unknown_rows=0)
    assert (known.rows, known.unknown_rows) == (sealed.rows, 0)
    assert known != sealed
    assert known.key != sealed.key
    assert known.lines_cleared(known.placements("I")[0]) == 4
    assert pickle.loads(pickle.dumps(sealed)) == eval(repr(sealed), vars(mk)) == sealed
    assert sealed.mirror().unknown_rows == 4
    with pytest.raises(ValueError, match="unknown_rows"):
        sealed.replace(unknown_rows=7)


def test_a_game_draws_the_holes_that_its_board_does_not_know(sealed):
    board = mk.Game(board=sealed, seed=1).board
    assert board.unknown_rows == 0
    assert [row.bit_count() for row in board.rows] == [9, 9, 9, 9, 2, 2]
