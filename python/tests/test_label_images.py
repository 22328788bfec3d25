"""Cleaning and the further measures, against SciPy and scikit-image."""

import dask
import dask.array as da
import numpy as np
import pytest
import tifffile
import xarray
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from skimage import measure, morphology, segmentation

import skerries
from support import assert_same, chunk_sizes, command, geotiff, masks, noise, refusal, summary, volumes

grids = masks(2) | volumes()
GLOBE = {"bounds": (-180, -90, 180, 90), "crs": "EPSG:4326"}


def land_of(cells, **options):
    return skerries.islands(cells, **options).labels > 0


@pytest.mark.filterwarnings("ignore:.*no water for the land to shrink from")
@given(grids, st.sampled_from([0, 1, 1.5, 2, 5]))
def test_a_buffer_is_scipys_dilation_or_erosion_by_a_ball(land, width):
    ball = np.linalg.norm(np.indices((2 * int(width) + 1,) * land.ndim) - int(width), axis=0) <= width
    padded, inner = np.pad(land, 6), (slice(6, -6),) * land.ndim
    assert_same(land_of(land, buffer=width), ndimage.binary_dilation(padded, ball)[inner])
    core = ndimage.binary_erosion(np.pad(land, 6, constant_values=True), ball)[inner]
    assert_same(land_of(land, buffer=f"-{width * 2000}nm", cell_size="2um"), core)


def test_labels_grow_until_they_meet():
    labels = np.zeros((9, 70), np.uint16)
    labels[4, 60], labels[4, 65] = 300, 7
    grown = skerries.islands(labels, ids=True, buffer=4)
    assert_same(grown.labels, segmentation.expand_labels(labels, 4).astype(np.uint32))
    assert grown.table["value"].tolist() == [7, 300]


@given(grids)
def test_the_options_apply_in_order(land):
    labels, count = ndimage.label(ndimage.binary_fill_holes(land))
    is_inner = np.pad(np.ones(np.maximum(np.array(land.shape) - 2, 0), bool), 1)[
        tuple(map(slice, land.shape))
    ]
    sizes = np.bincount(labels.ravel(), minlength=count + 1)
    sizes[0] = sizes[labels[~is_inner]] = 0
    kept = [id for id in np.argsort(-sizes, kind="stable")[:3] if sizes[id] >= 2]
    options = {"fill_holes": True, "clear_border": True, "min_area": "2cells", "largest": 3}
    expected = np.isin(labels, kept)
    assert_same(land_of(land, **options), expected)
    assert_same(skerries.distance(land, **options).values == 0, expected)
    assert skerries.islands(land, **options).land_share == expected.mean()


def test_water_that_reaches_the_border_through_nodata_is_no_hole():
    cells = np.array([[1, 9, 1, 1, 1, 1], [1, 0, 1, 0, 9, 1], [1, 1, 1, 1, 1, 1]])
    assert land_of(cells, nodata=9, fill_holes=True)[1].tolist() == [1, 0, 1, 1, 0, 1]
    assert skerries.islands(cells, nodata=9).land_share == 14 / 16


def test_a_globe_has_no_border_at_its_seam():
    cells = np.zeros((6, 12), bool)
    cells[1:4, [0, 1, -1]], cells[2, 0], cells[0, 5] = True, False, True
    assert skerries.islands(cells, fill_holes=True, clear_border=True, **GLOBE).land_cells == 9
    assert skerries.islands(cells, fill_holes=True, clear_border=True).count == 0
    assert skerries.islands(np.indices((6, 12))[0] < 2, **GLOBE).land_share == pytest.approx(0.25)
    assert_same(land_of(cells, buffer="4000km", **GLOBE), skerries.distance(cells, **GLOBE).values <= 4e6)


def test_bridges_and_travel_see_the_cleaned_land():
    row = [[1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1]]
    assert skerries.bridges(row, largest=2).total == 6
    assert skerries.bridges(row, buffer=1).total == 3
    assert skerries.travel(row, start=(0, 0), to=(0, 11), largest=1).cost == 11


CLEANING = st.fixed_dictionaries(
    {},
    optional={
        "buffer": st.sampled_from([1, 2.5, 40, -1, -2]),
        "fill_holes": st.just(True),
        "clear_border": st.just(True),
        "largest": st.sampled_from([1, 4]),
        "invert": st.just(True),
    },
)


