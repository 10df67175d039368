"""The player's saved files. A problem with one is reported, and never stops play."""

import itertools
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from minokit import _files

Value = TypeVar("Value")
Fields = dict[str, Any]
Tell = Callable[[str], None]

_VERSION = 1
_MOST_FAULTS = 3
# A lock that is this many seconds old was left by a demo that crashed.
_LONGEST_LOCK = 5


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Make the folder of `path`, and keep other demos waiting until the block has saved the file.

    The lock is a folder, since only one process can make that. If it cannot be made then neither
    can the file, and the block reports that.
    """
    lock = Path(os.path.realpath(path) + ".lock")
    with suppress(OSError):
        lock.parent.mkdir(parents=True, exist_ok=True)
        while not _take(lock):
            time.sleep(0.005)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()


def _take(lock: Path) -> bool:
    try:
        lock.mkdir()
    except FileExistsError:
        with suppress(FileNotFoundError):
            return abs(time.time() - lock.lstat().st_mtime) > _LONGEST_LOCK
        return False
    return True


class Store(Generic[Value]):
    """A versioned JSON file.

    `parse` makes a value of its fields. It tells its second argument of each part that it cannot
    use, and raises `ValueError` only if it can use none.
    """

    def __init__(self, path: Path, parse: Callable[[Fields, Tell], Value], tell: Tell) -> None:
        self.path, self._parse, self._tell = path, parse, tell
        self._format = f"minokit-{path.stem}"
        self._is_writable = True
        self._faults: set[str] = set()

    def load(self) -> Value | None:
        """Return the file's value, or `None` if there is no file or it cannot be used."""
        if not self._is_writable or not os.path.exists(self.path):
            return None
        try:
            fields = self._read()
            version = fields.pop("version", None)
            if type(version) not in (int, float) or not (version >= 1 and version % 1 == 0):
                raise ValueError("its version is not a whole number from 1")
            if version == _VERSION:
                return self._parse(fields, self._tell_of_part)
            self._leave_untouched(f"is of version {version}; upgrade minokit to use it")
        except OSError as error:
            self._leave_untouched(f"cannot be read ({error.strerror})")
        except (ValueError, RecursionError) as error:
            self._set_aside(str(error))
        return None

    def save(self, fields: Fields) -> bool:
        """Write the whole file or none of it, and return whether that worked.

        To keep another demo's changes, load and save the file in one `locked` block.
        """
        text = json.dumps({"format": self._format, "version": _VERSION} | fields, indent=2)
        try:
            if self._is_writable:
                _files.write(self.path, (text + "\n").encode())
        except OSError as error:
            self._tell(f"Cannot save {self.path} ({error.strerror}). Changes last until you quit.")
            return False
        return self._is_writable

    def _read(self) -> Fields:
        if not self.path.is_file():
            raise OSError(0, "it is not a file")
        fields = json.loads(_files.read_text(self.path))
        if not isinstance(fields, dict) or fields.pop("format", None) != self._format:
            raise ValueError(f'its format is not "{self._format}"')
        return fields

    def _tell_of_part(self, fault: str) -> None:
        # A file of thousands of faults must not hold up the game.
        if fault not in self._faults and len(self._faults) < _MOST_FAULTS:
            self._faults.add(fault)
            self._tell(f"In {self.path}, {fault}. It stays there, and the rest is used.")

    def _set_aside(self, cause: str) -> None:
        names = (self.path.with_suffix(f".damaged-{count}.json") for count in itertools.count(1))
        kept = next(name for name in names if not os.path.lexists(name))
        try:
            self.path.rename(kept)
        except OSError:
            self._leave_untouched(f"is damaged ({cause})")
        else:
            self._tell(
                f"{self.path} is damaged ({cause}). "
                f"It is kept as {kept.name}, and the defaults are used."
            )

    def _leave_untouched(self, reason: str) -> None:
        self._is_writable = False
        self._tell(f"{self.path} {reason}. It is left as it is, and the defaults are used.")


def require(is_right: object, name: str, wanted: str) -> None:
    """Raise the `ValueError` for a field that is not as `wanted`."""
    if not is_right:
        raise ValueError(f"{ascii(name)[:40]} must be {wanted}")
