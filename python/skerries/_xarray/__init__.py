"""What a DataArray's coordinates and attributes say about its map."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._maps import Described, Dress, check, describe, take_plane
from .._warnings import warn
from . import crs, grid, missing, volume


def frame_of(array: Any, options: dict[str, Any], may_turn: bool) -> "Frame":
    """An option that is settled here is taken from `options`, or added to them."""
    is_stack = options.get("each_plane") and array.ndim == 3 and options.get("band") is None
    array = array if is_stack else _one_layer(array, options)
    check(array)
    if options.get("each_plane") and array.ndim == 3:
        return Frame.of_stack(array, options, may_turn)
    if array.ndim == 3 and options.get("plane") is not None:
        dim = volume.dim_of_planes(array)
        array = array.isel({dim: take_plane(options, array.sizes[dim])})
    frame = Frame(array, options)
    if array.ndim == 3:
        volume.settle(array, options)
    else:
        frame.place(may_turn)
    return frame


class Frame:
    """A DataArray, with its place on the Earth if it is a map."""

    def __init__(self, array: Any, options: dict[str, Any]) -> None:
        self._given, self.array, self._options = array, array, options
        self._system: crs.System | None = None
        self._transform: tuple[float, ...] | None = None
        self.is_turned = False
        """Whether the native half gets the map transposed, since on a sphere its rows must be parallels."""

    @classmethod
    def of_stack(cls, array: Any, options: dict[str, Any], may_turn: bool) -> "Frame":
        """Separate maps that lie where the first does. Planes come first, and a sphere's parallels next."""
        dim = volume.dim_of_planes(array)
        first = cls(array.isel({dim: 0}), options)
        first.place(may_turn)
        stack = cls(array.transpose(dim, *first.array.dims), options)
        stack._system, stack._transform = first._system, first._transform
        return stack

    def place(self, may_turn: bool) -> None:
        array, options = self._given, self._options
        has_size = options.get("cell_size") is not None
        try:
            self._system = crs.find(array, options.get("crs"))
        except ValueError:
            if not has_size:
                raise
        if not self._system and not has_size and (lost := array.attrs.get("grid_mapping")):
            warn(
                f"the map's CRS, {lost!r}, is not among its coordinates, so lengths are in map "
                'units, which may be degrees; open the dataset with decode_coords="all"'
            )
        is_on_sphere = bool(self._system and self._system.has_parallels) and not has_size
        self.is_turned = may_turn and is_on_sphere and grid.has_x_first(array)
        self.array = array.T if self.is_turned else array
        try:
            self._transform = grid.transform(self.array, self._system)
        except ValueError:
            if not has_size:
                raise

    def describe(self) -> Described:
        cells, nodata = missing.decode(self.array, has_nodata=self._options.get("nodata") is not None)
        text = self._system.text if self._system else None
        file = self._given.encoding.get("source")
        return describe(cells)._replace(
            nodata=nodata, transform=self._transform, crs=text, file=file and str(file)
        )

    def dress(self) -> Dress:
        # A result outlives the call, so it must neither keep the input alive nor see it change.
        kind, dims, coords = type(self._given), self._given.dims, self._given.coords.to_dataset().copy()
        mapping = self._system.mapping if self._system else None
        if self._system and self._transform and not mapping and self._system.is_named and self._system.wkt:
            mapping = "spatial_ref"
            coords = coords.assign_coords({mapping: ((), 0, {"crs_wkt": self._system.wkt})})
        return lambda raster, name: _dressed(kind(raster, coords.coords, dims, name), mapping)


def dress_on(
    transform: Sequence[float] | None, wkt: str | None, dims: Sequence[Any], planes: dict[Any, Any]
) -> Dress:
    """For rasters on another grid than the map's. A stack keeps the coordinates of its `planes`."""
    import xarray

    def dress(raster: Any, name: str) -> Any:
        coords: dict[Any, Any] = {"spatial_ref": ((), 0, {"crs_wkt": wkt})} if wkt else {}
        coords |= planes
        left, across, slant, top, rise, down = transform or (0, 1, 0, 0, 0, 1)
        if slant == rise == 0:
            for dim, count, edge, step in zip(
                dims[-2:], raster.shape[-2:], (top, left), (down, across), strict=True
            ):
                coords[dim] = edge + (np.arange(count) + 0.5) * step
        return _dressed(xarray.DataArray(raster, coords, dims, name), "spatial_ref" if wkt else None)

    return dress


def _dressed(array: Any, mapping: Any) -> Any:
    array.attrs = {"_FillValue": np.nan} if array.dtype.kind == "f" else {}
    array.encoding.update({"grid_mapping": mapping} if mapping else {})
    return array


def _one_layer(array: Any, options: dict[str, Any]) -> Any:
    """Picks the band, and drops extra dimensions of length 1, as rioxarray leaves them."""
    if array.ndim > 2 and "band" in array.dims:
        band, bands = options.pop("band", None), array.sizes["band"]
        if band is None and bands == 1:
            band = 1
        if band not in range(1, bands + 1):
            raise ValueError(f"the map has bands 1 to {bands}; choose one with band=")
        array = array.isel(band=int(band) - 1)
    extra = [dim for dim in array.dims if array.sizes[dim] == 1]
    return array.squeeze(extra[: max(array.ndim - 2, 0)])
