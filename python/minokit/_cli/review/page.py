"""A review as one HTML page, which needs no other file and runs no script."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

from minokit._cli.html_page import head, safe
from minokit._cli.review.report import Curve, Mistake, Report
from minokit._plurals import counted
from minokit.demo._words import clock
from minokit.draw import _svg
from minokit.draw._scene import Scene, outcome

_HEAD = (
    head("Review")
    + """
<h1>Review</h1>
<p>A move's <em>loss</em> is how much more the bot's own move is worth, in about rows of attack.
It is 100 if the bot expects the move to lose the game. The first "next" piece was in play.</p>"""
)

# The size of a chart, and the edges of its plot.
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 360, 130, 24, 352, 8, 110
_PREVIEWS = 5


def html_of(reports: Sequence[Report]) -> str:
    return "\n".join([_HEAD, *map(_section, reports), "</html>\n"])


def _section(report: Report) -> str:
    parts = [
        f"<section><h2><bdi>{safe(report.title)}</bdi></h2>",
        *(f'<p class="wrong">Not as recorded: {safe(words)}</p>' for words in report.differences),
        _tiles(report.figures),
        "<h3>Clears</h3>",
        _tiles({name: str(count) for name, count in report.clears.items()}),
        "<h3>The stack's height</h3>",
        '<p class="faint">The dashed line is the top of the field. Dots are the moves below.</p>',
        _row([_chart(curve, report) for curve in report.curves]),
        "<h3>Costliest moves</h3>",
        _row([_boards(mistake, report) for mistake in report.costliest]),
        "</section>",
    ]
    return "\n".join(parts)


def _tiles(figures: dict[str, str]) -> str:
    tiles = (f"<div><dt>{safe(name)}<dd>{safe(figure)}</div>" for name, figure in figures.items())
    return f"<dl>{''.join(tiles)}</dl>" if figures else "<p>None.</p>"


def _row(figures: Sequence[str]) -> str:
    return f'<div class="row">{"".join(figures)}</div>' if figures else "<p>None.</p>"


def _chart(curve: Curve, report: Report) -> str:
    """Return a chart against time, or against pieces for a game that took no time."""
    is_timed = any(time for time, _ in curve.points)
    steps = [time if is_timed else number for number, (time, _) in enumerate(curve.points, 1)]
    end, highest = max(steps, default=1), max([curve.rows, *(rows for _, rows in curve.points)])

    def y(rows: int) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * rows / highest:.1f}"

    points = [
        (f"{_LEFT + (_RIGHT - _LEFT) * step / end:.1f}", y(rows))
        for step, (_, rows) in zip(steps, curve.points, strict=True)
    ]
    dots = [
        points[mistake.number - 1] for mistake in report.costliest if mistake.round == curve.round
    ]
    caption = ", ".join(filter(None, [f"round {curve.round}", curve.reason]))
    return (
        f'<figure><figcaption>{safe(caption)}</figcaption><svg class="chart" role="img" '
        f'aria-label="The stack\'s height" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}">'
        f'<path d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}" fill="none" stroke="#596180"/>'
        f'<path d="M{_LEFT} {y(curve.rows)}H{_RIGHT}" stroke="#596180" stroke-dasharray="4"/>'
        f'<polyline points="{" ".join(map(",".join, points))}" fill="none" stroke="#7cc4ff" '
        'stroke-width="1.5"/>'
        + "".join(f'<circle cx="{x}" cy="{y}" r="4" fill="#ff8a80"/>' for x, y in dots)
        + "".join(
            f'<text x="{_LEFT - 5}" y="{y(rows)}" dy="4" text-anchor="end">{rows}</text>'
            for rows in (0, curve.rows)
        )
        + f'<text x="{_RIGHT}" y="{_HEIGHT - 4}" text-anchor="end">'
        f"{clock(end, 1) if is_timed else f'piece {len(steps)}'}</text></svg></figure>"
    )


def _boards(mistake: Mistake, report: Report) -> str:
    move, link = mistake.move, mistake.link
    queue = move.position.queue[: _PREVIEWS + 1]
    scene = Scene(move.board, held=move.position.held, queue=queue, least_rows=2 * len(queue) + 1)
    scenes = [
        replace(scene, piece=piece, caption=f"{words}\n{outcome(move.board, piece)}")
        for words, piece in [("played", move.played), ("the bot's move", move.best)]
    ]
    rows, what = move.position.incoming, "incoming"
    if move.position.rules.garbage["cheese"]:
        what = "of cheese to come"
    waiting = f", {counted(rows, 'row')} {what}" * (rows > 0)
    return (
        f"<figure><figcaption>{safe(report.place_of(mistake))}{waiting}: "
        f"<strong>loss {move.loss:.1f}</strong>"
        + (f' · <a href="{escape(link)}">fumen</a>' if link else "")
        + f"</figcaption>{_svg.text_of(scenes, 16, 2)}</figure>"
    )
