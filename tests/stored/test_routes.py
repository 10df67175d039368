"""Every way of playing a replay gives the game that was recorded."""

import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import snapshot
from minokit.demo._playback import Playback

SHORT_WAITS = [0, 0, 1e-12, 1e-8, 1e-5, 1000 / 60]


def by_its_inputs(replay):
    game = replay.start()
    for time, method, arguments in replay.inputs():
        if time > game.time:
            game.advance(time - game.time)
        getattr(game, method)(*arguments)
    if replay.duration > game.time:
        game.advance(replay.duration - game.time)
    assert game.replay is None
    return game


def in_the_viewer(replay):
    playback = Playback(replay)
    playback.run(100)
    playback.go_to(math.inf)
    assert playback.progress == 1
    return playback.session.game


ROUTES = [
    mk.Replay.play,
    lambda replay: mk.Replay.from_json(replay.to_json()).play(),
    lambda replay: pickle.loads(pickle.dumps(replay)).play(),
    by_its_inputs,
    in_the_viewer,
]


def check_every_route(game):
    # Some routes pass time as floats, so the clock may differ in its last digits.
    near = {
        name: pytest.approx(getattr(game, name), rel=0, abs=1e-6)
        for name in ["time", "lock_progress"]
    }
    for route in ROUTES:
        assert snapshot(route(game.replay)) == snapshot(game) | near, route


def test_an_advance_by_no_time_drops_the_new_piece():
    game = mk.Game(seed=0, record=True)
    game.advance(0)
    game.apply(mk.Action.HARD_DROP)
    game.advance(0)
    assert (game.score, game.piece.y) == (38, 19)
    check_every_route(game)


@given(strategies.games(), strategies.calls, strategies.randoms)
def test_every_route_gives_the_same_game(game, calls, rng):
    for call in calls:
        strategies.play(game, [("advance", rng.choice(SHORT_WAITS))] * rng.randrange(2) + [call])
    check_every_route(game)


@given(st.floats(1e6, 1e9), strategies.calls)
def test_every_route_gives_the_same_game_after_hours_of_play(start, calls):
    position = mk.Position(mk.Board(), "TIOSZL", time=start)
    game = mk.Game.from_position(position, seed=0, record=True)
    for call in calls:
        strategies.play(game, [("advance", call[1] / 7) if call[0] == "advance" else call])
    check_every_route(game)
