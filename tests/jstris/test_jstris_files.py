"""Reading Jstris's replays."""

import gzip
import json
import pickle
import re
import textwrap
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import jstris_files as files
import minokit as mk
from helpers import filled, real_data, run, snapshot
from jstris_files import CHEESE, PERFECT_CLEARS, SPRINT, ULTRA, packed, replay, timed
from reference import chance

FEW = replay(timed("LEFT", "DAS_LEFT", "HARD_DROP", "ROTATE_CW", "fall", "HARD_DROP"))
FEW_TEXT = json.dumps(FEW)


@pytest.fixture
def load(tmp_path):
    def load(file, encoding="utf-8"):
        path = tmp_path / "game.txt"
        path.write_bytes((file if isinstance(file, str) else json.dumps(file)).encode(encoding))
        (game,) = mk.jstris.load(path)
        return game

    return load


@pytest.fixture(scope="module")
def sprint():
    return files.played("c07yl8j")


def test_real_games_give_their_recorded_results_and_the_locks_of_a_model():
    with gzip.open(path := real_data("jstris/expected.jsonl.gz")) as lines:
        cases = list(map(json.loads, lines))
    for case in cases:
        (game,) = mk.jstris.load(path.parent / case["file"])
        moves, end, recorded = game.replay.moves(), game.replay.play(), case["recorded"]
        assert [
            [m.time, m.piece.kind, [*map(list, m.piece.cells)], m.lock.lines, m.lock.attack]
            for m in moves
        ] == [
            [lock[key] for key in ["time", "kind", "cells", "lines", "attack"]]
            for lock in case["locks"]
        ]
        assert end.score == recorded.get("score", case["locks"][-1]["score"])
        if early := recorded.get("early"):
            locks = [move.lock for move in moves[: early["pieces"]]]
            sums = [sum(getattr(lock, name) for lock in locks) for name in ("attack", "lines")]
            assert sums == [early["attack"], early["lines"]]
            assert sum(lock.perfect_clear for lock in locks) == early["perfect_clears"]
        if goal := recorded.get("goal_lines") or recorded.get("goal_garbage"):
            rules = game.replay.rules
            assert (end.reason, rules.levels["line_goal"] + rules.garbage["cheese"]) == (
                "goal",
                goal,
            )
    assert len(cases) == len(mk.load(path.parent)) == 66


@pytest.mark.parametrize("form", [json.dumps, packed])
def test_a_sprint_ends_as_the_model_does(load, sprint, form):
    file, model = sprint
    game = load(form(file))
    end = game.replay.play()
    assert (game.round, game.player, game.name, game.mode) == (0, 0, "", "sprint")
    assert (game.reason, game.differences, game.recorded) == ("goal", (), file["c"])
    assert (filled(end.board), end.score, end.attack) == (
        *(model.board.cells, model.tally.score, model.sent),
    )
    assert end.time == file["c"]["gameEnd"] - file["c"]["gameStart"] > 3 * 4094
    assert game.replay.seed == mk.jstris.seed("c07yl8j")


def test_a_cheese_race_takes_its_holes_from_the_file_and_ends_on_its_last_row(load):
    file, model = files.played("cktcp", CHEESE + 1, cheese=18)
    game = load(file)
    end, moves = game.replay.play(), game.replay.moves()
    assert (game.mode, end.reason, filled(end.board)) == ("cheese", "goal", model.board.cells)
    assert (end.rules.garbage["cheese"], end.score) == (18, model.tally.score)
    assert (len(moves[0].board.rows), moves[0].position.attacks) == (5, ((13, None),))


def test_a_game_is_a_replay_like_any_other(load, tmp_path):
    game = load(replay(timed(("garbage", 2, 3), "solid", "soft", "fall", "DAS_LEFT", "HARD_DROP")))
    recorded, twin = game.replay, game.replay.start()
    assert pickle.loads(pickle.dumps(game)) == game
    recorded.save(tmp_path / "saved.json")
    assert mk.Replay.load(tmp_path / "saved.json") == recorded == recorded.play().replay
    for time, method, arguments in recorded.inputs():
        twin = pickle.loads(pickle.dumps(twin))
        twin.advance(time - twin.time)
        getattr(twin, method)(*arguments)
    assert snapshot(twin) == snapshot(recorded.play())
    # Gravity acts again once the recording has ended.
    assert [event.time for event in twin.advance(1000)] == [600 + 900]


