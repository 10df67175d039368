"""Train a small neural network by self-play with search, using only NumPy, and rate it.

The network says how much attack a position will lead to. minokit's search looks ahead with it, and
plays both sides of many matches at once. After each stretch of play, the network is nudged towards
what really followed each position, which is called temporal-difference learning. At the end, copies
of the network from along the way meet in a tournament.
"""

import argparse
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

import minokit as mk
from minokit.batch import Matches, Positions

RULES = mk.Rules("guideline")
FEATURES = [
    *("holes", "overhangs", "rows_with_holes", "cover", "cells_over_holes", "stack_transitions"),
    *("column_transitions", "bumpiness_without_well", "cliffs", "well", "height", "high_centre"),
    *("slot", "slot_single", "slot_double", "slot_triple", "held_t", "held_i", "back_to_back"),
    "combo",
]
SCALE = np.array([10, 3, 4, 10, 20, 30, 30, 10, 6, 2, 8, 4, 1, 1, 1, 1, 1, 1, 1, 3], np.float32)
HIDDEN, MATCHES, STRETCH, NODES = 256, 32, 16, 400
# What a later piece counts beside this one, how far a target trusts real play, and what life earns.
DISCOUNT, TRACE, SURVIVAL = 0.95, 0.7, 0.2
Floats = NDArray[np.float32]


class Network:
    """A neural network with one hidden layer, trained by the Adam optimiser."""

    def __init__(self, rng: np.random.Generator) -> None:
        first, last = rng.normal(0, 0.3, (len(FEATURES), HIDDEN)), rng.normal(0, 0.05, HIDDEN)
        self.weights = [array.astype(np.float32) for array in (first, np.zeros(HIDDEN), last)]
        self.moments = [(np.zeros_like(array), np.zeros_like(array)) for array in self.weights]

    def hidden(self, inputs: Floats) -> Floats:
        hidden = inputs @ self.weights[0]
        hidden += self.weights[1]
        np.maximum(hidden, 0, out=hidden)
        return hidden

    def values(self, inputs: Floats) -> Floats:
        # A few hundred rows at a time stay in the CPU's cache.
        parts = np.array_split(inputs, 1 + len(inputs) // 400)
        return np.concatenate([self.hidden(part) @ self.weights[2] for part in parts])

    def evaluate(self, leaves: Positions) -> NDArray[Any]:
        """Judge each line of play by its attack so far, and by what is still to come."""
        return leaves.totals.attack + DISCOUNT * self.values(inputs_of(leaves))

    def learn(self, inputs: Floats, targets: Floats, rate: float) -> None:
        hidden = self.hidden(inputs)
        errors = (hidden @ self.weights[2] - targets) / len(inputs)
        back = np.outer(errors, self.weights[2]) * (hidden > 0)
        slopes: list[Any] = [inputs.T @ back, back.sum(axis=0), hidden.T @ errors]
        for array, (mean, square), slope in zip(self.weights, self.moments, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            array -= rate * mean / (np.sqrt(square) + 1e-8)


def inputs_of(positions: Positions) -> Floats:
    return positions.features(FEATURES) / SCALE


def play(matches: Matches, network: Network) -> tuple[Floats, Floats, float]:
    """Play a stretch. Return each position's inputs and its target, and the attack for a piece."""
    sides, seen, steps = matches.players, list[Floats](), list[mk.batch.Step]()
    for _ in range(STRETCH):
        seen.append(inputs_of(Positions(games.positions for games in sides)))
        actions = [games.suggest(nodes=NODES, evaluate=network.evaluate) for games in sides]
        steps.append(matches.place(actions))
        matches.reset(matches.over)
    after = target = network.values(inputs_of(Positions(games.positions for games in sides)))
    targets = []
    for inputs, step in zip(seen[::-1], steps[::-1], strict=True):
        # The winner of a match is credited with the new game's value, and the loser with nothing.
        future = SURVIVAL + DISCOUNT * (TRACE * target + (1 - TRACE) * after)
        target = (step.attack.ravel() + ~step.over.ravel() * future).astype(np.float32)
        after = network.values(inputs)
        targets.append(target)
    attack = float(np.mean([step.attack for step in steps]))
    return np.concatenate(seen), np.concatenate(targets[::-1]), attack


def train(rounds: int, seed: int) -> dict[str, Network]:
    """Train, and return copies of the network from along the way."""
    rng, matches = np.random.default_rng(seed), Matches(MATCHES, RULES, seed=seed)
    network, copies = Network(rng), {}
    for number in (bar := trange(1, rounds + 1, desc="Training", disable=None)):
        inputs, targets, attack = play(matches, network)
        for sample in np.array_split(rng.permutation(len(inputs)), 8):
            network.learn(inputs[sample], targets[sample], 0.004 * (1.05 - number / rounds))
        bar.set_postfix(attack=f"{attack:.2f}")
        if number in (1, rounds // 30, rounds // 3, rounds):
            copies[f"round {number}"] = deepcopy(network)
    return copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--games", type=int, default=20, help="games for each pair of players")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    copies = train(options.rounds, options.seed)
    players = {
        name: mk.search.Bot(nodes=NODES, evaluate=one.evaluate) for name, one in copies.items()
    }
    players["built-in"] = mk.search.Bot(nodes=NODES)
    print(mk.arena.play(players, RULES, games=options.games, seed=options.seed + 1))


if __name__ == "__main__":
    main()
