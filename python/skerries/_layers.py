"""From a GeoDataFrame or a DataFrame to the layer that the native half reads."""

import sys
from typing import Any, NamedTuple

from . import _native


class Shapes(NamedTuple):
    """Features: their geometries as well-known binary, and their fields as text."""

    geometries: list[bytes | None]
    crs: str | None
    fields: list[tuple[str, list[str]]]


def is_a(value: object, module: str, *kinds: str) -> bool:
    # Whoever holds such a value has imported its module, and nobody else should wait for that.
    return module in sys.modules and any(
        isinstance(value, getattr(sys.modules[module], kind)) for kind in kinds
    )


def is_frame(value: object) -> bool:
    return is_a(value, "pandas", "DataFrame") or _has_shapes(value)


def is_layer(map: Any) -> bool:
    """Any other DataFrame is a grid of numbers."""
    return _has_shapes(map) or (is_frame(map) and _native.heads_points([str(name) for name in map.columns]))


def as_layer(frame: Any) -> Shapes | bytes:
    """A DataFrame becomes a CSV file, so that one set of rules finds its columns."""
    if any(frame.index.names):
        frame = frame.reset_index(drop=frame.index.name in getattr(frame, "columns", ()))
    if not _has_shapes(frame):
        return bytes(frame.convert_dtypes().to_csv(index=False).encode())
    columns = frame.drop(columns=frame.geometry.name).items() if frame.ndim == 2 else ()
    fields = [(str(name), _texts(column)) for name, column in columns]
    return Shapes(list(frame.geometry.to_wkb()), frame.crs and frame.crs.to_wkt(), fields)


def _has_shapes(value: object) -> bool:
    return is_a(value, "geopandas", "GeoDataFrame", "GeoSeries")


def _texts(column: Any) -> list[str]:
    texts = [
        "" if is_missing else str(value) for value, is_missing in zip(column, column.isna(), strict=True)
    ]
    return [text.removesuffix(".0") for text in texts] if column.dtype.kind == "f" else texts
