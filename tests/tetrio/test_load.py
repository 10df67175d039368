"""Reading TETR.IO's replay files."""

import gzip
import json
import pickle
import re
from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import tetrio_files as files
from helpers import real_data, snapshot
from tetrio_files import FRAME, HANDLING, event, taps

# An O falls 21 rows, and a T 19.
TWO_DROPS = taps("hardDrop", "hardDrop"), {"piecesplaced": 2, "score": 80}


@pytest.fixture
def load(tmp_path):
    return lambda file: mk.tetrio.load(files.saved(file, tmp_path / "game.ttrm"))


def totals(replay):
    locks, game = [event.lock for event in replay.events() if event.lock], replay.play()
    attack, sent = (sum(getattr(lock, name) for lock in locks) for name in ("attack", "sent"))
    return len(locks), game.lines, game.score, attack, sent


def test_real_games_give_their_recorded_totals_and_the_locks_of_a_model():
    with gzip.open(path := real_data("tetrio/expected.jsonl.gz")) as lines:
        cases, refused = list(map(json.loads, lines)), []
    for name, expected in groupby(cases, lambda case: case["file"]):
        try:
            games = mk.tetrio.load(path.parent / f"{name.removesuffix('.gz')}.gz")
        except mk.RulesError as error:
            refused.append(re.search(r"the option (\w+)", str(error))[1])
            continue
        for game, case in zip(games, expected, strict=True):
            stats = case["recorded"]
            assert (game.round, game.player) == (case["round"], case["player"])
            assert (game.reason, game.differences) == (case["reason"], ())
            assert totals(game.replay) == (
                *(stats[name] for name in ("piecesplaced", "lines", "score")),
                *(stats["garbage"][name] for name in ("attack", "sent")),
            )
            pieces = [event.piece for event in game.replay.events() if event.lock]
            assert [(piece.kind, [*map(list, piece.cells)]) for piece in pieces] == [
                (lock["kind"], lock["cells"]) for lock in case["locks"]
            ]
    assert (len(cases), sorted(refused)) == (696, ["boardheight", "survivalmode"])


@pytest.mark.parametrize("layout", [lambda file: file, files.older], ids=["current", "older"])
def test_a_match_has_an_entry_for_each_round_and_player(load, layout):
    games = load(layout(files.match()))
    assert [(game.round, game.player, game.name) for game in games] == [
        *[(0, 0, "alice"), (0, 1, "bob")],
        *[(1, 0, "alice"), (1, 1, "bob")],
    ]
    for game, played in zip(games, [*files.games(1), *files.games(2)], strict=True):
        assert game.replay.rules == mk.Rules("tetrio")
        assert snapshot(game.replay.play()) | {"handling": 0} == snapshot(played) | {"handling": 0}
        assert game.recorded["score"] == played.score > 0
    assert {game.mode for game in games} == {"match"}
    assert any(event.rows for event in games[1].replay.events())


@pytest.mark.parametrize("layout", [lambda file: file, files.older], ids=["current", "older"])
def test_a_solo_game(load, layout):
    (game,) = load(layout(files.solo(*TWO_DROPS)))
    assert (game.round, game.player, game.name, game.reason) == (0, 0, "solo", "clear")
    assert str(game.replay.play().board).split() == [
        "....T.....",
        "...TTT....",
        *["....OO...."] * 2,
    ]


def test_a_game_is_a_replay_like_any_other(load, tmp_path):
    file = files.match([1])
    # This is not the double nearest to any tenth.
    file["replay"]["rounds"][0][0]["replay"]["events"].insert(
        1, event(0, "keyup", key="hold", subframe=0.1 - 0.09999)
    )
    game = load(file)[0]
    replay, twin = game.replay, game.replay.start()
    assert {pickle.loads(pickle.dumps(game))} == {game}
    replay.save(tmp_path / "saved.json")
    assert mk.Replay.load(tmp_path / "saved.json") == replay
    for time, method, arguments in replay.inputs():
        twin.advance(max(0, time - twin.time))
        getattr(twin, method)(*arguments)
    twin.advance(replay.duration - twin.time)
    assert snapshot(twin) == snapshot(replay.play())
    pages = mk.fumen.decode(mk.fumen.encode(mk.fumen.from_game(replay)))
    assert len(pages) == game.recorded["piecesplaced"]


