"""What the finder refuses, its limits, and how it agrees with the solver."""

import pytest

import minokit as mk
from helpers import after_ctrl_c
from minokit import finder

BOX = mk.Board.from_text("XXXXXX..../" * 4)
EMPTY = mk.Board()
GAPPED = mk.Rules(kinds={"G2": {"size": 3, "cells": [(1, 0), (1, 2)]}})


def well(columns, rows, rules="guideline"):
    return mk.Board.from_text(("XX" + "." * columns + "X" * (8 - columns) + "/") * rows, rules)


@pytest.mark.parametrize("ask", [finder.percent, finder.path])
@pytest.mark.parametrize(
    ("board", "pattern", "lines", "message"),
    [
        (BOX, "*p3", 4, "16 empty cells, which take 4 pieces, and the queues have 3"),
        (BOX, "*p7", 3, "4 rows high, so 6 of its cells are above the 3"),
        (BOX, "*p7", 5, "26 empty cells, which pieces of 4 cells cannot add up to"),
        (well(0, 2), "*p7", 2, "0 empty cells, so there is nothing to solve"),
        (EMPTY, "*" * 11, 4, "more than 10000000 queues of 11 pieces"),
        (EMPTY, "I" * 40, 14, "place some pieces first|at most 128 cells"),
        (EMPTY, "I", 41, "at most the board's height of 40"),
    ],
)
def test_a_question_that_counting_settles_is_an_error(ask, board, pattern, lines, message):
    with pytest.raises(ValueError, match=message):
        ask(board, pattern, lines=lines)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: finder.cover([], "*"), "there are no builds"),
        (
            lambda: finder.cover(finder.path(BOX, "IIII").solutions, "*p3"),
            "have 3 pieces, and the smallest build has 4",
        ),
        (lambda: finder.cover(finder.path(BOX, "IIII").solutions, "*!", mode="tds"), "tsd"),
        (
            lambda: finder.cover([finder.Build(EMPTY, []), finder.Build(mk.Board("nes"), [])], "*"),
            "same rules",
        ),
        (
            lambda: finder.setup(BOX, BOX, EMPTY, "*!"),
            r"fill has the cell \(0, 0\), which the board has filled",
        ),
        (lambda: finder.setup(EMPTY, EMPTY, BOX, "*!"), "fill has no cells"),
        (lambda: finder.setup(EMPTY, BOX, EMPTY, "*p5"), "24 cells, and the pieces have only 20"),
        (lambda: finder.path(well(1, 2, GAPPED), "G2", lines=2), "an empty row between its cells"),
        (lambda: finder.spin(BOX, "IOL"), "none of the pieces can spin"),
        (lambda: finder.spin(BOX, "T", height=1), "height must be from 2 to 40"),
        (lambda: finder.ren(BOX, "T" * 201), "at most 200 pieces"),
        (lambda: finder.queues("*" * 8), "5764801 queues are too many to list"),
        (lambda: finder.path(well(4, 4, mk.Rules(avalanche=True)), "*p5"), "turn avalanche off"),
        (
            lambda: finder.setup(
                EMPTY,
                mk.Board.from_text("X" * 10),
                mk.Board.from_text("XXXXXXXXXX/" * 5 + "." * 10),
                "*!,*!",
                combination=True,
            ),
            "more than 200000 solutions; make the margin smaller",
        ),
    ],
)
def test_other_refusals(ask, message):
    with pytest.raises(ValueError, match=message):
        ask()


def test_queues_are_cut_before_they_are_counted():
    assert finder.percent(BOX, "*p7,*p7,*p7").total == 2520
    assert finder.percent(BOX, "*p7", hold=False).total == 840
    assert finder.queues("[I3L3]!;I3,L3", "ultrastack") == ["I3L3", "L3I3"]


@pytest.mark.parametrize(
    ("columns", "rows", "pattern"),
    [(2, 10, "*p6"), (3, 8, "T,[SZO]!,*p3"), (4, 7, "SZS,[SZO]p2,[JLT]p2")],
)
def test_in_a_deep_well_the_search_of_moves_agrees_with_the_tilings(columns, rows, pattern):
    rate, paths = (
        ask(well(columns, rows), pattern, lines=rows) for ask in (finder.percent, finder.path)
    )
    assert 0 < rate.solved < rate.total
    assert rate.failed == paths.failed


