"""Questions about volumes in memory, against SciPy and plain searches."""

import itertools

import dask
import dask.array as da
import numpy as np
import pytest
import skimage.graph
import skimage.measure
import xarray
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage

import skerries
from support import assert_same, assert_same_results, chunk_sizes, noise, volumes

NEIGHBOURS = {6: 1, 18: 2, 26: 3}
SIDES = (2, 0.5, 0.25)
LAYOUTS = {
    "C": np.ascontiguousarray,
    "Fortran": np.asfortranarray,
    "strided": lambda cells: np.repeat(cells, 2, axis=1)[:, ::2],
    "swapped": lambda cells: np.asfortranarray(cells, cells.dtype.newbyteorder()),
}


def cells_of(table, prefix=""):
    return np.stack([table[prefix + axis] for axis in ("plane", "row", "col")], axis=1)


@settings(max_examples=200)
@given(volumes(), *map(st.sampled_from, (list(NEIGHBOURS), list(LAYOUTS), "?Hfd", (1, 3))))
def test_ids_are_scipys_in_any_layout(land, connectivity, layout, dtype, threads):
    labels, count = ndimage.label(land, ndimage.generate_binary_structure(3, NEIGHBOURS[connectivity]))
    found = skerries.islands(LAYOUTS[layout](land.astype(dtype)), connectivity=connectivity, threads=threads)
    assert (found.count, found.planes, found.rows, found.cols) == (count, *land.shape)
    assert_same(found.labels, labels.astype(np.uint32))


@given(volumes(), st.sampled_from(list(NEIGHBOURS)), st.integers(1, 9))
def test_classes_keep_apart_and_are_measured(land, connectivity, width):
    stripes = np.arange(land.shape[2]) // width + noise((*land.shape[:2], 1))
    cells = land * (1 + stripes % 2)
    found = skerries.islands(cells, by_class=True, connectivity=connectivity, cell_size=SIDES[::-1])
    # scikit-image leaves raster order where an axis has length 1.
    framed = skimage.measure.label(np.pad(cells, 1), connectivity=NEIGHBOURS[connectivity])
    labels = framed[1:-1, 1:-1, 1:-1]
    assert_same(found.labels, labels.astype(np.uint32))
    table, ids = found.table, np.arange(1, found.count + 1)
    faces = [framed[framed != np.roll(framed, 1, axis)] for axis in range(3)]
    faces = [np.bincount(own, minlength=found.count + 1)[1:] for own in faces]
    assert_same(
        table["surface"],
        2 * sum(count * np.prod(SIDES) / side for count, side in zip(faces, SIDES, strict=True)),
    )
    assert_same(table["volume"], np.bincount(labels.ravel())[1:] * np.prod(SIDES))
    assert_same(table["value"], cells[tuple(cells_of(table).T)])
    boxes = [[(span.start, span.stop - 1) for span in box] for box in ndimage.find_objects(labels)]
    assert (
        np.stack([cells_of(table, "min_"), cells_of(table, "max_")], 2).tolist() == np.array(boxes).tolist()
    )
    centroids = np.reshape(ndimage.center_of_mass(land, labels, ids) if found.count else [], (-1, 3))
    np.testing.assert_allclose(cells_of(table, "centroid_"), centroids)


def test_small_islands_go_by_volume_in_any_unit():
    land = np.zeros((3, 3, 7), bool)
    land[0, 0, :2] = land[2, :, 5] = True
    for least in "3cells", 6, "6um3", "6e9nm3":
        found = skerries.islands(land, cell_size="1,1,2um", min_volume=least)
        assert (found.count, found.land_volume, found.unit, found.largest.plane) == (1, 6, "um", 2)
    with pytest.raises(ValueError, match=r"not measured in um2; give min_area= in um3"):
        skerries.islands(land, cell_size="1um", min_area="2um2")


@given(volumes(at_least_one=True), st.sampled_from([(1, 1, 1), SIDES]), st.sampled_from(list(LAYOUTS)))
def test_distances_are_scipys(land, sides, layout):
    expected = ndimage.distance_transform_edt(~land, sides)
    field = skerries.distance(LAYOUTS[layout](land), cell_size=sides[::-1], nearest=True)
    assert_same(field.values, expected.astype(np.float32))
    if not land.all():
        assert tuple(field.farthest.values()) == (
            expected.max(),
            *np.unravel_index(expected.argmax(), land.shape),
        )
        offsets = (cells_of(field.table) - cells_of(field.table, "nearest_")) * sides
        np.testing.assert_allclose(np.linalg.norm(offsets, axis=1), field.table["distance"])
    own = field.nearest == 1
    first = ndimage.label(land)[0] == 1
    assert_same(expected[own], ndimage.distance_transform_edt(~first, sides)[own])