def test_each_command_takes_both_forms_and_a_folder_leaves_out_notes(tmp_path):
    (tmp_path / "1.json").write_text(FEW_TEXT)
    (tmp_path / "2.txt").write_text(packed(FEW), "utf-16")
    (tmp_path / "3.txt").write_text("My best games")
    first, second = mk.load(tmp_path)
    assert (first.replay, second.round) == (second.replay, 1)
    for position in (tmp_path / "1.json", tmp_path / "2.txt", packed(FEW)):
        assert run("show", position, "--page", 1).stdout.split()[-2:] == [
            "j.........",
            "jjj.......",
        ]
    with pytest.raises(mk.ParseError, match=r"jstris\.load reads it"):
        mk.Replay.load(tmp_path / "2.txt")


def test_only_a_press_counts_for_finesse(load):
    actions = [
        *["LEFT", ("repeat", 0), ("repeat", 0), "HARD_DROP"],
        *["DAS_LEFT", "HARD_DROP"],
        *["RIGHT", "DAS_RIGHT", "RIGHT", "HARD_DROP"],
        *["RIGHT", "LEFT", "HARD_DROP"],
    ]
    moves = load(replay(timed(*actions))).replay.moves()
    assert [(move.position.time, move.time, move.finesse_fault) for move in moves] == [
        *[(0, 400, False), (400, 600, False)],
        *[(600, 1000, True), (1000, 1300, True)],
    ]


@pytest.mark.parametrize(("speed", "rows"), [*enumerate([1, 1, 2, 3, 18])])
def test_a_fall_scores_only_with_soft_drop_down(load, speed, rows):
    end = load(replay(timed("fall", "soft", "fall", "soft"), softDropId=speed)).replay.play()
    assert (end.piece.cells[0][1], end.score) == (19 - 1 - rows, rows)


def test_garbage_enters_above_solid_rows_which_never_clear(load):
    actions = timed("solid", ("waiting", 4), ("garbage", 2, 9), "solid", "HARD_DROP")
    board = load(replay(actions)).replay.play().board
    assert (board.rows[:4], board.solid_rows) == ((1023, 1023, 511, 511), 2)


def test_time_goes_on_past_its_twelve_bits_and_through_an_absence(load):
    times = [4093, 4094, 8000, 12_000]
    actions = [*((time, "HARD_DROP") for time in times), (12_001, "extra", 0, 50_000)]
    moves = load(replay([*actions, (62_500, "HARD_DROP")])).replay.moves()
    assert [move.time for move in moves] == [*times, 62_500]


@pytest.mark.parametrize("end", ["", "1" * 12, "1" * 32])
def test_the_actions_end_with_their_mark_or_with_the_data(load, end):
    actions = timed("HARD_DROP", ("repeat", 1))
    assert load(replay(actions) | {"d": files.stream(actions, end)}) == load(replay(actions))


@given(st.text("0123456789abcdefghijklmnopqrstuvwxyzZ é", max_size=20))
def test_any_seed_deals_the_models_pieces(seed):
    text = packed(replay(timed(*["HOLD", "HARD_DROP"] * 6), seed=seed))
    (game,) = mk.tetrio._from_text(text, "jstris")
    end, dealt = game.replay.play(), [*islice(chance.deal_as_jstris(seed), 13)]
    assert [end.piece.kind, *end.queue] == dealt[7:]


def seed_that_opens(pattern):
    deals = ((str(n), "".join(islice(chance.deal_as_jstris(str(n)), 6))) for n in range(1000))
    return next(deal for deal in deals if re.match(pattern, deal[1]))


@pytest.mark.filterwarnings("ignore:.*goal")
@pytest.mark.parametrize(
    ("opening", "mode", "version", "first"),
    [
        ("[SZ][^SZ]", SPRINT, 3.3, 1),
        ("[SZ][SZ]", SPRINT, 3.3, 2),
        ("[SZ][^SZ]", ULTRA, 3, 0),
        ("[SZ][SZ]", ULTRA, 3, 2),
        ("[SZ][SZ]", ULTRA, 3.3, 0),
        ("[SZ][SZ]", files.FREE, 3, 0),
    ],
)
def test_some_games_do_not_open_with_s_or_z(load, opening, mode, version, first):
    seed, dealt = seed_that_opens(opening)
    game, kinds = load(replay([], seed=seed, m=mode, v=version)).replay.start(), list(dealt)
    kinds[0], kinds[first] = kinds[first], kinds[0]
    assert [game.piece.kind, *game.queue] == kinds


