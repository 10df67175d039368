"""Recorded games as arrays to learn from."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minokit import _native
from minokit._checks import function, instance
from minokit._moves import facing
from minokit._native import Replay
from minokit.batch._features import feature_names
from minokit.batch._positions import Positions
from minokit.tetrio import Recording
from minokit.types import DatasetKey

Arrays = dict[Any, NDArray[Any]]


def dataset(
    recordings: Iterable[Recording],
    *,
    mirror: bool = False,
    features: Iterable[str] = (),
    progress: Callable[[int, int], object] | None = None,
) -> dict[DatasetKey, NDArray[Any]]:
    """Return arrays with a row for each move of `recordings`, which are as `minokit.load` gives.

    - "board", "pieces" and "state" are the position that the player chose from, as in
      `Positions.observe`. "features" has a column for each name in `features`.
    - "opponent_board", "opponent_pieces", "opponent_state" and "opponent_features" are the other
      player's position just before the piece locked. They are zeros if there was none.
    - "action" is the move that was played, as an action of `Games.place`, or −1 if it has none.
    - "result" is 1 if the player went on to win, −1 if the opponent did, and otherwise 0.
    - "game" is the index of the move's game in `recordings`, and "round" is that of the first game
      of its round.
    - "mirrored" says whether the row is a copy with left and right exchanged. With `mirror`, each
      game is followed by such copies, of all its moves that the rules allow that way round.

    The recordings may be any selection, in any order. One is left out if it or its opponent's has
    `differences`. All must have one space of placements. If some have fewer previews or rows
    than others, those are padded with zeros. `progress` is called with the number of games done,
    and the number of them all.
    """
    names, parts = feature_names(features), list[Arrays]()
    if not isinstance(recordings, Iterable) or isinstance(recordings, str):
        kind = type(recordings).__name__
        raise TypeError(f"recordings must be a list, as minokit.load gives, not {kind}")
    if progress is not None:
        function("progress", progress)
    games = [instance("each of recordings", game, Recording) for game in recordings]
    mirror, rounds = instance("mirror", mirror, bool), dict[frozenset[Replay], int]()
    trusted = {
        index: game
        for index, game in enumerate(games)
        if not game.differences and not (game._opponent or game).differences
    }
    _check_spaces(trusted)
    for index, game in enumerate(games):
        if index in trusted:
            first = rounds.setdefault(
                frozenset([game.replay, (game._opponent or game).replay]), index
            )
            labels = {
                "result": np.int8(_result(game)),
                "game": np.int64(index),
                "round": np.int64(first),
            }
            parts += _rows(game, mirror, names, labels)
        if progress is not None:
            progress(index + 1, len(games))
    if not parts:
        raise ValueError("recordings has no move, in a round without differences")
    return {key: _joined([part.pop(key) for part in parts]) for key in list(parts[0])}


def _check_spaces(games: dict[int, Recording]) -> None:
    spaces: dict[int, tuple[list[Any], ...]] = {
        index: _native._layout(game.replay.rules)[2:4] for index, game in games.items()
    }
    first = next(iter(spaces), 0)
    for index, space in spaces.items():
        for what, own, usual in zip(["action shape", "kinds"], space, spaces[first], strict=True):
            if own != usual:
                raise ValueError(
                    f"recordings[{index}] has the {what} {tuple(own)}, and recordings[{first}] has "
                    f"{tuple(usual)}; make a dataset of each sort of game"
                )


def _result(game: Recording) -> int:
    """Return 1 for a win and −1 for a loss. TETR.IO's older files give the winner no reason."""
    if game._opponent is None:
        return 0
    own, theirs = ({"winner": 2, None: 1}.get(one.reason, 0) for one in (game, game._opponent))
    return (own > theirs) - (own < theirs)


def _rows(
    game: Recording, mirror: bool, names: tuple[str, ...], labels: Mapping[str, object]
) -> Iterator[Arrays]:
    if not (moves := game.replay.moves()):
        return
    views = [Positions([move.position for move in moves])]
    if game._opponent is not None:
        views.append(Positions(facing(moves, game._opponent.replay)))
    for mirrored in [False, True][: 1 + mirror]:
        views = [view.mirror() for view in views] if mirrored else views
        rows = _seen(views[0], names)
        theirs = _seen(views[1], names) if views[1:] else {k: 0 * v for k, v in rows.items()}
        rows |= {f"opponent_{key}": array for key, array in theirs.items()}
        actions = views[0]._core.actions_of([move.piece for move in moves], mirrored)
        rows["action"] = np.array(actions, np.int64)
        for key, value in [*labels.items(), ("mirrored", mirrored)]:
            rows[key] = np.full(len(moves), value)
        is_kept = (rows["action"] >= 0) | (not mirrored)
        yield {key: array[is_kept] for key, array in rows.items()}


def _seen(positions: Positions, names: tuple[str, ...]) -> Arrays:
    return dict([*positions.observe().items(), ("features", positions.features(names))])


def _joined(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    """Return the rows of all `arrays`, padded with zeros to the largest shape among them."""
    shape = [max(sizes) for sizes in zip(*(array.shape[1:] for array in arrays), strict=True)]
    joined, start = np.zeros((sum(map(len, arrays)), *shape), arrays[0].dtype), 0
    for array in arrays:
        joined[(slice(start, start := start + len(array)), *map(slice, array.shape[1:]))] = array
    return joined
