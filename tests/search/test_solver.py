"""The perfect-clear solver equals a brute-force search, and reads patterns of queues."""

import functools
import itertools
import random
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
from helpers import cases, filled, real_data, with_size
from minokit.search import (
    perfect_clear,
    perfect_clear_rate,
    perfect_clears,
)

TWO_ROWS = mk.Board.from_text("XXXXXX..../XXXXXX....")
DOMINO = {
    "D2": {"size": 2, "cells": [(0, 0), (1, 0)]},
    "G2": {"size": 3, "cells": [(1, 0), (1, 2)]},
}
RULE_SETS = {
    "guideline": mk.Rules(),
    "180": mk.Rules("tetrio", width=5),
    "three-mino": mk.Rules("ultrastack", width=5),
    "avalanche": mk.Rules("ultrastack", width=4, avalanche=True, spin="immobile"),
    "nes": mk.Rules("nes", width=6),
    "ars": mk.Rules("tgm", width=4, hold=True),
    "own": mk.Rules(width=4, kinds=DOMINO, pieces="D2G2TL3I"),
}


def brute_force(board, queue, rows, hold, held=None):
    """Return every solution as kinds and cells, with hold as a game has it, and no pruning."""
    options = {(queue[0], queue[1:], held)} if queue else set()
    if hold and held:
        options.add((held, queue[1:], queue[0] if queue else None))
    elif hold and len(queue) > 1:
        options.add((queue[1], queue[2:], queue[0]))
    found = set()
    for kind, rest, kept in options:
        for piece in board.placements(kind):
            if max(y for _, y in piece.cells) < rows:
                after, move = board.place(piece), (kind, piece.cells)
                left = rows - board.lines_cleared(piece)
                ends = {()} if not filled(after) else brute_force(after, rest, left, hold, kept)
                found |= {(move, *end) for end in ends}
    return found


def puzzle(rng, rules):
    """Return a board, a queue and a number of lines.

    The board is full rows from which a few pieces are usually cut out. The queue has those pieces
    and one more, shuffled.
    """
    rows, kinds = rng.randint(2, 4), rng.choices(rules.pieces, k=rng.randint(1, 3))
    cells = {(x, y): "X" for x in range(rules.width) for y in range(rows)}
    for kind in kinds:
        shapes = [
            mk.Board(rules.replace(width=10)).piece(kind, 4, 4, rotation).cells
            for rotation in range(4)
        ]
        for _ in range(50):
            dx, dy = rng.randrange(rules.width) - 4, rng.randrange(rows) - 3
            gone = {(x + dx, y + dy) for x, y in rng.choice(shapes)}
            if gone <= cells.keys() and (
                rng.random() < 0.1 or any((x, y + 1) not in cells for x, y in gone)
            ):
                cells = dict.fromkeys(cells.keys() - gone, "X")
                break
    queue = [*kinds, rng.choice(rules.pieces)]
    rng.shuffle(queue)
    return mk.Board(rules).replace(cells), tuple(queue), rng.randint(rows, 4)


@pytest.mark.parametrize("name", RULE_SETS)
@with_size("count", 20, 120)
def test_the_solver_equals_brute_force_and_its_solutions_play(name, count):
    rng, rules, solved = random.Random(name), RULE_SETS[name], 0
    for _ in range(count):
        (board, queue, lines), hold = puzzle(rng, rules), rng.random() < 0.7
        found = perfect_clears(board, queue, lines=lines, hold=hold)
        moves = {tuple((piece.kind, piece.cells) for piece in solution) for solution in found}
        assert moves == brute_force(board, queue, lines, hold and rules.hold), (
            board,
            queue,
            lines,
            hold,
        )
        assert rules.avalanche or len(moves) == len(found)
        assert perfect_clear(board, queue, lines=lines, hold=hold) == next(iter(found), None)
        for solution in found[:20]:
            game = mk.Game(board=board, queue=queue, seed=0)
            assert [game.place(piece) for piece in solution][-1].perfect_clear
        solved += bool(found)
    assert count / 8 < solved < count * 23 / 24


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_rate_counts_the_queues_that_have_a_solution(name):
    rng, rules = random.Random(name), RULE_SETS[name]
    queues = [
        (first, *rest) for first in rules.pieces for rest in itertools.permutations(rules.pieces, 2)
    ]
    for _ in range(10):
        (board, _, lines), hold = puzzle(rng, rules), rng.random() < 0.7
        solved = sum(bool(perfect_clear(board, queue, lines=lines, hold=hold)) for queue in queues)
        assert perfect_clear_rate(board, "*,*p2", lines=lines, hold=hold, threads=2) == (
            solved,
            len(queues),
        )


