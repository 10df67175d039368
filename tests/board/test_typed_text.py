"""Boards and queues as people type and paste them."""

import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import strategies

CLEAN = "ZZ.......I\nXZZ..OO..I\nXXTTTOO.SI\nJJJTLLL.SI"
ROWS = CLEAN.splitlines()
SQUARES = dict(zip("ZLOSIJTX.", "🟥🟧🟨🟩🟦🟦🟪⬜⬛", strict=True))


def spell(marks):
    return CLEAN.translate(str.maketrans(marks))


def walled(text, wall="|"):
    return "\n".join(f"{wall}{row}{wall}" for row in text.splitlines())


SPACED = "\n".join(map(" ".join, ROWS))
NAMES = ["red", "orange", "yellow", "green", "blue", "blue", "purple", "white_large", "black_large"]
FORMS = [
    CLEAN.lower(),
    *(spell({".": mark}) for mark in "_-0·"),
    *(spell({"X": mark}) for mark in "#1Gg█"),
    SPACED,
    SPACED.replace(" ", "\t"),
    SPACED.replace(" ", ", "),
    walled(CLEAN),
    walled(SPACED.replace(" ", "|")),
    walled(spell({".": " "})),
    f"|{' ' * 10}|\n{walled(spell({'.': ' '}))}",
    *(
        f"{walled(CLEAN)}\n{floor}"
        for floor in ["+----------+", "-" * 12, "-" * 10, "=" * 12, "\\__________/"]
    ),
    f"{CLEAN}\n----------",
    f"{walled(spell({'.': '-'}))}\n----------",
    f"+---------------------+\n{walled(walled(SPACED, ' '))}\n+---------------------+",
    f"┌──────────┐\n{walled(CLEAN, '│')}\n└──────────┘",
    f"```\n{CLEAN}\n```",
    f"```{CLEAN}```",
    f"Is there a spin?\n````text\n{CLEAN}\n````\nI cannot find one.",
    f"~~~\n{CLEAN}\n~~~",
    walled(CLEAN, "`"),
    textwrap.indent(CLEAN, "    "),
    textwrap.indent(CLEAN, "> "),
    "\n\n" + CLEAN.replace("\n", "\n\n") + "\n\n",
    *(
        f"{title}\n{CLEAN}"
        for title in [
            "My board",
            "# TSD",
            "LST",
            "T-spin slot",
            "No. 1",
            "1/2:",
            "DT Cannon\n===",
            "開幕",
        ]
    ),
    "\ufeff" + CLEAN.replace("\n", "\r\n"),
    CLEAN.replace("\n", "\r"),
    spell(SQUARES),
    spell({mark: square + "\ufe0f" for mark, square in SQUARES.items()}),
    spell(SQUARES | {"X": "🟫", ".": "⬜"}),
    spell({mark: f":{name}_square:" for mark, name in zip(SQUARES, NAMES, strict=True)}),
]


@pytest.mark.parametrize("text", FORMS)
def test_a_typed_board_is_the_clean_one(text):
    assert str(mk.Board.from_text(text)) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Title\nZZ..?....I\n{CLEAN}", "line 2: row 1, column 5: unknown cell '?'"),
        (f"ZZ......I\n{CLEAN}", "line 1: row 1 has 9 cells"),
        (f"LLL\n{CLEAN}", "if it is a title, end it with a colon"),
        (f"\r\n{CLEAN}\r\nThanks", "line 6: row 5 has 6 cells"),
        ("XX  XXXXXX", "line 1: row 1 has 8 cells"),
        (f"{spell({'.': '-'})}\n----------", "line 5: this could be the floor or an empty row"),
        (f"{'⬜' * 10}\n{'⬛' * 9}⬜", "line 1: either ⬛ or ⬜ could be empty"),
        (f"```\n{CLEAN}\n```\n```\n{CLEAN}\n```", "line 7: a second block"),
        ("Hello\n```\n\nXX\n```", "line 4: row 1 has 2 cells"),
        ("Hello there", "line 1: row 1, column 1"),
        ("...", "row 1 has 3 cells"),
    ],
)
def test_an_unclear_board_is_refused_with_its_line(text, message):
    with pytest.raises(mk.ParseError, match=re.escape(message)):
        mk.Board.from_text(text)


@given(
    strategies.boards(), st.sampled_from(".0"), st.sampled_from("X#1G"), st.sampled_from(["", " "])
)
def test_any_board_may_be_dressed_up(board, empty, garbage, gap):
    rows = str(board).replace(".", empty).replace("X", garbage).splitlines()
    text = walled("\n".join(map(gap.join, rows)))
    assert mk.Board.from_text(f"Mine:\n{text}\n+{'-' * 8}+", board.rules) == board


def first_pieces(queue):
    game = mk.Game(queue=queue, seed=0)
    return [game.piece.kind, *game.queue[:2]]


@pytest.mark.parametrize(
    "text",
    [
        *("til3", "t, i, l3", "T I L3", "T-I-L3", "T > I > L3", "T → I → L3", "|T|I|L3|", "T;I;L3"),
        *(
            "['T', 'I', 'L3']",
            "(T, I, L3)",
            '"TIL3"',
            "`TIL3`",
            "```\nTIL3\n```",
            "\ufeffT\r\nI\r\nL3\r\n",
        ),
        *("Queue: TIL3", "Next pieces:\n  TIL3", "My queue\n\nTIL3", "🟪IL3", ":purple_square:IL3"),
    ],
)
def test_a_typed_queue_is_the_clean_one(text):
    assert first_pieces(text) == ["T", "I", "L3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TIW\nOS", 'line 1: piece 3 of the queue: unknown kind "W"'),
        ("T:IL", '"T" could be a label or a held piece'),
        ("hold: T\nnext: IL", 'line 2: "next" could be a label'),
        ("[SZ]", 'piece 1 of the queue: unknown kind "["'),
        ("🟪🟦", "piece 2 of the queue: 🟦 could be I or J"),
    ],
)
def test_an_unclear_queue_is_refused(text, message):
    with pytest.raises(mk.ParseError, match=re.escape(message)):
        first_pieces(text)
