"""The benchmark runs, and notices a peer that counts something else. No speed is checked."""

import json
import os
import sys

import pytest

import minokit as mk
import tetrio_files
from helpers import ROOT, TSD, python

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in peer is a script")


NODES = 100 * sum(map(mk.Board.from_text(TSD).count_placements, "IJLOSTZ"))


def stand_in(path, nodes):
    path.write_text(f"#!{sys.executable}\nprint('Nodes: {nodes} Time: 1.5ms')\n")
    path.chmod(0o755)
    return path


def compare(tmp_path, nodes):
    peer, boards = stand_in(tmp_path / "stand-in", nodes), tmp_path / "boards.txt"
    boards.write_text(TSD)
    options = ["--boards", boards, "--boards-peer", peer, "--save", tmp_path / "run.json"]
    options += ["--bench", stand_in(tmp_path / "ours", NODES)]
    return python(ROOT / "benchmarks" / "compare.py", *options, "--only", "batch", "--rounds", 2)


def test_a_row_has_a_ratio_for_each_round(tmp_path):
    assert "| The same as a batch | stand-in |" in compare(tmp_path, NODES).stdout
    (row,) = json.loads((tmp_path / "run.json").read_text())
    assert len(row["ratios"]) == 2


def test_counts_that_differ_stop_the_run(tmp_path):
    result = compare(tmp_path, 7)
    assert result.returncode != 0
    assert "the counts differ" in result.stderr


@pytest.mark.slow
def test_a_batchs_placements_are_timed(tmp_path):
    (boards := tmp_path / "boards.txt").write_text(TSD)
    options = ["--boards", boards, "--only", "features", "--rounds", 1]
    result = python(ROOT / "benchmarks" / "positions.py", *options)
    assert "| `games.placements` with nine features | the same with none |" in result.stdout, result


def test_replays_are_timed_beside_a_peer_that_counts_their_games(tmp_path):
    file = tetrio_files.saved(tetrio_files.match(), tmp_path / "match.ttrm")
    result = python(
        ROOT / "benchmarks" / "replays.py", file, "--peer", stand_in(tmp_path / "peer", 4)
    )
    assert "| Reading and playing replays | peer |" in result.stdout, result
