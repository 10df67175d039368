"""A game under the NES's clock, with the console's five keys and frames of 10 ms.

It plays every frame and counts DAS upward, whereas the core skips idle frames and counts down.
"""

from reference.game import Game

FRAME = 10
KEYS = ["LEFT", "RIGHT", "SOFT_DROP", "ROTATE_CW", "ROTATE_CCW"]


class NesGame(Game):
    def __init__(self, preset, rules, handling, *arguments):
        self.das, self.arr = handling.das // FRAME, handling.arr // FRAME
        self.wait, self.charge = rules.timing["first_fall"] // FRAME, 0
        self.keys, self.tapped, self.read = set(), set(), set()
        self.buried = None
        super().__init__(preset, rules, handling, *arguments)

    def apply(self, action):
        if (acted := super().apply(action)) and action in ("SOFT_DROP", "SONIC_DROP"):
            self.fall_timer = 0
        return acted

    def press(self, key):
        self.begin()
        self.keys.add(key)
        self.tapped |= {key} - self.read

    def release(self, key):
        self.begin()
        self.keys.discard(key)

    def advance(self, ms):
        self.begin()
        for _ in range(ms):
            self.time += not self.over
            if not self.over and self.time % FRAME == 0:
                self.play_frame()

    def play_frame(self):
        held = self.keys | self.tapped
        new, self.read, self.tapped = held - self.read, held, set()
        if not (self.piece or self.buried):
            if self.time >= self.spawn_at:
                self.next_piece()
            return
        self.fall_timer += 1
        directions = held & {"LEFT", "RIGHT"}
        if directions and "SOFT_DROP" not in held:
            self.charge = 0 if new & directions else self.charge + 1
            if new & directions or self.charge >= self.das:
                self.charge = self.charge and self.das - self.arr
                if not self.move(max(directions)):
                    self.charge = self.das
        for key in [key for key in ("ROTATE_CW", "ROTATE_CCW") if key in new][:1]:
            self.move(key)

        if self.wait and "SOFT_DROP" not in new:
            self.wait -= 1
            return
        self.wait = 0
        if directions or "SOFT_DROP" not in held:
            self.soft_rows *= self.soft_frames is None
            self.soft_frames = None
        elif "SOFT_DROP" in new:
            self.soft_frames = 0
        elif self.soft_frames is not None:
            self.soft_frames += 1
        is_soft = bool(self.soft_frames) and self.soft_frames % 2 == 0
        if is_soft or self.fall_timer >= int(self.timing["gravity"].removesuffix("f")):
            self.fall_timer = 0
            self.soft_rows += is_soft and bool(self.piece)
            if self.move("SOFT_DROP"):
                return
            if self.buried:
                return self.end()
            self.soft_rows = max(0, self.soft_rows - (self.soft_frames is not None))
            self.lock(self.piece)

    def move(self, action):
        if moved := self.board.move(self.piece or self.buried, action):
            self.report("spawn" if self.buried else "rotate" if "ROTATE" in action else "move")
            self.piece, self.buried = moved, None
        return moved

    def spawn_time(self, piece, has_cleared):
        self.wait = 0
        pivot = piece.bottom + 1
        frame = self.time // FRAME + min(18, 10 + (pivot + 2) // 4 * 2)
        return FRAME * (-(-(frame + 17) // 4) * 4 if has_cleared else frame)

    def spawn(self, kind):
        self.fall_timer, self.soft_frames, self.soft_rows = 0, None, 0
        if self.is_timed and not self.spawn_place(kind):
            self.buried = self.board.spawn_place(kind)
        else:
            super().spawn(kind)
