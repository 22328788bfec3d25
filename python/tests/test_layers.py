"""Layers as the map, as places, and for `at`."""

import dask.array as da
import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import rasterio
from rasterio.features import rasterize
from shapely import Point, box

import skerries
from layers import SHAPE, by_gdal, layer, places, read_csv, saved
from skerries import SkerriesWarning
from support import assert_same, geotiff, noise, refusal, summary


@pytest.mark.parametrize(("as_geojson", "tolerance"), [(False, 1e-6), (True, 0.02)])
def test_linkage_mappers_cores_give_the_least_costs_of_grass(data, tmp_path, as_geojson, tolerance):
    folder, out = data / "connectivity/linkage-mapper", tmp_path / "bridges.csv"
    cores, cost = folder / "cores.shp", data / "cost/resistance.tif"
    if as_geojson:
        cores = saved(gpd.read_file(cores).to_crs(4326), tmp_path / "cores.geojson", RFC7946="YES")
    summary("bridges", cores, "--field", "core_id", "--cost", cost, "--within", "1e9", "-o", out)
    ours = {(row["from_id"], row["to_id"]): float(row["distance"]) for row in read_csv(out)}
    theirs = {(row["from"], row["to"]): float(row["cost"]) for row in read_csv(folder / "rcost.csv")}
    assert len(theirs) == 15
    assert ours == pytest.approx(theirs, rel=tolerance)


def test_a_small_polygon_gets_a_cell_and_one_that_cannot_is_named(sea):
    shapes = [box(1.1, 1.1, 1.2, 1.2), box(1.7, 1.7, 1.8, 1.8), box(5, 5, 7, 7)]
    with pytest.warns(SkerriesWarning, match=r'feature 2 \("b"\).*finer grid'):
        found = skerries.islands(layer(shapes, name=list("abc")), like=sea)
    assert (found.labels[1, 1], list(found.table["cells"])) == (1, [1, 4])


def test_overlapping_polygons_are_refused_unless_they_have_one_id(sea):
    frame = layer([box(1, 1, 5, 5), box(4, 4, 8, 8)], name=["a", "b"], code=[3, 3])
    with pytest.raises(ValueError, match=r'feature 2 \("b"\).*overlaps feature 1 \("a"\).*clip'):
        skerries.islands(frame, like=sea)
    assert list(skerries.islands(frame, like=sea, field="code").table["cells"]) == [31]


def test_a_point_off_the_map_or_swapped_is_named(sea, tmp_path):
    path = tmp_path / "sites.csv"
    for row, cure in (("15.5,36.14", "check its coordinates"), ("36.14,15.005", "swapped")):
        path.write_text(f"name,lon,lat\ngood,15.005,36.14\n\nbad,{row}\n")
        error = refusal("islands", sea, "--at", path)
        assert all(word in error for word in ("sites.csv", "line 4", '"bad"', cure)), error


def test_a_swapped_longitude_that_is_no_latitude_is_seen_too(tmp_path):
    map = geotiff(tmp_path / "hawaii.tif", np.zeros(SHAPE), "EPSG:32604", (3000, 0, 5e5, 0, -3000, 2.4e6))
    assert places(map, pd.DataFrame({"lon": [-158.5], "lat": [21.3]})) == [("1", 14, 17)]
    with pytest.raises(ValueError, match=r"feature 1.*swapped"):
        places(map, pd.DataFrame({"lat": [-158.5], "lon": [21.3]}))


def test_a_far_point_is_blamed_and_not_the_crs(sea):
    with pytest.raises(ValueError, match=r"feature 2.*off"):
        places(sea, pd.DataFrame({"lon": [15.005, 500100], "lat": [36.14, 3999900]}))


def test_a_name_is_the_chosen_field_or_a_usual_one_or_the_number(sea):
    frame = layer([Point(0.5, 0.5), Point(1.5, 0.5)], id=[10.0, None], Site=["s", "t"], town=["u", "v"])

    def names(frame, **options):
        return [place[0] for place in places(sea, frame, **options)]

    assert names(frame, name="town") == ["u", "v"]
    assert names(frame) == names(frame.set_index("Site")) == ["s", "t"]
    assert names(frame.drop(columns="Site")) == ["10", "2"]
    assert names(frame.get_coordinates().assign(id=frame.id)) == ["10", "2"]
    assert names(frame.geometry) == ["1", "2"]
    with pytest.raises(ValueError, match=r'no field "twon".*town'):
        names(frame, name="twon")


def test_names_reach_bridges_and_trips(sea, isles):
    bridge = skerries.bridges(isles, like=sea).table
    assert (list(bridge["from_name"]), list(bridge["to_name"])) == (["Ring"], ["Pår"])
    trip = skerries.travel(sea, start=isles, to=(39, 49))
    assert "Pår" in trip.summary.values()


