"""Stacks of separate maps, and rasters in the caller's array."""

import json

import dask.array
import nibabel
import numpy as np
import pandas as pd
import pytest
import rasterio
import tifffile
import xarray as xr
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import skerries
from support import assert_same, command, noise, volumes

STACK = noise((5, 20, 70), 0.3).astype(np.uint8)
QUESTIONS = [
    (skerries.islands, {}, ["labels"]),
    (skerries.islands, {"connectivity": 8, "fill_holes": True, "shape": True, "wrap": "cols"}, ["labels"]),
    (skerries.distance, {"nearest": True, "cell_size": (2, 3)}, ["values", "nearest"]),
    (skerries.distance, {"inside": True, "metric": "manhattan"}, ["values"]),
    (skerries.distance, {"zones": True, "max": 3}, ["values"]),
]


def assert_each(found, alone, rasters):
    for name in rasters:
        assert_same(np.asarray(getattr(found, name)), np.stack([getattr(own, name) for own in alone]))
    assert list(found.table) == ["plane", *alone[0].table]
    counts = [len(next(iter(own.table.values()))) for own in alone]
    assert list(found.table["plane"]) == list(np.repeat(range(len(alone)), counts))
    for name in alone[0].table:
        assert_same(found.table[name], np.concatenate([own.table[name] for own in alone]))


@pytest.mark.filterwarnings("ignore:no answer for", "ignore:.*there is no water")
@given(volumes(), st.sampled_from(QUESTIONS), st.sampled_from("CF"), st.sampled_from([1, 2, 7]))
def test_each_plane_gets_the_answer_that_it_has_alone(stack, question, order, threads):
    ask, options, rasters = question
    found = ask(np.asarray(stack, order=order), each_plane=True, threads=threads, **options)
    assert_each(found, [ask(plane, **options) for plane in stack], rasters)


def test_the_summary_is_over_all_planes():
    stack = [[[1, 0, 1, 0, 0]], [[0, 0, 0, 0, 0]], [[0, 1, 1, 1, 0]]]
    found = skerries.islands(stack, each_plane=True)
    assert (found.planes, found.count, found.land_cells, found.land_share) == (3, 3, 5, pytest.approx(1 / 3))
    assert (found.largest.plane, found.largest.id, found.largest.area) == (2, 1, 3)
    assert repr(found) == "<skerries.Islands of a 3 x 1 x 5 stack>"
    field = skerries.distance(stack, each_plane=True)
    assert field.farthest == {"plane": 0, "distance": 2, "row": 0, "col": 4}
    assert np.isinf(field.values[1]).all()


@pytest.mark.parametrize("shape", [STACK.shape, STACK.shape[1:]])
def test_a_stack_or_one_map_is_measured_on_each_plane(shape):
    values = np.random.default_rng(0).random(shape)
    each = zip(STACK, np.broadcast_to(values, STACK.shape), strict=True)
    alone = [skerries.islands(plane, measure=own) for plane, own in each]
    assert_each(skerries.islands(STACK, measure=values, each_plane=True), alone, ["labels"])


def test_planes_with_no_answer_are_counted(tmp_path):
    np.save(tmp_path / "stack.npy", [[[1, 0]], [[0, 0]], [[0, 0]]])
    ended = command("distance", tmp_path / "stack.npy", "--each-plane", "-o", tmp_path / "out.tif")
    assert ended.returncode == 0
    assert all(
        words in ended.stderr for words in ("no answer for 2 of 3 planes", "plane 1: there is no land")
    )
    assert "series in time" in command("islands", tmp_path / "out.tif").stderr


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("stack", [STACK[:, :1], STACK[..., :1], STACK[..., None]])
def test_a_saved_stack_keeps_its_planes_however_thin(tmp_path, stack, order):
    np.save(tmp_path / "stack.npy", np.asarray(stack, order=order))
    alone = [skerries.islands(plane.reshape(plane.shape[:2])) for plane in stack]
    assert_each(skerries.islands(tmp_path / "stack.npy", each_plane=True), alone, ["labels"])


def test_one_map_is_a_stack_of_one():
    found = skerries.islands(STACK[0], each_plane=True)
    assert_same(found.labels, skerries.islands(STACK[0]).labels)
    assert set(found.table["plane"]) == {0}


def years():
    coords = {
        "time": pd.date_range("2020", periods=5, freq="YS"),
        "lat": 60 - np.arange(20.0),
        "lon": np.arange(70.0),
    }
    return xr.DataArray(STACK, coords, name="ice")


@pytest.mark.parametrize("dims", [("time", "lat", "lon"), ("lon", "lat", "time")])
@pytest.mark.parametrize("options", [{}, {"crop": (10, 45, 30, 55)}])
def test_maps_in_time_are_measured_on_the_sphere(dims, options):
    with pytest.raises(ValueError, match="each_plane=True"):
        skerries.distance(years())
    found = skerries.distance(years().transpose(*dims), each_plane=True, **options)
    assert_each(found, [skerries.distance(plane, **options) for plane in years()], ["values"])
    assert found.unit == "m"
    assert_same(found.values.time.values, years().time.values)


