"""Sizes and shapes chosen to be slow."""

from collections.abc import Iterable, Iterator

import numpy as np

from .. import races, shapes, workloads
from ..harness import Race, ratio, table

JOBS = {
    "Ids, 4-connected": "Island ids, 4-connected",
    "Ids, 8-connected": "Island ids, 8-connected",
    "Table": "Island table",
    "Euclidean": "Euclidean distance",
    "Manhattan": "Manhattan distance",
    "Chebyshev": "Chebyshev distance",
}


def measure() -> str:
    rows = []
    for name, maps in groups():
        leads = np.array([[lead(races.JOBS[job](land)) for job in JOBS.values()] for land in maps])
        rows.append([name, *map(ratio, leads.min(axis=0))])
    return table(["Maps", *JOBS], rows)


def lead(race: Race) -> float:
    # The others are never the fastest, and take minutes on these maps.
    race.peers = {name: peer for name, peer in race.peers.items() if name in ("OpenCV", "cc3d")}
    return race.fastest_peer(budget=0.05)[1] / race.our_time(budget=0.05, threads=2)


def groups() -> Iterator[tuple[str, Iterable[races.Mask]]]:
    yield "the four masks at 256 x 256", (workloads.mask(name, 256) for name in workloads.MASKS)
    yield "the four masks at 2001 x 2001", (workloads.mask(name, 2001) for name in workloads.MASKS)
    yield "`patches` at 16384 x 16384", [np.tile(workloads.mask("patches"), (4, 4))]
    for grain in (1, 4, 16):
        densities = (0, 0.02, 0.2, 0.4, 0.6, 0.9, 1)
        yield (
            f"0 to 100 % land, in grains of {grain}",
            (shapes.grains(2048, share, grain) for share in densities),
        )
    for shape in (shapes.spiral, shapes.checkerboard, shapes.diagonal, shapes.rim, shapes.single_cell):
        yield shape.__name__.replace("_", " "), [shape(4096)]
