"""Rewrite python/minokit/types.py from what the engine accepts. A test checks that it is current.

The engine's errors list the valid names, and a value of the wrong type raises `TypeError`. So this
offers each option a few values, and needs no list of its own.
"""

import re
import subprocess
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from operator import getitem
from pathlib import Path
from typing import Any, cast

import minokit as mk
import minokit.gym

PATH = Path(__file__).parents[1] / "python" / "minokit" / "types.py"
PRESETS = [mk.Rules(name) for name in mk.Rules.presets()]
HEAD = '''"""The names that type checkers know, for use in your own annotations.

With these, a misspelt option, choice, weight or key is an error before the program runs. To pass a
string that is only known at run time, give it the type `Any`. The engine checks it either way.
"""

# .ci/write_types.py writes this file from the engine's own lists. Do not edit it.

from __future__ import annotations

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from numpy import uint8
    from numpy.typing import NDArray
'''
# A value of each type that an option may take. The first of the numbers that it takes is enough.
SAMPLES = {
    "bool": True,
    "float": 0.5,
    "int": 1,
    "str": "?",
    "Sequence[int]": [1],
    "Sequence[str]": ["T"],
    "Sequence[Sequence[float | str]]": [[0, 1]],
}


def choices(call: Callable[[], object]) -> list[str]:
    """Return the valid names that `call` lists in its error, if it does."""
    try:
        call()
    except (TypeError, ValueError) as error:
        if found := re.search(r"(?:choose from|must be one of) (.*?)(?:, not |$)", str(error)):
            return [name.strip("'") for name in found[1].split(", ")]
    return []


def literal(names: Iterable[str]) -> str:
    return f"Literal[{', '.join(map(repr, names))}]"


def rules_with(path: list[str], value: Any) -> mk.Rules:
    for key in reversed(path):
        value = {key: value}
    return mk.Rules(**value)


def takes(path: list[str], value: object) -> bool:
    try:
        rules_with(path, value)
    except (TypeError, mk.RulesError) as error:
        return not isinstance(error, TypeError)
    return True


def type_of(*path: str) -> str:
    if names := choices(partial(rules_with, [*path], "?")):
        return literal(names)
    types = [name for name, value in SAMPLES.items() if takes([*path], value)]
    # An option that takes few strings may take one that is a word, as some preset shows.
    values = (reduce(getitem, path[1:], getattr(rules, path[0])) for rules in PRESETS)
    if "str" not in types and (words := {value for value in values if isinstance(value, str)}):
        types.append(literal(sorted(words)))
    return " | ".join(name for name in types if name != "int" or "float" not in types)


def alias(name: str, value: str, meaning: str) -> str:
    return f'{name}: TypeAlias = {value}\n"""{meaning}"""\n'


def table(name: str, types: dict[str, str], meaning: str) -> str:
    fields = "".join(f"    {key}: {value}\n" for key, value in types.items())
    return f'class {name}(TypedDict, total=False):\n    """{meaning}"""\n\n{fields}'


def of_rules() -> Iterator[str]:
    written, options = tomllib.loads(mk.Rules().to_toml()), dict[str, str]()
    for key in choices(partial(rules_with, ["?"], 0)):
        name = key.title().replace("_", "")
        if key in ("preset", "version", "kinds", "kicks"):
            continue
        if isinstance(section := written[key], dict):
            types = {entry: type_of(key, entry) for entry in section}
            yield table(f"{name}Options", types, f"The entries that `{key}` can be given.")
            yield alias(f"{name}Key", literal(section), f"The keys of `Rules.{key}`.")
            options[key] = f"{name}Options | MappingProxyType[{name}Key, Any]"
        elif (own := type_of(key)).startswith("Literal"):
            options[key] = f"{name}Name"
            yield alias(options[key], own, f"The choices for the option `{key}`.")
        else:
            options[key] = own
    # The engine names the entries of a kind, but their values depend on each other.
    keys = literal(choices(partial(rules_with, ["kinds", "A", "?"], 0)))
    yield alias("KindKey", keys, "The keys of an entry of `kinds`.")
    options |= {"kinds": "Mapping[str, Mapping[KindKey, Any]]"}
    options |= {"kicks": "Mapping[str, Mapping[str, Any]]"}
    yield table("Options", options, "The keyword arguments of `Rules`.")


def of_the_rest() -> Iterator[str]:
    yield alias("WeightName", literal(mk.search.WEIGHTS), "The names of the bot's weights.")
    yield alias("Weights", "Mapping[WeightName, float]", "Weights for the bot.")
    observed: list[tuple[str, str, list[str]]] = [
        ("Observation", "Games", [*mk.batch.Games(1).observe()]),
        ("MatchObservation", "Matches", [*mk.batch.Matches(1).observe()]),
    ]
    for name, owner, seen in observed:
        what = f"what `{owner}.observe` returns"
        yield alias(f"{name}Key", literal(seen), f"The keys of {what}.")
        yield alias(name, f'dict[{name}Key, "NDArray[uint8]"]', f"The type of {what}.")
    (game := mk.Game(record=True)).apply(mk.Action.HARD_DROP)
    keys = literal(
        mk.batch.dataset(mk.tetrio._from_text(cast(Any, game.replay).to_json(), "minokit"))
    )
    yield alias("DatasetKey", keys, "The keys of what `batch.dataset` returns.")
    unknown: Any = "?"
    goals = choices(lambda: mk.search.Bot(goal=unknown))
    yield alias("Goal", literal(goals), "The choices for the bot's `goal`.")
    modes = choices(lambda: mk.finder.cover([mk.finder.Build(mk.Board(), ())], "T", mode=unknown))
    yield alias("CoverMode", literal(modes), "The choices for the `mode` of `finder.cover`.")
    rewards = choices(lambda: minokit.gym.versus_env(reward=unknown))
    yield alias("RewardName", literal(rewards), "The choices for an environment's `reward`.")


def source() -> str:
    """Return the text of the file, before it is formatted."""
    parts = [*of_rules(), *of_the_rest()]
    names = sorted(re.findall(r"^(?:class )?(\w+)", part)[0] for part in parts)
    return "\n".join([HEAD, f"__all__ = {names}\n", *parts])


if __name__ == "__main__":
    PATH.write_text(source(), encoding="utf-8", newline="\n")
    subprocess.run(["ruff", "format", "--quiet", PATH], check=True)
