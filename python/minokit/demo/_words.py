"""The text that the window shows for a lock, a ruleset, a time and a long name."""

import minokit as mk

_CLEARS = ("", "single", "double", "triple", "quad")


def clear_words(lock: mk.Lock) -> list[str]:
    """Return the names of the spin and of the clear that `lock` has, if any."""
    spin = f"{'mini ' * (lock.spin == mk.Spin.MINI)}{lock.piece.kind}-spin" if lock.spin else ""
    clear = _CLEARS[lock.lines] if lock.lines < len(_CLEARS) else f"{lock.lines} lines"
    return list(filter(None, [spin, clear]))


def call_out(lock: mk.Lock) -> list[str]:
    """Return the lines that announce `lock`. A plain lock has none."""
    words = [name.upper() for name in clear_words(lock)]
    if lock.lines:
        if lock.back_to_back > 1:
            words.append(f"B2B ×{lock.back_to_back - 1}")
        if lock.combo > 1:
            words.append(f"COMBO {lock.combo - 1}")
    if lock.perfect_clear:
        words.append("ALL CLEAR")
    if lock.attack:
        words.append(f"+{lock.attack} ATTACK")
    return words


def chain(game: mk.Game) -> list[tuple[str, str]]:
    """Return captions and figures for the back-to-back chain and its surge, while they last."""
    length = f"×{game.back_to_back - 1}" if game.back_to_back > 1 else "begun"
    rows = [("BACK-TO-BACK", length)] * bool(game.back_to_back)
    return rows + [("SURGE", str(game.surge))] * bool(game.surge)


def pace(speed: float) -> str:
    """Return a number of pieces a second in words."""
    return f"{speed:g} piece{'s' * (speed != 1)} a second"


def describe(rules: mk.Rules) -> str:
    """Return what sets `rules` apart, in a sentence or two."""
    half_turn = "no 180° turn" if rules.half_turn == "none" else f"{rules.half_turn} 180° turns"
    spin = "no spins" if rules.spin == "none" else f"{rules.spin} spins"
    kinds = shortened(" ".join(dict.fromkeys(rules.pieces)), 60)
    return (
        f"{rules.rotation.upper()} rotation, {half_turn}, {spin}, "
        f"{'hold' if rules.hold else 'no hold'}. Deals {kinds} on {rules.width} columns."
    )


def clock(ms: float, decimals: int = 2) -> str:
    """Return a time as minutes and seconds, rounded down as a stopwatch is."""
    seconds, part = divmod(int(round(ms, 6) * 10**decimals // 1000), 10**decimals)
    return f"{seconds // 60}:{seconds % 60:02}.{part:0{decimals}}"


def shortened(text: str, most: int) -> str:
    """Return `text` in at most `most` characters, each of which a font can draw."""
    text = "".join(char if char.isprintable() else "?" for char in text[: most + 1])
    return text if len(text) <= most else text[: most - 1] + "…"
