"""One player's reviewed games, summed up."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import minokit as mk
from minokit._cli.output import FUMEN_LINK, FUMEN_ROWS
from minokit.demo._words import clear_words, clock
from minokit.search import ReviewedMove


class Round(NamedTuple):
    game: mk.tetrio.Recording
    moves: list[ReviewedMove]


class Mistake(NamedTuple):
    """A move that the bot would not have made. `round` and `number`, the piece's, count from 1."""

    round: int
    number: int
    move: ReviewedMove

    @property
    def link(self) -> str | None:
        """A fumen link with a page for each of the two moves, if a fumen can hold them."""
        board, pieces = self.move.board, (self.move.played, self.move.best)
        rows = [y for piece in pieces for _, y in piece.cells]
        excess = max(len(board.rows), max(rows) + 1) - FUMEN_ROWS
        # A fumen has fewer rows than a board, so it gets the highest rows that show both pieces.
        bottom = max(0, min(excess, *rows))
        part = f" (rows {bottom + 1} to {bottom + FUMEN_ROWS} only)" * (excess > 0)
        with suppress(ValueError):
            text = "/".join(str(board).split()[::-1][bottom:][:FUMEN_ROWS][::-1])
            shown = mk.Board.from_text(text, board.rules)
            pages = []
            for words, piece in zip(["Played", "The bot's move"], pieces, strict=True):
                lowered = shown.piece(piece.kind, piece.x, piece.y - bottom, piece.rotation)
                pages.append(mk.fumen.Page(shown, lowered, words + part))
            return FUMEN_LINK + mk.fumen.encode(pages)
        return None


class Curve(NamedTuple):
    """The height of the stack before each piece of a round, at the time when that piece locked."""

    round: int
    reason: str | None
    rows: int
    points: list[tuple[float, int]]


@dataclass(frozen=True)
class Report:
    """One player's review. It keeps only the costliest moves, so that many files fit in memory."""

    file: str
    name: str
    pieces: int
    seconds: float
    attack: int
    loss: float
    finesse_faults: int
    clears: dict[str, int]
    costliest: list[Mistake]
    curves: list[Curve]
    differences: list[str]

    @property
    def title(self) -> str:
        return f"{self.name} in {self.file}" if self.name else self.file

    @property
    def rates(self) -> dict[str, float | None]:
        """The rates by name. One is `None` if it would divide by 0, as in a turn-based game."""
        shares = {
            "pieces_per_second": (self.pieces, self.seconds),
            "attack_per_minute": (60 * self.attack, self.seconds),
            "attack_per_piece": (self.attack, self.pieces),
            "loss_per_piece": (self.loss, self.pieces),
        }
        return {name: part / whole if whole else None for name, (part, whole) in shares.items()}

    @property
    def figures(self) -> dict[str, str]:
        """The totals and the rates, by their captions."""
        rates = {
            name.replace("_per_", " a "): "-" if rate is None else f"{rate:.2f}"
            for name, rate in self.rates.items()
        }
        return {
            "games": str(len(self.curves)),
            "time": clock(1000 * self.seconds, 1),
            "pieces": str(self.pieces),
            **rates,
            "finesse faults": str(self.finesse_faults),
        }

    def place_of(self, mistake: Mistake) -> str:
        time = f" at {clock(mistake.move.time, 1)}" * (self.seconds > 0)
        is_match = len(self.curves) > 1 or mistake.round > 1
        return f"round {mistake.round}, " * is_match + f"piece {mistake.number}{time}"


def reports_of(file: Path, rounds: list[Round], mistakes: int) -> list[Report]:
    """Return a report for each player. Players are told apart by name, or else by their order."""
    players, seats = dict[tuple[str, int], list[Round]](), Counter[tuple[int, str]]()
    for played in rounds:
        seats[seat := (played.game.round, played.game.name)] += 1
        players.setdefault((played.game.name, seats[seat]), []).append(played)
    return [_report(file, own, mistakes) for own in players.values()]


def _report(file: Path, rounds: list[Round], most: int) -> Report:
    moves = [move for _, own in rounds for move in own]
    clears = Counter(" ".join(clear_words(move.lock)) for move in moves if move.lock.lines)
    clears += Counter("all clear" for move in moves if move.lock.perfect_clear)
    mistakes = [
        Mistake(game.round + 1, number, move)
        for game, own in rounds
        for number, move in enumerate(own, 1)
        if move.loss
    ]
    return Report(
        file=str(file),
        name=rounds[0].game.name,
        pieces=len(moves),
        seconds=sum(game.replay.duration - game.replay.start().time for game, _ in rounds) / 1000,
        attack=sum(move.lock.attack for move in moves),
        loss=sum(move.loss for move in moves),
        finesse_faults=sum(move.finesse_fault for move in moves),
        clears=dict(clears.most_common()),
        costliest=sorted(mistakes, key=lambda mistake: -mistake.move.loss)[:most],
        curves=[
            Curve(
                game.round + 1,
                game.reason,
                game.replay.rules.visible_rows,
                [(move.time, len(move.board.rows)) for move in own],
            )
            for game, own in rounds
        ],
        differences=[
            f"round {game.round + 1}, {words}" for game, _ in rounds for words in game.differences
        ],
    )
