"""Tune the built-in bot's weights for a high score under the `nes` rules.

This uses the cross-entropy method. Each round draws random sets of weights around the best of the
last round, and plays the same games with each set. The result is saved as a file that
`search.load_weights` can read.
"""

import argparse
import json
import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import trange

import minokit as mk

Weights = dict[mk.types.WeightName, float]

# `points` stays fixed, as the unit of the others. The rest play no part with no hold or spins.
TUNED: list[mk.types.WeightName] = [
    name
    for name, weight in mk.search.SCORE_WEIGHTS.items()
    if weight and not name.startswith(("points", "garbage", "wasted", "held", "slot"))
]
# Seeds below this are left for tests of strength.
FIRST_SEED = 10**9


def mean_score(weights: Weights, seeds: range, level: int, taps: float, lines: int) -> float:
    rules = mk.Rules("nes", levels={"start": level})
    games = [mk.Game(rules, seed=seed) for seed in seeds]
    for game in games:
        while game.lines < lines and (moves := mk.search.suggest(game, taps=taps, weights=weights)):
            game.place(moves[0])
    return statistics.mean(game.score for game in games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--candidates", type=int, default=80, help="sets of weights in each round")
    parser.add_argument("--games", type=int, default=8, help="games for each candidate")
    parser.add_argument("--lines", type=int, default=240, help="lines at which a game is stopped")
    parser.add_argument("--level", type=int, default=18)
    parser.add_argument("--taps", type=float, default=12)
    parser.add_argument("--output", type=Path, default=Path("weights.json"))
    options = parser.parse_args()

    rng, games = random.Random(0), options.games
    means = {name: mk.search.SCORE_WEIGHTS[name] for name in TUNED}
    spreads = {name: max(0.6 * abs(mean), 0.08) for name, mean in means.items()}
    play = partial(mean_score, level=options.level, taps=options.taps, lines=options.lines)
    with ProcessPoolExecutor() as pool:
        for number in (bar := trange(options.rounds, desc="Tuning", disable=None)):
            seeds = range(FIRST_SEED + number * games, FIRST_SEED + (number + 1) * games)
            candidates = [
                {name: rng.gauss(means[name], spreads[name]) for name in TUNED}
                for _ in range(options.candidates)
            ]
            scores = list(pool.map(partial(play, seeds=seeds), candidates))
            bar.set_postfix(score=round(statistics.mean(scores)))
            ranked = sorted(zip(scores, candidates, strict=True), key=lambda pair: -pair[0])
            best = [weights for _, weights in ranked[: max(1, len(ranked) // 4)]]
            for name in TUNED:
                values = [weights[name] for weights in best]
                spreads[name] = (spreads[name] + statistics.pstdev(values, means[name])) / 2
                means[name] = round(statistics.mean(values), 4)
            options.output.write_text(json.dumps({"version": 1, "weights": means}, indent=2) + "\n")


if __name__ == "__main__":
    main()
