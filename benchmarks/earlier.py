"""Time one piece of work, and print it as a peer does. `positions.py` runs this under two Pythons.

It uses only what the first release had, so that any release can be the peer.
"""

import contextlib
import cProfile
import io
import pstats
import runpy
import sys
from collections.abc import Callable
from pathlib import Path

import environments
import minokit as mk
import workloads


def placement_steps() -> Callable[[], int]:
    return environments.batched_placements(1024)


def example(path: str) -> Callable[[], int]:
    """It counts the moves that the example tries, as the boards that it weighs in a first run."""

    def play() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            runpy.run_path(path)

    with cProfile.Profile() as profile:
        play()
    tried = int(pstats.Stats(profile).get_stats_profile().func_profiles["untidiness"].ncalls)

    def run() -> int:
        play()
        return tried

    return run


def placements(path: str) -> Callable[[], int]:
    calls = workloads.Minokit([mk.Board.from_text(line) for line in Path(path).read_text().split()])
    return lambda: sum(calls.placements() for _ in range(10))


def perft() -> Callable[[], int]:
    return lambda: sum(workloads.perft(queue)().total for queue in workloads.perft_queues(6))


def solver() -> Callable[[], int]:
    board = mk.Board.from_text("XX......../XX......../XXX......./XXXXX.....")
    return lambda: mk.search.perfect_clear_rate(board, "T,*p7")[0]


if __name__ == "__main__":
    work = workloads.timed(globals()[sys.argv[1]](*sys.argv[2:]))
    work()
    total, seconds = work()
    print(f"Nodes: {total} Time: {1000 * seconds:.3f}ms")