@pytest.mark.filterwarnings("ignore:.*goal")
@pytest.mark.parametrize(
    ("number", "mode", "lines", "cheese", "gravity"),
    [
        *[(1, "sprint", 40, 0, 900), (2, "sprint", 20, 0, 900)],
        *[(SPRINT + 2, "sprint", 100, 0, 900), (SPRINT + 3, "sprint", 1000, 0, 900)],
        *[(CHEESE, "cheese", 0, 10, 900), (CHEESE + 2, "cheese", 0, 100, 900)],
        *[(ULTRA, "score", 0, 0, 900), (PERFECT_CLEARS, "perfect-clears", 0, 0, 448)],
        (files.SURVIVAL, None, 0, 0, 900),
    ],
)
def test_the_mode_reaches_the_rules(load, number, mode, lines, cheese, gravity):
    game = load(replay([], m=number, arr=12))
    rules, handling = game.replay.rules, game.replay.handling
    assert (game.mode, rules.levels["line_goal"], rules.garbage["cheese"]) == (mode, lines, cheese)
    assert (rules.timing["gravity"], handling.das, handling.arr) == (gravity, 100, 12)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"v": 2.2}, "version 2.2 of Jstris's replays"),
        ({"v": 4}, "version 4 of Jstris's replays"),
        ({"m": 6 << 16 | 1}, "Jstris's map mode (mode 6)"),
        ({"m": 9 << 16}, "Jstris's user modes (mode 9)"),
        ({"m": 11 << 16}, "Jstris's mode 11"),
        ({"m": 5}, "the variant 5 of Jstris's sprint mode"),
        ({"m": CHEESE + 99}, "the variant 100 of Jstris's cheese mode"),
        ({"r": 2}, "the rule set r = 2 (pentominoes)"),
        ({"rnd": 1}, "the randomizer rnd = 1"),
        ({"bbs": 4}, "the piece set bbs = 4"),
        ({"map": "ERER"}, 'the map map = "ERER"'),
        ({"softDropId": 5}, "the soft drop softDropId = 5"),
        ({"gameEnd": 0, "warp": 1}, 'the setting "warp", and the game differs without it'),
    ],
)
def test_what_is_not_modelled_is_refused_by_name(load, settings, words):
    with pytest.raises(mk.RulesError, match=f"game.txt: minokit does not model {re.escape(words)}"):
        load(replay([], **settings))


@pytest.mark.parametrize(("kind", "words"), [(1, "piece set"), (5, "wide hole"), (9, "action 9")])
def test_an_action_that_is_not_modelled_is_refused_by_name(load, kind, words):
    with pytest.raises(mk.RulesError, match=f"{words}, which comes at 100 ms"):
        load(replay(timed(("extra", kind, 0))))


@pytest.mark.parametrize(
    ("file", "difference"),
    [
        (replay([], m=SPRINT), "goal: the mode needs 40 lines, and its keys clear 0"),
        (replay([], m=CHEESE), "goal: the mode needs 10 rows of garbage, and its keys clear 0"),
        (
            replay(timed("LEFT"), m=ULTRA, gameStart=0, gameEnd=120_000),
            "length: the file has 120000 ms, and its last action comes at 100",
        ),
        (
            replay(timed(*["HARD_DROP"] * 20)),
            "pieces: the file has 20, and its game ends after 12",
        ),
        (
            replay(
                timed(("garbage", 18, 0), "DAS_LEFT", "ROTATE_CW", "HARD_DROP", "HOLD", "DAS_LEFT")
            ),
            "row 20: piece 2 passes through a filled cell there",
        ),
    ],
    ids=lambda value: str(value)[:6],
)
def test_a_game_that_does_not_fit_its_file_is_reported(load, file, difference):
    with pytest.warns(UserWarning, match=difference):
        (found,) = load(file).differences
    assert found.startswith(difference)


