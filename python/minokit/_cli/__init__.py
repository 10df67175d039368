"""The `minokit` command."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import click

import minokit as mk
from minokit import _files
from minokit._cli import bots, finder, play, positions, review, rules, solve
from minokit._cli.files import OverwriteCheck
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
        # Windows reports a write to a closed pipe as an invalid argument, with no file's name.
        is_unnamed = isinstance(error, OSError) and error.filename is None
        if sys.platform == "win32" and is_unnamed and error.args[:1] == (errno.EINVAL,):
            raise BrokenPipeError(errno.EPIPE, "") from None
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
    def main(self, *arguments: Any, **options: Any) -> Any:
        # The help or a fumen's comment may have characters that the terminal's encoding lacks.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        # On Windows, click would take the pattern *p4 for the names of files such as clip.mp4.
        options["windows_expand_args"] = False
        return super().main(*arguments, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if sys.platform == "win32":
            # Windows's shells leave it to the program to find the home folder.
            args = [os.path.expanduser(arg) if arg[:2] in ("~/", "~\\") else arg for arg in args]
        with _one_line_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        ctx.call_on_close(partial(_files.before_use.reset, _files.before_use.set(OverwriteCheck())))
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
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(mk.__version__, message=f"minokit %(version)s ({_backend()})")
def main() -> None:
    """An exact and fast engine for falling-block games.

    Each command has its own --help. Many take a fumen, which is a string that starts with v115@,
    in which players share boards.

    For example: minokit show v115@bhI8KeAgH
    """
