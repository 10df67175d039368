import gc
import os

# The idle threads of NumPy's linear algebra spin, which costs more than the tests' own sums.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

from helpers import using
from minokit import _native

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=30, **_COMMON)
settings.register_profile("slow", derandomize=True, max_examples=150, **_COMMON)
settings.register_profile("deep", derandomize=False, max_examples=3000, **_COMMON)


def pytest_configure(config):
    """`-m slow` gives the property tests more examples, and HYPOTHESIS_PROFILE=deep new ones."""
    # Thousands of collected tests make each full collection of garbage slow.
    gc.set_threshold(20_000)
    usual = "slow" if config.option.markexpr == "slow" else "quick"
    settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", usual))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items if config.option.markexpr == "slow" else []:
        if getattr(item.obj, "is_hypothesis_test", False):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def _commands_run_elsewhere(request):
    """Some commands write into the current folder."""
    if request.path.parent.name == "cli":
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture(params=_native._backends())
def backend(request):
    """Run the test on each back end that this CPU has."""
    with using(request.param):
        yield request.param
