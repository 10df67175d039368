"""What the window says about a lock."""

import minokit as mk

_CLEARS = ("", "SINGLE", "DOUBLE", "TRIPLE", "QUAD")


def call_out(lock: mk.Lock) -> list[str]:
    """Return the lines that announce `lock`; none if it did nothing of note."""
    words = []
    if lock.spin:
        words.append(f"{'MINI ' if lock.spin == mk.Spin.MINI else ''}{lock.piece.kind}-SPIN")
    if lock.lines:
        words.append(_CLEARS[lock.lines] if lock.lines < len(_CLEARS) else f"{lock.lines} LINES")
        if lock.back_to_back > 1:
            words.append(f"B2B ×{lock.back_to_back - 1}")
        if lock.combo > 1:
            words.append(f"COMBO {lock.combo - 1}")
    if lock.perfect_clear:
        words.append("ALL CLEAR")
    return words
