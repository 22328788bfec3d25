"""DataArrays in, DataArrays out."""

import weakref

import numpy as np
import pyproj
import pytest
import rioxarray
import xarray as xr
from rasterio import Affine

import skerries
from support import assert_same, geotiff, noise

LAND = noise((6, 8), 0.2).astype(np.uint8)


@pytest.fixture
def map():
    """Cells 30 wide and 10 high."""
    coords = {"y": 4_000_055.0 - 10 * np.arange(6), "x": 500_015.0 + 30 * np.arange(8)}
    return xr.DataArray(LAND.copy(), coords, ("y", "x"))


def test_coordinates_give_the_cell_size_and_come_back(map):
    field = skerries.distance(map, nearest=True)
    assert_same(field.values.data, skerries.distance(LAND, cell_size=(30, 10)).values)
    assert field.unit == "map unit"
    assert (field.farthest.x, field.farthest.y) == (map.x[field.farthest.col], map.y[field.farthest.row])
    for raster in (field.values, field.nearest, skerries.islands(map).labels, skerries.bridges(map).values):
        assert raster.dims == map.dims and raster.coords.equals(map.coords)


@pytest.mark.parametrize("turn", [lambda map: map.T, lambda map: map[::-1], lambda map: map.chunk(3)])
def test_the_order_of_the_cells_does_not_matter(map, turn):
    field = skerries.distance(turn(map))
    xr.testing.assert_equal(field.values, turn(skerries.distance(map).values))
    assert field.values.sel(x=field.farthest.x, y=field.farthest.y) == field.values.max()


def test_with_no_coordinates_lengths_are_in_cells():
    field = skerries.distance(xr.DataArray(LAND))
    assert field.unit == "cell"
    assert_same(field.values.data, skerries.distance(LAND).values)


def test_a_map_with_no_cells(map):
    assert skerries.islands(map[:0]).labels.shape == (0, 8)


def test_rounded_coordinates_count_as_even(map):
    rounded = map.assign_coords(x=np.float32(1000 + 0.1 * np.arange(8)))
    assert skerries.islands(rounded).land_area == pytest.approx(LAND.sum(), rel=1e-3)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda map: map.isel(x=[0, 1, 3]), "'x' are not evenly spaced"),
        (lambda map: map.assign_coords(x=np.zeros(8)), "'x' are not evenly spaced"),
        (lambda map: map.assign_coords(x=list("abcdefgh")), "'x' are not numbers"),
        (lambda map: map.drop_vars("y"), "'y' has no coordinates"),
        (lambda map: map[:1], "'y' has one coordinate"),
    ],
)
def test_coordinates_that_give_no_size_need_cell_size(map, spoil, message):
    with pytest.raises(ValueError, match=f"{message}.*give cell_size"):
        skerries.islands(spoil(map))
    assert skerries.islands(spoil(map), cell_size=2).land_area == 4 * spoil(map).sum()


def test_a_stored_transform_is_used_only_where_it_still_holds(map):
    map = map.rio.write_crs(32633).rio.write_transform()
    assert skerries.islands(map[:1]).land_area == 300 * LAND[:1].sum()
    assert skerries.islands(map[::2, ::2]).land_area == 1200 * LAND[::2, ::2].sum()


def test_rioxarrays_crs_and_nodata_are_read_and_written(map, tmp_path):
    map[0, 0] = 255
    map = map.rio.write_crs(32633).rio.write_nodata(255)
    field = skerries.distance(map)
    assert field.unit == "m"
    assert np.argwhere(np.isnan(field.values.data)).tolist() == [[0, 0]]
    field.values.rio.to_raster(tmp_path / "theirs.tif")
    field.save(tmp_path / "ours.tif")
    for name in ("theirs.tif", "ours.tif"):
        with rioxarray.open_rasterio(tmp_path / name) as written:
            assert (written.rio.crs, written.rio.transform()) == (map.rio.crs, map.rio.transform())
            assert written.rio.nodata is not None


