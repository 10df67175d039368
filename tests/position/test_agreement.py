"""A position plays every move as its game does, and so does a game that is rebuilt from it."""

import pickle
import random
from collections import Counter

import pytest
from hypothesis import given

import minokit as mk
import strategies
from helpers import with_size

# Narrow, low boards meet clears, spins and the ceiling within a few pieces.
RULES = {
    "opener": mk.Rules("tetrio", width=4),
    "clutch": mk.Rules("tetrio", width=4, height=12, spawn_row=4, garbage={"delay": 0}),
    "surge": mk.Rules("tetrio", width=4, spin="immobile", attack={"surge_at": 1}),
    "avalanche": mk.Rules("tetrio", width=5, avalanche=True, spin="immobile"),
    "cap": mk.Rules("tetrio", width=5, garbage={"cap": 2}),
    "garbage bonus": mk.Rules("tetrio", width=4, spin="all+", attack={"garbage_bonus": 3}),
    "ramp": mk.Rules("tetrio", width=4, attack={"ramp": 0.5, "ramp_after": 0}),
    "lock out": mk.Rules(width=5, height=10, spawn_row=6, visible_rows=4),
    "goal": mk.Rules("tgm", width=4, levels={"goal": 30}),
}


def check_every_move(game):
    """Return the child and the game after each of the position's placements."""
    position, pairs = game.position, []
    assert position.placements() == game.placements()
    rebuilt = mk.Game.from_position(position, seed=1)
    assert (rebuilt.position, rebuilt.level, rebuilt.lines) == (position, game.level, game.lines)
    for piece, child in zip(position.placements(), position.children(ms=0), strict=True):
        assert (played := position.play(piece, ms=0)) == child
        assert played.last_lock == child.last_lock
        for start in (rebuilt, game):
            after = start.copy()
            lock = after.place(piece)
            check_lock(child.last_lock, lock)
            check_standing(child, after)
        pairs.append((child, after))
    return pairs


def check_lock(ours, theirs):
    names = ["piece", "lines", "attack", "sent", "combo", "back_to_back", "perfect_clear"]
    assert [getattr(ours, name) for name in names] == [getattr(theirs, name) for name in names]


def check_standing(child, game):
    names = ["held", "combo", "back_to_back", "incoming", "lines", "level"]
    assert [getattr(child, name) for name in names] == [getattr(game, name) for name in names]
    rows, full = list(game.board.rows), 2**game.rules.width - 1
    # The only difference is that the position has no hole where it cannot know one.
    for y in range(child.unknown_rows):
        if child.board.rows[y] == full and (full ^ rows[y]).bit_count() == 1:
            rows[y] = full
    assert child.board.rows == tuple(rows)
    # A hole that only the game knows can make room for the next piece, and only it knows that piece
    # once the queue has run out.
    if child.queue and child.unknown_rows <= max(child.rules.spawn_row - 3, 0):
        assert child.over == game.over
    if game.position and child.queue and not child.unknown_rows:
        assert game.position.replace(queue=child.queue, bag=child.bag) == child


@given(strategies.randoms, strategies.calls)
def test_under_any_rules_at_any_point(rng, calls):
    options = {
        "preset": rng.choice(mk.Rules.presets()),
        "previews": rng.choice([0, 1, 5]),
        "clutch": rng.random() < 0.5,
        "width": rng.choice([4, 5, 6, 10, 17]),
    }
    make = rng.choice([strategies.random_rules, lambda _, **fixed: mk.Rules(**fixed)])
    # Not every rotation system has the three-mino pieces.
    rules = make(rng, **options, pieces="IJLOSTZ")
    game = mk.Game(board=strategies.random_stack(rng, rules), seed=rng.randrange(2**64))
    for start in range(0, len(calls) + 1, 12):
        assert (game.position is None) == (game.piece is None)
        if game.position:
            check_every_move(game)
        strategies.play(game, calls[start : start + 12])


def features(game, child, after):
    """Name the rules that had a part in the move from `game` to `child`."""
    lock, cancelled = child.last_lock, game.incoming - child.incoming
    rules, before = game.rules, game.position

    def differs(**changes):
        other = before.replace(board=before.board.replace(rules=rules.replace(**changes)))
        return other.play_unchecked(lock.piece).last_lock != lock

    return {
        "opener": lock.lines and cancelled > lock.attack,
        "clutch": after.piece and not after.board.spawn(after.piece.kind),
        "surge": lock.lines and game.back_to_back > 1 and differs(attack={"surge_at": 0}),
        "avalanche": lock.lines and differs(avalanche=False),
        "cap": not lock.lines and cancelled == rules.garbage["cap"] and child.incoming,
        "garbage bonus": lock.lines and differs(attack={"garbage_bonus": 0}),
        "ramp": lock.attack and before.replace(time=0).play(lock.piece).last_lock != lock,
        "lock out": child.over and after.board.spawn(child.queue[0]),
        "goal": child.over and child.level == rules.levels["goal"],
    }


@pytest.mark.parametrize("name", RULES)
@with_size("least_games", 1, 12)
def test_where_one_rule_decides(name, least_games):
    rng, seen = random.Random(name), Counter()
    for seed in range(12):
        if seed >= least_games and seen[name] >= 5:
            break
        game = mk.Game(RULES[name], seed=seed)
        for _ in range(40):
            game.receive(rng.choice([0, 0, 0, 0, 1, 3]))
            game.advance(rng.choice([0, 300]))
            if not game.position:
                break
            for child, after in check_every_move(game):
                seen.update(key for key, counts in features(game, child, after).items() if counts)
            game.place(mk.search.suggest(game, nodes=300)[0])
    assert seen[name] >= 5


@pytest.mark.parametrize("preset", mk.Rules.presets())
def test_a_long_line_with_known_holes_is_the_rebuilt_game_points_and_all(preset):
    rng, rules = random.Random(preset), mk.Rules(preset, width=5)
    attacks = [(rng.randint(1, 3), rng.randrange(5)) for _ in range(4)]
    position = mk.Position(mk.Board(rules), rng.choices(rules.pieces, k=120), incoming=attacks)
    game = mk.Game.from_position(position, seed=0, record=True)
    while len(position.queue) > 2 and not position.over:
        position = position.play(piece := mk.search.suggest(position, nodes=2000)[0])
        assert (position.last_lock, position.board.rows) == (game.place(piece), game.board.rows)
        assert position.unknown_rows == 0
    assert game.lines > 20
    for twin in pickle.loads(pickle.dumps(game)), mk.Replay.from_json(game.replay.to_json()).play():
        assert (twin.position, twin.board, twin.score) == (game.position, game.board, game.score)


def test_messy_garbage_that_ends_a_game_stops_at_the_same_row_in_a_position():
    game = mk.Game(mk.Rules("tgm", garbage={"messiness_within": 0.5}), seed=0)
    game.receive(25, hole=0)
    child = game.position.play(piece := game.placements()[0])
    game.place(piece)
    assert (child.over, child.incoming, child.board.key) == (True, game.incoming, game.board.key)
    assert game.incoming > 0
