"""An environment for two players, under PettingZoo's parallel API."""

import secrets
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from minokit import _native
from minokit._checks import choice, instance, integer
from minokit._native import Match, Rules
from minokit.batch import Matches
from minokit.gym._screen import MODES, Screen
from minokit.gym._task import METADATA, REWARDS, Arrays, game_spaces, rules_of
from minokit.types import MatchObservationKey

_AGENTS = ["player_0", "player_1"]
_STATE: tuple[MatchObservationKey, ...] = ("board", "pieces", "state", "attacks")

Each = dict[str, Any]


def _highest(space: Any) -> NDArray[np.uint8]:
    return np.array(space.high if isinstance(space, spaces.Box) else space.nvec - 1, np.uint8)


class VersusEnv(ParallelEnv):  # type: ignore[misc]
    metadata = METADATA | {"name": "minokit_versus_v0"}

    def __init__(
        self, rules: Rules | str, reward: str, max_episode_steps: int, render_mode: str | None
    ) -> None:
        self._rules, self._reward = rules_of(rules), choice("reward", reward, REWARDS)
        self._limit = integer("max_episode_steps", max_episode_steps, -1, 2**62)
        self.render_mode = choice("render_mode", render_mode, [None, *MODES])
        self._screen = Screen(
            self.render_mode, _native._layout(self._rules)[0], METADATA["render_fps"]
        )
        self._matches, self._steps = Matches(1, self._rules), 0
        self._is_seeded = False
        self.possible_agents, self.agents = list(_AGENTS), list[str]()
        count = self._matches.mask().shape[-1]
        self.action_spaces: Each = {agent: spaces.Discrete(count) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                game_spaces(self._rules, True) | {"action_mask": spaces.MultiBinary(count)}
            )
            for agent in _AGENTS
        }
        parts = game_spaces(self._rules, True)
        highs = np.concatenate([_highest(parts[key]).ravel() for key in _STATE] * 2)
        self.state_space = spaces.Box(np.zeros_like(highs), highs, dtype=np.uint8)

    @property
    def match(self) -> Match:
        """A copy of the match as it is now."""
        return self._matches[0]

    def state(self) -> NDArray[np.uint8]:
        """Return what both players see of their own games, as one flat array."""
        seen = self._matches.observe()
        return np.concatenate([seen[key][side].ravel() for side in range(2) for key in _STATE])

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Each, Each]:
        # PettingZoo's own test passes options that mean nothing, so only this one is refused.
        if "position" in (options or {}):
            raise ValueError("a match cannot start at a position")
        if seed is not None:
            seed, self._is_seeded = integer("seed", seed, 0, 2**64 - 1), True
        # Copies of an environment that was never seeded must not deal alike.
        self._matches.reset(seed=seed if self._is_seeded else secrets.randbits(62))
        self.agents, self._steps = list(_AGENTS), 0
        return self._seen([False, False])

    def step(self, actions: Each) -> tuple[Each, Each, Each, Each, Each]:
        if not self.agents:
            raise ValueError("no match is being played; call reset")
        if instance("actions", actions, dict).keys() != set(_AGENTS):
            raise ValueError(f"actions must have the keys {' and '.join(_AGENTS)}")
        last = int(self.action_spaces[_AGENTS[0]].n) - 1
        step = self._matches.place(
            [[integer(f"actions[{agent!r}]", actions[agent], 0, last)] for agent in _AGENTS]
        )
        self._steps, winner = self._steps + 1, self._matches.winner[0]
        wins = [0, 0] if winner < 0 else [1, -1] if winner == 0 else [-1, 1]
        rewards = wins if self._reward == "win" else getattr(step, self._reward)[:, 0]
        is_over, is_cut = bool(self._matches.over[0]), self._steps == self._limit
        self.agents = [] if is_over or is_cut else self.agents
        observations, infos = self._seen(step.moved[:, 0].tolist())
        each = dict(zip(_AGENTS, map(float, rewards), strict=True))
        return (
            observations,
            each,
            dict.fromkeys(_AGENTS, is_over),
            dict.fromkeys(_AGENTS, is_cut),
            infos,
        )

    def render(self) -> Any:
        return self._screen.render(*self.match.games)

    def close(self) -> None:
        self._screen.close()

    def _seen(self, moved: list[bool]) -> tuple[Each, Each]:
        if self.render_mode == "human":
            self.render()
        arrays = Arrays(self._matches.observe().items())
        arrays["action_mask"] = self._matches.mask().view(np.int8)
        observations, infos = Each(), Each()
        for side, agent in enumerate(_AGENTS):
            game, mask = self._matches.players[side][0], arrays["action_mask"][side, 0]
            observations[agent] = {key: array[side, 0] for key, array in arrays.items()}
            infos[agent] = {
                "lines": game.lines,
                "score": game.score,
                "moved": moved[side],
                "action_mask": mask,
            }
        return observations, infos
