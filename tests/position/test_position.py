"""Making a position, reading it back, and playing it."""

import copy
import itertools
import pickle
import re
import sys

import pytest

import minokit as mk
from helpers import DATA, FIRST_TETRIO, TSD, game_on
from minokit import Action, IllegalMoveError, ParseError, Position

BOARD = mk.Board.from_text(TSD)
EVERYTHING = {
    "held": "L",
    "can_hold": False,
    "combo": 2,
    "back_to_back": 3,
    "bag": ("Z", "J"),
    "piece": mk.Board("tetrio").piece("T", 4, 2),
    "pieces": 9,
    "sent": 4,
    "lines": 12,
    "level": 7,
    "combo_surplus": 1,
    "time": 200_000.5,
    "unknown_rows": 1,
    "over": False,
}
SAMPLE_RULES = FIRST_TETRIO.replace(attack={"perfect_clear_rounds_down": True})


def sample(rules="tetrio"):
    board = mk.Board.from_text("XXXXXXXXX./........../........../JJJ..XXXX./XXXXXXXXXX", rules)
    return Position(board, "TIOS", incoming=[2, (3, 9)], **EVERYTHING)


def test_its_arguments_read_back():
    position = sample()
    assert {name: getattr(position, name) for name in EVERYTHING} == EVERYTHING
    assert (position.queue, position.rules) == ((*"TIOS",), mk.Rules("tetrio"))
    assert (position.incoming, position.attacks) == (5, ((2, None), (3, 9)))
    assert (position.board.rows[1], position.last_lock) == (0b0111100111, None)
    assert Position(BOARD, "T", lines=25).level == 3


@pytest.mark.parametrize("position", [sample(), *sample().children()[:2], Position(BOARD, "")])
def test_it_is_a_value(position):
    stored = pickle.loads(pickle.dumps(position))
    for twin in stored, position.replace(), eval(repr(position), vars(mk)), copy.deepcopy(position):
        assert (twin, hash(twin), repr(twin)) == (position, hash(position), repr(position))
    assert stored.last_lock == position.last_lock
    with pytest.raises(AttributeError):
        position.combo = 1


def test_the_version_2_samples_open_and_go_on():
    position, game, games = pickle.loads((DATA / "version-2" / "values.pickle").read_bytes())
    expected = sample(SAMPLE_RULES).children()[0]
    assert (repr(position), position.last_lock) == (repr(expected), expected.last_lock)
    for stored in game, games[0], mk.Replay.load(DATA / "version-2" / "replay.json").play():
        twin = sample_game()
        stored.advance(0)
        assert (stored.position, stored.board) == (twin.position, twin.board)
        assert stored.copy(3).advance(1e6) == twin.copy(3).advance(1e6)
        assert stored.advance(1e6) == twin.advance(1e6)


def sample_game():
    # In version 2, the attacks of a starting position waited for the rules' delay.
    start = sample(SAMPLE_RULES).replace(incoming=[(2, None, 1000 / 3), (3, 9, 1000 / 3)])
    game = mk.Game.from_position(start, seed=2**64 - 1, record=True)
    game.press(Action.LEFT)
    game.advance(50)
    return game


@pytest.mark.parametrize(
    "change",
    [
        {"queue": "TIOZ"},
        {"queue": "TIO"},
        {"held": None},
        {"can_hold": True},
        {"combo": 1},
        {"back_to_back": 1},
        {"incoming": 5},
        {"incoming": [2, (3, 8)]},
        {"bag": None},
        {"piece": None},
        {"pieces": 14},
        {"sent": 0},
        {"time": 300_000},
        {"unknown_rows": 0},
        {"over": True},
        {"board": sample().board.replace(dict.fromkeys([(x, 4) for x in range(9)], "T"))},
    ],
    ids=lambda change: next(iter(change)),
)
def test_all_that_an_outcome_depends_on_tells_two_apart(change):
    assert sample().replace(**change) != sample()


def test_what_no_outcome_depends_on_does_not():
    position = Position(BOARD, "TI", bag="SZ")
    coloured = BOARD.replace({(0, 0): "J"})
    twin = Position(coloured, "TI", bag={"Z", "S"}, pieces=50, sent=9, lines=30, time=1e6)
    assert len({position, twin, position.replace(bag="ZS", incoming=[0])}) == 1


def test_transpositions_meet():
    start = Position(mk.Board(), "OOT", can_hold=False)
    left, right = (mk.Board().piece("O", x, 0) for x in (0, 8))
    one, other = start.play(left).play(right), start.play(right).play(left)
    assert (one, hash(one)) == (other, hash(other))
    assert one.last_lock != other.last_lock


def kinds(position):
    return "".join(dict.fromkeys(piece.kind for piece in position.placements()))


def test_hold_needs_a_known_piece_and_no_piece_is_invented():
    assert kinds(Position(BOARD, "TI")) == "TI"
    assert kinds(Position(BOARD, "TI", held="L")) == "TL"
    assert kinds(Position(BOARD, "T")) == kinds(Position(BOARD, "TI", can_hold=False)) == "T"
    assert kinds(Position(mk.Board("nes"), "TI")) == "T"
    last = Position(BOARD, "TI").children()[-1]
    assert (last.queue, last.held, last.can_hold, last.over) == ((), "T", True, False)
    assert last.placements() == last.children() == mk.search.analyse(last) == []
    assert mk.Game.from_position(last).piece


def test_a_blocked_piece_ends_the_game_and_stays_in_the_queue():
    tower = mk.Board.from_rows([0b110000] * 19)
    position = Position(tower, "OT").play(tower.piece("O", 4, 19))
    assert (position.over, position.queue, position.placements()) == (True, ("T",), [])
    assert Position(position.board, "T") == position
    assert mk.Game.from_position(position).over
    with pytest.raises(IllegalMoveError, match="the game is over"):
        position.play(tower.piece("T", 1, 0))


