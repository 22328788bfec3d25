"""Files that GDAL and NumPy wrote are read as they read them, and they read ours."""

import json

import numpy as np
import pytest
import rasterio

import skerries
from support import assert_same, command

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

SHAPE = (70, 300)
PLACE = {"transform": rasterio.Affine(30, 0, 1e6, 0, -30, 2e6), "crs": "EPSG:5070"}
TYPES = ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f4", "f8"]


def samples(dtype):
    """Values that use every byte of the type."""
    random, dtype = np.random.default_rng(0), np.dtype(dtype)
    if dtype.kind == "f":
        return random.normal(0, 100, SHAPE).astype(dtype)
    values = random.integers(0, 256, (SHAPE[0], SHAPE[1] * dtype.itemsize), "u1")
    return values > 99 if dtype.kind == "b" else values.view(dtype)


def write(path, values, mask=None, **options):
    profile = {"height": values.shape[0], "width": values.shape[1], "count": 1, "dtype": values.dtype}
    with rasterio.open(path, "w", **profile, **PLACE, **options) as file:
        file.write(values, 1)
        if mask is not None:
            file.write_mask(mask)
    return path


def copy(path, target, *flags):
    """Has the command copy a map, and returns what it says of it."""
    done = command("info", path, "--json", "-o", target, *flags)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def read(path, band=1):
    with rasterio.open(path) as file:
        values = file.read(band, masked=True)
    return np.ma.masked_where(np.isnan(values.data), values)


def assert_same_cells(ours, theirs, name=""):
    np.testing.assert_array_equal(np.ma.getmaskarray(ours), np.ma.getmaskarray(theirs), name)
    np.testing.assert_array_equal(ours.compressed(), theirs.compressed(), name)


def assert_read_as_rasterio_does(path, folder):
    with rasterio.open(path) as file:
        for band in file.indexes:
            info = copy(path, folder / "copy.tif", "--band", band)
            assert_same_cells(read(folder / "copy.tif"), read(path, band), path.name)
        assert info["dtype"] == file.dtypes[0], path.name
        nodata = [
            None if it is None else np.array(float(it), info["dtype"]) for it in (info["nodata"], file.nodata)
        ]
        np.testing.assert_equal(*nodata, path.name)
        assert info["transform"] == pytest.approx(file.transform.to_gdal(), rel=1e-14), path.name
        with rasterio.open(folder / "copy.tif") as copied:
            assert copied.transform.almost_equals(file.transform) and copied.crs == file.crs, path.name


def test_other_peoples_geotiffs(data, tmp_path):
    paths = sorted((data / "geotiff").glob("*.tif"))
    assert paths
    for path in paths:
        if "LZMA" in path.name or "FAX3" in path.name:
            done = command("info", path)
            assert done.returncode == 2 and "gdal_translate" in done.stderr
        else:
            assert_read_as_rasterio_does(path, tmp_path)


@pytest.mark.parametrize("tiled", [False, True])
@pytest.mark.parametrize(
    ("dtype", "options"),
    [
        ("u1", {"compress": "lzw"}),
        ("i2", {"compress": "lzw", "predictor": 2, "nodata": 0}),
        ("f4", {"compress": "zstd", "predictor": 3, "endianness": "big"}),
        ("u2", {"compress": "zstd", "sparse_ok": True, "nodata": 0}),
        ("f8", {"sparse_ok": True}),
        ("u1", {"compress": "deflate", "mask": samples(bool)}),
    ],
)
def test_compressed_sparse_and_masked_geotiffs(tmp_path, dtype, options, tiled):
    values = samples(dtype)
    values[16:48] = 0
    path = write(tmp_path / "map.tif", values, tiled=tiled, blockxsize=32, blockysize=16, **options)
    assert_read_as_rasterio_does(path, tmp_path)


@pytest.mark.parametrize("dtype", [*TYPES, "f2", "b1"])
def test_npy_in_either_order_of_axes_and_of_bytes(tmp_path, dtype):
    values = samples(dtype)
    plain = values.astype({"f2": "f4", "b1": "u1"}.get(dtype, dtype))
    for order, ends, spare in [("C", "<", ()), ("C", ">", 0), ("F", "<", 2), ("F", ">", (0, 2))]:
        np.save(tmp_path / "map.npy", np.expand_dims(values, spare).astype(ends + dtype, order))
        copy(tmp_path / "map.npy", tmp_path / "copy.npy")
        assert_same(np.load(tmp_path / "copy.npy"), plain)


@pytest.mark.parametrize("dtype", TYPES)
def test_every_writer_keeps_every_type(tmp_path, dtype):
    values = samples(dtype)
    paths = [tmp_path / f"copy.{ending}" for ending in ["tif", "npy", "asc", "txt"]]
    copy(write(tmp_path / "map.tif", values), paths[0], *(f"-o{path}" for path in paths[1:]))
    assert_same(read(paths[0]).data, values)
    assert_same(np.load(paths[1]), values)
    assert_same(np.loadtxt(paths[3], dtype), values)
    with rasterio.open(paths[2], DATATYPE="Float64") as file:
        assert (file.transform, file.crs.to_epsg()) == (PLACE["transform"], 5070)
        assert_same(
            file.read(1).astype(dtype if dtype == "f4" else float),
            values.astype(dtype if dtype == "f4" else float),
        )
    for path in paths:
        copy(path, tmp_path / "again.npy")
        assert_same(np.load(tmp_path / "again.npy").astype(dtype), values)


@pytest.mark.parametrize("ending", ["tif", "asc"])
def test_gdal_sees_the_nodata_of_an_answer(tmp_path, ending):
    path = write(tmp_path / "map.tif", samples("u1") % 3, nodata=2)
    found, field, hidden = skerries.islands(path), skerries.distance(path), read(path).mask
    for answer, values in [(found, found.labels), (field, field.values)]:
        answer.save(saved := tmp_path / f"answer.{ending}")
        copy(saved, again := tmp_path / "again.tif")
        for file in saved, again:
            written = read(file)
            cells = np.ma.array(written.filled(0), values.dtype, mask=written.mask)
            assert_same_cells(cells, np.ma.array(values, mask=hidden))
