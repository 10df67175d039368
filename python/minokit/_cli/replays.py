"""Replay files as arguments: minokit's and other games', and the choice of a round and player."""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click

from minokit import tetrio
from minokit._cli.output import warn
from minokit._cli.ranges import Range
from minokit.tetrio import Recording

Function = Callable[..., Any]
Decorator = Callable[[Function], Function]


class Selection(NamedTuple):
    """What `--round` and `--player` ask for."""

    round: int | None = None
    player: str | None = None

    def among(self, games: list[Recording]) -> list[Recording]:
        """Return the games of this round and player. Raise if there are none."""
        last = games[-1].round + 1
        if not (games := [game for game in games if self.round in (None, game.round + 1)]):
            raise ValueError(f"there is no round {self.round}; the last is {last}")
        if self.player is None:
            return games
        named = [game for game in games if game.name.casefold() == self.player.casefold()]
        if chosen := named or [game for game in games if str(game.player + 1) == self.player]:
            return chosen
        first = [game for game in games if game.round == games[0].round]
        choices = ", ".join(f"{game.player + 1} {game.name:.40}".strip() for game in first)
        raise ValueError(f"there is no player {self.player!r:.40}; choose from {choices}")


def selection_options(rounds: str = "1", players: str = "1") -> Decorator:
    """Return a decorator that gives a command a `selection`. Its help names the two defaults."""

    def decorate(command: Function) -> Function:
        @click.option(
            "--round",
            "round_",
            type=Range(1),
            help=f"Which round of a match to use, counting from 1.  [default: {rounds}]",
        )
        @click.option(
            "--player",
            metavar="NAME|N",
            help=f"Which player of a match to use: a name, or 1 or 2.  [default: {players}]",
        )
        @functools.wraps(command)
        def with_selection(round_: int | None, player: str | None, **others: Any) -> None:
            command(selection=Selection(round_, player), **others)

        return with_selection

    return decorate


@contextmanager
def reading(name: str | os.PathLike[str]) -> Iterator[None]:
    """Turn an error in reading or parsing a file into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"cannot read {name}: {error.strerror}") from None
    except ValueError as error:
        raise click.ClickException(f"{name}: {error}") from None


def warn_of_differences(name: str | Path, games: list[Recording]) -> None:
    for game in games:
        if game.differences:
            warn(f"{name}: {tetrio._mismatch(game)}")
