"""How commands answer: JSON, boards and progress."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

import minokit as mk
from minokit.draw import _terminal
from minokit.draw._scene import Scene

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


@contextmanager
def progress(label: str, steps: int, *, is_long: bool = True) -> Iterator[Callable[[int], object]]:
    """Yield a function that counts steps. The bar is on standard error, if that is a terminal."""
    hidden = not (is_long and sys.stderr and sys.stderr.isatty())
    with click.progressbar(length=steps, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield bar.update
