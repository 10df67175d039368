"""`Positions`: every array is what single positions give."""

import copy
import math
import pickle
import re
from itertools import repeat

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import every_option
import minokit as mk
from helpers import DATA, TSD, real_data, using
from minokit import _native, batch
from minokit.batch import Games, Positions
from reference import features

AMOUNTS = ["lines", "attack", "sent", "score"]
OF_MOVES = ["attack", "points", "garbage", "difficult", "burn", "perfect_clear", "wasted_t", "dug"]
OF_POSITIONS = list(features.of_position(mk.Position(mk.Board(), "T")))
ALL = ["landing_height", "eroded_cells", *OF_POSITIONS, *OF_MOVES]
ATTACK = st.tuples(
    st.integers(1, 3), st.none() | st.integers(0, 3), st.sampled_from([0, 300, math.inf])
)


@st.composite
def positions(draw):
    """One or two positions under any rules."""
    board = draw(every_option.boards())
    kinds = st.sampled_from(board.rules.pieces)
    one = st.builds(
        mk.Position,
        st.sampled_from([board, board, mk.Board(board.rules)]),
        st.lists(kinds, min_size=3, max_size=4) | st.lists(kinds, max_size=2),
        held=st.none() | kinds,
        combo=st.integers(0, 2),
        back_to_back=st.sampled_from([0, 1, 12]),
        incoming=st.lists(ATTACK, max_size=2),
    )
    return draw(st.lists(one, min_size=1, max_size=2))


def amounts(position):
    return [getattr(position.last_lock, name, 0) for name in AMOUNTS]


def table(owner, names):
    return np.column_stack([getattr(owner, name) for name in names]).tolist()


def observed(position):
    rules, queue = position.rules, position.queue
    numbers, rows = batch.kinds(rules), _native._layout(rules)[0]
    in_play = queue[0] if queue and not position.over else None
    previews = [*queue[bool(in_play) :], *[None] * rules.previews][: rules.previews]
    counts = position.combo, position.back_to_back, position.incoming, position.level
    return [
        batch.to_array(position.board, rows=rows).tolist(),
        [numbers.index(kind) for kind in (in_play, position.held, *previews)],
        [0, bool(in_play and rules.hold and position.can_hold), *(min(n, 255) for n in counts)],
    ]


