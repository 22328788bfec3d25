"""From whatever holds a map to the plain array, or the path, that the native half reads."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._layers import Shapes, as_layer, is_a, is_layer

Map = ArrayLike | str | os.PathLike[str]
Dress = Callable[[Any, str], Any]
"""Gives a raster, whose name comes second, the form in which the map came."""


class Described(NamedTuple):
    """An array, with what is known about it."""

    values: NDArray[Any]
    mask: NDArray[Any] | None = None
    nodata: str | None = None
    transform: tuple[float, ...] | None = None
    crs: str | None = None
    file: str | None = None
    """The file that it was read from, which no output may replace."""
    whole: tuple[int, ...] | None = None
    """The shape of a map whose cells are elsewhere. `values` then only shows their type."""
    cluster: Any = None
    """For such a map, first its Dask array, and then the `Cluster` that computes parts of answers on it."""


Given = str | Described | Shapes | bytes
"""A path, an array, a layer, or what a CSV file would hold."""


def is_xarray(map: object, kind: str) -> bool:
    return is_a(map, "xarray", kind)


def has_x_first(map: Any) -> bool:
    """Whether it is a DataArray whose x changes from row to row."""
    if not is_xarray(map, "DataArray") or map.squeeze().ndim != 2:
        return False
    from ._xarray import grid

    return grid.has_x_first(map.squeeze())


class Prepared(NamedTuple):
    """A map as the native half takes it."""

    given: Given
    dress: Dress | None = None
    array: Any = None
    """The DataArray that it came from, with its dimensions in the order in which it is given."""
    is_turned: bool = False


def prepare(map: Map, options: dict[str, Any], may_turn: bool = True) -> Prepared:
    """An option that is settled here is taken from `options`."""
    if isinstance(map, (str, os.PathLike)):
        return Prepared(os.fspath(map))
    if options.get("nodata") is not None and getattr(map, "dtype", None) == np.float16:
        # The cells are widened, so the value must first be rounded as they were.
        with np.errstate(over="ignore"):
            options["nodata"] = np.float16(options["nodata"])
    if type(map) is np.ndarray:
        return Prepared(Described(plain(map)))
    if is_layer(map):
        return Prepared(as_layer(map))
    if is_xarray(map, "Dataset"):
        raise TypeError('a Dataset holds several maps; pick one, as in dataset["land"]')
    if is_xarray(map, "DataArray"):
        from ._xarray import frame_of

        frame = frame_of(map, options, may_turn)
        return Prepared(frame.describe(), frame.dress(), frame.array, frame.is_turned)
    if is_dask(map) and options.get("plane") is not None and cast(Any, map).ndim == 3:
        map = cast(Any, map)[take_plane(options, cast(Any, map).shape[0])]
    return Prepared(describe(map))


def take_plane(options: dict[str, Any], planes: int) -> int:
    """Settles the option that picks one of so many `planes`."""
    plane = options.pop("plane")
    if plane not in range(planes):
        raise ValueError(f"there is no plane {plane!r} among {planes}; plane= counts from 0")
    return int(plane)


def is_dask(map: object) -> bool:
    return hasattr(type(map), "__dask_graph__") and hasattr(map, "chunks")


def prepare_overlay(name: str, overlay: Any, map: Prepared, options: dict[str, Any]) -> Given:
    """The raster of the option with this `name`, with its dimensions in the order of the `map`'s."""
    if isinstance(overlay, (bool, int, float)):
        raise TypeError(f"{name} is a raster, not {overlay}; give an array or a path")
    are_labelled = is_xarray(overlay, "DataArray") and map.array is not None
    if are_labelled and set(map.array.dims) <= set(overlay.dims):
        overlay = overlay.transpose(..., *map.array.dims)
    elif are_labelled and options.get("each_plane") and set(map.array.dims[-2:]) == set(overlay.dims):
        overlay = overlay.transpose(*map.array.dims[-2:])
    elif map.is_turned and not isinstance(overlay, (str, os.PathLike)):
        overlay = overlay.T if hasattr(overlay, "T") else np.transpose(overlay)
    settings = [setting for setting in ("nodata", "band") if f"{name}_{setting}" in options]
    own = {setting: options.pop(f"{name}_{setting}") for setting in settings}
    own |= {"cell_size": options.get("cell_size"), "each_plane": options.get("each_plane"), "volume": True}
    given, _, array, _ = prepare(overlay, own, may_turn=False)
    options |= {f"{name}_{setting}": own.get(setting) for setting in settings}
    if are_labelled and array.ndim == map.array.ndim == 3:
        from ._xarray.volume import check_same_places

        check_same_places(name, array, map.array)
    return given


def describe(map: Any) -> Described:
    if is_dask(map):
        from ._dask import stand_in

        return stand_in(map)
    has_masked_rows = isinstance(map, (list, tuple)) and any(np.ma.isMaskedArray(row) for row in map)
    try:
        array = np.ma.asarray(map) if has_masked_rows else np.asanyarray(map)
        if array.dtype.kind == "O" and array.ndim and array.size and np.ndim(array.flat[0]):
            raise ValueError  # NumPy 1.23 only warns.
    except ValueError:
        raise ValueError("the rows differ in length; give every row the same number of cells") from None
    if array.ndim == 0 and array.dtype.kind not in "biufc":
        raise TypeError(f"a map cannot be of type {type(map).__name__}; give a dense array or a path")
    mask = np.ma.getmask(array)
    file = getattr(map, "filename", None) if isinstance(map, np.memmap) else None
    return Described(
        plain(np.asarray(array)), None if mask is np.ma.nomask else plain(np.asarray(mask)), file=file
    )


def check(array: Any) -> None:
    """Refuses an array that is neither a map nor a volume."""
    if array.dtype.kind not in "biuf":
        raise TypeError(f"a map holds real numbers, not {array.dtype}; convert it with astype")
    if array.ndim not in (2, 3):
        cure = "give one row as [row]" if array.ndim < 2 else "pick one part, as in array[0]"
        raise ValueError(f"a map has 2 dimensions and a volume 3, and this has {array.ndim}; {cure}")


def plain(array: NDArray[Any]) -> NDArray[Any]:
    """The array, copied only if it is not contiguous and of a type that the kernels read."""
    check(array)
    dtype, flags = array.dtype, array.flags
    if dtype.char in "eg":
        return array.astype(np.float32 if dtype.char == "e" else np.float64, order="C")
    if (flags.c_contiguous or (flags.f_contiguous and array.ndim == 3)) and flags.aligned and dtype.isnative:
        return array
    return array.astype(dtype.newbyteorder("="), order="C")
