"""Turn a folder of replays into a NumPy dataset: positions, the moves made in them, and who won.

    python examples/replay_dataset.py FOLDER moves.npz

It reads TETR.IO's replays and minokit's own. `help(minokit.batch.dataset)` describes the arrays.
"""

from pathlib import Path
from typing import Any

import click
import numpy as np
from tqdm import tqdm

import minokit as mk


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
def main(folder: Path, output: Path) -> None:
    # `mk.load(folder)` reads a whole folder too, but stops at a file that it cannot read.
    games = []
    paths = sorted([*folder.rglob("*.ttr*"), *folder.rglob("*.json")])
    for path in tqdm(paths, unit="file", disable=None):
        try:
            games += mk.load(path)
        except (ValueError, OSError) as error:
            tqdm.write(f"left out: {error}")
    try:
        arrays: dict[Any, Any] = mk.batch.dataset(games, mirror=True)
    except ValueError as error:
        raise click.ClickException(f"{folder}: {error}") from None
    np.savez_compressed(output, **arrays)
    click.echo(f"{len(arrays['action'])} rows, with the arrays {', '.join(arrays)}")


if __name__ == "__main__":
    main()
