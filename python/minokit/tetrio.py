"""TETR.IO's replay files: `.ttr` for one player, and `.ttrm` for a match."""

import json
import os
import warnings
from dataclasses import dataclass, field
from typing import Any

from minokit import _files, _native
from minokit._errors import ParseError, RulesError
from minokit._native import Replay

__all__ = ["Recording", "load"]


@dataclass(frozen=True)
class Recording:
    """One player's game in one round, played again from its keys.

    `round` and `player` count from 0, in the file's order. `name` is the player's, and `replay` is
    the game. `reason` is the file's word for how it ended, such as "winner" or "topout".

    `differences` has a sentence for each of the pieces, lines, score, attack, rows sent and final
    board that did not come out as the file has them. If there is any, do not trust `replay`.
    """

    round: int
    player: int
    name: str
    replay: Replay
    reason: str | None
    differences: tuple[str, ...]
    _statistics: str = field(repr=False, compare=False)

    @property
    def recorded(self) -> dict[str, Any]:
        """The file's own statistics under its own names, such as "piecesplaced" and "score"."""
        statistics: dict[str, Any] = json.loads(self._statistics)
        return statistics


def load(path: str | os.PathLike[str]) -> list[Recording]:
    """Return a `Recording` for each round and player of a file, in its order.

    It reads the game's versions 15, 18 and 19. A name may end in `.ttr.gz` or `.ttrm.gz`. A cut or
    foreign file raises `ParseError`, and an option that minokit does not model raises `RulesError`.
    A game that has `differences` also gives a `UserWarning`.
    """
    name = os.fsdecode(path)
    try:
        recordings = _from_text(_files.read_text(name, _native._MAX_TETRIO))
    except (ParseError, RulesError) as error:
        raise type(error)(f"{name}: {error}") from None
    for recording in recordings:
        if recording.differences:
            warnings.warn(f"{name}: {_mismatch(recording)}", stacklevel=2)
    return recordings


def _from_text(text: str) -> list[Recording]:
    found = _native._recordings(text)
    return [Recording(*fields, tuple(differences), stats) for fields, differences, stats in found]


def _mismatch(recording: Recording) -> str:
    return (
        f"the game of round {recording.round + 1}, player {recording.player + 1} differs from its "
        f"file ({'; '.join(recording.differences)})"
    )
