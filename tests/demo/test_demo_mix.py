"""Mixing rules: in the menu, by flags, and from the lens."""

import pytest

import minokit as mk
from helpers import TSD, run
from minokit import demo
from minokit.demo._screens.title import Title
from player import Player


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


@pytest.fixture
def opened(monkeypatch):
    """The setups with which `minokit play` would have opened a window."""
    monkeypatch.setattr(demo, "_play", lambda setup, *_: setups.append(setup))
    return (setups := [])


def test_every_part_of_a_mix_is_played_and_remembered(player):
    player.choose("Rules").tap("RIGHT DOWN LEFT DOWN LEFT DOWN RIGHT DOWN RIGHT RIGHT ESCAPE")
    rules = mk.Rules(
        rotation="srs+", half_turn="dtet", spin="zone", pieces="IJLOSTZI3L3", levels={"start": 3}
    )
    player.app.save_settings()
    for same in (player, Player(player.home)):
        assert same.choose("Marathon").game.rules == rules
    assert Player(player.home).tap("RIGHT").choose("Marathon").game.rules == mk.Rules("jstris")


@pytest.mark.parametrize("preset", mk.Rules.presets())
@pytest.mark.parametrize("row", ["rotation", "half_turn", "spin"])
def test_the_menu_reaches_every_choice_under_every_preset(preset, row, player):
    player.tap("RIGHT " * mk.Rules.presets().index(preset)).choose("Rules")
    if preset == "ultrastack":
        player.tap("DOWN DOWN DOWN LEFT UP UP UP")
    player.tap("DOWN " * ["rotation", "half_turn", "spin"].index(row))
    seen = set()
    for _ in mk.Rules.choices(row):
        menu = player.tap("RIGHT").screen
        player.app.screens[0].start("sprint")
        seen.add(getattr(player.tap("X A SPACE", 100).game.rules, row))
        assert not player.session.is_over
        player.app.close()
        assert player.screen is menu
    assert seen == {*mk.Rules.choices(row)}


def test_a_mix_that_cannot_work_says_why_and_is_not_used(player):
    player.choose("Rules").tap("DOWN DOWN DOWN RIGHT UP UP UP LEFT")
    assert "only srs and srs+ rotation have three-mino pieces" in player.read()
    assert "cannot be played, so the rules are" in player.tap("ESCAPE").read()
    assert player.choose("Marathon").game.rules == mk.Rules(pieces="IJLOSTZI3L3")


def test_a_saved_mix_that_cannot_work_is_told_of(player):
    player.app.settings.mix = {"spin": "wobbly"}
    player.app.save_settings()
    assert 'unknown spin rule "wobbly"' in (again := Player(player.home)).app.notice
    assert again.choose("Marathon").game.rules == mk.Rules()


def test_each_part_has_a_flag(opened):
    flags = "--rotation SRS+ --half-turn jstris --spin zone --pieces TI3L3 --level 9"
    assert run("play", "--rules", "nes", *flags.split()).exit_code == 0
    assert opened[0].rules == mk.Rules(
        "nes", rotation="srs+", half_turn="jstris", spin="zone", pieces="TI3L3", levels={"start": 9}
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--rotation ars --pieces TL3", "only srs and srs+ rotation have three-mino pieces"),
        ("--rules ultrastack --rotation dtet", "these rules have dtet rotation"),
        ("--rotation simple --queue I3", "these rules have simple rotation"),
        ("C........./CC........ --rotation nes", "L3"),
        ("--rules tetrio --level 5", "tetrio has no levels"),
        ("--rules tgm --level 999", "tgm ends at level 999"),
        ("--level -1", "start"),
        ("--spin wobbly", "'zone'"),
        ("--drill tsd --spin zone", "drills have their own"),
    ],
)
def test_flags_that_cannot_work_say_why(flags, message, opened):
    result = run("play", *flags.split())
    assert (result.exit_code, opened) == (2, [])
    assert message in result.stderr


def test_a_position_opens_on_its_page_with_the_others_beside_it(opened):
    boards = [mk.Board.from_text(rows) for rows in ("X.........", TSD)]
    assert run("play", mk.fumen.encode(boards), "--page", 2, "--spin", "all").exit_code == 0
    [setup] = opened
    assert ([page.board for page in setup.pages], setup.page) == (boards, 1)
    assert setup.rules == mk.Rules(spin="all")


def test_a_click_on_a_verdict_judges_the_same_turn_by_that_rule(player):
    board = mk.Board.from_text(".XXXXXXXXX")
    player.start("sandbox", page=mk.fumen.Page(board), queue="TO").tap("L")
    player.hold("LEFT", 600).hold("DOWN", 1500).tap("X")
    cells = player.game.piece.cells
    assert player.game.piece.spin == mk.Spin.MINI
    player.screen.click(1000, 436 + 18 * mk.Rules.choices("spin").index("3-corner"), True)
    assert "3-corner (in play)" in player.read()
    lock = player.tap("SPACE").game.last_lock
    assert (lock.piece.cells, lock.spin, lock.lines) == (cells, mk.Spin.FULL, 1)
    assert player.tap("R").game.rules.spin == "3-corner"
    assert player.tap("U U U").game.rules.spin == "guideline"


def test_the_sandboxs_pause_menu_changes_the_spin_rule_too(player):
    player.start("sandbox").tap("P").choose("Spin rule").tap("LEFT LEFT ESCAPE")
    assert "guideline, zone" in player.read()
    assert player.game.rules.spin == "zone"


def _a_move_under_fire():
    """Save a game whose third move has a hold, a chain, a combo and garbage. Return its moves."""
    board = mk.Board.from_text("JJJJJJJJJ./" * 9, "tetrio")
    game = mk.Game(board=board, queue="OIISZ", seed=4, record=True)
    for _ in range(2):
        game.place(max(game.placements(), key=game.board.lines_cleared))
    game.receive(3, 5)
    for _ in range(20):
        game.place(mk.search.suggest(game, nodes=2000)[0])
    game.replay.save("game.json")
    return game.replay.moves()


def test_a_move_of_a_replay_is_tried_again_from_its_whole_position(opened, player, monkeypatch):
    monkeypatch.chdir(player.home)
    moves = _a_move_under_fire()
    assert run("play", "game.json", "--page", 3).exit_code == 0
    player.app.screens[:] = [Title(player.app, opened[0])]
    player.screen.start("sandbox", None)
    game, start = player.game, moves[2].position
    assert (game.held, game.back_to_back, game.combo, game.attacks) == ("O", 2, 2, ((3, 5),))
    assert str(game.board) == str(moves[2].board) == "JJJJJJJJJ."
    assert game.position.queue[:6] == start.queue
    twin = game.copy()
    assert [twin.place(move.piece).attack for move in moves[2:]] == [
        move.lock.attack for move in moves[2:]
    ]
    assert (player.tap("PAGEUP").game.back_to_back, player.game.attacks) == (1, ())
    (page,) = mk.fumen.decode(run("convert", "game.json", "--page", 3, "--to", "link").stdout)
    assert (page.held, page.queue, page.piece.cells) == ("O", start.queue, moves[2].piece.cells)


def test_a_game_is_painted_only_from_its_own_board():
    board = mk.Board.from_text("JJJ.......")
    game = mk.Game.from_position(mk.Position(board, "T"))
    for other in (mk.Board(), board.replace(rules=mk.Rules("nes"))):
        with pytest.raises(ValueError, match="the same cells filled"):
            game.paint(other)
    assert str(game.board) == "XXX......."
    game.paint(board)
    assert game.board == board
