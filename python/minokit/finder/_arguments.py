"""The arguments that all searches share, in the form that the native module takes."""

from collections.abc import Callable, Iterable

from minokit._checks import function, instance, thread_count
from minokit._native import Board

Progress = Callable[[int, int], object]
Asked = tuple[Board, str, bool]
Running = tuple[int, Callable[[float], object] | None]
# The fewest rows that a spin must clear, whether a mini will do, and its kinds if not all will.
WantedSpin = tuple[int, bool, str | Iterable[str] | None]
# A mode, and any spin that each piece of its kinds must make. With no mode, the last piece must.
Demand = tuple[str | None, WantedSpin | None]

ANY_ORDER: Demand = ("normal", None)
STEPS = 1000


def asked(board: Board, pattern: str, hold: bool) -> Asked:
    return instance("board", board, Board), instance("pattern", pattern, str), hold


def running(threads: int, progress: Progress | None) -> Running:
    if progress is None:
        return thread_count(threads), None
    function("progress", progress)
    return thread_count(threads), lambda share: progress(int(share * STEPS), STEPS)
