"""Whether a DataArray of three dimensions is a volume, and the size of its cells."""

from typing import Any

from . import cf, crs, grid

_NO_DEPTHS = {
    "time",
    "times",
    "t",
    "frame",
    "year",
    "month",
    "day",
    "c",
    "channel",
    "channels",
    "rgb",
    "rgba",
}
_UNITS = {"nm": 1e-9, "um": 1e-6, "mm": 1e-3, "cm": 1e-2, "m": 1.0, "km": 1e3}


def dim_of_planes(array: Any) -> Any:
    """The first dimension, unless another is plainly no axis of a map."""
    return next((dim for dim in array.dims if _is_no_depth(array[dim])), array.dims[0])


def settle(array: Any, options: dict[str, Any]) -> None:
    """Refuses what only looks like a volume, and takes the option `cell_size` from the coordinates."""
    if not options.get("volume"):
        dim = dim_of_planes(array)
        cure = f"choose one with plane=, from 0 to {array.sizes[dim] - 1}, "
        cure += "or say that it is one with volume=True"
        if _is_no_depth(array[dim]):
            raise ValueError(f"{dim!r} is no axis in space, so this is no volume; {cure}")
        if _is_lon_lat(array.isel({dim: 0})):
            raise ValueError(f"a stack of lon/lat maps is no volume; {cure}")
    options["volume"] = True
    if options.get("cell_size") is None and any(dim in array.coords for dim in array.dims):
        options["cell_size"] = _cell_size(array)


def _is_no_depth(line: Any) -> bool:
    is_time = line.dtype.kind in "mM" or line.attrs.get("axis") == "T" or " since " in cf.unit(line)
    return bool(is_time or line.dtype.kind in "OUS" or str(line.name).lower() in _NO_DEPTHS)


def _is_lon_lat(plane: Any) -> bool:
    system = crs.find(plane, None)
    return bool(system and system.metres is None)


def _cell_size(array: Any) -> list[str]:
    if _is_lon_lat(array.isel({dim_of_planes(array): 0})):
        raise ValueError("degrees are no length, so the cells have no size; give cell_size")
    lines = {dim: array[dim] if dim in array.coords else None for dim in array.dims[::-1]}
    sides = [abs(grid.axis(dim, line, None, None, is_x=False)[1]) for dim, line in lines.items()]
    names = [cf.unit(line).replace("\u00b5", "u").replace("\u03bc", "u") for line in lines.values()]
    metres = [_UNITS.get(name) or cf.metres(line) for name, line in zip(names, lines.values(), strict=True)]
    if not all(metres):
        if len(set(names)) > 1:
            raise ValueError("the coordinates have different units; convert them to one, or give cell_size")
        return [f"{side:.12g}" for side in sides]
    unit = next((unit for unit, size in _UNITS.items() if size == metres[0]), "m")
    return [f"{side * (own or 1) / _UNITS[unit]:.12g}{unit}" for side, own in zip(sides, metres, strict=True)]
