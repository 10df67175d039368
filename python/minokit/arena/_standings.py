"""The results of a tournament."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from minokit._checks import choice
from minokit._plurals import counted
from minokit.arena._ratings import Interval, Ratings, Sample
from minokit.draw._scene import inert

_MOST_CAUSES = 10
_TOTALS = {
    "wins": "Wins",
    "losses": "Losses",
    "draws": "Draws",
    "wins_by_forfeit": "Won by forfeit",
    "forfeits": "Forfeits",
}


class Forfeit(NamedTuple):
    """A game that `player` gave up, and the `cause`.

    `seed` is that of the `Match`, in which the player was number `side`.
    """

    player: str
    opponent: str
    seed: int
    side: int
    cause: str


class Result(NamedTuple):
    """One game. Each pair is indexed by the side, and a cause is `None` if there was no forfeit."""

    names: tuple[str, str]
    seed: int
    winner: int | None
    causes: tuple[str | None, ...]
    pieces: tuple[int, ...]
    attack: tuple[int, ...]

    def points(self, name: str) -> float:
        return 0.5 if self.winner is None else float(self.names[self.winner] == name)


class Standings:
    """The results of a tournament, as `play` returns them. Printing them gives a table.

    A forfeit counts as a loss in the scores and the ratings, and the table shows it apart.
    """

    def __init__(
        self,
        names: Sequence[str],
        results: Iterable[Result],
        sprt: tuple[float, float] | None,
        verdicts: Mapping[tuple[str, str], float],
    ) -> None:
        self._names, self._sprt, self._verdicts = list(names), sprt, dict(verdicts)
        self._results = list(results)

    @property
    def elo(self) -> dict[str, Interval]:
        """Each player's rating as (estimate, low, high), best first. The mean rating is 0.

        The true rating is between `low` and `high` about 95 times in 100. A lead of 200 Elo means
        scoring about three points in four.
        """
        found = {name: self._ratings.rating(index) for index, name in enumerate(self._names)}
        return dict(sorted(found.items(), key=lambda item: -round(item[1][0], 6)))

    @property
    def forfeits(self) -> list[Forfeit]:
        """Every forfeit, with its cause."""
        return [
            Forfeit(game.names[side], game.names[1 - side], game.seed, side, cause)
            for game in self._results
            for side, cause in enumerate(game.causes)
            if cause is not None
        ]

    def score(self, a: str, b: str) -> tuple[int, int, int]:
        """Return the wins, losses and draws of the player `a` against `b`."""
        points = Counter(game.points(a) for game in self._games[self._pair(a, b)])
        return points[1], points[0], points[0.5]

    def difference(self, a: str, b: str) -> Interval:
        """Return how many Elo stronger `a` is than `b`, as (estimate, low, high)."""
        self._pair(a, b)
        return self._ratings.difference(self._names.index(a), self._names.index(b))

    def verdict(self, a: str, b: str) -> float | None:
        """Return the value of `sprt` that the test of two players settled on, or `None`.

        It is the lead of whichever was entered first, in either order of the arguments.
        """
        return self._verdicts.get(self._pair(a, b))

    def to_json(self) -> str:
        """Return the standings as JSON, with the keys "players", "pairs" and "forfeits"."""
        pairs = [
            {
                "players": [a, b],
                **dict(zip(["wins", "losses", "draws"], self.score(a, b), strict=True)),
                "difference": self.difference(a, b),
                "verdict": self.verdict(a, b),
            }
            for a, b in combinations(self._names, 2)
        ]
        forfeits = [forfeit._asdict() for forfeit in self.forfeits]
        return json.dumps({"players": self._players(), "pairs": pairs, "forfeits": forfeits})

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        parts = [self._table(), self._pair_lines(), self._forfeit_lines()]
        return "\n\n".join(filter(None, ("\n".join(map(inert, part)) for part in parts)))

    def __getstate__(self) -> dict[str, Any]:
        results = list(map(tuple, self._results))
        return {"version": 1, "stored": (self._names, results, self._sprt, self._verdicts)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        names, results, sprt, verdicts = state["stored"]
        Standings.__init__(self, names, map(Result._make, results), sprt, verdicts)

    def _pair(self, a: str, b: str) -> tuple[str, str]:
        """Return two names in the order in which they were entered."""
        if choice("a", a, self._names) == choice("b", b, self._names):
            raise ValueError(f"{a!r:.40} does not play itself")
        return (a, b) if self._names.index(a) < self._names.index(b) else (b, a)

    @cached_property
    def _games(self) -> defaultdict[tuple[str, str], list[Result]]:
        games = defaultdict[tuple[str, str], list[Result]](list)
        for game in self._results:
            games[self._pair(*game.names)].append(game)
        return games

    @cached_property
    def _ratings(self) -> Ratings:
        samples = defaultdict[tuple[int, int], Sample](Sample)
        for (a, b), games in self._games.items():
            points = defaultdict[int, list[float]](list)
            for game in games:
                points[game.seed].append(game.points(a))
            for own in points.values():
                samples[self._names.index(a), self._names.index(b)].add(sum(own), len(own))
        return Ratings(len(self._names), samples)

    def _players(self) -> list[dict[str, Any]]:
        totals = {name: Counter[str]() for name in self._names}
        for game in self._results:
            for side, name in enumerate(game.names):
                outcome = {1: "wins", 0: "losses", 0.5: "draws"}[game.points(name)]
                if any(game.causes):
                    outcome = "forfeits" if game.causes[side] else "wins_by_forfeit"
                totals[name].update({outcome: 1}, attack=game.attack[side])
                totals[name]["pieces"] += game.pieces[side]
        return [
            {
                "name": name,
                "elo": elo,
                **{key: totals[name][key] for key in _TOTALS},
                "attack_per_piece": totals[name]["attack"] / max(totals[name]["pieces"], 1),
            }
            for name, elo in self.elo.items()
        ]

    def _table(self) -> list[str]:
        totals = list(_TOTALS)[: None if self.forfeits else 3]
        rows = [
            ["Player", "Elo", "95% interval", *map(_TOTALS.__getitem__, totals), "Attack/piece"]
        ]
        for player in self._players():
            (elo, low, high), attack = map(_signed, player["elo"]), player["attack_per_piece"]
            counts = [str(player[key]) for key in totals]
            rows.append([inert(player["name"]), elo, f"{low} to {high}", *counts, f"{attack:.2f}"])
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        return [
            "  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows
        ]

    def _pair_lines(self) -> Iterator[str]:
        for a, b in combinations(self._names, 2):
            (wins, losses, draws), games = self.score(a, b), self._games[a, b]
            elo, low, high = map(_signed, self.difference(a, b))
            line = f"{a} against {b}: {wins} won, {losses} lost, {draws} drawn"
            if forfeited := sum(any(game.causes) for game in games):
                line += f" ({forfeited} by forfeit)"
            yield f"{line}; {elo} Elo ({low} to {high})"
            if self._sprt and (verdict := self.verdict(a, b)) is not None:
                other = self._sprt[verdict == self._sprt[0]]
                yield f"  The sequential test accepts a lead of {verdict:g} Elo, not {other:g}."
            elif self._sprt:
                yield "  The sequential test needs more games."

    def _forfeit_lines(self) -> Iterator[str]:
        causes = defaultdict[tuple[str, str], list[int]](list)
        for forfeit in self.forfeits:
            causes[forfeit.player, forfeit.cause].append(forfeit.seed)
        for (name, cause), seeds in list(causes.items())[:_MOST_CAUSES]:
            games = counted(len(seeds), "game") + (", first" if seeds[1:] else "")
            yield f"{name} forfeited {games} with seed {seeds[0]}: {cause}"
        if len(causes) > _MOST_CAUSES:
            yield f"There were {counted(len(causes) - _MOST_CAUSES, 'more cause')} of forfeits."


class Interrupted(KeyboardInterrupt):
    """The `KeyboardInterrupt` that `play` raises. Its `standings` have the games that finished."""

    def __init__(self, standings: Standings) -> None:
        super().__init__(standings)
        self.standings = standings

    def __str__(self) -> str:
        return f"stopped after {counted(len(self.standings), 'game')}\n{self.standings}"


def _signed(elo: float) -> str:
    return f"{round(elo):+}" if round(elo) else "0"
