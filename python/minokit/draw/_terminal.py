"""Scenes as text for a terminal."""

from minokit._native import Board
from minokit.draw._palette import Colour, palette
from minokit.draw._scene import Scene, inert


def text_of(scene: Scene, *, colour: bool) -> str:
    """Return the rows of `scene`, followed by its hold, queue and caption.

    Without `colour`, the rows are board text with the falling piece in lower case. Where a kind has
    several pieces, their cells are numbered, and each cell then takes two characters.
    """
    rules, piece = scene.board.rules, scene.piece
    cells, colours = scene.cells(), palette(rules)
    falling = dict.fromkeys(piece.cells, piece.kind) if piece else {}
    symbols = {
        kind: str(Board(rules).replace({(0, 0): kind}))[0]
        for kind in {*cells.values(), *falling.values()}
    }

    repeated = {cells[cell] for cell, number in scene.numbers().items() if number > 1}
    numbers = {cell: number for cell, number in scene.numbers().items() if cells[cell] in repeated}

    def draw(cell: tuple[int, int]) -> str:
        kind = falling.get(cell) or cells.get(cell)
        if not colour:
            symbol = symbols[kind] if kind else "."
            number = str(numbers[cell] % 10) if cell in numbers else " " * bool(numbers)
            return (symbol.lower() if cell in falling else symbol) + number
        if kind:
            mark = "[]" if cell in falling else f"{numbers.get(cell, ''):>2}"
            return f"\x1b[38;5;16;48;5;{_nearest(colours[kind])}m{mark}\x1b[0m"
        if scene.ghost and cell in scene.ghost.cells:
            return f"\x1b[38;5;{_nearest(colours[scene.ghost.kind])}m[]\x1b[0m"
        return "\x1b[2m .\x1b[0m"

    def row(y: int) -> str:
        text = "".join(draw((x, y)) for x in range(rules.width))
        return f"|{text}|" if colour else text

    lines = [row(y) for y in reversed(range(scene.rows))]
    lines += [f"+{'--' * rules.width}+"] if colour else []
    lines += [f"{row(-1)} (garbage row)"] if scene.garbage_row else []
    lines += [f"hold: {scene.held}"] if scene.held else []
    lines += [f"next: {' '.join(scene.queue)}"] if scene.queue else []
    return "\n".join([*lines, *map(inert, scene.caption.splitlines())])


def _nearest(colour: Colour) -> int:
    """Return the nearest of the 216 standard colours, as not every terminal has true colour."""
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (
        min(range(6), key=lambda step: abs(levels[step] - channel)) for channel in colour
    )
    return 16 + 36 * red + 6 * green + blue
