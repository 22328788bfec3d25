"""The distance inside, and the signed distance, against edt and SciPy."""

import edt
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import ndimage

import skerries
from support import command, masks, noise, refusal, summary, volumes

grids = masks(2) | volumes()


@given(grids, st.booleans(), st.sampled_from([(1, 1, 1), (40, 32, 8)]))
def test_distances_inside_are_edts(land, has_ids, sides):
    assume(land.any() and not land.all())
    labels, sides = (land * (1 + has_ids * noise(land.shape, 0.1, 1))).astype(np.uint16), sides[: land.ndim]
    found = skerries.distance(labels, inside=True, ids=has_ids, cell_size=sides[::-1])
    expected = edt.edt(labels, anisotropy=sides)
    np.testing.assert_allclose(found.values, expected, rtol=1e-6)
    assert (found.farthest.distance, found.mean) == pytest.approx(
        (expected.max(), expected[land].mean()), rel=1e-5
    )
    islands = labels if has_ids else ndimage.label(land)[0]
    cells = tuple(found.table[axis] for axis in ("plane", "row", "col")[-land.ndim :])
    assert found.table["id"].tolist() == islands[cells].tolist() == np.unique(islands)[1:].tolist()
    np.testing.assert_allclose(
        found.table["distance"], ndimage.maximum(expected, islands, found.table["id"]), rtol=1e-6
    )
    signed = skerries.distance(labels, signed=True, ids=has_ids, cell_size=sides[::-1], nearest=True)
    np.testing.assert_allclose(signed.values, -edt.sdf(labels, anisotropy=sides), rtol=1e-6)
    assert signed.farthest == skerries.distance(land, cell_size=sides[::-1]).farthest
    assert signed.nearest.all()


def test_nodata_is_neither_water_nor_another_value():
    field = skerries.distance([[0, 1, 1, 9, 1, 1, 9, 2]], nodata=9, by_class=True, inside=True)
    np.testing.assert_array_equal(field.values, [[0, 1, 2, np.nan, 3, 2, np.nan, 2]])
    assert field.table["distance"].tolist() == [2, 3, 2]


def test_an_island_deeper_than_the_limit_has_no_depth():
    assert skerries.distance([[1, 0, 1, 1, 1]], inside=True, max=2).table["distance"].tolist() == [1, np.inf]


def test_what_cannot_be_measured_inside_is_refused(tmp_path):
    np.save(path := tmp_path / "a.npy", [[1, 1, 2]])
    assert "measure between values with --ids" in command("distance", path, "--inside").stderr
    assert summary("distance", path, "--inside", "--ids")["farthest"]["distance"] == 2
    assert "one of --inside and --signed" in refusal("distance", path, "--inside", "--signed")
    with pytest.raises(ValueError, match="signed=True in place of inside=True"):
        skerries.distance([[1, 0]], inside=True, nearest=True)


@pytest.mark.parametrize(
    ("name", "options", "distance", "cell"),
    [
        ("connectomics_256.tif", {"ids": True}, 2652.334820, (46, 255, 255)),
        ("berea_110.tif", {}, 33.271610, (61, 33, 109)),
        ("mni_white_matter.nii.gz", {"land": ">127"}, 11.045361, (102, 126, 68)),
        ("tiny_imagej.tif", {}, 0.75, (1, 2, 0)),
    ],
)
def test_the_greatest_distances_of_real_volumes(data, name, options, distance, cell):
    found = skerries.distance(data / "volumes" / name, inside=True, **options)
    deepest = found.farthest
    assert (deepest.distance, deepest.plane, deepest.row, deepest.col) == pytest.approx(
        (distance, *cell), abs=1e-6
    )
    assert found.table["distance"].max() == deepest.distance
