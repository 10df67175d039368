"""Pictures, animations and web pages of boards, games and fumen pages.

In a notebook you need no call at all, because each of those displays itself as a picture.
"""

from minokit.draw._gif import gif
from minokit.draw._palette import palette
from minokit.draw._svg import svg
from minokit.draw._viewer import html

__all__ = ["gif", "html", "palette", "svg"]
