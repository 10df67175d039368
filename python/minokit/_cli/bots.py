"""The commands that serve a bot and play bots against each other."""

import importlib
import os
import re
import shlex
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

import minokit as mk
from minokit._cli.files import FOLDER, INPUT
from minokit._cli.inputs import NamedRules, rules_of, rules_option, threads_option
from minokit._cli.output import json_option, note
from minokit._cli.ranges import Range
from minokit._plurals import counted
from minokit.arena._players import legal_move
from minokit.search._bot import MOST_MS, MOST_NODES
from minokit.tbp._child import FaultError
from minokit.tbp._streams import own_streams

_OURS = "minokit"
_SETTINGS = {"goal": str, "ms": float, "nodes": int, "threads": int, "taps": float}
_FUNCTION = re.compile(r"(?P<module>[^\W\d][\w.]*|.+\.py):(?P<name>[^\W\d][\w.]*)")

_ms_option = click.option(
    "--ms",
    type=Range(0, MOST_MS, is_whole=False),
    default=20,
    help="The milliseconds for which a bot thinks about each move.",
)
_nodes_option = click.option(
    "--nodes",
    type=Range(0, MOST_NODES),
    help="Limit minokit's bot to trying this many moves in each search, instead of by time. "
    "Its play is then repeatable.",
)
_weights_option = click.option(
    "--weights",
    type=INPUT,
    help="A file of weights, which say how minokit's bot values each feature of a position.",
)


def _built_in(
    ms: float, nodes: int | None, weights: Path | None, threads: int = 1
) -> mk.search.Bot:
    chosen = mk.search.load_weights(weights) if weights else None
    budget: dict[str, Any] = {"ms": ms} if nodes is None else {"nodes": nodes}
    return mk.search.Bot(weights=chosen, threads=threads, **budget)


def _function(text: str) -> Any:
    """Return the function that `text` names, or `None` if it is not like module:function."""
    if not (found := _FUNCTION.fullmatch(text)) or os.path.exists(text):
        return None
    folder, module = "", found["module"]
    if module.endswith(".py"):
        if not os.path.isfile(module):
            # A command may end in such a word, as "minokit bot mine.py:choose" does.
            if " " in module:
                return None
            raise click.UsageError(f"{text}: there is no file {module}")
        folder, module = os.path.split(module.removesuffix(".py"))
        if "." in module:
            raise click.UsageError(f"{text}: Python cannot import a file with a dot in its name")
    sys.path.insert(0, os.path.abspath(folder))
    try:
        imported = importlib.import_module(module)
        function: Any = reduce(getattr, found["name"].split("."), imported)
    except Exception as error:
        raise click.ClickException(f"cannot load {text}: {type(error).__name__}: {error}") from None
    if folder and not os.path.samefile(imported.__file__ or ".", found["module"]):
        raise click.UsageError(
            f"{text}: another module is already called {module}; rename the file"
        )
    if not callable(function):
        raise click.UsageError(f"{text} is a {type(function).__name__}, not a function")
    return function


def _player(text: str, built_in: mk.search.Bot) -> Any:
    """Return the player that an argument stands for, as `arena.play` takes it."""
    if not re.fullmatch(rf"\s*{_OURS}(\s+\w+=.*)?\s*", text):
        if text.endswith(".py") and os.path.isfile(text) and not os.access(text, os.X_OK):
            raise click.UsageError(f"name a function in {text}, as in {text}:choose")
        return _function(text) or text
    changes: dict[str, Any] = {}
    for setting in shlex.split(text.replace("\\", "\\\\"))[1:]:
        key, _, value = setting.partition("=")
        if key != "weights" and key not in _SETTINGS:
            choices = ", ".join([*_SETTINGS, "weights"])
            raise click.UsageError(f"{text}: unknown setting {key!r}; choose from {choices}")
        try:
            changes[key] = _SETTINGS.get(key, mk.search.load_weights)(value)
        except mk.ParseError:
            raise
        except ValueError:
            kind = "a whole number" if _SETTINGS[key] is int else "a number"
            raise click.UsageError(f"{text}: {key} must be {kind}") from None
    budget: dict[str, Any] = {"ms": None, "nodes": None} if changes.keys() & {"ms", "nodes"} else {}
    return replace(built_in, **budget | changes)


