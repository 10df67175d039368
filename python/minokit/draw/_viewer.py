"""Games as a web page that plays them. `viewer.js` draws what this writes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Any, NamedTuple

from minokit import _loading, fumen
from minokit._checks import instance
from minokit._native import Board, Game, Lock, Match, Piece, Replay
from minokit._words import ending
from minokit.demo._words import clear_words, clock
from minokit.draw._page import asset, head, safe
from minokit.draw._palette import palette
from minokit.draw._scene import Scene, bounded_list, inert, scene_of, scenes_of_moves
from minokit.tetrio import Recording

_Json = dict[str, Any]

_NOTEBOOK_HEIGHT = 620


class Note(NamedTuple):
    """What a review says of one move. `line` shows what should have been played."""

    heading: str
    words: str
    is_mistake: bool
    line: Sequence[Scene] = ()
    link: str | None = None


class Side(NamedTuple):
    """One player's game. `notes` and `chances` of winning go by the index of the move."""

    game: Recording
    notes: Mapping[int, Note] = {}
    chances: Mapping[int, float] = {}


class _Html(str):
    """A page that a notebook shows, in a frame from which it cannot reach the notebook."""

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{escape(self)}" sandbox="allow-scripts" title="Replay" '
            f'style="width: 100%; height: {_NOTEBOOK_HEIGHT}px; border: 0"></iframe>'
        )


def html(source: Game | Replay | Match | Recording | Iterable[Recording]) -> str:
    """Return a web page that plays `source`, and needs no other file. A notebook shows the result.

    `source` is a replay, a game or a match that records, or up to 2,000 recordings such as
    `minokit.load` returns. The page shows each player's board, hold, next pieces and waiting
    garbage, with a timeline to click and keys to step by.

    >>> game = mk.Game(record=True)
    >>> _ = game.apply(mk.Action.HARD_DROP)
    >>> mk.draw.html(game).startswith("<!DOCTYPE html>")
    True
    """
    if isinstance(source, Game | Replay):
        games = [Recording(0, 0, "", fumen._replay_of(source), None, (), "{}")]
    elif isinstance(source, Match):
        games = _loading.recordings_in("", source._to_json(("", "")))
    elif isinstance(source, Recording):
        games = [source]
    elif isinstance(source, str) or not isinstance(source, Iterable):
        wanted = "a Replay, a Game, a Match or recordings"
        raise TypeError(f"source must be {wanted}, not {type(source).__name__}")
    else:
        games = [
            instance("each of source", one, Recording) for one in bounded_list("source", source)
        ]
    if not games:
        raise ValueError("a page needs at least one game")
    rounds = [
        data_of(f"Round {own[0].round + 1}", list(map(Side, own))) for own in rounds_of(games)
    ]
    return _Html(page_of("Replay", rounds))


def rounds_of(games: Sequence[Recording]) -> list[list[Recording]]:
    """Return the one or two games of each round. Each name keeps its side from round to round."""
    order = {name: place for place, name in enumerate(dict.fromkeys(own.name for own in games))}
    rounds = list[list[Recording]]()
    for _, together in groupby(games, lambda game: game.round):
        alone: Recording | None = None
        # The rounds of several files may have the same number.
        for game in together:
            if alone and alone.player != game.player:
                rounds[-1] = sorted([alone, game], key=lambda own: order[own.name])
                alone = None
            else:
                rounds.append([alone := game])
    return rounds


def page_of(title: str, rounds: Iterable[str], below: str = "") -> str:
    """Return the viewer of `rounds`, which are from `data_of`, with some HTML `below` it."""
    script = asset("viewer.js")
    parts = [head(title, script), f"<h1><bdi>{safe(title)}</bdi></h1>", asset("viewer.html"), below]
    return "\n".join([*parts, *rounds, f"<script>{script}</script>", "</html>\n"])


