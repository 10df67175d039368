"""A fumen is found in the text that people paste, and a damaged one is refused."""

import itertools
import re
import textwrap
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
from minokit import ParseError
from minokit.fumen import Page, decode, encode

EMPTY = mk.Board()
QUIZ = "v115@vhCxOYWAFLDmClcJSAVDEHBEooRBUoAVBJHBAA1wBA?AA"


def long_fumen():
    """Return a fumen of many pages whose text has a question mark, a plus and a slash."""
    pages = []
    for number in range(24):
        board = mk.Board.from_text("/".join(["T.S.XX.ZZ."] * (number % 5)))
        pages.append(
            Page(
                board,
                EMPTY.piece("JS"[number % 2], 1 + number % 8, 8, number // 2 % 4),
                "Is it a zigzag, you say?"[: number % 3 * number],
            )
        )
    text = encode([*pages, *(Page(EMPTY, EMPTY.piece(kind, 3, 8, 3)) for kind in "SJ")])
    assert {*"+/?"} <= {*text}
    return text


LONG = long_fumen()
SITES = [
    "{}",
    "https://fumen.zui.jp/?{}",
    "https://harddrop.com/fumen/?{}",
    "https://knewjade.github.io/fumen-for-mobile/#?d={}",
    "https://knewjade.github.io/fumen-for-mobile/?d={}&screen=list",
    "https://punsyuko.com/fumen/#{}",
]
FRAMES = [
    *(
        "<{}>",
        '"{}"',
        "'{}'",
        "“{}”",
        "`{}`",
        "```\n{}\n```",
        "[this]({})",
        "({})",
        "**{}**",
        "||{}||",
    ),
    *('<a href="{}">fumen</a>', "{},PCO,84.6", "{}#2", "\ufeff{}\r\n", "これ{}です", "{}.", "{}!"),
    *(
        "Try {} and tell me",
        "Did you see {}? It is a TSD",
        "See {}. Then TSD/TST.",
        "{} 4wide",
        "{} iPhone",
    ),
    *(
        "{}\nThanks, all",
        "{}\n\n100 points",
        "{}\nv115@vhAAgH",
        "{}\nhttps://fumen.zui.jp/?v115@vhAAgH",
    ),
]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("text", [LONG, QUIZ, "v115@bhI8KeAgH"], ids=["long", "quiz", "short"])
def test_a_link_is_read_as_it_is_pasted(text, frame):
    forms = [text, text.replace("?", ""), text.replace("?", "?\n"), "m" + text[1:], "D" + text[1:]]
    forms += [quote(text, safe=""), quote(quote(text, safe="")), quote(text.replace("?", "\r\n"))]
    for site, form in itertools.product(SITES, forms):
        assert decode(frame.format(site.format(form))) == decode(text)


@pytest.mark.parametrize("joint", ["\n", "\r\n    ", "\n> ", " ", "\u200b", "\xad"])
def test_a_link_may_be_wrapped_at_any_column(joint):
    for link in [SITES[3].format(LONG), SITES[1].format(quote(LONG, safe=""))]:
        for width in range(1, 100):
            assert decode(
                f"Look: {joint.join(textwrap.wrap(link, width, break_on_hyphens=False))} and so on"
            ) == decode(LONG)


@pytest.mark.parametrize("comment", ["# {}", "#{}", "  # was https://fumen.zui.jp/?{}", "4 # {}"])
def test_a_fumen_in_a_comment_is_read_only_if_there_is_no_other(comment):
    assert decode(f"{comment.format(LONG)}\r\n{QUIZ}") == decode(QUIZ)
    assert decode(comment.format(LONG)) == decode(LONG)
    assert decode(f"Set-up #1: {LONG}\n{QUIZ}") == decode(LONG)


def test_a_last_empty_run_may_be_one_cell_too_long():
    assert decode("v115@bhI8LeAgH") == decode("v115@bhI8KeAgH")
    assert str(mk.Board.from_fumen("v115@bhI8LeAgH")) == "XXXXXXXXX."
    with pytest.raises(ParseError, match="more than 240 cells"):
        decode("v115@bhI8MeAgH")


def test_a_cut_fumen_is_refused_unless_it_ends_between_pages():
    pages = decode(LONG)
    whole = {encode(pages[:count]).replace("?", "") for count in range(1, len(pages) + 1)}
    for end in range(5, len(LONG)):
        if LONG[:end].replace("?", "") not in whole:
            with pytest.raises(ParseError, match=rf"page \d+, offset {end}: .* cut short"):
                decode(LONG[:end])


def test_a_wrapped_fumen_that_is_cut_does_not_pass_for_a_shorter_one():
    with pytest.raises(ParseError, match="page 2, offset 21"):
        decode("v115@bhI8KeAgH\nRhA8Ie")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hello", 'no fumen in "hello"'),
        ("v105@7eAA4G", "version 105"),
        ("v115@", "page 1, offset 5: the fumen is cut short"),
        ("é v115@vhBAgHAA", "page 2, offset 15: the fumen is cut short in the page's piece"),
        ("v115@vhBAgH", "page 2, offset 11"),
        ("v115@vhAA$H", "page 1, offset 9: '$' is not a digit"),
        ("v115@vhAAgH$vhAAgH", "page 2, offset 11: '$' is not a digit"),
        ("v115@vhAAgH\0", "page 2, offset 11"),
        ("v115@bhbhAgH", "page 1, offset 7: the field has more than 240 cells"),
        ("v115@AAuhAgH", "page 1, offset 5: a cell of the field has no such colour"),
        ("v115@vhA///", "page 1, offset 8: the page has flags"),
        ("v115@vhABAA", "page 1, offset 8: the I on [(-1, 22)"),
        ("v115@vhAAgWBA/////", "page 1, offset 13: the comment has a character"),
    ],
)
def test_damage_is_named_with_its_place(text, message):
    for read in (decode, mk.Board.from_fumen):
        with pytest.raises(ParseError, match=re.escape(message)):
            read(text)


@given(st.integers(5, len(LONG) - 1), st.text(max_size=3), st.integers(0, 3))
def test_any_damage_gives_pages_or_a_parse_error(place, new, gone):
    try:
        pages = decode(LONG[:place] + new + LONG[place + gone :])
    except ParseError as error:
        message = str(error)
    else:
        assert decode(encode(pages)) == pages
        return
    assert re.match(r"page \d+, offset \d+: ", message)
