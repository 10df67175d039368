"""The `review` command."""

from pathlib import Path

import click

import minokit as mk
from minokit import _files, _loading
from minokit._cli.files import INPUT, OUTPUT
from minokit._cli.output import json_option, print_json, warn
from minokit._cli.ranges import Range
from minokit._cli.replays import (
    Selection,
    reading,
    selection_options,
    warn_of_differences,
)
from minokit._cli.review import page, text
from minokit._cli.review.report import Report, Round, reports_of
from minokit._progress import progress
from minokit.draw._scene import inert
from minokit.search._bot import MOST_NODES
from minokit.search._review import NODES


@click.command()
@click.argument("files", nargs=-1, required=True, type=INPUT)
@selection_options(rounds="all", players="both")
@click.option(
    "--moves",
    type=Range(0, 1000),
    default=5,
    help="How many of each player's costliest moves to list, up to 1000.",
)
@click.option(
    "--nodes",
    type=Range(0, MOST_NODES),
    default=NODES,
    help="How many moves the bot tries in each search.",
)
@click.option(
    "--html",
    "--output",
    "-o",
    type=OUTPUT,
    help="Also write a web page with the boards and a chart to this file.",
)
@json_option
def review(
    files: tuple[Path, ...],
    selection: Selection,
    moves: int,
    nodes: int,
    html: Path | None,
    as_json: bool,
) -> None:
    """Summarise replays, and find the costliest moves.

    FILES are replays or matches saved by minokit, or .ttr and .ttrm files from TETR.IO. Each move
    is compared with the one that minokit's bot would have made. If a file cannot be read, or
    playing it again does not give the result that it records, the other files are still reviewed
    and the exit status is 1.

    For example: minokit review match.ttrm --html review.html
    """
    reports, failures = list[Report](), 0
    for number, file in enumerate(files, 1):
        label = inert(file.name[-30:]) + f" ({number} of {len(files)})" * (len(files) > 1)
        try:
            with reading(file):
                games = selection.among(_loading.recordings_in_file(str(file)))
                warn_of_differences(file, games)
                reports += reports_of(file, _reviewed(games, nodes, label), moves)
        except click.ClickException as error:
            if len(files) == 1:
                raise
            warn(error.format_message())
            failures += 1
    if as_json:
        print_json([text.fields_of(report) for report in reports])
    elif reports:
        click.echo("\n\n".join(map(text.summary_of, reports)))
    if html and reports:
        _files.write(html, page.html_of(reports).encode())
    if failures:
        verb = "was" if failures == 1 else "were"
        raise click.ClickException(f"{failures} of {len(files)} files {verb} not reviewed")
    if any(report.differences for report in reports):
        raise click.exceptions.Exit(1)


def _reviewed(games: list[mk.tetrio.Recording], nodes: int, label: str) -> list[Round]:
    rounds = list[Round]()
    with progress(label, 100 * len(games)) as bar:

        def show(done: int, total: int) -> None:
            bar.update(100 * len(rounds) + 100 * done // total - bar.n)

        bar.bar_format = "{l_bar}{bar}| {elapsed}<{remaining}"
        for game in games:
            rounds.append(Round(game, mk.search.review(game.replay, nodes=nodes, progress=show)))
    return rounds
