"""The `minokit` command."""

import os
from collections.abc import Callable
from pathlib import Path

import click

import minokit as mk
from minokit import demo
from minokit._native import _backend
from minokit.demo._drills import DRILLS
from minokit.demo._modes import MODES
from minokit.demo._setup import Setup


class _RulesType(click.ParamType):  # type: ignore[type-arg]
    """A preset's name, or else the path of a rules file. It gives a name and the rules."""

    name = "name|file"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[str, mk.Rules]:
        is_path = os.path.exists(value) or "." in value or os.path.basename(value) != value
        try:
            if is_path and value.lower() not in mk.Rules.presets():
                return os.path.basename(value), mk.Rules.load(value)
            return value.lower(), mk.Rules(value)
        except OSError as error:
            self.fail(f"cannot read {value}: {error.strerror}", param, ctx)
        except ValueError as error:
            self.fail(str(error), param, ctx)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(mk.__version__, message=f"minokit %(version)s ({_backend()})")
def main() -> None:
    """An exact and fast engine for falling-block games."""


@main.command()
@click.option(
    "--mode",
    type=click.Choice([*MODES, "sandbox", "drills"], case_sensitive=False),
    help="What to play.  [default: marathon]",
)
@click.option(
    "--rules",
    type=_RulesType(),
    help=f"A rules file, or one of {', '.join(mk.Rules.presets())}.  [default: guideline]",
)
@click.option("--seed", type=int, help="Deal the same pieces every time.")
@click.option("--queue", metavar="PIECES", help="Deal these pieces first, such as TIL3O.")
@click.option(
    "--drill",
    type=click.Choice(list(DRILLS), case_sensitive=False),
    help="Open a drill, which has rules and pieces of its own.",
)
def play(
    mode: str | None,
    rules: tuple[str, mk.Rules] | None,
    seed: int | None,
    queue: str | None,
    drill: str | None,
) -> None:
    """Play in a window. With no option, it opens on the menu.

    For example: minokit play --mode sprint --rules tetrio
    """
    setup = None
    if mode in (*MODES, "sandbox") or (rules, seed, queue) != (None, None, None):
        if drill or mode == "drills":
            raise click.UsageError("drills have their own mode, rules and pieces")
        setup = Setup(*rules or ("guideline", mk.Rules()), seed, queue)
        _check("--seed", lambda: mk.Game(setup.rules, seed=seed))
        _check("--queue", lambda: mk.Game(setup.rules, queue=queue))
    mode = mode or ("drills" if drill else "marathon" if setup else None)
    _show(lambda: demo._play(setup, mode, drill))


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def replay(file: Path) -> None:
    """Watch a saved game in a window.

    For example: minokit replay sprint.json
    """
    try:
        recording = mk.Replay.load(file)
    except OSError as error:
        raise click.ClickException(f"cannot read {file}: {error.strerror}") from None
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    try:
        _show(lambda: demo._watch(recording, file.stem))
    # Loading checks the file's form. Its inputs are checked when they are listed.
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