def test_a_well_may_reach_the_spawn():
    assert str(finder.percent(well(2, 20), "TIOLJSZ,*p4", lines=20)) == "533 of 840 queues, 63.45%"


@pytest.mark.parametrize(
    "rules", ["guideline", "ultrastack", mk.Rules(spin="immobile", avalanche=True)]
)
def test_each_queue_fails_exactly_if_the_solver_finds_nothing(rules):
    board, pattern = mk.Board.from_text("XXXXX....X/XXXXXX...X/XXXXXXX..X/XXXXXX...X", rules), "*p4"
    rate = finder.percent(board, pattern)
    assert rate.failed == [
        queue
        for queue in finder.queues(pattern, rules)
        if not mk.search.perfect_clear(board, queue)
    ]
    assert mk.search.perfect_clear_rate(board, pattern) == (rate.solved, rate.total)


def test_many_queues_are_taken_in_chunks_with_the_same_result():
    few = finder.path(BOX, "T,*p4").solutions
    counts = [finder.cover(few[:3], pattern).covered for pattern in ("T,*p4", "T,*p4,*p3")]
    assert counts[1] == [210 * count for count in counts[0]]
    whole = finder.path(BOX, "*p5")
    parts = [finder.path(BOX, f"{kind},[^{kind}]p4") for kind in "IJLOSTZ"]
    assert sum(whole.covered) == sum(sum(part.covered) for part in parts)


def test_the_fewest_solutions_cover_every_solved_queue():
    paths = finder.path(BOX, "T,*p4")
    paths.solutions.reverse()
    fewest = paths.minimal()
    assert (len(fewest), fewest.is_proven, len(paths.undominated())) == (36, True, 52)
    assert finder.cover(fewest, "T,*p4").any == paths.solved


def test_an_answer_that_is_not_proven_says_so():
    paths = finder.path(well(4, 6), "*p7", lines=6)
    with pytest.warns(RuntimeWarning, match="not proven fewest"):
        fewest = paths.minimal(seconds=0)
    assert (fewest.is_proven, "not proven" in fewest._repr_svg_()) == (False, True)
    assert finder.cover(fewest, "*p7").any == 5040


def test_minimal_names_its_extra(monkeypatch):
    monkeypatch.setattr(finder._set_cover, "find_spec", lambda _: None)
    with pytest.raises(ImportError, match=r"minokit\[finder\]"):
        finder.path(BOX, "IIII").minimal()


def test_spin_finds_the_spins_of_any_kind():
    board = mk.Board.from_text("XX......../X..XXXXXXX/XX.XXXXXXX", "ultrastack")
    builds = finder.spin(board, "L3,O,I3", lines=1)
    assert {build.placements()[-1].kind for build in builds} >= {"L3"}


def test_progress_rises_to_its_end_and_can_stop_the_search():
    told = []
    finder.percent(EMPTY, "IOSLJZT,*p4", progress=lambda *steps: told.append(steps))
    assert (told == sorted(told), told[-1]) == (True, (1000, 1000))
    with pytest.raises(ZeroDivisionError):
        finder.percent(EMPTY, "*p7,*p4", progress=lambda *_: 1 / 0)


@pytest.mark.parametrize(
    "call",
    [
        "percent(empty, '*p7,*p4', threads=2)",
        "percent(empty, '*p7,*p4;*p4,*p7')",
        "path(empty, '*p7,*p4')",
        "path(mk.Board.from_text('XXXXXX..../' * 6), '*p7', lines=6).minimal(seconds=1e6)",
        "cover(mk.finder.Build.from_picture('IIII......') * 100_000, '*p7,*p4')",
        "spin(mk.Board('tetrio'), '*!,*!', height=8)",
    ],
)
def test_ctrl_c_stops_each_search(call):
    assert after_ctrl_c(f"mk.finder.{call}") == "stopped\n"
