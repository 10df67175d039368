"""The bot plays well under any rules, and uses only what a player can see."""

import functools
import itertools
import json
import pickle
import re

import pytest
from hypothesis import given, settings

import minokit as mk
import strategies
from helpers import DATA, ROOT, TSD, game_on, python, using, with_size
from minokit import _native
from minokit.search import (
    WEIGHTS,
    load_weights,
    suggest,
)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: suggest(mk.Board()), TypeError, "game must be a Game"),
        (lambda: suggest(mk.Game(), goal="win"), ValueError, "goal must be one of 'versus', 'dig'"),
        (lambda: suggest(mk.Game(), nodes=1, ms=1), ValueError, "not both"),
        (lambda: suggest(mk.Game(), ms=float("nan")), ValueError, "ms must be from 0"),
        (lambda: suggest(mk.Game(), weights={"hole": 1}), ValueError, "unknown weight 'hole'"),
        (
            lambda: suggest(mk.Game(), weights={"holes": 1e99}),
            ValueError,
            "the weight holes must be from",
        ),
    ],
)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


@given(strategies.games())
@settings(max_examples=settings().max_examples * 2 // 3)
def test_the_bot_ranks_the_placements_of_any_game(game):
    sees_hold = bool(game.held or game.queue)
    for budget in [{"nodes": 0}, {"nodes": 3000}, {"ms": 0}]:
        ranked = suggest(game, **budget)
        assert (len(ranked), {*ranked}) == (
            len(game.placements(sees_hold)),
            {*game.placements(sees_hold)},
        )


def play(game, pieces, nodes=2000, **options):
    return [game.place(suggest(game, nodes=nodes, **options)[0]) for _ in range(pieces)]


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ("tetrio", {}),
        ("tetrio", {"weights": {}}),
        (mk.Rules(garbage={"cheese": 100}), {}),
        (mk.Rules("nes", levels={"start": 18}), {"taps": 12}),
    ],
)
def test_a_budget_of_nodes_gives_one_answer_on_any_threads_and_back_end(rules, options):
    play(game := mk.Game(rules, seed=1), 20, **options)
    game.receive(3)
    answers = []
    for backend, threads in itertools.product(_native._backends(), [1, 2]):
        with using(backend):
            answers.append(mk.search.analyse(game, nodes=100_000, threads=threads, **options))
    assert all(answer == answers[0] for answer in answers)


@pytest.mark.parametrize("previews", [0, 1, 3])
def test_the_bot_sees_no_hidden_piece(previews):
    rules = mk.Rules(previews=previews)
    games = [
        game_on(TSD, rules, queue="SZOL"[: previews + 1] + hidden) for hidden in ["TTT", "IOZ"]
    ]
    assert suggest(games[0]) == suggest(games[1])


@pytest.mark.parametrize(
    "rules",
    [*mk.Rules.presets(), mk.Rules(width=20, height=64, spawn_row=60), mk.Rules(avalanche=True)],
    ids=repr,
)
@with_size("pieces", 200, 500)
def test_the_bot_survives_any_rules(rules, pieces):
    game = mk.Game(rules, seed=0)
    play(game, pieces)
    assert game.lines > 3 * pieces / game.rules.width


@pytest.mark.slow
def test_the_bot_attacks_by_the_games_own_rules():
    def spins(rules):
        locks = play(mk.Game(rules, seed=0), 600, nodes=10_000)
        return {lock.piece.kind for lock in locks if lock.spin and lock.lines}, sum(
            lock.attack for lock in locks
        ) / 600

    kinds, attack = spins("tetrio-s1")
    assert (kinds, attack > 0.64) == ({"T"}, True)
    assert len(spins(mk.Rules(spin="all"))[0]) > 3


def test_the_bot_cancels_garbage_that_would_end_the_game():
    text = "XXXXXXXXX./" * 4 + "XXXX.XXXXX/" * 12
    game = game_on(text, queue="OOOOOO", held="I")
    game.receive(7)
    assert (
        game.place(suggest(game, weights={"attack": 0, "difficult": -20, "garbage": 0})[0]).lines
        == 4
    )