def test_nodata_and_a_limit_show_in_the_distances():
    cells = np.ma.masked_equal([[[1, 0, 0]], [[9, 0, 0]]], 9)
    for given_as in cells, np.ma.array(cells, order="F"):
        values = skerries.distance(given_as, metric="manhattan", max=2).values
        assert_same(values, np.float32([[[0, 1, 2]], [[np.nan, 2, np.inf]]]))


def test_bridges_are_the_closest_pairs():
    land = noise((7, 9, 70), 0.004)
    labels, count = ndimage.label(land)
    places = [np.argwhere(labels == id) * SIDES for id in range(1, count + 1)]
    gaps = {
        (one + 1, other + 1): np.linalg.norm(places[one][:, None] - places[other], axis=2).min()
        for one, other in itertools.combinations(range(count), 2)
    }
    ask = {"cell_size": SIDES[::-1]}
    table = skerries.bridges(land, within=5, **ask).table
    found = dict(zip(zip(table["from_id"], table["to_id"], strict=True), table["distance"], strict=True))
    assert found == pytest.approx({pair: gap for pair, gap in gaps.items() if gap <= 5})
    assert skerries.bridges(land, kind="network", **ask).count == count - 1
    bridge = skerries.bridges(land, between=(tuple(np.argwhere(land)[0]), f"id:{count}"), **ask)
    assert bridge.total == pytest.approx(gaps[1, count])
    assert bridge.values.shape == land.shape and bridge.values.sum() == bridge.shortest.cells


@pytest.mark.parametrize("spread", [1, 3, 30])
@pytest.mark.parametrize("moves", [6, 26])
def test_travel_is_scikit_images(moves, spread):
    cost = np.random.default_rng(1).random((30, 34, 40)) ** spread
    search = skimage.graph.MCP_Geometric(cost, fully_connected=moves == 26, sampling=SIDES)
    expected = search.find_costs([(1, 2, 3)])[0]
    ask = {"cost": np.asfortranarray(cost), "cell_size": SIDES[::-1], "moves": moves, "start": (1, 2, 3)}
    trip = skerries.travel(cost, to=(29, 30, 31), **ask)
    np.testing.assert_allclose(trip.values, expected, rtol=1e-6, atol=1e-37)
    assert trip.cost == pytest.approx(expected[29, 30, 31], rel=1e-12, abs=0)
    assert cells_of(trip.table)[[0, -1]].tolist() == [[1, 2, 3], [29, 30, 31]]


def test_travel_names_the_cheapest_island_and_bridges_take_costs():
    land = np.zeros((5, 1, 1), bool)
    land[[0, 4]], cost = True, np.reshape([1, 1, 1, 9, 1], land.shape)
    assert skerries.travel(land, start="land", cost=cost, nearest=True).nearest.ravel().tolist() == [
        1,
        1,
        1,
        2,
        2,
    ]
    assert (bridge := skerries.bridges(land, cost=cost).shortest).distance == 12 and bridge.length == 4


@st.composite
def chunked(draw):
    """A volume, the same in chunks, and options."""
    shape = (
        draw(st.integers(1, 9) | st.just(70)),
        draw(st.integers(1, 7)),
        draw(st.integers(1, 7) | st.just(66)),
    )
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    land = rng.random(shape) < draw(st.sampled_from([0.25, 0.6, 0.1, 0.004, 0, 1]))
    cells = land * rng.integers(1, draw(st.sampled_from([2, 4])), shape).astype(draw(st.sampled_from("Bif")))
    rules = [{}, {}, {"by_class": True}, {"ids": True}, {"invert": True}, {"nodata": 2}]
    choices = {
        "connectivity": list(NEIGHBOURS),
        "min_volume": [None, None, "3cells"],
        "metric": ["euclidean", "manhattan", "chebyshev"],
        "cell_size": [None, (0.3, 0.7, 1.1)],
    }
    options = {name: draw(st.sampled_from(values)) for name, values in choices.items()}
    chunks = tuple(draw(chunk_sizes(side)) for side in shape)
    return cells, da.from_array(cells, chunks), {**draw(st.sampled_from(rules)), **options, "volume": True}


@settings(max_examples=80)
@given(chunked(), st.sampled_from([None, 2]))
@pytest.mark.filterwarnings("ignore:.*there is no water")
def test_dask_gives_one_machines_results(case, limit):
    cells, lazy, options = case
    with dask.config.set(scheduler="synchronous"):
        assert_same_results(*(skerries.islands(one, **options) for one in (lazy, cells)), lazy, ["labels"])
        fields = (skerries.distance(one, nearest=True, max=limit, **options) for one in (lazy, cells))
        assert_same_results(*fields, lazy, ["values", "nearest"])


def test_a_data_array_gives_its_cell_size_and_gets_its_coordinates():
    land = noise((4, 5, 6), 0.1)
    coords = [
        (dim, side * np.arange(len), {"units": "\u00b5m"})
        for dim, side, len in zip("zyx", SIDES, land.shape, strict=True)
    ]
    array = xarray.DataArray(land, coords)
    for one in array, array.chunk(2):
        field = skerries.distance(one)
        assert field.unit == "um" and field.values.coords.equals(array.coords)
        assert_same(field.values.values, ndimage.distance_transform_edt(~land, SIDES).astype(np.float32))
    with pytest.raises(ValueError, match="not evenly spaced"):
        skerries.distance(array.assign_coords(z=[0, 1, 2, 9]))


