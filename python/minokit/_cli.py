"""The `minokit` command."""

import os

import click

import minokit as mk
from minokit._native import _backend


class _RulesType(click.ParamType):  # type: ignore[type-arg]
    """A preset's name, or else the path of a rules file."""

    name = "name|file"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> mk.Rules:
        is_path = os.path.exists(value) or "." in value or os.path.basename(value) != value
        try:
            if is_path and value.lower() not in mk.Rules.presets():
                return mk.Rules.load(value)
            return mk.Rules(value)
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
    "--rules",
    type=_RulesType(),
    default="guideline",
    show_default=True,
    help=f"A rules file, or one of {', '.join(mk.Rules.presets())}.",
)
@click.option("--seed", type=int, help="Deal the same pieces every time.")
def play(rules: mk.Rules, seed: int | None) -> None:
    """Play a game in a window.

    For example: minokit play --rules ultrastack
    """
    try:
        mk.Game(rules, seed=seed)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="'--seed'") from None
    from minokit.demo import _NoWindowError, _play

    try:
        game = _play(rules, seed)
    except _NoWindowError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"lines {game.lines}, score {game.score}, seed {game.seed}")
