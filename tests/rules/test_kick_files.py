"""solution-finder's kick files, and the exact tests in rules files that they become."""

import pickle

import pytest

import minokit as mk
from helpers import using
from kick_files import entries, text_of
from minokit import Action, _native

SRS = entries()
# The T gets in by a fifth test, with a front corner open.
DEEP = mk.Board.from_text("XXX......./XX......../XX.X....../XX..X...../.X........")


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (path := tmp_path / "mine.Properties").write_bytes(text.encode(encoding))
        return mk.Rules.load(path)

    return load


@pytest.mark.parametrize("half_turn", ["none", "jstris", "tetrio", "no-kick"])
def test_the_usual_tables_become_the_built_in_ones(load, half_turn):
    assert load(text_of(entries("srs", half_turn))) == mk.Rules(spin="t-spins", half_turn=half_turn)


def test_other_tables_are_kept(load):
    rules = load(text_of(entries("srs+", "tetrio")))
    assert list(rules.kicks) == ["i"]
    assert all(rules._tests(kind) == mk.Rules("tetrio")._tests(kind) for kind in "IJLOSTZ")


@pytest.mark.parametrize(
    "change",
    [
        str.lower,
        lambda text: "# mine\r\n\r\n" + text.replace("\n", "  # a test\r\n"),
        lambda text: text.replace("=", " = ").replace(",", " , ").replace(")(", ")\t( "),
        lambda text: text.replace("-", "−").replace("(", "\uff08"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(load, change, encoding):
    text = text_of(SRS | {"J.NE": "&L.NE", "L.NE": "&Z.NE"})
    assert load(change(text), encoding) == mk.Rules(spin="t-spins")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"I.NE": "(1,0"}, r'line 1: "\(1,0" is not tests such as'),
        ({"I.NE": "(1 0,0)"}, "line 1: .* is not tests"),
        ({"I.NE": ""}, "line 1: .* is not tests"),
        ({"I.NE": "(1,0)(900,0)"}, "line 1: .* is not tests"),
        ({"I.NE": "(1,0)(20,0)"}, "line 1: I.NE: .* more than 10 cells"),
        ({"I.NE": "(1,0)" * 17}, "line 1: I.NE: has 17 tests"),
        ({"I.NW": "&I.NS"}, "line 2: there is no entry I.NS"),
        ({"I.NE": "&I.NW", "I.NW": "&I.NE"}, "line 1: the references from I.NE go round"),
        ({"O.NE": "(0,0)"}, r"line 25: a turn cannot move the O, so O.NE must begin with \(0,1\)"),
        ({"Q.NE": "(0,0)"}, 'line 57: "Q.NE" is not a kind'),
        ({"T.NN": "(0,0)"}, 'line 57: "T.NN" is not a kind'),
        ({"i.ne": "(0,0)"}, "line 57: I.NE was given on line 1"),
        ({"T.WS": None}, "T.WS is missing"),
        ({"T.NS": "(0,0)"}, "I.NS is missing"),
    ],
)
def test_a_mistake_names_its_line(load, changes, message):
    with pytest.raises(mk.RulesError, match=f"mine.Properties: {message}"):
        load(text_of(SRS | changes))


def spins(rules):
    board = DEEP.replace(rules=rules)
    return {
        piece.spin.name
        for piece in board.placements("T")
        if (2, 0) in piece.cells and (3, 1) in piece.cells and (2, 2) in piece.cells
    }


@pytest.mark.usefixtures("backend")
def test_only_marked_tests_upgrade_a_mini(load):
    unmarked = load(text_of(SRS).replace("@", ""))
    assert "FULL" in spins(load(text_of(SRS))) - spins(unmarked)
    assert (
        mk.Rules.from_toml(unmarked.to_toml()) == unmarked == pickle.loads(pickle.dumps(unmarked))
    )


def test_no_test_is_implied(load):
    rules = load(text_of(SRS | {"T.NE": "(+2,0)(0,0)", "L.NW": "(0,-1)"}))
    board = DEEP.replace(rules=rules)
    assert board.move(board.spawn("T"), Action.ROTATE_CW).x == board.spawn("T").x + 2
    assert (
        mk.Rules.from_toml(rules.to_toml())
        == rules
        == mk.Rules(kinds=rules.kinds, kicks=rules.kicks, spin="t-spins")
    )
    counts = set()
    for backend in _native._backends():
        with using(backend):
            counts.add(board.perft("TLT"))
    assert len(counts) == 1


@pytest.mark.parametrize(
    ("kind", "turn", "message"),
    [
        ("T", {"tests": []}, "needs at least one test"),
        ("T", {"tests": [(0, 0)], "upgrades": [2]}, "from 1 to 1, not 2"),
        ("T", {"test": [(0, 0)]}, "unknown field `test`"),
        ("O", {"tests": [(1, 0)]}, "looks the same in every state"),
    ],
)
def test_exact_tests_are_checked(kind, turn, message):
    table = dict.fromkeys(["0-R", "R-0", "R-2", "2-R", "2-L", "L-2", "L-0", "0-L"], turn)
    with pytest.raises(mk.RulesError, match=message):
        mk.Rules(kinds={kind: {"kicks": "mine"}}, kicks={"mine": table})
