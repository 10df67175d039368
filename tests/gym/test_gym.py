"""The environments keep Gymnasium's contract, and the vector ones equal the single ones."""

import pickle
import re

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import minokit as mk
import minokit.gym
from helpers import python, snapshot, with_size
from minokit import Action

KEYS, PLACEMENTS, AFTERSTATES = IDS = [
    f"minokit/{name}-v0" for name in ("Keys", "Placements", "Afterstates")
]
SEED_LIST = [1, 3, 2**70, 0, 1, 2**64 - 1]
NARROW = mk.Rules("tetrio", width=4, height=12)


def choose(env, info, rng):
    """Return a random action for each game, most often a placement where there is a mask."""
    space = env.single_action_space if hasattr(env, "num_envs") else env.action_space
    if "action_mask" not in info:
        return rng.integers(space.n, size=np.shape(info["lines"]))
    mask = info["action_mask"]
    return (rng.random(mask.shape) + mask * (rng.random((*mask.shape[:-1], 1)) < 0.9)).argmax(
        axis=-1
    )


def episode(env, seed, steps=80):
    rng, (observation, info) = np.random.default_rng(0), env.reset(seed=seed)
    seen = [observation]
    for _ in range(steps):
        seen.append(step := env.step(choose(env, info, rng)))
        info = env.reset()[1] if step[2] or step[3] else step[4]
    return seen


def widened(info):
    """Gymnasium stacks Python's integers in 32 bits under NumPy 1 on Windows. Ours have 64."""
    if isinstance(info, dict):
        return {key: widened(value) for key, value in info.items()}
    return info.astype(np.int64) if info.dtype == int else info


def is_same(ours, theirs):
    return data_equivalence(ours, (*theirs[:-1], widened(theirs[-1])), exact=True)


def test_every_id_is_tested():
    assert [name for name in gymnasium.registry if name.startswith("minokit/")] == IDS


@pytest.mark.parametrize("name", IDS)
def test_check_env_passes_with_no_warning_and_no_display(name, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    code = f"""
import gymnasium, minokit.gym, warnings
from gymnasium.utils.env_checker import check_env
warnings.simplefilter("error")
check_env(gymnasium.make({name!r}).unwrapped)
"""
    result = python("-c", code)
    assert (result.returncode, result.stderr) == (0, "")
    for rules in [*mk.Rules.presets(), NARROW]:
        check_env(gymnasium.make(name, rules=rules, garbage=1).unwrapped, skip_render_check=True)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (KEYS, {"rules": NARROW, "reward": "score", "garbage": 1.5}),
        (KEYS, {"rules": "nes", "ms": 1000, "max_episode_steps": 70}),
        (PLACEMENTS, {"rules": NARROW, "reward": "attack", "garbage": 0.3}),
        (PLACEMENTS, {"rules": NARROW, "max_episode_steps": 7}),
        (PLACEMENTS, {"rules": NARROW.replace(moves="hard-drop"), "opponent": 0, "reward": "win"}),
        (AFTERSTATES, {"rules": NARROW, "garbage": 0.5, "features": mk.batch.DT_FEATURES}),
        (AFTERSTATES, {"rules": NARROW, "opponent": 0, "max_episode_steps": 7}),
    ],
)
@with_size("seeds", [SEED_LIST], [5, None, [1, None, *SEED_LIST[2:]], 2**64 - 3])
def test_the_native_vector_equals_sync_step_for_step(name, options, mode, seeds):
    native = gymnasium.make_vec(name, 6, autoreset_mode=mode, **options)
    sync = gymnasium.make_vec(name, 6, "sync", {"autoreset_mode": mode}, **options)
    assert type(native).__module__ == "minokit.gym"
    for space in [
        "observation_space",
        "action_space",
        "single_observation_space",
        "single_action_space",
    ]:
        assert getattr(native, space) == getattr(sync, space)
    rng, ends = np.random.default_rng(0), 0
    for seed in seeds:
        ours = native.reset(seed=seed)
        # Given one number, Gymnasium's own would count up from it.
        derived = [native.game(index).seed for index in range(6)]
        theirs = sync.reset(seed=derived if isinstance(seed, int) else seed)
        assert is_same(ours, theirs)
        for _ in range(100):
            actions = choose(native, ours[-1], rng)
            ours, theirs = native.step(actions), sync.step(actions)
            assert is_same(ours, theirs)
            assert ours[0] in native.observation_space
            ends += (ended := ours[2] | ours[3]).sum()
            if mode == AutoresetMode.DISABLED and ended.any():
                resets = [env.reset(options={"reset_mask": ended}) for env in (native, sync)]
                assert is_same(*resets)
    assert ends > 5 * len(seeds)


