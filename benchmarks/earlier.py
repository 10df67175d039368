"""Time one piece of work, and print it as a peer does. Other benchmarks run this under two Pythons.

What a peer is asked for uses only what the first release had, so that any release can be one.
"""

import contextlib
import cProfile
import io
import pstats
import runpy
import sys
from collections.abc import Callable
from typing import Any

import minokit as mk
import workloads

CLOCKWISE = [[-1, 0], [0, -1], [-1, -1], [1, 0]]
OWN_KICKS = dict.fromkeys(["0-R", "R-2", "2-L", "L-0"], CLOCKWISE) | {
    turn: [[-x, y] for x, y in CLOCKWISE] for turn in ["R-0", "2-R", "L-2", "0-L"]
}
SIX = "IOLJSZ TIOLJS ZTIOLJ SZTIOL JSZTIO LJSZTI OLJSZT"
# Releases turn one seed into different games, but a seed for each game gives the same ones.
SEEDS = list(range(1024))
# The options of each system, and its queues.
SYSTEMS: dict[str, tuple[dict[str, Any], str]] = {
    "SRS with no spins": ({"spin": "none"}, SIX),
    "`tetrio`": ({"preset": "tetrio"}, SIX),
    "`ultrastack`, with I3 and L3": ({"preset": "ultrastack"}, "I3,L3,T,I3,S,L3 L3,J,I3,Z,L3,I3"),
    "DTET": ({"rotation": "dtet", "half_turn": "dtet", "spin": "none"}, "IOLJSZ TIOLJS SZTIOL"),
    "A kick table written by the user": (
        {
            "spin": "none",
            "kicks": {"own": OWN_KICKS},
            "kinds": {kind: {"kicks": "own"} for kind in "IJLSTZ"},
        },
        "IOLJSZ TIOLJS SZTIOL",
    ),
    "A board of 20 columns": ({"width": 20, "spin": "none"}, "IOLJS SZTIO"),
    "`tgm`": ({"preset": "tgm"}, "IOSZT"),
    "SimpleTetris": ({"rotation": "simple", "spin": "none"}, "IOSZT"),
}


def system(name: str, queue: str) -> Callable[[], int]:
    options = dict(SYSTEMS[name][0])
    board = mk.Board(mk.Rules(options.pop("preset", "guideline"), **options))
    return lambda: board.perft(queue)


def placement_steps() -> Callable[[], int]:
    import environments

    return environments.batched_placements(1024)


def hard_drop_steps() -> Callable[[], int]:
    import environments

    return environments.batched_placements(1024, rules=mk.Rules(moves="hard-drop"))


def tidy_move(games: "mk.batch.Games") -> Any:
    found = games.placements(rows=0)
    return found.best(-found.features[:, [0, 2, 3, 4, 4, 4, 4, 5]].sum(axis=1))


def tidy_steps(moves: Any, form: str = "mask") -> Callable[[], int]:
    """It plays some tidy games again, and takes the legal actions in that `form` each time."""
    rules = mk.Rules() if moves == "all" else mk.Rules(moves=moves)
    games, script = mk.batch.Games(1024, rules, seed=SEEDS), []
    for _ in range(100):
        script.append(tidy_move(games))
        games.place(script[-1])
    mask = games.mask()

    def run() -> int:
        games.reset(seed=SEEDS)
        for actions in script:
            games.place(actions)
            games.mask(mask) if form == "mask" else games.legal_actions()
        return len(script) * len(games)

    return run


def features(which: str) -> Callable[[], int]:
    """It lists placements in games that have been played tidily for a while."""
    games = mk.batch.Games(1024, seed=SEEDS)
    for _ in range(60):
        games.place(tidy_move(games))
    options: dict[str, Any] = {"features": mk.batch.DT_FEATURES} if which == "nine" else {}
    return lambda: sum(len(games.placements(rows=0, **options)) for _ in range(50))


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


def solver() -> Callable[[], int]:
    board = mk.Board.from_text("XX......../XX......../XXX......./XXXXX.....")
    return lambda: mk.search.perfect_clear_rate(board, "T,*p7")[0]


if __name__ == "__main__":
    work = workloads.timed(globals()[sys.argv[1]](*sys.argv[2:]))
    total, seconds = work()
    # A short run is timed again, now that it has warmed up.
    if seconds < 1:
        total, seconds = work()
    print(f"Nodes: {total} Time: {1000 * seconds:.3f}ms")
