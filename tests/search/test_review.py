"""The bot's review of a recorded game."""

import pickle
from dataclasses import replace

import pytest

import minokit as mk
import tetrio_files
from helpers import TSD, game_on, tap
from minokit import Action
from minokit.search._review import chance

WELL = "XXXXXXXXX./" * 4


def test_each_piece_has_the_position_that_its_player_chose_from():
    game, positions, locks = mk.Game("tetrio", seed=3, record=True), [], []
    for number in range(30):
        game.receive(number % 7 == 0)
        positions.append(game.position)
        locks.append(game.place(mk.search.suggest(game, nodes=3000)[0]))
    moves = mk.search.review(game.replay, nodes=3000)
    assert [(move.position, move.lock) for move in moves] == [*zip(positions, locks, strict=True)]
    assert {(move.loss, move.best == move.played, move.finesse_fault) for move in moves} == {
        (0, True, False)
    }
    assert pickle.loads(pickle.dumps(moves)) == moves


def test_a_real_time_game_has_a_move_for_each_lock():
    replay = tetrio_files.games(1)[1].replay
    moves, locks = mk.search.review(replay), [event for event in replay.events() if event.lock]
    assert [(move.time, move.played) for move in moves] == [(e.time, e.piece) for e in locks]
    for move in moves:
        assert move.board.key == move.position.board.key
        assert move.best in [move.played, *move.position.placements()]
        assert (move.loss > 0) == (move.best != move.played)
    assert 0 < sum(move.loss > 0 for move in moves) < len(moves)


@pytest.mark.parametrize(("queue", "weights"), [("IOOOOO", {}), ("IOSZLJ", None)])
def test_a_worse_move_loses_more_and_one_that_ends_the_game_loses_most(queue, weights):
    def loss(text, *keys):
        game = game_on(text, queue=queue, record=True)
        for key in [*keys, Action.HARD_DROP]:
            game.apply(key)
        return mk.search.review(game.replay, weights=weights)[0].loss

    assert loss(WELL, Action.ROTATE_CW, Action.DAS_RIGHT) == 0
    assert 0 < loss(WELL, Action.DAS_LEFT) < loss(WELL, Action.DAS_RIGHT) < 100
    assert loss(WELL * 5) == 100


@pytest.mark.parametrize(
    ("keys", "is_fault"),
    [("LEFT", False), ("LEFT LEFT RIGHT", True), ("LEFT RIGHT HOLD LEFT", False)],
)
def test_a_finesse_fault_is_a_press_too_many_since_the_piece_came(keys, is_fault):
    game = mk.Game(queue="OO", record=True)
    for key in [*keys.split(), "HARD_DROP"]:
        tap(game, Action[key])
    assert [move.finesse_fault for move in mk.search.review(game.replay)] == [is_fault]


def test_a_goal_within_reach_does_not_swamp_the_loss():
    def loss(goal):
        game = game_on(WELL, mk.Rules(levels={"line_goal": goal}), queue="IOOOOO", record=True)
        game.apply(Action.HARD_DROP)
        return mk.search.review(game.replay)[0].loss

    assert loss(4) == loss(0) < 100


def test_a_hold_for_a_piece_that_could_not_be_seen_loses_nothing():
    game = mk.Game(mk.Rules(previews=0), queue="OI", record=True)
    game.place(game.placements()[-1])
    assert [move.loss for move in mk.search.review(game.replay)] == [0]


def test_progress_is_told_and_can_stop_it():
    told, replay = [], tetrio_files.games(1)[0].replay
    count = len(mk.search.review(replay, nodes=0, progress=lambda *counts: told.append(counts)))
    assert told == [(done, count) for done in range(1, count + 1)]
    with pytest.raises(ZeroDivisionError):
        mk.search.review(replay, progress=lambda done, _: done / 0)
    with pytest.raises(TypeError, match="replay must be a Replay or a Recording, not Game"):
        mk.search.review(mk.Game())


