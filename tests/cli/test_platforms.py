"""The command does the same under every system's shells, paths and consoles."""

import os
import subprocess
import sys

import pytest

import minokit as mk
from helpers import TSD, commands, minokit, run
from mock_bot import OURS

windows = pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows")
MATCH = ["--games", 1, "--pieces", 3, "--ms", 0]


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_pattern_is_never_taken_for_file_names(tmp_path):
    (tmp_path / "clip.mp4").write_text("T")
    result = minokit("solve", "XXXXXX..../XXXXXX....", "*p4")
    assert " of 840 queues" in result.stdout, result.stderr


@pytest.mark.parametrize("rows", ["..........", "........../..........", "XX........"])
def test_rows_that_end_in_dots_are_no_file(rows, tmp_path):
    (tmp_path / "XX").write_text(TSD)
    result = run("show", rows, "--json")
    assert (result.exit_code, "XXXXXX" in result.stdout) == (0, False), result.stderr


def test_a_bots_command_may_quote_its_program_and_its_arguments(tmp_path):
    (folder := tmp_path / "my bots").mkdir()
    (folder / "b.py").write_text("from minokit._cli import main\nmain(['bot', '--nodes', '9'])")
    script = os.path.join("my bots", "b.py")
    result = run("match", "minokit", f'"{sys.executable}" "{script}"', *MATCH)
    assert "0 won, 0 lost, 1 drawn; " in result.stdout, result.stderr


@windows
def test_a_bot_may_be_a_batch_file_that_is_named_without_its_ending(tmp_path):
    (tmp_path / "my bots").mkdir()
    (tmp_path / "my bots" / "b.bat").write_text(f"@{subprocess.list2cmdline(OURS)}\n")
    result = run("match", "minokit", r'"my bots\b" --fast', *MATCH)
    assert "0 won, 0 lost, 1 drawn; " in result.stdout, result.stderr


@pytest.mark.parametrize("command", ["no-such-bot", '"no-such-bot" --fast', "notes.txt"])
def test_a_bot_that_cannot_start_is_named(command, tmp_path):
    (tmp_path / "notes.txt").write_text("no program")
    result = run("match", "minokit", command)
    name = command.split()[0].strip('"')
    assert (result.exit_code, f"{name}: " in result.stderr) == (1, True), result.stderr


@windows
def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "board.txt").write_text(TSD)
    assert run("show", r"~\board.txt").stdout == run("show", TSD).stdout


def test_paths_may_have_any_letters(tmp_path):
    (folder := tmp_path / "盤面 é").mkdir()
    result = minokit("convert", TSD, "--to", "fumen", "-o", folder / "あ.txt")
    assert result.returncode == 0, result.stderr
    assert minokit("show", folder / "あ.txt").stdout == run("show", TSD).stdout


def test_a_picture_is_utf_8_whatever_the_console_is():
    text = mk.fumen.encode(mk.fumen.Page(mk.Board(), comment="é あ"))
    command = [sys.executable, "-m", "minokit", "convert", text, "--to", "svg"]
    picture = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "é あ" in picture.decode()


def test_help_needs_no_more_than_ascii():
    for path, _ in commands():
        if not run(*path, "--help").stdout.isascii():
            assert minokit(*path, "--help", PYTHONIOENCODING="ascii").returncode == 0
