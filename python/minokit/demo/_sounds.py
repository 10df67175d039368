"""Short sounds, made of a few notes each."""

import itertools
from collections.abc import Generator
from contextlib import suppress

import pyglet

_RATE = 22_050

# Each note is a pitch in hertz, a length in seconds and a loudness.
_NOTES = {
    "move": [(520, 0.02, 0.05)],
    "rotate": [(700, 0.03, 0.07)],
    "hold": [(440, 0.03, 0.1), (587, 0.04, 0.1)],
    "lock": [(150, 0.07, 0.3)],
    "clear": [(523, 0.05, 0.2), (784, 0.12, 0.2)],
    "spin": [(659, 0.05, 0.22), (880, 0.05, 0.22), (1319, 0.16, 0.2)],
    "perfect": [(523, 0.07, 0.22), (659, 0.07, 0.22), (784, 0.07, 0.22), (1047, 0.3, 0.22)],
    "garbage": [(110, 0.06, 0.3), (82, 0.12, 0.3)],
    "over": [(330, 0.12, 0.22), (247, 0.12, 0.22), (165, 0.3, 0.22)],
    "count": [(440, 0.08, 0.15)],
    "go": [(880, 0.16, 0.15)],
}


class Sounds:
    """Plays sounds by name. If the sound system fails, it is silent from then on."""

    def __init__(self) -> None:
        self._sources: dict[str, pyglet.media.Source] = {}
        # Each of pyglet's drivers has exceptions of its own.
        with suppress(Exception):
            # Opening the audio device takes a moment, so do it now and not during a game.
            pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
            self._sources = {name: _synthesize(notes) for name, notes in _NOTES.items()}

    def play(self, name: str) -> None:
        try:
            if name in self._sources:
                self._sources[name].play()
        except Exception:
            self._sources = {}


def _synthesize(notes: list[tuple[int, float, float]]) -> "pyglet.media.Source":
    from pyglet.media import synthesis

    def samples() -> Generator[float, None, None]:
        for pitch, seconds, loudness in notes:
            wave = synthesis.triangle_generator(pitch, _RATE)
            count = round(seconds * _RATE)
            yield from (next(wave) * loudness * left / count for left in range(count, 0, -1))
        yield from itertools.repeat(0)

    seconds = sum(seconds for _, seconds, _ in notes)
    return pyglet.media.StaticSource(synthesis.SynthesisSource(samples(), seconds, _RATE))