def test_feet_become_metres(map):
    area = skerries.islands(map.rio.write_crs(2263)).land_area
    assert area == pytest.approx(LAND.sum() * 300 * (1200 / 3937) ** 2)


@pytest.mark.parametrize("crs", [32633, "EPSG:32633", "+init=epsg:32633", "urn:ogc:def:crs:EPSG::32633"])
def test_a_crs_among_the_attributes(map, crs):
    assert skerries.islands(map.assign_attrs(crs=crs)).unit == "m"


@pytest.mark.parametrize(
    "mark",
    [
        lambda map: map.rename(x="lon", y="lat"),
        lambda map: map.rename(x="lon", y="lat").assign_attrs(crs="WGS 84"),
        lambda map: map.assign_attrs(crs="+proj=longlat +datum=WGS84"),
        lambda map: map.assign_coords(spatial_ref=((), 0, {"grid_mapping_name": "latitude_longitude"})),
    ],
)
def test_degrees_are_recognised(map, mark, tmp_path):
    map = mark(map.assign_coords(x=np.arange(8), y=-np.arange(6)))
    skerries.islands(map, cell_size=1).save(tmp_path / "ids.tif")
    with rioxarray.open_rasterio(tmp_path / "ids.tif") as written:
        assert written.rio.crs.is_geographic


@pytest.mark.parametrize("chunks", [None, 2])
@pytest.mark.parametrize(
    "attrs",
    [
        {"_FillValue": -1, "missing_value": 99},
        {"missing_value": np.array([99, -1])},
        {"valid_range": np.array([0, 50])},
        {"valid_range": "0, 50", "scale_factor": "1.0"},
        {"valid_min": 0, "_FillValue": 99},
        {"_Unsigned": "true", "_FillValue": np.int8(-1), "missing_value": 99},
    ],
)
def test_every_missing_value_is_nodata(attrs, chunks):
    row = xr.DataArray(np.array([[1, -1, 1, 99, 1, 0]], np.int8), attrs=attrs)
    row = row.chunk(chunks) if chunks else row
    row.encoding["dtype"] = row.dtype
    assert np.isnan(skerries.distance(row).values[0]).values.tolist() == [0, 1, 0, 1, 0, 0]
    assert skerries.islands(row, nodata=99).count == 2


def test_a_valid_range_of_whole_numbers_bounds_the_stored_values():
    attrs = {"scale_factor": 0.5, "add_offset": 1000, "valid_range": np.array([0, 10], np.int16)}
    packed = xr.DataArray(np.array([[10, 11, 0]], np.int16), attrs=attrs)
    with pytest.raises(ValueError, match="mask_and_scale"):
        skerries.islands(packed)
    assert skerries.islands(xr.decode_cf(packed.to_dataset(name="map"))["map"]).land_cells == 2


def test_a_valid_range_that_arithmetic_has_kept_hides_nothing_silently():
    kelvin = xr.DataArray([[300.0, 280, 300]], attrs={"valid_range": [150.0, 350.0]})
    with pytest.raises(ValueError, match="delete that attribute"):
        skerries.islands(kelvin.copy(data=kelvin.data - 273), land=">20")
    classes = xr.DataArray([[1, 0, 1]], attrs={"valid_range": [1, 17]})
    assert skerries.distance(classes).farthest.distance == 1
    with pytest.warns(skerries.SkerriesWarning, match="valid range"):
        assert skerries.islands(classes.copy(data=[[1, 20, 1]])).count == 2


def test_the_file_of_an_array_is_never_replaced(tmp_path):
    np.save(tmp_path / "map.npy", LAND)
    with rioxarray.open_rasterio(geotiff(tmp_path / "map.tif", LAND)) as array:
        for map, name in ((array, "map.tif"), (np.load(tmp_path / "map.npy", mmap_mode="r"), "map.npy")):
            with pytest.raises(ValueError, match="never replaced"):
                skerries.distance(map).save(tmp_path / name)


