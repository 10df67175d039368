"""Cases with known answers, on every back end."""

import json

import pytest

import minokit as mk
from helpers import DATA, as_cells, cases, follow, outcome, real_data, slow, with_size

PERFT = json.loads((DATA / "perft.json").read_text())


def board_of(case):
    return mk.Board.from_text(case["board"], mk.Rules(**case["rules"]))


def piece_on(board, kind, rotation, cells):
    roomy = mk.Board(mk.Rules(rotation=board.rules.rotation))
    x, y = roomy.piece(kind, 5, 5, rotation).cells[0]
    piece = board.piece(kind, 5 + cells[0][0] - x, 5 + cells[0][1] - y, rotation)
    assert piece.cells == cells
    return piece


def test_moves():
    for case in cases(DATA / "moves.jsonl"):
        board = board_of(case)
        piece = piece_on(board, case["kind"], case["rotation"], as_cells(case["cells"]))
        moved = board.move(piece, mk.Action[case["action"]])
        assert (moved and moved.cells) == (case["after"] and as_cells(case["after"])), case


def test_placements(backend):
    for case in cases(DATA / "placements.jsonl"):
        board, kind = board_of(case), case["kind"]
        spawn = board.spawn(kind)
        assert (spawn and spawn.cells) == (case["spawn"] and as_cells(case["spawn"])), case
        expected = [(as_cells(cells), "NONE") for cells in case["plain"]]
        expected += [(as_cells(cells), spin) for cells, spin in case["spins"]]
        assert sorted(map(outcome, board.placements(kind))) == sorted(expected), case


@pytest.mark.parametrize("lengths", [range(6), slow([6])], ids=str)
def test_perft(backend, lengths):
    for case in PERFT:
        # The plain search is a few hundred times slower than the others.
        if len(case["queue"]) + (backend == "plain") in lengths:
            assert mk.Board(mk.Rules(**case["rules"])).perft(case["queue"]) == case["nodes"], case


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", [c for c in PERFT if len(c["queue"]) == 7], ids=lambda c: c["queue"]
)
def test_deep_perft(case):
    assert mk.Board(mk.Rules(**case["rules"])).perft(case["queue"], threads=2) == case["nodes"]


def real_boards():
    return [mk.Board.from_text(line) for line in real_data("boards.txt").read_text().split()]


def test_real_boards_have_cobras_count(backend):
    boards = real_boards()
    assert len(boards) == 2000
    assert sum(len(board.placements(kind)) for board in boards for kind in "IJLOSTZ") == 328_557
    assert sum(board.count_placements(kind) for board in boards for kind in "IJLOSTZ") == 328_557
    assert sum(len(mk.batch.placements(boards, kind, rows=0)) for kind in "IJLOSTZ") == 328_557


@with_size("step", 20, 1)
def test_paths_on_real_boards_lock_their_placements(step):
    for board in real_boards()[::step]:
        for kind in "IJLOSTZ":
            for placement in board.placements(kind):
                locked = follow(board, board.spawn(kind), board.path(placement))
                assert outcome(locked) == outcome(placement), board


def test_real_games():
    games = cases(real_data("games.jsonl"))
    assert len(games) == 98
    for recorded in games:
        game, attack, all_clears = mk.Game("tetrio-s1", seed=recorded["seed"]), 0, 0
        for number, (kind, cells, spin, lines, sends, holes) in enumerate(recorded["moves"]):
            offered = {(piece.kind, *outcome(piece)): piece for piece in game.placements()}
            lock = game.place(offered[kind, as_cells(cells), spin])
            assert (lock.lines, lock.attack) == (lines, sends), (recorded["seed"], number)
            attack += lock.attack
            all_clears += lock.perfect_clear
            for hole in holes:
                game.add_garbage(1, hole)
        totals = {"pieces": len(recorded["moves"]), "lines": game.lines, "attack": attack}
        assert totals | {"all_clears": all_clears} == recorded["recorded"]
