"""Command lines as solution-finder reads them, and those of its options that minokit lacks."""

import re
from typing import NamedTuple

import click

from minokit._cli.comment_options import SWITCHES

_YES = tuple(word for word, is_on in SWITCHES.items() if is_on)
_NO = tuple(word for word, is_on in SWITCHES.items() if not is_on)
_FLAG = re.compile(r"--?[A-Za-z][\w-]*")


class _Lacking(NamedTuple):
    """An option that is ignored if it has a `harmless` value, and is otherwise refused."""

    flags: str
    harmless: tuple[str, ...] | None
    advice: str = ""


_LACKING = {
    "path": [
        _Lacking("-cb --cached-bit", None),
        _Lacking("-so --specified-only", _YES, "write out the queues that the hold could make"),
        _Lacking("-r --reserved", _NO, "put those pieces on the board, or pick from --json"),
    ],
    "cover": [
        _Lacking("-sb --starting-b2b", ("0",), "use --mode b2b on the build's first pages"),
        _Lacking("-l --last-sd", ("0",), "use --drop hard on the build's first pages"),
        _Lacking("-ms --max-softdrop", ("-1",), "--drop hard allows none, and --drop soft any"),
        _Lacking("-mc --max-clearline", ("-1",), "--mode 2L and its kin forbid small clears"),
    ],
    "setup": [
        _Lacking("-e --exclude", ("none",), "put the cells that must not be holes in the fill"),
        _Lacking("-op --operate", (), "it serves only --exclude, so leave both out"),
    ],
    "spin": [
        _Lacking("-f --filter", ("strict",), "every build that is listed can be played"),
        _Lacking("-r --roof", _YES, "every build that is listed has its roof"),
        _Lacking("-mr --max-roof", ("-1",), "give fewer pieces, or a lower --height"),
    ],
}


class Switch(click.Option):
    """An option that takes yes or no. With neither, it says yes."""


class FinderCommand(click.Command):
    """A command whose long options may be shortened."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (own for own in self.get_params(ctx) if isinstance(own, click.Option))
        known: dict[str, click.Option | _Lacking] = {
            flag: own for own in options for flag in own.opts
        }
        known |= {
            flag: own for own in _LACKING.get(self.name or "", []) for flag in own.flags.split()
        }
        words, left = list[str](), args[::-1]
        while left and left[-1] != "--":
            word, equals, value = left.pop().partition("=")
            flag = _in_full(word, known) if _FLAG.fullmatch(word) else word
            if (option := known.get(flag)) is None:
                words.append(word + equals + value)
            elif isinstance(option, click.Option) and option.is_flag:
                words.append(flag + equals + value)
            else:
                is_bare = not left or _FLAG.fullmatch(left[-1].partition("=")[0])
                if not equals and is_bare and isinstance(option, Switch | _Lacking):
                    equals, value = "=", "yes"
                values = [value] if equals else [left.pop()] if left else []
                if isinstance(option, _Lacking):
                    _check(option, values[0], ctx)
                else:
                    words += [flag, *values]
        return super().parse_args(ctx, words + left[::-1])


def _in_full(word: str, known: dict[str, click.Option | _Lacking]) -> str:
    """Return the flag that `word` stands for. A long one may also be written with one dash."""
    if word in known or len(word) < 4:
        return word
    if (start := "--" + word.lstrip("-")) in known:
        return start
    flags = {id(own): flag for flag, own in reversed(known.items()) if flag.startswith(start)}
    if len(flags) > 1:
        choices = " or ".join(sorted(flags.values()))
        raise click.UsageError(f"No such option: {word}. It could be {choices}")
    return next(iter(flags.values()), word)


def _check(option: _Lacking, value: str, ctx: click.Context) -> None:
    if option.harmless is not None and value.strip().lower() not in option.harmless:
        names = "{} ({})".format(*option.flags.split())
        raise click.UsageError(
            f"minokit finder {ctx.info_name} lacks solution-finder's {names}; {option.advice}"
        )
