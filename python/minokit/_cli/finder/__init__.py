"""The commands that answer solution-finder's questions."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import starmap, zip_longest
from typing import Any, TypeVar

import click

import minokit as mk
from minokit import _native
from minokit._cli.finder import options as option
from minokit._cli.finder import outputs, tables
from minokit._cli.finder.answer import Answer, Entry, deliver
from minokit._cli.finder.question import Options, read_builds, read_question
from minokit._cli.finder.spelling import FinderCommand
from minokit._cli.output import fumen_of, note, percent_bar, piece_fields
from minokit._cli.ranges import Range
from minokit._plurals import counted
from minokit._progress import progress
from minokit.finder import Paths, Percent, _set_cover
from minokit.finder._arguments import ANY_ORDER, running
from minokit.finder._build import trusted
from minokit.finder._cover import coverage
from minokit.finder._covering import Covering
from minokit.finder._searches import Combo, Spins
from minokit.finder._sets import Queues
from minokit.finder._share import share
from minokit.fumen import Page

_T = TypeVar("_T")

_POSITION = """POSITION can be a fumen (a string such as v115@..., in which players share boards), a
link to a fumen, or the rows of a board with slashes between them. It can also be a file that holds
one of those, or - to read standard input. Anything that you leave out is taken from the fumen's
comment, and then from the files field.txt and patterns.txt, in the current folder or in a folder
called input."""

_lines = option.rows(
    "--lines", "--clear-line", "-c", help="The number of rows to clear, from 1 to 64.  [default: 4]"
)


class _Group(click.Group):
    command_class = FinderCommand

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return super().get_command(ctx, "ren" if name == "combo" else name)


@click.group(cls=_Group)
def finder() -> None:
    """Study openers and perfect clears.

    An opener is a planned way to play the first pieces, and a perfect clear leaves the board empty.
    These commands take the usual options of the program solution-finder, and write its files. One
    that minokit lacks is refused by name.

    \b
    For example: minokit finder path XXXXXX..../XXXXXX.... -c 2 -p "L,*p2"
    """


def _search(search: Callable[..., _T], subjects: list[Any], options: Options, *names: str) -> _T:
    """Call a function of `mk.finder` with `subjects`, the pattern and the options of `names`."""
    given = {name: options[name] for name in (*names, "threads") if options[name] is not None}
    with percent_bar("Searching") as tell:
        return search(*subjects, options["patterns"], **given, progress=tell)


def _paths(board: mk.Board, options: Options) -> Paths:
    """Return the answer of `path`, in which each T makes any spin that --drop asks for."""
    paths = _search(mk.finder.path, [board], options, "lines", "hold")
    if options["demand"] == ANY_ORDER:
        return paths
    return paths._narrowed(paths._queues._replace(demand=options["demand"]).sets(paths.solutions))


def _with_fewest(answer: Answer, found: Covering, options: Options) -> Answer:
    """Return `answer` with only the entries of the minimal set, in its order."""
    unwarned = warnings.catch_warnings(action="ignore", category=RuntimeWarning)
    with percent_bar("Choosing") as tell, unwarned:
        seconds, threads = options["seconds"], options["threads"]
        fewest = found.minimal(seconds=seconds, threads=threads, progress=tell)
    doubt = f", not proven fewest (at least {fewest.at_least}); --seconds gives more time"
    answer.summary.append(f"to learn: {len(fewest)}" + doubt * (not fewest.is_proven))
    answer.figures.update(minimal=len(fewest), is_proven=fewest.is_proven, at_least=fewest.at_least)
    entries = {id(entry.build): entry for entry in answer.entries or ()}
    pairs = zip(fewest, fewest.cumulative, strict=True)
    return replace(answer, entries=[replace(entries[id(own)], cumulative=n) for own, n in pairs])


def _rate(rate: Percent, board: mk.Board, comment: str) -> Answer:
    try:
        failed: list[str] | None = rate.failed
    except ValueError as error:
        note(f"the failed queues are left out: {error}")
        failed = None
    figures = {"solved": rate.solved, "total": rate.total, "failed": failed}
    return Answer([str(rate)], figures, None, [Page(board)], failed=failed or (), comment=comment)


@finder.command(epilog=_POSITION)
@option.shared
@_lines
@option.hold
@option.page
@click.option(
    "--failed-count",
    "-fc",
    type=Range(-1),
    default=100,
    help="Print at most this many failed queues, or all of them with -1.",
)
@click.option(
    "--tree-depth",
    "-td",
    type=Range(-1),
    help="Also give the rate for each way in which a queue can begin, up to this many pieces, or "
    "up to all of them with -1.",
)
def percent(**given: Any) -> None:
    """Count the queues that have a perfect clear.

    A perfect clear leaves the board empty. The queues that have none are listed as failed.

    \b
    For example: minokit finder percent -t v115@9gD8DeF8CeG8BeH8CeC8JeAgH -p "*p4"
    """
    board, comment, options = read_question(given)
    if options["demand"] == ANY_ORDER:
        rate = _search(mk.finder.percent, [board], options, "lines", "hold")
    else:
        rate = _paths(board, options)
    answer, branches = _rate(rate, board, comment), list[str]()
    if (depth := options["tree_depth"]) is not None:
        asked = board, options["patterns"], options["hold"]
        length = _native._cut_length(asked, options["lines"] or 4)
        queues = Queues(board.rules, options["patterns"], length, options["hold"]).names()
        answer.figures["tree"] = tree = outputs.tree(queues, rate.failed, depth)
        answer.summary.extend(branches := outputs.tree_lines(tree))

    def log() -> list[str]:
        most = options["failed_count"]
        failed = [f"[{', '.join(queue)}]" for queue in answer.failed[: None if most < 0 else most]]
        heading = "Fail pattern (all)" if most < 0 else f"Fail pattern (max. {most})"
        return [
            outputs.success(rate.solved, rate.total),
            *branches,
            heading,
            *(failed or ["nothing"]),
        ]

    outputs.write(options, board, 0, log, [])
    rows = ([queue] for queue in (rate.failed if options["csv"] else ()))
    deliver(replace(answer, table=[["failed"], *rows]), options)


@finder.command(epilog=_POSITION)
@option.shared
@_lines
@option.hold
@option.page
@click.option(
    "--saving",
    metavar="SAVE",
    help="Count a queue only where it can leave this over: a kind, or kinds with || && ! and ^.",
)
@option.minimal("solutions")
@option.form("-f")
@option.word(
    "--key",
    "-k",
    choices={key[:end]: key for key in ("none", "solution", "pattern", "use") for end in (9, 1)},
    help="What each row of -f csv is for: none for a solution's moves, a solution with its queues, "
    "a queue of the pattern, or a set of pieces to use.  [default: none]",
)
@click.option(
    "--max-layer",
    "-L",
    type=Range(1),
    help="With 1, write only the file of unique solutions, and not that of minimal ones.",
)
@option.split
@option.output("output/path")
def path(**given: Any) -> None:
    """List every way to make a perfect clear.

    A perfect clear leaves the board empty. Each solution is shown with the number of queues that
    can play it.

    \b
    For example: minokit finder path -t v115@9gD8DeF8CeG8BeH8CeC8JeAgH -p "*p4"
    """
    board, comment, options = read_question(given)
    if options["minimal"]:
        _set_cover.check_installed()
    paths = _paths(board, options)
    if options["saving"] is not None:
        paths = paths.saving(options["saving"])
    answer, builds = _rate(paths, board, comment), paths.solutions
    saves = ", ".join(f"{kind} {share(count, paths.total)}" for kind, count in paths.saves.items())
    answer.summary.extend([f"solutions: {len(builds)}", *[f"saves: {saves}"] * bool(saves)])
    answer.figures.update(unique=len(builds), saves=paths.saves)
    answer = replace(answer, entries=list(map(Entry, builds, paths.covered)))
    answer = _with_fewest(answer, paths, options) if options["minimal"] else answer
    outputs.write_paths(options, paths)
    deliver(answer, options)


@finder.command(
    epilog="""Give one POSITION for each build, or for each file of builds. It can be a glued fumen,
    which has one page for each piece and may be followed by a range of pages such as #2:5. It can
    also be a picture of the pieces in their colours, or a file with a fumen on each line. Without
    POSITION, the file field.txt is read."""
)
@option.shared
@option.hold
@option.mode
@option.switch(
    "--mirror", "-m", help="Whether to try the mirror image of each build too.  [default: no]"
)
@option.switch(
    "--priority", "-P", help="Whether a queue counts only for the first build that covers it."
)
@option.word(
    "--sort",
    "-s",
    choices={"input": "input", "success": "success-desc"}
    | {name: name for name in ("success-desc", "success-asc")},
    help="The order in which to list the builds.  [default: input]",
)
@option.switch(
    "--accum", "-a", help="Whether the log has the totals so far after each build.  [default: no]"
)
@option.minimal("builds")
@option.output("output/cover.csv")
def cover(**given: Any) -> None:
    """Count the queues that can play each build.

    A build is a board with pieces drawn on it, such as an opener. A queue covers the build if it
    can put all those pieces in their places.

    \b
    For example: minokit finder cover -t v115@vhFRQJUGJKJJvMJTNJGBJ -p '*!' --mirror yes
    """
    named, options = read_builds(given)
    if options["minimal"]:
        _set_cover.check_installed()
    named = [(build, words, label or fumen_of(build) or "") for build, words, label in named]
    if options["mirror"]:
        mirrors = [(build.mirror(), words, f"{label}#mirror") for build, words, label in named]
        named = [either for pair in zip(named, mirrors, strict=True) for either in pair]
    with percent_bar("Searching") as tell:
        how, builds = running(options["threads"], tell), [build for build, _, _ in named]
        found = coverage(builds, options["patterns"], options["hold"], options["demand"], how)
    found = found._by_priority() if options["priority"] else found
    way = {"success-desc": -1, "success-asc": 1}.get(options["sort"], 0)
    order = sorted(range(len(named)), key=lambda index: way * found.covered[index])
    entries = [Entry(builds[index], found.covered[index], named[index][1]) for index in order]
    covered = [entry.covered for entry in entries]
    figures = {"total": found.total, "covered": covered, "any": found.any, "all": found.all}
    answer = Answer([str(found)], figures, entries)
    answer = _with_fewest(answer, found, options) if options["minimal"] else answer
    outputs.write_cover(options, found, {index: named[index][2] for index in order})
    deliver(answer, options)


@finder.command(
    epilog=f"{_POSITION} In typed rows, X is a filled cell, * is a cell that must be covered, "
    ". or + is a cell that may be covered, and _ is a cell that must stay empty."
)
@option.shared
@option.colour("--fill", "-f", help="The colour that marks the cells that must be covered.")
@option.colour("--margin", "-m", help="The colour that marks the cells that may be covered.")
@option.colour("--free", "-F", help="Another colour of that sort.")
@click.option(
    "--n-pieces",
    "-np",
    "pieces",
    type=Range(1, 63),
    help="How many pieces to play, in the fill and the margin together.  "
    "[default: as many as the queue and the room allow]",
)
@option.rows(
    "--lines",
    "--line",
    "-l",
    help="Check that all the marked cells are in this many rows at the bottom.",
)
@option.switch(
    "--combination",
    "-c",
    help="Whether it is enough for a queue to contain the pieces, in any order.  [default: no]",
)
@option.hold
@option.page
@option.form("-fo")
@option.split
@option.output("output/setup")
def setup(**given: Any) -> None:
    """List the ways to fill a shape with pieces.

    POSITION marks the fill, which is the cells that pieces must cover, and the margin, which is the
    other cells that they may cover.

    \b
    For example: minokit finder setup "****______/****______" -p "[IJLO]p3,*p2" -c yes
    """
    picture, comment, options = read_question(given, is_setup=True)
    rules, lines, fill = picture.rules, options["lines"], {*(options["fill"] or "")}
    margin = {*(options["margin"] or ""), *(options["free"] or "")}
    if not fill or fill & margin:
        raise click.UsageError(
            "--fill must name the colour of the cells to cover, and not that of --margin"
        )
    cells = [(x, y) for y in range(len(picture.rows)) for x in range(rules.width)]
    marks = [cell for cell in cells if picture[cell] in fill | margin]
    if lines and (above := sum(y >= lines for _, y in marks)):
        lowest = "row" if lines == 1 else f"{lines} rows"
        raise click.ClickException(
            f"{counted(above, 'cell')} of the fill and the margin "
            f"{'is' if above == 1 else 'are'} above the lowest {lowest}"
        )
    areas = [
        mk.Board(rules).replace({cell: "X" for cell in marks if picture[cell] in colours})
        for colours in (fill, margin)
    ]
    board = picture.replace(dict.fromkeys(marks))
    builds = _search(mk.finder.setup, [board, *areas], options, "hold", "combination", "pieces")

    def table() -> Iterator[str]:
        filling = bool(options["combination"]), options["pieces"], True
        asked, how = (board, options["patterns"], options["hold"]), (options["threads"], None)
        whole = trusted(board, _native._setup(asked, areas[0], areas[1], filling, how))
        return tables.of_setup(whole, bool(options["split"]))

    outputs.write_listing(options, board, builds, table if options["form"] == "csv" else None)
    deliver(_listing(builds, picture, comment), options)


@finder.command(epilog=_POSITION)
@option.shared
@option.rows(
    "--lines",
    "--line",
    "-c",
    least=0,
    help="The spin must clear at least this many rows.  [default: 2]",
)
@option.rows(
    "--height",
    "--margin-height",
    "-m",
    help="Keep every piece within this many rows at the bottom.  "
    "[default: 2 more than the height of the stack]",
)
@option.rows("--fill-bottom", "-fb", least=0, help="Clear no row under this one, counted from 0.")
@click.option("--fill-top", "-ft", type=Range(-1, 64), help="Clear no row from this one up.")
@click.option("--kinds", metavar="KINDS", help="The kinds that may make the spin.  [default: all]")
@option.switch("--minis", help="Whether a mini spin will do.  [default: yes]")
@option.hold
@option.page
@option.form("-fo", has_csv=False)
@option.split
@option.output("output/spin")
def spin(**given: Any) -> None:
    """List the ways to set up a spin.

    Each uses some of the pieces of one queue, in any order, and its last piece makes the spin. The
    one that most queues can play comes first.

    \b
    For example: minokit finder spin X........./XX......../X..X...XXX/XX.X.XXXXX -p ILTZ
    """
    board, comment, options = read_question(given)
    top = options["fill_top"]
    options["rows"] = range(options["fill_bottom"] or 0, 64 if top in (None, -1) else top)
    names = "lines", "height", "rows", "kinds", "minis", "hold"
    spins = _search(mk.finder.spin, [board], options, *names)
    assert isinstance(spins, Spins)
    # A pattern of one queue is most likely meant as a set of pieces.
    entries = list(starmap(Entry, zip_longest(spins, spins.covered if spins.total > 1 else ())))
    answer = replace(_listing(spins, board, comment), entries=entries)
    answer.figures.update({"total": spins.total} if spins.total > 1 else {})
    outputs.write_listing(options, board, spins)
    deliver(answer, options)


def _listing(builds: list[mk.finder.Build], board: mk.Board, comment: str) -> Answer:
    summary, figures = [f"solutions: {len(builds)}"], {"solutions": len(builds)}
    return Answer(summary, figures, list(map(Entry, builds)), [Page(board)], comment=comment)


@finder.command(epilog=_POSITION)
@option.shared
@option.hold
@option.page
@option.output("output/ren")
def ren(**given: Any) -> None:
    """Find the longest combo for one queue.

    A combo, also called ren, is a run of pieces that each clear a row. It must start with the first
    piece played.

    \b
    For example: minokit finder ren XXXXXX..../XXXXXX..../XXXXXXXXX. -p TIL
    """
    board, comment, options = read_question(given)
    queue, *others = mk.finder.queues(options["patterns"], board.rules)
    if others:
        raise click.ClickException(f"ren takes one queue, and the pattern has {len(others) + 1}")
    with progress("Searching") as bar:
        moves = mk.finder.ren(board, queue, hold=options["hold"], progress=lambda *_: bar.update())
    assert isinstance(moves, Combo)
    pages = mk.fumen.from_moves(moves.board, moves) if moves else [Page(board)]
    placements, columns = list(map(piece_fields, moves)), ["kind", "x", "y", "rotation"]
    figures = {"longest": len(moves), "placements": placements, "fumen": fumen_of(pages)}
    table = [columns, *([fields[name] for name in columns] for fields in placements)]
    ren = f", which is {len(moves) - 1} ren" if moves else ""
    summary = f"pieces that clear in a row: {len(moves)}{ren}"
    outputs.write_combo(options, board, len(moves), figures["fumen"])
    deliver(Answer([summary], figures, None, pages, table, comment=comment), options)
