"""The main jobs on the four masks."""

import os
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path

import cv2
import numpy as np

import skerries

from .. import races, workloads
from ..harness import Race, duration, ratio, seconds, table


def measure() -> str:
    masks = {name: workloads.mask(name) for name in workloads.MASKS}
    jobs: dict[str, tuple[Callable[[races.Mask], Race], dict[str, races.Mask]]]
    jobs = {job: (race, masks) for job, race in races.JOBS.items()}
    jobs["Island ids by class"] = races.ids_by_class, land_cover()
    jobs["Nearest bridges"] = races.nearest_bridges, {"patches": masks["patches"]}
    jobs["Travel field"] = races.travel, {"cost": workloads.cost()}
    summary, details = [], []
    for job, (race, maps) in jobs.items():
        results = [Result(race(land)) for land in maps.values()]
        speed_up = statistics.geometric_mean(result.alone / result.ours for result in results)
        summary.append(
            [
                job,
                ratio(*(result.theirs / result.ours for result in results)),
                ratio(*(result.theirs / result.avx2 for result in results)),
                ratio(min(result.theirs_alone / result.alone for result in results)),
                ratio(speed_up),
                f"{max(2 / speed_up - 1, 0):.0%}",
            ]
        )
        details += [
            [job, name, duration(result.ours), result.peer, duration(result.theirs)]
            for name, result in zip(maps, results, strict=True)
        ]
    header = [
        "Job",
        "Ahead by",
        "With AVX2",
        "Least lead on one thread",
        "Two threads over one",
        "Serial share",
    ]
    return "\n\n".join(
        [
            table(header, summary),
            floor(masks.values()),
            table(["Job", "Map", "Skerries", "Fastest peer", "Its time"], details),
        ]
    )


class Result:
    def __init__(self, race: Race) -> None:
        cv2.setNumThreads(2)
        self.peer, self.theirs = race.fastest_peer()
        self.ours, self.avx2 = race.our_time(threads=2), race.our_time(threads=2, _instructions="avx2")
        cv2.setNumThreads(1)
        self.alone, self.theirs_alone = race.our_time(threads=1), seconds(race.peers[self.peer])


def floor(masks: Iterable[races.Mask]) -> str:
    land = next(iter(masks))
    least = duration(seconds(lambda: land.astype(np.uint32)))
    return f"The floor for any job that makes a raster, `mask.astype(numpy.uint32)`, takes {least}."


def land_cover(side: int = 4096) -> dict[str, races.Mask]:
    """A real map of classes, tiled, where the test data are at hand. Otherwise a made-up one."""
    if folder := os.environ.get("SKERRIES_TEST_DATA"):
        found = skerries.islands(Path(folder) / "landcover" / "augusta-b.tif", by_class=True)
        cover = np.append(0, found.table["value"]).astype(np.uint8)[found.labels]
        return {"NLCD, tiled": np.pad(cover, [(0, side - own) for own in cover.shape], mode="wrap")}
    return {"made-up classes": (workloads.cost(side) // 7 + 1).astype(np.uint8)}
