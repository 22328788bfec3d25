"""SciPy's inputs, structures and outputs, as the native half takes them."""

import functools
import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._maps import plain

_LONGEST_SIDE = 1 << 22


def generate_binary_structure(rank: int, connectivity: int) -> NDArray[np.bool_]:
    """The structure in which neighbours differ along at most `connectivity` axes, as SciPy's.

    >>> generate_binary_structure(2, 1).astype(int)
    array([[0, 1, 0],
           [1, 1, 1],
           [0, 1, 0]])
    """
    return np.asarray(np.abs(np.indices((3,) * rank) - 1).sum(axis=0) <= max(connectivity, 1))


def as_grid(array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim not in (1, 2, 3):
        raise NotImplementedError(f"only 1-D, 2-D and 3-D arrays are supported, and this is {array.ndim}-D")
    if max(array.shape) > _LONGEST_SIDE:
        raise NotImplementedError(f"only sides of at most {_LONGEST_SIDE} cells are supported")
    if array.dtype.kind not in "biu" and not (array.dtype.char in "fd" and array.flags.forc):
        array = array.astype(bool)
    return plain(array if array.ndim > 1 else array[np.newaxis])


def neighbours_of(structure: ArrayLike, ndim: int) -> int:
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


def can_fill(output: NDArray[Any], grid: NDArray[Any]) -> bool:
    return bool(output.flags.carray) and not np.may_share_memory(output, grid)