def test_a_cell_that_floats_lets_a_row_under_the_pieces_stay_empty():
    @functools.cache
    def has_solution(board, queue, rows):
        moves = (
            (board.place(piece), queue[:index] + queue[index + 1 :], board.lines_cleared(piece))
            for index, kind in enumerate(queue[:2])
            for piece in board.placements(kind)
            if max(y for _, y in piece.cells) < rows
        )
        return any(
            not after.rows or has_solution(after, rest, rows - n) for after, rest, n in moves
        )

    board = mk.Board.from_text("X.../....", mk.Rules("ultrastack", width=4))
    queues = list(itertools.permutations(board.rules.pieces, 4))
    solved = [queue for queue in queues if has_solution(board, queue, 3)]
    assert [queue for queue in queues if perfect_clear(board, queue, lines=3)] == solved
    assert perfect_clear_rate(board, "*p4", lines=3) == (len(solved), len(queues)) == (1790, 3024)


def test_a_rate_is_not_refused_for_the_orders_of_its_pieces():
    board = mk.Board.from_rows([1] * 4, mk.Rules(width=32))
    assert perfect_clear_rate(board, "I" * 31 + "*p2") == (42, 42)


def test_solution_finders_rates():
    for case in cases(real_data("perfect-clears.jsonl")):
        board, seen = mk.Board.from_text(case["board"]), []
        rate = perfect_clear_rate(
            board, case["pattern"], progress=lambda *done, seen=seen: seen.append(done)
        )
        assert rate == (case["solved"], case["total"])
        assert (seen == sorted(seen), seen[-1]) == (True, (case["total"],) * 2)


def test_ten_pieces_from_an_empty_board_and_as_few_rows_as_can_be():
    assert len(perfect_clear(mk.Board(), "TIOSZJLTIOS")) == 10
    assert len(perfect_clear(mk.Board(), "O" * 10)) == 5
    assert perfect_clear(mk.Board(), "TIOSZJLTI") is None
    assert perfect_clear(mk.Board.from_text("X........./" * 5), "I" * 20) is None


def test_solutions_as_a_fumen_show_each_arrangement_once():
    board = mk.Board.from_text("XXXXXXX.../XXXXXXXX../XXXXXXX...")
    solutions = perfect_clears(board, "TLJ", lines=3)
    pages = mk.fumen.decode(mk.fumen.encode(mk.fumen.from_solutions(board, solutions)))
    assert [(str(page.board).replace("XXXXXXX", ""), page.comment) for page in pages] == [
        ("JJJ\nXTJ\nTTT", "T J"),
        ("TTT\nXTL\nLLL", "T L"),
    ]
    assert (
        len(both := perfect_clears(TWO_ROWS, "OO")),
        len(mk.fumen.from_solutions(TWO_ROWS, both)),
    ) == (2, 1)


@pytest.mark.parametrize(
    ("pattern", "total"),
    [
        ("T", 1),
        ("*", 7),
        ("[SZ]", 2),
        ("[^T]", 6),
        ("*p4", 840),
        ("[IJL]p2", 6),
        ("*!", 5040),
        ("[^SZ]!", 120),
        (" t , [s, z]P2 ,* ", 14),
        ("TI*p2", 42),
        ("[I3L3]p2,L3", 2),
        (",T,,I, ", 1),
        ("T,*p2;I,*p2", 84),
        ("*p2;T,*;TI", 43),
        ("'T,*';\"I,*\";;", 14),
        ("LL#a;JJ", 2),
        ("```text\nO,*;T,*\nI,*\n```", 21),
        ("# old: TI;OS\r\nLL # first; best\r\n\r\nJJ\r\n", 2),
        ("#Q=[S](Z)I*", 7),
        ("#Q=[](Z)I;#Q=[Z](I)", 1),
    ],
)
def test_a_patterns_size(pattern, total):
    assert perfect_clear_rate(mk.Board(), pattern, lines=1)[1] == total


