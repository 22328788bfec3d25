"""Layers drawn over a raster. GDAL is the judge."""

import geopandas as gpd
import numpy as np
import pytest
import rasterio
from rasterio.features import rasterize
from shapely import LineString, Point, Polygon, box

import skerries
from layers import SHAPE, burnt, by_gdal, layer, places, saved
from support import assert_same, geotiff, summary


def test_accessmods_layers_fall_where_gdal_puts_them(data):
    folder = data / "connectivity/accessmod"
    map, sites = folder / "landcover.tif", gpd.read_file(folder / "facilities.shp")
    with rasterio.open(map) as file:
        expected = [(site.name, *file.index(site.geometry.x, site.geometry.y)) for site in sites.itertuples()]
        wetlands = gpd.read_file(folder / "wetlands.gpkg").to_crs(file.crs).geometry
        wet = rasterize(wetlands, file.shape, transform=file.transform) > 0
    for name in ("facilities.shp", "facilities.csv"):
        assert places(map, folder / name, land=1) == expected
    assert_same(skerries.islands(map, burn={folder / "wetlands.gpkg": 99}, land=99).labels > 0, wet)


@pytest.mark.parametrize("seed", range(8))
def test_polygons_are_burnt_as_by_gdal(sea, seed):
    random = np.random.default_rng(seed)
    shapes = [Polygon(random.uniform(-10, 60, (random.integers(4, 9), 2))) for _ in range(4)]
    shapes += [Point(random.uniform(5, 35, 2)).buffer(9).difference(Point(20, 20).buffer(4))]
    frame = layer(shapes, value=[1, 2, 300, 4, 5])
    assert_same(burnt(sea, frame, "value"), by_gdal(zip(frame.geometry, frame.value, strict=True)))


def test_polygons_whose_edges_run_through_centres_share_no_cell_and_leave_none(sea):
    frame = layer(box(x + 0.5, y + 0.5, x + 4.5, y + 4.5) for x in (0, 4, 8) for y in (0, 4, 8))
    found = skerries.islands(frame, like=sea)
    assert list(found.table["cells"]) == [16] * 9
    # GDAL draws a polygon's lower edge too, over its neighbour's upper one.
    assert_same(found.labels[:12], by_gdal(zip(frame.geometry, range(1, 10), strict=True))[:12])


@pytest.mark.parametrize("seed", range(12))
def test_lines_are_burnt_as_by_gdal_but_for_grazed_cells(sea, seed):
    corners = np.random.default_rng(seed).uniform(-10, 60, (6, 2))
    line = LineString(corners.round() if seed % 2 else corners)
    frame = layer([line])
    for row, col in np.argwhere(burnt(sea, frame) != by_gdal(frame.geometry, all_touched=True)):
        cell = box(col, row, col + 1, row + 1)
        assert line.distance(cell) < 1e-6
        assert not line.intersects(cell.buffer(-0.01))


def test_no_diagonal_step_slips_through_a_river(sea):
    river = layer([LineString([(0, 0), (40, 40)])])
    assert skerries.islands(sea, burn=[(river, 1)], connectivity=4).count == 1
    assert skerries.islands(sea, burn=[(river, 1)], invert=True, connectivity=8).count == 2


def test_burns_go_over_the_costs_in_their_order(sea, tmp_path):
    cost = geotiff(tmp_path / "cost.tif", np.full(SHAPE, 9))
    river = saved(layer([LineString([(25.5, 0), (25.5, 40)])]), tmp_path / "a=b.shp")
    road = saved(layer([LineString([(0, 3.5), (50, 3.5)])]), tmp_path / "road.gpkg")
    trip = ["travel", sea, "--cost", cost, "--from", "3,0", "--to", "3,49"]
    assert summary(*trip, "--burn", f"{river}=nan", "--burn", f"{road}=0.5")["cost"] == 49 * 30 * 0.5
    options = {"cost": cost, "start": (3, 0)}
    assert skerries.travel(sea, burn={road: 0.5, river: np.nan}, **options).values[3, 49] == np.inf