def assert_same(many, singles):
    """Check the arrays that do not depend on the way to a position."""
    assert list(many) == singles
    names = ["over", "combo", "back_to_back", "surge", "incoming"]
    assert table(many, names) == [[getattr(one, name) for name in names] for one in singles]
    assert many.heights.tolist() == [list(one.heights) for one in singles]
    firsts = {one: index for index, one in reversed([*enumerate(singles)])}
    assert many.unique().tolist() == sorted(firsts.values())
    assert many.hashes.tolist() == many.hashes[[firsts[one] for one in singles]].tolist()
    assert len(set(many.hashes)) == len(firsts)
    seen, measured = many.observe(), many.features(OF_POSITIONS)
    for index in range(0, len(singles), 1 + len(singles) // 6):
        assert [array[index].tolist() for array in seen.values()] == observed(singles[index])
        own = dict(zip(OF_POSITIONS, measured[index].tolist(), strict=True))
        assert own == features.of_position(singles[index])
    if singles:
        alone = Positions(singles)
        assert (alone.hashes == many.hashes).all()
        assert (alone.features(OF_POSITIONS) == measured).all()
        assert all((array == seen[key]).all() for key, array in alone.observe().items())


def of_move(parent, child):
    """Return the landing height, the eroded cells and the action of the move to `child`."""
    lock, rules = child.last_lock, parent.rules
    xs, ys = zip(*lock.piece.cells, strict=True)
    rows = [*parent.board.rows, *[0] * rules.height]
    filling = sum(rows[y].bit_count() + ys.count(y) == rules.width for y in ys)
    digits = (
        lock.piece.kind != parent.queue[0],
        lock.piece.spin,
        lock.piece.rotation,
        min(xs),
        min(ys),
    )
    action = np.ravel_multi_index([*map(int, digits)], _native._layout(rules)[2], mode="clip")
    if _native._layout(rules)[2][4] == 1:
        place = lock.piece.kind, lock.piece.rotation, lock.piece.x
        rivals = [one for one in parent.placements() if (one.kind, one.rotation, one.x) == place]
        action = action if lock.piece == max(rivals, key=lambda one: (one.y, -one.spin)) else -1
    return [(min(ys) + max(ys)) / 2, lock.lines * filling, action]


@pytest.mark.parametrize("name", _native._backends())
@settings(max_examples=settings().max_examples * 2)
@given(positions(), st.data())
def test_every_array_is_what_single_positions_give(name, singles, data):
    with using(name):
        many, totals = Positions(singles), np.zeros((len(singles), 4), int)
        assert_same(many, singles)
        assert table(many, ["parent", "action", "root"]) == [[-1, -1, n] for n in range(len(many))]
        for _ in range(3):
            ms, parents, roots = data.draw(st.sampled_from([None, 0, 400])), singles, many.root
            pairs = [
                (n, one.play(piece, ms=ms))
                for n, one in enumerate(parents)
                for piece in one.placements()
            ]
            assert [child for _, child in pairs] == [
                child for one in parents for child in one.children(ms=ms)
            ]
            many, singles = many.children(ms=ms), [child for _, child in pairs]
            assert_same(many, singles)
            if not pairs:
                return
            assert many.parent.tolist() == [n for n, _ in pairs]
            assert (many.root == roots[many.parent]).all()
            assert [(one.last_lock, one.time) for one in many] == [
                (one.last_lock, one.time) for one in singles
            ]
            totals = totals[many.parent] + [amounts(one) for one in singles]
            assert table(many.last, AMOUNTS) == [amounts(one) for one in singles]
            assert table(many.totals, AMOUNTS) == totals.tolist()
            found = np.column_stack([many.features(ALL[:2]), many.action]).tolist()
            assert found == [of_move(parents[n], child) for n, child in pairs]
            chosen = data.draw(st.lists(st.integers(0, len(many) - 1), min_size=1, max_size=2))
            many, singles, totals = many[chosen], [singles[n] for n in chosen], totals[chosen]


@given(positions())
def test_mirrors_and_pickles_are_those_of_single_positions(singles):
    children = Positions(singles).children()
    twin = pickle.loads(pickle.dumps(children))
    assert (twin, hash(twin)) == (children, hash(children))
    assert (twin.features(ALL) == children.features(ALL)).all()
    assert table(twin, ["parent", "action", "root"]) == table(
        children, ["parent", "action", "root"]
    )
    try:
        mirrored = children.mirror()
    except ValueError:
        assert "A1" in children.rules.pieces
        return
    assert_same(mirrored, [child.mirror() for child in children])
    assert table(mirrored.totals, AMOUNTS) == table(children.totals, AMOUNTS)
    for child, image in zip(children, mirrored, strict=True):
        cells = {(children.rules.width - 1 - x, y) for x, y in child.last_lock.piece.cells}
        assert set(image.last_lock.piece.cells) == cells


def test_the_features_of_real_boards(backend):
    lines = real_data("boards.txt").read_text().split()[::20]
    singles = [mk.Position(mk.Board.from_text(line), "TI") for line in lines]
    expected = [list(features.of_position(one).values()) for one in singles]
    assert Positions(singles).features(OF_POSITIONS).tolist() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TSD, {"slot": 1, "slot_single": 1, "slot_double": 1, "slot_triple": 0}),
        ("XX......../X...XXXXX./XX.XXXXXXX", {"slot": 1, "slot_single": 1, "slot_double": 0}),
        ("XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX", {"slot_triple": 2}),
        ("XX......../X........./X.XXXXXXX./X..XXXXXXX/X.XXXXXXXX", {"slot_triple": 1}),
        ("XXXX.XXXXX/" * 4, {"well": 4, "well_ready": 1, "bumpiness_without_well": 0}),
        ("XXXXXXXXX./" * 31, {"max_height": 31, "deep_wells": 496, "critical": 256}),
        ("XXXXXXXXX./" * 40, {"max_height": 40, "bumpiness": 40, "centre_at_spawn": 1}),
    ],
)
def test_the_shapes_that_the_bot_counts(backend, text, expected):
    for board in (mk.Board.from_text(text), mk.Board.from_text(text).mirror()):
        assert batch.features([board], features=expected).tolist() == [[*expected.values()]]
        reference = features.of_position(mk.Position(board, ""))
        assert batch.features([board], features=OF_POSITIONS).tolist() == [[*reference.values()]]


def test_the_features_of_moves_are_sums_in_which_later_moves_count_less():
    board = mk.Board.from_text("XX......../X...XXXXXX/XX.XXXXXXX")
    start = Positions([mk.Position(board, "TTO", can_hold=False, incoming=[(6, 0)])])
    first = (children := start.children())[children.last.attack == 4]
    assert first.features(OF_MOVES).tolist() == [[4, 6, 0, 1, 0, 0, 0, 2]]
    assert first.children().features(OF_MOVES)[0] == pytest.approx([4, 6, 1.92, 1, 0, 0, 0.96, 2])
    flat = Positions([mk.Position(mk.Board.from_text("XXXXXX...."), "I")]).children()
    assert flat[flat.last.lines == 1].features(OF_MOVES[3:]).tolist() == [[0, 1, 1, 0, 1]]
    with pytest.raises(ValueError, match="unknown feature") as error:
        start.features(["?"])
    assert sorted(re.findall(r"\w+", str(error.value).partition("from")[2])) == sorted(ALL)


