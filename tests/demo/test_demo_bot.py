"""The hint, watching the bot, and playing against it."""

import json
from concurrent.futures import Future
from random import Random

import pytest

import minokit as mk
from helpers import ROOT, TSD, run
from minokit.demo import _bot_player
from minokit.demo._levels import LEVELS
from player import Player


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def test_a_hint_shows_until_the_piece_locks_and_costs_the_record(player):
    player.start("ultra").tap("H").watch(20)
    assert player.screen.hint.moves(player.game)[0] in player.game.placements()
    assert "Hint: " in player.read()
    assert "Hint: " not in player.tap("SPACE").read()
    assert "hints sets no record" in player.tap("P").choose("End the game").wait(10).read()
    assert player.app.records.best("ultra", mk.Rules(), False) is None


def test_a_hint_says_when_to_hold_and_spin(player):
    board = mk.Board.from_text(TSD, mk.Rules(pieces="OT", previews=0))
    player.start("ultra", page=mk.fumen.Page(board, comment="#Q=[T](O)")).tap("H").watch(20)
    assert "Hint: hold, then spin the T in." in player.read()


@pytest.mark.parametrize(
    "rules",
    [*mk.Rules.presets(), mk.Rules.load(ROOT / "examples" / "pentomino.toml")],
    ids=lambda rules: str(rules)[:10],
)
def test_the_bot_plays_any_rules_at_the_chosen_speed(rules, player):
    player.start("watch", rules, seed=1).tap("UP " * 5).watch(5100)
    assert (player.app.settings.bot_speed, player.session.game.pieces, player.game.over) == (
        4,
        20,
        False,
    )
    assert player.tap("P").watch(1000).session.game.pieces == 20


def test_versus_trades_garbage_until_one_side_is_out(player):
    player.app.settings.bot_speed = 10
    player.start("versus", seed=1)
    bot = player.screen.bot
    assert bot.session.game.queue == player.game.queue
    player.watch(4000)
    assert player.game.incoming == bot.session.game.sent > 0
    assert "The bot wins" in player.tap("SPACE " * 30).wait(10).read()

    board = mk.Board.from_text("XXXXXXXXX./" * 4, mk.Rules(attack={"perfect_clear": 200}))
    player.start("versus", seed=0, page=mk.fumen.Page(board, comment="#Q=[](I)"))
    player.tap("X RIGHT RIGHT RIGHT RIGHT SPACE")
    assert player.screen.bot.session.game.incoming == 204
    player.screen.bot.session.call("press", mk.Action.HARD_DROP)
    assert "You win" in player.wait(10).read()


@pytest.mark.parametrize(
    "rules", ["tetrio", "nes", mk.Rules("tetrio", garbage={"entry": "continuous"})]
)
def test_a_versus_game_is_saved_and_watched_with_both_boards(rules, player):
    player.app.settings.bot_speed = 10
    player.start("versus", rules, seed=1).watch(1560).tap("P").choose("End the game").wait(600)
    games = player.screen.under.match.games
    assert "The bot wins" in player.read()
    assert "The bot wins" in player.choose("Watch the replay").tap("END").read()
    player.tap("ESCAPE").choose("Save the replay").choose("Main menu").choose("Replays")
    assert {"Player", "The bot wins"} <= {*player.tap("ENTER END").look().texts}
    saved = mk.load(player.app.data / "replays")
    assert [game.replay.play().board for game in saved] == [game.board for game in games]
    assert ([game.reason for game in saved], games[1].pieces) == (["forfeit", "winner"], 15)


def test_frames_go_on_while_the_bot_thinks(player, monkeypatch):
    monkeypatch.setattr(_bot_player.SEARCH_THREAD, "submit", lambda *_: Future())
    player.start("versus").tap("H SPACE").wait(3000).look()
    assert (player.game.time, player.screen.bot.session.game.pieces) == (3000, 0)


def test_the_level_is_chosen_in_the_menu_shown_and_remembered(player):
    assert "Expert" in player.choose("The bot").read()
    assert "often slips" in player.choose("Level").read()
    player.tap("RIGHT").app.save_settings()
    again = Player(player.home)
    assert "Easy, at 1 piece a second" in again.start("versus").read()
    assert "The bot: Easy" in again.start("watch").read()


@pytest.mark.parametrize("level", ["master", 3, []])
def test_a_level_that_does_not_exist_is_told_of(level, player):
    player.app.settings.bot_speed = 2
    player.app.save_settings()
    path = player.app.config / "settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"bot_level": level}))
    app = Player(player.home).app
    assert "'bot_level' must be one of beginner, easy" in app.notice
    assert (app.settings.bot_level, app.settings.bot_speed) == ("expert", 2)


def test_the_command_line_sets_the_level(player, monkeypatch):
    monkeypatch.setattr("minokit.demo._run", lambda start: start(player.app))
    assert run("play", "--mode", "watch", "--bot-level", "Hard").exit_code == 0
    assert "The bot: Hard" in player.read()
    assert run("play", "--bot-level", "master").exit_code == 2


@pytest.mark.parametrize("rules", ["guideline", "tetrio"])
def test_the_lowest_level_lasts_and_hardly_attacks(rules):
    game, rng = mk.Game(rules, seed=1), Random(1)
    while game.pieces < 150 and not game.over:
        game.place(LEVELS["beginner"].move(game, rng))
    assert game.pieces > 60
    assert game.attack < 0.2 * game.pieces


def test_a_slip_with_only_one_move_plays_it():
    game = mk.Game(board=mk.Board.from_text("X..X/" * 22, mk.Rules(width=4, pieces="O")), seed=0)
    assert [LEVELS["beginner"]._replace(slips=1).move(game, Random(0))] == game.placements()
