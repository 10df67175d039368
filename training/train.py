"""Train the network with which the bot plays for a goal. See docs/development.md.

Each round, the bot plays with the network so far. The network then learns to tell, from a position
alone, what the search found there and what came of it.
"""

import argparse
import statistics
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from games import GAMES
from network import Facts, Floats, Learner, from_file, random_layers, to_file
from tqdm import tqdm

import minokit as mk
from minokit.search._bot import checked_settings

# Seeds below this are left for tests of strength.
FIRST_SEED = 10**9
BATCH = 512
# The lessons of so many rounds are kept, and each is seen about so many times in all.
KEPT, PASSES = 12, 8
# The first round of a new network has this many times the games, and lighter searches.
FIRST_GAMES, FIRST_NODES = 3, 500


def train(
    goal: mk.types.Goal,
    executor: Executor,
    *,
    rounds: int,
    games: int,
    nodes: int,
    rate: float,
    start: bytes | None = None,
    seed: int = 0,
) -> Iterator[tuple[bytes, float, float]]:
    """Yield the network's file after each round, with the mean figure of the games and its error.

    The games are played by `executor`, as in `arena.play`. With no network to `start` from, the
    first round is played by the bot's weights.
    """
    rng, file = np.random.default_rng(seed), start
    learner = Learner(from_file(start)) if start else None
    kept: list[tuple[Facts, Floats]] = []
    for number in range(rounds):
        count, effort = (games, nodes) if file else (FIRST_GAMES * games, FIRST_NODES)
        settings = checked_settings(goal=goal, weights={}, nodes=effort)._replace(network=file)
        seeds = (FIRST_SEED + rng.integers(2**60, size=count)).tolist()
        played = executor.map(partial(GAMES[goal], settings), seeds, chunksize=8)
        facts, targets, figures = zip(*(one for game in played for one in game), strict=True)
        # Early targets are soon out of date.
        kept = kept[max(0, len(kept) - min(KEPT - 1, number // 4 + 3 * bool(start))) :]
        kept.append((np.concatenate(facts), np.concatenate(targets)))
        all_facts, all_targets = (np.concatenate(part) for part in zip(*kept, strict=True))
        learner = learner or Learner(random_layers(rng, all_targets.mean()))
        steps, errors = 1 + PASSES * len(kept[-1][1]) // BATCH, []
        stride, memory = rate * (1 - 0.8 * number / rounds), 1 + steps * len(kept) / 8
        for _ in range(steps):
            chosen = rng.integers(len(all_targets), size=BATCH)
            batch = all_facts[chosen, rng.integers(2, size=BATCH)]
            # The last two facts are of the queue, which the end of a line does not know.
            batch[: BATCH // 2, -2:] = 0
            errors.append(learner.step(batch, all_targets[chosen], stride, memory))
        file = to_file(learner.average)
        yield file, statistics.mean(figures), statistics.mean(errors) ** 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("goal", choices=GAMES)
    parser.add_argument("output", type=Path, help="the file that is written after each round")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--games", type=int, default=100, help="games in each round")
    parser.add_argument("--nodes", type=int, default=1500, help="moves tried in each search")
    parser.add_argument("--rate", type=float, default=0.002, help="the first rate of learning")
    parser.add_argument("--start", type=Path, help="a network's file to go on from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, help="processes; by default one for each core")
    parser.add_argument("--dask", metavar="ADDRESS", help="play on this Dask cluster instead")
    options = parser.parse_args()

    if options.dask:
        from distributed import Client

        client = Client(options.dask)
        for name in ("network.py", "games.py"):
            client.upload_file(str(Path(__file__).with_name(name)))
    with (
        client.get_executor() if options.dask else ProcessPoolExecutor(options.workers) as executor
    ):
        numbers = {
            key: getattr(options, key) for key in ("rounds", "games", "nodes", "rate", "seed")
        }
        start = options.start and options.start.read_bytes()
        rounds = train(options.goal, executor, start=start, **numbers)
        for file, figure, error in tqdm(rounds, "Training", options.rounds, disable=None):
            options.output.write_bytes(file)
            tqdm.write(f"figure {figure:,.3f}, error {error:.3f}")


if __name__ == "__main__":
    main()
