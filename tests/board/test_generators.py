"""The kernels, the plain search and the reference model find the same placements."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import filled, outcome, using
from minokit import _native
from reference import board as reference
from reference import tables
from strategies import HALF_TURNS, SPIN_RULES, SYSTEMS, kinds_of, randoms

FEWER = settings(max_examples=settings.default.max_examples // 5)


def agreed(question):
    """Call `question` on every back end, check that the answers agree, and return the answer."""
    answers = {}
    for backend in _native._backends():
        with using(backend):
            answers[backend] = question()
    assert answers == dict.fromkeys(answers, answers["plain"])
    return answers["plain"]


@pytest.mark.parametrize("spin", SPIN_RULES)
@FEWER
@given(data=st.data(), rng=randoms)
def test_placements_match_the_reference(spin, data, rng):
    board = data.draw(strategies.boards(spin=spin))
    model = reference.Board(board.rules, filled(board))
    for kind in ["T", rng.choice(kinds_of(board.rules))]:
        found = agreed(lambda: board.placements(kind))  # noqa: B023
        assert sorted(map(outcome, found)) == sorted(model.placements(model.spawn(kind)))


@settings(max_examples=settings.default.max_examples * 5)
@given(strategies.boards() | strategies.custom_boards, randoms)
def test_back_ends_agree_from_any_start(board, rng):
    for kind in {*board.rules.pieces, *kinds_of(board.rules)}:
        found = agreed(lambda: board.placements(kind))  # noqa: B023
        assert agreed(lambda: board.count_placements(kind)) == len(found)  # noqa: B023
    for _ in range(8):
        place = rng.randrange(board.rules.width), rng.randrange(board.rules.height)
        try:
            start = board.piece(rng.choice(board.rules.pieces), *place, rng.randrange(4))
        except mk.IllegalMoveError:
            continue
        assert agreed(lambda: board.placements(start))  # noqa: B023


@given(strategies.boards() | strategies.custom_boards, randoms)
def test_perft_counts_the_tree_of_placements(board, rng):
    def count(board, queue):
        if len(queue) == 1:
            return len(board.placements(queue[0]))
        return sum(count(board.place(piece), queue[1:]) for piece in board.placements(queue[0]))

    queue = rng.choices([*board.rules.pieces, "T"], k=3)
    if max(map(board.count_placements, queue)) > 45:
        queue.pop()
    assert agreed(lambda: board.perft(queue)) == count(board, queue)
    assert board.perft(queue, threads=3) == count(board, queue)


@given(strategies.boards(), randoms)
def test_single_moves_and_locks_match_the_reference(board, rng):
    kind = rng.choice(["T", *kinds_of(board.rules)])
    model = reference.Board(board.rules, filled(board))
    piece, twin = board.spawn(kind), model.spawn(kind)
    assert (piece is None) == (twin is None)
    for action in rng.choices(
        [*reference.SHIFTS, *reference.SLIDES, *reference.TURNS], k=60 * bool(piece)
    ):
        moved, moved_twin = board.move(piece, mk.Action[action]), model.move(twin, action)
        assert (moved and outcome(moved)) == (moved_twin and model.describe(moved_twin))
        piece, twin = moved or piece, moved_twin or twin
    twins = model.placements(model.spawn(kind))
    for placement in board.placements(kind)[-3:]:
        model = reference.Board(board.rules, filled(board))
        rows = model.lock(twins[outcome(placement)])
        assert (board.lines_cleared(placement), filled(board.place(placement))) == (
            len(rows),
            model.cells,
        )


@pytest.mark.parametrize("system", SYSTEMS)
def test_generated_states_and_tests_match_the_published_tables(system):
    for half_turn in HALF_TURNS:
        rules = mk.Rules(rotation=system, half_turn=half_turn)
        for kind, (size, states) in tables.SHAPES[system].items():
            centre = (size - 1) // 2
            for state, cells in enumerate(states):
                piece = mk.Board(rules).piece(kind, centre, centre, state)
                assert set(piece.cells) == cells, (kind, state)
                turns = [
                    tables.tests(system, half_turn, kind, state, (state + n) % 4) for n in (1, 2, 3)
                ]
                assert rules._tests(kind)[state] == turns, (kind, state)