def test_weights_change_the_play_and_load_from_a_file(tmp_path):
    assert (len(WEIGHTS), WEIGHTS["burn"]) == (34, -0.591)
    assert load_weights(DATA / "version-1" / "weights.json") == {"holes": 5, "rows_with_holes": 0.5}
    game = mk.Game(seed=0)
    assert not any(lock.lines for lock in play(game, 12, weights={"holes": 5}))
    (path := tmp_path / "own.json").write_text(
        json.dumps({"version": 1, "weights": {"well": 2}}), "utf-16"
    )
    assert load_weights(path) == {"well": 2}
    for text, cause in {
        "[": "Expecting value",
        "[]": "it must be an object",
        '{"weights": {}}': 'it has no "version"',
        '{"version": "1", "weights": {}}': "must be the number 1, not '1'",
        '{"version": 2, "weights": {}}': "upgrade it",
        '{"version": 1, "weights": {}, "well": 2}': 'well must be inside "weights"',
        '{"version": 1, "weights": {"well": "2"}}': "the weight well",
        "[" * 10**5: "while decoding a JSON array",
    }.items():
        path.write_text(text)
        with pytest.raises(mk.ParseError, match=rf"own\.json: .*{cause}"):
            load_weights(path)


def test_the_tuner_for_score_writes_weights(tmp_path):
    options = ["--rounds", 2, "--candidates", 4, "--games", 1, "--lines", 8]
    python(ROOT / "examples" / "tune_for_score.py", *options, cwd=tmp_path)
    assert load_weights(tmp_path / "weights.json")["holes"] != mk.search.SCORE_WEIGHTS["holes"]


def test_the_tuner_writes_weights(tmp_path):
    options = ["--rounds", 2, "--games", 4, "--nodes", 0, "--checks", 2]
    assert "wins" in python(ROOT / "examples" / "tune_bot.py", *options, cwd=tmp_path).stdout
    tuned = load_weights(tmp_path / "weights.json")
    assert (tuned.keys(), tuned != dict(WEIGHTS)) == (WEIGHTS.keys(), True)


@given(strategies.games(), strategies.calls)
@settings(max_examples=settings().max_examples * 2 // 5)
def test_an_analysis_is_the_suggestion_with_lines_that_can_be_played(game, calls):
    strategies.play(game, calls)
    plans = mk.search.analyse(game, nodes=5000)
    assert [plan.moves[0] for plan in plans] == suggest(game, nodes=5000)
    assert [plan.value for plan in plans] == sorted((plan.value for plan in plans), reverse=True)
    assert pickle.loads(pickle.dumps(plans)) == plans
    if position := game.position:
        assert mk.search.analyse(position, nodes=5000) == plans
        assert len(plans[0].moves) == max(len(plan.moves) for plan in plans)
    for plan in plans:
        after = functools.reduce(mk.Position.play, plan.moves, position)
        assert after.pieces == position.pieces + len(plan.moves)


def test_the_bot_knows_that_the_opener_cancels_double():
    board = mk.Board.from_text("XXXXXXXXX./" * 4 + "XXXX.XXXXX", "tetrio")
    weights = dict.fromkeys(WEIGHTS, 0) | {"garbage": -1}

    def value(pieces):
        position = mk.Position(board, "IOOO", incoming=10, pieces=pieces)
        return mk.search.analyse(position, weights=weights)[0].value

    # Four rows with garbage in them send 5, which cancels all 10 only in the opener.
    assert (value(13), value(14) < -4) == (0, True)


def test_the_bot_finishes_a_game_that_has_a_goal():
    game = mk.Game(mk.Rules("tgm", levels={"goal": 50}), seed=0)
    while not game.over:
        play(game, 1)
    assert (game.level, max(game.board.heights) < 10) == (50, True)
