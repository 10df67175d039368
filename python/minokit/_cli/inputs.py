"""The arguments that commands share: rules and positions."""

import io
import os
import sys
from collections.abc import Sized
from contextlib import nullcontext, suppress
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

import minokit as mk
from minokit import _files, _loading, _native, _pasted
from minokit._cli import replays
from minokit._cli.both_boards import Moment, moments_of
from minokit._cli.output import note
from minokit._cli.ranges import Range
from minokit._cli.replays import Decorator, Function, Selection, selection_options
from minokit.fumen import Page

NamedRules = tuple[str, mk.Rules]

POSITION = """POSITION can be a fumen (a string such as v115@..., in which players share boards), a
link to a fumen, or the rows of a board with slashes between them. It can also be a file that holds
one of those, a replay or match from minokit, TETR.IO or Jstris, or - to read standard input."""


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


rules_option = click.option(
    "--rules",
    type=RulesType(),
    help=f"The rules: a rules file, or one of the presets {', '.join(mk.Rules.presets())}.  "
    "[default: guideline]",
)


def threads_option(default: int) -> Decorator:
    words = "The number of threads to use."
    return click.option("--threads", type=Range(1, 2**31), default=default, help=words)


def reader_options(pages: str) -> Decorator:
    """Return a decorator that gives a command a `reader`. `pages` is --page's default."""
    words = "Which page of a fumen or move of a replay to use, counting from 1."

    def decorate(command: Function) -> Function:
        @rules_option
        @click.option("--page", type=Range(1), help=f"{words}  [default: {pages}]")
        @selection_options(players="1" if pages == "1" else "1, or both in a saved match")
        @wraps(command)
        def with_reader(rules: Any, page: int | None, selection: Selection, **others: Any) -> None:
            command(reader=Reader(rules, page, selection), **others)

        return with_reader

    return decorate


def position_text(position: str) -> tuple[str, str]:
    """Return the name of a position's file, which is empty if it was typed, and its text."""
    # Windows drops the dots at the end of a name, so that a row of empty cells would be a folder.
    is_file = os.path.exists(position) and not (sys.platform == "win32" and position.endswith("."))
    if position == "-" or is_file:
        name = "standard input" if position == "-" else position
        with replays.reading(name):
            return name, _read(position)
    # Bytes of an argument that are not valid text arrive as lone surrogates.
    typed = position.encode(errors="replace").decode()
    if not typed.strip():
        raise click.ClickException("the position is empty")
    return "", typed


class Reader(NamedTuple):
    """The options that say how to read a position."""

    rules: NamedRules | None = None
    page: int | None = None
    selection: Selection = Selection()

    def pages(self, position: str | None) -> list[Page]:
        """Return the pages of `position` that the options ask for. `None` is an empty board."""
        return self.pages_of(*(("", None) if position is None else position_text(position)))

    def pages_of(self, name: str, text: str | None) -> list[Page]:
        """Return the pages that the options ask for, of a name and text from `position_text`."""
        return self.read(name, text)[0]

    def read(self, name: str, text: str | None) -> tuple[list[Page], mk.Replay | None]:
        """Return what `pages_of` does, and the replay if they are the moves of one."""
        try:
            with replays.reading(name) if name else nullcontext():
                pages, replay = self._parse(name, text)
        except ValueError as error:
            if text is None or _native._is_fumen(text, rules_of(self.rules)):
                raise
            message = f"{text[:60]!r} is no file and no fumen, and as a board: {error}"
            raise click.ClickException(message) from None
        return [pages[self.index_in(pages)]] if self.page else pages, replay

    def games_of(self, name: str, text: str) -> list[mk.tetrio.Recording]:
        """Return every game that the options ask for, of a text that must be a replay."""
        if self.page or not _loading.is_replay(name, text):
            raise click.UsageError("a web page plays whole replays; for a position, use --to svg")
        with replays.reading(name or "the replay"):
            games = self._games_in(name, text)
        replays.warn_of_differences(name, games)
        return games

    def moments_of(self, name: str, text: str) -> list[Moment] | None:
        """Return both boards at each page that is asked for, if `text` is one of minokit's matches.

        It is `None` for any other text, and if `--player` asks for one board.
        """
        if self.selection.player is not None or not _loading.is_match(text):
            return None
        with replays.reading(name or "the match"):
            moments = moments_of(self._games_in(name, text))
        return [moments[self.index_in(moments)]] if self.page else moments

    def index_in(self, pages: Sized) -> int:
        """Return the index of the page that `--page` asks for, or else of the first."""
        if self.page and self.page > len(pages):
            message = f"the last page is {len(pages)}, not {self.page}"
            raise click.BadParameter(message, param_hint="'--page'")
        return (self.page or 1) - 1

    def _parse(self, name: str, text: str | None) -> tuple[list[Page], mk.Replay | None]:
        rules = rules_of(self.rules)
        if text is None or not _loading.is_replay(name, text):
            if self.selection != Selection():
                words = "--round and --player are for a replay, and this position is not one"
                raise click.UsageError(words)
            return [Page(mk.Board(rules))] if text is None else _pasted.pages_of(text, rules), None
        game, *others = self._games_in(name, text)
        if others:
            which = f"round {game.round + 1}, player {game.player + 1} ({game.name:.40})"
            note(f"this is {which}; --round and --player choose another")
        replays.warn_of_differences(name, [game])
        return mk.fumen.from_game(game.replay), game.replay

    def _games_in(self, name: str, text: str) -> list[mk.tetrio.Recording]:
        games = self.selection.among(_loading.recordings_in(name, text))
        if self.rules and self.rules[1]._corrected() != games[0].replay.rules._corrected():
            raise mk.RulesError("a replay has rules of its own; leave out --rules")
        return games


def rules_of(named: NamedRules | None) -> mk.Rules:
    return named[1] if named else mk.Rules()


def read_pattern(path: str | Path) -> str:
    """Return the text of a file of pieces."""
    with replays.reading(path):
        # The line end marks it as a file, in which a comment takes all the rest of its line.
        return _files.read_text(path) + "\n"


def _read(position: str) -> str:
    if position != "-":
        return _files.read_text(position, _native._MAX_REPLAY)
    # A program that runs the command in its own process may give it text that is in no file.
    with suppress(AttributeError, io.UnsupportedOperation):
        _files.before_use.get()(sys.stdin.fileno(), False)
    return _files.text_of(sys.stdin.buffer if sys.stdin else io.BytesIO(), _native._MAX_REPLAY)
