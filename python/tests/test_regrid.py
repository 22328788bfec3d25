"""`crop`, `resample`, `like` and `resolution`, against slices and GDAL's warper."""

import geopandas as gpd
import numpy as np
import pytest
import rasterio
import rioxarray
from rasterio import Affine
from rasterio.warp import Resampling, reproject
from shapely import box

import skerries
from support import assert_same, geotiff, noise, refusal, summary

CRS, GRID = "EPSG:32633", Affine(30, 0, 5e5, 0, -30, 4e6)
SHAPE = (24, 31)


def bounds(rows, cols, grid=GRID):
    (left, top), (right, bottom) = grid @ (cols[0], rows[0]), grid @ (cols[1], rows[1])
    return left, bottom, right, top


def resampled(tmp_path, values, method, crs=CRS, grid=GRID, column="mean"):
    """Each cell is an island, so that its measure is its value."""
    ids = np.arange(1, np.prod(SHAPE) + 1).reshape(SHAPE)
    map = geotiff(tmp_path / "map.tif", ids, crs, grid, "uint16")
    found = skerries.islands(map, ids=True, measure=values, resample=method)
    return found.table[column].reshape(SHAPE)


def by_gdal(path, method, crs=CRS, grid=GRID, shape=SHAPE):
    out = np.full(shape, np.nan)
    with rasterio.open(path) as file:
        options = {"dst_transform": grid, "dst_crs": crs, "dst_nodata": np.nan, "tolerance": 0}
        reproject(rasterio.band(file, 1), out, resampling=Resampling[method], **options)
    return out


