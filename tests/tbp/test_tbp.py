"""The Tetris Bot Protocol, with minokit as the front end and as the bot."""

import io
import json
import pickle
import sys

import pytest

import minokit as mk
from helpers import TSD, game_on, minokit, python
from minokit.tbp import Bot, ForfeitError, _messages
from minokit.tbp._server import Server
from mock_bot import INFO, OURS, mock, running


def move(kind, orientation, x, y, spin="none"):
    return {"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": spin}


def test_each_pieces_centre_is_the_protocols():
    east = {
        "I": [(0, -2), (0, -1), (0, 0), (0, 1)],
        "O": [(0, -1), (0, 0), (1, -1), (1, 0)],
        "S": [(0, 0), (0, 1), (1, -1), (1, 0)],
        "Z": [(0, -1), (0, 0), (1, 0), (1, 1)],
        "T": [(0, -1), (0, 0), (0, 1), (1, 0)],
        "L": [(0, -1), (0, 0), (0, 1), (1, -1)],
        "J": [(0, -1), (0, 0), (0, 1), (1, 1)],
    }
    for kind, cells in east.items():
        for orientation in ["east", "south", "west", "north"]:
            assert _messages.read_move(move(kind, orientation, 0, 0))[1] == tuple(sorted(cells))
            cells = [(y, -x) for x, y in cells]
        for board in map(mk.Board, mk.Rules.presets()):
            for piece in board.placements(kind):
                name, cells, spin = _messages.read_move(_messages.move_of(piece))
                assert board.piece_on(name, cells, spin=spin) == piece


@pytest.mark.parametrize("rules", ["guideline", "tetrio-s1", "nes"])
def test_our_front_end_and_our_bot_play_a_game_with_garbage(rules):
    game = mk.Game(rules, seed=4)
    with Bot([*OURS, "--rules", rules]) as bot:
        assert bot.name == "minokit"
        for number in range(150):
            game.place(bot.suggest(game, ms=0))
            game.add_garbage(int(number % 10 == 0), number % 7)
    assert game.lines > 55
    with pytest.raises(ValueError, match="closed"):
        bot.suggest(game)


def test_the_server_ignores_what_it_does_not_know():
    rows = _messages.rows_of(mk.Board.from_text(TSD))
    start = {
        "type": "start",
        "hold": "T",
        "queue": ["O"],
        "combo": 0,
        "back_to_back": False,
        "board": rows,
        "new": 1,
    }
    tsd = move("T", "south", 2, 1, "full")
    messages = [
        {"type": "rules"},
        {"type": "news"},
        start,
        {"type": "suggest"},
        {"type": "play", "move": tsd},
    ]
    messages += [
        {"type": "new_piece", "piece": "I"},
        {"type": "suggest"},
        {"type": "play", "move": tsd},
        {"type": "suggest"},
    ]
    messages += [start | {"board": 5}, [], {"type": "quit"}, {"type": "rules"}]
    result = minokit(
        "bot", "--nodes", 500, input="\n".join(["rubbish", "", *map(json.dumps, messages)])
    )
    info, ready, first, second, third = map(json.loads, result.stdout.splitlines())
    assert (info["name"], ready, tsd in first["moves"]) == ("minokit", {"type": "ready"}, True)
    assert ({offered["location"]["type"] for offered in second["moves"]}, third["moves"]) == (
        {"I", "O"},
        [],
    )
    assert (result.returncode, result.stderr.count("ignored "), "Traceback" in result.stderr) == (
        0,
        4,
        False,
    )


