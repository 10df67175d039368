"""A batch agrees with single games and boards, and refuses bad arrays without moving."""

import copy
import itertools
import multiprocessing
import pickle
import re
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import DATA, TSD, filled, python, snapshot, with_size
from minokit import Action, batch
from minokit.batch import WAIT, Games


def action_of(game, piece, shape):
    left, bottom = map(min, zip(*piece.cells, strict=True))
    return np.ravel_multi_index(
        (int(piece.kind != game.piece.kind), piece.spin, piece.rotation, left, bottom),
        shape,
        "clip",
    )


def assert_observed(game, seen, index):
    rules, names = game.rules, batch.kinds(game.rules)
    cells = dict.fromkeys(filled(game.board), 1) | dict.fromkeys(
        game.piece.cells if game.piece else [], 2
    )
    rows = min(rules.height, max(rules.spawn_row + 4, rules.visible_rows))
    assert seen["board"][index].tolist() == [
        [cells.get((x, y), 0) for x in range(rules.width)] for y in range(rows)
    ]
    assert [names[number] for number in seen["pieces"][index]] == [
        game.piece and game.piece.kind,
        game.held,
        *game.queue,
    ]
    state = [
        game.piece.rotation if game.piece else 0,
        *(getattr(game, name) for name in batch.STATE[1:]),
    ]
    assert seen["state"][index].tolist() == [min(255, value) for value in state]


