"""Islands, distance and bridges on a Dask array.

Chunks are packed into bits and regrouped into bands, which exchange summaries of one row or plane, as
threads do. `plan` says which `tasks` that takes, and `graph` hands them to Dask.
"""

import math
from typing import Any

import dask.array
import numpy as np

from .. import _native
from .._maps import Described, check, plain
from .plan import Plan
from .tasks import Places, Setting, Work


def stand_in(array: Any) -> Described:
    """What the native half knows of a Dask array: its type and its shape."""
    check(array)
    if hasattr(array, "expr"):
        raise TypeError("Dask's experimental array.query-planning is not supported; set it to False")
    if any(math.isnan(side) for side in array.shape):
        raise ValueError("the sizes of the chunks are not known; call compute_chunk_sizes() first")
    if array.size == 0:
        return Described(plain(np.empty(array.shape, array.dtype)))
    # Assigning to a Dask array changes it in place. A copy shares the graph, and stays as it is.
    return Described(plain(np.empty((0,) * array.ndim, array.dtype)), whole=array.shape, cluster=array.copy())


class Answer:
    """As the native answer, whose summary and table it uses, but with lazy rasters."""

    def __init__(
        self, question: str, whole: Described, options: dict[str, list[str]], rasters: list[str]
    ) -> None:
        # The native half keeps the cluster, which must therefore not refer back to this.
        cluster = Cluster(whole.cluster, Setting(question, whole._replace(cluster=None), options))
        self._answer = _native.ask(question, whole._replace(cluster=cluster), options, rasters, [])
        self.raster = cluster.raster
        cluster.crop(self._answer.figure("cols"))

    def save(self, path: Any, picture: Any, backdrop: Any, on_disk: bool) -> None:
        """Gives a notebook no picture, so that it shows the result's name and computes nothing."""
        if on_disk:
            self._answer.save(path, picture, backdrop, on_disk)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._answer, name)


class Cluster:
    """Computes what the native half asks for: the methods of its trait of this name."""

    def __init__(self, array: Any, setting: Setting) -> None:
        self._array, self._setting = array, setting
        self._places: Places = {}

    def crop(self, cols: int) -> None:
        """Drops a last column that repeats the first meridian."""
        if cols == self._array.shape[-1]:
            return
        first, last = self._array[:, [0, -1]].compute().T
        if not np.array_equal(first, last, equal_nan=True):
            raise ValueError(
                f"the first and the last column are one meridian, but their values differ; "
                f"crop the map to {cols} columns"
            )
        self._array = self._array[:, :cols]

    def raster(self, name: str) -> Any:
        if name == "bridges":
            return self._plan().bridges(self._places)
        return self._plan().labels() if name == "labels" else self._plan().distance(name == "nearest")

    def ids(self) -> list[bytes]:
        return self._plan().of_islands(None)

    def measures(self) -> list[bytes]:
        return self._plan().of_islands(Work.MEASURES)

    def shores(self) -> list[bytes]:
        return self._plan().of_islands(Work.SHORES)

    def known(self) -> list[bytes]:
        return self._plan().known()

    def totals(self) -> list[bytes]:
        return self._plan().of_water(Work.TOTALS)

    def stretches(self) -> list[bytes]:
        return self._plan().of_water(Work.STRETCHES)

    def id_at(self, row: int, col: int) -> Any:
        return self._places.setdefault((row, col), int(self._plan().labels()[row, col].compute()) or None)

    def ids_holding(self, values: str) -> Any:
        holding = Plan(self._array, self._setting.with_land(values), on_sphere=False).labels()
        ids = dask.array.unique(self._plan().labels() * (holding > 0)).compute()
        return self._places.setdefault(values, ids[ids > 0].tolist())

    def _plan(self) -> Plan:
        return Plan(self._array, self._setting, self._setting.worker().on_sphere())
