"""The drop-in, against SciPy itself."""

import inspect
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage as scipy

from skerries import ndimage as ours
from support import assert_same, masks, noise, volumes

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


@pytest.mark.parametrize("name", [name for name in ours.__all__ if name in vars(ours)])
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
    assert (distances.shape, distances.dtype) == (expected.shape, expected.dtype)
    np.testing.assert_allclose(distances, expected, rtol=1e-14 if sampling else 0)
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


@given(any_masks | volumes(), st.sampled_from([None, 1, 2, 3]))
def test_fill_holes(cells, reach):
    structure = reach and scipy.generate_binary_structure(cells.ndim, reach)
    expected = scipy.binary_fill_holes(cells, structure)
    assert_same(ours.binary_fill_holes(cells, structure), expected)
    output = np.full(cells.shape, 7)
    assert ours.binary_fill_holes(cells * 0.5, structure, output) is None
    assert_same(output, expected.astype(int))


@given(any_masks | volumes(), st.sampled_from(["i1", "u2", "i8", "?"]), st.sampled_from([0, 3, 300]))
def test_find_objects(cells, dtype, most):
    labels = (cells * np.random.default_rng(0).integers(-(dtype[0] == "i"), 9, cells.shape)).astype(dtype)
    labels.flat[0] = 1
    assert ours.find_objects(labels, most) == scipy.find_objects(labels.astype(int), most)


BEYOND_US = [
    lambda module: module.label(noise((3, 4, 5, 6))),
    lambda module: module.label(CELLS, np.eye(3)),
    lambda module: module.label(np.ones(2**22 + 1, bool)),
    lambda module: module.distance_transform_edt(noise((3, 4, 5, 6))),
    lambda module: module.distance_transform_edt(CELLS, sampling=(0, 1)),
    lambda module: module.distance_transform_cdt(CELLS, np.eye(3)),
    lambda module: module.find_objects(np.arange(16).reshape(2, 2, 2, 2)),
    lambda module: module.binary_fill_holes(CELLS, axes=1),
    lambda module: module.binary_fill_holes(CELLS, np.ones((5, 5))),
]


@pytest.mark.parametrize("call", BEYOND_US)
def test_other_cases_go_to_scipy_or_ask_for_it(call, monkeypatch):
    np.testing.assert_equal(call(ours), call(scipy))
    monkeypatch.setitem(sys.modules, "scipy.ndimage", None)
    with pytest.raises(NotImplementedError, match="pip install scipy"):
        call(ours)


def test_other_names_are_scipys_or_ask_for_it(monkeypatch):
    exec("from skerries.ndimage import *", names := {})
    assert set(scipy.__all__) <= set(names) & set(dir(ours))
    assert names["gaussian_filter"] is scipy.gaussian_filter and names["label"] is not scipy.label
    assert not hasattr(ours, "nonsense")
    monkeypatch.setitem(sys.modules, "scipy.ndimage", None)
    with pytest.raises(AttributeError, match="pip install scipy"):
        ours.gaussian_filter(CELLS, 1)


def test_scipy_is_imported_only_when_it_is_needed():
    script = "import sys; from skerries import ndimage; ndimage.label([1]); assert 'scipy' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], check=True)


PLUGIN = """
from skerries import ndimage

def pytest_collection_modifyitems(items):
    for item in items:
        item.module.ndimage = ndimage
"""


def test_scipys_own_tests_pass(tmp_path):
    (tmp_path / "with_ours.py").write_text(PLUGIN)
    files = [
        Path(scipy.__file__).parent / "tests" / f"test_{name}.py" for name in ("measurements", "morphology")
    ]
    # cdt01 and cdt02 pin a choice among ties, and cdt05 that SciPy finds no zero with a structure of floats.
    chosen = "(test_label or find_objects or fill_holes or transform_edt or transform_cdt)"
    chosen += " and not (cdt01 or cdt02 or cdt05)"
    words = [sys.executable, "-m", "pytest", "-q", "-p", "with_ours", "-p", "no:cacheprovider", "-k", chosen]
    setting = {**os.environ, "PYTHONPATH": str(tmp_path)}
    ran = subprocess.run([*words, *files], cwd=tmp_path, env=setting, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout


def test_the_longest_side_is_allowed():
    assert ours.label(np.ones(2**22, bool))[1] == 1
