"""The arguments that commands share: rules and positions."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import click

import minokit as mk
from minokit import _files, _native, _pasted
from minokit._cli import replays
from minokit._cli.output import note
from minokit._cli.ranges import Range
from minokit._cli.replays import Selection
from minokit.fumen import Page

_F = TypeVar("_F", bound=Callable[..., object])
NamedRules = tuple[str, mk.Rules]

POSITION = """POSITION can be a fumen (a string such as v115@..., in which players share boards), a
link to a fumen, or the rows of a board with slashes between them. It can also be a file that holds
one of those, a replay file from minokit or TETR.IO, or - to read standard input."""


class RulesType(click.ParamType):  # type: ignore[type-arg]
    """An argument that is a preset's name or a rules file's path. It converts to (name, rules)."""

    name = "name|file"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> NamedRules:
        is_path = os.path.exists(value) or "." in value or os.path.basename(value) != value
        try:
            if is_path and value.lower() not in mk.Rules.presets():
                return os.path.basename(value), mk.Rules.load(value)
            return value.lower(), mk.Rules(value)
        except OSError as error:
            self.fail(f"cannot read {value}: {error.strerror}", param, ctx)
        except ValueError as error:
            self.fail(str(error), param, ctx)


def rules_option(command: _F) -> _F:
    presets = ", ".join(mk.Rules.presets())
    words = f"The rules: a rules file, or one of the presets {presets}.  [default: guideline]"
    return click.option("--rules", type=RulesType(), help=words)(command)


def page_option(default: str) -> Callable[[_F], _F]:
    words = (
        f"Which page of a fumen or move of a replay to use, counting from 1.  [default: {default}]"
    )
    return click.option("--page", type=Range(1), metavar="N", help=words)


def threads_option(default: int) -> Callable[[_F], _F]:
    return click.option(
        "--threads",
        type=Range(1, 2**31),
        default=default,
        show_default=True,
        help="The number of threads to use.",
    )


def piped_position() -> str | None:
    """Return "-", which stands for standard input, or `None` if standard input is a terminal."""
    return "-" if sys.stdin and not sys.stdin.isatty() else None


def names_a_file(argument: str) -> bool:
    """Whether `argument`, which could also be typed rows or pieces, is the path of a file."""
    # Windows drops the dots at the end of a name, so that a row of empty cells would be a folder.
    return os.path.exists(argument) and not (sys.platform == "win32" and argument.endswith("."))


def position_text(position: str) -> tuple[str, str]:
    """Return the name of a position's file, which is empty if it was typed, and its text."""
    if position == "-" or names_a_file(position):
        name = "standard input" if position == "-" else position
        with replays.reading(name):
            return name, _read(position)
    # Bytes of an argument that are not valid text arrive as lone surrogates.
    typed = position.encode(errors="replace").decode()
    if not typed.strip():
        raise click.ClickException("the position is empty")
    return "", typed


def read_position(
    position: str | None, rules: NamedRules | None, page: int | None, selection: Selection
) -> list[Page]:
    """Return the pages of a position, or only the one numbered `page`.

    A `position` of `None` gives an empty board.
    """
    return pages_of(
        ("", None) if position is None else position_text(position), rules, page, selection
    )


def pages_of(
    source: tuple[str, str | None], rules: NamedRules | None, page: int | None, selection: Selection
) -> list[Page]:
    """Return `read_position` of what `position_text` has given."""
    (name, text), given_rules = source, rules[1] if rules else None
    if name:
        with replays.reading(name):
            pages = _parse(name, text, given_rules, selection)
    else:
        try:
            pages = _parse("", text, given_rules, selection)
        except ValueError as error:
            if text is None or _native._is_fumen(text, given_rules or mk.Rules()):
                raise
            message = f"{text[:60]!r} is no file and no fumen, and as a board: {error}"
            raise click.ClickException(message) from None
    if page and page > len(pages):
        raise click.BadParameter(
            f"the last page is {len(pages)}, not {page}", param_hint="'--page'"
        )
    return pages[page - 1 : page] if page else pages


def _read(position: str) -> str:
    if position != "-":
        return _files.read_text(position, _native._MAX_REPLAY)
    # A program that runs the command in its own process may give it text that is in no file.
    with suppress(AttributeError, io.UnsupportedOperation):
        _files.before_use.get()(sys.stdin.fileno(), False)
    return _files.text_of(sys.stdin.buffer if sys.stdin else io.BytesIO(), _native._MAX_REPLAY)


def _parse(name: str, text: str | None, rules: mk.Rules | None, selection: Selection) -> list[Page]:
    if text is not None and replays.is_replay(name, text):
        return _pages_of_replay(name, text, rules, selection)
    rules = rules or mk.Rules()
    pages = [Page(mk.Board(rules))] if text is None else _pasted.pages_of(text, rules)
    if selection != Selection():
        raise click.UsageError(
            "--round and --player are for a replay, and this position is not one"
        )
    return pages


def _pages_of_replay(
    name: str, text: str, rules: mk.Rules | None, selection: Selection
) -> list[Page]:
    game, *others = selection.among(replays.games_in(name, text))
    if rules and rules._corrected() != game.replay.rules._corrected():
        raise mk.RulesError("a replay has rules of its own; leave out --rules")
    if others:
        note(
            f"this is round {game.round + 1}, player {game.player + 1} ({game.name:.40}); "
            "--round and --player choose another"
        )
    replays.warn_of_differences(name, [game])
    return mk.fumen.from_game(game.replay)
