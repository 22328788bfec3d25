"""Where a map can be meant in two ways, the default is right or the question is refused."""

import os
import subprocess

import dask.array
import numpy as np
import pytest
import rasterio
import xarray as xr

import skerries
from support import COMMAND, assert_same, command, geotiff, noise, refusal, summary

WALL = np.array([[0, 1, 0], [0, 0, 0]])
ONES = np.ones((2, 3))
ACROSS = {"start": (0, 0), "to": (0, 2), "moves": 4}


def test_a_tagged_zero_is_water_unless_the_user_says_otherwise(tmp_path):
    path = geotiff(tmp_path / "map.tif", [[9, 0, 1]], nodata=0)
    assert summary("distance", path)["farthest"]["distance"] == 30
    assert summary("forage", path)["time"] == 2
    assert summary("travel", path, "--from", "value:0")["reached"] == 1
    assert skerries.distance(path, land=9).values[0].tolist() == pytest.approx([0, np.nan, 60], nan_ok=True)
    ran = command("distance", path, "--nodata", "0")
    assert ran.returncode == 1 and "--nodata-is-water" in ran.stderr
    assert skerries.travel(np.zeros((1, 3)), cost=path, start=(0, 0), to=(0, 2)).cost is None
    assert skerries.travel(path, cost_table={9: 1, 0: 1, 1: 1}, start=(0, 0), to=(0, 2)).cost is None
    chunked = xr.DataArray(dask.array.from_array(WALL), attrs={"_FillValue": 0})
    assert_same(skerries.distance(chunked).values.values, skerries.distance(WALL).values)


def test_a_map_of_land_and_nodata_alone_names_the_way_on():
    with pytest.warns(skerries.SkerriesWarning, match="nodata_is_water=True"):
        assert skerries.distance([[1, np.nan]]).farthest is None


def test_any_byte_but_zero_is_one_true():
    cells = np.array([[255, 2, 0, 1]], np.uint8).view(bool)
    assert skerries.islands(cells, land=1, by_class=True).table["value"].tolist() == [1, 1]
    assert skerries.travel(np.zeros((1, 4)), cost=cells, start=(0, 0), to=(0, 1)).cost == 1


def test_nodata_is_rounded_as_the_cells_were():
    cells = np.array([[1, -9999, 1]], np.float16)
    assert skerries.islands(cells, nodata=-9999).count == 2
    assert skerries.islands(xr.DataArray(cells, attrs={"_FillValue": -9999})).count == 2
    assert skerries.travel(np.zeros((1, 3)), cost=cells, cost_nodata=-9999, start=(0, 0)).reached == 1


def test_fills_are_nodata_but_not_to_the_drop_in():
    cells = np.array([[1, 9.969209968386869e36, -3.4028235e38, np.nan, 1]], np.float32)
    assert skerries.islands(cells).count == 2
    assert skerries.ndimage.label(cells)[1] == 1


def test_land_beside_costs_must_be_declared():
    with pytest.raises(ValueError, match=r"land_blocks=True.*land_blocks=False"):
        skerries.travel(WALL, cost=ONES, **ACROSS)
    with pytest.raises(ValueError, match=r"land_blocks=True.*land_blocks=False"):
        skerries.travel(WALL, cost_table={0: 1, 1: 1}, land=1, **ACROSS)
    assert skerries.travel(WALL, cost=ONES, land_blocks=True, **ACROSS).steps == 4
    assert skerries.travel(WALL, cost=ONES, land_blocks=False, **ACROSS).steps == 2
    with pytest.raises(ValueError, match="land always blocks"):
        skerries.travel(WALL, land_blocks=False, **ACROSS)


def test_some_questions_show_whether_land_blocks(tmp_path):
    assert not skerries.travel(WALL, cost=ONES, start="land").land_blocks
    assert skerries.travel(WALL + 1, cost=ONES, **ACROSS).steps == 2
    assert skerries.travel(WALL, cost=WALL, **ACROSS).land_blocks is False
    assert skerries.travel(WALL, cost_table={0: 1, 1: 1}, **ACROSS).steps == 2
    maze = tmp_path / "maze.map"
    maze.write_text("type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n")
    assert skerries.travel(maze, cost=ONES, **ACROSS).steps == 4
    assert skerries.travel(maze, cost=ONES, start="land").land_blocks


