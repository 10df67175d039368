"""Time positions, batches and the example bot beside their peers. See docs/performance.md."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

import earlier as earlier_work
import environments
import minokit as mk
import workloads
from compare import FILE, Row, print_table
from workloads import program, timed

HERE = Path(__file__).parent
EXAMPLE = HERE.parent / "examples" / "bot.py"
PARTS = 10
BOTRIS_ROWS = {
    "`position.play(piece)`": ("play_position", "copy_and_place"),
    "`position.children()`, for each child": ("children", "copy_and_place"),
    "`position.play` of every placement on every board": ("play_every", "place_every"),
}


def botris_rows(boards: list[mk.Board]) -> Iterator[Row]:
    ours, theirs = workloads.Minokit(boards), workloads.Botris(boards)
    for name, (our_method, their_method) in BOTRIS_ROWS.items():
        peers = {"botris-interface": [timed(getattr(theirs, their_method))] * PARTS}
        parts = [timed(getattr(ours, our_method))] * PARTS
        yield Row(name, "moves", parts, peers, counts_agree=False)


def earlier_rows(python: Path, example: Path) -> Iterator[Row]:
    def row(name: str, unit: str, *ours: object, theirs: tuple[object, ...] = ()) -> Row:
        script = HERE / "earlier.py"
        peers = {"the earlier minokit": [program(python, script, *(theirs or ours))] * 3}
        return Row(name, unit, [program(sys.executable, script, *ours)] * 3, peers)

    yield row("Placement steps of a vector environment", "steps", "placement_steps")
    yield row(
        "The same steps under `hard-drop`", "steps", "hard_drop_steps", theirs=("placement_steps",)
    )
    yield row(
        "`games.place` and `games.mask` under `hard-drop`",
        "steps",
        "tidy_steps",
        "hard-drop",
        theirs=("tidy_steps", "all"),
    )
    yield row(
        "`games.placements`, with features",
        "placements",
        "features",
        "nine",
        theirs=("features", "default"),
    )
    bot = row(
        "`examples/bot.py`, for each move tried",
        "moves",
        "example",
        EXAMPLE,
        theirs=("example", example),
    )
    yield bot._replace(counts_agree=False)
    yield row("`search.perfect_clear_rate`", "solved queues", "solver")


@click.command(help=__doc__)
@click.option("--boards", type=FILE, required=True, help="Boards, one to a line.")
@click.option("--botris", is_flag=True, help="Time botris-interface, which must be installed.")
@click.option(
    "--earlier",
    type=(click.Path(exists=True, path_type=Path), FILE),
    help="A Python that has an earlier minokit, and that release's examples/bot.py.",
)
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
@click.option("--only", default="", help="Run only the rows whose names hold this text.")
def main(
    boards: Path,
    botris: bool,
    earlier: tuple[Path, Path] | None,
    rounds: int,
    only: str,
) -> None:
    real_boards = [mk.Board.from_text(line) for line in boards.read_text().split()]
    rows = [
        *(botris_rows(real_boards) if botris else []),
        *(earlier_rows(*earlier) if earlier else []),
        Row(
            "`games.place` and `games.legal_actions`",
            "steps",
            [timed(earlier_work.tidy_steps("all", "list"))] * 3,
            {"the same with `games.mask`": [timed(earlier_work.tidy_steps("all"))] * 3},
        ),
        Row(
            "`games.take`, with a seed",
            "games",
            [timed(environments.taken(1024))],
            {"minokit's placement step": [timed(environments.batched_placements(1024))]},
        ),
    ]
    print_table((row for row in rows if only in row.name), rounds)
    size = sys.getsizeof(mk.Position(real_boards[0], "TIOSZL").children()[0])
    click.echo(f"\nA Position takes {size} bytes.")


if __name__ == "__main__":
    main()
