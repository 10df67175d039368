"""The public names, and how the values behave as Python objects."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import minokit as mk
from helpers import TSD, game_on, snapshot
from minokit import Action, Rotation, Spin


def test_the_public_names():
    assert all(getattr(mk, name) for name in mk._MODULES)
    public = [name for name in dir(mk) if name[0] != "_" and name not in ("demo", "gym")]
    assert public == sorted([*mk.__all__, *mk._MODULES])
    assert all(getattr(mk, name).__module__ == "minokit" for name in mk.__all__)


def test_every_public_name_has_a_docstring():
    modules = [mk, *(getattr(mk, name) for name in mk._MODULES)]
    for module, name in [(own, name) for own in modules for name in own.__all__]:
        owner = getattr(module, name)
        assert owner.__doc__ or name.isupper(), name
        if isinstance(owner, type) and not issubclass(owner, int | Exception):
            assert all(
                getattr(owner, member).__doc__ for member in vars(owner) if member[0] != "_"
            ), name


def test_enums():
    assert " ".join(map(str, Action)) == (
        "LEFT RIGHT SOFT_DROP HARD_DROP ROTATE_CW ROTATE_CCW ROTATE_180 "
        "HOLD DAS_LEFT DAS_RIGHT SONIC_DROP"
    )
    assert " ".join(map(str, [*Rotation, *Spin])) == "SPAWN RIGHT REVERSE LEFT NONE MINI FULL"
    for enum in (Action, Rotation, Spin):
        assert list(enum) == list(range(len(enum)))
        assert all(pickle.loads(pickle.dumps(member)) is enum[member.name] for member in enum)
    assert f"{Spin.FULL} {Spin.MINI:>5} {Spin.FULL:02d}" == "FULL  MINI 02"


def test_a_piece():
    piece = mk.Board().piece("I", 4, 7, 1, spin=2)
    assert (piece.kind, piece.x, piece.y) == ("I", 4, 7)
    assert piece.rotation is Rotation.RIGHT
    assert piece.spin is Spin.FULL
    assert piece.cells == ((5, 6), (5, 7), (5, 8), (5, 9))
    assert piece != mk.Board().piece("I", 4, 7, 1)
    assert piece != mk.Board().piece("I", 5, 7, 3, spin=2)
    assert {piece} == {mk.Board("nes").piece("I", 4, 7, 1, spin=2)}
    with pytest.raises(AttributeError):
        piece.x = 0


def test_a_piece_is_judged_as_not_turned():
    assert mk.Board.from_text(TSD).piece("T", 2, 1, 2).spin == Spin.NONE
    assert mk.Board.from_text(TSD, mk.Rules(spin="immobile")).piece("T", 2, 1, 2).spin == Spin.FULL


def test_a_board_compares_by_rules_and_colour_and_its_key_by_occupancy():
    grey, coloured = mk.Board.from_text("XX........"), mk.Board.from_text("T3........")
    assert (coloured[0, 0], coloured[1, 0], coloured[2, 0], grey[0, 0]) == ("T", "I3", None, "X")
    assert grey != coloured
    assert grey != grey.replace(rules="jstris")
    assert isinstance(grey.key, bytes)
    assert grey.key == coloured.key == grey.replace(rules="jstris").key != mk.Board().key
    assert coloured.replace({(0, 0): "X", (1, 0): "X", (9, 39): None}) == grey


def test_text_may_be_indented_and_in_either_case():
    text = "\ufeff\r\n  xx........\r\n\tX...XXXXXX  \r\n\r\n  XX.XXXXXXX\r\n"
    assert mk.Board.from_text(text) == mk.Board.from_text(TSD)


def test_full_rows_stay_until_the_next_lock():
    board = mk.Board.from_text("XXXXXXXXXX")
    floating = board.piece("O", 0, 5)
    assert (str(board), board.lines_cleared(floating)) == ("XXXXXXXXXX", 1)
    assert board.place(floating) == mk.Board().place(mk.Board().piece("O", 0, 4))


def test_replace_can_change_cells_and_rules_at_once():
    narrow = mk.Board.from_text("3........X").replace(
        {(9, 0): None, (0, 0): "T"}, rules=mk.Rules("nes", width=4)
    )
    assert str(narrow) == "T..."


def test_a_blocked_spawn_has_no_placements():
    board = mk.Board().replace({(4, 20): "X"})
    assert (board.spawn("T"), board.placements("T"), board.perft("T"), board.perft("")) == (
        None,
        [],
        0,
        1,
    )
    assert mk.Game(board=board).over


def test_a_queue_is_a_string_or_a_sequence():
    board = mk.Board()
    assert board.perft("TIL3") == board.perft(["T", "I", "L3"]) == board.perft("t, i, l3")
    assert mk.Game(queue=iter(["L3", "I3"])).queue[0] == "I3"


def test_hold_works_once_for_each_piece():
    game = mk.Game(queue="TIO", held="S")
    assert {piece.kind for piece in game.placements()} == {"T", "S"}
    assert {piece.kind for piece in game.placements(hold=False)} == {"T"}
    assert game.place(game.placements()[-1]).piece.kind == "S"
    assert (game.held, game.piece.kind, game.can_hold) == ("T", "I", True)
    assert (game.apply(Action.HOLD), game.apply(Action.HOLD)) == (True, False)
    assert (game.held, game.piece.kind, game.can_hold) == ("I", "T", False)


def test_place_takes_any_rotation_that_covers_the_cells():
    game = mk.Game(queue="I")
    piece = game.board.piece("I", 1, 0, Rotation.REVERSE)
    assert game.place(piece).piece == piece


def test_placements_start_where_the_piece_is_now():
    game = game_on("....X...../" * 6, queue="O")
    right = game.placements()[5]
    for action in [Action.DAS_LEFT, Action.SONIC_DROP]:
        game.apply(action)
    assert [piece.x for piece in game.placements(hold=False)] == [0, 1, 2]
    with pytest.raises(mk.IllegalMoveError):
        game.place(right)


def test_a_game_takes_its_rules_from_its_board_and_a_seed_of_its_own():
    game = mk.Game(board=mk.Board("nes"))
    assert game.rules == mk.Game("nes", board=mk.Board("nes")).rules == mk.Rules("nes")
    assert snapshot(mk.Game("nes", seed=game.seed)) == snapshot(game)
    assert game.seed != mk.Game().seed
    assert game.replay is None


def test_events_carry_only_their_own_details():
    game = mk.Game(mk.Rules(timing={"spawn_drop": False}), queue="TI")
    game.receive(50)
    keys = [Action.LEFT, Action.ROTATE_CW, Action.HOLD, Action.HARD_DROP]
    events = [event for key in keys for event in game.press(key)]
    assert [(e.type, e.piece and e.piece.kind, e.lock, e.rows) for e in events] == [
        ("move", "T", None, None),
        ("rotate", "T", None, None),
        ("hold", "T", None, None),
        ("spawn", "I", None, None),
        ("lock", "I", game.last_lock, None),
        ("garbage", None, None, 50),
        ("over", None, None, None),
    ]
    for value in [*events, game.last_lock, game.handling, game.board, game.rules]:
        assert {copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))} == {
            value
        }
        assert repr(value).lstrip("<").startswith(type(value).__name__)


def test_handling():
    assert mk.Handling() == mk.Game().handling
    handling = mk.Game("tetrio").handling.replace(arr=0, soft_drop_factor=float("inf"))
    assert (handling.das, handling.arr) == (pytest.approx(1000 / 6), 0)
    assert (handling.soft_drop_factor, handling.soft_drop_interval) == (None, 0)
    assert eval(repr(handling), vars(mk).copy()) == handling


def test_threads_share_values():
    board = mk.Board.from_text(TSD, mk.Rules(spin="all", previews=3))

    def work(_):
        return board.perft("TIO", threads=2), [piece.cells for piece in board.placements("T")]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(64))) == [work(0)] * 64
