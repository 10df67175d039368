"""Saving and watching replays in the demo."""

import pytest

import minokit as mk
import tetrio_files
from minokit.demo._playback import Playback
from minokit.demo._screens.replays import Viewer
from minokit.demo._session import Session
from player import Player


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def lost_game(player):
    """Play 60 pieces and lose, and return the board after each."""
    player.start("marathon", seed=8)
    boards = [player.game.board] + [player.stack(1).game.board for _ in range(60)]
    while not player.game.over:
        boards.append(player.tap("SPACE", 50).game.board)
    player.wait(600)
    return boards


def test_a_saved_replay_steps_both_ways_through_the_same_boards(player):
    boards = lost_game(player)
    player.choose("Save the replay").choose("Main menu").choose("Replays").tap("ENTER")
    assert [player.tap("RIGHT").game.board for _ in boards[1:]] == boards[1:]
    assert [player.tap("LEFT").game.board for _ in boards[1:]] == boards[-2::-1]
    assert player.tap("LEFT").game.time == 0
    assert player.tap("END").game.board == boards[-1]


def test_a_replay_pauses_changes_speed_and_ends_with_the_same_figures(player):
    lost_game(player)
    played = player.session
    assert player.choose("Watch the replay").wait(1000).game.time == 1000
    assert player.tap("SPACE").wait(1000).game.time == 1000
    assert player.tap("SPACE UP").wait(1000).game.time == 3000
    assert "Ended" in player.wait(20_000).read()
    assert (player.game.pieces, player.game.attack) == (played.game.pieces, played.game.attack)
    for name in ["faults", "spins"]:
        assert getattr(player.session, name) == getattr(played, name)


def test_a_replay_that_cannot_be_saved_or_read_is_told_of(player):
    lost_game(player)
    (player.home / "data").write_text("in the way")
    assert "Cannot save" in player.choose("Save the replay").read()
    (player.home / "data").unlink()
    player.choose("Save the replay")
    [path] = (player.home / "data" / "replays").iterdir()
    path.write_text(path.read_text()[:-20])
    player.choose("Main menu").choose("Replays").tap("ENTER")
    assert "replay" in player.app.notice.partition(path.name)[2]


def test_a_turn_based_replay_is_shown_piece_by_piece(player):
    game = mk.Game(seed=1, record=True)
    for _ in range(3):
        game.place(game.placements()[0])
    player.app.open(Viewer(player.app, game.replay, "bot"))
    assert [player.wait(390).session.game.pieces for _ in range(3)] == [1, 2, 3]


def test_stepping_finds_each_lock_in_one_long_wait():
    game = mk.Game(mk.Rules(timing={"gravity": 3_000_000}), seed=1, record=True)
    locks = [event.time for event in game.advance(1e9) if event.lock]
    playback = Playback(game.replay)
    for count, time in enumerate(locks, 1):
        playback.go_to(count)
        assert 0 <= playback.session.game.time - time <= 16
    assert playback.has_ended


def test_a_match_shows_both_boards_at_one_time(player):
    player.watch_match(tetrio_files.match())
    assert {"alice", "bob", "Round 1 of 2"} <= {*player.wait(3000).look().texts}

    def boards():
        return [playback.session.game.board for playback in player.screen._playbacks]

    for keys in ["", "LEFT " * 9, "RIGHT RIGHT", "HOME", "END"]:
        time = player.tap(keys).game.time
        assert boards() == [game.replay.play(until=time).board for game in tetrio_files.games(1)]
    player.tap("PAGEDOWN PAGEDOWN END")
    assert boards() == [game.board for game in tetrio_files.games(2)]
    assert "alice wins" in player.read()


@pytest.mark.parametrize("rules", ["nes", "tetrio"])
def test_the_lens_shows_a_turn_from_where_its_clock_made_it(rules):
    session = Session(mk.Game(rules, queue="T"))
    session.call("press", mk.Action.LEFT)
    session.call("advance", 170 if rules == "tetrio" else 0)
    session.call("press", mk.Action.ROTATE_CW)
    session.call("advance", 17 if rules == "nes" else 0)
    assert session.turn.explanation.piece == session.game.piece
    assert {"move", "rotate"} <= session.sounds
