"""The files and the options that scripts for solution-finder rely on."""

import json
import re
import shlex
from pathlib import Path

import pytest

import minokit as mk
from helpers import run

TWO = "v115@RhF8DeF8NeAgH"
BOX = mk.Board.from_text("XXXXXX..../" * 4).to_fumen()
GLUED = "v115@vhFRQJUGJKJJvMJTNJGBJ"


@pytest.fixture(autouse=True)
def _elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def finder(line):
    result = run("finder", *shlex.split(line))
    assert result.exit_code == 0, result.output
    return result


def ask(line):
    return json.loads(finder(f"{line} --json").stdout)


def lines(path):
    return Path(path).read_text(encoding="utf-8").splitlines()


def written():
    return sorted(path.as_posix() for path in Path().rglob("*") if path.is_file())


def test_a_repeated_pattern_adds_queues():
    Path("more.txt").write_text("# comment; of a file\nI,*")
    for patterns in ['-p "O,*" -p "I,*"', "-p O,* --patterns more.txt", "-p 'O,*;I,I' -p I,*"]:
        answer = ask(f"percent -t {TWO} -c 2 -H no {patterns}")
        assert (answer["solved"], answer["total"]) == (2, 14)


def test_the_table_by_pattern_has_a_row_for_each_queue_that_is_written():
    finder(f'path -t {TWO} -c 2 -H no -p "O,*" -f csv -k pattern')
    heading, *rows = lines("output/path.csv")
    assert (heading, len(rows)) == ("ツモ,対応地形数,使用ミノ,未使用ミノ,テト譜", 7)
    (solved,) = {*rows} - {f"O{kind},0,,," for kind in "IJLSTZ"}
    (page,) = mk.fumen.decode(solved.removeprefix("OO,1,OO,,"))
    assert (str(page.board), page.comment) == ("XXXXXXOOOO\nXXXXXXOOOO", "OO")
    finder(f"path -t {TWO} -c 2 -p I,I,O,[SZ] -f csv -k p -o mine/a.txt")
    assert [row.rpartition(",")[0] for row in lines("mine/a.csv")[1:]] == ["IIO,1,II,O"] * 2


def test_the_tables_by_solution_by_use_and_of_moves():
    question = f"path -t {TWO} -c 2 -p I,I,O -f csv"
    finder(f"{question} -k solution")
    link, *cells = lines("output/path.csv")[1].split(",")
    assert link.startswith("http://fumen.zui.jp/?v115@")
    assert cells == ["II", "1", "1", "2", "II", "II", "IIO;IOI"]
    finder(f"{question} -k use")
    assert [row.split(",")[:3] for row in lines("output/path.csv")[1:]] == [
        ["II", "1", "2"],
        *[["IO", "0", "0"]] * 2,
    ]
    finder(question)
    assert (
        lines("output/path_unique.csv") == lines("output/path_minimal.csv") == ["I,0,7,0;I,0,7,0"]
    )
    finder("path XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_/XXXXXXXXX_ -p I -f csv")
    assert lines("output/path_unique.csv") in (["I,R,9,2"], ["I,L,9,1"])


def test_the_pages_of_unique_and_minimal_solutions():
    finder(f"path -t {BOX} -p T,*p4")
    names = ["output/last_output.txt", "output/path_minimal.html", "output/path_unique.html"]
    assert written() == names
    assert lines(names[0])[0] == "Found path [unique] = 193"
    everything, *each = re.findall("href='([^']*)'", "".join(lines(names[2])))
    assert len(mk.fumen.decode(everything)) == len(each) == 193
    assert mk.fumen.decode(everything)[0].comment.startswith("11.4 % : ")
    finder(f"path -t {BOX} -p T,*p4 -L 1 -s yes -o glued/")
    _, first, *_ = re.findall("href='([^']*)'", "".join(lines("glued/path_unique.html")))
    assert (len(mk.fumen.decode(first)), Path("glued/path_minimal.html").exists()) == (4, False)


def test_our_own_outputs_write_none_of_those_files_and_a_failure_loses_no_answer():
    finder(f"path -t {TWO} -c 2 -p OO --json")
    finder(f"percent -t {TWO} -c 2 -p OO")
    assert written() == []
    Path("output").write_text("in the way")
    result = finder(f"path -t {TWO} -c 2 -p OO")
    assert ("1 of 1 queue" in result.stdout, "are not written" in result.stderr) == (True, True)
    assert run("finder", "path", "-t", TWO, "-c", 2, "-p", "OO", "-f", "csv").exit_code == 1


