"""Layers as the map, as places, for `at` and for `burn`, and GeoPackages out. GDAL is the judge."""

import csv
import json
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import dask.array as da
import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import rasterio
import shapely
from rasterio.features import rasterize
from shapely import LineString, Point, Polygon, box

import skerries
from skerries import SkerriesWarning
from support import assert_same, geotiff, noise, refusal, summary

CRS, SHAPE = "EPSG:32633", (40, 50)
GRID = rasterio.Affine(30, 0, 5e5, 0, -30, 4e6)
FORMATS = ["geojson", "geojsonl", "gpkg", "shp", "shp.zip"]
NAMES = ['Ål, "the" isle', "x'); DROP TABLE t; --", "=1+1", "007", "島\nbelow", "@a", "NA"]


def layer(shapes, crs=CRS, **fields):
    """Shapes in columns and rows, placed on the grid."""
    placed = gpd.GeoSeries(list(shapes)).affine_transform(GRID.to_shapely())
    return gpd.GeoDataFrame(fields, geometry=placed, crs=crs)


def saved(frame, path, **options):
    frame.to_file(path, **options)
    return path


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def burnt(sea, frame, value=1):
    return skerries.islands(sea, burn=[(frame, value)], ids=True).labels


def by_gdal(shapes, **options):
    return rasterize(shapes, SHAPE, transform=GRID, dtype="uint32", **options)


def places(sea, at, **options):
    table = skerries.islands(sea, at=at, **options).table
    return list(zip(table["name"], table["row"], table["col"], strict=True))


@pytest.fixture
def sea(tmp_path):
    return geotiff(tmp_path / "sea.tif", np.zeros(SHAPE))


@pytest.fixture
def isles():
    ring = box(2.2, 2.2, 14.7, 12.7).difference(box(5.2, 5.2, 9.7, 9.7))
    pair = box(20.2, 3.2, 24.7, 6.7).union(box(30.2, 30.2, 44.7, 33.7))
    shapes = [ring, pair, Point(10.1, 28.3).buffer(6)]
    return layer(shapes, name=["Ring", "Pår", "Disc"], code=[7, 30, 2], depth=[1.5, 2.0, 4.0])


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


@pytest.mark.parametrize("crs", [CRS, 4326, 3035])
@pytest.mark.parametrize("ending", [*FORMATS, None])
def test_every_format_gives_the_same_islands(sea, isles, tmp_path, ending, crs):
    given = isles.to_crs(crs)
    given = saved(given, tmp_path / f"isles.{ending}") if ending else given
    found = skerries.islands(given, like=sea, field="CODE")
    assert_same(found.labels, by_gdal(zip(isles.geometry, isles.code, strict=True)))
    assert list(found.table["name"]) == ["Disc", "Ring", "Pår"]


@pytest.mark.parametrize("ending", [*FORMATS, None])
def test_heights_and_multiple_parts_change_nothing(sea, tmp_path, ending):
    parts = [[(1.5, 1.2), (9.1, 4.4)], [(20.3, 20.1), (11.2, 30.8)]]
    for shape in (shapely.MultiLineString(parts), shapely.MultiPoint(parts[1]), box(1.1, 1.1, 5.2, 7.2)):
        flat = layer([shape])
        high = flat.set_geometry(flat.force_3d(5))
        high = saved(high, tmp_path / f"{shape.geom_type}.{ending}") if ending else high
        assert_same(burnt(sea, high), by_gdal(flat.geometry, all_touched=not shape.area))