def played(queue, moves, rules="tetrio", board=""):
    """Return a recorded game of `moves`, each of which is a kind, an x, a y and a rotation."""
    game = game_on(board, rules, queue=queue, seed=0, record=True)
    for kind, *place in map(str.split, moves.split(",")):
        cells = game.board.piece(kind, *map(int, place)).cells
        fitting = [own for own in game.placements() if (own.kind, own.cells) == (kind, cells)]
        game.place(max(fitting, key=lambda piece: piece.spin))
    return game


def mistakes(replay, **options):
    moves = mk.search.review(replay, **options)
    return [number for number, move in enumerate(moves, 1) if move.is_mistake]


DT_CANNON = "O 0 0 0, T 5 0 0, I 4 3 1, J 8 0 0, Z 3 1 1, S 7 2 1, L 9 2 3, O 3 3 0, Z 3 5 0, "
DT_CANNON += "L 8 4 0, I 5 2 1, J 0 3 1, S 8 5 0"
PERFECT_CLEAR_OPENER = "I -1 1 1, J 2 0 0, O 2 1 0, L 2 3 2, Z 7 0 0, T 9 1 3, S 8 2 0"


@pytest.mark.parametrize("rules", ["tetrio", "guideline", "jstris"])
@pytest.mark.parametrize("goal", ["versus", "score"])
def test_a_dt_cannon_has_no_mistake(rules, goal):
    game = played("ZOTIJLSLOZSIJTT", DT_CANNON + ", T 2 2 2, T 2 1 3", rules)
    assert [move.lock.lines for move in game.replay.moves() if move.lock.spin][-2:] == [2, 3]
    assert {move.loss for move in mk.search.review(game.replay, goal=goal)} == {0}


def test_the_same_shape_is_a_mistake_if_no_spin_comes_of_it():
    assert 9 in mistakes(played("ZOTIJLSLOZSIJTT", DT_CANNON).replay, goal="score")


@pytest.mark.parametrize("rules", ["tetrio", "guideline"])
@pytest.mark.parametrize("is_finished", [True, False])
def test_a_perfect_clear_opener_has_no_mistake(rules, is_finished):
    game = played("IJOLZTSTIJL", PERFECT_CLEAR_OPENER, rules)
    for piece in mk.search.perfect_clear(game.board, "TIJL") if is_finished else []:
        game.place(piece)
    assert (game.last_lock.perfect_clear, mistakes(game.replay)) == (is_finished, [])


@pytest.mark.parametrize(
    ("board", "queue", "move", "reason"),
    [
        ("IIIIIIIII./" * 4, "IOOOOO", "I 1 3 0", "Passes up a perfect clear."),
        ("II......../" + "XXXXXXXXX./" * 4, "OISZLJ", "O 8 4 0", "Covers the garbage's hole."),
        (TSD.replace("X", "I"), "TOSZLJ", "T 7 2 0", "Passes up a T-spin double."),
        ("I.I.IIII../" * 1, "OJLTSZ", "O 0 1 0", "Covers 1 empty cell."),
        ("IIIIIIIII./" * 20, "IOOOOO", "I 4 19 0", "Tops out."),
    ],
)
def test_a_reason_says_what_the_move_gave_up(board, queue, move, reason):
    (found,) = mk.search.review(played(queue, move, "guideline", board).replay)
    assert (found.reason, found.line[0]) == (reason, found.best)
    position = found.position
    for piece in found.line:
        position = position.play(piece)


def test_breaking_a_chain_is_named():
    board = mk.Board.from_text("IIIIII..../" + "IIIIIIIII./" * 3, "tetrio-s1")
    start = mk.Position(board, "JLITOS", back_to_back=6)
    game = mk.Game.from_position(start, seed=0, record=True)
    game.place(next(piece for piece in game.placements() if board.lines_cleared(piece)))
    assert mk.search.review(game.replay)[0].reason == "Breaks the back-to-back chain at ×5."


def test_a_piece_that_locks_with_no_key_is_no_mistake():
    game = game_on(WELL, queue="IOOOOO", record=True)
    while not game.pieces:
        game.advance(1000)
    (move,) = mk.search.review(game.replay)
    assert (move.keys, move.lock.lines, move.loss, move.is_mistake) == ((), 0, 0, False)


