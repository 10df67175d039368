"""The commands that open a window."""

from collections.abc import Callable
from pathlib import Path

import click

import minokit as mk
from minokit import demo
from minokit._checks import number
from minokit._cli.inputs import NamedRules, page_option, read_position, rules_option
from minokit._cli.replays import (
    Selection,
    load_games,
    reading,
    selection_options,
    warn_of_differences,
)
from minokit.demo._drills import DRILLS
from minokit.demo._modes import MODES
from minokit.demo._setup import Setup

_MODES = (*MODES, "versus", "watch", "sandbox")


@click.command()
@click.argument("position", required=False)
@click.option(
    "--mode",
    type=click.Choice([*_MODES, "drills"], case_sensitive=False),
    help="What to play.  [default: marathon, or sandbox for a position]",
)
@rules_option
@page_option("1")
@selection_options()
@click.option("--seed", type=int, help="Deal the same pieces every time.")
@click.option("--queue", metavar="PIECES", help="Deal these pieces first, such as TIL3O.")
@click.option(
    "--drill",
    type=click.Choice(list(DRILLS), case_sensitive=False),
    help="Open a drill, which has rules and pieces of its own.",
)
@click.option(
    "--speed", type=float, help="The bot's pieces a second, from 0.1 to 30. It is remembered."
)
def play(
    position: str | None,
    mode: str | None,
    rules: NamedRules | None,
    page: int | None,
    selection: Selection,
    seed: int | None,
    queue: str | None,
    drill: str | None,
    speed: float | None,
) -> None:
    """Play in a window. With no option, it opens on the menu.

    POSITION is anything that `minokit show` takes. A quiz in it gives the pieces too.

    For example: minokit play --mode sprint --rules tetrio
    """
    setup = None
    if speed is not None:
        _check("--speed", lambda: number("it", speed, 0.1, 30))
    if mode in _MODES or any(
        given is not None for given in (position, rules, page, *selection, seed, queue)
    ):
        if drill or mode == "drills":
            raise click.UsageError("drills have their own mode, rules and pieces")
        setup = Setup(*rules or ("guideline", mk.Rules()), seed, queue)
        if position is not None or page or selection != Selection():
            setup = setup.starting_from(read_position(position, rules, page, selection)[0])
            mode = mode or "sandbox"
        _check("--seed", lambda: mk.Game(setup.rules, seed=seed))
        _check("--queue", lambda: mk.Game(setup.rules, queue=queue))
    mode = mode or ("drills" if drill else "marathon" if setup else None)
    _show(lambda: demo._play(setup, mode, drill, speed))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@selection_options(players="both")
def replay(file: Path, selection: Selection) -> None:
    """Watch a saved game in a window: minokit's own, or a .ttr or .ttrm file of TETR.IO's.

    For example: minokit replay match.ttrm --round 2
    """
    with reading(file):
        games = load_games(file)
        first = selection.among(games)[0]
        games = selection._replace(round=None).among(games)
    warn_of_differences(file, games)
    try:
        _show(lambda: demo._watch(games, first.round, file.stem))
    # Loading checks only the file's structure. Its inputs are checked when the viewer reads them.
    except mk.ParseError as error:
        raise click.ClickException(f"{file}: {error}") from None


def _check(option: str, attempt: Callable[[], object]) -> None:
    try:
        attempt()
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint=f"'{option}'") from None


def _show(window: Callable[[], mk.Game | None]) -> None:
    try:
        game = window()
    except demo._NoWindowError as error:
        raise click.ClickException(str(error)) from None
    if game:
        click.echo(f"lines {game.lines}, score {game.score}, seed {game.seed}")