def data_of(title: str, sides: Sequence[Side]) -> str:
    """Return one round as an element of the page."""
    rows = dict[tuple[str, ...], int]()
    fields = [_side_fields(side, len(sides) > 1, rows) for side in sides]
    # With no clock, the players take their turns together.
    locks = sorted(
        (round(frame["time"], 6), index, side)
        for side, own in enumerate(fields)
        for index, frame in enumerate(own["frames"][:-1])
    )
    last = max(range(len(sides)), key=lambda side: fields[side]["frames"][-1]["time"])
    steps = [(side, index) for _, index, side in locks] + [(last, len(fields[last]["frames"]) - 1)]
    differences = "; ".join(words for side in sides for words in side.game.differences)
    data = {
        "sides": fields,
        "rows": list(rows),
        "steps": steps,
        "chances": _chances(sides, steps),
        "differences": differences and inert(f"Not as recorded: {differences}"),
    }
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="round" title="{safe(title)}">{text}</script>'


def _chances(sides: Sequence[Side], steps: list[tuple[int, int]]) -> list[float] | None:
    """Return the first player's chance of winning at each step, if a review has found any."""
    if not any(side.chances for side in sides):
        return None
    chances, chance = [], 0.5
    for side, index in steps[:-1]:
        if (own := sides[side].chances.get(index)) is not None:
            chance = round(1 - own if side else own, 3)
        chances.append(chance)
    first, second = (side.game.reason == "winner" for side in sides)
    return [*chances, chance if first == second else int(first)]


def _side_fields(side: Side, is_match: bool, rows: dict[tuple[str, ...], int]) -> _Json:
    game, rules = side.game, side.game.replay.rules
    moves, end = game.replay.moves(), game.replay.play()
    is_timed, is_cheese = end.time > game.replay.start().time, rules.garbage["cheese"] > 0

    def frame(scene: Scene, time: float, incoming: int, caption: str) -> _Json:
        return _board_fields(scene.board, scene.piece, caption, rows) | {
            "time": time,
            "clock": clock(time, 1) * is_timed,
            "held": scene.held,
            "queue": scene.queue,
            "incoming": 0 if is_cheese else incoming,
        }

    frames = [
        frame(scene, move.time, move.position.incoming, _call_out(move.lock))
        for move, scene in zip(moves, scenes_of_moves(game.replay), strict=True)
    ]
    words = inert(ending(game.reason or end.reason)) or f"lines {end.lines}, score {end.score}"
    frames.append(frame(scene_of(end), end.time, end.incoming, words) | {"piece": None})
    for index, note in side.notes.items():
        line = [_board_fields(scene.board, scene.piece, scene.caption, rows) for scene in note.line]
        frames[index]["note"] = note._asdict() | {"line": line}
    kinds = {kind for own in frames for kind in (*own["queue"], own["held"]) if kind}
    tops = (y + 1 for move in moves for _, y in move.piece.cells)
    return {
        "name": inert(game.name[:100]) or f"Player {game.player + 1}" * is_match,
        "width": rules.width,
        "visible": rules.visible_rows,
        "height": max(rules.visible_rows, *tops, *(len(own["rows"]) for own in frames)),
        "holds": rules.hold,
        "colours": {kind: f"#{bytes(colour).hex()}" for kind, colour in palette(rules).items()},
        "shapes": {kind: _from_top_left(rules.shape(kind)) for kind in sorted(kinds)},
        "frames": frames,
    }


def _board_fields(
    board: Board, piece: Piece | None, caption: str, rows: dict[tuple[str, ...], int]
) -> _Json:
    """Return a board, whose rows are numbers from `rows`, since most stay for many moves."""
    columns = range(board.rules.width)
    own = (tuple([board[x, y] or "" for x in columns]) for y in range(len(board.rows)))
    return {
        "rows": [rows.setdefault(row, len(rows)) for row in own],
        "piece": piece and {"kind": piece.kind, "cells": piece.cells},
        "caption": caption,
    }


def _call_out(lock: Lock) -> str:
    clear = "all clear" if lock.perfect_clear else " ".join(clear_words(lock))
    chain = f"B2B ×{lock.back_to_back - 1}" * (lock.lines > 0 and lock.back_to_back > 1)
    return ", ".join(filter(None, [clear, chain, f"+{lock.attack}" * (lock.attack > 0)]))


def _from_top_left(cells: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    left, top = min(x for x, _ in cells), max(y for _, y in cells)
    return [(x - left, top - y) for x, y in cells]
