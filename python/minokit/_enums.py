"""The enums. The core has the same members, in the same order."""

from enum import IntEnum


class _Named(IntEnum):
    def __init_subclass__(cls) -> None:
        # Pickles then refer to the public module, so they still load if this file moves.
        cls.__module__ = "minokit"

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        """Pad the name, unless `spec` asks for a number, as "02d" does."""
        is_numeric = spec[-1:].isalpha() and not spec.endswith("s")
        return format(int(self) if is_numeric else self.name, spec)


class Action(_Named):
    """One input. `DAS_LEFT`, `DAS_RIGHT` and `SONIC_DROP` slide as far as they can."""

    LEFT = 0
    RIGHT = 1
    SOFT_DROP = 2
    HARD_DROP = 3
    ROTATE_CW = 4
    ROTATE_CCW = 5
    ROTATE_180 = 6
    HOLD = 7
    DAS_LEFT = 8
    DAS_RIGHT = 9
    SONIC_DROP = 10


class Rotation(_Named):
    """The states 0, R, 2 and L of a piece, each a clockwise turn from the one before."""

    SPAWN = 0
    RIGHT = 1
    REVERSE = 2
    LEFT = 3


class Spin(_Named):
    """Whether a locked piece counts as no spin, a mini spin or a full spin."""

    NONE = 0
    MINI = 1
    FULL = 2
