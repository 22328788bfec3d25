"""NetCDF files, as xarray and the NetCDF library write them."""

import netCDF4
import numpy as np
import pandas as pd
import pyproj
import pytest
import rasterio
import xarray as xr

import skerries
from support import assert_same, refusal, summary

CELLS = np.random.default_rng(0).integers(1, 100, (70, 9))
LAT, LON = 40 - 0.25 * np.arange(70), 10 + 0.5 * np.arange(9)
GRID = (0.5, 0, 9.75, 0, -0.25, 40.125)
FORMATS = ["NETCDF3_CLASSIC", "NETCDF3_64BIT", "NETCDF4_CLASSIC", "NETCDF4"]


def depths(cells=CELLS):
    return xr.DataArray(cells, {"lat": LAT, "lon": LON}, ("lat", "lon"), "depth")


def written(array, tmp_path, **options):
    array.to_netcdf(tmp_path / "map.nc", engine="netcdf4", **options)
    return tmp_path / "map.nc"


def values(path, shape=CELLS.shape, **options):
    """Each cell is an island, so that its measure is its value."""
    ids = np.arange(1, np.prod(shape) + 1).reshape(shape)
    return skerries.islands(ids, ids=True, measure=path, **options).table["mean"].reshape(shape)


def place(path, **options):
    """The transform and the CRS, as GDAL finds them in our output."""
    skerries.islands(path, **options).save(path.with_suffix(".tif"))
    with rasterio.open(path.with_suffix(".tif")) as file:
        return file.transform[:6], file.crs


def test_both_of_marmaps_files_give_the_same_map(data):
    folder = data / "connectivity/marmap"
    paths = [folder / "hawaii.nc", folder / "hawaii-nc4.nc"]
    classic, modern = (skerries.distance(path, land="1..9999", at=folder / "sites.csv") for path in paths)
    assert_same(classic.values, modern.values)
    assert pd.DataFrame(classic.table).equals(pd.DataFrame(modern.table))
    with xr.open_dataset(paths[1]) as file:
        (heights,) = (array.values for array in file.data_vars.values() if array.ndim == 2)
    assert_same(classic.values == 0, heights[::-1] >= 1)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("turn", ["north first", "south first", "lon first", "both", "east first"])
def test_north_is_up(tmp_path, format, turn):
    map = depths().astype("int16")
    turns = {"south first": map[::-1], "lon first": map.T, "both": map[::-1].T, "east first": map[:, ::-1]}
    path = written(turns.get(turn, map), tmp_path, format=format)
    np.testing.assert_array_equal(skerries.islands(path, ids=True).labels, CELLS)
    assert place(path) == (GRID, "EPSG:4326")
    part = skerries.islands(path, ids=True, crop=(10.9, 23.4, 13.1, 39.6))
    np.testing.assert_array_equal(part.labels, CELLS[2:67, 2:7])


@pytest.mark.parametrize("format", ["NETCDF3_64BIT_DATA", "NETCDF4"])
@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"])
def test_every_type_in_a_file_with_unwritten_cells(tmp_path, format, dtype):
    with netCDF4.Dataset(tmp_path / "map.nc", "w", format=format) as file:
        file.createDimension("y", 70), file.createDimension("x", 9)
        fill = 111 if dtype[1] == "1" else None
        file.createVariable("z", dtype, ("y", "x"), fill_value=fill)[:60] = CELLS[:60]
    np.testing.assert_array_equal(values(tmp_path / "map.nc"), np.r_[CELLS[:60], np.full((10, 9), np.nan)])


@pytest.mark.parametrize(
    "encoding",
    [
        {"zlib": True, "shuffle": True, "chunksizes": (16, 4)},
        {"fletcher32": True, "chunksizes": (70, 1), "dtype": "f4"},
        {"dtype": "i2", "scale_factor": 0.25, "add_offset": -50, "_FillValue": -9999, "zlib": True},
        {"dtype": "i1", "_Unsigned": "true", "scale_factor": 0.5, "_FillValue": -1},
        {"dtype": "f4", "missing_value": 1e20, "_FillValue": None},
    ],
    ids=lambda encoding: "-".join(encoding),
)
def test_values_are_decoded_as_by_xarray(tmp_path, encoding):
    map = depths().where(CELLS % 7 > 0)
    map.encoding = encoding
    np.testing.assert_array_equal(values(written(map, tmp_path)), map)


def test_values_outside_the_valid_range_are_nodata(tmp_path):
    map = depths().astype("int16").assign_attrs(valid_range=np.int16([10, 90]))
    np.testing.assert_array_equal(values(written(map, tmp_path)), map.where((map >= 10) & (map <= 90)))


