"""The answer about a map that the native half got in another layout, told in the map's own."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._layers import is_frame
from ._options import Repeated, as_text

_OTHER = {"row": "col", "col": "row"}


def _swapped(key: str) -> str:
    return re.sub(r"(?<![a-z])(row|col)(?=s?$)", lambda axis: _OTHER[axis[0]], key)


def _swap_keys(row: Mapping[str, Any]) -> dict[str, Any]:
    return {key: row[_swapped(key)] for key in row}


def swap_places(options: dict[str, Any]) -> None:
    """Swaps row and column in the places and axes among `options`."""

    def refuse(name: str) -> ValueError:
        return ValueError(f"{name}= needs a map whose latitudes come first; transpose it")

    def swap(place: Any) -> str:
        text = "" if is_frame(place) else as_text("a place", place)
        # A layer may list rows and columns too.
        if not re.match(r"\s*(-?\d+\s*,|land\s*$|(xy|lonlat|id|value):)", text):
            raise refuse("a layer in start= or to")
        return text if ":" in text else ",".join(text.split(",")[::-1])

    for name in ("at", "batch", "burn", "crop", "like", "resolution"):
        if options.get(name) is not None:
            raise refuse(name)
    if isinstance(options.get("wrap"), (str, list, tuple)):
        options["wrap"] = ",".join(map(_swapped, as_text("wrap", options["wrap"]).lower().split(",")))
    for name in ("start", "to", "between"):
        if (given := options.get(name)) is not None:
            options[name] = Repeated(map(swap, given)) if type(given) is Repeated else swap(given)


class _Wrapped:
    def __init__(self, answer: Any) -> None:
        self._answer = answer

    def __getattr__(self, name: str) -> Any:
        return getattr(self._answer, name)

    def raster(self, name: str, out: Any = None) -> Any:
        raster = self._arrange(self._answer.raster(name))
        if out is None:
            return raster
        out[...] = raster
        return out


class Transposed(_Wrapped):
    """For a map on the sphere whose longitudes come first."""

    def figure(self, key: str) -> Any:
        value = self._answer.figure(_swapped(key))
        if key == "wrap" and value:
            return _swapped(value)
        return _swap_keys(value) if isinstance(value, dict) else value

    def table(self) -> dict[str, Any]:
        return _swap_keys(self._answer.table())

    def _arrange(self, raster: Any) -> Any:
        return raster.T


class Repeating(_Wrapped):
    """For a map of the whole globe whose last column repeats its first."""

    def figure(self, key: str) -> Any:
        return self._answer.figure(key) + 1 if key == "cols" else self._answer.figure(key)

    def _arrange(self, raster: Any) -> Any:
        return np.concatenate([raster, raster[..., :1]], axis=-1)
