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
@click.option(
    "--earlier",
    type=(click.Path(exists=True, path_type=Path), FILE),
    help="Compare with a Python that has an earlier minokit, and its examples/beam_search.py.",
)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
def main(boards: Path, earlier: tuple[Path, Path] | None, rounds: int) -> None:
    def parts(python: object, *work: object) -> list[Work]:
        return [
            program(python, HERE / "own_search_work.py", boards, n, *work) for n in range(PARTS)
        ]

    def row(name: str, ours: tuple[object, ...], peer: str, *theirs: object) -> Row:
        peers = {f"earlier: {peer}" if earlier else peer: parts(python, *theirs)}
        return Row(name, "moves", parts(sys.executable, *ours), peers, counts_agree=False)

    python, example = (
        earlier[0] if earlier else sys.executable,
        HERE.parent / "examples" / "beam_search.py",
    )
    bot, placements = "the built-in bot", "`games.placements`"
    rows = [
        row("`evaluate=`, with four features", ("evaluated",), bot, "built_in"),
        row("`children()` and `observe()`", ("observed",), placements, "placements", "boards"),
    ]
    for width in (100, 20):
        theirs = ("its example", "beam", earlier[1], width) if earlier else (bot, "built_in")
        rows.append(row(f"`beam_search.py`, {width} wide", ("beam", example, width), *theirs))
    if earlier:
        rows.append(row("The built-in bot", ("built_in",), bot, "built_in"))
        rows.append(
            row(placements, ("placements", "features"), placements, "placements", "features")
        )
    print_table(rows, rounds)


if __name__ == "__main__":
    main()
