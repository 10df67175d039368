"""The command that finds perfect clears."""

import os

import click

import minokit as mk
from minokit import _native
from minokit._cli.inputs import (
    POSITION,
    NamedRules,
    page_option,
    read_position,
    rules_option,
    threads_option,
)
from minokit._cli.output import (
    json_option,
    piece_fields,
    print_json,
    print_scene,
    progress,
    stopwatch,
)
from minokit.draw._scene import scene_of


@click.command(epilog=POSITION)
@click.argument("position", required=False)
@click.argument("pieces", required=False)
@click.option("--queue", "--pattern", "-q", "option", metavar="PIECES", help="PIECES as an option.")
@click.option(
    "--lines", type=click.IntRange(1, 64), default=4, show_default=True, help="The most to clear."
)
@click.option("--hold/--no-hold", default=True, show_default=True)
@click.option("--all", "wants_all", is_flag=True, help="List every solution of a queue.")
@threads_option(os.cpu_count() or 1)
@rules_option
@page_option("1")
@json_option
def solve(
    position: str | None,
    pieces: str | None,
    option: str | None,
    lines: int,
    hold: bool,
    wants_all: bool,
    threads: int,
    rules: NamedRules | None,
    page: int | None,
    as_json: bool,
) -> None:
    """Find a perfect clear, or how often there is one.

    PIECES is a queue such as TILO, or a pattern such as T,[SZ],*p4. The default is the position's
    quiz. For an empty board, give only --queue.

    For example: minokit solve XXXXXX..../XXXXXX.... 'L,*p2'
    """
    if pieces and option:
        raise click.UsageError("give the pieces once")
    chosen = read_position(position, rules, page)[0]
    if not (pieces := pieces or option or "".join([chosen.held or "", *chosen.queue])):
        raise click.UsageError("give a queue or a pattern, or a position with a quiz")
    board = chosen.board
    if "*" in pieces or ("[" in pieces and "'" not in pieces):
        if wants_all:
            raise click.UsageError("--all needs a queue, not a pattern")
        with progress("Solving", _native._pattern(pieces, board.rules)) as bar:
            solved, total = mk.search.perfect_clear_rate(
                board,
                pieces,
                lines=lines,
                hold=hold,
                threads=threads,
                progress=lambda done, _: bar.update(done - bar.pos),
            )
        words = f"{solved} of {total} queues, {100 * solved / total:.2f}%"
        return print_json({"solved": solved, "total": total}) if as_json else click.echo(words)
    with stopwatch("Solving"):
        solutions = mk.search.perfect_clears(
            board, pieces, lines=lines, hold=hold, limit=None if wants_all else 1
        )
    _print_solutions(board, solutions, wants_all, as_json)


def _print_solutions(
    board: mk.Board, solutions: list[list[mk.Piece]], wants_all: bool, as_json: bool
) -> None:
    pictures = mk.fumen.from_solutions(board, solutions)
    try:
        fumen = mk.fumen.encode(
            pictures if wants_all or not solutions else mk.fumen.from_moves(board, solutions[0])
        )
    # Either there is no solution, or a fumen cannot store this board or these pieces.
    except ValueError:
        fumen = None
    if as_json:
        return print_json(
            {
                "solutions": [list(map(piece_fields, solution)) for solution in solutions],
                "fumen": fumen,
            }
        )
    for number, picture in enumerate(pictures):
        print_scene(
            scene_of(picture), "\n" * bool(number) + f"arrangement {number + 1}" * wants_all
        )
    for move in mk.fumen.from_moves(board, solutions[0]) if solutions and not wants_all else []:
        if move.piece:
            click.echo(f"{move.piece.kind}: {' '.join(map(str, move.board.path(move.piece)))}")
    if not solutions:
        click.echo("no perfect clear")
    elif wants_all:
        click.echo(f"\nsolutions: {len(solutions)}, arrangements: {len(pictures)}")
    if fumen:
        click.echo(fumen)
