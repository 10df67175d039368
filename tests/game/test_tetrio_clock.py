"""Real-time play under TETR.IO's clock, and the handling that the other clocks share with it."""

import pickle
from itertools import takewhile

import pytest

import minokit as mk
from helpers import FIRST_TETRIO, drop_bar, frames, game_on, snapshot, tap, times, well_game
from minokit import Action

FRAME = 1000 / 60
CLOCKS = ["continuous", "tetrio", "nes"]


def tetrio(queue="OO", text="", rules="tetrio", **handling):
    return game_on(text, rules, queue=queue, handling=mk.Game(rules).handling.replace(**handling))


def test_a_new_piece_is_a_twenty_fifth_of_a_row_from_its_first_fall():
    assert frames(tetrio().advance(110 * FRAME), "move", FRAME) == [2, 52, 102]


def test_soft_drop_is_at_least_a_twentieth_of_its_factor_in_each_step():
    game = tetrio()
    assert game.press(Action.SOFT_DROP) == []
    assert frames(game.advance(11 * FRAME), "move", FRAME) == [1, 4, 7, 11]
    assert game.score == 4


def test_even_an_idle_key_makes_a_step():
    quiet, busy = tetrio(soft_drop_factor=20), tetrio(soft_drop_factor=20)
    for game in quiet, busy:
        game.press(Action.SOFT_DROP)
        game.advance(FRAME / 2)
    busy.release(Action.HOLD)
    assert [game.advance(FRAME / 2) and game.score for game in (quiet, busy)] == [1, 2]


def test_das_counts_from_the_tenth_of_a_frame_in_which_its_key_came():
    for tenth, moves in [(4, [6]), (6, [7])]:
        game = tetrio(rules=mk.Rules("tetrio", timing={"gravity": "0G"}), das=5.5 * FRAME, arr=0)
        game.advance(tenth * FRAME / 10 + 0.5)
        game.press(Action.LEFT)
        assert frames(game.advance(20 * FRAME), "move", FRAME) == moves * 3


@pytest.mark.parametrize(("das_cancel", "first"), [(False, 11), (True, 18)])
def test_das_cancel_takes_the_charge_of_the_other_direction(das_cancel, first):
    game = tetrio(rules=mk.Rules("tetrio", timing={"gravity": "0G"}), das_cancel=das_cancel)
    game.press(Action.LEFT)
    game.advance(7 * FRAME)
    game.press(Action.RIGHT)
    game.advance(FRAME)
    game.release(Action.RIGHT)
    assert frames(game.advance(20 * FRAME), "move", FRAME)[0] == first


def test_a_piece_locks_once_it_has_rested_for_more_than_its_delay():
    game = tetrio()
    game.press(Action.SONIC_DROP)
    assert frames(game.advance(40 * FRAME), "lock", FRAME) == [31]


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("safe_lock", [False, True])
def test_safe_lock_ignores_a_hard_drop_just_after_a_lock(clock, safe_lock):
    game = tetrio("OOO", rules=mk.Rules("tetrio", timing={"clock": clock}), safe_lock=safe_lock)
    game.apply(Action.SONIC_DROP)
    while not game.last_lock:
        game.advance(FRAME)
    assert len(times(tap(game, Action.HARD_DROP) + game.advance(8 * FRAME), "lock")) != safe_lock
    assert times(tap(game, Action.HARD_DROP) + game.advance(FRAME), "lock")


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize(("drop_first", "cell"), [(False, (0, 3)), (True, (1, 0))])
def test_with_drop_first_a_piece_falls_into_a_gap_and_does_not_jump_it(clock, drop_first, cell):
    rules = mk.Rules(timing={"clock": clock, "gravity": 0, "gravity_first": False})
    game = tetrio("O", "X..XXXXXXX/" * 3, rules, das=0, arr=0, drop_first=drop_first)
    if clock == "tetrio":
        game.press(Action.SOFT_DROP)
    events = game.press(Action.LEFT) + game.advance(4 * FRAME)
    assert [*takewhile(lambda event: not event.lock, events)][-1].piece.cells[0] == cell


