"""Does this spin count in that game? Judge one move under every spin rule."""

import minokit as mk

SPIN_RULES = [
    "none",
    "immobile",
    "immobile-t",
    "3-corner",
    "3-corner-no-wall",
    "3-corner-no-kick",
    "zone",
    "guideline",
    "t-spins",
    "t-spins+",
    "all",
    "all+",
    "all-mini",
    "all-mini+",
    "ultrastack",
]

# A flat T against the wall turns clockwise, and kicks into the gap.
for rule in SPIN_RULES:
    board = mk.Board.from_text(".XXXXXXXXX", mk.Rules(spin=rule))
    turned = board.move(board.piece("T", 1, 1), mk.Action.ROTATE_CW)
    assert turned is not None
    print(f"{rule:17} {turned.spin}")