def test_a_large_batch_is_the_same_on_any_threads():
    games = Games(40, "tetrio", seed=0)
    games.receive(np.arange(40) % 3)
    one, two = (Positions(games.positions, threads=n).children().children() for n in (1, 2))
    assert len(one) > 50_000
    assert (one.features(ALL) == two.features(ALL)).all()
    assert (one.observe()["board"] == two.observe()["board"]).all()
    order = np.random.default_rng(0).permutation(len(one))[:5000]
    assert (two[order].features(ALL) == one.features(ALL)[order]).all()
    assert (two[order].observe()["board"] == one.observe()["board"][order]).all()
    assert (two[order].mirror().mirror().hashes == one.hashes[order]).all()
    assert len(one.unique()) == len(set(one))
    assert (Positions([one[:10], two[10:]]).parent == one.parent).all()


def test_the_positions_of_games_include_those_with_no_moves():
    games = Games(3, mk.Rules(timing={"entry_delay": 100}), seed=0)
    over, between = games[1], games[2]
    over.add_garbage(40, 0)
    between.press(mk.Action.HARD_DROP)
    games[1], games[2] = over, between
    found = games.positions
    assert (found[0], found[2].queue, found[2].board.rows) == (
        games[0].position,
        (),
        between.board.rows,
    )
    assert (found.over.tolist(), set(found.children().parent)) == ([False, True, False], {0})
    assert (found.children().action == games.placements().action).all()
    seen, wanted = found.observe(), games.observe()
    assert (seen["board"] == (wanted["board"] == 1)).all()
    assert (seen["state"] == wanted["state"]).all()
    assert (seen["pieces"][:2] == wanted["pieces"][:2]).all()


def test_a_drop_has_an_action_only_if_that_plays_it():
    board = mk.Board.from_text("XX......../........../..........", mk.Rules(moves="hard-drop"))
    game = mk.Game(board=board, queue="I")
    for _ in range(19):
        game.apply(mk.Action.SOFT_DROP)
    games = Games.from_games([game])
    children = games.positions.children()
    assert children.action[children.action >= 0].tolist() == games.placements().action.tolist()
    assert -1 in children.action


def test_winning_is_told_from_losing():
    board = mk.Board.from_text("XXXXXX....", mk.Rules(levels={"line_goal": 1}))
    children = Positions([mk.Position(board, "I", incoming=50)]).children()
    assert children.over.all()
    assert (
        children.won.tolist()
        == children.mirror().won.tolist()
        == (children.last.lines == 1).tolist()
    )


def test_indexing():
    singles = mk.Position(mk.Board(), "OT").children()
    many = Positions([mk.Position(mk.Board(), "OT")]).children()
    assert (many[np.int8(-1)], list(many[::-5])) == (singles[-1], singles[::-5])
    assert list(many[[3, -1, 3]]) == [singles[3], singles[-1], singles[3]]
    assert list(many[np.arange(len(many)) < 2]) == singles[:2]
    assert list(many[np.nonzero([0, 1])]) == singles[1:2]
    many.parent[:] = 7
    assert (set(many.parent), copy.deepcopy(many) is many) == ({0}, True)
    for none in (many[[]], many[:0], many.children().children()):
        assert (len(none), none.features(ALL).shape, len(none.children().mirror().unique())) == (
            0,
            (0, len(ALL)),
            0,
        )
        assert (none.observe()["board"].shape, pickle.loads(pickle.dumps(none))) == (
            (0, 24, 10),
            none,
        )


START = mk.Position(mk.Board(), "OT")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: Positions([]), ValueError, "at least one"),
        (lambda: Positions(START), TypeError, "must be a list"),
        (lambda: Positions([START, None]), TypeError, r"positions\[1\] must be a Position"),
        (lambda: Positions([START, mk.Game("nes").position]), mk.RulesError, r"\[1\].*other rules"),
        (lambda: Positions(repeat(START)), ValueError, "within 1000000"),
        (lambda: Positions([START])[1], IndexError, "out of range"),
        (lambda: Positions([START])[[0, -2]], IndexError, r"indices\[1\] is -2"),
        (lambda: Positions([START])[[0.0]], TypeError, "must be an int"),
        (lambda: Positions([START])[np.array(0.0)], TypeError, "must be an int"),
        (lambda: Positions([START])[[[0]]], ValueError, "one axis"),
        (lambda: Positions([START])[0, 0], IndexError, "one index, not 2"),
        (lambda: Positions([START])[[True, False]], ValueError, r"shape \(1,\)"),
        (lambda: Positions([START]).children(ms=-1), ValueError, "ms"),
        (lambda: Positions([START]).features("holes"), TypeError, "list of names"),
    ],
)
def test_a_mistake_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def sample():
    start = mk.Position(mk.Board.from_text(TSD), "TIO", incoming=[(6, None, 300)])
    return Positions([start], threads=2).children()[::6].children()[::25]


def test_the_first_pickles_of_positions_open():
    stored = pickle.loads((DATA / "version-3" / "positions.pickle").read_bytes())
    assert stored == sample()
    # They were stored before there was a feature for digging.
    names = [name for name in ALL if name != "dug"]
    assert (stored.features(names) == sample().features(names)).all()
    assert not stored.features(["dug"]).any()
    assert table(stored, ["parent", "action"]) == table(sample(), ["parent", "action"])
    assert table(stored.children().totals, AMOUNTS) == table(sample().children().totals, AMOUNTS)
