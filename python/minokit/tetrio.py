"""Reading replay files from the game TETR.IO: `.ttr` for one player, and `.ttrm` for a match."""

import json
import os
import warnings
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from minokit import _files, _native
from minokit._native import ParseError, Replay, RulesError

__all__ = ["Recording", "load"]

_Source = Literal["tetrio", "jstris", "minokit"]
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Recording:
    """One player's game in one round, as `minokit.load` and the other loaders return it.

    `round` and `player` count from 0, in the order of the file. `name` is the player's name, and
    `replay` is the game itself. `reason` is the file's own word for how the game ended, such as
    "winner" or "topout". In one of minokit's own matches, it is "winner" or else `Game.reason`,
    and in a game from Jstris it is `Game.reason`.

    `mode` is what the game was played for: "match" against another player, "sprint" for a goal of
    lines, "score" as in Blitz and Ultra, "cheese" for digging through garbage, or "perfect-clears".
    It is `None` if the file does not say.

    minokit plays a TETR.IO game again from its keys, and checks the result against the one in the
    file: the pieces, lines, score, attack, rows sent and final board. `differences` has a sentence
    for each of these that does not match. If it is not empty, do not trust `replay`. A file from
    Jstris has no result, so there minokit checks the mode's goal and the game's length.
    """

    round: int
    player: int
    name: str
    replay: Replay
    reason: str | None
    differences: tuple[str, ...]
    _statistics: str = field(repr=False, compare=False)
    # The other game of its round, so that a recording knows its result wherever it is put.
    _opponent: "Recording | None" = field(default=None, repr=False, compare=False)
    mode: Literal["match", "sprint", "score", "cheese", "perfect-clears"] | None = None
    _date: str | None = field(default=None, repr=False, compare=False)

    @property
    def date(self) -> datetime | None:
        """When the game was played, in UTC, or `None` if the file does not say."""
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            if self._date is None:
                return _EPOCH + timedelta(milliseconds=self.recorded["gameStart"])
            date = datetime.fromisoformat(self._date)
            return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
        return None

    @property
    def recorded(self) -> dict[str, Any]:
        """The statistics stored in the file, under TETR.IO's names, such as "piecesplaced".

        One of minokit's own matches has only "pps", the player's pace. A game from Jstris has its
        settings, such as "seed" and "das".
        """
        statistics: dict[str, Any] = json.loads(self._statistics)
        return statistics


def load(path: str | os.PathLike[str]) -> list[Recording]:
    """Read a replay file, and return a `Recording` for each player in each round, in order.

    Replays of TETR.IO's versions 15, 18 and 19 are understood. The file may be compressed, with a
    name that ends in `.ttr.gz` or `.ttrm.gz`.

    A file that is cut short or is not a TETR.IO replay raises `ParseError`. A game that uses an
    option that minokit does not support raises `RulesError`. Each game that has `differences` gives
    a `UserWarning`.
    """
    return _load(path, "tetrio", _native._MAX_TETRIO)


def _load(path: str | os.PathLike[str], source: _Source, most: int) -> list[Recording]:
    name = os.fsdecode(path)
    try:
        recordings = _from_text(_files.read_text(name, most), source)
    except (ParseError, RulesError) as error:
        raise type(error)(f"{name}: {error}") from None
    for recording in recordings:
        if recording.differences:
            warnings.warn(f"{name}: {_mismatch(recording)}", stacklevel=3)
    return recordings


def _from_text(text: str, source: _Source = "tetrio") -> list[Recording]:
    games = [
        Recording(*fields, tuple(differences), statistics, mode=mode, _date=date)
        for fields, differences, statistics, mode, date in _native._recordings(text, source)
    ]
    seats = {(game.round, game.player): game for game in games}
    return [replace(game, _opponent=seats.get((game.round, 1 - game.player))) for game in games]


def _mismatch(recording: Recording) -> str:
    return (
        f"the game of round {recording.round + 1}, player {recording.player + 1} differs from its "
        f"file ({'; '.join(recording.differences)})"
    )
