"""Fit the review's chance of winning on self-play, and check it on real matches.

It prints the weights for python/minokit/search/_review/chance.py. See docs/development.md.
"""

import argparse
import random
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from tqdm import tqdm
from train import FIRST_SEED

import minokit as mk
from minokit._moves import facing
from minokit.search._review import chance

# One moment of a match: 1 if the player went on to win, its lead in each of the model's measures,
# and its lead in the stack's height and in the square of that.
Moment = list[float]
Table = NDArray[np.float64]
MODEL, HEIGHTS = slice(1, -2), slice(-2, None)


def moment(has_won: bool, own: mk.Position, theirs: mk.Position) -> Moment:
    def all_measures(position: mk.Position) -> list[float]:
        height = max(position.heights) / 20
        return [*chance.measures(position), height, height**2]

    return [has_won, *np.subtract(all_measures(own), all_measures(theirs))]


def self_play(seed: int) -> list[Moment]:
    """Play two equal bots, which think little and often slip, and sample moments of the match."""
    rng = random.Random(seed)
    rules, pace = rng.choice(["tetrio", "tetrio", "tetrio-s1"]), rng.uniform(1, 2.5)
    match = mk.Match(rules, seed=seed, pps=(pace * rng.uniform(0.9, 1.1), pace))
    slips, seen = rng.uniform(0.03, 0.25), list[tuple[int, mk.Position, mk.Position]]()
    while not match.over and match.time < 400_000:
        pieces = []
        for player in match.due:
            own, theirs = match.position(player), match.position(1 - player)
            assert own
            moves = mk.search.suggest(own, nodes=500)
            pieces.append(rng.choice(moves[1:5] or moves) if rng.random() < slips else moves[0])
            if theirs and rng.random() < 0.1:
                seen.append((player, own, theirs))
        match.place(pieces)
    has_winner = match.winner is not None
    return [moment(match.winner == player, *both) for player, *both in seen if has_winner]


def real(game: mk.tetrio.Recording) -> list[Moment]:
    """Return the moment before each move of `game`, if its round has a winner."""
    has_won, other = game.reason == "winner", game._opponent
    if other is None or has_won == (other.reason == "winner"):
        return []
    moves = game.replay.moves()
    pairs = zip(moves, facing(moves, other.replay), strict=True)
    return [moment(has_won, move.position, theirs) for move, theirs in pairs]


def table(games: Iterable[list[Moment]], count: int) -> Table:
    return np.array([*chain.from_iterable(tqdm(games, total=count, disable=None))])


def fit(moments: Table, columns: slice) -> Table:
    """Return the weights of a logistic regression on those columns."""
    leads, wins = moments[:, columns], moments[:, 0]

    def surprise(weights: Table) -> float:
        return float(np.mean(np.logaddexp(0, leads @ weights) - wins * (leads @ weights)))

    return np.asarray(minimize(surprise, np.zeros(leads.shape[1])).x)


def report(name: str, guesses: Table, wins: Table) -> None:
    print(f"{name}: Brier score {np.mean((guesses - wins) ** 2):.4f}")
    fifths = np.minimum(5 * guesses, 4).astype(int)
    for fifth in np.unique(fifths):
        chosen = fifths == fifth
        said, won = guesses[chosen].mean(), wins[chosen].mean()
        print(f"  said {said:.0%}, won {won:.0%}, at {chosen.sum():,} moments")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", nargs="*", help="files of real matches")
    parser.add_argument("--matches", type=int, default=1500, help="matches of self-play")
    options = parser.parse_args()
    games = [game for path in options.replays for game in mk.load(path)]
    with ProcessPoolExecutor() as executor:
        seeds = range(FIRST_SEED, FIRST_SEED + options.matches)
        played = table(executor.map(self_play, seeds, chunksize=8), len(seeds))
        recorded = table(executor.map(real, games, chunksize=8), len(games))
    weights = fit(played, MODEL)
    print("weights:", ", ".join(f"{weight:.3g}" for weight in weights))
    if len(recorded):
        report("the model", expit(recorded[:, MODEL] @ weights), recorded[:, 0])
        report("the heights", expit(recorded[:, HEIGHTS] @ fit(played, HEIGHTS)), recorded[:, 0])


if __name__ == "__main__":
    main()
