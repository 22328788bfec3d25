"""Puts tasks into a Dask graph, and moves their results from one tiling to another."""

import itertools
import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import dask.array
import numpy as np
from dask.base import tokenize
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph

from . import tasks
from .tiling import Tiling, Window, overlap

Key = tuple[Any, ...]
Pieces = dict[Window, Key]
"""The key of a task for each window of some tiling, in raster order."""


class Graph:
    """Tasks on one array. A task's key says all about it, so adding one twice adds it once."""

    def __init__(self, array: Any, setting: tasks.Setting) -> None:
        self._array, self._setting = array, setting
        self._token = tokenize(array.name, setting.whole, setting.options)
        self._tasks: dict[Key, Any] = {}

    def chunks(self) -> Iterable[tuple[tuple[int, int], Window]]:
        """Each of the array's chunks, by its index."""
        rows, cols = (
            list(zip(itertools.accumulate((0, *sizes)), sizes, strict=False)) for sizes in self._array.chunks
        )
        for (down, (top, height)), (across, (left, width)) in itertools.product(
            enumerate(rows), enumerate(cols)
        ):
            yield (down, across), (top, left, height, width)

    def add(
        self,
        name: str,
        place: tuple[int, ...],
        function: Callable[..., Any],
        fixed: tuple[Any, ...],
        *inputs: Key,
    ) -> Key:
        """Adds ``function(setting, *fixed, *inputs)``."""
        key = (f"{name}-{self._token}", *place)
        self._tasks[key] = (partial(function, self._setting, *fixed), *inputs)
        return key

    def split(self, whole: Key, count: int) -> list[Key]:
        """A key for each item of a task's list, so that a worker fetches only the items that it needs."""
        keys = [(f"from-{whole[0]}", *whole[1:], index) for index in range(count)]
        self._tasks.update({key: (operator.itemgetter(index), whole) for index, key in enumerate(keys)})
        return keys

    def regroup(
        self, name: str, pieces: Pieces, old: Tiling, new: Tiling, of_rasters: bool = False
    ) -> Pieces:
        cut, join = (tasks.cut_raster, tasks.join_raster) if of_rasters else (tasks.cut, tasks.join)
        parts: Pieces = {}
        for window, key in pieces.items():
            windows = [overlap(window, target) for target in new.within(window)]
            keys = [key]
            if len(windows) > 1:
                keys = self.split(
                    self.add(f"cut-{name}", window[:2], cut, (window, windows), key), len(windows)
                )
            parts.update(zip(windows, keys, strict=True))
        joined = {}
        for window in new.windows():
            windows = [overlap(window, source) for source in old.within(window)]
            keys = [parts[part] for part in windows]
            joined[window] = (
                self.add(name, window[:2], join, (window, windows), *keys) if keys[1:] else keys[0]
            )
        return joined

    def array(self, name: str, pieces: Pieces, dtype: type) -> Any:
        """The lazy array, in the chunks of the input, whose chunks are these pieces."""
        name, layer = f"skerries-{name}-{self._token}", dict(self._tasks)
        for index, window in self.chunks():
            layer[(name, *index)] = pieces.get(window) or (partial(np.empty, window[2:], dtype),)
        graph = HighLevelGraph.from_collections(name, layer, [self._array])
        return dask.array.Array(graph, name, self._array.chunks, meta=np.empty((0, 0), dtype))

    def compute(self, keys: list[Key]) -> list[bytes]:
        name = f"skerries-gather-{tokenize(keys)}"
        layer: dict[Any, Any] = {**self._tasks, name: (list, keys)}
        graph = HighLevelGraph.from_collections(name, layer, [self._array])
        return list(Delayed(name, graph).compute())
