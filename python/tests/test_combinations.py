"""Each option with each question, on each kind of grid: it changes the answer, or is refused by its name."""

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import skerries
from skerries import _native
from support import assert_same

PLAN = """
    110000000000000000 110001111100111100 000001111111111100 000001101100111100 000001111100111100
    000000000000000000 000000000000000000 022000000000000100 022003300000001000 000003440000000000
    100000000000000011 000000000000000011
"""
LAND = np.array([[int(digit) for digit in row] for row in PLAN.split()], np.uint8)
SOLID = np.stack([LAND * 0, LAND * (np.arange(18) != 8).astype(np.uint8), LAND, LAND, LAND * 0])
SOLID[[1, 3], 3, 7] = 1
QUESTIONS = ["islands", "bridges", "distance", "travel", "importance", "circuit"]
JOINING = ["by_class", "ids", "connectivity", "split"]
# These say how a file or a layer is read, or qualify another option. Each has tests of its own.
ELSEWHERE = """
    band plane variable volume header crs bounds field name layer layer_crs threads max_memory resample snap
    measure_band measure_nodata cost_nodata elevation_nodata elevation_unit nodata_is_water dispersal
"""


class Grid:
    def __init__(self, kind):
        self.kind, self.cells = kind, SOLID if kind == "volume" else LAND
        self.side = 111e3 if kind == "sphere" else 30
        self.ramp = self.map(np.arange(self.cells.size).reshape(self.cells.shape) % 7 + 1.0)

    def map(self, cells):
        rows, cols = np.arange(12), np.arange(18)
        if self.kind == "sphere":
            return xr.DataArray(cells, [("lat", 20.0 - rows), ("lon", 5.0 + cols)])
        coords = [("z", 30.0 * np.arange(5)), ("y", 4e6 - 30.0 * rows), ("x", 5e5 + 30.0 * cols)]
        map = xr.DataArray(cells, [(*axis, {"units": "m"}) for axis in coords[-cells.ndim :]])
        return map.assign_attrs({} if self.kind == "volume" else {"crs": "EPSG:32633"})

    def cell(self, row, col):
        return (2, row, col)[-self.cells.ndim :]

    def points(self, *cells, prefix=""):
        names = ["plane", "row", "col"][-self.cells.ndim :]
        return pd.DataFrame([self.cell(*cell) for cell in cells], columns=[prefix + name for name in names])

    def needed(self, question):
        return {
            "bridges": {"kind": "network"},
            "travel": {"start": [self.cell(5, 1), self.cell(3, 2)]},
            "importance": {"dispersal": 3 * self.side},
            "circuit": {"cost": self.ramp, "land": ">0"},
        }.get(question, {})

    def trials(self, question):
        """For each option, what it needs beside it and what is then added."""
        side, ramp, part = self.side, self.ramp, self.ramp[..., 2:, 1:]
        x, y = (part[dim].values for dim in part.dims[:-3:-1])
        table = {value: value + 1 for value in range(8)}
        costs = {"cost": ramp} | ({"land_blocks": True} if question == "travel" else {})
        stepped = {} if question == "travel" else costs
        trips = self.points((6, 1), prefix="from_").join(self.points((0, 9), prefix="to_"))
        alone = {
            "land": "1,2", "invert": True, "nodata": 2, "by_class": True, "ids": True, "metric": "manhattan",
            "connectivity": 3**self.cells.ndim - 1, "cell_size": 7, "wrap": True, "buffer": side,
            "fill_holes": True, "split": side / 4, "clear_border": True, "min_area": "5cells", "largest": 2,
            "crop": (x.min(), y.min(), x.max(), y.max()),
            "burn": [(self.points((6, 9)), 9)], "at": self.points((5, 5)), "shape": True, "each_plane": True,
            "inside": True, "signed": True, "zones": True, "to": self.cell(11, 1), "pairs": True,
            "clearance": 1.2 * side, "probability": 0.2, "min_probability": 0.4,
            "gap": "edge" if question == "bridges" else "centre", "mode": "one-to-all",
            "average": "conductance", "short_circuits": ramp.where(ramp == 3, 0).astype("u1"),
            "start": self.cell(11, 1),
        }  # fmt: skip
        # Some options show only in the company of others.
        buffer, from_land = {"buffer": 1.5 * side}, {"start": "land"}
        company = {
            "islands": {"metric": buffer},
            "bridges": {"fill_holes": {"invert": True}},
            "distance": {key: {"zones": True} for key in JOINING},
            "travel": dict.fromkeys(
                [*JOINING, "crop", "like", "invert", "fill_holes"], from_land | {"zones": True}
            ),
            "circuit": {"metric": buffer, "cell_size": buffer},
        }.get(question, {})
        slopes = {"elevation": ramp * side, "land_blocks": True}
        return {name: (company.get(name, {}), {name: value}) for name, value in alone.items()} | {
            "like": (
                company.get("like", {}),
                {"like": part} | ({"resample": "min"} if question == "circuit" else {}),
            ),
            "resolution": (
                {},
                {"resolution": "2cells"} | ({"resample": "min"} if question == "circuit" else {}),
            ),
            "elevation": ({}, slopes),
            "cost": ({}, costs | {"cost": ramp * 2}),
            "cost_table": ({}, costs | {"cost_table": table}),
            "speed_table": ({}, costs | {"speed_table": table}),
            "measure": ({} if question == "islands" else {"zones": True}, {"measure": ramp}),
            "max": (costs | {"corridors": True} if question == "bridges" else {}, {"max": 2 * side}),
            "moves": (stepped, {"moves": 2 * self.cells.ndim}),
            "cut_corners": (costs | {"cost": ramp.where(ramp != 4)}, {"cut_corners": True}),
            "land_blocks": (costs, {"land_blocks": False}),
            "walk": (slopes, {"walk": "r.walk"}),
            "inbound": (slopes, {"inbound": True}),
            "batch": ({}, {"batch": trips, "start": None}),
            "within": ({}, {"within": 4 * side, "kind": None}),
            "between": (
                {},
                {"between": ("id:1", "id:3")} | ({"kind": None} if question == "bridges" else {}),
            ),
            "network": ({"kind": None}, {"kind": "network"}),
            "nearest": ({}, {"kind": "nearest"}),
            "adjacent": ({}, {"kind": "adjacent"}),
        }


