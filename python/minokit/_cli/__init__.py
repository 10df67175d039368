"""The `minokit` command."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

import minokit as mk
from minokit._cli import bots, finder, play, positions, review, rules, solve
from minokit._native import _backend
from minokit.draw._scene import inert


@contextmanager
def _one_line_errors() -> Iterator[None]:
    """Report a user's mistake as one line and an exit status, and Ctrl-C as a status alone."""
    try:
        yield
    except KeyboardInterrupt:
        raise click.exceptions.Exit(130) from None
    # click ends quietly on a closed pipe, and shows the help if there is no command.
    except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
        raise
    except (click.ClickException, ValueError, OSError, ImportError) as error:
        if isinstance(error, click.ClickException):
            message = error.format_message()
        elif isinstance(error, OSError) and error.filename is not None:
            message = f"{error.filename}: {error.strerror}"
        else:
            message = str(error)
        short = click.ClickException(inert(" ".join(map(str.strip, message.splitlines()))))
        short.exit_code = getattr(error, "exit_code", 1)  # type: ignore[misc]
        raise short from None


class _Group(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _one_line_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # A fumen's comment may have characters that the terminal's encoding cannot write.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        with _one_line_errors():
            return super().invoke(ctx)


@click.group(
    cls=_Group,
    commands=[
        play.play,
        play.replay,
        review.review,
        positions.show,
        positions.placements,
        positions.convert,
        positions.perft,
        rules.rules,
        solve.solve,
        finder.finder,
        bots.bot,
        bots.match,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(mk.__version__, message=f"minokit %(version)s ({_backend()})")
def main() -> None:
    """An exact and fast engine for falling-block games.

    For example: minokit show v115@bhI8KeAgH
    """
