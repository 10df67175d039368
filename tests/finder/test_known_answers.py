"""The finder gives solution-finder's results."""

import warnings

import pytest

from analyses import answer
from helpers import cases, real_data


def of(command):
    found = [case for case in cases(real_data("analyses.jsonl")) if case["command"] == command]
    assert found
    return [(case, case["result"]) for case in found]


def test_percent():
    for case, wanted in of("percent"):
        if case["id"] == "percent-cells-above-lines":
            with pytest.raises(ValueError, match="of its cells are above the 2 to clear"):
                answer(case)
            continue
        rate = answer(case, threads=2)
        found = {"solved": rate.solved, "total": rate.total, "failed": sorted(rate.failed)}
        assert found == found | wanted, case["id"]
        assert len(set(rate.failed)) == rate.total - rate.solved


def test_path():
    for case, wanted in of("path"):
        paths = answer(case, threads=2)
        least, most = wanted.pop("strict_minimal_bounds", [wanted.get("strict_minimal")] * 2)
        with warnings.catch_warnings(action="ignore" if least < most else "error"):
            fewest = paths.minimal(seconds=1 if least < most else 100)
        found = {"solved": paths.solved, "total": paths.total, "unique": len(paths.solutions)}
        found |= {"minimal": len(paths.undominated()), "strict_minimal": len(fewest)}
        found |= {"covered": paths.covered, "covered_sum": sum(paths.covered), "saves": paths.saves}
        assert found == found | {"saves": {}} | wanted, case["id"]
        assert (fewest.at_least <= most, len(fewest) >= least) == (True, True)


def test_cover():
    for case, wanted in of("cover"):
        found = answer(case, threads=2)
        assert {
            "total": found.total,
            "covered": found.covered,
            "or": found.any,
            "and": found.all,
        } == wanted, case["id"]


@pytest.mark.parametrize(("command", "key"), [("setup", "solutions"), ("ren", "longest")])
def test_setup_and_ren(command, key):
    for case, wanted in of(command):
        assert len(answer(case, threads=2)) == wanted[key], case["id"]


def test_spin():
    for case, wanted in of("spin"):
        pictures = {str(build.picture).replace("\n", "/") for build in answer(case)}
        assert pictures >= set(wanted["pictures"]), case["id"]
