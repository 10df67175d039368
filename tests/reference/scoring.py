"""Points, levels and attack under each preset, for clears of up to four rows."""

from math import ceil, floor, log

POINTS = {
    "NONE": [0, 100, 300, 500, 800],
    "MINI": [100, 200, 400, 800, 1600],
    "FULL": [400, 800, 1200, 1600, 2600],
}
PERFECT_POINTS = [0, 800, 1200, 1800, 2000]
NES_POINTS = [0, 40, 100, 300, 1200]
GUIDELINE_COMBO = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]
JSTRIS_COMBO = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]


class Tally:
    def __init__(self, preset):
        self.preset = preset
        self.score = self.lines = self.pieces = self.combo = self.back_to_back = 0
        self.level = 0 if preset in ("nes", "tgm") else 1
        self.tgm_combo = 1

    def enter(self):
        """Count a new piece."""
        if self.preset == "tgm" and self.pieces and self.level % 100 != 99 and self.level != 998:
            self.level += 1

    def lock(self, lines, spin, perfect, had_garbage, soft_rows):
        """Count a lock, and return its points and its attacks in order."""
        level, chain = self.level, self.back_to_back
        difficult = lines == 4 or (lines > 0 and spin != "NONE")
        self.pieces += 1
        self.lines += lines
        self.combo = self.combo + 1 if lines else 0
        self.tgm_combo = self.tgm_combo + 2 * lines - 2 if lines else 1
        if lines:
            self.back_to_back = (
                chain + 1 if difficult or (perfect and self.preset == "tetrio") else 0
            )
        if self.preset == "tgm":
            self.level += lines
            points = (ceil((level + lines) / 4) + soft_rows) * lines * self.tgm_combo
            points *= 4 if perfect else 1
        elif self.preset == "nes":
            self.level = self.lines // 10
            points = NES_POINTS[lines] * (self.level + 1) + self.drop_points(soft_rows)
        elif self.preset == "simplified":
            points = lines
        else:
            bonus = {"jstris": 3000, "tetrio": 3500, "tetrio-s1": 3500}.get(self.preset)
            self.level = 1 if bonus else 1 + self.lines // 10
            paid_as = "FULL" if (self.preset, spin) == ("jstris", "MINI") and lines > 1 else spin
            points = POINTS[paid_as][lines] * (3 if lines and self.back_to_back > 1 else 2) // 2
            points += (bonus or PERFECT_POINTS[lines]) * perfect + 50 * max(0, self.combo - 1)
            points *= level
        self.score += points
        if not lines or self.preset == "simplified":
            return points, []
        return points, self.attacks(lines, spin, perfect, difficult and had_garbage, chain)

    def drop_points(self, rows):
        """Return what the NES makes of adding `rows` to a score that it keeps in decimal digits."""
        high, low = divmod(int(f"{self.score % 100}", 16) + rows, 16)
        digits = 10 * high + low
        return (digits if digits < 100 else digits // 10 * 10) - self.score % 100

    def attacks(self, lines, spin, perfect, has_bonus, chain_before):
        chain, combo_index = max(0, self.back_to_back - 1), self.combo - 1
        base = 2 * lines if spin == "FULL" else [0, 0, 1, 2, 4][lines]
        if self.preset == "jstris":
            own = base + (chain > 0)
            if spin == "MINI":
                own = 0 if lines == 1 else 2 * lines + (chain > 0)
            return [own * (not perfect) + JSTRIS_COMBO[min(combo_index, 13)], 10 * perfect]
        if not self.preset.startswith("tetrio"):
            return [base + (chain > 0) + GUIDELINE_COMBO[min(combo_index, 13)], 10 * perfect]
        base += 2 * (spin == "FULL" and lines == 4)
        if self.preset == "tetrio-s1" and chain > 1:
            chain_level = log(1 + 0.8 * chain)
            base += floor(1 + chain_level) + (1 + chain_level % 1) / 3
        else:
            base += chain > 0
        attack = floor(
            max(
                base * (1 + 0.25 * combo_index),
                log(1 + 1.25 * combo_index) if combo_index >= 2 else 0,
            )
        )
        if self.preset == "tetrio-s1":
            return [attack, 10 * perfect]
        surge = chain_before - 1 if chain_before > 4 and not self.back_to_back else 0
        third = round(surge / 3)
        return [third, third, surge - 2 * third, attack + has_bonus, 5 * perfect]
