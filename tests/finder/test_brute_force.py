"""Every analysis equals a search of all moves, on small random cases under many rules."""

import os
import re
from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

import minokit as mk
from brute_force import Player, area, can_play, cells_of, fewest_sets, longest_combo, meets, spins
from helpers import slow
from minokit import finder

OWN_KINDS = {
    "U": {"size": 3, "cells": [(0, 1), (0, 2), (1, 1), (2, 1), (2, 2)]},
    "P": {"size": 3, "cells": [(0, 0), (0, 1), (1, 1), (0, 2), (1, 2)]},
    "D2": {"size": 2, "cells": [(0, 0), (1, 0)]},
}
RULES = {
    "ultrastack": mk.Rules("ultrastack", width=6),
    "ars": mk.Rules(rotation="ars", width=6),
    "narrow": mk.Rules(width=4),
    "tetrio": mk.Rules("tetrio", width=5),
    "simple": mk.Rules(rotation="simple", spin="immobile", width=5),
    "hard-drop": mk.Rules(width=5, moves="hard-drop", kinds={"T": {"moves": "all"}}),
    "20g": mk.Rules("ultrastack", width=5, moves="20g"),
    "own": mk.Rules(width=5, spin="all", kinds=OWN_KINDS, pieces="TUD2P"),
    "standard": mk.Rules("tetrio-s1"),
}
under_each = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


@pytest.fixture(params=[10, slow(600 if os.environ.get("HYPOTHESIS_PROFILE") == "deep" else 40)])
def cases(request):
    return [*map(Random, range(request.param))]


def split(queue):
    return re.findall(r"[A-Z]\d*", queue)


def board_of(rules, cells):
    return mk.Board(rules).replace(dict.fromkeys(cells, "X"))


def dug_board(random, rules, rows, pieces):
    """Return full rows from which pieces, some of them split, have been taken; and their kinds."""
    cells, kinds = {(x, y) for x in range(rules.width) for y in range(rows)}, []
    for _ in range(300):
        kind = random.choice(rules.pieces)
        shape = rules.shape(kind, random.randrange(4))
        ys, left = sorted({y for _, y in shape}), random.randrange(rules.width)
        if len(ys) > rows or len(kinds) == pieces:
            continue
        chosen = sorted(random.sample(range(rows), len(ys)))
        part = {(x + left, chosen[ys.index(y)]) for x, y in shape}
        if part <= cells and all(
            (x, y + 1) not in cells - part for x, y in part if random.random() < 0.8
        ):
            cells -= part
            kinds.append(kind)
    return board_of(rules, cells), kinds


def pattern_of(random, rules, kinds, extra):
    def queue():
        pieces = [*kinds, *random.choices(rules.pieces, k=extra)]
        return ",".join(
            f"[{''.join({kind: 0, random.choice(rules.pieces): 0})}]"
            for kind in random.sample(pieces, len(pieces))
        )

    return f"{queue()};{queue()}"


def most_pieces(sizes, cells):
    counts = range(cells + 1)
    return max(
        n for n in counts for some in combinations_with_replacement(sizes, n) if sum(some) == cells
    )


def pieces_of(builds):
    found = [frozenset(build.pieces) for build in builds]
    assert len(set(found)) == len(found)
    return found


@under_each
def test_percent_and_path(rules, cases):
    solved_in_all = 0
    for random in cases:
        lines, hold = random.randint(2, 5), random.random() < 0.7
        board, kinds = dug_board(random, rules, lines, random.randint(2, 4))
        pattern = pattern_of(random, rules, kinds, random.randint(0, 2))
        player = Player.within(board, lines)
        written = [split(queue) for queue in finder.queues(pattern, rules)]
        sizes = {len(rules.shape(kind)) for queue in written for kind in queue}
        length = most_pieces(sizes, len(player.allowed)) + hold
        queues = sorted({"".join(queue[:length]) for queue in written})
        solutions = {
            queue: {
                build
                for build in player.builds(split(queue), hold)
                if area(build) == player.allowed
            }
            for queue in queues
        }
        failed = [queue for queue in queues if not solutions[queue]]
        options = {"lines": lines, "hold": hold, "threads": random.randint(1, 2)}
        rate, paths = (ask(board, pattern, **options) for ask in (finder.percent, finder.path))
        for answer in rate, paths:
            assert (answer.total, answer.solved) == (len(queues), len(queues) - len(failed))
            assert sorted(answer.failed) == failed
        covered = Counter(build for builds in solutions.values() for build in builds)
        assert dict(zip(pieces_of(paths.solutions), paths.covered, strict=True)) == covered
        saves = Counter(
            kind
            for queue, builds in solutions.items()
            for kind in {
                kind
                for build in builds
                for kind in Counter(split(queue)[: len(build) + hold])
                - Counter(kind for kind, _ in build)
            }
        )
        assert +Counter(paths.saves) == saves
        sets = {
            frozenset(queue for queue in queues if build in solutions[queue]) for build in covered
        }
        largest = [one for one in sets if not any(one < other for other in sets)]
        assert len(paths.undominated()) == len(largest)
        if 2 < len(largest) < 14 and not solved_in_all % 3:
            assert len(paths.minimal()) == fewest_sets(largest)
        solved_in_all += rate.solved
    assert solved_in_all > len(cases)


