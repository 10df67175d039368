"""The player's settings."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

import minokit as mk
from minokit.demo._keys import COMMANDS, commands_of
from minokit.demo._levels import LEVELS
from minokit.demo._setup import MIXABLE
from minokit.demo._storage import Fields, Tell, require

# The highest value of each number. The lowest is 0.
LIMITS = {"das": 1000, "arr": 500, "soft_drop": 40, "das_cut": 500}
_TYPE_WORDS = {
    bool: "true or false",
    int: "a whole number, with no decimal point",
    str: "text in quotes",
    dict: "an object",
}


def default_keys() -> dict[str, list[str]]:
    return {name: list(command.defaults) for name, command in COMMANDS.items()}


def _check_setting(name: str, value: Any, defaults: Fields) -> None:
    require(name in defaults, name, "the name of a setting")
    is_number = type(value) in (int, float)
    if name in LIMITS:
        is_right = value is None or (is_number and 0 <= value <= LIMITS[name])
        require(is_right, name, f"null or from 0 to {LIMITS[name]}")
        require(name != "soft_drop" or not 0 < (value or 0) < 1, name, "0, or 1 or more")
    elif name == "bot_speed":
        require(is_number and 0.1 <= value <= 30, name, "from 0.1 to 30")
    elif name == "bot_level":
        require(isinstance(value, str) and value in LEVELS, name, f"one of {', '.join(LEVELS)}")
    else:
        _check_type(name, value, type(defaults[name]))
    if name == "mix":
        for part in value:
            require(part in MIXABLE, part, f"a part of a mix: {', '.join(MIXABLE)}")
            _check_type(part, value[part], MIXABLE[part])


def _check_type(name: str, value: Any, wanted: type) -> None:
    require(type(value) is wanted, name, _TYPE_WORDS[wanted])


def _check_keys(command: str, keys: Any) -> None:
    require(command in COMMANDS, command, "the name of a command")
    are_three = isinstance(keys, list) and len(keys) == 3
    are_names = are_three and all(isinstance(key, str) and key.isprintable() for key in keys)
    require(are_names, command, "a list of three keys")


def _with_unused(ours: Fields, unused: Fields, defaults: Fields) -> Fields:
    return ours | {name: unused[name] for name in unused if ours.get(name) == defaults.get(name)}


def _merged(before: Any, after: Any, stored: Any) -> Any:
    """Return `stored`, with each part that differs between `before` and `after` as in `after`."""
    if isinstance(after, dict):
        parts = {
            name: _merged(before.get(name), after.get(name), stored.get(name))
            for name in after | stored
        }
        # A part of a mix that has been undone is left out.
        return {name: part for name, part in parts.items() if part is not None or name in LIMITS}
    if isinstance(after, list):
        return list(map(_merged, before, after, stored))
    return stored if before == after else after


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
    effects: bool = True
    lens: bool = False
    key_list: bool = True
    rules: str = "guideline"
    mix: Fields = field(default_factory=dict)
    bot_speed: float = 1
    bot_level: str = "expert"
    keys: dict[str, list[str]] = field(default_factory=default_keys)

    def __post_init__(self) -> None:
        # The file's faulty settings and keys, which are written back for the player to mend.
        self.unused: Fields = {}
        self.unused_keys: Fields = {}

    @classmethod
    def parse(cls, given: Fields, tell: Tell) -> Self:
        """Return the settings in a file's fields. A missing or faulty field takes its default."""
        settings, defaults = cls(), asdict(cls())
        for name, value in given.items():
            try:
                _check_setting(name, value, defaults)
                setattr(settings, name, value)
            except ValueError as error:
                tell(str(error))
                settings.unused[name] = value
        given_keys, settings.keys = settings.keys, default_keys()
        for name, keys in given_keys.items():
            try:
                _check_keys(name, keys)
                settings.keys[name] = keys
            except ValueError as error:
                tell(str(error))
                settings.unused_keys[name] = keys
        # A command that is newer than the file must not take a key that the player already uses.
        for name, command in COMMANDS.items():
            if name not in given_keys and command.action is None:
                keys = settings.keys[name]
                keys[:] = [key if commands_of(settings.keys, key) == [name] else "" for key in keys]
        return settings

    def take_changes(self, before: Self, after: Self) -> None:
        """Change each setting, key and part of the mix that differs between the two."""
        vars(self).update(_merged(asdict(before), asdict(after), asdict(self)))

    def to_fields(self) -> Fields:
        """Return the fields of the file. An unused one stays until its setting is changed."""
        ours, defaults = asdict(self), asdict(Settings())
        ours["keys"] = _with_unused(ours["keys"], self.unused_keys, default_keys())
        return _with_unused(ours, self.unused, defaults)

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
