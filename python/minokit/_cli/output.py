"""The output that commands share: JSON, boards and progress bars."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

import minokit as mk
from minokit._progress import progress
from minokit.draw import _terminal
from minokit.draw._scene import Scene, inert

FUMEN_ROWS = 23
FUMEN_LINK = "https://fumen.zui.jp/?"

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def has_colour() -> bool:
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return bool(sys.stdout and sys.stdout.isatty() and not is_refused)


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def fumen_of(subject: Sequence[mk.fumen.Page] | mk.finder.Build) -> str | None:
    """Return the fumen of some pages or of a build, or `None` if no fumen can hold them."""
    with suppress(ValueError):
        return mk.fumen.encode(subject) if isinstance(subject, Sequence) else subject.to_fumen()
    return None


def print_scene(scene: Scene, heading: str = "") -> None:
    colour = has_colour()
    if heading:
        click.echo(click.style(heading, bold=True) if colour else heading)
    click.echo(_terminal.text_of(scene, colour=colour))


def piece_fields(piece: mk.Piece) -> dict[str, Any]:
    place = {"kind": piece.kind, "x": piece.x, "y": piece.y, "rotation": piece.rotation.name}
    return place | {"spin": piece.spin.name, "cells": piece.cells}


def note(words: str) -> None:
    """Tell the user how their input was understood, on standard error."""
    click.echo(inert(f"Note: {words}"), err=True)


def warn(words: str) -> None:
    """Tell the user of something that is wrong, on standard error."""
    click.echo(inert(f"Warning: {words}"), err=True)


@contextmanager
def percent_bar(label: str) -> Iterator[Callable[[int, int], object]]:
    """Show a bar, and yield the `progress` argument of a search that moves it."""
    with progress(label, 1000) as bar:
        yield lambda done, total: bar.update(1000 * done // total - bar.n)
