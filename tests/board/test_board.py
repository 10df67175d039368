"""Making, comparing and changing boards and their pieces."""

import pytest

import minokit as mk
from helpers import TSD
from minokit import Rotation, Spin


def test_a_piece():
    piece = mk.Board().piece("I", 4, 7, 1, spin=2)
    assert (piece.kind, piece.x, piece.y) == ("I", 4, 7)
    assert piece.rotation is Rotation.RIGHT
    assert piece.spin is Spin.FULL
    assert piece.cells == ((5, 6), (5, 7), (5, 8), (5, 9))
    assert piece != mk.Board().piece("I", 4, 7, 1)
    assert piece != mk.Board().piece("I", 5, 7, 3, spin=2)
    assert {piece} == {mk.Board("nes").piece("I", 4, 7, 1, spin=2)}
    with pytest.raises(AttributeError):
        piece.x = 0


def test_a_piece_is_judged_as_not_turned():
    assert mk.Board.from_text(TSD).piece("T", 2, 1, 2).spin == Spin.NONE
    assert mk.Board.from_text(TSD, mk.Rules(spin="immobile")).piece("T", 2, 1, 2).spin == Spin.FULL


def test_a_board_compares_by_rules_and_colour_and_its_key_by_occupancy():
    grey, coloured = mk.Board.from_text("XX........"), mk.Board.from_text("T3........")
    assert (coloured[0, 0], coloured[1, 0], coloured[2, 0], grey[0, 0]) == ("T", "I3", None, "X")
    assert grey != coloured
    assert grey != grey.replace(rules="jstris")
    assert isinstance(grey.key, bytes)
    assert grey.key == coloured.key == grey.replace(rules="jstris").key != mk.Board().key
    assert coloured.replace({(0, 0): "X", (1, 0): "X", (9, 39): None}) == grey


def test_text_may_be_indented_and_in_either_case():
    text = "\ufeff\r\n  xx........\r\n\tX...XXXXXX  \r\n\r\n  XX.XXXXXXX\r\n"
    assert mk.Board.from_text(text) == mk.Board.from_text(TSD)


def test_full_rows_stay_until_the_next_lock():
    board = mk.Board.from_text("XXXXXXXXXX")
    floating = board.piece("O", 0, 5)
    assert (str(board), board.lines_cleared(floating)) == ("XXXXXXXXXX", 1)
    assert board.place(floating) == mk.Board().place(mk.Board().piece("O", 0, 4))


def test_replace_can_change_cells_and_rules_at_once():
    narrow = mk.Board.from_text("3........X").replace(
        {(9, 0): None, (0, 0): "T"}, rules=mk.Rules("nes", width=4)
    )
    assert str(narrow) == "T..."


def test_a_blocked_spawn_has_no_placements():
    board = mk.Board().replace({(4, 20): "X"})
    assert (board.spawn("T"), board.placements("T"), board.perft("T"), board.perft("")) == (
        None,
        [],
        0,
        1,
    )
    assert mk.Game(board=board).over
