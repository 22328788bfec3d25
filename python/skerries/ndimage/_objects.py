"""Labels, their boxes, and holes."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from ._arrays import as_grid, can_fill, neighbours_of
from ._scipy import or_scipy


@or_scipy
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
    grid = as_grid(array)
    neighbours = 2 * grid.ndim if structure is None else neighbours_of(structure, array.ndim)
    given = output if isinstance(output, np.ndarray) else None
    if given is not None and given.shape != array.shape:
        raise ValueError(f"output must have the input's shape, {array.shape}")
    default = np.int32 if array.size < 2**31 - 2 else np.intp
    dtype = np.dtype(default if output is None else getattr(given, "dtype", output))
    in_place = given is not None and dtype in (np.int32, np.uint32) and can_fill(given, grid)
    ids = output.view(np.uint32) if in_place else np.empty(array.shape, np.uint32)
    count = _native.label(grid, neighbours, ids)
    if count > 1 and count > _most_labels(dtype):
        raise RuntimeError(f"insufficient bit-depth in requested output type: {dtype} cannot hold {count}")
    if given is None:
        return ids.view(dtype) if dtype in (np.int32, np.uint32) else ids.astype(dtype), count
    if not in_place:
        given[...] = ids
    return count


@or_scipy
def find_objects(input: ArrayLike, max_label: int = 0) -> list[tuple[slice, ...] | None]:
    """The box of each label from 1, or None where no cell has it, as ``scipy.ndimage.find_objects``.

    >>> find_objects([0, 2, 0, 2])
    [None, (slice(1, 4, None),)]
    """
    array = np.asarray(input)
    if array.dtype.kind not in "biu" or array.size == 0:
        raise NotImplementedError("only arrays that hold some whole numbers are supported")
    grid, most = as_grid(array), int(array.max()) if max_label < 1 else operator.index(max_label)
    if most >= 2**32 - 1:
        raise NotImplementedError("only labels of 32 bits are supported")
    boxes: list[tuple[slice, ...] | None] = [None] * most
    if boxes:
        axes = range(6 - 2 * array.ndim, 6, 2)
        for id, ends in zip(*_native.find_objects(grid, most), strict=True):
            boxes[id - 1] = tuple(slice(ends[axis], ends[axis + 1] + 1) for axis in axes)
    return boxes


@or_scipy
def binary_fill_holes(
    input: ArrayLike,
    structure: ArrayLike | None = None,
    output: Any = None,
    origin: Any = 0,
    *,
    axes: Any = None,
) -> Any:
    """Whether each cell is non-zero or cannot reach the border, as ``scipy.ndimage.binary_fill_holes``.

    >>> binary_fill_holes([0, 1, 0, 1])
    array([False,  True,  True,  True])
    """
    array = np.asarray(input)
    is_plain = structure is None or np.shape(structure) == (3,) * array.ndim
    if axes is not None or np.any(origin) or not is_plain or array.size == 0:
        raise NotImplementedError(
            "only some cells, with a centred structure of side 3 on all axes, are supported"
        )
    if structure is not None and not np.ravel(structure)[3**array.ndim // 2]:
        raise NotImplementedError("only structures that have their middle are supported")
    grid = as_grid(array)
    neighbours = 2 * grid.ndim if structure is None else neighbours_of(structure, array.ndim)
    filled = np.zeros(array.shape, bool)
    if array.ndim > 1:
        _native.fill_holes(grid, neighbours, filled)
    elif (land := np.flatnonzero(grid)).size:
        filled[land[0] : land[-1] + 1] = True
    if not isinstance(output, np.ndarray):
        return filled
    if output.shape != array.shape:
        raise RuntimeError(f"output must have the input's shape, {array.shape}")
    output[...] = filled
    return None


def _most_labels(dtype: np.dtype[Any]) -> int:
    if dtype.kind in "biu":
        return (1 << 8 * dtype.itemsize - (dtype.kind == "i")) - 1
    return 2 << int(np.finfo(dtype).nmant)
