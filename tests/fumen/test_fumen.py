"""Fumen: known answers, round trips, agreement with another library, and limits."""

import copy
import itertools
import pickle
import re

import py_fumen_py as peer
import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import DATA, TSD, as_cells, cases, filled, real_data
from minokit import Action, ParseError
from minokit.fumen import Page, decode, encode, from_game, from_moves

EMPTY = mk.Board()
QUIZ = "v115@vhCxOYWAFLDmClcJSAVDEHBEooRBUoAVBJHBAA1wBA?AA"
letters = st.text("IJLOSTZ", max_size=1)
quizzes = st.builds("#Q=[{}]({}){}".format, letters, letters, st.text("IJLOSTZ", max_size=5))
odd_quizzes = st.builds("{}{}{}".format, quizzes, st.sampled_from(" ;xi"), quizzes | st.text())
comments = st.text(max_size=30) | quizzes | odd_quizzes


@st.composite
def fumens(draw, comments=comments, rules="guideline", overlaps=True):
    """Draw pages. Some follow from the page before, as in real fumens, and some do not."""
    rng, colour, pages = draw(strategies.randoms), draw(st.booleans()), []
    board, comment = mk.Board(rules), ""
    height = min(23, board.rules.height)

    def row():
        return "".join(rng.choices(rng.choice(["...XIJLOSTZ", "XXXXXXXXXT.", "....."]), k=10))

    for _ in range(draw(st.integers(1, 8))):
        if rng.random() < 0.4:
            board = mk.Board.from_text(
                "/".join(row() for _ in range(rng.randint(0, height))), rules
            )
        if rng.random() < 0.4:
            comment = draw(comments)
        choices = [
            piece
            for piece in (mk.Board(rules) if overlaps else board).placements(rng.choice("IJLOSTZ"))
            for piece in [
                _turned(mk.Board(rules), piece, rng.randrange(4), rng.randrange(21) * overlaps)
            ]
            if piece and max(y for _, y in piece.cells) < height
        ]
        fitting = [piece for piece in choices if not any(board[cell] for cell in piece.cells)]
        piece = rng.choice([None, *(choices if overlaps else fitting)[:20]])
        flags = {
            "lock": rng.random() < 0.8,
            "rise": rng.random() < 0.2,
            "mirror": rng.random() < 0.2,
        }
        garbage = row() * (rng.random() < 0.3)
        pages.append(Page(board, piece, comment, garbage_row=garbage, colour=colour, **flags))
        if piece in fitting:
            board = board.place(piece)
    return pages


def _turned(board, piece, rotation, lift):
    try:
        return board.piece(piece.kind, piece.x, piece.y + lift, rotation)
    except mk.IllegalMoveError:
        return None


def test_fumens_from_the_wild():
    for case in cases(real_data("fumen.jsonl")):
        pages = decode(case["fumen"])
        assert [
            (page.board, page.piece and (page.piece.kind, page.piece.cells), page.comment)
            for page in pages
        ] == [
            (
                mk.Board.from_text(page["board"]),
                page["piece"] and (page["piece"]["kind"], as_cells(page["piece"]["cells"])),
                page["comment"],
            )
            for page in case["pages"]
        ], case["fumen"]
        assert decode(encode(pages)) == pages


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("v115@vhAAgH", [Page(EMPTY)]),
        ("v115@vhCAgHAAAAAA", [Page(EMPTY)] * 3),
        ("v115@bhI8KeAgH", [Page(mk.Board.from_text("XXXXXXXXX."))]),
        ("v115@vhAVQJ", [Page(EMPTY, EMPTY.piece("T", 4, 0))]),
        ("v115@vhATJJ", [Page(EMPTY, EMPTY.piece("O", 0, 0))]),
        ("v115@vhAZEJ", [Page(EMPTY, EMPTY.piece("I", 0, 1, 3))]),
        ("v115@vhAAgWFAooMDEPBAAA", [Page(EMPTY, comment="hello")]),
        ("v115@vhAAgWMAlHxRASoDfETYd9A", [Page(EMPTY, comment="é あ")]),
        ("v115@vhAAAA", [Page(EMPTY, colour=False)]),
        ("v115@vhAAgl", [Page(EMPTY, lock=False)]),
        (
            "v115@lhD8AeE8AYJvhAAAA",
            [
                Page(EMPTY, garbage_row="XXXX.XXXXX", rise=True),
                Page(mk.Board.from_text("XXXX.XXXXX")),
            ],
        ),
    ],
)
def test_a_known_fumen_is_read_and_written(text, pages):
    assert decode(text) == pages
    assert encode(pages) == text


