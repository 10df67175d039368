"""Play many matches on several processes or machines with Dask, and save them as a dataset.

In each match, an agent plays against a copy of itself, and the two send each other garbage. Every
position is saved along with whether the player to move went on to win. A value network, which
predicts the winner from a position, can be trained on that.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from distributed import Client, as_completed
from numpy.typing import NDArray
from tqdm import tqdm

import minokit as mk
from minokit.batch import FEATURES, Matches

WEIGHTS = {
    "landing_height": -12,
    "eroded_cells": 6,
    "row_transitions": -9,
    "column_transitions": -20,
    "holes": -13,
    "wells": -5,
    "rows_with_holes": -24,
}
Dataset = dict[str, NDArray[Any]]


def play_matches(rules: mk.Rules, count: int, pieces: int, seed: int) -> Dataset:
    """Play `count` matches in one batch."""
    matches, rng = Matches(count, rules, seed=seed), np.random.default_rng(seed)
    weights = np.array([WEIGHTS.get(name, 0) for name in FEATURES])
    positions = []
    for _ in range(pieces):
        if not (is_live := ~matches.over).any():
            break
        actions = []
        for player, games in enumerate(matches.players):
            found = games.placements(rows=0)
            # A bonus for spins and large clears produces attacks, and noise makes the games differ.
            boldness = 60.0 * found.lines * (found.lines - 2 + 3 * found.spin)
            noise = rng.gumbel(0, 25, len(found))
            actions.append(found.best(found.features @ weights + boldness + noise))
            seen = games.observe() | {"action": actions[-1], "match": np.arange(count)}
            seen["player"] = np.full(count, player)
            positions.append({key: array[is_live] for key, array in seen.items()})
        matches.place(actions)
    dataset = joined(positions)
    winner, mover = matches.winner[dataset.pop("match")], dataset.pop("player")
    dataset["result"] = np.select([winner < 0, winner == mover], [0, 1], -1).astype(np.int8)
    return dataset


def joined(parts: list[Dataset]) -> Dataset:
    return {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", help="a Dask scheduler's address (default: a local cluster)")
    parser.add_argument("--rules", default="tetrio")
    parser.add_argument("--tasks", type=int, default=16)
    parser.add_argument("--matches", type=int, default=64, help="matches in each task")
    parser.add_argument("--pieces", type=int, default=500, help="pieces until a match is a draw")
    parser.add_argument("--output", type=Path, default=Path("self-play.npz"))
    options = parser.parse_args()

    local = {} if options.scheduler else {"threads_per_worker": 1, "dashboard_address": None}
    with Client(options.scheduler, **local) as client:
        work = mk.Rules(options.rules), options.matches, options.pieces
        tasks = [client.submit(play_matches, *work, seed) for seed in range(options.tasks)]
        for _ in tqdm(as_completed(tasks), "Playing", len(tasks), disable=None):
            pass
        dataset = joined(client.gather(tasks))
    np.savez_compressed(options.output, allow_pickle=False, **dataset)
    won, total = (dataset["result"] == 1).sum(), len(dataset["result"])
    print(f"{total:,} positions in {options.output}, of which {won:,} led to a win")


if __name__ == "__main__":
    main()
