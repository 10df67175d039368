"""`minokit solve` prints perfect clears and their rates."""

import json

import minokit as mk
from helpers import run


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