def test_a_mask_ignores_the_attributes_of_its_numbers(map):
    mask = (map > 0).assign_attrs(_FillValue=1, scale_factor=2)
    assert skerries.islands(mask).land_cells == LAND.sum()


LAEA = pyproj.CRS("+proj=laea +lat_0=41 +lon_0=15 +x_0=500000 +y_0=4000000 +datum=WGS84")


@pytest.mark.parametrize(
    "mark",
    [
        lambda map: map.assign_attrs(crs=LAEA),
        lambda map: map.assign_attrs(crs=LAEA.srs),
        lambda map: map.rio.write_crs(LAEA, grid_mapping_name="albers") + 0,
        lambda map: map.assign_coords(
            it=((), 0, {key: value for key, value in LAEA.to_cf().items() if key != "crs_wkt"})
        ),
        lambda map: map.rio.write_crs(LAEA).rio.write_transform().drop_vars(["x", "y"]),
        lambda map: map.rio.write_crs(LAEA).rename(x="easting", y="northing").T,
        lambda map: map.rio.write_crs(LAEA).assign_coords(
            {dim: (dim, map[dim].data / 1e3, {"units": "km"}) for dim in "xy"}
        ),
    ],
)
def test_every_way_to_name_a_crs_gives_the_same_places(map, mark):
    found = skerries.islands(mark(map))
    x, y = found.table["x"], found.table["y"]
    assert (found.unit, found.land_area) == ("m", pytest.approx(300 * LAND.sum()))
    assert (map.sel(x=xr.DataArray(x), y=xr.DataArray(y), method="nearest", tolerance=1e-3) == 1).all()
    expected = pyproj.Transformer.from_crs(LAEA, 4326, always_xy=True).transform(x, y)
    np.testing.assert_allclose((found.table["lon"], found.table["lat"]), expected, atol=1e-8)
    assert found.labels.rio.crs.to_dict()["proj"] == "laea"


def test_a_crs_that_is_not_known_is_refused(map):
    with pytest.raises(ValueError, match="'Atlantis', is not known"):
        skerries.islands(map.assign_attrs(crs="Atlantis"))
    assert skerries.islands(map.assign_attrs(crs="Atlantis"), crs="ESRI:54004").unit == "m"


def test_a_satellites_angles_become_metres():
    crs = pyproj.CRS("+proj=geos +h=35786023 +lon_0=-75 +sweep=x +ellps=GRS80")
    axes = [(dim, 1e-4 * np.arange(side), {"units": "rad"}) for dim, side in (("y", 2), ("x", 3))]
    disc = xr.DataArray([[1, 0, 1]] * 2, axes).assign_coords(goes=((), 0, crs.to_cf()))
    found = skerries.bridges(disc)
    assert (found.total, found.shortest.from_lon) == pytest.approx((2e-4 * 35_786_023, -75))


def test_a_rotated_pole_has_lengths_but_no_longitudes():
    pole = {"grid_north_pole_latitude": 39.25, "grid_north_pole_longitude": -162.0}
    map = xr.DataArray([[1, 0, 1], [0, 0, 0]], [("rlat", [0, -1]), ("rlon", [0, 1, 2])])
    found = skerries.bridges(
        map.assign_coords(pole=((), 0, {"grid_mapping_name": "rotated_latitude_longitude", **pole}))
    )
    assert found.total == pytest.approx(222_390.16) and "from_lon" not in found.table


@pytest.mark.parametrize(
    "coords",
    [
        {"x": ("x", [10, 11, 12], {"units": "degrees_E"}), "y": ("y", [0, -1], {"units": "degree_N"})},
        {"lon": ("x", [10, 11, 12]), "lat": ("y", [0, -1]), "x": [0, 1, 2]},
        {"lon": ("x", [179, -180, -179]), "lat": ("y", [0, -1])},
        {"lon": ("x", np.float32([10, 11.01, 12])), "lat": ("y", [0, -1])},
    ],
)
def test_longitudes_as_files_hold_them(coords):
    map = xr.DataArray([[1, 0, 1], [0, 0, 0]], coords, ("y", "x"))
    assert skerries.bridges(map).total == pytest.approx(222_390.16)


