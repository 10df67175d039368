"""The demo's games, keys and screens, without a window."""

import ast
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import ROOT, clears, t_spin
from minokit.demo._drills import DRILLS
from minokit.demo._gamepad import Gamepads
from minokit.demo._keys import COMMANDS, MENU
from minokit.demo._modes import MODES
from minokit.demo._words import call_out, clock
from player import Player
from scenes import SCENES, spin


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def test_the_demo_uses_only_public_names_and_the_readers_of_users_text():
    for path in (ROOT / "python" / "minokit" / "demo").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.module.startswith("minokit._"), path
                private = {alias.name for alias in node.names if alias.name[0] == "_"}
                assert "demo" in node.module or private <= {"_files", "_pasted"}, path
            elif isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                assert ast.unparse(node.value) in ("self", "super()", "cls"), path


@pytest.mark.parametrize("name", SCENES)
def test_each_screen_shows_its_words(name, player):
    steps, words = SCENES[name]
    steps(player)
    assert words in player.read()


def test_call_outs():
    assert call_out(t_spin("guideline")) == ["T-SPIN", "DOUBLE", "+4 ATTACK"]
    assert call_out(t_spin("guideline", ".XXXXXXXX.", mk.Spin.MINI, 0)) == ["MINI T-SPIN"]
    assert list(map(call_out, clears("guideline", 4, 5, perfect=True))) == [
        ["QUAD", "+4 ATTACK"],
        [
            "5 LINES",
            "B2B ×1",
            "COMBO 1",
            "ALL CLEAR",
            f"+{clears('guideline', 4, 5, perfect=True)[1].attack} ATTACK",
        ],
    ]
    assert list(map(call_out, clears("guideline", 0))) == [[]]


def test_a_call_out_outlasts_a_plain_lock_in_the_same_frame(player):
    assert "T-SPIN DOUBLE" in spin(player).tap("SPACE SPACE").read()
    assert "T-SPIN" not in player.wait(3000).read()


def test_a_clock_rounds_down():
    assert [clock(59_999.9), clock(60_000), clock(1234.5, 3)] == ["0:59.99", "1:00.00", "0:01.234"]


@pytest.mark.parametrize("blind", [False, True])
def test_each_kind_has_its_own_colour(blind):
    for rules in [mk.Rules("ultrastack"), mk.Rules.load(ROOT / "examples" / "pentomino.toml")]:
        palette = mk.draw.palette(rules, colour_blind=blind)
        assert len({palette[kind] for kind in ["X", *rules.pieces]}) == len(rules.pieces) + 1


def test_the_lens_gives_each_rules_verdict_and_marks_the_corners(player):
    canvas = player.start("drills", drill="mini").follow(DRILLS["mini"].solution()[:-1]).look()
    verdicts = dict(zip(canvas.texts, canvas.texts[1:], strict=False))
    assert verdicts["guideline (in play)"] == "mini"
    assert (verdicts["3-corner"], verdicts["immobile"]) == ("full", "no spin")
    assert {"1: 0,0", "2: −1,0 fits", "Front corners: 1", "left, right"} <= set(canvas.texts)
    field = player.screen.field
    marks = {field.cell_at(x + 1, y + 1): figure for figure, x, y, _ in canvas.figures}
    assert (marks[1, 0], marks[1, 2]) == ("dot", "ring")


@pytest.mark.parametrize("frame", [1, 7, 16, 250])
def test_play_does_not_depend_on_the_frame_rate(frame, player):
    player.start("marathon", seed=1, queue="O")
    player.app.press("RIGHT")
    player.wait(205, frame).app.release("RIGHT")
    player.wait(2000, frame)
    assert (player.game.piece.x, player.game.piece.y, player.game.time) == (7, 17, 2205)


def test_a_direction_held_through_the_countdown_is_charged(tmp_path):
    player = Player(tmp_path, countdown=True).start("sprint", queue="O")
    player.app.press("LEFT")
    player.tap("SPACE").wait(1490)
    assert (player.game.piece.x, player.game.time) == (4, 0)
    assert player.wait(110).game.piece.x == 0


@pytest.mark.parametrize("leave", ["P", "ESCAPE", "R"])
def test_a_key_released_while_away_is_not_stuck(leave, tmp_path):
    player = Player(tmp_path, countdown=True).start("sprint", queue="O").wait(1500)
    player.app.press("LEFT")
    player.tap(leave).app.release("LEFT")
    if leave != "R":
        assert "Paused" in player.wait(3000).read()
        assert player.game.time == 0
        player.tap("P")
    assert player.wait(2500).game.piece.x == (4 if leave == "R" else 3)


def test_a_sleeping_machine_pauses_the_game(player):
    player.start("marathon").app.advance(60_000)
    assert "Paused" in player.read()
    assert player.game.time == 0


def test_two_keys_of_one_action_each_act_and_the_last_releases_it(player):
    player.app.settings.keys["left"][1] = "J"
    player.start("sprint", queue="O")
    player.app.press("LEFT")
    assert player.tap("J").game.piece.x == 2
    assert player.wait(300).game.piece.x == 0


