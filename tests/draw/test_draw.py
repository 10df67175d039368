"""Pictures show the right cells, and a comment is never read as markup."""

import itertools
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

import minokit as mk
import strategies
from helpers import TSD, filled, run
from minokit import Action
from minokit.draw._scene import scenes_of_moves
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


def pieces_by_board(svg):
    """Return the cells of the solid piece on each board of a picture, from its pixels."""
    boards = []
    for box in (box.attrib for box in parts(svg, "rect")[1:]):
        x, y, width, height = (float(box[name]) for name in ("x", "y", "width", "height"))
        if width > 20:
            left, floor = x, y + height
            boards.append(set())
        elif "stroke" in box and box["fill"] != "none":
            boards[-1].add(((x - left) // 20, (floor - y) // 20))
    return boards


def test_a_path_has_a_numbered_board_for_each_input():
    path = BOARD.path(SPIN)
    svg = mk.draw.svg(BOARD, SPIN, path=True, cell=20)
    assert svg == mk.draw.svg(BOARD, SPIN, path=path, cell=20) == svg._repr_svg_()
    assert words(svg) == [
        *("start", "1. LEFT ×2", "2. ROTATE_CW", "3. SONIC_DROP", "4. ROTATE_CW", "5. HARD_DROP")
    ]
    pieces = list(itertools.accumulate(path[:-1], BOARD.move, initial=BOARD.spawn("T")))
    assert pieces_by_board(svg) == [set(piece.cells) for piece in [pieces[0], *pieces[2:], SPIN]]


def test_each_turn_of_a_path_has_its_own_board():
    board, turns = mk.Board(), [Action.ROTATE_CW, Action.ROTATE_CW, Action.HARD_DROP]
    svg = mk.draw.svg(board, board.piece("T", 4, 1, 2), path=turns)
    assert words(svg) == ["start", "1. ROTATE_CW", "2. ROTATE_CW", "3. HARD_DROP"]


def test_a_paths_caption_is_its_heading_and_stays_text():
    assert words(mk.draw.svg(BOARD, SPIN, path=True, caption="<b>\0\nA"))[-1] == "<b>\\x00 A"


def test_a_games_path_starts_where_its_piece_is():
    game = mk.Game(board=BOARD, queue="T")
    game.apply(Action.LEFT)
    svg = mk.draw.svg(game, SPIN, path=True, cell=20)
    assert pieces_by_board(svg)[0] == set(game.piece.cells)
    assert [text for text in words(svg) if "LEFT" in text] == ["1. LEFT"]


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


def frames_of(path):
    with Image.open(path) as image:
        return [
            (frame.info["duration"], frame.convert("RGB"))
            for frame in ImageSequence.Iterator(image)
        ]


def two_moves():
    game = mk.Game(board=BOARD, queue="TOIJLSZS", held="L", record=True)
    game.place(SPIN)
    game.place(mk.Board().piece("O", 8, 0))
    return game


@pytest.mark.parametrize("is_fumen", [False, True])
def test_a_gif_has_a_frame_for_each_move_and_one_for_the_end(is_fumen, tmp_path):
    game = two_moves()
    source = mk.fumen.encode(mk.fumen.from_game(game)) if is_fumen else game
    mk.draw.gif(source, tmp_path / "game.gif", ms=100)
    frames = frames_of(tmp_path / "game.gif")
    assert [ms for ms, _ in frames] == [100, 100, 300]
    colours, (right, bottom) = mk.draw.palette(), (20, 20) if is_fumen else (80, 39)
    corners = [frame.getpixel((frame.width - right, frame.height - bottom)) for _, frame in frames]
    assert corners == [colours["X"], colours["O"], colours["O"]]


def test_a_games_gif_shows_the_whole_field_the_hold_and_the_queue(tmp_path):
    mk.draw.gif(two_moves(), tmp_path / "game.gif")
    kinds = {colour: kind for kind, colour in mk.draw.palette().items()}

    def kinds_down(frame, x):
        column = (kinds.get(frame.getpixel((x, y))) for y in range(frame.height))
        return "".join(kind for kind, _ in itertools.groupby(filter(None, column)))

    frames = [frame for _, frame in frames_of(tmp_path / "game.gif")]
    assert frames[0].height > 20 * 20
    assert [kinds_down(frame, 24) for frame in frames] == ["L"] * 3
    assert [kinds_down(frame, 294) for frame in frames] == ["OIJLS", "IJLSZ", "JLSZS"]


@pytest.mark.parametrize(
    "rules", ["guideline", "tetrio", "nes", "simplified", mk.Rules(previews=0)]
)
@pytest.mark.parametrize("holds", list(itertools.product([False, True], repeat=3)))
def test_each_frame_has_the_hold_and_queue_that_the_player_saw(rules, holds):
    game, seen = mk.Game(rules, seed=1, record=True), []
    for is_held in holds:
        if is_held:
            game.apply(Action.HOLD)
        seen.append((game.board, game.held, game.queue))
        game.place(game.ghost)
    drawn = [(scene.board, scene.held, scene.queue) for scene in scenes_of_moves(game.replay)]
    assert drawn == seen


def test_the_command_draws_a_replay_as_the_function_does(tmp_path):
    (game := two_moves()).replay.save(tmp_path / "game.json")
    mk.draw.gif(game, tmp_path / "game.gif")
    run("convert", tmp_path / "game.json", "-o", tmp_path / "all.gif")
    assert (tmp_path / "all.gif").read_bytes() == (tmp_path / "game.gif").read_bytes()
    run("convert", tmp_path / "game.json", "--page", 2, "-o", tmp_path / "one.gif")
    assert [frame.width for _, frame in frames_of(tmp_path / "one.gif")] == [340, 340]


def test_a_game_with_no_move_has_one_frame_and_a_long_one_is_refused(tmp_path):
    game = mk.Game(mk.Rules(width=4, pieces=["I"]), record=True)
    mk.draw.gif(game, tmp_path / "game.gif")
    assert len(frames_of(tmp_path / "game.gif")) == 1
    for _ in range(2001):
        game.apply(Action.HARD_DROP)
    with pytest.raises(ValueError, match="at most 2000"):
        mk.draw.gif(game, tmp_path / "game.gif")


def test_a_gif_takes_rules_that_a_fumen_cannot_hold(tmp_path):
    game = mk.Game(mk.Rules(width=5), queue="L3", record=True)
    game.apply(Action.HARD_DROP)
    mk.draw.gif(game.replay, tmp_path / "game.gif", cell=10)
    with Image.open(tmp_path / "game.gif") as image:
        assert (image.width, image.n_frames) == (120, 2)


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


def test_drawing_imports_nothing_of_the_finders():
    for path in Path(mk.draw.__file__).parent.glob("*.py"):
        assert not re.search(r"^\s*(from|import) .*\bfinder\b", path.read_text("utf-8"), re.M)