def test_the_nodata_of_costs(tmp_path):
    path, ends = geotiff(tmp_path / "costs.tif", [[1, 99, 1]]), {"start": (0, 0), "to": (0, 2)}
    os.link(path, tmp_path / "same.tif")
    assert skerries.travel(path, cost=tmp_path / "same.tif", nodata=99, **ends).cost is None
    assert skerries.travel(np.zeros((1, 3)), cost=path, nodata=99, **ends).cost == 3000
    assert skerries.travel(np.zeros((1, 3)), cost=path, cost_nodata=99, **ends).cost is None
    assert "needs --cost" in refusal("travel", path, "--from", "0,0", "--cost-nodata", "99")


def test_costs_too_large_for_the_raster_are_refused():
    trip = skerries.travel(np.zeros((1, 2)), cost=np.full((1, 2), 1e60), start=(0, 0))
    assert trip.farthest.distance == 1e60
    with pytest.raises(ValueError, match="float32"):
        _ = trip.values


def test_a_map_and_its_costs_share_one_grid(tmp_path):
    cells, costs = [[1, 0, 0, 1]], geotiff(tmp_path / "costs.tif", np.ones((1, 4)))
    found = skerries.bridges(cells, cost=costs)
    assert (found.total, found.unit, found.shortest.from_x) == (90, "m", 500_015)
    respelled = "+proj=tmerc +lon_0=15 +k=0.9996 +x_0=500000 +ellps=GRS80"
    assert skerries.bridges(geotiff(tmp_path / "same.tif", cells, respelled), cost=costs).total == 90
    other = geotiff(tmp_path / "other.tif", cells, "EPSG:32634")
    assert "EPSG:32634" in refusal("bridges", other, "--cost", costs)
    assert skerries.bridges(other, cost=costs, crs=32633).total == 90


def test_an_input_is_known_under_any_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("data")
    np.save("data/map.npy", WALL)
    found = skerries.islands("data/map.npy")
    monkeypatch.chdir("data")
    os.rename("map.npy", "moved.npy")
    with pytest.raises(ValueError, match="never replaced"):
        found.save("moved.npy")
    found.save("map.npy")
    assert_same(np.load("moved.npy"), WALL)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_that_closes_costs_no_other_output(tmp_path):
    np.save(tmp_path / "map.npy", noise((300, 300)))
    os.mkfifo(tmp_path / "pipe.csv")
    line = [*COMMAND, "islands", "map.npy", "-o", "pipe.csv", "-o", "ids.tif"]
    with subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.PIPE, encoding="utf-8") as running:
        with open(tmp_path / "pipe.csv") as pipe:
            pipe.readline()
        assert "pipe.csv" in running.stderr.read()
    assert running.returncode == 2 and (tmp_path / "ids.tif").exists()


@pytest.mark.parametrize(
    ("output", "sidecars"), [("out.tif", ["out.tif.ovr", "out.tif.msk", "out.tfw"]), ("out.asc", ["out.prj"])]
)
def test_a_replaced_raster_loses_its_sidecars(tmp_path, output, sidecars):
    for name in [output, f"{output}.aux.xml", *sidecars]:
        (tmp_path / name).write_text("earlier")
    skerries.islands(WALL).save(tmp_path / output)
    assert os.listdir(tmp_path) == [output]


def test_a_picture_loses_its_world_file_and_a_placed_tiff_a_stale_prj(tmp_path):
    for name in ("picture.pgw", "out.prj"):
        (tmp_path / name).write_text("earlier")
    for name in ("picture.png", "out.tif"):
        skerries.islands(WALL, bounds=(0, 0, 3, 2)).save(tmp_path / name)
    assert sorted(os.listdir(tmp_path)) == ["out.tif", "picture.png"]


@pytest.mark.parametrize("owner", ["lakes.shp", "lakes.tif"])
def test_another_files_prj_is_neither_replaced_nor_removed(tmp_path, owner):
    text = rasterio.CRS.from_epsg(32633).to_wkt(version="WKT1_ESRI")
    (tmp_path / owner).touch()
    (tmp_path / "lakes.prj").write_text(text)
    for place in ({}, {"crs": 32634, "bounds": (5e5, 0, 6e5, 1e5)}):
        with pytest.raises(ValueError, match=f"belongs to .*{owner}"):
            skerries.islands(WALL, **place).save(tmp_path / "lakes.asc")
    skerries.islands(WALL, crs=32633, bounds=(5e5, 0, 6e5, 1e5)).save(tmp_path / "lakes.asc")
    assert (tmp_path / "lakes.prj").read_text() == text
