"""Personal bests, and the drills that have been solved."""

import datetime
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import minokit as mk
from minokit.demo._storage import Fields, Store, Tell, locked, require

# The options, and groups of options, in which presets have been corrected.
_TABLES = ["top", "timing", "controls", "levels", "score", "attack", "garbage"]
_TABLES += ["kick_upgrades", "spawn_row", "randomizer"]


@dataclass(frozen=True)
class _Best:
    mode: str
    rules: str
    value: float
    date: str

    def was_set_in(self, mode: str, rules: mk.Rules) -> bool:
        return (self.mode, _rules_of(self.rules)) == (mode, rules)

    def counts_for(self, mode: str, rules: mk.Rules) -> bool:
        own = _rules_of(self.rules)
        return self.mode == mode and rules in (own, _corrected(own))


def _rules_key(rules: mk.Rules) -> str:
    """Return the key under which bests for `rules` are stored.

    A preset is stored by name, so that its bests survive a fix to it. Other rules are stored as
    TOML.
    """
    return next((name for name in mk.Rules.presets() if mk.Rules(name) == rules), rules.to_toml())


@cache
def _rules_of(key: str) -> mk.Rules:
    return mk.Rules(key) if key in mk.Rules.presets() else mk.Rules.from_toml(key)


@cache
def _corrected(rules: mk.Rules) -> mk.Rules:
    """Return `rules` with a preset's corrections, if they are a mix of an earlier form of it."""
    for preset in map(mk.Rules, mk.Rules.presets()):
        with suppress(mk.RulesError):
            if (earlier := _with_tables(preset, rules)) != preset:
                # A game takes a board under an earlier form of its preset, and refuses any other.
                mk.Game(preset, board=mk.Board(earlier), seed=0)
                return _with_tables(rules, preset)
    return rules


def _with_tables(rules: mk.Rules, source: mk.Rules) -> mk.Rules:
    """Return `rules` with the tables of `source`, apart from the starting level."""
    tables = {name: getattr(source, name) for name in _TABLES}
    return rules.replace(**tables).replace(levels={"start": rules.levels["start"]})


def _parse_best(best: Any) -> _Best:
    is_whole = isinstance(best, dict) and best.keys() == {"mode", "rules", "value", "date"}
    require(is_whole, "each best", "a mode, rules, a value and a date")
    for name in ["mode", "rules", "date"]:
        require(isinstance(best[name], str), name, "a string")
    is_number = type(best["value"]) in (int, float) and 0 <= best["value"] < 2**64
    require(is_number, "value", "a number from 0")
    _rules_of(best["rules"])
    return _Best(**best)


def _parse(fields: Fields, tell: Tell) -> tuple[list[_Best], list[str], Fields]:
    """Return the bests, the drills, and the parts of the file that are neither."""
    given, drills = fields.pop("bests", []), fields.pop("drills", [])
    are_names = isinstance(drills, list) and all(isinstance(name, str) for name in drills)
    require(are_names, "drills", "a list of names")
    require(isinstance(given, list), "bests", "a list")
    for name in fields:
        tell(f"{ascii(name)[:40]} is neither 'bests' nor 'drills'")
    bests, fields["bests"] = [], []
    for best in given:
        try:
            bests.append(_parse_best(best))
        except ValueError as error:
            tell(f"a best cannot be used: {error}")
            fields["bests"].append(best)
    return bests, drills, fields


class Records:
    """The records file. It is read again before each change, as another window may write it."""

    def __init__(self, path: Path, tell: Tell) -> None:
        self._store = Store(path, _parse, tell)
        self._bests: list[_Best] = []
        self.drills: set[str] = set()
        self._unused: Fields = {"bests": []}
        self._reload()

    def best(self, mode: str, rules: mk.Rules, is_race: bool) -> float | None:
        """Return the lowest time of a race, or else the highest score."""
        values = [best.value for best in self._bests if best.counts_for(mode, rules)]
        return (min if is_race else max)(values, default=None)

    def offer(self, mode: str, rules: mk.Rules, is_race: bool, value: float) -> bool:
        """Keep `value` if it beats the best so far, and return whether it did."""
        with locked(self._store.path):
            self._reload()
            best = self.best(mode, rules, is_race)
            if is_better := (best is None or value < best) if is_race else value > (best or 0):
                self._bests = [old for old in self._bests if not old.was_set_in(mode, rules)]
                today = datetime.date.today().isoformat()
                self._bests.append(_Best(mode, _rules_key(rules), value, today))
                self._save()
        return is_better

    def solve(self, drill: str) -> None:
        """Note that a drill has been solved."""
        with locked(self._store.path):
            self._reload()
            self.drills.add(drill)
            self._save()

    def _reload(self) -> None:
        bests, drills, self._unused = self._store.load() or ([], [], self._unused)
        self._bests += [best for best in bests if best not in self._bests]
        self.drills.update(drills)

    def _save(self) -> None:
        bests = [*map(asdict, self._bests), *self._unused["bests"]]
        self._store.save(self._unused | {"bests": bests, "drills": sorted(self.drills)})
