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
# How often the bot also studies where a worse move would have led.
ASIDES = 0.5
# The search gives an end of the game a value beyond this.
END = 400


class Lessons(NamedTuple):
    """Each position's facts, both ways round, and its target. `figure` rates the bot's play."""

    facts: Facts
    targets: Floats
    figure: float


class Study(NamedTuple):
    """What a search made of one position."""

    facts: bytes
    best: list[mk.Piece]
    value: float
    reward: float
    # What it costs just to be in the position.
    cost: float


@dataclass
class Pupil:
    """One player in one game, to whom losing is worth `loss`."""

    settings: Settings
    rng: random.Random
    loss: float
    taps: float | None = None
    cost: Callable[[mk.Game], float] = lambda _: 0
    moves: list[Study] = field(default_factory=list)
    # Positions that it did not go to, by the number of the move that it made in their place.
    asides: dict[int, Study] = field(default_factory=dict)

    def choose(self, game: mk.Game) -> mk.Piece:
        self.moves.append(self._study(game))
        return self.moves[-1].best[0]

    def other_move(self) -> mk.Piece | None:
        """Now and then, return another good move than the one that it has just chosen."""
        others = self.moves[-1].best[1:]
        return self.rng.choice(others) if others and self.rng.random() < ASIDES else None

    def study_aside(self, game: mk.Game) -> None:
        """Study where the other move led. It has the same luck, which sharpens the comparison."""
        if not game.over:
            self.asides[len(self.moves)] = self._study(game)

    def play(self, game: mk.Game) -> None:
        piece = self.choose(game)
        if other := self.other_move():
            (twin := game.copy()).place(other)
            self.study_aside(twin)
        game.place(piece)

    def lessons(self, game: mk.Game, figure: float) -> Lessons:
        """Return the lessons of `game` so far."""
        usual = statistics.fmean([own.value for own in self.moves if abs(own.value) < END] or [0])
        # To finish is as good as to go on.
        later = None if not game.over else usual if game.reason == "goal" else self.loss
        facts, targets = list[bytes](), list[float]()
        for number, move in reversed(list(enumerate(self.moves))):
            expected, surprise = usual if move.value > END else max(move.value, self.loss), 0.0
            if self.settings.network and later is not None:
                surprise = FOLLOW * (move.reward + DISCOUNT * later - expected)
            later = expected + surprise - move.cost
            facts.append(move.facts)
            targets.append(later)
            if (aside := self.asides.get(number)) and max(move.value, aside.value) < END:
                facts.append(aside.facts)
                targets.append(max(aside.value + surprise, self.loss) - aside.cost)
        table = np.frombuffer(b"".join(facts), "<u2").reshape(-1, 2, MOST_FACTS)
        # A tapped piece reaches one wall sooner than the other, so a mirror image would mislead.
        table = table[:, [0, 0]] if self.taps else table
        return Lessons(table, np.array(targets, np.float32), figure)

    def _study(self, game: mk.Game) -> Study:
        return Study(*_native._study(game, self.settings, self.taps), self.cost(game))


def danger(game: mk.Game) -> float:
    """Return the cost of a high stack. A search expects no new attack, so it is too bold alone."""
    heights = game.board.heights
    both = (max(heights) + game.incoming, max(heights[3:7]) + game.incoming)
    return min(12, sum(0.025 * rows + 0.01 * max(rows - 8, 0) ** 2 for rows in both))


def versus(settings: Settings, seed: int) -> list[Lessons]:
    """Play a match against itself, at uneven paces. The figure is the attack for each piece."""
    rng = random.Random(seed)
    rules = rng.choice(["tetrio", "guideline"] * 4 + ["tetrio-s1"])
    match = mk.Match(rules, seed=seed, pps=(2.5, rng.choice([2, 2.5, 2.5, 3])))
    pupils = [Pupil(settings, rng, loss=-20, cost=danger) for _ in range(2)]
    while not match.over and match.time < 100_000:
        games = match.games
        pieces = {player: pupils[player].choose(games[player]) for player in match.due}
        for player in match.due:
            if other := pupils[player].other_move():
                (twin := match.copy()).place((pieces | {player: other}).values())
                pupils[player].study_aside(twin.games[player])
        match.place(pieces.values())
    both = zip(pupils, match.games, strict=True)
    return [pupil.lessons(game, game.attack / game.pieces) for pupil, game in both]


def dig(settings: Settings, seed: int) -> list[Lessons]:
    """Dig through 100 rows of cheese. The figure is the number of pieces."""
    game = mk.Game(mk.Rules(garbage={"cheese": 100}), seed=seed)
    pupil = Pupil(settings, random.Random(seed), loss=-5)
    while not game.over and game.pieces < 500:
        pupil.play(game)
    return [pupil.lessons(game, game.pieces if game.reason == "goal" else 500)]


def score(settings: Settings, seed: int) -> list[Lessons]:
    """Play `nes` with few taps, up to the level at which those fail. The figure is the score."""
    rng = random.Random(seed)
    game = mk.Game(mk.Rules("nes", levels={"start": rng.choice([18, 18, 18, 19])}), seed=seed)
    pupil = Pupil(settings, rng, loss=-40, taps=rng.choice([10, 12, 12, 12, 15, 20]))
    while not game.over and game.level < 29:
        pupil.play(game)
    return [pupil.lessons(game, game.score)]


GAMES: dict[mk.types.Goal, Callable[[Settings, int], list[Lessons]]] = {
    "versus": versus,
    "dig": dig,
    "score": score,
}
