"""Each size limit holds under caps on memory and CPU time. Long runs leak nothing."""

import sys
import textwrap

import pytest

from helpers import python, slow, with_size

linux = pytest.mark.skipif(sys.platform != "linux", reason="it measures as Linux does")

PRELUDE = """
import itertools, pickle, resource
import minokit as mk
from minokit import draw, fumen, search
MIB, E, A = 2**20, mk.Board(), mk.Action
def memory(field):
    return int(open("/proc/self/statm").read().split()[field]) * resource.getpagesize()
def cap(megabytes):
    resource.setrlimit(resource.RLIMIT_AS, (memory(0) + megabytes * MIB,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
def kinds(count):
    return {f"A{n}": {"size": 1, "cells": [(0, 0)]} for n in range(count - 9)}
def kicks(count):
    tests = [(n % 5, n // 5) for n in range(count)]
    return {"own": dict.fromkeys("0-R R-0 R-2 2-R 2-L L-2 L-0 0-L".split(), tests)}
def pages(count):
    whole, rest = divmod(count - 1, 64)
    return "v115@" + ("vh/" + "AAA" * 64) * whole + "vhAAAA" * (rest + 1)
def played(pieces):
    game = mk.Game(mk.Rules(width=4, pieces="I"), record=True)
    for _ in range(pieces):
        game.apply(A.HARD_DROP)
    return game
def endless(ms):
    rules = mk.Rules(width=4, pieces="I", timing={"gravity": 0, "lock_delay": 1})
    return mk.Game(rules).advance(ms)
"""

# Each entry is a call, the largest size that it accepts, a size just past that, and the megabytes
# that either call may use.
LIMITS = [
    ("mk.Board(mk.Rules(width=N)).perft('TT')", 32, 33, 20),
    ("mk.Board(mk.Rules(height=N)).perft('TT')", 64, 65, 20),
    ("mk.Rules(kinds=kinds(N))", 32, 33, 20),
    ("mk.Rules(kinds={'A': {'size': N, 'cells': [(0, 0)]}})", 5, 6, 20),
    ("mk.Rules(kicks=kicks(N))", 16, 17, 20),
    ("mk.Rules(pieces='T' * N)", 1024, 1025, 20),
    slow("mk.Board.from_text('\\n' * N)", 2**24, 2**24 + 1, 60),
    ("mk.Board.from_text('Title\\n' * (N - 1) + '.' * 10)", 10**5, 10**5 + 1, 20),
    ("mk.Rules.from_toml('#' * N)", 2**24, 2**24 + 1, 500),
    ("fumen.decode('v115@vhAAgH'.ljust(N, '.'))", 2**24, 2**24 + 1, 200),
    slow("mk.Replay.from_json(played(1).replay.to_json().ljust(N))", 2**29, 2**29 + 1, 600),
    ("fumen.decode(pages(N))", 100_000, 100_001, 80),
    ("fumen.encode([E] * N)", 100_000, 100_001, 100),
    ("fumen.from_game(played(N))", 100_000, 100_001, 120),
    ("mk.Game(queue='T' * N)", 10**6, 10**6 + 1, 30),
    ("mk.Board.from_text('XXXXXXXXX./' * 24).perft('T' * N)", 64, 65, 20),
    ("mk.Game().advance(N)", 10**18, 1.001e18, 20),
    slow("endless(N)", 200_000, 400_000, 600),
    (
        "search.perfect_clear_rate(E, ','.join(['[IJLOS],[TZ]'] * 7) + ',[SZ]' * N, lines=1)",
        0,
        1,
        20,
    ),
    slow("search.perfect_clear_rate(E, 'T;' * N, lines=1)", 10**6, 10**6 + 1, 500),
    slow("search.perfect_clear_rate(E, ';'.join(['*p7' + 'T' * 993] * N), lines=1)", 19, 20, 200),
    ("search.perfect_clear(E, 'O' * 40, lines=N)", 12, 14, 20),
    ("draw.svg(E, placements=[E.piece('O', 0, 0)] * N)", 2000, 2001, 200),
]


@linux
@pytest.mark.parametrize(("call", "most", "past", "megabytes"), LIMITS)
def test_at_a_limit_it_works_and_just_past_it_is_refused(call, most, past, megabytes):
    code = f"""
        cap({megabytes})
        for N in ({most}, {past}):
            try:
                {call}
                print("done")
            except ValueError as error:
                print("refused")
    """
    result = python("-c", PRELUDE + textwrap.dedent(code))
    assert (result.stdout, result.stderr) == ("done\nrefused\n", "")


