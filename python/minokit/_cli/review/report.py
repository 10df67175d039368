"""One player's review, of one file or of a folder."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import minokit as mk
from minokit._cli.output import FUMEN_LINK, FUMEN_ROWS
from minokit._cli.review.totals import RATES, Totals, caption_of, number
from minokit._words import finesse_words
from minokit.demo._words import clock
from minokit.draw._scene import outcome
from minokit.search import ReviewedMove
from minokit.search._review import Aim

# About the pieces that it takes to dig one row of cheese.
_PIECES_A_ROW = 2
# The pieces after a mistake in which another is likely to be the same one, or its result.
_AFTERMATH = 3


class Mistake(NamedTuple):
    """A move, and where it is. `round` and `number`, the piece's, count from 1.

    `seat` has the index of its round among those of the page, and of its side in that round.
    """

    file: str
    round: int
    number: int
    move: ReviewedMove
    aim: Aim
    seat: tuple[int, int]

    @property
    def weight(self) -> float:
        """What mistakes are ranked by."""
        if self.move.chance_lost is not None:
            return self.move.chance_lost
        unit = self.move.position._quad_points() / 4 if self.aim == "score" else 1
        return self.move.loss * (_PIECES_A_ROW if self.aim == "dig" else unit)

    @property
    def cost(self) -> str:
        """What it gave up, in the terms of the game's goal."""
        move = self.move
        if move.chance is not None and move.chance_lost is not None:
            return f"{move.chance:.0%} to {move.chance - move.chance_lost:.0%}"
        if move.loss >= 100 and self.aim != "sprint":
            return "the game"
        forms = {"score": "{:,.0f} points", "dig": "{:.1f} pieces", "sprint": "{:.2f} s"}
        return forms.get(self.aim, "{:.1f} rows").format(self.weight)

    @property
    def words(self) -> str:
        move = self.move
        if move.best == move.played:
            return f"{_placement(move.board, move.played)}. {move.reason}"
        played, best = (_placement(move.board, piece) for piece in (move.played, move.best))
        return f"{played}, not {best}. {move.reason or ''}".rstrip()

    @property
    def link(self) -> str | None:
        """A fumen link with a page for each of the two moves, if a fumen can hold them."""
        board, position = self.move.board, self.move.position
        pieces = list(dict.fromkeys([self.move.played, self.move.best]))
        rows = [y for piece in pieces for _, y in piece.cells]
        excess = max(len(board.rows), max(rows) + 1) - FUMEN_ROWS
        # A fumen has fewer rows than a board, so it gets the highest rows that show both pieces.
        bottom = max(0, min(excess, *rows))
        part = f" (rows {bottom + 1} to {bottom + FUMEN_ROWS} only)" * (excess > 0)
        quiz = mk.fumen.quiz(position.queue, position.held)
        with suppress(ValueError):
            text = "/".join(str(board).split()[::-1][bottom:][:FUMEN_ROWS][::-1])
            shown = mk.Board.from_text(text, board.rules)
            pages = []
            for words, piece in zip(["Played", "The bot's move"], pieces, strict=False):
                lowered = shown.piece(piece.kind, piece.x, piece.y - bottom, piece.rotation)
                pages.append(mk.fumen.Page(shown, lowered, f"{quiz};" * bool(quiz) + words + part))
            return FUMEN_LINK + mk.fumen.encode(pages)
        return None