@given(grids, CLEANING, st.sampled_from([{}, {"by_class": True}, {"ids": True}]), st.data())
def test_land_is_cleaned_alike_on_dask(land, options, joining, data):
    cells = np.where(noise(land.shape, 0.05, 1), np.nan, land * (1 + noise(land.shape, seed=2)))
    lazy = da.from_array(cells, tuple(data.draw(chunk_sizes(side)) for side in land.shape))
    options = {**options, **({} if "invert" in options else joining)}
    if land.ndim == 2 and data.draw(st.booleans()) and min(land.shape) > 3:
        options |= GLOBE | ({"buffer": options["buffer"] * 1e6} if "buffer" in options else {})
    with dask.config.set(scheduler="synchronous"):
        ours, theirs = (skerries.islands(one, **options) for one in (lazy, cells))
        assert ours.summary == theirs.summary
        assert_same(np.asarray(ours.labels), theirs.labels)
        if theirs.land_cells not in (0, np.isfinite(cells).sum()):
            assert_same(*(np.asarray(skerries.distance(one, **options).values) for one in (lazy, cells)))


@pytest.mark.parametrize(
    ("question", "options"),
    [
        (skerries.islands, {"split": 1}),
        (skerries.islands, {"wrap": True}),
        (skerries.islands, {"shape": True}),
        (skerries.distance, {"inside": True}),
        (skerries.distance, {"signed": True}),
    ],
)
def test_what_needs_memory_says_so_on_dask(question, options):
    with pytest.raises(ValueError, match=f"compute.*{next(iter(options))}="):
        question(da.ones((3, 3)), **options)


@given(grids, st.sampled_from(["u1", "i4", "f4", "f8"]))
def test_intensities_are_scipys(land, dtype):
    values = np.ma.masked_greater(np.random.default_rng(0).uniform(0, 200, land.shape).astype(dtype), 150)
    found = skerries.islands(land, measure=values)
    labels, ids = found.labels * ~np.ma.getmaskarray(values), found.table["id"]
    has_values, wide = np.isin(ids, labels), values.data.astype(float)
    peers = {"mean": ndimage.mean, "min": ndimage.minimum, "max": ndimage.maximum, "sum": ndimage.sum_labels}
    for name, peer in peers.items():
        if has_values.any():
            np.testing.assert_allclose(found.table[name][has_values], peer(wide, labels, ids[has_values]))
        np.testing.assert_array_equal(found.table[name][~has_values], 0 if name == "sum" else np.nan)


@given(grids, st.booleans(), st.booleans())
def test_shapes_are_scikit_images(land, is_square, are_ids):
    sides = (1.5, 1.5, 1.5) if is_square else (2.0, 0.5, 0.3)
    cells = (land * (1 + noise(land.shape, seed=1)))[(slice(70),) * land.ndim]
    found = skerries.islands(cells, ids=are_ids, shape=True, largest=20, cell_size=sides[: land.ndim][::-1])
    regions = measure.regionprops(found.labels, spacing=sides[: land.ndim])
    for index, region in enumerate(regions):
        row = {name: column[index] for name, column in found.table.items()}
        assert row["diameter"] == pytest.approx(region.equivalent_diameter_area)
        variances = np.linalg.eigvalsh(np.cov(region.coords_scaled.T, bias=True)).clip(0)
        axes = np.sqrt((16 if land.ndim == 2 else 20) * variances[[0, -1]])
        assert [row["minor_axis"], row["major_axis"]] == pytest.approx(axes, abs=1e-4)
        assert row["major_axis"] == pytest.approx(region.axis_major_length, abs=1e-4)
        if land.ndim == 2 and axes[1] - axes[0] > 1e-3:
            assert np.sin(row["orientation"] - region.orientation) == pytest.approx(0, abs=1e-6)
        if land.ndim == 2 and is_square:
            assert row["crofton_perimeter"] == pytest.approx(region.perimeter_crofton)


@pytest.mark.parametrize("sides", [(1, 1), (1, 2)])
def test_a_disc_is_round(sides):
    rows, cols = np.ogrid[-110:110, -110:110]
    table = skerries.islands(
        np.hypot(cols * sides[0], rows * sides[1]) < 100, shape=True, cell_size=sides
    ).table
    assert 4 * np.pi * table["area"] / table["crofton_perimeter"] ** 2 == pytest.approx(1, abs=0.02)


def test_one_channel_is_measured_by_another(tmp_path):
    channels = np.array([[[9, 9, 0, 9]] * 2, [[1, 2, 3, 4]] * 2], np.uint8)
    tifffile.imwrite(path := tmp_path / "a.tif", channels, imagej=True, metadata={"axes": "CYX"})
    assert (
        summary("islands", path, "--band", 1, "--measure", path, "--measure-band", 2)["largest"]["sum"] == 6
    )
    assert summary("islands", path, "--band", 1, "--measure", path)["largest"]["sum"] == 36
    np.save(mask := tmp_path / "mask.npy", channels[0])
    assert "choose one with --measure-band" in refusal("islands", mask, "--measure", path)
    assert "never replaced" in refusal("islands", mask, "--measure", path, "--measure-band", 2, "-o", path)
    array = xarray.DataArray(channels, dims=("band", "y", "x"))
    assert skerries.islands(array[0], measure=array.T, measure_band=2).largest.mean == 1.5


