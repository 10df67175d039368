"""Pictures show the right cells, and a comment is never read as markup."""

import itertools
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

import minokit as mk
import strategies
from helpers import TSD, filled
from minokit import Action
from minokit.fumen import Page

BOARD = mk.Board.from_text(TSD)
SPIN = BOARD.piece("T", 2, 1, 2, spin=2)


def parts(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{http://www.w3.org/2000/svg}}{tag}")


def words(svg):
    return [text.text or "" for text in parts(svg, "text")]


def painted(svg, rules):
    """Return the kind in each cell of a picture of one board, from its pixels."""
    kinds = {f"#{bytes(colour).hex()}": kind for kind, colour in mk.draw.palette(rules).items()}
    _, well, *boxes = (box.attrib for box in parts(svg, "rect"))
    left, floor = float(well["x"]), float(well["y"]) + float(well["height"])
    return {
        ((float(box["x"]) - left) // 20, (floor - float(box["y"])) // 20): kinds[box["fill"]]
        for box in boxes
        if box["fill"] in kinds
    }


@given(strategies.boards())
def test_a_board_draws_each_of_its_cells(board):
    assert painted(board._repr_svg_(), board.rules) == filled(board)


def test_a_page_draws_its_piece_garbage_row_and_comment():
    svg = Page(BOARD, SPIN, "A double", garbage_row=".........L")._repr_svg_()
    assert painted(svg, "guideline") == filled(BOARD) | dict.fromkeys(SPIN.cells, "T") | {
        (9, -1): "L"
    }
    assert words(svg) == ["A double"]


@given(strategies.games())
def test_any_game_draws_itself(game):
    assert f"{game.score}" in "".join(words(game._repr_svg_()))


def test_a_path_has_a_point_for_each_input():
    path = BOARD.path(SPIN)
    svg = mk.draw.svg(BOARD, SPIN, path=True)
    assert svg == mk.draw.svg(BOARD, SPIN, path=path) == svg._repr_svg_()
    assert len(parts(svg, "polyline")[0].get("points").split()) == len(path) + 1
    assert " ".join(words(svg)) == " ".join(map(str, path))


def test_a_games_path_starts_where_its_piece_is():
    game = mk.Game(board=BOARD, queue="T")
    game.apply(Action.LEFT)
    assert " ".join(words(mk.draw.svg(game, SPIN, path=True))).count("LEFT") == 1


def test_each_placement_has_a_board():
    placements = BOARD.placements("T")
    svg = mk.draw.svg(BOARD, placements=placements)
    assert sum("stroke" in box.attrib for box in parts(svg, "rect")) == 4 * len(placements)
    assert "full spin, 2 lines" in words(svg)


@given(
    st.text() | st.sampled_from(["<script>alert(1)</script>", "]]>&amp;", "\x1b[2J\0\ufffe\u202e"])
)
def test_a_comment_stays_text(comment):
    svg = Page(BOARD, comment=comment)._repr_svg_()
    assert {element.tag.partition("}")[2] for element in ElementTree.fromstring(svg).iter()} <= {
        "svg",
        "rect",
        "text",
    }
    if comment.isprintable() and len(comment) < 40:
        assert "".join(words(svg)).replace(" ", "") == comment.replace(" ", "")


def test_a_gif_has_a_frame_for_each_move_and_one_for_the_end(tmp_path):
    game = mk.Game(board=BOARD, queue="TO", record=True)
    game.place(SPIN)
    game.place(mk.Board().piece("O", 8, 0))
    mk.draw.gif(game, tmp_path / "game.gif", ms=100)
    mk.draw.gif(mk.fumen.encode(mk.fumen.from_game(game)), tmp_path / "fumen.gif", ms=100)
    assert (tmp_path / "game.gif").read_bytes() == (tmp_path / "fumen.gif").read_bytes()
    with Image.open(tmp_path / "game.gif") as image:
        frames = [
            (frame.info["duration"], frame.convert("RGB"))
            for frame in ImageSequence.Iterator(image)
        ]
    assert [ms for ms, _ in frames] == [100, 100, 300]
    colours = mk.draw.palette()
    corners = [frame.getpixel((frame.width - 20, frame.height - 20)) for _, frame in frames]
    assert corners == [colours["X"], colours["O"], colours["O"]]


def test_a_gif_takes_rules_that_a_fumen_cannot_hold(tmp_path):
    game = mk.Game(mk.Rules(width=5), queue="L3", record=True)
    game.apply(Action.HARD_DROP)
    mk.draw.gif(game.replay, tmp_path / "game.gif", cell=10)
    with Image.open(tmp_path / "game.gif") as image:
        assert (image.width, image.n_frames) == (60, 2)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda f: mk.draw.svg(TSD), TypeError, "a Board, a Game, a Page or a Build, not str"),
        (lambda f: mk.draw.svg(BOARD, mk.Board().piece("O", 0, 0)), mk.IllegalMoveError, "not fit"),
        (lambda f: mk.draw.svg(BOARD, path=True), ValueError, "needs a piece"),
        (
            lambda f: mk.draw.svg(BOARD, SPIN, path=[Action.HARD_DROP]),
            ValueError,
            "the path ends on",
        ),
        (
            lambda f: mk.draw.svg(BOARD, placements=itertools.repeat(SPIN)),
            ValueError,
            "at most 2000",
        ),
        (lambda f: mk.draw.svg(BOARD, cell=0), ValueError, "cell must be from 1"),
        (lambda f: mk.draw.gif([], f), ValueError, "at least one page"),
        (lambda f: mk.draw.gif(mk.Game(), f), ValueError, "record=True"),
        (lambda f: mk.draw.gif([BOARD] * 2000, f, cell=200), ValueError, "pixels"),
        (lambda f: mk.draw.gif(BOARD, f, font=f.parent / "none.ttf"), OSError, "none.ttf"),
    ],
)
def test_a_mistake_is_named_and_leaves_the_file(call, error, message, tmp_path):
    (file := tmp_path / "old.gif").write_text("old")
    with pytest.raises(error, match=re.escape(message)):
        call(file)
    assert file.read_text() == "old"