@dataclass
class Report:
    """One player's games with one aim. It keeps few moves, so that many files fit in memory."""

    source: str
    name: str
    aim: Aim
    most_mistakes: int
    files: dict[str, Totals] = field(default_factory=dict)
    rounds: list[int] = field(default_factory=list)
    costliest: list[Mistake] = field(default_factory=list)
    # For each finesse fault, in words, the places where it was made.
    faults: dict[str, list[tuple[str, int, int]]] = field(default_factory=dict)
    differences: list[str] = field(default_factory=list)

    def add(
        self,
        file: str,
        game: mk.tetrio.Recording,
        moves: Sequence[ReviewedMove],
        seat: tuple[int, int],
    ) -> list[Mistake]:
        """Count one more game, and return all its mistakes."""
        self.files[file] = self.files.get(file, Totals()) + Totals.of(game, moves)
        self.rounds.append(round_ := game.round + 1)
        where = f"{file}, " * (file != self.source) + f"round {round_}"
        self.differences += [f"{where}, {words}" for words in game.differences]
        mistakes = []
        for count, move in enumerate(moves, 1):
            if move.is_mistake:
                mistakes.append(Mistake(file, round_, count, move, self.aim, seat))
            if move.finesse_fault:
                words = f"{move.played.kind}: {finesse_words(move)}"
                self.faults.setdefault(words, []).append((file, round_, count))
        ranked = sorted(
            [*self.costliest, *_turning_points(mistakes)], key=lambda mistake: -mistake.weight
        )
        self.costliest = ranked[: self.most_mistakes]
        return mistakes

    @property
    def title(self) -> str:
        return f"{self.name} in {self.source}" if self.name else self.source

    @property
    def totals(self) -> Totals:
        return sum(self.files.values(), Totals())

    @property
    def figures(self) -> dict[str, str]:
        shown = {"judged by": _JUDGED_BY[self.aim]}
        leads = [own.rounds_won - own.rounds_lost for own in self.files.values()]
        if len(leads) > 1 and any(leads):
            won, lost = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
            shown["matches"] = f"{won} won, {lost} lost"
        return shown | self.totals.figures(self.aim)

    @property
    def usual_faults(self) -> list[tuple[str, list[tuple[str, int, int]]]]:
        return sorted(self.faults.items(), key=lambda item: -len(item[1]))[: self.most_mistakes]

    @property
    def trend(self) -> list[list[str]]:
        """A table with a row for each file, and for each half of them. It is empty for one file."""
        if (half := len(self.files) // 2) == 0:
            return []
        each, rates = list(self.files.values()), RATES[self.aim]
        halves = {"the earlier half": each[:half], "the later half": each[-half:]}
        rows = [(name, self._result(own), own) for name, own in self.files.items()]
        rows += [(name, "", sum(part, Totals())) for name, part in halves.items() if half > 1]
        cells = [[*row, *(number(own.rates[rate]) for rate in rates)] for *row, own in rows]
        return [["file", "result", *map(caption_of, rates)], *cells]

    def place_of(self, file: str, round_: int, count: int) -> str:
        is_match = self.rounds != [1] * len(self.files)
        return (
            f"{file}, " * (file != self.source) + f"round {round_}, " * is_match + f"piece {count}"
        )

    def moment_of(self, mistake: Mistake) -> str:
        time = f" at {clock(mistake.move.time, 1)}" * (mistake.move.time > 0)
        return self.place_of(mistake.file, mistake.round, mistake.number) + time

    def _result(self, totals: Totals) -> str:
        if totals.rounds_won or totals.rounds_lost:
            return f"{totals.rounds_won}-{totals.rounds_lost}"
        results = {"score": f"{totals.points:,}", "dig": f"{totals.pieces} pieces"}
        return results.get(self.aim, clock(1000 * totals.seconds))


_JUDGED_BY = {
    "versus": "winning",
    "score": "points",
    "dig": "pieces",
    "survive": "survival",
    "sprint": "time and keys",
}


def _turning_points(mistakes: list[Mistake]) -> Iterator[Mistake]:
    """Yield a game's mistakes, but for any soon after another of at least half its cost."""
    for index, mistake in enumerate(mistakes):
        recent = mistakes[max(index - _AFTERMATH, 0) : index]
        causes = (own for own in recent if mistake.number - own.number <= _AFTERMATH)
        if not any(2 * own.weight >= mistake.weight for own in causes):
            yield mistake


def _placement(board: mk.Board, piece: mk.Piece) -> str:
    columns = "-".join(str(x + 1) for x in dict.fromkeys([piece.cells[0][0], piece.cells[-1][0]]))
    place = f"{piece.kind} in column{'s' * ('-' in columns)} {columns}"
    return f"{place} ({result})" if (result := outcome(board, piece)) else place
