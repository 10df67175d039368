"""An answer of the finder's, in the terminal and as JSON, CSV and HTML."""

import csv
import io
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from itertools import zip_longest
from typing import Any

import click

import minokit as mk
from minokit import _files
from minokit._cli.finder.question import Options
from minokit._cli.output import FUMEN_LINK, fumen_of, has_colour, note, print_json
from minokit._progress import progress
from minokit.draw import _svg, _terminal
from minokit.draw._page import head, safe
from minokit.draw._scene import MOST_ITEMS, Scene, inert, scene_of
from minokit.finder import Build
from minokit.finder._share import share
from minokit.fumen import Page

_MOST_QUEUES_ON_A_PAGE = 10_000
_GAP = 3
# The start of a text that a spreadsheet would take for a formula.
_FORMULA = re.compile(r"\s*[-=+@\uff0b\uff0d\uff1d\uff20]")


@dataclass(frozen=True)
class Entry:
    """A build, with the number of queues that it covers if that is known."""

    build: Build
    covered: int | None = None
    comment: str = ""
    # In a minimal set, the queues that it and the builds before it cover.
    cumulative: int | None = None


@dataclass(frozen=True)
class Answer:
    """The result of a search. `summary` is its lines of text, and `figures` its JSON fields."""

    summary: list[str]
    figures: dict[str, Any]
    entries: list[Entry] | None = None
    # The pages to draw, and the rows of the CSV file, if there are no entries.
    pages: list[Page] = field(default_factory=list)
    table: Sequence[Sequence[object]] = ()
    failed: Sequence[str] = ()
    comment: str = ""


def deliver(answer: Answer, options: Options) -> None:
    """Print `answer`, and write the files that are asked for."""
    if options.get("output_base") == "-":
        pass
    elif options["as_json"]:
        builds = {} if answer.entries is None else {"builds": list(_records(answer))}
        print_json(answer.figures | builds)
    else:
        _print(answer, options["show"], options.get("failed_count", 0))
    if path := options["csv"]:
        _files.write(path, _csv(answer).encode("utf-8-sig"))
    if path := options["html"]:
        _files.write(path, _html(answer, options["patterns"], options["terms"]).encode())


def _records(answer: Answer) -> Iterator[dict[str, Any]]:
    with progress("Writing", len(answer.entries or ())) as bar:
        for entry in answer.entries or ():
            build, counts = entry.build, dict[str, Any]()
            if entry.covered is not None:
                counts.update(covered=entry.covered, share=entry.covered / answer.figures["total"])
            if entry.cumulative is not None:
                counts.update(cumulative=entry.cumulative)
            yield counts | {
                "pieces": [{"kind": kind, "cells": cells} for kind, cells in build.pieces],
                "picture": str(build.picture).replace("\n", "/"),
                "fumen": fumen_of(build),
                "comment": entry.comment,
            }
            bar.update()


def _caption(answer: Answer, number: int, entry: Entry) -> str:
    if entry.covered is None:
        return f"{number}. {''.join(kind for kind, _ in entry.build.pieces)}"
    total = answer.figures["total"]
    so_far = "" if entry.cumulative is None else f"\nso far {share(entry.cumulative, total)}"
    return f"{number}. {share(entry.covered, total)} ({entry.covered}){so_far}"


def _link(answer: Answer) -> str | None:
    """Return a link that has every build, with its share of the queues as its comment."""
    pages = []
    for entry in answer.entries or ():
        counts = [count for count in (entry.covered, entry.cumulative) if count is not None]
        comment = ", so far ".join(share(count, answer.figures["total"]) for count in counts)
        pages.append(Page(entry.build.picture, None, comment, lock=False))
    if len(pages) > mk.fumen._MOST_PAGES:
        note(f"a fumen has at most {mk.fumen._MOST_PAGES} pages; --csv has one for each build")
    fumen = fumen_of(pages or answer.pages)
    return fumen and FUMEN_LINK + fumen