def test_what_a_bot_is_told(tmp_path):
    game = mk.Game("tetrio", seed=42)
    moves = [move("I", "north", 4, 0), "what?", move("T", "north", 1, 0), move("I", "north", 5, 0)]
    with Bot(mock(tmp_path, f"suggest(*{moves!r})")) as bot:
        game.place(bot.suggest(game, ms=0))
        game.place(bot.suggest(game, ms=0))
        game.add_garbage(1, 0)
        bot.follow(game)
    log = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    kinds = "rules start suggest play new_piece new_piece suggest stop start quit"
    assert [message["type"] for message in log] == kinds.split()
    assert (log[1]["queue"], log[1]["randomizer"]) == (
        [*"OTILJS"],
        {"type": "seven_bag", "bag_state": ["Z"]},
    )
    assert (log[3]["move"], log[4]["piece"], log[-2]["hold"]) == (moves[2], "Z", "O")
    assert (len(log[-2]["board"]), log[-2]["board"][0][:2], log[-2]["board"][1][0]) == (
        40,
        [None, "G"],
        "T",
    )


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        ("time.sleep(1000)", "sent no suggestion within"),
        ("""while True: print('{"type": "chatter"}')""", "sent no suggestion within"),
        ("sys.exit('out of ideas')", "ended with status 1, after printing 'out of ideas'"),
        ("print('hello', flush=True)", "printed 'hello', which is no message"),
        ("while True: sys.stdout.write('x' * 9999)", "a line of over"),
        ("print('[' * 99999, flush=True)", "which is no message"),
        ("suggest()", "has no move"),
        (
            f"suggest({move('O', 'north', 4, 5)!r})",
            "O cannot lock on ((4, 5), (4, 6), (5, 5), (5, 6))",
        ),
        ("suggest({'location': 1})", "is not a move"),
        (
            "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(1000)'])\n"
            "print(child.pid, file=open(os.path.dirname(log.name) + '/pids', 'a'), flush=True)\n"
            "suggest()",
            "has no move",
        ),
    ],
)
def test_a_bot_that_misbehaves_forfeits_and_is_not_left_running(behaviour, message, tmp_path):
    bot = Bot(mock(tmp_path, behaviour), timeout=60)
    bot.follow(game := mk.Game(queue="OO"))
    bot._timeout = 0.3 if "within" in message else 60
    with pytest.raises(ForfeitError, match=r"^Mock forfeits: ") as error:
        bot.suggest(game, ms=0)
    assert message in str(error.value)
    assert running(tmp_path) == []


@pytest.mark.parametrize(
    ("offered", "spin", "lines"),
    [
        (move("T", "south", 2, 1, "full"), mk.Spin.FULL, 2),
        (move("T", "south", 2, 1, "none"), mk.Spin.FULL, 2),
        (move("T", "north", 7, 2, "full"), mk.Spin.NONE, 0),
        (move("I", "east", 3, 3, "full"), mk.Spin.NONE, 0),
    ],
)
def test_a_moves_cells_are_played_with_the_spin_that_the_rules_give(offered, spin, lines, tmp_path):
    game = game_on(TSD, queue="TI")
    with Bot(mock(tmp_path, f"suggest({offered!r})")) as bot:
        lock = game.place(bot.suggest(game, ms=0))
    assert (lock.piece.cells, lock.spin, lock.lines) == (
        _messages.read_move(offered)[1],
        spin,
        lines,
    )


def test_a_bot_is_told_of_the_rules_and_of_waiting_garbage(tmp_path):
    game = mk.Game("tetrio", queue="O")
    game.receive(4)
    with Bot(mock(tmp_path, f"suggest({move('O', 'north', 4, 0)!r})")) as bot:
        bot.follow(game)
        game.receive(2)
        bot.suggest(game, ms=0)
    rules, start, suggest, _ = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert (start["incoming_garbage"], suggest["incoming_garbage"]) == ([4], [4, 2])
    assert [rules[key] for key in ("kickset", "rot180", "spin_detection")] == [
        "srs+",
        True,
        "all-mini+",
    ]
    assert mk.Rules.from_toml(rules["extensions"]["minokit"]["rules"]) == game.rules


SERVED = """
import pickle, sys, minokit as mk
def choose(position, opponent):
    print("this is no message")
    with open(sys.argv[1], "wb") as file:
        pickle.dump((position, opponent), file)
    return position.placements()[10 // len(position.attacks)]
mk.tbp.serve(choose, name="Mine")
"""


