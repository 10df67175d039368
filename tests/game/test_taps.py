"""Placements within a rate of tapping, and their schedules."""

import itertools
import math
import pickle
import random

import pytest

import minokit as mk
from helpers import slow, with_size
from minokit import Action

TURNS = [Action.ROTATE_CW, Action.ROTATE_CCW, Action.ROTATE_180]
PRESETS = ["nes", "tgm", "guideline", "tetrio"]


def frame_of(game):
    return 1000 / game.rules.timing["frame_rate"]


def follow(game, calls):
    """Make the calls, and return the events."""
    events = []
    for time, method, arguments in calls:
        if time > game.time:
            events += game.advance(time - game.time)
        events += getattr(game, method)(*arguments)
    return events


def locked(events):
    return [(event.lock.piece.cells, event.lock.piece.spin) for event in events if event.lock]


def shapes(pieces):
    return {(piece.cells, piece.spin) for piece in pieces}


def rough_game(rules, seed, rows, **arguments):
    rng, width = random.Random(seed), rules.width
    heights = [rng.randint(0, rows) for _ in range(width)]
    heights[rng.randrange(width)] = 0
    lines = [
        "".join("X" if y < height and rng.random() < 0.7 else "." for height in heights)
        for y in reversed(range(rows))
    ]
    return mk.Game(board=mk.Board.from_text("/".join(lines), rules), seed=seed, **arguments)


def by_brute_force(start, taps):
    """Try every tap, and none, in every frame. Only games that are equal to the byte are merged."""
    frame, found = frame_of(start), set()
    interval = 1000 / frame / taps
    choices = list(itertools.product([None, Action.LEFT, Action.RIGHT], [None, *TURNS]))
    games = [(start, 0.0)]
    for now in itertools.count():
        if not games:
            return found
        later = {}
        for before, due in games:
            allowed = math.floor(due + 0.5)
            for keys in choices if now >= allowed else choices[:1]:
                game, events = before.copy(), []
                for key in filter(lambda key: key is not None, keys):
                    events += game.press(key) + game.release(key)
                events += game.advance(frame)
                if ends := locked(events):
                    found.add(ends[0])
                    continue
                next_due = due
                if keys != (None, None):
                    next_due += interval
                elif now >= allowed:
                    next_due = now + 1
                later[pickle.dumps(game), round(next_due, 6)] = game, next_due
        games = later.values()


SMALL = {"width": 5, "height": 9, "spawn_row": 6, "visible_rows": 7, "hold": False}
SHORT = {"lock_delay": "4f", "lock_resets": 2}


@pytest.mark.parametrize(
    ("preset", "timing", "taps"),
    [
        ("nes", {"gravity": "1f"}, 20),
        ("nes", {"gravity": "2f"}, 12),
        ("nes", {"gravity": "3f"}, 9),
        slow("nes", {"gravity": "1f"}, 60),
        ("tgm", {"gravity": 0, "lock_delay": "8f"}, 20),
        slow("tgm", {"gravity": "256/384f", "lock_delay": "5f"}, 25),
        slow("guideline", {"gravity": 25, **SHORT}, 17),
        slow("guideline", {"gravity": 7, **SHORT}, 30),
        ("guideline", {"gravity": 7, **SHORT}, 10),
        ("tetrio", {"gravity": "1f", "ramp": 0, **SHORT}, 12),
        slow("tetrio", {"gravity": "2f", "ramp": 0, **SHORT}, 15),
        slow("tetrio", {"gravity": "5/7f", "ramp": 0, **SHORT}, 22),
    ],
)
@with_size("kinds", "T", "TLSIJZT")
def test_they_equal_a_search_of_every_frame(preset, timing, taps, kinds):
    rules, cut = mk.Rules(preset, timing={"first_fall": 0, **timing}, **SMALL), 0
    for seed, kind in enumerate(kinds):
        game = rough_game(rules, seed, 4, queue=kind)
        timed = game.placements(taps=taps)
        assert shapes(timed) == by_brute_force(game, taps), seed
        assert timed == [piece for piece in game.placements() if piece in timed]
        cut += len(game.placements()) - len(timed)
    assert cut > 0 or len(kinds) == 1


def check_schedule(game, piece, taps):
    calls, twin = game.schedule(piece, taps=taps), game.copy()
    assert locked(follow(twin, calls))[:1] == [(piece.cells, piece.spin)]
    times = [time for time, _, _ in calls]
    assert times == sorted(times)
    assert times[0] >= game.time
    shifts = [
        time
        for time, method, (key,) in calls
        if method == "press" and key in (Action.LEFT, Action.RIGHT)
    ]
    for (first, early), (last, late) in itertools.combinations(enumerate(shifts), 2):
        assert late - early >= (last - first) * 1000 / taps - frame_of(game)
    down = set()
    for _, method, (key,) in calls:
        (down.add if method == "press" else down.discard)(key)
    assert not down


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("gravity", ["never", "60f", "6f", "1f", 0])
@with_size("games", 2, 4)
def test_every_schedule_locks_its_piece(preset, gravity, games):
    rules = mk.Rules(preset, timing={"gravity": gravity})
    for seed in range(games):
        rng = random.Random(seed)
        handling = rng.choice([None, mk.Handling(das=50, arr=0, soft_drop_interval=0)])
        game, taps = rough_game(rules, seed, 7, handling=handling), rng.uniform(5, 60)
        # From the middle of a move, with a key down and perhaps between two frames.
        if seed % 2:
            game.press(rng.choice([Action.LEFT, Action.ROTATE_CW]))
            game.advance(rng.uniform(0, 40))
        placements = game.placements(taps=taps)
        assert placements or not game.piece
        for piece in placements:
            check_schedule(game, piece, taps)


