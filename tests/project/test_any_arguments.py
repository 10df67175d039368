"""Whatever its arguments, every public callable returns an answer or raises a clear error."""

import contextlib
import dataclasses
import enum
import inspect
import itertools
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minokit as mk
import surface
from helpers import DATA, TSD, game_on, with_size

# NumPy 1 warns of this, and goes on, where NumPy 2 raises ValueError.
pytestmark = pytest.mark.filterwarnings("ignore:The truth value of an empty array")

BOARD = mk.Board.from_text(TSD)
T = BOARD.placements("T")[0]
PAGE = mk.fumen.Page(BOARD, T, "#Q=[I](T)O")
BUILD = mk.finder.Build(BOARD, [("T", T.cells)])
WELL = mk.Board.from_text("XXXXXXXXX./" * 4)
CYCLE = []
CYCLE.append(CYCLE)


class Hostile:
    """An object that has the methods of many types, and raises when any of them is called."""

    def _fail(self, *_):
        raise ValueError("as was threatened")

    __index__ = __float__ = __iter__ = __fspath__ = __bool__ = __len__ = _fail


# Numbers between 130 and 2**40 are left out: they are valid sizes, and would only be slow.
ODD = [
    *(None, True, 0, 1, -1, 4, 63, 127, 128, -129, 2**62, 2**63, -(2**63), 2**64, 10**5000),
    *(
        0.5,
        float("nan"),
        float("inf"),
        1e18,
        1j,
        Decimal("NaN"),
        Fraction(1, 3),
        np.int8(2),
        np.float32(1),
    ),
    *(
        "",
        "T",
        "x",
        "é",
        "\ud800",
        "\0",
        "T" * 70,
        "*p3",
        "v115@",
        b"T",
        bytearray(3),
        Path("none"),
    ),
    *(
        (),
        (0, 0),
        [None],
        [[]],
        {},
        {(0, 0): 1},
        {1: 2},
        {"T"},
        CYCLE,
        range(3),
        object(),
        Hostile(),
        len,
        int,
    ),
    *(
        np.zeros(0),
        np.ones(2, int),
        np.ones((2, 10)),
        np.array(1),
        np.array(["a", "b"]),
        np.array([None, 1]),
    ),
    *(
        mk.Spin.MINI,
        T,
        mk.Board(mk.Rules(width=32, height=64)).piece("T", 30, 60),
        BOARD,
        PAGE,
        mk.Rules("nes"),
    ),
    mk.Board(mk.Rules(width=4, height=4)),
]
leaves = (
    st.sampled_from(ODD)
    | st.integers(-130, 130)
    | st.integers(2**40)
    | st.floats(-9, 9)
    | st.text("IT3X.,[]*p!@/\n é", max_size=12)
)
values = (
    leaves
    | st.lists(leaves, max_size=3)
    | st.tuples(leaves, leaves)
    | st.dictionaries(st.sampled_from(["holes", "board", "das", (0, 0), 1]), leaves, max_size=2)
)


def game():
    return game_on(TSD, queue="T", record=True)


def valid_arguments():
    """Return a valid value for each parameter that has no default."""
    given = dict.fromkeys(["piece", "placement"], T) | dict.fromkeys(
        ["kind", "kinds", "kind_or_piece"], "T"
    )
    given |= dict.fromkeys(["board", "subject"], BOARD) | dict.fromkeys(
        ["pages", "source"], (PAGE,)
    )
    given |= dict.fromkeys(["action", "hole", "index", "ms"], 0) | {
        "x": 4,
        "y": 9,
        "count": 2,
        "rows": 1,
    }
    given |= {
        "queue": "TI",
        "text": "",
        "game": game(),
        "game_or_position": game(),
        "position": game().position,
        "cells": T.cells,
        "games": [game()],
        "placements": [T],
        "solutions": [[T]],
    }
    given |= {
        "path": "file",
        "file": "file",
        "pattern": "*",
        "boards": [BOARD],
        "array": np.eye(10),
        "actions": [0, 0],
        "builds": [BUILD],
        "picture": BUILD.picture,
        "fill": mk.Board().replace({(5, 2): "X"}),
        "margin": mk.Board(),
        "at_least": 1,
        "indices": [0],
        "players": dict.fromkeys("ab", mk.search.Bot(nodes=0)),
        "name": "game",
        "names": ["holes"],
        "positions": [game().position],
        "recordings": mk.load(DATA / "version-3" / "replay.json"),
        "a": "a",
        "b": "b",
        "player": 0,
        "first": game(),
        "second": game(),
    }
    return given


def started(env):
    env.reset(seed=0)
    return env


