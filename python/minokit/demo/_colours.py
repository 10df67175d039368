"""The window's colours."""

import colorsys

import minokit as mk

Colour = tuple[int, int, int]

BACKGROUND = (16, 18, 26)
FRAME = (70, 76, 98)
EMPTY = (29, 32, 45)
TEXT = (232, 235, 244)
FAINT = (140, 147, 170)
CALL_OUT = (255, 214, 102)

_BUILT_IN = {
    "I": (66, 203, 226),
    "J": (77, 116, 232),
    "L": (240, 150, 58),
    "O": (240, 210, 72),
    "S": (104, 204, 92),
    "T": (180, 98, 220),
    "Z": (232, 84, 96),
    "I3": (160, 236, 200),
    "L3": (248, 160, 196),
    "X": (116, 121, 136),
}


def palette(rules: mk.Rules) -> dict[str, Colour]:
    """Return a colour for garbage and each kind; the user's kinds are spread around the hues."""
    colours = dict(_BUILT_IN)
    own = [kind for kind in rules.kinds if kind not in colours]
    for index, kind in enumerate(own):
        hsv = index / len(own), (0.68, 0.38)[index % 2], (0.86, 0.98)[index % 2]
        red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(*hsv))
        colours[kind] = red, green, blue
    return colours


def dimmed(colour: Colour) -> Colour:
    """Return `colour`, mostly faded into an empty cell."""
    red, green, blue = ((own + 2 * empty) // 3 for own, empty in zip(colour, EMPTY, strict=True))
    return red, green, blue
