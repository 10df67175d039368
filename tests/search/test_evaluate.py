"""The bot's search with a user's own evaluation."""

import array
import pickle
import time

import numpy as np
import pytest

import minokit as mk
from helpers import TSD, after_ctrl_c, game_on, snapshot, with_size
from minokit.batch import Games, Positions
from minokit.search import FEATURE_OF, SCORE_WEIGHTS, WEIGHTS, Bot, analyse, review, suggest

START = mk.Position(mk.Board.from_text(TSD), "TIOSZL")


def tidy(leaves):
    shape = leaves.features(["holes", "bumpiness", "max_height"]) @ np.float32([-4, -0.5, -0.25])
    return shape + 2 * leaves.totals.attack


def as_the_bot(weights):
    names, numbers = [*map(FEATURE_OF.get, weights), "centre_at_spawn"], [*weights.values(), -1000]
    return lambda leaves: leaves.features(names) @ np.array(numbers)


@with_size("pieces", 60, 1500)
@pytest.mark.parametrize(
    ("rules", "weights", "taps"),
    [
        ("tetrio", WEIGHTS, None),
        (
            mk.Rules("nes", levels={"start": 19}),
            {name: value for name, value in SCORE_WEIGHTS.items() if "slot" not in name}
            | {"wasted_t": 0, "held_t": 0},
            10,
        ),
    ],
)
def test_with_the_bots_weights_it_chooses_as_the_bot_does(rules, weights, taps, pieces):
    # With nodes to spare, the bot would look past the previews.
    game, nodes = mk.Game(rules, seed=3), 300 if taps else 2000
    for number in range(pieces):
        game.receive(2 * (number % 10 == 9 and taps is None))
        if not (own := analyse(game, nodes=nodes, taps=taps, weights={})):
            game = mk.Game(rules, seed=number)
            continue
        best = analyse(game, nodes=nodes, taps=taps, evaluate=as_the_bot(weights))[0]
        if own[0].value > -1000:
            assert best.value == pytest.approx(own[0].value, abs=1e-3)
            assert (best.moves[0], best.nodes) == (own[0].moves[0], own[0].nodes)
        game.place(own[0].moves[0])


def test_a_plan_has_the_value_of_the_position_that_it_ends_in():
    children = Positions([START]).children()
    values = {plan.moves[0]: plan.value for plan in analyse(START, nodes=0, evaluate=tidy)}
    assert values == dict(zip(START.placements(), tidy(children), strict=True))
    best, line = analyse(START, nodes=5000, evaluate=tidy)[0], Positions([START])
    for piece in best.moves:
        line = line.children()[[line[0].placements().index(piece)]]
    assert (len(best.moves), best.value) == (5, tidy(line)[0])


def test_it_is_called_for_many_leaves_which_it_may_keep_and_search_from():
    kept = []

    def evaluate(leaves):
        kept.append((leaves, leaves.hashes))
        assert suggest(leaves[0], nodes=0, evaluate=tidy) or not leaves[0].queue
        return tidy(leaves)

    plans = analyse(START, nodes=20_000, evaluate=evaluate)
    assert (len(kept), sum(len(leaves) for leaves, _ in kept)) == (5, plans[0].nodes)
    assert all((leaves.hashes == hashes).all() for leaves, hashes in kept)
    assert plans == analyse(START, nodes=20_000, evaluate=tidy)


def test_threads_and_the_size_of_its_calls_do_not_change_the_answer():
    one, two = (analyse(START, nodes=300_000, threads=n, evaluate=tidy) for n in (1, 2))
    assert one == two
    games = Games.from_games([mk.Game.from_position(START, seed=0)] * 600, threads=2)
    alone = analyse(games[0], nodes=6000, evaluate=tidy)[0]
    assert set(games.suggest(nodes=6000, evaluate=tidy)) == {games.action_of(0, alone.moves[0])}


def test_a_batch_gathers_its_games_and_says_which_each_leaf_is_from():
    games, roots, sides = Games(20, "tetrio", seed=0), [], np.arange(20) % 2 * 2 - 1
    over = games[5]
    over.add_garbage(40, 0)
    games[5] = over

    def leaning(leaves):
        roots.append(set(leaves.root))
        games.observe()
        return sides[leaves.root] * (leaves.heights @ np.arange(10))

    actions, values = (
        games.suggest(nodes=0, evaluate=leaning),
        games.analyse(nodes=0, evaluate=leaning),
    )
    assert roots == [set(range(20)) - {5}] * 2
    found = games.placements()
    assert (values == sides[found.index] * (found.heights @ np.arange(10))).all()
    chosen = found.action == actions[found.index]
    assert (values[chosen] == values[found.best_rows(values)[np.arange(20) != 5]]).all()
    assert actions[5] == 0


@pytest.mark.parametrize("scale", [1e-9, 1e9, np.inf])
def test_losing_ranks_last_and_the_goal_first_on_any_scale(scale):
    def reckless(leaves):
        return scale * np.where(leaves.over, 1, -1)

    tall = mk.Position(mk.Board.from_text("...XXXXXXX/" * 20), "OO")
    ends = [tall.play(piece).over for piece in suggest(tall, evaluate=reckless)]
    assert (ends, len(set(ends))) == (sorted(ends), 2)
    sprint = game_on("XXXXXX....", mk.Rules(levels={"line_goal": 1}), queue="I")
    sprint.place(suggest(sprint, evaluate=lambda leaves: -reckless(leaves))[0])
    assert sprint.reason == "goal"
    assert analyse(START, nodes=5000, evaluate=lambda leaves: -reckless(leaves))[0].nodes > 4000


