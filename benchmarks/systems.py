"""Time perft under each rule system beside an earlier minokit. See docs/performance.md."""

import sys
from pathlib import Path

import click

from compare import Row, print_table
from earlier import SYSTEMS
from workloads import program


@click.command(help=__doc__)
@click.argument("python", type=click.Path(exists=True, path_type=Path))
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--only", default="", help="Run only the rows whose names hold this text.")
def main(python: Path, rounds: int, only: str) -> None:
    script, rows = Path(__file__).with_name("earlier.py"), []
    for name, (_, queues) in SYSTEMS.items():
        ours, theirs = (
            [program(side, script, "system", name, queue) for queue in queues.split()]
            for side in (sys.executable, python)
        )
        rows.append(Row(name, "nodes", ours, {"the earlier minokit": theirs}))
    print_table((row for row in rows if only in row.name), rounds)


if __name__ == "__main__":
    main()