def test_no_move_is_a_mistake_where_every_move_loses():
    game = game_on("XXXX.XXXX./.XXXXXXXXX/" * 10, queue="OOOOOO", record=True)
    game.receive(8)
    game.apply(Action.HARD_DROP)
    assert (game.over, mistakes(game.replay)) == (True, [])


def test_a_sprint_is_judged_by_time_and_keys():
    game = mk.Game(queue="OOOOO", record=True)
    for ms, keys in [(200, "LEFT"), (200, ""), (1200, "LEFT RIGHT RIGHT"), (200, ""), (300, "")]:
        game.advance(ms)
        for key in [*keys.split(), "HARD_DROP"]:
            game.press(Action[key]), game.release(Action[key])
    moves = mk.search.review(game.replay, goal="sprint")
    assert [move.loss for move in moves] == pytest.approx([0, 0, 1, 0, 0.1])
    assert [move.reason for move in moves if move.is_mistake] == [
        "Took 1.20 s, where 0.20 s is usual, with left, right, right in place of right."
    ]


@pytest.fixture
def game(tmp_path):
    return mk.load(tetrio_files.saved(tetrio_files.match(), tmp_path / "match.ttrm"))[1]


def test_a_recordings_mode_chooses_the_goal(game):
    for mode, goal in [("score", "score"), ("cheese", "dig"), ("sprint", "sprint")]:
        own = mk.search.review(replace(game, mode=mode), nodes=500)[:30]
        assert own == mk.search.review(game.replay, goal=goal, nodes=500)[:30]
        assert own != mk.search.review(game.replay, nodes=500)[:30]


def test_cheese_that_takes_a_piece_more_to_finish_loses_half_a_row():
    rules = mk.Rules(garbage={"cheese": 1})
    game = mk.Game(rules, queue="IIIIII", seed=0, record=True)
    hole = game.board.heights.index(0)
    game.place(next(own for own in game.placements() if hole not in dict(own.cells)))
    (move,) = mk.search.review(game.replay)
    assert (move.loss, move.is_mistake, len(move.line)) == (0.5, True, 1)


def test_a_match_has_chances_and_any_number_of_threads_gives_the_same(game):
    moves = mk.search.review(game, nodes=2000)
    assert moves == mk.search.review(game, nodes=2000, threads=2)
    assert moves[0].chance == pytest.approx(0.5, abs=0.1)
    for move in moves:
        assert 0 <= move.chance_lost < move.chance < 1
        assert (move.chance_lost > 0) == (move.loss > 0)
    assert {move.chance for move in mk.search.review(game.replay, nodes=0)} == {None}


def test_the_chance_falls_with_height_garbage_and_holes_and_rises_for_the_opponent():
    def position(text, **options):
        return mk.Position(mk.Board.from_text(text, "tetrio"), "IOTSZL", **options)

    messy = "XXXX.XXXXX/.XXXXXXXXX/"
    worse = [position(""), position(messy * 4), position(messy * 8)]
    worse.append(position(messy * 8, incoming=8))
    odds = [chance.log_odds(own, worse[0]) for own in worse]
    assert (odds[0], odds) == (0, sorted(set(odds), reverse=True))
    assert chance.of(odds[-1]) == pytest.approx(1 - chance.of(chance.log_odds(worse[0], worse[-1])))
    assert chance.of(odds[-1]) < 0.1


def test_a_notebook_draws_lists_of_moves_and_pages():
    replay = played("IJOLZTS", PERFECT_CLEAR_OPENER).replay
    pages = mk.fumen.from_game(replay)
    lists = [replay.moves(), mk.search.review(replay, nodes=0), pages]
    for found in [*lists, mk.fumen.decode(mk.fumen.encode(pages), "tetrio")]:
        assert "7 in the list" in found._repr_svg_()
        assert found[0]._repr_svg_().startswith("<svg ")
        assert type(pickle.loads(pickle.dumps(found))) is list
    pages.append("not a page")
    assert pages._repr_svg_() is None


def test_an_opener_that_the_opponents_defeat_cuts_short_has_no_loss(game):
    replay = played("ZOTIJLSLOZSIJTT", DT_CANNON).replay
    for source, has_loss in [(replay, True), (replace(game, replay=replay), False)]:
        assert any(move.loss for move in mk.search.review(source)[-10:]) == has_loss
