"""The options of the finder's commands, under solution-finder's names as well as minokit's."""

from typing import Any

import click

from minokit._cli.comment_options import SWITCHES
from minokit._cli.files import INPUT, OUTPUT
from minokit._cli.inputs import rules_option
from minokit._cli.output import json_option
from minokit._cli.ranges import Range
from minokit._cli.replays import Decorator, Function

_DROPS = {"soft": "soft", "softdrop": "soft", "hard": "hard", "harddrop": "hard"}
_DROPS |= {"180": "180", "softdrop180": "180"}
_DROPS |= {f"t{gap}soft{end}": "t-softdrop" for gap in ("", "-", "_") for end in ("", "drop")}

_COLOURS = {"cyan": "I", "blue": "J", "orange": "L", "yellow": "O"}
_COLOURS |= {"green": "S", "purple": "T", "red": "Z"}
_COLOURS |= {name[:2]: kind for name, kind in _COLOURS.items()}
_COLOURS |= {kind.lower(): kind for kind in _COLOURS.values()}
_COLOURS |= dict.fromkeys(["x", "g", "gray", "grey"], "X")

_MODES = {name: name for name in ("normal", "quad", "quad-end", "tsm", "tss", "tsd", "tst", "b2b")}
_MODES |= {"tetris": "quad", "tetris-end": "quad-end", "tetrisend": "quad-end"}
_MODES |= dict.fromkeys(["any", "any-tspin", "anytspin", "tspinm"], "tsm")
_MODES |= {"tspin1": "tss", "tspin2": "tsd", "tspin3": "tst"}

_WRITING = "--json, --csv FILE and --html FILE write the answer"
_LOG = {"-lp --log-path": "redirect the output to keep it"}
_OUTPUT = _LOG | {"-o --output-base": _WRITING}
_SPLIT = {"-s --split": "--json and --csv give each build as a glued fumen"}

# For each command, the options of solution-finder's that it lacks, with any advice.
_LACKING: dict[str, dict[str, str]] = {
    "percent": _LOG | {"-td --tree-depth": "name the first pieces in the pattern"},
    "path": _OUTPUT
    | _SPLIT
    | {"-f --format": _WRITING, "-L --max-layer": "--minimal gives the fewest solutions"}
    | dict.fromkeys(["-k --key", "-so --specified-only", "-r --reserved", "-cb --cached-bit"], ""),
    "cover": _OUTPUT
    | dict.fromkeys(["-s --sort", "-a --accum", "-sb --starting-b2b", "-P --priority"], "")
    | dict.fromkeys(["-l --last-sd", "-ms --max-softdrop", "-mc --max-clearline"], ""),
    "setup": _OUTPUT
    | _SPLIT
    | {"-fo --format": _WRITING}
    | dict.fromkeys(["-F --free", "-e --exclude", "-op --operate", "-np --n-pieces"], ""),
    "spin": _OUTPUT
    | _SPLIT
    | {"-fo --format": _WRITING, "-f --filter": "every build that is listed can be played"}
    | dict.fromkeys(
        ["-fb --fill-bottom", "-ft --fill-top", "-l --field-height"], "--height limits the rows"
    )
    | dict.fromkeys(["-r --roof", "-mr --max-roof"], ""),
    "ren": _OUTPUT,
}


class _Word(click.ParamType):  # type: ignore[type-arg]
    """One of a few values, each of which has several spellings."""

    def __init__(self, name: str, spellings: dict[str, Any]) -> None:
        self.name, self._spellings = name, spellings

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if (word := str(value).strip().lower()) not in self._spellings:
            self.fail(f"{value!r:.40} is not one of {self.name.replace('|', ', ')}", param, ctx)
        return self._spellings[word]


_SWITCH = _Word("yes|no", SWITCHES)
_COLOUR = _Word("I|J|L|O|S|T|Z|X", _COLOURS)


def switch(*names: str, help: str) -> Decorator:
    """Return an option that takes yes or no. With neither, it says yes."""
    return click.option(
        *names, type=_SWITCH, is_flag=False, flag_value="yes", default=None, help=help
    )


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
        "b2b: every clear is of four rows or a spin."
    )
    return click.option("--mode", "-M", type=modes, default="normal", help=words)(command)


def _lacking(flags: str, advice: str) -> Decorator:
    def refuse(context: click.Context, _: click.Parameter, values: tuple[str, ...]) -> None:
        if values:
            names = "{} ({})".format(*flags.split())
            words = f"minokit finder {context.info_name} lacks solution-finder's {names}"
            raise click.UsageError(f"{words}; {advice}" if advice else words)

    return click.option(
        *flags.split(),
        "lacking_" + flags.split()[1].strip("-").replace("-", "_"),
        multiple=True,
        is_flag=False,
        flag_value="yes",
        hidden=True,
        expose_value=False,
        is_eager=True,
        callback=refuse,
    )


def shared(command: Function) -> Function:
    """Add the options that every command has, and refuse solution-finder's that it lacks."""
    drops = _Word("soft|hard|180|t-softdrop", _DROPS)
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
            metavar="PATTERN|FILE",
            help="The queues to try, as a pattern. For example, T,*p4 is a T followed by any "
            "four different pieces.",
        ),
        click.option("--patterns-path", "-pp", type=INPUT, help="Read the pattern from this file."),
        click.option(
            "--drop",
            "-d",
            type=drops,
            help="The moves that pieces may make. soft: any shifts, drops and quarter turns. "
            "hard: no drop but the final hard drop. 180: as soft, with 180-degree turns too. "
            "t-softdrop: as soft for the T, and as hard for the rest.  [default: soft]",
        ),
        click.option(
            "--kicks",
            "-K",
            metavar="NAME|FILE",
            help="The kick table, which says how a piece may shift as it turns: srs, @jstris180, "
            "@NAME for the file kicks/NAME.properties, or the path of a kick file.",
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
        *(_lacking(flags, advice) for flags, advice in _LACKING[command.__name__].items()),
    ]
    for option in reversed(options):
        command = option(command)
    return command
