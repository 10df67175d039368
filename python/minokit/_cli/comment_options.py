"""The options that users of solution-finder keep in a fumen's comment, as in `4 -p T,*p4 -H no`."""

import re
from dataclasses import dataclass, field

_HOLDS = {"use": True, "yes": True, "y": True, "true": True, "on": True}
_HOLDS |= {"avoid": False, "no": False, "n": False, "false": False, "off": False}

# The values of these that are what minokit does anyway.
_USUAL = {
    ("-d", "--drop"): ("soft", "softdrop"),
    ("-K", "--kicks"): ("srs", "@srs", "+srs"),
}

# These change only how solution-finder runs, or what it prints.
_HARMLESS = ("-th", "--threads", "-td", "--tree-depth", "-fc", "--failed-count", "-f", "--format")

_OPTION = re.compile(r"--?[A-Za-z][A-Za-z-]*")


@dataclass
class CommentOptions:
    """What a comment asks for. `others` are words that look like options, but cannot be used."""

    lines: int | None = None
    pattern: str | None = None
    hold: bool | None = None
    others: list[str] = field(default_factory=list)


def read_comment(comment: str) -> CommentOptions:
    """Return the options in `comment`. Stray words are skipped, as solution-finder skips them."""
    options, words = CommentOptions(), comment.split()
    if words and re.fullmatch(r"[0-9]{1,2}", words[0]):
        # "2 ways to solve it" says nothing of lines.
        if len(words) == 1 or any(map(_OPTION.fullmatch, words)):
            words.insert(0, "-c")
        else:
            options.others.append(words[0])
    for name, value in zip(words, [*words[1:], ""], strict=False):
        if not _OPTION.fullmatch(name) or name in _HARMLESS:
            continue
        if name in ("-c", "--clear-line") and re.fullmatch(r"[0-9]{1,2}", value):
            options.lines = int(value)
        elif name in ("-p", "--patterns") and value:
            options.pattern = value
        elif name in ("-H", "--hold") and value.lower() in _HOLDS:
            options.hold = _HOLDS[value.lower()]
        elif not any(name in names and value.lower() in usual for names, usual in _USUAL.items()):
            options.others.append(f"{name} {value}".strip())
    return options
