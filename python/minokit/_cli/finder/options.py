"""The options of the finder's commands, under solution-finder's names as well as minokit's."""

from typing import Any

import click

from minokit._cli.comment_options import SWITCHES
from minokit._cli.files import INPUT, OUTPUT
from minokit._cli.finder.spelling import Switch
from minokit._cli.inputs import rules_option
from minokit._cli.output import json_option
from minokit._cli.ranges import Range
from minokit._cli.replays import Decorator, Function

_DROPS = {"soft": "soft", "softdrop": "soft", "hard": "hard", "harddrop": "hard"}
_DROPS |= {"180": "180", "softdrop180": "180"}
_DROPS |= {f"t{gap}soft{end}": "t-softdrop" for gap in ("", "-", "_") for end in ("", "drop")}
_SPIN_DROPS = {"tsz": "tsz", "tspin0": "tsz", "tsm": "tsm", "tspinm": "tsm"}
_SPIN_DROPS |= {"tss": "tss", "tspin1": "tss", "tsd": "tsd", "tspin2": "tsd"}
_SPIN_DROPS |= {"tst": "tst", "tspin3": "tst"}

_COLOURS = {"cyan": "I", "blue": "J", "orange": "L", "yellow": "O"}
_COLOURS |= {"green": "S", "purple": "T", "red": "Z"}
_COLOURS |= {name[:2]: kind for name, kind in _COLOURS.items()}
_COLOURS |= {kind.lower(): kind for kind in _COLOURS.values()}
_COLOURS |= dict.fromkeys(["x", "g", "gray", "grey"], "X") | {"none": ""}

_MODES = {name: name for name in ("normal", "quad", "quad-end", "tsm", "tss", "tsd", "tst", "b2b")}
_MODES |= {"tetris": "quad", "tetris-end": "quad-end", "tetrisend": "quad-end"}
_MODES |= dict.fromkeys(["any", "any-tspin", "anytspin", "tspinm"], "tsm")
_MODES |= {"tspin1": "tss", "tspin2": "tsd", "tspin3": "tst"}
_MODES |= {
    f"{rows}{word}{ending}": f"{rows}l" + ending * (rows > 1)
    for ending in ("", "-or-pc")
    for rows in range(1, 5)
    for word in ("l", "line", "lines")
}


class _Word(click.ParamType):  # type: ignore[type-arg]
    """One of a few values, each of which has several spellings."""

    def __init__(self, name: str, spellings: dict[str, Any]) -> None:
        self.name, self._spellings = name, spellings

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return param.metavar or self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if (word := str(value).strip().lower()) not in self._spellings:
            self.fail(f"{value!r:.40} is not one of {self.name.replace('|', ', ')}", param, ctx)
        return self._spellings[word]


