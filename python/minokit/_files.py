"""Reading and writing users' files."""

import os
import shutil
from pathlib import Path

from minokit import _native

MOST_BYTES = 16 << 20


def read(path: str | os.PathLike[str], limit: int) -> tuple[str, bytes]:
    """Return the file's name, for messages, and its first `limit` bytes."""
    name = os.fsdecode(path)
    with open(name, "rb") as file:
        return name, file.read(limit)


def read_text(path: str | os.PathLike[str]) -> str:
    """Return the text of a file, in whichever encoding an editor saved it."""
    return _native._text_of(read(path, MOST_BYTES + 1)[1]).lstrip("\ufeff")


def write(path: str | os.PathLike[str], content: bytes) -> None:
    """Write all of `content`. If that fails, the file stays as it was."""
    name = os.fsdecode(path)
    if os.path.exists(name) and not os.path.isfile(name):
        # A pipe or a device cannot be replaced, and has no old content to protect.
        Path(name).write_bytes(content)
        return
    target = Path(os.path.realpath(name))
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
