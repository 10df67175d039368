"""The two games of a match, as sessions."""

from typing import Any

import minokit as mk
from minokit.demo._session import Session


class Seat(Session):
    """One player of a match in which both have keys. Its `game` is an up-to-date copy."""

    def __init__(self, match: mk.Match, player: int, seats: list["Seat"]) -> None:
        super().__init__(match.games[player])
        self.match, self._player, self._seats = match, player, seats

    def _perform(self, method: str, arguments: tuple[Any, ...]) -> Any:
        if method == "advance":
            events = self.match.advance(*arguments)[self._player]
        else:
            events = getattr(self.match, method)(self._player, *arguments)
        for seat, game in zip(self._seats, self.match.games, strict=True):
            seat.game = game
        return events


def seats_of(match: mk.Match) -> list[Seat]:
    seats = list[Seat]()
    seats += [Seat(match, player, seats) for player in range(2)]
    return seats
