"""A map and its options on their way to the native half, and the answer on its way back."""

from typing import Any, TypeVar

from ._files import Files, is_chunked
from ._layout import Repeating, Transposed, swap_places
from ._maps import Described, Map, has_x_first, is_xarray, prepare
from ._results import Result

R = TypeVar("R", bound=Result)

_REGRIDDING = ("crop", "like", "resolution")


class Call:
    """It leaves in `options` only what the jobs declare."""

    def __init__(self, map: Map, options: dict[str, Any]) -> None:
        if (least := options.pop("min_volume", None)) is not None:
            if options.get("min_area") is not None:
                raise ValueError("min_volume= is another name of min_area=; give one of them")
            options["min_area"] = least
        self.map, like = prepare(map, options), options.get("like")
        self._regridding = next((name for name in _REGRIDDING if options.get(name) is not None), None)
        if self.map.is_turned:
            swap_places(options)
        if self._regridding and has_x_first(self.map.array):
            raise ValueError(f"{self._regridding}= needs a map whose y comes first; transpose it")
        self._dims = None
        """Those of the rasters on another grid, if they are DataArrays."""
        self._planes = {}
        if (array := self.map.array) is not None and array.ndim == 3 and array.dims[0] in array.coords:
            self._planes = {array.dims[0]: array[array.dims[0]].variable}
        if self.map.array is not None or is_xarray(like, "DataArray"):
            self._dims = self.map.array.dims if like is None else ("y", "x")
        self.files = Files(map, self.map, options)
        self._cols = None
        """The width of an array that may be a globe whose last column repeats its first."""
        given = self.map.given
        if isinstance(given, Described) and (
            given.transform or self.files.has_overlays or "bounds" in options
        ):
            self._cols = (given.whole or given.values.shape)[-1]

    def has_chunks(self) -> bool:
        return is_chunked(self.map.given) or self.files.has_chunks()

    def forget_cells(self) -> None:
        """Lets go of the inputs, once they have been read."""
        self.map, self.files.named = self.map._replace(given="", array=None), []

    def result(self, kind: type[R], answer: Any) -> R:
        if self._regridding and self._dims:
            from ._xarray import dress_on

            transform, wkt = answer.place()
            return kind(answer, dress_on(transform, wkt, self._dims, self._planes))
        if self._regridding:
            return kind(answer, None)
        if self._cols is not None and answer.figure("cols") < self._cols:
            answer = Repeating(answer)
        if self.map.is_turned:
            answer = Transposed(answer)
        return kind(answer, self.map.dress)
