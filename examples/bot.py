"""A bot in thirty lines: it plays the placement that leaves the tidiest board."""

from math import dist

import minokit as mk


def untidiness(position: mk.Position) -> float:
    """Weigh the stack's height, its holes and the steps in its surface."""
    board = position.board
    heights = board.heights
    steps = dist(heights[:-1], heights[1:])
    return sum(heights) + 4 * board.holes + steps


def choose(position: mk.Position) -> mk.Piece:
    scores = list(map(untidiness, position.children()))
    return position.placements()[scores.index(min(scores))]


game = mk.Game("guideline", seed=1)
for _ in range(1000):
    if game.position is None:
        break
    game.place(choose(game.position))

print(game.board)
print(f"{game.lines} lines, {game.score:,} points")
