"""Bridges and travel on the maps that could make them slow."""

import sys
import tempfile
from pathlib import Path

import numpy as np

import skerries

from .. import races, shapes, workloads
from ..harness import duration, require, run, seconds, table

KINDS = "shortest", "nearest", "network"


def measure() -> str:
    return f"{bridges()}\n\n{travel()}"


def bridges() -> str:
    maps = {name: workloads.mask(name) for name in workloads.MASKS}
    maps |= {
        "dots": shapes.dots(4096),
        "concentric rings": shapes.rings(4096),
        "two huge islands": shapes.two_far_islands(4096),
    }

    def row(name: str, land: races.Mask) -> list[str]:
        count = skerries.islands(land).count
        shortest, nearest, network = (skerries.bridges(land, kind=kind) for kind in KINDS)
        require(network.count == count - 1, "the network must join every island")
        least = nearest.table["distance"].min()
        require(shortest.total == least == network.table["distance"].min(), "the shortest must be in each")

        def time(kind: str) -> str:
            return duration(seconds(lambda: skerries.bridges(land, kind=kind, threads=2).table))

        return [name, f"{count:,}", *map(time, KINDS)]

    return table(
        ["Map", "Islands", "Shortest", "Nearest", "Network"], [row(*entry) for entry in maps.items()]
    )


def travel() -> str:
    smooth, rng = workloads.cost(), np.random.default_rng(0)
    surfaces = {
        "smooth, 1 to 100": smooth,
        "all zero": smooth * 0,
        "half of the cells zero": smooth * (rng.random(smooth.shape) < 0.5),
        "smooth, 1e-3 to 1e7": 10 ** ((smooth - 1) / 9.9 - 3),
        "random, 1e-3 to 1e7": (10 ** rng.uniform(-3, 7, smooth.shape)).astype(np.float32),
        "a spiral maze": np.where(shapes.spiral(4096), np.inf, 1).astype(np.float32),
    }
    rows = []
    for name, cost in surfaces.items():
        cost[2048, 2048] = min(cost[2048, 2048], 1)
        finish = races.travel(cost, ("scikit-image",)).run(threads=2)
        rows.append([name, duration(finish.ours), duration(finish.theirs)])
    return f"{table(['Costs', 'Travel field', 'scikit-image'], rows)}\n\n{memory(smooth)}"


def memory(cost: races.Mask) -> str:
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder) / "cost.npy", cost)
        load = f"import numpy, skerries; cost = numpy.load({str(path)!r}); land = cost < 20; "
        calls = [
            "",
            "skerries.travel(land, start=(0, 0), cost=cost).values",
            "skerries.distance(land).values",
        ]
        calls.append("skerries.ndimage.distance_transform_edt(land)")
        base, *peaks = (run(sys.executable, "-c", load + call).peak_bytes / cost.size for call in calls)
    field, distance, drop_in = (f"{peak - base:.1f}" for peak in peaks)
    return (
        f"Beyond the input, the travel field peaks at {field} bytes a cell, Euclidean distance at\n"
        f"{distance}, and the drop-in's float64 distance at {drop_in}."
    )
