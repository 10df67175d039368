"""The levels of the demo's bot."""

from random import Random
from typing import NamedTuple

import minokit as mk

# A slip is one of this many moves that rank next after the best.
_NEAR_MISSES = 4


class Level(NamedTuple):
    """How well the bot plays. `slips` is the share of its moves that are not its favourite."""

    summary: str
    nodes: int | None = None
    slips: float = 0
    goal: mk.types.Goal | None = None

    def move(self, game: mk.Game, rng: Random) -> mk.Piece:
        moves = mk.search.suggest(game, goal=self.goal, nodes=self.nodes)
        is_slip = rng.random() < self.slips
        return rng.choice(moves[1 : 1 + _NEAR_MISSES] or moves) if is_slip else moves[0]


LEVELS = {
    "beginner": Level("It hardly attacks, and often slips.", 0, 0.45, "survive"),
    "easy": Level("It attacks little, and sometimes slips.", 0, 0.2, "survive"),
    "medium": Level("It attacks, but plans little and may slip.", 500, 0.03),
    "hard": Level("It plans a few pieces ahead, and does not slip.", 2000),
    "expert": Level("It plays at full strength."),
}