def test_costs_must_have_a_data_arrays_coordinates():
    def placed(cells, step, unit):
        return xarray.DataArray(cells, [(dim, step * np.arange(4), {"units": unit}) for dim in "zyx"])

    water, costs = placed(np.zeros((4, 4, 4)), 2, "micron"), placed(np.full((4, 4, 4), 5), 2000, "nm")
    route = skerries.travel(water, start=(0, 0, 0), to=(3, 0, 0), cost=costs)
    assert route.cost == 30
    assert skerries.islands(water + 1, min_volume="0.0000005ul").count == 1
    assert skerries.islands(water + 1, min_volume="0.0000000006ml").count == 0
    for other in costs[::-1], costs.assign_coords(x=costs.x + 2000), placed(costs.values, 2, "mm"):
        with pytest.raises(ValueError, match="other coordinates along"):
            skerries.travel(water, start=(0, 0, 0), cost=other)


@pytest.mark.parametrize(
    ("stack", "cause"),
    [
        (np.ones((5, 6, 3), np.uint8), "colours"),
        (da.ones((5, 6, 4), dtype=np.uint8), "colours"),
        (xarray.DataArray(np.ones((5, 6, 3)), dims=("time", "y", "x")), "'time' is no axis in space"),
        (
            xarray.DataArray(np.ones((5, 6, 3)), [("z", range(5)), ("lat", range(6)), ("lon", range(3))]),
            "lon/lat",
        ),
    ],
)
def test_what_only_looks_like_a_volume_is_refused(stack, cause):
    with pytest.raises(ValueError, match=f"{cause}.*plane=.*volume=True"):
        skerries.islands(stack)
    assert skerries.islands(stack, plane=4).labels.shape == stack.shape[1:]
    assert skerries.islands(stack, volume=True, cell_size=1).land_volume == stack.size


@pytest.mark.parametrize(
    ("question", "options", "words"),
    [
        ("islands", {"connectivity": 8}, "6, 18 or 26 in a volume, not 8"),
        ("islands", {"connectivity": 6, "plane": 0}, "4 or 8 on a 2-D map, not 6"),
        ("islands", {"plane": 2}, "no plane 2"),
        ("islands", {"cell_size": (1, 2)}, "WIDTH,HEIGHT,DEPTH"),
        ("islands", {"cell_size": (1, 2, 3), "plane": 0}, "no depth"),
        ("islands", {"cell_size": (1, 2, 0)}, "positive"),
        ("islands", {"bounds": (0, 0, 1, 1)}, "leave out bounds="),
        ("islands", {"metric": "great-circle"}, "great-circle"),
        ("islands", {"ids": True}, r"cell \(1, 2, 4\): 0.5 cannot be"),
        ("travel", {"start": (0, 0)}, "PLANE,ROW,COL"),
        ("travel", {"start": (2, 0, 0)}, "off the volume, which is 2 x 3 x 5"),
        ("travel", {"start": (1, 2, 4)}, "blocked; the nearest open cell is"),
        ("travel", {"start": (0, 0, 0), "moves": 8}, "6, 18 or 26"),
        ("travel", {"start": (0, 0, 0), "cost": np.ones((6, 5))}, "6 x 5 cells, and array is 2 x 3 x 5"),
        ("forage", {}, "2-D map.*plane="),
    ],
)
def test_what_has_no_meaning_is_refused_by_name(question, options, words):
    cells = np.zeros((2, 3, 5))
    cells[1, 2, 4] = 0.5
    with pytest.raises(ValueError, match=words):
        getattr(skerries, question)(cells, **options)


@given(volumes(at_least_one=True), st.integers(1, 3), st.sampled_from(list(LAYOUTS)))
def test_the_drop_in_takes_volumes(zeros, reach, layout):
    cells, structure = LAYOUTS[layout]((~zeros).astype(np.uint8)), ndimage.generate_binary_structure(3, reach)
    ours = skerries.ndimage
    assert_same(ours.label(cells, structure)[0], ndimage.label(cells, structure)[0])
    lengths, indices = ours.distance_transform_edt(cells, SIDES, return_indices=True)
    assert_same(lengths, ndimage.distance_transform_edt(cells, SIDES))
    offsets = np.moveaxis(indices - np.indices(cells.shape), 0, -1) * SIDES
    assert zeros[tuple(indices)].all() and np.allclose(np.linalg.norm(offsets, axis=-1), lengths)
    for metric in "taxicab", "chessboard":
        assert_same(ours.distance_transform_cdt(cells, metric), ndimage.distance_transform_cdt(cells, metric))
