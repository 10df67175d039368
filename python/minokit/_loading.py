"""Opening any replay that minokit reads."""

import os
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from minokit import _files, _native, tetrio
from minokit._native import ParseError, RulesError
from minokit.tetrio import Recording

_OURS = re.compile(r'"format"\s*:\s*"minokit-(replay|match)"')
_TETRIO_NAME = re.compile(r"\.ttrm?(\.gz)?$", re.IGNORECASE)
# How packed text or the JSON begins, perhaps in a code fence. So a cut file still counts.
_JSTRIS = re.compile(r'\s*(`+[a-z]*\s*)?(N4Ig|\{\s*"[cd]"\s*:)')


def load(path: str | os.PathLike[str]) -> list[Recording]:
    """Read a replay or a match, and return a `Recording` for each player in each round.

    The file may be minokit's own, TETR.IO's or Jstris's. If `path` is a folder, every .json, .ttr
    and .ttrm file in it and under it is read, and every .txt file that holds a Jstris replay. They
    come in the order of their names, and the rounds are numbered on from file to file. The errors
    and warnings are those of `tetrio.load` and `jstris.load`, and name the file.
    """
    return recordings_at(os.fsdecode(path), lambda words: warnings.warn(words, stacklevel=4))


load.__module__ = "minokit"


def recordings_at(name: str, warn: Callable[[str], object]) -> list[Recording]:
    """Do what `load` does, and `warn` of each game that differs from its file."""
    found = list[Recording]()
    for file in replay_files(name) if os.path.isdir(name) else [name]:
        try:
            games = recordings_in_file(file)
        except (ParseError, RulesError) as error:
            raise type(error)(f"{file}: {error}") from None
        for game in games:
            if game.differences:
                warn(f"{file}: {tetrio._mismatch(game)}")
        first = found[-1].round + 1 if found else 0
        found += [replace(game, round=first + game.round) for game in games]
    return found


def replay_files(folder: str) -> list[str]:
    """Return the replays in and under `folder`. Raise if there are none."""
    if not (files := list(_replay_files(folder))):
        words = "the folder has no .json, .ttr or .ttrm file, and no Jstris replay"
        raise ParseError(f"{folder}: {words}")
    return files


def recordings_in_file(name: str) -> list[Recording]:
    limit = _native._MAX_TETRIO if _TETRIO_NAME.search(name) else _native._MAX_REPLAY
    return recordings_in(name, _files.read_text(name, limit))


def recordings_in(name: str, text: str) -> list[Recording]:
    """Return the games in the `text` of the file that has this `name`."""
    return tetrio._from_text(text, _source(name, text))


def is_replay(name: str, text: str) -> bool:
    return '"minokit-replay"' in text or is_match(text) or _source(name, text) != "minokit"


def is_match(text: str) -> bool:
    """Return whether `text` is that of one of minokit's own match files."""
    return any(found[1] == "match" for found in _OURS.finditer(text))


def _source(name: str, text: str) -> tetrio._Source:
    """Return which program wrote `text`, if it is a replay at all."""
    if _OURS.search(text):
        return "minokit"
    if _TETRIO_NAME.search(name) or (text.lstrip().startswith("{") and '"events"' in text):
        return "tetrio"
    return "jstris" if _JSTRIS.match(text) or '"softDropId"' in text else "minokit"


def _is_jstris_text(path: Path) -> bool:
    """Return whether `path` is a .txt file that begins as a Jstris replay. Others may be notes."""
    if path.suffix.lower() != ".txt" or not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_JSTRIS.match(_files.decoded(file.read(4096))))


def _replay_files(folder: str) -> Iterator[str]:
    """Yield the replays under `folder`, with game-9 before game-10. Hidden files are left out."""

    def order(name: str) -> list[str | int]:
        return [int(part) if odd % 2 else part for odd, part in enumerate(re.split(r"(\d+)", name))]

    for name in sorted(os.listdir(folder), key=order):
        path = Path(folder, name)
        if name.startswith(".") or (path.is_symlink() and path.is_dir()):
            continue
        if path.is_dir():
            yield from _replay_files(str(path))
        elif name.lower().endswith(".json") or _TETRIO_NAME.search(name) or _is_jstris_text(path):
            yield str(path)
