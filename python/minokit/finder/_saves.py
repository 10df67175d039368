"""Saves, which are the pieces that solutions leave over, and expressions such as `T||I`."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from minokit._native import ParseError, Rules
from minokit.finder._build import Build
from minokit.finder._sets import set_of, union

# For each kind, a set of queues.
Saves = dict[str, int]
# Given the saves that are possible, it returns those that count.
Wish = Callable[[Saves], Saves]

_KIND = re.compile(r"[A-Z]\d*")
_MOST_CHARACTERS = 200


def saves_of(builds: Sequence[Build], sets: Sequence[int], queues: Sequence[str]) -> list[Saves]:
    """Return, for each build, which of its set of `queues` leave each kind over."""
    having = dict[tuple[str, ...], int]()
    for length in {len(build.pieces) + 1 for build in builds}:
        numbers = defaultdict[tuple[str, ...], list[int]](list)
        for number, queue in enumerate(queues):
            numbers[tuple(sorted(_KIND.findall(queue)[:length]))].append(number)
        having |= {kinds: set_of(own) for kinds, own in numbers.items() if len(kinds) == length}
    kinds, found = {kind for own in having for kind in own}, []
    for build, own in zip(builds, sets, strict=True):
        used = [kind for kind, _ in build.pieces]
        left = ((kind, own & having.get(tuple(sorted([*used, kind])), 0)) for kind in kinds)
        found.append({kind: some for kind, some in left if some})
    return found


def merged(each: Sequence[Saves]) -> Saves:
    total = Saves()
    for saves in each:
        total |= {kind: total.get(kind, 0) | some for kind, some in saves.items()}
    return total


def wish_of(text: str, rules: Rules) -> Wish:
    """Read an expression of kinds, brackets, `||`, `&&`, `!` and `^`."""
    if len(text) > _MOST_CHARACTERS:
        raise ParseError(f"a save has at most {_MOST_CHARACTERS} characters, not {len(text)}")
    tokens = re.findall(r"\|\||&&|[A-Z]\d*|\S", text.upper())[::-1]

    def takes(token: str) -> bool:
        return tokens[-1:] == [token] and bool(tokens.pop())

    def refusal(wanted: str) -> ParseError:
        found = repr(tokens[-1]) if tokens else "the end"
        return ParseError(f"the save {text!r} needs {wanted} in place of {found}")

    def either() -> Wish:
        parts = [both()]
        while takes("||"):
            parts.append(both())
        return lambda possible: merged([part(possible) for part in parts])

    def both() -> Wish:
        first = single()
        if not takes("&&"):
            return first
        second = both()
        return lambda possible: _both(first(possible), second(possible))

    def single() -> Wish:
        if takes("!"):
            inner = single()
            return lambda possible: _without(possible, inner(possible))
        if takes("^"):
            avoided = single()
            return lambda possible: merged(
                [_without(one, avoided(one)) for one in (dict([item]) for item in possible.items())]
            )
        if takes("("):
            bracketed = either()
            if not takes(")"):
                raise refusal("')'")
            return bracketed
        if not tokens or tokens[-1] not in rules.pieces:
            raise refusal("a kind of piece")
        kind = tokens.pop()
        return lambda possible: {kind: possible.get(kind, 0)}

    wish = either()
    if tokens and _KIND.fullmatch(tokens[-1]):
        raise ParseError(
            f"a solution leaves one piece over, so put || or && between those of {text!r}"
        )
    if tokens:
        raise refusal("|| or &&")
    return wish


def _without(possible: Saves, unwanted: Saves) -> Saves:
    queues = union(list(unwanted.values()))
    return {kind: some & ~queues for kind, some in possible.items()}


def _both(first: Saves, second: Saves) -> Saves:
    """Return the saves of the queues that have both: those that suit both, or else either."""
    shared = {kind: some & second.get(kind, 0) for kind, some in first.items()}
    queues = union(list(first.values())) & union(list(second.values()))
    others = _without(merged([first, second]), shared)
    return merged([shared, {kind: some & queues for kind, some in others.items()}])
