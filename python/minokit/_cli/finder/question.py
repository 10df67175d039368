"""Reading a finder command's question from its command line, a fumen's comment and files."""

import os
import re
import unicodedata
from pathlib import Path
from typing import Any

import click

import minokit as mk
from minokit import _native, _pasted
from minokit._cli import replays
from minokit._cli.comment_options import HARMLESS, options_in, tell_of_unused
from minokit._cli.inputs import Reader, position_text, read_pattern, rules_of
from minokit._cli.output import note
from minokit._loading import is_replay
from minokit.finder._build import Build, builds_of, pages_in, picture_of
from minokit.fumen import Page

# The options that a comment may give.
_IN_COMMENTS = {"lines", "height", "patterns", "hold", "drop", "kicks"}
_IN_COMMENTS |= {"fill", "margin", "combination", "free", "pieces"}

# For each of these drops, the fewest rows that a T's spin must clear, and whether a mini will do.
_T_SPINS = {
    "tsz": (0, True),
    "tsm": (1, True),
    "tss": (1, False),
    "tsd": (2, False),
    "tst": (3, False),
}

# The colours that stand for the marks in a typed setup.
_FILL, _MARGIN = "I", "O"
_SETUP_MARKS = str.maketrans(
    {"*": _FILL, ".": _MARGIN, "+": _MARGIN} | dict.fromkeys("IJLOSTZijlostz", "X")
)

Options = dict[str, Any]


def read_question(options: Options, *, is_setup: bool = False) -> tuple[mk.Board, str, Options]:
    """Return the board under the rules that are asked for, its comment, and the full options."""
    source, *others = _sources(options) or [""]
    if others:
        raise click.UsageError(
            f"give one position, not also {others[0]!r:.60}; quote a pattern, after -p"
        )
    given_rules = rules_of(options["rules"])
    if not source:
        note("no position is given and there is no field.txt, so the board is empty")
        page = Page(mk.Board(given_rules))
    else:
        name, text = position_text(source)
        if is_replay(name, text) or _native._is_fumen(text, given_rules):
            page = Reader(options["rules"], options["page"]).pages_of(name, text)[0]
        else:
            as_typed = f"{source[:60]!r} is no file and no fumen, and as a board"
            with replays.reading(name or as_typed):
                page = _typed_page(text, given_rules, options, is_setup)
    options = _with_comment(options, page.comment)
    board = picture_of(page)
    if page.piece and not page.lock:
        note(f"the page's {page.piece.kind} does not lock, so it is not part of the board")
    has_own_rules = board.rules != given_rules
    rules = _rules(options | {"rules": ("", board.rules)} if has_own_rules else options)
    return board.replace(rules=rules), page.comment, _completed(options, rules)


def read_builds(options: Options) -> tuple[list[tuple[Build, str, str]], Options]:
    """Return the builds, each with its comment and any fumen of its own, and the full options."""
    rules, builds = _rules(options), list[tuple[Build, str, str]]()
    if not (sources := _sources(options)):
        raise click.UsageError("give the builds as fumens, or in field.txt")
    for source in sources:
        name, text = position_text(source)
        parts = _fumens_in(name, text) if _native._is_fumen(text, rules) else [(name, text)]
        for place, part in parts:
            with replays.reading(place or f"{part[:40]!r}"):
                pages = pages_in(part, rules)
                found, fumen = builds_of(pages), re.search(r"[vmd]115@[\w+/?]+", part)
                label = fumen[0] if fumen and len(found) == 1 else ""
                builds += [(build, pages[0].comment, label) for build in found]
    return builds, _completed(options, rules)


def _fumens_in(name: str, text: str) -> list[tuple[str, str]]:
    """Return each word of a file or an argument that is not in a comment, with where it stands."""
    return [
        (name and f"{name}: line {number}", word)
        for number, line in enumerate(text.splitlines(), 1)
        for word in re.split(r"(?:^|\s)#(?![\d:])", line, maxsplit=1)[0].replace(" #", "#").split()
    ]


