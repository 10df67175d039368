"""A review for the terminal, and for other programs."""

from typing import Any

import minokit as mk
from minokit._cli.output import piece_fields
from minokit._cli.review.report import Report
from minokit.draw._scene import inert, outcome


def summary_of(report: Report) -> str:
    clears = ", ".join(f"{count} {name}" for name, count in report.clears.items())
    rows = report.figures | {"clears": clears or "none"}
    lines = [report.title, *(f"  NOT AS RECORDED: {words}" for words in report.differences)]
    lines += [f"  {caption:<16} {figure}" for caption, figure in rows.items()]
    if report.costliest:
        lines.append("  costliest moves, with the loss in about rows of attack")
    for mistake in report.costliest:
        move = mistake.move
        lines += [
            f"  {move.loss:6.1f}  {report.place_of(mistake)}: "
            f"played {_words(move.board, move.played)}, not {_words(move.board, move.best)}",
            f"          {mistake.link or '(a fumen cannot hold it)'}",
        ]
    return "\n".join(map(inert, lines))


def _words(board: mk.Board, piece: mk.Piece) -> str:
    columns = "-".join(str(x + 1) for x in dict.fromkeys([piece.cells[0][0], piece.cells[-1][0]]))
    place = f"{piece.kind} in column{'s' * ('-' in columns)} {columns}"
    return f"{place} ({result})" if (result := outcome(board, piece)) else place


def fields_of(report: Report) -> dict[str, Any]:
    totals = ("file", "name", "pieces", "seconds", "attack", "finesse_faults", "clears")
    return {
        **{name: getattr(report, name) for name in totals},
        **report.rates,
        "rounds": [curve.round for curve in report.curves],
        "differences": report.differences,
        "costliest": [
            {
                "round": mistake.round,
                "piece": mistake.number,
                "time": mistake.move.time,
                "loss": mistake.move.loss,
                "played": piece_fields(mistake.move.played),
                "best": piece_fields(mistake.move.best),
                "link": mistake.link,
            }
            for mistake in report.costliest
        ],
    }
