"""A game under TETR.IO's clock, with frames of 10 ms and no delay between pieces.

It tests a piece at each depth, whereas the core counts the free rows below it.
"""

from math import ceil, floor, inf
from types import SimpleNamespace

from reference.board import SLIDES, TURNS
from reference.game import Game

FRAME = 10
OTHER = {"LEFT": "RIGHT", "RIGHT": "LEFT"}


class TetrioGame(Game):
    def __init__(self, preset, rules, handling, *arguments):
        self.das, self.arr = handling.das / FRAME, handling.arr / FRAME
        self.dcd, self.factor = handling.das_cut / FRAME, handling.soft_drop_factor
        self.gravity = float(rules.timing["gravity"].removesuffix("G"))
        self.most_resets = rules.timing["lock_resets"]
        self.charge, self.repeat = dict.fromkeys(OTHER, 0), dict.fromkeys(OTHER, 0)
        self.active, self.is_stuck, self.frame, self.now, self.safe = "LEFT", False, 0, 0, 0
        super().__init__(preset, rules, handling, *arguments)

    # Calls

    def apply(self, action):
        before = self.piece
        if (acted := super().apply(action)) and action not in ("HOLD", "HARD_DROP"):
            if action in TURNS:
                self.count_turn(before)
            elif action in ("SOFT_DROP", "SONIC_DROP"):
                self.reach(self.falling.depth + (before.bottom - self.piece.bottom))
            else:
                self.is_stuck = False
                self.falling.resets += 1
                self.restart_timer()
        return acted

    def press(self, key):
        self.step_to_key()
        self.down = [*(other for other in self.down if other != key), key]
        if key in OTHER:
            self.active, self.charge[key], self.repeat[key] = key, 0, self.arr
            self.shift(key, 1)
        elif not self.piece:
            return
        elif key in TURNS:
            self.turn(key)
        elif key in ("DAS_LEFT", "DAS_RIGHT"):
            self.shift(SLIDES[key], self.board.width)
        elif key == "SONIC_DROP":
            self.sink(inf, is_soft=True)
        elif key == "HOLD" or (key == "HARD_DROP" and not self.safe):
            self.act(key)

    def release(self, key):
        self.step_to_key()
        self.down = [other for other in self.down if other != key]
        if other := OTHER.get(key):
            self.charge[key] = 0
            self.active = other if other in self.down else self.active
            if self.handling.das_cancel:
                self.charge[other], self.repeat[other] = 0, self.arr

    def advance(self, ms):
        self.begin()
        end = self.time + ms
        while not self.over and FRAME * (self.frame + 1) <= end:
            self.time = FRAME * (self.frame + 1)
            self.run(1 - self.now)
            self.frame, self.now = self.frame + 1, 0
        self.time = self.time if self.over else end

    def add_garbage(self, rows, hole):
        before = self.piece
        super().add_garbage(rows, hole)
        if self.piece:
            self.falling.depth -= self.piece.bottom - before.bottom

    # Steps

    def begin(self):
        super().begin()
        if self.piece and self.falling.owes_slam:
            self.slam()

    def garbage_time(self):
        return FRAME * self.frame

    def step_to_key(self):
        self.begin()
        if (subframe := self.time % FRAME / 10) > self.now and not self.over:
            length, self.now = subframe - self.now, subframe
            self.run(length)

    def run(self, length):
        self.safe = max(0, self.safe - 1)
        if (way := self.active) in self.down:
            spare = max(0, length - max(0, self.das - self.charge[way]))
            self.charge[way] = min(self.das, self.charge[way] + length)
            if self.charge[way] >= self.das:
                self.repeat[way] += spare
                count = floor(self.repeat[way] / self.arr) if self.arr else 10
                self.repeat[way] -= self.arr * count
                self.shift(way, count)
        falling, is_soft, distance = self.falling, "SOFT_DROP" in self.down, self.gravity * length
        if is_soft and self.factor:
            distance = max(distance * self.factor, 0.05 * self.factor)
        elif is_soft:
            distance = 400 * length
        if falling.resets >= self.most_resets and self.board.is_grounded(self.piece):
            distance = 20
        distance += 0.5 * length * max(0, falling.recent - (self.most_resets + 15))
        if not self.sink(distance, is_soft):
            falling.timer += length
            if (
                falling.timer > self.timing["lock_delay"] / FRAME
                or falling.resets >= self.most_resets
            ):
                self.safe = 7 if self.handling.safe_lock else self.safe
                self.lock(self.piece)

    # Moves

    def sink(self, distance, is_soft):
        """Return whether the piece went all the way."""
        start, row, fits = self.piece, ceil(self.falling.depth), True
        while distance > 0 and fits:
            part, depth = min(1, distance), self.falling.depth
            if self.timing["round_height"]:
                deeper, below, nudge = floor((depth + part) * 1e6 + 0.5) / 1e6, depth + 1, 1e-6
            else:
                depth = floor(depth * 1e13) / 1e13
                deeper, below, nudge = depth + part, depth + 1, 1e-5
            deeper += nudge * (deeper % 1 == 0)
            below -= 2 * nudge * (below % 1 == 0)
            if fits := all(
                self.board.fits(start.shifted(0, row - ceil(d))) for d in (deeper, below)
            ):
                self.reach(deeper)
            distance -= part
        if rows := ceil(self.falling.depth) - row:
            self.piece = start.shifted(0, -rows)
            self.tally.score += rows * is_soft
            self.report("move")
        return fits

    def reach(self, depth):
        self.falling.depth = depth
        if depth > self.falling.lowest:
            self.falling.lowest, self.falling.resets, self.falling.recent = ceil(depth), 0, 0

    def shift(self, way, count):
        for _ in range(count if self.piece else 0):
            moved = self.board.move(self.piece, way)
            self.is_stuck = not moved
            if moved:
                self.piece = moved
                self.report("move")
                self.falling.resets += 1
                self.slam()
                self.restart_timer()

    def turn(self, key):
        if turned := self.board.move(before := self.piece, key):
            self.piece = turned
            self.report("rotate")
            self.count_turn(before)

    def count_turn(self, before):
        falling = self.falling
        if self.piece.turn[1] > 1:
            is_stalling = falling.turns > self.most_resets + 15
            start = falling.depth if is_stalling else floor(falling.depth) + 0.1
            falling.depth = start - (self.piece.bottom - before.bottom)
        falling.resets, falling.turns = falling.resets + 1, falling.turns + 1
        falling.recent = min(63, falling.recent + 1)
        self.cut()
        self.restart_timer()

    def restart_timer(self):
        if self.falling.resets < self.most_resets:
            self.falling.timer = 0

    def cut(self):
        if self.is_stuck and self.dcd:
            self.charge = {way: min(held, self.das - self.dcd) for way, held in self.charge.items()}
            self.repeat = dict.fromkeys(OTHER, self.arr)

    def slam(self):
        self.falling.owes_slam, is_soft = False, "SOFT_DROP" in self.down
        is_heavy = self.timing["gravity_first"] and self.gravity >= 20
        is_instant = is_soft and (not self.factor or self.gravity * self.factor >= 20)
        if is_heavy or (is_instant and self.handling.drop_first):
            self.sink(inf, is_soft)

    # Spawns

    def next_piece(self):
        is_held = self.is_timed and self.rules.controls["initial_hold"] and "HOLD" in self.down
        self.spawn(self.deal(), is_held)

    def spawn(self, kind, is_held=False):
        is_timed, self.is_timed = self.is_timed, False
        super().spawn(kind)
        self.is_timed = is_timed
        if not self.piece:
            return
        self.cut()
        self.is_stuck, lift = False, self.piece.bottom - self.board.spawn_place(kind).bottom
        self.falling = SimpleNamespace(
            depth=17.96 - lift,
            lowest=18 - lift,
            timer=0,
            resets=0,
            turns=0,
            recent=0,
            owes_slam=True,
        )
        if not is_timed or (is_held and self.hold(kind)):
            return
        quarters = sum(TURNS[key] for key in self.down if key in TURNS) % 4
        if self.rules.controls["initial_turn"] and quarters:
            self.turn(next(key for key in TURNS if TURNS[key] == quarters))
        self.slam()
