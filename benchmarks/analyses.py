"""Time the finder beside solution-finder, in CPU time on one thread. See docs/performance.md."""

import json
import math
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

import minokit as mk
from compare import FILE

Case = dict[str, Any]

# Spins with hundreds of solutions: a name, a board and a height. The two top rows are not filled.
BIG_SPINS: list[Case] = [
    {"id": f"spin-{name}", "command": "spin", "board": board, "pattern": "*p7", "drop": "soft"}
    | {"min_lines": 2, "margin_height": height, "fill_bottom": 0, "fill_top": height - 2}
    | {"is_big": True, "cpu_seconds": math.inf}
    for name, board, height in [
        ("corner", "XXX.......", 4),
        ("high-stairs", "XXXX....../XXXXXX..../XXXXXXX.../XXXXXXXX../XXXXXXXXX.", 7),
        ("valley", "XX......../XXX...XXX./XXXX.XXXX.", 6),
    ]
]


def rules_of(case: Case) -> mk.Rules:
    drop = case["drop"]
    return mk.Rules(
        spin="t-spins",
        half_turn="jstris" if drop == "180" else "none",
        moves="all" if drop in ("soft", "180") else "hard-drop",
        kinds={"T": {"moves": "all"}} if drop == "t-softdrop" else {},
    )


def answer(case: Case, threads: int = 1) -> Any:
    """Return the finder's answer to a case."""
    rules, pattern, hold = rules_of(case), case["pattern"], case.get("hold", True)
    board, fill, margin = (
        mk.Board.from_text(case.get(key, ""), rules) for key in ("board", "fill", "margin")
    )
    match case["command"]:
        case "percent" | "path" as command:
            return getattr(mk.finder, command)(
                board, pattern, lines=case["lines"], hold=hold, threads=threads
            )
        case "cover":
            builds = [mk.finder.Build.from_fumen(text, rules) for text in case["fumens"]]
            if case["mirror"]:
                builds = [each for build in builds for each in (build, build.mirror())]
            return mk.finder.cover(builds, pattern, hold=hold, mode=case["mode"], threads=threads)
        case "setup":
            return mk.finder.setup(
                board,
                fill,
                margin,
                pattern,
                hold=hold,
                combination=case["combination"],
                threads=threads,
            )
        case "spin":
            return mk.finder.spin(
                board,
                pattern,
                lines=case["min_lines"],
                height=case["margin_height"],
                rows=range(case["fill_bottom"], case["fill_top"])
                if case.get("is_big")
                else range(64),
                threads=threads,
            )
    return mk.finder.ren(board, pattern, hold=hold)


def their_arguments(case: Case) -> list[object]:
    if case["command"] == "spin":
        fumen, height = mk.Board.from_text(case["board"]).to_fumen(), case["margin_height"]
        rows = ["-c", case["min_lines"], "-fb", case["fill_bottom"], "-ft", case["fill_top"]]
        return ["spin", "-t", fumen, "-p", case["pattern"], *rows, "-m", height]
    arguments = [
        case["command"],
        "-p",
        case["pattern"],
        "-H",
        "yes" if case["hold"] else "no",
        "-d",
        case["drop"],
    ]
    if case["command"] == "cover":
        return [*arguments, "-M", case["mode"], "-m", case["mirror"], "-t", *case["fumens"]]
    board = mk.Board.from_text(case["board"])
    if case["command"] != "setup":
        return [*arguments, "-t", board.to_fumen(), "-c", case["lines"], "-th", 1]
    for key, colour in [("fill", "I"), ("margin", "O")]:
        area = mk.Board.from_text(case[key])
        board = board.replace(
            {(x, y): colour for x in range(10) for y in range(case["lines"]) if area[x, y]}
        )
    return [
        *arguments,
        "-t",
        board.to_fumen(),
        "-f",
        "I",
        "-m",
        "O",
        "-l",
        case["lines"],
        "-c",
        case["combination"],
    ]


def their_seconds(jar: Path, case: Case) -> float:
    """Return the time of solution-finder's search, which leaves out Java's start and its output.

    That is the lesser of its own stopwatch, where it prints one, and its process's CPU time.
    """
    with tempfile.TemporaryDirectory() as folder:
        before = os.times()
        command = ["java", "-jar", jar, *their_arguments(case)]
        output = subprocess.check_output(list(map(str, command)), text=True, cwd=folder)
        after = os.times()
    watches = [int(ms) / 1000 for ms in re.findall(r"time = (\d+) ms", output)]
    return min(max(watches, default=math.inf), sum(after[2:4]) - sum(before[2:4]))


def seconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    """Return the median time of five runs."""
    times = []
    for _ in range(5):
        start = clock()
        work()
        times.append(clock() - start)
    return statistics.median(times)


@click.command(
    help=f"{__doc__}\n\nEach line of CASES is JSON, with the CPU time that it once took."
)
@click.argument("jar", type=FILE)
@click.argument("cases", type=FILE)
@click.option("--least", default=1.0, show_default=True, help="Skip cases of fewer seconds.")
def main(jar: Path, cases: Path, least: float) -> None:
    click.echo("| Case | solution-finder | minokit | Ratio | Two threads |\n" + "| --- " * 5 + "|")
    ratios = []
    for case in [*map(json.loads, cases.read_text("utf-8").splitlines()), *BIG_SPINS]:
        if case["cpu_seconds"] > least:
            theirs, ours = (
                their_seconds(jar, case),
                seconds(partial(answer, case), time.process_time),
            )
            alone, together = (
                seconds(partial(answer, case, threads), time.perf_counter) for threads in (1, 2)
            )
            ratios.append(theirs / ours)
            click.echo(
                f"| `{case['id']}` | {theirs:.2f} s | {1000 * ours:.1f} ms "
                f"| {ratios[-1]:,.0f}× | {alone / together:.2f}× |"
            )
    click.echo(f"\nmedian {statistics.median(ratios):.0f}×")


if __name__ == "__main__":
    main()
