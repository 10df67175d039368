"""Afterstates, opponents, starting positions, specs and what an agent may not learn."""

import json
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import parallel_api_test, parallel_seed_test, render_test, state_test
from pettingzoo.utils import parallel_to_aec

import minokit as mk
import minokit.gym
import strategies
from helpers import TSD, snapshot
from minokit.gym import OUTCOMES, _screen, versus_env

KEYS, PLACEMENTS, AFTERSTATES = IDS = [
    f"minokit/{name}-v0" for name in ("Keys", "Placements", "Afterstates")
]
NARROW = mk.Rules("tetrio", width=5, height=12)
START = mk.Position(mk.Board.from_text(TSD), "TI")


@settings(max_examples=settings().max_examples // 2)
@given(strategies.randoms, st.sampled_from(IDS), st.integers(0, 1))
def test_nothing_hidden_can_be_learnt_from_an_observation_a_mask_or_the_info(rng, name, previews):
    rules = strategies.random_rules(rng, previews=previews, moves=rng.choice(["all", "hard-drop"]))
    board, queue = strategies.random_stack(rng, rules), rng.choices("IJLOSTZ", k=1 + previews)
    position = mk.Position(board, queue, incoming=rng.choice([0, 3]))
    if not position.over:
        env = gymnasium.make(
            name, rules=rules, **{"max_placements": 2000} if name == AFTERSTATES else {}
        ).unwrapped
        first, *others = (env.reset(seed=seed, options={"position": position}) for seed in range(8))
        assert all(data_equivalence(first, other, exact=True) for other in others)


def test_an_afterstate_has_its_placements_features_and_outcome():
    env = gymnasium.make(AFTERSTATES, features=["holes", "max_height"], reward="attack").unwrapped
    observation, info = env.reset(seed=0, options={"position": START})
    placements = env.game.placements()
    assert [env.piece_of(index) for index in np.flatnonzero(info["action_mask"])] == placements
    assert (env.action_masks() == info["action_mask"]).all()
    assert not observation["features"][len(placements) :].any()
    best = observation["outcomes"][:, OUTCOMES.index("attack")].argmax()
    assert (env.action_of(placements[best]), observation["features"][best].tolist()) == (
        best,
        [0, 1],
    )
    assert env.step(len(placements))[4]["moved"] is False
    assert env.step(best)[1] == 4


def test_a_list_that_overflows_says_so():
    env = gymnasium.make(AFTERSTATES, max_placements=10).unwrapped
    with pytest.warns(RuntimeWarning, match="more than 10 placements"):
        _, info = env.reset(seed=0)
    assert (info["overflow"], info["action_mask"].all()) == (len(env.game.placements()) - 10, True)


def test_hard_drops_have_a_small_space():
    rules = mk.Rules(moves="hard-drop")
    assert [gymnasium.make(name, rules=rules).action_space.n for name in IDS[1:]] == [80, 80]
    env = gymnasium.make(PLACEMENTS, rules=rules).unwrapped
    env.reset(seed=0)
    assert all(env.piece_of(env.action_of(piece)) == piece for piece in env.game.placements())


def test_an_episode_can_start_at_a_position():
    env, envs = gymnasium.make(KEYS), gymnasium.make_vec(KEYS, 2)
    env.reset(seed=4, options={"position": START})
    envs.reset(seed=[3, 4], options={"position": [None, START]})
    wanted = snapshot(mk.Game.from_position(START, seed=4))
    assert snapshot(env.unwrapped.game) == snapshot(envs.game(1)) == wanted
    assert snapshot(envs.game(0)) == snapshot(mk.Game(seed=3))
    with pytest.raises(mk.RulesError, match="the position of game 1 has other rules"):
        envs.reset(options={"position": [START, mk.Game("nes").position]})
    with pytest.raises(TypeError, match="position must be a Position"):
        env.reset(options={"position": mk.Board()})
    assert (snapshot(envs.game(0)), snapshot(env.unwrapped.game)) == (
        snapshot(mk.Game(seed=3)),
        wanted,
    )


@pytest.mark.parametrize("name", IDS)
def test_a_spec_with_rules_is_json_and_makes_the_environment_again(name):
    for make in (gymnasium.make, gymnasium.make_vec):
        env = make(name, rules=NARROW, opponent=0)
        again = make(EnvSpec.from_json(text := env.spec.to_json()))
        assert mk.Rules.from_toml(json.loads(text)["kwargs"]["rules"]) == NARROW
        assert data_equivalence(env.reset(seed=1), again.reset(seed=1))


@pytest.mark.parametrize("name", IDS)
def test_an_environment_with_an_opponent_is_checked_and_pickles(name):
    check_env(
        env := gymnasium.make(name, rules=NARROW, opponent=50).unwrapped, skip_render_check=True
    )
    for one in env, gymnasium.make_vec(name, 2, rules=NARROW, opponent=50):
        one.reset(seed=0)
        twin, actions = pickle.loads(pickle.dumps(one)), np.full(one.action_space.shape, 3)
        assert data_equivalence(
            [one.step(actions) for _ in range(9)], [twin.step(actions) for _ in range(9)]
        )


def test_the_stronger_bot_wins_and_its_attacks_are_seen():
    results, attacks = {}, 0
    for own, other in [(0, 2000), (2000, 0)]:
        env = gymnasium.make(PLACEMENTS, opponent=other, reward="win").unwrapped
        for seed in range(4):
            env.reset(seed=seed)
            is_over = False
            while not is_over:
                seen, reward, is_over, *_ = env.step(
                    env.action_of(mk.search.suggest(env.game, nodes=own)[0])
                )
                assert seen["attacks"].sum() == env.game.incoming
                attacks += env.game.incoming
            results[own] = results.get(own, 0) + reward
    assert (results[0] < 0 < results[2000], attacks > 0) == (True, True)


@pytest.mark.parametrize("rules", ["guideline", NARROW, "simplified"])
def test_the_match_environment_passes_pettingzoos_tests(rules):
    parallel_api_test(versus_env(rules), num_cycles=200)
    parallel_seed_test(lambda: versus_env(rules), num_cycles=50)


def test_a_match_is_won_lost_and_cut_short():
    env = versus_env(max_episode_steps=2, render_mode="rgb_array")
    seen, _ = env.reset(seed=0)
    assert all(seen[agent] in env.observation_space(agent) for agent in env.agents)
    masks = [seen[agent]["action_mask"] for agent in env.agents]
    _, rewards, over, cut, _ = env.step(
        {"player_0": masks[0].argmin(), "player_1": masks[1].argmax()}
    )
    assert (rewards, over["player_1"], cut["player_1"], env.agents) == (
        {"player_0": -1, "player_1": 1},
        True,
        False,
        [],
    )
    seen, _ = env.reset()
    while env.agents:
        seen, rewards, over, cut, _ = env.step(
            {agent: seen[agent]["action_mask"].argmax() for agent in env.agents}
        )
    assert (rewards["player_0"], over["player_0"], cut["player_0"], env.render().ndim) == (
        0,
        False,
        True,
        3,
    )


def test_pettingzoos_tests_of_rendering_and_of_the_state(monkeypatch):
    monkeypatch.setattr(_screen, "_open_window", lambda *_: 1 / 0)
    monkeypatch.setattr(_screen.time, "sleep", lambda _: None)
    render_test(lambda **options: parallel_to_aec(minokit.gym.versus_env(**options)))
    env = minokit.gym.versus_env("tetrio")
    with warnings.catch_warnings(action="ignore"):
        state_test(parallel_to_aec(minokit.gym.versus_env("tetrio")), env)
    seen, _ = env.reset(seed=0)
    keys = ["board", "pieces", "state", "attacks"]
    parts = [seen[agent][key].ravel() for agent in env.agents for key in keys]
    assert env.state().tolist() == np.concatenate(parts).tolist()


@pytest.mark.parametrize("name", ["Placements", "Afterstates"])
def test_call_answers_as_in_a_sync_vector_environment(name):
    answers = []
    for mode in ("vector_entry_point", "sync"):
        env = gymnasium.make_vec(f"minokit/{name}-v0", 3, mode, render_mode="ansi")
        env.reset(seed=[4, 5, 6])
        env.step(np.array([mask.argmax() for mask in env.call("action_masks")]))
        masks = [mask.tolist() for mask in env.call("action_masks")]
        boards = [game.board for game in env.get_attr("game")]
        answers.append((masks, boards, env.call("render"), env.get_attr("render_mode")))
    assert answers[0] == answers[1]
    with pytest.raises(ValueError, match="use the environment's own step"):
        gymnasium.make_vec(f"minokit/{name}-v0", 3).call("step", 0)
