"""Plans that are longer than the bot's sight. Their moves look bad to it, and are no mistakes."""

from collections.abc import Sequence
from contextlib import suppress

from minokit._enums import Spin
from minokit._moves import Move
from minokit._native import Position
from minokit.search._review.rows import cleared_rows, garbage_rows
from minokit.search._solver import perfect_clear_rate
from minokit.types import Goal

Cell = tuple[int, int]

# The most pieces in a perfect clear of six rows, and in an opener of four bags.
_PERFECT_CLEAR, _OPENER = 15, 28
# A perfect clear is in sight if it has up to so many rows and pieces, of which few are unknown.
_ROWS_IN_SIGHT, _PIECES_IN_SIGHT, _MOST_UNKNOWN = 4, 10, 5


def is_excused(moves: Sequence[Move], index: int, goal: Goal, *, is_cut_off: bool) -> bool:
    """Return whether that move is part of a perfect clear or of a setup for a spin.

    If the game `is_cut_off` by its clock or by the opponent's defeat, its last plan never showed.
    """
    is_late = is_cut_off and index >= len(moves) - _PIECES_IN_SIGHT
    if is_late and (goal == "score" or _is_in_opener(moves, index)):
        return True
    return goal in ("versus", "score") and (
        any(move.lock.perfect_clear for move in moves[index : index + _PERFECT_CLEAR])
        or _is_setup(moves, index)
        or _has_perfect_clear_in_sight(moves[index].position.play_unchecked(moves[index].piece))
    )


def _holes_under(move: Move) -> set[Cell]:
    """Return the empty cells that the piece of `move` leaves under it, above any garbage."""
    cells, board = move.piece.cells, move.board
    floor = max((y + 1 for y in garbage_rows(move.board)), default=0)
    below = {(x, y) for x, top in cells for y in range(floor, top)}
    return {cell for cell in below - {*cells} if not board[cell]}


def _is_setup(moves: Sequence[Move], index: int) -> bool:
    """Return whether a spin goes on to use what the move covers, with no burn before it.

    A burn is a clear that is not difficult. In an opener, any spin will do that leaves none of
    those cells covered.
    """
    covered, is_opener = _holes_under(moves[index]), _is_in_opener(moves, index)
    later = moves[index : index + _OPENER]
    for move, following in zip(later, [*later[1:], None], strict=True):
        if _is_burn(move):
            return False
        is_spin = move.lock.spin == Spin.FULL and move.lock.lines > 0
        if is_spin and move.lock.lines > 1 and not covered.isdisjoint(move.piece.cells):
            return True
        after, cleared = move.board.place(move.piece), cleared_rows(move.board, move.piece)
        fallen = {
            (x, y - sum(row < y for row in cleared)) for x, y in covered - {*move.piece.cells}
        }
        covered = {(x, y) for x, y in fallen if y < after.heights[x]}
        if not covered and (is_spin or not is_opener):
            return is_opener
        risen = len(following.board.rows) - len(after.rows) if following else 0
        covered = {(x, y + risen) for x, y in covered}
    return False


def _is_in_opener(moves: Sequence[Move], index: int) -> bool:
    """Return whether the board was lately empty, and has had no burn since."""
    for earlier in range(index, max(index - _OPENER, -1), -1):
        if _is_burn(moves[earlier]):
            return False
        if not moves[earlier].board.rows:
            return True
    return False


def _is_burn(move: Move) -> bool:
    return 0 < move.lock.lines < 4 and not move.lock.spin


def _has_perfect_clear_in_sight(position: Position) -> bool:
    """Return whether a perfect clear is sure, or is an even bet on a stack with no hole."""
    board, rules = position.board, position.rules
    room = _ROWS_IN_SIGHT * rules.width - sum(row.bit_count() for row in board.rows)
    wanted = room // 4 + rules.hold
    if len(board.rows) > _ROWS_IN_SIGHT or room // 4 > _PIECES_IN_SIGHT or position.over:
        return False
    parts = [*filter(None, [position.held]), *position.queue][:wanted]
    unknown, bag = wanted - len(parts), position.bag
    if bag is not None and unknown <= _MOST_UNKNOWN and len(rules.pieces) <= 7 and not board.holes:
        from_bag = min(unknown, len(bag))
        parts += [f"[{''.join(bag)}]p{from_bag}"] * (from_bag > 0)
        parts += [f"*p{unknown - from_bag}"] * (unknown > from_bag)
    # The solver refuses some rules and patterns, such as a bag that has a kind twice.
    with suppress(ValueError):
        solved, queues = perfect_clear_rate(board, ",".join(parts), lines=_ROWS_IN_SIGHT)
        return 2 * solved >= queues
    return False
