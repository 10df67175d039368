"""Progress bars."""

import shutil
import sys
from typing import NoReturn

from tqdm import tqdm


def progress(label: str, steps: int | None = None, *, is_long: bool = True) -> "tqdm[NoReturn]":
    """Return a bar on standard error, which shows only on a terminal and is erased at the end.

    If the number of `steps` is not known, it shows the time that has passed.
    """
    layout = None if steps else "{desc}: {elapsed}"
    is_shown = is_long and bool(sys.stderr and sys.stderr.isatty())
    # Left to itself, tqdm draws nothing on a terminal that does not know its size.
    columns, rows = shutil.get_terminal_size()
    return tqdm(
        desc=label,
        total=steps,
        bar_format=layout,
        disable=not is_shown,
        miniters=0,
        leave=False,
        ncols=columns - 1,
        nrows=rows,
    )
