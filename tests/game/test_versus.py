"""A match: its turns, its clock, its end and its file."""

import json
import math
import pickle
import random
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

import minokit as mk
import minokit.gym
import strategies
from helpers import DATA, game_on, snapshot, well_game
from minokit import Action

WELL = "XXXXXXXXX./" * 4 + ".XXXXXXXXX"
# On this board attacks and endings come within a few pieces, however the keys are pressed.
LIVELY = {"width": 4, "attack": {"clears": [0, 2, 3, 4, 5], "ramp": 0.1, "ramp_after": 0}}


def quad(position):
    return max(position.placements(), key=position.board.lines_cleared)


def turn(match, nodes=(300, 0)):
    best = [mk.search.suggest(match.position(p), nodes=nodes[p])[0] for p in match.due]
    return match.place(best)


def state(match):
    games = [snapshot(game) | {"delays": game.delays} for game in match.games]
    return games, match.time, match.due, match.over, match.winner


def tap(match, player, *actions):
    for action in actions:
        match.press(player, action)
        match.release(player, action)


def test_turn_by_turn_both_are_due_and_no_time_passes():
    match = mk.Match.from_games(game_on(WELL, "tetrio", queue="I"), mk.Game("tetrio", seed=1))
    assert (match.due, match.over, match.winner) == ((0, 1), False, None)
    locks = match.place([quad(match.position(player)) for player in match.due])
    other = match.games[1]
    assert (locks[0].sent, other.attacks, other.delays, match.time) == (5, ((5, None),), (0,), 0)
    with pytest.raises(ValueError, match="turn by turn"):
        match.advance(1)


def test_each_player_moves_at_its_own_pace():
    match, seen = mk.Match(seed=0, pps=(2.5, 3)), []
    while match.time <= 2000:
        seen.append((round(match.time), match.due))
        turn(match)
    assert seen[:4] == [(0, (0, 1)), (333, (1,)), (400, (0,)), (667, (1,))]
    assert (seen[-1], [game.pieces for game in match.games]) == ((2000, (0, 1)), [6, 7])
    assert {match.position(player).time for player in (0, 1)} == {match.time}


@pytest.mark.parametrize("rules", mk.Rules.presets())
def test_time_never_moves_a_paced_piece(rules):
    match = mk.Match(mk.Rules(rules, timing={"gravity": "20G"}), seed=0, pps=0.001)
    turn(match)
    assert match.time == 1e6
    assert [(game.pieces, game.piece) for game in match.games] == [
        (1, game.board.spawn(game.piece.kind)) for game in match.games
    ]


def test_garbage_travels_for_the_rules_delay():
    match = mk.Match.from_games(game_on(WELL, "tetrio", queue="I"), mk.Game("tetrio"), pps=5)
    match.place([quad(match.position(player)) for player in (0, 1)])
    assert match.position(1).delays == pytest.approx([1000 / 3 - 200])
    turn(match)
    assert match.position(1).delays == (0,)
    match.place([match.position(player).placements()[0] for player in (0, 1)])
    assert match.games[1].incoming == 0


@pytest.mark.parametrize(
    ("rules", "pps", "incoming"),
    [("tetrio", 2, [0, 4]), ("tetrio", None, [1, 5]), ("jstris", 2, [1, 4])],
)
def test_attacks_that_cross_cancel_under_a_clock_if_the_rules_say_so(rules, pps, incoming):
    double = game_on("LLLLLLLLL./" * 2 + ".LLLLLLLLL", rules, queue="I")
    match = mk.Match.from_games(game_on(WELL, rules, queue="I"), double, pps=pps)
    match.place([quad(match.position(player)) for player in (0, 1)])
    assert [game.incoming for game in match.games] == incoming


def test_a_surge_arrives_as_its_separate_attacks():
    sender = well_game("tetrio", [4] * 7 + [2])
    for _ in range(7):
        sender.place(min(sender.placements(hold=False), key=lambda p: (p.cells[-1][0], p.y)))
    match = mk.Match.from_games(sender, mk.Game("tetrio"))
    bar = min(sender.placements(hold=False), key=lambda p: (p.cells[-1][0], p.y))
    lock, _ = match.place([bar, match.position(1).placements()[0]])
    assert [rows for rows, _ in match.games[1].attacks] == [2, 2, 2, lock.sent - 6]


