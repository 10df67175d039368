"""Games and batches that earlier releases stored in mid-play go on as they did there."""

import pickle

import pytest

import mid_play
import minokit as mk
from helpers import DATA, run

CASES = mid_play.read(DATA / "version-1" / "mid-play.jsonl.xz")
# The presets that were corrected after version 3, as that version played them.
THIRD = mid_play.read(DATA / "version-3" / "mid-play.jsonl.xz")
CASES += [case | {"preset": f"{case['preset']} 3"} for case in THIRD]
ROUTES = {
    "pickle": mid_play.unpickle,
    "pickle, stored again": lambda case: pickle.loads(pickle.dumps(mid_play.unpickle(case))),
    "the pickle's replay": lambda case: mid_play.unpickle(case).replay.play(),
    "replay file": lambda case: mk.Replay.from_json(case["replay"]).play(),
}
presets = pytest.mark.parametrize("preset", sorted({case["preset"] for case in CASES}))


def cases(preset, kind):
    found = [case for case in CASES if (case["preset"], case["type"]) == (preset, kind)]
    assert len(found) >= len(mid_play.VARIANTS)
    return found


@presets
@pytest.mark.parametrize("route", ROUTES)
def test_a_game_goes_on_as_it_did(preset, route):
    for number, case in enumerate(cases(preset, "game")):
        game = ROUTES[route](case)
        assert mid_play.describe(game) == case["state"], number
        for call, checksum in case["calls"]:
            assert mid_play.call(game, *call) == checksum, (number, call)


def delayed(games, call):
    return mid_play.step(games, *call)


def undelayed(games, call):
    """Make a step in which, as in the first release, a hard drop heeds no attack's delay."""
    for index, game in enumerate(games):
        game._set_clock("stopped")
        games[index] = game
    return mid_play.step(games, *call)


@presets
@pytest.mark.parametrize("route", ["pickle", "pickle, stored again"])
def test_a_batch_goes_on_as_it_did(preset, route):
    for number, case in enumerate(cases(preset, "batch")):
        games = ROUTES[route](case)
        step = delayed if preset.endswith(" 3") else undelayed
        if games.rules.hold and not games.rules.previews and step is undelayed:
            # Its masks had the placements of a hidden piece. It goes on as a batch of today would.
            twin = mk.batch.Games.from_games(games)
            case = {"calls": [(call, undelayed(twin, call)) for call, _ in case["calls"]]}
        calls = enumerate(case["calls"])
        differing = [n for n, (call, checksum) in calls if step(games, call) != checksum]
        # In that one step, today's avalanche earns the bonus for clearing garbage.
        assert differing == ([19] if (preset, number) == ("guideline", 2) else []), number


@presets
def test_a_stored_board_still_goes_with_its_presets_name(preset):
    case, preset = cases(preset, "game")[0], preset.removesuffix(" 3")
    board = mid_play.unpickle(case).board
    game = mk.Game(preset, board=board)
    assert (game.rules, str(game.board)) == (mk.Rules(preset), str(board))
    assert mk.Game(board.rules, board=game.board).board == board
    assert len(mk.batch.placements([game.board, board], "TT").action) > 0
    assert run("convert", "--rules", preset, "--to", "json", input=case["replay"]).exit_code == 0
