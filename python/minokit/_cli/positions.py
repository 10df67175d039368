"""The commands that draw, convert and analyse a position."""

import json
import sys
import time
from itertools import chain
from pathlib import Path
from typing import Any

import click

import minokit as mk
from minokit import _files, _native
from minokit._cli.both_boards import Moment, page_of, side_by_side
from minokit._cli.files import OUTPUT
from minokit._cli.inputs import POSITION, Reader, position_text, reader_options, threads_option
from minokit._cli.output import (
    FUMEN_LINK,
    FUMEN_ROWS,
    has_colour,
    json_option,
    piece_fields,
    print_json,
    print_scene,
    warn,
)
from minokit._plurals import counted
from minokit._progress import progress
from minokit.draw import _gif, _svg
from minokit.draw._scene import Scene, bounded_list, outcome, scene_of
from minokit.fumen import Page

_FORMATS = ("fumen", "link", "text", "json", "svg", "gif", "html")
_SUFFIXES = {".txt": "text"} | {f".{name}": name for name in _FORMATS}
_FLAGS = ("lock", "rise", "mirror", "colour")


def _required(position: str | None) -> str:
    """Return `position`, or "-" if it was left out and standard input is not a terminal."""
    if position is None and (not sys.stdin or sys.stdin.isatty()):
        raise click.UsageError("give a position, or pipe one in; --help has an example")
    return "-" if position is None else position


def _page_fields(page: Page) -> dict[str, Any]:
    return {
        "board": str(page.board).splitlines(),
        "piece": page.piece and piece_fields(page.piece),
        **{name: getattr(page, name) for name in ("comment", "garbage_row", *_FLAGS)},
    }


def _show_match(moments: list[Moment], as_json: bool) -> None:
    if as_json:
        return click.echo(_match_as_text(moments, "json"))
    for number, moment in enumerate(moments, 1):
        if len(moments) > 1:
            click.echo("\n" * (number > 1) + f"page {number} of {len(moments)}")
        click.echo(side_by_side(moment, colour=has_colour()))


@click.command(epilog=POSITION)
@click.argument("position", required=False)
@reader_options("all")
@json_option
def show(position: str | None, reader: Reader, as_json: bool) -> None:
    """Draw a position in the terminal.

    For example: minokit show v115@vhBVQJAAA
    """
    source = position_text(_required(position))
    if moments := reader.moments_of(*source):
        return _show_match(moments, as_json)
    pages = reader.pages_of(*source)
    if as_json:
        return print_json([_page_fields(shown) for shown in pages])
    for number, shown in enumerate(pages, 1):
        notes = ["no lock"] * (not shown.lock) + ["rise"] * shown.rise + ["mirror"] * shown.mirror
        heading = ", ".join([f"page {number} of {len(pages)}"] * (len(pages) > 1) + notes)
        print_scene(scene_of(shown), "\n" * (number > 1) + heading)


@click.command(epilog=POSITION)
@click.argument("position", required=False)
@click.option(
    "--piece",
    "-p",
    metavar="KINDS",
    help="The kinds of piece to place, such as T or SZ.  "
    "[default: the fumen's current piece, or else every kind]",
)
@click.option("--spins", is_flag=True, help="List only the placements that are spins.")
@click.option("--draw", is_flag=True, help="Draw each placement on the board.")
@reader_options("1")
@json_option
def placements(
    position: str | None, piece: str | None, spins: bool, draw: bool, reader: Reader, as_json: bool
) -> None:
    """List the places where a piece can come to rest.

    Each placement is shown with its spin, the rows that it clears, and the shortest list of inputs
    that reaches it.

    For example: minokit placements XX......../X...XXXXXX/XX.XXXXXXX --piece T --spins
    """
    chosen = reader.pages(_required(position))[0]
    board = chosen.board
    kinds = [chosen.piece.kind] if chosen.piece else chosen.queue[:1] or board.rules.pieces
    found = [
        placement
        for kind in dict.fromkeys(kinds if piece is None else _native._queue(piece, board.rules))
        for placement in board.placements(kind)
        if placement.spin or not spins
    ]
    records: list[dict[str, Any]] = [
        piece_fields(placement)
        | {"lines": board.lines_cleared(placement), "inputs": [*map(str, board.path(placement))]}
        for placement in found
    ]
    if as_json:
        return print_json(records)
    if found and not draw:
        click.echo("piece  x  y  rotation  spin  lines  inputs")
    for placement, record in zip(found, records, strict=True):
        inputs, spin = " ".join(record["inputs"]), placement.spin.name if placement.spin else "-"
        if draw:
            heading = ", ".join(filter(None, [placement.kind, outcome(board, placement)]))
            print_scene(Scene(board, placement, caption=f"{inputs}\n\n"), heading)
        else:
            place = "{kind:<5} {x:>2} {y:>2}  {rotation:<8}".format_map(record)
            click.echo(f"{place}  {spin:<4}  {record['lines']:>5}  {inputs}")
    click.echo(counted(len(found), "placement"))


