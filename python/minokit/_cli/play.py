"""The commands that open a window."""

from collections.abc import Callable
from contextvars import Context
from functools import partial
from pathlib import Path
from typing import Any

import click

import minokit as mk
from minokit import _loading, demo
from minokit._cli.files import INPUT
from minokit._cli.inputs import Reader, position_text, reader_options
from minokit._cli.output import warn
from minokit._cli.ranges import Range
from minokit._cli.replays import (
    Decorator,
    Selection,
    reading,
    selection_options,
    warn_of_differences,
)
from minokit.demo._drills import DRILLS
from minokit.demo._levels import LEVELS
from minokit.demo._modes import MODES
from minokit.demo._setup import MIXABLE, Setup

_MODES = (*MODES, "versus", "watch", "sandbox")


def _mix_option(option: Any, words: str) -> Decorator:
    choices = mk.Rules.choices(option)
    return click.option(
        f"--{option.replace('_', '-')}",
        type=click.Choice(choices, case_sensitive=False),
        metavar="NAME",
        help=f"{words}, in place of the rules' own: {', '.join(choices)}.",
    )


@click.command()
@click.argument("position", required=False)
@click.option(
    "--mode",
    type=click.Choice([*_MODES, "drills"], case_sensitive=False),
    help="What to play.  [default: marathon, or sandbox for a position]",
)
@reader_options("1")
@_mix_option("rotation", "The rotation system")
@_mix_option("half_turn", "The kicks of a 180° turn")
@_mix_option("spin", "The rule that says what counts as a spin")
@click.option(
    "--pieces",
    metavar="KINDS",
    help="The kinds of piece to deal. IJLOSTZI3L3 adds the two three-mino pieces.",
)
@click.option("--level", type=int, metavar="N", help="The level to start at.")
@click.option("--seed", type=int, help="A number that makes every game deal the same pieces.")
@click.option("--queue", metavar="PIECES", help="Deal these pieces first, such as TIL3O.")
@click.option(
    "--drill",
    type=click.Choice(list(DRILLS), case_sensitive=False),
    help="Open a drill, which is an exercise with rules and pieces of its own.",
)
@click.option(
    "--speed",
    type=Range(0.1, 30, is_whole=False),
    help="How many pieces the bot plays a second, from 0.1 to 30. It is remembered.",
)
@click.option(
    "--bot-level",
    type=click.Choice(list(LEVELS), case_sensitive=False),
    help="How well the bot plays. It is remembered.",
)
def play(
    position: str | None,
    mode: str | None,
    reader: Reader,
    seed: int | None,
    queue: str | None,
    drill: str | None,
    speed: float | None,
    bot_level: str | None,
    **mix: str | int | None,
) -> None:
    """Play in a window. With no option, it opens on the menu.

    POSITION is a board to start on, in any form that `minokit show` takes. If it is a fumen that
    names pieces, those are dealt first. In a replay, --page chooses a move to try again.

    For example: minokit play --mode sprint --rules tetrio
    """
    setup, mix = None, {name: mix[name] for name in MIXABLE if mix[name] is not None}
    if mode in _MODES or mix or (position, seed, queue, reader) != (None, None, None, Reader()):
        if drill or mode == "drills":
            raise click.UsageError("drills have their own mode, rules and pieces")
        setup = Setup(*reader.rules or ("guideline", mk.Rules()), seed, queue, mix=mix)
        if position is not None or reader.page or reader.selection != Selection():
            source = ("", None) if position is None else position_text(position)
            pages, replay = reader._replace(page=None).read(*source)
            setup = setup.starting_from(pages, reader.index_in(pages), replay)
            mode = mode or "sandbox"
        try:
            mixed = setup.rules
        except ValueError as error:
            raise click.UsageError(f"these rules cannot be mixed: {error}") from None
        _check("--seed", lambda: mk.Game(mixed, seed=seed))
        _check("--queue", lambda: mk.Game(mixed, queue=queue))
        _check("POSITION", partial(setup.mixed, mix))
    mode = mode or ("drills" if drill else "marathon" if setup else None)
    _show(lambda: demo._play(setup, mode, drill, speed, bot_level))


@click.command()
@click.argument("file", type=INPUT)
@selection_options(players="both")
def replay(file: Path, selection: Selection) -> None:
    """Watch a saved game in a window.

    FILE is one of minokit's own replays or matches, a replay from TETR.IO or Jstris, or a folder of
    those, whose games are shown as rounds.

    For example: minokit replay match.ttrm --round 2
    """
    games = _loading.recordings_at(str(file), warn) if file.is_dir() else []
    with reading(file):
        games = games or _loading.recordings_in_file(str(file))
        first = selection.among(games)[0]
        games = selection._replace(round=None).among(games)
    warn_of_differences(file, [] if file.is_dir() else games)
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
    # The demo reads and rewrites its own settings, so it runs outside the overwrite check.
    if game := Context().run(window):
        click.echo(f"lines {game.lines}, score {game.score}, seed {game.seed}")
