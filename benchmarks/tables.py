"""Check the finder's tables against solution-finder's, and time the writing of each.

See docs/performance.md.
"""

import contextlib
import io
import json
import os
import re
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

import minokit as mk
from analyses import Case, their_arguments
from compare import FILE
from minokit._cli import main as minokit

FORMS: dict[str, list[list[str]]] = {
    "path": [["-f", "csv", "-k", key] for key in ("pattern", "solution", "use")],
    "cover": [[]],
    "setup": [["-fo", "csv"]],
}


def plain(command: str, file: Path) -> Counter[tuple[object, ...]]:
    """Return a table's rows, with pictures for fumens and with no order in a cell's list."""
    pictures = dict[str, str]()

    def item(text: str) -> str:
        if "115@" not in text:
            return text
        if text not in pictures:
            (page,) = mk.fumen.decode(text)
            pictures[text] = f"{page.board} {sorted(page.comment)}"
        return pictures[text]

    heading, *lines = file.read_text("utf-8").splitlines()
    rows = [line.split(",") for line in lines]
    if command == "setup":
        # This column is any one order of play.
        rows = [[fumen, "".join(sorted(order)), count] for fumen, order, count in rows]
    cells = (tuple(tuple(sorted(map(item, cell.split(";")))) for cell in row) for row in rows)
    return Counter([(heading,), *cells])


def java_seconds(jar: Path, words: list[str]) -> float:
    """Return the time that solution-finder's process takes, or its CPU time if that is less."""
    before, start = os.times(), time.perf_counter()
    subprocess.run(["java", "-jar", jar, *words], check=True, stdout=subprocess.DEVNULL)
    return min(time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4]))


def runs(cases: list[Case]) -> Iterator[tuple[Case, list[str]]]:
    for case in cases:
        for form in FORMS.get(case["command"], []):
            kicks = ["-K", f"@{case['kicks']}"] * (case["kicks"] != "srs")
            yield case, [*map(str, their_arguments(case)), *kicks, *form]


@click.command(
    help=f"{__doc__}\n\nEach line of CASES is JSON. KICKS is solution-finder's folder of that name."
)
@click.argument("jar", type=FILE)
@click.argument("kicks", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("cases", type=FILE)
@click.option("--only", default="", help="A regular expression for the ids and keys to run.")
def main(jar: Path, kicks: Path, cases: Path, only: str) -> None:
    jar, kicks, wrong = jar.resolve(), kicks.resolve(), 0
    for case, words in runs(list(map(json.loads, cases.read_text("utf-8").splitlines()))):
        if not re.search(only, name := case["id"] + f" {words[-1]}" * (case["command"] == "path")):
            continue
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            os.symlink(kicks, "kicks")
            idle = java_seconds(jar, ["-v"])
            theirs = java_seconds(jar, [*words, "-o", "./theirs.csv"]) - idle
            with (
                contextlib.redirect_stdout(io.StringIO()),
                contextlib.redirect_stderr(io.StringIO()),
            ):
                start = time.process_time()
                minokit(["finder", *words, "-o", "ours.csv", "-th", "1"], standalone_mode=False)
                ours = time.process_time() - start
            own, other = (plain(case["command"], Path(f"{who}.csv")) for who in ("ours", "theirs"))
        wrong += own != other
        verdict = "equal" if own == other else f"DIFFERENT from {other.total() - 1} rows"
        times = f"{theirs:.2f} s, {ours:.3f} s, {theirs / ours:.0f}×"
        click.echo(f"{name}: {own.total() - 1} rows, {verdict}, {times}")
    if wrong:
        raise click.ClickException(f"{wrong} tables differ")


if __name__ == "__main__":
    main()