@click.command()
@click.argument("player", default=_OURS)
@_ms_option
@_nodes_option
@_weights_option
@threads_option(1)
@rules_option
def bot(
    player: str,
    ms: float,
    nodes: int | None,
    weights: Path | None,
    threads: int,
    rules: NamedRules | None,
) -> None:
    """Run a bot for another program to use.

    That program starts this command, and talks to it on standard input and output in the Tetris Bot
    Protocol. If it says what its rules are, as minokit does, the bot plays by those.

    PLAYER is a Python function, written as module:function. By default it is minokit's own bot.

    For example: minokit bot --rules tetrio --ms 50
    """
    # A module may print as it is imported, and standard output is for the protocol alone.
    with own_streams():
        chosen = _player(player, _built_in(ms, nodes, weights, threads))
    if not callable(chosen):
        raise click.UsageError(f"{player} is not minokit or a function such as my_bot:choose")
    served = chosen if isinstance(chosen, mk.search.Bot) else partial(legal_move, chosen)
    try:
        mk.tbp.serve(served, name=player, rules=rules_of(rules))
    except FaultError as error:
        raise click.ClickException(f"{player} has no move: {error}") from None


@contextmanager
def _stopped_by_signals() -> Iterator[None]:
    """Treat a request to end as Ctrl-C. A bot has a session of its own, so it would not get one."""
    received = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        raise KeyboardInterrupt

    with ExitStack() as stack:
        for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():
            before = signal.signal(getattr(signal, name), stop)
            stack.callback(signal.signal, getattr(signal, name), before)
        try:
            yield
        except KeyboardInterrupt:
            raise click.exceptions.Exit(128 + [*received, signal.SIGINT][0]) from None


def _distinct(names: list[str]) -> list[str]:
    """Return `names`, with a number after each that stands more than once."""
    counts, distinct = Counter(names), list[str]()
    for name in names:
        numbered = (f"{name} ({number})" for number in range(1, len(names) + 1))
        free = (each for each in numbered if each not in names and each not in distinct)
        distinct.append(name if counts[name] == 1 else next(free))
    return distinct


@click.command()
@click.argument("players", nargs=-1, required=True)
@click.option(
    "--games", type=Range(1, 10_000_000), default=100, help="The games that each two players play."
)
@click.option(
    "--pps",
    type=Range(0.001, 1000, is_whole=False),
    help="Play with a clock, at this many pieces a second.  [default: turn by turn]",
)
@click.option(
    "--sprt",
    type=Range(-1000, 1000, is_whole=False),
    nargs=2,
    metavar="LOW HIGH",
    help="Stop a pair once its games show by which of these the first leads in Elo, such as 0 20.",
)
@click.option(
    "--save",
    type=FOLDER,
    metavar="FOLDER",
    help="Save each game in this folder.",
)
@click.option(
    "--name",
    "names",
    multiple=True,
    help="What to call a player. Give it once for each, in their order.",
)
@click.option("--seed", type=int, default=0, help="The seed from which each game's is derived.")
@click.option(
    "--pieces",
    type=Range(1),
    default=2000,
    help="Call a game a draw once a player has placed this many pieces.",
)
@click.option(
    "--timeout",
    type=Range(0.001, 86_400, is_whole=False),
    default=10,
    help="The seconds that a player has to answer before it forfeits the game.",
)
@click.option(
    "--workers",
    type=Range(1, 2**31),
    help="How many games to play at once.  [default: one for each core]",
)
@_ms_option
@_nodes_option
@_weights_option
@rules_option
@json_option
def match(
    players: tuple[str, ...],
    names: tuple[str, ...],
    nodes: int | None,
    weights: Path | None,
    rules: NamedRules | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play bots against each other, and rate them.

    Each of PLAYERS is one of three things. "minokit" is the built-in bot, and settings of its own
    may follow in the same quotes, as in "minokit nodes=500 weights=mine.json". module:function or
    file.py:function is a Python function that takes two positions and returns a piece. Anything
    else is the command that starts a bot that speaks the Tetris Bot Protocol.

    For example: minokit match minokit my_bot:choose ./cold-clear-2 --games 20 --pps 2.5
    """
    if len(players) < 2:
        raise click.UsageError("give at least two players")
    if names and len(names) != len(players):
        raise click.UsageError(f"give --name once for each of the {len(players)} players")
    built_in = _built_in(options["ms"], nodes, weights)
    # A module may print as it is imported, and standard output is for the result.
    with redirect_stdout(sys.stderr):
        chosen = [_player(text, built_in) for text in players]
    entrants = dict(zip(_distinct(list(names or players)), chosen, strict=True))

    def show(standings: mk.arena.Standings) -> None:
        click.echo(standings.to_json() if as_json else str(standings))

    with _stopped_by_signals():
        try:
            show(mk.arena.play(entrants, rules_of(rules), **options))
        except mk.arena.Interrupted as interrupted:
            note(f"stopped after {counted(len(interrupted.standings), 'game')}")
            show(interrupted.standings)
            raise