@pytest.mark.parametrize(
    ("keys", "faults"), [("LEFT LEFT", 0), ("LEFT LEFT LEFT LEFT", 1), ("X X", 1)]
)
def test_finesse_counts_needless_presses(keys, faults, player):
    assert player.start("sprint", queue="O").tap(f"{keys} SPACE").session.faults == faults


@pytest.mark.parametrize(
    ("mode", "words"), [("marathon", "Lines 15"), ("sprint", "Lines 4"), ("dig", "A new best")]
)
def test_a_mode_ends_at_its_goal(mode, words, player, monkeypatch):
    monkeypatch.setattr("minokit.demo._setup.Setup.can_set_record", True)
    player.start(mode, mk.Rules(timing={"gravity": 1000}), seed=5).stack(1000)
    assert "Finished" in player.read()
    assert words in player.read()
    if mode == "dig":
        assert "X" not in str(player.game.board)
    assert player.game.replay.play().board == player.game.board


def test_ultra_ends_at_two_minutes_exactly(player):
    player.start("ultra", mk.Rules(timing={"gravity": "never"})).tap("SPACE").wait(121_000, 4999)
    assert "Finished" in player.read()
    assert player.game.time == 120_000


def test_the_keys_that_lose_a_game_do_not_move_through_its_results(player):
    player.start("sprint").tap("SPACE " * 30 + "DOWN")
    assert "Not finished" in player.read()
    assert player.screen.index == 0
    assert player.wait(600).tap("DOWN").screen.index == 1


def test_rules_under_which_pieces_lock_without_end_stop_the_game(player):
    timing = {"gravity": 0, "lock_delay": 0}
    player.start("ultra", mk.Rules(width=4, pieces="I", timing=timing)).wait(20)
    assert "The game cannot go on" in player.read()


@pytest.mark.parametrize("name", DRILLS)
def test_each_drill_is_solved_by_the_engine_by_keys_and_by_its_hint(name, player):
    drill = DRILLS[name]
    game = drill.game()
    assert all(map(game.apply, drill.solution()))
    assert (game.last_lock.spin, game.last_lock.lines) == (drill.spin, drill.lines)

    assert "Your turn" in player.start("drills", drill=name).tap("H").wait(8000).read()
    assert (player.game.board, player.app.records.drills) == (game.board, set())
    assert "Not yet" in player.tap("ENTER SPACE SPACE").read()
    assert "Solved" in player.tap("ENTER").follow(drill.solution()).read()
    assert Player(player.home).app.records.drills == {name}


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("180", {"half_turn": "no-kick"}),
        ("floor", {"floor_retry": []}),
        ("avalanche", {"avalanche": False}),
    ],
)
def test_a_drill_needs_the_rule_that_it_teaches(name, change):
    drill = DRILLS[name]
    game = mk.Game(
        board=mk.Board.from_text(drill.board, drill.rules.replace(**change)), queue=drill.queue
    )
    assert not any(drill.is_met(game.copy().place(piece)) for piece in game.placements())


def test_the_sandbox_has_no_gravity_and_takes_moves_back(player):
    start = player.start("sandbox", "nes", seed=1).game.piece
    assert player.wait(4000).game.piece == start
    boards = [player.game.board] + [player.tap("SPACE").game.board for _ in range(3)]
    assert [player.tap("U").game.board for _ in range(4)] == [*boards[2::-1], boards[0]]
    assert player.game.piece == start
    assert [player.tap("Y").game.board for _ in range(2)] == boards[1:3]
    assert "nothing to redo" in player.tap("LEFT SPACE Y").read()


def test_undo_brings_back_no_held_key(player):
    player.start("sandbox", queue="OOO").app.press("LEFT")
    player.wait(500).tap("SPACE").wait(500).tap("SPACE").app.release("LEFT")
    assert player.tap("U").wait(500).game.piece.x == 4


def test_a_stroke_paints_without_gaps_keeps_the_pieces_and_is_undone_whole(player):
    game = player.start("sandbox", seed=1).tap("C").game
    player.paint((0, 0), (3, 0), (8, 0)).paint((4, 0), (5, 0), is_left=False)
    assert str(player.game.board) == "XXXX..XXX."
    assert (player.game.piece, player.game.queue, player.game.held) == (
        game.piece,
        game.queue,
        game.held,
    )
    assert str(player.tap("U").game.board) == "XXXXXXXXX."
    assert player.tap("U").game.board == game.board
    assert "block the spawn" in player.paint((4, 20)).read()


def test_the_sandbox_takes_a_queue_and_garbage(player):
    player.start("sandbox", "ultrastack").app.press("Q")
    player.screen.type("q")
    player.type("tl3w").tap("ENTER")
    assert '"W"' in player.read()
    player.tap("BACKSPACE").type("o").tap("ENTER G")
    assert (player.game.piece.kind, *player.game.queue[:2], player.game.incoming) == (
        "T",
        "L3",
        "O",
        2,
    )


