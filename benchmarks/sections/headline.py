"""The main jobs on the four masks."""

import os
import statistics
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

import skerries

from .. import races, workloads
from ..harness import Race, duration, ratio, serial_share, table


def measure() -> str:
    masks = {name: workloads.mask(name) for name in workloads.MASKS}
    jobs: dict[str, tuple[Callable[[races.Mask], Race], dict[str, races.Mask]]]
    jobs = {job: (race, masks) for job, race in races.JOBS.items()}
    jobs["Island ids by class"] = races.ids_by_class, land_cover()
    jobs["Nearest bridges"] = races.nearest_bridges, {"patches": masks["patches"]}
    jobs["Travel field"] = races.travel, {"cost": workloads.cost()}
    summary, details = [], []
    for job, (race, maps) in jobs.items():
        results = [Result(race(land), masks["coast"]) for land in maps.values()]
        summary.append(
            [
                job,
                ratio(*(result.both.lead for result in results)),
                ratio(*(result.both.theirs / result.avx2 for result in results)),
                ratio(min(result.alone.lead for result in results)),
                ratio(*(result.one_thread / result.both.ours for result in results)),
                f"{statistics.mean(result.serial_share for result in results):.0%}",
            ]
        )
        for name, result in zip(maps, results, strict=True):
            ours, theirs = duration(result.both.ours), duration(result.both.theirs)
            over_floor = "" if "table" in job or "bridges" in job else ratio(result.both.ours / result.floor)
            details.append([job, name, ours, over_floor, result.both.peer, theirs])
    header = ["Job", "Ahead by", "With AVX2", "Least lead on one thread", "Two threads over one"]
    return "\n\n".join(
        [
            table([*header, "Serial share"], summary),
            table(["Job", "Map", "Skerries", "Over the floor", "Fastest peer", "Its time"], details),
        ]
    )


class Result:
    def __init__(self, race: Race, mask: races.Mask) -> None:
        also = [
            lambda: race.ours(threads=2, _instructions="avx2"),
            lambda: race.ours(threads=1),
            lambda: mask.astype(np.uint32),
        ]
        cv2.setNumThreads(2)
        self.both = race.run(turns=8, also=also, threads=2)
        self.avx2, self.one_thread, self.floor = self.both.also
        self.serial_share = serial_share(lambda: race.ours(threads=2))
        cv2.setNumThreads(1)
        self.alone = race.run(threads=1)


def land_cover(side: int = 4096) -> dict[str, races.Mask]:
    """A real map of classes, tiled, where the test data are at hand. Otherwise a made-up one."""
    if folder := os.environ.get("SKERRIES_TEST_DATA"):
        found = skerries.islands(Path(folder) / "landcover" / "augusta-b.tif", by_class=True)
        cover = np.append(0, found.table["value"]).astype(np.uint8)[found.labels]
        return {"NLCD, tiled": np.tile(cover, [side // own + 1 for own in cover.shape])[:side, :side].copy()}
    return {"made-up classes": (workloads.cost(side) // 7 + 1).astype(np.uint8)}
