"""Tune the built-in bot's weights by self-play. This is how `search.WEIGHTS` were found.

For each game, a random change is added to the weights for one player, and subtracted for the other.
The weights then move towards those of the winner. The result is saved as a file that
`search.load_weights` and `minokit bot --weights` can read.
"""

import argparse
import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import trange

import minokit as mk

Weights = dict[mk.types.WeightName, float]

RULES = ("guideline", "tetrio-s1", "tetrio")
# Seeds below this are left for tests of strength.
FIRST_SEED = 10**9


def duel(first: Weights, second: Weights, seed: int, nodes: int) -> int:
    """Return 1 if `first` wins, -1 if it loses, and 0 for a draw."""
    match = mk.Match(RULES[seed % len(RULES)], seed=seed)
    for _ in range(1000):
        if match.over:
            break
        sides = zip(match.games, (first, second), strict=True)
        match.place(mk.search.suggest(game, nodes=nodes, weights=own)[0] for game, own in sides)
    return {0: 1, 1: -1, None: 0}[match.winner]


def trial(weights: Weights, nodes: int, seed: int) -> Weights:
    """Play a random change to `weights` against its opposite, and return the one that wins."""
    rng = random.Random(seed)
    change = {
        name: rng.choice([-0.5, 0.5]) * max(abs(weight), 0.1) for name, weight in weights.items()
    }
    # The attack weight stays fixed, because it is the unit of all the others.
    # The weights for scoring, digging and tapping speed play no part in these games.
    change |= dict.fromkeys(["attack", "points", "dug", "overreach", "cut_off"], 0)
    first, second = (
        {name: weight + way * change[name] for name, weight in weights.items()} for way in (1, -1)
    )
    result = duel(first, second, seed, nodes)
    return {name: result * amount for name, amount in change.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=75)
    parser.add_argument("--games", type=int, default=64, help="games in each round")
    parser.add_argument("--nodes", type=int, default=3000, help="moves tried in each search")
    parser.add_argument("--checks", type=int, default=400, help="games against the old weights")
    parser.add_argument("--start", type=Path, help="a file of weights to start from")
    parser.add_argument("--output", type=Path, default=Path("weights.json"))
    options = parser.parse_args()

    old = {**mk.search.WEIGHTS, **(mk.search.load_weights(options.start) if options.start else {})}
    weights, games = dict(old), options.games
    with ProcessPoolExecutor() as pool:
        for number in trange(options.rounds, desc="Tuning", disable=None):
            seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
            steps = list(pool.map(partial(trial, weights, options.nodes), seeds))
            rate = 0.7 * (1 - 0.8 * number / options.rounds) / games
            weights = {
                name: round(weight + rate * sum(step[name] for step in steps), 4)
                for name, weight in weights.items()
            }
            options.output.write_text(
                json.dumps({"version": 1, "weights": weights}, indent=2) + "\n"
            )
        seeds = range(2 * FIRST_SEED, 2 * FIRST_SEED + options.checks)
        results = list(pool.map(partial(duel, weights, old, nodes=options.nodes), seeds))
    print(f"Against the old weights: {results.count(1)} wins and {results.count(-1)} losses")


if __name__ == "__main__":
    main()