def test_a_big_endian_variable_in_a_group(tmp_path):
    with netCDF4.Dataset(tmp_path / "map.nc", "w") as file:
        for name, line in (("lat", LAT), ("lon", LON)):
            file.createDimension(name, len(line))
            file.createVariable(name, "f4", name)[:] = line
        file.createGroup("sea").createVariable("z", ">i4", ("lat", "lon"), endian="big")[:] = CELLS
    np.testing.assert_array_equal(values(tmp_path / "map.nc", variable="sea/z"), CELLS)
    assert place(tmp_path / "map.nc") == (GRID, "EPSG:4326")


@pytest.mark.parametrize("format", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_one_of_several_variables_and_times(tmp_path, format):
    times = xr.concat([depths() + step for step in range(3)], "time").astype("int16")
    times = times.assign_coords(time=pd.date_range("2020", periods=3))
    notes = {f"note{index}": "words" for index in range(20)}
    others = {f"v{index}": depths() * 0.5 for index in range(12)}
    study = xr.Dataset({"depth": times.assign_attrs(notes), "heat": times * 2, **others})
    path = written(study, tmp_path, format=format, unlimited_dims=["time"])
    assert all(word in refusal("info", path) for word in ("depth", "heat", "--variable"))
    with pytest.raises(ValueError, match="plane"):
        skerries.islands(path, variable="heat")
    found = skerries.islands(path, variable="depth", plane=2, ids=True, measure=f"{path}:heat")
    np.testing.assert_array_equal(found.labels, CELLS + 2)
    np.testing.assert_array_equal(found.table["mean"], 2 * found.table["id"])


def test_bounds_and_a_single_time_need_no_choice(tmp_path):
    study = depths().expand_dims(time=[0.0]).to_dataset()
    study["lat_bnds"] = ("lat", "nv"), np.c_[LAT + 0.125, LAT - 0.125]
    study.lat.attrs["bounds"] = "lat_bnds"
    assert summary("islands", written(study, tmp_path))["islands"] == 1


@pytest.mark.parametrize("crs", [32633, 3035, 5070, 3413])
@pytest.mark.parametrize("has_wkt", [True, False])
def test_a_grid_mapping_names_the_crs(tmp_path, crs, has_wkt):
    lines = {"y": 4000 - np.arange(70.0), "x": 500 + np.arange(9.0)}
    map = xr.DataArray(CELLS, {dim: (dim, line, {"units": "km"}) for dim, line in lines.items()}, name="z")
    mapping = {key: value for key, value in pyproj.CRS(crs).to_cf().items() if has_wkt or key != "crs_wkt"}
    # The conventions give these in the unit of the coordinates.
    mapping |= {key: mapping[key] / 1000 for key in ("false_easting", "false_northing")}
    study = map.assign_attrs(grid_mapping="crs").to_dataset().assign(crs=((), 0, mapping))
    transform, found = place(written(study, tmp_path), metric="euclidean")
    assert transform == (1000, 0, 499_500, 0, -1000, 4_000_500)
    ours, theirs = (pyproj.Proj(each)(5e5, 4e6, inverse=True) for each in (found, crs))
    assert ours == pytest.approx(theirs, abs=1e-7)


def test_longitudes_up_to_360_take_a_western_point(tmp_path):
    path = written(depths().assign_coords(lon=LON + 190), tmp_path)
    found = skerries.islands(path, ids=True, at=pd.DataFrame({"lon": [-159], "lat": [39]}))
    assert list(found.table["value"]) == [CELLS[4, 2]]


def test_uneven_coordinates_are_not_taken_for_even_ones(tmp_path):
    path = written(depths().assign_coords(lat=np.geomspace(60, 10, 70)), tmp_path)
    with pytest.raises(ValueError, match=r"map\.nc.*lat.*not evenly spaced"):
        skerries.islands(path)
    assert skerries.islands(path, cell_size=2).table["area"] == [4 * CELLS.size]


@pytest.mark.parametrize("format", ["NETCDF3_CLASSIC", "NETCDF4"])
def test_a_file_that_was_cut_short_is_refused(tmp_path, format):
    path = written(depths().astype("f8"), tmp_path, format=format)
    whole = path.read_bytes()
    for size in np.linspace(8, len(whole) - 8, 40, dtype=int):
        path.write_bytes(whole[:size])
        with pytest.raises(ValueError, match=r"map\.nc"):
            skerries.islands(path)
