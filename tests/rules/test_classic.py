"""The NES and TGM presets, to the frame, and the classic systems' odd turns."""

from collections import Counter
from itertools import pairwise

import pytest

import minokit as mk
from helpers import clears, drop_bar, game_on, tap, times, well_game
from minokit import Action, Rotation, Spin

NES_FRAME, TGM_FRAME = 1000 / 60.0988, 1000 / 60
NES_GRAVITY = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, *[2] * 10, 1, 1]
NES_ENTRY = [10] * 2 + [12] * 4 + [14] * 4 + [16] * 4 + [18] * 4
TGM_GRAVITY = {
    **{0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64, 100: 80, 120: 96},
    **{140: 112, 160: 128, 170: 144, 200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160},
    **{243: 192, 247: 224, 251: 256, 300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024, 450: 768},
}


def frames(events, wanted, frame):
    counts = [time / frame for time in times(events, wanted)]
    assert counts == pytest.approx([round(count) for count in counts], abs=1e-6)
    return [round(count) for count in counts]


def at_level(preset, level, **options):
    return mk.Rules(preset, levels={"start": level}, **options)


@pytest.mark.parametrize(("level", "per_row"), list(enumerate(NES_GRAVITY)))
def test_nes_gravity_after_the_first_pieces_wait(level, per_row):
    events = mk.Game(at_level("nes", level), queue="I").advance(2000 * NES_FRAME)
    assert frames(events, "move", NES_FRAME)[:19] == [96 + row * per_row for row in range(19)]
    # There is no lock delay: the piece locks when its next step is blocked.
    assert frames(events, "lock", NES_FRAME)[0] == 96 + 19 * per_row


def test_nes_das_is_16_frames_and_then_6():
    game = mk.Game("nes", queue="T")
    events = game.press(Action.LEFT) + game.advance(90 * NES_FRAME)
    assert frames(events, "move", NES_FRAME) == [0, 16, 22, 28]


def test_nes_a_blocked_shift_charges_at_once():
    game = mk.Game("nes", queue="I")
    game.apply(Action.DAS_LEFT)
    assert game.press(Action.LEFT) + game.advance(3 * NES_FRAME) == []
    game.press(Action.ROTATE_CW)
    assert frames(game.advance(20 * NES_FRAME), "move", NES_FRAME) == [4, 10]


def test_nes_charge_is_frozen_between_pieces_and_carries_either_way():
    game = mk.Game(at_level("nes", 29, timing={"first_fall": 0}), queue="OO")
    game.advance(9 * NES_FRAME)
    game.press(Action.LEFT)
    assert frames(game.advance(12 * NES_FRAME), "lock", NES_FRAME) == [19]
    game.release(Action.LEFT)
    game.press(Action.RIGHT)
    events = game.advance(15 * NES_FRAME)
    assert frames(events, "spawn", NES_FRAME) == [29]
    assert frames([event for event in events if event.piece.x == 5], "move", NES_FRAME)[0] == 29 + 6


def test_nes_soft_drop_is_half_a_row_a_frame_and_needs_a_press_for_each_piece():
    game = mk.Game("nes", queue="II")
    events = game.press(Action.SOFT_DROP) + game.advance(100 * NES_FRAME)
    assert frames(events, "move", NES_FRAME) == [*range(0, 38, 2), 38 + 10 + 48]
    assert game.score == 19


def test_nes_scores_only_the_last_unbroken_soft_drop():
    game = mk.Game("nes", queue="I")
    for _ in range(4):
        tap(game, Action.SOFT_DROP)
    game.press(Action.SOFT_DROP)
    game.advance(40 * NES_FRAME)
    assert game.score == 15


def test_nes_down_stops_shifting():
    game = mk.Game("nes", queue="T")
    game.press(Action.SOFT_DROP)
    assert game.press(Action.LEFT) + game.advance(30 * NES_FRAME) == []


@pytest.mark.parametrize("stack", range(17))
@pytest.mark.parametrize("kind", "IJLOSTZ")
def test_nes_entry_delay_goes_by_the_pivots_row(kind, stack):
    game = game_on("/".join(["XXXXXXXXX."] * stack), "nes", queue=kind * 2)
    game.apply(Action.SONIC_DROP)
    # In its spawn state, every piece has its pivot among its top cells.
    row = max(y for _, y in game.piece.cells)
    events = game.press(Action.SOFT_DROP) + game.advance(20 * NES_FRAME)
    assert frames(events, "spawn", NES_FRAME) == [NES_ENTRY[row]]


@pytest.mark.parametrize(("lock", "added"), [(0, 20), (1, 19), (2, 18), (3, 17), (4, 20)])
def test_nes_a_clear_adds_17_to_20_frames(lock, added):
    game = game_on("XXX....XXX", "nes", queue="II")
    game.advance(lock * NES_FRAME)
    game.apply(Action.SONIC_DROP)
    events = game.press(Action.SOFT_DROP) + game.advance(40 * NES_FRAME)
    assert frames(events, "spawn", NES_FRAME) == [lock + added + 10]


@pytest.mark.parametrize(
    ("start", "lines"), [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140)]
)
def test_nes_first_level_up(start, lines):
    game, levels = mk.Game(at_level("nes", start, width=4, pieces="I")), {}
    while game.lines < lines + 10:
        game.apply(Action.HARD_DROP)
        levels.setdefault(game.level, game.lines)
    assert levels == {start: 1, start + 1: lines, start + 2: lines + 10}


