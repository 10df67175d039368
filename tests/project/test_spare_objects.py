"""Objects that the bindings use again never change while anything still refers to them."""

import gc
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import minokit as mk
from helpers import TSD, game_on, snapshot

RULES = [mk.Rules("tetrio"), mk.Rules(width=17), mk.Rules("nes"), mk.Rules(previews=64)]


def kept_and_dropped(seed):
    """Make many values under several rules, keep some, and check them all against fresh ones."""
    rng, kept = random.Random(seed), []
    games = [mk.Game(rules, seed=seed, record=index == 2) for index, rules in enumerate(RULES)]
    for _ in range(150):
        game = games[index := rng.randrange(len(games))]
        game.receive(rng.choice([0, 0, 0, 2]))
        position, piece = game.position, rng.choice(game.placements())
        copy, fresh = game.copy(), pickle.loads(pickle.dumps(game))
        assert (snapshot(copy), copy.replay) == (snapshot(fresh), fresh.replay)
        lock, child = copy.place(piece), position.play(piece)
        children, unchecked = position.children(), position.play_unchecked(piece)
        assert (child, child.rules, child.last_lock) == (unchecked, game.rules, unchecked.last_lock)
        assert children[position.placements().index(piece)] == child
        assert (lock, snapshot(copy)) == (fresh.place(piece), snapshot(fresh))
        for value in rng.sample([lock, child, copy, rng.choice(children)], 1):
            kept.append((value, pickle.dumps(value)))
        games[index] = mk.Game(game.rules, seed=seed) if copy.over else copy.copy()
    assert all(pickle.dumps(value) == then for value, then in kept)
    assert len({id(value) for value, _ in kept}) == len(kept)


def test_what_is_kept_stays_as_it_was():
    kept_and_dropped(0)


def test_threads_never_get_one_object():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(kept_and_dropped, range(3)))
    finally:
        sys.setswitchinterval(interval)


def test_a_refused_move_spoils_no_later_one():
    position = mk.Position(mk.Board.from_text(TSD), "TO")
    for piece in position.placements():
        with pytest.raises(mk.IllegalMoveError):
            position.play(position.board.spawn("T"))
        assert position.play(piece) == position.play_unchecked(piece)


def test_lists_of_pieces_give_back_their_references():
    game = game_on(TSD)
    piece = game.placements()[0]
    before = sys.getrefcount(piece)
    lists = [game.placements() for _ in range(100)]
    assert sys.getrefcount(piece) == before + 100
    del lists
    assert sys.getrefcount(piece) == before


def test_the_collector_has_no_children_to_visit():
    position = mk.Game(seed=0).position
    assert not any(
        map(gc.is_tracked, [*position.children(), position.play(position.placements()[0])])
    )