def test_what_is_measured_must_lie_on_the_map(tmp_path):
    path = geotiff(tmp_path / "a.tif", [[1, 1]])
    assert skerries.islands(path, measure=geotiff(tmp_path / "b.tif", [[3, 9]], nodata=9)).largest.mean == 3
    shifted = geotiff(tmp_path / "c.tif", [[3, 9]], transform=(30, 0, 6e5, 0, -30, 4e6))
    assert "c.tif: the values have a corner at" in refusal("islands", path, "--measure", shifted)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"buffer": "wide"}, "not a length"),
        ({"buffer": np.nan}, "not a length"),
        ({"buffer": "-3m"}, "buffer= as a bare number"),
        ({"largest": 0}, "1 or more"),
        ({"measure": [[1, 2]]}, "measure: the values are 1 x 2 cells"),
        ({"measure_band": 2}, "needs measure="),
        ({"shape": True, **GLOBE}, "on a plane"),
        ({"split": 0}, "more than 0"),
        ({"wrap": "planes"}, "no planes"),
        ({"wrap": 1}, "no axis"),
        ({"wrap": "rows", **GLOBE}, "only along its longitudes"),
        ({"wrap": True, "fill_holes": True}, "no border; leave out fill_holes="),
        ({"wrap": ("rows", "cols"), "clear_border": True}, "no border; leave out clear_border="),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        _ = skerries.islands(np.eye(4), **options).count


def test_filling_the_sandstone(data):
    assert skerries.islands(data / "volumes" / "berea_110.tif", fill_holes=True).land_cells == 279_805 + 49


def test_touching_discs_are_split_as_by_scikit_images_watershed():
    rows, cols = np.ogrid[:60, :150]
    land = np.any(
        [np.hypot(rows - 30, cols - col) < size for col, size in [(20, 17), (48, 15), (80, 22), (130, 9)]], 0
    )
    depths = ndimage.distance_transform_edt(land)
    peaks, count = ndimage.label(morphology.h_maxima(depths, 2), np.ones((3, 3)))
    theirs, ours = segmentation.watershed(-depths, peaks, mask=land), skerries.islands(land * 7, split=2)
    assert ours.count == count == 4
    assert_same(ours.labels > 0, land)
    assert (np.array([0, 3, 1, 2, 4])[ours.labels] != theirs).sum() < 25
    assert ours.table["value"].tolist() == [7] * 4
    assert skerries.islands(land, split=20).count == 2
    assert skerries.islands(land, split=2, min_area=800).table["id"].tolist() == [1, 2]
    assert skerries.bridges(land, split=2).total == 1


def test_the_sandstone_has_many_pores_in_few_islands(data):
    pores = skerries.islands(data / "volumes" / "berea_110.tif", split="3um")
    assert pores.count > 2 * 63
    assert pores.land_cells == 279_805 > 10 * pores.largest.cells


def test_holes_take_the_label_that_is_nearest_by_the_metric():
    labels = np.zeros((9, 9), int)
    labels[[0, -1]] = labels[:, [0, -1]] = 3
    labels[4, 7], labels[2, 2] = 1, 2
    for cells in (labels, da.from_array(labels, 4)):
        filled = skerries.islands(cells, ids=True, fill_holes=True, metric="manhattan").labels
        assert np.asarray(filled)[4, 4] == 1


def test_the_measured_raster_has_its_own_nodata():
    table = skerries.islands([[1, 1, 1]], measure=[[5, 255, 7]], measure_nodata=255).table
    assert (table["mean"][0], table["max"][0]) == (6, 7)


def test_a_length_may_count_square_cells():
    assert land_of([[1, 0, 0, 0]], buffer="2cells", cell_size="30m").sum() == 3
    with pytest.raises(ValueError, match="a cell is no length; give buffer= in m"):
        skerries.islands([[1, 0]], buffer="2cells", cell_size="30m,10m")


@pytest.mark.parametrize(
    ("cells", "options", "words"),
    [
        (noise((40, 40)), {"buffer": 3, "cell_size": "30m"}, "narrower than a cell, which is 30 m"),
        (noise((40, 40)) + 1, {"buffer": -2, "by_class": True}, "no water for the land to shrink from"),
    ],
)
def test_a_buffer_that_can_change_nothing_is_warned_of(cells, options, words):
    with pytest.warns(skerries.SkerriesWarning, match=words):
        skerries.islands(cells, **options)


def test_cleaning_that_travel_cannot_use_is_warned_of():
    with pytest.warns(skerries.SkerriesWarning, match="changes nothing; leave out buffer="):
        skerries.travel([[0, 0, 1]], start=(0, 0), cost=[[1, 1, 1]], land_blocks=False, buffer=1)


def test_having_no_answer_names_the_cleaning_that_was_asked_for():
    ran = command("distance", "-", "--clear-border", input="1 1\n1 0\n")
    assert (ran.returncode, "check --land and --clear-border" in ran.stderr) == (1, True)
