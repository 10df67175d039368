"""The arguments that all searches share, in the form that the native module takes."""

from collections.abc import Callable

from minokit._checks import function, instance, thread_count
from minokit._native import Board

Progress = Callable[[int, int], object]
Asked = tuple[Board, str, bool]
Running = tuple[int, Callable[[float], object] | None]

STEPS = 1000


def asked(board: Board, pattern: str, hold: bool) -> Asked:
    return instance("board", board, Board), instance("pattern", pattern, str), hold


def running(threads: int, progress: Progress | None) -> Running:
    if progress is None:
        return thread_count(threads), None
    function("progress", progress)
    return thread_count(threads), lambda share: progress(int(share * STEPS), STEPS)