@pytest.mark.parametrize("method", ["nearest", "bilinear", "min", "max"])
@pytest.mark.parametrize("size", [(10, 10), (13, 17), (30, 30), (90, 90), (71, 47), (11, 70)], ids=str)
@pytest.mark.parametrize("offset", [0, 7.3])
@pytest.mark.parametrize("gaps", [0, 0.1])
def test_resampling_equals_gdals(tmp_path, method, size, offset, gaps):
    shape = (1200 // size[1], 1400 // size[0])
    values = np.where(noise(shape, gaps), -1, np.random.default_rng(1).uniform(1, 100, shape))
    grid = Affine(size[0], 0, 5e5 - 180 - offset, 0, -size[1], 4e6 + 180 + offset)
    path = geotiff(tmp_path / "values.tif", values, CRS, grid, "float64", nodata=-1)
    np.testing.assert_allclose(resampled(tmp_path, path, method), by_gdal(path, method), rtol=1e-6)


def test_resampling_from_another_crs(tmp_path):
    values = np.random.default_rng(2).integers(1, 200, (60, 60))
    path = geotiff(tmp_path / "values.tif", values, "EPSG:4326", (4e-4, 0, 14.995, 0, -4e-4, 36.15))
    assert_same(resampled(tmp_path, path, "nearest"), by_gdal(path, "nearest"))


def test_resampling_over_the_antimeridian(tmp_path):
    values = np.random.default_rng(3).integers(1, 200, (180, 360))
    path = geotiff(tmp_path / "world.tif", values, "EPSG:4326", (1, 0, -180, 0, -1, 90))
    ours = resampled(tmp_path, path, "max", "EPSG:4326", (1, 0, 170, 0, -1, 10))
    np.testing.assert_array_equal(ours, np.roll(values, 10, axis=1)[80:104, :31])


def test_another_grid_is_refused_without_resample(tmp_path):
    map = geotiff(tmp_path / "map.tif", np.zeros(SHAPE))
    cost = geotiff(tmp_path / "cost.tif", np.full((12, 16), 2), CRS, GRID @ Affine.scale(2))
    trip = ["travel", map, "--cost", cost, "--from", "0,0", "--to", "0,10"]
    assert all(word in refusal(*trip) for word in ("cost.tif", "--resample"))
    assert summary(*trip, "--resample", "bilinear")["cost"] == 600


def test_values_that_miss_the_map_are_not_passed_over(tmp_path):
    half = geotiff(tmp_path / "half.tif", np.ones((12, 31)))
    with pytest.warns(skerries.SkerriesWarning, match=r"half\.tif.*only a part"):
        assert np.isnan(resampled(tmp_path, half, "nearest")).sum() == 12 * 31
    far = geotiff(tmp_path / "far.tif", np.ones(SHAPE), "EPSG:32634")
    with pytest.raises(ValueError, match=r"far\.tif.*does not overlap"):
        resampled(tmp_path, far, "nearest")


def test_like_and_resolution_take_the_nearest_class(tmp_path):
    map = geotiff(tmp_path / "map.tif", np.random.default_rng(4).integers(1, 9, (90, 120)))
    grid = GRID @ Affine.scale(3)
    model = geotiff(tmp_path / "model.tif", np.zeros((30, 40)), CRS, grid)
    for options in ({"like": model}, {"resolution": "90m"}, {"resolution": 90}):
        found = skerries.islands(map, ids=True, **options)
        np.testing.assert_array_equal(found.labels, by_gdal(map, "nearest", CRS, grid, (30, 40)))
        assert found.table["area"].sum() == 90 * 120 * 900


@pytest.mark.parametrize("ending", ["tif", "asc", "npy"])
def test_crop_takes_the_cells_whose_centres_are_in_the_box(tmp_path, ending):
    cells = np.random.default_rng(5).integers(1, 99, (300, 200))
    path, options = tmp_path / f"map.{ending}", {"ids": True}
    if ending == "npy":
        np.save(path, cells)
        options["bounds"] = bounds((0, 300), (0, 200))
    else:
        geotiff(path, cells)
    for rows, cols, part in (
        ((10.4, 280.6), (3.6, 77.4), np.s_[10:281, 4:77]),
        ((-50, 1), (190, 900), np.s_[:1, 190:]),
    ):
        found = skerries.islands(path, crop=bounds(rows, cols), **options)
        np.testing.assert_array_equal(found.labels, cells[part])
    with pytest.raises(ValueError, match=r"no cell lies in the box.*500000"):
        skerries.islands(path, crop=(15, 36, 16, 37), **options)


def test_crop_applies_to_the_costs_the_places_and_the_output(tmp_path):
    costs = np.random.default_rng(6).integers(1, 9, SHAPE)
    map, cost = geotiff(tmp_path / "map.tif", np.zeros(SHAPE)), geotiff(tmp_path / "cost.tif", costs)
    corner = GRID @ Affine.translation(7, 5)
    part = geotiff(tmp_path / "part.tif", costs[5:20, 7:30], CRS, corner)
    expected = skerries.travel(np.zeros((15, 23)), cost=part, start=(1, 2)).values
    for given, start in ((cost, (1, 2)), (part, "xy:{},{}".format(*GRID @ (9.5, 6.5))), (costs, (1, 2))):
        trip = skerries.travel(map, cost=given, start=start, crop=bounds((5, 20), (7, 30)))
        assert_same(trip.values, expected)
    trip.save(tmp_path / "out.tif")
    with rasterio.open(tmp_path / "out.tif") as file:
        assert (file.transform, file.crs) == (corner, CRS)


@pytest.mark.parametrize("left", [170, -190])
def test_crop_runs_over_the_seam_of_a_globe(tmp_path, left):
    cells = np.random.default_rng(7).integers(1, 99, (180, 360))
    path = geotiff(tmp_path / "world.tif", cells, "EPSG:4326", (1, 0, -180, 0, -1, 90))
    found = skerries.islands(path, ids=True, crop=(left, 0, left + 30, 10))
    np.testing.assert_array_equal(found.labels, np.roll(cells, 10, axis=1)[80:90, :30])


def test_crop_reads_only_the_tiles_that_it_needs(tmp_path):
    cells, tiles = noise((256, 256)), {"tiled": True, "blockxsize": 64, "blockysize": 64}
    path = geotiff(tmp_path / "map.tif", cells, compress="deflate", **tiles)
    content = bytearray(path.read_bytes())
    with rasterio.open(path) as file:
        for row, col in set(np.ndindex(4, 4)) - {(1, 1), (1, 2)}:
            start = int(file.get_tag_item(f"BLOCK_OFFSET_{col}_{row}", "TIFF", 1))
            content[start : start + 40] = b"\xff" * 40
    path.write_bytes(content)
    with pytest.raises(ValueError, match=r"map\.tif"):
        skerries.islands(path)
    found = skerries.islands(path, crop=bounds((64, 128), (70, 192)))
    assert_same(found.labels, skerries.islands(cells[64:128, 70:192]).labels)


@pytest.mark.parametrize("turn", ["as read", "south first", "x first"])
@pytest.mark.parametrize("crs", [CRS, "EPSG:4326"])
def test_a_data_array_comes_back_on_its_new_grid(tmp_path, turn, crs):
    grid = GRID if crs == CRS else Affine(0.25, 0, 15, 0, -0.25, 36)
    path = geotiff(tmp_path / "map.tif", np.random.default_rng(8).integers(1, 99, SHAPE), crs, grid)
    with rioxarray.open_rasterio(path) as file:
        upright = file.squeeze("band", drop=True).load()
    map = {"as read": upright, "south first": upright[::-1], "x first": upright.T}[turn]
    part = upright[5:20, 7:30]
    for options in ({"crop": bounds((5, 20), (7, 30), grid)}, {"like": part}, {"like": part.T}):
        if turn == "x first":
            with pytest.raises(ValueError, match="transpose it"):
                skerries.islands(map, ids=True, **options)
            continue
        labels = skerries.islands(map, ids=True, **options).labels
        assert labels.rio.crs == crs
        labels = labels.transpose("y", "x").sortby("y", ascending=False)
        np.testing.assert_array_equal(labels, part)
        np.testing.assert_allclose([*labels.x, *labels.y], [*part.x, *part.y], rtol=1e-12)
    map = upright if turn == "x first" else map
    plot = gpd.GeoSeries([box(*bounds((5, 20), (7, 30), grid))], crs=crs)
    for found in (skerries.islands(map, burn=(plot, 100), land=100), skerries.islands(plot, like=map)):
        assert found.labels.sum() == found.labels.sel(x=part.x, y=part.y).sum() == part.size


def test_a_resolution_that_does_not_divide_the_map_adds_no_nodata(tmp_path):
    map = geotiff(tmp_path / "map.tif", np.eye(10, 11))
    values = skerries.distance(map, resolution=120).values
    assert (values.shape, np.isnan(values).sum()) == ((2, 3), 0)


@pytest.mark.parametrize("method", ["bilinear", "min", "max"])
def test_classes_are_only_resampled_by_the_nearest(tmp_path, method):
    map = geotiff(tmp_path / "map.tif", np.ones((4, 4)))
    with pytest.raises(ValueError, match=r'classes.*resample="nearest"'):
        skerries.travel(map, start=(0, 0), cost=map, cost_table={1: 2}, resolution=60, resample=method)


@pytest.mark.parametrize("method", ["nearest", "bilinear", "min", "max"])
@pytest.mark.parametrize("size", [(10, 10), (13, 17), (90, 90), (11, 70)], ids=str)
def test_a_sum_takes_each_cell_by_the_share_that_is_covered(tmp_path, method, size):
    shape = (1200 // size[1], 1400 // size[0])
    people = np.random.default_rng(1).integers(0, 100, shape)
    grid = Affine(size[0], 0, 5e5 - 187, 0, -size[1], 4e6 + 187)
    path = geotiff(tmp_path / "people.tif", people, CRS, grid, nodata=7)
    by_metre = np.kron(np.where(people == 7, 0, people), np.ones(size[::-1])) / np.prod(size)
    expected = by_metre[187 : 187 + 24 * 30, 187 : 187 + 31 * 30].reshape(24, 30, 31, 30).sum(axis=(1, 3))
    np.testing.assert_allclose(resampled(tmp_path, path, method, column="sum"), expected, atol=1e-6)


@pytest.mark.filterwarnings("ignore:.*only a part")
@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        (("EPSG:4326", (1e-4, 0, 15.001, 0, -5e-5, 36.143)), (CRS, GRID)),
        ((CRS, (8, 3, 500100, 3, -8, 3999700)), (CRS, GRID)),
        (("EPSG:4326", (10, 0, -180, 0, -5, 45)), ("EPSG:4326", (360 / 31, 0, 7, 0, -5, 61))),
    ],
    ids=["reprojected", "rotated", "over the seam"],
)
def test_resampling_keeps_the_total(tmp_path, theirs, ours):
    people = np.random.default_rng(2).integers(1, 200, (18, 36))
    path = geotiff(tmp_path / "people.tif", people, *theirs)
    assert resampled(tmp_path, path, "nearest", *ours, column="sum").sum() == pytest.approx(people.sum())


