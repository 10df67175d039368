"""The Tetris Bot Protocol: run someone else's bot. The command `minokit bot` serves ours."""

from minokit.tbp._bot import Bot, ForfeitError

__all__ = ["Bot", "ForfeitError"]

Bot.__module__ = ForfeitError.__module__ = __name__
