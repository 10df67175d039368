"""Shapes and kicks, written differently from the core's.

Every rotation state is drawn out, and SRS is given as offsets.
"""


def _draw(pictures):
    """Read the four states of each kind: boxes side by side, their rows joined by slashes."""

    def cells(picture):
        rows = picture.split("/")[::-1]
        return frozenset(
            (x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"
        )

    return {
        kind: (states.index("/"), [cells(picture) for picture in states.split()])
        for kind, states in pictures.items()
    }


_SRS = {
    "I": "..../####/..../.... ..#./..#./..#./..#. ..../..../####/.... .#../.#../.#../.#..",
    "J": "#../###/... .##/.#./.#. .../###/..# .#./.#./##.",
    "L": "..#/###/... .#./.#./.## .../###/#.. ##./.#./.#.",
    "O": "##/## ##/## ##/## ##/##",
    "S": ".##/##./... .#./.##/..# .../.##/##. #../##./.#.",
    "T": ".#./###/... .#./.##/.#. .../###/.#. .#./##./.#.",
    "Z": "##./.##/... ..#/.##/.#. .../##./.## .#./##./#..",
}
_THREE_MINOS = {
    "I3": ".../###/... .#./.#./.#. .../###/... .#./.#./.#.",
    "L3": ".#./.##/... .../.##/.#. .../##./.#. .#./##./...",
}
_NES = _SRS | {
    "I": "..../..../####/.... ..#./..#./..#./..#. ..../..../####/.... ..#./..#./..#./..#.",
    "J": ".../###/..# .#./.#./##. #../###/... .##/.#./.#.",
    "L": ".../###/#.. ##./.#./.#. ..#/###/... .#./.#./.##",
    "S": ".../.##/##. .#./.##/..# .../.##/##. .#./.##/..#",
    "T": ".../###/.#. .#./##./.#. .#./###/... .#./.##/.#.",
    "Z": ".../##./.## ..#/.##/.#. .../##./.## ..#/.##/.#.",
}
_GAME_BOY = _NES | {
    "I": "..../..../####/.... .#../.#../.#../.#.. ..../..../####/.... .#../.#../.#../.#..",
    "S": ".../.##/##. #../##./.#. .../.##/##. #../##./.#.",
    "Z": ".../##./.## .#./##./#.. .../##./.## .#./##./#..",
}
_ARS = _NES | {
    "I": "..../####/..../.... ..#./..#./..#./..#. ..../####/..../.... ..#./..#./..#./..#.",
    "J": ".../###/..# .#./.#./##. .../#../### .##/.#./.#.",
    "L": ".../###/#.. ##./.#./.#. .../..#/### .#./.#./.##",
    "S": ".../.##/##. #../##./.#. .../.##/##. #../##./.#.",
    "T": ".../###/.#. .#./##./.#. .../.#./### .#./.##/.#.",
}
_DTET = _ARS | {
    "I": "..../..../####/.... ..#./..#./..#./..#. ..../..../####/.... .#../.#../.#../.#..",
    "S": ".../.##/##. .#./.##/..# .../.##/##. #../##./.#.",
    "Z": ".../##./.## ..#/.##/.#. .../##./.## .#./##./#..",
}

# By rotation system and kind: the side of the box, and the cells of each state.
SHAPES = {
    "srs": _draw(_SRS | _THREE_MINOS),
    "srs+": _draw(_SRS | _THREE_MINOS),
    "simple": _draw(_SRS),
    "nes": _draw(_NES),
    "gameboy": _draw(_GAME_BOY),
    "ars": _draw(_ARS),
    "dtet": _draw(_DTET),
}

# An SRS test is the old state's offset minus the new state's.
_OFFSETS = [
    [(0, 0)] * 5,
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0)] * 5,
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
]
_I_OFFSETS = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(0, 0), (1, 0), (1, 0), (1, 1), (1, -2)],
    [(0, 0), (2, 0), (-1, 0), (2, -1), (-1, -1)],
    [(0, 0), (0, 0), (0, 0), (0, -2), (0, 1)],
]
_L3_OFFSETS = [
    [(0, 0)] * 5,
    [(0, 0), (1, 0), (0, -1), (1, 1), (-1, -1)],
    [(0, 0)] * 5,
    [(0, 0), (-1, 0), (0, -1), (-1, 1), (1, -1)],
]

# The turns of I to and from state R. Those of state L are their mirror images.
_SRS_PLUS_I = {
    (0, 1): [(1, 0), (-2, 0), (-2, -1), (1, 2)],
    (1, 0): [(-1, 0), (2, 0), (-1, -2), (2, 1)],
    (1, 2): [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    (2, 1): [(-2, 0), (1, 0), (-2, 1), (1, -2)],
}

_DTET_CLOCKWISE = [(1, 0), (-1, 0), (0, -1), (1, -1), (-1, -1)]
_HALF_FROM_0 = [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]
_HALF_FROM_R = [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]


def _mirrored(tests):
    return [(-x, y) for x, y in tests]


def _quarter_kicks(system, kind, old, new):
    if system == "srs+" and kind == "I":
        return _SRS_PLUS_I.get((old, new)) or _mirrored(_SRS_PLUS_I[-old % 4, -new % 4])
    if system in ("srs", "srs+"):
        offsets = {"I": _I_OFFSETS, "L3": _L3_OFFSETS}.get(kind, _OFFSETS)
        pairs = zip(offsets[old][1:], offsets[new][1:], strict=True)
        return [(ax - bx, ay - by) for (ax, ay), (bx, by) in pairs]
    if system == "dtet":
        return _DTET_CLOCKWISE if (new - old) % 4 == 1 else _mirrored(_DTET_CLOCKWISE)
    return [(1, 0), (-1, 0)] if system == "ars" and kind != "I" else []


def _half_kicks(half_turn, kind, old):
    if half_turn == "dtet":
        return _mirrored(_DTET_CLOCKWISE)
    kicks = [
        _HALF_FROM_0,
        _HALF_FROM_R,
        [(-x, -y) for x, y in _HALF_FROM_0],
        _mirrored(_HALF_FROM_R),
    ][old]
    return kicks[
        : {"no-kick": 0, "jstris": 1, "tetrio": 1 if kind in ("I", "I3") else 5}[half_turn]
    ]


def tests(system, half_turn, kind, old, new):
    """Return the tests of the turn from state `old` to state `new`, in order."""
    is_half = (new - old) % 4 == 2
    if is_half and half_turn == "none":
        return []
    if kind == "O":
        return [(0, 0)]
    kicks = _half_kicks(half_turn, kind, old) if is_half else _quarter_kicks(system, kind, old, new)
    return [(0, 0), *kicks]
