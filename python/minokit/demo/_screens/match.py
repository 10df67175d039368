"""Watching matches: named players, side by side, round by round."""

from collections.abc import Sequence
from itertools import groupby

import minokit as mk
from minokit.demo import _colours as colours
from minokit.demo._app import App
from minokit.demo._canvas import Canvas, Layer
from minokit.demo._keys import PAGE_STEPS
from minokit.demo._layout import Region, Stack
from minokit.demo._playback import Playback
from minokit.demo._playfield import Playfield
from minokit.demo._screens.replays import Viewer
from minokit.demo._sides import Rows, draw_sides
from minokit.demo._words import shortened

_MIDDLES, _WIDTH = (480, 958), 220


def viewer_of(app: App, games: Sequence[mk.tetrio.Recording], round_: int, name: str) -> Viewer:
    """Return the screen that shows `games`, from that round."""
    if len(games) == 1 and not (games[0].name or games[0].differences or games[0].reason):
        return Viewer(app, games[0].replay, name)
    return MatchViewer(app, games, round_, name)


class MatchViewer(Viewer):
    """A viewer with a field for each player, and keys that change the round."""

    def __init__(
        self, app: App, games: Sequence[mk.tetrio.Recording], round_: int, name: str
    ) -> None:
        # A file may list the players in another order in each round. Here each keeps a side.
        names = list(dict.fromkeys(game.name for game in games))
        self._rounds = [
            sorted(players, key=lambda game: names.index(game.name))
            for _, players in groupby(games, lambda game: game.round)
        ]
        index = [players[0].round for players in self._rounds].index(round_)
        super().__init__(app, self._rounds[index][0].replay, name)
        self._open_round(index)

    def boards(self) -> Stack:
        return super().boards() if self.has_lens else [[Region(220, 8, 1200, 716)]]

    def keys(self) -> Rows:
        *rows, leave = super().keys()
        return [*rows, *[("Round", "Page ↑  ↓")] * (len(self._rounds) > 1), leave]

    def press(self, key: str) -> None:
        if key not in PAGE_STEPS:
            super().press(key)
        elif 0 <= (index := self._index + PAGE_STEPS[key]) < len(self._rounds):
            self._open_round(index)

    def draw_game(self, canvas: Canvas) -> None:
        super().draw_game(canvas)
        for field, playback in zip(self._fields[1:], self._playbacks[1:], strict=True):
            field.draw(canvas, playback.session, self.app.settings)
            draw_sides(canvas, field, playback.session, self.stats(playback.session))
        canvas.layer = Layer.EFFECTS
        for field, game in zip(self._fields, self._rounds[self._index], strict=True):
            words = shortened(game.name or f"Player {game.player + 1}", 20) + " wins" * (
                game.reason == "winner" and self.has_ended
            )
            x, y = field.middle, min(field.bottom + 34, 708)
            canvas.text(words, x, y, 17, bold=True, align="center")
            if game.differences:
                canvas.text("Differs from its file", x, 20, 17, colours.BAD, align="center")

    def _open_round(self, index: int) -> None:
        self._index, games = index, self._rounds[index]
        if len(self._rounds) > 1:
            self.heading = f"Round {games[0].round + 1} of {self._rounds[-1][0].round + 1}"
        self.has_lens = len(games) == 1
        self._playbacks = [Playback(game.replay) for game in games]
        if self.has_lens:
            self._fields = [Playfield(games[0].replay.rules)]
        else:
            sides = zip(games, _MIDDLES, strict=False)
            self._fields = [Playfield(game.replay.rules, middle, _WIDTH) for game, middle in sides]
        self.session, self.field = self._playbacks[0].session, self._fields[0]
