"""From a DataArray's coordinates to an affine transform, in GDAL's order."""

import re
from functools import partial
from typing import Any

import numpy as np

from . import cf
from .crs import System

_ROUNDING = 0.02
"""The share of a cell by which a coordinate that was printed with few digits may be off."""


def has_x_first(array: Any) -> bool:
    down = array.dims[0]
    return bool(cf.words((cf.lon_lat(array) or array)[down]) & cf.EASTINGS)


def transform(array: Any, system: System | None) -> tuple[float, ...] | None:
    mapping = cf.grid_mapping(array)
    stored = (
        []
        if mapping is None
        else [float(word) for word in str(mapping.attrs.get("GeoTransform", "")).split()]
    )
    stored = stored if len(stored) == 6 else []
    in_degrees = cf.lon_lat(array) if system and system.metres is None else None
    lines = in_degrees or {dim: array[dim] for dim in array.dims if dim in array.coords}
    if not array.size:
        return None
    if stored and (stored[2] or stored[4]):
        return _rotated(array, stored)
    if not any(line.dtype.kind in "iuf" for line in lines.values()):
        return _oriented(array, stored) if stored else None
    x_dim, y_dim = array.dims if has_x_first(array) else array.dims[::-1]
    if not system and len({cf.metres(line) for line in lines.values()} - {None}) > 1:
        raise ValueError("the coordinates have different units; convert them to one, or give cell_size")
    x, x_step = axis(x_dim, lines.get(x_dim), system, stored[1] if stored else None, is_x=True)
    y, y_step = axis(y_dim, lines.get(y_dim), system, stored[5] if stored else None, is_x=False)
    return _oriented(array, [x, x_step, 0, y, 0, y_step])


def _oriented(array: Any, x_across: list[float]) -> tuple[float, ...]:
    return tuple(x_across[index] for index in ((0, 2, 1, 3, 5, 4) if has_x_first(array) else range(6)))


def _rotated(array: Any, stored: list[float]) -> tuple[float, ...]:
    """A slice keeps the stored transform of the whole, but each cell's own coordinates place it."""
    if not all(name in array.coords and array[name].ndim == 2 for name in ("xc", "yc")):
        return _oriented(array, stored)
    whole, found = _oriented(array, stored), []
    slack = _ROUNDING * np.hypot(stored[1], stored[4])
    for name, stored_steps in (("xc", whole[1:3]), ("yc", whole[4:])):
        centres = array[name].transpose(*array.dims).values
        steps = list(map(partial(_step, name, slack), (centres[0], centres[:, 0]), stored_steps))
        found += [centres[0, 0] - sum(steps) / 2, *steps]
    return tuple(map(float, found))


def _step(name: str, slack: float, centres: Any, stored: float) -> float:
    measured = (centres[-1] - centres[0]) / (len(centres) - 1) if len(centres) > 1 else stored
    if np.abs(centres - centres[0] - measured * np.arange(len(centres))).max() > slack:
        raise ValueError(
            f"the coordinates {name!r} are not evenly spaced; resample the map, or give cell_size"
        )
    return stored if np.isclose(measured, stored, rtol=1e-6, atol=0) else float(measured)


def axis(
    dim: Any, line: Any, system: System | None, stored_step: float | None, is_x: bool
) -> tuple[float, float]:
    """Where the first cell starts, and the step to the next."""
    if line is None:
        raise ValueError(f"{dim!r} has no coordinates; assign them, or give cell_size")
    if line.dtype.kind not in "iuf":
        raise ValueError(f"the coordinates of {dim!r} are not numbers; drop them, or give cell_size")
    factor = _to_unit_of(system, line) if system else 1.0
    centres = line.values.astype(np.float64) * factor
    if is_x and system and system.metres is None and np.abs(np.diff(centres)).max(initial=0) > 180:
        centres = np.unwrap(centres, period=360) if len(centres) > 2 else centres
    if len(centres) == 1 and not stored_step:
        raise ValueError(f"{dim!r} has one coordinate, which gives no spacing; give cell_size")
    measured = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    rounding = 2 * np.finfo(line.dtype if line.dtype.kind == "f" else float).eps * np.abs(centres).max()
    # A stored step has not been through the rounding of the coordinates, but may be out of date.
    steps = (
        (stored_step and stored_step * factor, rounding),
        (measured, rounding + _ROUNDING * abs(measured)),
    )
    for step, slack in steps:
        if step and np.abs(centres - centres[0] - step * np.arange(len(centres))).max() <= slack:
            return float(centres[0] - step / 2), float(step)
    raise ValueError(f"the coordinates of {dim!r} are not evenly spaced; resample the map, or give cell_size")


def _to_unit_of(system: System, line: Any) -> float:
    """What coordinates are multiplied by to be in the unit of their CRS."""
    metres, in_radians = cf.metres(line), cf.unit(line) in ("rad", "radian")
    # A geostationary satellite's scanning angles, times its height, are its projection's metres.
    height = re.search(r'(?:satellite.height",|\+h=)([\d.e+]+)', system.text, re.IGNORECASE)
    if in_radians and system.metres is None:
        return float(np.degrees(1))
    if in_radians and height and system.metres == 1:
        return float(height[1])
    if metres and system.metres == 1:
        return metres
    if in_radians or (metres and metres != system.metres):
        raise ValueError(
            f"the coordinates of {line.name!r} are in {line.attrs['units']}, which is not the unit of "
            "the map's CRS; convert them or correct their units, or give cell_size"
        )
    return 1.0
