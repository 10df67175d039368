"""Tournaments: who may enter, where games run, and what a failure or a stop costs."""

import json
import os
import pickle
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import psutil
import pytest

import minokit as mk
from helpers import python
from minokit.arena import Interrupted, play
from minokit.search import Bot
from mock_bot import mock, running

WEAK, STRONG = Bot(nodes=0), Bot(nodes=500)


def careless(position, opponent):
    return position.placements()[0]


def test_a_round_robin_rates_three_players_and_saves_every_game(tmp_path):
    players, steps = {"careless": careless, "weak": WEAK, "strong/\x1b[0m": STRONG}, []
    options = {"games": 4, "pps": 2.5, "save": tmp_path / "games"}
    standings = play(players, "tetrio", **options, progress=lambda *step: steps.append(step))
    assert (standings.score("weak", "careless"), standings.score("careless", "weak")) == (
        (4, 0, 0),
        (0, 4, 0),
    )
    assert list(standings.elo) == list(players)[::-1]
    assert sum(elo for elo, _, _ in standings.elo.values()) == pytest.approx(0, abs=1e-6)
    assert all(low < elo < high for elo, low, high in standings.elo.values())
    assert (len(standings), steps[-1], standings.forfeits) == (12, (12, 12), [])
    assert "\x1b" not in str(standings)
    assert str(pickle.loads(pickle.dumps(standings))) == str(standings)
    assert json.loads(standings.to_json())["pairs"][0]["losses"] == 4

    games = mk.load(tmp_path / "games")
    sides = {(game.replay.seed, game.name) for game in games}
    # Two seeds give four sequences of pieces, and each player has had all four.
    assert (len(games), len(sides), len({seed for seed, _ in sides})) == (24, 12, 4)
    assert sum(game.reason == "winner" for game in games if game.name == "careless") == 0
    play({"weak": WEAK, "other": WEAK}, games=1, pieces=1, save=tmp_path / "games")
    assert sorted(os.listdir(tmp_path / "games"))[-1] == "0013-weak-vs-other.json"


def test_the_result_does_not_depend_on_where_the_games_are_played():
    count = 2
    players = {"a": lambda own, other: mk.search.suggest(own, nodes=100 * count)[0], "b": WEAK}
    results = [play(players, games=6, pieces=60, workers=workers).to_json() for workers in (1, 3)]
    for pool in ThreadPoolExecutor(2), ProcessPoolExecutor(1, get_context("spawn")):
        with pool:
            results.append(play(players, games=6, pieces=60, executor=pool).to_json())
    assert len(set(results)) == 1


def test_an_executors_process_keeps_its_copy_of_a_player_from_game_to_game():
    moves = []

    def tiring(position, opponent):
        moves.append(position)
        return WEAK(position, opponent) if len(moves) <= 4 else None

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for _ in range(2):
            standings = play({"a": tiring, "b": WEAK}, games=3, pieces=2, executor=pool)
            assert (standings.score("a", "b"), moves) == ((0, 1, 2), [])


def test_a_player_that_hangs_ends_even_if_its_tournament_is_killed(tmp_path):
    code = f"""
import os, minokit as mk
def hangs(position, opponent):
    print(os.getpid(), file=open({str(tmp_path / "pids")!r}, "w"), flush=True)
    os.kill(os.getppid(), 9)
    sum(range(10**18))
mk.arena.play({{"a": hangs, "b": hangs}}, games=1, timeout=0.5)
"""
    assert (python("-c", code).returncode != 0, running(tmp_path)) == (True, [])


def test_a_player_sees_both_positions_and_each_has_its_own_pace():
    seen = []

    def watcher(position, opponent):
        seen.append((position.time, opponent.pieces))
        return WEAK(position, opponent)

    with ThreadPoolExecutor(1) as pool:
        options = {"pps": {"slow": 1, "fast": 2}, "pieces": 6, "executor": pool}
        assert play({"slow": watcher, "fast": WEAK}, games=1, **options).score("slow", "fast") == (
            0,
            0,
            1,
        )
    assert seen == [(0, 0), (1000, 2), (2000, 4)]


def test_a_program_that_minokit_serves_plays_as_it_does_in_the_process():
    command = [sys.executable, "-m", "minokit", "bot", "--nodes", "500"]
    tables = [
        play(
            {"a": player, "b": Bot(nodes=300)}, "tetrio", games=2, pps=4, pieces=120, ms=0
        ).to_json()
        for player in (command, STRONG)
    ]
    assert tables[0] == tables[1]


def spins(position, opponent):
    while True:
        pass


def noted(position, opponent):
    (error := ValueError("the cause")).add_note("a note")
    raise error


FAULTS = {
    "raises": (
        lambda own, other: 1 / 0,
        "it raised ZeroDivisionError: division by zero (in <lambda>, line",
    ),
    "takes one position": (lambda own: own, "it raised TypeError: <lambda>() takes 1 positional"),
    "adds a note": (noted, "it raised ValueError: the cause a note (in noted, line"),
    "exits": (lambda own, other: sys.exit(3), "it raised SystemExit: 3"),
    "returns no piece": (lambda own, other: None, "it returned a NoneType, not a Piece"),
    "floats": (
        lambda own, other: own.board.spawn(own.queue[0]),
        "its move is illegal: cannot place",
    ),
    "loops": (spins, "it sent no move within 0.3 s"),
}
ISOLATED = {
    "dies": (lambda own, other: os._exit(7), "it ended with status 7"),
    "hangs in C": (lambda own, other: sum(range(10**18)), "it sent no move within 0.3 s"),
}


