"""Sizes and shapes chosen to be slow."""

from collections.abc import Iterable, Iterator

import numpy as np

from .. import races, shapes, workloads
from ..harness import Race, ratio, table
from .headline import land_cover

JOBS = {
    "Ids, 4-connected": "Island ids, 4-connected",
    "Ids, 8-connected": "Island ids, 8-connected",
    "Table": "Island table, 4-connected",
    "Euclidean": "Euclidean distance",
    "Unequal sides": "With unequal cell sides",
    "Nearest island": "Nearest island",
    "Manhattan": "Manhattan distance",
    "Chebyshev": "Chebyshev distance",
}


def measure() -> str:
    rows = []
    for name, maps in groups():
        leads = np.array([[lead(races.JOBS[job](land), len(land)) for job in JOBS.values()] for land in maps])
        rows.append([name, *map(ratio, leads.min(axis=0))])
    others = [
        [f"{side} x {side}", *(ratio(lead(race, side)) for race in other_jobs(side))]
        for side in (256, 2001, 16384)
    ]
    header = ["Size", "Ids by class", "Nearest bridges", "Travel field"]
    return f"{table(['Maps', *JOBS], rows)}\n\n{table(header, others)}"


def lead(race: Race, side: int) -> float:
    # On large maps the other peers take minutes, and in the main table they never beat these two.
    quick = {name: peer for name, peer in race.peers.items() if name in ("OpenCV", "cc3d")}
    race.peers = quick if quick and side > 256 else race.peers
    # A small job is over within one slow spell of the machine, so it needs more turns.
    return (race.run(0.3, turns=10, threads=2) if side <= 256 else race.run(0.06, threads=2)).lead


def other_jobs(side: int) -> Iterator[Race]:
    """The jobs that have a map of their own."""
    yield from map(races.ids_by_class, land_cover(side).values())
    yield races.nearest_bridges(workloads.mask("patches", side))
    cost = workloads.cost(side)
    yield races.travel(cost) if side <= 4096 else races.travel(cost, ("dijkstra3d",))


def tiled(land: races.Mask) -> races.Mask:
    return np.tile(land, (4, 4))


def groups() -> Iterator[tuple[str, Iterable[races.Mask]]]:
    yield "the four masks at 2001 x 2001", (workloads.mask(name, 2001) for name in workloads.MASKS)
    yield "the four masks, tiled to 16384 x 16384", (tiled(workloads.mask(name)) for name in workloads.MASKS)
    for grain in (1, 4, 16):
        densities = (0, 0.02, 0.2, 0.4, 0.6, 0.9, 1)
        yield (
            f"0 to 100 % land, in grains of {grain}",
            (shapes.grains(2048, share, grain) for share in densities),
        )
    for shape in (shapes.spiral, shapes.checkerboard, shapes.diagonal, shapes.rim, shapes.single_cell):
        yield shape.__name__.replace("_", " "), [shape(4096)]
