"""The games that the bot learns from, and the value that each of their positions is to be given."""

import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from network import MOST_FACTS, Facts, Floats

import minokit as mk
from minokit import _native
from minokit.search._bot import Settings

# The search's own discount: each move counts this much less than the one before.
DISCOUNT = 0.96
# How far a target follows what really happened next, and not what the search expected.
FOLLOW = 0.6
# How often a worse move is played, by the network and by the weights that first teach it.
SLIPS, FIRST_SLIPS = 0.08, 0.3
# The search gives an end of the game a value beyond this.
END = 400


class Lessons(NamedTuple):
    """Each position's facts, both ways round, and its target. `figure` says how well the bot played."""

    facts: Facts
    targets: Floats
    figure: float


@dataclass
class Pupil:
    """One player in one game. Now and then it plays a worse move, to learn what follows mistakes."""

    settings: Settings
    rng: random.Random
    taps: float | None = None
    facts: list[bytes] = field(default_factory=list)
    # For each move: the search's value, and the reward if the move was the search's own.
    moves: list[tuple[float, float | None]] = field(default_factory=list)

    def choose(self, game: mk.Game) -> mk.Piece:
        facts, best, value, reward = _native._study(game, self.settings, self.taps)
        slips = SLIPS if self.settings.network else FIRST_SLIPS
        piece = self.rng.choice(best) if self.rng.random() < slips else best[0]
        self.facts.append(facts)
        self.moves.append((value, reward if piece == best[0] else None))
        return piece

    def lessons(self, game: mk.Game, loss: float, figure: float) -> Lessons:
        """Return the lessons of `game` so far, where losing it is worth `loss`."""
        usual = statistics.fmean([value for value, _ in self.moves if abs(value) < END] or [0])
        # To finish is as good as to go on.
        later = None if not game.over else usual if game.reason == "goal" else loss
        targets = []
        for value, reward in reversed(self.moves):
            expected = loss if value < -END else usual if value > END else max(value, loss)
            follow = 1 if value > END else FOLLOW
            if self.settings.network and reward is not None and later is not None:
                expected += follow * (reward + DISCOUNT * later - expected)
            targets.append(later := expected)
        facts = np.frombuffer(b"".join(self.facts), "<u2").reshape(-1, 2, MOST_FACTS)
        # A tapped piece reaches one wall sooner than the other, so a mirror image would mislead.
        facts = facts[:, [0, 0]] if self.taps else facts
        return Lessons(facts, np.array(targets[::-1], np.float32), figure)


def versus(settings: Settings, seed: int) -> list[Lessons]:
    """Play a match against itself, at uneven paces. The figure is the attack for each piece."""
    rng = random.Random(seed)
    rules = rng.choice(["tetrio", "guideline"] * 4 + ["tetrio-s1"])
    match = mk.Match(rules, seed=seed, pps=(2.5, rng.choice([2, 2.5, 2.5, 3])))
    pupils = [Pupil(settings, rng) for _ in range(2)]
    while not match.over and match.time < 150_000:
        games = match.games
        match.place([pupils[player].choose(games[player]) for player in match.due])
    both = zip(pupils, match.games, strict=True)
    return [pupil.lessons(game, -20, game.attack / game.pieces) for pupil, game in both]


def dig(settings: Settings, seed: int) -> list[Lessons]:
    """Dig through 100 rows of cheese. The figure is the number of pieces."""
    game = mk.Game(mk.Rules(garbage={"cheese": 100}), seed=seed)
    pupil = Pupil(settings, random.Random(seed))
    while not game.over and game.pieces < 500:
        game.place(pupil.choose(game))
    return [pupil.lessons(game, -5, game.pieces if game.reason == "goal" else 500)]


def score(settings: Settings, seed: int) -> list[Lessons]:
    """Play `nes` with few taps, up to the level at which those fail. The figure is the score."""
    rng = random.Random(seed)
    rules = mk.Rules("nes", levels={"start": rng.choice([18, 18, 18, 19])})
    game = mk.Game(rules, seed=seed)
    pupil = Pupil(settings, rng, taps=rng.choice([10, 12, 12, 12, 15, 20]))
    while not game.over and game.level < 29:
        game.place(pupil.choose(game))
    return [pupil.lessons(game, -40, game.score)]


GAMES: dict[mk.types.Goal, Callable[[Settings, int], list[Lessons]]] = {
    "versus": versus,
    "dig": dig,
    "score": score,
}
