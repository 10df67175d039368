"""Reading a position that a user pastes, whichever way it is written."""

from minokit import _native
from minokit._native import Page, Rules


def pages_of(text: str, rules: Rules) -> list[Page]:
    """Return the pages of a fumen, or the one page of a typed board."""
    is_fumen = _native._is_fumen(text, rules)
    return _native._decode(text, rules) if is_fumen else [_native._page_of(text, rules)]
