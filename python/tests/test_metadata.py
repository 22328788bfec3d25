"""What tags and the files beside a raster say of it, against what GDAL and tifffile wrote."""

import json

import numpy as np
import pytest
import rasterio
import tifffile
from PIL import Image
from rasterio.control import GroundControlPoint

from support import assert_same, command

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

CELLS = np.arange(12, dtype="u1").reshape(3, 4)
GRID = rasterio.Affine(20, 0, 3e5, 0, -10, 5e6)
UTM = "EPSG:25832"
GDAL_NODATA = 42113


@pytest.fixture
def path(tmp_path):
    return tmp_path / "map.tif"


def create(path, bands, **options):
    """A GeoTIFF that holds `bands`, and is still open."""
    count, height, width = np.shape(bands)
    file = rasterio.open(path, "w", "GTiff", width, height, count, dtype=bands[0].dtype, **options)
    file.write(np.array(bands))
    return file


def answer(*arguments):
    done = command(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def refusal(*arguments):
    done = command(*arguments)
    assert done.returncode == 2
    return done.stderr


def gdal_cells(path, band=1):
    """The values, with NaN for nodata."""
    with rasterio.open(path) as file:
        return file.read(band, masked=True).astype(float).filled(np.nan)


def cells(path, *flags):
    answer("info", path, "-o", copy := path.with_name("copy.tif"), *flags)
    return gdal_cells(copy)


def without(*values):
    return np.where(np.isin(CELLS, values), np.nan, CELLS)


def test_scale_and_offset_apply_to_maps_and_costs(path):
    with create(path, [np.array([[350, 60, -1]], "i2")], nodata=-1) as file:
        file.scales, file.offsets = [0.01], [-0.5]
    assert_same(cells(path), np.array([[3, 0.1, np.nan]]))
    np.save(sea := path.with_name("sea.npy"), np.zeros((1, 3)))
    assert answer("travel", sea, "--cost", path, "--from", "0,0", "--to", "0,1")["cost"] == pytest.approx(
        1.55
    )


@pytest.mark.parametrize("ending", ["tif", "png", "bmp"])
def test_the_files_beside_a_raster_rank_as_in_gdal(tmp_path, ending):
    path = tmp_path / f"map.{ending}"
    if ending == "tif":
        create(path, [CELLS], transform=GRID, crs=UTM, nodata=1).close()
    else:
        Image.fromarray(CELLS).save(path)
    path.with_suffix(".wld").write_text("2\n0\n0\n-2\n101\n199\n")
    (tmp_path / f"{path.name}.aux.xml").write_text(
        "<PAMDataset><SRS>EPSG:32611</SRS><GeoTransform>7, 5, 0, 9, 0, -5</GeoTransform>"
        '<PAMRasterBand band="1"><NoDataValue>6</NoDataValue></PAMRasterBand></PAMDataset>'
    )
    info = answer("info", path)
    with rasterio.open(path) as file:
        assert (info["transform"], info["crs"]) == (list(file.transform.to_gdal()), str(file.crs))
    assert_same(cells(path), without(6))
    assert_same(cells(path, "--nodata", 2), without(2))


@pytest.mark.parametrize("is_internal", [False, True])
def test_a_mask_hides_cells_from_inside_or_beside_the_file(path, is_internal):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=is_internal), create(path, [CELLS]) as file:
        file.write_mask(CELLS % 5 > 0)
    assert path.with_name("map.tif.msk").exists() != is_internal
    assert_same(cells(path), without(0, 5, 10))


@pytest.mark.parametrize("nodata", [None, 1])
def test_a_nodata_colour_needs_every_band(path, nodata):
    with create(path, [CELLS % 2, CELLS % 3, CELLS * 0], nodata=nodata) as file:
        file.update_tags(NODATA_VALUES="1 2 0")
    assert np.flatnonzero(np.isnan(gdal_cells(path))).tolist() == [5, 11]
    assert_same(cells(path, "--band", 1), gdal_cells(path))


@pytest.mark.parametrize(
    ("dtype", "tag", "fill"),
    [
        ("f4", "-3.40282e+38", np.finfo("f4").min),
        ("f4", "3.4e+038", np.finfo("f4").max),
        ("f4", "-99.9", -99.9),
        ("f4", "-1.#INF", -np.inf),
        ("f8", "1.#INF", np.inf),
        ("f8", "1.#QNAN", np.nan),
        ("f2", "-9999", -9999),
    ],
)
def test_nodata_however_it_is_spelled(path, dtype, tag, fill):
    tifffile.imwrite(path, np.array([[2, fill, 2]], dtype), extratags=[(GDAL_NODATA, "s", 0, tag)])
    assert answer("islands", path)["islands"] == 2


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("compression", [None, "zlib"])
def test_half_floats(path, order, compression):
    tifffile.imwrite(path, (CELLS / 8 - 1).astype("f2"), byteorder=order, compression=compression)
    assert_same(cells(path), CELLS / 8 - 1)