def test_version_110_has_21_rows():
    assert decode("v110@7eAA4G") == [Page(EMPTY)]
    # One grey cell at the top left and one in the garbage row, with rise; then no change.
    digits = _digits(
        [(16 * 220, 2), (8 * 220 + 208, 2), (16 * 220, 2), (8 * 220 + 8, 2), (7040, 3)]
    )
    first, second = decode(f"v110@{digits}7eA{_digits([(5 + 16 + 32 * 204, 3)])}")
    assert (filled(first.board), first.garbage_row) == ({(0, 20): "X"}, "X.........")
    assert (filled(second.board), second.piece) == ({(0, 0): "X"}, EMPTY.piece("T", 4, 0))


def _digits(numbers):
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
    return "".join(
        alphabet[n >> 6 * place & 63] for n, length in numbers for place in range(length)
    )


@pytest.mark.parametrize(
    ("quiz", "kind", "after"),
    [
        ("#Q=[O](T)IS", "T", "#Q=[O](I)S"),
        ("#Q=[O](T)IS", "O", "#Q=[T](I)S"),
        ("#Q=[](T)IS", "I", "#Q=[T](S)"),
        ("#Q=[O]()IS", "I", "#Q=[O](S)"),
        ("#Q=[O](T)IS", "I", "#Q=[O](T)IS"),
        ("#Q=[O](T)", "T", "#Q=[](O)"),
        ("#Q=[]()IS", "Z", "#Q=[](I)S"),
        ("#Q=[ ] (t) I S", "T", "#Q=[](I)S"),
        ("#Q=[](T)", "T", ""),
        ("#Q=[](T);well done", "T", "well done"),
        ("#Q=[](T);#Q=[S](Z)O", "T", "#Q=[S](Z)O"),
        ("#Q=[](T)I!", "T", "#Q=[](T)I!"),
    ],
)
def test_a_quiz_moves_on(quiz, kind, after):
    text = encode(Page(EMPTY, EMPTY.piece(kind, 4, 1), quiz)) + "vhAAAA"
    assert [page.comment for page in decode(text)] == [quiz, after]


def test_a_quiz_is_stored_once_and_gives_its_pieces():
    pages = decode(QUIZ)
    assert [(page.held, page.queue) for page in pages] == [
        (None, ("T", "I", "O")),
        ("T", ("O",)),
        (None, ("O",)),
    ]
    assert encode(pages) == QUIZ
    assert (Page(EMPTY, comment="T").held, Page(EMPTY, comment="T").queue) == (None, ())


@given(st.sampled_from(["guideline", "nes", "tgm"]).flatmap(lambda rules: fumens(rules=rules)))
def test_pages_read_back_equal(pages):
    text = encode(pages)
    again = decode(text, pages[0].board.rules)
    assert (again, list(map(hash, again))) == (pages, list(map(hash, pages)))
    assert encode(again) == text
    assert {len(line) for line in text.split("?")[:-1]} <= {47}
    assert (
        pickle.loads(pickle.dumps(pages))
        == copy.deepcopy(pages)
        == [page.replace() for page in pages]
    )


def as_peer_reads(text):
    def view(page):
        move, names = page.operation, "_ILOZTJSX"
        cells = {(x, y): names[page.field.at(x, y)] for x in range(10) for y in range(-1, 23)}
        piece = move and (move.mino.name, tuple(sorted(map(tuple, move.shape()))))
        flags = page.flags.lock, page.flags.rise, page.flags.mirror
        return (
            {cell: kind for cell, kind in cells.items() if kind != "_"},
            piece,
            page.comment or "",
            flags,
        )

    return list(map(view, peer.decode(text)))


def as_we_read(pages):
    return [
        (
            filled(page.board)
            | {(x, -1): kind for x, kind in enumerate(page.garbage_row) if kind != "."},
            page.piece and (page.piece.kind, page.piece.cells),
            page.comment,
            (page.lock, page.rise, page.mirror),
        )
        for page in pages
    ]


@given(
    fumens(st.text(st.characters(codec="utf-8", max_codepoint=0xFFFF), max_size=30), overlaps=False)
)
def test_py_fumen_py_reads_what_we_write_and_writes_what_we_read(pages):
    # py-fumen-py 0.0.11 raises NameError when a garbage row rises.
    pages = [page.replace(rise=page.rise and not page.lock) for page in pages]
    text = encode(pages)
    assert as_peer_reads(text) == as_we_read(pages)
    assert decode(peer.encode(peer.decode(text))) == pages


def test_py_fumen_py_agrees_on_a_quiz():
    # py-fumen-py gives no comment when only the held piece is left, as on this quiz's last page.
    assert as_peer_reads(encode(decode(QUIZ)[:2])) == as_we_read(decode(QUIZ)[:2])
    assert peer.encode(peer.decode(QUIZ)) == encode(decode(QUIZ))