@pytest.mark.parametrize("name", IDS)
def test_a_seed_gives_the_same_episodes_after_any_play_and_none_is_overwritten(name):
    env = gymnasium.make(name, rules=NARROW, garbage=1)
    kept = pickle.dumps(first := episode(env, 3))
    assert not data_equivalence(episode(env, 4, 33), first[:34])
    assert data_equivalence(episode(env, 3), pickle.loads(kept), exact=True)
    assert data_equivalence(first, pickle.loads(kept), exact=True)


def test_vector_environments_with_near_seeds_share_no_game():
    envs, seeds = gymnasium.make_vec(KEYS, 50), set()
    for seed in range(3):
        envs.reset(seed=seed)
        seeds |= {envs.game(index).seed for index in range(50)}
    assert len(seeds) == 150


@pytest.mark.parametrize("resets", [0, 1])
@pytest.mark.parametrize(
    "make",
    [
        lambda: mk.gym.versus_env(mk.Rules(previews=30)),
        lambda: gymnasium.make(KEYS, rules=mk.Rules(previews=30)),
        lambda: gymnasium.make_vec(KEYS, 2, rules=mk.Rules(previews=30)),
    ],
    ids=["versus", "lone", "vector"],
)
def test_copies_deal_alike_only_once_they_have_been_seeded(make, resets):
    def deals(env):
        seen = [pickle.loads(pickle.dumps(env)).reset()[0] for _ in range(4)]
        return len({one.get("player_0", one)["pieces"].tobytes() for one in seen})

    env = make()
    for _ in range(resets):
        env.reset()
    assert deals(env) == 4
    env.reset(seed=1)
    assert deals(env) == 1


@pytest.mark.parametrize("options", [{"max_episode_steps": 3}, {"rules": NARROW}])
def test_with_no_autoreset_an_episode_that_has_ended_cannot_be_stepped(options):
    envs = gymnasium.make_vec(KEYS, 2, autoreset_mode=AutoresetMode.DISABLED, **options)
    envs.reset(seed=0)
    ended = np.zeros(2, bool)
    while not ended.any():
        ended = np.logical_or(*envs.step([Action.HARD_DROP] * 2)[2:4])
    before = [snapshot(envs.game(index)) for index in range(2)]
    with pytest.raises(gymnasium.error.ResetNeeded, match=f"game {ended.argmax()} has ended"):
        envs.step([Action.HARD_DROP] * 2)
    assert [snapshot(envs.game(index)) for index in range(2)] == before
    envs.reset(options={"reset_mask": ended})
    assert envs.step([Action.HARD_DROP] * 2)[4]["moved"].all()


def test_an_agent_that_has_won_earns_nothing_more():
    rules = mk.Rules(width=6, pieces="O", attack={"clears": [0, 100]})
    env = gymnasium.make(KEYS, rules=rules, opponent=0, reward="score").unwrapped
    start = mk.Position(mk.Board.from_text("XX..XX/XX..XX", rules), "O")
    env.reset(seed=0, options={"position": start})
    assert [env.step(Action.HARD_DROP)[2] for _ in range(2)] == [False, True]
    assert not env.game.over
    assert env.step(Action.HARD_DROP)[1:3] == (0, True)


def test_an_episode_is_the_game_of_its_seed():
    env, game = gymnasium.make(KEYS, reward="score", max_episode_steps=100), mk.Game(seed=9)
    env.reset(seed=9)
    while not game.over:
        before = game.score
        game.apply(Action.HARD_DROP)
        assert env.step(Action.HARD_DROP)[1:4] == (game.score - before, game.over, False)
    assert snapshot(env.unwrapped.game) == snapshot(game)


