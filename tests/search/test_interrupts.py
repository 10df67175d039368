"""Ctrl-C stops the bot and the solver in the middle of a long search."""

import os
import textwrap

import pytest

from helpers import python


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize(
    "call",
    [
        "suggest(mk.Game(mk.Rules('tgm', previews=20)), ms=1e6, threads=2)",
        "perfect_clear_rate(mk.Board(), '*p7,*p4', threads=2)",
        "perfect_clear(mk.Board(), 'SZ' * 15 + 'T', lines=12)",
    ],
)
def test_ctrl_c_stops_each_search(call):
    code = f"""
        import os, signal, threading
        import minokit as mk
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            mk.search.{call}
            os._exit(1)
        except KeyboardInterrupt:
            print("stopped")
    """
    assert python("-c", textwrap.dedent(code)).stdout == "stopped\n"
