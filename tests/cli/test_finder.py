"""`minokit finder`, as users of solution-finder call it."""

import csv
import json
import os
import shlex
from pathlib import Path

import pytest

import minokit as mk
from helpers import cases, real_data, run
from kick_files import entries, text_of
from minokit.fumen import Page

ROWS = "XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X"
BOX = mk.Board.from_text("XXXXXX..../" * 4)
GLUED = "v115@vhFRQJUGJKJJvMJTNJGBJ"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ask(*arguments, **options):
    result = run("finder", *arguments, "--json", **options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def rate(*arguments, **options):
    answer = ask("percent", *arguments, **options)
    return answer["solved"], answer["total"]


def commented(comment, board=BOX):
    return mk.fumen.encode(Page(board, None, comment))


def test_the_known_answers_come_from_solution_finders_own_flags():
    for case in cases(real_data("analyses.jsonl")):
        if case["command"] == "spin" or case["id"] == "percent-cells-above-lines":
            continue
        flags = [
            "-p",
            case["pattern"],
            "-H",
            "use" if case["hold"] else "avoid",
            "-d",
            case["drop"],
            "-K",
            f"@{case['kicks']}",
        ]
        board, wanted = mk.Board.from_text(case.get("board", "")), case["result"]
        if case["command"] == "cover":
            flags += ["-t", *case["fumens"], "-M", case["mode"], "-m", case["mirror"]]
        elif case["command"] == "setup":
            for key, colour in [("fill", "I"), ("margin", "O")]:
                area = mk.Board.from_text(case[key])
                board = board.replace(
                    {(x, y): colour for x in range(10) for y in range(9) if area[x, y]}
                )
            flags += [
                "-t",
                board.to_fumen(),
                "-f",
                "cyan",
                "-m",
                "o",
                "-c",
                case["combination"],
                "-l",
                case["lines"],
            ]
        else:
            flags += ["-t", board.to_fumen(), *["-c", case.get("lines")] * ("lines" in case)]
        answer = ask(case["command"], *flags)
        keys = wanted.keys() & {"solved", "total", "unique", "solutions", "longest"}
        keys |= {"covered"} if case["command"] == "cover" else set()
        assert {key: answer[key] for key in keys} == {key: wanted[key] for key in keys} != {}, case[
            "id"
        ]


@pytest.mark.parametrize("folder", [".", "input"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_usual_files(folder, encoding):
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "field.txt").write_bytes(
        ("# mine\r\n2\r\nXXXXXX____\r\nXXXXXX____ # low\r\n").encode(encoding)
    )
    Path(folder, "patterns.txt").write_bytes("# first; second\r\nL,*p2\r\n".encode(encoding))
    assert rate() == rate("-fp", f"{folder}/field.txt", "-pp", f"{folder}/patterns.txt") == (12, 42)
    assert rate("-p", "LL") == (1, 1)
    assert rate("-t", ROWS, "--patterns", "*p4") == (514, 840)


def test_a_comment_gives_options_and_the_command_line_overrides_it():
    Path("patterns.txt").write_text("IIII")
    assert rate("-t", commented("4 -p *p4 -d hard")) == (314, 840)
    assert rate("-t", commented("-c 4 --patterns *p4 -d hard"), "-d", "soft") == rate(
        commented(""), "-p", "*p4"
    )
    assert rate("-t", commented("4 -p IOII -H no -th 8")) == rate(
        commented(""), "-p", "IOII", "--no-hold"
    )
    assert rate("-t", commented("#Q=[S](I)III")) == (1, 1)
    assert ask("path", commented("-p *p5 -K @jstris180 -d 180"))["saves"]["T"] == 466


def test_a_pages_piece_is_part_of_the_board_if_it_locks():
    piece = BOX.piece_on("I", [(x, 0) for x in range(6, 10)])
    fumen = mk.fumen.encode([mk.Board(), Page(BOX, piece)])
    assert rate("-t", fumen, "-P", 2, "-p", "III") == (1, 1)


def test_kick_files_by_name_by_path_and_as_rules():
    Path("kicks").mkdir()
    Path("kicks/mine.properties").write_text(text_of(entries("srs", "jstris")))

    def saves(*flags):
        return ask("path", BOX.to_fumen(), "-p", "*p5", *flags)["saves"]["T"]

    assert saves("-K", "+mine") == saves("--rules", "kicks/mine.properties", "-d", "soft") == 464
    assert (
        saves("--kicks", "kicks/mine", "--drop", "180")
        == saves("--rules", "kicks/mine.properties")
        == 466
    )


def test_a_typed_setup():
    Path("field.txt").write_text("4\n....______\n....______\n.+..______\n****______\n")
    assert ask("setup", "-p", "*!", "-c", "yes")["solutions"] == 38
    assert ask("setup", "-p", "*!")["solutions"] == 15


def test_cover_reads_a_fumen_from_each_line_and_pictures_too():
    picture = mk.Board.from_text("IIII....../" * 4).to_fumen()
    Path("field.txt").write_text(f"# openers\n{GLUED}  # first\n\n{GLUED}#2:5\n{picture}\n")
    answer = ask("cover", "-p", "*!")
    assert (answer["covered"][0], [len(build["pieces"]) for build in answer["builds"]]) == (
        1680,
        [6, 4, 4, 4],
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"path {ROWS} -p *p4 --reserved", "lacks solution-finder's -r (--reserved); put"),
        (f"cover {GLUED} -p *! -ms 2", "lacks solution-finder's -ms (--max-softdrop); --drop"),
        (f"cover {GLUED} -p *! -M 5l", "is not one of normal, quad"),
        (f"path {ROWS} --pattern *p4", "--pattern. It could be --patterns or --patterns-path"),
        (f"path {ROWS} -p *p4 -K @nullpomino180", "copy solution-finder's folder kicks"),
        (f"path {ROWS} -p *p4 --saving T|I", "needs || or && in place of '|'"),
        (f"path {ROWS} -p *p4 -p T", "length"),
        (f"spin {ROWS} -p TI -fo csv", "is not one of html"),
        (f"cover {GLUED} oops -p *!", "'oops'"),
        (f"percent {ROWS} -p *p4 -d 180", "needs kicks that have 180° turns"),
        (f"percent {ROWS} -p *p4 -K @mine", "no kick file"),
        (f"percent {ROWS} -p *p4 -K srs --rules nes", "not both"),
        (f"percent {ROWS} -p *p4 -H maybe", "is not one of yes, no"),
        (f"percent {ROWS} -p *p2", "take 3 pieces, and the queues have 2"),
        (f"percent {ROWS} -p T *p4", "give one position"),
        (f"percent {ROWS}", "give a pattern"),
        ("percent -fp none.txt -p *p4", "none.txt: " + "No such file" * (os.name == "posix")),
        (f"percent {commented('4 -p *p5 -r yes')}", "the comment's '-r yes' cannot be used"),
        (f"percent {commented('4 -p *p5 -K ../mine')}", "'-K ../mine' cannot be used"),
        (f"percent {commented('4 -p *p5 -d tsq')}", "the comment's -d: 'tsq' is not one of"),
        ("ren XXXXXX__../XXXXXX____ -p I", "a dot is empty here, but filled for solution-finder"),
        (f"ren {ROWS} -p *", "one queue, and the pattern has 7"),
        (f"setup {ROWS} -p *!", "--fill must name the colour"),
        ("setup ....______/****______ -p *! -l 1", "4 cells of the fill and the margin are above"),
    ],
)
def test_a_mistake_is_one_line_that_names_it(line, message):
    result = run("finder", *shlex.split(line))
    assert (result.exit_code > 0, result.stdout, len(result.stderr.splitlines())) == (True, "", 1)
    assert message in result.stderr


