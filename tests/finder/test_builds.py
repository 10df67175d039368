"""Builds: reading, writing, mirroring and drawing them."""

import copy
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
from helpers import DATA
from minokit import finder
from minokit.finder import Build

GLUED = "v115@vhFRQJUGJKJJvMJTNJGBJ"
BOX = mk.Board.from_text("XXXXXX..../" * 4)
BARS = "IIII....../" * 4


def kinds(build):
    return "".join(kind for kind, _ in build.pieces)


@pytest.mark.parametrize(
    ("suffix", "wanted"),
    [
        ("", "IZLSOJ"), ("#2:5", "ZLSO"), ("#:3", "IZL"), ("#3", "LSOJ"), ("#3:", "LSOJ"),
        ("#3:-1", "LSOJ"), ("#6:6\r\n", "J"), ("#English.js", "IZLSOJ"), (" # my opener", "IZLSOJ"),
    ],
)  # fmt: skip
def test_a_page_range(suffix, wanted):
    assert kinds(Build.from_fumen(f"https://fumen.zui.jp/?{GLUED}{suffix}")) == wanted


@pytest.mark.parametrize(
    "suffix", ["#5:2", "#0", "#7", "#2:7", "#2-5", "#2:3:4", "#-1", "#" + "9" * 5000]
)
def test_a_range_that_is_not_understood_is_refused(suffix):
    with pytest.raises(mk.ParseError, match="range"):
        Build.from_fumen(GLUED + suffix)


@given(st.text("#:-0123456789 ,.²x\n", max_size=6))
def test_any_suffix_gives_consecutive_pages_or_an_error(suffix):
    try:
        build = Build.from_fumen(f"{GLUED}#{suffix}")
    except mk.ParseError:
        return
    assert kinds(build) in "IZLSOJ"


@pytest.mark.parametrize(
    "board", [BOX, mk.Board.from_text("XXXXXX..../XXXXXXXXXX/XXXXXX..../XXXXXX..../XXXXXX....")]
)
def test_every_solution_survives_its_fumen_and_its_picture_and_can_be_played(board):
    solutions = finder.path(board, "T,*p4", lines=len(board.rows)).solutions
    assert len(solutions) == 193
    for build in solutions:
        assert Build.from_fumen(build.to_fumen()) == build == build.mirror().mirror()
        assert build in Build.from_picture(build.picture)
        standing = BOX
        for piece in build.placements():
            assert piece in standing.placements(piece.kind)
            standing = standing.place(piece)
        assert standing == mk.Board()


def test_a_picture_gives_every_cut():
    fumen = mk.Board.from_text(BARS).to_fumen()
    assert Build.from_picture(fumen) == Build.from_picture(BARS)
    assert len(set(Build.from_picture(BARS))) == 2
    with pytest.raises(ValueError, match="picture of 2 different builds"):
        Build.from_fumen(fumen)
    assert kinds(Build.from_fumen(mk.Board.from_text("OO......../OOXXIIII..").to_fumen())) == "IO"


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("TTT.......", "3 cells of T cannot be cut"),
        ("SS......../SS........", "4 cells of S cannot be cut"),
        ("XXXX......", "no cells in the colours of pieces"),
        (GLUED, "one page, not 6"),
    ],
)
def test_a_picture_that_is_no_build(picture, message):
    with pytest.raises(ValueError, match=message):
        Build.from_picture(picture)


@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        ([("O", [(0, 0), (1, 0), (0, 1), (1, 1)])], "covers a filled cell"),
        ([("T", [(6, 0), (7, 0), (8, 0), (9, 0)])], "does not have that kind's shape"),
        ([("I", [(6, 0), (6, 9), (6, 20), (6, 30), (6, 31), (6, 39)])], "does not have"),
        ([("I", [])], "does not have"),
        ([("I", [(10, 0)])], "x must be from 0 to 9"),
        ([("Q", [])], "Q"),
    ],
)
def test_pieces_are_checked(pieces, message):
    with pytest.raises(ValueError, match=message):
        Build(BOX, pieces)


def test_a_floating_build_has_a_fumen_but_covers_nothing():
    (build,) = Build.from_picture("OO......../OO......../..........")
    assert Build.from_fumen(build.to_fumen()) == build
    assert finder.cover(build, "*").covered == [0]
    with pytest.raises(mk.IllegalMoveError, match="any order"):
        build.placements()


def test_a_mirror_has_the_kinds_with_the_reflected_shapes():
    assert kinds(Build.from_fumen(GLUED).mirror()) == "ISJZOL"
    rules = mk.Rules(kinds={"P": {"size": 3, "cells": [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2)]}})
    with pytest.raises(ValueError, match="no kind is the mirror image of the P"):
        Build.from_picture("PP......../PP......../P.........", rules)[0].mirror()


def test_touching_pieces_of_one_kind_are_drawn_in_different_shades():
    flat, upright = (mk.draw.svg(build) for build in Build.from_picture(BARS))
    plain = set(re.findall(r'fill="(#\w+)"', mk.draw.svg(mk.Board.from_text(BARS))))
    assert flat != upright
    assert len(set(re.findall(r'fill="(#\w+)"', flat)) - plain) == 3


def answers():
    paths = finder.path(BOX, "LLLL[JL]")
    combo = finder.ren(mk.Board.from_text("XXXXXX...."), "I")
    spins = finder.spin(mk.Board.from_text("X........./XX......../X..XXXXXXX/XX.XXXXXXX"), "IT")
    return [
        paths.solutions[0],
        finder.percent(BOX, "*p4"),
        paths,
        paths.minimal(),
        finder.cover(paths.solutions, "LLL*"),
        spins,
        combo,
    ]


def test_every_answer_draws_itself_copies_and_pickles():
    for answer in answers():
        assert answer._repr_svg_().startswith("<svg ")
        assert pickle.loads(pickle.dumps(answer)) == answer == copy.deepcopy(answer)


def test_version_1_pickles():
    build, rate, paths, fewest, coverage, spins, combo = pickle.loads(
        (DATA / "version-1" / "finder.pickle").read_bytes()
    )
    assert (kinds(build), rate.solved, len(rate.failed)) == ("LLLL", 396, 444)
    assert len(paths.minimal()) == len(fewest) == fewest.at_least == 1
    assert (coverage.total, coverage.any, kinds(spins[0]), combo[0].kind) == (7, 2, "IT", "I")
