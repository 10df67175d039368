"""Time perft under each rule system beside plain SRS. See docs/performance.md."""

from itertools import cycle, islice
from typing import Any

import click

import minokit as mk
from compare import Row, print_table
from workloads import perft

CLOCKWISE = [[-1, 0], [0, -1], [-1, -1], [1, 0]]
OWN_KICKS = dict.fromkeys(["0-R", "R-2", "2-L", "L-0"], CLOCKWISE) | {
    turn: [[-x, y] for x, y in CLOCKWISE] for turn in ["R-0", "2-R", "L-2", "0-L"]
}
SIX = "IOLJSZ TIOLJS ZTIOLJ SZTIOL JSZTIO LJSZTI OLJSZT"
# The options of each system, and its queues.
SYSTEMS: dict[str, tuple[dict[str, Any], str]] = {
    "`tetrio`": ({"preset": "tetrio"}, SIX),
    "`ultrastack`, with I3 and L3": ({"preset": "ultrastack"}, "I3,L3,T,I3,S,L3 L3,J,I3,Z,L3,I3"),
    "DTET": ({"rotation": "dtet", "half_turn": "dtet", "spin": "none"}, "IOLJSZ TIOLJS SZTIOL"),
    "A kick table written by the user": (
        {
            "spin": "none",
            "kicks": {"own": OWN_KICKS},
            "kinds": {kind: {"kicks": "own"} for kind in "IJLSTZ"},
        },
        "IOLJSZ TIOLJS SZTIOL",
    ),
    "A board of 20 columns": ({"width": 20, "spin": "none"}, "IOLJS SZTIO"),
    "`tgm`": ({"preset": "tgm"}, "IOLJSZ TIOLJS SZTIOL"),
    "SimpleTetris": ({"rotation": "simple", "spin": "none"}, "IOLJSZ TIOLJS SZTIOL"),
}


def row(name: str, options: dict[str, Any], queues: str) -> Row:
    ours = [perft(queue, rules=mk.Rules(**options)) for queue in queues.split()]
    plain = [perft(queue) for queue in islice(cycle(SIX.split()), len(ours))]
    return Row(name, "nodes", ours, {"SRS with no spins": plain}, counts_agree=False)


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def main(rounds: int) -> None:
    print_table((row(name, *system) for name, system in SYSTEMS.items()), rounds)


if __name__ == "__main__":
    main()
