"""The commands that serve minokit's bot and play bots against each other."""

import math
import signal
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from statistics import NormalDist
from typing import Any

import click

import minokit as mk
from minokit import _native
from minokit._cli.files import INPUT
from minokit._cli.inputs import NamedRules, rules_of, rules_option, threads_option
from minokit._cli.output import json_option, print_json, progress
from minokit._cli.ranges import Range
from minokit._plurals import counted
from minokit.draw._scene import inert
from minokit.search._bot import MOST_MS, MOST_NODES
from minokit.tbp._server import Server

_OURS = "minokit"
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


def _search_options(ms: float, nodes: int | None, weights: Path | None) -> dict[str, Any]:
    """Return the keyword arguments of `search.suggest`."""
    budget = {"ms": ms} if nodes is None else {"nodes": nodes}
    return {**budget, "weights": mk.search.load_weights(weights) if weights else None}


@click.command()
@_ms_option
@_nodes_option
@_weights_option
@threads_option(1)
@rules_option
def bot(
    ms: float, nodes: int | None, weights: Path | None, threads: int, rules: NamedRules | None
) -> None:
    """Run minokit's bot for another program to use.

    That program starts this command, and talks to it on standard input and output in the Tetris Bot
    Protocol.

    For example: minokit bot --rules tetrio --ms 50
    """
    options = _search_options(ms, nodes, weights) | {"threads": threads}
    server = Server(rules_of(rules), options)
    server.run(sys.stdin.buffer, click.echo, lambda words: click.echo(inert(words), err=True))


class _Player:
    """minokit's bot in this process, or an outside bot that starts again after it forfeits."""

    def __init__(self, command: str, ms: float, timeout: float, options: Mapping[str, Any]) -> None:
        self._command, self._ms, self._timeout, self._options = command, ms, timeout, options
        self._child: mk.tbp.Bot | None = None
        self.name, self.is_ours = command, command == _OURS
        self.wins = self.forfeits = self.attack = self.pieces = 0

    def follow(self, game: mk.Game) -> None:
        if not self.is_ours:
            self._child = self._child or mk.tbp.Bot(self._command, timeout=self._timeout)
            self.name = self._child.name
            self._child.follow(game)

    def choose(self, game: mk.Game) -> mk.Piece | None:
        if self._child:
            return self._child.suggest(game, ms=self._ms)
        return mk.search.suggest(game, **self._options)[0]

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None


def _play(players: list[_Player], rules: mk.Rules, seed: int, pieces: int) -> None:
    """Play one game, in which both place a piece at once and then get each other's attack."""
    duel = _native._Match(mk.Game(rules, seed=seed))
    forfeited: list[_Player] = []

    def attempt(player: _Player, method: str, game: mk.Game) -> Any:
        try:
            return None if player in forfeited else getattr(player, method)(game)
        except mk.tbp.ForfeitError as error:
            click.echo(inert(f"seed {seed}: {error}"), err=True)
            forfeited.append(player)
            player.forfeits += 1
            player.close()

    for _ in range(pieces):
        if duel.over:
            break
        games = dict(zip(players, duel.games(), strict=True))
        for player in players:
            attempt(player, "follow", games[player])
        # minokit's bot goes first, so that an outside bot thinks meanwhile, and for as long.
        ours_first = sorted(players, key=lambda player: not player.is_ours)
        moves = {player: attempt(player, "choose", games[player]) for player in ours_first}
        if forfeited:
            break
        for player, lock in zip(players, duel.place(*map(moves.__getitem__, players)), strict=True):
            player.attack, player.pieces = player.attack + lock.attack, player.pieces + 1
    for side, player in enumerate(players):
        player.wins += duel.winner == side or (bool(forfeited) and player not in forfeited)


def wilson(rate: float, count: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a `rate` that was seen in `count` trials."""
    spread = NormalDist().inv_cdf(0.975) ** 2 / count
    centre, half = rate + spread / 2, math.sqrt(spread * (rate * (1 - rate) + spread / 4))
    return max(0, (centre - half) / (1 + spread)), min(1, (centre + half) / (1 + spread))


@click.command()
@click.argument("first")
@click.argument("second")
@click.option("--games", type=Range(1), default=100, help="The number of games to play.")
@click.option(
    "--seed",
    type=int,
    default=0,
    help="The seed from which each game's is derived.",
)
@click.option(
    "--pieces",
    type=Range(1),
    default=2000,
    help="Call a game a draw once each bot has placed this many pieces.",
)
@click.option(
    "--timeout",
    type=Range(0.001, 86_400, is_whole=False),
    default=10,
    help="The seconds that an outside bot has to answer before it forfeits the game.",
)
@_ms_option
@_nodes_option
@_weights_option
@rules_option
@json_option
def match(
    first: str,
    second: str,
    games: int,
    seed: int,
    pieces: int,
    timeout: float,
    ms: float,
    nodes: int | None,
    weights: Path | None,
    rules: NamedRules | None,
    as_json: bool,
) -> None:
    """Play two bots against each other.

    FIRST and SECOND are each either "minokit", for the built-in bot, or the command that starts a
    bot that speaks the Tetris Bot Protocol. The bots send each other garbage. The result is the
    first bot's win rate, with its 95% confidence interval. A draw counts as half a win.

    For example: minokit match minokit ./cold-clear-2 --games 20
    """
    options = _search_options(ms, nodes, weights)
    players = [_Player(command, ms, timeout, options) for command in (first, second)]
    with ExitStack() as stack:
        # An outside bot has a session of its own, so these signals would not reach it.
        for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():
            before = signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, getattr(signal, name), before)
        for player in players:
            stack.callback(player.close)
        bar = stack.enter_context(progress("Playing", games))
        for game_seed in _native._seeds(seed, games):
            _play(players, rules[1] if rules else mk.Rules(), game_seed, pieces)
            bar.update(1)
    draws = games - sum(player.wins for player in players)
    low, high = wilson(rate := (players[0].wins + draws / 2) / games, games)
    sides = [
        {
            "name": player.name,
            "wins": player.wins,
            "forfeits": player.forfeits,
            "attack_per_piece": player.attack / max(player.pieces, 1),
        }
        for player in players
    ]
    if as_json:
        return print_json(
            {"bots": sides, "draws": draws, "win_rate": rate, "interval": [low, high]}
        )
    for player, side in zip(players, sides, strict=True):
        counts = f"{counted(player.wins, 'win')}, {counted(player.forfeits, 'forfeit')}"
        click.echo(f"{inert(player.name)}: {counts}, {side['attack_per_piece']:.2f} attack a piece")
    interval = f"95% interval: {low:.1%} to {high:.1%}"
    click.echo(f"{counted(draws, 'draw')}. The first won {rate:.1%} ({interval}).")
