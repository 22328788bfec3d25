"""The drop-in, against SciPy itself."""

import inspect

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage as scipy

from skerries import ndimage as ours
from support import assert_same, masks, noise

any_masks = masks(1) | masks(2)
backgrounds = masks(1, at_least_one=True) | masks(2, at_least_one=True)
sides = st.sampled_from([1, 2, 0.05, 29.3, -31.7])
CELLS = noise((5, 7), 0.6)
TRANSFORMS = [("distance_transform_edt", np.float64), ("distance_transform_cdt", np.int32)]


def buffers(shape, dtype):
    """Arrays to be filled: contiguous, in Fortran order, and reversed with gaps."""
    wide = np.full((*shape[:-1], 2 * shape[-1]), 7, dtype)
    return [np.full(shape, 7, dtype), np.full(shape, 7, dtype, order="F"), wide[..., ::-2]]


def assert_indices_lead_to_background(indices, background, distances, order, sampling=1):
    assert (indices.dtype, indices.shape) == (np.int32, (background.ndim, *background.shape))
    assert (indices >= 0).all() and background[tuple(indices)].all()
    offsets = np.moveaxis(indices - np.indices(background.shape), 0, -1) * np.asarray(sampling)
    np.testing.assert_allclose(np.linalg.norm(offsets, order, axis=-1), distances, rtol=1e-14)


@pytest.mark.parametrize("name", ours.__all__)
def test_the_arguments_are_scipys(name):
    def arguments(module):
        return [
            (p.name, p.kind, p.default) for p in inspect.signature(getattr(module, name)).parameters.values()
        ]

    assert arguments(ours) == arguments(scipy)


@given(any_masks, st.sampled_from([None, 1, 2]), st.sampled_from([None, "i4", "u4", "u2", int, float, "f4"]))
def test_label(cells, reach, output):
    structure = reach and scipy.generate_binary_structure(cells.ndim, reach)
    (labels, count), expected = ours.label(cells, structure, output), scipy.label(cells, structure, output)
    assert_same(labels, expected[0])
    assert (count, type(count)) == (expected[1], int)


@pytest.mark.parametrize("dtype", ["i4", "u4", "u1", "i8", "f8", "?"])
def test_label_fills_an_output(dtype):
    labels, count = scipy.label(CELLS)
    for output in buffers(CELLS.shape, dtype):
        assert ours.label(CELLS, output=output) == count
        assert_same(output, labels.astype(dtype))


def test_the_output_may_be_the_input():
    cells = CELLS.astype(np.int32)
    ours.label(cells, output=cells)
    assert_same(cells, scipy.label(CELLS)[0])
    for name, dtype in TRANSFORMS:
        cells = CELLS.astype(dtype)
        getattr(ours, name)(cells, distances=cells)
        assert_same(cells, getattr(scipy, name)(CELLS))


@pytest.mark.parametrize(("dtype", "most"), [("u1", 255), ("i1", 127)])
def test_labels_never_overflow_their_type(dtype, most):
    assert ours.label([1, 0] * most, output=dtype)[0].max() == most
    with pytest.raises(RuntimeError, match="insufficient bit-depth"):
        ours.label([1, 0] * (most + 1), output=dtype)


@given(backgrounds, st.data())
def test_edt(background, data):
    sampling = data.draw(st.none() | sides | st.tuples(*[sides] * background.ndim))
    expected = scipy.distance_transform_edt(~background, sampling and np.abs(sampling))
    distances, indices = ours.distance_transform_edt(~background, sampling, return_indices=True)
    np.testing.assert_allclose(distances, expected, rtol=1e-14 if sampling else 0, strict=True)
    assert_indices_lead_to_background(indices, background, expected, 2, sampling or 1)
    assert_same(ours.distance_transform_edt(~background, sampling), distances)
    assert_same(ours.distance_transform_edt(~background, sampling, False, True), indices)


@given(backgrounds, st.sampled_from(["chessboard", "taxicab", "cityblock", "manhattan", 1, 2]))
def test_cdt(background, metric):
    order = np.inf if metric in ("chessboard", 2) else 1
    if isinstance(metric, int):
        metric = scipy.generate_binary_structure(background.ndim, metric)
    expected = scipy.distance_transform_cdt(~background, metric)
    distances, indices = ours.distance_transform_cdt(~background, metric, return_indices=True)
    assert_same(distances, expected)
    assert_indices_lead_to_background(indices, background, expected, order)
    assert_same(ours.distance_transform_cdt(~background, metric), expected)
    assert_same(ours.distance_transform_cdt(~background, metric, False, True), indices)