def test_at_gives_the_rasters_value_in_the_order_of_the_layer(tmp_path):
    cells = noise((300, 700), 0.2)
    cells[0, 0] = False
    rows, cols = np.random.default_rng(1).integers(0, cells.shape, (5000, 2)).T
    at = pd.DataFrame({"row": rows, "col": cols})
    for found, raster in (
        (skerries.islands(cells, at=at), "labels"),
        (skerries.distance(cells, at=at), "values"),
        (skerries.travel(cells, start=(0, 0), at=at), "values"),
    ):
        assert list(found.table) == ["name", "row", "col", "value"]
        assert_same(found.table["value"], getattr(found, raster)[rows, cols])
    map = geotiff(tmp_path / "map.tif", [[5, 9, 7]], nodata=9)
    (tmp_path / "at.csv").write_text("row,col\n0,2\n0,1\n")
    summary("info", map, "--at", tmp_path / "at.csv", "-o", tmp_path / "out.csv")
    values = pd.read_csv(tmp_path / "out.csv")["value"]
    np.testing.assert_array_equal(values, [7, np.nan])


def test_at_takes_the_planes_of_a_volume_and_refuses_polygons(sea, isles):
    cells, at = noise((4, 5, 6)), pd.DataFrame({"plane": [3, 0], "row": [1, 4], "col": [2, 5]})
    found = skerries.distance(cells, at=at)
    assert_same(found.table["value"], found.values[at.plane, at.row, at.col])
    with pytest.raises(ValueError, match=r'feature 1 \("Ring"\).*not one point'):
        skerries.distance(sea, at=isles)


def test_each_feature_is_one_place(sea, isles):
    trip = skerries.travel(sea, start=isles, nearest=True)
    numbers = by_gdal(zip(isles.geometry, [1, 2, 3], strict=True))
    assert_same(trip.values == 0, numbers > 0)
    np.testing.assert_array_equal(trip.nearest[numbers > 0], numbers[numbers > 0])


def test_snap_moves_a_blocked_point_with_a_note(tmp_path):
    map = geotiff(tmp_path / "coast.tif", [[1, 1, 0, 0, 0]] * 3)
    port = layer([Point(0.5, 1.5)], name=["Port"])
    for snap in (None, "59m"):
        with pytest.raises(ValueError, match=r'"Port".*snap'):
            skerries.travel(map, start=port, to=(1, 4), snap=snap)
    with pytest.warns(SkerriesWarning, match=r'"Port".*moved.*60'):
        assert skerries.travel(map, start=port, to=(1, 4), snap="60m").cost == 60
    with pytest.warns(SkerriesWarning, match="moved"):
        assert list(skerries.travel(map, start=(1, 4), at=port, snap=60).table["value"]) == [60]


def test_points_lie_at_the_centres_of_their_own_grid():
    points = pd.DataFrame({"x": [0, 300, 150, 0], "y": [0, 300, 90, 30]})
    table = skerries.islands(points, resolution=30).table
    assert (list(table["x"]), list(table["y"])) == (list(points.x), list(points.y))


def test_a_layer_takes_its_grid_from_a_resolution(isles):
    found = skerries.islands(isles, resolution="10m")
    left, bottom, right, top = isles.total_bounds
    shape = int(np.ceil((top - bottom) / 10)), int(np.ceil((right - left) / 10))
    grid = rasterio.Affine(10, 0, left, 0, -10, top)
    assert found.labels.shape == shape
    assert_same(found.labels == 3, rasterize(isles.geometry[2:], shape, transform=grid) > 0)
    in_degrees = skerries.islands(isles.to_crs(4326), resolution="3m")
    np.testing.assert_allclose(in_degrees.table["area"], isles.area, rtol=0.02)
    with pytest.raises(ValueError, match=r"like.*resolution"):
        skerries.islands(isles)


@pytest.mark.parametrize("option", ["at", "burn", "crop", "like", "resolution"])
def test_dask_refuses_what_needs_the_map_in_memory(sea, isles, option):
    at = pd.DataFrame({"row": [0], "col": [0]})
    value = {"at": at, "burn": [(isles, 1)], "crop": (0, 0, 5, 5), "like": sea, "resolution": 2}[option]
    with pytest.raises(ValueError, match=rf"compute\(\).*{option}"):
        skerries.islands(da.zeros(SHAPE, chunks=20), **{option: value})


@pytest.mark.parametrize("option", ["field", "name", "layer", "variable"])
def test_an_option_with_nothing_to_apply_to_is_refused(sea, option):
    with pytest.raises(ValueError, match=f"leave out {option}"):
        skerries.islands(sea, **{option: "a"})
