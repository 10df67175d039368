"""Elo ratings with their intervals, and the sequential test.

The two games of a seed are not independent, so the unit of both methods is the seed.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from statistics import NormalDist

Interval = tuple[float, float, float]
Matrix = list[list[float]]

_ELO = 400 / math.log(10)
_Z = NormalDist().inv_cdf(0.975)
# The sequential test is wrong in either way at most about 5% of the time.
_BOUND = math.log(0.95 / 0.05)
# A few seeds say little about how much results vary. So each estimate of that starts from this many
# imagined seeds, whose two games are tosses of a coin.
_PRIOR_SEEDS = 3


@dataclass
class Sample:
    """The sums over seeds of one player's points against another: 1 for a win, ½ for a draw."""

    seeds: int = 0
    games: int = 0
    points: float = 0
    games_squared: int = 0
    points_squared: float = 0
    products: float = 0

    def add(self, points: float, games: int) -> None:
        """Count one seed, from which `games` were played."""
        self.seeds, self.games = self.seeds + 1, self.games + games
        self.points, self.products = self.points + points, self.products + points * games
        self.games_squared += games**2
        self.points_squared += points**2

    def scatter(self, rate: float) -> float:
        """Return the sum of the seeds' squared distances from scoring `rate` in each game."""
        own = self.points_squared - 2 * rate * self.products + rate**2 * self.games_squared
        return max(own, 0) + _PRIOR_SEEDS / 2

    @property
    def dispersion(self) -> float:
        """How much the points vary, divided by how much they would in independent games."""
        share = (self.points + 0.5) / (self.games + 1)
        free_games = self.games - self.games / max(self.seeds, 1)
        scatter = self.scatter(self.points / max(self.games, 1))
        return scatter / (free_games * share * (1 - share) + _PRIOR_SEEDS / 2)

    def verdict(self, hypotheses: tuple[float, float]) -> float | None:
        """Return the Elo difference among `hypotheses` that the seeds have shown, if they have.

        This is the sequential probability ratio test, with the seeds' points taken to be normal,
        and their variance estimated under each hypothesis.
        """
        low, high = (self.scatter(_win_rate(elo / _ELO)) for elo in hypotheses)
        evidence = (self.seeds + _PRIOR_SEEDS) / 2 * math.log(low / high)
        return hypotheses[evidence > 0] if abs(evidence) >= _BOUND else None


class Ratings:
    """The ratings of `count` players that best explain `samples`, with a mean of zero.

    `samples[a, b]` has the points of `a`, for `a < b`. Each pair is given one more game, a draw, so
    that a player who has won every game still has a finite rating.
    """

    def __init__(self, count: int, samples: Mapping[tuple[int, int], Sample]) -> None:
        self._pairs = {pair: samples.get(pair, Sample()) for pair in combinations(range(count), 2)}
        self._strengths = strengths = [0.0] * count
        # Newton's method, on the likelihood of Bradley and Terry's model.
        for _ in range(100):
            self._inverse, surplus = _inverse(self._information()), [0.0] * count
            for (a, b), sample in self._pairs.items():
                expected = (sample.games + 1) * _win_rate(strengths[a] - strengths[b])
                surplus[a] += sample.points + 0.5 - expected
                surplus[b] -= sample.points + 0.5 - expected
            step = _times(self._inverse, surplus)
            longest = max(map(abs, step))
            strengths[:] = [s + d / max(longest, 1) for s, d in zip(strengths, step, strict=True)]
            if longest < 1e-10:
                break

    def rating(self, player: int) -> Interval:
        count = len(self._strengths)
        return self._interval([(other == player) - 1 / count for other in range(count)])

    def difference(self, a: int, b: int) -> Interval:
        return self._interval([(at == a) - (at == b) for at in range(len(self._strengths))])

    def _interval(self, weights: list[float]) -> Interval:
        """Return a weighted sum of the ratings, with the ends of its 95% interval."""
        pull = _times(self._inverse, weights)
        variance = sum(
            sample.dispersion * self._weight(a, b) * (pull[a] - pull[b]) ** 2
            for (a, b), sample in self._pairs.items()
        )
        (centre,), half = _times([weights], self._strengths), _Z * math.sqrt(variance)
        return _ELO * centre, _ELO * (centre - half), _ELO * (centre + half)

    def _weight(self, a: int, b: int) -> float:
        rate = _win_rate(self._strengths[a] - self._strengths[b])
        return (self._pairs[a, b].games + 1) * rate * (1 - rate)

    def _information(self) -> Matrix:
        # Games tell only of differences. The constant pins the mean, so the matrix has an inverse.
        matrix = [[1.0] * len(self._strengths) for _ in self._strengths]
        for a, b in self._pairs:
            weight = self._weight(a, b)
            for row, column, sign in [(a, a, 1), (b, b, 1), (a, b, -1), (b, a, -1)]:
                matrix[row][column] += sign * weight
        return matrix


def _win_rate(lead: float) -> float:
    return 1 / (1 + math.exp(-lead))


def _times(matrix: Matrix, vector: list[float]) -> list[float]:
    return [sum(x * y for x, y in zip(row, vector, strict=True)) for row in matrix]


def _inverse(matrix: Matrix) -> Matrix:
    """Return the inverse of a positive definite matrix, by Gauss–Jordan elimination."""
    size = len(matrix)
    rows = [[*row, *(float(at == y) for at in range(size))] for y, row in enumerate(matrix)]
    for y in range(size):
        pivot = [value / rows[y][y] for value in rows[y]]
        rows = [[v - row[y] * p for v, p in zip(row, pivot, strict=True)] for row in rows]
        rows[y] = pivot
    return [row[size:] for row in rows]
