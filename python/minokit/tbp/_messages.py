"""Boards and moves in the protocol's terms."""

from collections.abc import Iterable
from typing import Any

from minokit import Board, Piece, Position, Rotation, Rules, Spin

Message = dict[str, Any]
Cells = tuple[tuple[int, int], ...]

KINDS = tuple("IJLOSTZ")
WIDTH, HEIGHT = 10, 40
# The most bytes that a line of the protocol may have.
MOST_BYTES = 1 << 20

_ORIENTATIONS = ("north", "east", "south", "west")
_SPINS = ("none", "mini", "full")
# The offset from minokit's centre of an I or an O to the protocol's, for each rotation state.
_CENTRES = {"I": [(0, 1), (1, 1), (1, 0), (0, 0)], "O": [(0, 0), (0, 1), (1, 1), (1, 0)]}


def _shape(kind: str, rotation: Rotation) -> Cells:
    dx, dy = _CENTRES[kind][rotation] if kind in _CENTRES else (0, 0)
    return tuple((x - dx, y - dy) for x, y in Rules().shape(kind, rotation))


_SHAPES = {kind: [_shape(kind, rotation) for rotation in Rotation] for kind in KINDS}


def check_rules(rules: Rules, kinds: Iterable[str] = ()) -> None:
    """Raise unless the protocol can describe `rules`, and also any other `kinds` in the game."""
    if rules.width != WIDTH or rules.height > HEIGHT:
        size = f"{rules.width}×{rules.height}"
        raise ValueError(f"the protocol's board is {WIDTH}×{HEIGHT}, not {size}")
    is_reshaped = any("cells" in rules.kinds.get(kind, ()) for kind in KINDS)
    if is_reshaped or not {*rules.pieces, *kinds} <= {*KINDS}:
        raise ValueError("the protocol has only the seven tetrominoes")


def rows_of(board: Board) -> list[list[str | None]]:
    names = {".": None, **{kind: kind for kind in KINDS}}
    rows = [[names.get(symbol, "G") for symbol in row] for row in str(board).splitlines()[::-1]]
    return rows + [[None] * WIDTH] * (HEIGHT - len(rows))


def board_of(rows: Any, rules: Rules) -> Board:
    if not isinstance(rows, list) or not all(
        isinstance(row, list) and len(row) == WIDTH for row in rows
    ):
        raise ValueError(f"a board is a list of rows of {WIDTH} cells")
    cells = {
        (x, y): cell if cell in KINDS else "X"
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
        if cell is not None
    }
    return Board(rules).replace(cells)


def move_of(piece: Piece) -> Message:
    """Return the protocol's move for a tetromino, whichever rotation system it is from."""
    for rotation in (piece.rotation, *Rotation):
        shape = _SHAPES[piece.kind][rotation]
        x, y = piece.cells[0][0] - shape[0][0], piece.cells[0][1] - shape[0][1]
        if tuple((x + dx, y + dy) for dx, dy in shape) == piece.cells:
            location = {"type": piece.kind, "orientation": _ORIENTATIONS[rotation], "x": x, "y": y}
            return {"location": location, "spin": _SPINS[piece.spin]}
    raise ValueError(f"the protocol has no such piece as {piece}")


def whole(name: str, value: object) -> int:
    """Return a whole number, which JSON may write as 4 or as 4.0."""
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise ValueError(f"{name} must be a whole number, not {value!r:.40}")


def read_move(move: Any) -> tuple[str, Cells, Spin]:
    """Return a move's kind, cells and spin."""
    match move:
        case {
            "location": {"type": kind, "orientation": way, "x": x, "y": y},
            "spin": spin,
        } if kind in KINDS and way in _ORIENTATIONS and spin in _SPINS:
            x, y = whole("a move's x", x), whole("a move's y", y)
            shape = _SHAPES[kind][_ORIENTATIONS.index(way)]
            return kind, tuple((x + dx, y + dy) for dx, dy in shape), Spin(_SPINS.index(spin))
    raise ValueError(f"{move!r:.120} is not a move")


def play(position: Position, move: Any) -> Position:
    """Return the position after a move. The front end has judged that the piece can get there."""
    kind, cells, spin = read_move(move)
    return position.play_unchecked(position.board.piece_on(kind, cells, spin=spin))
