"""The player's settings."""

from dataclasses import dataclass, field, fields
from typing import Self

import minokit as mk
from minokit.demo._keys import COMMANDS
from minokit.demo._storage import Fields, require

# The highest value of each number. The lowest is 0.
LIMITS = {"das": 1000, "arr": 500, "soft_drop": 40, "das_cut": 500}


def default_keys() -> dict[str, list[str]]:
    return {name: list(command.defaults) for name, command in COMMANDS.items()}


@dataclass
class Settings:
    """The saved settings. A number that is `None` takes its value from the rules.

    `soft_drop` is a multiple of gravity, or 0 for an instant drop.
    """

    das: float | None = None
    arr: float | None = None
    soft_drop: float | None = None
    das_cut: float | None = None
    colour_blind: bool = False
    sound: bool = True
    countdown: bool = True
    lens: bool = False
    rules: str = "guideline"
    bot_speed: float = 1
    keys: dict[str, list[str]] = field(default_factory=default_keys)

    @classmethod
    def parse(cls, given: Fields) -> Self:
        """Return the settings in a file's fields. A missing field takes its default."""
        settings, known = cls(), {setting.name for setting in fields(cls)}
        for name, value in given.items():
            require(name in known, name, "the name of a setting")
            if name in LIMITS:
                is_number = type(value) in (int, float) and 0 <= value <= LIMITS[name]
                require(value is None or is_number, name, f"null or from 0 to {LIMITS[name]}")
            elif name == "bot_speed":
                require(type(value) in (int, float) and 0.1 <= value <= 30, name, "from 0.1 to 30")
            else:
                kind = type(getattr(settings, name))
                require(type(value) is kind, name, f"a {kind.__name__}")
            setattr(settings, name, value)
        require(not 0 < (settings.soft_drop or 0) < 1, "soft_drop", "0, or 1 or more")
        for name, keys in settings.keys.items():
            require(name in COMMANDS, name, "the name of a command")
            are_three = isinstance(keys, list) and len(keys) == 3
            are_names = are_three and all(
                isinstance(key, str) and key.isprintable() for key in keys
            )
            require(are_names, name, "a list of three keys")
        settings.keys = default_keys() | settings.keys
        return settings

    def handling(self, rules: mk.Rules) -> mk.Handling:
        """Return the handling for `rules`. Rules with no hard drop ignore the player's settings."""
        handling = mk.Game(rules, seed=0).handling
        if not rules.controls["hard_drop"]:
            return handling
        handling = handling.replace(das=self.das, arr=self.arr, das_cut=self.das_cut)
        if self.soft_drop == 0:
            return handling.replace(soft_drop_interval=0)
        return handling.replace(soft_drop_factor=self.soft_drop)

    def untimed_handling(self, rules: mk.Rules) -> mk.Handling:
        """Return the handling for rules with no gravity.

        The soft drop factor then multiplies a speed of one row a second.
        """
        factor = LIMITS["soft_drop"] if self.soft_drop is None else self.soft_drop
        return self.handling(rules).replace(soft_drop_interval=1000 / factor if factor else 0)