def test_a_subframe_is_used_exactly_as_it_is_stored(load):
    def rows(subframe):
        keys = [("keydown", "softDrop", 0), ("keyup", "hold", 0.3), ("keyup", "undo", subframe)]
        events = [event(0, kind, key=key, subframe=at) for kind, key, at in keys]
        with pytest.warns(UserWarning, match="score"):
            (game,) = load(files.solo(events, handling=HANDLING | {"sdf": 20}))
        return mk.Replay.from_json(game.replay.to_json()).play().score

    assert (rows(0.3), rows(0.1 + 0.2)) == (2, 3)


def test_a_key_that_was_down_at_the_start_is_charged(load):
    events = [event(0, "keydown", key="moveLeft", subframe=0, hoisted=True)]
    assert load(files.solo(events))[0].replay.play().piece.cells[0][0] == 0


def test_an_attack_is_cancelled_by_those_that_its_sender_had_not_seen(load):
    file = files.match([1])
    alice = file["replay"]["rounds"][0][0]["replay"]
    sent, end = alice["results"]["stats"]["garbage"]["sent"], alice["events"][-1]["frame"]
    before = load(file)[0].replay.play().incoming
    attack = {"type": "garbage", "amt": sent + 2, "cid": 99, "ackiid": 0, "column": 3}
    alice["events"].insert(-1, event(end, "ige", type="interaction", data=attack))
    assert sent > 0
    assert load(file)[0].replay.play().attacks[-1] == (2, 3)
    attack["ackiid"] = 1000
    assert load(file)[0].replay.play().incoming == before + sent + 2


@pytest.mark.parametrize(
    ("options", "probe", "value"),
    [
        ({"boardheight": 30}, lambda r: (r.height, r.visible_rows, r.spawn_row), (50, 30, 31)),
        ({"g": 0.2}, lambda r: r.timing["gravity"], "0.2G"),
        ({"locktime": 45}, lambda r: r.timing["lock_delay"], "45f"),
        ({"no_szo": True}, lambda r: mk.Game(r, seed=42).piece.kind, "T"),
        ({"version": 18}, lambda r: (r.clutch, r.timing["round_height"]), (False, False)),
        ({"clutch": False}, lambda r: r.top["lock_out_on_clear"], True),
        ({"handling": HANDLING | {"irs": "hold"}}, lambda r: r.controls["initial_turn"], True),
        ({"objective": {"type": "lines", "count": 40}}, lambda r: r.levels["line_goal"], 40),
        ({"garbagecap": 50, "garbagecapmax": 9.5}, lambda r: r.garbage["cap"], 9),
        ({"passthrough": False}, lambda r: r.garbage["cancels_in_flight"], False),
        ({"levels": True, "levelspeed": 0.42}, lambda r: r.levels["lines"][1], (2, 5)),
        ({"levels": True, "gbase": 0.507}, lambda r: r.timing["gravity"][1], (2, f"{1 / 30}G")),
        ({"hasgarbage": False}, lambda r: r.attack["multiplier"], 0),
    ],
)
def test_an_option_reaches_the_rules(load, options, probe, value):
    assert probe(load(files.solo(**options))[0].replay.rules) == value


@pytest.mark.parametrize(
    "name", ["T-spins", "T-spins+", "all", "all+", "all-mini", "all-mini+", "none"]
)
def test_each_spin_rule_that_the_engine_has_is_accepted(load, name):
    (game,) = load(files.solo(*TWO_DROPS, spinbonuses=name))
    assert game.replay.rules.spin == name.lower()


@pytest.mark.parametrize(
    ("objective", "mode"),
    [("lines", "sprint"), ("timed", "score"), ("garbage", "cheese"), ("none", None)],
)
def test_the_objective_gives_the_mode(load, objective, mode):
    assert load(files.solo(objective_type=objective, objective_count=40))[0].mode == mode
    assert load(files.solo(objective={"type": objective, "count": 40}))[0].mode == mode