def answer(question, map, options):
    """Its table and its rasters, or the words that refuse it."""
    try:
        found = getattr(skerries, question)(map, **options)
        parts = dict(found.table)
        for name in ("labels", "values", "corridors"):
            if (raster := getattr(found, name, None)) is not None:
                parts[f"raster {name}"] = np.asarray(raster)
    except (ValueError, TypeError) as error:
        return str(error)
    return parts


def differ(one, other):
    return one.keys() != other.keys() or any(one[key].tolist() != other[key].tolist() for key in one)


@pytest.mark.filterwarnings("ignore::skerries.SkerriesWarning")
@pytest.mark.parametrize("kind", ["plane", "sphere", "volume"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_an_option_works_or_is_refused_by_name(question, kind):
    grid, faults = Grid(kind), {}
    map, needed, trials = grid.map(grid.cells), grid.needed(question), grid.trials(question)
    if kind == "volume" and question in ("importance", "circuit"):
        assert f"{question} is for 2-D maps" in answer(question, map, needed)
        return
    lazy = map.copy(data=da.from_array(grid.cells, chunks=5))
    for name in sorted({name for name, *_ in _native.declared(question)} - set(ELSEWHERE.split())):
        beside, own = trials[name]
        options = needed | beside | own
        before, after = answer(question, map, needed | beside), answer(question, map, options)
        if isinstance(after, str):
            if not any(option in after for option in [name, *beside.keys() - {"start"}]):
                faults[name] = after
            continue
        if not differ(before, after):
            faults[name] = "no effect"
        if isinstance(chunked := answer(question, lazy, options), str):
            if not any(option in chunked for option in [name, *beside, question]):
                faults[f"{name} on Dask"] = chunked
            continue
        assert chunked.keys() == after.keys()
        for key in after:
            assert_same(chunked[key], after[key])
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())
