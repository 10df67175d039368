"""Bad input gets a clear error, changes nothing, and never panics or hangs."""

import itertools
import re

import pytest

import minokit as mk
from helpers import TSD, game_on, snapshot
from minokit import Action, IllegalMoveError, ParseError, Rotation, RulesError, Spin

BOARD = mk.Board.from_text(TSD)
T = BOARD.spawn("T")
FAR = mk.Board(mk.Rules(width=32, height=64)).piece("T", 30, 60)
NAN = float("nan")
CYCLE = []
CYCLE += [CYCLE, CYCLE]

MISTAKES = [
    (
        lambda g: mk.Board("guidline"),
        RulesError,
        "choose from guideline, jstris, tetrio, tetrio-s1",
    ),
    (lambda g: mk.Board(3), TypeError, "rules must be a Rules or a preset's name, not int"),
    (lambda g: mk.Rules(colour=1), RulesError, "choose from rotation, half_turn"),
    (lambda g: mk.Rules(rotation="sega"), RulesError, "choose from srs, srs+, nes"),
    (lambda g: mk.Rules(width="10"), TypeError, "width: expected a whole number"),
    (lambda g: mk.Rules(width=10**30), RulesError, "width is out of range"),
    (lambda g: mk.Rules(pieces={"T", "I"}), TypeError, "pieces must be"),
    (lambda g: mk.Rules(pieces=CYCLE), RulesError, "pieces: is larger or nested deeper"),
    (lambda g: mk.Rules("nes", pieces="I3"), RulesError, 'unknown kind "I3"'),
    (lambda g: BOARD.placements("Q"), ValueError, "choose from I, J, L, O, S, T, Z, I3, L3"),
    (lambda g: BOARD.placements(4), TypeError, "or a Piece, not int"),
    (lambda g: mk.Board.from_text(TSD + "/XX"), ParseError, "row 4 has 2 cells"),
    (lambda g: mk.Board.from_text("X........./" * 41), ParseError, "row 41 is one too many"),
    (lambda g: mk.Board.from_text("XX..?....."), ParseError, "row 1, column 5"),
    (lambda g: BOARD[-1, 0], IndexError, "(-1, 0) is off the board"),
    (lambda g: BOARD[0, 40], IndexError, "y from 0 to 39"),
    (lambda g: BOARD[10**5000, 0], IndexError, "x is out of range: a number of 16610 bits"),
    (lambda g: BOARD[3], TypeError, "a pair (x, y)"),
    (lambda g: list(BOARD), TypeError, "not iterable"),
    (lambda g: BOARD.replace({(10, 0): None}), IndexError, "(10, 0) is off the board"),
    (lambda g: BOARD.replace(rules=mk.Rules(width=4)), RulesError, "cannot hold the X at (4, 0)"),
    (lambda g: BOARD.piece("T", 1, 0), IllegalMoveError, "(0, 0) is filled"),
    (lambda g: BOARD.piece("T", 260, 10), IllegalMoveError, "T at (260, 10)"),
    (lambda g: BOARD.piece("T", 4, -(2**70)), IllegalMoveError, "y is out of range"),
    (lambda g: BOARD.piece("T", 4.0, 9), TypeError, "x must be an int, not float"),
    (lambda g: BOARD.piece("T", 4, 9, 4), ValueError, "unknown rotation 4; choose from 0 (SPAWN)"),
    (
        lambda g: BOARD.piece("T", 4, 9, Action.RIGHT),
        TypeError,
        "member of Rotation or an int, not Action",
    ),
    (lambda g: BOARD.piece("T", 4, 9, spin=True), TypeError, "not bool"),
    (lambda g: BOARD.move(T, Action.HOLD), ValueError, "HOLD is not a move on a board"),
    (lambda g: BOARD.move(FAR, 0), IllegalMoveError, "does not fit on the board"),
    (lambda g: BOARD.place(FAR), IllegalMoveError, "x runs from 0 to 9"),
    (
        lambda g: mk.Board("nes").place(BOARD.spawn("I3")),
        IllegalMoveError,
        "not a piece of this board's rules",
    ),
    (lambda g: BOARD.path(T), IllegalMoveError, "it rests on nothing"),
    (lambda g: BOARD.path(BOARD.piece("T", 2, 1, 2)), IllegalMoveError, "with the spin NONE"),
    (lambda g: BOARD.path(T, start=BOARD.spawn("I")), IllegalMoveError, "another kind, I"),
    (lambda g: BOARD.path(T, actions=itertools.repeat(0)), ValueError, "actions must end"),
    (lambda g: BOARD.perft("T?"), ParseError, "piece 2 of the queue"),
    (lambda g: BOARD.perft("T" * 65), ValueError, "at most 64 pieces"),
    (lambda g: BOARD.perft("T", 0), ValueError, "threads must be 1 or more, not 0"),
    (lambda g: mk.Game(queue=itertools.cycle("TI")), ValueError, "at most 1000000 pieces"),
    (lambda g: mk.Game(queue={"T", "I"}), TypeError, "not set"),
    (lambda g: mk.Game("tetrio", board=BOARD), RulesError, "its board's are 'guideline'"),
    (lambda g: mk.Game(seed=2**64), ValueError, "from -2**63 to 2**64 - 1"),
    (lambda g: mk.Game(seed="1"), TypeError, "seed must be an int, not str"),
    (lambda g: mk.Handling(das=-1), ValueError, "das: must be from 0"),
    (lambda g: mk.Handling(soft_drop_factor=2, soft_drop_interval=2), ValueError, "not both"),
    (lambda g: g.apply(Rotation.LEFT), TypeError, "not Rotation"),
    (lambda g: g.press("LEFT"), TypeError, "action must be a member of Action"),
    (lambda g: g.release(11), ValueError, "unknown action 11"),
    (lambda g: g.advance(NAN), ValueError, "not NaN"),
    (lambda g: g.advance(-1), ValueError, "not -1"),
    (lambda g: g.advance(10**400), ValueError, "ms is out of range"),
    (
        lambda g: g.place(BOARD.piece("I", 6, 1, spin=Spin.FULL)),
        IllegalMoveError,
        "with the spin FULL",
    ),
    (lambda g: g.place(BOARD.placements("O")[0]), IllegalMoveError, "only T or I can be played"),
    (lambda g: g.place(FAR), IllegalMoveError, "does not fit"),
    (lambda g: g.add_garbage(1, 10), ValueError, "hole must be from 0 to 9, not 10"),
    (lambda g: g.receive(-1), ValueError, "rows must be from 0"),
]


@pytest.mark.parametrize(("call", "error", "message"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_a_mistake_is_named_and_changes_nothing(call, error, message):
    game = game_on(TSD, queue="TI", record=True)
    before = snapshot(game), game.replay
    with pytest.raises(error, match=re.escape(message)) as raised:
        call(game)
    assert raised.type is error
    assert (snapshot(game), game.replay) == before


def test_the_errors_are_value_errors():
    assert all(
        issubclass(error, ValueError) for error in (RulesError, ParseError, IllegalMoveError)
    )
