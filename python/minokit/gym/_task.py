"""The options and spaces that the single and the vector environments share."""

import math
import warnings
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from minokit import _native, batch
from minokit._checks import choice, instance, integer, number
from minokit._native import Position, Rules
from minokit._plurals import counted
from minokit.batch._features import feature_names
from minokit.batch._matches import versus_view
from minokit.batch._placements import table
from minokit.gym._screen import MODES, Screen
from minokit.search._bot import checked_settings

METADATA: dict[str, Any] = {"render_modes": list(MODES), "render_fps": 10}
MOST_SEED = 2**128
REWARDS = ("lines", "score", "attack", "win")
OUTCOMES = ("lines", "over", "attack", "sent", "score", "combo", "back_to_back", "entering")
"""The columns of an observation's "outcomes", which mean what they do in `batch.Placements`."""

_MOST_NODES = 100_000
_LIST_LENGTH = 160
# Larger numbers in an observation are cut to this, up to which float32 is exact.
_MOST_VALUE = 2**24

Arrays = dict[str, NDArray[Any]]


def rules_of(rules: Rules | str) -> Rules:
    """Return rules that may be the text of a rules file, as they are in a spec."""
    return Rules.from_toml(rules) if isinstance(rules, str) and "=" in rules else Rules(rules)


def game_spaces(rules: Rules, has_opponent: bool) -> dict[str, spaces.Space[Any]]:
    """Return the spaces of what a player sees."""
    rows, pieces, *_ = _native._layout(rules)
    most = {"rotation": 3, "can_hold": 1}
    highs = np.array([most.get(name, 255) for name in batch.STATE], np.uint8)

    def board_and_state() -> tuple[spaces.Box, spaces.Box]:
        return spaces.Box(0, 2, (rows, rules.width), np.uint8), spaces.Box(
            np.zeros_like(highs), highs, dtype=np.uint8
        )

    board, state = board_and_state()
    kinds = spaces.MultiDiscrete([len(batch.kinds(rules))] * pieces, np.uint8)
    found: dict[str, spaces.Space[Any]] = {"board": board, "pieces": kinds, "state": state}
    if has_opponent:
        found["attacks"] = spaces.Box(0, 255, (_native._ATTACKS,), np.uint8)
        found["opponent_board"], found["opponent_state"] = board_and_state()
    return found


class Task:
    """An environment's validated options. If `ms` is `None`, a step is a placement."""

    # The nodes of the bot that plays the opponent, if there is one.
    opponent: int | None = None
    # The length of the list of placements, if an action is an index into that.
    listed: int | None = None

    def __init__(
        self,
        rules: Rules | str,
        reward: str,
        garbage: float,
        ms: float | None,
        render_mode: str | None,
        opponent: int | None,
        listing: tuple[Iterable[str] | None, int | None] | None = None,
    ) -> None:
        self.rules, self.ms = rules_of(rules), ms
        self.reward = choice("reward", reward, REWARDS)
        self.garbage = number("garbage", garbage, 0, 2.5)
        if opponent is not None:
            self.opponent = integer("opponent", opponent, 0, _MOST_NODES)
        elif reward == "win":
            raise ValueError('the reward "win" needs an opponent')
        rows, _, actions, *_ = _native._layout(self.rules)
        self.screen = Screen(
            choice("render_mode", render_mode, [None, *MODES]), rows, METADATA["render_fps"]
        )
        self.actions = math.prod(actions) if ms is None else batch.WAIT + 1
        parts = game_spaces(self.rules, opponent is not None)
        if listing:
            self.features, length = feature_names(listing[0]), listing[1]
            usual = min(self.actions, _LIST_LENGTH * max(self.rules.width, 10) // 10)
            self.actions = self.listed = integer(
                "max_placements", usual if length is None else length, 1, 10_000
            )
            for key, names in [("features", self.features), ("outcomes", OUTCOMES)]:
                parts[key] = spaces.Box(0, _MOST_VALUE, (self.listed, len(names)), np.float32)
        self.observation_space: spaces.Space[Any] = spaces.Dict(parts)

    @property
    def has_extras(self) -> bool:
        return self.opponent is not None or self.listed is not None

    def seat_opponents(self, core: _native._Games, opponents: _native._Games | None = None) -> None:
        """Give the games of `core` their opponents, if they are to have any."""
        if self.opponent is not None:
            settings = checked_settings(nodes=self.opponent)
            core.set_opponents(opponents or _native._Games(len(core), self.rules, 0), settings)

    def extras(self, core: _native._Games) -> tuple[Arrays, Arrays]:
        """Return what the observation and the info of each game have beyond a batch's own."""
        observation, info = Arrays(), Arrays()
        if self.opponent is not None:
            observation |= versus_view(core, batch.Games._around(core.opponents()).observe())
        if self.listed is not None:
            found = table(core.afterstates(0, self.features), len(core))
            counts, places = (
                np.diff(found.starts),
                np.arange(len(found)) - found.starts[found.index],
            )
            fits = places < self.listed
            outcomes = np.stack([getattr(found, name) for name in OUTCOMES], axis=1)
            for key, values in [("features", found.features), ("outcomes", outcomes)]:
                observation[key] = np.zeros((len(core), self.listed, values.shape[1]), np.float32)
                observation[key][found.index[fits], places[fits]] = np.minimum(
                    values[fits], _MOST_VALUE
                )
            info["action_mask"] = (np.arange(self.listed) < counts[:, None]).view(np.int8)
            info["overflow"] = np.maximum(counts - self.listed, 0)
            if not fits.all():
                most = counted(self.listed, "placement")
                words = f"a game has more than {most}, so the last are left out"
                warnings.warn(f"{words}; raise max_placements", RuntimeWarning, stacklevel=1)
        return observation, info


class PlainSpec:
    """The `spec` of an environment, in which rules are text so that it can be written as JSON."""

    def __get__(self, env: object, _: object = None) -> Any:
        return None if env is None else vars(env).get("spec")

    def __set__(self, env: object, spec: EnvSpec | None) -> None:
        def plain(value: object) -> object:
            if isinstance(value, Rules):
                return value.to_toml()
            return value.value if isinstance(value, Enum) else value

        vars(env)["spec"] = spec and replace(
            spec, kwargs={key: plain(value) for key, value in spec.kwargs.items()}
        )


def start_of(name: str, position: object) -> Position | None:
    """Return the position, if there is one, at which an episode is to start."""
    if position is None:
        return None
    if (checked := instance(name, position, Position)).over:
        raise ValueError(f"{name} is of a game that is over")
    return checked


def first_seed(seed: int | None, generator: np.random.Generator) -> int:
    """Return `seed`, or a seed from `generator` if it is `None` or has more than 64 bits."""
    return seed if seed is not None and seed < 2**64 else int(generator.integers(2**62))


def check_options(options: dict[str, Any] | None, *known: str) -> None:
    for key in options or {}:
        if key not in known:
            raise ValueError(f"unknown option {key!r} for reset; give settings to make")
