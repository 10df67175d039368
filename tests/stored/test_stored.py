"""Stored data loads in full, and damaged data never loads as something else."""

import copy
import dataclasses
import json
import os
import pickle
import re
import zlib

import pytest
from hypothesis import given

import jstris_files
import minokit as mk
import strategies
from helpers import DATA, FIRST_TETRIO, game_on, snapshot, with_size
from minokit import Action

SAMPLES = DATA / "version-1"


def recorded_game():
    """Play the game that the samples hold: a bit of everything, stopped with keys down."""
    rules = mk.Rules(FIRST_TETRIO, width=6, kinds={"D2": {"size": 2, "cells": [(0, 0), (1, 0)]}})
    handling = mk.Handling(das=90.5, arr=10, soft_drop_interval=25, das_cut=5)
    game = game_on(
        "XXXX../SS.ZZ3", rules, seed=-5, handling=handling, queue="D2T", held="O", record=True
    )
    game.apply(Action.DAS_RIGHT)
    game.apply(Action.HARD_DROP)
    game.receive(3)
    game.advance(1000 / 3)
    game.place(game.placements()[-1])
    game.add_garbage(1, 2)
    game.receive(2)
    for action in [Action.HOLD, Action.ROTATE_CW, Action.LEFT, Action.SOFT_DROP]:
        game.press(action)
        game.advance(20.25)
    game.release(Action.HOLD)
    return game


def sample_values():
    game = recorded_game()
    events = game.copy().advance(2000)
    values = [game.rules, game.handling, game.board, game.piece, game.last_lock, game.replay]
    return [*values, *events, Action.HOLD, mk.Rotation.LEFT, mk.Spin.MINI]


def assert_same_future(game, twin):
    assert snapshot(twin) == snapshot(game)
    assert twin.advance(60_000) == game.advance(60_000)
    assert snapshot(twin) == snapshot(game)


def test_version_1_rules():
    assert mk.Rules.load(SAMPLES / "rules.toml") == recorded_game().rules


def test_version_1_replay():
    game = mk.Replay.load(SAMPLES / "replay.json").play()
    assert (game.lines, game.score, game.incoming, game.held) == (1, 141, 2, "S")
    assert_same_future(recorded_game(), game)


def test_version_1_pickles():
    game, values = pickle.loads((SAMPLES / "values.pickle").read_bytes())
    assert values == sample_values()
    assert_same_future(recorded_game(), game)


def clock_games():
    """Return a game under each clock that version 2 added, with keys down and garbage due."""
    handling = mk.Game().handling.replace(
        das=50, arr=10, das_cancel=True, drop_first=True, safe_lock=True
    )
    rising = mk.Rules("tetrio", garbage={"entry": "continuous", "messiness_within": 0.5})
    nes = mk.Rules("nes", top={"keeps_cells": False, "fixed_cells": False})
    games = [mk.Game(rules, seed=9, handling=handling, record=True) for rules in (rising, nes)]
    for game in games:
        game.confirm(game.announce(5, seen=0))
        game.receive(2, hole=3)
        game.advance(400)
        game.press(Action.HARD_DROP)
        game.announce(1, 4)
        game.press(Action.SOFT_DROP)
        game._step_to(0.1 + 0.2)
        game.advance(105)
        game.press(Action.LEFT)
    return games


def test_version_2_clocks():
    handling, *games = pickle.loads((DATA / "version-2" / "clocks.pickle").read_bytes())
    assert handling == games[0].handling
    games.append(mk.Replay.load(DATA / "version-2" / "clocks.json").play())
    for game, twin in zip(games, [*clock_games(), clock_games()[0]], strict=True):
        assert_same_future(twin, game)


def newest_values():
    """Return the values that version 3 stores in a new way."""
    position = mk.Position(mk.Board("tetrio"), "OTI", incoming=2).children()[0]
    game = mk.Game(board=position.board, queue="ST", seed=1, record=True)
    for action in [Action.LEFT, Action.RIGHT]:
        game.press(action)
    events, over = game.copy().press(Action.HARD_DROP), mk.Game(seed=0)
    over.add_garbage(50, 0)
    games = [game, over, recorded_game(), *clock_games()]
    return games, [mk.Handling(arr=0), position, position.board, game.replay, *events]


def test_version_3():
    games, values = pickle.loads((DATA / "version-3" / "values.pickle").read_bytes())
    assert values == newest_values()[1]
    assert (values[2].unknown_rows, values[4].finesse_fault) == (2, True)
    assert (games[0].finesse_fault, games[1].reason) == (True, "garbage")
    assert mk.Replay.load(DATA / "version-3" / "replay.json") == values[3]
    assert mk.Rules.load(DATA / "version-3" / "rules.toml") == mk.Rules(randomizer="tetrio")
    for game, twin in zip(games, newest_values()[0], strict=True):
        assert_same_future(twin, game)