INSTANCES = {
    "Board": lambda: BOARD,
    "Position": lambda: game().position,
    "Game": game,
    "Replay": lambda: game().replay,
    "Page": lambda: PAGE,
    "Games": lambda: mk.batch.Games(2),
    "Placements": lambda: mk.batch.placements([BOARD], "T"),
    "Positions": lambda: mk.batch.Games(2).positions.children(),
    "Rules": mk.Rules,
    "Matches": lambda: mk.batch.Matches(2),
    "Match": lambda: mk.Match(pps=("keys", 2), record=True),
    "Standings": lambda: mk.arena.play(valid_arguments()["players"], games=1, pieces=1),
    "Build": lambda: BUILD,
    "Paths": lambda: mk.finder.path(WELL, "*"),
    "Handling": mk.Handling,
    **{
        name: lambda name=name: started(getattr(mk.gym, name)(*[2] * ("Vector" in name)))
        for name in mk.gym.__all__
        if name.endswith("Env")
    },
}


def callables():
    """Yield a factory for each public callable, so that each test gets a fresh one.

    `Bot` is left out, because it would run its arguments as a program.
    """
    for name, value in surface.names():
        is_plain_type = isinstance(value, enum.EnumType) or dataclasses.is_dataclass(value)
        if (
            callable(value)
            and value is not mk.tbp.Bot
            and not is_plain_type
            and not name.endswith(("Error", "Forfeit", "Interrupted", "Standings", "Amounts"))
            and not name.startswith("minokit.types")
        ):
            yield pytest.param(lambda value=value: value, id=name)
        if make := INSTANCES.get(name.rpartition(".")[2]):
            for member in surface.members(value):
                if callable(getattr(value, member, None)):
                    yield pytest.param(
                        lambda make=make, member=member: getattr(make(), member),
                        id=f"{name}.{member}",
                    )


def parameters_of(function):
    """Return the names of the required parameters, and the names of all parameters."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return [], ["anything"]
    names = [parameter.name for parameter in parameters if parameter.kind != parameter.VAR_KEYWORD]
    more = {
        "options": [
            *surface.members(mk.Rules),
            "reward",
            "garbage",
            "max_episode_steps",
            "autoreset_mode",
            "copy",
            "threads",
        ],
        "changes": surface.members(mk.fumen.Page) + surface.members(mk.Position),
    }
    others = [
        name
        for parameter in parameters
        if parameter.kind == parameter.VAR_KEYWORD
        for name in more.get(parameter.name, ["anything"])
    ]
    return [
        parameter.name
        for parameter in parameters
        if parameter.default is parameter.empty and parameter.name in names
    ], names + others or ["anything"]


def is_refused(make, changes):
    function = make()
    required, _ = parameters_of(function)
    right = valid_arguments() | changes
    if function in (mk.finder.percent, mk.finder.path):
        right = right | {"board": WELL} | changes
    if function is mk.arena.play:
        # Whole games would only make the test slow.
        right |= {"games": changes.get("games", 1)}
        changes = {"pieces": 1} | changes
    # A budget this large is valid, and would only make the test slow.
    if function.__name__ in ("suggest", "analyse") and any(
        isinstance(changes.get(name), int) and changes[name] > 130 for name in ["nodes"]
    ):
        return False
    try:
        function(
            *map(right.get, required),
            **{key: value for key, value in changes.items() if key not in required},
        )
    except AttributeError as error:
        assert function.__name__ in ("call", "get_attr")
        message = str(error)
    except (ValueError, TypeError, IndexError, OSError, MemoryError) as error:
        message = str(error)
    else:
        return False
    assert 0 < len(message) < 2000
    return True


@pytest.fixture(scope="module", autouse=True)
def _elsewhere(tmp_path_factory):
    with contextlib.chdir(tmp_path_factory.mktemp("arguments")):
        yield


@pytest.mark.parametrize("make", list(callables()))
@with_size("step", 5, 1)
def test_each_odd_value_in_each_place(make, step):
    pairs = list(itertools.product(parameters_of(make())[1], ODD))
    pairs = pairs[::step] if len(pairs) > 2 * len(ODD) else pairs
    assert sum(is_refused(make, {name: value}) for name, value in pairs)


@pytest.mark.parametrize("make", list(callables()))
@settings(max_examples=settings().max_examples // 6)
@given(data=st.data())
def test_several_odd_values_at_once(make, data):
    names = st.sampled_from(parameters_of(make())[1])
    is_refused(make, data.draw(st.dictionaries(names, values, min_size=1, max_size=3)))


def test_a_bots_arguments():
    command = [sys.executable, "-m", "minokit", "bot", "--nodes", "0"]
    for value in [None, 5, [], "", "'", [5], ["\0"], Hostile(), Path("none")]:
        with pytest.raises((ValueError, TypeError, OSError)):
            mk.tbp.Bot(value)
    with mk.tbp.Bot(command) as bot:
        for method in (bot.follow, bot.suggest):
            assert all(is_refused(lambda method=method: method, {"game": value}) for value in ODD)
        assert is_refused(lambda: bot.suggest, {"ms": float("nan")})
        assert bot.suggest(game(), ms=0) in game().placements()
