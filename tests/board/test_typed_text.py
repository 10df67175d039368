"""Boards and queues as people type and paste them."""

import contextlib
import itertools
import re
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import strategies
from helpers import real_data, with_size

CLEAN = "ZZ.......I\nXZZ..OO..I\nXXTTTOO.SI\nJJJTLLL.SI"
ROWS = CLEAN.splitlines()
SQUARES = dict(zip("ZLOSIJTX.", "🟥🟧🟨🟩🟦🟦🟪⬜⬛", strict=True))


def spell(marks):
    return CLEAN.translate(str.maketrans(marks))


def walled(text, wall="|"):
    return "\n".join(f"{wall}{row}{wall}" for row in text.splitlines())


def table(rule):
    first, *rest = walled("\n".join(map("|".join, ROWS))).splitlines()
    return "\n".join([first, walled("|".join([rule] * 10)), *rest])


def templates(end):
    rows = spell({".": " ", "X": "G"}).splitlines()
    return "\n".join("{{pfrow|" + "|".join(row) + end + "}}" for row in rows)


MAP = spell({".": "_", "X": "#", "\n": ""}).lower().rjust(400, "_")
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
    f"```txt\n{CLEAN}\n```",
    CLEAN.replace("...", "…"),
    spell({".": "・"}),
    spell({mark: chr(ord(mark) + 0xFEE0) for mark in SQUARES}),
    walled(spell({".": "\xa0"})),
    *(table(rule) for rule in ["-", "---", ":-:", " --- "]),
    table("-").replace(".", " "),
    "\n".join(f"+{'-+' * 10}\n|{'|'.join(row)}|" for row in ROWS),
    table("---").replace("|\n|", "\n").strip("|"),
    f"4\n{spell({'.': '_'})}",
    f"# my field\n1 # lines\n#XXXX______\n{spell({'.': '_'})} # the floor\n# the end",
    f"3\n{spell({'.': ' '})}",
    f"# v115@bhI8KeAgH\n{CLEAN}",
    f"Like this:\n<playfield>\n{spell({'X': 'G'})}\n</playfield>\nThen spin.",
    f"<playfield> {' '.join(ROWS)} </playfield>",
    templates(""),
    "{|\n|{{pfstart}}\n{{pfrowblank}}\n" + templates("|").lower() + "\n{{pfend}}\n|}",
    MAP,
    f'My map\n"{MAP.replace("#", "@")}?TIO?s"',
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
            "## TSD",
            "0123456789",
            "**My board**",
            "Is there a spin here?",
            "Saved 2026-12-26 10:00:00",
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
        *(
            (f"{top}\nXXXXXX.XXX", "line 1: row 1")
            for top in [
                *("X:::::::::", "XXXX.....:", "+++-++++++"),
                *("******___X", "******____", "++++______", "XXeeeeeeXX", "ZZSAOO.LLI", "X", "TT"),
                *(
                    ":black_circle:" * 9 + ":red_square:",
                    "What do I do here? ....T.....",
                    "....T.....:",
                ),
            ]
        ),
        ("XX........\n```\nXXXX......\n```", 'line 1: "XX........" is outside the block of code'),
        ("XX........\n----------\nXXXX......", "line 2: this could be a divider or an empty row"),
        (table("-").replace(".", "-"), "line 2: this could be a table's rule or an empty row"),
        ("4\nXX..______", "line 2: a dot is empty here, but filled for solution-finder"),
        ("11\n1111111101", "line 1: row 1 has 2 cells"),
        ("4\n####_____", "line 2: row 1 has 9 cells"),
        ("<playfield>\nGG--......\n</playfield>", "line 2: '-' in a wiki's diagram"),
        ("<playfield>\nGG........", "line 1: the diagram has no </playfield>"),
        ("<playfield></playfield>\n{{pfstart}}{{pfend}}", "line 2: a second diagram"),
        ("GG........\n<playfield></playfield>", "line 1: this row is outside the diagram"),
        ("{{pfrow|G|LT| | | | | | | | }}", "is not a row of single cells"),
        ("{{pfrow|G|G}}", "line 1: row 1 has 2 cells"),
        (MAP[1:], "row 1 has 399 cells"),
        (MAP + "?TIW", "is not a map's queue"),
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


def unmarked(mark):
    """Return what a chat app does to a row when it takes pairs of `mark` for formatting."""
    pair = re.escape(mark)
    return lambda row: re.sub(f"{pair}(.+?){pair}", r"\1", row)


