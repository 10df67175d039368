"""What minokit promises of every board and every game. Each test's name is a promise."""

import copy
import pickle
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import filled, follow, outcome, snapshot
from minokit import Action
from strategies import (
    MOVES,
    any_boards,
    boards,
    calls,
    games,
    kinds_of,
    play,
    randoms,
    wander,
)


@given(any_boards, randoms)
def test_a_lock_conserves_cells(board, rng):
    for piece in board.placements(rng.choice(board.rules.pieces)):
        before = Counter(filled(board).values()) + Counter({piece.kind: len(piece.cells)})
        after = Counter(filled(board.place(piece)).values())
        assert after <= before
        assert (before - after).total() == board.lines_cleared(piece) * board.rules.width


@given(games(), calls)
def test_a_game_conserves_cells(game, calls):
    width, added = game.rules.width, 0
    for call in calls:
        if call[0] in ("receive", "announce", "confirm", "add_garbage", "add_solid_rows"):
            continue
        last_board = game.board
        for result in play(game, [call]):
            if isinstance(result, list):
                added += sum(len(event.piece.cells) for event in result if event.lock)
            elif game.board != last_board:
                added += len(game.last_lock.piece.cells)
        assert len(filled(game.board)) == added - game.lines * width


@given(games(), calls)
def test_the_falling_piece_never_overlaps(game, calls):
    for call in calls:
        play(game, [call])
        for piece in filter(None, [game.piece, game.ghost]):
            assert all(game.board[cell] is None for cell in piece.cells)


@given(strategies.rules(width=12, height=30, spawn_row=20), randoms)
def test_four_unkicked_quarter_turns_change_nothing(rules, rng):
    board = mk.Board(rules)
    for kind in kinds_of(rules):
        piece = board.piece(kind, rng.randint(3, 8), rng.randint(3, 26), rng.randrange(4))
        assert follow(board, piece, [Action.ROTATE_CW] * 4) == piece
        assert follow(board, piece, [Action.ROTATE_CCW] * 4) == piece


@given(randoms)
def test_mirrored_boards_give_mirrored_placements(rng):
    # These kick tables are symmetric, except for I under srs and for L3. The 180° tables that kick
    # to one side are not symmetric, so they are left out.
    system = rng.choice(["srs", "srs+", "dtet"])
    half_turn = rng.choice(["none", "no-kick", "jstris"])
    rules = strategies.random_rules(rng, rotation=system, half_turn=half_turn)
    board, last = strategies.random_stack(rng, rules), rules.width - 1
    mirror = mk.Board(rules).replace({(last - x, y): "X" for x, y in filled(board)})
    for kind, twin in zip("JLSZTOI", "LJZSTOI", strict=True):
        start = board.spawn(kind)
        if not start or (kind, system) == ("I", "srs"):
            continue
        # The centre of an even-sized box is rounded down, which is to the left on both boards.
        twin_start = mirror.piece(twin, last - start.x - (kind in "IO"), start.y)
        assert {outcome(piece) for piece in mirror.placements(twin_start)} == {
            (tuple(sorted((last - x, y) for x, y in piece.cells)), piece.spin.name)
            for piece in board.placements(start)
        }


@given(any_boards, randoms)
def test_each_placement_has_a_path(board, rng):
    start = wander(board, rng)
    for placement in board.placements(start):
        path = board.path(placement, start=start)
        assert path.index(Action.HARD_DROP) == len(path) - 1
        assert outcome(follow(board, start, path)) == outcome(placement)


@given(boards(width=6), randoms)
def test_no_list_of_inputs_is_shorter_than_the_path(board, rng):
    start, moves = wander(board, rng), rng.sample(MOVES, rng.randint(2, 9))
    fewest, seen, frontier, inputs = {}, {start}, {start}, 1
    while frontier:
        for piece in frontier:
            fewest.setdefault(outcome(follow(board, piece, [Action.HARD_DROP])), inputs)
        frontier = (
            {board.move(piece, action) for piece in frontier for action in moves} - seen - {None}
        )
        seen |= frontier
        inputs += 1
    for placement in board.placements(start):
        try:
            path = board.path(placement, start=start, actions=moves)
        except mk.IllegalMoveError:
            path = []
        assert len(path) == fewest.get(outcome(placement), 0)
        assert set(path[:-1]) <= set(moves)


@given(any_boards, randoms)
def test_each_reachable_lock_is_a_placement(board, rng):
    locked = follow(board, wander(board, rng), [Action.HARD_DROP])
    assert outcome(locked) in map(outcome, board.placements(locked.kind))


@given(any_boards, randoms)
def test_placements_are_distinct_and_sorted(board, rng):
    placements = board.placements(wander(board, rng))
    assert len(set(map(outcome, placements))) == len(placements)
    assert placements == sorted(placements, key=lambda p: (p.spin, p.rotation, p.x, p.y))


@given(games(), calls, randoms)
def test_any_slicing_of_time_gives_the_same_game(game, calls, rng):
    sliced = game.copy()
    for call in calls:
        whole = play(game, [call])
        if call[0] != "advance":
            assert play(sliced, [call]) == whole
            continue
        cuts = sorted(rng.randint(0, int(call[1] * 64)) / 64 for _ in range(rng.randint(1, 6)))
        slices = [end - start for start, end in zip([0, *cuts], [*cuts, call[1]], strict=True)]
        assert [[event for ms in slices for event in sliced.advance(ms)]] == whole
        assert snapshot(sliced) == snapshot(game)


@given(games(), calls, calls)
def test_copies_pickles_and_replays_have_the_same_future(game, past, future):
    play(game, past)
    twins = [
        game.copy(),
        copy.copy(game),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
        mk.Replay.from_json(game.replay.to_json()).play(),
    ]
    now, results = snapshot(game), play(game, future)
    for twin in twins:
        assert snapshot(twin) == now
        assert play(twin, future) == results
        assert snapshot(twin) == snapshot(game)
        assert twin.replay == game.replay


@given(games(), st.lists(st.integers(1, 8), max_size=20))
def test_garbage_never_changes_the_pieces_dealt(game, attacks):
    quiet = game.copy()
    for rows in attacks:
        game.receive(rows)
        game.apply(Action.HARD_DROP)
        quiet.apply(Action.HARD_DROP)
        assert game.over or quiet.over or game.queue == quiet.queue


@given(any_boards)
def test_rules_read_back_equal(board):
    rules = board.rules
    options = {name: getattr(rules, name) for name in dir(rules) if name[0] != "_"}
    options = {name: value for name, value in options.items() if not callable(value)}
    for twin in [
        mk.Rules.from_toml(rules.to_toml()),
        pickle.loads(pickle.dumps(rules)),
        eval(repr(rules), vars(mk).copy()),
        mk.Rules("tgm", **options),
    ]:
        assert twin == rules
        assert hash(twin) == hash(rules)


@given(any_boards, randoms)
def test_boards_and_pieces_read_back_equal(board, rng):
    piece = wander(board, rng)
    board = board.place(piece)
    for twin in [
        mk.Board.from_text(str(board), board.rules),
        pickle.loads(pickle.dumps(board)),
        eval(repr(board), vars(mk).copy()),
    ]:
        assert (twin, hash(twin), twin.key) == (board, hash(board), board.key)
    assert {pickle.loads(pickle.dumps(piece))} == {piece}
