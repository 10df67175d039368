"""The smallest set cover, by HiGHS.

HiGHS can go for seconds without looking at the clock or at a request to stop, so it runs as a
process of its own, for which this file is the program.
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec

# The seconds for which HiGHS may overrun its time limit before its process is killed.
_GRACE = 5


def check_installed() -> None:
    if not find_spec("highspy"):
        raise ImportError('the fewest solutions need HiGHS: pip install "minokit[finder]"')


def fewest(
    demands: str, known: list[int], seconds: float, tell: Callable[[float], object] | None
) -> tuple[list[int], int]:
    """Return the shortest cover that is found in time, and a lower bound on the length of any.

    A cover is a list that has a number from each line of `demands`, and `known` is one to start
    from. `tell` is given the share of the time that has passed.
    """
    if len(known) <= 1:
        return known, len(known)
    with tempfile.TemporaryFile("w+") as problem, tempfile.TemporaryFile("w+") as answer:
        json.dump([demands, known, seconds], problem)
        problem.seek(0)
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=problem,
            stdout=answer,
            stderr=answer,
            env=environment,
        )
        try:
            start = time.monotonic()
            while process.poll() is None:
                if (passed := time.monotonic() - start) > seconds + _GRACE:
                    return known, 1
                if tell:
                    tell(min(passed / (seconds or 1), 1))
                time.sleep(0.01)
        finally:
            process.kill()
            process.wait()
        answer.seek(0)
        last = answer.read().strip().rpartition("\n")[2]
    if process.returncode:
        raise ChildProcessError(f"HiGHS ended with status {process.returncode}: {last}")
    chosen, at_least = json.loads(last)
    return chosen, at_least


def _solve(demands: str, known: list[int], seconds: float) -> tuple[list[int], int]:
    import highspy
    import numpy as np

    rows = [np.array(line.split(), np.int32) for line in demands.splitlines()]
    entries, starts = np.concatenate(rows), np.cumsum([0, *map(len, rows[:-1])], dtype=np.int32)
    columns = np.arange(count := int(entries.max()) + 1, dtype=np.int32)
    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("time_limit", seconds)
    solver.addVars(count, np.zeros(count), np.ones(count))
    solver.changeColsCost(count, columns, np.ones(count))
    solver.changeColsIntegrality(count, columns, np.ones(count, np.uint8))
    once, any_more = np.ones(len(rows)), np.full(len(rows), np.inf)
    solver.addRows(len(rows), once, any_more, len(entries), starts, entries, np.ones(len(entries)))
    solver.setSolution(count, columns, np.isin(columns, known).astype(float))
    solver.run()
    is_chosen = np.array(solver.getSolution().col_value) > 0.5
    is_cover = len(is_chosen) == count and all(is_chosen[row].any() for row in rows)
    chosen = min(np.flatnonzero(is_chosen).tolist() if is_cover else known, known, key=len)
    return chosen, min(math.ceil(max(solver.getInfo().mip_dual_bound, 1) - 1e-6), len(chosen))


if __name__ == "__main__":
    print(json.dumps(_solve(*json.load(sys.stdin))))
