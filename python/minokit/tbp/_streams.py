"""Standard input and output, kept for messages while a user's code runs."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import IO

from minokit.tbp._messages import Message


@contextmanager
def own_streams() -> Iterator[tuple[IO[bytes], Callable[[Message], None]]]:
    """Yield standard input, and a function that sends a message on standard output.

    Meanwhile, whatever else is printed, even by a library in C, goes to standard error.
    """
    sys.stdout.flush()
    with open(os.dup(1), "wb") as output, redirect_stdout(sys.stderr):

        def send(message: Message) -> None:
            output.write(json.dumps(message).encode() + b"\n")
            output.flush()

        os.dup2(2, 1)
        try:
            yield sys.stdin.buffer, send
        finally:
            os.dup2(output.fileno(), 1)
