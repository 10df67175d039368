"""Regenerate the parts of the manual that come from the engine. Tests check that they are current.

They are the marked parts of rules.md and rotation.md, and everything in the folder `pictures`.
"""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import minokit as mk
from minokit import Action

DOCS = Path(__file__).parent
PICTURES = DOCS / "pictures"
SYSTEMS = mk.Rules.choices("rotation")
SPIN_RULES = [rule for rule in mk.Rules.choices("spin") if rule != "none"]
CW, CCW = Action.ROTATE_CW, Action.ROTATE_CCW


class Move(NamedTuple):
    """A move on which spin rules disagree."""

    title: str
    board: str
    kind: str
    x: int
    y: int
    rotation: int
    action: Action | None

    def pieces(self, rule: mk.types.SpinName) -> tuple[mk.Board, mk.Piece, mk.Piece]:
        board = mk.Board.from_text(self.board, mk.Rules(spin=rule, width=5))
        before = board.piece(self.kind, self.x, self.y, self.rotation)
        after = before if self.action is None else board.move(before, self.action)
        assert after is not None, self.title
        return board, before, after


MOVES = [
    Move("A front corner is open", "X..XX/X...X/XX.XX", "T", 2, 1, 3, CW),
    Move("The turn kicks", "X..XX/...XX/X.XX.", "T", 2, 2, 3, CCW),
    Move("The wall gives two corners, and the T could rise", ".XXXX", "T", 1, 1, 0, CW),
    Move("It clears three rows", "XX.../X..../X.XXX/X..XX/X.XXX", "T", 2, 3, 0, CW),
    Move(
        "A front corner is open, after a kick two rows down",
        "XXX../XX.../.X.X./XX..X/.X...",
        "T",
        3,
        3,
        0,
        CW,
    ),
    Move(
        "A front corner is open, after a fifth test that kicks up",
        "X.X../...../..X../...../.X...",
        "T",
        0,
        1,
        1,
        CW,
    ),
    Move("The T is immobile, with only two corners", "XX..X/X...X/XXX.X", "T", 3, 1, 3, CW),
    Move("Another tetromino is immobile", "X..XX/..XXX", "S", 0, 2, 1, CW),
    Move("A three-mino piece is immobile", "X..XX/..XXX/X.XXX", "L3", 1, 2, 1, CW),
    Move(
        "The piece is immobile but has not turned, as when it spawns there",
        "XX.XX/X...X",
        "T",
        2,
        0,
        0,
        None,
    ),
]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def presets() -> str:
    def row(name: str) -> list[object]:
        rules = mk.Rules(name)
        names = [name, rules.rotation, rules.half_turn, rules.spin, rules.randomizer]
        size = f"{rules.width}×{rules.height}"
        hold = "yes" if rules.hold else "no"
        return [
            *(f"`{n}`" for n in [*names, rules.timing["clock"], rules.timing["lock"]]),
            size,
            rules.spawn_row,
            rules.previews,
            hold,
        ]

    header = (
        "Preset, Rotation, 180°, Spin, Randomizer, Clock, Lock, Board, Spawn row, Previews, Hold"
    )
    return table(header.split(", "), map(row, mk.Rules.presets()))


def kicks(turns: Sequence[int], columns: dict[str, tuple[mk.Rules, str]]) -> str:
    def row(state: int, turn: int) -> list[str]:
        lists = (rules._tests(kind)[state][turn - 1][1:] for rules, kind in columns.values())
        cells = [" ".join(f"({x},{y})" for x, y in tests) for tests in lists]
        return [f"{'0R2L'[state]}→{'0R2L'[(state + turn) % 4]}", *cells]

    return table(["Turn", *columns], (row(state, turn) for turn in turns for state in range(4)))


def quarter_turns() -> str:
    srs, plus, ars, dtet = (mk.Rules(rotation=name) for name in ("srs", "srs+", "ars", "dtet"))
    modern = {
        "`srs`, `srs+`: J L S T Z I3": (srs, "T"),
        "`srs`: I": (srs, "I"),
        "`srs+`: I": (plus, "I"),
    }
    others = {
        "`srs`, `srs+`: L3": (srs, "L3"),
        "`ars`, but for I": (ars, "T"),
        "`dtet`": (dtet, "T"),
    }
    return f"{kicks([1, 3], modern)}\n\n{kicks([1, 3], others)}"


def half_turns() -> str:
    jstris, tetrio, dtet = (mk.Rules(half_turn=name) for name in ("jstris", "tetrio", "dtet"))
    columns = {
        "`jstris`": (jstris, "T"),
        "`tetrio`": (tetrio, "T"),
        "`tetrio`: I, I3": (tetrio, "I"),
        "`dtet`": (dtet, "T"),
    }
    return kicks([2], columns)


