"""The demo's settings and records: on the screen, and on disk."""

import json
import os
import shutil

import pytest

import minokit as mk
from helpers import DATA, FIRST_TETRIO, ROOT
from player import Player

FILES = ["config/settings.json", "data/records.json"]


def with_samples(home):
    for name in FILES:
        (home / name).parent.mkdir()
        shutil.copy(DATA / "version-1" / (home / name).name, home / name)
    return home


def test_files_of_version_1_open_whole(tmp_path):
    app = Player(with_samples(tmp_path)).app
    settings = app.settings
    assert (settings.das, settings.arr, settings.soft_drop, settings.das_cut) == (100, 0, 0, None)
    assert (settings.colour_blind, settings.sound, settings.lens, settings.rules) == (
        True,
        False,
        True,
        "tetrio",
    )
    assert settings.keys["hold"] == ["LSHIFT", "C", "PAD_LEFTSHOULDER"]
    assert app.records.best("sprint", mk.Rules("tetrio"), is_race=True) == 41_234.5
    assert app.records.best("ultra", mk.Rules(width=6), is_race=False) == 9100
    assert (app.records.drills, app.notice) == ({"tsd", "180"}, "")


def test_settings_made_on_the_screen_reach_the_next_game_after_a_restart(tmp_path):
    player = (
        Player(tmp_path).tap("RIGHT").choose("Settings").type("85").tap("ENTER DOWN LEFT LEFT DOWN")
    )
    player.hold("RIGHT", 3000).choose("Keys").tap("ENTER J ESCAPE ESCAPE")
    player = Player(tmp_path).choose("Sprint")
    assert player.game.handling == mk.Game().handling.replace(das=85, arr=31, soft_drop_interval=0)
    assert player.game.rules.half_turn == "jstris"
    x = player.game.piece.x
    assert player.tap("J LEFT").game.piece.x == x - 1


def test_the_trial_field_has_the_settings_at_once(tmp_path):
    player = Player(tmp_path).choose("Settings").type("20").tap("DOWN").type("0")
    menu = player.screen
    player.choose("Try them").hold("LEFT", 20)
    assert menu.trial.game.piece.cells[0][0] == 0


def test_a_key_that_a_file_binds_twice_is_pointed_out_until_it_is_mended(tmp_path):
    path = with_samples(tmp_path) / FILES[0]
    keys = {"left": ["SPACE", "", ""]}
    path.write_text(json.dumps(json.loads(path.read_text()) | {"keys": keys}))
    warning = "Space is bound twice: it does Left, and not Hard drop."
    assert warning in (player := Player(tmp_path)).read()
    assert warning in player.wait(5000).choose("Settings").choose("Keys").read()
    assert "twice" not in player.tap("BACKSPACE").read()


def test_a_newer_command_takes_no_key_that_an_older_file_uses(tmp_path):
    path = with_samples(tmp_path) / FILES[0]
    fields = json.loads(path.read_text())
    fields["keys"]["soft_drop"] = ["S", "", ""]
    path.write_text(json.dumps(fields))
    app = Player(tmp_path).app
    assert (app.notice, app.command("S"), app.command("F")) == ("", "soft_drop", "mirror")


def test_only_a_better_result_of_unknown_pieces_is_a_record(tmp_path):
    def play(pieces, **options):
        player = Player(tmp_path).start("marathon", **options).tap("SPACE " * pieces + "P")
        return player.choose("End the game").read(), player.game.score

    words, best = play(4)
    assert "A new best" in words
    assert f"Your best is {best}" in play(1)[0]
    assert "no record" in play(7, seed=1)[0]
    assert f"best {best}" in Player(tmp_path).read()
    assert "best" not in Player(tmp_path).tap("RIGHT").read()


def test_two_windows_keep_each_others_records(tmp_path):
    first, second = Player(tmp_path).app.records, Player(tmp_path).app.records
    assert first.offer("sprint", mk.Rules(), True, 50_000)
    second.solve("tsd")
    assert not second.offer("sprint", mk.Rules(), True, 60_000)
    records = Player(tmp_path).app.records
    assert (records.best("sprint", mk.Rules(), True), records.drills) == (50_000, {"tsd"})


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: b"\xff" + data,
        lambda data: b"[" * 100_000,
        lambda data: data.replace(b'"version": 1', b'"version": "1"'),
    ],
)
def test_a_damaged_file_is_kept_and_told_of(name, damage, tmp_path):
    path = with_samples(tmp_path) / name
    data = damage(path.read_bytes())
    for count in [1, 2]:
        path.write_bytes(data)
        player = Player(tmp_path)
        assert f"{path.stem}.damaged-{count}.json, and the defaults are used" in player.app.notice
        assert path.with_suffix(f".damaged-{count}.json").read_bytes() == data
    assert (player.app.settings.das is None) == ("settings" in name)
    assert (not player.app.records.drills) == ("records" in name)


