"""Puts tasks into a Dask graph, and moves their results from one tiling to another."""

import itertools
import operator
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import dask.array
import numpy as np
from dask.base import tokenize
from dask.delayed import Delayed
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import Task, TaskRef

from . import tasks
from .tiling import Tiling, Window, origin, overlap, shape, window_of

Key = tuple[Any, ...]
Pieces = dict[Window, Key]
"""The key of a task for each window of some tiling, in raster order."""
Call = tuple[Callable[..., Any], Sequence[Key]]
"""A function, and the tasks whose results it takes."""


class Unfused(Task):
    """A task that Dask leaves as it is.

    What Dask fuses depends on the rest of the graph, so a scheduler would be given one key with two
    definitions, by a raster and a count, or by a raster and a slice of it.
    """

    __slots__ = ()

    @property
    def block_fusion(self) -> bool:
        return True


class Graph:
    """Tasks on one array. A task's key says all about it, so adding one twice adds it once."""

    def __init__(self, array: Any, setting: tasks.Setting, within: "Graph | None" = None) -> None:
        """`within` another graph, it adds its tasks to that one."""
        self._array, self._setting = array, setting
        self._token = tokenize(array.name, setting.whole, setting.options, setting.question)
        self._calls: dict[Key, Call] = within._calls if within else {}

    def chunks(self) -> Iterable[tuple[tuple[int, ...], Window]]:
        """Each of the array's chunks, by its index."""
        spans = (zip(itertools.accumulate((0, *sizes)), sizes, strict=False) for sizes in self._array.chunks)
        indices = itertools.product(*map(range, self._array.numblocks))
        return zip(indices, map(window_of, itertools.product(*spans)), strict=True)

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
        self._calls[key] = (partial(function, self._setting, *fixed), inputs)
        return key

    def split(self, whole: Key, count: int) -> list[Key]:
        """A key for each item of a task's list, so that a worker fetches only the items that it needs."""
        keys = [(f"from-{whole[0]}", *whole[1:], index) for index in range(count)]
        self._calls.update({key: (operator.itemgetter(index), [whole]) for index, key in enumerate(keys)})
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
                    self.add(f"cut-{name}", origin(window), cut, (window, windows), key), len(windows)
                )
            parts.update(zip(windows, keys, strict=True))
        joined = {}
        for window in new.windows():
            windows = [overlap(window, source) for source in old.within(window)]
            keys = [parts[part] for part in windows]
            joined[window] = (
                self.add(name, origin(window), join, (window, windows), *keys) if keys[1:] else keys[0]
            )
        return joined

    def array(self, name: str, pieces: Pieces, dtype: type) -> Any:
        """The lazy array, in the chunks of the input, whose chunks are these pieces."""
        name, calls = f"skerries-{name}-{self._token}", dict(self._calls)
        for index, window in self.chunks():
            empty = partial(np.empty, shape(window), dtype)
            calls[(name, *index)] = calls.pop(pieces[window]) if window in pieces else (empty, [])
        return dask.array.Array(
            self._graph(name, calls), name, self._array.chunks, meta=np.empty((0,) * self._array.ndim, dtype)
        )

    def compute(self, keys: list[Key]) -> list[bytes]:
        name = f"skerries-gather-{tokenize(keys)}"
        graph = self._graph(name, {**self._calls, name: (tasks.collect, keys)})
        # As an array's graph, so that the tasks of the input are fused as they are beneath a raster.
        return list(Delayed(name, dict(self._array.__dask_optimize__(graph, [name]))).compute())

    def _graph(self, name: str, calls: dict[Any, Call]) -> HighLevelGraph:
        layer = {
            key: Unfused(key, function, *map(TaskRef, inputs)) for key, (function, inputs) in calls.items()
        }
        return HighLevelGraph.from_collections(name, layer, [self._array])
