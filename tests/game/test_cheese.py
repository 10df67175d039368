"""Cheese: rows of garbage that top the board up until a game has dug through them all."""

import pickle
import random
from itertools import pairwise

import pytest

import minokit as mk
from helpers import run
from minokit import batch

MOST = 1_000_000_000
CLOCKS = {
    "continuous": mk.Rules(garbage={"delay": 5000}, timing={"clear_delay": 100}),
    "tetrio": mk.Rules("tetrio", garbage={"delay": 5000}),
    "continuous entry": mk.Rules("tetrio", garbage={"entry": "continuous", "delay": 5000}),
    "nes": mk.Rules("nes", garbage={"delay": 5000}),
}


def cheese(rows=18, height=9, after_clear=4, rules="guideline", **options):
    garbage = {"cheese": rows, "cheese_height": height, "cheese_after_clear": after_clear}
    return mk.Rules(rules, **options).replace(garbage=garbage)


def garbage_of(board):
    """Return the rows that hold garbage, from the top."""
    return [row for row in str(board).splitlines() if "X" in row]


def holes(board):
    """Return the column of each row's hole, from the top, even if a piece has filled it."""
    found = [[x for x, cell in enumerate(row) if cell != "X"] for row in garbage_of(board)]
    return [x for [x] in found]


def differ(columns):
    return all(upper != lower for upper, lower in pairwise(columns))


def dig(game, taps=None):
    assert game.pieces < 200
    return mk.search.suggest(game, nodes=200, weights={}, taps=taps)[0]


class Model:
    """The rule, from nothing but the rows that each piece fills."""

    def __init__(self, game):
        self.options, self.holes, self.dealt = game.rules.garbage, [], []
        self.waiting = self.options["cheese"]
        self.top_up(game, self.options["cheese_height"])

    def top_up(self, game, height):
        entering = max(0, min(self.waiting, height - len(self.holes)))
        self.waiting -= entering
        seen = holes(game.board)
        assert (len(seen), game.incoming) == (len(self.holes) + entering, self.waiting)
        assert seen[: len(self.holes)] == self.holes
        self.dealt += seen[len(self.holes) :]
        self.holes = seen
        assert differ(self.dealt)
        assert (game.reason == "goal") == (not self.holes and not self.waiting)

    def follow(self, before, piece, game):
        """Check `game`, in which `piece` has just locked on the board `before`."""
        rows = str(before.replace(dict.fromkeys(piece.cells, "T"))).splitlines()
        stay = ["." in row for row in rows if "X" in row]
        self.holes = [hole for hole, stays in zip(self.holes, stay, strict=True) if stays]
        has_cleared = any("." not in row for row in rows)
        self.top_up(game, self.options["cheese_after_clear" if has_cleared else "cheese_height"])

    def place(self, game, piece):
        before = game.board
        game.place(piece)
        self.follow(before, piece, game)


@pytest.mark.parametrize("seed", range(60))
def test_the_board_is_topped_up_as_the_model_says(seed):
    rng = random.Random(seed)
    height = rng.randint(1, 10)
    ignored = {"cap": rng.choice([0, 1]), "messiness": rng.choice([0, 1])}
    ignored |= {"messiness_within": rng.choice([0, 0.5]), "delay": rng.choice([0, 500])}
    rules = cheese(
        *(rng.randint(1, 25), height, rng.randint(0, height)),
        rules=rng.choice(mk.Rules.presets()),
        width=rng.choice([5, 10, 17]),
        garbage=ignored,
    )
    game, slips = mk.Game(rules, seed=seed), rng.choice([0, 0.1, 1])
    model = Model(game)
    while not game.over and game.pieces < 60:
        model.place(game, rng.choice(game.placements()) if rng.random() < slips else dig(game))


@pytest.mark.parametrize("sizes", [(1, 9, 4), (12, 9, 4), (6, 1, 0), (6, 3, 3)])
def test_the_last_row_of_cheese_ends_the_game(sizes):
    model = Model(game := mk.Game(cheese(*sizes), seed=1))
    while not game.over:
        model.place(game, dig(game))
    assert (game.reason, len(model.dealt)) == ("goal", sizes[0])