@settings(max_examples=settings().max_examples * 2 // 5)
@given(
    st.lists(strategies.seeds, min_size=1, max_size=9),
    strategies.rules() | strategies.presets.map(mk.Rules),
    strategies.randoms,
)
def test_each_game_goes_as_it_would_alone(seeds, rules, rng):
    games, lone = (
        Games(len(seeds), rules, seed=seeds),
        [mk.Game(rules, seed=seed) for seed in seeds],
    )
    for _ in range(40):
        before, mode = [(game.lines, game.score) for game in lone], rng.choice("kkkttppr")
        moved, locks = [], [[] for _ in lone]
        if mode == "r":
            games.receive(rows := [rng.randrange(3) for _ in lone])
            for game, incoming in zip(lone, rows, strict=True):
                game.receive(incoming)
        elif mode == "p":
            options = [
                {action_of(game, piece, games.action_shape): piece for piece in game.placements()}
                for game in lone
            ]
            assert [np.flatnonzero(row).tolist() for row in games.mask()] == [
                list(legal) for legal in options
            ]
            # Low placements clear lines, and the last choice is most likely masked.
            actions = [
                rng.choice([*sorted(legal, key=lambda key, legal=legal: legal[key].y)[:5], 3])
                for legal in options
            ]
            step = games.place(actions)
            for game, legal, action, seen in zip(lone, options, actions, locks, strict=True):
                moved.append(action in legal)
                seen += [game.place(legal[action])] if action in legal else []
        else:
            ms, actions = (
                (mode == "t") * rng.choice([16.5, 1000]),
                [rng.randint(0, WAIT) for _ in lone],
            )
            step = games.apply(actions, ms=ms)
            for game, action, seen in zip(lone, actions, locks, strict=True):
                moved.append(action != WAIT and game.apply(action))
                seen += [game.last_lock] if moved[-1] and action == Action.HARD_DROP else []
                seen += [event.lock for event in (game.advance(ms) if ms else []) if event.lock]
        if mode != "r":
            assert (step.moved.tolist(), step.over.tolist()) == (
                moved,
                [game.over for game in lone],
            )
            after = [(game.lines, game.score) for game in lone]
            assert (np.c_[step.lines, step.score] == np.subtract(after, before)).all()
            assert step.attack.tolist() == [
                sum(lock.attack for lock in game_locks) for game_locks in locks
            ]
            assert step.sent.tolist() == [
                sum(lock.sent for lock in game_locks) for game_locks in locks
            ]
        seen = games.observe()
        for index, game in enumerate(lone):
            assert_observed(game, seen, index)
    assert list(map(snapshot, games)) == list(map(snapshot, lone))


@pytest.mark.parametrize("lock", ["extended", "infinite", "classic", "gravity", "jstris"])
@pytest.mark.parametrize("ms", [50, 1000 / 60])
def test_a_piece_on_the_ground_locks_when_it_would_alone(lock, ms):
    rules, rng = mk.Rules(timing={"lock": lock}, levels={"start": 5}), np.random.default_rng(0)
    games, lone = Games(8, rules, seed=[*range(8)]), [mk.Game(rules, seed=n) for n in range(8)]
    keys = [WAIT, Action.SONIC_DROP, Action.LEFT, Action.RIGHT, Action.ROTATE_CW]
    for actions in rng.choice(keys, (300, 8), p=[0.85, 0.06, 0.03, 0.03, 0.03]):
        games.apply(actions, ms=ms)
        for game, action in zip(lone, actions.tolist(), strict=True):
            if action != WAIT:
                game.apply(action)
            game.advance(ms)
        assert list(map(pickle.dumps, games)) == list(map(pickle.dumps, lone))
    assert sum(game.pieces for game in lone) > 8


def run(games, steps=40):
    """Play each game with moves that depend only on its position. Return the last observation."""
    for _ in range(steps):
        games.apply(games.observe()["pieces"][:, 2] % 6)
        found = games.placements(rows=0)
        step = games.place(found.best(-found.features[:, :6].sum(axis=1)))
        games.receive(step.lines)
        games.reset(step.over)
    return np.concatenate(
        [array.reshape(len(games), -1) for array in games.observe().values()], axis=1
    )


@with_size("steps", 4, 12)
def test_a_game_does_not_depend_on_the_size_the_threads_or_the_back_end(backend, steps):
    whole = run(Games(600, "tetrio", seed=5, threads=3), steps)
    assert len(np.unique(whole, axis=0)) > 500
    assert (whole[:40] == run(Games(40, "tetrio", seed=5), steps)).all()
    assert (whole[-1] == run(Games(1, "tetrio", seed=[Games(600, seed=5)[-1].seed]), steps)).all()


def test_games_are_copied_in_and_out():
    game = mk.Game(board=mk.Board.from_text(TSD), queue="TI", seed=1, record=True)
    games = Games.from_games([game, game])
    found = games.placements()
    assert games.place(found.best(found.lines * found.spin)).attack.tolist() == [4, 4]
    games[0].apply(Action.HARD_DROP)
    assert (game.lines, str(games[0].board), games[-1].replay.play().lines) == (0, "XX........", 2)
    games.reset([False, True], seed=[7, 8])
    assert (games[0].lines, snapshot(games[1])) == (2, snapshot(mk.Game(seed=8)))


def test_the_games_of_one_seed_are_well_mixed():
    games = Games(1400, "tetrio", seed=0)
    firsts = np.bincount(games.observe()["pieces"][:, 0])[2:]
    games.receive(np.ones(1400, int))
    games.apply(np.full(1400, Action.HARD_DROP))
    holes = np.bincount(games.observe()["board"][:, 0].argmin(axis=1))
    assert (len(firsts), len(holes)) == (7, 10)
    assert firsts.min() > 150
    assert holes.min() > 100


def test_near_seeds_share_no_game():
    def reset(seed):
        (games := Games(100)).reset(seed=seed)
        return games

    makers = [
        lambda seed: Games(100, seed=seed),
        reset,
        lambda seed: Games(1).take([0] * 100, seed=seed),
        lambda seed: itertools.chain(*batch.Matches(50, seed=seed).players),
    ]
    for make in makers:
        assert len({game.seed for seed in range(-1, 4) for game in make(seed)}) == 500


def test_a_reset_with_no_seed_follows_from_the_last():
    games = Games(2, seed=[0, 1])
    games.reset()
    assert [game.seed for game in games] == [1920026301592832657, 2325460239142246832]
    assert snapshot(games[1]) == snapshot(mk.Game(seed=games[1].seed))


def test_a_game_whose_pieces_lock_without_end_is_over():
    rules = mk.Rules(width=4, pieces="I", timing={"gravity": 0, "lock_delay": 0})
    games = Games(1, rules)
    assert games.apply([WAIT], ms=1).over.all()
    assert pickle.loads(pickle.dumps(games))[0].over


def test_a_copy_or_a_pickle_has_the_same_future():
    games = Games(300, "ultrastack", seed=0, threads=2)
    run(games, 5)
    twins = [copy.copy(games), copy.deepcopy(games), pickle.loads(pickle.dumps(games))]
    expected = run(games, 5)
    assert all((run(twin, 5) == expected).all() for twin in twins)


def test_version_1_batch():
    games = Games(3, "tetrio", seed=[0, 1, 2])
    run(games, 5)
    assert (
        run(pickle.loads((DATA / "version-1" / "batch.pickle").read_bytes())) == run(games)
    ).all()


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
@pytest.mark.filterwarnings("ignore:This process.*is multi-threaded")
def test_a_threaded_batch_works_in_another_process(method):
    games = Games(600, seed=0, threads=2)
    run(games, 1)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert (pool.submit(run, games, 3).result(120) == run(games, 3)).all()


def test_arrays_are_reused_only_when_given():
    games = Games(4, seed=0)
    first, mask = games.observe(), games.mask()
    kept = copy.deepcopy(first)
    games.apply(np.full(8, Action.HARD_DROP, np.uint8)[::2])
    assert (games.observe()["board"] != kept["board"]).any()
    assert (first["board"] == kept["board"]).all()
    assert games.observe(first)["board"] is first["board"]
    assert games.mask(mask) is mask
    assert (first["board"] == games.observe()["board"]).all()
    assert (mask == games.mask()).all()


def features_of(board, piece):
    """Compute the features of a placement the plain way, cell by cell."""
    rules, after = board.rules, filled(board.place(piece))
    columns, top = range(rules.width), max((y + 1 for _, y in after), default=0)
    both = {*filled(board), *piece.cells}
    heights = [max((y + 1 for column, y in after if column == x), default=0) for x in columns]
    holes = [(x, y) for x in columns for y in range(heights[x]) if (x, y) not in after]
    rows = range(max(top, rules.visible_rows))

    def solid(x, y):
        return (x, y) in after or x not in columns or y < 0

    def well(x, y):
        return y in rows and not solid(x, y) and solid(x - 1, y) and solid(x + 1, y)

    ys = [y for _, y in piece.cells]
    return heights, {
        "landing_height": (min(ys) + max(ys)) / 2,
        "eroded_cells": board.lines_cleared(piece)
        * sum(all((x, y) in both for x in columns) for y in ys),
        "row_transitions": sum(
            solid(x, y) != solid(x - 1, y) for y in rows for x in range(rules.width + 1)
        ),
        "column_transitions": sum(
            solid(x, y) != solid(x, y - 1) for x in columns for y in range(rules.height)
        ),
        "holes": len(holes),
        "wells": sum(
            next(n for n in itertools.count() if not well(x, y + n)) for x in columns for y in rows
        ),
        "hole_depth": sum((x, above) in after for x, y in holes for above in range(y, top)),
        "rows_with_holes": len({y for _, y in holes}),
        "bumpiness": sum(abs(a - b) for a, b in itertools.pairwise(heights)),
        "total_height": sum(heights),
        "max_height": top,
    }


@settings(max_examples=settings().max_examples * 2 // 5)
@given(strategies.rules(), strategies.randoms)
def test_placements_and_features_are_those_of_each_board(rules, rng):
    boards = [strategies.random_stack(rng, rules) for _ in range(8)]
    kinds = rng.choices(rng.choices(strategies.kinds_of(rules), k=2), k=8)
    found, names = batch.placements(boards, kinds, threads=2), batch.kinds(rules)
    pieces = [(n, piece) for n, kind in enumerate(kinds) for piece in boards[n].placements(kind)]
    fields = (
        found.index,
        [names[number] for number in found.kind],
        found.x,
        found.y,
        found.rotation,
        found.spin,
    )
    assert list(zip(*fields, strict=True)) == [
        (n, p.kind, p.x, p.y, p.rotation, p.spin) for n, p in pieces
    ]
    assert np.diff(found.starts).tolist() == list(map(mk.Board.count_placements, boards, kinds))
    clearing = np.flatnonzero(found.lines).tolist()[:3]
    for place in clearing + rng.sample(range(len(found)), min(4, len(found))):
        board, piece = boards[pieces[place][0]], pieces[place][1]
        assert (found.boards[place] == batch.to_array(board.place(piece))).all()
        assert found.lines[place] == board.lines_cleared(piece)
        measures = dict(zip(batch.FEATURES, found.features[place], strict=True))
        assert (found.heights[place].tolist(), measures) == features_of(board, piece)
    arrays = np.asfortranarray([batch.to_array(board, colours=True) for board in boards])
    arrays.flags.writeable = False
    again = batch.placements(arrays, [names.index(kind) for kind in kinds], rules, rows=3)
    assert (again.features == found.features).all()
    assert (again.boards == found.boards[:, :3]).all()


def test_best_takes_the_first_of_the_highest_and_skips_boards_with_none():
    blocked = mk.Board.from_text("XXXXXXXXX./" * 24)
    found = batch.placements([blocked, mk.Board(), blocked, mk.Board(), blocked], "O")
    assert found.best(np.minimum(found.x, 2 + found.index)).tolist() == [0, 3 * 40, 0, 5 * 40, 0]
    assert len(batch.placements([], "O").best([])) == 0


@given(strategies.boards())
def test_a_board_goes_to_an_array_and_back(board):
    assert batch.from_array(batch.to_array(board, colours=True), board.rules) == board
    plain = batch.to_array(board)
    assert {(x, y) for y, x in np.argwhere(plain)} == {*filled(board)}
    assert batch.from_array(plain.astype(bool), board.rules).key == board.key


def frozen(array):
    array.flags.writeable = False
    return array


def overlapping(games):
    out = games.observe()
    return out | {"state": out["board"].ravel()[:18].reshape(3, 6)}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda g: g.apply([3, 3, 12]), ValueError, "actions[2] must be from 0 to 11, not 12"),
        (
            lambda g: g.place([0, -1, 10**5]),
            ValueError,
            "actions[1] must be from 0 to 9599, not -1",
        ),
        (lambda g: g.apply([3, 2**70, 3]), ValueError, "actions[1] must be"),
        (
            lambda g: g.apply(np.array([3, 3, 2**64 - 1], np.uint64)),
            ValueError,
            "actions[2] must be",
        ),
        (lambda g: g.apply([3, 3.0, 3]), TypeError, "actions[1] must be an int, not float"),
        (lambda g: g.apply(np.ones(3, bool)), TypeError, "actions[0] must be an int, not bool"),
        (lambda g: g.apply([3, 3]), ValueError, "actions must have the shape (3,), not (2,)"),
        (lambda g: g.apply([3, [3], 3]), ValueError, "actions is not an array"),
        (lambda g: g.apply([3, 3, 3], ms=float("nan")), ValueError, "ms must be from 0 to 1000"),
        (lambda g: g.receive([1, 1, -1]), ValueError, "rows[2] must be from 0"),
        (lambda g: g.reset([1, 0, 1]), TypeError, "where must hold booleans"),
        (lambda g: g.reset(seed=[1, 2, 2**64]), ValueError, "seed[2]: a seed must be"),
        (lambda g: g.reset(seed=itertools.count()), ValueError, "seed must have 3 items"),
        (lambda g: g.reset(seed=2**64), ValueError, "a seed must be"),
        (lambda g: g.observe({}), TypeError, "keys board, pieces, state"),
        (lambda g: g.observe(overlapping(g)), ValueError, "overlap"),
        (lambda g: g.mask(frozen(g.mask())), ValueError, "out is read-only"),
        (lambda g: g.mask(np.asfortranarray(g.mask())), ValueError, "out is strided"),
        (lambda g: g.mask(g.mask()[:2]), ValueError, "out must have the shape (3, 9600)"),
        (lambda g: g.mask(g.mask() * 1.0), TypeError, "out must hold bool"),
        (lambda g: g[3], IndexError, "from 0 to 2"),
        (lambda g: Games(0), ValueError, "count must be from 1"),
        (lambda g: Games(2**50), MemoryError, "games need about"),
        (lambda g: Games(2, seed=[1, None]), TypeError, "seed[1] must be an int"),
        (lambda g: Games.from_games([]), ValueError, "at least one game"),
        (
            lambda g: Games.from_games([g[0], mk.Game("nes")]),
            mk.RulesError,
            "games[1] has other rules",
        ),
        (
            lambda g: batch.placements([mk.Board(), mk.Board("nes")], "T"),
            mk.RulesError,
            "boards[1] has other",
        ),
        (lambda g: batch.placements([mk.Board(), 1], "T"), TypeError, "boards[1] must be a Board"),
        (
            lambda g: batch.placements([mk.Board()] * 3, "TI"),
            ValueError,
            "kinds must have the shape (3,)",
        ),
        (
            lambda g: batch.placements([mk.Board()], [1]),
            ValueError,
            "kinds[0] must be a whole number from 2",
        ),
        (
            lambda g: batch.placements(np.zeros((2, 10, 20)), "T"),
            ValueError,
            "(boards, up to 40 rows, 10)",
        ),
        (
            lambda g: batch.placements(np.broadcast_to(0, (2**40, 20, 10)), "T"),
            MemoryError,
            "cells need",
        ),
        (
            lambda g: batch.from_array(np.eye(10) / 2),
            ValueError,
            "array[0, 0] must be a whole number",
        ),
        (lambda g: batch.from_array([["X"] * 10]), TypeError, "array must hold numbers"),
        (lambda g: g.placements().best([1]), ValueError, "values must have the shape"),
    ],
)
def test_a_mistake_is_named_and_no_game_moves(call, error, message):
    games = Games(3, seed=0)
    before = pickle.dumps(games)
    with pytest.raises(error, match=re.escape(message)):
        call(games)
    assert pickle.dumps(games) == before


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
def test_under_a_cap_on_memory_too_large_a_batch_raises():
    code = """
        import resource
        from minokit.batch import Games
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 300_000_000,) * 2)
        games = Games(40_000)
        for work in [lambda: Games(10**6), games.mask, games.placements]:
            try:
                work()
            except MemoryError:
                print("refused")
    """
    assert python("-c", textwrap.dedent(code)).stdout == "refused\n" * 3