def test_nes_scores_at_the_level_after_the_clear():
    assert [lock.score for lock in clears("nes", 1, 2, 3, 4)] == [40, 100, 300, 2400]


def test_nes_has_no_hard_drop_hold_or_half_turn():
    game = mk.Game("nes")
    for action in [Action.HARD_DROP, Action.SONIC_DROP, Action.HOLD, Action.ROTATE_180]:
        assert game.press(action) == []


def test_nes_repeats_a_piece_once_in_28():
    deals = [mk.Game(mk.Rules("nes", previews=64), seed=seed).queue for seed in range(500)]
    repeats = sum(first == second for deal in deals for first, second in pairwise(deal))
    assert repeats / (500 * 63) == pytest.approx(1 / 28, rel=0.1)


@pytest.mark.parametrize(
    "level", sorted({max(0, level - step) for level in TGM_GRAVITY for step in (0, 1)})
)
def test_tgm_gravity_in_256ths_of_a_row(level):
    gravity = TGM_GRAVITY[max(start for start in TGM_GRAVITY if start <= level)]
    events = mk.Game(at_level("tgm", level), queue="I").advance(1300 * TGM_FRAME)
    assert frames(events, "move", TGM_FRAME)[:19] == [
        -(-256 * row // gravity) for row in range(1, 20)
    ]


def test_tgm_at_20g_the_piece_is_on_the_stack_in_its_first_frame():
    game = mk.Game(at_level("tgm", 500), queue="II")
    events = game.advance(60 * TGM_FRAME)
    assert [(event.type, event.piece.cells[0][1]) for event in events] == [
        *[("move", 0), ("lock", 0)],
        *[("spawn", 19), ("move", 1)],
    ]
    assert [round(event.time / TGM_FRAME, 6) for event in events] == [0, 30, 60, 60]


def test_tgm_a_clear_adds_41_frames():
    events = game_on("XXX....XXX", at_level("tgm", 500), queue="II").advance(110 * TGM_FRAME)
    assert frames(events, "spawn", TGM_FRAME) == [30 + 41 + 30]


def test_tgm_only_a_step_down_restarts_the_lock_delay():
    game = game_on("...XX.....", at_level("tgm", 500), queue="O")
    game.advance(20 * TGM_FRAME)
    tap(game, Action.RIGHT)
    game.advance(20 * TGM_FRAME)
    tap(game, Action.RIGHT)
    assert frames(game.advance(20 * TGM_FRAME), "lock", TGM_FRAME) == [50]


def test_tgm_das_is_15_frames_and_charges_between_pieces():
    game = mk.Game("tgm", queue="OO")
    events = game.press(Action.LEFT) + game.advance(20 * TGM_FRAME)
    assert frames(events, "move", TGM_FRAME) == [0, 15, 16, 17]
    game.release(Action.LEFT)
    game.apply(Action.SONIC_DROP)
    assert frames(tap(game, Action.SOFT_DROP), "lock", TGM_FRAME) == [20]
    game.press(Action.RIGHT)
    assert frames(game.advance(40 * TGM_FRAME), "move", TGM_FRAME) == [51, 52, 53, 54]


def test_tgm_soft_drop_is_1g_and_scores_with_the_clear():
    game = game_on("X........./XXX....XXX", "tgm", queue="I")
    events = game.press(Action.SOFT_DROP) + game.advance(30 * TGM_FRAME)
    assert frames(events, "move", TGM_FRAME) == list(range(19))
    assert frames(events, "lock", TGM_FRAME) == [18]
    assert game.score == 1 + 19


def test_tgm_score_with_combo_and_bravo():
    assert [lock.score for lock in clears("tgm", 4, 2, perfect=True)] == [1 * 4 * 7, 2 * 2 * 9 * 4]


@pytest.mark.parametrize(
    ("start", "levels"), [(97, [98, 99, 99, 101]), (996, [997, 998, 998, 999])]
)
def test_tgm_levels_stop_until_a_clear(start, levels):
    game = well_game(at_level("tgm", start), [0, 0, 0, 1])
    assert [drop_bar(game) and game.level for _ in levels] == levels
    assert game.over == (levels[-1] == 999)


def test_tgm_never_opens_with_s_z_or_o():
    assert Counter(mk.Game("tgm", seed=seed).piece.kind for seed in range(200)).keys() == set(
        "IJLT"
    )


def test_ars_centre_column_rule_takes_the_first_blocked_cell():
    def turn(kind, *cells):
        board = mk.Board("tgm").replace(dict.fromkeys(cells, "X"))
        turned = board.move(board.piece(kind, 4, 5), Action.ROTATE_CW)
        return turned and turned.x

    assert turn("L", (4, 6)) is None
    assert turn("L", (3, 6), (4, 4)) == 5
    assert turn("J", (4, 6), (3, 4)) is None


@pytest.mark.parametrize(
    ("retry", "spins"), [("all", True), (["T"], True), (["L"], False), ([], False)]
)
def test_simple_spins_a_t_on_the_bottom_row_by_the_floor_retry(retry, spins):
    rules = mk.Rules(rotation="simple", spin="immobile-t", floor_retry=retry)
    board = mk.Board.from_text("XXXX..XXXX/XXX...XXXX/XXXX.XXXXX", rules)
    upright = board.piece("T", 4, 1, Rotation.RIGHT)
    flat = board.piece("T", 4, 1, Rotation.SPAWN, spin=Spin.FULL)
    assert board.move(upright, Action.ROTATE_CCW) == (flat if spins else None)
    assert (flat in board.placements("T")) == spins