def test_more_than_64_unchanged_pages():
    text = encode([EMPTY] * 130)
    assert text.replace("?", "") == "v115@vh/AgH" + "AAA" * 63 + "vh/" + "AAA" * 64 + "vhBAAAAAA"
    assert len(decode(text)) == 130


def test_a_game_has_a_page_for_each_lock_however_it_came():
    game = mk.Game(seed=3, record=True)
    game.place(game.placements()[-1])
    game.add_garbage(2, 4)
    boards = [EMPTY, game.board]
    game.apply(Action.HARD_DROP)
    game.receive(1)
    twin, locks = game.copy(), []
    for step in [lambda: twin.press(Action.HARD_DROP), *[lambda: twin.advance(100)] * 900]:
        before = twin.board
        for event in step():
            if event.lock:
                boards.append(before)
                locks.append(event.piece)
    game.press(Action.HARD_DROP)
    game.advance(90_000)
    pages = from_game(game)
    assert len(locks) > 4
    assert ([page.board for page in pages], [page.piece for page in pages[2:]]) == (boards, locks)
    assert decode(encode(from_game(game.replay))) == pages
    assert from_game(mk.Game(record=True)) == from_moves(EMPTY, []) == [Page(EMPTY)]


def test_moves_clear_rows_and_a_spin_is_not_stored():
    board = mk.Board.from_text(TSD)
    moves = [board.piece("T", 2, 1, 2, spin=2), EMPTY.piece("O", 4, 0)]
    pages = from_moves(board, moves)
    assert [page.piece for page in pages] == moves
    assert str(pages[1].board) == "XX........"
    assert decode(encode(pages))[0].piece == board.piece("T", 2, 1, 2)


def test_other_kinds_become_grey():
    assert str(mk.Board.from_fumen(mk.Board.from_text("333CCT....").to_fumen())) == "XXXXXT...."


def test_version_1_page():
    page = Page(
        mk.Board.from_text(TSD), EMPTY.piece("T", 5, 5), "é", garbage_row="X.X.X.X.X.", rise=True
    )
    assert pickle.loads((DATA / "version-1" / "page.pickle").read_bytes()) == page


TALL = mk.Board.from_text("X........./" * 23)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: mk.Board(mk.Rules(width=12)).to_fumen(),
            ValueError,
            "10 columns wide, and this board is 12",
        ),
        (
            lambda: encode([TALL, TALL.replace({(0, 23): "X"})]),
            ValueError,
            "page 2: a fumen has 23 rows",
        ),
        (lambda: encode(Page(EMPTY, EMPTY.piece("T", 4, 22))), ValueError, "is above them"),
        (
            lambda: encode(Page(EMPTY, EMPTY.spawn("I3"))),
            ValueError,
            "seven tetrominoes, not the I3",
        ),
        (lambda: encode(Page(EMPTY, comment="あ" * 683)), ValueError, "takes 4098 characters"),
        (lambda: encode([]), ValueError, "at least one page"),
        (lambda: encode(itertools.repeat(EMPTY)), ValueError, "at most 100000 pages"),
        (
            lambda: encode(Page(EMPTY, comment=f"{n:4095}".replace(" ", "x")) for n in range(4000)),
            ValueError,
            "16 MiB",
        ),
        (lambda: encode("v115@vhAAgH"), TypeError, "a Page or a Board, not str"),
        (lambda: decode(b"v115@vhAAgH"), TypeError, "text must be a str"),
        (lambda: decode(QUIZ, mk.Rules(width=12)), mk.RulesError, "width is 12"),
        (
            lambda: decode(TALL.to_fumen(), mk.Rules(height=8)),
            mk.RulesError,
            "page 1: the stack is 23 high",
        ),
        (lambda: decode("v115@" + "vh/" * 6_000_000), ParseError, "16 MiB"),
        (lambda: decode("v115@" + ("vh/" + "AAA" * 64) * 1563), ParseError, "page 100001, offset"),
        (lambda: Page(EMPTY, garbage_row=TSD), ParseError, "one row, not 3"),
        (
            lambda: Page(mk.Board(mk.Rules(height=8)), EMPTY.spawn("T")),
            mk.IllegalMoveError,
            "not fit",
        ),
        (lambda: Page(EMPTY).replace(colur=False), TypeError, "colur"),
        (lambda: from_game(mk.Game()), ValueError, "record=True"),
        (lambda: from_moves(EMPTY, [EMPTY.piece("T", 4, 0)] * 2), mk.IllegalMoveError, "move 2: "),
    ],
)
def test_what_cannot_be_held_is_refused_with_its_cause(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


def test_the_most_pages_and_the_longest_comment():
    assert len(decode(encode([EMPTY] * 100_000) + " and so on")) == 100_000
    assert decode(encode(Page(EMPTY, comment="x" * 4095)))[0].comment == "x" * 4095
