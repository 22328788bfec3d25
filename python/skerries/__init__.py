"""Exact, fast answers about a grid: its islands, the bridges between them, and distances.

A map is a 2-D array, a masked array, an ``xarray.DataArray``, a Dask array or a path. By default a
non-zero cell is land, a zero is water, and NaN or a masked cell is nodata.
Each question's docstring lists the other ways to read it.

>>> import skerries
>>> skerries.islands([[1, 1, 0, 1]]).labels
array([[1, 1, 0, 2]], dtype=uint32)

`skerries.ndimage` stands in for ``scipy.ndimage``, with faster labels, boxes, holes and distances.
"""

from . import _native, ndimage
from ._options import CostOptions, FileOptions, MapOptions, TravelOptions
from ._questions import bridges, circuit, distance, forage, importance, islands, travel
from ._results import Bridges, Circuit, Distance, Feast, Importance, Islands, Result, Row, Trip
from ._router import Router, router
from ._warnings import SkerriesWarning

__version__: str = _native.VERSION

__all__ = [
    "Bridges",
    "Circuit",
    "CostOptions",
    "Distance",
    "Feast",
    "FileOptions",
    "Importance",
    "Islands",
    "MapOptions",
    "Result",
    "Router",
    "Row",
    "SkerriesWarning",
    "TravelOptions",
    "Trip",
    "bridges",
    "circuit",
    "distance",
    "forage",
    "importance",
    "islands",
    "ndimage",
    "router",
    "travel",
]