def test_a_served_function_gets_both_positions_and_its_error_is_the_cause_of_a_forfeit(tmp_path):
    match = mk.Match("tetrio", seed=1, pps=6)
    while not (match.games[0].incoming and match.games[0].back_to_back > 1):
        match.place([mk.search.Bot(nodes=2000)(match.position(player)) for player in match.due])
    game = match.games[0]
    game.announce(3, 1)
    with Bot([sys.executable, "-c", SERVED, tmp_path / "seen"]) as bot:
        assert bot.suggest(game, ms=0, opponent=match.position(1)) in game.placements()
        seen = pickle.loads((tmp_path / "seen").read_bytes())
        assert (bot.name, *map(repr, seen)) == (
            "Mine",
            repr(game.position),
            repr(match.position(1)),
        )
        with pytest.raises(ForfeitError, match=r"Mine forfeits: .*ZeroDivisionError"):
            bot.suggest(mk.Game(), ms=0)


def test_another_front_end_may_tell_a_served_function_of_garbage(tmp_path):
    start = START | {"queue": [*"OTI"], "incoming_garbage": [1]}
    for suggest, waiting in [({}, 1), ({"incoming_garbage": [3, 2]}, 5)]:
        lines = "\n".join(map(json.dumps, [start, {"type": "suggest", **suggest}]))
        output = python("-c", SERVED, tmp_path / "seen", input=lines).stdout
        position, opponent = pickle.loads((tmp_path / "seen").read_bytes())
        assert (position.incoming, opponent, output.count("\n")) == (waiting, None, 2)


def test_a_bot_that_never_starts_or_is_forgotten_is_ended(tmp_path):
    with pytest.raises(ForfeitError, match="no info"):
        Bot(mock(tmp_path, "pass", start="time.sleep(1000)"), timeout=0.3)
    Bot(mock(tmp_path, "pass", start=INFO + "time.sleep(1000)"))
    assert running(tmp_path) == []


def test_rules_that_the_protocol_lacks_are_refused(tmp_path):
    with Bot(mock(tmp_path, "pass")) as bot:
        for game in [mk.Game("ultrastack"), game_on("", queue="I3"), mk.Game(mk.Rules(width=8))]:
            with pytest.raises(ValueError, match="the protocol"):
                bot.suggest(game)


def test_the_server_offers_a_games_moves_after_a_clear_with_the_spawn_covered():
    game = game_on(
        "..XXXXXX../" * 3 + "XXXXXXXX../" * 2 + "XXXXXXXXX./" * 19, "tetrio", queue="OTL"
    )
    position = mk.Position(game.board, "OTL", combo=1)
    start = {"type": "start", "hold": None, "queue": [*"OTL"], "combo": 1, "back_to_back": False}
    clear = next(child for child in position.children() if child.last_lock.lines == 2)
    messages = [
        start | {"board": _messages.rows_of(game.board)},
        {"type": "play", "move": _messages.move_of(clear.last_lock.piece)},
        {"type": "suggest"},
    ]
    result = minokit(
        "bot", "--rules", "tetrio", "--nodes", 0, input="\n".join(map(json.dumps, messages))
    )
    moves = json.loads(result.stdout.splitlines()[-1])["moves"]
    after = mk.Game.from_position(position)
    after.place(clear.last_lock.piece)
    assert after.board.spawn(after.piece.kind) is None
    assert sorted(map(json.dumps, moves)) == sorted(
        json.dumps(_messages.move_of(piece)) for piece in after.placements()
    )


def suggested_kinds(*messages):
    lines = map(json.dumps, [*messages, {"type": "suggest"}])
    result = minokit("bot", "--nodes", 0, input="\n".join(lines))
    assert result.stderr == ""
    return {
        move["location"]["type"] for move in json.loads(result.stdout.splitlines()[-1])["moves"]
    }


START = {"type": "start", "back_to_back": False, "board": _messages.rows_of(mk.Board())}


