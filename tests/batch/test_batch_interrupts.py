"""Ctrl-C in a call on a batch raises `KeyboardInterrupt`, and moves no game."""

import os
import pickle
import sys
import textwrap

import gymnasium
import numpy as np
import pytest

import minokit as mk
import minokit.gym
from helpers import python, with_size

posix = pytest.mark.skipif(os.name != "posix", reason="it sends a signal")


def interrupted(call, after):
    """Make `call`, with a Ctrl-C when the native method named `after` returns."""

    def interrupt(_, event, function):
        if event == "c_return" and function.__name__ == after:
            raise KeyboardInterrupt

    sys.setprofile(interrupt)
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        sys.setprofile(None)


def test_a_batch_goes_on_as_if_the_call_had_not_been_made():
    games, twins = (mk.batch.Games(5, "tetrio", seed=0) for _ in range(2))
    rng = np.random.default_rng(0)
    for number in range(400):
        keys, places = rng.integers(0, 12, 5), games.mask().argmax(axis=1)
        call, after = [
            (lambda it, keys=keys: it.apply(keys, ms=90), "step"),
            (lambda it, keys=keys: it.apply(keys), "step"),
            (lambda it, places=places: it.place(places), "step"),
            (lambda it, keys=keys: it.receive(keys % 2), "receive"),
            (lambda it, keys=keys: it.reset(keys == 0), "restart"),
        ][rng.integers(5)]
        if number % 3 == 0:
            interrupted(lambda call=call: call(games), after)
        assert pickle.dumps(games) == pickle.dumps(twins)
        assert (games.observe()["board"] == twins.observe()["board"]).all()
        call(games), call(twins)


@pytest.mark.parametrize("after", ["step_observing", "info", "restart"])
def test_a_vector_environment_keeps_its_games_and_its_last_observation(after):
    env = gymnasium.make_vec(
        "minokit/Keys-v0", 3, copy=False, autoreset_mode="SameStep", max_episode_steps=2
    )
    env.reset(seed=0)
    drops = [mk.Action.HARD_DROP] * 3
    observation = env.step(drops)[0]
    before = pickle.dumps([observation, env.game(0)])
    interrupted(lambda: env.step(drops), after)
    assert pickle.dumps([observation, env.game(0)]) == before
    assert env.step(drops)[3].all()


def test_a_lone_environment_keeps_its_game():
    env = gymnasium.make("minokit/Keys-v0").unwrapped
    env.reset(seed=0)
    interrupted(lambda: env.step(mk.Action.HARD_DROP), "step_one")
    assert env.game.last_lock is None


@posix
@with_size("count", 60, 300)
def test_no_step_is_lost_to_a_real_signal(count):
    code = f"""
        import signal, numpy as np, minokit as mk
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        games = mk.batch.Games(500, mk.Rules(width=4, pieces="I"))
        drops, lines = np.full(500, mk.Action.HARD_DROP), 0
        for number in range({count}):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.0005 + number / 1e5)
                while True:
                    step = games.apply(drops)
                    lines += 1
            except KeyboardInterrupt:
                assert games[0].lines == games[-1].lines == lines
        print(lines > 0)
    """
    result = python("-c", textwrap.dedent(code))
    assert (result.stdout, result.stderr) == ("True\n", "")


def test_the_first_call_in_a_process_runs_no_code_in_which_ctrl_c_would_be_a_panic():
    code = """
        import sys, minokit as mk
        games = mk.batch.Games(3)
        def interrupt(frame, event, _):
            if event == "call" and frame.f_code.co_filename.endswith("_version.py"):
                raise KeyboardInterrupt
        sys.setprofile(interrupt)
        print(len(games.placements().action) > 0)
    """
    result = python("-c", textwrap.dedent(code))
    assert (result.stdout, result.stderr) == ("True\n", "")


def test_the_first_step_runs_no_foreign_code_in_which_ctrl_c_could_be_lost():
    code = """
        import sys, numpy as np, minokit as mk
        games, waits, files = mk.batch.Games(1), np.full(1, mk.batch.WAIT, np.int64), set()
        sys.setprofile(lambda frame, event, _: files.add(frame.f_code.co_filename))
        games.apply(waits)
        sys.setprofile(None)
        print([name for name in files if "importlib" in name], len(files) > 1)
    """
    assert python("-c", textwrap.dedent(code)).stdout == "[] True\n"
