import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def data():
    """The folder of other people's maps."""
    if not (folder := os.environ.get("SKERRIES_TEST_DATA")):
        pytest.skip("needs SKERRIES_TEST_DATA")
    return Path(folder)
