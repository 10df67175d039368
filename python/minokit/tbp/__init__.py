"""The Tetris Bot Protocol, a standard way for a game and a bot to exchange JSON messages.

`Bot` runs someone else's bot, and `serve` offers a player of yours to another program.
"""

from minokit.tbp._bot import Bot, ForfeitError
from minokit.tbp._server import serve

__all__ = ["Bot", "ForfeitError", "serve"]

Bot.__module__ = ForfeitError.__module__ = __name__