def _usual_file(name: str) -> str | None:
    """Return the path of solution-finder's input file called `name`, if it exists."""
    if path := next(filter(os.path.isfile, [os.path.join("input", name), name]), None):
        note(f"reading {path}")
    return path


def _sources(options: Options) -> list[str]:
    sources = [*options["fumens"], *options["positions"]]
    if path := options["field_path"]:
        # A missing file raises here, so that its name is not read as typed rows.
        path.stat()
        sources.append(str(path))
    return sources or list(filter(None, [_usual_file("field.txt")]))


def _typed_page(text: str, rules: mk.Rules, options: Options, is_setup: bool) -> Page:
    if options["page"] not in (None, 1):
        raise ValueError(f"the last page is 1, not {options['page']}")
    lines = [line.partition("#")[0] for line in unicodedata.normalize("NFKC", text).splitlines()]
    if is_setup and any("*" in line for line in lines):
        if options["fill"] or options["margin"]:
            raise ValueError("it marks its areas with * and dots, so leave out --fill and --margin")
        options.update(fill=_FILL, margin=_MARGIN)
        rows = [line.strip().replace(" ", "_").translate(_SETUP_MARKS) for line in lines]
        return _pasted.pages_of("\n".join(rows), rules)[0]
    rows = [row for line in lines for row in line.strip().split("/") if len(row) == rules.width]
    if any("_" in row for row in rows) and any("." in row for row in rows):
        raise ValueError(
            "a dot is empty here, but filled for solution-finder; write _ or X in its place"
        )
    return _pasted.pages_of(text, rules)[0]


def _with_comment(options: Options, comment: str) -> Options:
    """Return `options`, with those that were not given taken from `comment`."""
    context = click.get_current_context()
    has_pattern = bool(options["patterns"] or options["patterns_path"])
    if comment.startswith("#Q="):
        return options | {"comment_pattern": comment}
    params = (param for param in context.command.params if param.name in _IN_COMMENTS)
    known = {flag: param for param in params for flag in param.opts}
    if context.info_name == "spin" and comment.lstrip()[:1].isdigit():
        # A leading number is a height, and not the rows that a spin is to clear.
        del known["--lines"]
    found, unused = Options(), []
    for flag, value in options_in(comment):
        name = str(known[flag].name) if flag in known and value else None
        # A comment comes from a stranger, so it names no file but one of the kick folder's.
        if name is None or (name == "kicks" and not re.fullmatch(r"[@+]?[\w-]+", value)):
            unused += [] if flag in HARMLESS else [f"{flag} {value}".strip()]
        elif options[name] in (None, ()):
            try:
                found[name] = known[flag].type.convert(value, None, None)
            except click.BadParameter as error:
                raise click.ClickException(f"the comment's {flag}: {error.message}") from None
    tell_of_unused(unused, "pattern", "patterns" in found and not has_pattern)
    return options | {"comment_pattern": found.pop("patterns", None)} | found


def _completed(options: Options, rules: mk.Rules) -> Options:
    """Return `options` with the pattern's text, and with the hold, threads and spin settled."""
    path = options["patterns_path"]
    if options["patterns"] and path:
        raise click.UsageError("give the pattern with -p or with -pp, not both")
    several = options["patterns"]
    is_alone = len(several) == 1 and not _is_file(several[0])
    given = several[0] if is_alone else "".join(f"{_pattern_of(own)}\n" for own in several)
    if path or not (given := given or options.get("comment_pattern") or ""):
        if not (path := path or _usual_file("patterns.txt")):
            places = "with -p, in the fumen's comment or in patterns.txt"
            raise click.UsageError(f"give a pattern {places}")
        given = read_pattern(path)
    hold = options.get("hold") is not False and not options.get("no_hold")
    threads = options["threads"] if options["threads"] > 0 else os.cpu_count() or 1
    spin = (*_T_SPINS[options["drop"]], "T") if options["drop"] in _T_SPINS else None
    demand = options.get("mode", "normal"), spin
    settled = {"patterns": given, "hold": hold, "threads": threads, "demand": demand}
    return options | settled | {"terms": _terms(options, rules, hold)}


