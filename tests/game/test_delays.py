"""Each waiting attack has its delay, and enters by no route until that is over."""

import math
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
from helpers import clears, real_data, tap, with_size
from minokit import Action

INF = math.inf


def place(game):
    game.place(game.placements()[0])


def in_a_batch(game):
    games = mk.batch.Games.from_games([game])
    entering = games.placements().entering[0]
    games.place(games.mask().argmax(axis=1))
    assert entering == game.incoming - games[0].incoming
    return games[0]


ROUTES = {
    "place": place,
    "apply": lambda game: game.apply(Action.HARD_DROP),
    "batch": in_a_batch,
    "position": lambda game: game.position.children(ms=0)[0],
    "pickle": lambda game: in_a_batch(pickle.loads(pickle.dumps(game))),
    "replay": lambda game: in_a_batch(mk.Replay.from_json(game.replay.to_json()).play()),
    "from_position": lambda game: in_a_batch(mk.Game.from_position(game.position)),
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(("ms", "delay", "left"), [(None, 0, 4), (499, 1, 6), (500, 0, 4)])
def test_only_what_is_ready_enters(route, ms, delay, left):
    game = mk.Game("jstris", seed=0, record=True)
    game.announce(4, 0)
    game.receive(2)
    if ms is not None:
        game.advance(ms)
    assert game.delays == game.position.delays == (INF, delay)
    after = ROUTES[route](game)
    assert (after if isinstance(after, mk.Game | mk.Position) else game).incoming == left


def test_a_clock_that_starts_brings_the_delay_back():
    game = mk.Game("jstris", seed=0)
    game.receive(2)
    tap(game, Action.HARD_DROP)
    assert (game.incoming, game.delays) == (2, (500,))


def test_a_move_that_takes_time():
    position = mk.Position(mk.Board(), "OOOO", incoming=[(1, 0, 300), (2, 1, INF), (3, 2, 100)])
    piece = position.placements()[0]
    after = {ms: position.play(piece, ms=ms) for ms in (None, 0, 100, 300)}
    assert {ms: (child.time, child.attacks, child.delays) for ms, child in after.items()} == {
        None: (0, ((2, 1),), (INF,)),
        0: (0, ((1, 0), (2, 1), (3, 2)), (300, INF, 100)),
        100: (100, ((1, 0), (2, 1)), (200, INF)),
        300: (300, ((2, 1),), (INF,)),
    }
    assert all(position.children(ms=ms)[0] == child for ms, child in after.items())
    assert position != position.replace(incoming=position.attacks)
    for child in after.values():
        twins = pickle.loads(pickle.dumps(child)), child.replace(), child.mirror().mirror()
        assert {*twins, eval(repr(child), vars(mk))} == {child}


def test_the_time_of_a_move_ramps_its_attack():
    rules = mk.Rules(attack={"ramp": 1, "ramp_after": 0, "perfect_clear": 0})
    position = mk.Position(mk.Board.from_text("XXXXXXXXX./" * 4, rules), "I")
    best = [max(c.last_lock.attack for c in position.children(ms=ms)) for ms in (None, 0, 1500)]
    assert best == [4, 4, 10]


@pytest.mark.parametrize("delay", [-1, math.nan, 1e19, -INF])
def test_a_delay_out_of_range_is_named(delay):
    with pytest.raises(ValueError, match=r"incoming\[1\].*delay must be from 0 to 1e18"):
        mk.Position(mk.Board(), "T", incoming=[1, (1, None, delay)])


WAITING = st.tuples(st.integers(1, 4), st.integers(0, 3), st.sampled_from([0, 150, 400, 900, INF]))


@given(
    st.lists(WAITING, min_size=3, max_size=8),
    st.lists(st.sampled_from([0, 100, 250]), min_size=12, max_size=12),
    st.sampled_from([0, 1, 3]),
    st.booleans(),
    st.randoms(use_true_random=True),
)
def test_a_line_of_moves_goes_as_in_a_game_whatever_the_order_of_the_delays(
    attacks, times, cap, is_timed, rng
):
    timing = {"gravity": "never", "spawn_drop": False}
    rules = mk.Rules(width=4, garbage={"cap": cap}, attack={"clears": [0, 1, 3]}, timing=timing)
    if not is_timed:
        attacks = [
            (rows, hole, INF * (delay > 400) if delay > 400 else 0) for rows, hole, delay in attacks
        ]
    position = mk.Position(mk.Board(rules), rng.choices("IJLOSTZ", k=30), incoming=attacks)
    game = mk.Game.from_position(position, seed=0)
    for ms in times:
        if position.over:
            break
        best = mk.search.suggest(position, nodes=0)
        position = position.play(piece := rng.choice(best[:3]), ms=ms if is_timed else None)
        if is_timed:
            game.advance(ms)
        assert game.place(piece) == position.last_lock
        seen = [(each.board.rows, each.attacks, each.delays) for each in (game, position)]
        assert seen[0] == seen[1]


def test_a_surge_and_a_perfect_clear_are_attacks_of_their_own():
    *_, quad, broken = clears("tetrio", 4, 4, 4, 4, 4, 4, 4, 2)
    assert (quad.attacks, broken.attacks) == ((quad.sent,), (2, 2, 2, broken.sent - 6))
    assert pickle.loads(pickle.dumps(broken)).attacks == broken.attacks
    for waiting, left in {0: (4, 10), 3: (1, 10), 4: (10,), 9: (5,), 14: ()}.items():
        position = mk.Position(mk.Board.from_text("XXXXXXXXX./" * 4), "I", incoming=waiting)
        lock = max((child.last_lock for child in position.children()), key=lambda it: it.lines)
        assert lock.attacks == left


def test_tickets_find_their_attacks_in_any_order():
    game = mk.Game(seed=0)
    tickets = []
    for rows in range(1, 9):
        tickets.append(game.announce(rows))
        game.receive(1)
    game = pickle.loads(pickle.dumps(game))
    for index in (7, 0, 3, 3):
        game.confirm(tickets[index])
    assert game.delays[::2] == (0, INF, INF, 0, INF, INF, INF, 0)


def entries(replay):
    """Yield the position as each turn began, the lock's event, and whether garbage then entered."""
    game = replay.start()
    start = game.position
    for time, method, arguments in replay.inputs():
        calls = [("advance", [time - game.time])] * (time > game.time) + [(method, arguments)]
        for name, given_arguments in calls:
            events = getattr(game, name)(*given_arguments)
            events = events if isinstance(events, list) else []
            if locks := [event for event in events if event.lock]:
                yield start, locks[0], any(event.type == "garbage" for event in events)
                start = game.position if len(locks) == 1 else None


@with_size("files", 4, 1000)
def test_a_position_foresees_the_garbage_of_real_league_moves(files):
    counts = Counter()
    for path in sorted(real_data("tetrio").rglob("*.ttrm*"))[:files]:
        try:
            games = mk.load(path)
        except mk.RulesError:
            continue
        for game in games:
            if game.replay.rules.garbage["entry"] != "instant":
                continue
            for move, (start, event, entered) in zip(
                game.replay.moves(), entries(game.replay), strict=False
            ):
                for name, position in {"at the spawn": start, "of the move": move.position}.items():
                    if position and min(position.delays, default=INF) < INF:
                        there = event.lock.piece in position.placements()
                        after = there and position.play(move.piece, ms=event.time - position.time)
                        foreseen = (
                            after and not move.lock.lines and after.incoming < position.incoming
                        )
                        counts[name, there and foreseen == entered] += 1
    print(counts)
    for name in ("at the spawn", "of the move"):
        assert counts[name, True] >= max(100, 0.98 * (counts[name, True] + counts[name, False]))