def test_a_slice_of_a_rotated_grid_lies_where_it_did(tmp_path):
    turned = Affine(24, 18, 5e5, 18, -24, 4e6)
    with rioxarray.open_rasterio(geotiff(tmp_path / "map.tif", np.eye(6), transform=turned)) as whole:
        table = skerries.islands(whole[0, 1::2, 3:]).table
    assert (table["x"][0], table["y"][0]) == pytest.approx((5e5 + 3.5 * 42, 4e6 - 3.5 * 6), abs=1e-6)


def test_costs_are_matched_by_the_names_of_their_dimensions():
    costs = xr.DataArray([[1, 1], [9, 9]], dims=("y", "x"))
    assert skerries.travel(costs * 0, cost=costs.T, start=(0, 0), to=(0, 1)).cost == 1


def test_bands_and_other_dimensions(map):
    assert skerries.islands(map.expand_dims("band").expand_dims("time")).labels.dims == ("y", "x")
    both = xr.concat([0 * map, map], "band")
    assert [skerries.islands(both, band=band).land_cells for band in (1, 2)] == [0, LAND.sum()]
    for band in (None, 0, 3):
        with pytest.raises(ValueError, match="bands 1 to 2"):
            skerries.islands(both, band=band)
    with pytest.raises(ValueError, match="'time' is no axis in space"):
        skerries.islands(both.rename(band="time"))


def test_a_result_lets_go_of_its_input(map):
    given = map.copy()
    found, cells = skerries.islands(given), weakref.ref(given.data)
    given["x"] = given.x + 1
    del given
    assert cells() is None
    assert found.labels.coords.equals(map.coords)


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize(
    "name", ["landcover/zion.tif", "cost/cores.tif", "geotiff/rotated.tif", "geotiff/nodata_3.4e38.tif"]
)
def test_a_real_file_reads_the_same_by_way_of_rioxarray(data, name, masked):
    with rioxarray.open_rasterio(data / name, masked=masked) as map:
        field, expected = (skerries.distance(source, land="3..42") for source in (map, data / name))
    assert (field.unit, field.farthest) == (expected.unit, pytest.approx(expected.farthest))
    np.testing.assert_allclose(field.values, expected.values, rtol=2e-7)


def test_degrees_are_measured_in_metres_whichever_comes_first():
    map = xr.DataArray([[1, 0, 0], [0, 0, 0]], {"lat": [60, 61], "lon": [10, 11, 12]}, ("lat", "lon"))
    assert skerries.distance(map).values[0, 1] == pytest.approx(55_597, abs=0.5)
    field = skerries.distance(map.T)
    xr.testing.assert_identical(field.values, skerries.distance(map).values.T)
    assert (field.rows, field.farthest.row, field.farthest.col, field.farthest.lon) == (3, 2, 1, 12)
    trip = skerries.travel(map.T, cost=np.ones((3, 2)), land_blocks=True, start=(1, 0), to="2,0")
    assert (trip.table["row"].tolist(), trip.cost) == ([1, 2], pytest.approx(55_597, abs=0.5))


def test_a_dataset_is_refused(map):
    with pytest.raises(TypeError, match="pick one"):
        skerries.islands(map.to_dataset(name="land").chunk())


def test_a_crs_that_was_left_in_the_dataset_is_warned_of(map):
    map.attrs["grid_mapping"] = "spatial_ref"
    with pytest.warns(skerries.SkerriesWarning, match="decode_coords"):
        skerries.distance(map)
    assert skerries.distance(map, cell_size=30).unit == "map unit"
