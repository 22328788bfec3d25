"""Dask."""

import tempfile
import time

import dask.array
import dask_image.ndmeasure
import numpy as np
import rasterio
import xarray
import zarr
from distributed import Client, LocalCluster

import skerries

from .. import races, workloads
from ..harness import Race, duration, ratio, require, table
from .world import WORLD


def measure() -> str:
    land = dask.array.from_array(workloads.mask("patches", 8192), 1024)
    race = Race(
        lambda: skerries.islands(land).labels.compute(num_workers=2),
        {"dask-image": lambda: dask_image.ndmeasure.label(land)[0].compute(num_workers=2)},
        races.same_islands,
    )
    finish = race.run()
    return (
        f"Labelling `patches` at 8192 x 8192, in 64 chunks on two threads, takes {duration(finish.ours)}.\n"
        f"dask-image takes {duration(finish.theirs)}, so Skerries is {ratio(finish.lead)} as fast.\n\n"
        f"{tasks_a_chunk()}\n\n{world_in_zarr()}"
    )


def tasks_a_chunk() -> str:
    rows = []
    for across in (4, 16, 64):
        land = dask.array.zeros((8192, 8192), chunks=8192 // across, dtype=np.uint8)
        field = skerries.distance(land, nearest=True)
        rasters = skerries.islands(land).labels, field.values, field.nearest
        rows.append([f"{across**2:,}", *(f"{len(raster.dask) / across**2:.1f}" for raster in rasters)])
    return table(["Chunks", "Tasks a chunk: labels", "distance", "nearest island"], rows)


def world_in_zarr() -> str:
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, memory_limit="1.5GB", dashboard_address=None)
    client = Client(cluster)
    with tempfile.TemporaryDirectory() as folder, cluster, client, rasterio.open(WORLD) as file:
        zarr.create_array(f"{folder}/land", data=file.read(1), chunks=(1800, 1800))
        coords = [("lat", 90 - (np.arange(21600) + 0.5) / 120), ("lon", (np.arange(43200) + 0.5) / 120 - 180)]
        land, times = xarray.DataArray(dask.array.from_zarr(f"{folder}/land"), coords), [time.perf_counter()]
        for name, raster in (
            ("ids", skerries.islands(land).labels),
            ("distance", skerries.distance(land).values),
        ):
            raster.data.to_zarr(f"{folder}/{name}")
            times.append(time.perf_counter())
        require(dask.array.from_zarr(f"{folder}/ids").max().compute() == 25_936, "the islands are wrong")
        nemo = skerries.distance(land).farthest
        require(nemo and (nemo.row, nemo.col) == (16_669, 6_782), "the farthest cell is wrong")
        stored = np.asarray(zarr.open_array(f"{folder}/distance")[16_669, 6_782])
        require(stored.round() == 2_698_864, "the raster is wrong")
    ids, distance = map(duration, np.diff(times))
    return (
        f"From Zarr to Zarr, on two workers limited to 1.5 GB each, the world's island ids take {ids}\n"
        f"and its great-circle distances {distance}."
    )
