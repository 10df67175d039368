"""Which queues a build covers, saves, and minimal sets."""

import pickle
from collections import Counter

import pytest

import minokit as mk
from helpers import TSD
from minokit import finder

BOX = mk.Board.from_text("XXXXXX..../" * 4)
GLUED = "v115@vhFRQJUGJKJJvMJTNJGBJ"


@pytest.fixture(scope="module")
def paths():
    return finder.path(BOX, "T,[ILO]p2,*p3")


def saves_by_queue(paths):
    """Return the solutions that leave each kind over, for each queue that is solved."""
    found = {}
    for index, build in enumerate(paths.solutions):
        for queue in paths.queues_of(index):
            (left,) = Counter(queue) - Counter(kind for kind, _ in build.pieces)
            found.setdefault(queue, {}).setdefault(left, set()).add(build)
    return found


def test_a_solutions_queues_are_those_that_cover_it_one_by_one(paths):
    queues = finder.queues("T,[ILO]p2,*p2")
    for index in (0, 7, -1):
        build = paths.solutions[index]
        assert paths.queues_of(index) == [own for own in queues if finder.cover(build, own).any]
    assert [len(paths.queues_of(n)) for n in range(len(paths.solutions))] == paths.covered
    assert sorted([*saves_by_queue(paths), *paths.failed]) == sorted(queues)
    with pytest.raises(ValueError, match="index must be from"):
        paths.queues_of(len(paths.solutions))


@pytest.mark.parametrize(
    ("wanted", "counting"),
    [
        ("T", lambda saves: saves & {"T"}),
        ("t || i", lambda saves: saves & {"T", "I"}),
        ("S&&Z", lambda saves: {"S", "Z"} if {"S", "Z"} <= saves else set()),
        ("!O", lambda saves: set() if "O" in saves else saves),
        ("^O", lambda saves: saves - {"O"}),
        ("L&&!(S||Z)", lambda saves: set() if saves & {"S", "Z"} else saves & {"L"}),
        ("T||S&&Z", lambda saves: saves & {"T"} | ({"S", "Z"} if {"S", "Z"} <= saves else set())),
    ],
)
def test_saving_keeps_the_solutions_that_make_a_wanted_save(paths, wanted, counting):
    expected = {
        (queue, build)
        for queue, saves in saves_by_queue(paths).items()
        for kind in counting({*saves})
        for build in saves[kind]
    }
    saving = pickle.loads(pickle.dumps(paths.saving(wanted)))
    pairs = enumerate(saving.solutions)
    assert {(queue, build) for n, build in pairs for queue in saving.queues_of(n)} == expected != {}
    assert (
        saving.solved == len({queue for queue, _ in expected}) == saving.total - len(saving.failed)
    )
    assert saving.covered == sorted(saving.covered, reverse=True)


def test_a_minimal_set_for_a_save_is_in_the_order_that_adds_most(paths):
    saving = paths.saving("T")
    assert saving.solved == paths.saves["T"]
    fewest = saving.minimal()
    left = [{*saving.queues_of(saving.solutions.index(build))} for build in fewest]
    so_far = set()
    for count in fewest.cumulative:
        assert count == max(len(so_far | queues) for queues in left)
        so_far |= left.pop(0)
    assert (len(so_far), fewest.is_proven, len(fewest) > 1) == (saving.solved, True, True)


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ("", "needs a kind of piece in place of the end"),
        ("T||", "in place of the end"),
        ("(T", r"needs '\)'"),
        ("Q", "in place of 'Q'"),
        ("/T/", "in place of '/'"),
        ("TI", "leaves one piece over"),
        ("(" * 5000, "at most 200 characters"),
    ],
    ids=range(7),
)
def test_a_save_that_cannot_be_read_is_named(paths, wanted, words):
    with pytest.raises(mk.ParseError, match=words):
        paths.saving(wanted)


def test_saving_needs_a_piece_to_be_left_over():
    with pytest.raises(ValueError, match="no piece is left over"):
        finder.path(BOX, "*p4").saving("T")


def test_a_cover_has_its_queues_its_failures_and_a_minimal_set():
    build = finder.Build.from_fumen(GLUED)
    found = finder.cover([build, build, build.mirror()], "*!")
    first, second, mirror = ({*found.queues_of(index)} for index in range(3))
    assert (len(first), first == second, len(first | mirror)) == (1680, True, 2380)
    assert {*found.failed} == {*finder.queues("*!")} - first - mirror
    assert (found.minimal(), found.minimal().cumulative) == ([build, build.mirror()], [1680, 2380])
    assert finder.cover(build, "OOOOOO").minimal() == []


@pytest.mark.parametrize(("mode", "count"), [("2l", 1), ("3l", 0), ("3l-or-pc", 1)])
def test_a_small_clear_may_be_allowed_if_it_empties_the_board(mode, count):
    (build,) = finder.Build.from_picture("XXXXXXXXOO/XXXXXXXXOO")
    (roofed,) = finder.Build.from_picture("X........./XXXXXXXXOO/XXXXXXXXOO")
    assert finder.cover([build, roofed], "O", mode=mode).covered == [count, mode == "2l"]


def test_spin_lists_no_build_whose_spin_needs_none_of_its_other_pieces():
    (build,) = finder.spin(mk.Board.from_text(TSD), "TIO")
    assert [kind for kind, _ in build.pieces] == ["T"]


def test_spins_are_ranked_by_the_queues_that_can_play_them():
    board = mk.Board.from_text("X........./XX......../X..X...XXX/XX.X.XXXXX")
    builds = finder.spin(board, "[ILTZJ]p4", kinds="T", minis=False)
    counts = finder.cover(builds, "[ILTZJ]p4", mode="tsd").covered
    assert (counts, len({*counts}) > 1) == (sorted(counts, reverse=True), True)


@pytest.mark.parametrize("rows", [range(4), range(1, 5)])
def test_spin_can_be_kept_from_filling_some_rows(rows):
    board = mk.Board.from_text("XXXX....../XXXXXX..../XXXXXXX.../XXXXXXXX../XXXXXXXXX.")
    builds = finder.spin(board, "TSLIJ")
    full = [{y for y, row in enumerate(own.picture.rows) if row == 1023} for own in builds]
    wanted = [build for build, own in zip(builds, full, strict=True) if own <= {*rows}]
    assert finder.spin(board, "TSLIJ", rows=rows) == wanted
    assert 0 < len(wanted) < len(builds)


def test_setup_plays_a_given_number_of_pieces():
    fill, margin = (mk.Board.from_text(text) for text in ["XXXX......", "XXXX....../.........."])
    for combination in (False, True):
        for pieces, count in [(1, 1), (2, 2)]:
            found = finder.setup(
                mk.Board(), fill, margin, "[IO][IO]", combination=combination, pieces=pieces
            )
            assert len(found) == count
