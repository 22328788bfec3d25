"""Which tasks answer each question. Nothing here runs until Dask is asked to compute."""

from typing import Any, NamedTuple

import numpy as np

from . import tasks
from .graph import Graph, Key, Pieces
from .tasks import Exchange, Paint, Places, Work
from .tiling import Tiling, origin, shape


class Numbered(NamedTuple):
    """Bands whose islands have been numbered across the whole map."""

    name: str
    bands: Pieces
    id_table: Key
    names: list[Key]


class Plan:
    def __init__(self, array: Any, setting: tasks.Setting, on_sphere: bool) -> None:
        self.graph, self._name = Graph(array, setting), array.name
        self._needs_values, self._has_min_area = (
            setting.question == "islands",
            bool(setting.options.get("min_area")),
        )
        self._chunks = Tiling.of_chunks(array.chunks)
        # Distances are measured in strips: the same bands or, on the sphere, bands of columns.
        self._bands, self._strips = self._chunks.bands(), self._chunks.bands(axis=int(on_sphere))

    def labels(self) -> Any:
        named = self._with_ids("ids", self._islands(), self._chunks)
        return self.graph.array("labels", self._paint(Paint.LABELS, named), np.uint32)

    def distance(self, nearest: bool) -> Any:
        task = "nearest" if nearest else "distance"
        strips = (
            self._with_ids("id-strips", self._islands(), self._strips) if nearest else self._land_strips()
        )
        painted = self._paint(
            Paint.NEAREST if nearest else Paint.DISTANCE, strips, self._beyond(task, strips)
        )
        chunks = self.graph.regroup(f"{task}-chunks", painted, self._strips, self._chunks, of_rasters=True)
        return self.graph.array(task, chunks, np.uint32 if nearest else np.float32)

    def bridges(self, places: Places) -> Any:
        cells = self.graph.add("bridges", (), tasks.bridge_cells, (places,), *self._of_islands(Work.SHORES))
        marks = {
            at: self.graph.add("mark", origin(at), tasks.mark, (at,), cells) for at in self._chunks.windows()
        }
        return self.graph.array("bridges", marks, np.uint8)

    def of_islands(self, task: Work | None) -> list[bytes]:
        """Computes the table of ids, and then a `task` on each band."""
        return self.graph.compute(self._of_islands(task))

    def of_water(self, task: Work) -> list[bytes]:
        """Computes a `task` on the distances of each band."""
        strips = self._land_strips()
        others = [self._beyond("distance", strips)]
        if task is Work.STRETCHES:
            water = self._number("water", self._each(Work.WATER, "land", self._land_bands()))
            others.append(list(self._with_ids("water-strips", water, self._strips).values()))
        return self.graph.compute(list(self._each(task, "land", strips, *others).values()))

    def _of_islands(self, task: Work | None) -> list[Key]:
        islands = self._islands()
        return [islands.id_table, *(self._on_bands(task, islands).values() if task else [])]

    def _packed(self) -> Pieces:
        name = "pack-values" if self._needs_values else "pack"
        return {
            at: self.graph.add(name, index, tasks.pack, (at, self._needs_values), (self._name, *index))
            for index, at in self.graph.chunks()
            if all(shape(at))
        }

    def _land_bands(self) -> Pieces:
        bands = self.graph.regroup("bands", self._packed(), self._chunks, self._bands)
        if not self._has_min_area:
            return bands
        every = self._number("unsifted", bands)
        verdicts = self._exchange(
            Exchange.JUDGE, "unsifted", [every.id_table, *self._on_bands(Work.MEASURES, every).values()]
        )
        return self._each(Work.SIFT, "unsifted", bands, self.graph.split(verdicts, len(bands)))

    def _land_strips(self) -> Pieces:
        if self._has_min_area or self._strips == self._bands:
            return self.graph.regroup("strips", self._land_bands(), self._bands, self._strips)
        return self.graph.regroup("strips", self._packed(), self._chunks, self._strips)

    def _islands(self) -> Numbered:
        return self._number("land", self._land_bands())

    def _number(self, name: str, bands: Pieces) -> Numbered:
        numbered = self._exchange(Exchange.NUMBER, name, list(self._each(Work.SURVEY, name, bands).values()))
        id_table, *names = self.graph.split(numbered, len(bands) + 1)
        return Numbered(name, bands, id_table, names)

    def _with_ids(self, name: str, islands: Numbered, tiling: Tiling) -> Pieces:
        return self.graph.regroup(name, self._on_bands(Work.NAME, islands), self._bands, tiling)

    def _beyond(self, name: str, strips: Pieces) -> list[Key]:
        rims = list(self._each(Work.RIMS, name, strips).values())
        return self.graph.split(self._exchange(Exchange.BEYOND, name, rims), len(strips))

    def _on_bands(self, task: Work, islands: Numbered) -> Pieces:
        return self._each(task, islands.name, islands.bands, islands.names)

    def _exchange(self, task: Exchange, name: str, summaries: list[Key]) -> Key:
        return self.graph.add(f"{task.name.lower()}-{name}", (), tasks.exchange, (task,), *summaries)

    def _each(self, task: Work, name: str, pieces: Pieces, *others: list[Key]) -> Pieces:
        rows = zip(pieces, pieces.values(), *others, strict=True)
        return {
            at: self.graph.add(f"{task.name.lower()}-{name}", origin(at), tasks.work, (task,), *keys)
            for at, *keys in rows
        }

    def _paint(self, task: Paint, pieces: Pieces, *others: list[Key]) -> Pieces:
        rows = zip(pieces, pieces.values(), *others, strict=True)
        return {
            at: self.graph.add(task.name.lower(), origin(at), tasks.paint, (task, at), *keys)
            for at, *keys in rows
        }
