"""The bot, and its weights."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from minokit import _files, _native
from minokit._checks import choice, function, integer, number, thread_count
from minokit._native import Game, IllegalMoveError, ParseError, Piece, Position
from minokit.types import Goal, WeightName, Weights

if TYPE_CHECKING:
    from minokit.batch._evaluation import Evaluate

_TABLE = _native._weights()
WEIGHTS: Weights = MappingProxyType({name: values[0] for name, _, values in _TABLE})
"""The default weights for the goal "versus"."""
SCORE_WEIGHTS: Weights = MappingProxyType({name: values[1] for name, _, values in _TABLE})
"""The default weights for the goal "score"."""
DIG_WEIGHTS: Weights = MappingProxyType({name: values[2] for name, _, values in _TABLE})
"""The default weights for the goal "dig"."""
FEATURE_OF: Mapping[WeightName, str] = MappingProxyType({name: own for name, own, *_ in _TABLE})
"""For the name of each weight, the name of the feature that it weighs."""
GOALS: tuple[Goal, ...] = ("versus", "dig", "score", "survive")
_VERSION = 1
MOST_MS = 3_600_000
MOST_NODES = 2**63


@dataclass(frozen=True)
class Plan:
    """One move that the bot considered, with its value and what the bot would play next.

    `moves` starts with the move itself, and goes on with those that the bot plans after it. `value`
    says how good the move is, in units of roughly one row of attack, or in those of `evaluate`.
    Compare it only with the values of other plans from the same search. `nodes` is the total number
    of moves which that search tried.
    """

    value: float
    moves: tuple[Piece, ...]
    nodes: int


class Settings(NamedTuple):
    """The bot's settings, as the native module takes them."""

    goal: Goal | None
    weights: list[tuple[WeightName, float]] | None
    nodes: int | None
    ms: float | None
    threads: int
    evaluate: object
    # The file of a network that is being trained, in place of the goal's own.
    network: bytes | None = None


def load_weights(path: str | os.PathLike[str]) -> dict[WeightName, float]:
    """Read weights for the bot from a JSON file.

    A weight says how much the bot values one feature of a position. The file looks like
    `{"version": 1, "weights": {"holes": -1.5}}`. A mistake in it raises `ParseError`.
    """
    try:
        file = json.loads(_files.read_text(path))
        if not isinstance(file, dict) or not isinstance(weights := file.get("weights"), dict):
            raise ValueError('it must be an object with "version" and "weights"')
        if "version" not in file:
            raise ValueError(f'it has no "version"; add "version": {_VERSION}')
        version = file["version"]
        if type(version) in (int, float) and version > _VERSION:
            raise ValueError(f"its version is {version}, which needs a later minokit; upgrade it")
        if version != _VERSION:
            raise ValueError(f"its version must be the number {_VERSION}, not {version!r:.40}")
        if stray := [name for name in file if name in WEIGHTS]:
            raise ValueError(f'the weight {stray[0]} must be inside "weights"')
        return _checked(weights)
    except (ValueError, TypeError, RecursionError) as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}") from None


def _checked(weights: Weights) -> dict[WeightName, float]:
    if not isinstance(weights, Mapping):
        raise TypeError(f"weights must be a mapping, not {type(weights).__name__}")
    for name in weights:
        if name not in WEIGHTS:
            raise ValueError(f"unknown weight {name!r:.40}; choose from {', '.join(WEIGHTS)}")
    return {name: number(f"the weight {name}", value, -100, 100) for name, value in weights.items()}


def checked_settings(
    *,
    goal: Goal | None = None,
    weights: Weights | None = None,
    nodes: int | None = None,
    ms: float | None = None,
    threads: int = 1,
    evaluate: "Evaluate | None" = None,
) -> Settings:
    if nodes is not None and ms is not None:
        raise ValueError("give nodes or ms, not both")
    if weights is not None and evaluate is not None:
        raise ValueError("give weights or evaluate, not both")
    return Settings(
        None if goal is None else choice("goal", goal, GOALS),
        None if weights is None else list(_checked(weights).items()),
        None if nodes is None else integer("nodes", nodes, 0, MOST_NODES),
        None if ms is None else number("ms", ms, 0, MOST_MS),
        thread_count(threads),
        None if evaluate is None else _evaluation(evaluate),
    )


def _evaluation(evaluate: "Evaluate") -> object:
    """Return `evaluate` as the native module calls it. Only this needs NumPy."""
    from minokit.batch._evaluation import values_of

    function("evaluate", evaluate)
    return partial(values_of, evaluate)


def _position(name: str, value: object) -> Position | None:
    if not isinstance(value, Game | Position):
        raise TypeError(f"{name} must be a Game or a Position, not {type(value).__name__}")
    return value.position if isinstance(value, Game) else value


