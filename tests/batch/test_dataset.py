"""Recorded games as arrays."""

import pickle
from dataclasses import replace

import pytest

import minokit as mk
from helpers import real_data
from minokit.batch import Games, Positions, dataset

BOTS = mk.search.Bot(nodes=500), mk.search.Bot(nodes=0, weights={"holes": 0})


def played(path, pps, rules="tetrio"):
    """Return a saved match that player 0 won, and both positions and the move of each turn."""
    match, turns = mk.Match(rules, seed=1, pps=pps, record=True), ([], [])
    while not match.over:
        for player in match.due:
            own, other = match.position(player), match.position(1 - player)
            turns[player].append((own, other, BOTS[player](own)))
        match.place([turns[player][-1][2] for player in match.due])
    match.save(path)
    assert match.winner == 0
    return mk.load(path), turns


@pytest.mark.parametrize("pps", [None, 2.5, (3, 1.7)])
def test_each_row_is_what_the_player_saw_and_did(tmp_path, pps):
    games, turns = played(tmp_path / "match.json", pps)
    arrays = dataset(games, features=["height"])
    own, others, pieces = zip(*turns[0], *turns[1], strict=True)
    assert arrays["game"].tolist() == [0] * len(turns[0]) + [1] * len(turns[1])
    assert (arrays["result"] == 1 - 2 * arrays["game"]).all()
    assert arrays["opponent_state"][:, 4].any()
    for prefix, positions in [("", Positions(own)), ("opponent_", Positions(others))]:
        for key, array in [
            *positions.observe().items(),
            ("features", positions.features(["height"])),
        ]:
            assert (arrays[prefix + key] == array).all(), prefix + key
    batch = Games.from_games(map(mk.Game.from_position, own))
    assert arrays["action"].tolist() == [batch.action_of(*pair) for pair in enumerate(pieces)]


def test_a_mirrored_row_has_the_mirrored_move_if_that_is_legal(tmp_path):
    games, turns = played(tmp_path / "match.json", None, mk.Rules(rotation="nes", spin="none"))
    arrays, plain = dataset(games, mirror=True), dataset(games)
    assert all((array[~arrays["mirrored"]] == plain[key]).all() for key, array in arrays.items())
    expected = []
    for own, other, piece in (*turns[0], *turns[1]):
        image, cells = mk.Game.from_position(own.mirror()), {(9 - x, y) for x, y in piece.cells}
        for move in (move for move in image.placements() if set(move.cells) == cells):
            board = Positions([other.mirror()]).observe()["board"][0].tolist()
            expected.append((Games.from_games([image]).action_of(0, move), board))
    actions, boards = (
        arrays[key][arrays["mirrored"]].tolist() for key in ("action", "opponent_board")
    )
    assert [*zip(actions, boards, strict=True)] == expected


def test_a_move_whose_mirror_image_cannot_be_made_has_no_copy(tmp_path):
    rules = mk.Rules(kinds={"J": {"moves": "hard-drop"}})
    game = mk.Game(
        board=mk.Board.from_text("X........./........../..........", rules), queue="L", record=True
    )
    game.place(game.board.piece_on("L", [(0, 0), (1, 0), (2, 0), (2, 1)]))
    game.replay.save(tmp_path / "game.json")
    arrays = dataset(mk.load(tmp_path), mirror=True)
    assert (arrays["mirrored"].tolist(), arrays["result"].tolist()) == ([False], [0])
    assert not arrays["opponent_board"].any()


def test_a_game_knows_its_opponent_and_its_result_in_any_selection(tmp_path):
    games, _ = played(tmp_path / "match.json", 2.5)
    both = dataset(games)
    for chosen in ([games[1]], pickle.loads(pickle.dumps(games[::-1]))):
        arrays = dataset(chosen)
        for key in ("result", "opponent_board", "action"):
            assert (arrays[key][arrays["game"] == 0] == both[key][both["game"] == 1]).all()
        assert set(arrays["round"]) == {0}


def test_a_move_that_has_no_action_is_not_given_anothers(tmp_path):
    board = mk.Board.from_text("XX......../........../..........", mk.Rules(moves="hard-drop"))
    game = mk.Game(board=board, queue="O", record=True)
    for name in ("SONIC_DROP", "DAS_LEFT", "HARD_DROP"):
        game.apply(mk.Action[name])
    game.replay.save(tmp_path / "game.json")
    assert dataset(mk.load(tmp_path))["action"].tolist() == [-1]


def test_games_of_several_files_and_rules(tmp_path):
    first, _ = played(tmp_path / "first.json", None)
    second, _ = played(tmp_path / "second.json", None, mk.Rules("tetrio", previews=2))
    wrong = [replace(first[0], differences=("the lines",))]
    wrong.append(replace(first[1], _opponent=wrong[0]))
    steps = []
    arrays = dataset(iter(first + wrong + second), progress=lambda *step: steps.append(step))
    assert (set(arrays["game"]), steps) == ({0, 1, 4, 5}, [(n + 1, 6) for n in range(6)])
    assert (arrays["round"] == arrays["game"] // 2 * 2).all()
    assert (arrays["pieces"][:, 4:].any(axis=1) == (arrays["game"] < 2)).all()
    wide, _ = played(tmp_path / "wide.json", None, mk.Rules(width=8))
    with pytest.raises(
        ValueError, match=r"recordings\[2\] has the action shape \(2, 3, 4, 8, 40\)"
    ):
        dataset(first + wide)
    with pytest.raises(ValueError, match="no move"):
        dataset(wrong)
    with pytest.raises(TypeError, match=r"as minokit\.load gives"):
        dataset(str(tmp_path))


@pytest.mark.parametrize("name", ["s2-league-01", "v18-league", "v15-league-2022"])
def test_real_matches_have_a_winner_and_a_loser(name):
    games = mk.load(real_data("tetrio") / f"{name}.ttrm.gz")
    arrays = dataset(games, mirror=True)
    results = dict(zip(arrays["game"].tolist(), arrays["result"].tolist(), strict=True))
    losses = ("topout", "garbagesmash")
    assert results == {n: -1 if game.reason in losses else 1 for n, game in enumerate(games)}
    assert 0.49 < arrays["mirrored"].mean() <= 0.5
    assert (arrays["action"].min() >= 0, arrays["opponent_pieces"][:, 0].all()) == (True, True)
