"""The types of the options that questions share, and their translation into text. The jobs declare them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike

from ._layers import is_frame

Path = str | os.PathLike[str]
Layer = Any
"""A path, a GeoDataFrame or a DataFrame of points."""
Place = tuple[int, int] | tuple[int, int, int] | str
"""``(row, col)``, ``(plane, row, col)``, ``"xy:X,Y"``, ``"lonlat:LON,LAT"``, ``"id:N"``,
``"value:VALUES"`` or ``"land"``."""


class FileOptions(TypedDict, total=False):
    """The options that every question takes. Its docstring says what they mean."""

    nodata: float | None
    band: int | None
    plane: int | None
    variable: str | None
    volume: bool
    crs: object
    bounds: Sequence[float] | None
    crop: Sequence[float] | None
    like: ArrayLike | Path | None
    resolution: float | str | None
    resample: str | None
    burn: str | Mapping[Path, float | str] | Sequence[Any] | None
    field: str | None
    name: str | None
    layer: str | None
    layer_crs: object
    header: bool | str | None
    nodata_is_water: bool
    threads: int | None
    max_memory: int | str | None


class MapOptions(FileOptions, total=False):
    """The options of every question about land and water."""

    land: float | str | Iterable[float] | None
    invert: bool
    connectivity: int
    by_class: bool
    ids: bool
    buffer: float | str | None
    fill_holes: bool
    split: float | str | None
    clear_border: bool
    largest: int | None
    min_area: float | str | None
    min_volume: float | str | None
    wrap: bool | str | Sequence[str] | None
    metric: str | None
    cell_size: float | str | Sequence[float | str] | None


class CostOptions(MapOptions, total=False):
    """The options of every question that takes costs. Those may be any map, and their table a mapping."""

    cost: ArrayLike | Path | None
    cost_nodata: float | None
    cost_table: Mapping[Any, float] | Path | None
    speed_table: Mapping[Any, float] | Path | None
    moves: int | str
    cut_corners: bool


class TravelOptions(CostOptions, total=False):
    """The options of `travel` and `router`."""

    max: float | str | None
    clearance: float | str | None
    snap: float | str | None
    land_blocks: bool | None
    elevation: ArrayLike | Path | None
    elevation_nodata: float | None
    elevation_unit: str | None
    walk: str | None
    inbound: bool


class Repeated(tuple[Any, ...]):
    """The values of a flag that takes several."""


def places(given: Any) -> Repeated | None:
    """One place, or several."""
    if given is None:
        return None
    several = isinstance(given, Iterable) and not isinstance(given, str) and not is_frame(given)
    items = list(given) if several else [given]
    is_one_cell = items and not any(isinstance(item, (Iterable, os.PathLike)) for item in items)
    return Repeated([items] if is_one_cell else items)


def as_texts(options: Mapping[str, Any]) -> dict[str, list[str]]:
    """Each option as the texts that its flag would be given. None stands for the default."""
    texts = {}
    for name, value in options.items():
        if type(value) is Repeated:
            texts[name] = [as_text(name, one) for one in value]
        elif name == "wrap" and isinstance(value, (bool, np.bool_)):
            texts[name] = ["all"] if value else []
        elif name in ("buffer", "split") and isinstance(value, (bool, np.bool_)):
            raise TypeError(f"{name} is a length, not {value}; give a number, or None for none")
        else:
            texts[name] = [] if value is None else [as_text(name, value)]
    return texts


def as_text(name: str, value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return str(int(value))
    if hasattr(value, "to_wkt"):
        return str(value.to_wkt())
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, (float, np.floating)):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value[0]}..{value[-1]}"
    if getattr(value, "ndim", 0) > 1:
        raise TypeError(f"{name} cannot be a grid; give numbers or text, or pass the grid as the map")
    if hasattr(value, "tolist") and not isinstance(value, np.complexfloating):
        return as_text(name, value.tolist())
    if isinstance(value, Iterable) and not isinstance(value, (bytes, Mapping)):
        return ",".join(as_text(name, item) for item in value)
    raise TypeError(f"{name} cannot be of type {type(value).__name__}; give numbers or text")
