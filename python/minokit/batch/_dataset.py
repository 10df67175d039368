"""Recorded games as arrays to learn from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minokit import _native
from minokit._checks import instance
from minokit._moves import Move
from minokit._native import Position
from minokit.batch._features import feature_names
from minokit.batch._positions import Positions
from minokit.tetrio import Recording

Arrays = dict[str, NDArray[Any]]
# A game, after its index among all the recordings.
Numbered = tuple[int, Recording]


def dataset(
    recordings: Iterable[Recording],
    *,
    mirror: bool = False,
    features: Iterable[str] = (),
    progress: Callable[[int, int], object] | None = None,
) -> Arrays:
    """Return arrays with a row for each move of `recordings`, which are as `minokit.load` gives.

    - "board", "pieces" and "state" are the position that the player chose from, as in
      `Positions.observe`. "features" has a column for each name in `features`.
    - "opponent_board", "opponent_pieces", "opponent_state" and "opponent_features" are the other
      player's position just before the piece locked. They are zeros unless exactly two played.
    - "action" is the move that was played, as an action of `Games.place`.
    - "result" is 1 if the player went on to win, −1 if another did, and otherwise 0.
    - "game" is the index of the move's game in `recordings`.
    - "mirrored" says whether the row is a copy with left and right exchanged. With `mirror`, each
      game is followed by such copies, of all its moves that the rules allow that way round.

    A round is left out if one of its games has `differences`. The games must all have one space of
    placements. If some have fewer previews or rows than others, those are padded with zeros.
    `progress` is called with the number of games done, and the number of them all.
    """
    names, parts = feature_names(features), list[Arrays]()
    if not isinstance(recordings, Iterable) or isinstance(recordings, str):
        kind = type(recordings).__name__
        raise TypeError(f"recordings must be a list, as minokit.load gives, not {kind}")
    games = [instance("each of recordings", game, Recording) for game in recordings]
    rounds = [one for one in _rounds(games) if not any(game.differences for _, game in one)]
    _check_spaces([game for one in rounds for game in one])
    for one in rounds:
        parts += _rows_of_round(one, instance("mirror", mirror, bool), names)
        if progress is not None:
            progress(one[-1][0] + 1, len(games))
    if not parts:
        raise ValueError("recordings has no move, in a round without differences")
    return {key: _joined([part.pop(key) for part in parts]) for key in list(parts[0])}


def _rounds(games: list[Recording]) -> Iterator[list[Numbered]]:
    """Yield the games of each round. Rounds from different files may have the same number."""
    own = list[Numbered]()
    for index, game in enumerate(games):
        if own and (game.round != own[-1][1].round or game.player <= own[-1][1].player):
            yield own
            own = []
        own.append((index, game))
    if own:
        yield own


def _check_spaces(games: list[Numbered]) -> None:
    firsts = defaultdict[tuple[object, ...], list[int]](list)
    for index, game in games:
        _, _, actions, kinds, *_ = _native._layout(game.replay.rules)
        firsts[tuple(actions), tuple(kinds)].append(index)
    if len(firsts) > 1:
        (usual, (first, *_)), (other, (index, *_)), *_ = firsts.items()
        what = 0 if usual[0] != other[0] else 1
        raise ValueError(
            f"recordings[{index}] has the {['action shape', 'kinds'][what]} {other[what]}, and "
            f"recordings[{first}] has {usual[what]}; make a dataset of each sort of game"
        )


def _rows_of_round(games: list[Numbered], mirror: bool, names: tuple[str, ...]) -> Iterator[Arrays]:
    moves = [game.replay.moves() for _, game in games]
    has_winner = any(game.reason == "winner" for _, game in games)
    for side, ((index, game), own) in enumerate(zip(games, moves, strict=True)):
        if not own:
            continue
        views = [Positions([move.position for move in own])]
        if len(games) == 2:
            views.append(Positions(_facing(own, games[1 - side][1], moves[1 - side])))
        result = 1 if game.reason == "winner" else -has_winner
        for mirrored in [False, True][: 1 + mirror]:
            views = [view.mirror() for view in views] if mirrored else views
            rows = _seen(views[0], names)
            theirs = _seen(views[1], names) if views[1:] else {k: 0 * v for k, v in rows.items()}
            rows |= {f"opponent_{key}": array for key, array in theirs.items()}
            actions = np.array(views[0]._core.actions_of([move.piece for move in own], mirrored))
            rows["action"] = actions[:, 0].astype(np.int64)
            same = {"result": np.int8(result), "game": np.int64(index), "mirrored": mirrored}
            rows |= {key: np.full(len(own), value) for key, value in same.items()}
            is_kept = actions[:, 1].astype(np.bool_) | (not mirrored)
            yield {key: array[is_kept] for key, array in rows.items()}


def _facing(moves: list[Move], opponent: Recording, their_moves: list[Move]) -> list[Position]:
    """Return the opponent's position just before each of `moves` locked."""
    replay = opponent.replay
    if replay.duration > replay.start().time:
        return replay._positions_before([move.time for move in moves])
    # With no clock, the players took their turns together.
    positions = [move.position for move in their_moves[: len(moves)]]
    return positions + replay._positions_before([1e18] * (len(moves) - len(positions)))


def _seen(positions: Positions, names: tuple[str, ...]) -> Arrays:
    return dict([*positions.observe().items(), ("features", positions.features(names))])


def _joined(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    """Return the rows of all `arrays`, padded with zeros to the largest shape among them."""
    shape = [max(sizes) for sizes in zip(*(array.shape[1:] for array in arrays), strict=True)]
    joined, start = np.zeros((sum(map(len, arrays)), *shape), arrays[0].dtype), 0
    for array in arrays:
        joined[(slice(start, start := start + len(array)), *map(slice, array.shape[1:]))] = array
    return joined
