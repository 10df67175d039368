"""Hypothesis drives a `Game` beside the reference model, by every call, under every preset."""

import pickle
from dataclasses import dataclass

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import minokit as mk
import strategies
from helpers import filled, outcome
from reference import game as reference
from strategies import actions, randoms


@dataclass
class Setup:
    """The setup of a game, which prints its rules when an example fails."""

    preset: str
    rules: mk.Rules
    handling: mk.Handling
    board: mk.Board


def random_setup(preset, rng):
    """Keep the preset's pieces, score, attack and top-out, with timings in whole milliseconds."""
    flip = [False, True]
    rules = mk.Rules(
        preset,
        width=rng.choice([4, 4, 5, 10]),
        timing={
            "gravity": rng.choice([0, 7, 40, 200, 1000]),
            "lock": rng.choice(["extended", "extended", "infinite", "classic", "gravity"]),
            "lock_delay": rng.choice([60, 500]),
            "lock_resets": rng.choice([1, 3, 15]),
            "spawn_drop": rng.choice(flip),
            "entry_delay": rng.choice([0, 0, 40]),
            "clear_delay": rng.choice([0, 100]),
            "clear_align": 0,
            "first_fall": 0,
        },
        controls={
            "style": "modern",
            "hard_drop": rng.random() < 0.8,
            "soft_drop_locks": rng.random() < 0.2,
            "initial_turn": rng.choice(flip),
            "initial_hold": rng.choice(flip),
        },
        score={"soft_drop": 0} if preset == "nes" else {},
        garbage={"delay": rng.choice([0, 150])},
    )
    handling = mk.Handling(
        das=rng.choice([0, 40, 100]),
        arr=rng.choice([0, 10, 32]),
        soft_drop_interval=rng.choice([0, 10, 50]),
        das_cut=rng.choice([0, 25]),
    )
    well = rng.randrange(rules.width)
    rows = range(rng.choice([0, 0, 4, 12]))
    cells = {(x, y): "X" for x in range(rules.width) for y in rows if x != well}
    return Setup(preset, rules, handling, mk.Board(rules).replace(cells))


class GameBesideModel(RuleBasedStateMachine):
    @initialize(setup=st.builds(random_setup, strategies.presets, randoms), seed=strategies.seeds)
    def start(self, setup, seed):
        self.setup = setup
        self.game = mk.Game(board=setup.board, handling=setup.handling, seed=seed)
        self.model = reference.Game(
            setup.preset, setup.rules, setup.handling, seed, filled(setup.board)
        )

    def timed(self, call, argument, model_argument):
        events = getattr(self.game, call)(argument)
        getattr(self.model, call)(model_argument)
        assert [(event.type, event.time) for event in events] == self.model.events

    @rule(action=actions)
    def press(self, action):
        self.timed("press", action, action.name)

    @rule(action=actions)
    def release(self, action):
        self.timed("release", action, action.name)

    @rule(action=actions, ms=st.sampled_from([0, 10, 40, 100, 150]))
    def hold_down(self, action, ms):
        self.press(action)
        self.advance(ms)
        self.release(action)

    @rule(ms=st.sampled_from([1, 10, 20, 40, 60, 100, 500]))
    def advance(self, ms):
        self.timed("advance", ms, ms)

    @rule(action=actions)
    def apply(self, action):
        assert self.game.apply(action) == self.model.apply(action.name)

    @rule(rng=randoms, count=st.integers(1, 6))
    def place(self, rng, count):
        for _ in range(count):
            offered = {(piece.kind, *outcome(piece)): piece for piece in self.game.placements()}
            twins = self.model.placements()
            assert offered.keys() == twins.keys()
            if not offered:
                return
            board = self.game.board
            merit = {
                key: board.lines_cleared(p) + p.spin - p.y + rng.random()
                for key, p in offered.items()
            }
            best = max(merit, key=merit.get)
            self.game.place(offered[best])
            self.model.place(twins[best])
            self.agree()

    @rule(rows=st.integers(1, 5))
    def receive(self, rows):
        self.game.receive(rows)
        self.model.receive(rows)

    @rule(rows=st.integers(1, 3), hole=st.integers(0, 3))
    def add_garbage(self, rows, hole):
        self.game.add_garbage(rows, hole)
        self.model.add_garbage(rows, hole)

    @rule(by_pickle=st.booleans())
    def swap_for_a_copy(self, by_pickle):
        self.game = pickle.loads(pickle.dumps(self.game)) if by_pickle else self.game.copy()

    @precondition(lambda self: self.game.over)
    @rule(seed=strategies.seeds)
    def restart(self, seed):
        self.start(self.setup, seed)

    @invariant()
    def agree(self):
        game, model, tally = self.game, self.model, self.model.tally
        assert filled(game.board) == model.board.cells
        assert (game.piece and outcome(game.piece)) == (
            model.piece and model.board.describe(model.piece)
        )
        assert (game.over, game.time, game.incoming) == (model.over, model.time, model.incoming())
        assert (game.held, game.can_hold) == (model.held, model.can_hold)
        assert game.queue == tuple(model.upcoming[:-1])
        assert (game.score, game.lines, game.level) == (tally.score, tally.lines, tally.level)
        assert (game.combo, game.back_to_back) == (tally.combo, tally.back_to_back)
        lock = game.last_lock
        seen = lock and (
            *outcome(lock.piece),
            lock.lines,
            lock.score,
            lock.attack,
            lock.sent,
            lock.perfect_clear,
        )
        assert seen == model.last_lock


TestGameBesideModel = GameBesideModel.TestCase
TestGameBesideModel.settings = settings(stateful_step_count=40)
