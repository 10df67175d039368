"""The commands that answer solution-finder's questions."""

import warnings
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import click

import minokit as mk
from minokit._cli.finder import options as option
from minokit._cli.finder.answer import Answer, Entry, deliver
from minokit._cli.finder.question import Options, read_builds, read_question
from minokit._cli.output import fumen_of, note, percent_bar, piece_fields
from minokit._cli.ranges import Range
from minokit._plurals import counted
from minokit._progress import progress
from minokit.finder import Percent, _set_cover
from minokit.finder._searches import Combo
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


@click.group()
def finder() -> None:
    """Study openers and perfect clears.

    An opener is a planned way to play the first pieces, and a perfect clear leaves the board empty.
    These commands take the same options as the program solution-finder.

    \b
    For example: minokit finder path XXXXXX..../XXXXXX.... -c 2 -p "L,*p2"
    """


def _search(search: Callable[..., _T], subjects: list[Any], options: Options, *names: str) -> _T:
    """Call a function of `mk.finder` with `subjects`, the pattern and the options of `names`."""
    given = {name: options[name] for name in (*names, "threads") if options[name] is not None}
    with percent_bar("Searching") as tell:
        return search(*subjects, options["patterns"], **given, progress=tell)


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
def percent(**given: Any) -> None:
    """Count the queues that have a perfect clear.

    A perfect clear leaves the board empty. The queues that have none are listed as failed.

    \b
    For example: minokit finder percent -t v115@9gD8DeF8CeG8BeH8CeC8JeAgH -p "*p4"
    """
    board, comment, options = read_question(given)
    rate = _search(mk.finder.percent, [board], options, "lines", "hold")
    answer = _rate(rate, board, comment)
    rows = ([queue] for queue in (rate.failed if options["csv"] else ()))
    deliver(replace(answer, table=[["failed"], *rows]), options)


@finder.command(epilog=_POSITION)
@option.shared
@_lines
@option.hold
@option.page
@click.option(
    "--minimal",
    is_flag=True,
    help="List only the smallest set of solutions that works for every solvable queue.",
)
@click.option(
    "--seconds",
    type=Range(0, 10**9, is_whole=False),
    default=30,
    help="The most seconds that --minimal may spend.",
)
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
    paths = _search(mk.finder.path, [board], options, "lines", "hold")
    answer, builds = _rate(paths, board, comment), paths.solutions
    saves = ", ".join(f"{kind} {share(count, paths.total)}" for kind, count in paths.saves.items())
    answer.summary.extend([f"solutions: {len(builds)}", *[f"saves: {saves}"] * bool(saves)])
    answer.figures.update(unique=len(builds), saves=paths.saves)
    if options["minimal"]:
        unwarned = warnings.catch_warnings(action="ignore", category=RuntimeWarning)
        with percent_bar("Choosing") as tell, unwarned:
            seconds, threads = options["seconds"], options["threads"]
            builds = fewest = paths.minimal(seconds=seconds, threads=threads, progress=tell)
        doubt = f", not proven fewest (at least {fewest.at_least}); --seconds gives more time"
        answer.summary.append(f"to learn: {len(fewest)}" + doubt * (not fewest.is_proven))
        answer.figures.update(
            minimal=len(fewest), is_proven=fewest.is_proven, at_least=fewest.at_least
        )
    covered = dict(zip(map(id, paths.solutions), paths.covered, strict=True))
    entries = [Entry(build, covered[id(build)]) for build in builds]
    deliver(replace(answer, entries=entries), options)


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
def cover(**given: Any) -> None:
    """Count the queues that can play each build.

    A build is a board with pieces drawn on it, such as an opener. A queue covers the build if it
    can put all those pieces in their places.

    \b
    For example: minokit finder cover -t v115@vhFRQJUGJKJJvMJTNJGBJ -p '*!' --mirror yes
    """
    named, options = read_builds(given)
    if options["mirror"]:
        named = [(either, words) for build, words in named for either in (build, build.mirror())]
    builds, comments = [build for build, _ in named], [words for _, words in named]
    found = _search(mk.finder.cover, [builds], options, "hold", "mode")
    entries = list(map(Entry, builds, found.covered, comments))
    figures = {"total": found.total, "covered": found.covered, "any": found.any, "all": found.all}
    deliver(Answer([str(found)], figures, entries), options)


@finder.command(
    epilog=f"{_POSITION} In typed rows, X is a filled cell, * is a cell that must be covered, "
    ". or + is a cell that may be covered, and _ is a cell that must stay empty."
)
@option.shared
@option.colour("--fill", "-f", help="The colour that marks the cells that must be covered.")
@option.colour("--margin", "-m", help="The colour that marks the cells that may be covered.")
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
def setup(**given: Any) -> None:
    """List the ways to fill a shape with pieces.

    POSITION marks the fill, which is the cells that pieces must cover, and the margin, which is the
    other cells that they may cover.

    \b
    For example: minokit finder setup "....______/****______" -p '*!'
    """
    picture, comment, options = read_question(given, is_setup=True)
    rules, fill, margin, lines = picture.rules, options["fill"], options["margin"], options["lines"]
    if not fill or fill == margin:
        raise click.UsageError(
            "--fill must name the colour of the cells to cover, and not that of --margin"
        )
    cells = [(x, y) for y in range(len(picture.rows)) for x in range(rules.width)]
    marks = [cell for cell in cells if picture[cell] and picture[cell] in (fill, margin)]
    if lines and (above := sum(y >= lines for _, y in marks)):
        lowest = "row" if lines == 1 else f"{lines} rows"
        raise click.ClickException(
            f"{counted(above, 'cell')} of the fill and the margin "
            f"{'is' if above == 1 else 'are'} above the lowest {lowest}"
        )
    areas = [
        mk.Board(rules).replace({cell: "X" for cell in marks if picture[cell] == colour})
        for colour in (fill, margin)
    ]
    board = picture.replace(dict.fromkeys(marks))
    builds = _search(mk.finder.setup, [board, *areas], options, "hold", "combination")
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
@option.page
def spin(**given: Any) -> None:
    """List the ways to set up a spin.

    Each uses some of the pieces of one queue, in any order, and its last piece makes the spin.

    \b
    For example: minokit finder spin X........./XX......../X..X...XXX/XX.X.XXXXX -p ILTZ
    """
    board, comment, options = read_question(given)
    builds = _search(mk.finder.spin, [board], options, "lines", "height")
    deliver(_listing(builds, board, comment), options)


def _listing(builds: list[mk.finder.Build], board: mk.Board, comment: str) -> Answer:
    summary, figures = [f"solutions: {len(builds)}"], {"solutions": len(builds)}
    return Answer(summary, figures, list(map(Entry, builds)), [Page(board)], comment=comment)


@finder.command(epilog=_POSITION)
@option.shared
@option.hold
@option.page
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
    deliver(Answer([summary], figures, None, pages, table, comment=comment), options)
