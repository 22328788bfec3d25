"""The answers, against SciPy's, and the results that hold them."""

import copy
import weakref

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from scipy.spatial.distance import cdist

import skerries
from support import assert_same, masks, noise

sides = st.sampled_from([1, 30, 0.05, 29.3, 31.7])
RASTERS = [
    (skerries.islands, "labels"),
    (skerries.bridges, "values"),
    (skerries.distance, "values"),
    (skerries.forage, "values"),
]


def pond():
    return np.array([[1, 9, 0, 0, 1], [0, 0, 0, 0, 0], [1, 0, 0, 1, 1]])


@given(masks(), st.sampled_from([4, 8]), st.booleans())
def test_ids_are_scipys(land, connectivity, invert):
    labels, count = ndimage.label(land ^ invert, np.ones((3, 3)) if connectivity == 8 else None)
    found = skerries.islands(land, connectivity=connectivity, invert=invert)
    assert_same(found.labels, labels.astype(np.uint32))
    assert (found.count, found.land_cells) == (count, np.count_nonzero(labels))
    assert found.table["cells"].tolist() == np.bincount(labels.ravel())[1:].tolist()


@given(masks(at_least_one=True), sides, sides)
def test_euclidean_distances_are_scipys(land, width, height):
    expected = ndimage.distance_transform_edt(~land, sampling=(height, width))
    field = skerries.distance(land, cell_size=(width, height))
    assert (field.values.shape, field.values.dtype) == (expected.shape, np.float32)
    np.testing.assert_allclose(field.values, expected.astype(np.float32), rtol=2e-7)
    if not land.all():
        assert field.farthest.distance == pytest.approx(expected.max(), rel=1e-12)
        assert field.mean == pytest.approx(expected[~land].mean(), rel=1e-6)


@given(masks(at_least_one=True), st.sampled_from(["euclidean", "manhattan", "chebyshev"]), st.integers(0, 9))
def test_distances_in_cells_are_exactly_scipys(land, metric, most):
    if metric == "euclidean":
        expected = ndimage.distance_transform_edt(~land)
    else:
        expected = ndimage.distance_transform_cdt(~land, "taxicab" if metric == "manhattan" else "chessboard")
    expected = expected.astype(np.float32)
    assert_same(skerries.distance(land, metric=metric).values, expected)
    expected[expected > most] = np.inf
    assert_same(skerries.distance(land, metric=metric, max=most).values, expected)


@given(masks(at_least_one=True))
def test_the_nearest_island_is_as_near_as_any(land):
    land = land[:20, :20] if land[:20, :20].any() else np.ones((1, 1), bool)
    labels, field = ndimage.label(land)[0], skerries.distance(land, nearest=True)
    for island in np.unique(field.nearest):
        own = field.nearest == island
        assert_same(field.values[own], ndimage.distance_transform_edt(labels != island)[own].astype("f4"))


@given(masks())
def test_the_shortest_bridge_is_the_closest_pair(land):
    land = land[:20, :20]
    cells, ids = np.argwhere(land), ndimage.label(land)[0][land]
    gaps = cdist(cells, cells)[ids[:, None] != ids]
    assert skerries.bridges(land).total == (gaps.min() if gaps.size else None)


def test_the_forager_takes_a_start_and_a_size():
    feast = skerries.forage([[0, 2, 0, 3]], start=(0, 0), size=3)
    assert (feast.time, feast.eaten, feast.size, feast.table["prey"].tolist()) == (1, 1, 3, [2])


@pytest.mark.parametrize(
    "land", ["2..3", "2,3", [2, 3], {2, 3}, range(2, 4), np.array([2, 3]), (np.uint8(2), 3.0), [range(2, 4)]]
)
def test_land_values_take_many_forms(land):
    assert skerries.islands([[1, 2, 3, 4]], land=land).labels.tolist() == [[0, 1, 1, 0]]


@pytest.mark.parametrize(
    ("options", "labels"),
    [
        ({"land": None, "by_class": np.True_}, [1, 2, 2, 0, 3]),
        ({"min_area": 2}, [1, 1, 1, 0, 0]),
        ({"min_area": "2cells", "cell_size": 10}, [1, 1, 1, 0, 0]),
        ({"nodata": 2, "invert": True}, [0, 0, 0, 1, 0]),
        ({"nodata": 2, "invert": True, "nodata_is_water": True}, [0, 1, 1, 1, 0]),
    ],
)
def test_options_reach_the_map(options, labels):
    assert skerries.islands([[1, 2, 2, 0, 1]], **options).labels.tolist() == [labels]


def test_a_question_with_no_answer_is_empty():
    field, links = skerries.distance([[0, 0]]), skerries.bridges([[1, 1]])
    assert (field.farthest, field.mean, links.shortest, links.total, links.count) == (*[None] * 4, 0)
    assert np.isposinf(field.values).all()
    assert pd.DataFrame(links.table).empty


@pytest.mark.parametrize(("ask", "raster"), RASTERS)
def test_changing_the_input_afterwards_changes_nothing(ask, raster):
    cells = np.ma.masked_array(pond(), False)
    result, expected = ask(cells), ask(cells.copy())
    cells.data[:], cells.mask[:] = 3, True
    assert_same(getattr(result, raster), getattr(expected, raster))
    assert result.summary == expected.summary
    assert pd.DataFrame(result.table).equals(pd.DataFrame(expected.table))


@pytest.mark.parametrize(("ask", "raster"), RASTERS)
def test_a_raster_is_kept_and_is_the_callers_own(ask, raster):
    result = ask(pond())
    assert getattr(result, raster) is getattr(result, raster)
    getattr(result, raster)[:] = 7
    assert result.summary == ask(pond()).summary


@pytest.mark.parametrize("ask", [ask for ask, _ in RASTERS])
def test_a_result_does_not_keep_its_input_alive(ask):
    cells = pond()
    result, watched = ask(cells), weakref.ref(cells)
    del cells
    assert watched() is None
    assert repr(result).endswith("of a 3 x 5 map>")


def test_a_raster_is_not_made_until_it_is_used():
    field = skerries.distance(noise((2048, 2048)), max_memory="10MB", threads=1)
    assert field.farthest.distance > 1
    with pytest.raises(MemoryError, match="the raster needs"):
        _ = field.values


def test_a_row_has_its_keys_as_attributes():
    largest = copy.deepcopy(skerries.islands([[1, 0, 1, 1]]).largest)
    assert largest.id == largest["id"] == 2
    with pytest.raises(AttributeError, match="no 'size' among id, "):
        _ = largest.size