def test_a_zip_as_a_mac_makes_it(sea, isles, tmp_path):
    saved(isles, tmp_path / "isles.shp")
    with zipfile.ZipFile(tmp_path / "study.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for part in tmp_path.glob("isles.*"):
            archive.write(part, f"My study/Isles{part.suffix.upper()}")
            archive.writestr(f"__MACOSX/My study/._{part.name}", b"\0\5\x16\7")
    assert list(skerries.islands(tmp_path / "study.zip", like=sea).table["name"]) == list(isles.name)


def test_one_of_several_layers_is_chosen_by_name(sea, isles, tmp_path):
    path = saved(isles, tmp_path / "study.gpkg", layer="all")
    saved(isles[:1], path, layer='the "first"')
    assert all(word in refusal("islands", path, "--like", sea) for word in ("all", "first", "--layer"))
    assert skerries.islands(path, like=sea, layer='the "first"').count == 1
    assert skerries.islands(f"{path}:all", like=sea).count == 3
    with pytest.raises(ValueError, match=r'no layer "al".*all'):
        skerries.islands(path, like=sea, layer="al")


@pytest.mark.parametrize("ending", ["gpkg", "shp.zip", "geojson", "tif"])
def test_a_part_that_a_file_lacks_is_refused(sea, isles, tmp_path, ending):
    path = sea if ending == "tif" else saved(isles, tmp_path / f"isles.{ending}")
    with pytest.raises(ValueError, match="roads"):
        skerries.islands(f"{path}:roads", like=sea)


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


@pytest.mark.parametrize("ending", [*FORMATS, None])
@pytest.mark.parametrize("nothing", [None, "empty"])
@pytest.mark.parametrize("shape", [Point(1.5, 1.5), box(1, 1, 3, 3)], ids=["point", "polygon"])
def test_an_empty_geometry_is_named(sea, tmp_path, ending, nothing, shape):
    if (ending, nothing, shape.area) == ("geojsonl", "empty", 0):
        pytest.skip("GDAL cannot write it")
    given = layer([shape, nothing and type(shape)()], name=["here", "lost"])
    given = saved(given, tmp_path / f"some.{ending}") if ending else given
    message = r'feature 2 \("lost"\).*empty.*remove it'
    with pytest.raises(ValueError, match=message):
        skerries.travel(sea, start=given)
    with pytest.warns(SkerriesWarning, match=message):
        assert skerries.islands(given, like=sea).count == 1
    with pytest.warns(SkerriesWarning, match=message):
        burnt(sea, given)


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


@pytest.mark.filterwarnings("ignore:'crs' was not provided")
@pytest.mark.parametrize("ending", ["shp", "gpkg", "geojson", None])
def test_a_layer_with_no_crs_is_refused_until_it_gets_one(sea, isles, tmp_path, ending):
    bare = isles.set_crs(None, allow_override=True)
    bare = saved(bare, tmp_path / f"bare.{ending}") if ending else bare
    with pytest.raises(ValueError, match=r"no CRS.*layer_crs"):
        skerries.islands(bare, like=sea)
    assert_same(skerries.islands(bare, like=sea, layer_crs=CRS).labels > 0, by_gdal(isles.geometry) > 0)


def test_a_shapefile_without_its_dbf_says_so(sea, isles, tmp_path):
    path = saved(isles, tmp_path / "isles.shp")
    path.with_suffix(".shx").unlink()
    assert skerries.islands(path, like=sea).count == 3
    path.with_suffix(".dbf").unlink()
    with pytest.warns(SkerriesWarning, match=r"isles\.shp.*\.dbf"):
        assert skerries.islands(path, like=sea).count == 3
    assert ".dbf" in refusal("islands", path, "--like", sea, "--field", "code")


@pytest.mark.filterwarnings("ignore::skerries.SkerriesWarning")
@pytest.mark.parametrize("ending", ["geojson", "gpkg", "shp", "shx", "dbf", "shp.zip"])
def test_a_file_that_was_cut_short_loses_no_feature_unseen(sea, isles, tmp_path, ending):
    path = saved(isles, tmp_path / f"isles.{ending if ending in FORMATS else 'shp'}")
    part = tmp_path / f"isles.{ending}"
    whole = part.read_bytes()
    for size in np.linspace(0, len(whole) - 3, 40, dtype=int):
        part.write_bytes(whole[:size])
        try:
            assert list(skerries.islands(path, like=sea).table["name"]) == list(isles.name), size
        except ValueError as error:
            assert "isles." in str(error)


@pytest.mark.parametrize(
    ("codec", "page", "name"),
    [
        ("cp1252", "1252", "Åland €"),
        ("cp1252", "ANSI 1252\r\n", "Åland"),
        ("latin1", "ISO-8859-1", "Åland"),
        ("latin1", "88591", "Åland"),
        ("latin1", None, "Åland"),
        ("cp1251", "windows-1251", "Валаам"),
        ("cp949", "CP949", "제주"),
        ("cp932", "SJIS", "佐渡"),
        ("gbk", "GBK", "海南"),
        ("utf-8", "utf8\n", "Åland"),
    ],
)
def test_a_dbf_is_read_in_its_code_page(sea, tmp_path, codec, page, name):
    path, raw = saved(layer([Point(1.5, 2.5)], name=["?" * 20]), tmp_path / "site.shp"), name.encode(codec)
    table = bytearray(path.with_suffix(".dbf").read_bytes().replace(b"?" * 20, raw.ljust(20)))
    table[29] = 0 if page else 0x57
    path.with_suffix(".dbf").write_bytes(table)
    path.with_suffix(".cpg").write_text(page) if page else path.with_suffix(".cpg").unlink()
    assert places(sea, path) == [(name, 2, 1)]


CLEAN = "name,lon,lat\nÅl,15.005,36.14\nB,15.0125,36.135\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.mark.parametrize(
    "content",
    [
        SEMICOLONS.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace(",", " , ").replace("\n", ",,\n").encode(),
        CLEAN.replace("name,lon,lat", "SITE,Longitude (°),LATITUDE").encode(),
        ("Sites, 2024,\n,,\n" + CLEAN.replace("\n", "\n,,\n\n")).encode(),
        ("sep=;\n" + SEMICOLONS).encode("utf-8-sig"),
        'lat,"Long",name\n"36,14","15,005","Ål"\n"36,135","15,0125",B'.encode(),
        'name, lon, lat\n"Ål", "15.005", "36.14"\n"B", "15.0125", "36.135"'.encode(),
        "ID;X;Y\nÅl;500\u00a0449,8;3999477,1\nB;501124,7;3998922,6\n".encode(),
        "name,Row,Col\nÅl,17,14\nB,35.0,37\n".encode(),
    ],
    ids=lambda content: ascii(content[:18]),
)
def test_a_spreadsheets_csv_gives_the_clean_files_places(sea, tmp_path, content):
    (path := tmp_path / "sites.csv").write_bytes(CLEAN.encode())
    expected = places(sea, path)
    path.write_bytes(content)
    assert places(sea, path) == expected == [("Ål", 17, 14), ("B", 35, 37)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.encode("cp1252"), r"line 2.*not in UTF-8.*CSV UTF-8"),
        (b"name,lon,lat\na,15,005,36,14\n", r"line 2.*5 fields"),
        (b"name,lon,lat\na,15.005,\n", r'line 2.*"lat" is missing'),
        (b"name,lon,lat\na,15.005E,36.14N\n", r"line 2.*not a number"),
        (b'lon,lat,name\n15.005,36.14,"a\n15.005,36.14,b\n', r"line 2.*quote"),
        (b'lon,lat,name\n15.005,36.14,"a\n15.005,36.14,b\n15.005,36.14,"c"\n', r"line 2.*quote"),
        (b"name;x;y\na;500.449;3999477\n", r"line 2.*thousands"),
        (b"name,east,north\na,1,2\n", r"lon and lat"),
        (b"name,lon,lat\n", r"no features"),
        (b"row,col\n1.5,2\n", r"line 2.*whole"),
        (b"row,col\n40,2\n", r"line 2.*off"),
        (b"row,col\n4,50\n", r"line 2.*off"),
    ],
)
def test_a_faulty_csv_is_refused_with_its_line(sea, tmp_path, content, message):
    (path := tmp_path / "sites.csv").write_bytes(content)
    with pytest.raises(ValueError, match=rf"sites\.csv.*{message}"):
        places(sea, path)


