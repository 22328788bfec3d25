"""Where every axis wraps, no answer depends on where the seams are."""

import json

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import ndimage

import skerries
from support import assert_same, geotiff, masks, volumes

grids = masks(2) | volumes()


def rolled(grid, by=3):
    return np.roll(grid, by, range(grid.ndim))


@given(grids, st.data())
def test_distances_are_scipys_among_copies(land, data):
    assume(land.any() and land.size < 20_000)
    names = ("planes", "rows", "cols")[-land.ndim :]
    wrap = data.draw(st.lists(st.sampled_from(names), min_size=1))
    widths = [(side // 2 * (name in wrap),) * 2 for name, side in zip(names, land.shape, strict=True)]
    own = tuple(slice(width, width + side) for (width, _), side in zip(widths, land.shape, strict=True))
    expected = ndimage.distance_transform_edt(~np.pad(land, widths, "wrap"))[own]
    assert_same(skerries.distance(land, wrap=wrap).values, expected.astype(np.float32))


@given(grids)
def test_islands_and_bridges_move_with_the_land(land):
    assume(land.size < 20_000)
    one, other = (skerries.islands(cells, wrap=True, shape=True).table for cells in (land, rolled(land)))
    for name in ("cells", "perimeter", "crofton_perimeter") if land.ndim == 2 else ("cells", "surface"):
        np.testing.assert_allclose(np.sort(one[name]), np.sort(other[name]))
    assert len({skerries.bridges(cells, wrap=True).total for cells in (land, rolled(land))}) == 1


@pytest.mark.parametrize("moves", [4, 8, 16])
def test_travel_moves_with_the_costs(moves):
    costs = np.random.default_rng(moves).uniform(1, 9, (9, 70))
    one, other = (
        skerries.travel(
            np.zeros(costs.shape),
            cost=rolled(costs, by),
            start=(by, by),
            to=(by - 5, 60 + by) if by else (4, 60),
            moves=moves,
            wrap=True,
        )
        for by in (0, 6)
    )
    assert_same(rolled(one.values, 6), other.values)
    assert one.cost == other.cost


def test_an_island_across_a_corner_is_measured_in_one_piece():
    land = np.zeros((10, 20), bool)
    land[:3, :6] = True
    whole, cut = (
        skerries.islands(cells, wrap="all", shape=True).largest for cells in (land, rolled(land, -2))
    )
    assert (cut.centroid_row, cut.centroid_col, cut.perimeter) == (9, 0.5, 18)
    assert (cut.major_axis, cut.minor_axis, cut.orientation) == (
        whole.major_axis,
        whole.minor_axis,
        whole.orientation,
    )


def test_a_line_leaves_at_one_border_and_comes_back_at_the_other(tmp_path):
    path = geotiff(tmp_path / "a.tif", [[0, 1, 0, 0, 0, 0, 0, 1, 0]], transform=(1, 0, 0, 0, -1, 1), crs=None)
    bridge = skerries.bridges(path, wrap="cols")
    assert (bridge.total, bridge.wrap, bridge.values[0].nonzero()[0].tolist()) == (3, "cols", [0, 8])
    with pytest.warns(UserWarning, match="no CRS"):
        bridge.save(tmp_path / "a.geojson")
    (feature,) = json.loads((tmp_path / "a.geojson").read_text())["features"]
    assert feature["geometry"]["coordinates"] == [[[1.5, 0.5], [0, 0.5]], [[9, 0.5], [7.5, 0.5]]]


def test_the_sandstone_with_no_border(data):
    assert skerries.islands(data / "volumes" / "berea_110.tif", wrap=True).count == 56
