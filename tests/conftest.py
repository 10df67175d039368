import os

import pytest
from hypothesis import HealthCheck, settings

from helpers import using
from minokit import _native

# The default profile is seeded and quick. HYPOTHESIS_PROFILE=deep looks for new faults.
_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=150, **_COMMON)
settings.register_profile("deep", derandomize=False, max_examples=3000, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(params=_native._backends())
def backend(request):
    """Run the test on each back end that this CPU has."""
    with using(request.param):
        yield request.param