class OnlyDLPack:
    def __init__(self, values):
        self.values = values

    def __dlpack__(self, **options):
        return self.values.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.values.__dlpack_device__()


@pytest.mark.parametrize(
    "convert",
    [
        OnlyDLPack,
        memoryview,
        list,
        lambda values: array.array("d", values),
        lambda values: values[:, None],
        lambda values: values.astype(">f4"),
        lambda values: np.repeat(4 * values, 2).astype(np.int16)[::2],
    ],
)
def test_any_array_of_numbers_will_do(convert):
    found = suggest(START, nodes=1000, evaluate=lambda leaves: convert(tidy(leaves)))
    assert found == suggest(START, nodes=1000, evaluate=tidy)


def test_a_pytorch_model_needs_no_conversion():
    torch = pytest.importorskip("torch")
    model = torch.nn.Linear(1, 1, bias=False, dtype=torch.bfloat16)
    torch.nn.init.constant_(model.weight, -1)

    def holes(leaves):
        return model(torch.from_numpy(leaves.features(["holes"])).bfloat16())

    expected = suggest(START, nodes=1000, evaluate=lambda leaves: -leaves.features(["holes"]))
    assert suggest(START, nodes=1000, evaluate=holes) == expected


def interrupt(leaves):
    raise KeyboardInterrupt


def endless(leaves):
    return suggest(START, evaluate=endless)


@pytest.mark.parametrize(
    ("evaluate", "kind", "words"),
    [
        (lambda leaves: tidy(leaves)[1:], ValueError, r"the shape \(\d+,\).*not \(\d+,\)"),
        (lambda leaves: leaves.heights, ValueError, r"not \(\d+, 10\)"),
        (lambda leaves: 1.0, ValueError, r"not \(\)"),
        (lambda leaves: [[1], [2, 3]], ValueError, "not an array"),
        (
            lambda leaves: np.where(np.arange(len(leaves)) == 3, np.nan, 0),
            ValueError,
            "NaN for position 3",
        ),
        (lambda leaves: np.ma.masked_less(tidy(leaves), 0), ValueError, "masked"),
        (lambda leaves: None, TypeError, "real numbers, not NoneType"),
        (lambda leaves: tidy(leaves).astype(str), TypeError, "not an array of <U"),
        (lambda leaves: 1j * tidy(leaves), TypeError, "not an array of complex"),
        (lambda leaves: 1 / 0, ZeroDivisionError, "division"),
        (lambda leaves: next(iter(())), StopIteration, None),
        (interrupt, KeyboardInterrupt, None),
        (endless, RecursionError, None),
        ("tidy", TypeError, "evaluate must be a function"),
    ],
)
def test_a_failure_reaches_the_caller_and_changes_nothing(evaluate, kind, words):
    game, games = game_on(TSD, record=True), Games(3, seed=0, threads=2)
    game.apply(mk.Action.HARD_DROP)
    before = snapshot(game), pickle.dumps(games)
    for call in (suggest, analyse, lambda game, **how: review(game.replay, **how)):
        with pytest.raises(kind, match=words):
            call(game, evaluate=evaluate)
    with pytest.raises(kind, match=words):
        games.suggest(evaluate=evaluate)
    assert (snapshot(game), pickle.dumps(games)) == before


def test_weights_and_an_evaluation_do_not_go_together():
    with pytest.raises(ValueError, match="weights or evaluate, not both"):
        Bot(weights={}, evaluate=tidy)


def test_ctrl_c_stops_it():
    call = "mk.search.suggest(mk.Game(), nodes=10**12, evaluate=lambda leaves: leaves.hashes)"
    assert after_ctrl_c(f"while True: {call}") == "stopped\n"


def test_a_time_limit_allows_for_a_slow_evaluation():
    def slow(leaves):
        sizes.append(len(leaves))
        time.sleep(len(leaves) / 2000)
        return tidy(leaves)

    sizes = []
    suggest(START, ms=200, evaluate=slow)
    assert sum(sizes) < 1000


def test_a_review_judges_by_it_under_rules_with_a_goal():
    def burning(leaves):
        assert leaves[0].board.rules == leaves.rules
        return 1000 * leaves.totals.lines

    game = game_on("XXXXXXXXX./" * 3, mk.Rules(levels={"line_goal": 40}), queue="I", record=True)
    game.apply(mk.Action.HARD_DROP)
    (move,) = review(game.replay, nodes=0, evaluate=burning)
    assert (move.loss, move.board.lines_cleared(move.best)) == (3000, 3)


def test_a_bot_with_an_evaluation_enters_a_tournament():
    players = {
        "tidy": Bot(nodes=100, evaluate=lambda leaves: -leaves.heights.sum(axis=1, dtype=int)),
        "broken": Bot(nodes=100, evaluate=lambda leaves: 1 / 0),
    }
    standings = mk.arena.play(players, games=2)
    assert standings.score("tidy", "broken") == (2, 0, 0)
    assert "ZeroDivisionError" in str(standings)
