"""Writing solution-finder's files where its options, or its defaults, put them."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import click

import minokit as mk
from minokit import _files
from minokit._cli.finder import tables
from minokit._cli.finder.question import Options
from minokit._cli.output import FUMEN_ROWS, note
from minokit.finder import Build, Coverage, Paths
from minokit.finder._share import rounded

Lines = Callable[[], Iterable[str]]

_FOLDER = "output"
_OPTIONS = ("output_base", "log_path", "form", "key", "split", "max_layer")
# The files that nobody asked for by an option are left out if they have more entries than this.
_MOST_UNASKED = 2_000_000


def write(
    options: Options, board: mk.Board, size: int, log: Lines, files: Sequence[tuple[str, Lines]]
) -> None:
    """Write the `log`, and the `files`, each of which has an ending to put after the base of -o.

    `size` is about the number of their entries. With -o -, the last file is printed instead.
    """
    command = click.get_current_context().command.name or ""
    is_asked = any(options.get(name) is not None for name in _OPTIONS)
    is_usual = command in ("path", "cover", "setup") or os.path.isdir(_FOLDER)
    if not is_asked and (options["as_json"] or options["csv"] or options["html"] or not is_usual):
        return
    try:
        rules = board.rules
        if rules.width != 10 or not {*rules.pieces} <= {*tables.KINDS}:
            if not is_asked:
                return
            raise ValueError("they hold only ten columns and the seven usual pieces; use --csv")
        if len(board.rows) > FUMEN_ROWS:
            raise ValueError(f"a fumen has only {FUMEN_ROWS} rows; use --csv")
        if size > _MOST_UNASKED and not is_asked:
            raise ValueError("they would be large; -o asks for them")
        if (base := options.get("output_base")) == "-":
            click.echo("\n".join(files[-1][1]()).encode())
        paths = [(_path(base, command, ending), lines) for ending, lines in files] * (base != "-")
        log_path = Path(options["log_path"] or os.path.join(_FOLDER, "last_output.txt"))
        for path, lines in [*paths, (log_path, log)]:
            content = b"".join((line + os.linesep).encode() for line in lines())
            path.parent.mkdir(parents=True, exist_ok=True)
            _files.write(path, content)
        if paths:
            note(f"wrote {', '.join(str(path) for path, _ in paths)}")
    except (ValueError, OSError) as error:
        words = f"solution-finder's files are not written: {error}"
        if is_asked:
            raise click.ClickException(words) from None
        note(words)


def write_paths(options: Options, paths: Paths) -> None:
    is_glued, demand, builds = bool(options["split"]), options["demand"], paths.solutions
    keyed: dict[str, Lines] = {
        "pattern": lambda: tables.by_pattern(paths, is_glued),
        "solution": lambda: tables.by_solution(paths, is_glued, demand),
        "use": lambda: tables.by_use(paths, is_glued, demand),
    }
    covered = dict(zip(map(id, builds), paths.covered, strict=True))
    layers: dict[str, Callable[[], list[Build]]] = {"unique": lambda: builds}
    layers["minimal"] = cache(paths.undominated)
    if options["max_layer"] == 1:
        del layers["minimal"]

    def layer(name: str) -> Iterable[str]:
        if options["form"] == "csv":
            return tables.operations(layers[name]())
        counts = [covered[id(build)] for build in layers[name]()]
        return tables.links("Path Result", layers[name](), counts, paths.total, is_glued)

    def log() -> Iterator[str]:
        if is_keyed:
            yield f"Found path = {len(builds)}"
        else:
            yield from (f"Found path [{name}] = {len(own())}" for name, own in layers.items())
        yield f"  -> {success(paths.solved, paths.total)}"

    if is_keyed := options["form"] == "csv" and options["key"] in keyed:
        files = [(".csv", keyed[options["key"]])]
    else:
        files = [(f"_{name}.{options['form'] or 'html'}", partial(layer, name)) for name in layers]
    write(options, paths._board, len(builds) * max(100, paths.total // 100), log, files)


def write_cover(options: Options, found: Coverage, labels: dict[int, str]) -> None:
    """Write the table of `found`. `labels` has the index of each build, in the order of columns."""

    def table() -> Iterable[str]:
        sets = [found._sets()[index] for index in labels]
        return tables.of_cover(list(labels.values()), sets, found._names)

    def log() -> Iterator[str]:
        yield "success:"
        either, both = 0, -1
        for index, label in labels.items():
            words = _of_total(found.covered[index], found.total)
            if options["accum"]:
                either, both = either | found._sets()[index], both & found._sets()[index]
                words += f" (accum. OR={either.bit_count()}, AND={both.bit_count()})"
            yield f"{words}: {tables.LINK}{label.replace('#mirror', ' (mirror)')}"
        yield ">>>"
        yield f"OR  = {_of_total(found.any, found.total)}"
        yield f"AND = {_of_total(found.all, found.total)}"

    write(options, found._builds[0].board, len(labels) * found.total, log, [(".csv", table)])


def write_listing(
    options: Options, board: mk.Board, builds: Sequence[Build], table: Lines | None = None
) -> None:
    """Write the `table` of `builds` if there is one, and otherwise their page."""
    page = partial(tables.links, "Solutions", builds, (), 0, bool(options["split"]))
    file = (".csv", table) if table else (".html", page)
    write(options, board, 100 * len(builds), lambda: [f"Found solutions = {len(builds)}"], [file])


def write_combo(options: Options, board: mk.Board, pieces: int, fumen: object) -> None:
    words = f"Max {pieces - 1} Ren" if pieces else "No combo"
    link = f"<a href='{tables.LINK}{fumen}'>{words}</a>" if fumen else words
    page = [f'<!DOCTYPE html><meta charset="utf-8"><title>Ren</title><div>{link}</div>']
    write(options, board, 0, lambda: [words], [(".html", lambda: page)])


def _path(base: str | None, command: str, ending: str) -> Path:
    """Return `base` with this ending. It may be a folder. cover takes a file's name as it is."""
    if not base or base.endswith(("/", os.sep)):
        return Path(_FOLDER if base is None else base, command + ending)
    return Path(base if command == "cover" else os.path.splitext(base)[0] + ending)


def success(solved: int, total: int) -> str:
    return f"success = {rounded(solved, total)}% ({solved}/{total})"


def _of_total(count: int, total: int) -> str:
    return f"{rounded(count, total)} % [{count}/{total}]"


def tree(queues: Sequence[str], failed: Sequence[str], depth: int) -> dict[str, tuple[int, int]]:
    """Return the solved queues, and all queues, for each start of up to `depth` pieces."""
    lengths = range(1, len(queues[0]) + 1)[: None if depth < 0 else depth]
    totals, lost = (Counter(own[:n] for own in some for n in lengths) for some in (queues, failed))
    return {
        start: (totals[start] - lost[start], totals[start]) for start in tables.in_order(totals)
    }


def tree_lines(branches: dict[str, tuple[int, int]]) -> list[str]:
    return [
        f"{'  ' * (len(start) - 1)}∟ {start} -> {rounded(*counts)} %"
        for start, counts in branches.items()
    ]
