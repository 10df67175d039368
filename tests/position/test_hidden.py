"""Nothing hidden can be learnt from a position, and a reseeded copy deals as the rules could."""

import pickle
from collections import Counter

import pytest
from hypothesis import given, settings

import minokit as mk
import strategies
from helpers import snapshot

TALL = {"width": 32, "height": 64, "spawn_row": 60, "visible_rows": 60}


def deal(game, count):
    """Return the next `count` pieces in play, dropping each where the stack is lowest."""
    kinds = []
    for _ in range(count):
        kinds.append(game.piece.kind)
        game.place(min(game.placements(hold=False), key=lambda piece: piece.y))
    return kinds


def everything(position):
    """Return all that can be had from a position."""
    children = [(repr(child), child.last_lock) for child in position.children()]
    stored = position.__reduce__()[1][1]
    return repr(position), hash(position), stored, children, mk.search.analyse(position, nodes=500)


@settings(max_examples=settings().max_examples // 3)
@given(strategies.games(), strategies.calls, strategies.seeds, strategies.seeds)
def test_games_that_look_alike_have_one_position_and_one_future_for_a_seed(game, calls, one, two):
    strategies.play(game, calls)
    twin = game.copy(one)
    assert snapshot(twin) == snapshot(game) | {"seed": one}
    assert (twin.position, twin.replay) == (game.position, None)
    if game.position:
        assert everything(twin.position) == everything(game.position)
    # The twin's hidden future is not the game's, and must leave no trace in a copy of it.
    copies = [start.copy(seed=two) for start in (game, twin, pickle.loads(pickle.dumps(game)))]
    futures = [(strategies.play(copy, calls), snapshot(copy)) for copy in copies]
    assert futures[0] == futures[1] == futures[2]


@pytest.mark.parametrize("previews", [0, 1, 5])
@pytest.mark.parametrize("preset", ["guideline", "tetrio", "nes", "tgm"])
def test_the_hidden_part_of_a_given_queue_is_not_told(preset, previews):
    rules, shown = mk.Rules(preset, previews=previews, hold=True), "SZOLJI"[: previews + 1]
    hidden = ["", "T", "IOZ", "T" * 30]
    games = [mk.Game(rules, seed=seed, queue=shown + rest) for seed, rest in enumerate(hidden)]
    assert len({repr(everything(game.position)) for game in games}) == 1
    assert games[0].position.queue == (*shown,)
    assert len({"".join(deal(game.copy(seed=5), 12)) for game in games}) == 1


def test_a_hole_is_never_guessed():
    game = mk.Game(seed=3)
    game.receive(2)
    child = game.position.children()[0]
    assert (child.board.rows[:2], child.unknown_rows, child.incoming) == ((1023, 1023), 2, 0)
    assert {grandchild.last_lock.lines for grandchild in child.children()} == {0}
    boards = [mk.Game.from_position(child, seed=seed).board for seed in range(200)]
    assert {board.rows[:2] for board in boards} == {(1023 ^ 1 << x,) * 2 for x in range(10)}
    assert {board.rows[2:] for board in boards} == {child.board.rows[2:]}


def test_the_hole_of_an_attack_that_has_partly_entered_is_known_and_stays():
    game = mk.Game("tetrio", seed=3)
    game.receive(10)
    game.receive(1)
    assert game.position.attacks == ((10, None), (1, None))
    game.place(game.placements()[0])
    hole = str(game.board)[-10:].index(".")
    assert game.position.attacks == ((2, hole), (1, None))
    holes = set()
    for seed in range(100):
        copy = pickle.loads(pickle.dumps(game)).copy(seed)
        copy.place(copy.placements()[0])
        assert copy.board.rows[1:11] == (1023 ^ 1 << hole,) * 10
        holes.add(copy.board.rows[0])
    assert len(holes) == 10


@pytest.mark.parametrize("previews", [0, 1, 5, 6, 7, 20])
@pytest.mark.parametrize("rules", [{}, {"randomizer": "tetrio"}, {"pieces": "TTIL3O"}], ids=str)
def test_copies_of_copies_and_rebuilt_games_still_deal_whole_bags(rules, previews):
    rules = mk.Rules(previews=previews, **TALL, **rules)
    size = len(rules.pieces)
    for stride in (1, 3, 8):
        game, dealt = mk.Game(rules, seed=stride), []
        for seed in range(10 * size // stride):
            dealt += deal(game, stride)
            game = game.copy(seed) if seed % 3 else mk.Game.from_position(game.position, seed=seed)
        bags = [sorted(dealt[start : start + size]) for start in range(0, len(dealt) - size, size)]
        assert bags == [sorted(rules.pieces)] * len(bags)


@pytest.mark.parametrize("preset", ["guideline", "tetrio"])
def test_small_seeds_give_each_order_of_the_bag_alike(preset):
    game = mk.Game(mk.Rules(preset, previews=3), seed=0)
    orders = Counter("".join(deal(game.copy(seed), 7)[4:]) for seed in range(1200))
    assert {"".join(sorted(order)) for order in orders} == {"".join(game.position.bag)}
    assert (len(orders), min(orders.values()) > 150) == (6, True)


@pytest.mark.parametrize(("preset", "back"), [("nes", 1), ("tgm", 4)])
def test_a_redrawn_piece_avoids_the_last_ones_as_the_randomizer_does(preset, back):
    deal(game := mk.Game(mk.Rules(preset, previews=0), seed=1), 1)
    recent = [*deal(game, 5), game.piece.kind][-back:]
    counts = Counter(deal(game.copy(seed), 2)[1] for seed in range(4000))
    # The chance of each recent piece: the NES draws twice, and TGM four times.
    chance = 1 / 28 if preset == "nes" else (len({*recent}) / 7) ** 3 / 7
    for kind in "IJLOSTZ":
        share = chance if kind in recent else (1 - chance * len({*recent})) / (7 - len({*recent}))
        assert counts[kind] == pytest.approx(4000 * share, abs=4 * (4000 * share) ** 0.5)


def test_tgms_first_piece_is_never_redrawn_as_s_z_or_o():
    game = mk.Game(mk.Rules("tgm", previews=0), queue="T", seed=0)
    assert {deal(game.copy(seed), 2)[1] for seed in range(200)} == {*"IJLT"}
