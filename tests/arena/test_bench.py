"""A tournament that has ended leaves no player running."""

import pytest

import minokit as mk
from minokit.arena._players import Bench
from minokit.tbp._child import FaultError


@pytest.mark.parametrize("isolates", [False, True])
def test_a_player_that_starts_as_the_tournament_ends_is_stopped(isolates):
    bench = Bench({"late": lambda position, _: position.placements()[0]}, 10, 0, isolates=isolates)
    bench.close()
    with pytest.raises((FaultError, ValueError), match=r"it was stopped|it ended"):
        bench.take("late").move(mk.Game().position, None)