@click.command(epilog=POSITION)
@click.argument("position", required=False)
@click.option(
    "--to",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="The format to write.  [default: the suffix of --output, or else fumen]",
)
@click.option("--output", "-o", type=OUTPUT, help="Write to this file instead of printing.")
@reader_options("all")
@json_option
def convert(
    position: str | None, to: str | None, output: Path | None, reader: Reader, as_json: bool
) -> None:
    """Convert a position to a fumen, text or a picture, or a replay to a web page.

    For example: minokit convert v115@vhBVQJAAA -o moves.gif
    """
    if as_json and to not in (None, "json"):
        raise click.UsageError(f"--json and --to {to} ask for different formats")
    suffix = output.suffix.lower() if output else ""
    to = "json" if as_json else to or (_SUFFIXES.get(suffix) if suffix else "fumen")
    if to is None:
        formats = ", ".join(_FORMATS)
        raise click.UsageError(f"{suffix} is no format; give --to with one of {formats}")
    if to == "gif" and not output:
        raise click.UsageError("a GIF needs a file: give --output")
    source = position_text(_required(position))
    moments = None if to == "html" else reader.moments_of(*source)
    if to == "html":
        content = mk.draw.html(reader.games_of(*source)).encode()
    elif to == "gif":
        frames = bounded_list("pages", moments) if moments else _frames(reader, *source)
        with progress("Drawing", len(frames), is_long=len(frames) > 20) as bar:
            content = _gif.animate(frames, on_frame=lambda: bar.update(1))
    else:
        text = _match_as_text(moments, to) if moments else _as_text(_pages(reader, to, *source), to)
        content = (text + "\n").encode()
    _files.write(output, content) if output else click.echo(content, nl=False)


def _pages(reader: Reader, form: str, name: str, text: str) -> list[Page]:
    """Return the pages to write. The fumen of one move of a replay has its pieces as a quiz."""
    pages, replay = reader.read(name, text)
    if not (replay and reader.page and form in ("fumen", "link") and pages[0].piece):
        return pages
    position = replay.moves()[reader.page - 1].position
    return [pages[0].replace(comment=mk.fumen.quiz(position.queue, position.held))]


def _frames(reader: Reader, name: str, text: str) -> list[list[Scene]]:
    pages, replay = reader.read(name, text)
    if replay is None:
        return [[scene] for scene in _gif.scenes_of_pages(pages, "pages")]
    return [[scene] for scene in _gif.scenes_of_game(replay, "pages", reader.page)]


def _match_as_text(moments: list[Moment], form: str) -> str:
    if form == "json":
        players = [enumerate(map(page_of, moment), 1) for moment in moments]
        return json.dumps(
            [{"player": n} | _page_fields(page) for own in players for n, page in own]
        )
    if form == "svg":
        return _svg.text_of(bounded_list("pages", chain.from_iterable(moments)), 20, 2)
    if form == "text":
        if len(moments) > 1:
            raise click.UsageError(
                f"text holds one page, and there are {len(moments)}; give --page"
            )
        return "\n\n".join(str(scene.board) for scene in moments[0])
    # A fumen shows one board, so it has all the first player's moves and then the second's.
    sides = [
        [scene for scene in side[:-1] if scene.piece] + [side[-1]]
        for side in zip(*moments, strict=True)
    ]
    return _as_text([page_of(scene) for side in sides for scene in side], form)


def _low_enough(pages: list[Page]) -> list[Page]:
    """Leave out a replay's moves that are too high for a fumen, as a lost game's last may be."""

    def height(page: Page) -> int:
        cells = page.piece.cells if page.piece else ()
        return max([len(page.board.rows), *(y + 1 for _, y in cells)])

    high = [number for number, page in enumerate(pages, 1) if height(page) > FUMEN_ROWS]
    if not 0 < len(high) < len(pages):
        return pages
    which = "this page is" if len(high) == 1 else "these pages are"
    warn(f"a fumen has {FUMEN_ROWS} rows, so {which} left out: {', '.join(map(str, high))}")
    return [page for page in pages if height(page) <= FUMEN_ROWS]


def _as_text(pages: list[Page], form: str) -> str:
    if form == "json":
        return json.dumps([_page_fields(page) for page in pages])
    if form == "svg":
        return _svg.text_of([scene_of(page) for page in bounded_list("pages", pages)], 20, 4)
    if form != "text":
        return FUMEN_LINK * (form == "link") + mk.fumen.encode(_low_enough(pages))
    if len(pages) > 1:
        raise click.UsageError(f"text holds one board, and there are {len(pages)}; give --page")
    return str(pages[0].board)


@click.command(epilog=POSITION + " Without POSITION, the board is empty.")
@click.argument("queue")
@click.argument("position", required=False)
@threads_option(1)
@reader_options("1")
@json_option
def perft(queue: str, position: str | None, threads: int, reader: Reader, as_json: bool) -> None:
    """Count the ways to place a queue of pieces.

    QUEUE is a list of pieces, such as IOL. They are placed in that order, without hold, and full
    rows clear. This count, known as perft, is used to test and time move generators.

    For example: minokit perft IOLJSZT --threads 2
    """
    board = reader.pages(position)[0].board
    kinds, start = _native._queue(queue, board.rules), time.perf_counter()
    # A long count is split by its first moves, so that the progress bar has steps to show.
    depth, boards, nodes = min(2, max(0, len(kinds) - 6)) * (len(kinds) <= 64), [board], 0
    for kind in kinds[:depth]:
        boards = [parent.place(piece) for parent in boards for piece in parent.placements(kind)]
    with progress("Counting", len(boards), is_long=depth > 0) as bar:
        for branch in boards:
            nodes += branch.perft(kinds[depth:], threads)
            bar.update(1)
    seconds = time.perf_counter() - start
    if as_json:
        return print_json({"queue": kinds, "nodes": nodes, "seconds": seconds})
    click.echo(nodes)
