"""Whether a DataArray of three dimensions is a volume, and the size of its cells."""

from typing import Any

import numpy as np

from .._native import read_unit
from . import cf, crs, grid

_TIMES = {"time", "times", "t", "frame", "year", "month", "day"}
_CHANNELS = {"c", "channel", "channels", "rgb", "rgba", "color", "colour", "sample"}


def dim_of_planes(array: Any) -> Any:
    """The first dimension, unless another is plainly no axis of a map."""
    return next((dim for dim in array.dims if _is_no_depth(array[dim])), array.dims[0])


def settle(array: Any, options: dict[str, Any]) -> None:
    """Refuses what only looks like a volume, and takes the option `cell_size` from the coordinates."""
    if not options.get("volume"):
        dim = dim_of_planes(array)
        cure = f"choose one with plane=, from 0 to {array.sizes[dim] - 1}, "
        cure += "ask islands or distance of each with each_plane=True, or say that it is one with volume=True"
        if _is_no_depth(array[dim]):
            raise ValueError(f"{dim!r} is no axis in space, so this is no volume; {cure}")
        if _is_lon_lat(array.isel({dim: 0})):
            raise ValueError(f"a stack of lon/lat maps is no volume; {cure}")
    options["volume"] = True
    if options.get("cell_size") is None and any(dim in array.coords for dim in array.dims):
        options["cell_size"] = _cell_size(array)


def check_same_places(name: str, overlay: Any, volume: Any) -> None:
    """Refuses an `overlay` whose cells lie elsewhere than those of the `volume`."""
    for dim, line in zip(overlay.dims, _lines(volume).values(), strict=True):
        if line is None or dim not in overlay.coords or overlay.sizes[dim] != line.size:
            continue
        own, other = overlay[dim].values, line.values
        if own.dtype.kind in "iuf" and other.dtype.kind in "iuf":
            own_unit, unit = read_unit(cf.unit(overlay[dim])), read_unit(cf.unit(line))
            own = own * (own_unit[2] / unit[2] if own_unit and unit else 1.0)
            # Files round their coordinates, but by far less than a cell.
            is_same = np.abs(own - other).max() <= 0.05 * np.ptp(other) / line.size
        else:
            is_same = np.array_equal(own, other)
        if not is_same:
            raise ValueError(
                f"{name}= has other coordinates along {dim!r} than the map; "
                "bring it to that grid, as with reindex_like"
            )


def _lines(array: Any) -> dict[Any, Any]:
    """The coordinates of each dimension, or None."""
    return {dim: array[dim] if dim in array.coords else None for dim in array.dims}


def _is_no_depth(line: Any) -> bool:
    is_time = line.dtype.kind in "mM" or line.attrs.get("axis") == "T" or " since " in cf.unit(line)
    return bool(is_time or line.dtype.kind in "OUS" or str(line.name).lower() in _TIMES | _CHANNELS)


def _is_lon_lat(plane: Any) -> bool:
    system = crs.find(plane, None)
    return bool(system and system.metres is None)


def _cell_size(array: Any) -> list[str]:
    if _is_lon_lat(array.isel({dim_of_planes(array): 0})):
        raise ValueError("degrees are no length, so the cells have no size; give cell_size")
    lines = _lines(array.T)
    sides = [abs(grid.axis(dim, line, None, None, is_x=False)[1]) for dim, line in lines.items()]
    names = [cf.unit(line) for line in lines.values()]
    units = [unit for unit in map(read_unit, names) if unit]
    if len(units) == len(sides):
        return [f"{side * count:.12g}{symbol}" for side, (count, symbol, _) in zip(sides, units, strict=True)]
    if len(set(names)) > 1:
        raise ValueError("the coordinates have different units; convert them to one, or give cell_size")
    return [f"{side:.12g}" for side in sides]