def test_a_game_that_runs_out_of_time_lasts_until_its_end(load):
    game = load(replay(timed("LEFT"), m=ULTRA, gameStart=0, gameEnd=950))
    assert (game.replay.duration, game.reason) == (950, None)


def wrapped(text, edge="\r\n"):
    return edge.join(text[at : at + 19] for at in range(0, len(text), 19))


SAVED = {
    "a last line end": lambda file: packed(file) + "\r\n",
    "wrapped": lambda file: wrapped(packed(file)),
    "wrapped and indented": lambda file: textwrap.indent(wrapped(packed(file), " \n"), "\t  "),
    "through a URL": lambda file: packed(file).replace("+", " "),
    "through a URL, and wrapped": lambda file: wrapped(packed(file).replace("+", " ")),
    "escaped for a URL": lambda file: packed(file).replace("+", "%2B"),
    "from a chat": lambda file: f"```{packed(file)}```",
    "JSON from a chat": lambda file: f"```json\n{json.dumps(file)}\n```\n",
    "JSON through a URL": lambda file: json.dumps(file).replace("+", " "),
    "indented JSON": lambda file: json.dumps(file, indent=2, sort_keys=True),
    "actions first": lambda file: json.dumps(dict(reversed(file.items()))),
    "every number a float": lambda file: json.dumps(json.loads(json.dumps(file), parse_int=float)),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_gives_the_same_game(load, sprint, save, encoding, tmp_path):
    assert load(sprint[0]) == load(save(sprint[0]), encoding) == mk.load(tmp_path / "game.txt")[0]


@pytest.mark.parametrize("text", [FEW_TEXT, packed(FEW)], ids=["JSON", "packed"])
def test_a_file_that_is_cut_anywhere_is_refused(text):
    # The last character of packed text may be no more than padding.
    for length in range(4, len(text.removesuffix("A"))):
        with pytest.raises(mk.ParseError, match="not a whole Jstris replay: it has been cut short"):
            mk.tetrio._from_text(text[:length], "jstris")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("v115@vhAAgH", "not a Jstris replay: it is neither JSON nor packed text"),
        ('{"replay": {}}', 'not a Jstris replay: it has no settings under "c"'),
        (json.dumps({"c": FEW["c"]}), 'it has no actions under "d"'),
        (FEW_TEXT.replace('"seed"', '"x"'), "it has no setting seed"),
        (FEW_TEXT.replace('"das": 100', '"das": "slow"'), 'its setting das is "slow"'),
        (json.dumps(FEW | {"d": "AA?A"}), "its actions are not base64"),
        (json.dumps(FEW | {"d": "AAs="}), "its last action is cut short"),
        (json.dumps(replay(timed(("garbage", 1, 12)))), "at 100 ms, hole must be from 0 to 9"),
        (packed(FEW) + "?", "packed text has no '?'"),
        (f"{packed(FEW)}\n{packed(FEW)}", "a file can hold only one replay"),
        (FEW_TEXT + " " * (4 << 20), "longer than the limit of 4 MiB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_damaged_or_foreign_file_says_what_is_wrong(load, text, words):
    with pytest.raises(mk.ParseError, match=f"game.txt: .*{re.escape(words)}"):
        load(text)


def test_text_that_would_unpack_to_gigabytes_is_refused_before_it_is_unpacked(load):
    # After three characters, each code stands for the last word and one more character.
    start = [(0, 2), (ord("{"), 8), (0, 3), (ord('"'), 8), (0, 3), (ord("c"), 8)]
    growing = [(code, code.bit_length()) for code in range(8, 300_000)]
    with pytest.raises(mk.ParseError, match="unpacks to more than the limit of 4 MiB"):
        load(files.as_text([*start, *growing, (2, 19)]))


@given(st.data(), st.sampled_from([FEW_TEXT, packed(FEW)]))
def test_any_damage_gives_a_game_or_a_value_error(data, text):
    place = data.draw(st.integers(0, len(text) - 1))
    junk = data.draw(st.sampled_from(["", "null", "-1", "9e99", '"', "[]", "A", "-", "+"]))
    try:
        (game,) = mk.tetrio._from_text(text[:place] + junk + text[place + 1 :], "jstris")
    except (mk.ParseError, mk.RulesError):
        return
    assert mk.Replay.from_json(game.replay.to_json()).play().pieces == len(game.replay.moves())
