"""The drills. Each has a board, a queue and a goal."""

from dataclasses import dataclass

import minokit as mk
from minokit import Action, Rotation, Spin
from minokit.demo._modes import untimed


def _rules(preset: str = "guideline") -> mk.Rules:
    return untimed(mk.Rules(preset, hold=False))


_GUIDELINE = _rules()


@dataclass(frozen=True)
class Drill:
    """An exercise in which the queue's last piece must clear `lines` rows with `spin`.

    If `rotation` is given, the piece must also lock in that rotation.
    """

    name: str
    title: str
    goal: str
    lesson: str
    board: str
    lines: int = 1
    queue: tuple[str, ...] = ("T",)
    rules: mk.Rules = _GUIDELINE
    spin: Spin = Spin.FULL
    rotation: Rotation | None = None

    def game(self, handling: mk.Handling | None = None) -> mk.Game:
        board = mk.Board.from_text(self.board, self.rules)
        return mk.Game(seed=0, handling=handling, board=board, queue=self.queue)

    def is_met(self, lock: mk.Lock | None) -> bool:
        return (
            lock is not None
            and (lock.piece.kind, lock.spin, lock.lines) == (self.queue[-1], self.spin, self.lines)
            and self.rotation in (None, lock.piece.rotation)
        )

    def solution(self) -> list[Action]:
        """Return the fewest inputs that meet the goal."""
        return min(self._solutions(self.game(), len(self.queue)), key=len)

    def _solutions(self, game: mk.Game, pieces: int) -> list[list[Action]]:
        found = []
        for placement in game.placements() if pieces else []:
            after = game.copy()
            is_met = self.is_met(after.place(placement))
            endings = [[]] if is_met else self._solutions(after, pieces - 1)
            found += [game.board.path(placement) + ending for ending in endings]
        return found


_ALL = [
    Drill(
        "tss",
        "T-spin single",
        "Clear one row with a full T-spin.",
        "Drop the T upright beside the overhang, and turn it under. Three of the four corners "
        "around its middle must be filled, and both of those that it points at.",
        "XXXX....../XXX...XXX./XXXX.XXXXX",
    ),
    Drill(
        "tsd",
        "T-spin double",
        "Build an overhang with the L, then clear two rows with a T-spin.",
        "Lay the L so that it covers one side of the slot and leaves a way in. The turn must be "
        "the T's last move.",
        "XXX...XXXX/XXXX.XXXXX",
        lines=2,
        queue=("L", "T"),
    ),
    Drill(
        "tst",
        "T-spin triple",
        "Clear three rows with a T-spin.",
        "Slide the T under the overhang, and turn it to the right. Four tests fail, and the fifth "
        "kicks it two rows down.",
        "XXXX....../XXX......./XXX.XXXXXX/XXX..XXXXX/XXX.XXXXXX",
        lines=3,
    ),
    Drill(
        "mini",
        "T-spin mini",
        "Clear one row with a mini T-spin.",
        "Rest the T against the wall, and turn it into the gap. The wall gives two corners, but "
        "one at the front is open, so it is a mini.",
        ".XXXXXXXXX",
        spin=Spin.MINI,
    ),
    Drill(
        "floor",
        "Bottom-row T-spin",
        "Clear one row with a T-spin that leaves the T pointing up.",
        "The simple rotation system has no kick table. A piece on the floor stays on it as it "
        "turns, and if it does not fit there, it tries one row higher.",
        "XXXX..XXXX/XXX...XXXX/XXXX.XXXXX",
        rules=_GUIDELINE.replace(rotation="simple", spin="immobile-t"),
        rotation=Rotation.SPAWN,
    ),
    Drill(
        "180",
        "180° kick",
        "Clear the bottom row with a T-spin.",
        "Twist the T into the tunnel so that it points up, then turn it 180°. That is one move, "
        "with kick tests of its own, and only one of those reaches the hole.",
        "XXX..XXX../XXX....XXX/XXXXX.XXXX",
        rules=_rules("tetrio"),
    ),
    Drill(
        "i3",
        "I3 spin",
        "Clear one row with an I3 spin.",
        "The straight three-mino piece kicks as a T does. Stand it in the gap, and turn it flat "
        "under the overhang. Its spins are minis.",
        "XXXX..XXXX/XXX...XXXX",
        queue=("I3",),
        rules=_rules("ultrastack"),
        spin=Spin.MINI,
    ),
    Drill(
        "l3",
        "L3 spin",
        "Clear two rows with an L3 spin.",
        "The bent three-mino piece has a kick table of its own. It spins if, after a turn, it "
        "cannot move left, right or up.",
        "XXXX..XXXX/XXX..XXXXX/XXXX.XXXXX",
        lines=2,
        queue=("L3",),
        rules=_rules("ultrastack"),
        spin=Spin.MINI,
    ),
    Drill(
        "avalanche",
        "Avalanche",
        "Clear four rows with one T.",
        "When a spin clears rows, every cell under them falls down its column, and the rows that "
        "this fills clear too. Any spin that clears a row sets it off.",
        "XXXX....../XXX...XXXX/XXXX.XXXXX/XXXXXXX.XX/X.XXXXXXXX/XXXXXX.XXX",
        lines=4,
        rules=_GUIDELINE.replace(spin="immobile", avalanche=True),
    ),
]
DRILLS = {drill.name: drill for drill in _ALL}