def test_a_generator_that_is_put_in_gives_the_seeds():
    seeds = set()
    for _ in range(2):
        env = gymnasium.make(KEYS).unwrapped
        env.np_random = np.random.default_rng(1)
        env.reset()
        seeds.add(env.game.seed)
    assert len(seeds) == 1


def test_a_masked_action_does_nothing_and_counts_as_a_step():
    env = gymnasium.make(PLACEMENTS, max_episode_steps=2)
    observation, info = env.reset(seed=0)
    assert (env.unwrapped.action_masks() == info["action_mask"]).all()
    assert info["action_mask"].sum() == len(mk.Game(seed=0).placements())
    assert info["action_mask"][env.action_space.sample(info["action_mask"])]
    for is_last in (False, True):
        assert data_equivalence(
            env.step(info["action_mask"].argmin()), (observation, 0.0, False, is_last, info)
        )


def test_garbage_comes_at_its_mean_rate():
    envs = gymnasium.make_vec(KEYS, 20_000, garbage=0.5)
    envs.reset(seed=0)
    rows = envs.step(np.full(20_000, Action.HARD_DROP))[0]["state"][
        :, mk.batch.STATE.index("incoming")
    ]
    assert (rows.mean(), {*rows}) == (pytest.approx(0.5, abs=0.03), {0, 1, 2, 3, 4})


@pytest.mark.parametrize("copy", [True, False])
def test_a_vectors_arrays_are_reused_only_on_request(copy):
    envs = gymnasium.make_vec(PLACEMENTS, 2, copy=copy)
    first, info = envs.reset(seed=0)
    second, *_, later = envs.step(envs.action_masks().argmax(axis=1))
    assert np.shares_memory(first["board"], second["board"]) != copy
    assert np.shares_memory(info["action_mask"], later["action_mask"]) != copy
    assert (envs.placements().action == np.nonzero(later["action_mask"])[1]).all()


def test_environments_pickle_in_mid_episode():
    for env in [
        gymnasium.make(KEYS, garbage=2),
        gymnasium.make_vec(KEYS, 3, garbage=2, max_episode_steps=5),
    ]:
        drop = np.full(env.action_space.shape, Action.HARD_DROP)
        env.reset(seed=0)
        env.step(drop)
        twin = pickle.loads(pickle.dumps(env))
        assert data_equivalence(
            [env.step(drop) for _ in range(20)], [twin.step(drop) for _ in range(20)]
        )


def test_rendering():
    frames = []
    for mode in ["ansi", "rgb_array"]:
        env = gymnasium.make(KEYS, render_mode=mode)
        env.reset(seed=0)
        frames.append(env.render())
        while not env.step(Action.HARD_DROP)[2]:
            env.step(Action.HOLD)
        frames.append(env.render())
    assert "next: " in frames[0]
    assert "game over" in frames[1]
    assert (frames[2].shape, frames[2].dtype) == (frames[3].shape, np.uint8)
    assert (frames[3] == mk.draw.palette()["T"]).all(axis=2).any()
    assert len(gymnasium.make_vec(KEYS, 3, render_mode="ansi").render()) == 3


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: gymnasium.make(KEYS, reward="points"),
            ValueError,
            "reward must be one of 'lines'",
        ),
        (lambda: gymnasium.make(KEYS, garbage=3), ValueError, "garbage must be from 0 to 2.5"),
        (
            lambda: gymnasium.make(KEYS).unwrapped.step(12),
            ValueError,
            "action must be from 0 to 11",
        ),
        (lambda: gymnasium.make(KEYS).unwrapped.step(1.0), TypeError, "action must be an int"),
        (
            lambda: gymnasium.make(KEYS).reset(options={"level": 1}),
            ValueError,
            "unknown option 'level'",
        ),
        (lambda: gymnasium.make_vec(KEYS, 2).step([0, 12]), ValueError, "actions[1] must be"),
        (lambda: gymnasium.make_vec(KEYS, 2).reset(seed=[1]), ValueError, "seed must have 2 items"),
        (lambda: gymnasium.make_vec(KEYS, 2**50), MemoryError, "games need about"),
    ],
)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()
