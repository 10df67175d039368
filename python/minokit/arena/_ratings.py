"""Elo ratings with their intervals, and the sequential test.

The two games of a seed are not independent, so the unit of both methods is the seed.
"""

import math
from collections.abc import Callable, Mapping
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
            inverse, surplus = _inverse(self._information(lambda _: 1)), [0.0] * count
            for (a, b), sample in self._pairs.items():
                expected = (sample.games + 1) * _win_rate(strengths[a] - strengths[b])
                surplus[a] += sample.points + 0.5 - expected
                surplus[b] -= sample.points + 0.5 - expected
            step = _times(inverse, surplus)
            longest = max(map(abs, step))
            strengths[:] = [s + d / max(longest, 1) for s, d in zip(strengths, step, strict=True)]
            if longest < 1e-10:
                break
        # The errors are those of the model, scaled by how much each pair's seeds really vary.
        spread = self._information(lambda sample: sample.dispersion)
        halfway = [_times(spread, row) for row in inverse]
        self._covariance = [_times(inverse, row) for row in halfway]

    def rating(self, player: int) -> Interval:
        # The constant in `_information` adds this much to every entry of the covariance.
        pinned = 1 / len(self._strengths) ** 2
        return _interval(self._strengths[player], self._covariance[player][player] - pinned)

    def difference(self, a: int, b: int) -> Interval:
        first, second = self._covariance[a], self._covariance[b]
        lead = self._strengths[a] - self._strengths[b]
        return _interval(lead, first[a] + second[b] - 2 * first[b])

    def _information(self, scale: Callable[[Sample], float]) -> Matrix:
        """Return how much the games tell of the ratings, with each pair's share times `scale`."""
        # Games tell only of differences. The constant pins the mean, so the matrix has an inverse.
        matrix = [[1.0] * len(self._strengths) for _ in self._strengths]
        for (a, b), sample in self._pairs.items():
            rate = _win_rate(self._strengths[a] - self._strengths[b])
            weight = scale(sample) * (sample.games + 1) * rate * (1 - rate)
            for row, column, sign in [(a, a, 1), (b, b, 1), (a, b, -1), (b, a, -1)]:
                matrix[row][column] += sign * weight
        return matrix


def _interval(centre: float, variance: float) -> Interval:
    """Return an estimate in Elo, with the ends of its 95% interval."""
    half = _Z * math.sqrt(variance)
    return _ELO * centre, _ELO * (centre - half), _ELO * (centre + half)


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
