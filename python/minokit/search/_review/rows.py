"""The rows of a coloured board that a review asks about."""

from minokit._native import Board, Piece


def garbage_rows(board: Board) -> list[int]:
    return [y for y, row in enumerate(reversed(str(board).split())) if "X" in row]


def cleared_rows(board: Board, piece: Piece) -> list[int]:
    """Return the rows of `board` that `piece` completes."""
    rows, full = board.replace(dict.fromkeys(piece.cells, "X")).rows, (1 << board.rules.width) - 1
    return sorted({y for _, y in piece.cells if rows[y] == full})
