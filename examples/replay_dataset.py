"""Turn a folder of TETR.IO replays into a NumPy dataset of positions and the moves made in them.

    python examples/replay_dataset.py FOLDER moves.npz

Each array has one row for each move. A piece's kind is stored as its index in "IJLOSTZ", and -1
means that there is no piece.
"""

from collections import defaultdict
from pathlib import Path
from typing import Any

import click
import numpy as np
from tqdm import tqdm

import minokit as mk

KINDS, ROWS, QUEUE = "IJLOSTZ", 40, 6


def fields(move: mk.Move) -> dict[str, np.ndarray]:
    position, piece = move.position, move.piece
    rows = np.array([*position.board.rows, *[0] * ROWS][:ROWS])
    queue = [*map(KINDS.index, position.queue), *[-1] * QUEUE][:QUEUE]
    return {
        # The board's bottom row is first, and the queue starts with the piece in play.
        "board": rows[:, None] >> np.arange(10) & 1 == 1,
        "queue": np.array(queue, np.int8),
        "held": np.array(KINDS.index(position.held) if position.held else -1, np.int8),
        "chain": np.array([position.combo, position.back_to_back], np.int32),
        "incoming": np.array(position.incoming, np.int32),
        "move": np.array(
            [KINDS.index(piece.kind), piece.x, piece.y, piece.rotation, piece.spin], np.int8
        ),
        "attack": np.array(move.lock.attack, np.int32),
    }


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
def main(folder: Path, output: Path) -> None:
    columns = defaultdict(list)
    for path in tqdm(sorted(folder.rglob("*.ttr*")), unit="file", disable=None):
        try:
            games = mk.tetrio.load(path)
        except (ValueError, OSError) as error:
            tqdm.write(f"left out: {error}")
            continue
        for game in games:
            # If the result differs from the recorded one, these are not the player's moves.
            for move in [] if game.differences else game.replay.moves():
                for name, array in fields(move).items():
                    columns[name].append(array)
    if not columns:
        raise click.ClickException(f"{folder} has no .ttr or .ttrm file with a move in it")
    arrays: dict[str, Any] = {name: np.stack(column) for name, column in columns.items()}
    np.savez_compressed(output, **arrays)
    click.echo(f"{len(arrays['move'])} moves, with the arrays {', '.join(arrays)}")


if __name__ == "__main__":
    main()
