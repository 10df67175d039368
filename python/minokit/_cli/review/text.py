"""A review for the terminal, and for other programs."""

from typing import Any

from minokit._cli.output import piece_fields
from minokit._cli.review.report import Mistake, Report
from minokit._cli.review.totals import Totals, listed
from minokit._plurals import counted
from minokit.draw._scene import inert


def summary_of(report: Report) -> str:
    rows = report.figures | {"clears": listed(report.totals.clears) or "none"}
    lines = [report.title, *(f"  NOT AS RECORDED: {words}" for words in report.differences)]
    lines += [f"  {caption:<16} {figure}" for caption, figure in rows.items()]
    if trend := report.trend:
        widths = [max(map(len, column)) for column in zip(*trend, strict=True)]
        lines.append("  trend")
        for name, *figures in trend:
            cells = map(str.rjust, figures, widths[1:])
            lines.append(f"    {name:<{widths[0]}}  {'  '.join(cells)}")
    if report.costliest:
        has_chance = report.costliest[0].move.chance is not None
        lines.append("  costliest mistakes" + ", with the chance of winning" * has_chance)
    for mistake in report.costliest:
        lines += [
            f"    {mistake.cost}: {report.moment_of(mistake)}",
            f"      {mistake.words}",
            f"      {mistake.link or '(a fumen cannot hold it)'}",
        ]
    if report.usual_faults:
        lines.append("  commonest finesse faults")
    for words, places in report.usual_faults:
        lines.append(
            f"    {words} ({counted(len(places), 'time')}, first {report.place_of(*places[0])})"
        )
    return "\n".join(map(inert, lines))


def fields_of(report: Report) -> dict[str, Any]:
    return {
        "file": report.source,
        "name": report.name,
        "goal": report.aim,
        **_totals(report.totals),
        "rounds": report.rounds,
        "differences": report.differences,
        "trend": [{"file": file} | _totals(totals) for file, totals in report.files.items()],
        "costliest": list(map(_mistake, report.costliest)),
        "finesse": [
            {"file": file, "round": round_, "piece": count, "fault": words}
            for words, places in report.faults.items()
            for file, round_, count in places
        ],
    }


def _totals(totals: Totals) -> dict[str, Any]:
    return vars(totals) | totals.rates | {"clears": dict(totals.clears.most_common())}


def _mistake(mistake: Mistake) -> dict[str, Any]:
    move = mistake.move
    return {
        "file": mistake.file,
        "round": mistake.round,
        "piece": mistake.number,
        **{
            name: getattr(move, name)
            for name in ("time", "loss", "chance", "chance_lost", "reason")
        },
        "played": piece_fields(move.played),
        "best": piece_fields(move.best),
        "line": list(map(piece_fields, move.line)),
        "link": mistake.link,
    }
