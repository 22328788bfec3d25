"""Layers: polygons burnt beside rasterio, and a raster read at many points."""

import tempfile
from pathlib import Path

import geopandas
import numpy as np
import rasterio.features
import shapely

import skerries

from .. import workloads
from ..harness import Race, duration, ratio, require, run_command, table

SIDE, POLYGONS, POINTS = 4096, 100_000, 1_000_000


def burning() -> str:
    rng = np.random.default_rng(0)
    centres, radii = shapely.points(rng.uniform(0, SIDE, (POLYGONS, 2))), rng.uniform(2, 12, POLYGONS)
    discs = geopandas.GeoSeries(shapely.buffer(centres, radii, quad_segs=4))
    water, transform = np.zeros((SIDE, SIDE), np.uint8), rasterio.Affine(1, 0, 0, 0, -1, SIDE)
    finish = Race(
        lambda: skerries.islands(water, bounds=(0, 0, SIDE, SIDE), burn=(discs, 1), threads=2).labels,
        {"rasterio": lambda: rasterio.features.rasterize(discs, water.shape, transform=transform)},
        lambda ours, theirs: np.array_equal(ours > 0, theirs > 0),
    ).run()
    row = [duration(finish.ours), duration(finish.theirs), ratio(finish.lead)]
    header = ["Job", "Skerries, with the ids", f"rasterio {rasterio.__version__}", "Ahead by"]
    return table(header, [[f"Burning {POLYGONS:,} polygons of 16 sides", *row]])


def sampling() -> str:
    land, cells = workloads.mask("patches"), np.random.default_rng(0).integers(0, SIDE, (POINTS, 2))
    with tempfile.TemporaryDirectory() as name:
        map, points, output = (Path(name) / file for file in ("map.npy", "points.csv", "output.csv"))
        np.save(map, land)
        np.savetxt(points, cells, "%d", ",", header="row,col", comments="")
        seconds = min(run_command("distance", map, "--at", points, "-o", output).seconds for _ in range(3))
        values = np.loadtxt(output, delimiter=",", skiprows=1, usecols=-1)
    require(np.allclose(values, skerries.distance(land).values[tuple(cells.T)]), "the values are others")
    return f"`distance --at` answers {POINTS:,} points, from CSV to CSV, in {duration(seconds)}."


def measure() -> str:
    return f"{burning()}\n\n{sampling()}"
