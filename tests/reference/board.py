"""A board as a dictionary of cells, and a piece as a box."""

from typing import NamedTuple

from reference import tables

SHIFTS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "SOFT_DROP": (0, -1)}
SLIDES = {"DAS_LEFT": "LEFT", "DAS_RIGHT": "RIGHT", "SONIC_DROP": "SOFT_DROP"}
TURNS = {"ROTATE_CW": 1, "ROTATE_180": 2, "ROTATE_CCW": 3}


class Piece(NamedTuple):
    kind: str
    left: int
    bottom: int
    state: int = 0
    # Set if the last move was a turn: the quarter turns made, the test's number from 1, and its
    # kick.
    turn: tuple | None = None

    def shifted(self, dx, dy):
        return Piece(self.kind, self.left + dx, self.bottom + dy, self.state)


class Board:
    """A board. It reads only the names and numbers among the options of `rules`."""

    def __init__(self, rules, cells=()):
        self.rules, self.cells = rules, dict(cells)
        self.width, self.height = rules.width, rules.height
        self.system, self.half_turn, self.spin_rule = rules.rotation, rules.half_turn, rules.spin
        self.shapes = tables.SHAPES[self.system]
        self.top_row = max(rules.visible_rows - 1, rules.spawn_row + 1)
        # The bytes of the NES's memory that lie in no row, by their addresses.
        self.solid_rows, self.spare_bytes = 0, set()

    def covered(self, piece):
        return {
            (piece.left + x, piece.bottom + y) for x, y in self.shapes[piece.kind][1][piece.state]
        }

    def is_solid(self, x, y):
        return (x, y) in self.cells or not (0 <= x < self.width and 0 <= y < self.height)

    def fits(self, piece):
        for x, y in self.shapes[piece.kind][1][piece.state]:
            if self.is_solid(piece.left + x, piece.bottom + y):
                return False
        return True

    def is_grounded(self, piece):
        return not self.fits(piece.shifted(0, -1))

    def spawn_place(self, kind):
        size, states = self.shapes[kind]
        spare, rows = self.width - size, [y for _, y in states[0]]
        left = -(-spare // 2) if self.system == "nes" else spare // 2
        if self.system in ("srs", "srs+", "simple"):
            return Piece(kind, left, self.rules.spawn_row - min(rows))
        return Piece(kind, left, self.rules.spawn_row + 1 - max(rows))

    def spawn(self, kind):
        lifts = range(self.rules.top["spawn_lift"] + 1)
        return next(filter(self.fits, (self.spawn_place(kind).shifted(0, n) for n in lifts)), None)

    def move(self, piece, action):
        if action in TURNS:
            return self.turn(piece, TURNS[action])
        if action in SLIDES:
            last = None
            while piece := self.move(piece, SLIDES[action]):
                last = piece
            return last
        moved = piece.shifted(*SHIFTS[action])
        return moved if self.fits(moved) else None

    def turn(self, piece, quarters):
        turned = Piece(*piece[:3], (piece.state + quarters) % 4)
        tests = tables.tests(self.system, self.half_turn, piece.kind, piece.state, turned.state)
        if quarters != 2 and self.system == "simple":
            tests = self.edge_tests(piece, turned)
        if quarters != 2 and self.system == "ars" and piece.kind in "JLT" and piece.state in (0, 2):
            blocked = sorted((-y, x) for x, y in self.covered(turned) if self.is_solid(x, y))
            if blocked and blocked[0][1] == piece.left + 1:
                return None
        for number, kick in enumerate(tests, 1):
            if self.fits(kicked := turned.shifted(*kick)):
                return Piece(*kicked[:4], (quarters, number, kick))
        return None

    def edge_tests(self, piece, turned):
        xs, ys = zip(*self.covered(piece), strict=True)
        new_xs, new_ys = zip(*self.covered(turned), strict=True)
        dx = -min(new_xs) if 0 in xs else max(xs) - max(new_xs) if self.width - 1 in xs else 0
        dy = -min(new_ys) if 0 in ys else max(ys) - max(new_ys) if self.height - 1 in ys else 0
        retries = self.rules.floor_retry == "all" or piece.kind in self.rules.floor_retry
        return [(dx, dy), (dx, dy + 1)] if retries and 0 in ys else [(dx, dy)]

    def spin(self, piece):
        rule, is_t = self.spin_rule, piece.kind == "T"
        if rule == "none" or (not piece.turn and not rule.startswith("immobile")):
            return "NONE"
        immobile = not any(self.fits(piece.shifted(*way)) for way in [(-1, 0), (1, 0), (0, 1)])
        if rule.startswith("immobile"):
            return "FULL" if immobile and (is_t or rule == "immobile") else "NONE"
        if is_t:
            spin = self.corner_spin(piece)
            has_fallback = rule.endswith("+") or rule == "ultrastack"
            return "MINI" if spin == "NONE" and immobile and has_fallback else spin
        if not immobile:
            return "NONE"
        if rule == "ultrastack":
            return "MINI" if piece.kind in ("I3", "L3") else "FULL"
        return {"all": "FULL", "all-mini": "MINI"}.get(rule.rstrip("+"), "NONE")

    def corner_spin(self, piece):
        rule, cells, (quarters, number, kick) = self.spin_rule, self.covered(piece), piece.turn
        # The T's middle cell is the nearest to its centre of mass, which is offset towards its
        # stem.
        sum_x, sum_y = map(sum, zip(*cells, strict=True))
        x, y = round(sum_x / 4), round(sum_y / 4)
        stem_x, stem_y = sum_x - 4 * x, sum_y - 4 * y
        filled = [
            (dx, dy)
            for dx in (-1, 1)
            for dy in (-1, 1)
            if (x + dx, y + dy) in self.cells
            or (rule != "3-corner-no-wall" and self.is_solid(x + dx, y + dy))
        ]
        if len(filled) < 3 or (rule == "3-corner-no-kick" and kick != (0, 0)):
            return "NONE"
        if rule == "zone" and len(self.full_rows(self.cells.keys() | cells)) == 3:
            return "NONE"
        if rule == "zone" or rule.startswith("3-corner"):
            return "FULL"
        fronts = sum(dx * stem_x + dy * stem_y > 0 for dx, dy in filled)
        upgrades = {"guideline": number == 5, "ultrastack": False}.get(
            rule, kick in [(1, -2), (-1, -2)]
        )
        upgrades &= self.rules.kick_upgrades and quarters != 2
        return "FULL" if fronts == 2 or upgrades else "MINI"

    def describe(self, piece):
        return tuple(sorted(self.covered(piece))), self.spin(piece)

    def placements(self, start):
        """Return a piece for each (cells, spin) that `start` can lock with."""
        if not start:
            return {}
        moves = self.rules.kinds.get(start.kind, {}).get("moves", self.rules.moves)
        actions = SHIFTS | TURNS if moves == "all" else ["LEFT", "RIGHT", *TURNS]
        found, pending, seen, expanded = {}, [start], set(), set()
        while pending:
            piece = pending.pop()
            if piece in seen:
                continue
            seen.add(piece)
            landed = piece if moves == "all" else self.move(piece, "SONIC_DROP") or piece
            if self.is_grounded(landed):
                found[self.describe(landed)] = landed
            piece = landed if moves == "20g" else piece
            if piece[:4] not in expanded:
                expanded.add(piece[:4])
                pending += filter(None, (self.move(piece, action) for action in actions))
        return found

    def full_rows(self, cells):
        rows = range(self.solid_rows, self.height)
        return [y for y in rows if all((x, y) in cells for x in range(self.width))]

    def lock(self, piece):
        """Lock `piece`, and return the rows that it cleared, each as a list of its cells' kinds."""
        spun = self.spin(piece) != "NONE"
        self.cells |= dict.fromkeys(self.covered(piece), piece.kind)
        top = self.rules.top
        if not top["keeps_cells"] and any(y >= self.top_row for _, y in self.covered(piece)):
            self.take_the_top()
        fixed = self.take_the_top() if top["fixed_cells"] else {}
        reaches_the_top = any(y >= self.top_row for _, y in self.covered(piece))
        if top["clear_fault"] and reaches_the_top and self.top_row in self.full_rows(self.cells):
            fixed = self.move_the_memory(fixed)
            cleared = self.clear_as_the_console()
        else:
            cleared = self.clear(spun)
        self.cells |= fixed
        return cleared

    def take_the_top(self):
        """Remove and return the cells above the top row."""
        return {cell: self.cells.pop(cell) for cell in [*self.cells] if cell[1] > self.top_row}

    def move_the_memory(self, fixed):
        """Return the `fixed` cells once the top-row fault has moved every byte on by ten."""
        moved = {(x, y - 1): kind for (x, y), kind in fixed.items() if y > self.top_row + 1}
        if (self.width, self.height, self.top_row, self.rules.top["fixed_cells"]) == (
            10,
            22,
            19,
            1,
        ):
            filled = self.spare_bytes | {190 + x for x in range(10) if (x, 0) in self.cells}
            self.spare_bytes = {byte + 10 for byte in filled if byte + 10 < 236}
            moved |= {(byte + 10 - 236, 21): "I" for byte in filled if byte + 10 >= 236}
        return moved

    def clear(self, spun):
        full = self.full_rows(self.cells)
        cleared = self.remove(full)
        if full and spun and self.rules.avalanche:
            loose = range(self.solid_rows, max(full) + 1 - len(full))
            for x in range(self.width):
                column = [self.cells.pop((x, y)) for y in loose if (x, y) in self.cells]
                self.cells |= {(x, y): kind for y, kind in enumerate(column, self.solid_rows)}
            cleared += self.remove(self.full_rows(self.cells))
        return cleared

    def clear_as_the_console(self):
        """Check the top four rows in turn. The top one shifts the whole field instead of going."""
        cleared = [[self.cells[x, 19] for x in range(self.width)]]
        self.cells = {(x, y - 1): kind for (x, y), kind in self.cells.items() if y > 0}
        self.solid_rows = max(0, self.solid_rows - 1)
        for y in (18, 17, 16):
            cleared += self.remove([y] if y in self.full_rows(self.cells) else [])
        return cleared

    def remove(self, rows):
        removed = [[self.cells[x, y] for x in range(self.width)] for y in rows]
        self.cells = {
            (x, y - sum(row < y for row in rows)): kind
            for (x, y), kind in self.cells.items()
            if y not in rows
        }
        return removed

    def push(self, rows, hole):
        """Push garbage in, which is solid if it has no `hole`. Return whether the game goes on."""
        floor = self.solid_rows
        cells = {(x, y + rows * (y >= floor)): kind for (x, y), kind in self.cells.items()}
        cells |= {(x, floor + y): "X" for x in range(self.width) for y in range(rows) if x != hole}
        self.cells = {(x, y): kind for (x, y), kind in cells.items() if y < self.height}
        goes_on = len(self.cells) == len(cells) or not self.rules.top["push_out"]
        if not self.rules.top["keeps_pushed_cells"]:
            self.take_the_top()
        if hole is None:
            self.solid_rows = min(floor + rows, 1 + max(y for _, y in self.cells))
        return goes_on
