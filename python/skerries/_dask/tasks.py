"""What runs on the workers. Every task is pure, so one that is lost is simply done again."""

from dataclasses import dataclass
from enum import Enum
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._maps import Described, describe
from .tiling import Window, origin, shape, slices

# The native half says what each of these does.
Exchange = Enum("Exchange", "NUMBER JUDGE VALUES BEYOND")
Work = Enum(
    "Work", "WATER REST NEAR REMOVE ADD ADOPT KNOWN SURVEY NAME MEASURES SHORES SIFT RIMS TOTALS STRETCHES"
)
Paint = Enum("Paint", "LABELS NEAREST DISTANCE")

Places = dict[tuple[int, int] | str, Any]
"""The id at each cell, and the ids that hold each set of values, that were asked for."""

SIEVES = ("clear_border", "min_area", "largest")
CLEANING = ("buffer", "fill_holes", *SIEVES)


@dataclass(frozen=True)
class Setting:
    """What every task knows of the whole map and of the question."""

    question: str
    whole: Described
    options: dict[str, list[str]]

    def worker(self) -> _native.Worker:
        # Dask runs a task on each core already.
        return _native.Worker(
            self.question, self.whole, {**self.options, "threads": self.options.get("threads") or ["1"]}
        )

    def has(self, *names: str) -> bool:
        """Whether any of some options or switches is given."""
        return any(self.options.get(name, []) not in ([], ["0"]) for name in names)

    def changed(self, *without: str, **given: str) -> "Setting":
        """The same map, read and placed alike, with other options."""
        others = {name: texts for name, texts in self.options.items() if name not in without}
        return Setting(
            self.question, self.whole, {**others, **{name: [text] for name, text in given.items()}}
        )

    def with_land(self, values: str) -> "Setting":
        """The same map, on which the land is just the cells that hold `values`."""
        return self.changed("invert", "by_class", "ids", *CLEANING, land=values)


def pack(setting: Setting, at: Window, with_values: bool, chunk: Any) -> bytes:
    cells = describe(chunk)._replace(nodata=setting.whole.nodata)
    if cells.values.shape != shape(at):
        raise ValueError(
            f"the chunk at {origin(at)} should have the shape {shape(at)}, not {cells.values.shape}"
        )
    values = cells.values.astype(setting.whole.values.dtype, casting="safe", copy=False)
    return setting.worker().pack(cells._replace(values=values), at, with_values)


def cut(setting: Setting, _: Window, windows: list[Window], packed: bytes) -> list[bytes]:
    return setting.worker().cut([packed], windows)


def join(setting: Setting, window: Window, _: list[Window], *packed: bytes) -> bytes:
    return setting.worker().cut(packed, [window])[0]


def exchange(setting: Setting, task: Exchange, *summaries: bytes) -> list[bytes]:
    return setting.worker().exchange(task, summaries)


def work(setting: Setting, task: Work, packed: bytes, *others: bytes) -> bytes:
    return setting.worker().work(task, packed, others)


def paint(setting: Setting, task: Paint, at: Window, packed: bytes, *others: bytes) -> NDArray[Any]:
    cells = setting.worker().paint(task, at, packed, others)
    return cells.view(np.float32) if task is Paint.DISTANCE else cells


def collect(*summaries: bytes) -> tuple[bytes, ...]:
    return summaries


def cut_raster(_: Setting, whole: Window, windows: list[Window], raster: NDArray[Any]) -> list[NDArray[Any]]:
    # Copies, so that one slow chunk does not keep the whole strip alive.
    return [raster[slices(window, whole)].copy() for window in windows]


def join_raster(_: Setting, whole: Window, windows: list[Window], *parts: NDArray[Any]) -> NDArray[Any]:
    raster = np.empty(shape(whole), parts[0].dtype)
    for window, part in zip(windows, parts, strict=True):
        raster[slices(window, whole)] = part
    return raster


def bridge_cells(setting: Setting, places: Places, *shores: bytes) -> NDArray[Any]:
    """The row and column of each cell that a bridge crosses, in raster order."""
    finished = SimpleNamespace(
        ids=lambda: shores[:1],
        shores=lambda: shores,
        id_at=lambda *cell: places[cell],
        ids_holding=places.get,
    )
    answer = _native.ask("bridges", setting.whole._replace(cluster=finished), setting.options, [], [])
    cells = answer.marked_cells().reshape(-1, 2)
    return cells[np.argsort(cells[:, 0], kind="stable")]


def mark(_: Setting, at: Window, cells: NDArray[Any]) -> NDArray[Any]:
    first, last = np.searchsorted(cells[:, 0], [at[0], at[0] + at[2]])
    rows, cols = (cells[first:last] - at[:2]).T
    marks, inside = np.zeros(at[2:], np.uint8), (cols >= 0) & (cols < at[3])
    marks[rows[inside], cols[inside]] = 1
    return marks