def test_a_piece_that_only_the_search_for_another_locks_has_a_schedule():
    rows = (199, 119, 557, 344, 556, 678, 997, 212, 724, 252, 814, 753, 566, 239, 268, 36, 42)
    rules = mk.Rules("nes", levels={"start": 19}, timing={"first_fall": 0})
    game = mk.Game(board=mk.Board.from_rows(rows, rules), seed=877)
    game.advance(50)
    game.press(Action.ROTATE_CW)
    game.press(Action.RIGHT)
    placements = game.placements(taps=6)
    assert placements
    for piece in placements:
        check_schedule(game, piece, 6)


@pytest.mark.parametrize("preset", PRESETS)
def test_with_time_to_spare_tucks_spins_and_holds_are_all_there(preset):
    board = mk.Board.from_text("XX......../X...XXXX../XX.XXXXX../XXXXXXX...", preset)
    game = mk.Game(board=board, queue="TJ")
    assert game.placements(taps=10) == game.placements()
    assert game.placements(False, taps=10) == game.placements(False)


def test_a_faster_player_reaches_more_at_level_29():
    game = mk.Game(mk.Rules("nes", levels={"start": 29}, timing={"first_fall": 0}), queue="O")
    # It falls a row in each frame from row 18, and locks in the nineteenth.
    columns = [[piece.cells[0][0] for piece in game.placements(taps=taps)] for taps in (3, 6, 12)]
    assert columns == [[3, 4, 5], [2, 3, 4, 5, 6], [*range(9)]]
    with pytest.raises(mk.IllegalMoveError, match="cannot be reached in time at 6 taps"):
        game.schedule(game.placements()[0], taps=6)


def test_a_piece_rises_with_the_garbage_that_enters_on_its_way():
    game = mk.Game(mk.Rules("tetrio", garbage={"entry": "continuous", "delay": 0}), queue="OI")
    game.receive(3, 9)
    game.press(Action.HARD_DROP)
    assert game.incoming > 0
    piece = game.placements(taps=5)[0]
    [(cells, _)] = locked(follow(game, game.schedule(piece, taps=5)))
    assert cells == tuple((x, y + 3) for x, y in piece.cells)


def test_asking_changes_nothing_and_between_pieces_there_is_nothing():
    game = mk.Game("nes", seed=1, record=True)
    before = pickle.dumps(game)
    calls = game.schedule(game.placements(taps=12)[0], taps=12)
    assert pickle.dumps(game) == before
    follow(game, calls)
    assert (game.piece, game.placements(taps=12), mk.search.suggest(game, taps=12)) == (
        None,
        [],
        [],
    )


def test_a_rate_too_slow_for_a_second_tap():
    game = mk.Game(queue="O")
    assert [piece.cells[0][0] for piece in game.placements(False, taps=1e-300)] == [3, 4, 5]


@pytest.mark.parametrize("taps", [0, -1, math.nan, math.inf, 60.01])
def test_a_bad_rate_names_the_range(taps):
    game = mk.Game()
    for call in [
        lambda: game.placements(taps=taps),
        lambda: game.schedule(game.ghost, taps=taps),
        lambda: mk.search.suggest(game, taps=taps),
        lambda: mk.search.analyse(game.position, taps=taps),
    ]:
        with pytest.raises(ValueError, match="above 0 and at most the frame rate of 60"):
            call()


def test_the_bot_keeps_to_the_rate_and_plays_the_nes_for_score():
    game, fours = mk.Game(mk.Rules("nes", levels={"start": 18}), seed=0), 0
    while game.lines < 100:
        while not game.piece:
            assert not game.over
            game.advance(frame_of(game))
        moves = mk.search.suggest(game, taps=12)
        assert set(moves) == set(game.placements(taps=12))
        follow(game, game.schedule(moves[0], taps=12))
        fours += game.last_lock.lines == 4
    assert fours >= 10


@pytest.mark.parametrize(
    ("rules", "weights"),
    [
        (mk.Rules("nes"), mk.search.SCORE_WEIGHTS),
        (mk.Rules("tgm"), mk.search.SCORE_WEIGHTS),
        (mk.Rules(attack={"multiplier": 0}), mk.search.SCORE_WEIGHTS),
        (mk.Rules(), mk.search.WEIGHTS),
    ],
)
def test_the_rules_choose_what_the_bot_plays_for(rules, weights):
    game = rough_game(rules, 0, 5)
    plans = [
        mk.search.analyse(game, nodes=2000, weights=choice)
        for choice in ({}, weights, mk.search.WEIGHTS, mk.search.SCORE_WEIGHTS)
    ]
    assert plans[0] == plans[1]
    assert plans[2] != plans[3]
