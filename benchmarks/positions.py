"""Time positions and batches beside their peers. See docs/performance.md."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

import environments
import minokit as mk
import workloads
from compare import FILE, Row, print_table
from workloads import Work, timed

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


def tidy_move(games: mk.batch.Games) -> Any:
    found = games.placements(rows=0)
    return found.best(-found.features[:, [0, 2, 3, 4, 4, 4, 4, 5]].sum(axis=1))


def tidy_steps(rules: mk.Rules, *, listed: bool = False) -> Work:
    """It plays some tidy games again, and takes the mask or the list of legal actions each time."""
    games, script = mk.batch.Games(1024, rules, seed=0), []
    for _ in range(100):
        script.append(tidy_move(games))
        games.place(script[-1])
    mask = games.mask()

    def run() -> int:
        games.reset(seed=0)
        for actions in script:
            games.place(actions)
            games.legal_actions() if listed else games.mask(mask)
        return len(script) * len(games)

    return timed(run)


def placements(features: tuple[str, ...]) -> Work:
    """It lists the placements in games that have been played tidily for a while."""
    games = mk.batch.Games(1024, seed=0)
    for _ in range(60):
        games.place(tidy_move(games))
    return timed(lambda: sum(len(games.placements(rows=0, features=features)) for _ in range(20)))


def batch_rows() -> Iterator[Row]:
    usual, hard_drop = mk.Rules(), mk.Rules(moves="hard-drop")
    masked = {"`games.place` and `games.mask`": [tidy_steps(usual)] * 3}
    listed = [tidy_steps(usual, listed=True)] * 3
    yield Row("`games.place` and `games.legal_actions`", "steps", listed, masked)
    yield Row("The mask under `hard-drop`", "steps", [tidy_steps(hard_drop)] * 3, masked)
    yield Row(
        "`games.placements` with nine features",
        "placements",
        [placements(mk.batch.DT_FEATURES)] * 3,
        {"the same with none": [placements(())] * 3},
    )
    yield Row(
        "`games.take`, with a seed",
        "games",
        [timed(environments.taken(1024))],
        {"a step of `Placements-v0`": [timed(environments.batched_placements(1024))]},
    )


@click.command(help=__doc__)
@click.option("--boards", type=FILE, required=True, help="Boards, one to a line.")
@click.option("--botris", is_flag=True, help="Time botris-interface, which must be installed.")
@click.option("--rounds", type=click.IntRange(1), default=5, show_default=True)
@click.option("--only", default="", help="Run only the rows whose names hold this text.")
def main(boards: Path, botris: bool, rounds: int, only: str) -> None:
    real_boards = [mk.Board.from_text(line) for line in boards.read_text().split()]
    rows = [*(botris_rows(real_boards) if botris else []), *batch_rows()]
    print_table((row for row in rows if only in row.name), rounds)
    size = sys.getsizeof(mk.Position(real_boards[0], "TIOSZL").children()[0])
    click.echo(f"\nA Position takes {size} bytes.")


if __name__ == "__main__":
    main()
