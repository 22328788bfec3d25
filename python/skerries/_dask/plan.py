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
    def __init__(
        self, array: Any, setting: tasks.Setting, on_sphere: bool, within: Graph | None = None
    ) -> None:
        self.graph, self._array, self._setting = Graph(array, setting, within), array, setting
        self._needs_values, self._on_sphere = setting.question == "islands", on_sphere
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

    def known(self) -> list[bytes]:
        """Computes how many cells of each band are not nodata."""
        return self.graph.compute(list(self._each(Work.KNOWN, "all", self._whole_bands()).values()))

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
            at: self.graph.add(name, index, tasks.pack, (at, self._needs_values), (self._array.name, *index))
            for index, at in self.graph.chunks()
            if all(shape(at))
        }

    def _whole_bands(self) -> Pieces:
        return self.graph.regroup("bands", self._packed(), self._chunks, self._bands)

    def _land_bands(self) -> Pieces:
        bands = self._whole_bands()
        if self._setting.has("buffer"):
            bands = self._stage()._buffered(bands)
        if self._setting.has("fill_holes"):
            bands = self._stage("buffer", clear_border="1")._filled(bands)
        return self._sifted(bands) if self._setting.has(*tasks.SIEVES) else bands

    def _stage(self, *without: str, **given: str) -> "Plan":
        """The plan of a step that comes before cells are joined, and so takes its own rules for that."""
        setting = self._setting.changed("connectivity", *tasks.SIEVES, *without, **given)
        return Plan(self._array, setting, self._on_sphere, self.graph)

    def _buffered(self, bands: Pieces) -> Pieces:
        shrinks = self._setting.worker().shrinks()
        origins = self._each(Work.WATER, "unbuffered", bands) if shrinks else bands
        strips = self.graph.regroup("unbuffered-strips", origins, self._bands, self._strips)
        near = self._each(Work.NEAR, "unbuffered", strips, self._beyond("unbuffered", strips))
        near = self.graph.regroup("near-bands", near, self._strips, self._bands)
        if shrinks:
            return self._each(Work.REMOVE, "unbuffered", bands, list(near.values()))
        return self._grown(
            "unbuffered", bands, near, self._needs_values or self._setting.has("by_class", "ids")
        )

    def _filled(self, bands: Pieces) -> Pieces:
        holes = self._sifted(self._each(Work.REST, "unfilled", bands))
        return self._grown("unfilled", bands, holes, self._setting.has("by_class", "ids"))

    def _grown(self, name: str, bands: Pieces, more: Pieces, by_nearest: bool) -> Pieces:
        if not by_nearest:
            return self._each(Work.ADD, name, bands, list(more.values()))
        islands = self._number(name, bands)
        named = self._with_ids(f"{name}-ids", islands, self._strips)
        values = self.graph.split(self._exchange(Exchange.VALUES, name, self._measures(islands)), 1)
        old = self.graph.regroup(f"{name}-old", bands, self._bands, self._strips)
        new = self.graph.regroup(f"{name}-new", more, self._bands, self._strips)
        others = (
            list(new.values()),
            list(named.values()),
            self._beyond(f"{name}-ids", named),
            values * len(old),
        )
        return self.graph.regroup(
            f"{name}-grown", self._each(Work.ADOPT, name, old, *others), self._strips, self._bands
        )

    def _sifted(self, bands: Pieces) -> Pieces:
        verdicts = self._exchange(Exchange.JUDGE, "unsifted", self._measures(self._number("unsifted", bands)))
        return self._each(Work.SIFT, "unsifted", bands, self.graph.split(verdicts, len(bands)))

    def _measures(self, islands: Numbered) -> list[Key]:
        return [islands.id_table, *self._on_bands(Work.MEASURES, islands).values()]

    def _land_strips(self) -> Pieces:
        if self._setting.has(*tasks.CLEANING) or self._strips == self._bands:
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