def _limit(value: Game | Position, taps: float | None) -> tuple[Game, float] | None:
    if taps is None:
        return None
    # A copy leaves other threads free to play on.
    return value.copy() if isinstance(value, Game) else Game.from_position(value, seed=0), taps


def suggest(
    game: Game | Position,
    *,
    goal: Goal | None = None,
    nodes: int | None = None,
    ms: float | None = None,
    weights: Weights | None = None,
    threads: int = 1,
    taps: float | None = None,
    evaluate: "Evaluate | None" = None,
) -> list[Piece]:
    """Return the possible placements in a game or a position, with the bot's favourite first.

    `goal` is what it plays for: "versus" to win a match, "dig" to clear garbage with few pieces,
    "score" or "survive". By default it follows from the rules.

    The bot uses only what a player can see. Limit its search with either `nodes` or `ms`. `nodes`
    is about how many moves it tries (100,000 by default), and gives the same answer on any number
    of threads. `ms` is a time limit in milliseconds.

    Under the usual rules the bot judges positions by a value that it has learned. `weights` makes
    it add up features of a position instead, as it does under other rules. Any that you leave out
    come from the goal's defaults: `WEIGHTS`, `DIG_WEIGHTS` or `SCORE_WEIGHTS`.

    `evaluate` replaces both with a function of your own. It is given many positions at once,
    as a `batch.Positions`, and returns an array that says how good the line of play is that ends
    in each. Higher is better. A line that tops out ranks last, whatever its value.

    With `taps`, the bot plays as someone who can make only that many shifts a second. It ranks only
    the placements that `Game.placements` gives for that rate, and keeps its stack low enough to
    stay within reach.

    >>> game = mk.Game(seed=0)
    >>> for _ in range(100):
    ...     _ = game.place(mk.search.suggest(game, nodes=2000)[0])
    >>> game.lines > 30
    True
    """
    settings = checked_settings(
        goal=goal, weights=weights, nodes=nodes, ms=ms, threads=threads, evaluate=evaluate
    )
    position = _position("game", game)
    return _native._suggest(position, settings, _limit(game, taps)) if position else []


def analyse(
    game_or_position: Game | Position,
    *,
    goal: Goal | None = None,
    nodes: int | None = None,
    ms: float | None = None,
    weights: Weights | None = None,
    threads: int = 1,
    taps: float | None = None,
    evaluate: "Evaluate | None" = None,
) -> list[Plan]:
    """Return a `Plan` for each of the moves that `suggest` would give, in the same order.

    The arguments mean the same as those of `suggest`.

    >>> board = mk.Board.from_text("XXXXXX..../XXXXXX....")
    >>> best = mk.search.analyse(mk.Position(board, "OOT"))[0]
    >>> [piece.kind for piece in best.moves]
    ['O', 'O']
    """
    settings = checked_settings(
        goal=goal, weights=weights, nodes=nodes, ms=ms, threads=threads, evaluate=evaluate
    )
    return _plans("game_or_position", game_or_position, settings, taps, is_in_match=False)


def _plans(
    name: str, start: Game | Position, settings: Settings, taps: float | None, is_in_match: bool
) -> list[Plan]:
    if not (position := _position(name, start)):
        return []
    found = _native._analyse(position, settings, _limit(start, taps), is_in_match)
    return [Plan(*plan) for plan in found]


@dataclass(frozen=True, kw_only=True)
class Bot:
    """The bot as a player, for `arena.play` and `tbp.serve`. Its settings are those of `suggest`.

    Call it with a position and the opponent's, and it returns its move. Given an opponent, it knows
    that it is in a match, and heeds the `delays` of the waiting attacks. It does not look at the
    opponent's board.

    >>> position = mk.Game(seed=0).position
    >>> mk.search.Bot(nodes=500)(position, None) == mk.search.suggest(position, nodes=500)[0]
    True
    """

    goal: Goal | None = None
    nodes: int | None = None
    ms: float | None = None
    threads: int = 1
    weights: Weights | None = field(default=None, hash=False)
    taps: float | None = None
    evaluate: "Evaluate | None" = field(default=None, hash=False)

    def __post_init__(self) -> None:
        weights = self._settings().weights
        object.__setattr__(self, "weights", None if weights is None else dict(weights))
        if self.taps is not None:
            number("taps", self.taps, 0.001, 1000)

    def __call__(self, position: Position, opponent: Position | None = None) -> Piece:
        if not (plans := self._plans(position, opponent)):
            raise IllegalMoveError("the position has no move")
        return plans[0].moves[0]

    def _plans(self, position: Position, opponent: Position | None) -> list[Plan]:
        return _plans("position", position, self._settings(), self.taps, opponent is not None)

    def _settings(self) -> Settings:
        return checked_settings(**{name: own for name, own in vars(self).items() if name != "taps"})
