"""The bot's network in NumPy, where it can learn. The engine runs the file that this writes."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from minokit import _native

Floats = NDArray[np.float32]
Facts = NDArray[np.uint16]

FACTS, MOST_FACTS, _ = _native._network("versus")
FIRST, SECOND = 64, 16
# A fact's weights are stored as bytes, in steps of one over this.
STEPS = 256
# A position that is worth this much less than the mean counts a quarter as much.
DOUBT = 6
SHAPES = [(FACTS, FIRST), (FIRST, SECOND), (SECOND,), (SECOND,), (1,)]


def random_layers(rng: np.random.Generator, mean: float) -> list[Floats]:
    """Return the layers of a network that values every position at about `mean`."""
    spreads = zip(SHAPES, [0.01, 0.2, 0, 1, 0], strict=True)
    layers = [rng.normal(0, spread, shape).astype(np.float32) for shape, spread in spreads]
    layers[0][0], layers[2][:], layers[4][:] = 0, 0.1, mean
    return layers


def to_file(layers: list[Floats]) -> bytes:
    facts, between, *rest = layers
    floats = np.concatenate([between.ravel() / STEPS, *rest]).astype("<f4")
    return bytes(np.rint(facts * STEPS).astype(np.int8).tobytes() + floats.tobytes())


def from_file(file: bytes) -> list[Floats]:
    facts = np.frombuffer(file, np.int8, FACTS * FIRST).reshape(FACTS, FIRST)
    floats = np.frombuffer(file, "<f4", offset=FACTS * FIRST).copy()
    between, *rest = np.split(floats, SECOND * np.arange(FIRST, FIRST + 3))
    return [(facts / STEPS).astype(np.float32), between.reshape(FIRST, SECOND) * STEPS, *rest]


def values(layers: list[Floats], facts: Facts) -> Floats:
    """Return the value of each position, of which `facts` has one in each row."""
    return _forward(layers, facts)[-1]


def _forward(layers: list[Floats], facts: Facts) -> tuple[csr_array, Floats, Floats, Floats]:
    is_told = facts > 0
    starts = np.concatenate([[0], is_told.sum(axis=1).cumsum()]).astype(np.int32)
    held = np.ones(starts[-1], np.float32), facts[is_told].astype(np.int32), starts
    inputs = csr_array(held, shape=(len(facts), FACTS))
    first = np.maximum(inputs @ layers[0], 0)
    second = np.maximum(first @ layers[1] + layers[2], 0)
    return inputs, first, second, second @ layers[3] + layers[4]


class Learner:
    """Fits layers by AdamW. `average` follows them slowly, and has far less noise."""

    def __init__(self, layers: list[Floats]) -> None:
        self.average, self._layers = layers, [layer.copy() for layer in layers]
        self._means, self._squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
        self._steps = 0

    def step(self, facts: Facts, targets: Floats, rate: float, memory: float) -> float:
        """Learn from one batch, and return its mean squared error.

        `memory` is about the number of steps that the average is taken over.
        """
        layers, self._steps = self._layers, self._steps + 1
        inputs, first, second, guesses = _forward(layers, facts)
        # Near a loss the targets are much noisier, so those positions count less.
        trust = 1 / (1 + np.maximum(guesses.mean() - guesses, 0) / DOUBT) ** 2
        errors = trust * (guesses - targets) / len(targets)
        to_second = np.outer(errors, layers[3]) * (second > 0)
        to_first = to_second @ layers[1].T * (first > 0)
        slopes = [inputs.T @ to_first, first.T @ to_second, to_second.sum(axis=0)]
        slopes += [errors @ second, errors.sum(keepdims=True)]
        stride = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for layer, slope, mean, square in zip(
            layers, slopes, self._means, self._squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            # The floor keeps a rare fact from taking whole strides on little evidence.
            layer -= stride * mean / (np.sqrt(square) + 1e-3)
        layers[0] *= 1 - 0.1 * rate
        np.clip(layers[0], -127 / STEPS, 127 / STEPS, out=layers[0])
        for average, layer in zip(self.average, layers, strict=True):
            average += (layer - average) / memory
        return float(errors @ (guesses - targets))
