"""Batches of routes on the Moving AI maps, and fields at any angle and over slopes."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pyastar2d
import rasterio
import skfmm
from w9_pathfinding.envs import DiagonalMovement, Grid
from w9_pathfinding.pf import AStar

import skerries

from .. import workloads
from ..harness import Finish, Race, duration, ratio, require, seconds, table

MAPS = "16room_000", "den520d", "random512-20-0"
TRIPS, SIDE = 300, 2048
"""The trips are spread evenly over a scenario, from its shortest to its longest."""


def scenario(name: str) -> tuple[Any, Any, Any]:
    path = Path(os.environ["SKERRIES_TEST_DATA"], "movingai", f"{name}.map")
    trips = np.loadtxt(f"{path}.scen", int, skiprows=1, usecols=(5, 4, 7, 6))
    trips = trips[np.linspace(0, len(trips) - 1, TRIPS, dtype=int)]
    return skerries.islands(path).labels > 0, trips[:, :2], trips[:, 2:]


def are_as_long(ours: list[Any], theirs: list[Any]) -> bool:
    lengths = [[np.hypot(*np.diff(route, axis=0).T).sum() for route in routes] for routes in (ours, theirs)]
    return bool(np.allclose(*np.array(lengths)))


def eight_moves(walls: Any, starts: Any, goals: Any) -> Race:
    def theirs() -> list[Any]:
        rule = {"diagonal_movement": DiagonalMovement.only_when_no_obstacle}
        finder = AStar(Grid(np.where(walls, -1, 1), diagonal_movement_cost_multiplier=2**0.5, **rule))
        return [
            finder.find_path(tuple(start), tuple(goal))
            for start, goal in np.stack([starts, goals], 1)[..., ::-1].tolist()
        ]

    peers = {f"w9-pathfinding {version('w9-pathfinding')}": theirs}
    return Race(lambda: skerries.router(walls, threads=2).routes(starts, goals), peers, are_as_long)


def by_pyastar2d(walls: Any, starts: Any, goals: Any) -> dict[str, Callable[[], Any]]:
    def theirs() -> list[Any]:
        weights = np.where(walls, np.float32(np.inf), np.float32(1))
        return [pyastar2d.astar_path(weights, start, goal) for start, goal in zip(starts, goals, strict=True)]

    return {f"pyastar2d {version('pyastar2d')}": theirs}


def four_moves(walls: Any, starts: Any, goals: Any) -> Race:
    peers = by_pyastar2d(walls, starts, goals)
    return Race(lambda: skerries.router(walls, moves=4, threads=2).routes(starts, goals), peers, are_as_long)


def one_by_one(walls: Any, starts: Any, goals: Any) -> Race:
    def ours() -> list[Any]:
        trips = zip(starts.tolist(), goals.tolist(), strict=True)
        tables = (
            skerries.travel(walls, start=start, to=goal, moves=4, threads=2).table for start, goal in trips
        )
        return [np.column_stack([own["row"], own["col"]]) for own in tables]

    return Race(ours, by_pyastar2d(walls, starts, goals), are_as_long)


def batches() -> str:
    jobs = {
        "A router, 8 moves": eight_moves,
        "A router, 4 moves": four_moves,
        "`travel` for each, 4 moves": one_by_one,
    }
    scenarios, rows = [scenario(name) for name in MAPS], []
    for job, race in jobs.items():
        each = [race(*own).run() for own in scenarios]
        times = [f"{duration(finish.ours / TRIPS)}, {ratio(finish.lead)}" for finish in each]
        rows.append([job, each[0].peer, *times, ratio(*(finish.lead for finish in each))])
    return table([f"A route, of {TRIPS}", "Peer", *MAPS, "Ahead by"], rows)


def any_angle(is_open_sea: bool) -> Finish:
    walls = workloads.mask("coast", SIDE) > 0 if is_open_sea else np.zeros((SIDE, SIDE), bool)
    cost = None if is_open_sea else workloads.cost(SIDE)
    start, level = (
        skerries.distance(np.pad(walls[1:-1, 1:-1], 1, constant_values=True)).farthest,
        np.ones(walls.shape),
    )
    assert start is not None
    level[start.row, start.col] = 0
    speed = np.ones(walls.shape) if cost is None else 1 / cost.astype(float)

    def agrees(ours: Any, theirs: Any) -> bool:
        both = np.isfinite(ours) & (ours > 0) & ~np.ma.getmaskarray(theirs)
        return bool(abs(np.median(ours[both] / np.ma.getdata(theirs)[both]) - 1) < 0.02)

    return Race(
        lambda: (
            skerries.travel(walls, start=(start.row, start.col), cost=cost, moves="any", threads=2).values
        ),
        {
            f"scikit-fmm {version('scikit-fmm')}": lambda: skfmm.travel_time(
                np.ma.masked_array(level, walls), speed
            )
        },
        agrees,
    ).run()


def walking() -> Finish:
    """GRASS is timed from its own raster to its own, with the memory to hold them."""
    heights, middle = workloads.cost(SIDE) * 3, SIDE // 2

    def ours() -> Any:
        rules = {"walk": "r.walk", "cut_corners": True, "cell_size": "30m", "threads": 2}
        return skerries.travel(heights, elevation=heights, start=(middle, middle), **rules).values  # type: ignore[arg-type]

    with tempfile.TemporaryDirectory() as folder:
        place = {
            "crs": "EPSG:32633",
            "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 4e6),
            "dtype": "float32",
        }
        with rasterio.open(f"{folder}/dem.tif", "w", "GTiff", SIDE, SIDE, 1, **place) as file:
            file.write(heights, 1)
            x, y = file.xy(middle, middle)
        script = f"""
            r.in.gdal dem.tif output=dem; g.region raster=dem; r.mapcalc 'none = 0.0'
            command time -f %e -o seconds r.walk elevation=dem friction=none output=walk memory=4000 \
                start_coordinates={x},{y}
            r.out.gdal -c walk output=walk.tif; g.version > version"""
        grass = ["grass", "-c", "dem.tif", "project", "--exec", "bash", "-ec", script]
        subprocess.run(grass, cwd=folder, check=True, capture_output=True)
        with rasterio.open(f"{folder}/walk.tif") as file:
            require(np.allclose(ours(), file.read(1), rtol=1e-6), "r.walk gives another answer")
        name, time = (Path(folder, file).read_text().split() for file in ("version", "seconds"))
    return Finish(seconds(ours), f"GRASS {name[1]}, r.walk", float(time[0]), [])


def fields() -> str:
    jobs = {"At any angle, round coasts": any_angle(True), "At any angle, across costs": any_angle(False)}
    rows = [
        [job, duration(finish.ours), finish.peer, duration(finish.theirs), ratio(finish.lead)]
        for job, finish in (jobs | {"Walking over hills": walking()}).items()
    ]
    return table([f"A field of {SIDE} x {SIDE}", "Skerries", "Peer", "Its time", "Ahead by"], rows)


def measure() -> str:
    return f"{batches()}\n\n{fields()}"
