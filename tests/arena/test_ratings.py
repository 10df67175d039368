"""On simulated players of known strength, the intervals and the sequential test keep their word."""

import math
import random
from itertools import combinations

import pytest

from helpers import with_size
from minokit.arena._ratings import Ratings, Sample


def points(rng, lead, luck, draws):
    """Return a player's points from one seed, whose `luck` favours one side in both games."""
    rate = 1 / (1 + 10 ** (-lead / 400))
    tilt = rng.uniform(-1, 1) * luck * min(rate, 1 - rate)
    total = 0
    for own in (rate + tilt, rate - tilt):
        drawn, roll = draws * 2 * min(own, 1 - own), rng.random()
        total += 1 if roll < own - drawn / 2 else 0.5 * (roll < own + drawn / 2)
    return total


SORTS = pytest.mark.parametrize(("luck", "draws"), [(0, 0), (1, 0), (0.5, 0.6)])


@SORTS
@pytest.mark.parametrize(
    ("strengths", "seeds"),
    [((0, 0), 10), ((50, -50), 50), ((200, -200), 50), ((150, 50, -20, -180), 20)],
)
@with_size("runs", 300, 4000)
def test_the_intervals_cover_the_truth_95_times_in_100(strengths, seeds, luck, draws, runs):
    rng, covered = random.Random(0), []
    for _ in range(runs):
        samples = {pair: Sample() for pair in combinations(range(len(strengths)), 2)}
        for (a, b), sample in samples.items():
            for _ in range(seeds):
                sample.add(points(rng, strengths[a] - strengths[b], luck, draws), 2)
        ratings = Ratings(len(strengths), samples)
        intervals = [*map(ratings.rating, range(len(strengths))), ratings.difference(0, 1)]
        truths = [*strengths, strengths[0] - strengths[1]]
        covered += [
            low <= truth <= high for (_, low, high), truth in zip(intervals, truths, strict=True)
        ]
    print(f"covered {sum(covered) / len(covered):.3f}")
    # With only a few seeds the intervals err on the wide side.
    assert 0.935 - 2 * math.sqrt(0.05 * 0.95 / runs) <= sum(covered) / len(covered) <= 0.99


@SORTS
@pytest.mark.parametrize("truth", [0, 1])
@pytest.mark.parametrize(
    ("hypotheses", "runs"),
    [
        ((0, 100), 500),
        *(pytest.param(h, 3000, marks=pytest.mark.slow) for h in [(0, 20), (0, 100), (-200, 200)]),
    ],
)
def test_the_sequential_test_is_wrong_at_most_5_times_in_100(hypotheses, runs, truth, luck, draws):
    rng, wrong = random.Random(0), 0
    for _ in range(runs):
        sample = Sample()
        while (verdict := sample.verdict(hypotheses)) is None:
            sample.add(points(rng, hypotheses[truth], luck, draws), 2)
        wrong += verdict != hypotheses[truth]
    print(f"wrong {wrong / runs:.3f}")
    # The allowance is for the chance in this simulation.
    assert wrong / runs <= 0.05 + 2 * math.sqrt(0.05 * 0.95 / runs)


def test_of_two_players_each_rating_is_half_their_difference():
    sample = Sample()
    for won in [2, 2, 1.5, 0, 1, 2]:
        sample.add(won, 2)
    ratings = Ratings(2, {(0, 1): sample})
    assert [2 * elo for elo in ratings.rating(0)] == pytest.approx(ratings.difference(0, 1))


def test_three_points_in_four_is_191_elo_and_no_loss_is_still_finite():
    many, perfect = Sample(), Sample()
    for seed in range(100_000):
        many.add(1 + seed % 2, 2)
    perfect.add(2, 2)
    assert Ratings(2, {(0, 1): many}).difference(0, 1) == pytest.approx(
        (190.8, 189.4, 192.3), abs=0.1
    )
    assert Ratings(2, {(0, 1): perfect}).rating(1)[0] == pytest.approx(-200 * math.log10(5))