def test_the_player_who_reaches_the_goal_wins_everywhere():
    rules = mk.Rules(levels={"line_goal": 1})
    env, matches = minokit.gym.versus_env(rules), mk.batch.Matches(1, rules, seed=0)
    env.reset(seed=0)
    match = mk.Match(rules, seed=0)
    while not match.over:
        pieces = [max(match.position(0).placements(), key=lambda p: (p.cells[0][0] - 5) ** 2 + p.y)]
        pieces.append(mk.search.suggest(match.position(1), weights={"burn": 50}, nodes=3000)[0])
        actions = [
            games.action_of(0, piece) for games, piece in zip(matches.players, pieces, strict=True)
        ]
        match.place(pieces)
        matches.place([[action] for action in actions])
        rewards = env.step(dict(zip(env.agents, actions, strict=True)))[1]
    assert (match.games[1].reason, match.winner, matches.winner.tolist()) == ("goal", 1, [1])
    assert rewards == {"player_0": -1, "player_1": 1}


def test_a_forfeit():
    match = mk.Match(seed=0, record=True)
    both = match.copy()
    match.forfeit(0)
    match.forfeit(1)
    both.forfeit(0, 1)
    assert (match.winner, match.due, both.over, both.winner) == (1, (), True, None)
    assert [game.replay.play().reason for game in match.games] == ["forfeit", None]
    with pytest.raises(mk.IllegalMoveError, match="the match is over"):
        match.place(match.position(1).placements()[:1])


def test_advance_stops_where_the_other_player_is_due():
    match = mk.Match(seed=0, pps=("keys", 2))
    assert (match.due, match.advance(100)[1], match.time) == ((1,), [], 0)
    turn(match)
    assert (match.due, match.time) == ((), 0)
    match.advance(300)
    tap(match, 0, Action.HARD_DROP)
    match.advance(300)
    assert (match.due, match.time, match.games[0].pieces) == ((1,), 500, 1)
    with pytest.raises(ValueError, match="player 1 places whole pieces"):
        match.press(1, Action.LEFT)


def test_the_clock_stops_for_both_when_one_game_ends():
    games = [mk.Game(mk.Rules("tetrio", timing={"gravity": g}), seed=0) for g in ("1G", "0.1G")]
    match = mk.Match.from_games(*games, pps="keys")
    match.advance(1e15)
    games[0].advance(1e15)
    assert (match.winner, match.time, match.games[1].time) == (1, games[0].time, games[0].time)


@pytest.mark.parametrize("pps", [0, -1, math.nan, math.inf, 1001, "fast", (2, 0)])
def test_a_pace_out_of_range_names_the_range(pps):
    with pytest.raises(
        ValueError, match=r"pps: a pace must be from 0\.001 to 1000 pieces a second"
    ):
        mk.Match(pps=pps)


def test_a_refused_call_changes_nothing():
    match = mk.Match(seed=0, pps=2, record=True)
    before, legal = pickle.dumps(match), match.position(0).placements()[0]
    for pieces, words in [
        ([legal], "must have 2 items"),
        ([legal, mk.Board().spawn("T")], "player 1"),
    ]:
        with pytest.raises(mk.IllegalMoveError, match=words):
            match.place(pieces)
    assert pickle.dumps(match) == before


def test_a_copy_with_a_seed_keeps_what_the_players_see():
    match = mk.Match("tetrio", seed=0, pps=2.5)
    for _ in range(30):
        turn(match)
    twins = [match.copy(), pickle.loads(pickle.dumps(match)), match.copy(seed=1)]
    assert {(twin.position(0), twin.position(1), twin.time) for twin in twins} == {
        (match.position(0), match.position(1), match.time)
    }
    for each in [match, *twins] * 14:
        turn(each)
    assert [state(twin) == state(match) for twin in twins] == [True, True, False]


