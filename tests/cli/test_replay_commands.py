"""The commands, on TETR.IO's replays and on ours."""

import json
import re
from pathlib import Path

import pytest

import minokit as mk
import tetrio_files as files
from helpers import game_on, run

EVIL = "<script>alert(1)</script>\x1b[2J\u202e"


@pytest.fixture(autouse=True)
def _match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files.saved(files.match(), Path("match.ttrm"))


def fumen_of(index):
    return mk.fumen.encode(mk.fumen.from_game(mk.tetrio.load("match.ttrm")[index].replay))


@pytest.mark.parametrize(
    ("options", "index"),
    [("", 0), ("--player 2", 1), ("--round 2 --player Alice", 2), ("--round 2 --player bob", 3)],
)
def test_round_and_player_choose_a_game(options, index):
    result = run("convert", "match.ttrm", *options.split())
    assert result.stdout == fumen_of(index) + "\n"
    assert ("--round and --player choose another" in result.stderr) == (index < 2)


def test_the_moves_that_are_too_high_for_a_fumen_are_left_out_by_number():
    game = game_on("X........./" * 20, "tetrio", queue="OOO", record=True)
    game.apply(mk.Action.HARD_DROP)
    game.add_garbage(4, 0)
    game.apply(mk.Action.HARD_DROP)
    game.replay.save("tall.json")
    result = run("convert", "tall.json")
    assert (len(mk.fumen.decode(result.stdout)), "left out: 2\n" in result.stderr) == (1, True)


def test_a_replay_is_known_by_its_contents_too():
    text = Path("match.ttrm").read_text().replace("alice", "minokit-replay")
    assert run("convert", input=text).stdout == fumen_of(0) + "\n"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("show match.ttrm --round 3", "there is no round 3; the last is 2"),
        ("replay match.ttrm --player eve", "there is no player 'eve'; choose from 1 alice, 2 bob"),
        ("show XXXXXXXXX. --round 1", "--round and --player are for a replay"),
        ("show cut.ttr", "cut.ttr: not a whole TETR.IO replay"),
        ("review cut.ttr", "cut.ttr: not a whole TETR.IO replay"),
        ("review match.ttrm -o match.ttrm", "would overwrite the input match.ttrm"),
    ],
)
def test_a_mistake_is_named(line, words):
    Path("cut.ttr").write_text('{"replay": {')
    result = run(*line.split())
    assert (result.exit_code > 0, words in result.stderr) == (True, True)


def test_a_review_sums_up_each_player():
    alice, bob = json.loads(run("review", "match.ttrm", "--json", "--moves", 3).stdout)
    games = mk.tetrio.load("match.ttrm")
    for report, own in [(alice, games[::2]), (bob, games[1::2])]:
        pieces = sum(game.recorded["piecesplaced"] for game in own)
        attack = sum(game.recorded["garbage"]["attack"] for game in own)
        seconds = sum(game.replay.duration for game in own) / 1000
        assert (report["name"], report["rounds"]) == (own[0].name, [1, 2])
        assert report["pieces_per_second"] == pytest.approx(pieces / seconds)
        assert report["attack_per_minute"] == pytest.approx(60 * attack / seconds)
        assert report["attack_per_piece"] == pytest.approx(attack / pieces)
        sizes = {"single": 1, "double": 2, "triple": 3, "quad": 4, "clear": 0}
        lines = sum(sizes[name.split()[-1]] * count for name, count in report["clears"].items())
        assert lines == sum(game.recorded["lines"] for game in own)
    assert alice["loss_per_piece"] < bob["loss_per_piece"]
    losses = [move["loss"] for move in bob["costliest"]]
    assert (len(losses), losses) == (3, sorted(losses, reverse=True))
    for move in bob["costliest"]:
        shown = [[*map(list, page.piece.cells)] for page in mk.fumen.decode(move["link"])]
        assert shown == [move["played"]["cells"], move["best"]["cells"]]


def test_a_review_of_our_own_replay_has_a_link_for_a_stack_that_is_too_tall_for_a_fumen():
    game = game_on("X........./" * 5 + "XXXXXXXXX./" * 20, queue="IOOOOO", record=True)
    game.apply(mk.Action.HARD_DROP)
    game.replay.save("ours.json")
    output = run("review", "ours.json", "--html", "page.html").stdout
    assert "pieces a second  -" in output
    assert mk.fumen.decode(output)[0].comment == "Played (rows 1 to 23 only)"
    assert "piece 1" in Path("page.html").read_text(encoding="utf-8")


def test_the_other_files_are_reviewed_if_one_cannot_be():
    result = run("review", "gone.ttr", "match.ttrm", "--nodes", 0, "--json")
    assert (result.exit_code, len(json.loads(result.stdout))) == (1, 2)
    assert "cannot read gone.ttr" in result.stderr


def test_a_game_that_differs_from_its_file_is_never_passed_off_as_right():
    files.saved(files.solo(files.taps("hardDrop"), {"piecesplaced": 7}), Path("odd.ttr"))
    assert "differs from its file (pieces: the file has 7" in run("show", "odd.ttr").stderr
    result = run("review", "odd.ttr", "-o", "page.html")
    assert (result.exit_code, "NOT AS RECORDED" in result.stdout) == (1, True)
    assert "Not as recorded" in Path("page.html").read_text(encoding="utf-8")


def test_names_stay_text_and_the_page_needs_no_other_file():
    text = Path("match.ttrm").read_text().replace('"alice"', json.dumps(EVIL))
    Path("match.ttrm").write_text(text)
    printed = run("review", "match.ttrm", "--nodes", 0, "--html", "page.html").output
    printed += run("show", "match.ttrm").output + run("show", "match.ttrm", "--player", 3).output
    page = Path("page.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in page
    assert not re.search("[\x1b\u202e]", printed + page)
    assert not re.search(r"<script|<link|src=|url\(", page)
    assert (page.count("<polyline"), page.count("<section>")) == (4, 2)
