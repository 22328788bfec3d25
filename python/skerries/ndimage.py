"""Three functions of ``scipy.ndimage``, with SciPy's arguments, types and values, in 1 to 3 dimensions.

Two things differ. Where several background cells are equally near, the indices may name another one
than SciPy's do. With no background at all, Euclidean distances are infinite and indices are -1, where
SciPy names a cell that is not background. What these functions cannot do raises NotImplementedError.
"""

import functools
import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._maps import plain

__all__ = ["distance_transform_cdt", "distance_transform_edt", "generate_binary_structure", "label"]

_LONGEST_SIDE = 1 << 22
_METRICS = {
    "chessboard": "chebyshev",
    "taxicab": "manhattan",
    "cityblock": "manhattan",
    "manhattan": "manhattan",
}


def label(input: ArrayLike, structure: ArrayLike | None = None, output: Any = None) -> Any:
    """Numbers the connected non-zero cells, as ``scipy.ndimage.label`` does.

    Returns the labels and their count, or the count alone if `output` is an array.

    >>> label([[1, 0], [0, 1]], structure=np.ones((3, 3)))
    (array([[1, 0],
           [0, 1]], dtype=int32), 1)
    """
    array = np.asarray(input)
    if array.dtype.kind == "c":
        raise TypeError("a map holds real numbers, not complex ones")
    grid = _as_grid(array)
    neighbours = 2 * grid.ndim if structure is None else _neighbours(structure, array.ndim)
    given = output if isinstance(output, np.ndarray) else None
    if given is not None and given.shape != array.shape:
        raise ValueError(f"output must have the input's shape, {array.shape}")
    default = np.int32 if array.size < 2**31 - 2 else np.intp
    dtype = np.dtype(default if output is None else getattr(given, "dtype", output))
    in_place = given is not None and dtype in (np.int32, np.uint32) and _can_fill(given, grid)
    ids = output.view(np.uint32) if in_place else np.empty(array.shape, np.uint32)
    count = _native.label(grid, neighbours, ids)
    if count > 1 and count > _most_labels(dtype):
        raise RuntimeError(f"insufficient bit-depth in requested output type: {dtype} cannot hold {count}")
    if given is None:
        return ids.view(dtype) if dtype in (np.int32, np.uint32) else ids.astype(dtype), count
    if not in_place:
        given[...] = ids
    return count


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
        if (neighbours := _neighbours(metric, array.ndim)) == 18:
            raise NotImplementedError("only the structures of taxicab and chessboard steps are supported")
        metric = "taxicab" if neighbours in (4, 6) else "chessboard"
    if metric not in _METRICS:
        raise ValueError(f"invalid metric provided: choose one of {', '.join(_METRICS)}")
    return _transform(
        array, _METRICS[metric], [1, 1, 1], (return_distances, distances), (return_indices, indices)
    )


def generate_binary_structure(rank: int, connectivity: int) -> NDArray[np.bool_]:
    """The structure in which neighbours differ along at most `connectivity` axes, as SciPy's.

    >>> generate_binary_structure(2, 1).astype(int)
    array([[0, 1, 0],
           [1, 1, 1],
           [0, 1, 0]])
    """
    return np.asarray(np.abs(np.indices((3,) * rank) - 1).sum(axis=0) <= max(connectivity, 1))


def _as_grid(array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim not in (1, 2, 3):
        raise NotImplementedError(f"only 1-D, 2-D and 3-D arrays are supported, and this is {array.ndim}-D")
    if max(array.shape) > _LONGEST_SIDE:
        raise NotImplementedError(f"only sides of at most {_LONGEST_SIDE} cells are supported")
    if array.dtype.kind not in "biu" and not (array.dtype.char in "fd" and array.flags.forc):
        array = array.astype(bool)
    return plain(array if array.ndim > 1 else array[np.newaxis])


def _neighbours(structure: ArrayLike, ndim: int) -> int:
    cells = np.asarray(structure, dtype=bool)
    if cells.ndim != ndim:
        raise RuntimeError("structure and input must have equal rank")
    if cells.shape != (3,) * ndim:
        raise ValueError("structure dimensions must be equal to 3")
    if (neighbours := _known_structures().get(cells.tobytes())) is None:
        raise NotImplementedError("only the structures that generate_binary_structure makes are supported")
    return neighbours


@functools.cache
def _known_structures() -> dict[bytes, int]:
    """The neighbours in each, with its middle and without. A row is taken as a map."""
    known = {}
    for rank, axes in itertools.combinations_with_replacement((3, 2, 1), 2):
        cells = generate_binary_structure(rank, axes).ravel()
        whole, cells[cells.size // 2] = cells.tobytes(), False
        known[whole] = known[cells.tobytes()] = max(int(cells.sum()), 4)
    return known


def _most_labels(dtype: np.dtype[Any]) -> int:
    if dtype.kind in "biu":
        return (1 << 8 * dtype.itemsize - (dtype.kind == "i")) - 1
    return 2 << int(np.finfo(dtype).nmant)


def _can_fill(output: NDArray[Any], grid: NDArray[Any]) -> bool:
    return bool(output.flags.carray) and not np.may_share_memory(output, grid)


_Wanted = tuple[bool, NDArray[Any] | None]
"""Whether a result is wanted, and the array that the caller has for it."""


def _transform(
    array: NDArray[Any], metric: str, spacing: list[float], distances: _Wanted, indices: _Wanted
) -> Any:
    grid = _as_grid(array)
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
    return given if _can_fill(given, grid) and given.dtype.isnative else np.empty(shape, dtype)
