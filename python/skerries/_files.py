"""The objects that stand where the command takes files. Each goes by a name in the options."""

import os
from collections.abc import Mapping
from typing import Any

from ._layers import as_layer, is_frame
from ._maps import Described, Given, Map, Prepared, has_x_first, prepare, prepare_overlay
from ._options import Repeated, as_text

_OVERLAYS = ("cost", "elevation", "measure", "short_circuits")
_TABLES = {"cost_table": "value,cost", "speed_table": "value,speed"}
"""The options that take a table, with the header of one that is given as a mapping."""
_LAYERS = ("start", "to", "between", "at", "batch")


class Files:
    """Takes such objects out of the `options` of a question about a `map`, and leaves their names."""

    def __init__(self, map: Map, prepared: Prepared, options: dict[str, Any]) -> None:
        self.named: list[tuple[str, Given]] = []
        self.has_overlays = False
        for name, value in list(options.items()):
            if value is None:
                continue
            if name in _OVERLAYS:
                self.has_overlays = True
                if name == "elevation" and options.get("elevation_unit") is None:
                    options["elevation_unit"] = getattr(value, "attrs", {}).get("units") or None
                given = prepared.given if value is map else prepare_overlay(name, value, prepared, options)
                options[name] = self._add(name, given)
            elif name == "like":
                upright = value.T if has_x_first(value) else value
                options[name] = self._add(name, prepare(upright, {"band": 1}).given)
            elif name in _TABLES and hasattr(value, "items"):
                options[name] = self._add(name, as_layer(value) if is_frame(value) else _csv(name, value))
            elif name in _LAYERS:
                each = [self._layer(name, one) for one in value] if type(value) is Repeated else None
                options[name] = self._layer(name, value) if each is None else Repeated(each)
            elif name == "burn":
                options[name] = Repeated(self._burn(one) for one in _burns(value))

    def has_chunks(self) -> bool:
        return any(is_chunked(given) for _, given in self.named)

    def _add(self, name: str, given: Given) -> str:
        if isinstance(given, str):
            return given
        self.named.append((f"<{name}>", given))
        return f"<{name}>"

    def _layer(self, name: str, value: Any) -> Any:
        return self._add(name, as_layer(value)) if is_frame(value) else value

    def _burn(self, burn: Any) -> str:
        if isinstance(burn, str):
            return burn
        if not isinstance(burn, (tuple, list)) or len(burn) != 2:
            raise TypeError("burn takes layers with their values; give them as in [(roads, 1), (lakes, 0)]")
        return f"{as_text('burn', self._layer('burn', burn[0]))}={as_text('burn', burn[1])}"


def is_chunked(given: Given) -> bool:
    return isinstance(given, Described) and given.whole is not None


def _csv(name: str, table: Any) -> bytes:
    return "\n".join([_TABLES[name], *(as_text(name, row) for row in table.items())]).encode()


def _burns(value: Any) -> list[Any]:
    """One text or one pair, or several, or a mapping from paths."""
    if isinstance(value, Mapping):
        return list(value.items())
    if not isinstance(value, (tuple, list)):
        return [value]
    first = value[0] if value else ()
    is_pair = (
        is_frame(first) or isinstance(first, os.PathLike) or (isinstance(first, str) and "=" not in first)
    )
    return [value] if is_pair else list(value)
