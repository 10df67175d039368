"""Time `minokit review` on real matches, and count its mistakes that are at a round's very end.

See docs/performance.md.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import click

import minokit as mk
from compare import FILE


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=FILE)
def main(files: tuple[Path, ...]) -> None:
    listed = late = 0
    for file in files:
        games, start = mk.load(file), time.perf_counter()
        command = [sys.executable, "-m", "minokit", "review", str(file), "--json"]
        reports = json.loads(subprocess.check_output(command))
        seconds, pieces = time.perf_counter() - start, sum(own["pieces"] for own in reports)
        click.echo(f"{file.name}: {games[-1].round + 1} rounds, {pieces} pieces, {seconds:.1f} s")
        lengths = {(game.name, game.round + 1): len(game.replay.moves()) for game in games}
        for report in reports:
            for move in report["costliest"]:
                listed += 1
                late += move["piece"] > lengths[report["name"], move["round"]] - 3
    click.echo(f"{late} of {listed} listed mistakes are among the last three pieces of a round")


if __name__ == "__main__":
    main()
