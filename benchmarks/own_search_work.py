"""Time one search on some real boards, and print it as a peer does. `own_searches.py` runs this.

The arguments are the file of boards, the number of a part of them, and a function below with its
own arguments. Each function returns work that gives the number of moves that it has tried.
"""

import random
import runpy
import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

import minokit as mk
import workloads

Positions = list[mk.Position]
Work = Callable[[], int]
FEATURES = ["holes", "bumpiness", "max_height", "row_transitions"]
WEIGHTS = np.array([-4, -0.4, -0.2, -0.5], np.float32)


def built_in(positions: Positions, **options: Any) -> Work:
    return lambda: sum(
        mk.search.analyse(position, nodes=50_000, **options)[0].nodes
        for position in positions[::20]
    )


def evaluated(positions: Positions) -> Work:
    def evaluate(leaves: "mk.batch.Positions") -> object:
        return leaves.features(FEATURES) @ WEIGHTS + 2 * leaves.totals.attack

    return built_in(positions, evaluate=evaluate)


def beam(positions: Positions, path: str, width: str) -> Work:
    """It counts the children that the example makes, in a first run."""
    choose, counts = runpy.run_path(path)["choose"], []

    def count(frame: FrameType, event: str, call: Any) -> None:
        if event == "c_call" and call.__name__ == "children":
            counts.append(len(call(None)))

    def run() -> int:
        for position in positions[::50]:
            choose(position, int(width), 4)
        return sum(counts)

    sys.setprofile(count)
    run()
    sys.setprofile(None)
    return run


def games_of(positions: Positions) -> "mk.batch.Games":
    return mk.batch.Games.from_games(mk.Game.from_position(one, seed=0) for one in positions)


def observed(positions: Positions) -> Work:
    games = games_of(positions)
    return lambda: sum(len(games.positions.children().observe()["board"]) for _ in range(20))


def placements(positions: Positions) -> Work:
    """It asks for the rows of an observation, and for no features."""
    games = games_of(positions)
    rows = games.observe()["board"].shape[1]
    return lambda: sum(len(games.placements(rows=rows, features=())) for _ in range(20))


if __name__ == "__main__":
    file, part, name, *arguments = sys.argv[1:]
    rules, rng = mk.Rules("tetrio"), random.Random(0)
    boards = (mk.Board.from_text(line, rules) for line in Path(file).read_text().split())
    every = [mk.Position(board, rng.sample(rules.pieces, 6), pieces=50) for board in boards]
    own = [position for position in every if not position.over][int(part) :: 4]
    work = workloads.timed(globals()[name](own, *arguments))
    # The first run warms up.
    total, seconds = min([work(), work()], key=lambda result: result.seconds)
    print(f"Nodes: {total} Time: {1000 * seconds:.3f}ms")