def test_covers_table():
    finder('cover -t v115@vhATJJ -p "[OT]" -o cover.csv')
    assert lines("cover.csv") == ["sequence,v115@vhATJJ", "T,X", "O,O"]
    output = finder("cover -t https://fumen.zui.jp/?v115@vhATJJ#1 -p O -m -o -").stdout
    assert output == "sequence,v115@vhATJJ,v115@vhATJJ#mirror\nO,O,O\n"


def test_priority_sorting_and_the_running_totals_of_cover():
    question = f"cover -t {GLUED} -p *! -m yes"
    assert ask(f"{question} --priority")["covered"] == [1680, 700]
    assert ask(f"{question} -P yes -s success-asc")["covered"] == [700, 1680]
    assert [own["cumulative"] for own in ask(f"{question} --minimal")["builds"]] == [1680, 2380]
    finder(f"{question} -a yes -lp log.txt")
    assert lines("log.txt")[2].startswith("33.33 % [1680/5040] (accum. OR=2380, AND=980): http")
    assert lines("log.txt")[-2:] == ["OR  = 47.22 % [2380/5040]", "AND = 19.44 % [980/5040]"]


def test_setups_table_has_each_build_with_its_pieces_in_the_margin():
    finder("setup ....______/****______ -p [IO][IO] --format csv")
    rows = [row.split(",")[1:] for row in lines("output/setup.csv")]
    assert sorted(rows) == [["II", "1"], ["OO", "2"], ["使用ミノ", "手順数"]]
    assert ask("setup ....______/****______ -p [IO][IO] -np 1")["solutions"] == 1
    fumen = mk.Board.from_text("OOOO....../IIII......").to_fumen()
    assert ask(f"setup -t {fumen} -p OO -f io -m none")["solutions"] == 1


def test_the_example_in_setups_help_has_solutions():
    example = re.search("For example: minokit finder (.*)", finder("setup --help").stdout)[1]
    assert ask(example)["solutions"] > 1


@pytest.mark.parametrize(
    "options",
    ["--clear 2 -H", "-H --clear-l=2", "-clear-line 2 --hold -th 1", "-c 2 -cb 3 -so -r no -th -1"],
)
def test_other_spellings_and_harmless_options(options):
    assert ask(f"path -t {TWO} -p OTO {options}")["solved"] == 1


def test_a_drop_can_ask_every_t_to_spin():
    slot = "XX......../X...XXXXXX/XX.XXXXXXX"
    (build,) = mk.finder.spin(mk.Board.from_text(slot), "T")
    covered = [ask(f"cover {build.to_fumen()} -p T -d {drop}")["any"] for drop in ("tsd", "tst")]
    assert covered == [1, 0]
    rates = [ask(f"percent {BOX} -p T,*p4 -d {drop}")["solved"] for drop in ("tsoft", "tsz", "tss")]
    assert rates[0] > rates[1] > rates[2] == 48


def test_the_tree_of_percent():
    output = finder(f"percent -t {TWO} -c 2 -H no -p [OI],* -td 2 -fc 1 -lp log.txt").stdout
    assert "∟ I -> 14.29 %\n  ∟ IT -> 0.00 %\n  ∟ II -> 100.00 %\n" in output
    assert [lines("log.txt")[at] for at in (0, -1)] == ["success = 14.29% (2/14)", "[I, J]"]


def test_kick_names_and_the_note_on_unused_half_turns():
    kicks = ["@nokicks", "@srs", "@tetrio180 -d 180"]
    saves = [ask(f"path {BOX} -p *p5 -K {name}")["saves"]["T"] for name in kicks]
    assert saves[0] < saves[1] < saves[2]
    for drop, has_note in [("soft", True), ("180", False)]:
        result = finder(f"percent {BOX} -p IIII -K @jstris180 -d {drop} --html page.html")
        assert ("-d 180 allows them" in result.stderr) == has_note
    assert "Kicks: @jstris180, with 180° turns. Drop: 180. Hold: yes" in "".join(lines("page.html"))


def test_the_link_has_every_solution_with_its_percentage():
    pages = mk.fumen.decode(finder(f"path {BOX} -p T,*p4 --show 1").stdout.splitlines()[-1])
    assert (len(pages), pages[0].comment) == (193, "11.43%")
    output = finder(f"path {BOX} -p T,*p4 --saving T --minimal").stdout
    assert mk.fumen.decode(output.splitlines()[-1])[-1].comment.endswith("so far 29.52%")


def test_combo_is_ren_and_spin_takes_its_limits():
    assert ask("combo XXXXXX____ -p OI")["longest"] == 1
    question = "spin X........./XX......../X..X...XXX/XX.X.XXXXX -p ILTZ -c 1"
    counts = [ask(f"{question} {more}")["solutions"] for more in ("", "--minis no", "-fb 3 -ft 4")]
    assert counts[0] > counts[1] > 0
    assert counts[2] < counts[0]
