"""The distance transforms."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from ._arrays import as_grid, can_fill, neighbours_of
from ._scipy import or_scipy

_METRICS = {
    "chessboard": "chebyshev",
    "taxicab": "manhattan",
    "cityblock": "manhattan",
    "manhattan": "manhattan",
}


@or_scipy
def distance_transform_edt(
    input: ArrayLike,
    sampling: ArrayLike | None = None,
    return_distances: bool = True,
    return_indices: bool = False,
    distances: NDArray[Any] | None = None,
    indices: NDArray[Any] | None = None,
) -> Any:
    """Each cell's Euclidean distance to the nearest zero, as ``scipy.ndimage.distance_transform_edt``.

    >>> distance_transform_edt([[0, 1, 1]], sampling=(1, 2.5))
    array([[0. , 2.5, 5. ]])
    """
    array = np.atleast_1d(input)
    sides = np.asarray(1.0 if sampling is None else sampling, dtype=float)
    if sides.ndim and sides.shape != (array.ndim,):
        raise RuntimeError("sequence argument must have length equal to input rank")
    # The steps of a geotransform are often negative.
    spacing = np.abs(sides).ravel().tolist()
    spacing = spacing[:1] * (3 - len(spacing)) + spacing
    if 0 in spacing:
        raise NotImplementedError("a sampling of 0 is not supported")
    return _transform(array, "euclidean", spacing, (return_distances, distances), (return_indices, indices))


@or_scipy
def distance_transform_cdt(
    input: ArrayLike,
    metric: str | ArrayLike = "chessboard",
    return_distances: bool = True,
    return_indices: bool = False,
    distances: NDArray[Any] | None = None,
    indices: NDArray[Any] | None = None,
) -> Any:
    """Each cell's steps to the nearest zero, as ``scipy.ndimage.distance_transform_cdt``.

    >>> distance_transform_cdt([[0, 1], [1, 1]], metric="taxicab")
    array([[0, 1],
           [1, 2]], dtype=int32)
    """
    array = np.asarray(input)
    if not isinstance(metric, str):
        if (neighbours := neighbours_of(metric, array.ndim)) == 18:
            raise NotImplementedError("only the structures of taxicab and chessboard steps are supported")
        metric = "taxicab" if neighbours in (4, 6) else "chessboard"
    if metric not in _METRICS:
        raise ValueError(f"invalid metric provided: choose one of {', '.join(_METRICS)}")
    return _transform(
        array, _METRICS[metric], [1, 1, 1], (return_distances, distances), (return_indices, indices)
    )


_Wanted = tuple[bool, NDArray[Any] | None]
"""Whether a result is wanted, and the array that the caller has for it."""


def _transform(
    array: NDArray[Any], metric: str, spacing: list[float], distances: _Wanted, indices: _Wanted
) -> Any:
    grid = as_grid(array)
    if not distances[0] and not indices[0]:
        raise RuntimeError("at least one of return_distances/return_indices must be True")
    is_float = metric == "euclidean"
    lengths = _buffer("distances", distances, array.shape, np.float64 if is_float else np.int32, grid)
    places = _buffer("indices", indices, (array.ndim, *array.shape), np.int32, grid)
    both_axes = np.empty((2, array.size), np.int32) if places is not None and array.ndim == 1 else places
    as_floats, as_steps = (lengths, None) if is_float else (None, lengths)
    _native.distance_transform(grid, metric, spacing, as_floats, as_steps, both_axes)
    if places is not None and both_axes is not None and array.ndim == 1:
        places[0] = both_axes[1]
    results = []
    for (_, given), filled in ((distances, lengths), (indices, places)):
        if given is None and filled is not None:
            results.append(filled)
        elif given is not None and given is not filled:
            given[...] = filled
    return tuple(results) if len(results) == 2 else results[0] if results else None


def _buffer(
    name: str, wanted: _Wanted, shape: tuple[int, ...], dtype: type, grid: NDArray[Any]
) -> NDArray[Any] | None:
    """The contiguous array in which to compute a result, if it is wanted."""
    is_wanted, given = wanted
    if given is None:
        return np.empty(shape, dtype) if is_wanted else None
    if not is_wanted:
        raise RuntimeError(f"return_{name} must be True if {name} is supplied")
    if given.shape != shape or given.dtype.type != dtype:
        raise RuntimeError(f"the {name} array must be {np.dtype(dtype)}, of shape {shape}")
    return given if can_fill(given, grid) and given.dtype.isnative else np.empty(shape, dtype)