def test_a_piece_that_locks_by_itself_in_the_last_frame_wins_the_game():
    # The O, the T and the I leave the last column, in which the L comes to rest.
    keys = [*["moveLeft"] * 4, "hardDrop", *["moveRight"] * 3, "hardDrop", "moveLeft", "hardDrop"]
    keys += ["rotateCCW", *["moveRight"] * 5, "softDrop"]
    file = files.solo(taps(*keys), objective_type="lines", objective_count=1, locktime=10)

    def game_that_ends_at(frame):
        file["replay"]["events"][-1]["frame"] = frame
        return mk.tetrio._from_text(json.dumps(file))[0].replay.play()

    won = game_that_ends_at(100)
    last_frame = round(won.time / FRAME) - 1
    assert (won.reason, won.pieces) == ("goal", 4)
    assert snapshot(game_that_ends_at(last_frame)) == snapshot(won)
    assert game_that_ends_at(last_frame - 1).pieces == 3
    file["replay"]["results"]["gameoverreason"] = "disconnect"
    assert game_that_ends_at(last_frame).pieces == 3


@pytest.mark.parametrize(
    "both",
    [
        {
            "objective_type": "lines",
            "objective_count": 40,
            "objective": {"type": "lines", "count": 40.0},
        },
        {"levelgbase": 0.65, "gbase": 0.65, "levelgspeed": 0.007, "gspeed": 0.007},
    ],
)
def test_an_option_that_repeats_a_known_one_is_not_blamed(load, both):
    with pytest.warns(UserWarning, match="score: the file has 1"):
        load(files.solo(TWO_DROPS[0], TWO_DROPS[1] | {"score": 1}, **both))


def test_an_option_that_contradicts_a_known_one_is_blamed(load):
    with pytest.raises(mk.RulesError, match='the option "gbase"'):
        load(files.solo(TWO_DROPS[0], TWO_DROPS[1] | {"score": 1}, levelgbase=0.65, gbase=0.5))


@pytest.mark.parametrize(
    ("date", "rules"),
    [("2025-01-01", (13, False)), ("2025-05-06", (14, False)), ("2025-05-07", (14, True))],
)
def test_two_rules_go_by_the_date(load, date, rules):
    (game,) = load(files.solo(openerphase=14) | {"ts": f"{date}T12:00:00.000Z"})
    garbage = game.replay.rules.garbage
    assert (garbage["opener"], garbage["redraw_on_cancel"]) == rules


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("version", 20), ("spinbonuses", "stupid"), ("garbageentry", "delayed"), ("are", 7)],
        *[("passthrough", "limited"), ("passthrough", True), ("kickset", "ARS"), ("map", "##")],
        *[("bagtype", "classic"), ("boardwidth", 4), ("boardheight", 45), ("allclears", False)],
        *[("survivalmode", "timer"), ("objective_type", "score"), ("zenith", True), ("seed", 0.5)],
        *[("cancelmultiplier", 2), ("g", "fast"), ("g", -1), ("lockresets", 0), ("garbagecap", 0)],
    ],
)
def test_an_option_that_is_not_modelled_is_refused_by_name(load, name, value):
    with pytest.raises(
        mk.RulesError, match=f"game.ttrm: minokit does not model the option {name} = "
    ):
        load(files.solo(*TWO_DROPS, **{name: value}))


def test_a_retry_and_a_third_player_are_refused(load):
    with pytest.raises(mk.RulesError, match='the key "retry"'):
        load(files.solo(taps("retry")))
    (file := files.match())["replay"]["rounds"][1] *= 2
    with pytest.raises(mk.RulesError, match="more than two players, and round 2 has 4"):
        load(file)


@pytest.mark.parametrize(
    ("events", "options", "words"),
    [
        ([], {"antigravity": 1}, 'the option "antigravity"'),
        ([event(2, "keydown", key="swap", subframe=0)], {}, 'the key "swap"'),
        ([event(2, "meteor")], {}, 'the event "meteor"'),
    ],
)
def test_something_unknown_is_named_if_the_result_is_wrong(load, events, options, words):
    keys, stats = TWO_DROPS
    assert load(files.solo(keys + events, stats, **options))[0].differences == ()
    with pytest.raises(mk.RulesError, match=f"does not model {words}"):
        load(files.solo(keys + events, stats | {"score": 1}, **options))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"piecesplaced": 3}, "pieces: the file has 3, and its keys give 2"),
        ({"lines": 1}, "lines: the file has 1, and its keys give 0"),
        ({"score": 81}, "score: the file has 81, and its keys give 80"),
        ({"garbage": {"attack": 1}}, "attack: the file has 1, and its keys give 0"),
        ({"garbage": {"sent": 1}}, "rows sent: the file has 1, and its keys give 0"),
    ],
)
def test_a_wrong_total_is_reported(load, change, words):
    with pytest.warns(UserWarning, match=f"round 1, player 1 differs from its file .{words}"):
        (game,) = load(files.solo(TWO_DROPS[0], TWO_DROPS[1] | change))
    assert game.differences == (words,)


