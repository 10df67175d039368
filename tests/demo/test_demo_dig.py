"""The dig mode, which is the engine's cheese."""

import json
import shutil

import pytest

import minokit as mk
from helpers import DATA
from minokit.demo import _colours as colours
from player import Player


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def left(player):
    texts = player.look().texts
    return int(texts[texts.index("GARBAGE LEFT") + 1])


@pytest.mark.parametrize(
    ("rules", "height"),
    [
        *((preset, 9) for preset in mk.Rules.presets()),
        (mk.Rules(spawn_row=8), 4),
        (mk.Rules(spawn_row=1), 1),
        (mk.Rules(garbage={"cheese": 100, "cheese_height": 2, "cheese_after_clear": 0}), 9),
    ],
    ids=lambda value: str(value)[:10],
)
def test_18_rows_enter_as_the_board_has_room(rules, height, player):
    player.start("dig", rules, seed=1)
    assert (len(player.game.board.rows), left(player)) == (height, 18)


def test_rules_with_no_room_for_cheese_are_told_of(player):
    player.start("dig", mk.Rules(spawn_row=0, visible_rows=4))
    assert "Dig cannot be played by these rules" in player.app.notice
    assert len(player.app.screens) == 1


def test_waiting_cheese_is_not_drawn_as_a_threat(player):
    canvas = player.start("dig", seed=1).look()
    assert player.game.incoming == 9
    assert "DANGER" not in canvas.texts
    assert colours.BAD not in {box.colour for box in canvas.boxes}
    assert "DANGER" in player.tap("SPACE " * 4).read()


def test_another_goal_of_the_rules_does_not_finish_the_race(player):
    player.start("dig", mk.Rules(levels={"line_goal": 1}), seed=5).stack(30)
    assert player.game.reason == "goal"
    assert "Not finished" in player.read()


def test_a_saved_race_is_watched_to_its_goal(player):
    player.start("dig", seed=5).stack(300).wait(600).choose("Save the replay")
    player.choose("Main menu").choose("Replays").tap("ENTER")
    assert "DANGER" not in player.read()
    assert player.tap("END").game.reason == "goal"


@pytest.mark.parametrize("mode", ["sandbox", "sprint"])
def test_a_board_from_a_race_is_dealt_no_more_cheese(mode, player):
    board = player.start("dig", seed=1).game.board
    game = player.start(mode, page=mk.fumen.Page(board)).game
    assert (str(game.board), game.incoming) == (str(board), 0)


def test_the_sandbox_deals_no_cheese(player):
    player.start("sandbox", mk.Rules(garbage={"cheese": 18})).paint((0, 0))
    assert (len(player.game.board.rows), player.game.incoming) == (1, 0)


@pytest.mark.parametrize(("index", "rules"), [(0, "tetrio"), (1, mk.Rules(width=6))], ids=[0, 1])
def test_a_best_from_the_first_release_still_counts(index, rules, tmp_path):
    fields = json.loads((DATA / "version-1" / "records.json").read_text())
    fields["bests"][index] |= {"mode": "dig", "value": 1234}
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "records.json").write_text(json.dumps(fields))
    player = Player(tmp_path).start("dig", rules).tap("P").choose("End the game").wait(600)
    assert "Your best is 0:01.234" in player.read()
    assert "best 0:01.234" in player.choose("Main menu").read()


def test_a_race_that_added_its_garbage_row_by_row_is_still_watched(player):
    (folder := player.app.data / "replays").mkdir(parents=True)
    shutil.copy(DATA / "version-3" / "dig.json", folder)
    player.choose("Replays").tap("ENTER")
    assert len(player.wait(20).game.board.rows) == 9
    player.tap("END").look()
    assert (player.game.pieces, player.game.incoming, player.session.error) == (8, 0, "")
