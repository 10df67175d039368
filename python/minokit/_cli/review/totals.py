"""The statistics of one player's games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

import minokit as mk
from minokit.demo._words import clear_words, clock
from minokit.search import ReviewedMove
from minokit.search._review import Aim
from minokit.search._review.rows import cleared_rows, garbage_rows

# A round is lost to a spike if so many rows of garbage enter during its last so many pieces.
_SPIKE_ROWS = _SPIKE_PIECES = 10
_LEAVING = {"forfeit": "by giving up", "disconnect": "by disconnecting"}


@dataclass
class Totals:
    """Sums over some games. A chain counts from its second difficult clear, as ×1."""

    games: int = 0
    rounds_won: int = 0
    rounds_lost: int = 0
    seconds: float = 0
    pieces: int = 0
    lines: int = 0
    points: int = 0
    attack: int = 0
    sent: int = 0
    cancelled: int = 0
    dug: int = 0
    keys: int = 0
    finesse_faults: int = 0
    mistakes: int = 0
    loss: float = 0
    chains: int = 0
    longest_chain: int = 0
    surges: int = 0
    surge_rows: int = 0
    t_pieces: int = 0
    t_spin_clears: int = 0
    i_pieces: int = 0
    quads: int = 0
    clears: Counter[str] = field(default_factory=Counter)
    losses: Counter[str] = field(default_factory=Counter)

    @staticmethod
    def of(game: mk.tetrio.Recording, moves: Sequence[ReviewedMove]) -> "Totals":
        end, locks = game.replay.play(), [move.lock for move in moves]
        ts, eyes = ([lock for lock in locks if lock.piece.kind == kind] for kind in "TI")
        surges = [move.position.surge for move in moves if not move.lock.back_to_back]
        has_lost = bool(game._opponent and game._opponent.reason == "winner" != game.reason)
        return Totals(
            games=1,
            rounds_won=int(game.reason == "winner"),
            rounds_lost=int(has_lost),
            seconds=(game.replay.duration - game.replay.start().time) / 1000,
            pieces=len(moves),
            lines=sum(lock.lines for lock in locks),
            points=end.score,
            attack=sum(lock.attack for lock in locks),
            sent=sum(lock.sent for lock in locks),
            cancelled=sum(lock.attack - lock.sent for lock in locks),
            dug=sum(_dug(move) for move in moves if move.lock.lines),
            keys=sum(len(move.keys or ()) for move in moves),
            finesse_faults=sum(move.finesse_fault for move in moves),
            mistakes=sum(move.is_mistake for move in moves),
            loss=sum(move.loss for move in moves),
            chains=sum(move.position.back_to_back < 2 <= move.lock.back_to_back for move in moves),
            longest_chain=max([0, *(lock.back_to_back - 1 for lock in locks)]),
            surges=sum(map(bool, surges)),
            surge_rows=sum(surges),
            t_pieces=len(ts),
            t_spin_clears=sum(bool(lock.spin and lock.lines) for lock in ts),
            i_pieces=len(eyes),
            quads=sum(lock.lines >= 4 for lock in eyes),
            clears=Counter(" ".join(clear_words(lock)) for lock in locks if lock.lines)
            + Counter("all clear" for lock in locks if lock.perfect_clear),
            losses=Counter([_how_lost(game, moves, end.board)] if has_lost else []),
        )

    def __add__(self, other: "Totals") -> "Totals":
        names = [own.name for own in fields(self)]
        both = Totals(**{name: getattr(self, name) + getattr(other, name) for name in names})
        both.longest_chain = max(self.longest_chain, other.longest_chain)
        return both

    @property
    def rates(self) -> dict[str, float | None]:
        """The rates by name. One is `None` if it would divide by 0, as in a turn-based game."""
        shares = {
            "pieces_per_second": (self.pieces, self.seconds),
            "attack_per_minute": (60 * self.attack, self.seconds),
            "attack_per_piece": (self.attack, self.pieces),
            "vs": (100 * (self.attack + self.dug), self.seconds),
            "points_per_piece": (self.points, self.pieces),
            "pieces_per_row": (self.pieces, self.dug),
            "keys_per_piece": (self.keys, self.keys and self.pieces),
            "loss_per_piece": (self.loss, self.pieces),
            "mistakes_per_100_pieces": (100 * self.mistakes, self.pieces),
        }
        return {name: part / whole if whole else None for name, (part, whole) in shares.items()}

    def figures(self, aim: Aim) -> dict[str, str]:
        """Return the totals and the rates that matter for `aim`, by their captions."""
        shown = {"games": str(self.games)}
        if self.rounds_won or self.rounds_lost:
            shown["rounds"] = f"{self.rounds_won} won, {self.rounds_lost} lost"
        shown |= {"time": clock(1000 * self.seconds, 1), "pieces": str(self.pieces)}
        if aim == "score":
            shown["points"] = f"{self.points:,}"
        shown |= {caption_of(name): number(self.rates[name]) for name in RATES[aim]}
        if aim == "versus":
            shown["garbage"] = f"{self.sent} sent, {self.cancelled} cancelled, {self.dug} dug"
        if aim in ("versus", "score"):
            shown["chains"] = f"{self.chains}" + f", up to ×{self.longest_chain}" * bool(
                self.chains
            )
            if self.surges:
                shown["surges"] = f"{self.surges}, with {self.surge_rows} rows"
            shown["use of T"] = f"{self.t_spin_clears} of {self.t_pieces} in spins"
            shown["use of I"] = f"{self.quads} of {self.i_pieces} in quads"
        shown |= {"finesse faults": str(self.finesse_faults), "mistakes": str(self.mistakes)}
        return shown | ({"rounds lost": listed(self.losses)} if self.losses else {})


_PACE = ("pieces_per_second", "keys_per_piece")
RATES: dict[Aim, tuple[str, ...]] = {
    "versus": (*_PACE, "attack_per_minute", "attack_per_piece", "vs", "loss_per_piece"),
    "score": (*_PACE, "points_per_piece", "loss_per_piece"),
    "dig": (*_PACE, "pieces_per_row", "loss_per_piece"),
    "survive": (*_PACE, "loss_per_piece"),
    "sprint": _PACE,
}


def caption_of(rate: str) -> str:
    return "VS" if rate == "vs" else rate.replace("_per_", " a ")


def number(rate: float | None) -> str:
    return "-" if rate is None else f"{rate:.2f}"


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.most_common())


def _dug(move: ReviewedMove) -> int:
    return len({*cleared_rows(move.board, move.played)} & {*garbage_rows(move.board)})


def _how_lost(game: mk.tetrio.Recording, moves: Sequence[ReviewedMove], end: mk.Board) -> str:
    if game.reason in _LEAVING:
        return _LEAVING[game.reason]
    last = moves[-_SPIKE_PIECES:]
    boards = zip(last, [*(move.board for move in last[1:]), end], strict=False)
    entered = sum(len(then.rows) - len(move.board.place(move.played).rows) for move, then in boards)
    if entered >= _SPIKE_ROWS:
        return "to a spike"
    if entered > 0 or (last and garbage_rows(last[-1].board)):
        return "under garbage"
    return "to their own stack"
