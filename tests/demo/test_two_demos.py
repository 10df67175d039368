"""Two demos that are open at once keep each other's changes."""

import datetime
import os
import threading
from types import SimpleNamespace

import pytest

import minokit as mk
from minokit.demo._app import App
from minokit.demo._screens import saved
from player import Player


def test_a_setting_outlasts_a_change_to_another(tmp_path):
    first, second = Player(tmp_path), Player(tmp_path)
    first.choose("Settings").type("85").tap("ESCAPE")
    second.tap("M")
    first.choose("Settings").tap("DOWN").type("5").tap("ESCAPE")
    settings = Player(tmp_path).app.settings
    assert (settings.das, settings.sound, settings.arr) == (85, False, 5)


def test_each_key_and_each_part_of_the_mix_is_saved_alone(tmp_path):
    (app := App(tmp_path, tmp_path)).settings.mix = {"level": 3}
    app.settings.das = 85
    app.save_settings()
    first, second = App(tmp_path, tmp_path), App(tmp_path, tmp_path)
    first.settings.keys["left"][0], first.settings.mix = "J", {"spin": "zone"}
    second.settings.keys["left"][1], second.settings.mix["rotation"] = "K", "dtet"
    first.settings.das, second.settings.keys["hold"][0] = None, "V"
    first.save_settings()
    second.save_settings()
    saved = App(tmp_path, tmp_path).settings
    assert (saved.keys["left"], saved.keys["hold"][0]) == (["J", "K", "PAD_LEFT"], "V")
    assert (saved.mix, saved.das) == ({"spin": "zone", "rotation": "dtet"}, None)


def test_a_change_that_could_not_be_saved_goes_with_the_next(tmp_path):
    app = App(tmp_path / "config", tmp_path)
    app.config.touch()
    app.settings.das = 85
    app.save_settings()
    app.config.unlink()
    app.toggle("sound")
    app.save_settings()
    assert App(app.config, tmp_path).settings == app.settings


@pytest.fixture
def at_once(tmp_path, monkeypatch):
    """Run `save(app, 1)` in a second demo while `save(app, 0)` is writing, and open a third."""

    def run(save):
        first, second = App(tmp_path, tmp_path), App(tmp_path, tmp_path)
        other = threading.Thread(target=save, args=(second, 1))

        def interrupt(_):
            if other.ident is None:
                other.start()
                other.join(0.1)

        monkeypatch.setattr(os, "fsync", interrupt)
        save(first, 0)
        other.join()
        return App(tmp_path, tmp_path)

    return run


def test_settings_saved_at_the_same_moment(at_once):
    def save(app, side):
        app.toggle(["sound", "effects"][side])
        app.save_settings()

    settings = at_once(save).settings
    assert (settings.sound, settings.effects) == (False, False)


def test_records_saved_at_the_same_moment(at_once):
    records = at_once(lambda app, side: app.records.solve(["tsd", "tst"][side])).records
    assert records.drills == {"tsd", "tst"}


def test_bests_saved_at_the_same_moment(at_once):
    app = at_once(lambda app, side: app.records.offer("ultra", mk.Rules(), False, 100 + side))
    assert app.records.best("ultra", mk.Rules(), False) == 101


def test_replays_saved_at_the_same_moment(at_once, monkeypatch):
    stopped = SimpleNamespace(now=lambda: datetime.datetime(2030, 1, 1))
    monkeypatch.setattr(saved, "datetime", SimpleNamespace(datetime=stopped))
    app = at_once(
        lambda app, side: saved.save_replay(app, mk.Game(seed=side, record=True).replay.save, "dig")
    )
    assert {mk.Replay.load(path).seed for path in (app.data / "replays").iterdir()} == {0, 1}


def test_a_lock_that_a_crash_left_is_taken_over(tmp_path):
    (lock := tmp_path / "records.json.lock").mkdir()
    os.utime(lock, (1e9, 1e9))
    App(tmp_path, tmp_path).records.solve("tsd")
    assert (App(tmp_path, tmp_path).records.drills, lock.exists()) == ({"tsd"}, False)
