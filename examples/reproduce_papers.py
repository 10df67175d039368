"""Run two bots from a research paper, and compare the rows that they clear with its results.

The weights and the published means are from Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist,
"Approximate Modified Policy Iteration and its Application to the Game of Tetris", Tables 1 and 2.
The paper calls its bots controllers.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

import minokit as mk
from minokit.batch import DT_FEATURES, Games

RULES = mk.Rules("simplified", visible_rows=10)
# Each controller's weights for `DT_FEATURES`, and its published mean rows on a 10 by 10 board.
CONTROLLERS = {
    "DT-10": ([-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27], 5000),
    "DT-20": ([-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89], 4300),
}
AT_ONCE = 1024
Rows = NDArray[np.int64]


def play(name: str, count: int, seed: int) -> Rows:
    """Return the rows that a controller clears in each of `count` whole games."""
    weights, rows = np.array(CONTROLLERS[name][0], np.float32), list[int]()
    games = Games(started := min(count, AT_ONCE), RULES, seed=seed)
    with tqdm(desc=name, total=count, unit="game", disable=None) as bar:
        while len(rows) < count:
            found = games.placements(rows=0, features=DT_FEATURES)
            values = found.features @ weights
            values[found.over] = -np.inf
            over = games.place(found.best(values)).over
            again = np.zeros_like(over)
            for index in np.flatnonzero(over):
                rows.append(games[index].lines)
                bar.update()
                if started < count:
                    again[index], over[index], started = True, False, started + 1
            if again.any():
                games.reset(again)
            if over.any() and not over.all():
                games = games.take(np.flatnonzero(~over))
    return np.array(rows)


def plot(results: dict[str, Rows], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    for name, rows in results.items():
        counts = np.arange(1, len(rows) + 1)
        # The shortest games finish first, so shuffle the results to keep each mean unbiased.
        means = np.random.default_rng(0).permutation(rows).cumsum() / counts
        (line,) = axes.plot(counts, means, label=f"{name}; dashed: the paper")
        axes.axhline(CONTROLLERS[name][1], color=line.get_color(), linestyle="--")
    axes.set(xlabel="Games", ylabel="Mean rows cleared", ylim=(3000, 7000))
    axes.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plot", type=Path, default=Path("papers.png"))
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be at least 2")

    results = {name: play(name, options.games, options.seed) for name in CONTROLLERS}
    print("Controller  The paper  minokit, with its standard error")
    for name, rows in results.items():
        error = rows.std(ddof=1) / np.sqrt(len(rows))
        print(f"{name:12}{CONTROLLERS[name][1]:<11}{rows.mean():.0f} +- {error:.0f}")
    plot(results, options.plot)


if __name__ == "__main__":
    main()
