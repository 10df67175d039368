"""Environments for reinforcement learning with Gymnasium.

This module needs the extra `minokit[gym]`. Importing it registers three environments, which differ
in what an action is:

- `minokit/Keys-v0`: a key press.
- `minokit/Placements-v0`: the number of a placement, which is where the piece comes to rest.
- `minokit/Afterstates-v0`: an index into a list of the current placements and their features.

`gymnasium.make` gives one game. `gymnasium.make_vec` gives many, which are stepped together in
Rust.
"""

from importlib.util import find_spec as _find_spec
from typing import Any as _Any

if not _find_spec("gymnasium"):
    raise ImportError('minokit.gym needs Gymnasium: pip install "minokit[gym]"')

import gymnasium as _gymnasium

from minokit._native import Rules as _Rules
from minokit.gym._single import AfterstatesEnv, KeysEnv, PlacementsEnv
from minokit.gym._task import OUTCOMES
from minokit.gym._vector import AfterstatesVectorEnv, KeysVectorEnv, PlacementsVectorEnv
from minokit.types import RewardName as _RewardName

__all__ = [
    "OUTCOMES",
    "AfterstatesEnv",
    "AfterstatesVectorEnv",
    "KeysEnv",
    "KeysVectorEnv",
    "PlacementsEnv",
    "PlacementsVectorEnv",
    "versus_env",
]


def versus_env(
    rules: _Rules | str = "guideline",
    *,
    reward: _RewardName = "win",
    max_episode_steps: int = 10_000,
    render_mode: str | None = None,
) -> _Any:
    """Return a two-player match as a PettingZoo parallel environment.

    This needs the extra `minokit[versus]`. The agents are "player_0" and "player_1". An action is
    the number of a placement, and an agent forfeits the match by giving one that its observation's
    "action_mask" does not allow. `reward` is "win" (1 for a win and −1 for a loss), "lines",
    "score" or "attack".

    `env.state()` has both players' "board", "pieces", "state" and "attacks" in one flat array, and
    `env.match` is a copy of the match.
    """
    if not _find_spec("pettingzoo"):
        raise ImportError('versus_env needs PettingZoo: pip install "minokit[versus]"')
    from minokit.gym._versus import VersusEnv

    return VersusEnv(rules, reward, max_episode_steps, render_mode)


for _name in ("Keys", "Placements", "Afterstates"):
    globals()[f"{_name}Env"].__module__ = globals()[f"{_name}VectorEnv"].__module__ = __name__
    _gymnasium.register(
        f"minokit/{_name}-v0",
        entry_point=f"{__name__}:{_name}Env",
        vector_entry_point=f"{__name__}:{_name}VectorEnv",
        # Without a limit, an agent whose moves all do nothing would never finish an episode.
        max_episode_steps=10_000,
    )