@pytest.mark.parametrize("ending", ["geojson", "gpkg", "shp", "frame", "plain frame"])
def test_names_stay_text(sea, tmp_path, ending):
    given = layer([Point(index + 0.5, 0.5) for index in range(len(NAMES))], name=NAMES)
    if ending == "plain frame":
        given = given.get_coordinates().assign(name=NAMES)
    elif ending != "frame":
        given = saved(given, tmp_path / f"sites.{ending}")
    found = skerries.islands(sea, at=given)
    assert list(found.table["name"]) == NAMES
    for out in ("out.csv", "out.geojson", "out.gpkg"):
        found.save(tmp_path / out)
    guarded = [f"'{name}" if name[0] in "=@" else name for name in NAMES]
    assert [row["name"] for row in read_csv(tmp_path / "out.csv")] == guarded
    features = json.loads((tmp_path / "out.geojson").read_bytes())["features"]
    assert [feature["properties"]["name"] for feature in features] == NAMES
    assert list(gpd.read_file(tmp_path / "out.gpkg")["name"]) == NAMES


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


@pytest.mark.parametrize("crs", [CRS, "EPSG:4326", "+proj=laea +lat_0=50 +lon_0=12 +ellps=GRS80", None])
def test_gdal_opens_our_geopackage(tmp_path, crs):
    grid = (0.01, 0, 15, 0, -0.01, 36) if crs == "EPSG:4326" else GRID
    cells, out = noise(SHAPE, 0.5), tmp_path / "2 isles.gpkg"
    map = geotiff(tmp_path / "map.tif", cells, crs, grid)
    for found in (skerries.bridges(map, kind="network"), skerries.islands(map, connectivity=8)):
        found.save(out)
        frame = gpd.read_file(out)
        assert frame.is_valid.all()
        assert frame.crs.equals(crs, ignore_axis_order=True) if crs else not frame.crs.is_geographic
        for name, column in found.table.items():
            np.testing.assert_array_equal(frame[name], column)
    shapes = zip(frame.geometry, frame.id, strict=True)
    assert_same(rasterize(shapes, SHAPE, transform=rasterio.Affine(*grid[:6]), dtype="uint32"), found.labels)
    assert_same(skerries.islands(out, like=map, field="id").labels, found.labels)
    with closing(sqlite3.connect(out)) as database:
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
    if shutil.which("ogrinfo"):
        ran = subprocess.run(["ogrinfo", "-so", "-al", out], capture_output=True, text=True, check=True)
        assert (f"Feature Count: {found.count}\n" in ran.stdout, ran.stderr) == (True, "")


def test_no_output_replaces_a_layer_that_was_read(sea, isles, tmp_path):
    path = saved(isles, tmp_path / "isles.gpkg")
    before = path.read_bytes()
    for arguments in ([path, "--like", sea], [sea, "--burn", f"{path}=1"], [f"{path}:isles", "--like", sea]):
        refusal("islands", *arguments, "-o", path)
    assert path.read_bytes() == before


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