def version_4_values():
    """Return the games that version 4 stores in a new way, and a replay of Jstris's."""
    stalling = mk.Game("jstris", seed=mk.jstris.seed("rbvykr"), record=True)
    stalling.add_solid_rows(2)
    stalling.press(Action.SONIC_DROP)
    stalling.advance(1000)
    steered = game_on("XXXX.XXXXX/" * 3, mk.Rules("tgm", levels={"start": 500}), queue="J")
    steered.press(Action.ROTATE_CCW)
    faulty = game_on("XXX....XXX/" + "XXXXXXXXX./" * 19, "nes", queue="I")
    faulty.apply(Action.HARD_DROP)
    actions = jstris_files.timed(("garbage", 1, 3), "fall", "DAS_LEFT", "HARD_DROP", "solid")
    text = json.dumps(jstris_files.replay(actions, m=jstris_files.CHEESE))
    replay = mk.tetrio._from_text(text, "jstris")[0].replay
    return [stalling, steered, faulty, replay.play(until=250)], replay


def test_version_4():
    games, replay = pickle.loads((DATA / "version-4" / "values.pickle").read_bytes())
    assert mk.Replay.load(DATA / "version-4" / "replay.json") == replay == version_4_values()[1]
    assert str(replay.play().board).split() == [
        *["J.........", "JJJ......."],
        *["XXX.XXXXXX", "XXXXXXXXXX"],
    ]
    for game, twin in zip(games, version_4_values()[0], strict=True):
        assert_same_future(twin, game)


def test_a_recording_that_was_pickled_before_it_had_a_mode():
    (recording,) = pickle.loads((DATA / "version-3" / "recording.pickle").read_bytes())
    assert (recording.mode, recording.name, recording.replay.play().pieces) == (None, "solo", 1)
    assert dataclasses.replace(recording, round=1).mode is None


@pytest.mark.parametrize(
    ("options", "mode"),
    [({}, None), ({"levels": {"line_goal": 4}}, "sprint"), ({"garbage": {"cheese": 4}}, "cheese")],
)
def test_the_mode_of_our_own_files(options, mode, tmp_path):
    mk.Game(mk.Rules(**options), record=True).replay.save(tmp_path / "1.json")
    mk.Match(mk.Rules(**options), record=True).save(tmp_path / "2.json")
    assert [game.mode for game in mk.load(tmp_path)] == [mode, "match", "match"]


def test_version_1_explanation():
    turn = mk.Board().explain(mk.Board().piece("T", 4, 0), Action.ROTATE_CW)
    assert pickle.loads((SAMPLES / "explanation.pickle").read_bytes()) == turn


def test_version_1_replay_with_a_charged_key():
    assert str(mk.Replay.load(SAMPLES / "charged.json").play().board) == "OO........\nOO........"


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_pickle_protocol(protocol):
    values = sample_values()
    assert pickle.loads(pickle.dumps(values, protocol)) == values


def test_a_replay_holds_its_rules_whole():
    stored = json.loads(mk.Game("tetrio", record=True).replay.to_json())
    assert stored["rules"] == mk.Rules("tetrio").to_toml()
    assert "preset" not in stored["rules"]


def test_a_replay_plays_up_to_a_moment():
    game, moments = mk.Game(seed=2, record=True), {}
    for action in [Action.LEFT, Action.HARD_DROP, Action.ROTATE_CW]:
        game.press(action)
        game.advance(700)
        moments[game.time] = snapshot(game)
        game.advance(700)
    assert game.replay.duration == 4200
    assert {time: snapshot(game.replay.play(until=time)) for time in moments} == moments


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_replay_survives_an_editor(encoding, tmp_path):
    replay, path = recorded_game().replay, tmp_path / "game.json"
    replay.save(path)
    assert mk.Replay.load(path) == replay
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding, newline="\r\n")
    assert mk.Replay.load(path) == replay


REWRITES = {
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True, indent=2),
    "every number a float": lambda text: json.dumps(json.loads(text, parse_int=float)),
    "short fractions": lambda text: json.dumps(
        json.loads(text, parse_float=lambda number: round(float(number), 6))
    ),
    "no nulls": lambda text: json.dumps(
        json.loads(text, object_hook=lambda it: {k: v for k, v in it.items() if v is not None})
    ),
}


