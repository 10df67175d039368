"""Rules as values and as files, with the mistakes that people make in them."""

import codecs
import re

import pytest

import minokit as mk
from helpers import ROOT
from strategies import QUARTER_TURNS

PENTOMINO = ROOT / "examples" / "pentomino.toml"
TABLE = "".join(f"{turn} = [[1, 0]]\n" for turn in QUARTER_TURNS)


@pytest.mark.parametrize(
    ("name", "options"),
    {
        "guideline": ("srs", "none", "guideline", 20),
        "jstris": ("srs", "jstris", "guideline", 19),
        "tetrio": ("srs+", "tetrio", "all-mini+", 21),
        "tetrio-s1": ("srs+", "tetrio", "t-spins", 21),
        "ultrastack": ("srs+", "tetrio", "ultrastack", 20),
        "nes": ("nes", "none", "none", 18),
        "tgm": ("ars", "none", "none", 18),
    }.items(),
)
def test_presets(name, options):
    rules = mk.Rules(name)
    assert name in mk.Rules.presets()
    assert (rules.rotation, rules.half_turn, rules.spin, rules.spawn_row) == options
    assert mk.Rules.load(ROOT / "rust" / "core" / "presets" / f"{name}.toml") == rules
    assert mk.Rules(name.upper()) == mk.Rules(rules) == rules
    assert repr(rules) == f"Rules('{name}')"


def test_replace_changes_only_what_it_names():
    rules = mk.Rules("tetrio").replace(pieces="TI3", timing={"lock_delay": "45f"})
    assert (rules.pieces, rules.timing["lock_delay"]) == (("T", "I3"), "45f")
    assert rules.timing["gravity"] == mk.Rules("tetrio").timing["gravity"]
    assert rules != mk.Rules("tetrio")
    with pytest.raises(TypeError):
        rules.timing["lock_delay"] = 1
    with pytest.raises(AttributeError):
        rules.width = 5


def test_every_board_size_works():
    for width in range(4, 33):
        for height in range(4, 65):
            board = mk.Board(mk.Rules(width=width, height=height))
            assert board.count_placements("O") == width - 1
            assert board.perft("T") == 4 * width - 6


