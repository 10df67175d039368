"""A bot that looks several moves ahead, and keeps only the best few positions after each."""

import numpy as np

import minokit as mk

WEIGHTS = {"holes": -3, "bumpiness_without_well": -0.4, "high": -1, "attack": 2, "burn": -1}


def choose(start: mk.Position, width: int = 100, depth: int = 4) -> mk.Piece:
    beam, first_moves = mk.batch.Positions([start]), None
    for _ in range(depth):
        if not len(children := beam.children()):
            break
        values = children.features(WEIGHTS) @ np.fromiter(WEIGHTS.values(), np.float32)
        values[children.over] = -np.inf
        best = np.argpartition(-values, min(2 * width, len(values) - 1))[: 2 * width]
        best = best[np.argsort(-values[best])]
        best = best[children[best].unique()[:width]]  # each transposition once, by its best line
        beam = children[best]
        first_moves = best if first_moves is None else first_moves[beam.parent]
    return start.placements()[0 if first_moves is None else first_moves[0]]


if __name__ == "__main__":
    game = mk.Game("tetrio", seed=1)
    while game.pieces < 300 and (position := game.position):
        game.place(choose(position))
    print(f"{game.board}\n{game.pieces} pieces, {game.lines} lines, {game.attack} rows of attack")
