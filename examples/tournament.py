"""Enter a Python bot in a tournament against the built-in one, and save the games.

Watch them afterwards with: minokit replay games
"""

from itertools import pairwise

import minokit as mk


def value(child: mk.Position) -> float:
    """Judge the position after a move: attack is good, and height, holes and steps are bad."""
    if child.over or not child.last_lock:
        return -1e9
    steps = sum(abs(left - right) for left, right in pairwise(child.heights))
    return 6 * child.last_lock.attack - 0.5 * sum(child.heights) - 6 * child.holes - steps


def choose(position: mk.Position, opponent: mk.Position | None) -> mk.Piece:
    """Play the move that has the best follow-up. The piece locks now, and the next in 400 ms."""
    moves = zip(position.placements(), position.children(ms=0), strict=True)
    likely = sorted(moves, key=lambda move: value(move[1]), reverse=True)[:5]

    def outlook(child: mk.Position) -> float:
        return value(child) + max(map(value, child.children(ms=400)), default=-1e9)

    return max(likely, key=lambda move: outlook(move[1]))[0]


if __name__ == "__main__":
    standings = mk.arena.play(
        {"mine": choose, "built-in": mk.search.Bot(nodes=100)},
        "tetrio",
        games=20,
        pps=2.5,
        save="games",
    )
    print(standings)
