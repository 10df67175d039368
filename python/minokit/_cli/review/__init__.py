"""The `review` command."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import click

import minokit as mk
from minokit import _files, _loading
from minokit._cli.files import INPUT, OUTPUT
from minokit._cli.inputs import threads_option
from minokit._cli.output import json_option, note, print_json, warn
from minokit._cli.ranges import Range
from minokit._cli.replays import Selection, reading, selection_options, warn_of_differences
from minokit._cli.review import page, text
from minokit._cli.review.report import Report
from minokit._progress import progress
from minokit.draw._scene import inert
from minokit.draw._viewer import Side, data_of, rounds_of
from minokit.search._bot import MOST_NODES
from minokit.search._review import AIMS, NODES, Aim, aim_of
from minokit.tetrio import Recording


@click.command()
@click.argument("files", nargs=-1, required=True, type=INPUT)
@selection_options(rounds="all", players="both, or in a folder whoever is in most of the files")
@click.option(
    "--goal",
    type=click.Choice(AIMS, case_sensitive=False),
    help="What the games were played for.  [default: what each file says]",
)
@click.option(
    "--moves",
    type=Range(0, 1000),
    default=5,
    help="How many of each player's costliest mistakes and finesse faults to list, up to 1000.",
)
@click.option(
    "--nodes",
    type=Range(0, MOST_NODES),
    default=NODES,
    help="How many moves the bot tries in each search.",
)
@threads_option(os.cpu_count() or 1)
@click.option(
    "--html",
    "--output",
    "-o",
    type=OUTPUT,
    help="Also write a web page that plays the games, with the mistakes marked, to this file.",
)
@json_option
def review(
    files: tuple[Path, ...],
    selection: Selection,
    goal: Aim | None,
    moves: int,
    nodes: int,
    threads: int,
    html: Path | None,
    as_json: bool,
) -> None:
    """Summarise replays, and find the costliest mistakes.

    FILES are replays or matches from minokit, TETR.IO or Jstris. Each move is compared with the one
    that minokit's bot would have made. A folder is reviewed as one player's history, with totals
    and a trend. If a file cannot be read, or playing it again does not give the result that it
    records, the other files are still reviewed and the exit status is 1.

    For example: minokit review match.ttrm --html review.html
    """
    work = _Review(selection, goal, moves, nodes, threads, wants_page=html is not None)
    tried = failures = 0
    for source in files:
        is_folder = source.is_dir()
        for file, names in work.survey(source) if is_folder else [(source, None)]:
            tried += 1
            try:
                with reading(file):
                    work.add(source, file, names)
            except click.ClickException as error:
                if len(files) == 1 and not is_folder:
                    raise
                warn(error.format_message())
                failures += 1
    reports = list(work.reports.values())
    if as_json:
        print_json([text.fields_of(report) for report in reports])
    elif reports:
        click.echo("\n\n".join(map(text.summary_of, reports)))
    if html and reports:
        _files.write(html, page.html_of(reports, work.rounds).encode())
    if failures:
        verb = "was" if failures == 1 else "were"
        raise click.ClickException(f"{failures} of {tried} files {verb} not reviewed")
    if any(report.differences for report in reports):
        raise click.exceptions.Exit(1)


@dataclass
class _Review:
    """The command's options, and the reports and the page's rounds so far."""

    selection: Selection
    goal: Aim | None
    most_mistakes: int
    nodes: int
    threads: int
    wants_page: bool
    reports: dict[object, Report] = field(default_factory=dict)
    rounds: list[str] = field(default_factory=list)

    def survey(self, folder: Path) -> list[tuple[Path, set[str] | None]]:
        """Return the files of `folder` to review, oldest first, each with the names of its players.

        Those are the players who are in the most files with that aim. A file that cannot be read
        is among them, with no names.
        """
        files = list(map(Path, _loading.replay_files(str(folder))))
        found, counts = dict[Path, tuple[Aim, set[str]]](), defaultdict[Aim, Counter[str]](Counter)
        dates, unread = dict[Path, float](), set(files)
        with progress("Reading", len(files)) as bar:
            for file in files:
                with suppress(OSError, ValueError):
                    games = _loading.recordings_in_file(str(file))
                    unread.remove(file)
                    dates[file] = date.timestamp() if (date := games[0].date) else 0
                    games = self.selection.among(games)
                    aim, names = found[file] = aim_of(games[0]), {game.name for game in games}
                    counts[aim].update(names)
                bar.update(1)
        if not found and not unread:
            raise click.ClickException(f"{folder}: no file has that round and player")
        chosen: list[tuple[Path, set[str] | None]] = [(own, None) for own in files if own in unread]
        most = {aim: max(own.values()) for aim, own in counts.items()}
        for file in sorted(found, key=dates.__getitem__):
            aim, names = found[file]
            wanted = {
                name for name in names if self.selection.player or counts[aim][name] == most[aim]
            }
            chosen += [(file, wanted)] * bool(wanted)
        if left := len(files) - len(chosen):
            note(f"{left} of the {len(files)} files in {folder} are of other players or rounds")
        return chosen

    def add(self, source: Path, file: Path, names: set[str] | None) -> None:
        """Review `file`, which is `source` or in it. With `names`, only those players count."""
        games = _loading.recordings_in_file(str(file))
        chosen = [own for own in self.selection.among(games) if not names or own.name in names]
        warn_of_differences(file, chosen)
        label = str(file if file == source else file.relative_to(source))
        rounds, reviews = {own.round for own in chosen}, {}
        for game, moves in zip(chosen, self._reviewed(chosen, file), strict=True):
            reviews[game.round, game.player] = moves
        for players in rounds_of([game for game in games if game.round in rounds]):
            sides = [
                self._side(source, label, game, reviews.get((game.round, game.player)), place)
                for place, game in enumerate(players)
            ]
            if self.wants_page:
                self.rounds.append(data_of(f"Round {players[0].round + 1} of {file.name}", sides))

    def _reviewed(
        self, games: list[Recording], file: Path
    ) -> Iterator[list[mk.search.ReviewedMove]]:
        with progress(inert(file.name[-30:]), 100 * len(games)) as bar:

            def show(done: int, total: int) -> None:
                bar.update(100 * number + 100 * done // total - bar.n)

            bar.bar_format = "{l_bar}{bar}| {elapsed}<{remaining}"
            for number, game in enumerate(games):  # noqa: B007
                yield mk.search.review(
                    game, goal=self.goal, nodes=self.nodes, threads=self.threads, progress=show
                )

    def _side(
        self,
        source: Path,
        label: str,
        game: Recording,
        moves: list[mk.search.ReviewedMove] | None,
        place: int,
    ) -> Side:
        if moves is None:
            return Side(game)
        aim = self.goal or aim_of(game)
        # Players are told apart by name, or else by their order.
        twin = game.player if game._opponent and game._opponent.name == game.name else 0
        empty = Report(str(source), game.name, aim, self.most_mistakes)
        report = self.reports.setdefault((source, aim, game.name, twin), empty)
        return page.side_of(game, moves, report.add(label, game, moves, (len(self.rounds), place)))
