"""The output that commands share: JSON, boards and progress bars."""

import json
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

import minokit as mk
from minokit.draw import _terminal
from minokit.draw._scene import Scene

if TYPE_CHECKING:
    from click._termui_impl import ProgressBar

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def has_colour() -> bool:
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return bool(sys.stdout and sys.stdout.isatty() and not is_refused)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def print_scene(scene: Scene, heading: str = "") -> None:
    colour = has_colour()
    if heading:
        click.echo(click.style(heading, bold=True) if colour else heading)
    click.echo(_terminal.text_of(scene, colour=colour))


def piece_fields(piece: mk.Piece) -> dict[str, Any]:
    place = {"kind": piece.kind, "x": piece.x, "y": piece.y, "rotation": piece.rotation.name}
    return place | {"spin": piece.spin.name, "cells": piece.cells}


def _stderr_is_terminal() -> bool:
    return bool(sys.stderr and sys.stderr.isatty())


def progress(label: str, steps: int, *, is_long: bool = True) -> "ProgressBar[int]":
    """Return a bar on standard error, which shows only if that is a terminal."""
    hidden = not (is_long and _stderr_is_terminal())
    return click.progressbar(length=steps, label=label, file=sys.stderr, hidden=hidden)


@contextmanager
def stopwatch(label: str) -> Iterator[None]:
    """Show the elapsed seconds during work of unknown length, starting after the first second."""
    done = threading.Event()

    def count() -> None:
        seconds = 0
        while not done.wait(1):
            click.echo(f"\r{label}: {(seconds := seconds + 1)} s", nl=False, err=True)
        click.echo("\n" * bool(seconds), nl=False, err=True)

    counter = threading.Thread(target=count if _stderr_is_terminal() else None, daemon=True)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
