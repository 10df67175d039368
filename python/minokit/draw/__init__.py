"""Pictures of boards, games and fumen pages. In a notebook, each of those draws itself."""

from minokit.draw._gif import gif
from minokit.draw._palette import palette
from minokit.draw._svg import svg

__all__ = ["gif", "palette", "svg"]
