"""The levels of the demo's bot."""

from random import Random
from typing import NamedTuple

import minokit as mk
from minokit.search import Bot

# A slip is one of this many moves that rank next after the best.
_NEAR_MISSES = 4


class Level(NamedTuple):
    """How well the bot plays. `slips` is the share of its moves that are not its favourite."""

    summary: str
    bot: Bot
    slips: float = 0

    def move(self, game: mk.Game, opponent: mk.Position | None, rng: Random) -> mk.Piece:
        if rng.random() < self.slips:
            moves = mk.search.suggest(game, goal=self.bot.goal, nodes=self.bot.nodes)
            return rng.choice(moves[1 : 1 + _NEAR_MISSES] or moves)
        position = game.position
        assert position
        return self.bot(position, opponent)


LEVELS = {
    "beginner": Level("It hardly attacks, and often slips.", Bot(goal="survive", nodes=0), 0.45),
    "easy": Level("It attacks little, and sometimes slips.", Bot(goal="survive", nodes=0), 0.2),
    "medium": Level("It attacks, but plans little and may slip.", Bot(nodes=500), 0.03),
    "hard": Level("It plans a few pieces ahead, and does not slip.", Bot(nodes=2000)),
    "expert": Level("It plays at full strength.", Bot()),
}