@given(strategies.presets, st.integers(0, 2**64 - 1), strategies.randoms)
def test_a_match_the_batch_and_pettingzoo_give_the_same_games(preset, seed, rng):
    rules = mk.Rules(preset, **LIVELY, levels={"line_goal": rng.choice([0, 0, 5])})
    match, matches = mk.Match(rules, seed=seed), mk.batch.Matches(1, rules, seed=seed)
    (env := minokit.gym.versus_env(rules)).reset(seed=seed)
    for _ in range(30):
        ranked = [mk.search.suggest(match.position(player), nodes=0)[:3] for player in match.due]
        pieces = [rng.choice(own) for own in ranked]
        actions = [
            games.action_of(0, piece) for games, piece in zip(matches.players, pieces, strict=True)
        ]
        pieces = [
            games.piece_of(0, action)
            for games, action in zip(matches.players, actions, strict=True)
        ]
        locks, step = match.place(pieces), matches.place([[action] for action in actions])
        _, rewards, ended, *_ = env.step(dict(zip(env.agents, actions, strict=True)))
        assert state(match) == state(matches[0]) == state(env.match)
        assert step.sent[:, 0].tolist() == [lock.sent for lock in locks]
        assert ended["player_0"] == matches.over[0] == match.over
        assert (rewards["player_0"], matches.winner[0]) == {0: (1, 0), 1: (-1, 1), None: (0, -1)}[
            match.winner
        ]
        if match.over:
            break


def played_by_keys(rules, pps, inputs, cut):
    """Return the match and the events of `inputs`, whose waits `cut` divides into calls."""
    match, events, time = mk.Match(rules, seed=5, pps=pps, record=True), [[], []], 0
    for wait, player, method, action in inputs:
        for stop in [time + ms for ms in cut(wait)]:
            while not match.over and (match.time < stop - 1e-6 or match.due):
                turn(match)
                for own, new in zip(events, match.advance(max(stop - match.time, 0)), strict=True):
                    own += new
        time += wait
        player *= pps == "keys"
        events[player] += getattr(match, method)(player, action)
    return match, [[(e.type, round(e.time, 5), e.piece, e.lock) for e in own] for own in events]


@given(
    st.sampled_from(["guideline", "jstris", "tetrio", "nes", "tgm"]),
    st.sampled_from(["keys", "keys", ("keys", 3)]),
    strategies.randoms,
)
def test_timed_inputs_give_one_match_however_time_is_cut_and_once_saved(
    tmp_path_factory, preset, pps, rng
):
    # Pieces lock by themselves, so attacks are sent between the inputs.
    timing = {"gravity": "2G", "lock_delay": 120, "first_fall": 0}
    rules = mk.Rules(preset, **LIVELY, pieces="IIOL", timing=timing, garbage={"delay": 90})
    inputs = [
        (rng.choice([8, 50, 700]), rng.randrange(2), rng.choice(["press", "release"]), action)
        for action in rng.choices(list(Action), k=60)
    ]
    match, events = played_by_keys(rules, pps, inputs, lambda wait: [wait])
    twin, same = played_by_keys(
        rules, pps, inputs, lambda wait: [*sorted(rng.uniform(0, wait) for _ in range(6)), wait]
    )
    assert (same, twin.winner, twin.time) == (events, match.winner, pytest.approx(match.time))
    match.save(path := tmp_path_factory.getbasetemp() / "cut.json")
    for recording, game, other in zip(mk.load(path), match.games, twin.games, strict=True):
        assert snapshot(recording.replay.play()) == snapshot(game)
        assert (recording.reason == "winner") == (recording.player == match.winner)
        assert (other.board, other.attacks, other.score) == (game.board, game.attacks, game.score)


def sample():
    match = mk.Match("tetrio", seed=3, pps=(2.5, "keys"), record=True)
    for _ in range(4):
        match.place([min(match.position(0).placements(), key=lambda piece: piece.y)])
        tap(match, 1, Action.ROTATE_CW, Action.HARD_DROP)
        match.advance(400)
    return match


