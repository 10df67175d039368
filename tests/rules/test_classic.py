"""The TGM preset, to the frame, and the classic systems' odd turns."""

from collections import Counter
from itertools import permutations

import pytest

import minokit as mk
from helpers import at_level, clears, drop_bar, frames, game_on, tap, well_game
from minokit import Action, Rotation, Spin

TGM_FRAME = 1000 / 60
TGM_GRAVITY = {
    **{0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64, 100: 80, 120: 96},
    **{140: 112, 160: 128, 170: 144, 200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160},
    **{243: 192, 247: 224, 251: 256, 300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024, 450: 768},
}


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
    assert game.score == 1 + 19 + 1


@pytest.mark.parametrize("level", [0, 300, 500])
def test_tgm_counts_the_frames_of_a_soft_drop_with_the_one_that_locks(level):
    game = game_on("X........./XXX....XXX", at_level("tgm", level), queue="I")
    game.press(Action.SOFT_DROP)
    game.advance(30 * TGM_FRAME)
    assert game.score == -(-(level + 1) // 4) + {0: 19, 300: 1 + 9, 500: 0}[level] + 1


@pytest.mark.parametrize("keys", [*permutations([Action.ROTATE_CCW, Action.RIGHT])])
@pytest.mark.parametrize("start", [0, 1, 2.4])
def test_tgm_a_turn_and_a_shift_of_one_frame_jump_a_hole(keys, start):
    game = game_on("XXXX.XXXXX/" * 3, at_level("tgm", 500), queue="J")
    game.advance(start * TGM_FRAME)
    game.press(keys[0])
    late = game.copy()
    game.press(keys[1])
    game.advance(5 * TGM_FRAME)
    assert game.piece.cells == ((5, 3), (5, 4), (5, 5), (6, 5))
    late.advance(TGM_FRAME)
    late.press(keys[1])
    late.advance(5 * TGM_FRAME)
    assert late.piece.cells[0] == ((4, 1) if keys[0] == Action.ROTATE_CCW else (5, 3))


@pytest.mark.parametrize("keys", [*permutations([Action.ROTATE_CW, Action.RIGHT])])
def test_tgm_a_frame_turns_before_it_shifts(keys):
    """Flat against the wall the T cannot shift, but once it has turned it can."""
    game = mk.Game("tgm", queue="T")
    game.apply(Action.DAS_RIGHT)
    for key in keys:
        game.press(key)
    assert game.piece.cells == ((8, 19), (9, 18), (9, 19), (9, 20))


def test_tgm_a_repeat_follows_the_turn_of_its_frame():
    game = game_on("XXXX.XXXXX/" * 3, at_level("tgm", 500), queue="J")
    game.apply(Action.RIGHT)
    game.advance(0.3 * TGM_FRAME)
    game.press(Action.LEFT)
    game.advance(15.2 * TGM_FRAME)
    game.press(Action.ROTATE_CCW)
    assert frames(game.advance(TGM_FRAME), "move", TGM_FRAME) == [16]
    assert game.piece.cells[0] == (3, 3)


def test_tgm_the_placements_in_time_include_the_jump_over_a_hole():
    game = game_on("XXXX.XXXXX/" * 3, at_level("tgm", 500), queue="J")
    piece = game.board.piece_on("J", [(5, 3), (5, 4), (5, 5), (6, 5)])
    presses = [(time, *key) for time, call, key in game.schedule(piece, taps=1) if call == "press"]
    assert presses[:2] == [(0, Action.ROTATE_CCW), (0, Action.RIGHT)]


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


def test_the_choices_of_an_option_are_the_names_that_it_takes():
    for option, count in {"rotation": 7, "half_turn": 5, "spin": 15}.items():
        names = mk.Rules.choices(option)
        assert tuple(getattr(mk.Rules(**{option: name}), option) for name in names) == names
        assert len({*names}) == count
    with pytest.raises(ValueError, match='must be rotation, half_turn or spin, not "hold"'):
        mk.Rules.choices("hold")
