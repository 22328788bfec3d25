"""Longitudes and latitudes against pyproj, and ESRI ASCII grids against GDAL."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyproj
import pytest
import rasterio
import rioxarray
from rasterio import Affine

import skerries

LAND = np.array([[1, 0, 0, 1], [0, 0, 0, 0], [0, 1, 0, 1]], dtype="uint8")
SHIFTED = "+ellps=intl +towgs84=-87,-98,-121"

# Each system, with a longitude and a latitude at which it is used.
CODED = [
    ("EPSG:32633", 16, 48),
    ("EPSG:32756", 151, -34),
    ("EPSG:5070", -82, 33),
    ("EPSG:3035", 23, 53),
    ("EPSG:5179", 127, 37),
    ("EPSG:2263", -74, 40.7),
    ("EPSG:2154", 2, 47),
    ("EPSG:27700", -3, 56),
    ("EPSG:2100", 23, 38),
    ("EPSG:3031", 100, -75),
    ("EPSG:3413", -40, 72),
    ("EPSG:3857", 25, 60),
    ("EPSG:3395", 25, 60),
    ("EPSG:6933", -60, -10),
    ("EPSG:4326", -60, -10),
    ("EPSG:4277", -3, 56),
    ("ESRI:54009", 120, 40),
]
SPELLED = [
    ("+proj=aea +lat_1=29 +lat_2=45 +lat_0=23 +lon_0=-96 +x_0=1000 +datum=NAD83 +units=us-ft", -82, 33),
    ("+proj=tmerc +lat_0=4 +lon_0=20 +k=0.9993 +x_0=5000 +y_0=-300 +ellps=GRS80", 22, 50),
    ("+proj=lcc +lat_1=40 +lat_2=50 +lat_0=44 +lon_0=3 +x_0=700 +y_0=90 +datum=WGS84", 8, 47),
    ("+proj=lcc +lat_1=46.8 +lat_0=46.8 +lon_0=1 +k_0=0.9998 +x_0=600000 +datum=WGS84", 8, 47),
    ("+proj=laea +lat_0=45 +lon_0=-100 +R=6370997", -82, 33),
    ("+proj=aeqd +lat_0=45 +lon_0=-100 +datum=WGS84", -82, 33),
    ("+proj=eqdc +lat_1=20 +lat_2=60 +lat_0=40 +lon_0=-96 +datum=WGS84", -82, 33),
    ("+proj=merc +lat_ts=20 +lon_0=150 +datum=WGS84", -170, 33),
    ("+proj=merc +k=0.9 +lon_0=3 +datum=WGS84", 20, 33),
    ("+proj=stere +lat_0=-90 +lat_ts=-70 +lon_0=3 +datum=WGS84", 50, -80),
    ("+proj=stere +lat_0=90 +k=0.99 +lon_0=3 +datum=WGS84", 50, 80),
    ("+proj=stere +lat_0=40 +k=0.99 +lon_0=3 +datum=WGS84", 10, 45),
    ("+proj=sterea +lat_0=40 +k=0.99 +lon_0=3 +datum=WGS84", 10, 45),
    ("+proj=poly +lon_0=-54 +x_0=5000 +datum=WGS84", -50, -10),
    ("+proj=sinu +R=6371007.181", 100, 45),
    ("+proj=cea +lat_ts=31 +datum=WGS84", 100, 45),
    ("+proj=eqc +lat_ts=31 +R=6371000", 100, 45),
    ("+proj=cass +lat_0=40 +lon_0=9 +datum=WGS84", 10, 45),
    ("+proj=mill +R_A +lon_0=9 +R=6371000", 100, 70),
    ("+proj=ortho +lat_0=40 +lon_0=9 +R=6371000", 10, 45),
]
# ESRI's dialect cannot hold these shifts.
WITH_SHIFTS = [
    (f"+proj=utm +zone=33 +south {SHIFTED}", 16, -20),
    (f"+proj=tmerc +lon_0=1 +pm=paris {SHIFTED},1,2,3,4", 4, 47),
    (f"+proj=longlat {SHIFTED}", 4, 47),
]
SYSTEMS = CODED + SPELLED + WITH_SHIFTS
# Neither GeoTIFF's keys nor OGC's first dialect can name this method.
EQUAL_EARTH = ("EPSG:8857", 100, 45)
IN_DIALECTS = {
    "WKT1_GDAL": SYSTEMS,
    "WKT1_ESRI": [*CODED, *SPELLED, EQUAL_EARTH],
    "WKT2_2019": [*SYSTEMS, EQUAL_EARTH],
}


def run(*arguments):
    command = [sys.executable, "-m", "skerries", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def write(path, crs, transform, values=LAND, **profile):
    rows, cols = values.shape
    profile |= {"height": rows, "width": cols, "count": 1, "dtype": values.dtype}
    with rasterio.open(path, "w", crs=crs, transform=transform, **profile) as file:
        file.write(values, 1)
    return path


def near(crs, lon, lat, row=0, col=0):
    """A transform that puts the point at this row and column."""
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    size = 0.01 if pyproj.CRS(crs).is_geographic else 1000
    return Affine(size, 0, x - col * size, 0, -size, y + row * size)


def islands(map):
    return skerries.islands(map, cell_size=1).table


def assert_agrees(table, crs):
    to_wgs84 = pyproj.Transformer.from_crs(crs, 4326, always_xy=True)
    for prefix in ["", "centroid_"]:
        expected = to_wgs84.transform(table[prefix + "x"], table[prefix + "y"])
        found = table[prefix + "lon"], table[prefix + "lat"]
        np.testing.assert_allclose(found, expected, rtol=0, atol=1e-7)


def assert_copy_agrees(path, copy, crs):
    assert run("info", path, "-o", copy).returncode == 0
    table = islands(copy)
    assert_agrees(table, crs)
    with rasterio.open(copy) as file:
        assert_agrees(table, file.crs.to_wkt(version="WKT2_2019"))


@pytest.mark.parametrize(("crs", "lon", "lat"), SYSTEMS)
def test_a_geotiff_agrees_with_pyproj_and_keeps_its_crs_as_an_ascii_grid(tmp_path, crs, lon, lat):
    path = write(tmp_path / "map.tif", crs, near(crs, lon, lat))
    assert_agrees(islands(path), crs)
    assert_copy_agrees(path, tmp_path / "copy.asc", crs)


@pytest.mark.parametrize(
    ("dialect", "crs", "lon", "lat"),
    [(dialect, *system) for dialect, systems in IN_DIALECTS.items() for system in systems],
)
def test_well_known_text_agrees_with_pyproj_and_survives_in_a_geotiff(tmp_path, dialect, crs, lon, lat):
    path = write(tmp_path / "map.asc", None, near(crs, lon, lat))
    path.with_suffix(".prj").write_text(pyproj.CRS(crs).to_wkt(dialect, pretty=True), encoding="utf-8")
    assert_agrees(islands(path), crs)
    assert_copy_agrees(path, tmp_path / "copy.tif", crs)


def test_a_data_array_brings_its_crs(tmp_path):
    crs, lon, lat = SPELLED[0]
    with rioxarray.open_rasterio(write(tmp_path / "map.tif", crs, near(crs, lon, lat))) as array:
        assert_agrees(islands(array.squeeze()), crs)


@pytest.mark.parametrize(
    "crs",
    [
        "EPSG:26716",
        "EPSG:4267",
        "EPSG:5513",
        "EPSG:6991",
        "+proj=utm +zone=33 +ellps=bessel",
        "+proj=igh +datum=WGS84",
        "+proj=sinu +R=3396190",
        'LOCAL_CS["site",UNIT["metre",1]]',
    ],
)
def test_what_cannot_be_converted_has_no_longitudes(tmp_path, crs):
    table = islands(write(tmp_path / "map.tif", crs, Affine(2, 0, 10, 0, -2, 50)))
    assert "x" in table
    assert "lon" not in table


@pytest.mark.parametrize("crs", ["ESRI:54009", "+proj=sinu +R=6371007.181"])
def test_the_corners_of_a_world_map_are_off_the_earth(tmp_path, crs):
    land = np.eye(3, dtype="uint8")
    table = islands(write(tmp_path / "map.tif", crs, Affine(16e6, 0, -24e6, 0, -7e6, 10.5e6), land))
    np.testing.assert_allclose([table["lon"], table["lat"]], [[np.nan, 0, np.nan]] * 2, atol=1e-9)


def test_grads_are_neither_degrees_nor_a_length(tmp_path):
    path = write(tmp_path / "map.tif", "EPSG:4807", Affine(0.1, 0, 1, 0, -0.1, 52))
    assert_agrees(islands(path), "EPSG:4807")
    assert "not degrees" in run("distance", path).stderr


@pytest.mark.parametrize(("crs", "lon", "lat"), [CODED[2], CODED[7], WITH_SHIFTS[2]])
def test_a_place_may_be_a_longitude_and_a_latitude(tmp_path, crs, lon, lat):
    path = write(tmp_path / "map.tif", crs, near(crs, lon, lat, row=1.5, col=2.5))
    start = skerries.forage(path, start=f"lonlat:{lon},{lat}").start
    assert (start.row, start.col) == (1, 2)
    assert (start.lon, start.lat) == pytest.approx((lon, lat), abs=1e-6)
    assert "off the map" in run("forage", path, "--start", f"lonlat:{lat},{lon}").stderr


def test_longitudes_wrap_on_a_map_from_0_to_360(tmp_path):
    path = write(tmp_path / "map.tif", "EPSG:4326", Affine(90, 0, 0, 0, -60, 90))
    for lon in [-130, 230]:
        start = skerries.forage(path, start=f"lonlat:{lon},10").start
        assert (start.row, start.col, start.x, start.lon, start.lat) == (1, 2, 225, -135, 0)
    assert "longitude first" in run("forage", path, "--start", "lonlat:10,130").stderr


def test_codes_of_every_kind_agree_with_pyproj_to_30_m_or_give_no_longitudes():
    known = pyproj.database.query_crs_info(pj_types=["PROJECTED_CRS", "GEOGRAPHIC_2D_CRS"])
    chosen = [info for info in known if info.auth_name in ("EPSG", "ESRI") and info.area_of_use][::37]
    chosen += [
        info for info in known if info.code in ("3303", "31282", "9377", "4267", "26716", "6991", "2046")
    ]
    placed = 0
    for info in chosen:
        code, (west, south, east, north) = f"{info.auth_name}:{info.code}", info.area_of_use.bounds
        lon, lat = west + (east - west) % 360.001 / 2, (south + north) / 2
        try:
            x, y = pyproj.Transformer.from_crs(4326, code, always_xy=True).transform(lon, lat, errcheck=True)
            found = skerries.islands(
                [[1]], crs=code, bounds=(x - 1e-3, y - 1e-3, x + 1e-3, y + 1e-3), cell_size=1
            ).largest
        except (pyproj.exceptions.ProjError, ValueError):
            continue  # It is on another planet, or newer than our tables.
        if found.get("lon") is not None:
            assert pyproj.Geod(ellps="WGS84").inv(lon, lat, found.lon, found.lat)[2] < 30, code
            placed += 1
    assert placed > 0.75 * len(chosen)


@pytest.mark.parametrize(
    ("crs", "lon", "lat"), [*SPELLED, *WITH_SHIFTS, ("+proj=robin +lon_0=10 +datum=WGS84", 0, 0)]
)
@pytest.mark.parametrize("name", ["map.tif", "map.asc"])
def test_a_proj_string_agrees_with_pyproj_and_reaches_gdal(tmp_path, name, crs, lon, lat):
    found = skerries.islands(
        LAND, crs=crs, bounds=rasterio.transform.array_bounds(3, 4, near(crs, lon, lat)), cell_size=1
    )
    assert_agrees(found.table, crs)
    found.save(tmp_path / name)
    with rasterio.open(tmp_path / name) as file:
        assert_agrees(found.table, file.crs.to_wkt(version="WKT2_2019"))


def test_a_crs_with_no_name_is_called_by_its_method(tmp_path):
    assert (
        "Transverse Mercator"
        in run("info", write(tmp_path / "map.tif", SPELLED[1][0], Affine.scale(30))).stdout
    )


@pytest.mark.parametrize("height", [30, 12.5])
@pytest.mark.parametrize("question", [["info"], ["islands"], ["bridges"], ["distance", "--max", "30"]])
def test_gdal_reads_an_ascii_grid_as_it_reads_the_geotiff(tmp_path, question, height):
    values = np.where([[0, 1, 0, 0], [0] * 4, [0] * 4], np.nan, LAND).astype("float32")
    path = write(tmp_path / "map.tif", "EPSG:5070", Affine(30, 0, 1e6, 0, -height, 2e6), values)
    assert run(*question, path, "-o", tmp_path / "out.asc", "-o", tmp_path / "out.tif").returncode == 0
    with rasterio.open(tmp_path / "out.asc") as grid, rasterio.open(tmp_path / "out.tif") as tiff:
        assert (grid.crs, grid.transform) == (tiff.crs, tiff.transform)
        assert grid.read(1, masked=True).tolist() == tiff.read(1, masked=True).tolist()
        assert grid.read_masks(1)[0, 1] == 0


@pytest.mark.parametrize(("first", "options"), [(np.inf, {"DATATYPE": "Float64"}), (3e9, {})])
def test_gdal_reads_floats_that_look_like_something_else(tmp_path, first, options):
    values = [[first, 1], [2, 3]]
    np.save(tmp_path / "map.npy", np.array(values, dtype="float32"))
    assert run("info", tmp_path / "map.npy", "-o", tmp_path / "out.asc").returncode == 0
    with rasterio.open(tmp_path / "out.asc", **options) as grid:
        assert grid.read(1).tolist() == values


@pytest.mark.parametrize("transform", [Affine(30, 0, 0, 0, 30, 5), Affine.rotation(30)])
def test_a_map_without_north_at_the_top_is_refused(tmp_path, transform):
    path = write(tmp_path / "map.tif", "EPSG:5070", transform)
    ran = run("islands", path, "-o", tmp_path / "out.asc")
    assert (ran.returncode, list(tmp_path.iterdir())) == (2, [path])
    assert "gdalwarp" in ran.stderr


def test_a_prj_file_never_replaces_an_input(tmp_path):
    path = write(tmp_path / "map.txt", "EPSG:5070", Affine(30, 0, 0, 0, -30, 5), driver="AAIGrid")
    prj, grid = tmp_path / "map.prj", tmp_path / "map.asc"
    before = prj.read_bytes()
    assert run("islands", path, "-o", grid).returncode == 0
    assert prj.read_bytes() == before

    np.save(tmp_path / "plain.npy", LAND)
    assert "map.prj would describe it wrongly" in run("info", tmp_path / "plain.npy", "-o", grid).stderr

    write(prj, "EPSG:5070", Affine(30, 0, 0, 0, -30, 5), driver="GTiff")
    assert "never replaced" in run("islands", prj, "-o", grid).stderr


@pytest.fixture
def data():
    return Path(os.environ.get("SKERRIES_TEST_DATA") or pytest.skip("needs SKERRIES_TEST_DATA"))


@pytest.mark.parametrize(
    "name",
    [f"landcover/{name}" for name in ["augusta-a", "augusta-b", "zion", "podlasie"]]
    + ["cost/cores", "geotiff/crs_custom_albers"],
)
def test_real_maps_agree_with_pyproj(data, name):
    with rasterio.open(data / f"{name}.tif") as file:
        assert_agrees(skerries.islands(file.name, by_class=True, cell_size=1).table, file.crs.to_wkt())


@pytest.mark.parametrize("name", ["landcover/two-patches.asc", "cost/circuitscape.asc"])
def test_real_ascii_grids_are_read_as_gdal_reads_them(data, tmp_path, name):
    assert run("info", data / name, "-o", tmp_path / "copy.tif").returncode == 0
    with rasterio.open(data / name, DATATYPE="Float64") as grid, rasterio.open(tmp_path / "copy.tif") as copy:
        assert grid.transform == copy.transform
        assert grid.read(1, masked=True).tolist() == copy.read(1, masked=True).tolist()
