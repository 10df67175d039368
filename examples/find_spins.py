"""Find every spin on a board, and the inputs that make it."""

import minokit as mk

board = mk.Board.from_text(
    """
    XX........
    X......XXX
    X.XXXXXXXX
    X..XXXXXXX
    X.XXXXXXXX
    """,
    rules="tetrio",
)

for kind in board.rules.pieces:
    for piece in board.placements(kind):
        if piece.spin and (lines := board.lines_cleared(piece)):
            inputs = " ".join(action.name for action in board.path(piece))
            print(f"{piece.spin} {kind}-spin, {lines} cleared: {inputs}")