def test_every_other_column_follows_a_hole():
    games = [mk.Game(cheese(width=4), seed=seed) for seed in range(30)]
    assert len({pair for game in games for pair in pairwise(holes(game.board))}) == 4 * 3


ROUTES = {
    "copy": lambda game, seed: game.copy(seed=seed),
    "position": lambda game, seed: mk.Game.from_position(game.position, seed=seed),
    "pickle": lambda game, seed: pickle.loads(pickle.dumps(game)),
    "batch": lambda game, seed: batch.Games.from_games([game]).take([0], seed=seed)[0],
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("seed", range(5))
def test_holes_still_differ_in_a_game_that_is_made_from_another(route, seed):
    model = Model(game := mk.Game(cheese(100, 4, 2, width=4), seed=seed))
    while not game.over and game.pieces < 30:
        game = ROUTES[route](game, seed + game.pieces)
        model.place(game, dig(game))
    assert len(model.dealt) > 8


@pytest.mark.parametrize("seed", range(10))
def test_a_position_plays_as_its_game_does_but_for_the_new_holes(seed):
    game, unknown = mk.Game(cheese(12, 5, 3, width=6), seed=seed), 0
    while not game.over:
        piece, waiting = dig(game), game.incoming
        child = game.position.play(piece)
        game.place(piece)
        entered = waiting - game.incoming
        assert (child.incoming, child.unknown_rows) == (game.incoming, entered)
        assert child.board.rows == (63,) * entered + game.board.rows[entered:]
        assert (child.over, child.last_lock.sent) == (game.over, game.last_lock.sent)
        unknown += entered
    assert (game.reason, unknown) == ("goal", 12 - 5)


def test_a_guess_at_unknown_rows_differs_from_the_hole_above_them():
    board = mk.Board.from_text("XX.X", cheese(width=4))
    position = mk.Position(board, "OO", incoming=20)
    child = position.play(position.placements()[0])
    for seed in range(30):
        assert differ(columns := holes(mk.Game.from_position(child, seed=seed).board))
        assert (len(columns), columns[0]) == (9, 2)


@pytest.mark.parametrize("preset", ["guideline", "tetrio"])
def test_an_attack_cancels_no_cheese_and_is_sent_whole(preset):
    board = mk.Board.from_text("T........./" + "LLLLLLLLL./" * 4, cheese(18, 2, 0, preset))
    game = mk.Game(board=board, queue="I", seed=0)
    quad = max(game.placements(), key=game.board.lines_cleared)
    for played in (game.position.play(quad), game.place(quad) and game):
        assert (played.last_lock.attack, played.last_lock.sent) == (4, 4)
        assert played.incoming == 16


def test_an_attack_that_is_received_joins_the_cheese():
    model = Model(game := mk.Game(cheese(4, 3, 2), seed=2))
    for rows in (3, 2):
        game.receive(rows)
        model.waiting += rows
    while not game.over:
        model.place(game, dig(game))
    assert (game.reason, len(model.dealt)) == ("goal", 9)


def test_garbage_on_the_first_board_counts_towards_the_height():
    game = mk.Game(board=mk.Board.from_text("XXXX.XXXXX/" * 3, cheese()), seed=0)
    assert (len(holes(game.board)), game.incoming) == (9, 12)


def test_cheese_under_a_tall_first_board_leaves_a_game_that_is_over_or_can_be_played():
    for rows in range(8, 21):
        game = mk.Game(board=mk.Board.from_text("LLLLLLLLL./" * rows, cheese()), seed=0)
        assert game.over or game.place(game.placements()[0])


def test_replays_and_pickles_go_on_as_the_game_does():
    game = mk.Game(cheese(12), seed=3, record=True)
    assert mk.Rules.from_toml(game.rules.to_toml()) == game.rules
    while not game.over:
        twins = [
            pickle.loads(pickle.dumps(game)),
            mk.Replay.from_json(game.replay.to_json()).play(),
        ]
        assert pickle.loads(pickle.dumps(game.position)) == game.position
        game.place(piece := dig(game))
        for twin in twins:
            twin.place(piece)
            assert (twin.board, twin.incoming) == (game.board, game.incoming)
    assert game.replay.play().reason == pickle.loads(pickle.dumps(game)).reason == "goal"
    assert len(game.replay.moves()) == game.pieces


@pytest.mark.parametrize("clock", CLOCKS)
@pytest.mark.parametrize("seed", range(3))
def test_cheese_heeds_no_delay_in_real_time(clock, seed):
    game = mk.Game(cheese(12, 5, 3, CLOCKS[clock], width=6), seed=seed, record=True)
    model = Model(game)
    while not game.over:
        before, pieces = game.board, game.pieces
        for time, method, arguments in game.schedule(dig(game, 15), taps=15):
            game.advance(max(0, time - game.time))
            getattr(game, method)(*arguments)
        while not game.over and (game.pieces == pieces or not game.piece):
            game.advance(10)
        model.follow(before, game.last_lock.piece, game)
    assert game.reason == "goal"
    again = mk.Replay.from_json(game.replay.to_json()).play()
    assert (again.board, again.reason, again.time) == (game.board, "goal", game.time)


def test_a_batch_digs_as_its_games_do_and_starts_again_with_cheese():
    games = batch.Games(3, cheese(6, 4, 2), seed=1)
    twins = [games[index] for index in range(3)]
    models = list(map(Model, twins))
    while not any(twin.over for twin in twins):
        assert [games[index].board for index in range(3)] == [twin.board for twin in twins]
        pieces = list(map(dig, twins))
        step = games.place([games.action_of(*pair) for pair in enumerate(pieces)])
        for model, twin, piece in zip(models, twins, pieces, strict=True):
            model.place(twin, piece)
    assert step.over.tolist() == [twin.reason == "goal" for twin in twins]
    games.reset(seed=2)
    for game in (games[index] for index in range(3)):
        assert Model(game).waiting == 2
        assert game.board == mk.Game(game.rules, seed=game.seed).board


@pytest.mark.parametrize("pps", [None, (2, 3)])
@pytest.mark.parametrize("digger", [0, 1])
def test_the_first_to_dig_through_wins_a_match(digger, pps):
    peaceful = cheese(100, attack={"clears": [0], "spins": [0], "minis": [0], "combo": [0]})
    short, long = mk.Game(cheese(4), seed=1), mk.Game(peaceful, seed=1)
    match = mk.Match.from_games(*[short, long][:: 1 - 2 * digger], pps=pps)
    while not match.over:
        match.place([dig(match.position(player)) for player in match.due])
    assert (match.winner, match.games[digger].reason) == (digger, "goal")


def test_a_new_match_deals_cheese_to_both_players():
    assert [Model(game).waiting for game in mk.Match(cheese(), seed=1).games] == [9, 9]


@pytest.mark.parametrize(
    ("sizes", "words"),
    [
        ((18, 21, 4), "cheese_height.*at most 20 to fit under the spawn, not 21"),
        ((18, 3, 4), "cheese_after_clear.*at most cheese_height, 3, not 4"),
        ((18, 0, 0), "cheese_height"),
        ((-1, 9, 4), "cheese"),
        ((MOST + 1, 9, 4), "cheese"),
    ],
)
def test_cheese_that_cannot_be_played_is_refused(sizes, words):
    with pytest.raises(mk.RulesError, match=words):
        cheese(*sizes)


def test_the_heights_do_not_matter_without_cheese():
    assert not mk.Game(cheese(0, 64, 64, spawn_row=4), seed=0).board.rows


def test_cheese_may_reach_up_to_the_spawn():
    game = mk.Game(cheese(30, 20), seed=0)
    assert (Model(game).waiting, game.over) == (10, False)


def test_the_most_cheese_costs_no_more_than_a_little():
    model = Model(game := mk.Game(cheese(MOST), seed=0, record=True))
    game.receive(1000)
    model.waiting += 1000
    for _ in range(20):
        model.place(game, dig(game))
    assert pickle.loads(pickle.dumps(game)).incoming == game.position.incoming == model.waiting
    assert len(game.replay.to_json()) < 10_000
    assert batch.Games.from_games([game]).observe()


@pytest.mark.parametrize("command", ["show", "review --nodes 200"])
def test_the_commands_read_a_replay_of_cheese(command, tmp_path):
    game = mk.Game(cheese(12), seed=3, record=True)
    while not game.over:
        game.place(dig(game))
    game.replay.save(path := tmp_path / "dig.json")
    result = run(*command.split(), str(path))
    assert result.exit_code == 0, result.output
