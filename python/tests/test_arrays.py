"""Any real array gives the result of its clean copy."""

import dask.array as da
import numpy as np
import pandas as pd
import pytest

import skerries
from support import assert_same, noise

LAND = noise((9, 70))


def read_only(array):
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "plain": lambda array: array,
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "fortran": np.asfortranarray,
    "strided": lambda array: array.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "reversed": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "read-only": read_only,
    "unaligned": unaligned,
    "unmasked": np.ma.masked_array,
    "lists": lambda array: array.tolist(),
}


def assert_same_answers(map, clean):
    assert_same(skerries.islands(map).labels, skerries.islands(clean).labels)
    assert_same(skerries.distance(map).values, skerries.distance(clean).values)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", "?bBhHiIlLqQefdg")
def test_every_type_in_every_layout(dtype, layout):
    assert_same_answers(LAYOUTS[layout](LAND.astype(dtype)), LAND)


def test_other_holders_of_cells(tmp_path):
    np.save(tmp_path / "map.npy", LAND)
    for map in (np.load(tmp_path / "map.npy", mmap_mode="r"), pd.DataFrame(LAND), da.from_array(LAND, 4)):
        assert_same_answers(map, LAND)
    assert_same_answers(np.broadcast_to(LAND[0], LAND.shape), np.tile(LAND[0], (9, 1)))


@pytest.mark.parametrize(
    "hold", [lambda map: map, lambda map: map.copy(order="F"), list, lambda map: da.from_array(map, 4)]
)
def test_a_masked_cell_is_nodata_as_nan_is(hold):
    hidden = noise(LAND.shape, 0.2, seed=1)
    map = hold(np.ma.masked_array(LAND, hidden))
    assert_same_answers(map, np.where(hidden, np.nan, LAND))
    assert_same(np.isnan(skerries.distance(map).values), hidden)


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (5, 0)])
def test_a_map_with_no_cells(shape):
    found, field = skerries.islands(np.zeros(shape)), skerries.distance(np.zeros(shape))
    assert (found.count, found.labels.shape, len(found.table["id"])) == (0, shape, 0)
    assert (field.farthest, field.values.shape) == (None, shape)
    assert skerries.bridges(np.zeros(shape)).count == 0


@pytest.mark.parametrize("dtype", ["u4", "i8", ">u8", "f8", "g"])
def test_ids_beyond_float32_survive(dtype):
    ids = [[16_777_217, 0, 16_777_216, 0, 2**32 - 2]]
    assert skerries.islands(np.array(ids, dtype), ids=True).labels.tolist() == ids


def test_values_beyond_float64_are_told_apart():
    map = np.array([[2**63 + 1, 2**63]], np.uint64)
    assert skerries.islands(map, land=map[0, 0]).labels.tolist() == [[1, 0]]
    assert skerries.islands(map, by_class=True).table["value"].tolist() == map[0].tolist()


@pytest.mark.parametrize("value", [0.1, np.float32(0.1)])
def test_a_decimal_matches_its_float32(value):
    assert skerries.islands(np.float32([[0.1, 0.2]]), land=value).labels.tolist() == [[1, 0]]
