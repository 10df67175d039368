"""The commands that draw, convert and analyse a position."""

import json
import time
from pathlib import Path
from typing import Any

import click

import minokit as mk
from minokit import _files, _native
from minokit._cli.files import OUTPUT
from minokit._cli.inputs import (
    POSITION,
    NamedRules,
    page_option,
    pages_of,
    piped_position,
    position_text,
    read_position,
    rules_option,
    threads_option,
)
from minokit._cli.output import (
    FUMEN_LINK,
    FUMEN_ROWS,
    json_option,
    piece_fields,
    print_json,
    print_scene,
    progress,
    warn,
)
from minokit._cli.replays import Selection, games_in, is_replay, selection_options
from minokit._plurals import counted
from minokit.draw import _gif, _svg
from minokit.draw._scene import Scene, bounded_list, outcome, scene_of
from minokit.fumen import Page

_FORMATS = ("fumen", "link", "text", "json", "svg", "gif")
_SUFFIXES = {".txt": "text"} | {f".{name}": name for name in _FORMATS}
_FLAGS = ("lock", "rise", "mirror", "colour")


def _required(position: str | None) -> str:
    if position is None and (position := piped_position()) is None:
        raise click.UsageError("give a position, or pipe one in; --help has an example")
    return position


def _page_fields(page: Page) -> dict[str, Any]:
    return {
        "board": str(page.board).splitlines(),
        "piece": page.piece and piece_fields(page.piece),
        **{name: getattr(page, name) for name in ("comment", "garbage_row", *_FLAGS)},
    }


@click.command(epilog=POSITION)
@click.argument("position", required=False)
@rules_option
@page_option("all")
@selection_options()
@json_option
def show(
    position: str | None,
    rules: NamedRules | None,
    page: int | None,
    selection: Selection,
    as_json: bool,
) -> None:
    """Draw a position in the terminal.

    For example: minokit show v115@vhBVQJAAA
    """
    pages = read_position(_required(position), rules, page, selection)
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
@rules_option
@page_option("1")
@selection_options()
@json_option
def placements(
    position: str | None,
    piece: str | None,
    spins: bool,
    draw: bool,
    rules: NamedRules | None,
    page: int | None,
    selection: Selection,
    as_json: bool,
) -> None:
    """List the places where a piece can come to rest.

    Each placement is shown with its spin, the rows that it clears, and the shortest list of inputs
    that reaches it.

    For example: minokit placements XX......../X...XXXXXX/XX.XXXXXXX --piece T --spins
    """
    chosen = read_position(_required(position), rules, page, selection)[0]
    board = chosen.board
    kinds = [chosen.piece.kind] if chosen.piece else chosen.queue[:1] or board.rules.pieces
    found = [
        placement
        for kind in dict.fromkeys(kinds if piece is None else _native._queue(piece, board.rules))
        for placement in board.placements(kind)
        if placement.spin or not spins
    ]
    inputs = [[action.name for action in board.path(placement)] for placement in found]
    if as_json:
        return print_json(
            [
                piece_fields(placement) | {"lines": board.lines_cleared(placement), "inputs": path}
                for placement, path in zip(found, inputs, strict=True)
            ]
        )
    row = "{:<5} {:>2} {:>2}  {:<8}  {:<4}  {:>5}  {}".format
    if found and not draw:
        click.echo(row("piece", "x", "y", "rotation", "spin", "lines", "inputs"))
    for placement, path in zip(found, inputs, strict=True):
        if draw:
            heading = ", ".join(filter(None, [placement.kind, outcome(board, placement)]))
            print_scene(Scene(board, placement, caption=" ".join(path) + "\n\n"), heading)
        else:
            spin, lines = (
                placement.spin.name if placement.spin else "-",
                board.lines_cleared(placement),
            )
            click.echo(
                row(
                    placement.kind,
                    placement.x,
                    placement.y,
                    placement.rotation.name,
                    spin,
                    lines,
                    " ".join(path),
                )
            )
    click.echo(counted(len(found), "placement"))


@click.command(epilog=POSITION)
@click.argument("position", required=False)
@click.option(
    "--to",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="The format to write.  [default: the suffix of --output, or else fumen]",
)
@click.option(
    "--output",
    "-o",
    type=OUTPUT,
    help="Write to this file instead of printing the result.",
)
@rules_option
@page_option("all")
@selection_options()
@json_option
def convert(
    position: str | None,
    to: str | None,
    output: Path | None,
    rules: NamedRules | None,
    page: int | None,
    selection: Selection,
    as_json: bool,
) -> None:
    """Convert a position to a fumen, text or a picture.

    For example: minokit convert v115@vhBVQJAAA -o moves.gif
    """
    if as_json and to not in (None, "json"):
        raise click.UsageError(f"--json and --to {to} ask for different formats")
    suffix = output.suffix.lower() if output else ""
    to = "json" if as_json else to or (_SUFFIXES.get(suffix) if suffix else "fumen")
    if to is None:
        raise click.UsageError(
            f"{suffix} is no format; give --to with one of {', '.join(_FORMATS)}"
        )
    if to == "gif" and not output:
        raise click.UsageError("a GIF needs a file: give --output")
    source = position_text(_required(position))
    pages = pages_of(source, rules, page, selection)
    if to == "gif":
        if is_replay(*source):
            replay = selection.among(games_in(*source))[0].replay
            scenes = (
                _gif.scenes_of_move(replay, page) if page else _gif.scenes_of_game(replay, "pages")
            )
        else:
            scenes = _gif.scenes_of_pages(pages, "pages")
        with progress("Drawing", len(scenes), is_long=len(scenes) > 20) as bar:
            content = _gif.animate(scenes, on_frame=lambda: bar.update(1))
    else:
        content = (_as_text(pages, to) + "\n").encode()
    _files.write(output, content) if output else click.echo(content, nl=False)


def _low_enough(pages: list[Page]) -> list[Page]:
    """Leave out a replay's moves that are too high for a fumen, as a lost game's last may be."""

    def height(page: Page) -> int:
        return max(
            [len(page.board.rows), *(y + 1 for _, y in (page.piece.cells if page.piece else ()))]
        )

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
@rules_option
@page_option("1")
@selection_options()
@json_option
def perft(
    queue: str,
    position: str | None,
    threads: int,
    rules: NamedRules | None,
    page: int | None,
    selection: Selection,
    as_json: bool,
) -> None:
    """Count the ways to place a queue of pieces.

    QUEUE is a list of pieces, such as IOL. They are placed in that order, without hold, and full
    rows clear. This count, known as perft, is used to test and time move generators.

    For example: minokit perft IOLJSZT --threads 2
    """
    board = read_position(position, rules, page, selection)[0].board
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
