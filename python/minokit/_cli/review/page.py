"""A review as the viewer's page, with marks on its moves and the reports under it."""

from collections.abc import Iterator, Sequence
from itertools import product

import minokit as mk
from minokit._cli.review.report import Mistake, Report
from minokit._cli.review.totals import RATES, caption_of
from minokit._plurals import counted
from minokit._words import finesse_words
from minokit.draw._page import safe
from minokit.draw._scene import Scene, outcome
from minokit.draw._viewer import Note, Side, page_of
from minokit.search import ReviewedMove

_MOST_IN_LINE = 6


def side_of(
    game: mk.tetrio.Recording, moves: Sequence[ReviewedMove], mistakes: Sequence[Mistake]
) -> Side:
    notes = {
        index: Note("Finesse fault.", f"{finesse_words(move)}.", is_mistake=False)
        for index, move in enumerate(moves)
        if move.finesse_fault
    }
    for mistake in mistakes:
        move, words = mistake.move, mistake.words
        line = list(_scenes_of_line(move)) if move.best != move.played else []
        if line and move.finesse_fault:
            words += f" Finesse fault: {finesse_words(move)}."
        words += " The bot's move is outlined, and its line is below." * bool(line)
        notes[mistake.number - 1] = Note(
            f"Mistake, {mistake.cost}.", words, True, line, mistake.link
        )
    chances = {index: move.chance for index, move in enumerate(moves) if move.chance is not None}
    return Side(game, notes, chances)


def _scenes_of_line(move: ReviewedMove) -> Iterator[Scene]:
    board, position = move.board, move.position
    for count, piece in enumerate(move.line[:_MOST_IN_LINE], 1):
        words = ", ".join(filter(None, [piece.kind, outcome(board, piece)]))
        yield Scene(board, piece, caption=f"{count}. {words}")
        placed, position = board.place(piece), position.play_unchecked(piece)
        if position.over:
            return
        # A position has the garbage that enters, but no colours.
        risen = len(position.board.rows) - len(placed.rows)
        cells = product(range(board.rules.width), range(len(placed.rows)))
        board = position.board.replace({(x, y + risen): placed[x, y] for x, y in cells})


def html_of(reports: Sequence[Report], rounds: Sequence[str]) -> str:
    return page_of("Review", rounds, "\n".join(map(_section, reports)))


def _section(report: Report) -> str:
    moves = [
        '<li><button data-move="{} {} {}">'.format(*mistake.seat, mistake.number - 1)
        + f"<strong>{safe(mistake.cost)}</strong> · {safe(report.moment_of(mistake))}<br>"
        + f'<span class="faint">{safe(mistake.words)}</span></button>'
        for mistake in report.costliest
    ]
    faults = [
        f"<li>{safe(words)} <span class=faint>({counted(len(places), 'time')})</span>"
        for words, places in report.usual_faults
    ]
    clears = {name: str(count) for name, count in report.totals.clears.most_common()}
    parts = {
        "Costliest mistakes": f'<ol class="moves">{"".join(moves)}</ol>' * bool(moves),
        "Commonest finesse faults": f"<ul>{''.join(faults)}</ul>" * bool(faults),
        "Clears": _tiles(clears) * bool(clears),
    }
    return "\n".join(
        [
            f"<section><h2><bdi>{safe(report.title)}</bdi></h2>",
            *(
                f'<p class="wrong">Not as recorded: {safe(words)}</p>'
                for words in report.differences
            ),
            _tiles(report.figures),
            _trend(report),
            *(f"<h3>{heading}</h3>{part or '<p>None.</p>'}" for heading, part in parts.items()),
            "</section>",
        ]
    )


def _tiles(figures: dict[str, str]) -> str:
    tiles = (f"<div><dt>{safe(name)}<dd>{safe(figure)}</div>" for name, figure in figures.items())
    return f"<dl>{''.join(tiles)}</dl>"


def _trend(report: Report) -> str:
    if not (table := report.trend):
        return ""
    charts = [
        _chart(caption_of(rate), [own.rates[rate] or 0 for own in report.files.values()])
        for rate in RATES[report.aim]
    ]
    rows = [
        "<tr>" + "".join(f"<{'td' if index else 'th'}>{safe(cell)}" for cell in row)
        for index, row in enumerate(table)
    ]
    return (
        f'<h3>Trend</h3><div class="row">{"".join(charts)}</div>'
        f'<div class="scrolls"><table>{"".join(rows)}</table></div>'
    )


def _chart(caption: str, values: list[float]) -> str:
    low, high = min(values), max(values)
    across, down = 136 / (len(values) - 1), 46 / (high - low or 1)
    points = (
        f"{2 + across * index:.1f},{48 - down * (value - low):.1f}"
        for index, value in enumerate(values)
    )
    return (
        f"<figure><figcaption>{caption}<br>{low:.2f} to {high:.2f}</figcaption>"
        f'<svg role="img" aria-label="{caption}, from file to file" width="140" height="50">'
        f'<polyline points="{" ".join(points)}" fill="none" stroke="#7cc4ff" stroke-width="2"/>'
        "</svg></figure>"
    )
