"""One game of a tournament. It may be played on any thread, process or machine."""

from contextlib import closing
from typing import NamedTuple

from minokit._native import Match, Rules
from minokit.arena._players import Bench, Seat, SentBench
from minokit.arena._standings import Result
from minokit.tbp._child import FaultError


class Fixture(NamedTuple):
    """A game that is to be played. It is a draw once a player has placed `pieces`."""

    number: int
    names: tuple[str, str]
    seed: int
    rules: Rules
    pps: tuple[float, float] | None
    pieces: int
    records: bool


def play_game(bench: Bench | SentBench, fixture: Fixture) -> tuple[Result, str | None] | None:
    """Return the result and the text of the match file, or `None` if the bench is closed first."""
    if isinstance(bench, SentBench):
        with closing(bench.open()) as own:
            return play_game(own, fixture)
    match = Match(fixture.rules, seed=fixture.seed, pps=fixture.pps, record=fixture.records)
    seats, causes, placed = dict[int, Seat](), dict[int, str](), [0, 0]
    try:
        while not (match.over or bench.is_closed) and max(placed) < fixture.pieces:
            positions, pieces = [match.position(0), match.position(1)], []
            for side in match.due:
                position, placed[side] = positions[side], placed[side] + 1
                assert position
                try:
                    if side not in seats:
                        seats[side] = bench.take(fixture.names[side])
                    pieces.append(seats[side].move(position, positions[1 - side]))
                except FaultError as error:
                    causes[side] = str(error)
            if causes:
                match.forfeit(*causes)
            else:
                match.place(pieces)
        if bench.is_closed:
            return None
    finally:
        for side, seat in seats.items():
            bench.give_back(fixture.names[side], seat, is_sound=side not in causes)
    first, second = match.games
    counts = (first.pieces, second.pieces), (first.attack, second.attack)
    result = Result(fixture.names, fixture.seed, match.winner, (*map(causes.get, [0, 1]),), *counts)
    return result, match._to_json(fixture.names) if fixture.records else None
