"""What a DataArray's coordinates and attributes say about its map."""

import re
from typing import Any

import numpy as np

from ._maps import Described, Dress, check
from ._options import as_text
from ._warnings import warn

_LONGITUDES = {"lon", "long", "longitude", "degrees_east", "degree_east"}
_LATITUDES = {"lat", "latitude", "degrees_north", "degree_north"}


class Frame:
    """A 2-D DataArray, with its place on the Earth."""

    def __init__(self, array: Any, options: dict[str, Any]) -> None:
        self.array = _one_layer(array, options)
        check(self.array)
        self._mapping = array.encoding.get("grid_mapping") or array.attrs.get("grid_mapping") or "spatial_ref"
        self._crs_attrs = array.coords[self._mapping].attrs if self._mapping in array.coords else {}
        self._nodata = self._find_nodata() if options.get("nodata") is None else None
        try:
            self._transform = self._find_transform()
        except ValueError:
            if options.get("cell_size") is None:
                raise
            self._transform = None
        has_lost_crs = "grid_mapping" in array.attrs and not self._crs_attrs and not self._crs()
        if has_lost_crs and options.get("cell_size") is None:
            warn(
                f"the map's CRS, {self._mapping!r}, is not among its coordinates, so lengths are in map "
                'units, which may be degrees; open the dataset with decode_coords="all"'
            )

    def describe(self, cells: Described) -> Described:
        return cells._replace(nodata=self._nodata, transform=self._transform, crs=self._crs())

    def dress(self) -> Dress:
        # A result outlives the call, so it must neither keep the input alive nor see it change.
        kind, dims, coords = type(self.array), self.array.dims, self.array.coords.to_dataset().copy().coords
        encoding = {"grid_mapping": self._mapping} if self._crs_attrs else {}

        def dress(raster: Any, name: str) -> Any:
            attrs = {"_FillValue": np.nan} if raster.dtype.kind == "f" else {}
            dressed = kind(raster, coords=coords, dims=dims, name=name, attrs=attrs)
            dressed.encoding.update(encoding)
            return dressed

        return dress

    def _find_nodata(self) -> str | None:
        for key in ("_FillValue", "missing_value", "fill_value", "nodata"):
            if (value := self.array.attrs.get(key)) is None:
                continue
            if np.size(value) != 1:
                raise ValueError(f"the map's {key} is not one value; choose one with nodata=, or mask them")
            return as_text(key, value)
        return None

    def _words(self, dim: Any) -> set[str]:
        """What a dimension is called, by its name and by its attributes."""
        attrs = self.array[dim].attrs
        return {str(word).lower() for word in (dim, *map(attrs.get, ("standard_name", "units", "axis")))}

    def _crs(self) -> str | None:
        """WKT or an EPSG code, which are the forms that the native half reads."""
        attrs = self._crs_attrs
        named = str(attrs.get("crs_wkt") or attrs.get("spatial_ref") or self.array.attrs.get("crs") or "")
        if "[" in named:
            return named
        if code := re.search(r"(?:^|epsg:+)(\d+)(?:$|\s)", named, re.IGNORECASE):
            return f"EPSG:{code[1]}"
        words = self._words(self.array.dims[0]) | self._words(self.array.dims[1])
        in_degrees = (
            re.search("proj=(longlat|latlong)|CRS84", named)
            or attrs.get("grid_mapping_name") == "latitude_longitude"
            or (words & _LONGITUDES and words & _LATITUDES)
        )
        return "EPSG:4326" if in_degrees else None

    def _find_transform(self) -> tuple[float, ...] | None:
        down, across = dims = self.array.dims
        stored = [float(word) for word in str(self._crs_attrs.get("GeoTransform", "")).split()]
        if len(stored) == 6 and (stored[2] or stored[4]):
            return tuple(stored)  # A rotated grid has no coordinates along its sides.
        has_numbers = any(dim in self.array.coords and self.array[dim].dtype.kind in "iuf" for dim in dims)
        if not has_numbers or not self.array.size:
            return None
        x_step, y_step = (stored[1], stored[5]) if len(stored) == 6 else (None, None)
        if self._words(down) & {"x", *_LONGITUDES}:
            (x, x_step), (y, y_step) = self._axis(down, x_step), self._axis(across, y_step)
            return (x, 0, x_step, y, y_step, 0)
        (x, x_step), (y, y_step) = self._axis(across, x_step), self._axis(down, y_step)
        return (x, x_step, 0, y, 0, y_step)

    def _axis(self, dim: Any, stored_step: float | None) -> tuple[float, float]:
        """Where the first cell starts, and the step to the next."""
        if dim not in self.array.coords:
            raise ValueError(f"{dim!r} has no coordinates; assign them, or give cell_size")
        given = self.array[dim].values
        if given.dtype.kind not in "iuf":
            raise ValueError(f"the coordinates of {dim!r} are not numbers; drop them, or give cell_size")
        centres = given.astype(np.float64)
        if len(centres) == 1 and not stored_step:
            raise ValueError(f"{dim!r} has one coordinate, which gives no spacing; give cell_size")
        measured = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
        rounding = 2 * np.finfo(given.dtype if given.dtype.kind == "f" else float).eps * np.abs(centres).max()
        # A stored step has not been through the rounding of the coordinates, but may be out of date.
        for step, slack in ((stored_step, rounding), (measured, rounding + 1e-3 * abs(measured))):
            if step and np.abs(centres - centres[0] - step * np.arange(len(centres))).max() <= slack:
                return float(centres[0] - step / 2), float(step)
        raise ValueError(
            f"the coordinates of {dim!r} are not evenly spaced; resample the map, or give cell_size"
        )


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
