"""The caller's own array for a raster."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from ._maps import is_xarray


def check(out: Any, dtype: DTypeLike, inputs: Iterable[Any]) -> None:
    """Refuses an array that cannot take a raster of this type, or that lies in one of the `inputs`."""
    if not isinstance(out, np.ndarray) or np.ma.isMaskedArray(out):
        raise TypeError(f"out cannot be of type {type(out).__name__}; give a plain NumPy array")
    if out.dtype != dtype:
        raise TypeError(f"out holds {out.dtype}, and the raster {np.dtype(dtype)}; make it of that type")
    if not (out.flags.c_contiguous and out.flags.aligned and out.flags.writeable):
        raise ValueError("out must be writable, aligned and C-contiguous; make it with numpy.empty")
    for given in inputs:
        cells = given.data if is_xarray(given, "DataArray") else given
        if any(
            isinstance(own, np.ndarray) and np.shares_memory(out, own)
            for own in (cells, np.ma.getmask(cells))
        ):
            raise ValueError("out shares memory with an input, which it would overwrite; give another array")


def check_shape(out: Any, answer: Any) -> None:
    """Refuses an array of another shape than the rasters of an `answer`."""
    lengths = map(answer.figure, ("planes", "rows", "cols"))
    shape = tuple(length for length in lengths if length is not None)
    if out.shape != shape:
        raise ValueError(f"out has the shape {out.shape}, and the raster {shape}; make it of that shape")
