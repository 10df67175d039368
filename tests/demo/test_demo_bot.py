"""The hint, watching the bot, and playing against it."""

from concurrent.futures import Future

import pytest

import minokit as mk
from helpers import ROOT, TSD
from minokit.demo import _bot_player, _hint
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
    for module in (_bot_player, _hint):
        monkeypatch.setattr(module, "think", lambda game: Future())
    player.start("versus").tap("H SPACE").wait(3000).look()
    assert (player.game.time, player.screen.bot.session.game.pieces) == (3000, 0)
