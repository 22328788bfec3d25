"""The main jobs on the four masks."""

import os
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

import skerries

from .. import races, workloads
from ..harness import Race, duration, medians, ratio, serial_share, spread, table

SIDE = 4100
PEERS = {
    "Island ids, 4-connected": "OpenCV, cc3d",
    "Island ids, 8-connected": "OpenCV, cc3d",
    "With unequal cell sides": "edt",
    "Nearest island": "SciPy",
    "Island ids by class": "cc3d",
    "Nearest bridges": "SciPy",
    "Travel field": "dijkstra3d",
}
"""Those that are the fastest on any map, where that is not just OpenCV."""


def measure(processes: int = 3) -> str:
    figures = medians(figures_of_a_process, processes)

    def row(job: str) -> list[str]:
        def of(name: str) -> list[float]:
            return [value for key, value in figures.items() if (key[0], key[2]) == (job, name)]

        return [
            job,
            " to ".join(dict.fromkeys(duration(end(of("time"))) for end in (min, max))),
            PEERS.get(job, "OpenCV"),
            spread(*of("lead")),
            ratio(*of("AVX2")),
            "" if "table" in job or "bridges" in job else ratio(*of("floor")),
            ratio(*of("threads")),
            f"{statistics.mean(of('serial')):.0%}",
        ]

    header = [
        "Job",
        "Skerries",
        "Peers",
        "Ahead by",
        "With AVX2",
        "Over the floor",
        "Two threads over one",
        "Serial share",
    ]
    return table(header, map(row, dict.fromkeys(key[0] for key in figures)))


def figures_of_a_process() -> dict[tuple[str, str, str], float]:
    """By job, map and name."""
    cv2.setNumThreads(2)
    masks = {name: workloads.large(name) for name in workloads.MASKS}
    jobs: dict[str, tuple[Callable[[races.Mask], Race], dict[str, races.Mask]]]
    jobs = {job: (race, masks) for job, race in races.JOBS.items()}
    jobs["Island ids by class"] = races.ids_by_class, land_cover(SIDE)
    jobs["Nearest bridges"] = races.nearest_bridges, {"patches": masks["patches"]}
    jobs["Travel field"] = partial(races.travel, peers=("dijkstra3d",)), {"cost": workloads.cost(SIDE)}
    return {
        (job, name, figure): value
        for job, (race, maps) in jobs.items()
        for name, land in maps.items()
        for figure, value in figures_of(race(land), PEERS.get(job, "OpenCV"), land).items()
    }


def figures_of(race: Race, peers: str, land: races.Mask) -> dict[str, float]:
    race.peers = {name: race.peers[name] for name in peers.split(", ")}
    also = [
        lambda: race.ours(threads=2, _instructions="avx2"),
        lambda: race.ours(threads=1),
        lambda: land.astype(np.uint32),
    ]
    finish = race.run(0.12, turns=4, also=also, threads=2)
    avx2, one_thread, floor = finish.also
    return {
        "time": finish.ours,
        "lead": finish.lead,
        "AVX2": finish.theirs / avx2,
        "floor": finish.ours / floor,
        "threads": one_thread / finish.ours,
        "serial": serial_share(lambda: race.ours(threads=2)),
    }


def land_cover(side: int = 4096) -> dict[str, races.Mask]:
    """A real map of classes, tiled, where the test data are at hand. Otherwise a made-up one."""
    if folder := os.environ.get("SKERRIES_TEST_DATA"):
        found = skerries.islands(Path(folder) / "landcover" / "augusta-b.tif", by_class=True)
        cover = np.append(0, found.table["value"]).astype(np.uint8)[found.labels]
        return {"NLCD, tiled": np.tile(cover, [side // own + 1 for own in cover.shape])[:side, :side].copy()}
    return {"made-up classes": (workloads.cost(side) // 7 + 1).astype(np.uint8)}