def test_a_setting_that_cannot_be_used_is_told_of_and_costs_no_other(tmp_path):
    path = with_samples(tmp_path) / FILES[0]
    fields = json.loads(path.read_text()) | {"volume": 3, "arr": "fast", "lens": 7}
    fields["keys"]["hodl"] = ["Q", "", ""]
    path.write_text(json.dumps(fields))
    app = Player(tmp_path).app
    assert "'volume' must be the name of a setting" in app.notice
    assert "'arr' must be null or from 0 to 500" in app.notice
    assert (app.settings.das, app.settings.arr, app.settings.keys["hold"][0]) == (
        100,
        None,
        "LSHIFT",
    )
    app.toggle("lens")
    app.save_settings()
    saved = json.loads(path.read_text())
    assert (saved["volume"], saved["arr"], saved["lens"], saved["das"]) == (3, "fast", True, 100)
    assert (saved["keys"]["hodl"], list(path.parent.iterdir())) == (["Q", "", ""], [path])


def test_a_record_that_cannot_be_used_is_told_of_and_costs_no_other(tmp_path):
    path = with_samples(tmp_path) / FILES[1]
    fields = json.loads(path.read_text().replace("width = 6", "width = 1")) | {"note": "mine"}
    path.write_text(json.dumps(fields))
    app = Player(tmp_path).app
    assert "a best cannot be used" in app.notice
    assert app.records.best("sprint", mk.Rules("tetrio"), is_race=True) == 41_234.5
    app.records.solve("tst")
    assert json.loads(path.read_text()) == fields | {"drills": ["180", "tsd", "tst"]}


def test_a_best_under_the_players_own_rules_survives_a_fix_to_their_preset(tmp_path):
    earlier = FIRST_TETRIO.replace(width=8)
    Player(tmp_path).app.records.offer("sprint", earlier, True, 50_000)
    assert Player(tmp_path).app.records.best("sprint", mk.Rules("tetrio", width=8), True) == 50_000


@pytest.mark.parametrize(
    "changes",
    [
        {"score": {"perfect_clears": [0, 99999]}},
        {"score": {"system": "tetrio"}},
        {"score": {"decimal_fault": True}},
        {"top": {"partial_lock_out": True}},
        {"timing": {"clock": "tetrio"}},
        {"controls": {"safe_lock": True}},
        {"controls": {"drop_first": True}},
        {"levels": {"first_limit": 5}},
        {"attack": {"perfect_clear": 1}},
        {"garbage": {"cap": 1}},
    ],
)
def test_rules_that_differ_in_any_option_keep_separate_bests(changes, tmp_path):
    records, other = Player(tmp_path).app.records, mk.Rules(**changes)
    assert records.offer("ultra", mk.Rules(), False, 100)
    assert records.best("ultra", other, False) is None
    assert records.offer("ultra", other, False, 200)
    records = Player(tmp_path).app.records
    assert [records.best("ultra", rules, False) for rules in (mk.Rules(), other)] == [100, 200]


@pytest.mark.parametrize("mix", [{}, {"spin": "zone"}, {"levels": {"start": 3}}])
@pytest.mark.parametrize("preset", ["jstris", "nes", "tetrio", "tetrio-s1"])
def test_a_best_from_before_a_correction_shows_and_is_never_deleted(preset, mix, tmp_path):
    earlier = mk.Rules.load(ROOT / f"rust/core/presets/earlier/{preset}-1.toml").replace(**mix)
    records, now = Player(tmp_path).app.records, mk.Rules(preset, **mix)
    records.offer("ultra", earlier, False, 100)
    assert Player(tmp_path).app.records.best("ultra", now, False) == 100
    assert records.offer("ultra", now, False, 200)
    records = Player(tmp_path).app.records
    assert [records.best("ultra", rules, False) for rules in (earlier, now)] == [100, 200]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_survive_an_editor(encoding, tmp_path):
    path = with_samples(tmp_path) / FILES[0]
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert Player(tmp_path).app.settings.das == 100


def test_a_later_releases_file_is_left_alone(tmp_path):
    path = with_samples(tmp_path) / FILES[0]
    path.write_text(text := json.dumps(json.loads(path.read_text()) | {"version": 2}))
    player = Player(tmp_path)
    assert "upgrade minokit" in player.app.notice
    player.tap("RIGHT ESCAPE")
    assert path.read_text() == text


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    path = with_samples(tmp_path) / FILES[0]
    before, player = path.read_bytes(), Player(tmp_path)
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in player.tap("RIGHT ESCAPE").app.notice
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])


def test_a_home_that_cannot_be_written_does_not_stop_play(tmp_path):
    (tmp_path / "file").touch()
    player = Player(tmp_path / "file").choose("Settings").type("90").tap("ESCAPE")
    assert "Changes last until you quit" in player.read()
    assert player.choose("Marathon").game.handling.das == 90
    assert "A new best" in player.tap("SPACE " * 30).read()


def test_the_users_rules_files_are_in_the_menu(tmp_path):
    (folder := tmp_path / "config" / "rules").mkdir(parents=True)
    shutil.copy(ROOT / "examples" / "pentomino.toml", folder)
    (folder / "broken.toml").write_text("widht = 5")
    player = Player(tmp_path)
    assert "broken.toml: line 1" in player.app.notice
    assert player.tap("LEFT ENTER").game.rules == mk.Rules.load(folder / "pentomino.toml")
    player.app.save_settings()
    (folder / "pentomino.toml").unlink()
    assert '"pentomino.toml", cannot be found' in Player(tmp_path).app.notice