@pytest.mark.parametrize(("name", "dtype"), TRANSFORMS)
@pytest.mark.parametrize("cells", [CELLS, CELLS[0]], ids=["2-D", "1-D"])
def test_a_transform_fills_the_arrays_given_and_returns_the_rest(name, dtype, cells):
    transform = getattr(ours, name)
    expected = transform(cells, return_indices=True)
    for distances, indices in zip(buffers(cells.shape, dtype), buffers(expected[1].shape, "i4"), strict=True):
        assert transform(cells, return_indices=True, distances=distances, indices=indices) is None
        assert_same(distances, expected[0])
        assert_same(indices, expected[1])
        assert_same(transform(cells, return_indices=True, distances=distances), expected[1])
        assert_same(transform(cells, return_indices=True, indices=indices), expected[0])


@pytest.mark.parametrize(
    "cells",
    [
        np.array([[0.5, np.nan, -0.0, 1], [0, 0, 256, np.nan]]),
        np.array([[1e-300, np.inf, -0.0, -np.inf, 0, 5e-324]]),
        np.array([[256, 0, -1, 1 << 40]]),
        np.asfortranarray(CELLS, ">f4")[::-1],
        np.ma.masked_array(CELLS, CELLS),
        CELLS.tolist(),
        np.zeros((0, 3)),
        [],
    ],
)
def test_any_input_is_read_as_scipy_reads_it(cells):
    clean = np.asarray(cells) != 0
    assert_same(ours.label(cells)[0], scipy.label(clean)[0])
    for name, _ in TRANSFORMS:
        assert_same(getattr(ours, name)(cells), getattr(scipy, name)(clean))


def test_with_no_background():
    for name, expected in [("distance_transform_edt", np.inf), ("distance_transform_cdt", -1)]:
        distances, indices = getattr(ours, name)(np.ones((2, 3)), return_indices=True)
        assert (distances == expected).all() and (indices == -1).all()


@pytest.mark.parametrize("rank", range(4))
@pytest.mark.parametrize("connectivity", range(4))
def test_structures(rank, connectivity):
    assert_same(
        ours.generate_binary_structure(rank, connectivity),
        scipy.generate_binary_structure(rank, connectivity),
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda module: module.label(CELLS * 1j),
        lambda module: module.label(CELLS, np.ones(3)),
        lambda module: module.label(CELLS, np.ones((5, 5))),
        lambda module: module.label(CELLS, output=np.zeros(35, "i4")),
        lambda module: module.distance_transform_edt(CELLS, sampling=(1, 2, 3)),
        lambda module: module.distance_transform_edt(CELLS, return_distances=False),
        lambda module: module.distance_transform_edt(CELLS, distances=np.zeros(CELLS.shape, "f4")),
        lambda module: module.distance_transform_edt(CELLS, distances=np.zeros(3)),
        lambda module: module.distance_transform_edt(CELLS, indices=np.zeros((2, 5, 7), "i4")),
        lambda module: module.distance_transform_cdt(CELLS, "euclidean"),
        lambda module: module.distance_transform_cdt(CELLS, np.ones((5, 5))),
    ],
)
def test_bad_arguments_raise_what_scipy_raises(call):
    with pytest.raises((RuntimeError, TypeError, ValueError)) as expected:
        call(scipy)
    with pytest.raises(expected.type) as raised:
        call(ours)
    assert raised.type is expected.type


@pytest.mark.parametrize(
    "call",
    [
        lambda: ours.label(np.ones((2, 2, 2, 2))),
        lambda: ours.label(CELLS, np.eye(3)),
        lambda: ours.label(np.zeros(2**22 + 1, bool)),
        lambda: ours.distance_transform_edt(np.ones((2, 2, 2, 2))),
        lambda: ours.distance_transform_edt(CELLS, sampling=(0, 1)),
        lambda: ours.distance_transform_cdt(CELLS, np.eye(3)),
    ],
)
def test_what_it_cannot_do_is_not_implemented(call):
    with pytest.raises(NotImplementedError):
        call()


def test_the_longest_side_is_allowed():
    assert ours.label(np.ones(2**22, bool))[1] == 1
