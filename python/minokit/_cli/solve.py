"""The command that finds perfect clears."""

import os
import re
from typing import NamedTuple

import click

import minokit as mk
from minokit import _native
from minokit._checks import integer
from minokit._cli.comment_options import read_comment, tell_of_unused
from minokit._cli.inputs import POSITION, Reader, read_pattern, reader_options, threads_option
from minokit._cli.output import (
    fumen_of,
    json_option,
    note,
    percent_bar,
    piece_fields,
    print_json,
    print_scene,
)
from minokit._cli.ranges import Range
from minokit._plurals import counted
from minokit._progress import progress
from minokit.draw._scene import scene_of
from minokit.finder._share import share
from minokit.search._solver import solutions as find_solutions

_LINES = 4


class _Question(NamedTuple):
    board: mk.Board
    pieces: str
    is_pattern: bool
    lines: int
    hold: bool


@click.command(epilog=POSITION)
@click.argument("position", required=False)
@click.argument("pieces", required=False)
@click.option("--queue", "-q", "option", metavar="PIECES", help="Another way to give PIECES.")
@click.option(
    "--patterns",
    "-p",
    metavar="PATTERN|FILE",
    help="Give PIECES, and read them as a pattern even if they look like one queue.",
)
@click.option(
    "--lines",
    type=Range(1, 64),
    help=f"The most rows that a solution may clear, from 1 to 64.  [default: {_LINES}]",
)
@click.option(
    "--hold/--no-hold", default=None, help="Whether a solution may use hold.  [default: hold]"
)
@click.option(
    "--all", "wants_all", is_flag=True, help="List every solution for a queue, not just one."
)
@threads_option(os.cpu_count() or 1)
@reader_options("1")
@json_option
def solve(
    position: str | None,
    pieces: str | None,
    option: str | None,
    patterns: str | None,
    lines: int | None,
    hold: bool | None,
    wants_all: bool,
    threads: int,
    reader: Reader,
    as_json: bool,
) -> None:
    """Find a perfect clear, or the chance of one.

    A perfect clear leaves the board empty. If PIECES is a queue, such as TILO, this finds a way to
    make one. If it is a pattern that stands for many queues, such as T,[SZ],*p4, this counts the
    queues that can. PIECES may also be a file that holds either. To start from an empty board,
    leave out POSITION and give the pieces with --queue.

    Anything that you leave out is taken from the position, if it says: from a quiz (a fumen comment
    that lists the pieces), from a comment that holds options for the program solution-finder, or
    from the number at the top of one of that program's field files.

    For example: minokit solve XXXXXX..../XXXXXX.... "L,*p2"
    """
    given = [text for text in (pieces, option, patterns) if text]
    if len(given) > 1:
        raise click.UsageError("give the pieces once")
    chosen = reader.pages(position)[0]
    question = _question(chosen, next(iter(given), None), bool(patterns), lines, hold)
    if question.is_pattern and wants_all:
        raise click.UsageError("--all needs a queue, not a pattern")
    obstacle = _native._obstacle(*question)
    if question.is_pattern:
        return _print_rate(question, obstacle, threads, as_json)
    with progress("Solving") as bar:
        board, queue, _, lines, hold = question
        solutions = find_solutions(board, queue, lines, hold, None if wants_all else 1, bar.update)
    _print_solutions(board, solutions, obstacle, wants_all, as_json)


def _question(
    page: mk.fumen.Page, pieces: str | None, is_pattern: bool, lines: int | None, hold: bool | None
) -> _Question:
    """Return what the user asks. The command line overrides the page's comment."""
    board, quiz = page.board, "".join([page.held or "", *page.queue])
    options = read_comment("" if quiz else page.comment)
    tell_of_unused(options.others, "pieces", bool(options.pattern and not pieces))
    if pieces:
        pieces, is_pattern = _read_pieces(pieces, is_pattern, board.rules)
    elif options.pattern or (page.comment.startswith("#Q=") and not quiz):
        pieces, is_pattern = options.pattern or page.comment, True
    elif not (pieces := quiz):
        raise click.UsageError("give a queue or a pattern, or a position with a quiz")
    if page.piece and not quiz:
        if options.pattern and page.lock:
            board = board.place(page.piece)
        else:
            note(f"the page's falling {page.piece.kind} is not counted as part of the board")
    if lines is None:
        lines = _LINES if options.lines is None else options.lines
    if hold is None:
        hold = options.hold is not False
    return _Question(board, pieces, is_pattern, integer("the position's lines", lines, 1, 64), hold)


def _read_pieces(given: str, is_pattern: bool, rules: mk.Rules) -> tuple[str, bool]:
    """Return the pieces that are typed or in a file, and whether they are a pattern."""
    if os.path.isfile(given) and not _is_queue(given, rules):
        text = read_pattern(given)
        return text, is_pattern or len(text.strip().splitlines()) > 1 or not _is_queue(text, rules)
    if is_pattern or not _is_queue(given, rules):
        return given, is_pattern or any(mark in given for mark in "*[#\uff0a\uff3b")
    parts = (part for part in re.split(r"[;\n]", given) if _is_queue(part, rules))
    lengths = {len(_native._queue(part, rules)) for part in parts}
    if len(lengths - {0}) == 1 and 1 < max(lengths) < len(_native._queue(given, rules)):
        note("the pieces are read as one queue; for alternatives, give them after --patterns")
    return given, False


def _is_queue(text: str, rules: mk.Rules) -> bool:
    try:
        _native._queue(text, rules)
    except mk.ParseError:
        return False
    return True


def _print_rate(question: _Question, obstacle: str | None, threads: int, as_json: bool) -> None:
    board, pattern, _, lines, hold = question
    with percent_bar("Solving") as tell:
        solved, total = mk.search.perfect_clear_rate(
            board, pattern, lines=lines, hold=hold, threads=threads, progress=tell
        )
    if as_json:
        print_json({"solved": solved, "total": total} | ({"reason": obstacle} if obstacle else {}))
    elif obstacle:
        click.echo(f"0 of {counted(total, 'queue')}: none can be solved, since {obstacle}")
    else:
        click.echo(f"{solved} of {counted(total, 'queue')}, {share(solved, total)}")


def _print_solutions(
    board: mk.Board,
    solutions: list[list[mk.Piece]],
    obstacle: str | None,
    wants_all: bool,
    as_json: bool,
) -> None:
    pictures = mk.fumen.from_solutions(board, solutions)
    moves = mk.fumen.from_moves(board, solutions[0]) if solutions and not wants_all else []
    fumen = fumen_of(moves or pictures)
    if as_json:
        listed = [list(map(piece_fields, solution)) for solution in solutions]
        reason = {"reason": obstacle} if obstacle else {}
        return print_json({"solutions": listed, "fumen": fumen} | reason)
    for number, picture in enumerate(pictures):
        heading = "\n" * bool(number) + f"arrangement {number + 1}" * wants_all
        print_scene(scene_of(picture), heading)
    for move in moves:
        if move.piece:
            click.echo(f"{move.piece.kind}: {' '.join(map(str, move.board.path(move.piece)))}")
    if not solutions:
        click.echo(f"no perfect clear, since {obstacle}" if obstacle else "no perfect clear")
    elif wants_all:
        click.echo(f"\nsolutions: {len(solutions)}, arrangements: {len(pictures)}")
    if fumen:
        click.echo(fumen)
