"""The Jstris preset: its pieces, points, spawn, top, timing and solid rows."""

import pickle

import pytest

import minokit as mk
from helpers import clears, game_on, t_spin, tap, times
from minokit import Action, Spin


def test_a_seed_that_is_text_deals_as_in_jstris():
    game = mk.Game(mk.Rules("jstris", previews=13), seed=mk.jstris.seed("rbvykr"))
    assert "".join([game.piece.kind, *game.queue]) == "JIOTSLZIJLOZST"
    twin = pickle.loads(pickle.dumps(game))
    for each in (game, twin):
        for _ in range(8):
            each.apply(Action.HARD_DROP)
    assert (twin.queue, twin.seed) == (game.queue, mk.jstris.seed("rbvykr"))
    assert mk.jstris.seed("0a") != mk.jstris.seed("a")


@pytest.mark.parametrize("text", ["", "a" * 16, "é", "a b"])
def test_not_every_text_is_a_seed(text):
    with pytest.raises(ValueError, match="from 1 to 15 visible ASCII characters"):
        mk.jstris.seed(text)


def test_points_have_no_levels():
    assert [lock.score for lock in clears("jstris", 4, 4, 4, 0, 1, 2, 3)] == [
        *[800, 1200 + 50, 1200 + 100, 0],
        *[100, 300 + 50, 500 + 100],
    ]
    assert [clears("jstris", n, perfect=True)[0].score for n in (1, 4)] == [3100, 3800]


def test_no_kick_upgrades_a_mini_but_a_mini_double_is_paid_in_full():
    def spins(rules):
        board = mk.Board.from_text("XXX......./XX......../XX.X.XXXXX/XX..XXXXXX/XX..XXXXXX", rules)
        return {piece.spin for piece in board.placements("T") if piece.cells[0] == (2, 0)}

    assert (spins("guideline"), spins("jstris")) == ({Spin.FULL}, {Spin.MINI})
    text = "XXX......./XX......../XX.XXXXXXX/XX..XXXXXX/XX..XXXXXX"
    lock = t_spin("jstris", text, Spin.MINI, 2)
    assert (lock.score, lock.attack) == (1200, 4)


@pytest.mark.parametrize(("height", "row"), [(19, 19), (20, 20), (21, None)])
def test_a_piece_spawns_in_row_19_or_else_one_higher(height, row):
    game = game_on("....X...../" * height, "jstris", queue="TO")
    assert game.piece == game.board.spawn("T")
    assert (game.piece and game.piece.cells[0][1], game.over) == (row, row is None)
    assert game.board.count_placements("T") == len(game.placements(hold=False))
    if row:
        game.press(Action.HOLD)
        assert game.piece.cells[0][1] == row


def test_one_row_is_kept_above_the_visible_ones():
    game = game_on("X........./" * 17, "jstris", queue="IO")
    game.place(game.board.piece_on("I", [(0, 17), (0, 18), (0, 19), (0, 20)]))
    assert (game.board.heights[0], game.over) == (21, False)
    assert game.board.place(game.board.piece_on("O", [(1, 20), (2, 20), (1, 21), (2, 21)])).rows[
        20:
    ] == (7,)
    game.add_garbage(3, 5)
    assert (game.board.heights[0], game.board[0, 20], game.over) == (21, "I", False)


def test_a_piece_that_locks_above_row_19_ends_the_game_even_if_it_clears():
    game = game_on("XXX....XXX/" + ".XXXXXXXXX/" * 20, "jstris", queue="I")
    assert (game.place(game.piece).lines, game.reason) == (1, "lock-out")


def test_a_piece_falls_every_900_ms_and_locks_500_ms_after_a_fall_is_blocked():
    events = mk.Game("jstris", queue="O").advance(18_500)
    assert times(events, "move") == [900 * row for row in range(1, 20)]
    assert times(events, "lock") == [20 * 900 + 500]