def test_a_gamepad_plays_and_lets_go_when_unplugged(player):
    pads = Gamepads(lambda key, is_down: (player.app.press if is_down else player.app.release)(key))
    pads.on_button_press("pad", "a")
    assert "Marathon guideline" in player.read()
    player.start("sprint", queue="OO")
    for x in [-0.7, -0.5, -0.65]:
        pads.on_stick_motion("pad", "leftstick", (x, 0.7))
    assert (player.game.piece.x, player.session.game.pieces) == (3, 0)
    pads.on_disconnect("pad")
    assert player.wait(500).game.piece.x == 3
    pads.on_dpad_motion("pad", (0, 1))
    assert player.session.game.pieces == 1


def test_muting_silences_a_game(player):
    assert "lock" in player.start("sprint").tap("SPACE", 10).app.take_sounds()
    assert player.tap("M SPACE", 10).app.take_sounds() == set()


def test_the_mouse_works_the_menu(player):
    menu = player.screen
    menu.click(menu.left + menu.width - 220, menu.top + 7.5 * menu.row_height, True)
    menu.click(menu.left + 5, menu.top + 1.5 * menu.row_height, True)
    assert f"Sprint {mk.Rules.presets()[-1]}" in player.read()


ANY_KEY = sorted(
    {key for command in COMMANDS.values() for key in command.defaults if key}
    | {*MENU, "END", "PAGEDOWN", "LCTRL"}
)
PLACES = st.tuples(st.integers(-50, 1250), st.integers(-50, 770))
STEPS = st.one_of(
    st.tuples(st.sampled_from(["tap", "tap", "press", "release"]), st.sampled_from(ANY_KEY)),
    st.tuples(st.just("advance"), st.sampled_from([0, 16, 700, 4000])),
    st.tuples(st.sampled_from(["click", "drag", "hover"]), PLACES),
    st.tuples(st.just("type"), st.sampled_from("t9. ²\x08")),
    st.just(("release_all", None)),
)


@settings(max_examples=settings().max_examples * 2)
@given(
    st.sampled_from([*MODES, "sandbox", "drills"]),
    st.sampled_from([*mk.Rules.presets(), mk.Rules(width=4, height=4), mk.Rules(previews=0)])
    | strategies.any_boards.map(lambda board: board.rules),
    st.booleans(),
    st.lists(STEPS, min_size=20, max_size=60),
)
def test_no_inputs_break_a_screen(tmp_path_factory, mode, rules, countdown, steps):
    player = Player(tmp_path_factory.mktemp("home"), countdown=countdown).start(mode, rules, seed=1)
    for name, value in steps:
        if name == "tap":
            player.tap(value)
        elif name == "click":
            player.screen.click(*value, value[0] % 3 > 0)
        elif name in ("drag", "hover"):
            getattr(player.screen, name)(*value)
        elif name == "type":
            player.screen.type(value)
        else:
            getattr(player.app, name)(*[] if value is None else [value])
        assert player.read()
        assert player.look((700, 1000)).texts
    player.app.save_settings()
    assert Player(player.home).app.settings.keys == player.app.settings.keys


def test_a_position_gives_the_board_and_its_quiz_the_pieces_but_no_record(player):
    page = mk.fumen.Page(mk.Board.from_text("XXXX..XXXX"), comment="#Q=[I](O)TS")
    for mode in ["sandbox", "sprint"]:
        game = player.start(mode, page=page).game
        assert (str(game.board), game.held, game.piece.kind) == ("XXXX..XXXX", "I", "O")
        assert game.queue[:2] == ("T", "S")
    assert not player.screen.setup.can_set_record


def test_the_sandbox_copies_and_pastes(player):
    player.start("sandbox", queue="TIOSZJL").paint((0, 0), (3, 0)).tap("C")
    clipboard, before = player.app.clipboard, player.game.board
    player.app.press("LCTRL")
    player.tap("C")
    (page,) = mk.fumen.decode(copied := clipboard.get_clipboard_text())
    assert (str(page.board), page.comment) == ("XXXX......", "#Q=[T](I)OSZJL")
    clipboard.set_clipboard_text("Mine:\n|..LLL.....|")
    assert (str(player.tap("V").game.board), player.game.piece.kind) == ("..LLL.....", "I")
    clipboard.set_clipboard_text(copied[:-1])
    assert "Cannot paste: page 1, offset" in player.tap("V").read()
    player.app.release("LCTRL")
    assert player.tap("U").game.board == before
    clipboard.set_clipboard_text(f"See https://fumen.zui.jp/?{copied} now")
    game = player.start("sandbox").tap("P").choose("Paste a position").game
    assert (game.board, game.held, game.piece.kind) == (before, "T", "I")
    player.start("sandbox", mk.Rules(width=12)).tap("P").choose("Copy as a fumen")
    assert "Cannot copy: page 1: a fumen is 10 columns wide" in player.read()
