"""The commands that serve our bot and play bots against each other."""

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
from minokit._cli.inputs import NamedRules, rules_option, threads_option
from minokit._cli.output import json_option, print_json, progress
from minokit.draw._scene import inert
from minokit.search._bot import MOST_MS, MOST_NODES
from minokit.tbp._server import Server

_OURS = "minokit"
_ms_option = click.option(
    "--ms",
    type=click.FloatRange(0, MOST_MS),
    default=20,
    show_default=True,
    help="The time to think for each move.",
)
_nodes_option = click.option(
    "--nodes",
    type=click.IntRange(0, MOST_NODES),
    help="A repeatable budget for our bot, in place of --ms.",
)
_weights_option = click.option(
    "--weights", type=click.Path(path_type=Path), help="A file of weights for our bot."
)


@click.command()
@_ms_option
@_nodes_option
@_weights_option
@threads_option(1)
@rules_option
def bot(
    ms: float, nodes: int | None, weights: Path | None, threads: int, rules: NamedRules | None
) -> None:
    """Serve our bot by the Tetris Bot Protocol.

    A front end starts this command, and talks to it on standard input and output.

    For example: minokit bot --rules tetrio --ms 50
    """
    own = mk.search.load_weights(weights) if weights else None
    server = Server(
        rules[1] if rules else mk.Rules(), nodes or 0, ms if nodes is None else None, threads, own
    )
    server.run(sys.stdin.buffer, click.echo, lambda words: click.echo(inert(words), err=True))


class _Player:
    """Our bot in this process, or a child that is started again after it forfeits."""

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

    def move(self, game: mk.Game) -> int:
        """Play one piece, and return the rows that it sends."""
        if self._child:
            piece = self._child.suggest(game, ms=self._ms)
        else:
            piece = mk.search.suggest(game, **self._options)[0]
        assert piece, "a game that is not over has a piece"
        lock = game.place(piece)
        self.attack, self.pieces = self.attack + lock.attack, self.pieces + 1
        return lock.sent

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child = None


def _play(players: list[_Player], rules: mk.Rules, seed: int, pieces: int) -> None:
    """Play one game, in which both place a piece at once and then get each other's attack."""
    games = {player: mk.Game(rules, seed=seed) for player in players}
    losers: list[_Player] = []

    def attempt(player: _Player, method: str) -> Any:
        try:
            return None if player in losers else getattr(player, method)(games[player])
        except mk.tbp.ForfeitError as error:
            click.echo(inert(f"seed {seed}: {error}"), err=True)
            losers.append(player)
            player.forfeits += 1
            player.close()

    for _ in range(pieces):
        if losers or (losers := [player for player in players if games[player].over]):
            break
        for player in players:
            attempt(player, "follow")
        # A child thinks while our bot does, and for as long.
        sent = {
            player: attempt(player, "move")
            for player in sorted(players, key=lambda own: not own.is_ours)
        }
        for player, other in zip(players, reversed(players), strict=True):
            games[other].receive(sent[player] or 0)
    losers = losers or [player for player in players if games[player].over]
    for player in players:
        player.wins += len(losers) == 1 and player not in losers


def wilson(rate: float, count: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a `rate` that was seen in `count` trials."""
    spread = NormalDist().inv_cdf(0.975) ** 2 / count
    centre, half = rate + spread / 2, math.sqrt(spread * (rate * (1 - rate) + spread / 4))
    return max(0, (centre - half) / (1 + spread)), min(1, (centre + half) / (1 + spread))


@click.command()
@click.argument("first")
@click.argument("second")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="That of the first game.")
@click.option(
    "--pieces",
    type=click.IntRange(1),
    default=2000,
    show_default=True,
    help="After this many each, it is a draw.",
)
@click.option(
    "--timeout", type=float, default=10, show_default=True, help="Seconds for a child to answer."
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
    """Play two bots against each other, with garbage.

    Each is "minokit", or the command of a bot that speaks the Tetris Bot Protocol. The result is
    the first one's win rate, in which a draw is half a win, with its 95% interval.

    For example: minokit match minokit ./cold-clear-2 --games 20
    """
    options = {"ms": ms} if nodes is None else {"nodes": nodes}
    own = {"weights": mk.search.load_weights(weights) if weights else None}
    players = [_Player(command, ms, timeout, options | own) for command in (first, second)]
    with ExitStack() as stack:
        # A child has a session of its own, so it would not hear of these.
        for name in {"SIGTERM", "SIGHUP"} & vars(signal).keys():
            before = signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
            stack.callback(signal.signal, getattr(signal, name), before)
        for player in players:
            stack.callback(player.close)
        bar = stack.enter_context(progress("Playing", games))
        for number in range(games):
            _play(players, rules[1] if rules else mk.Rules(), seed + number, pieces)
            bar.update(1)
    draws = games - sum(player.wins for player in players)
    low, high = wilson(rate := (players[0].wins + draws / 2) / games, games)
    sides = [
        {
            "name": own.name,
            "wins": own.wins,
            "forfeits": own.forfeits,
            "attack_per_piece": own.attack / max(own.pieces, 1),
        }
        for own in players
    ]
    if as_json:
        return print_json(
            {"bots": sides, "draws": draws, "win_rate": rate, "interval": [low, high]}
        )
    for player, side in zip(players, sides, strict=True):
        counts = f"{player.wins} wins, {player.forfeits} forfeits"
        click.echo(f"{inert(player.name)}: {counts}, {side['attack_per_piece']:.2f} attack a piece")
    click.echo(f"{draws} draws. The first won {rate:.1%} (95% interval: {low:.1%} to {high:.1%}).")
