"""The game that `minokit play` opens. It only draws and forwards keys, and has no public names."""

import sys

import minokit as mk

_ADVICE = (
    "run it in a desktop session with DISPLAY set, and install Mesa (Debian: libgl1 "
    "libgl1-mesa-dri libglx-mesa0 libfontconfig1)"
    if sys.platform == "linux"
    else "run it in a desktop session whose graphics driver has OpenGL 3.3"
)


class _NoWindowError(Exception):
    """There is no display or no OpenGL."""


def _play(rules: mk.Rules, seed: int | None) -> mk.Game:
    """Run the window until it is closed, and return the last game played in it."""
    try:
        import pyglet

        from minokit.demo._window import Window

        window = Window(rules, seed)
    # pyglet's exceptions for a missing display, library or driver have no common base, and the
    # modules that define them cannot be imported without a display.
    except Exception as error:
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise _NoWindowError(f"cannot open a window ({cause}); {_ADVICE}") from error
    pyglet.app.run(1 / 120)
    return window.game