def test_a_wrong_final_board_is_reported(load):
    file = files.match([1])
    file["replay"]["rounds"][0][1]["replay"]["events"][-1]["data"]["game"]["board"][0][0] = "t"
    with pytest.warns(UserWarning, match="player 2 differs from its file .final board"):
        assert [len(game.differences) for game in load(file)] == [0, 1]


SOLO = json.dumps(files.solo(*TWO_DROPS))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the file is empty"),
        ("v115@vhAAgH", "not a TETR.IO replay: it is not a JSON object"),
        ("[1, 2]", "not a TETR.IO replay: it is not a JSON object"),
        ('{"name": 1}', 'not a TETR.IO replay: it has neither "replay" nor "data"'),
        ('{"data": {"a": 1}}', "not a TETR.IO replay: it holds no game"),
        ('{"data": 5}', "not a TETR.IO replay: invalid type"),
        (mk.Game(record=True).replay.to_json(), "one of minokit's own, which Replay.load reads"),
        (SOLO[:-40], "not a whole TETR.IO replay: it has been cut short"),
        (SOLO.replace('"stats"', '"x"'), 'a game has no "stats"'),
        (SOLO.replace('"seed"', '"x"'), 'a game has no option "seed"'),
        (SOLO.replace("0.6", "1.5"), "a subframe must be from 0 up to 1, not 1.5 at line 1"),
        (SOLO.replace('"frame": 2', '"frame": 0'), "frame 0 follows one of frame 1"),
        (SOLO.replace('"frame": 2', '"frame": 5000000000'), "5000000000 frames, and the limit"),
        (SOLO.replace('"frames": 2', '"frames": 1e12'), "1000000000000 frames, and the limit"),
        ('{"data": [' + ",".join(['{"replays": [{"events": []}]}'] * 2001) + "]}", "2001 games"),
    ],
    ids=lambda value: value[:30],
)
def test_a_cut_or_foreign_file_says_what_it_is_not(text, words, tmp_path):
    (path := tmp_path / "game.ttr").write_text(text)
    with pytest.raises(mk.ParseError, match=f"game.ttr: .*{re.escape(words)}"):
        mk.tetrio.load(path)


def test_our_own_reader_says_which_one_to_use():
    with pytest.raises(mk.ParseError, match=r"tetrio\.load reads it"):
        mk.Replay.from_json(SOLO)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with open(path := tmp_path / "huge.ttrm", "wb") as file:
        file.truncate(129 << 20)
    with pytest.raises(mk.ParseError, match="limit of 128 MiB"):
        mk.tetrio.load(path)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_gives_the_same_games(load, encoding, tmp_path):
    text = json.dumps(files.match(), indent=2, sort_keys=True)
    (path := tmp_path / "EDITED.TTRM").write_text(text, encoding, newline="\r\n")
    assert mk.tetrio.load(path) == load(files.match())


def test_a_gzipped_file(tmp_path):
    (path := tmp_path / "game.ttr.gz").write_bytes(packed := gzip.compress(SOLO.encode()))
    assert mk.tetrio.load(path)[0].replay.duration == pytest.approx(2 * FRAME)
    path.write_bytes(packed[:-20])
    with pytest.raises(mk.ParseError, match="not a whole gzip file"):
        mk.tetrio.load(path)


@given(st.integers(0, len(SOLO) - 1), st.sampled_from(["", "null", "-1", "9e99", '"', "[]", "{}"]))
def test_any_damage_gives_games_or_a_value_error(place, junk):
    try:
        (game,) = mk.tetrio._from_text(SOLO[:place] + junk + SOLO[place + 1 :])
    except (mk.ParseError, mk.RulesError):
        return
    assert game.differences or totals(game.replay)[::2] == (2, 80, 0)