GLOBE = ("EPSG:4326", (360 / 31, 0, -180, 0, -7.5, 90))
TURNED_GLOBE = ("EPSG:4326", (360 / 31, 0, 7, 0, -7.5, 90))


@pytest.mark.filterwarnings("ignore::skerries.SkerriesWarning")
@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ((CRS, (1e4, 0, 3e5, 0, -1e4, 4e6)), GLOBE),
        (("EPSG:3857", (20037508.34 / 18, 0, -20037508.34, 0, -1e6, 9e6)), GLOBE),
        (("EPSG:3857", (20037508.34 / 18, 0, -20037508.34, 0, -1e6, 9e6)), TURNED_GLOBE),
        (("EPSG:6933", (17367530.44 / 18, 0, -17367530.44, 0, -5e5, 4e6)), TURNED_GLOBE),
        (("ESRI:54009", (5e5, 0, -9e6, 0, -5e5, 4e6)), GLOBE),
        (("EPSG:4326", (10, 0, -180, 0, -0.5, 90)), ("EPSG:3413", (1e5, 0, -153e4, 0, -1e5, 122e4))),
    ],
    ids=["UTM", "Mercator", "Mercator cut", "equal-area cut", "Mollweide", "pole"],
)
def test_cells_on_a_cut_or_a_pole_keep_the_total(tmp_path, theirs, ours):
    path = geotiff(tmp_path / "people.tif", np.ones((18, 36)), *theirs)
    assert resampled(tmp_path, path, "max", *ours, column="sum").sum() == pytest.approx(18 * 36, rel=2e-3)


def test_a_raster_that_shares_only_a_corner_is_summed(tmp_path):
    map = geotiff(tmp_path / "map.tif", np.ones((4, 4)), CRS, GRID @ Affine.scale(10))
    people = geotiff(tmp_path / "people.tif", np.ones((9, 9)), CRS, GRID @ Affine.translation(38, 38))
    with pytest.warns(skerries.SkerriesWarning, match="only a part"):
        assert skerries.islands(map, measure=people, resample="max").table["sum"] == [4]


@pytest.mark.parametrize(("question", "own"), [("distance", {}), ("travel", {"start": "land"})])
def test_zones_keep_the_total_on_a_coarser_grid(tmp_path, question, own):
    map = geotiff(tmp_path / "map.tif", np.eye(4)[[0, 0, 3, 3]][:, [0, 0, 3, 3]])
    people = geotiff(tmp_path / "people.tif", np.arange(16).reshape(4, 4))
    options = {"zones": True, "measure": people, "resolution": 60, "resample": "nearest"}
    assert getattr(skerries, question)(map, **options, **own).table["sum"].sum() == 120
