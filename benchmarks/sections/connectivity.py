"""Circuits beside CHOLMOD, and the importance of patches beside a fresh search for each."""

import os
import sys
import time
from pathlib import Path
from typing import Any

import cvxopt
import numpy as np
import scipy
from cvxopt import cholmod
from scipy import sparse

import skerries

from .. import workloads
from ..harness import duration, ratio, require, run, seconds, table

POINTS, DISPERSAL = 20, 500


def points(side: int) -> Any:
    ids = np.zeros((side, side), np.uint8)
    ids.flat[np.random.default_rng(0).choice(ids.size, POINTS, replace=False)] = range(1, POINTS + 1)
    return ids


def resistances(ids: Any, cost: Any) -> Any:
    return skerries.circuit(ids, ids=True, cost=cost, threads=2).table["resistance"]


def by_cholmod(ids: Any, cost: Any) -> tuple[float, Any]:
    """The time to factor and to solve, without that to set the matrix up, and the resistances."""
    cells, flat = np.arange(ids.size).reshape(ids.shape), cost.ravel().astype(float)
    sides = [(cells[:, :-1], cells[:, 1:], 1), (cells[:-1], cells[1:], 1)]
    corners = [(cells[:-1, :-1], cells[1:, 1:], 2**0.5), (cells[:-1, 1:], cells[1:, :-1], 2**0.5)]
    edges = [(one.ravel(), other.ravel(), length) for one, other, length in sides + corners]
    conductances = np.concatenate([2 / (flat[one] + flat[other]) / length for one, other, length in edges])
    ends = tuple(np.concatenate([edge[end] for edge in edges]) for end in (1, 0))
    graph = sparse.coo_array((conductances, ends), (ids.size,) * 2)
    nodes = np.argsort(ids, axis=None)[-POINTS:]
    diagonal = graph.sum(0) + graph.sum(1) + (cells.ravel() == nodes[0])
    lower = (sparse.diags_array(diagonal) - graph).tocoo()
    matrix = cvxopt.spmatrix(lower.data, lower.row.astype(int), lower.col.astype(int))
    volts = cvxopt.matrix((cells.reshape(-1, 1) == nodes).astype(float))
    start = time.perf_counter()
    cholmod.linsolve(matrix, volts)
    elapsed, green = time.perf_counter() - start, np.array(volts)[nodes]
    return elapsed, (green.diagonal()[:, None] + green.diagonal() - 2 * green)[np.triu_indices(POINTS, 1)]


def circuits() -> str:
    def row(side: int) -> list[str]:
        ids, cost = points(side), workloads.cost(side)
        theirs, expected = by_cholmod(ids, cost)
        require(np.allclose(resistances(ids, cost), expected, rtol=1e-6), "CHOLMOD gives other resistances")
        ours = seconds(lambda: resistances(ids, cost))
        alone = f"from {__name__} import *; resistances(points({side}), workloads.cost({side}))"
        peak = f"{run(sys.executable, '-c', alone).peak_bytes / 1e6:,.0f} MB"
        return [f"{side**2:,}", duration(ours), peak, duration(theirs), ratio(theirs / ours)]

    header = [
        f"Cells, with {POINTS} points",
        "`circuit`",
        "Its process",
        f"CHOLMOD, by cvxopt {cvxopt.__version__}",
        "Ahead by",
    ]
    return table(header, [row(316), row(1000)])


def beside_scipy() -> str:
    """SciPy is timed on a few removals, which all take as long."""
    path, forest = Path(os.environ["SKERRIES_TEST_DATA"], "landcover/augusta-a.tif"), "41..43"
    ours = seconds(lambda: skerries.importance(path, land=forest, dispersal=DISPERSAL, threads=2).table)
    found, decay = skerries.importance(path, land=forest, dispersal=DISPERSAL).table, np.log(2) / DISPERSAL
    areas, gaps = (
        found["area"][np.argsort(found["id"])],
        skerries.bridges(path, land=forest, gap="edge", within=np.log(1e6) / decay).table,
    )
    graph = sparse.csr_array((gaps["distance"], (gaps["from_id"] - 1, gaps["to_id"] - 1)), (len(areas),) * 2)

    def without(id: int) -> float:
        kept = np.flatnonzero(np.arange(len(areas)) != id - 1)
        return float(
            areas[kept]
            @ np.exp(-decay * sparse.csgraph.shortest_path(graph[kept][:, kept], directed=False))
            @ areas[kept]
        )

    whole, start = without(0), time.perf_counter()
    losses = [100 * (1 - without(id) / whole) for id in found["id"][:3]]
    theirs = (time.perf_counter() - start) / 3 * len(areas)
    require(np.allclose(losses, found["dpc"][:3], rtol=1e-9), "SciPy gives other losses")
    return (
        f"`importance` of {len(areas):,} real forest patches at {DISPERSAL} m takes {duration(ours)}. "
        f"That is {ratio(theirs / ours)} as fast as\n"
        f"a fresh search by SciPy {scipy.__version__} for each removal, judged by three."
    )


def growth() -> str:
    def row(dispersal: int, side: int) -> list[str]:
        land = workloads.mask("patches")[:side, :side]
        time = seconds(lambda: skerries.importance(land, cell_size=30, dispersal=dispersal, threads=2).table)
        return [f"{dispersal} m", f"{skerries.islands(land).count:,}", duration(time)]

    rows = [row(50, 1295), row(50, 4096), row(DISPERSAL, 410), row(DISPERSAL, 1295)]
    return table(["Dispersal", "Patches, on cells of 30 m", "`importance`"], rows)


def measure() -> str:
    return f"{circuits()}\n\n{beside_scipy()}\n\n{growth()}"