def test_whole_numbers_may_be_written_as_fractions(tmp_path):
    start = START | {"hold": None, "queue": [*"OTI"], "combo": 0.0}
    assert suggested_kinds(start, {"type": "play", "move": move("O", "north", 4.0, 0.0)}) == {*"TI"}
    with Bot(mock(tmp_path, f"suggest({move('O', 'north', 4.0, 0.0)!r})")) as bot:
        assert bot.suggest(mk.Game(queue="O"), ms=0).cells[0] == (4, 0)
    for wrong in [4.5, True, float("inf"), "4"]:
        with pytest.raises(ValueError, match="x must be a whole number"):
            _messages.read_move(move("O", "north", wrong, 0))


def test_the_held_piece_may_be_played_when_the_queue_is_empty():
    start = START | {"hold": "O", "queue": [], "combo": 0}
    pieces = [{"type": "new_piece", "piece": kind} for kind in "SZL"]
    play = {"type": "play", "move": move("O", "north", 4, 0)}
    assert suggested_kinds(start, play, *pieces) == {*"SZ"}


@pytest.mark.parametrize("rules", ["guideline", mk.Rules(hold=False)])
def test_a_bot_is_never_offered_a_hold_that_it_may_not_use(rules, tmp_path):
    # This one holds whenever it has been told that it may.
    holder = """
start = [json.loads(line) for line in open(log.name) if '"start"' in line][-1]
kind = start["hold"] or start["queue"][1]
places = [dict(type=kind, orientation="north", x=4, y=y) for y in range(9)]
suggest(*({"location": place, "spin": "none"} for place in places))"""
    game = mk.Game(rules, seed=0, queue="TIOSZL")
    with Bot(mock(tmp_path, holder)) as bot:
        for _ in range(3):
            game.apply(mk.Action.HOLD)
            in_play = game.piece.kind
            assert game.place(bot.suggest(game, ms=0)).piece.kind == in_play


def avalanche():
    rows = "XXXX....../XXX...XXXX/XXXX.XXXXX/XXXXXXX.XX/X.XXXXXXXX/XXXXXX.XXX"
    game = game_on(rows, mk.Rules(spin="immobile", avalanche=True), queue="T")
    return game, max(game.placements(hold=False), key=game.board.lines_cleared)


def clear_of_the_top_row():
    game = game_on("XXX....XXX/" + "XXXX.XXXX./" * 19, "nes", queue="I")
    return game, game.board.piece_on("I", [(x, 19) for x in range(3, 7)])


def cells_lost_above_the_top():
    rules = mk.Rules(lock_out=False, top={"keeps_cells": False})
    game = game_on("..X......./" * 20, rules, queue="I")
    return game, max(game.placements(hold=False), key=lambda piece: piece.cells[-1][1])


def plain_clear():
    game = game_on(TSD, queue="T")
    return game, game.board.piece("T", 2, 1, 2, spin=2)


LOCKS = [avalanche, clear_of_the_top_row, cells_lost_above_the_top, plain_clear]


@pytest.mark.parametrize("lock", LOCKS)
def test_a_bot_is_told_the_board_after_a_lock_that_the_protocol_cannot_describe(lock, tmp_path):
    game, piece = lock()
    with Bot(mock(tmp_path, f"suggest({_messages.move_of(piece)!r})")) as bot:
        game.place(bot.suggest(game, ms=0))
        bot.follow(game)
    *_, last, _ = map(json.loads, (tmp_path / "log").read_text().splitlines())
    assert last.get("board") == (None if lock is plain_clear else _messages.rows_of(game.board))


@pytest.mark.parametrize("lock", LOCKS)
def test_the_server_keeps_the_board_that_the_game_has(lock):
    game, piece = lock()
    start = START | {"board": _messages.rows_of(game.board), "queue": game.position.queue}
    messages = [start, {"type": "play", "move": _messages.move_of(piece)}]
    server = Server(mk.search.Bot(), "ours", game.rules)
    server.run(io.BytesIO("\n".join(map(json.dumps, messages)).encode()), print, pytest.fail)
    game.place(piece)
    assert server._position.board.rows == game.board.rows
