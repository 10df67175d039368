"""What a move gave up, found by comparing the bot's line from it with the bot's own."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from minokit._enums import Spin
from minokit._moves import Move
from minokit._native import Lock, Piece, Position
from minokit._plurals import counted
from minokit.demo._words import clear_words
from minokit.search._review.rows import garbage_rows
from minokit.types import Goal

# The rows under the spawn in which a stack is in danger.
_DANGER_ROWS = 6


def along(position: Position, line: Sequence[Piece]) -> list[Position]:
    """Return the position after each move of `line`, up to any that ends the game."""
    found = list[Position]()
    for piece in line:
        found.append(position := position.play_unchecked(piece))
        if position.over:
            break
    return found


def reason_for(
    move: Move, position: Position, best: Sequence[Piece], own: Sequence[Piece], goal: Goal
) -> str | None:
    """Return the gravest way in which the line `own` of `move` is worse than the line `best`."""
    return next(_faults(move, position, along(position, best), along(position, own), goal), None)


def _faults(
    move: Move, start: Position, best: list[Position], own: list[Position], goal: Goal
) -> Iterator[str]:
    better, played = _locks(best), _locks(own)
    is_for_attack = goal in ("versus", "score")
    if _tops_out(own[-1]) and not _tops_out(best[-1]):
        yield "Tops out." if own[0].over else "Leaves no safe way on from the top of the board."
    perfect = [number for number, lock in enumerate(better, 1) if lock.perfect_clear]
    if is_for_attack and perfect and not any(lock.perfect_clear for lock in played):
        yield "Passes up a perfect clear" + f" in {perfect[0]} pieces" * (perfect[0] > 1) + "."
    if _cover(move, played[0].piece) > _cover(move, better[0].piece) and not played[0].lines:
        yield "Covers the garbage's hole."
    if is_for_attack and start.back_to_back > 1 and own[0].back_to_back == 0 < best[0].back_to_back:
        yield f"Breaks the back-to-back chain at ×{start.back_to_back - 1}."
    if is_for_attack and _is_big(better[0]) and better[0].lines > played[0].lines:
        yield f"Passes up a {' '.join(clear_words(better[0]))}."
    entered = [
        _entered(start, line[0], lock) for line, lock in [(own, played[0]), (best, better[0])]
    ]
    if goal != "dig" and entered[0] > entered[1]:
        yield f"Lets in {counted(entered[0], 'row')} of garbage that a clear would have held off."
    holes = own[0].holes - max(best[0].holes, start.holes * (not played[0].lines))
    if holes > 0 and own[0].holes > start.holes and entered[0] == entered[1]:
        yield f"Covers {counted(own[0].holes - start.holes, 'empty cell')}."
    big = [lock for lock in better if _is_big(lock)]
    is_wasted = played[0].piece.kind == "T" != better[0].piece.kind and not played[0].spin
    if is_for_attack and is_wasted and any(lock.piece.kind == "T" for lock in big):
        yield "Wastes a T that was needed for a T-spin."
    if is_for_attack and len(big) > sum(map(_is_big, played)):
        kept = [clear_words(lock) for lock in played]
        missed = next((lock for lock in big if clear_words(lock) not in kept), big[-1])
        yield f"Gives up a {' '.join(clear_words(missed))} in {better.index(missed) + 1} pieces."
    if is_for_attack and start.combo > 1 and better[0].lines and not played[0].lines:
        yield f"Ends the combo at {start.combo - 1}."
    danger = start.rules.spawn_row - _DANGER_ROWS
    if max(own[0].heights) > max(*best[0].heights, danger):
        yield "Stacks higher, close to the top."
    lines = [sum(lock.lines for lock in locks[: len(played)]) for locks in (better, played)]
    if lines[0] > lines[1] and (garbage_rows(move.board) or max(start.heights) > danger):
        yield f"Slows the digging by {counted(lines[0] - lines[1], 'row')}."
    if is_for_attack and played[0].lines and not better[0].lines and not _is_big(played[0]):
        yield f"Spends {counted(played[0].lines, 'row')} on a weak clear."
    if _bumps(own[0]) > _bumps(best[0]) + 1:
        yield "Leaves a rougher stack."


def _locks(line: list[Position]) -> list[Lock]:
    return [position.last_lock for position in line if position.last_lock]


def _is_big(lock: Lock) -> bool:
    return lock.lines >= 4 or (lock.lines >= 2 and lock.spin == Spin.FULL)


def _tops_out(position: Position) -> bool:
    rules, middle = position.rules, position.rules.width // 2
    is_blocked = max(position.heights[middle - 2 : middle + 2]) > rules.spawn_row
    return is_blocked or (position.over and max(position.heights) >= rules.spawn_row - 1)


def _cover(move: Move, piece: Piece) -> int:
    """Return how many cells `piece` puts over the highest garbage row's hole, if that is near."""
    if not (rows := garbage_rows(move.board)):
        return 0
    board, top = move.board, rows[-1]
    holes = [x for x in range(board.rules.width) if not board[x, top]]
    # A hole that is deeply buried already is not the player's next concern.
    near = [x for x in holes if sum(bool(board[x, y]) for y in range(top, board.heights[x])) < 3]
    return sum(x in near and y > top for x, y in piece.cells)


def _entered(start: Position, after: Position, lock: Lock) -> int:
    return 0 if lock.lines else max(start.incoming - after.incoming, 0)


def _bumps(position: Position) -> int:
    """Return the steps between neighbouring columns, but for the lowest, which may be a well."""
    heights = list(position.heights)
    heights.remove(min(heights))
    return sum(abs(left - right) for left, right in pairwise(heights))