def test_the_pentomino_example_has_eighteen_different_pieces():
    rules = mk.Rules.load(PENTOMINO)
    board = mk.Board(rules)
    kinds_by_cells = {}
    for kind in rules.pieces:
        for piece in board.placements(kind):
            assert len(piece.cells) == 5
            assert kinds_by_cells.setdefault(piece.cells, kind) == kind
    assert len(set(kinds_by_cells.values())) == 18
    assert repr(rules).startswith("Rules('guideline', ")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("cp1252"),
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode(),
    ],
)
def test_a_file_as_editors_save_it(save, tmp_path):
    path = tmp_path / "règles.toml"
    path.write_bytes(save(PENTOMINO.read_text(encoding="utf-8")))
    assert mk.Rules.load(path) == mk.Rules.load(str(PENTOMINO))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "\nrotaton = 'srs'",
            'line 2: rotaton: unknown option "rotaton" (did you mean "rotation"?)',
        ),
        (
            "[timing]\n\nlock_dealy = 1",
            'line 3: timing.lock_dealy: unknown option "lock_dealy" (did you mean "lock_delay"?)',
        ),
        ("presett = 'nes'", 'line 1: presett: unknown option "presett" (did you mean "preset"?)'),
        ("preset = 'tetris'", 'line 1: preset: unknown preset "tetris" (did you mean "tetrio"?)'),
        (
            "spin = 'allmini'",
            'line 1: spin: unknown spin rule "allmini" (did you mean "all-mini"?)',
        ),
        (
            "hold = true\nwidth = '10'",
            'line 2: width: expected a whole number, not the string "10"',
        ),
        ("hold = 1", "line 1: hold: expected true or false, not 1"),
        ("spin = 3", "line 1: spin: expected a string, not 3"),
        ("timing = 3", "line 1: timing: expected a table"),
        ("[attack]\nclears = 4", "line 2: attack.clears: expected a list, not 4"),
        ("[attack]\nclears = [0, 1.5]", "line 2: attack.clears: expected a whole number, not 1.5"),
        (
            "[timing]\ngravity = [[1]]",
            "gravity: expected a step, written [from, value], not a list",
        ),
        ("[timing]\nlock_delay = '3s'", "timing.lock_delay: expected milliseconds, or frames"),
        ("[kinds.A]\ncells = [[0]]", "line 2: kinds.A.cells: expected [x, y], two whole numbers"),
        ("[kinds.A]\ncells = [[0, 0, 1]]", "line 2: kinds.A.cells: expected [x, y], two whole"),
        ("[kinds.A]\ncells = [[0, 300]]", "line 2: kinds.A.cells: [0, 300] is out of range"),
        (
            "[kinds.A]\nsise = 1",
            'line 2: kinds.A.sise: unknown option "sise" (did you mean "size"?)',
        ),
        ("width = 33", "line 1: width: must be from 4 to 32, not 33"),
        ("width = 5\nWIDTH = 6", "line 2: WIDTH: is given twice"),
        ("\n\nversion = 3", "line 3: version: 3 is newer than 2"),
        ("hold = true\nwidth = ", "line 2: not valid TOML"),
        ("pieces = 'TQ'", 'line 1: pieces: unknown kind "Q"'),
        ("pieces = []", "line 1: pieces: needs at least one kind"),
        ("spawn_row = 39", "line 1: spawn_row: J cannot spawn at 39"),
        ("[timing]\ngravity = nan", "line 2: timing.gravity: must be from 0"),
        (
            "[kinds.A]\nsize = 2\ncells = [[0, 2]]",
            "line 3: kinds.A.cells: [0, 2] is outside the 2×2 box",
        ),
        ("[kinds.A]\nsize = 6\ncells = [[0, 0]]", "line 2: kinds.A.size: must be from 1 to 5"),
        ("[kinds.A]\nsize = 2", "line 1: kinds.A: needs `cells`"),
        ("[kinds.X]\nsize = 1\ncells = [[0, 0]]", "line 1: kinds.X: plain X is garbage"),
        (
            "[kinds.T]\nkicks = 'mien'\n[kicks.mine]\n" + TABLE,
            'line 2: kinds.T.kicks: unknown kick table "mien" (did you mean "mine"?)',
        ),
        (
            "\n[kicks.mine]\n" + TABLE.partition("\n")[2],
            "line 2: kicks.mine: the turn 0-R is missing",
        ),
        ("[kicks.mine]\n0-2 = []\n" + TABLE, "line 1: kicks.mine: the turn R-L is missing"),
        (
            f"[kicks.mine]\n0-R = {[[1, n] for n in range(-8, 8)]}",
            "line 2: kicks.mine.0-R: has 17 tests",
        ),
        (
            "".join(f"kinds.A{n} = {{size = 1, cells = [[0, 0]]}}\n" for n in range(24)),
            "the limit is 32 kinds",
        ),
        ("x = " + "[" * 100_000, "not valid TOML"),
        ("#" * (2**24 + 1), "16 MiB"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_its_key_and_line(text, message):
    with pytest.raises(mk.RulesError, match=re.escape(message)):
        mk.Rules.from_toml(text)


def test_a_files_mistake_names_the_file(tmp_path):
    path = tmp_path / "mine.toml"
    with pytest.raises(FileNotFoundError, match=r"mine\.toml"):
        mk.Rules.load(path)
    path.write_text("\n", "utf-16")
    with pytest.raises(mk.RulesError, match=r"mine\.toml: the file is empty"):
        mk.Rules.load(path)
    path.write_text("width = 3")
    with pytest.raises(mk.RulesError, match=r"mine\.toml: line 1: width"):
        mk.Rules.load(path)