def diagram(move: Move) -> str:
    board, before, after = move.pieces("none")
    pictures = [
        board.replace(dict.fromkeys(p.cells, p.kind)) for p in dict.fromkeys([before, after])
    ]
    rows = [str(picture).splitlines() for picture in pictures]
    height = max(map(len, rows))
    padded = (["." * 5] * (height - len(picture_rows)) + picture_rows for picture_rows in rows)
    drawing = "\n".join(
        ("  →  " if number == height // 2 else "     ").join(line)
        for number, line in enumerate(zip(*padded, strict=True))
    )
    verdicts = defaultdict(list)
    for rule in SPIN_RULES:
        verdicts[move.pieces(rule)[2].spin].append(f"`{rule}`")
    lines = (
        f"- {spin.name.title()}: {', '.join(verdicts[spin])}"
        for spin in sorted(verdicts, reverse=True)
        if spin
    )
    return f"**{move.title}.**\n\n```text\n{drawing}\n```\n\n" + "\n".join(lines)


def spins() -> str:
    return "\n\n".join(map(diagram, MOVES))


def box(kind: str) -> range:
    """Return the columns of a kind's box, which are also its rows, as offsets from its centre."""
    return {"I": range(-1, 3), "O": range(2)}.get(kind, range(-1, 2))


def recipe(system: mk.types.RotationName, kind: str) -> str:
    """Return how many turns of the SRS spawn shape give each state, with "↓" if it is lowered."""
    shape, ends = set(mk.Rules().shape(kind)), box(kind)[0] + box(kind)[-1]
    turned = []
    for _ in range(4):
        turned.append(shape)
        shape = {(y, ends - x) for x, y in shape}
    lowered = [{(x, y - 1) for x, y in cells} for cells in turned]
    states = (set(mk.Rules(rotation=system).shape(kind, state)) for state in range(4))
    return " ".join(
        str(turned.index(cells)) if cells in turned else f"{lowered.index(cells)}↓"
        for cells in states
    )


def recipes() -> str:
    groups = ["JLT", "I", "S", "Z"]

    def row(system: mk.types.RotationName) -> list[str]:
        # The kinds of a group share a column, so they must have one recipe.
        shared = ({recipe(system, kind) for kind in group} for group in groups)
        return [f"`{system}`", *(only for (only,) in shared)]

    return table(["System", *map(", ".join, groups)], map(row, SYSTEMS))


def states(system: mk.types.RotationName) -> str:
    """Return an SVG of a rotation system, with a column for each kind and a row for each state."""
    rules, cell, pitch, margin = mk.Rules(rotation=system), 14, 66, 30
    kinds = [*rules.pieces, *(["I3", "L3"] if system in ("srs", "srs+") else [])]
    width, height = margin + pitch * len(kinds), margin + pitch * 4
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="15" '
        'text-anchor="middle" fill="#e8ebf4">',
        f'<rect width="{width}" height="{height}" fill="#181b27"/>',
    ]
    for state, name in enumerate("0R2L"):
        parts.append(f'<text x="15" y="{margin + pitch * state + 2 * cell + 5}">{name}</text>')
    for column, kind in enumerate(kinds):
        span, middle = box(kind), margin + pitch * column + 2 * cell
        parts.append(f'<text x="{middle}" y="20">{kind}</text>')
        colour = bytes(mk.draw.palette()[kind]).hex()
        whole = [(x, y) for x in span for y in span]
        for state in range(4):
            left = middle - cell * len(span) // 2
            top = margin + pitch * state + 2 * cell - cell * len(span) // 2
            for fill, cells in [("343a4f", whole), (colour, list(rules.shape(kind, state)))]:
                corners = (
                    (left + cell * span.index(x), top + cell * (span[-1] - y)) for x, y in cells
                )
                outline = "".join(f"M{x} {y}h{cell - 1}v{cell - 1}H{x}z" for x, y in corners)
                parts.append(f'<path fill="#{fill}" d="{outline}"/>')
    return "\n".join([*parts, "</svg>"])


def saved_by_samples(name: str) -> dict[str, str]:
    """Run the samples of the page `name`, and return the SVG files that they save."""
    page = (DOCS / name).read_text(encoding="utf-8")
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(io.StringIO()):
        exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), {})
        return {file.name: file.read_text(encoding="utf-8") for file in Path().glob("*.svg")}


def pictures() -> dict[str, str]:
    """Return the text of each picture, by its file's name."""
    systems = {f"states-{name.replace('+', '-plus')}.svg": states(name) for name in SYSTEMS}
    return systems | saved_by_samples("tutorial.md")


PARTS: dict[str, list[Callable[[], str]]] = {
    "rules.md": [presets, spins],
    "rotation.md": [recipes, quarter_turns, half_turns],
}


def render(name: str) -> str:
    """Return the page `name` with its generated parts up to date."""
    page = (DOCS / name).read_text(encoding="utf-8")
    for part in PARTS[name]:
        start, end = f"<!-- generated: {part.__name__} -->", "<!-- end -->"
        page, count = re.subn(
            f"{start}.*?{end}", f"{start}\n{part()}\n{end}", page, flags=re.DOTALL
        )
        assert count == 1, start
    return page


if __name__ == "__main__":
    files = {DOCS / name: render(name) for name in PARTS}
    files |= {PICTURES / name: text for name, text in pictures().items()}
    for path, text in files.items():
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            path.write_text(text, encoding="utf-8", newline="\n")
