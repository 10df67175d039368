"""Test the bot's play, and time the placements that can be reached in time.

See docs/performance.md.
"""

import shlex
import statistics
import time
from pathlib import Path
from typing import Any

import click

import minokit as mk
from compare import FILE


@click.group(help=__doc__)
def main() -> None:
    pass


def mean_of(values: list[int], decimals: int) -> str:
    """Return the mean of `values` with its 95% interval, and their range."""
    mean, margin = statistics.mean(values), 1.96 * statistics.stdev(values) / len(values) ** 0.5
    spread = f"from {min(values):,} to {max(values):,}"
    return f"mean {mean:,.{decimals}f} ± {margin:,.{decimals}f}, {spread}"


@main.command()
@click.option("--rules", default="tetrio", show_default=True)
@click.option("--nodes", default=20_000, show_default=True)
@click.option("--pieces", default=10_000, show_default=True)
@click.option("--seeds", default=10, show_default=True)
def solo(rules: str, nodes: int, pieces: int, seeds: int) -> None:
    """Let the bot play alone, and print its attack and its time for each seed."""
    for seed in range(1, seeds + 1):
        game, attack, times = mk.Game(rules, seed=seed), 0, list[float]()
        bonus = game.rules.attack["perfect_clear"]
        perfect = 0
        while len(times) < pieces and not game.over:
            start = time.perf_counter()
            placement = mk.search.suggest(game, nodes=nodes)[0]
            times.append(1000 * (time.perf_counter() - start))
            lock = game.place(placement)
            attack, perfect = attack + lock.attack, perfect + bonus * lock.perfect_clear
        count = len(times)
        click.echo(
            f"seed {seed}: {count} pieces{', lost' * game.over}, "
            f"{attack / count:.3f} attack a piece, "
            f"{perfect / max(attack, 1):.0%} of it the bonus for perfect clears, "
            f"{sum(times) / count:.2f} ms a move and at most {max(times):.2f}"
        )


@main.command()
@click.option("--level", default=18, show_default=True)
@click.option("--taps", default=12.0, show_default=True)
@click.option("--ms", default=20.0, show_default=True)
@click.option("--seeds", type=click.IntRange(2), default=50, show_default=True)
@click.option("--first", default=1001, show_default=True, help="The first seed.")
def score(level: int, taps: float, ms: float, seeds: int, first: int) -> None:
    """Let the bot play `nes` in real time, up to its highest score, and print its scores."""
    rules = mk.Rules("nes", levels={"start": level})
    games, fours = [mk.Game(rules, seed=first + index) for index in range(seeds)], 0
    for game in games:
        while not game.over and game.score < rules.score["limit"]:
            if not (moves := mk.search.suggest(game, taps=taps, ms=ms)):
                game.advance(1000 / rules.timing["frame_rate"])
                continue
            before = game.lines
            for moment, method, arguments in game.schedule(moves[0], taps=taps):
                game.advance(max(0, moment - game.time))
                getattr(game, method)(*arguments)
            fours += game.lines - before == 4
    scores, lines = [game.score for game in games], sum(game.lines for game in games)
    click.echo(
        f"{mean_of(scores, 0)}; {scores.count(rules.score['limit'])} games at the limit; "
        f"{4 * fours / lines:.0%} of the lines four at a time"
    )


@main.command()
@click.option("--rows", default=100, show_default=True)
@click.option("--ms", default=50.0, show_default=True)
@click.option("--seeds", type=click.IntRange(2), default=100, show_default=True)
@click.option("--first", default=1001, show_default=True, help="The first seed.")
def cheese(rows: int, ms: float, seeds: int, first: int) -> None:
    """Let the bot dig through cheese, and print the pieces that it needs."""
    rules = mk.Rules(garbage={"cheese": rows})
    games = [mk.Game(rules, seed=first + index) for index in range(seeds)]
    for game in games:
        while not game.over:
            game.place(mk.search.suggest(game, ms=ms)[0])
    lost = sum(game.reason != "goal" for game in games)
    click.echo(f"{mean_of([game.pieces for game in games], 1)}; {lost} games lost")


@main.command()
@click.argument("rival")
@click.option("--ms", default=100.0, show_default=True)
@click.option("--games", default=20, show_default=True)
def blind(rival: str, ms: float, games: int) -> None:
    """Play the bot against RIVAL without showing it the garbage that waits.

    RIVAL is the command of a bot that cannot see that garbage, and that times its own moves.
    """

    def choose(position: mk.Position, _: mk.Position | None) -> mk.Piece:
        return mk.search.suggest(position.replace(incoming=0), ms=ms)[0]

    players: dict[str, Any] = {"minokit": choose, "rival": shlex.split(rival)}
    click.echo(mk.arena.play(players, "guideline", games=games, ms=0, pieces=600, workers=1))


@main.command()
@click.argument("boards", type=FILE)
@click.option("--taps", default=12.0, show_default=True)
def timed_placements(boards: Path, taps: float) -> None:
    """Time `placements(taps=...)`, with the hold, on each of BOARDS."""
    levels = {"nes": [0, 18, 29], "tgm": [0, 150, 500], "guideline": [1, 10, 20], "tetrio": [1]}
    click.echo("| Rules | Level | Reached | Median | 90th percentile | Slowest |")
    click.echo("| --- " * 6 + "|")
    for preset, level in ((name, level) for name in levels for level in levels[name]):
        rules = mk.Rules(preset, levels={"start": level}, timing={"first_fall": 0})
        times, reached, total = [], 0, 0
        for seed, line in enumerate(boards.read_text().split()):
            game = mk.Game(board=mk.Board.from_text(line, rules), seed=seed)
            start = time.perf_counter()
            reached += len(game.placements(taps=taps))
            times.append(1000 * (time.perf_counter() - start))
            total += len(game.placements())
        tenths = statistics.quantiles(times, n=10)
        click.echo(
            f"| `{preset}` | {level} | {reached / total:.0%} | {tenths[4]:.2f} ms "
            f"| {tenths[8]:.2f} ms | {max(times):.1f} ms |"
        )


if __name__ == "__main__":
    main()