@pytest.mark.parametrize("dtype", ["u1", "i2", "u4", "f4", "f8"])
def test_big_endian_lerc(path, dtype):
    create(path, [CELLS.astype(dtype) * 21], compress="lerc", endianness="big").close()
    assert_same(cells(path), CELLS * 21.0)


@pytest.mark.parametrize("hidden", [[], [4]])
def test_webp_with_and_without_its_alpha_band(path, hidden):
    alpha = np.where(np.isin(CELLS, hidden), 0, 255).astype("u1")
    options = {"compress": "webp", "webp_lossless": True, "photometric": "rgb", "alpha": "yes"}
    create(path, [CELLS, CELLS, CELLS, alpha], **options).close()
    assert_same(cells(path), without(*hidden))


@pytest.mark.parametrize("bend", [0, 40])
def test_control_points_place_a_map_only_on_a_grid(path, bend):
    corners = [(row, col, 3e5 + 20 * col, 5e6 - 10 * row) for row in (0, 3) for col in (0, 4)]
    points = [GroundControlPoint(row, col, x + bend * (row * col > 0), y) for row, col, x, y in corners]
    create(path, [CELLS], gcps=points, crs=UTM).close()
    if bend:
        assert "control points" in refusal("info", path)
    else:
        info = answer("info", path)
        assert (info["transform"], info["crs"]) == (list(GRID.to_gdal()), UTM)


@pytest.mark.parametrize(
    "options",
    [
        {"metadata": None},
        {"truncate": True},
        {"imagej": True, "metadata": {"axes": "ZYX"}},
        {"imagej": True, "truncate": True, "metadata": {"axes": "TYX"}},
        {"ome": True, "metadata": {"axes": "ZYX"}},
    ],
)
def test_no_page_is_dropped(path, options):
    tifffile.imwrite(path, np.stack([CELLS, CELLS + 20]), photometric="minisblack", **options)
    if options.get("metadata") == {"axes": "TYX"}:
        assert "2 planes; choose one with --plane" in refusal("info", path)
    else:
        assert answer("info", path)["planes"] == 2
    assert_same(cells(path, "--plane", 1), CELLS + 20.0)


@pytest.mark.parametrize(("kind", "axes"), [("imagej", "ZCYX"), ("ome", "ZCYX"), ("ome", "CZYX")])
def test_channels_are_bands(path, kind, axes):
    stack = np.arange(48, dtype="u1").reshape(2, 2, 3, 4)
    tifffile.imwrite(path, stack, photometric="minisblack", metadata={"axes": axes}, **{kind: True})
    assert "--band" in refusal("islands", path, "--plane", 0)
    expected = stack[0, 1] if axes == "ZCYX" else stack[1, 0]
    assert_same(cells(path, "--plane", 0, "--band", 2), expected.astype(float))


def test_overviews_are_no_planes(path):
    with create(path, [CELLS]) as file:
        file.build_overviews([2])
    assert_same(cells(path), CELLS.astype(float))


@pytest.mark.parametrize(
    "options",
    [
        {"imagej": True, "resolution": (2, 8), "metadata": {"unit": "micron"}},
        {"ome": True, "metadata": {"PhysicalSizeX": 0.5, "PhysicalSizeY": 125, "PhysicalSizeYUnit": "nm"}},
    ],
)
def test_a_microscopes_pixel_size_is_passed_on(path, options):
    tifffile.imwrite(path, CELLS, **options)
    answer("info", path, "-o", copy := path.with_name("copy.tif"))
    with tifffile.TiffFile(copy) as file:
        assert (file.pages[0].resolution, file.imagej_metadata["unit"]) == ((2, 8), "um")


@pytest.mark.parametrize(("ids", "nodata"), [([2**24 + 1, 9], 9), ([2**31 + 1, 5], None)])
def test_gdal_reads_large_ids_back_from_an_esri_grid(path, ids, nodata):
    create(path, [np.array([ids], "u4")], nodata=nodata).close()
    answer("islands", path, "--ids", "-o", grid := path.with_name("ids.asc"))
    assert_same(gdal_cells(grid), gdal_cells(path))


def test_gdal_reads_whole_floats_back_from_an_esri_grid(path):
    create(path, [np.array([[2**33, -1]], "f4")], nodata=-1).close()
    answer("info", path, "-o", grid := path.with_name("copy.asc"))
    assert_same(gdal_cells(grid), np.array([[2**33, np.nan]]))
