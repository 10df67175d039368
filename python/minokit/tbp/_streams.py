"""Standard input and output, kept for messages while a user's code runs."""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import IO

from minokit.tbp._messages import Message


@contextmanager
def own_streams() -> Iterator[tuple[IO[bytes], Callable[[Message], None]]]:
    """Yield standard input, and a function that sends a message on standard output.

    Meanwhile, whatever else is printed, even by a library in C, goes to standard error.
    """
    (output := sys.stdout).flush()

    def send(message: Message) -> None:
        print(json.dumps(message), file=output, flush=True)

    with ExitStack() as stack:
        # The caller may have put a buffer in the place of standard output.
        with suppress(io.UnsupportedOperation):
            descriptor = output.fileno()
            output = stack.enter_context(open(os.dup(descriptor), "w", encoding="ascii"))
            stack.callback(os.dup2, output.fileno(), descriptor)
            os.dup2(2, descriptor)
        with redirect_stdout(sys.stderr):
            yield sys.stdin.buffer, send
