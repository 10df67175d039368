"""The public names change only on purpose, and what a seed deals never does."""

import json

import pytest

import minokit as mk
import surface
from helpers import DATA

DEALS = json.loads((DATA / "version-1" / "deals.json").read_text())


def test_the_public_surface_is_the_listed_one():
    """After a change that is meant, `python tests/surface.py` prints the new list."""
    assert {*surface.lines()} == {*(DATA / "public.txt").read_text().splitlines()}


def deal(rules, seed):
    """Return the first pieces, and the holes of the first attacks."""
    game = mk.Game(mk.Rules(rules, previews=29), seed=seed)
    pieces = "".join([game.piece.kind, *game.queue])
    for _ in range(6):
        game.receive(1)
    game.place(game.placements()[0])
    return [pieces, [row.index(".") for row in str(game.board).splitlines()[-6:]]]


@pytest.mark.parametrize("rules", mk.Rules.presets())
def test_a_seed_deals_what_it_always_has(rules):
    assert len(DEALS[rules]) >= 5
    assert {seed: deal(rules, int(seed)) for seed in DEALS[rules]} == DEALS[rules]