def test_a_games_position_follows_its_piece_only_where_that_changes_its_moves():
    game = mk.Game(board=mk.Board.from_rows([0b110000] * 10), queue="O")
    start = game.position
    game.apply(Action.DAS_LEFT)
    assert (game.position, start.piece) == (start, None)
    game.apply(Action.SONIC_DROP)
    assert (game.position.piece, game.position.placements()) == (game.piece, game.placements())


def test_a_game_has_no_position_between_pieces():
    game = mk.Game(mk.Rules(timing={"entry_delay": 100}))
    game.press(Action.HARD_DROP)
    assert (game.position, mk.search.suggest(game)) == (None, [])
    game.advance(100)
    assert game.position.last_lock == game.last_lock


def test_a_move_that_another_engine_judged_need_only_fit():
    position, floating = Position(BOARD, "TI"), BOARD.piece("T", 5, 9, spin=mk.Spin.MINI)
    assert position.play_unchecked(floating).last_lock.piece == floating
    with pytest.raises(IllegalMoveError, match="no inputs lock it there"):
        position.play(floating)
    with pytest.raises(IllegalMoveError, match="only T or I can be played"):
        position.play_unchecked(BOARD.spawn("O"))


@pytest.mark.parametrize(
    ("text", "given", "left"),
    [("", {}, 1), ("XXXXXX....", {}, 2), ("XXXXXX....", {"pieces": 3}, 1)],
)
def test_only_an_empty_board_is_taken_to_be_in_the_opener(text, given, left):
    attack = {
        "clears": [0, 1],
        "perfect_clear": 0,
        "garbage_bonus": 0,
        "perfect_clear_bonus": False,
    }
    rules = mk.Rules("tetrio", attack=attack, width=10 if text else 4)
    position = Position(mk.Board.from_text(text, rules), "I", incoming=3, **given)
    (after,) = {child for child in position.children() if child.last_lock.lines}
    assert (after.last_lock.attack, after.incoming) == (1, left)


def test_it_measures_and_mirrors_as_a_board_does():
    position = sample()
    board, mirrored = position.board, position.mirror()
    assert (position.heights, position.holes) == (board.heights, board.holes)
    assert mirrored.board.rows == board.mirror().rows
    assert (mirrored.queue, mirrored.held, set(mirrored.bag)) == (tuple("TIOZ"), "J", {"L", "S"})
    assert (mirrored.attacks, mirrored.piece.x) == (((2, None), (3, 0)), 5)
    assert mirrored.mirror() == position


@pytest.mark.parametrize(("chain", "surge"), [(0, 0), (4, 0), (5, 4), (9, 8)])
def test_its_surge_is_what_breaking_the_chain_sends(chain, surge):
    board = mk.Board.from_text("T........./XXXXXX....", "tetrio")
    position = Position(board, "I", back_to_back=chain)
    assert position.surge == mk.Game.from_position(position).surge == surge
    assert max(child.last_lock.attack for child in position.children()) == surge


def test_it_is_small_and_draws_itself():
    position = game_on(TSD, held="L").position
    assert sys.getsizeof(position) < 400
    assert (position._repr_svg_(), str(position)) == (mk.draw.svg(position), TSD.replace("/", "\n"))


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"board": TSD}, TypeError, "board must be a Board"),
        ({"queue": "TQ"}, ParseError, 'piece 2 of the queue: unknown kind "Q"'),
        ({"queue": ["T", "Q"]}, ValueError, 'piece 2 of the queue: unknown kind "Q"'),
        ({"held": "Q"}, ValueError, 'held: unknown kind "Q"'),
        ({"can_hold": "no"}, TypeError, "can_hold must be a bool, not str"),
        *(
            ({name: -1}, ValueError, f"{name} must be from 0 to")
            for name in [
                "combo",
                "back_to_back",
                "incoming",
                "pieces",
                "sent",
                "lines",
                "level",
                "combo_surplus",
            ]
        ),
        ({"time": -1}, ValueError, "time must be from 0"),
        ({"incoming": "4"}, TypeError, "incoming must be an int, not str"),
        ({"incoming": [1, -2]}, ValueError, "incoming[1] must be from 0"),
        (
            {"incoming": [(1, 10)]},
            ValueError,
            "the hole of incoming[0] must be from 0 to 9, not 10",
        ),
        (
            {"incoming": [(1, -1)]},
            ValueError,
            "the hole of incoming[0] must be from 0 to 9, not -1",
        ),
        ({"incoming": [(1, 2, 3, 4)]}, TypeError, "incoming[0] must be a number of rows, a pair"),
        ({"incoming": itertools.repeat(1)}, ValueError, "incoming must end within"),
        ({"bag": "Q"}, ValueError, 'bag: unknown kind "Q"'),
        ({"bag": "SS"}, ValueError, "bag: it has 2 of S, and a full bag has 1"),
        ({"bag": ["I3"]}, ValueError, "bag: it has 1 of I3, and a full bag has 0"),
        (
            {"board": mk.Board("nes"), "bag": "S"},
            ValueError,
            "bag: the nes randomizer deals no bags",
        ),
        ({"piece": BOARD.spawn("O")}, ValueError, "piece: the queue must start with its kind, O"),
        ({"piece": mk.Board().piece("T", 1, 0)}, IllegalMoveError, "(0, 0) is filled"),
        ({"unknown_rows": 4}, ValueError, "unknown_rows: must be at most the stack's 3, not 4"),
    ],
)
def test_a_mistake_names_its_argument(changes, error, message):
    with pytest.raises(error, match=re.escape(message)):
        Position(BOARD, "TI").replace(**changes)
