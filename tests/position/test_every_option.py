"""Under any rules, a board, a position, a game and a batch all play a move alike."""

import pickle
import tomllib

from hypothesis import given, settings
from hypothesis import strategies as st

import every_option
import minokit as mk
import strategies
from minokit import batch

COUNTS = ["lines", "attack", "sent", "combo", "back_to_back"]
ATTACKS = st.none() | st.tuples(st.integers(1, 4), st.none() | st.integers(0, 3))


def test_the_strategy_draws_every_option():
    def keys(table):
        return {key: set(part) if isinstance(part, dict) else None for key, part in table.items()}

    written = tomllib.loads(mk.Rules().to_toml())
    del written["version"]
    assert keys(every_option.OPTIONS) == keys(written) | {"kinds": {"A1"}, "kicks": {"own"}}


def with_unknown_holes_filled(game, child):
    """Return the rows of `game`, with each hole filled that the position `child` cannot know."""
    full, known = 2**game.rules.width - 1, child.board.rows
    return tuple(
        full if y < child.unknown_rows and known[y] == full else row
        for y, row in enumerate(game.board.rows)
    )


def check_placements(game, games):
    """Return the placements of `game`, and the entry of each that the batch has an action for."""
    position, board = game.position, game.board
    placements = game.placements()
    assert position.placements() == placements
    own = [piece for piece in placements if piece.kind == game.piece.kind]
    assert own == game.placements(hold=False) == board.placements(game.piece)
    listed = [games.piece_of(0, action) for action in games.placements(rows=0).action]
    if games.action_shape[4] > 1:
        assert listed == placements
    else:
        # Where an action has no row, it stands for the highest placement in its column.
        ordered = sorted(placements, key=lambda piece: (piece.y, -piece.spin))
        assert set(listed) == {*{(p.kind, p.rotation, p.x): p for p in ordered}.values()}
    return placements, {piece: row for row, piece in enumerate(listed)}


def check_move(game, piece, child):
    """Return the game after `piece`, which must agree with the position `child` and the board."""
    after, limit = game.copy(), game.rules.score["limit"]
    lock, placed = after.place(piece), game.board.place(piece)
    assert [getattr(child.last_lock, name) for name in COUNTS] == [
        getattr(lock, name) for name in COUNTS
    ]
    # A position has no score, so the limit on that is the game's alone.
    score = game.score + child.last_lock.score
    assert after.score == game.score + lock.score == (min(score, limit) if limit else score)
    assert (after.attack, after.sent) == (game.attack + lock.attack, child.sent)
    assert (after.pieces, after.lines, after.level) == (child.pieces, child.lines, child.level)
    assert (after.incoming, after.surge) == (child.incoming, child.surge)
    assert game.board.lines_cleared(piece) == lock.lines
    assert child.board.rows == with_unknown_holes_filled(after, child)
    if not game.incoming or (lock.lines and not game.rules.garbage["cheese"]):
        assert placed == after.board
    if child.queue and not child.unknown_rows:
        assert child.over == after.over
        assert after.over or after.position.replace(queue=child.queue, bag=child.bag) == child
    return after


@settings(max_examples=settings().max_examples * 5)
@given(every_option.boards(), strategies.seeds, st.data())
def test_every_route_gives_the_same_move(board, seed, data):
    game = mk.Game(board=board, seed=seed)
    for _ in range(4):
        if attack := data.draw(ATTACKS, label="attack"):
            game.receive(*attack)
        if game.over:
            return
        games = batch.Games.from_games([game])
        (placements, rows), found = check_placements(game, games), games.placements()
        for piece, child in zip(placements, game.position.children(), strict=True):
            after = check_move(game, piece, child)
            if (row := rows.get(piece)) is not None:
                told = [getattr(found, name)[row] for name in [*COUNTS, "score", "over"]]
                lock = after.last_lock
                assert told == [*(getattr(lock, name) for name in COUNTS), lock.score, child.over]
                assert (found.boards[row] == batch.to_array(game.board.place(piece))).all()
        # The moves that clear most come first, since the rules differ most in what follows a clear.
        ranked = sorted(rows, key=lambda piece: -game.board.lines_cleared(piece) - piece.spin)
        piece = data.draw(st.sampled_from(ranked[:4]), label="piece")
        step, lock = games.place([games.action_of(0, piece)]), game.place(piece)
        assert (step.lines[0], step.attack[0], step.score[0]) == (
            lock.lines,
            lock.attack,
            lock.score,
        )
        assert (games[0].board, games[0].position) == (game.board, game.position)


@settings(max_examples=settings().max_examples * 3)
@given(every_option.boards(), strategies.randoms)
def test_time_passes_in_a_batch_as_in_a_game(board, rng):
    game = mk.Game(board=board, seed=0)
    game.receive(rng.choice([0, 2]))
    if rng.random() < 0.2:
        game.press(rng.choice([mk.Action.LEFT, mk.Action.SOFT_DROP]))
    games = batch.Games.from_games([game])
    for _ in range(30):
        action, ms = rng.choice([batch.WAIT, *mk.Action]), rng.choice([1000 / 60, 20, 100])
        games.apply([action], ms=ms)
        if action != batch.WAIT:
            game.apply(action)
        game.advance(ms)
        assert pickle.dumps(games[0]) == pickle.dumps(game)
        fresh = batch.Games.from_games([game]).observe()
        assert all((array == fresh[key]).all() for key, array in games.observe().items())
