"""The files of a command, and the check that it writes over none that it reads.

`_files` tells the check of every file that it opens. Options have the types `INPUT` and `OUTPUT` so
that a clash is found before the work starts.
"""

import os
from pathlib import Path
from typing import Any

import click

from minokit import _files

_STANDARD_OUTPUT = 1


class OverwriteCheck:
    """The files that one command has read and will write, with their names."""

    def __init__(self) -> None:
        self._inputs: dict[object, str] = {}
        self._outputs = {_identity(_STANDARD_OUTPUT): "standard output"}

    def __call__(self, file: str | int, is_output: bool) -> None:
        key, name = _identity(file), file if isinstance(file, str) else "on standard input"
        (self._outputs if is_output else self._inputs)[key] = name
        if key in self._inputs and key in self._outputs:
            output, source = self._outputs[key], self._inputs[key]
            raise click.UsageError(f"writing {output} would overwrite the input {source}")


class _File(click.Path):
    """An argument that names a file for the command to read or to write."""

    def __init__(self, *, is_output: bool) -> None:
        super().__init__(dir_okay=not is_output, path_type=Path)
        self.name, self._is_output = "file", is_output

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        name = str(path := super().convert(value, param, ctx))
        if self._is_output:
            earlier = click.get_current_context().meta.setdefault("outputs", {})
            if (first := earlier.setdefault(_identity(name), param)) is not param:
                self.fail(f"{first.opts[0]} writes the same file, {name}", param, ctx)
        _files.before_use.get()(name, self._is_output)
        return path


INPUT, OUTPUT = _File(is_output=False), _File(is_output=True)
# A folder in which a command makes only new files.
FOLDER = click.Path(file_okay=False, path_type=Path)


def _identity(file: str | int) -> object:
    """Return a value that is equal for all the names and links of a file, even a future one."""
    if isinstance(file, str) and not os.path.exists(file):
        file = os.path.realpath(file)
        if not os.path.exists(file):
            # Windows and macOS take names that differ only in case for one file.
            return file.casefold()
    # Writing to a pipe or a device destroys nothing.
    return (os.stat(file).st_dev, os.stat(file).st_ino) if os.path.isfile(file) else object()
