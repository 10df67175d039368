"""The usual kinds of work, from which the compiler learns which branches are common.

`.ci/wheels` runs this on a build that counts them. It uses none of the benchmarks' boards or files.
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import gymnasium
import numpy as np

import minokit as mk
import minokit.gym
from minokit import Action, _native

sys.path.append(str(Path(__file__).parents[1] / "tests"))
import tetrio_files  # type: ignore[import-not-found]

RNG = random.Random(0)
KEYS = [Action.LEFT, Action.RIGHT, Action.ROTATE_CW, Action.ROTATE_CCW, Action.SOFT_DROP]
PRESETS = ["guideline", "tetrio", "guideline", "tetrio-s1", "nes", "tgm", "ultrastack"]


def turn_by_turn(rules: str) -> None:
    game, pages = mk.Game(rules), []
    for _ in range(400):
        if not (position := game.position):
            game = mk.Game(rules)
            continue
        board, children = game.board, position.children()
        for piece in game.placements():
            position.play(piece), game.copy().place(piece), game.copy().apply(RNG.choice(KEYS))
        for kind in game.rules.pieces:
            board.placements(kind), board.count_placements(kind)
        len({(child, child.heights, child.holes) for child in children})
        game.receive(RNG.choice([0] * 9 + [2]))
        game.place(piece := mk.search.suggest(game, nodes=RNG.choice([0, 3000]))[0])
        if rules == "guideline" and max(board.heights) < 18:
            pages.append(mk.fumen.Page(board, piece))
    for _ in range(20 * bool(pages)):
        mk.fumen.decode(mk.fumen.encode(pages))
    mk.Board(rules).perft("TIOLJ"), mk.Board(mk.Rules(rules, spin="none")).perft("SZTIO")


def in_real_time(rules: str) -> None:
    for _ in range(30):
        game = mk.Game(rules, record=True)
        while not game.over:
            if RNG.random() < 0.01:
                game.placements(taps=12)
            key = RNG.choice([*KEYS, Action.HARD_DROP])
            game.press(key), game.advance(RNG.uniform(0, 120))
            game.release(key), game.advance(RNG.uniform(0, 120))
        assert game.replay
        game.replay.moves()


def in_batches(rules: mk.Rules) -> None:
    games, rng = mk.batch.Games(256, rules), np.random.default_rng(0)
    for _ in range(150):
        found = games.placements(rows=0)
        games.reset(games.place(found.best(-found.features[:, :6].sum(axis=1))).over)
        games.mask(), games.legal_actions(), games.observe()
    for _ in range(10):
        children = games.positions.children()
        children.observe(), children.unique(), children.features(mk.batch.DT_FEATURES)
        games.suggest(nodes=300, evaluate=lambda leaves: leaves.totals.attack)
    for ms in (0, 0, 17, 100):
        env = gymnasium.make_vec("minokit/Keys-v0", 256, rules=rules, ms=ms)
        env.reset()
        for keys in rng.choice([*KEYS, Action.HARD_DROP, Action.HOLD, mk.batch.WAIT], (1500, 256)):
            env.step(keys)


def the_bot() -> None:
    cheese = mk.Rules(garbage={"cheese": 100})
    nes = mk.Rules("nes", levels={"start": 18})
    for rules, taps in [(mk.Rules("tetrio"), None), (cheese, None), (nes, 12)]:
        game = mk.Game(rules)
        while game.pieces < 100 and (moves := mk.search.suggest(game, nodes=20_000, taps=taps)):
            game.place(moves[0])


def analyses() -> None:
    board = mk.Board.from_text("XXX......./XXX......./XXX......./XXX.......")
    mk.search.perfect_clear_rate(board, "I,*p7"), mk.finder.percent(board, "*p7")
    mk.finder.path(board, "*p7")
    with TemporaryDirectory() as folder:
        path = tetrio_files.saved(tetrio_files.match(), Path(folder, "match.ttrm"))
        for _ in range(200):
            mk.tetrio.load(path)


# The plain back end is only there to test the others against.
for backend in _native._backends()[1:]:
    _native._set_backend(backend)
    for preset in PRESETS:
        turn_by_turn(preset)
        in_real_time(preset)
    for rules in (mk.Rules(), mk.Rules(), mk.Rules(moves="hard-drop"), mk.Rules("tetrio")):
        in_batches(rules)
    the_bot()
    analyses()