@pytest.mark.parametrize("joint", [";", "\n", "\r\n"])
def test_alternatives_are_not_joined(joint):
    assert perfect_clear_rate(TWO_ROWS, f"O,*{joint}I,*", lines=2) == (2, 14)


@given(
    st.lists(
        st.lists(st.sets(st.sampled_from("IJLOT"), min_size=1), min_size=3, max_size=3), min_size=1
    )
)
def test_a_pattern_is_the_set_of_its_alternatives_queues(alternatives):
    pattern = ";".join(",".join(f"[{''.join(kinds)}]" for kinds in draws) for draws in alternatives)
    queues = {queue for draws in alternatives for queue in itertools.product(*draws)}
    solved = sum(perfect_clear(TWO_ROWS, queue) is not None for queue in queues)
    assert perfect_clear_rate(TWO_ROWS, pattern) == (solved, len(queues))


def test_a_patterns_queues():
    rates = [
        perfect_clear_rate(TWO_ROWS, pattern, lines=2, hold=False)
        for pattern in ["O,[^O]", "[OT],[OI]", "*,*"]
    ]
    assert rates == [(0, 6), (1, 4), (4, 49)]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        *(
            (lambda pattern=pattern: perfect_clear_rate(TWO_ROWS, pattern), mk.ParseError, message)
            for pattern, message in {
                "": "character 1 of the pattern: a kind, * or [ must come here",
                "# T,I": "a kind, * or [ must come here",
                "T,I;S": "character 5 of the pattern: this alternative's length is 1",
                "T,I\nS,W": 'line 2, character 3 of the pattern: unknown kind "W"',
                "O;*\nI;*": "line 1, character 3 of the pattern: the ; before this is unclear",
                "[I, L, J]": "this looks like a list",
                "T,[SW]": 'character 5 of the pattern: unknown kind "W"',
                "T,[SZ": "character 3 of the pattern: this [ is never closed",
                "[SZS]": "character 4 of the pattern: this kind is in the brackets twice",
                "[^IJLOSTZ]": "leave no kind",
                "*p8": "character 2 of the pattern: p needs a number from 1 to 7",
                "*p": "p needs a number",
                "*!,*!": "character 4 of the pattern: this makes more than 10000000 queues",
            }.items()
        ),
        (lambda: perfect_clear(TWO_ROWS, "T", lines=0), ValueError, "lines must be from 1"),
        (
            lambda: perfect_clear(mk.Board(), "I" * 99, lines=20),
            ValueError,
            "lines must be at most 12",
        ),
        (lambda: perfect_clears(mk.Board(), "IJL" * 4, lines=4), ValueError, "give a limit"),
        (
            lambda: perfect_clear_rate(TWO_ROWS, "*", progress=lambda *_: 1 / 0),
            ZeroDivisionError,
            "zero",
        ),
    ],
)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


def solutions_by_playing(position, rows):
    """Return every solution as kinds and cells, by playing each line of a position."""
    found = set()
    for child in position.children():
        lock = child.last_lock
        if max(y for _, y in lock.piece.cells) < rows:
            ends = {()} if lock.perfect_clear else solutions_by_playing(child, rows - lock.lines)
            found |= {((lock.piece.kind, lock.piece.cells), *end) for end in ends}
    return found


@pytest.mark.parametrize("clutch", [False, True])
@pytest.mark.parametrize("lock_out", [False, True])
@with_size("count", 45, 150)
def test_under_a_low_spawn_the_solver_tops_out_and_clutches_as_a_game_does(clutch, lock_out, count):
    options = {"clutch": clutch, "lock_out": lock_out, "spawn_row": 2, "visible_rows": 2}
    rules, rng, solved = mk.Rules("ultrastack", width=4, height=8, **options), random.Random(0), 0
    for _ in range(count):
        # Four rows take at most five pieces, so the last one is never played from hold.
        board, queue = mk.Board(rules), rng.choices(rules.pieces, k=7)
        found = perfect_clears(board, queue, lines=4)
        moves = {tuple((piece.kind, piece.cells) for piece in solution) for solution in found}
        assert moves == solutions_by_playing(mk.Position(board, queue), 4), queue
        solved += bool(found)
    assert solved > count / 15
