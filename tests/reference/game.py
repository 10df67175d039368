"""A game under the continuous clock, and the base of the other clocks' models.

It steps through every millisecond, whereas the core jumps from timer to timer. It takes whole
milliseconds, frames of whole milliseconds, and any style of keys but the NES's.
"""

from itertools import chain

from reference import chance
from reference.board import TURNS, Board
from reference.scoring import Tally


class Game:
    def __init__(self, preset, rules, handling, seed, cells=(), queue=()):
        self.rules, self.timing, self.handling = rules, rules.timing, handling
        self.board, self.tally = Board(rules, cells), Tally(preset)
        self.scores_each_row = preset not in ("nes", "tgm", "simplified")
        self.dealer = chain(queue, chance.deal(rules.randomizer, rules.pieces, seed))
        self.upcoming = [next(self.dealer) for _ in range(rules.previews + 1)]
        self.draw = chance.hole_stream(rules.garbage["generator"], seed)
        self.piece = self.held = self.last_lock = self.hole = self.spawn_at = None
        self.over = self.has_held = self.blocked = self.is_timed = self.has_run = False
        self.time = self.sent = 0
        self.style, self.frame_ms = rules.controls["style"], 1000 / self.timing["frame_rate"]
        self.attacks = []  # [rows, when it may enter]
        self.down = []  # keys, in the order of their last presses
        self.until_repeat = {}
        self.acted = self.fallen = 0
        self.events = []
        self.next_piece()

    # Calls

    def apply(self, action):
        self.is_timed = False
        return self.act(action)

    def placements(self):
        """Return a piece for each (kind, cells, spin) that can be played now."""
        starts = [self.piece] if self.piece else []
        other = self.held or self.upcoming[0]
        if self.can_hold and other != self.piece.kind:
            starts.append(self.spawn_place(other))
        found = (self.board.placements(start) for start in starts)
        return {(piece.kind, *key): piece for each in found for key, piece in each.items()}

    def place(self, piece):
        self.is_timed = False
        if piece.kind != self.piece.kind:
            self.hold(self.piece.kind)
        self.lock(piece)

    def press(self, key):
        self.begin()
        self.settle()
        self.down = [other for other in self.down if other != key] + [key]
        if key in ("LEFT", "RIGHT"):
            self.until_repeat[key] = self.handling.das
            self.blocked = bool(self.piece) and not self.steer(key)
        elif key == "SOFT_DROP" and self.style == "jstris":
            self.fallen = 0
        elif key == "SOFT_DROP":
            self.frame_end = 0
            if self.piece and not self.act(key) and self.timing["lock"] == "gravity":
                self.lock(self.piece)
        elif key == "HOLD":
            held, fallen = self.held, self.fallen
            if self.act(key) and held and self.style == "jstris":
                self.fallen = fallen
        elif key not in ("HARD_DROP", "SONIC_DROP"):
            self.steer(key)
        elif self.rules.controls["hard_drop"]:
            self.frame_end = 0
            self.act(key)
        self.settle()

    def release(self, key):
        self.begin()
        if key == "SOFT_DROP" and key in self.down and self.style == "jstris":
            self.fallen = 0
        self.down = [other for other in self.down if other != key]
        if not (self.piece and self.owes_drop):
            self.settle()

    def advance(self, ms):
        self.begin()
        self.settle()
        for _ in range(ms):
            if not self.over:
                self.tick()
                self.settle()

    def receive(self, rows):
        if not self.over:
            self.attacks.append([rows, self.garbage_time() + self.rules.garbage["delay"]])

    def add_garbage(self, rows, hole):
        if self.over:
            return
        if not self.board.push(rows, hole):
            self.end()
        elif self.piece:
            for lift in range(self.board.height):
                if self.board.fits(self.piece.shifted(0, lift)):
                    self.piece = self.piece._replace(bottom=self.piece.bottom + lift)
                    self.lowest += lift
                    return
            self.end()

    @property
    def can_hold(self):
        return bool(self.piece) and self.rules.hold and not self.has_held

    # Time

    def begin(self):
        self.is_timed, self.has_run, self.events = True, True, []

    def direction(self):
        return next((key for key in reversed(self.down) if key in ("LEFT", "RIGHT")), None)

    def tick(self):
        self.time += 1
        if way := self.direction():
            self.until_repeat[way] = max(0, self.until_repeat[way] - 1)
        if self.piece and self.is_resting():
            self.rested += 1
        elif self.piece:
            self.fallen += 1

    def is_resting(self):
        return self.board.is_grounded(self.piece) and self.timing["lock"] not in (
            "gravity",
            "jstris",
        )

    def settle(self):
        """Do all that is due at this moment."""
        while not self.over and self.step():
            pass

    def step(self):
        if self.piece and self.is_resting():
            self.fallen = 0
        if self.piece and self.owes_drop:
            self.owes_drop = False
            self.fall("SOFT_DROP", is_soft=False)
            return True
        if (way := self.direction()) and self.until_repeat[way] == 0:
            self.until_repeat[way] = self.handling.arr
            self.blocked = not self.act_in_time(way if self.handling.arr else f"DAS_{way}")
            if not self.blocked:
                self.frame_end *= self.time < self.frame_end
                return True
        if not self.piece:
            if self.time < self.spawn_at:
                return False
            self.next_piece()
            return True
        is_soft = "SOFT_DROP" in self.down
        interval = self.timing["gravity"]
        if is_soft:
            interval = min(interval, self.handling.soft_drop_interval)
        is_grounded, may_fall = self.board.is_grounded(self.piece), self.time >= self.frame_end
        if not is_grounded and may_fall and self.fallen >= interval:
            waited, self.frame_end = self.fallen * bool(self.frame_end and not interval), 0
            self.fallen = self.fallen - interval if interval else 0
            # TGM counts the frames of a soft drop, so only a frame's last row scores.
            scores = is_soft and not (self.style == "tgm" and self.fallen >= interval)
            self.fall("SOFT_DROP" if interval else "SONIC_DROP", scores)
            self.rested += waited
            return True
        if is_grounded and is_soft and self.rules.controls["soft_drop_locks"]:
            if locks := may_fall:
                self.score_soft_rows(self.style == "tgm")
        elif self.timing["lock"] == "jstris":
            return self.stall(is_grounded, interval)
        elif self.timing["lock"] == "gravity":
            locks = is_grounded and may_fall and self.fallen >= interval
        else:
            is_spent = (
                self.timing["lock"] == "extended" and self.resets >= self.timing["lock_resets"]
            )
            locks = is_grounded and (is_spent or self.rested >= self.timing["lock_delay"])
        if locks:
            self.lock(self.piece)
        return locks

    def stall(self, is_grounded, interval):
        """Do the next thing that is due under Jstris's way of locking, if there is one."""
        is_delaying = self.delay_began is not None
        spare = max(0, self.frame_ms - interval) * is_delaying
        if is_grounded and self.fallen - spare >= interval and self.time - spare >= self.frame_end:
            self.fallen = 0
            if not is_delaying:
                self.delay_began = self.acted = self.time
        elif is_delaying and self.time >= self.acted + self.timing["lock_delay"]:
            self.delay_began = None
            if is_grounded:
                self.lock(self.piece)
        elif self.time >= self.spawned + self.timing["piece_limit"] or (
            is_delaying and self.time >= self.delay_began + self.timing["stall_limit"]
        ):
            self.act("HARD_DROP")
        else:
            return False
        return True

    # Inputs

    def steer(self, key):
        """Act on the press of a shift or a turn. TGM makes a frame's turn before its shift."""
        if self.style != "tgm" or not self.piece:
            return self.act_in_time(key)
        shift, before = self.pressed_shift if self.time < self.frame_end else None, self.piece
        if key in TURNS and shift and shift[1].bottom == before.bottom:
            self.piece = shift[1]
            if has_moved := self.act(key):
                self.act(shift[0])
            else:
                self.piece = before
        else:
            has_moved = self.act_in_time(key)
        self.pressed_shift = (key, before) if key in ("LEFT", "RIGHT") else None
        self.frame_end = (self.time // self.frame_ms + 1) * self.frame_ms
        if self.pressed_shift:
            self.until_repeat[key] += -(self.time + self.until_repeat[key]) % self.frame_ms
        return has_moved

    def act_in_time(self, action):
        """Shift or turn. A failed turn restarts the Jstris lock delay, and a slide does not."""
        acted, has_moved = self.acted, self.act(action)
        if action.startswith("DAS"):
            self.acted = acted
        elif action in TURNS:
            self.restart_delay(action)
        return has_moved

    def restart_delay(self, action):
        self.acted = self.time
        if action in TURNS and self.delay_began is not None:
            self.delay_began = self.time

    def act(self, action):
        if not self.piece:
            return False
        if action == "HOLD":
            return self.hold(self.piece.kind)
        if action == "HARD_DROP":
            landed = self.board.move(self.piece, "SONIC_DROP") or self.piece
            self.tally.score += self.scores_each_row * 2 * (self.piece.bottom - landed.bottom)
            self.lock(landed)
            return True
        if action in ("SOFT_DROP", "SONIC_DROP"):
            if has_fallen := self.fall(action, is_soft=True):
                self.fallen = 0
            return has_fallen
        if not (moved := self.board.move(self.piece, action)):
            return False
        if self.is_resting() or (self.style == "jstris" and moved.bottom > self.piece.bottom):
            self.fallen = 0
        self.pressed_shift = None
        self.restart_delay(action)
        if self.resets or self.board.is_grounded(self.piece):
            self.resets += 1
        if self.timing["lock"] != "classic":
            self.rested = 0
        if action in TURNS:
            self.cut_charge()
        self.go(moved, "rotate" if action in TURNS else "move")
        return True

    def fall(self, action, is_soft):
        if not (moved := self.board.move(self.piece, action)):
            return False
        self.score_soft_rows(is_soft * (self.piece.bottom - moved.bottom))
        self.go(moved, "move")
        return True

    def score_soft_rows(self, rows):
        self.soft_rows += rows
        self.tally.score += self.scores_each_row * rows

    def go(self, piece, event):
        self.piece = piece
        if piece.bottom < self.lowest:
            self.lowest, self.resets, self.rested = piece.bottom, 0, 0
        self.report(event)

    def cut_charge(self):
        if self.blocked:
            for way, wait in self.until_repeat.items():
                self.until_repeat[way] = max(wait, self.handling.das_cut)

    def hold(self, kind):
        if self.has_held or not self.rules.hold:
            return False
        self.report("hold")
        self.has_held, self.held, other = True, kind, self.held
        self.spawn(other or self.deal())
        return True

    # Locks and spawns

    def lock(self, piece):
        cells, spin = self.board.describe(piece)
        sticks_out = self.rules.top["partial_lock_out"] and any(
            y >= self.rules.visible_rows for _, y in cells
        )
        self.board.cells |= dict.fromkeys(cells if sticks_out else (), piece.kind)
        rows = [] if sticks_out else self.board.lock(piece)
        perfect = bool(rows) and all(y < self.board.solid_rows for _, y in self.board.cells)
        is_opener = self.tally.pieces < self.rules.garbage["opener"]
        had_garbage = any("X" in row for row in rows)
        soft_rows = self.soft_rows * self.rules.score["soft_drop"]
        points, attacks = self.tally.lock(len(rows), spin, perfect, had_garbage, soft_rows)
        sent = sum(self.cancel(attack, is_opener) for attack in attacks if attack)
        self.last_lock = (cells, spin, len(rows), points, sum(attacks), sent, perfect)
        self.piece, self.has_held = None, False
        self.report("lock")
        is_hidden = all(y >= self.rules.visible_rows for _, y in cells)
        locks_out = sticks_out or (is_hidden and self.rules.lock_out)
        if locks_out and (not rows or self.rules.top["lock_out_on_clear"]):
            return self.end()
        if not rows and not self.admit_garbage():
            return self.end()
        self.spawn_at = self.spawn_time(piece, bool(rows))
        if not self.is_timed or self.spawn_at == self.time:
            self.next_piece()

    def spawn_time(self, piece, has_cleared):
        return self.time + self.timing["entry_delay"] + self.timing["clear_delay"] * has_cleared

    def deal(self):
        self.upcoming.append(next(self.dealer))
        return self.upcoming.pop(0)

    def next_piece(self):
        self.tally.enter()
        kind = self.deal()
        holds = self.is_timed and self.rules.controls["initial_hold"] and "HOLD" in self.down
        if not (holds and self.hold(kind)):
            self.spawn(kind)

    def spawn_place(self, kind):
        has_clutch = self.rules.clutch and self.tally.combo
        lifts = range(self.board.height if has_clutch else 1 + self.rules.top["spawn_lift"])
        places = (self.board.spawn_place(kind).shifted(0, lift) for lift in lifts)
        return next(filter(self.board.fits, places), None)

    def spawn(self, kind):
        self.piece = self.spawn_place(kind)
        if self.is_timed and self.rules.controls["initial_turn"]:
            keys = ["ROTATE_CW", "ROTATE_CCW"] + ["ROTATE_180"] * (self.rules.half_turn != "none")
            for key in [key for key in keys if key in self.down][:1]:
                turned = self.board.spawn_place(kind)._replace(state=TURNS[key])
                self.piece = turned if self.board.fits(turned) else self.piece
        if not self.piece:
            return self.end()
        self.fallen = self.rested = self.resets = self.soft_rows = 0
        self.spawned, self.frame_end, self.delay_began, self.pressed_shift = (
            self.time,
            0,
            None,
            None,
        )
        self.lowest, self.owes_drop = self.piece.bottom, self.timing["spawn_drop"]
        self.cut_charge()
        self.report("spawn")

    def end(self):
        self.over, self.piece = True, None
        self.report("over")

    def report(self, event):
        self.events.append((event, self.time))

    # Garbage

    def garbage_time(self):
        return self.time

    def incoming(self):
        return sum(rows for rows, _ in self.attacks)

    def use_one_row(self):
        self.attacks[0][0] -= 1
        if self.attacks[0][0] == 0:
            del self.attacks[0]
            self.draw(1)
            self.hole = self.draw(self.board.width)

    def cancel(self, attack, is_opener):
        power = 2 * attack if is_opener and self.incoming() >= self.sent else attack
        cancelled = min(power, self.incoming())
        for _ in range(cancelled):
            self.use_one_row()
        self.sent += max(0, attack - cancelled)
        return max(0, attack - cancelled)

    def admit_garbage(self):
        room = self.rules.garbage["cap"] or self.incoming()
        now = self.garbage_time()
        while room and self.attacks and not (self.has_run and self.attacks[0][1] > now):
            rows, fits = min(room, self.attacks[0][0]), True
            room -= rows
            self.report("garbage")
            for _ in range(rows):
                if self.hole is None:
                    self.hole = self.draw(self.board.width)
                else:
                    self.draw(1)
                fits &= self.board.push(1, self.hole)
                self.use_one_row()
            if not fits:
                return False
        return True
