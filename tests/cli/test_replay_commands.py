"""The commands, on TETR.IO's replays and on ours."""

import json
import re
from pathlib import Path

import pytest

import minokit as mk
import tetrio_files as files
from helpers import game_on, real_data, run, with_size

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
    assert alice["mistakes"] < bob["mistakes"]
    losses = [move["chance_lost"] for move in bob["costliest"]]
    assert (len(losses), losses) == (3, sorted(losses, reverse=True))
    for move in bob["costliest"]:
        shown = [[*map(list, page.piece.cells)] for page in mk.fumen.decode(move["link"])]
        assert shown == [move["played"]["cells"], move["best"]["cells"]]
        position = games[2 * move["round"] - 1].replay.moves()[move["piece"] - 1].position
        for page in mk.fumen.decode(move["link"]):
            assert (page.held, page.queue) == (position.held, position.queue)


@pytest.mark.parametrize("name", ["s2-league-01.ttrm.gz", "s1-room-01.ttrm.gz"])
def test_a_reviews_totals_are_those_of_a_real_file(name):
    path = real_data(f"tetrio/{name}")
    for report in json.loads(run("review", path, "--nodes", 0, "--json").stdout):
        own = [game for game in mk.load(path) if game.name == report["name"]]
        garbage = [game.recorded["garbage"] for game in own]
        for ours, theirs in [("attack", "attack"), ("sent", "sent"), ("dug", "cleared")]:
            assert report[ours] == sum(counts[theirs] for counts in garbage)
        assert report["longest_chain"] == max(game.recorded["topbtb"] for game in own) - 1
        assert report["rounds_won"] == sum(game.reason == "winner" for game in own)
        assert sum(report["losses"].values()) == len(own) - report["rounds_won"]


@with_size("nodes", 1000, 20_000)
def test_under_a_fifth_of_real_mistakes_are_among_a_rounds_last_three_pieces(nodes):
    paths = sorted(real_data("tetrio").glob("*league*"))[: None if nodes > 1000 else 4]
    late = []
    for report in json.loads(run("review", *paths, "--nodes", nodes, "--json").stdout):
        own = [game for game in mk.load(report["file"]) if game.name == report["name"]]
        pieces = {game.round + 1: game.recorded["piecesplaced"] for game in own}
        late += [move["piece"] > pieces[move["round"]] - 3 for move in report["costliest"]]
    assert len(late) > 5 * sum(late)


def test_a_mistake_soon_after_a_like_one_is_not_listed():
    game = game_on("IIIIIIIII./" * 8, queue="I" * 7, record=True)
    for key in ["DAS_RIGHT", "HARD_DROP", "DAS_RIGHT", "HARD_DROP"]:
        game.apply(mk.Action[key])
    game.replay.save("twice.json")
    (report,) = json.loads(run("review", "twice.json", "--json", "--goal", "score").stdout)
    assert (report["mistakes"], [move["piece"] for move in report["costliest"]]) == (2, [1])


def test_the_statistics_of_a_game_that_is_easy_to_count():
    game = game_on("XXXXXXXXX./" * 21, mk.Rules("tetrio", spawn_row=30), queue="I" * 7, record=True)
    game.receive(3)
    for keys in ["ROTATE_CW DAS_RIGHT"] * 5 + ["RIGHT ROTATE_CW DAS_RIGHT"]:
        for key in [*keys.split(), "HARD_DROP"]:
            game.apply(mk.Action[key])
    game.replay.save("quads.json")
    (report,) = json.loads(run("review", "quads.json", "--json").stdout)
    expected = {"dug": 21, "cancelled": 3, "chains": 1, "longest_chain": 4, "keys": 19}
    expected |= {"surges": 1, "surge_rows": 4, "i_pieces": 6, "quads": 5, "t_pieces": 0}
    assert {name: report[name] for name in expected} == expected
    assert [fault["piece"] for fault in report["finesse"]] == [6]
    assert report["finesse"][0]["fault"].startswith("I: right, CW, DAS right in place of ")


def test_a_folder_is_one_players_history_in_the_order_of_time():
    Path("games").mkdir()
    for name, month, rival in [("a", 9, "bob"), ("b", 8, "eve"), ("c", 7, "eve"), ("d", 6, "zed")]:
        text = json.dumps(files.match() | {"ts": f"2025-0{month}-01T00:00:00.000Z"})
        Path(f"games/{name}.ttrm").write_text(text.replace('"bob"', f'"{rival}"'))
    (single, _) = json.loads(run("review", "match.ttrm", "--nodes", 0, "--json").stdout)
    (alice,) = json.loads(run("review", "games", "--nodes", 0, "--json").stdout)
    assert (alice["name"], alice["pieces"]) == ("alice", 4 * single["pieces"])
    assert [own["file"] for own in alice["trend"]] == ["d.ttrm", "c.ttrm", "b.ttrm", "a.ttrm"]
    result = run("review", "games", "--nodes", 0, "--player", "eve", "-o", "page.html")
    assert ("2 of the 4 files" in result.stderr, "a.ttrm" in result.stdout) == (True, False)
    assert "Trend" in Path("page.html").read_text(encoding="utf-8")
    assert "no file has that round and player" in run("review", "games", "--player", "x").stderr
    Path("games/cut.ttr").write_text("{")
    result = run("review", "games", "--nodes", 0)
    assert (result.exit_code, "the later half" in result.stdout) == (1, True)
    assert "1 of 5 files was not reviewed" in result.stderr


def test_a_review_of_our_own_replay_has_a_link_for_a_stack_that_is_too_tall_for_a_fumen():
    game = game_on("X........./" * 5 + "XXXXXXXXX./" * 20, queue="IOOOOO", record=True)
    game.apply(mk.Action.HARD_DROP)
    game.replay.save("ours.json")
    output = run("review", "ours.json", "--html", "page.html").stdout
    assert "pieces a second  -" in output
    assert mk.fumen.decode(output)[0].comment == "#Q=[](I)OOOOO;Played (rows 1 to 23 only)"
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
    assert not re.search(r"<script>alert|<link|src=|url\(", page)
    assert (page.count('class="round"'), page.count("<section>")) == (2, 2)
