"""Time searches of a user's own on the real boards. See docs/performance.md."""

import sys
from pathlib import Path

import click

from compare import FILE, Row, print_table
from workloads import Work, program

HERE = Path(__file__).parent
PARTS = 4


@click.command(help=__doc__)
@click.argument("boards", type=FILE)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
def main(boards: Path, rounds: int) -> None:
    def parts(*work: object) -> list[Work]:
        script = HERE / "own_search_work.py"
        return [program(sys.executable, script, boards, n, *work) for n in range(PARTS)]

    def row(name: str, ours: list[Work], peer: str, theirs: list[Work]) -> Row:
        return Row(name, "moves", ours, {peer: theirs}, counts_agree=False)

    bot, example = ("the built-in bot", parts("built_in")), HERE.parent / "examples/beam_search.py"
    placements = "`games.placements`", parts("placements")
    rows = [
        row("`evaluate=`, with four features", parts("evaluated"), *bot),
        row("`children()` and `observe()`", parts("observed"), *placements),
        *(row(f"`beam_search.py`, {n} wide", parts("beam", example, n), *bot) for n in (100, 20)),
    ]
    print_table(rows, rounds)


if __name__ == "__main__":
    main()
