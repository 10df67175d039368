"""The options that users of solution-finder keep in a fumen's comment, as in `4 -p T,*p4 -H no`."""

import re
from dataclasses import dataclass, field

import click

from minokit._cli.output import note

SWITCHES = {"use": True, "yes": True, "y": True, "true": True, "on": True}
SWITCHES |= {"avoid": False, "no": False, "n": False, "false": False, "off": False}

# For each of these options, the values that ask for what minokit does anyway.
_USUAL = {
    ("-d", "--drop"): ("soft", "softdrop"),
    ("-K", "--kicks"): ("srs", "@srs", "+srs"),
}

# These options change only how solution-finder runs, or what it prints.
HARMLESS = ("-th", "--threads", "-td", "--tree-depth", "-fc", "--failed-count", "-f", "--format")

_OPTION = re.compile(r"--?[A-Za-z][A-Za-z-]*")


@dataclass
class CommentOptions:
    """What a comment asks for. `others` are words that look like options, but cannot be used."""

    lines: int | None = None
    pattern: str | None = None
    hold: bool | None = None
    others: list[str] = field(default_factory=list)


def options_in(comment: str) -> list[tuple[str, str]]:
    """Return the flag and the value of each option. Like solution-finder, it skips stray words.

    A leading number is the value of `--lines`. If it may be prose, it is returned as a bare flag.
    """
    options, words = [], comment.split()
    if words and re.fullmatch(r"[0-9]{1,2}", words[0]):
        # "2 ways to solve it" says nothing of lines.
        is_lines = len(words) == 1 or any(map(_OPTION.fullmatch, words))
        options.append(("--lines", words[0]) if is_lines else (words[0], ""))
    pairs = zip(words, [*words[1:], ""], strict=False)
    return options + [pair for pair in pairs if _OPTION.fullmatch(pair[0])]


def read_comment(comment: str) -> CommentOptions:
    """Return what `comment` says about a perfect clear under the usual rules."""
    options = CommentOptions()
    for name, value in options_in(comment):
        if name in HARMLESS:
            continue
        if name in ("-c", "--clear-line", "--lines") and re.fullmatch(r"[0-9]{1,2}", value):
            options.lines = int(value)
        elif name in ("-p", "--patterns") and value:
            options.pattern = value
        elif name in ("-H", "--hold") and value.lower() in SWITCHES:
            options.hold = SWITCHES[value.lower()]
        elif not any(name in names and value.lower() in usual for names, usual in _USUAL.items()):
            options.others.append(f"{name} {value}".strip())
    return options


def tell_of_unused(unused: list[str], pieces: str, needs_comment: bool) -> None:
    """Name a comment's `unused` options, and stop if the comment also has to give the `pieces`."""
    words = f"the comment's {', '.join(map(repr, unused)):.200} cannot be used"
    if unused and needs_comment:
        raise click.ClickException(f"{words}; to go on without that, give the {pieces} yourself")
    if unused:
        note(words)
