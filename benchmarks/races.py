"""Each job on a mask, as Skerries and as its peers do it."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import cc3d
import cv2
import dijkstra3d
import edt
import numpy as np
import skimage.graph
import skimage.measure
import xarray
import xrspatial
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import cKDTree

import skerries

from .harness import Race

Mask = NDArray[np.uint8]


def same_islands(ours: Any, theirs: Any) -> bool:
    """Whether two id rasters differ only in their numbering."""
    ours, theirs = ours.ravel(), theirs.ravel()
    renumbered = np.zeros(int(ours.max()) + 1, theirs.dtype)
    renumbered[ours] = theirs
    is_one_to_one = ours.max() == theirs.max() and renumbered[0] == 0
    return bool(is_one_to_one and np.array_equal(renumbered[ours], theirs))


def same_lengths(land: Mask, ours: Any, theirs: Any) -> bool:
    if not land.any():  # Each peer has a stand-in of its own for infinity.
        return bool(np.isinf(ours).all())
    # The peers square in float32, which is no longer exact past 4,096 cells.
    return np.allclose(ours, theirs, rtol=1e-3, atol=0)


def ids(land: Mask, connectivity: Literal[4, 8]) -> Race:
    structure = ndimage.generate_binary_structure(2, connectivity // 4)
    return Race(
        lambda **options: skerries.islands(land, connectivity=connectivity, **options).labels,
        {
            "OpenCV": lambda: cv2.connectedComponents(land, connectivity=connectivity)[1],
            "cc3d": lambda: cc3d.connected_components(land.view(bool), connectivity=connectivity),
            "SciPy": lambda: ndimage.label(land, structure)[0],
        },
        same_islands,
    )


def island_table(land: Mask, connectivity: Literal[4, 8]) -> Race:
    return Race(
        lambda **options: skerries.islands(land, connectivity=connectivity, **options).table,
        {"OpenCV": lambda: cv2.connectedComponentsWithStats(land, connectivity=connectivity)},
        lambda ours, theirs: np.array_equal(np.sort(ours["cells"]), np.sort(theirs[2][1:, cv2.CC_STAT_AREA])),
    )


def ids_by_class(cover: Mask) -> Race:
    return Race(
        lambda **options: skerries.islands(cover, by_class=True, connectivity=8, **options).labels,
        {
            "cc3d": lambda: cc3d.connected_components(cover, connectivity=8),
            "scikit-image": lambda: skimage.measure.label(cover, connectivity=2),
        },
        same_islands,
    )


def euclidean(land: Mask) -> Race:
    water = 1 - land
    return Race(
        lambda **options: skerries.distance(land, **options).values,
        {
            "OpenCV": lambda: cv2.distanceTransform(water, cv2.DIST_L2, cv2.DIST_MASK_PRECISE),
            "edt": lambda: edt.edt(water, parallel=cv2.getNumThreads()),
        },
        partial(same_lengths, land),
    )


def unequal_sides(land: Mask) -> Race:
    water = 1 - land
    return Race(
        lambda **options: skerries.distance(land, cell_size=(29.3, 31.7), **options).values,
        {"edt": lambda: edt.edt(water, anisotropy=(31.7, 29.3), parallel=cv2.getNumThreads())},
        partial(same_lengths, land),
    )


def nearest_island(land: Mask) -> Race:
    def peer() -> Any:
        rows, cols = ndimage.distance_transform_edt(1 - land, return_distances=False, return_indices=True)
        return ndimage.label(land)[0][rows, cols]

    def agrees(ours: Any, theirs: Any) -> bool:
        # Where two islands are equally near, either is right. A sample of those cells is looked into.
        ties, cells = np.argwhere(ours != theirs), np.argwhere(land)
        own = ours[land > 0]
        for cell in ties[:: len(ties) // 20 + 1]:
            gaps = [
                ((cells[own == ids[tuple(cell)]] - cell) ** 2).sum(axis=1).min() for ids in (ours, theirs)
            ]
            if gaps[0] != gaps[1]:
                return False
        return np.array_equal(own, theirs[land > 0])

    return Race(
        lambda **options: skerries.distance(land, nearest=True, **options).nearest, {"SciPy": peer}, agrees
    )


def steps(land: Mask, metric: str) -> Race:
    water, kind = 1 - land, cv2.DIST_L1 if metric == "manhattan" else cv2.DIST_C
    return Race(
        lambda **options: skerries.distance(land, metric=metric, **options).values,
        {"OpenCV": lambda: cv2.distanceTransform(water, kind, 3)},
        # OpenCV's fixed-point sums stop at 8,192 or 65,534 steps, depending on its build.
        lambda ours, theirs: np.array_equal(np.minimum(ours, 8191), np.minimum(theirs, 8191)),
    )


def nearest_bridges(land: Mask) -> Race:
    return Race(
        lambda **options: skerries.bridges(land, kind="nearest", **options).table,
        {"SciPy": lambda: _gaps_by_kd_tree(land)},
        lambda ours, theirs: np.allclose(ours["distance"], theirs, rtol=1e-12),
    )


def _gaps_by_kd_tree(land: Mask) -> Any:
    """Asks for ever more neighbours of each shore cell, while another island could be among them."""
    labels, count = ndimage.label(land)
    shore = np.argwhere(land.view(bool) & ~ndimage.binary_erosion(land))
    islands, tree = labels[shore[:, 0], shore[:, 1]], cKDTree(shore)
    gaps, unsettled, neighbours = np.full(count + 1, np.inf), np.arange(len(shore)), 8
    while len(unsettled):
        lengths, found = tree.query(shore[unsettled], neighbours, workers=cv2.getNumThreads())
        own = islands[unsettled]
        np.minimum.at(gaps, own, np.where(islands[found] != own[:, None], lengths, np.inf).min(axis=1))
        unsettled, neighbours = unsettled[lengths[:, -1] < gaps[own]], neighbours * 2
    return gaps[1:]


def travel(cost: Any, peers: tuple[str, ...] = ("dijkstra3d", "xarray-spatial", "scikit-image")) -> Race:
    start, water = (len(cost) // 2,) * 2, np.zeros(cost.shape, np.uint8)
    source = water.copy()
    source[start] = 1
    labelled = [
        xarray.DataArray(cells, [("y", range(len(cost))), ("x", range(len(cost)))])
        for cells in (source, cost)
    ]
    if "xarray-spatial" in peers:  # Its first call compiles it.
        xrspatial.cost_distance(*(cells[start[0] :, start[1] :][:4, :4].copy() for cells in labelled))
    known = {
        "dijkstra3d": lambda: ("by cell", dijkstra3d.distance_field(cost, start, connectivity=8)),
        "xarray-spatial": lambda: ("by step", xrspatial.cost_distance(*labelled).values),
        "scikit-image": lambda: ("by step", skimage.graph.MCP_Geometric(cost).find_costs([start])[0]),
    }

    def agrees(ours: Any, theirs: Any) -> bool:
        if theirs[0] == "by step":
            return bool(np.allclose(ours, theirs[1], rtol=1e-5))
        # dijkstra3d charges for the cell entered, whatever the step's length, so it can only be near.
        return bool(1 <= np.median(ours / np.maximum(theirs[1].reshape(ours.shape), 1)) <= 2**0.5)

    return Race(
        lambda **options: skerries.travel(water, start=start, cost=cost, cut_corners=True, **options).values,
        {name: known[name] for name in peers},
        agrees,
    )


JOBS: dict[str, Callable[[Mask], Race]] = {
    "Island ids, 4-connected": lambda land: ids(land, 4),
    "Island ids, 8-connected": lambda land: ids(land, 8),
    "Island table, 4-connected": lambda land: island_table(land, 4),
    "Island table, 8-connected": lambda land: island_table(land, 8),
    "Euclidean distance": euclidean,
    "With unequal cell sides": unequal_sides,
    "Nearest island": nearest_island,
    "Manhattan distance": lambda land: steps(land, "manhattan"),
    "Chebyshev distance": lambda land: steps(land, "chebyshev"),
}
