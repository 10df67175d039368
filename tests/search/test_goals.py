"""The bot plays for its goal, has a learned value, and looks past the previews."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import minokit as mk
from helpers import ROOT, python
from minokit import _native
from minokit.search import Bot, analyse, suggest
from minokit.search._bot import checked_settings

CHEESE = mk.Rules(garbage={"cheese": 30})
NES = mk.Rules("nes", levels={"start": 18})


def played(rules, pieces, seed=1, **options):
    game = mk.Game(rules, seed=seed)
    while game.pieces < pieces and not game.over:
        game.place(suggest(game, **options)[0])
    return game


@pytest.mark.parametrize(
    ("rules", "goal"),
    [("tetrio", "versus"), (CHEESE, "dig"), ("nes", "score"), ("simplified", "survive")],
)
def test_the_goal_follows_from_the_rules(rules, goal):
    game = played(rules, 8, nodes=0)
    plans = {
        own: analyse(game, goal=own, nodes=500) for own in ("versus", "dig", "score", "survive")
    }
    assert [own for own in plans if plans[own] == analyse(game, nodes=500)] == [goal]


def test_every_call_of_the_bot_takes_a_goal():
    game = mk.Game(board=mk.Board.from_text("XXXXXXXX../XXXXXXXXX."), queue="OOOOOO")
    game, games = (
        mk.Game.from_position(game.position, seed=0, record=True),
        mk.batch.Games.from_games([game]),
    )
    dig = suggest(game, goal="dig", nodes=0)[0]
    assert dig != suggest(game, goal="score", nodes=0)[0]
    assert pickle.loads(pickle.dumps(Bot(goal="dig", nodes=0)))(game.position, None) == dig
    assert games.suggest(goal="dig", nodes=0)[0] == games.action_of(0, dig)
    game.place(dig)
    losses = [
        mk.search.review(game.replay, goal=goal, nodes=0)[0].loss for goal in ("dig", "score")
    ]
    assert (losses[0], losses[1] > 0) == (0, True)


def test_the_learned_value_digs_with_fewer_pieces_than_the_weights():
    learned, weighed = (
        [played(CHEESE, 200, seed, nodes=1500, weights=weights) for seed in range(4)]
        for weights in (None, {})
    )
    assert {game.reason for game in learned + weighed} == {"goal"}
    assert sum(game.pieces for game in learned) < 0.9 * sum(game.pieces for game in weighed)


def test_the_learned_value_attacks_more_than_the_weights_where_chains_surge():
    learned, weighed = (played("tetrio", 600, nodes=2000, weights=own) for own in (None, {}))
    assert learned.attack > 1.1 * weighed.attack


@pytest.mark.parametrize("nodes", [0, 200])
@pytest.mark.parametrize("rules", ["guideline", "tetrio", CHEESE], ids=str)
def test_the_learned_value_survives_on_a_small_budget(rules, nodes):
    assert {played(rules, 150, seed, nodes=nodes).reason for seed in range(4)} <= {None, "goal"}


@pytest.mark.parametrize(
    ("rules", "taps", "is_learned"),
    [
        ("guideline", None, True),
        ("jstris", None, True),
        ("tetrio-s1", None, True),
        (mk.Rules("tetrio", previews=2, garbage={"cap": 4}), None, True),
        (CHEESE, None, True),
        (NES, 12, True),
        (NES, None, False),
        (NES.replace(levels={"start": 29}), 12, False),
        ("tgm", None, False),
        ("ultrastack", None, False),
        (mk.Rules(width=4), None, False),
        (mk.Rules(spin="none"), None, False),
        (mk.Rules(hold=False), None, False),
        (mk.Rules(attack={"spins": [0, 0, 1, 2]}), None, False),
    ],
)
def test_a_network_is_used_only_under_rules_like_those_of_its_training(rules, taps, is_learned):
    game = mk.Game(rules, seed=1)
    default, weighed = (analyse(game, nodes=0, taps=taps, weights=own) for own in (None, {}))
    assert (default != weighed) == is_learned


def test_past_the_previews_it_plays_for_what_the_bag_can_still_deal():
    # The O can leave a well for an I, or cover it.
    rules = mk.Rules(hold=False)
    board = mk.Board.from_text("XXXXXXX.../XXXXXXX.../XXXXXXXXX./XXXXXXXXX.", rules)
    weights = dict.fromkeys(mk.search.WEIGHTS, 0) | {"attack": 1, "height": -0.1, "well": -0.01}

    def lead_of_the_well(bag, nodes):
        plans = analyse(mk.Position(board, "O", bag=bag), weights=weights, nodes=nodes)
        values = {min(plan.moves[0].cells): plan.value for plan in plans}
        return values[7, 2] - values[8, 2]

    # With the I, the well earns 4 and the perfect clear 10, one move later.
    assert lead_of_the_well("I", 0) < 0
    assert 10 < lead_of_the_well("I", 100_000) < 14
    assert lead_of_the_well("SZ", 100_000) < 3


def test_in_a_match_it_knows_when_an_attack_can_enter():
    board = mk.Board.from_text("XXXXXXXX../" * 4, "tetrio")
    weights = dict.fromkeys(mk.search.WEIGHTS, 0) | {"garbage": -1, "burn": -0.1}

    def lines(delay, is_in_match=True):
        position = mk.Position(
            board, "OZZ", held="Z", incoming=[(1, None, delay)], pieces=20, time=4000
        )
        piece = Bot(weights=weights, nodes=20_000)(position, position if is_in_match else None)
        return position.play(piece).last_lock.lines

    # With time in hand it need not burn any rows. Without, it must cancel now.
    assert (lines(0), lines(5000), lines(5000, is_in_match=False)) == (2, 0, 2)


@pytest.mark.parametrize(
    ("goal", "rules", "taps"),
    [("versus", "tetrio", None), ("dig", CHEESE, None), ("score", NES, 12)],
)
def test_the_engine_and_the_trainer_read_a_network_alike(goal, rules, taps):
    network = pytest.importorskip("network")
    file = (ROOT / "rust" / "core" / "networks" / f"{goal}.bin").read_bytes()
    assert network.to_file(layers := network.from_file(file)) == file
    # With no weights, a plan of one move is worth its reward and the discounted value after it.
    settings = checked_settings(weights=dict.fromkeys(mk.search.WEIGHTS, 0), nodes=0)
    settings, compared = settings._replace(network=file), 0
    game = mk.Game(rules, seed=2)
    for _ in range(40):
        before, incoming = game.position, game.incoming
        _, (best, *_), value, reward = _native._study(game, settings, taps)
        game.place(best)
        if game.incoming == incoming:
            after = mk.Game.from_position(before.play(best), seed=0)
            facts = np.frombuffer(_native._study(after, settings, taps)[0], "<u2").reshape(2, -1)
            # The game knows one more piece than the search did.
            if {"T", "I"} <= {*before.play(best).queue} or taps:
                facts = facts.copy()
                if taps:
                    if {"T", "I"} & {*before.play(best).queue}:
                        continue
                    facts[:, -2:] = 0
                assert reward + 0.96 * network.values(layers, facts)[0] == pytest.approx(
                    value, abs=0.1
                )
                compared += 1
    assert compared > 1


def test_training_gives_the_same_networks_on_any_executor():
    train = pytest.importorskip("train").train
    runs = []
    for workers in (1, 2):
        with ThreadPoolExecutor(workers) as executor:
            runs.append([*train("dig", executor, rounds=2, games=1, nodes=0, rate=0.002)])
    assert runs[0] == runs[1]
    assert runs[0][0][0] != runs[0][1][0]


@pytest.mark.parametrize("goal", ["versus", "score"])
def test_the_training_script_goes_on_from_a_network(goal, tmp_path):
    pytest.importorskip("scipy")
    start = ROOT / "rust" / "core" / "networks" / f"{goal}.bin"
    options = ["--start", start, "--rounds", 1, "--games", 1, "--nodes", 0, "--workers", 1]
    result = python(ROOT / "training" / "train.py", goal, tmp_path / "new.bin", *options)
    assert "figure" in result.stdout, result
    new = (tmp_path / "new.bin").read_bytes()
    assert (len(new), new != start.read_bytes()) == (start.stat().st_size, True)
