"""Reading and writing users' files."""

import errno
import gzip
import json
import os
import shutil
import zlib
from collections.abc import Callable
from contextvars import ContextVar
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from minokit._native import _MAX_TEXT, ParseError

_MIB = 1 << 20

# A command sets this to a check that raises if a file may not be used. The check is given the
# file's path or descriptor, and whether the file is about to be written.
before_use: ContextVar[Callable[[str | int, bool], None]] = ContextVar(
    "before_use", default=lambda file, is_output: None
)


def decoded(data: bytes) -> str:
    """Return the text of `data`, in whichever encoding an editor saved it.

    Bytes that are not text, as in a comment in a Windows code page, become U+FFFD.
    """
    return data.decode(json.detect_encoding(data), "replace").lstrip("\ufeff")


def text_of(source: BinaryIO | gzip.GzipFile, most: int = _MAX_TEXT) -> str:
    """Return the `decoded` text of up to `most` bytes of `source`."""
    data = b"".join(islice(iter(lambda: source.read(_MIB), b""), most // _MIB + 1))
    _check_size(len(data), most)
    text = decoded(data)
    # A save that failed can leave an empty file, which must not pass for an empty board or rules.
    if not text or text.isspace():
        raise ParseError("the file is empty")
    return text


def read_text(path: str | os.PathLike[str], most: int = _MAX_TEXT) -> str:
    """Return `text_of` the file at `path`. A gzipped TETR.IO replay is unpacked."""
    before_use.get()(name := os.fsdecode(path), False)
    with open(name, "rb") as file:
        _check_size(os.fstat(file.fileno()).st_size, most)
        if not name.lower().endswith((".ttr.gz", ".ttrm.gz")):
            return text_of(file, most)
        try:
            return text_of(gzip.open(file), most)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise ParseError(f"not a whole gzip file: {error}") from None


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise ParseError(f"the file is longer than the limit of {most // _MIB} MiB")


def write(path: str | os.PathLike[str], content: bytes) -> None:
    """Write all of `content`. If that fails, the file stays as it was."""
    before_use.get()(name := os.fsdecode(path), True)
    if os.path.exists(name) and not os.path.isfile(name):
        # A pipe or a device cannot be replaced, and has no old content to protect.
        Path(name).write_bytes(content)
        return
    target = Path(os.path.realpath(name))
    # A new file could take a protected one's place, since only its folder has a say in that.
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    draft = target.parent / f".minokit-{os.urandom(8).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, name) from None
    finally:
        if draft.exists():
            draft.unlink()
