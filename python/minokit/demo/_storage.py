"""The player's saved files. A problem with one is reported, and never stops play."""

import itertools
import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")
Fields = dict[str, Any]

_VERSION = 1
_LIMIT = 16 * 2**20


class Store(Generic[Value]):
    """A versioned JSON file. `parse` makes a value of its fields, or raises `ValueError`."""

    def __init__(
        self, path: Path, parse: Callable[[Fields], Value], tell: Callable[[str], None]
    ) -> None:
        self._path, self._parse, self._tell = path, parse, tell
        self._format = f"minokit-{path.stem}"
        self._is_writable = True

    def load(self) -> Value | None:
        """Return the file's value, or `None` if there is no file or it cannot be used."""
        if not self._is_writable or not os.path.exists(self._path):
            return None
        try:
            fields = self._read()
            version = fields.pop("version", None)
            if type(version) is not int or version < 1:
                raise ValueError("its version is not a whole number from 1")
            if version == _VERSION:
                return self._parse(fields)
            self._leave_untouched(f"is of version {version}; upgrade minokit to use it")
        except OSError as error:
            self._leave_untouched(f"cannot be read ({error.strerror})")
        except (ValueError, RecursionError) as error:
            self._set_aside(str(error))
        return None

    def save(self, fields: Fields) -> None:
        """Write the whole file. If that fails, the old file stays as it was."""
        if not self._is_writable:
            return
        text = json.dumps({"format": self._format, "version": _VERSION} | fields, indent=2)
        target = Path(os.path.realpath(self._path))
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(prefix=".", dir=target.parent) as folder:
                with open(Path(folder, "draft"), "w", encoding="utf-8") as draft:
                    draft.write(text + "\n")
                    draft.flush()
                    os.fsync(draft.fileno())
                os.replace(draft.name, target)
        except OSError as error:
            self._tell(f"Cannot save {self._path} ({error.strerror}). Changes last until you quit.")

    def _read(self) -> Fields:
        if not self._path.is_file():
            raise OSError(0, "it is not a file")
        with self._path.open("rb") as file:
            data = file.read(_LIMIT + 1)
        if len(data) > _LIMIT:
            raise ValueError("it is over 16 MiB")
        fields = json.loads(data)
        if not isinstance(fields, dict) or fields.pop("format", None) != self._format:
            raise ValueError(f'its format is not "{self._format}"')
        return fields

    def _set_aside(self, cause: str) -> None:
        names = (self._path.with_suffix(f".damaged-{count}.json") for count in itertools.count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        try:
            self._path.rename(kept)
        except OSError:
            self._leave_untouched(f"is damaged ({cause})")
        else:
            self._tell(
                f"{self._path} is damaged ({cause}). "
                f"It is kept as {kept.name}, and the defaults are used."
            )

    def _leave_untouched(self, reason: str) -> None:
        self._is_writable = False
        self._tell(f"{self._path} {reason}. It is left as it is, and the defaults are used.")


def require(is_right: object, name: str, wanted: str) -> None:
    """Raise the `ValueError` for a field that is not as `wanted`."""
    if not is_right:
        raise ValueError(f"{ascii(name)[:40]} must be {wanted}")
