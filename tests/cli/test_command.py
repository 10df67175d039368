"""The command's choice of back end, and the errors of `minokit play` and `minokit replay`."""

import json
import sys
import zlib

import pytest

import minokit as mk
from helpers import minokit, python
from minokit import _native

no_display = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


def test_importing_loads_no_other_package():
    code = "import minokit, sys; print({'pyglet', 'click', 'numpy', 'PIL'} & sys.modules.keys())"
    assert python("-c", code).stdout == "set()\n"


@pytest.mark.parametrize("name", _native._backends())
def test_a_variable_forces_each_back_end(name):
    assert (
        minokit("--version", MINOKIT_BACKEND=name).stdout == f"minokit {mk.__version__} ({name})\n"
    )


def test_the_default_back_end_is_the_fastest_kernel():
    assert f"({_native._backends()[-1]})" in minokit("--version", MINOKIT_BACKEND="").stdout


def test_an_unknown_back_end_is_refused_at_import():
    result = minokit("--version", MINOKIT_BACKEND="mmx")
    assert result.returncode != 0
    assert 'MINOKIT_BACKEND: unknown back end "mmx"' in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rules", "tetro"], 'did you mean "tetrio"'),
        (["--rules", "missing.toml"], "cannot read missing.toml: No such file"),
        (["--rules", __file__], "test_command.py: line 1: not valid TOML"),
        (["--seed", 2**64], "a seed must be from"),
        (["--queue", "TW"], '"W"'),
        (["--drill", "tsd", "--rules", "nes"], "drills have their own"),
        pytest.param([], "cannot open a window", marks=no_display),
    ],
)
def test_play_explains_what_is_wrong(arguments, message):
    result = minokit("play", *arguments)
    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("path", "message"), [("missing.json", "No such file"), (__file__, "test_command.py: ")]
)
def test_replay_explains_what_is_wrong(path, message):
    result = minokit("replay", path)
    assert result.returncode == 1
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_a_replay_whose_time_runs_backwards_is_one_line_of_error(tmp_path):
    file = json.loads(mk.Game(record=True).replay.to_json())
    file["game"]["inputs"] = ["until 20", "until 10"]
    game = json.dumps(file["game"], separators=(",", ":"))
    file["checksum"] = zlib.crc32(bytes([file["version"]]) + (file["rules"] + game).encode())
    (path := tmp_path / "game.json").write_text(json.dumps(file))
    result = minokit("replay", path)
    assert result.returncode == 1
    assert result.stderr == f"Error: {path}: not a whole replay: input 2 cannot be played\n"
