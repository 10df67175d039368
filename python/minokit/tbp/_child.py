"""A child process that speaks in lines of JSON, and can never make its parent wait for good."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Sequence
from typing import IO

from minokit.tbp import _process
from minokit.tbp._messages import MOST_BYTES, Message


class FaultError(Exception):
    """Raised when a bot's process breaks the protocol. The message says how."""


class Child:
    """A bot's process. Each pipe has a thread, as it may stop reading or never stop writing.

    If it `echoes`, what it prints on standard error is printed on this process's too.
    """

    def __init__(self, words: list[str], *, echoes: bool = False) -> None:
        process, kill = _process.start(words)
        self._process = process
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._inbox: queue.Queue[bytes] = queue.Queue(16)
        self._errors, closed = bytearray(), threading.Event()
        self.close = weakref.finalize(self, _end, process, kill, self._outbox, closed, os.getpid())
        self._threads = [
            threading.Thread(target=_write, args=(process.stdin, self._outbox), daemon=True),
            threading.Thread(target=_read, args=(process.stdout, self._inbox, closed), daemon=True),
            threading.Thread(
                target=_keep_tail, args=(process.stderr, self._errors, echoes), daemon=True
            ),
        ]
        for thread in self._threads:
            thread.start()

    def send(self, kind: str, **fields: object) -> None:
        self._outbox.put(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def receive(self, kinds: Sequence[str], seconds: float) -> Message:
        """Return the next message of one of `kinds`. Others are ignored, as the protocol says."""
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            try:
                # On Windows, Ctrl-C does not end a wait.
                line = self._inbox.get(timeout=min(left, 0.1))
            except queue.Empty:
                if not self.close.alive:
                    raise FaultError("it was stopped") from None
                continue
            if not line:
                raise FaultError(self._last_words())
            if line.strip() and (message := _parse(line))["type"] in kinds:
                return message
        raise FaultError(f"it sent no {kinds[0]} within {seconds:g} s")

    def _last_words(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(0.5)
        self._threads[-1].join(0.2)
        status = self._process.returncode
        lines = self._errors.decode(errors="replace").strip().splitlines()
        ending = "it closed its output" if status is None else f"it ended with status {status}"
        return ending + (f", after printing {lines[-1]!r:.200}" if lines else "")


def _parse(line: bytes) -> Message:
    if len(line) > MOST_BYTES:
        raise FaultError(f"it printed a line of over {MOST_BYTES} bytes")
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(line), dict) and isinstance(message.get("type"), str):
            return message
    text = line.decode(errors="replace").strip()
    raise FaultError(f"it printed {text!r:.80}, which is no message")


def _write(pipe: IO[bytes], outbox: queue.SimpleQueue[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:
        while line := outbox.get():
            pipe.write(line)
            pipe.flush()


def _read(pipe: IO[bytes], inbox: queue.Queue[bytes], closed: threading.Event) -> None:
    with pipe:
        line = b"\n"
        while line and not closed.is_set():
            line = pipe.readline(MOST_BYTES + 1)
            while not closed.is_set():
                with contextlib.suppress(queue.Full):
                    inbox.put(line, timeout=0.1)
                    break


def _keep_tail(pipe: IO[bytes], tail: bytearray, echoes: bool) -> None:
    with pipe:
        while line := pipe.readline(4096):
            tail[:] = (tail + line)[-4096:]
            if echoes:
                print(line.decode(errors="replace").replace("\r\n", "\n"), end="", file=sys.stderr)


def _end(
    process: _process.Process,
    kill: Callable[[], object],
    outbox: queue.SimpleQueue[bytes],
    closed: threading.Event,
    owner: int,
) -> None:
    # A process that was forked from the owner leaves the child to it.
    if os.getpid() != owner:
        return
    try:
        outbox.put(b'{"type": "quit"}\n')
        outbox.put(b"")
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.15)
    finally:
        closed.set()
        kill()
        process.kill()
        process.wait()