def test_netcdf_and_the_bands_of_a_geotiff_are_stacks_that_keep_their_place(tmp_path):
    years().to_netcdf(tmp_path / "ice.nc")
    assert "--each-plane" in command("distance", tmp_path / "ice.nc").stderr
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(1, 0, -0.5, 0, -1, 60.5)}
    with rasterio.open(tmp_path / "ice.tif", "w", "GTiff", 70, 20, 5, dtype="uint8", **place) as file:
        file.write(STACK)
    for name in ("ice.nc", "ice.tif"):
        out = tmp_path / "out.tif"
        assert command("distance", tmp_path / name, "--each-plane", "-o", out).returncode == 0
        assert_same(tifffile.imread(out), skerries.distance(years(), each_plane=True).values.values)
        with rasterio.open(out) as file:
            assert (file.crs, file.transform) == tuple(place.values())
        assert skerries.islands(out, each_plane=True).unit == "m"


@pytest.mark.parametrize("ending", ["tif", "npy", "nii.gz"])
def test_the_command_writes_a_stack_its_table_and_a_picture(tmp_path, ending):
    tifffile.imwrite(tmp_path / "in.tif", STACK, imagej=True, metadata={"axes": "TYX"})
    out, table, picture = (tmp_path / f"out.{own}" for own in (ending, "csv", "png"))
    ended = command(
        "islands", tmp_path / "in.tif", "--each-plane", "--json", "-o", out, "-o", table, "-o", picture
    )
    found = skerries.islands(STACK, each_plane=True)
    assert json.loads(ended.stdout) == found.summary
    read = {
        "tif": tifffile.imread,
        "npy": np.load,
        "nii.gz": lambda path: np.asarray(nibabel.load(path).dataobj).T,
    }
    assert_same(read[ending](out), found.labels)
    assert list(pd.read_csv(table).plane) == list(found.table["plane"])
    skerries.islands(STACK[found.largest.plane]).save(tmp_path / "alone.png")
    below_the_title = (
        np.asarray(Image.open(path).convert("RGB"))[150:] for path in (picture, tmp_path / "alone.png")
    )
    assert_same(*below_the_title)


@pytest.mark.parametrize(
    ("map", "options", "error", "message"),
    [
        (STACK, {"plane": 1}, ValueError, "plane="),
        (STACK, {"volume": True}, ValueError, "volume="),
        (STACK, {"connectivity": 6}, ValueError, "plane 0.*4 or 8"),
        (STACK, {"measure": STACK[:2]}, ValueError, "array has 5 planes, and the values have 2"),
        (STACK[..., :3], {}, ValueError, "colours"),
        (dask.array.from_array(STACK), {}, TypeError, "each_plane=True needs"),
    ],
)
def test_what_a_stack_cannot_take_is_refused(map, options, error, message):
    with pytest.raises(error, match=message):
        skerries.islands(map, each_plane=True, **options)


@pytest.mark.parametrize(
    ("map", "options"), [(STACK[0], {}), (STACK, {}), (STACK, {"each_plane": True}), (years()[0].T, {})]
)
@pytest.mark.parametrize(
    ("ask", "name", "dtype"), [(skerries.islands, "labels", "u4"), (skerries.distance, "values", "f4")]
)
def test_the_raster_is_written_into_out_during_the_call(map, options, ask, name, dtype):
    out = np.full(map.shape, 77, dtype)
    found = ask(map, out=out, **options)
    assert_same(out, np.asarray(getattr(ask(map, **options), name)))
    assert getattr(found, name) is out
    out[...] = 0
    assert found.summary == ask(map, **options).summary


def test_an_unfit_out_is_refused_and_left_as_it_is():
    map, locked = STACK[0].astype(np.uint32), np.zeros((20, 70), np.uint32)
    locked.flags.writeable = False
    unfit = [
        (np.zeros((70, 20), np.uint32), ValueError, r"shape \(70, 20\), and the raster \(20, 70\)"),
        (np.zeros((20, 70), np.int32), TypeError, "holds int32, and the raster uint32"),
        (np.zeros((20, 70), ">u4"), TypeError, "holds >u4"),
        (np.zeros((20, 70), np.uint32, "F"), ValueError, "C-contiguous"),
        (locked, ValueError, "writable"),
        (map[:], ValueError, "shares memory"),
    ]
    for out, error, message in unfit:
        before = out.copy()
        with pytest.raises(error, match=message):
            skerries.islands(map, out=out)
        assert_same(out, before)
    with pytest.raises(TypeError, match="out= needs"):
        skerries.islands(dask.array.from_array(map), out=map.copy())