@pytest.mark.parametrize("rewrite", REWRITES.values(), ids=REWRITES)
def test_any_json_tool_may_rewrite_a_replay(rewrite):
    position = recorded_game().position.replace(incoming=[2, (1, 3)])
    handling = mk.Handling(das=1000 / 6, arr=0)
    game = mk.Game.from_position(position, seed=2**64 - 1, handling=handling, record=True)
    game.place(game.placements()[0])
    game.add_garbage(1, 2)
    for replay in game.replay, recorded_game().replay:
        assert mk.Replay.from_json(rewrite(replay.to_json())) == replay


def test_a_version_1_replay_may_have_its_keys_sorted():
    text = (SAMPLES / "replay.json").read_text()
    assert mk.Replay.from_json(REWRITES["sorted keys"](text)) == mk.Replay.from_json(text)
    with pytest.raises(mk.ParseError, match="rounded its seed"):
        mk.Replay.from_json(text.replace('"seed":-5', '"seed":-4'))


@with_size("hours", 0.5, 24)
def test_a_day_of_play_is_saved_copied_and_pickled(tmp_path, hours):
    game = mk.Game(mk.Rules(timing={"gravity": "never"}), record=True)
    while game.time < hours * 3_600_000:
        for call in game.press, game.release:
            game.advance(1000 / 30)
            call(Action.ROTATE_CCW)
    replay, path = game.replay, tmp_path / "day.json"
    replay.save(path)
    # The manual promises 90 hours at this pace.
    assert path.stat().st_size * 90 / hours < 512 << 20
    assert mk.Replay.load(path) == copy.deepcopy(replay) == copy.copy(replay)
    assert pickle.loads(pickle.dumps(replay)) == replay
    assert snapshot(pickle.loads(pickle.dumps(game))) == snapshot(replay.play())


def test_a_protected_file_is_not_replaced(tmp_path):
    (path := tmp_path / "game.json").write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"game\.json"):
        recorded_game().replay.save(path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"game.json": "old"}


def test_a_failed_save_loses_nothing(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"No space left on device.*game\.json"):
        recorded_game().replay.save(path)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"game.json": "old"}


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_cut_or_damaged_replay_is_refused(version):
    text = (DATA / f"version-{version}" / "replay.json").read_text().rstrip()
    for place in range(len(text)):
        for damaged in [text[:place], text[:place] + chr(ord(text[place]) ^ 1) + text[place + 1 :]]:
            # The last of seventeen digits can change, and leave the same number.
            if damaged[place:] and re.search(r"\.\d{13,}$", text[:place]):
                continue
            with pytest.raises(mk.ParseError):
                mk.Replay.from_json(damaged)


def test_a_cut_or_damaged_pickle_is_refused():
    for value in [recorded_game(), recorded_game().position, *sample_values()[:7]]:
        load, (tag, payload, rules) = value.__reduce__()
        for place in range(len(payload)):
            flipped = payload[:place] + bytes([payload[place] ^ 4]) + payload[place + 1 :]
            for damaged in [payload[:place], flipped]:
                with pytest.raises(mk.ParseError, match="damaged"):
                    load(tag, damaged, rules)


def with_checksum(body):
    return body + zlib.crc32(body).to_bytes(4, "little")


def test_a_later_version_is_refused_with_advice():
    load, (tag, payload, rules) = mk.Board().__reduce__()
    with pytest.raises(mk.ParseError, match=r"version 5.*upgrade"):
        load(tag, with_checksum(b"\5" + payload[1:-4]), rules)
    text = (SAMPLES / "replay.json").read_text()
    with pytest.raises(mk.ParseError, match=r"version 5.*upgrade"):
        mk.Replay.from_json(text.replace('"version":1', '"version":5'))
    load, (tag, payload, rules) = mk.Game().__reduce__()
    with pytest.raises(mk.ParseError, match=r"version 5.*upgrade"):
        load(tag, with_checksum(b"\5" + payload[1:-4]), rules)


@given(strategies.randoms, strategies.calls)
def test_a_forged_game_is_refused_or_plays_without_a_panic(rng, calls):
    def forge(node):
        if isinstance(node, dict):
            return {key: forge(value) for key, value in node.items()}
        if isinstance(node, list):
            return [forge(value) for value in node]
        if rng.random() > 0.02:
            return node
        if isinstance(node, str):
            return rng.choice(["0", "-1000000000000000000", "1000000000000000000"])
        return rng.choice([None, 0, 1, 9, 127, -128, 255, 2**32 - 1, 2**64 - 1])

    load, (tag, payload, rules) = recorded_game().__reduce__()
    for _ in range(20):
        forged = json.dumps(forge(json.loads(payload[1:-4]))).encode()
        try:
            game = load(tag, with_checksum(payload[:1] + forged), rules)
            strategies.play(game, calls)
            if game.replay:
                game.replay.play()
        except ValueError:
            continue
        assert not game.piece or all(game.board[cell] is None for cell in game.piece.cells)
