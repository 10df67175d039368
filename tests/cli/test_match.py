"""`minokit match` plays two bots against each other, and leaves neither running."""

import json
import signal
import subprocess
import sys
import time

import pytest

import minokit as mk
from helpers import run
from minokit._cli.bots import wilson
from mock_bot import OURS, mock, running


def test_a_match(tmp_path):
    (weights := tmp_path / "bad.json").write_text(
        '{"version": 1, "weights": {"holes": 3, "height": 1}}'
    )
    weak = subprocess.list2cmdline([*OURS, "--weights", str(weights)])
    result = json.loads(
        run("match", "minokit", weak, "--games", 3, "--nodes", 2000, "--ms", 0, "--json").stdout
    )
    assert ([bot["wins"] for bot in result["bots"]], result["win_rate"]) == ([3, 0], 1)
    assert result["interval"] == pytest.approx([0.4385, 1], abs=1e-4)
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert (
        "2 draws. The first won 50.0%"
        in run("match", "minokit", "minokit", "--games", 2, "--pieces", 5).stdout
    )


def test_a_forfeit_loses_the_game_and_the_match_goes_on(tmp_path):
    result = run(
        "match",
        subprocess.list2cmdline(mock(tmp_path, "sys.exit()")),
        "minokit",
        "--games",
        2,
        "--ms",
        0,
    )
    assert (
        f"seed {mk.batch.Games(2, seed=0)[1].seed}: Mock forfeits: it ended with status 0"
        in result.stderr
    )
    assert "Mock: 0 wins, 2 forfeits" in result.stdout


def test_a_match_that_is_terminated_leaves_no_child(tmp_path):
    bot = subprocess.list2cmdline(
        mock(tmp_path, "log.write('asked'); log.flush(); time.sleep(1000)")
    )
    (log := tmp_path / "log").touch()
    with subprocess.Popen(
        [sys.executable, "-m", "minokit", "match", "minokit", bot, "--timeout", "100"]
    ) as match:
        while "asked" not in log.read_text() and match.poll() is None:
            time.sleep(0.05)
        match.terminate()
    status = 1 if sys.platform == "win32" else 128 + signal.SIGTERM
    assert (match.returncode, running(tmp_path)) == (status, [])