@linux
@pytest.mark.parametrize(
    "call",
    [
        *(
            f"mk.Rules.from_toml({text})"
            for text in [
                "'a = [' + '{},' * 5_000_000 + ']'",
                "'a = [' + '{a=1},' * 300_000 + ']'",
                "'\\n' * 2**24",
                "'a ' * 2**23",
                "'\"\"' * 2**23",
                "']' * 2**24",
                "'#\\n' * 2**23",
            ]
        ),
        "fumen.decode('v115@' + 'A' * 16_000_000)",
        "cap(60), fumen.decode('v115@' + 'A' * 16_000_000)",
        "fumen.decode(pages(100_000), mk.Rules(height=4)) and fumen.decode(pages(5_000_000))",
        "mk.Replay.from_json('[' * 2**24)",
        "search.perfect_clear_rate(E, 'T' * 2**24)",
        "mk.Rules.load('/dev/zero')",
        "mk.Replay.load('/dev/zero')",
        *(
            slow(f"mk.Board.from_text({text})")
            for text in [
                "'X' * 2**24",
                "'…' * 5_000_000",
                "'X/' * 2**23",
                "'|' * 2**24",
                "'a\\n' * 2**23",
                "'<playfield>' + 'G ' * 8_000_000 + '</playfield>'",
                "'{{pfrow' + '|' * 16_000_000 + '}}'",
            ]
        ),
    ],
)
def test_a_hostile_text_is_refused_within_300_megabytes(call):
    code = f"cap(300)\ntry:\n    {call}\nexcept (ValueError, MemoryError):\n    print('refused')"
    result = python("-c", PRELUDE + code)
    assert (result.stdout, result.stderr) == ("refused\n", "")


@linux
@pytest.mark.parametrize(
    ("waiting", "call", "outcome"),
    [
        (0, "games.take([0] * 4096)", "4096"),
        (0, "mk.batch.Games.from_games([game] * 4096)", "4096"),
        (0, "pickle.dumps(games.take([0] * 4096))", "refused"),
        (100_000, "games.take([0] * 4096)", "refused"),
        (100_000, "mk.batch.Games.from_games([game] * 4096)", "refused"),
    ],
)
def test_many_copies_of_a_long_game_fit_in_a_gigabyte_or_are_refused(waiting, call, outcome):
    code = f"""
        game = mk.Game(mk.Rules(timing={{"gravity": "never"}}), record=True)
        while game.time < 180_000:
            game.press(A.ROTATE_CW), game.advance(16), game.release(A.ROTATE_CW), game.advance(16)
        for _ in range({waiting}):
            game.receive(1)
        games = mk.batch.Games.from_games([game])
        cap(1000)
        try:
            print(len({call}))
        except MemoryError:
            print("refused")
    """
    result = python("-c", PRELUDE + textwrap.dedent(code))
    assert (result.stdout, result.stderr) == (outcome + "\n", "")


@linux
@pytest.mark.parametrize(
    ("call", "outcome"),
    [
        ("many[:50_000].children()", "done"),
        ("mk.batch.Positions([many] * 10), many[np.zeros(10**7, int)]", "done"),
        ("many.children()", "refused"),
        ("tall[np.zeros(50_000, int)].children()", "refused"),
        ("mk.batch.Positions([many] * 1000)", "refused"),
        ("many[np.arange(3 * 10**6) * 997 % len(many)]", "refused"),
        ("many[np.zeros(10**7, int)].observe()", "refused"),
        ("mk.batch.Games(4096).suggest(nodes=10**6, evaluate=lambda leaves: 1 / 0)", "refused"),
    ],
)
def test_many_positions_fit_in_500_megabytes_or_are_refused(call, outcome):
    code = f"""
        import numpy as np
        many = mk.batch.Games(8, seed=0).positions.children().children().children()
        tall = mk.batch.Positions([mk.Position(mk.Board.from_text("X........./" * 20), "TL")])
        cap(500)
        try:
            {call}
            print("done")
        except MemoryError:
            print("refused")
    """
    result = python("-c", PRELUDE + textwrap.dedent(code))
    assert (result.stdout, result.stderr) == (outcome + "\n", "")


@linux
@with_size("count", 1000, 10_000)
def test_millions_of_calls_leave_memory_flat(count):
    code = f"""
        games, text = mk.batch.Games(4), E.place(E.placements("T")[0]).to_fumen()
        def rounds(count):
            for seed in range(count):
                game = mk.Game("tetrio", seed=seed, record=True)
                for _ in range(60):
                    piece, board = game.piece, game.board
                    game.apply(A.ROTATE_CW), game.advance(1)
                    game.press(A.LEFT), game.release(A.LEFT)
                    board.move(piece, A.RIGHT), board.key, game.queue, game.ghost, game.copy()
                    board.placements("T"), board[0, 0], piece.cells
                    board.explain(piece, A.ROTATE_CCW).kicks
                    try:
                        board.spawn(None)
                    except TypeError:
                        pass
                game.place(search.suggest(game, nodes=0)[0]).piece, game.replay.play()
                fumen.encode(fumen.decode(text)), pickle.loads(pickle.dumps(game.board))
                games.place(games.placements().action[:4]), games.observe(), games.reset()
                games.suggest(nodes=0, evaluate=lambda leaves: leaves.hashes), games.positions[0]
                search.perfect_clear(E, "OO"), mk.Rules(previews=3) if seed % 50 == 0 else None
        rounds({count // 20 + 50})
        before = memory(1)
        rounds({count})
        print((memory(1) - before) // MIB)
    """
    result = python("-c", PRELUDE + textwrap.dedent(code))
    assert int(result.stdout or 99) < 2, result.stderr
