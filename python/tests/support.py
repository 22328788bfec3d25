"""What the tests share: random maps, a strict comparison, and the command."""

import json
import subprocess
import sys

import numpy as np
import rasterio
from hypothesis import strategies as st

COMMAND = [sys.executable, "-m", "skerries"]


def noise(shape, share=0.4, seed=0):
    return np.random.default_rng(seed).random(shape) < share


@st.composite
def masks(draw, ndim=2, at_least_one=False):
    """Small maps, and those whose sides straddle the 64 cells of a word."""
    side = st.integers(1, 12) | st.sampled_from([63, 64, 65, 130])
    shape = tuple(draw(side) for _ in range(ndim))
    mask = noise(shape, draw(st.sampled_from([0.3, 0.6, 0.02, 0.95, 0, 1])), draw(st.integers(0, 1000)))
    if at_least_one:
        mask.flat[draw(st.integers(0, mask.size - 1))] = True
    return mask


@st.composite
def volumes(draw, at_least_one=False):
    """Small volumes, of which one side may straddle a word or a slab."""
    shape = [draw(st.integers(1, 9)) for _ in range(3)]
    shape[draw(st.integers(0, 2))] = draw(st.sampled_from([5, 17, 33, 64, 65, 130]))
    mask = noise(shape, draw(st.sampled_from([0.1, 0.3, 0.6, 0.01, 0, 1])), draw(st.integers(0, 1000)))
    mask.flat[draw(st.integers(0, mask.size - 1))] |= at_least_one
    return mask


@st.composite
def chunk_sizes(draw, side):
    if side <= 20 and draw(st.integers(0, 4)) == 0:
        return (1,) * side
    cuts = sorted(draw(st.lists(st.integers(0, side), max_size=4)))
    return tuple(np.diff([0, *cuts, side]).tolist())


def assert_same(ours, theirs):
    """Equal in shape, type and every value."""
    ours, theirs = np.asanyarray(ours), np.asanyarray(theirs)
    assert (ours.shape, ours.dtype) == (theirs.shape, theirs.dtype)
    np.testing.assert_array_equal(ours, theirs)


def assert_same_results(ours, theirs, chunked, rasters):
    assert ours.summary == theirs.summary
    assert list(ours.table) == list(theirs.table)
    for name, column in ours.table.items():
        assert_same(column, theirs.table[name])
    for name in rasters:
        assert getattr(ours, name).chunks == chunked.chunks
        assert_same(np.asarray(getattr(ours, name)), np.asarray(getattr(theirs, name)))


def command(*arguments, input=""):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], input=input, capture_output=True, encoding="utf-8"
    )


def summary(*arguments):
    """What the command prints with --json."""
    ran = command(*arguments, "--json")
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


def refusal(*arguments):
    """The error with which the command ends."""
    ran = command(*arguments)
    assert ran.returncode == 2, ran.stdout
    return ran.stderr


def geotiff(path, cells, crs="EPSG:32633", transform=(30, 0, 5e5, 0, -30, 4e6), dtype="uint8", **profile):
    cells = np.asarray(cells, dtype)
    with rasterio.open(
        path, "w", None, *cells.shape[::-1], 1, crs, rasterio.Affine(*transform[:6]), dtype, **profile
    ) as file:
        file.write(cells, 1)
    return path
