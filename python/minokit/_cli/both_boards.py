"""A saved match as pictures of its two boards."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest

import click

from minokit.draw import _terminal
from minokit.draw._scene import Scene, scene_of, scenes_of_moves
from minokit.fumen import Page
from minokit.tetrio import Recording

Moment = list[Scene]


def moments_of(games: list[Recording]) -> list[Moment]:
    """Return both boards at each moment when a piece locks on either, and then at the end."""
    sides = [
        dict(zip(_lock_times(game), scenes_of_moves(game.replay), strict=True)) for game in games
    ]
    ends = [game.replay.play() for game in games]
    shown = list(map(scene_of, ends))
    endings = [
        f"lines {end.lines}" + f", {game.reason}" * bool(game.reason)
        for game, end in zip(games, ends, strict=True)
    ]
    moments = [[replace(scene, caption=words) for scene, words in zip(shown, endings, strict=True)]]
    # A player who is not moving is shown on the board of its next move, so this goes backwards.
    for moment in sorted({*sides[0], *sides[1]}, reverse=True):
        shown = [
            side.get(moment) or replace(later, piece=None, ghost=None, caption="")
            for side, later in zip(sides, shown, strict=True)
        ]
        moments.append(shown)
    names = [game.name or f"player {game.player + 1}" for game in games]
    return [
        [
            replace(scene, caption=f"{name:.40}\n{scene.caption}")
            for name, scene in zip(names, both, strict=True)
        ]
        for both in reversed(moments)
    ]


def page_of(scene: Scene) -> Page:
    """Return the board and the piece of `scene`, with its player's name as the comment."""
    return Page(scene.board, scene.piece, scene.caption.rpartition("\n")[0])


def side_by_side(moment: Moment, *, colour: bool) -> str:
    """Return the scenes of `moment` as text, with their floors level."""
    low = [replace(scene, least_rows=0) for scene in moment]
    rows = max(4, *(scene.rows for scene in low))
    left, right = (
        _terminal.text_of(replace(scene, least_rows=rows), colour=colour).splitlines()
        for scene in low
    )
    width = 4 + max(len(click.unstyle(line)) for line in left)
    lines = zip_longest(left, right, fillvalue="")
    return "\n".join(
        (one + " " * (width - len(click.unstyle(one))) + other).rstrip() for one, other in lines
    )


def _lock_times(game: Recording) -> list[tuple[float, int]]:
    """Return the time of each lock, with its place among those at that time."""
    counts, times = Counter[float](), []
    for move in game.replay.moves():
        counts[time := round(move.time, 6)] += 1
        times.append((time, counts[time]))
    return times
