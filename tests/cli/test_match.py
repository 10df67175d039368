"""`minokit match` rates bots and leaves none running, and the other commands open its games."""

import json
import signal
import subprocess
import sys
import time

import pytest
from PIL import Image

import minokit as mk
from helpers import DATA, minokit, run
from mock_bot import OURS, mock, running

SAVED = DATA / "version-1" / "match.json"


def match(*arguments):
    result = run("match", *arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_the_built_in_bot_may_have_settings_of_its_own(tmp_path):
    (weights := tmp_path / "bad weights.json").write_text('{"version": 1, "weights": {"holes": 3}}')
    result = match("minokit", f'minokit nodes=50 weights="{weights}"', "--games", 4, "--nodes", 500)
    assert [(player["wins"], player["losses"]) for player in result["players"]] == [(4, 0), (0, 4)]
    assert result["pairs"][0]["difference"][0] == pytest.approx(381.7, abs=0.1)


def test_a_bot_against_itself_plays_games_that_tell_something():
    result = match("minokit", "minokit", "--nodes", 200, "--games", 6)
    (pair,) = result["pairs"]
    assert (pair["players"], pair["wins"], pair["losses"]) == (["minokit (1)", "minokit (2)"], 3, 3)


def test_our_bot_as_a_program_plays_the_rules_of_the_match(tmp_path):
    options = ["--rules", "tetrio", "--nodes", 2000, "--ms", 0, "--games", 2, "--pieces", 60]
    result = match(
        "minokit", subprocess.list2cmdline(OURS), *options, "--pps", 2.5, "--save", tmp_path
    )
    assert len({player["name"] for player in result["players"]}) == 2
    first, second, third, fourth = (game.replay for game in mk.load(tmp_path))
    assert (first, second, first.rules) == (third, fourth, mk.Rules("tetrio"))


@pytest.mark.parametrize("player", ["my_bot:choose", "my_bot.py:Bots.first"])
def test_a_player_may_be_a_function(player, tmp_path, monkeypatch):
    (tmp_path / "my_bot.py").write_text("""
print("loaded")
def choose(position, opponent):
    return position.placements()[0]
class Bots:
    first = staticmethod(choose)
""")
    monkeypatch.chdir(tmp_path)
    served = subprocess.list2cmdline([sys.executable, "-m", "minokit", "bot", player])
    names = ["--name", "direct", "--name", "served"]
    result = json.loads(
        minokit("match", player, served, *names, "--games", 2, "--ms", 0, "--json").stdout
    )
    assert ({each["name"] for each in result["players"]}, result["forfeits"]) == (
        {"direct", "served"},
        [],
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["minokit"], "at least two players"),
        (["minokit", "no_such_module:choose"], "No module named 'no_such_module'"),
        (["minokit", "none.py:choose"], "there is no file none.py"),
        (["minokit", "json:choose"], "has no attribute 'choose'"),
        (["minokit", "math:pi"], "is a float, not a function"),
        (["minokit", "minokit node=5"], "unknown setting 'node'; choose from"),
        (["minokit", "minokit nodes=many"], "nodes must be a whole number"),
        (["minokit", "minokit", "--pps", 0], "0.001"),
        (["minokit", "minokit", "--name", "a"], "once for each"),
    ],
)
def test_a_mistake_is_one_line(arguments, words):
    result = run("match", *arguments)
    assert (result.exit_code > 0, result.stderr.count("\n"), result.stdout) == (True, 1, "")
    assert words in result.stderr


def test_forfeits_are_shown_apart_from_wins(tmp_path):
    bot = subprocess.list2cmdline(mock(tmp_path, "sys.exit()"))
    lines = run("match", bot, "minokit", "--games", 2, "--ms", 0).stdout.splitlines()
    assert lines[0].endswith("Wins  Losses  Draws  Won by forfeit  Forfeits  Attack/piece")
    assert [line.split()[-6:-1] for line in lines[1:3]] == [[*"00020"], [*"00002"]]
    assert "forfeited 2 games, first with seed " in lines[-1]
    assert lines[-1].endswith("it ended with status 0")


def test_a_match_that_is_terminated_leaves_no_child(tmp_path):
    bot = subprocess.list2cmdline(
        mock(tmp_path, "log.write('asked'); log.flush(); time.sleep(1000)")
    )
    (log := tmp_path / "log").touch()
    command = [sys.executable, "-m", "minokit", "match", "minokit", bot, "--timeout", "100"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        while "asked" not in log.read_text() and process.poll() is None:
            time.sleep(0.05)
        process.terminate()
        output, _ = process.communicate(timeout=30)
    status = 1 if sys.platform == "win32" else 128 + signal.SIGTERM
    assert (process.returncode, running(tmp_path)) == (status, [])
    assert "0 won, 0 lost, 0 drawn" in output or sys.platform == "win32"


def test_show_draws_both_boards_unless_a_player_is_chosen():
    lines = run("show", SAVED, "--page", 1).stdout.splitlines()
    assert (len(lines[0].split()), lines[-2].split()) == (2, ["Ann", "Bo"])
    pages = json.loads(run("show", SAVED, "--json").stdout)
    assert [(page["player"], page["comment"]) for page in pages] == [(1, "Ann"), (2, "Bo")] * 5
    assert [page["board"] for page in pages[-2:]] == [
        str(g.replay.play().board).split() for g in mk.load(SAVED)
    ]
    assert len(json.loads(run("show", SAVED, "--json", "--player", "bo").stdout)) == 4


def test_show_says_how_a_match_ended(tmp_path):
    (ended := mk.Match(record=True)).forfeit(0)
    ended.save(tmp_path / "match.json")
    last = run("show", tmp_path / "match.json").stdout.splitlines()[-1]
    assert last.split() == ["lines", "0,", "forfeit", "lines", "0,", "winner"]


def test_convert_and_review_have_both_boards(tmp_path):
    pages = mk.fumen.decode(run("convert", SAVED).stdout)
    assert [page.comment for page in pages] == ["Ann"] * 5 + ["Bo"] * 5
    assert run("convert", SAVED, "--to", "text", "--page", 5).stdout.count("\n\n") == 1
    assert run("convert", SAVED, "--to", "svg").stdout.count(">Bo<") == 5
    sizes = []
    for name, choice in {"both.gif": [], "one.gif": ["--player", 1]}.items():
        run("convert", SAVED, "-o", tmp_path / name, *choice)
        with Image.open(tmp_path / name) as image:
            sizes.append((image.width, image.n_frames))
    assert sizes[0] == (2 * sizes[1][0], 5)
    reviews = json.loads(run("review", SAVED, "--nodes", 0, "--json").stdout)
    assert [(review["name"], review["pieces"]) for review in reviews] == [("Ann", 4), ("Bo", 4)]
