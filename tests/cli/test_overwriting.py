"""No command writes over a file that it reads, or writes two outputs to one file."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

import minokit as mk
from helpers import commands, run
from kick_files import entries, text_of
from minokit import _files, demo
from minokit._cli import main
from minokit._cli.files import FOLDER, INPUT, OUTPUT

TWO = "XXXXXX____/XXXXXX____"
GLUED = "v115@vhBRQJUGJ"


@pytest.fixture(autouse=True)
def _inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ["kicks", "input"]:
        Path(folder).mkdir()
    (game := mk.Game(record=True)).apply(mk.Action.HARD_DROP)
    game.replay.save("game.json")
    game.replay.save("other.json")
    Path("mine.toml").write_text("previews = 3")
    Path("kicks/mine.properties").write_text(text_of(entries("srs", "jstris")))
    Path("builds").write_text(GLUED)
    Path("field.txt").write_text(f"2\n{TWO}")
    Path("input/patterns.txt").write_text("OO")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(line, **options):
    """Return the error of a command that must stop before it prints or changes anything."""
    before, result = contents(), run(*line.split(), **options)
    assert (result.exit_code, result.stdout, contents()) == (2, "", before)
    (error,) = (line for line in result.stderr.splitlines() if not line.startswith("Note: "))
    return error


@pytest.mark.parametrize(
    "line",
    [
        "convert game.json -o game.json",
        "convert -o game.json ./input/../game.json",
        "convert game.json -o missing/../game.json",
        "convert game.json --to gif -o game.json",
        f"convert {TWO} --to text --rules mine.toml -o mine.toml",
        f"convert {TWO} --to text -o mine.toml --rules mine.toml",
        "review game.json other.json --html other.json",
        "finder percent --csv field.txt",
        "finder path --html input/patterns.txt",
        "finder ren -fp field.txt --csv field.txt",
        "finder spin -pp input/patterns.txt --csv input/patterns.txt",
        "finder percent -p input/patterns.txt --html input/patterns.txt",
        "finder percent -K @mine --csv kicks/mine.properties",
        "finder percent -K kicks/mine --csv kicks/mine.properties",
        "finder setup --rules mine.toml --html mine.toml",
        f"finder cover {GLUED} builds --csv builds",
    ],
)
def test_an_input_is_never_an_output(line, monkeypatch):
    for work in ["search.review", "finder.percent", "finder.path", "finder.cover", "finder.spin"]:
        monkeypatch.setattr(f"minokit.{work}", None)
    assert "would overwrite the input" in refusal(line)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_to_an_input_is_no_output(link):
    try:
        link("game.json", "link.json")
        os.stat("link.json")  # Wine says that it has made a symbolic link, and has not.
    except OSError:
        pytest.skip("this user cannot make links")
    assert "link.json would overwrite the input game" in refusal("convert game.json -o link.json")
    assert "game.json would overwrite the input link" in refusal("convert link.json -o game.json")


def test_the_file_on_standard_input_is_no_output():
    before, command = contents(), [sys.executable, "-m", "minokit", "convert", "-o", "game.json"]
    with open("game.json", "rb") as file:
        result = subprocess.run(command, stdin=file, capture_output=True, text=True)
    assert "the input on standard input" in result.stderr
    assert (result.returncode, result.stdout, contents()) == (2, "", before)


def test_standard_output_is_never_added_to_an_input():
    before, command = contents(), [sys.executable, "-m", "minokit", "convert", "game.json"]
    with open("game.json", "ab") as file:
        result = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True)
    assert ("would overwrite the input game.json" in result.stderr, contents()) == (True, before)


@pytest.mark.parametrize("names", ["a a", "a ./input/../a", "a A", "other.json other.json"])
def test_two_outputs_are_two_files(names):
    line = "finder percent --csv {} --html {}".format(*names.split())
    assert "--csv writes the same file" in refusal(line)


def test_a_file_that_was_not_read_may_be_replaced_and_a_device_may_take_two_outputs():
    assert run("convert", "game.json", "-o", "other.json").exit_code == 0
    assert run("finder", "percent", "--csv", os.devnull, "--html", os.devnull).exit_code == 0
    assert run("finder", "percent", TWO, "-c", 2, "--csv", "field.txt").exit_code == 0
    mk.Replay.load("game.json").save("game.json")


def test_a_new_command_cannot_forget_the_check(monkeypatch):
    command = click.Command("new", callback=lambda: mk.Replay.load("game.json").save("game.json"))
    monkeypatch.setitem(main.commands, "new", command)
    assert "would overwrite the input" in refusal("new")
    types = {param.type for _, command in commands() for param in command.params}
    assert {kind for kind in types if isinstance(kind, click.Path | click.File)} == {
        FOLDER,
        INPUT,
        OUTPUT,
    }


def test_the_demo_may_rewrite_its_own_files(monkeypatch):
    def play(*_):
        _files.write("mine.toml", _files.read_text("mine.toml").encode())

    monkeypatch.setattr(demo, "_play", play)
    assert run("play").exit_code == 0
