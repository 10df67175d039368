"""A bot in thirty lines: it plays the placement that leaves the tidiest board."""

from itertools import pairwise

import minokit as mk


def untidiness(board: mk.Board) -> float:
    """Weigh the stack's height, its holes and the steps in its surface."""
    columns = ["".join(cells).lstrip(".") for cells in zip(*str(board).split(), strict=True)]
    heights = [len(column) for column in columns]
    holes = sum(column.count(".") for column in columns)
    steps = sum(abs(left - right) for left, right in pairwise(heights))
    return sum(heights) + 4 * holes + 0.5 * steps


def choose(game: mk.Game) -> mk.Piece:
    board = game.board
    return min(game.placements(), key=lambda piece: untidiness(board.place(piece)))


game = mk.Game("guideline", seed=1)
for _ in range(1000):
    if game.over:
        break
    game.place(choose(game))

print(game.board)
print(f"{game.lines} lines, {game.score:,} points")