@pytest.mark.parametrize(
    ("fault", "is_isolated"),
    [*((fault, False) for fault in FAULTS), *((fault, True) for fault in ["raises", *ISOLATED])],
)
def test_a_player_that_fails_forfeits_and_the_tournament_goes_on(fault, is_isolated, tmp_path):
    player, cause = (FAULTS | ISOLATED)[fault]
    before = psutil.Process().children()
    with ThreadPoolExecutor(1) as pool:
        options = {"executor": None if is_isolated else pool, "save": tmp_path}
        timeout = 0.3 if "within" in cause else 60
        standings = play({"bad": player, "good": WEAK}, games=2, timeout=timeout, **options)
    assert standings.score("good", "bad") == (2, 0, 0)
    assert [(each.player, each.side, each.cause[: len(cause)]) for each in standings.forfeits] == [
        ("bad", side, cause) for side in (0, 1)
    ]
    good = json.loads(standings.to_json())["players"][0]
    assert (good["wins"], good["wins_by_forfeit"]) == (0, 2)
    assert cause in str(standings)
    assert [game.reason for game in mk.load(tmp_path)] == ["forfeit", "winner", "winner", "forfeit"]
    assert {*psutil.Process().children()} <= {*before}


def test_a_program_that_fails_forfeits_and_is_started_again(tmp_path):
    standings = play({"bad": mock(tmp_path, "sys.exit('oh')"), "good": WEAK}, games=3, ms=0)
    causes = [forfeit.cause for forfeit in standings.forfeits]
    assert (causes, running(tmp_path)) == (["it ended with status 1, after printing 'oh'"] * 3, [])


def test_the_sequential_test_stops_each_pair_when_it_knows():
    players, steps = {"weak": WEAK, "same": WEAK, "better": Bot(nodes=200)}, []
    options = {"games": 10_000, "sprt": (-150, 0), "rules": mk.Rules("tetrio", width=6)}
    standings = play(players, **options, progress=lambda *step: steps.append(step))
    assert (standings.verdict("weak", "same"), standings.verdict("better", "weak")) == (0, -150)
    assert steps[-1] == (len(standings), len(standings))
    assert len(standings) < 300
    assert play(players, **options, workers=1).to_json() == standings.to_json()
    assert "accepts a lead of -150 Elo, not 0." in str(standings)
    assert "needs more games" in str(play(players, **options | {"games": 2}))


def test_a_run_that_is_stopped_keeps_its_finished_games(tmp_path):
    def stop(played, total):
        if played == 3:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        play({"a": WEAK, "b": careless}, games=100_000, save=tmp_path, progress=stop)
    standings = caught.value.standings
    assert 3 <= len(standings) == len(mk.load(tmp_path)) / 2 == standings.score("a", "b")[0] < 1000
    assert f"stopped after {len(standings)} games\nPlayer" in str(caught.value)
    for _ in range(200):
        if not (left := [t for t in threading.enumerate() if "minokit-arena" in t.name]):
            break
        time.sleep(0.05)
    assert left == []


def test_a_script_needs_no_guard_and_its_players_may_print(tmp_path):
    (tmp_path / "script.py").write_text("""
import functools, os, minokit as mk
@functools.cache
def zero(depth):
    return depth and zero(depth - 1)
def chatty(position, opponent):
    print("thinking")
    os.write(1, b"in C\\n")
    return position.placements()[zero(3)]
print(mk.arena.play({"a": chatty, "b": mk.search.Bot(nodes=0)}, games=2).score("a", "b"))
""")
    result = python(tmp_path / "script.py")
    assert (result.stdout, {*result.stderr.splitlines()}) == ("(0, 2, 0)\n", {"thinking", "in C"})
    error = python("-c", "import script", cwd=tmp_path).stderr
    assert "the player a cannot start in a process" in error
    assert 'under if __name__ == "__main__"' in error


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"players": {"a": WEAK}}, ValueError, "number of players must be from 2 to 100"),
        ({"players": [WEAK, WEAK]}, TypeError, "dict of names"),
        (
            {"players": {"a": WEAK, "b": 5}},
            TypeError,
            "the player b must be a function or a command",
        ),
        ({"players": {"a": WEAK, "b": ["./no-such-bot"]}}, OSError, "no-such-bot"),
        (
            {"players": {"a": WEAK, "b": threading.Lock().acquire}},
            TypeError,
            "player b cannot be sent",
        ),
        ({"players": {"a": WEAK, "b": ["bot"]}, "rules": "ultrastack"}, ValueError, "the protocol"),
        ({"pps": 0}, ValueError, r"from 0\.001 to 1000"),
        ({"pps": (2, 3)}, TypeError, "or a dict with one for each name"),
        ({"players": {"a": WEAK, "b": Bot(ms=10_000)}}, ValueError, "timeout must be longer"),
        ({"pps": {"a": 1}}, ValueError, "a pace for each of a, b"),
        ({"games": 0}, ValueError, "games must be from 1"),
        ({"sprt": (20, 0)}, ValueError, "lower difference first"),
        ({"sprt": 20}, TypeError, "pair"),
        ({"executor": 4}, TypeError, "executor"),
        ({"save": __file__}, OSError, "test_arena"),
    ],
)
def test_a_mistake_is_named(changes, error, words):
    with pytest.raises(error, match=words):
        play(**{"players": {"a": WEAK, "b": WEAK}, "games": 2} | changes)
