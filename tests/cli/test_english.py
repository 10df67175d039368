"""The help and the messages are in plain words, with the right plurals."""

import re
import subprocess
import sys

import click
import pytest

import minokit as mk
from helpers import commands, run

TWO = "XXXXXX..../XXXXXX...."
PATHS = [path for path, _ in commands()]


@pytest.mark.parametrize("path", PATHS, ids=" ".join)
def test_no_help_has_range_notation(path):
    text = run(*path, "--help").stdout
    assert "Usage:" in text
    assert not re.search(r"[<>]=|\bx[<>]|[<>]x\b|RANGE|\d{10}", text)


def test_every_option_has_help_beyond_its_default():
    silent = [
        (path, option.opts)
        for path, command in commands()
        for option in command.params
        if isinstance(option, click.Option) and not option.hidden
        if not (option.help or "").partition("[default")[0].strip()
    ]
    assert silent == []


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve -q T --lines 65", "'--lines': it must be from 1 to 64, not 65"),
        ("solve -q T --lines 1.5", "it must be a whole number, not '1.5'"),
        ("show - --page 0", "it must be 1 or more, not 0"),
        ("show - --round 0", "it must be 1 or more, not 0"),
        ("bot --nodes -1", "it must be 0 or more, not -1"),
        ("bot --ms 1e9", "it must be 3600000 or less, not 1e9"),
        ("bot --ms nan", "it must be 0 or more, not nan"),
        ("play --speed 31", "it must be from 0.1 to 30, not 31"),
        ("bot --ms soon", "it must be a number, not 'soon'"),
        ("finder spin -c 65", "it must be from 0 to 64, not 65"),
    ],
)
def test_a_number_out_of_range_is_refused_in_words(arguments, words):
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert result.stderr.endswith(f"{words}\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (f"solve {TWO} -p OO --lines 2", "1 of 1 queue, "),
        (f"solve {TWO} -p O --lines 2", "0 of 1 queue: "),
        (f"finder percent {TWO} -p OO -c 2", "1 of 1 queue, "),
        ("finder cover v115@vhBRQJUGJ -p IZ", " of 1 queue, "),
        (f"finder path {TWO} -p *,*,* -c 2 --show 1", "is drawn;"),
        ("finder setup *_________/***_______ -p J -l 1", "1 cell of the fill and the margin is "),
        ("finder setup *_________/***_______ -p J -l 1", "above the lowest row\n"),
    ],
)
def test_one_of_a_thing_is_singular(arguments, words):
    assert words in run(*arguments.split()).output


def test_one_forfeit_is_singular():
    quitter = subprocess.list2cmdline([sys.executable, "-c", "pass"])
    output = run("match", "minokit", quitter, "--games", 1, "--nodes", 1).stdout
    assert " forfeited 1 game with seed " in output


def test_one_file_that_was_not_reviewed_is_singular(tmp_path):
    mk.Game(record=True).replay.save(tmp_path / "game.json")
    result = run("review", tmp_path / "game.json", tmp_path / "missing.json")
    assert "1 of 2 files was not reviewed" in result.stderr


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: mk.Board.from_text("X/XX........"), "has 1 cell,"),
        (lambda: mk.batch.Games(1, seed=[1, 2]), "must have 1 item,"),
        (
            lambda: mk.finder.percent(mk.Board.from_text("XXXXXXXXX."), "T", lines=1),
            "row has 1 empty cell,",
        ),
        (lambda: mk.finder.Build.from_picture("T........."), "picture's 1 cell of T"),
    ],
)
def test_the_engine_counts_one_thing_in_the_singular(call, words):
    with pytest.raises(ValueError, match=words):
        call()
