"""Makes a call on a batch all or nothing."""

from collections.abc import Callable
from typing import TypeVar

from minokit._native import _Games

_Result = TypeVar("_Result")


def all_or_nothing(core: _Games, call: Callable[..., _Result], *arguments: object) -> _Result:
    """Return `call(*arguments)`. If that raises, the games of `core` are as they were before it.

    Ctrl-C during a step is raised only once the games have moved, and would lose the step's result.
    Callers return this result as it is, with no further call in which Ctrl-C could be raised.
    """
    mark = core.mark()
    try:
        # Python raises Ctrl-C just after a call like this one, but not after a plain `return`.
        return call(*arguments)
    except BaseException:
        core.rewind(mark)
        raise
