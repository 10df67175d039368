"""Gymnasium environments. It needs the extra `minokit[gym]`, and importing it registers the ids.

`minokit/Keys-v0` steps by key press, and `minokit/Placements-v0` by placement. `gymnasium.make`
gives one game, and `gymnasium.make_vec` a native batch.
"""

from importlib.util import find_spec as _find_spec

if not _find_spec("gymnasium"):
    raise ImportError('minokit.gym needs Gymnasium: pip install "minokit[gym]"')

import gymnasium as _gymnasium

from minokit.gym._single import KeysEnv, PlacementsEnv
from minokit.gym._vector import KeysVectorEnv, PlacementsVectorEnv

__all__ = ["KeysEnv", "KeysVectorEnv", "PlacementsEnv", "PlacementsVectorEnv"]

for _name in __all__:
    globals()[_name].__module__ = __name__

for _name in ("Keys", "Placements"):
    _gymnasium.register(
        f"minokit/{_name}-v0",
        entry_point=f"{__name__}:{_name}Env",
        vector_entry_point=f"{__name__}:{_name}VectorEnv",
        # Without a limit, an agent whose moves all do nothing would never finish an episode.
        max_episode_steps=10_000,
    )
