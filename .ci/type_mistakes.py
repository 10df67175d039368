"""Mistakes that strict mypy must catch, and programs that it must accept. This is never run.

Each mistake has a comment that silences its error, and mypy fails if there was none to silence.
"""

import json
from typing import Any, assert_type, cast

import minokit as mk
import minokit.gym


def mistakes(game: mk.Game, games: mk.batch.Games, matches: mk.batch.Matches) -> None:
    mk.Rules(spin="all-minis")  # type: ignore[arg-type]
    mk.Rules(attack={"surge_att": 3})  # type: ignore[arg-type]
    mk.Rules(attack={"surge_at": "3"})  # type: ignore[arg-type]
    game.rules.replace(timing={"lock": "extend"})  # type: ignore[arg-type]
    mk.Rules(kinds={"A": {"cell": [(0, 0)]}})  # type: ignore[dict-item]
    game.rules.attack["surge_att"]  # type: ignore[index]
    mk.search.suggest(game, weights={"hole": -1})  # type: ignore[dict-item]
    mk.search.Bot(weights={"hole": -1})  # type: ignore[dict-item]
    games.suggest(weights={"hole": -1})  # type: ignore[dict-item]
    games.observe()["bord"]  # type: ignore[index]
    games.positions.observe()["bord"]  # type: ignore[index]
    matches.observe()["opponent_bord"]  # type: ignore[index]
    mk.batch.dataset([])["bord"]  # type: ignore[index]
    games.suggest(evaluate=lambda leaves: None)  # type: ignore[arg-type, return-value]
    mk.finder.cover([], "T", mode="tds")  # type: ignore[arg-type]
    minokit.gym.versus_env(reward="wins")  # type: ignore[arg-type]


def narrowing(game: mk.Game, event: mk.Event) -> None:
    assert_type(event.lock, mk.Lock | None)
    if event.type == "lock":
        assert_type(event.lock, mk.Lock)
    for other in game.advance(1):
        if isinstance(other, mk.Event) and other.type == "garbage":
            assert_type(other.rows, int)
        elif other.type == "spawn":
            assert_type(other.piece, mk.Piece)


def accepted(game: mk.Game, games: mk.batch.Games, text: str) -> None:
    mk.Rules(text, spin=game.rules.spin, attack=game.rules.attack, timing={"lock_delay": "20f"})
    mk.Rules(attack={"combo": "multiplier"}, kinds=game.rules.kinds, kicks=game.rules.kicks)
    mk.Rules(spin=cast(Any, text), **json.loads(text))
    if text in mk.Rules.choices("spin"):
        mk.Rules(spin=text)
    mk.search.suggest(game, weights={**mk.search.WEIGHTS, "holes": -1})
    mk.search.suggest(game, weights=mk.search.load_weights(text))
    mk.search.suggest(game, evaluate=lambda leaves: leaves.features([text])[:, 0])
    games.observe(out=games.observe())
    assert_type(games.positions[0], mk.Position)
    assert_type(games.positions[games.positions.unique()], mk.batch.Positions)