def replaced(old, new):
    return lambda row: row.replace(old, new)


EDITS = [
    *(replaced("...", new) for new in ["…", "⋯", "。。。"]),
    *(replaced("--", new) for new in "–—"),
    replaced("---", "—"),
    *(replaced(".", new) for new in "・。•·\uff0e\ufffd?"),
    *(replaced("X", new) for new in "×✕\u0425\uff38口*?"),
    *(replaced(mark, "\\" + mark) for mark in "_#-"),
    replaced("_", "&#95;"),
    replaced(" ", "\xa0"),
    *map(unmarked, ["_", "__", "___", "*", "**", "||"]),
    *(lambda row, start=start: start + row for start in ["- ", "1. ", "# ", "> ", "'", "Sam: "]),
    *(lambda row, end=end: row + end for end in [" ", "\u200b", ".", " (edited)", "\\"]),
    *(lambda row, mark=mark: row.lstrip(mark) or row for mark in "#-0"),
    lambda row: f"**{row}**",
    lambda row: re.sub(" +", " ", row),
    lambda row: re.sub(r"(.)\1{3,}", r"\1\1\1", row),
    lambda row: row[:5] + "\n" + row[5:],
    str.capitalize,
    str.lower,
]
SPELLINGS = [{}, {".": "_"}, {".": "-"}, {".": "_", "X": "#"}, {".": "0", "X": "1"}, {".": " "}]


def check_that_no_edit_gives_another_board(board, spelling, number, edit):
    rows = str(board).translate(str.maketrans(spelling)).splitlines()
    rows = walled("\n".join(rows)).splitlines() if spelling.get(".") == " " else rows
    assert mk.Board.from_text("\n".join(rows)) == board
    rows[number % len(rows)] = edit(rows[number % len(rows)])
    with contextlib.suppress(mk.ParseError):
        assert mk.Board.from_text("\n".join(rows)) == board, rows


@with_size("step", 47, 1)
def test_no_edit_to_a_row_of_a_real_board_gives_another_board(step):
    for number, line in enumerate(real_data("boards.txt").read_text().split()[::step]):
        board, spelling = mk.Board.from_text(line), SPELLINGS[number % len(SPELLINGS)]
        for row, edit in itertools.product([0, 1, -1], EDITS):
            check_that_no_edit_gives_another_board(board, spelling, row, edit)


@given(strategies.seeds, st.sampled_from(SPELLINGS), st.integers(-1, 3))
def test_no_edit_to_a_row_of_a_coloured_board_gives_another_board(seed, spelling, row):
    game = mk.Game(seed=seed)
    for _ in range(1 + seed % 23):
        game.place(mk.search.suggest(game, nodes=0)[0])
    game.add_garbage(1 + seed % 2, seed % 10)
    for edit in EDITS:
        check_that_no_edit_gives_another_board(game.board, spelling, row, edit)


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
        *("This is the T-spin list:\nTIL3", "```js\nTIL3\n```", "“T, I, L3”", "\uff34IL3"),
    ],
)
def test_a_typed_queue_is_the_clean_one(text):
    assert first_pieces(text) == ["T", "I", "L3"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TIW\nOS", 'line 1: piece 3 of the queue: unknown kind "W"'),
        ("TIJLSZO (first bag)\nSZ", 'line 1: piece 8 of the queue: unknown kind "("'),
        ("Tijlszo (first bag)\nSZ", "line 1: piece 8"),
        ("first bag TIJ\nSZ", "line 1: piece 1"),
        ("TIWQLSZO\nSZ", "line 1: piece 3"),
        ("TIJ and then: SZ", '"TIJ and then" could be a label'),
        ("TIJ\n```\nSZ\n```", 'line 1: "TIJ" is outside the block of code'),
        ("tiw\nos", "line 1: piece 3"),
        ("T:IL", '"T" could be a label or a held piece'),
        ("hold: T\nnext: IL", 'line 2: "next" could be a label'),
        ("[SZ]", 'piece 1 of the queue: unknown kind "["'),
        ("🟪🟦", "piece 2 of the queue: 🟦 could be I or J"),
    ],
)
def test_an_unclear_queue_is_refused(text, message):
    with pytest.raises(mk.ParseError, match=re.escape(message)):
        first_pieces(text)


def test_a_line_of_pieces_is_read_even_if_it_is_a_word():
    assert first_pieces("it\nsz") == ["I", "T", "S"]
