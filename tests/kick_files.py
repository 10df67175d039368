"""Kick files in solution-finder's format, written from the reference model's tables."""

from reference import tables

# How a quarter turn about a cell moves the box, from N, E, S and W.
SHIFTS = {"I": [(1, 0), (0, -1), (-1, 0), (0, 1)], "O": [(0, 1), (1, 0), (0, -1), (-1, 0)]}


def entries(system="srs", half_turn="none"):
    found = {}
    for kind in "IJLOSTZ":
        for start in range(4):
            for quarters in (1, 3) if half_turn == "none" else (1, 2, 3):
                end = (start + quarters) % 4
                steps = [SHIFTS.get(kind, [(0, 0)] * 4)[(start + n) % 4] for n in range(quarters)]
                dx, dy = map(sum, zip(*steps, strict=True))
                mark = "@" * (kind == "T" and quarters != 2)
                found[f"{kind}.{'NESW'[start]}{'NESW'[end]}"] = "".join(
                    f"({mark * (y == -2 and x != 0)}{x + dx},{y + dy:+})"
                    for x, y in tables.tests(system, half_turn, kind, start, end)
                )
    return found


def text_of(entries):
    return "".join(f"{key}={value}\n" for key, value in entries.items() if value is not None)