def rough_board(random, rules, rows):
    """Return a stack that is full but for a few columns, with holes and overhangs there."""
    left = random.randint(0, rules.width - 4)
    return board_of(
        rules,
        [
            (x, y)
            for x in range(rules.width)
            for y in range(rows)
            if not left <= x < left + 4 or random.random() < 0.5 - 0.1 * y
        ],
    )


@under_each
def test_cover(rules, cases):
    covered_in_all = Counter()
    for random in cases:
        board, build, hold = rough_board(random, rules, 4), frozenset(), random.random() < 0.7
        player = Player.within(board, 7)
        for kind in ["T", *random.choices(rules.pieces, k=3)][:: random.choice([1, -1])]:
            if moves := player.moves(build, kind):
                best = max(random.choices(moves, k=30), key=lambda move: (move.spin, move.lines))
                build |= {best.part}
        pattern = pattern_of(
            random, rules, [kind for kind, _ in sorted(build)], random.randint(0, 2)
        )
        queues, orders = finder.queues(pattern, rules), list(player.orders(build))
        for mode in ["normal", "quad", "quad-end", "tsm", "tss", "tsd", "tst", "b2b", "2l", "4l"]:
            good = {tuple(move.part[0] for move in order) for order in orders if meets(mode, order)}
            count = sum(
                any(can_play(split(queue), kinds, hold) for kinds in good) for queue in queues
            )
            found = finder.cover([finder.Build(board, build)], pattern, hold=hold, mode=mode)
            assert (found.total, found.covered, found.any, found.all) == (
                len(queues),
                [count],
                count,
                count,
            )
            covered_in_all[mode] += count
    assert covered_in_all["normal"] > covered_in_all["b2b"]


@under_each
def test_setup(rules, cases):
    found_in_all = 0
    for random in cases:
        board, hold = rough_board(random, rules, 3), random.random() < 0.7
        free = [(x, y) for y in range(4) for x in range(rules.width) if not board[x, y]]
        free = sorted(free, key=lambda cell: cell[1] + random.random())[: random.randint(6, 14)]
        fill = set(random.sample(free, random.randint(1, 5)))
        kinds = random.choices(rules.pieces, k=random.randint(2, 4))
        pattern, player = pattern_of(random, rules, kinds, 0), Player(board, free)
        queues = list(map(split, finder.queues(pattern, rules)))
        cores = {
            build
            for queue in {tuple(sorted(queue)) for queue in queues}
            for build in player.builds_in_any_order(queue)
            if fill <= area(build) and all(fill.intersection(cells) for _, cells in build)
        }
        size = max(len(rules.shape(kind)) for queue in queues for kind in queue)
        played = {
            frozenset(part for part in build if fill.intersection(part[1]))
            for queue in queues
            for build in player.builds(queue, hold)
            if len(build) == min(len(kinds), -(-len(free) // size))
        }
        areas = board_of(rules, fill), board_of(rules, set(free) - fill)
        for combination, accepted in [(True, cores), (False, cores & played)]:
            found = finder.setup(board, *areas, pattern, hold=hold, combination=combination)
            pictures = {finder.Build(board, build).picture for build in accepted}
            assert set(pieces_of(found)) <= accepted
            assert (len(found), {build.picture for build in found}) == (len(pictures), pictures)
            found_in_all += len(found)
    assert found_in_all


@under_each
def test_spin(rules, cases):
    found_in_all = 0
    for random in cases:
        board, lines = (
            rough_board(random, rules, random.randint(1, 4)),
            random.choice([0, 1, 1, 2, 2, 3]),
        )
        kinds = ["T", *random.choices(rules.pieces, k=random.randint(1, 2 + (rules.width < 6)))]
        height = max(len(board.rows), lines) + random.randint(0, 2)
        found = finder.spin(board, ",".join(kinds), lines=lines, height=height, threads=2)
        assert set(pieces_of(found)) == spins(Player.within(board, height), kinds, lines)
        full = finder.spin(
            board, ",".join(kinds), lines=lines, height=height, kinds="T", minis=False
        )
        wanted = spins(Player.within(board, height), kinds, lines, mk.Spin.FULL, "T")
        assert set(pieces_of(full)) == wanted
        for build in found[:5]:
            assert build.placements()[-1].spin != mk.Spin.NONE
        found_in_all += len(found)
    # Under these rules, spins are too rare for the first few cases to have one.
    assert found_in_all or (len(cases) < 40 and rules in (RULES["narrow"], RULES["hard-drop"]))


@under_each
def test_ren(rules, cases):
    longest = 0
    for random in cases:
        cells = cells_of(rough_board(random, rules, 6))
        board = board_of(
            rules,
            cells
            - {
                (x, y) for x, y in cells if all((other, y) in cells for other in range(rules.width))
            },
        )
        queue, hold = random.choices(rules.pieces, k=6), random.random() < 0.7
        moves = finder.ren(board, queue, hold=hold)
        assert len(moves) == longest_combo(board, queue, hold)
        assert can_play(queue, [move.kind for move in moves], hold)
        for move in moves:
            assert move in board.placements(move.kind)
            assert board.lines_cleared(move)
            board = board.place(move)
        longest = max(longest, len(moves))
    assert longest > 1
