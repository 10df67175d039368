"""Reading replays from the game Jstris, and dealing its pieces."""

import os

from minokit import _native, tetrio
from minokit.tetrio import Recording

__all__ = ["load", "seed"]


def load(path: str | os.PathLike[str]) -> list[Recording]:
    """Read a replay, and return a list with its one `Recording`, as `tetrio.load` would.

    The file may hold the replay's JSON, or the packed text that the site gives, which begins with
    `N4Ig`. Versions 3 to 3.3 are understood. The JSON may be up to 4 MiB long.

    A file that is cut short, is too long or is not a Jstris replay raises `ParseError`. A mode, a
    version or a rule set that minokit does not model raises `RulesError`. A game that misses its
    mode's goal, or is not as long as its file says, has `differences` and gives a `UserWarning`.
    """
    return tetrio._load(path, "jstris", _native._MAX_TEXT)


def seed(text: str) -> int:
    """Return the seed for which the `jstris` preset deals what Jstris deals for the seed `text`.

    Jstris's seeds are text, and minokit's are integers. `text` may have up to 15 characters.

    >>> game = mk.Game("jstris", seed=mk.jstris.seed("rbvykr"))
    >>> game.piece.kind, game.queue
    ('J', ('I', 'O', 'T', 'S', 'L'))
    """
    return _native._seed_of_text(text)