def test_held_keys_hold_a_new_piece_and_then_turn_it():
    rules = mk.Rules("tetrio", controls={"initial_turn": True, "initial_hold": True})
    game = tetrio("OITJ", rules=rules)
    for key in Action.HOLD, Action.ROTATE_CW, Action.ROTATE_180, Action.HARD_DROP:
        events = game.press(key)
    assert [event.type for event in events] == ["lock", "spawn", "hold", "spawn", "rotate"]
    assert (game.held, game.piece.rotation) == ("T", mk.Rotation.LEFT)


def test_an_attack_keeps_the_hole_that_it_was_given():
    game = mk.Game("tetrio", seed=1)
    game.receive(2, hole=7)
    game.receive(9)
    assert game.attacks == game.position.attacks == ((2, 7), (9, None))
    game.apply(Action.HARD_DROP)
    *_, given, last = [row.index(".") for row in str(game.board).splitlines()[-7::6]]
    assert (given, game.attacks) == (7, ((3, last),))


def test_an_announced_attack_waits_for_its_confirmation_and_then_for_its_delay():
    game = mk.Game("tetrio", seed=1)
    ticket = game.announce(3)
    game.advance(100 * FRAME)
    game.confirm(ticket)
    game.advance(19.5 * FRAME)
    assert times(game.press(Action.HARD_DROP), "garbage") == []
    game.advance(FRAME / 2)
    assert frames(game.press(Action.HARD_DROP), "garbage", FRAME) == [120]


def test_attacks_cancel_in_flight_only_until_the_opponent_has_seen_them():
    drop_bar(game := well_game("tetrio", [4]))
    for rows, seen in [(1, 0), (5, 2), (3, 2)]:
        game.announce(rows, seen=seen)
    assert game.attacks == ((3, None), (3, None))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda game: game.receive(1, 10), "hole must be from 0 to 9"),
        (lambda game: game.announce(1, seen=-1), "seen must be from 0"),
        (lambda game: game.confirm(1), "no attack has been announced with the ticket 1"),
    ],
)
def test_a_bad_attack_changes_nothing(call, words):
    before = snapshot(game := mk.Game("tetrio"))
    with pytest.raises(ValueError, match=words):
        call(game)
    assert snapshot(game) == before


@pytest.mark.parametrize("clock", CLOCKS)
def test_time_in_which_nothing_happens_costs_nothing(clock):
    game = mk.Game(
        mk.Rules(timing={"clock": clock, "gravity": "never"}), handling=mk.Handling(arr=0)
    )
    game.press(Action.LEFT)
    assert len(game.advance(1e17)) < 9
    assert game.time == 1e17


def test_the_presets_have_their_games_clocks_and_any_other_can_be_chosen():
    clocks = {name: mk.Rules(name).timing["clock"] for name in mk.Rules.presets()}
    own = {"tetrio": "tetrio", "tetrio-s1": "tetrio", "nes": "nes"}
    assert clocks == dict.fromkeys(clocks, "continuous") | own
    assert mk.Rules(timing={"clock": "nes"}).controls["style"] == "nes"
    with pytest.raises(mk.RulesError, match=r"the tetrio clock works only with timing\.lock"):
        mk.Rules(timing={"clock": "tetrio", "lock": "classic"})


@pytest.mark.parametrize(
    "change", [{"timing": {"lock": "infinite"}}, {"controls": {"style": "nes"}}]
)
def test_an_option_that_a_games_clock_lacks_brings_the_continuous_one(change):
    assert mk.Rules("tetrio", **change).timing["clock"] == "continuous"


def test_a_board_of_an_earlier_form_of_a_preset_starts_a_game_under_its_name():
    board = pickle.loads(pickle.dumps(mk.Board.from_text("XX........", FIRST_TETRIO)))
    assert mk.Game("tetrio", board=board).rules == mk.Rules("tetrio")
    assert mk.Game(board=board).rules.timing["clock"] == "continuous"


def test_a_handling_with_its_switches_reads_back():
    handling = mk.Handling(das_cancel=True, drop_first=True, safe_lock=True)
    assert pickle.loads(pickle.dumps(handling)) == eval(repr(handling), vars(mk)) == handling
    assert handling != handling.replace(drop_first=False)