class _Colours(_Word):
    """A colour's name, or the letters of several. It converts to their letters."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        letters = str(value).strip().upper()
        is_several = letters.lower() not in _COLOURS and letters and {*letters} <= {*"IJLOSTZX"}
        return letters if is_several else super().convert(value, param, ctx)


_SWITCH = _Word("yes|no", SWITCHES)
_COLOUR = _Colours("I|J|L|O|S|T|Z|X|none", _COLOURS)


def switch(*names: str, help: str) -> Decorator:
    return click.option(*names, cls=Switch, type=_SWITCH, help=help)


def word(*names: str, choices: dict[str, str], help: str) -> Decorator:
    """Return an option that takes any key of `choices`, and gives its value."""
    return click.option(
        *names, type=_Word("|".join(dict.fromkeys(choices.values())), choices), help=help
    )


def output(default: str) -> Decorator:
    words = f"Where to write solution-finder's files, or - to print the last.  [default: {default}]"
    return click.option("--output-base", "-o", metavar="PATH", help=words)


def form(*names: str, has_csv: bool = True) -> Decorator:
    choices = {"html": "html", "link": "html"} | ({"csv": "csv"} if has_csv else {})
    words = "The format of solution-finder's files." + " For a table, use --csv." * (not has_csv)
    return word("form", "--format", *names, choices=choices, help=f"{words}  [default: html]")


split = switch(
    "--split", "-s", help="Whether those files' fumens have a page for each piece.  [default: no]"
)


def minimal(builds: str) -> Decorator:
    def decorate(command: Function) -> Function:
        words = "The most seconds that --minimal may spend."
        seconds = Range(0, 10**9, is_whole=False)
        command = click.option("--seconds", type=seconds, default=30, help=words)(command)
        words = f"List only the fewest {builds} that cover the same queues, with a running total."
        return click.option("--minimal", is_flag=True, help=words)(command)

    return decorate


def colour(*names: str, help: str) -> Decorator:
    return click.option(*names, type=_COLOUR, metavar="COLOUR", help=help)


def rows(*names: str, help: str, least: int = 1) -> Decorator:
    return click.option(*names, type=Range(least, 64), help=help)


def hold(command: Function) -> Function:
    command = click.option("--no-hold", is_flag=True, help="The same as --hold no.")(command)
    return switch("--hold", "-H", help="Whether hold may be used.  [default: yes]")(command)


def page(command: Function) -> Function:
    words = "Which page of the fumen to use, counting from 1.  [default: 1]"
    return click.option("--page", "-P", type=Range(1), help=words)(command)


def mode(command: Function) -> Function:
    modes = _Word("|".join(dict.fromkeys(_MODES.values())), _MODES)
    words = (
        "What else must happen while a build is played. normal: nothing. quad: a clear of four "
        "rows. quad-end: the same, by the last piece. tsm: a T-spin that clears a row, which may "
        "be a mini. tss, tsd, tst: a full T-spin that clears at least one, two or three rows. "
        "b2b: every clear is of four rows or a spin. 1l to 4l: every clear is of at least that "
        "many rows, or with -or-pc is a perfect clear."
    )
    return click.option("--mode", "-M", type=modes, metavar="MODE", default="normal", help=words)(
        command
    )


def shared(command: Function) -> Function:
    """Add the options that every command has."""
    has_spins = command.__name__ in ("percent", "path", "cover")
    spellings = _DROPS | (_SPIN_DROPS if has_spins else {})
    drops = _Word("|".join(dict.fromkeys(spellings.values())), spellings)
    spins = " tsz, tsm, tss, tsd, tst: the same, and each T must spin, clearing anything, "
    spins += "a row, or with a full spin one, two or three rows."
    options: list[Decorator] = [
        click.argument("positions", nargs=-1, metavar="[POSITION]"),
        click.option(
            "--fumen",
            "--tetfu",
            "-t",
            "fumens",
            multiple=True,
            metavar="FUMEN",
            help="Another way to give POSITION.",
        ),
        click.option("--field-path", "-fp", type=INPUT, help="Read POSITION from this file."),
        click.option(
            "--patterns",
            "-p",
            multiple=True,
            metavar="PATTERN|FILE",
            help="The queues to try, as a pattern. For example, T,*p4 is a T followed by any "
            "four different pieces. Give it again to add more queues.",
        ),
        click.option("--patterns-path", "-pp", type=INPUT, help="Read the pattern from this file."),
        click.option(
            "--drop",
            "-d",
            type=drops,
            metavar="MOVES",
            help="The moves that pieces may make. soft: any shifts, drops and quarter turns. "
            "hard: no drop but the final hard drop. 180: as soft, with 180-degree turns too. "
            "t-softdrop: as soft for the T, and as hard for the rest."
            + spins * has_spins
            + "  [default: soft]",
        ),
        click.option(
            "--kicks",
            "-K",
            metavar="NAME|FILE",
            help="The kick table, which says how a piece may shift as it turns: srs, @jstris180, "
            "@tetrio180, @nokicks, @NAME for kicks/NAME.properties, or the path of a kick file.",
        ),
        rules_option,
        click.option(
            "--threads",
            "-th",
            type=Range(-1, 2**31),
            default=0,
            show_default=False,
            help="The number of threads to use.  [default: one for each core]",
        ),
        click.option("--show", type=Range(0), default=12, help="Draw at most this many boards."),
        json_option,
        click.option("--csv", type=OUTPUT, help="Also write the results as a table to this file."),
        click.option("--html", type=OUTPUT, help="Also write a web page of pictures to this file."),
        click.option(
            "--log-path",
            "-lp",
            metavar="FILE",
            help="Where to write the result in solution-finder's words.  "
            "[default: output/last_output.txt]",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command
