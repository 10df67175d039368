"""Hypothesis drives a `Game` beside the reference model, by every call, under every clock."""

import pickle
from dataclasses import dataclass

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import minokit as mk
import strategies
from helpers import filled, outcome
from reference import game as reference
from reference import nes, tetrio
from strategies import actions, presets, randoms


@dataclass
class Setup:
    """The setup of a game, which prints its rules when an example fails."""

    preset: str
    rules: mk.Rules
    handling: mk.Handling
    board: mk.Board


def continuous_setup(preset, rng):
    """Keep the preset's pieces, score, attack and top-out, with timings in whole milliseconds."""
    flip = [False, True]
    rules = mk.Rules(
        preset,
        width=rng.choice([4, 4, 5, 10]),
        timing={
            "clock": "continuous",
            "gravity": rng.choice([0, 7, 40, 200, 1000]),
            "frame_rate": 100,
            "lock": rng.choice(["extended", "infinite", "classic", "gravity", "jstris", "jstris"]),
            "stall_limit": rng.choice([150, 5000]),
            "piece_limit": rng.choice([700, 20000]),
            "lock_delay": rng.choice([60, 500]),
            "lock_resets": rng.choice([1, 3, 15]),
            "spawn_drop": rng.choice(flip),
            "entry_delay": rng.choice([0, 0, 40]),
            "clear_delay": rng.choice([0, 100]),
            "clear_align": 0,
            "first_fall": 0,
        },
        controls={
            "style": rng.choice(["modern", "jstris", "tgm"]),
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
        drop_first=False,
        safe_lock=False,
    )
    return with_a_stack(preset, rules, handling, rng)


def tetrio_setup(preset, rng):
    rules = mk.Rules(
        preset,
        width=rng.choice([4, 5, 10]),
        timing={
            "frame_rate": 1000 // tetrio.FRAME,
            "gravity": rng.choice(["0G", "0.02G", "0.02G", "0.3G", "1G", "3.7G", "20G"]),
            "ramp": 0,
            "lock_delay": rng.choice([50, 300]),
            "lock_resets": rng.choice([1, 3, 15]),
            "gravity_first": rng.random() < 0.7,
            "round_height": rng.random() < 0.7,
        },
        controls={name: rng.random() < 0.4 for name in ("initial_turn", "initial_hold")},
        garbage={"delay": rng.choice([0, 150])},
    )
    handling = mk.Handling(
        das=rng.choice([10, 55, 100]),
        arr=rng.choice([0, 3, 20]),
        soft_drop_factor=rng.choice([6, 39, float("inf")]),
        das_cut=rng.choice([0, 8, 21]),
        **{name: rng.random() < 0.5 for name in ("das_cancel", "drop_first", "safe_lock")},
    )
    return with_a_stack(preset, rules, handling, rng)


def nes_setup(preset, rng):
    timing = {
        "frame_rate": 1000 // nes.FRAME,
        "gravity": rng.choice(["1f", "2f", "3f", "8f"]),
        "first_fall": rng.choice([0, 0, 960]),
    }
    rules = mk.Rules(preset, width=rng.choice([4, 4, 5, 10]), timing=timing)
    das, arr = rng.choice([(160, 60), (40, 20)])
    return with_a_stack(preset, rules, mk.Handling(das=das, arr=arr, soft_drop_interval=20), rng)


def with_a_stack(preset, rules, handling, rng):
    well = rng.randrange(rules.width)
    rows = range(rng.choice([0, 0, 4, 12, 17]))
    cells = {(x, y): "X" for x in range(rules.width) for y in rows if x != well}
    return Setup(preset, rules, handling, mk.Board(rules).replace(cells))


class GameBesideModel(RuleBasedStateMachine):
    Model, keys = reference.Game, tuple(mk.Action)

    def start(self, setup, seed):
        self.setup = setup
        self.game = mk.Game(board=setup.board, handling=setup.handling, seed=seed, record=True)
        self.model = self.Model(
            setup.preset, setup.rules, self.game.handling, seed, filled(setup.board)
        )

    def timed(self, call, argument, model_argument):
        events = getattr(self.game, call)(argument)
        getattr(self.model, call)(model_argument)
        assert [(event.type, event.time) for event in events] == self.model.events

    @rule(action=actions)
    def press(self, action):
        key = self.keys[action % len(self.keys)]
        self.timed("press", key, key.name)

    @rule(action=actions)
    def release(self, action):
        key = self.keys[action % len(self.keys)]
        self.timed("release", key, key.name)

    @rule(action=actions, ms=st.sampled_from([0, 10, 40, 100, 150]))
    def hold_down(self, action, ms):
        self.press(action)
        self.advance(ms)
        self.release(action)

    @rule(ms=st.sampled_from([1, 3, 10, 17, 20, 40, 60, 100, 500]))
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

    @rule(rows=st.integers(1, 3), hole=st.sampled_from([0, 1, 2, 3, None]))
    def add_garbage(self, rows, hole):
        self.game.add_solid_rows(rows) if hole is None else self.game.add_garbage(rows, hole)
        self.model.add_garbage(rows, hole)

    @rule(way=st.sampled_from(["copy", "pickle", "replay"]))
    def swap_for_a_copy(self, way):
        self.game = {
            "copy": self.game.copy,
            "pickle": lambda: pickle.loads(pickle.dumps(self.game)),
            "replay": lambda: mk.Replay.from_json(self.game.replay.to_json()).play(),
        }[way]()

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


class Continuous(GameBesideModel):
    @initialize(setup=st.builds(continuous_setup, presets, randoms), seed=strategies.seeds)
    def begin(self, setup, seed):
        self.start(setup, seed)


class Tetrio(GameBesideModel):
    Model, setups = tetrio.TetrioGame, st.sampled_from(["tetrio", "tetrio-s1"])

    @initialize(setup=st.builds(tetrio_setup, setups, randoms), seed=strategies.seeds)
    def begin(self, setup, seed):
        self.start(setup, seed)


class Nes(GameBesideModel):
    Model, keys = nes.NesGame, tuple(mk.Action[name] for name in nes.KEYS)

    @initialize(setup=st.builds(nes_setup, st.just("nes"), randoms), seed=strategies.seeds)
    def begin(self, setup, seed):
        self.start(setup, seed)


TestContinuous, TestTetrio, TestNes = Continuous.TestCase, Tetrio.TestCase, Nes.TestCase
TestContinuous.settings = TestTetrio.settings = TestNes.settings = settings(
    stateful_step_count=40, max_examples=settings().max_examples // 2
)