def _is_file(pattern: str) -> bool:
    return os.path.isfile(pattern) and not re.fullmatch(r"[A-Za-z\d]+", pattern)


def _pattern_of(given: str) -> str:
    """Return a pattern as lines, which is how a file has its alternatives."""
    return read_pattern(given) if _is_file(given) else given.replace(";", "\n")


def _terms(options: Options, rules: mk.Rules, hold: bool) -> str:
    """Return the rules, kicks, moves and hold of the question, in words."""
    name = options["rules"][0] if options["rules"] else "guideline"
    kicks = options["kicks"] or rules.rotation
    half_turns = "without" if rules.half_turn == "none" else "with"
    drop = options["drop"] or ("hard" if rules.moves == "hard-drop" else "soft")
    return (
        f"Rules: {name or 'those of the replay'}, with the spin rule {rules.spin}. "
        f"Kicks: {kicks}, {half_turns} 180° turns. Drop: {drop}. "
        f"Hold: {'yes' if hold and rules.hold else 'no'}."
    )


def _rules(options: Options) -> mk.Rules:
    """Return the rules that `--rules`, `--kicks` and `--drop` ask for."""
    drop, kicks = options["drop"], options["kicks"]
    if options["rules"] and kicks:
        raise click.UsageError("give --rules or --kicks, not both")
    if options["rules"]:
        rules: mk.Rules = options["rules"][1]
    else:
        rules, drop = _kicks(kicks or "srs"), drop or "soft"
    if drop is None:
        return rules
    if kicks and drop != "180" and rules.half_turn != "none":
        note(f"the 180° turns of {kicks:.60} are not used; -d 180 allows them")
    if drop == "180" and rules.half_turn == "none":
        raise click.UsageError("--drop 180 needs kicks that have 180° turns, such as -K @jstris180")
    moves: mk.types.MovesName = "all" if drop in ("soft", "180") else "hard-drop"
    kinds = {
        kind: {**entry, "moves": moves} for kind, entry in rules.kinds.items() if "moves" in entry
    }
    if drop == "t-softdrop" or drop in _T_SPINS:
        kinds["T"] = {**rules.kinds.get("T", {}), "moves": "all"}
    return rules.replace(
        moves=moves, kinds=kinds, half_turn=rules.half_turn if drop == "180" else "none"
    )


def _kicks(name: str) -> mk.Rules:
    bare = name.lstrip("@+")
    paths = [f"kicks/{bare}.properties"] if bare != name else [name, f"{name}.properties"]
    for path in map(Path, paths):
        if path.suffix.lower() == ".properties" and path.is_file():
            return mk.Rules.load(path)
    usual = mk.Rules(spin="t-spins", half_turn="none")
    match bare.lower():
        case "srs" | "default":
            return usual
        case "jstris180":
            return usual.replace(half_turn="jstris")
        case "tetrio180":
            return usual.replace(rotation="srs+", half_turn="tetrio")
        case "nokicks":
            return _without_kicks(usual)
    words = f"there is no kick file {paths[0]!r:.200} that ends in .properties"
    advice = "; copy solution-finder's folder kicks here" * (bare.lower() == "nullpomino180")
    raise click.BadParameter(words + advice, param_hint="'--kicks'")


def _without_kicks(rules: mk.Rules) -> mk.Rules:
    """Return `rules` with one test for each turn. A 180° turn leaves an I, S or Z on its cells."""
    quarters = ["0-R", "R-0", "R-2", "2-R", "2-L", "L-2", "L-0", "0-L"]
    halves = {"0-2": [0, 1], "R-L": [1, 0], "2-0": [0, -1], "L-R": [-1, 0]}
    plain: Any = {turn: [[0, 0]] for turn in [*quarters, *halves]}
    staying: Any = plain | {turn: {"tests": [test]} for turn, test in halves.items()}
    kinds: Any = {kind: {"kicks": "staying" if kind in "ISZ" else "plain"} for kind in "IJLSTZ"}
    return rules.replace(
        half_turn="no-kick", kinds=kinds, kicks={"plain": plain, "staying": staying}
    )