def test_the_stored_samples_open_and_go_on():
    stored, position, lock = pickle.loads((DATA / "version-3" / "match.pickle").read_bytes())
    match = sample()
    assert (state(stored), position.delays, lock.attacks) == (state(match), (20, math.inf), (4, 10))
    games = mk.load(DATA / "version-1" / "match.json")
    assert [(game.name, game.recorded["pps"]) for game in games] == [("Ann", 2.5), ("Bo", "keys")]
    assert [snapshot(game.replay.play()) for game in games] == list(map(snapshot, match.games))
    assert stored.advance(0) == match.advance(0)
    assert turn(stored) == turn(match)


def test_the_calls_that_a_saved_match_lists_play_it_again(tmp_path):
    match = mk.Match("tetrio", seed=1, pps=(2.5, 3), record=True)
    for _ in range(150):
        turn(match, nodes=(300, 300))
    match.forfeit(1)
    match.save(tmp_path / "match.json")
    for recording, game in zip(mk.load(tmp_path / "match.json"), match.games, strict=True):
        twin = recording.replay.start()
        for time, method, arguments in recording.replay.inputs():
            if time > twin.time:
                twin.advance(time - twin.time)
            getattr(twin, method)(*arguments)
        assert (twin.board, twin.sent, twin.reason) == (game.board, game.sent, game.reason)
        assert "X" in "".join(str(move.board) for move in recording.replay.moves())
        for move in recording.replay.moves():
            after = move.position.play(move.piece, ms=move.time - move.position.time)
            assert after.last_lock == move.lock


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda file: file.update(version=2), "version 2, which needs a later minokit"),
        (lambda file: file["players"].pop(), "not a whole match"),
        (lambda file: file["players"][0].pop("name"), "missing field `name`"),
        (lambda file: file["players"][1]["replay"]["game"]["inputs"].pop(), "player 2: .*checksum"),
    ],
)
def test_a_damaged_file_is_named(change, words, tmp_path):
    change(file := json.loads((DATA / "version-1" / "match.json").read_text()))
    (path := tmp_path / "match.json").write_text(json.dumps(file, indent=1))
    with pytest.raises(mk.ParseError, match=f"match.json: .*{words}"):
        mk.load(path)


def test_a_match_is_not_mistaken_for_a_replay_nor_saved_without_a_recording(tmp_path):
    with pytest.raises(mk.ParseError, match=r"minokit\.load reads"):
        mk.Replay.load(DATA / "version-1" / "match.json")
    with pytest.raises(ValueError, match="record=True"):
        mk.Match().save(tmp_path / "match.json")
    assert list(tmp_path.iterdir()) == []


def test_a_folder_is_loaded_in_order_with_its_rounds_numbered_on(tmp_path):
    with pytest.raises(mk.ParseError, match="has no"):
        mk.load(tmp_path)
    (tmp_path / "z").mkdir()
    sample().save(tmp_path / "game-10.json", names=["c", "d"])
    sample().save(tmp_path / "game-9.json", names=["a", "b"])
    mk.Game(record=True).replay.save(tmp_path / "z" / "solo.JSON")
    for other in ("notes.txt", "._game-9.json"):
        (tmp_path / other).write_text("no replay")
    found = [(game.round, game.player, game.name) for game in mk.load(tmp_path)]
    assert found == [(0, 0, "a"), (0, 1, "b"), (1, 0, "c"), (1, 1, "d"), (2, 0, "")]
    (tmp_path / "other.json").write_text("{}")
    with pytest.raises(mk.ParseError, match=r"other\.json"):
        mk.load(tmp_path)


def test_calls_from_several_threads_take_turns():
    match = mk.Match(seed=0, pps="keys", record=True)

    def play(player):
        for _ in range(300):
            tap(match, player, random.choice([Action.LEFT, Action.RIGHT]))
            match.advance(1)
            assert len({game.time for game in pickle.loads(pickle.dumps(match)).games}) == 1

    threads = [threading.Thread(target=play, args=[player]) for player in (0, 1)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert match.time == 600
