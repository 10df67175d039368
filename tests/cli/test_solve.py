"""`minokit solve` prints perfect clears and their rates."""

import json

import pytest

import minokit as mk
from helpers import run

TWO = "XXXXXX..../XXXXXX...."


def test_solve():
    board = "XXXXXX..../XXXXXX...."
    assert run("solve", board, "L,*p2", "--lines", 2).stdout == "12 of 42 queues, 28.57%\n"
    assert run("solve", board, "SZ").stdout == "no perfect clear\n"
    assert "solutions: 2, arrangements: 1\nv115@" in run("solve", board, "OO", "--all").stdout
    quiz = mk.fumen.encode(mk.fumen.Page(mk.Board.from_text(board), comment="#Q=[I](T)I"))
    assert "XXXXXXIIII\nXXXXXXIIII\nI I\nI: DAS_RIGHT HARD_DROP\n" in run("solve", quiz).stdout
    answer = json.loads(run("solve", "--queue", "OOOOO", "--json").stdout)
    assert len(answer["solutions"][0]) == len(mk.fumen.decode(answer["fumen"])) == 5
    assert "character 3 of the pattern" in run("solve", board, "*,[").stderr


def test_a_rate_is_never_rounded_to_all_or_none(monkeypatch):
    monkeypatch.setattr(mk.search, "perfect_clear_rate", lambda *_, **__: (99_999, 100_000))
    assert run("solve", TWO, "L,*p2").stdout == "99999 of 100000 queues, 99.99%\n"


@pytest.mark.parametrize("command", ["solve", "finder percent"])
def test_the_option_for_a_pattern_has_one_long_name(command):
    assert "No such option" in run(*command.split(), TWO, "--pattern", "OO").stderr


def with_comment(comment, text=TWO, piece=None):
    board = mk.Board.from_text(text)
    return mk.fumen.encode(mk.fumen.Page(board, piece and board.piece(*piece), comment))


@pytest.mark.parametrize("lines", [1, 3, 6])
def test_a_field_file_gives_the_lines(lines, tmp_path):
    (path := tmp_path / "field.txt").write_text(f"{lines}\n" + "XXXXXXXX__\n" * 6)
    result = run("solve", path, "[OI],O,O").stdout
    assert result.startswith("1 of 2" if lines == 6 else "0 of 2")
    assert (f"at most {lines} may be cleared" in result) == (lines < 6)
    assert run("solve", path, "[OI],O,O", "--lines", 6).stdout == "1 of 2 queues, 50.00%\n"


@pytest.mark.parametrize("second", [mk.Board.from_text(TWO).to_fumen(), "2\n" + TWO])
def test_a_comment_in_a_file_is_not_read(second, tmp_path):
    (path := tmp_path / "field.txt").write_text(f"# v115@bhI8KeAgH\n{second}\n")
    assert run("convert", path, "--to", "text").stdout.split() == TWO.split("/")


@pytest.mark.parametrize("queue", ["[I, L, J]", "['I', 'L', 'J']", "I;L;J"])
def test_a_list_is_a_queue(queue):
    result = run("solve", "XXXX....../XXXX......", queue)
    assert (result.stdout, result.stderr) == (
        run("solve", "XXXX....../XXXX......", "ILJ").stdout,
        "",
    )
    assert "v115@" in result.stdout


def test_plain_alternatives_need_the_option():
    assert run("solve", TWO, "-p", "OO;SZ").stdout == "1 of 2 queues, 50.00%\n"
    as_queue = run("solve", TWO, "OO;SZ")
    assert as_queue.stdout == run("solve", TWO, "OOSZ").stdout
    assert "read as one queue" in as_queue.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "answer"),
    [("# two; or more\nO,*\n\n'I,*'\nO,O\n", "2 of 14"), ("OO\nSZ", "1 of 2"), ("OO\n", "O: ")],
)
def test_pieces_come_from_a_file(text, answer, encoding, tmp_path):
    (path := tmp_path / "patterns.txt").write_text(text, encoding, newline="\r\n")
    assert answer in run("solve", TWO, path, "--lines", 2).stdout


@pytest.mark.parametrize(
    ("comment", "arguments", "answer"),
    [
        ("2 -p O,*", [], "1 of 7"),
        ("-c 2 --patterns O,*;I,* -d soft -K @srs -th 4 by me", [], "2 of 14"),
        ("2 -p T,O,*", [], "1 of 7"),
        ("2 -p T,O,* -H no", [], "0 of 7"),
        ("2 -p T,O,* -H avoid", ["--hold"], "1 of 7"),
        ("2 -p O,*", ["L,*p2"], "12 of 42"),
        ("1 -p O,*", ["--lines", 2], "1 of 7"),
        ("#Q=[O](T)*", [], "1 of 7"),
    ],
)
def test_a_comment_gives_options_and_the_command_line_overrides_them(comment, arguments, answer):
    result = run("solve", with_comment(comment), *arguments)
    assert (result.stdout.partition(" queues")[0], result.stderr) == (answer, "")


def test_what_a_page_says_is_never_dropped_in_silence():
    refused = run("solve", with_comment("2 -p O,* -d hard"))
    assert (refused.exit_code, "'-d hard' cannot be used" in refused.stderr) == (1, True)
    result = run("solve", with_comment("1 way to do it"), "O,*")
    assert (result.stdout[:6], "'1' cannot be used" in result.stderr) == ("1 of 7", True)
    piece = ("O", 6, 0)
    assert run("solve", with_comment("-p *", piece=piece)).stdout.startswith("1 of 7")
    assert "falling O is not counted" in run("solve", with_comment("", piece=piece), "*").stderr


def test_a_maps_pieces_are_its_quiz():
    cells = TWO.replace("/", "").replace("X", "#").replace(".", "_").rjust(400, "_")
    assert run("solve", f"{cells}?TI?i").stdout == run("solve", TWO, "ITI").stdout


@pytest.mark.parametrize(
    ("board", "pieces", "reason"),
    [
        (
            "XXXX....../" * 4,
            "*p4",
            "the 24 empty cells up to row 4 take 6 pieces, and the queue has 4",
        ),
        ("XXXX....../" * 4, "TIOS", "take 6 pieces, and the queue has 4"),
        ("XXXXXXXX../" * 6, "*p4", "the stack is 6 rows high, and at most 4 may be cleared"),
        ("XXX.......", "*p7,*p3", "the pieces cannot add up to the 37 empty cells up to row 4"),
    ],
)
def test_an_impossible_question_is_told_why(board, pieces, reason):
    result = run("solve", board, pieces).stdout
    assert (reason in result, "%" in result) == (True, False)
    assert reason in json.loads(run("solve", board, pieces, "--json").stdout)["reason"]
