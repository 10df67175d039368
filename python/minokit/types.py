"""The names that type checkers know, for use in your own annotations.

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

__all__ = [
    "AttackKey",
    "AttackOptions",
    "ControlsKey",
    "ControlsOptions",
    "CoverMode",
    "DatasetKey",
    "GarbageKey",
    "GarbageOptions",
    "Goal",
    "HalfTurnName",
    "KindKey",
    "LevelsKey",
    "LevelsOptions",
    "MatchObservation",
    "MatchObservationKey",
    "MovesName",
    "Observation",
    "ObservationKey",
    "Options",
    "RandomizerName",
    "RewardName",
    "RotationName",
    "ScoreKey",
    "ScoreOptions",
    "SpinName",
    "TimingKey",
    "TimingOptions",
    "TopKey",
    "TopOptions",
    "WeightName",
    "Weights",
]

RotationName: TypeAlias = Literal["srs", "srs+", "nes", "gameboy", "ars", "dtet", "simple"]
"""The choices for the option `rotation`."""

HalfTurnName: TypeAlias = Literal["none", "no-kick", "jstris", "tetrio", "dtet"]
"""The choices for the option `half_turn`."""

MovesName: TypeAlias = Literal["all", "hard-drop", "20g"]
"""The choices for the option `moves`."""

SpinName: TypeAlias = Literal[
    "none",
    "immobile",
    "immobile-t",
    "3-corner",
    "3-corner-no-wall",
    "3-corner-no-kick",
    "zone",
    "guideline",
    "t-spins",
    "t-spins+",
    "all",
    "all+",
    "all-mini",
    "all-mini+",
    "ultrastack",
]
"""The choices for the option `spin`."""

RandomizerName: TypeAlias = Literal[
    "bag", "tetrio", "tetrio-no-szo", "nes", "tgm", "uniform", "jstris"
]
"""The choices for the option `randomizer`."""


class TopOptions(TypedDict, total=False):
    """The entries that `top` can be given."""

    spawn_lift: int
    push_out: bool
    lock_out_on_clear: bool
    partial_lock_out: bool
    garbage_before_lock_out: bool
    keeps_cells: bool
    keeps_pushed_cells: bool
    fixed_cells: bool
    clear_fault: bool


TopKey: TypeAlias = Literal[
    "spawn_lift",
    "push_out",
    "lock_out_on_clear",
    "partial_lock_out",
    "garbage_before_lock_out",
    "keeps_cells",
    "keeps_pushed_cells",
    "fixed_cells",
    "clear_fault",
]
"""The keys of `Rules.top`."""


class TimingOptions(TypedDict, total=False):
    """The entries that `timing` can be given."""

    clock: Literal["continuous", "tetrio", "nes"]
    frame_rate: float
    gravity: float | str | Sequence[Sequence[float | str]]
    ramp: float
    ramp_after: float | str
    first_fall: float | str
    spawn_drop: bool
    lock: Literal["extended", "infinite", "classic", "gravity", "jstris"]
    lock_delay: float | str
    lock_resets: int
    stall_limit: float | str
    piece_limit: float | str
    entry_delay: float | str | Sequence[Sequence[float | str]]
    clear_delay: float | str
    clear_align: float | str
    gravity_first: bool
    round_height: bool


TimingKey: TypeAlias = Literal[
    "clock",
    "frame_rate",
    "gravity",
    "ramp",
    "ramp_after",
    "first_fall",
    "spawn_drop",
    "lock",
    "lock_delay",
    "lock_resets",
    "stall_limit",
    "piece_limit",
    "entry_delay",
    "clear_delay",
    "clear_align",
    "gravity_first",
    "round_height",
]
"""The keys of `Rules.timing`."""


class ControlsOptions(TypedDict, total=False):
    """The entries that `controls` can be given."""

    das: float | str
    arr: float | str
    soft_drop: float | str
    drop_first: bool
    safe_lock: bool
    style: Literal["modern", "nes", "jstris", "tgm"]
    hard_drop: bool
    soft_drop_locks: bool
    initial_turn: bool
    initial_hold: bool


ControlsKey: TypeAlias = Literal[
    "das",
    "arr",
    "soft_drop",
    "drop_first",
    "safe_lock",
    "style",
    "hard_drop",
    "soft_drop_locks",
    "initial_turn",
    "initial_hold",
]
"""The keys of `Rules.controls`."""


class LevelsOptions(TypedDict, total=False):
    """The entries that `levels` can be given."""

    system: Literal["none", "lines", "nes", "tgm"]
    start: int
    lines: int | Sequence[Sequence[float | str]]
    first_limit: int
    goal: int
    line_goal: int


LevelsKey: TypeAlias = Literal["system", "start", "lines", "first_limit", "goal", "line_goal"]
"""The keys of `Rules.levels`."""


class ScoreOptions(TypedDict, total=False):
    """The entries that `score` can be given."""

    system: Literal["guideline", "tetrio", "nes", "tgm"]
    clears: Sequence[int]
    minis: Sequence[int]
    spins: Sequence[int]
    perfect_clears: Sequence[int]
    back_to_back: float
    combo: int
    soft_drop: int
    hard_drop: int
    decimal_fault: bool
    limit: int


ScoreKey: TypeAlias = Literal[
    "system",
    "clears",
    "minis",
    "spins",
    "perfect_clears",
    "back_to_back",
    "combo",
    "soft_drop",
    "hard_drop",
    "decimal_fault",
    "limit",
]
"""The keys of `Rules.score`."""


class AttackOptions(TypedDict, total=False):
    """The entries that `attack` can be given."""

    clears: Sequence[int]
    minis: Sequence[int]
    spins: Sequence[int]
    combo: Sequence[int] | Literal["multiplier"]
    back_to_back: int
    mini_single_bonus: bool
    chaining: bool
    surge_at: int
    surge_base: int
    perfect_clear: int
    perfect_clear_replaces: bool
    perfect_clear_rounds_down: bool
    perfect_clear_chain: int
    perfect_clear_chain_stacks: bool
    perfect_clear_bonus: bool
    garbage_bonus: int
    multiplier: float
    ramp: float
    ramp_after: float | str
    ramp_by_frames: bool


AttackKey: TypeAlias = Literal[
    "clears",
    "minis",
    "spins",
    "combo",
    "back_to_back",
    "mini_single_bonus",
    "chaining",
    "surge_at",
    "surge_base",
    "perfect_clear",
    "perfect_clear_replaces",
    "perfect_clear_rounds_down",
    "perfect_clear_chain",
    "perfect_clear_chain_stacks",
    "perfect_clear_bonus",
    "garbage_bonus",
    "multiplier",
    "ramp",
    "ramp_after",
    "ramp_by_frames",
]
"""The keys of `Rules.attack`."""


class GarbageOptions(TypedDict, total=False):
    """The entries that `garbage` can be given."""

    delay: float | str
    cap: int
    opener: int
    cancels_in_flight: bool
    generator: Literal["splitmix", "tetrio"]
    messiness: float
    messiness_within: float
    redraw_on_cancel: bool
    entry: Literal["instant", "continuous"]
    row_delay: float | str
    clear_pause: float | str
    cheese: int
    cheese_height: int
    cheese_after_clear: int


GarbageKey: TypeAlias = Literal[
    "delay",
    "cap",
    "opener",
    "cancels_in_flight",
    "generator",
    "messiness",
    "messiness_within",
    "redraw_on_cancel",
    "entry",
    "row_delay",
    "clear_pause",
    "cheese",
    "cheese_height",
    "cheese_after_clear",
]
"""The keys of `Rules.garbage`."""

KindKey: TypeAlias = Literal["size", "cells", "symbol", "kicks", "moves"]
"""The keys of an entry of `kinds`."""


class Options(TypedDict, total=False):
    """The keyword arguments of `Rules`."""

    rotation: RotationName
    half_turn: HalfTurnName
    floor_retry: str | Sequence[str]
    moves: MovesName
    spin: SpinName
    kick_upgrades: bool
    avalanche: bool
    width: int
    height: int
    spawn_row: int
    visible_rows: int
    pieces: str | Sequence[str]
    randomizer: RandomizerName
    previews: int
    hold: bool
    lock_out: bool
    clutch: bool
    top: TopOptions | MappingProxyType[TopKey, Any]
    timing: TimingOptions | MappingProxyType[TimingKey, Any]
    controls: ControlsOptions | MappingProxyType[ControlsKey, Any]
    levels: LevelsOptions | MappingProxyType[LevelsKey, Any]
    score: ScoreOptions | MappingProxyType[ScoreKey, Any]
    attack: AttackOptions | MappingProxyType[AttackKey, Any]
    garbage: GarbageOptions | MappingProxyType[GarbageKey, Any]
    kinds: Mapping[str, Mapping[KindKey, Any]]
    kicks: Mapping[str, Mapping[str, Any]]


WeightName: TypeAlias = Literal[
    "attack",
    "burn",
    "difficult",
    "perfect_clear",
    "wasted_t",
    "garbage",
    "back_to_back",
    "chain",
    "combo",
    "held_t",
    "held_i",
    "holes",
    "overhangs",
    "rows_with_holes",
    "cover",
    "hole_depth",
    "row_transitions",
    "bumpiness",
    "cliffs",
    "well",
    "height",
    "high",
    "critical",
    "high_centre",
    "slot",
    "slot_single",
    "slot_double",
    "slot_triple",
    "points",
    "well_ready",
    "right_column",
    "overreach",
    "cut_off",
    "dug",
]
"""The names of the bot's weights."""