def test_a_swap_with_the_hold_gains_no_time():
    for held, fall in [(None, 1500), ("T", 900)]:
        game = mk.Game("jstris", held=held)
        game.advance(600)
        game.press(Action.HOLD)
        assert times(game.advance(900), "move") == [fall]


def test_soft_drop_moves_nothing_at_the_press_and_its_release_restarts_gravity():
    game = mk.Game("jstris", handling=mk.Handling(soft_drop_interval=50))
    game.advance(600)
    assert game.press(Action.SOFT_DROP) == []
    assert times(game.advance(120), "move") == [650, 700]
    game.release(Action.SOFT_DROP)
    assert (times(game.advance(1000), "move"), game.score) == ([720 + 900], 2)


def grounded(kind="T", text=""):
    """Return a game whose piece rests on the ground, at the moment when its lock delay begins."""
    game = game_on(text, "jstris", queue=kind, handling=mk.Handling(arr=0))
    game.press(Action.SONIC_DROP)
    assert game.advance(900) == []
    return game


def time_of_lock(game, keys):
    """Tap one of `keys` every 400 ms, and return when the piece locks."""
    while not (locks := times(game.advance(400), "lock")):
        tap(game, keys[int(game.time) // 400 % len(keys)])
    return locks[0]


def test_shifts_put_off_the_lock_for_five_seconds_and_turns_for_twenty():
    assert time_of_lock(grounded(), [Action.LEFT, Action.RIGHT]) == 900 + 5000
    assert time_of_lock(grounded("O"), [Action.ROTATE_CW]) == 20_000


def test_a_turn_that_fails_restarts_the_lock_delay_and_a_slide_does_not():
    assert time_of_lock(grounded(), [Action.DAS_LEFT, Action.DAS_RIGHT]) == 900 + 500
    game = game_on("XXXXX.XXXX/" * 8, "jstris", queue="I")
    for key in (Action.ROTATE_CW, Action.SONIC_DROP):
        game.press(key)
    assert game.advance(1300) + tap(game, Action.ROTATE_CW) == []
    assert times(game.advance(1000), "lock") == [1300 + 500]


def test_solid_rows_never_clear_and_do_not_spoil_a_perfect_clear():
    game = game_on("XXX....XXX", "jstris", queue="II")
    game.add_solid_rows(2)
    position = game.position
    lock = game.place(game.ghost)
    assert (lock.lines, lock.perfect_clear, game.board.rows) == (1, True, (1023, 1023))
    assert position.play(lock.piece).last_lock == lock
    game.receive(1, 4)
    child = game.position.play(game.ghost)
    game.place(game.ghost)
    assert child.board.rows == game.board.rows == (1023, 1023, 1023 - 16, 0b1111000)
    assert mk.Game.from_position(child).board.rows == child.board.rows


def test_solid_rows_are_part_of_a_boards_value():
    plain = mk.Board.from_text("T........./XXXXXXXXXX/XXXXXXXXXX/XXXXXXXXXX")
    board = plain.replace(solid_rows=2)
    assert (board.solid_rows, board.unknown_rows, board.replace(solid_rows=0)) == (2, 2, plain)
    others = [plain, plain.replace(unknown_rows=2), board.replace(unknown_rows=3)]
    assert len({board, *others}) == len({each.key for each in [board, *others]}) == 4
    for each in (board, others[2]):
        assert pickle.loads(pickle.dumps(each)) == eval(repr(each), vars(mk)) == each
        assert each.mirror().mirror() == each
    assert board.replace({(0, 1): None}).solid_rows == 1
    with pytest.raises(ValueError, match="solid_rows: must be at most the 3 full rows"):
        plain.replace(solid_rows=4)


def test_solid_rows_are_no_cheese():
    game = mk.Game(mk.Rules("jstris", garbage={"cheese": 1}), seed=0, queue="I")
    game.add_solid_rows(1)
    game.place(max(game.placements(hold=False), key=game.board.lines_cleared))
    assert game.reason == "goal"
