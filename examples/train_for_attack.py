"""Learn to attack with a small neural network, using only NumPy.

The network gives a value to the board that each placement leaves. The agent plays the placement
whose attack plus value is highest. It learns by temporal differences: after each move, the value of
the previous board is nudged towards the worth of the best placement from that board.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

import minokit as mk
from minokit.batch import Games, Placements

RULES = mk.Rules(moves="hard-drop")
FEATURES = ["holes", "rows_with_holes", "row_transitions", "column_transitions", "bumpiness"]
INPUTS, HIDDEN = len(FEATURES) + 2 * RULES.width + 1, 48
DISCOUNT, SURVIVAL = 0.97, 0.1
# The memory is short, since older targets came from an older network.
GAMES, MEMORY, SAMPLE = 128, 5120, 512
Floats = NDArray[np.float32]


class Network:
    """A neural network with one hidden layer, trained by the Adam optimiser."""

    def __init__(self, rng: np.random.Generator) -> None:
        first, last = rng.normal(0, 0.3, (INPUTS, HIDDEN)), rng.normal(0, 0.05, HIDDEN)
        self.weights = [array.astype(np.float32) for array in (first, np.zeros(HIDDEN), last)]
        self.moments = [(np.zeros_like(array), np.zeros_like(array)) for array in self.weights]

    def hidden(self, inputs: Floats) -> Floats:
        return np.maximum(inputs @ self.weights[0] + self.weights[1], np.float32(0))

    def values(self, inputs: Floats) -> Floats:
        return self.hidden(inputs) @ self.weights[2]

    def learn(self, inputs: Floats, targets: Floats, rate: float) -> None:
        hidden = self.hidden(inputs)
        errors = (hidden @ self.weights[2] - targets) / len(inputs)
        back = np.outer(errors, self.weights[2]) * (hidden > 0)
        slopes: list[Any] = [inputs.T @ back, back.sum(axis=0), hidden.T @ errors]
        for array, (mean, square), slope in zip(self.weights, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)


def inputs_of(found: Placements) -> Floats:
    heights = found.heights.astype(np.float32)
    steps = np.abs(np.diff(heights, axis=1)).clip(max=4)
    chain = np.minimum(found.back_to_back, 1)
    columns = [found.features / 20, heights / 10, steps / 4, chain, np.ones(len(found))]
    return np.column_stack(columns).astype(np.float32)


def train(steps: int, seed: int) -> list[float]:
    """Train, and return the mean attack per piece in each stretch of 100 steps."""
    rng, games = np.random.default_rng(seed), Games(GAMES, RULES, seed=seed)
    network, curve, attack = Network(rng), list[float](), 0
    boards, targets = np.zeros((MEMORY, INPUTS), np.float32), np.zeros(MEMORY, np.float32)
    last, stored = np.zeros((GAMES, INPUTS), np.float32), 0
    for step in (bar := trange(steps, desc="Training", disable=None)):
        found = games.placements(rows=0, features=FEATURES)
        inputs = inputs_of(found)
        worth = found.attack + np.where(found.over, 0, SURVIVAL + DISCOUNT * network.values(inputs))
        best = found.best_rows(worth)
        places = np.arange(stored, stored := stored + GAMES) % MEMORY
        boards[places], targets[places] = last, worth[best]
        for _ in range(2):
            sample = rng.integers(min(stored, MEMORY), size=SAMPLE)
            network.learn(boards[sample], targets[sample], 0.003 * (1.05 - step / steps))
        played = games.place(found.action[best])
        games.reset(played.over)
        last, attack = inputs[best] * ~played.over[:, None], attack + int(played.attack.sum())
        if step % 100 == 99:
            curve.append(attack / (100 * GAMES))
            attack = 0
            bar.set_postfix(attack=f"{curve[-1]:.2f}")
    return curve


def plot(curve: list[float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.plot(100 * GAMES * np.arange(1, len(curve) + 1), curve)
    axes.set(xlabel="Pieces played", ylabel="Rows of attack for each piece")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--curve", type=Path, default=Path("attack-curve.png"))
    options = parser.parse_args()
    if options.steps < 100:
        parser.error("--steps must be at least 100")

    curve = train(options.steps, options.seed)
    plot(curve, options.curve)
    print(f"Attack for each piece: {curve[0]:.2f} at first, and {curve[-1]:.2f} at the end")


if __name__ == "__main__":
    main()
