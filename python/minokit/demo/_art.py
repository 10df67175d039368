"""The small images that everything is drawn with. Each is white, and made for one pixel size."""

import math
from collections.abc import Callable
from typing import Literal

Figure = Literal[
    "solid", "tile", "frame", "dot", "ring", "cross", "less", "more", "left", "right", "up"
]

# A shader takes a pixel's place, from -1 to 1 with y up, and the width of a pixel in those units.
# It returns the pixel's brightness and opacity.
_Shader = Callable[[float, float, float], tuple[float, float]]


def _inside(distance: float, pixel: float) -> tuple[float, float]:
    """Shade a shape with a smooth edge. `distance` is to that edge, and is negative inside."""
    return 1, min(1, max(0, 0.5 - distance / pixel))


def _tile(x: float, y: float, pixel: float) -> tuple[float, float]:
    if pixel < 0.3 and (x > 1 - pixel or y < pixel - 1):
        return 0.3, 1
    if max(abs(x + pixel / 2), abs(y - pixel / 2)) > 0.76:
        return (1 if y > x else 0.7), 1
    return 0.86 + 0.04 * y, 1


def _frame(x: float, y: float, pixel: float) -> tuple[float, float]:
    return 1, 1 if max(abs(x), abs(y)) > 1 - max(pixel, 0.13) else 0.16


def _cross(x: float, y: float, pixel: float) -> tuple[float, float]:
    along = max(abs(x), abs(y)) - 0.62
    return _inside(max(abs(abs(x) - abs(y)) * 0.71 - 0.13, along), pixel)


def _arrow(forward: float, across: float, pixel: float) -> tuple[float, float]:
    return _inside(max(-0.45 - forward, (forward + 1.4 * abs(across) - 0.55) / 1.72), pixel)


def _edge_arrow(forward: float, across: float, pixel: float) -> tuple[float, float]:
    """Shade a small arrow near one edge, leaving room for arrows at the other edges."""
    return _arrow(1.7 * forward - 1.05, 1.7 * across, 1.7 * pixel)


_SHADERS: dict[Figure, _Shader] = {
    "solid": lambda x, y, pixel: (1, 1),
    "tile": _tile,
    "frame": _frame,
    "dot": lambda x, y, pixel: _inside(math.hypot(x, y) - 0.55, pixel),
    "ring": lambda x, y, pixel: _inside(abs(math.hypot(x, y) - 0.47) - 0.09, pixel),
    "cross": _cross,
    "less": lambda x, y, pixel: _arrow(-x, y, pixel),
    "more": _arrow,
    "left": lambda x, y, pixel: _edge_arrow(-x, y, pixel),
    "right": _edge_arrow,
    "up": lambda x, y, pixel: _edge_arrow(y, x, pixel),
}


def pixels(figure: Figure, size: int) -> bytes:
    """Return `figure` as RGBA, `size` pixels square, bottom row first."""
    places = [(2 * index + 1) / size - 1 for index in range(size)]
    shades = (_SHADERS[figure](x, y, 2 / size) for y in places for x in places)
    return b"".join(bytes([round(255 * light)] * 3 + [round(255 * a)]) for light, a in shades)
