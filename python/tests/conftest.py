import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from shapely import Point, box

from layers import SHAPE, layer
from support import geotiff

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


@pytest.fixture
def sea(tmp_path):
    return geotiff(tmp_path / "sea.tif", np.zeros(SHAPE))


@pytest.fixture
def isles():
    ring = box(2.2, 2.2, 14.7, 12.7).difference(box(5.2, 5.2, 9.7, 9.7))
    pair = box(20.2, 3.2, 24.7, 6.7).union(box(30.2, 30.2, 44.7, 33.7))
    shapes = [ring, pair, Point(10.1, 28.3).buffer(6)]
    return layer(shapes, name=["Ring", "Pår", "Disc"], code=[7, 30, 2], depth=[1.5, 2.0, 4.0])