def test_the_terminal_numbers_pieces_of_one_kind_and_links_to_them():
    lines = run("finder", "path", BOX.to_fumen(), "-p", "IIII").stdout.splitlines()
    assert lines[4].replace(" ", "") == "XXXXXXI1I1I1I1XXXXXXI1I2I3I4"
    assert [str(page.board)[-10:] for page in mk.fumen.decode(lines[-1])] == ["XXXXXXIIII"] * 2


def test_rules_that_no_fumen_holds_are_still_answered():
    Path("narrow.toml").write_text('preset = "ultrastack"\nwidth = 4')
    answer = ask(
        "path",
        "X.../X...",
        "-c",
        2,
        "-p",
        "[I3L3][I3L3]",
        "--rules",
        "narrow.toml",
        "--html",
        "out.html",
    )
    assert (answer["solved"], answer["builds"][0]["fumen"]) == (2, None)
    assert Path("out.html").read_text().count("<svg") == answer["unique"] == 3


def test_files_are_sorted_by_coverage_and_comments_stay_text():
    first, *rest = mk.fumen.decode(GLUED)
    nasty = mk.fumen.encode([first.replace(comment='=1+2,"<script>\x1b[2J'), *rest])
    result = run(
        "finder",
        "cover",
        nasty,
        f"{GLUED}#:1",
        "-p",
        "*!",
        "--csv",
        "out.csv",
        "--html",
        "out.html",
    )
    assert "\x1b" not in result.stdout
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        rows = [(row["covered"], row["comment"]) for row in csv.DictReader(file)]
    assert rows == [("1680", "'=1+2,\"<script>\\x1b[2J"), ("1440", "")]
    run("finder", "cover", f"{GLUED}#:1", nasty, "-p", "*!", "--html", "out.html")
    page = Path("out.html").read_text()
    assert page.index("2. 33.33%") < page.index("1. 28.57%")
    assert ("<script" in page, "&lt;script&gt;" in page) == (False, True)


def test_minimal_and_the_tables_of_percent_and_ren():
    answer = ask("path", ROWS, "-p", "*p4", "--minimal")
    assert (answer["unique"], answer["minimal"], len(answer["builds"]), answer["is_proven"]) == (
        18,
        16,
        16,
        True,
    )
    assert (
        ask("percent", ROWS, "-p", "*p4", "--csv", "out.csv")["failed"]
        == Path("out.csv").read_text("utf-8-sig").split()[1:]
    )
    ask("ren", "XXXXXX____", "-p", "OI", "--csv", "out.csv", "--html", "out.html")
    assert Path("out.csv").read_text("utf-8-sig").split()[1].startswith("I,7,")
