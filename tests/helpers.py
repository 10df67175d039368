"""Small tools that many tests share."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

import minokit as mk
from minokit import _native
from minokit._cli import main

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
# The `tetrio` preset as the stored samples have it.
FIRST_TETRIO = mk.Rules(
    "tetrio",
    top={"push_out": True, "garbage_before_lock_out": False},
    timing={"clock": "continuous"},
    controls={"drop_first": False, "safe_lock": False},
    score={"system": "guideline", "perfect_clears": [0, 800, 1200, 1800, 2000]},
    attack={"perfect_clear_rounds_down": False, "ramp_by_frames": False},
    garbage={"cancels_in_flight": False},
)
TSD = "XX......../X...XXXXXX/XX.XXXXXXX"


@contextmanager
def using(backend):
    before = _native._backend()
    _native._set_backend(backend)
    try:
        yield
    finally:
        _native._set_backend(before)


def slow(*values):
    """Return one case of a parametrized test, which only `-m slow` runs."""
    return pytest.param(*values, marks=pytest.mark.slow)


def with_size(name, quick, long):
    """Give a test the parameter `name`, which is `long` under `-m slow` and otherwise `quick`."""
    return pytest.mark.parametrize(name, [quick, slow(long)])


def cases(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def real_data(name):
    """Return the path of a file from real games, which is not ours to publish and may be absent."""
    path = Path(os.environ.get("MINOKIT_REAL_DATA", ROOT.parent / "shared" / "vectors")) / name
    if not path.exists():
        pytest.skip(f"{name} is absent; MINOKIT_REAL_DATA names its folder")
    return path


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def after_ctrl_c(call, then="'stopped'"):
    """Return what a new Python prints for `then`, once Ctrl-C has stopped the endless `call`."""
    # The timer's thread can run only if the call releases the interpreter lock.
    code = f"""
import os, signal, threading
import minokit as mk
empty, _ = mk.Board(), (mk.finder, mk.search)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.4, signal.raise_signal, [signal.SIGINT]).start()
try:
    {call}
    os._exit(1)
except KeyboardInterrupt:
    print({then})
"""
    return python("-c", code).stdout


def minokit(*arguments, input="", **variables):
    """Run the command, with no display."""
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return python("-m", "minokit", *arguments, input=input, env=environment | variables)


def run(*arguments, input=None):
    """Run the command in this process."""
    return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)


def commands(group=main, path=()):
    yield path, group
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def as_cells(pairs):
    return tuple(map(tuple, pairs))


def outcome(piece):
    return piece.cells, piece.spin.name


def filled(board):
    rows = range(len(str(board).splitlines()))
    return {(x, y): board[x, y] for y in rows for x in range(board.rules.width) if board[x, y]}


def follow(board, piece, actions):
    """Return `piece` after `actions`. Each must move it, except for a final hard drop."""
    for action in actions:
        if action == mk.Action.HARD_DROP:
            return board.move(piece, mk.Action.SONIC_DROP) or piece
        piece = board.move(piece, action)
    return piece


def steer(game, piece):
    """Bring the piece in play to rest exactly on `piece`, by turn-based inputs."""
    for action in game.board.path(piece, start=game.piece)[:-1]:
        assert game.apply(action)
    game.apply(mk.Action.SONIC_DROP)
    assert game.piece == piece


def tap(game, action):
    return game.press(action) + game.release(action)


def times(events, wanted):
    return [event.time for event in events if event.type == wanted]


def frames(events, wanted, frame):
    counts = [time / frame for time in times(events, wanted)]
    assert counts == pytest.approx([round(count) for count in counts], abs=1e-6)
    return [round(count) for count in counts]


def at_level(preset, level, **options):
    return mk.Rules(preset, levels={"start": level}, **options)


def snapshot(game):
    """Return all that can be seen of a game."""
    names = "rules seed handling board piece ghost held queue score lines level over can_hold"
    names += " combo back_to_back incoming attacks time last_lock lock_progress pieces sent"
    return {name: getattr(game, name) for name in names.split()}


def game_on(text, rules="guideline", **options):
    return mk.Game(board=mk.Board.from_text(text, rules), **{"seed": 0} | options)


def well_game(rules, counts, *, cell="L", perfect=False):
    """Return a game whose pieces are upright bars, of the lengths `counts`, over a well at x = 0.

    A count of 0 stands for a piece that clears nothing.
    """
    bars = {f"A{n}": {"size": 5, "cells": [(2, y) for y in range(n or 1)]} for n in range(6)}
    rules = mk.Rules(rules, kinds=bars, height=64, spawn_row=58, visible_rows=58)
    rows = ["." + cell * 9] * sum(counts) or ["." * 10]
    text = "/".join(rows if perfect else ["........L.", *rows])
    return game_on(text, rules, queue=[f"A{n}" for n in counts])


def drop_bar(game):
    """Play the piece of a `well_game`: into the well, or beside the far wall if it is an A0."""
    side = -1 if game.piece.kind == "A0" else 1
    return game.place(min(game.placements(hold=False), key=lambda p: (side * p.cells[-1][0], p.y)))


def clears(rules, *counts, **options):
    """Return the locks of a game that clears `counts` rows with its pieces, in turn."""
    game = well_game(rules, counts, **options)
    locks = [drop_bar(game) for _ in counts]
    assert tuple(lock.lines for lock in locks) == counts
    return locks


def t_spin(rules, text=TSD, spin=mk.Spin.FULL, lines=2):
    """Return the lock of a T that spins on the board `text`."""
    game = game_on(text, rules, queue="T")
    wanted = (p for p in game.placements(hold=False) if p.spin == spin)
    return game.place(next(p for p in wanted if game.board.lines_cleared(p) == lines))
