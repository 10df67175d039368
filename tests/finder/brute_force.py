"""The finder's questions, answered by playing every move of every queue."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import minokit as mk


class Move(NamedTuple):
    part: tuple
    lines: int
    spin: mk.Spin


def cells_of(board):
    return {(x, y) for y, row in enumerate(board.rows) for x in range(32) if row >> x & 1}


class Player:
    """Plays on `board` with only the `allowed` cells. A build is a frozenset of (kind, cells)."""

    def __init__(self, board, allowed):
        self.rules, self.blocks = board.rules, cells_of(board)
        self.allowed = set(allowed) - self.blocks
        self.moves = cache(self._moves)

    @staticmethod
    def within(board, rows):
        return Player(board, [(x, y) for x in range(board.rules.width) for y in range(rows)])

    def _moves(self, build, kind):
        filled = self.blocks.union(*(cells for _, cells in build))
        rows = [sum(1 << x for x, row in filled if row == y) for y in range(self.rules.height)]
        kept = [y for y, row in enumerate(rows) if row != (1 << self.rules.width) - 1]
        board, found = mk.Board.from_rows([rows[y] for y in kept], self.rules), []
        for piece in board.placements(kind):
            cells = tuple((x, kept[y]) for x, y in piece.cells)
            if self.allowed.issuperset(cells):
                found.append(Move((kind, cells), board.lines_cleared(piece), piece.spin))
        return found

    def builds(self, queue, hold):
        """Return every build that `queue` can make with some of its pieces."""
        layer, found = {(frozenset(), tuple(queue))}, set()
        while layer:
            found |= {build for build, _ in layer}
            layer = {
                (build | {move.part}, rest[:index] + rest[index + 1 :])
                for build, rest in layer
                for index, kind in enumerate(rest[: 1 + hold])
                for move in self.moves(build, kind)
            }
        return found

    def builds_in_any_order(self, kinds):
        layer, found = {frozenset()}, set()
        while layer:
            found |= layer
            layer = {
                build | {move.part}
                for build in layer
                for kind in set(kinds)
                if sum(used == kind for used, _ in build) < kinds.count(kind)
                for move in self.moves(build, kind)
            }
        return found

    def orders(self, build, played=frozenset()):
        """Yield each list of moves that plays exactly `build`."""
        if played == build:
            yield []
        for kind in {kind for kind, _ in build - played}:
            for move in self.moves(played, kind):
                if move.part in build:
                    yield from ([move, *rest] for rest in self.orders(build, played | {move.part}))


def area(build):
    return {cell for _, cells in build for cell in cells}


def can_play(queue, kinds, hold):
    rest = list(queue)
    for kind in kinds:
        if kind not in rest[: 1 + hold]:
            return False
        rest.remove(kind)
    return True


def meets(mode, moves):
    def has_t_spin(lines, spins):
        return any(m.part[0] == "T" and m.lines >= lines and m.spin.name in spins for m in moves)

    return {
        "normal": True,
        "quad": any(move.lines == 4 for move in moves),
        "quad-end": moves[-1].lines == 4,
        "tsm": has_t_spin(1, ["MINI", "FULL"]),
        "tss": has_t_spin(1, ["FULL"]),
        "tsd": has_t_spin(2, ["FULL"]),
        "tst": has_t_spin(3, ["FULL"]),
        **{f"{n}l": all(not 0 < move.lines < n for move in moves) for n in (1, 2, 3, 4)},
        "b2b": all(move.lines in (0, 4) or move.spin != mk.Spin.NONE for move in moves),
    }[mode]


def spins(player, kinds, lines, least=mk.Spin.MINI, spinning=None):
    working = {
        build | {move.part}
        for build in player.builds_in_any_order(kinds)
        for kind in set(kinds)
        if sum(used == kind for used, _ in build) < kinds.count(kind)
        for move in player.moves(build, kind)
        if move.lines >= lines and move.spin >= least and kind in (spinning or kinds)
    }
    return {build for build in working if not any(other < build for other in working)}


def longest_combo(board, queue, hold):
    return max(
        (
            1 + longest_combo(board.place(piece), queue[:index] + queue[index + 1 :], hold)
            for index, kind in enumerate(queue[: 1 + hold])
            for piece in board.placements(kind)
            if board.lines_cleared(piece)
        ),
        default=0,
    )


def fewest_sets(sets):
    everything = set().union(*sets)
    return next(
        size
        for size in range(len(sets) + 1)
        if any(set().union(*some) == everything for some in combinations(sets, size))
    )
