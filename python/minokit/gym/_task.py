"""The options and spaces that the single and the vector environments share."""

import math
from typing import Any

import numpy as np
from gymnasium import spaces

from minokit import _native, batch
from minokit._checks import choice, number
from minokit._native import Rules
from minokit.gym._screen import MODES, Screen

METADATA: dict[str, Any] = {"render_modes": list(MODES), "render_fps": 10}
MOST_SEED = 2**128
_REWARDS = ("lines", "score", "attack")


class Task:
    """An environment's validated options. If `ms` is `None`, a step is a placement."""

    def __init__(
        self,
        rules: Rules | str,
        reward: str,
        garbage: float,
        ms: float | None,
        render_mode: str | None,
    ) -> None:
        self.rules, self.ms = Rules(rules), ms
        self.reward = _REWARDS.index(choice("reward", reward, _REWARDS))
        self.garbage = number("garbage", garbage, 0, 2.5)
        rows, pieces, actions, *_ = _native._layout(self.rules)
        self.screen = Screen(
            choice("render_mode", render_mode, [None, *MODES]), rows, METADATA["render_fps"]
        )
        self.actions = math.prod(actions) if ms is None else batch.WAIT + 1
        most = {"rotation": 3, "can_hold": 1}
        highs = np.array([most.get(name, 255) for name in batch.STATE], np.uint8)
        self.observation_space: spaces.Space[Any] = spaces.Dict(
            board=spaces.Box(0, 2, (rows, self.rules.width), np.uint8),
            pieces=spaces.MultiDiscrete([len(batch.kinds(self.rules))] * pieces, np.uint8),
            state=spaces.Box(np.zeros_like(highs), highs, dtype=np.uint8),
        )


def first_seed(seed: int | None, generator: np.random.Generator) -> int:
    """Return `seed`, or a seed from `generator` if it is `None` or has more than 64 bits."""
    return seed if seed is not None and seed < 2**64 else int(generator.integers(2**62))


def check_options(options: dict[str, Any] | None, *known: str) -> None:
    for key in options or {}:
        if key not in known:
            raise ValueError(f"unknown option {key!r} for reset; give settings to make")
