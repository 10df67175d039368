"""What the player is shown, and that nothing covers it."""

import pytest

import minokit as mk
from helpers import TSD
from minokit.demo import _colours as colours
from minokit.demo._canvas import Layer
from minokit.demo._layout import Region
from player import Player
from scenes import SCENES, chain, danger

TALL = (700, 1000)


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def cells_under(box, field):
    """Return the cells of the field whose middles `box` covers."""
    area = Region(box.x, box.y, box.x + box.width, box.y + box.height)
    return {
        (x, y)
        for x in range(10)
        for y in range(22)
        if area.holds(field.left + (x + 0.5) * field.cell, field.bottom - (y + 0.5) * field.cell)
    }


def test_the_chain_and_its_surge_outlast_the_call_out(player):
    chain(player)
    assert "QUAD B2B ×4 COMBO 4 +" in player.read()
    words = player.wait(4000).read()
    assert ("QUAD" in words, "BACK-TO-BACK ×4 SURGE 4" in words) == (False, True)


def test_each_waiting_attack_has_a_bar_and_counts_towards_the_warning(player):
    danger(player)
    field = player.screen.field
    bars = [box for box in player.look().boxes if box.layer == Layer.EFFECTS and box.width == 8]
    assert [round(bar.height / field.cell) for bar in bars] == [1, 4, 2]
    assert "DANGER" in player.read()
    assert "DANGER" not in player.start("sprint", "tetrio", seed=3).tap("SPACE " * 7).read()


def test_the_piece_in_play_is_brighter_than_its_kind_in_the_stack(player):
    boxes = player.start("sprint", queue="TT").tap("SPACE", 500).look().boxes
    [stack] = {box.colour for box in boxes if box.layer == Layer.STACK}
    piece = next(box.colour for box in boxes if (box.layer, box.figure) == (Layer.PIECES, "tile"))
    assert (piece, sum(stack) < 0.8 * sum(piece)) == (mk.draw.palette()["T"], True)


def test_the_opponent_has_a_hold_a_queue_and_the_players_words(player):
    page = mk.fumen.Page(mk.Board.from_text(TSD))
    game = player.start("versus", page=page, queue="TT", seed=1).screen.bot.session.game
    words = ["T-SPIN", "DOUBLE", "B2B ×1", "COMBO 1", "ALL CLEAR", "+4 ATTACK"]
    game.apply(mk.Action.HOLD)
    player.screen.bot.session._call_out = words
    canvas = player.look()
    assert (canvas.texts.count("HOLD"), canvas.texts.count("NEXT")) == (2, 2)
    assert all(word in player.read() for word in words)
    field = player.screen._rival
    tiles = [box.x for box in canvas.boxes if box.figure == "tile" and box.x > 884]
    assert (sum(x < field.left for x in tiles), sum(x > field.right for x in tiles)) == (4, 20)


def test_the_list_of_keys_can_be_hidden_for_good(player):
    assert "Hard drop" in player.start("sprint").read()
    assert "Hard drop" not in player.tap("F1").read()
    player.app.save_settings()
    assert "Show the keys F1" in Player(player.home).start("sprint").read()


def test_in_fast_play_no_effect_hides_a_cell_or_looks_like_one(player):
    player.start("sprint", seed=5)
    field, seen = player.screen.field, set()
    while player.game.lines < 12:
        player.session.call("place", mk.search.suggest(player.game, nodes=300)[0])
        board, locked = player.game.board, player.game.last_lock.piece
        for box in player.wait(20).look().boxes:
            if box.layer == Layer.EFFECTS:
                seen.add(box.colour == colours.WHITE)
                for cell in cells_under(box, field):
                    assert (board[cell], box.colour) == (locked.kind, field.palette[locked.kind])
    assert seen == {True, False}


def test_effects_can_be_turned_off(player):
    def flashes():
        boxes = player.start("sprint").tap("SPACE", 10).look().boxes
        return [box for box in boxes if box.layer in (Layer.UNDER_STACK, Layer.EFFECTS)]

    assert flashes()
    player.app.go_home()
    player.choose("Settings").choose("Effects")
    assert not flashes()


@pytest.mark.parametrize("name", ["lens", "match", "versus", "hint", "wide", "trial", "pages"])
def test_a_message_covers_nothing_in_play(name, player):
    SCENES[name][0](player)
    player.app.tell("A long message. " * 60)
    canvas = player.look()
    [notice] = [box for box in canvas.boxes if box.layer == Layer.NOTICE]
    shown = [
        box.x for box in canvas.boxes[1:] if box is not notice and box.y + box.height > notice.y
    ]
    assert notice.x + notice.width <= min(shown)
    assert "Hide this list" not in canvas.texts


@pytest.mark.parametrize("name", SCENES)
def test_a_tall_window_is_used_and_loses_no_words(name, player):
    SCENES[name][0](player)
    player.app.notice = ""
    wide, tall = player.look(), player.look(TALL)
    [main, *_], *_ = tall.layout.stack
    view = tall.layout.view_at(main.left, main.top)
    assert view.scale > 1.15 * tall.layout.whole.scale
    pixel = view.left + (main.left + 40) * view.scale, view.top - (main.top + 50) * view.scale
    assert tall.layout.place_of(*pixel) == pytest.approx((main.left + 40, main.top + 50))
    # The advice to open the lens is left out.
    lost = " ".join(text for text in wide.texts if text not in tall.texts)
    assert not lost or (lost.startswith("SPIN LENS Press L") and lost.endswith("spin."))


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (lambda p: p.choose("The bot"), "Speed 1 piece a second"),
        (lambda p: p.choose("The bot").choose("Speed"), "Speed 1.5 pieces a second"),
        (
            lambda p: p.start("versus").tap("SPACE " * 30).wait(10),
            "Against Expert, at 1 piece a second",
        ),
        (lambda p: p.start("drills", drill="tsd").tap("H"), "Drop to the floor"),
    ],
)
def test_plain_english(steps, words, player):
    assert words in steps(player).read()
