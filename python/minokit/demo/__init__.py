"""The game that `minokit play` opens.

It plays through minokit's public names, and exports none of its own.
"""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import minokit as mk

if TYPE_CHECKING:
    from minokit.demo._app import App
    from minokit.demo._setup import Setup

_ADVICE = (
    "run it in a desktop session with DISPLAY set, and install Mesa (Debian: libgl1 "
    "libgl1-mesa-dri libglx-mesa0 libfontconfig1)"
    if sys.platform == "linux"
    else "run it in a desktop session whose graphics driver has OpenGL 3.3"
)


def _play(
    setup: "Setup | None",
    mode: str | None,
    drill: str | None,
    speed: float | None,
    level: str | None,
) -> "mk.Game | None":
    """Open `mode`, or else the menu, and return the last game played before the window closed."""
    from minokit.demo._screens.title import Title

    def start(app: "App") -> None:
        app.settings.bot_speed = speed or app.settings.bot_speed
        app.settings.bot_level = level or app.settings.bot_level
        app.open(title := Title(app, setup))
        if mode:
            title.start(mode, drill)

    return _run(start)


def _watch(games: "Sequence[mk.tetrio.Recording]", round_: int, name: str) -> "mk.Game | None":
    """Show `games` from that round, and return the first board's game as it was last seen."""
    from minokit.demo._screens.match import viewer_of

    return _run(lambda app: app.open(viewer_of(app, games, round_, name)))


def _run(start: Callable[["App"], None]) -> "mk.Game | None":
    import pyglet

    from minokit.demo._app import App

    pyglet.options.debug_gl = False
    pyglet.options.dpi_scaling = "scaled"
    start(app := App())
    try:
        from minokit.demo._window import Window

        window = Window(app)
    # pyglet's exceptions for a missing display, library or driver have no common base, and the
    # modules that define them cannot be imported without a display.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise OSError(f"cannot open a window ({cause}); {_ADVICE}") from error
    try:
        window.run()
    finally:
        app.save_settings()
    return app.last_game
