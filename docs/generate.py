"""Rewrite the generated parts of rules.md from the engine. A test checks that they are current."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import minokit as mk
from minokit import Action

PAGE = Path(__file__).with_name("rules.md")
SPIN_RULES = [
    *("immobile", "immobile-t", "3-corner", "3-corner-no-wall", "3-corner-no-kick", "zone"),
    *("guideline", "t-spins", "t-spins+", "all", "all+", "all-mini", "all-mini+", "ultrastack"),
]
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

    def pieces(self, rule: str) -> tuple[mk.Board, mk.Piece, mk.Piece]:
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
        f"- {['No spin', 'Mini', 'Full'][spin]}: {', '.join(verdicts[spin])}"
        for spin in sorted(verdicts, reverse=True)
    )
    return f"**{move.title}.**\n\n```text\n{drawing}\n```\n\n" + "\n".join(lines)


def spins() -> str:
    return "\n\n".join(map(diagram, MOVES))


def render() -> str:
    """Return the page with its generated parts up to date."""
    page = PAGE.read_text(encoding="utf-8")
    for part in (presets, quarter_turns, half_turns, spins):
        start, end = f"<!-- generated: {part.__name__} -->", "<!-- end -->"
        page, count = re.subn(
            f"{start}.*?{end}", f"{start}\n{part()}\n{end}", page, flags=re.DOTALL
        )
        assert count == 1, start
    return page


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