Weights: TypeAlias = Mapping[WeightName, float]
"""Weights for the bot."""

ObservationKey: TypeAlias = Literal["board", "pieces", "state"]
"""The keys of what `Games.observe` returns."""

Observation: TypeAlias = dict[ObservationKey, "NDArray[uint8]"]
"""The type of what `Games.observe` returns."""

MatchObservationKey: TypeAlias = Literal[
    "board", "pieces", "state", "attacks", "opponent_board", "opponent_state"
]
"""The keys of what `Matches.observe` returns."""

MatchObservation: TypeAlias = dict[MatchObservationKey, "NDArray[uint8]"]
"""The type of what `Matches.observe` returns."""

DatasetKey: TypeAlias = Literal[
    "board",
    "pieces",
    "state",
    "features",
    "opponent_board",
    "opponent_pieces",
    "opponent_state",
    "opponent_features",
    "action",
    "result",
    "game",
    "round",
    "mirrored",
]
"""The keys of what `batch.dataset` returns."""

Goal: TypeAlias = Literal["versus", "dig", "score", "survive"]
"""The choices for the bot's `goal`."""

CoverMode: TypeAlias = Literal[
    "normal",
    "quad",
    "quad-end",
    "tsm",
    "tss",
    "tsd",
    "tst",
    "b2b",
    "1l",
    "2l",
    "3l",
    "4l",
    "2l-or-pc",
    "3l-or-pc",
    "4l-or-pc",
]
"""The choices for the `mode` of `finder.cover`."""

RewardName: TypeAlias = Literal["lines", "score", "attack", "win"]
"""The choices for an environment's `reward`."""
