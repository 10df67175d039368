"""Personal bests, and the drills that have been solved."""

import datetime
import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

import minokit as mk
from minokit.demo._storage import Fields, Store, require


@dataclass(frozen=True)
class _Best:
    mode: str
    rules: str
    value: float
    date: str


def _rules_key(rules: mk.Rules) -> str:
    """Return the key under which bests for `rules` are stored.

    A preset is stored by name, so that its bests survive a fix to it. Other rules are stored as
    TOML.
    """
    return next((name for name in mk.Rules.presets() if mk.Rules(name) == rules), rules.to_toml())


def _current_key(key: str) -> str:
    """Return a stored key as this release would write it, since releases may add options."""
    return key if key in mk.Rules.presets() else _rules_key(mk.Rules.from_toml(key))


def _parse(fields: Fields) -> tuple[list[_Best], list[str]]:
    require(fields.keys() == {"bests", "drills"}, "the keys", "bests and drills")
    bests, drills = fields["bests"], fields["drills"]
    are_names = isinstance(drills, list) and all(isinstance(name, str) for name in drills)
    require(are_names, "drills", "a list of names")
    require(isinstance(bests, list), "bests", "a list")
    for best in bests:
        is_whole = isinstance(best, dict) and best.keys() == {"mode", "rules", "value", "date"}
        require(is_whole, "each best", "a mode, rules, a value and a date")
        for name in ["mode", "rules", "date"]:
            require(isinstance(best[name], str), name, "a string")
        is_number = type(best["value"]) in (int, float) and 0 <= best["value"] < 2**64
        require(is_number, "value", "a number from 0")
        best["rules"] = _current_key(best["rules"])
    return [_Best(**best) for best in bests], drills


class Records:
    """The records file. It is read again before each change, as another window may write it."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        self._store = Store(path, _parse, tell)
        self._bests: list[_Best] = []
        self.drills: set[str] = set()
        self._reload()

    def best(self, mode: str, rules: mk.Rules, is_race: bool) -> float | None:
        """Return the lowest time of a race, or else the highest score."""
        key = _rules_key(rules)
        values = [best.value for best in self._bests if (best.mode, best.rules) == (mode, key)]
        return (min if is_race else max)(values, default=None)

    def offer(self, mode: str, rules: mk.Rules, is_race: bool, value: float) -> bool:
        """Keep `value` if it beats the best so far, and return whether it did."""
        self._reload()
        best = self.best(mode, rules, is_race)
        if not (value < (math.inf if best is None else best) if is_race else value > (best or 0)):
            return False
        key = _rules_key(rules)
        self._bests = [kept for kept in self._bests if (kept.mode, kept.rules) != (mode, key)]
        self._bests.append(_Best(mode, key, value, datetime.date.today().isoformat()))
        self._save()
        return True

    def solve(self, drill: str) -> None:
        """Note that a drill has been solved."""
        self._reload()
        self.drills.add(drill)
        self._save()

    def _reload(self) -> None:
        bests, drills = self._store.load() or ([], [])
        self._bests += [best for best in bests if best not in self._bests]
        self.drills.update(drills)

    def _save(self) -> None:
        self._store.save({"bests": list(map(asdict, self._bests)), "drills": sorted(self.drills)})