def _print(answer: Answer, most: int, most_failed: int) -> None:
    entries = (answer.entries or [])[:most]
    captions = [_caption(answer, number, entry) for number, entry in enumerate(entries, 1)]
    scenes = [
        replace(scene_of(entry.build), caption=f"{caption}\n{entry.comment[:20]}")
        for entry, caption in zip(entries, captions, strict=True)
    ]
    _print_side_by_side(scenes or [scene_of(page) for page in answer.pages[:most]])
    if most and (count := len(answer.entries or answer.pages)) > most:
        first = f"the first of {count} is" if most == 1 else f"the first {most} of {count} are"
        note(f"{first} drawn; --show N draws more")
    for line in answer.summary:
        click.echo(line)
    if failed := answer.failed[: None if most_failed < 0 else most_failed]:
        more = len(answer.failed) - len(failed)
        click.echo(f"failed: {' '.join(failed)}" + f" and {more} more" * (more > 0))
    if link := _link(answer):
        click.echo(link)


def _print_side_by_side(scenes: Sequence[Scene]) -> None:
    if not scenes:
        return
    rows, colour = max(scene.rows for scene in scenes), has_colour()
    blocks = [
        _terminal.text_of(replace(scene, least_rows=rows), colour=colour).splitlines()
        for scene in scenes
    ]

    def length(line: str) -> int:
        return len(click.unstyle(line))

    width = max(length(line) for block in blocks for line in block) + _GAP
    across = max((shutil.get_terminal_size().columns + _GAP - 1) // width, 1)
    for start in range(0, len(blocks), across):
        for lines in zip_longest(*blocks[start : start + across], fillvalue=""):
            click.echo("".join(line + " " * (width - length(line)) for line in lines).rstrip())
        click.echo()


def _csv(answer: Answer) -> str:
    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        return "'" + inert(value) if _FORMULA.match(value) else inert(value)

    table = answer.table
    if answer.entries is not None:
        counts = ["covered", "share"] if "total" in answer.figures else []
        names = [*counts, "pieces", "picture", "fumen", "comment"]
        records = (
            record | {"pieces": "".join(piece["kind"] for piece in record["pieces"])}
            for record in _records(answer)
        )
        table = [names, *([record[name] for name in names] for record in records)]
    csv.writer(text := io.StringIO()).writerows(map(cell, row) for row in table)
    return text.getvalue()


def _figure(subject: Build | Page, caption: str = "") -> str:
    scene, fumen = scene_of(subject), fumen_of([subject] if isinstance(subject, Page) else subject)
    link = f' <a href="{escape(FUMEN_LINK + fumen)}">fumen</a>' if fumen else ""
    return f"<figure>{_svg.text_of([scene], 16)}<figcaption>{caption}{link}</figcaption></figure>"


def _html(answer: Answer, pattern: str, terms: str) -> str:
    title = f"minokit finder {click.get_current_context().info_name}"
    parts = [head(title), f"<h1>{safe(title)}</h1>"]
    parts += [f'<p class="faint"><bdi>{safe(answer.comment)}</bdi></p>'] * bool(answer.comment)
    pattern = "; ".join(pattern.strip().splitlines())[:1000]
    parts.append(f"<p>Pattern: <code>{safe(pattern)}</code></p>")
    parts += [f"<p>{safe(line)}</p>" for line in [terms, *answer.summary]]
    if answer.entries and (link := _link(answer)):
        parts.append(f'<p><a href="{escape(link)}">All of them in one fumen</a></p>')
    entries = list(enumerate(answer.entries or (), 1))
    entries.sort(key=lambda pair: pair[1].cumulative or -(pair[1].covered or 0))
    if len(entries) > MOST_ITEMS:
        words = f"the page has {MOST_ITEMS} of {len(entries)} builds; --csv and --json have all"
        parts.append(f'<p class="wrong">{safe(words.capitalize())}.</p>')
        note(words)
    parts.append('<div class="row">')
    for number, entry in entries[:MOST_ITEMS]:
        caption = safe(_caption(answer, number, entry).replace("\n", ", "))
        comment = f"<br><bdi>{safe(entry.comment)}</bdi>" * bool(entry.comment)
        parts.append(_figure(entry.build, caption + comment))
    parts += [] if entries else map(_figure, answer.pages)
    parts.append("</div>")
    if answer.failed:
        more = len(answer.failed) - _MOST_QUEUES_ON_A_PAGE
        queues = " ".join(answer.failed[:_MOST_QUEUES_ON_A_PAGE]) + f" and {more} more" * (more > 0)
        parts.append(f"<h2>Failed queues</h2><p><code>{safe(queues)}</code></p>")
    return "\n".join([*parts, "</html>\n"])
