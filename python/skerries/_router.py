"""A map that is prepared once, for many trips."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._call import Call
from ._layout import swap_places
from ._maps import Map
from ._options import Place, TravelOptions, as_text, as_texts
from ._results import Trip

if TYPE_CHECKING:
    from typing_extensions import Unpack


def router(map: Map, **options: Unpack[TravelOptions]) -> Router:
    """Prepares a map for any number of trips. The options are those of `travel`, but for its places.

    >>> ways = router([[0, 1, 0],
    ...                [0, 0, 0]], moves=4)
    >>> ways.route((0, 0), (0, 2)).cost
    4.0
    >>> ways.costs([(0, 0), (1, 0)], [(1, 1), (1, 2)])
    array([2., 2.])
    """
    return Router(map, dict(options))


class Router:
    """What `router` returns. It never changes, so threads may share it."""

    def __init__(self, map: Map, options: dict[str, Any]) -> None:
        self._call = call = Call(map, options)
        if call.has_chunks():
            raise TypeError("a router needs its rasters in memory, not in Dask arrays; call compute() first")
        self._router = _native.Router(call.map.given, as_texts(options), call.files.named)
        call.forget_cells()

    def route(self, start: Place, to: Place) -> Trip:
        """What ``travel(start=start, to=to)`` returns, for two points."""
        ends = {"start": start, "to": to}
        if self._call.map.is_turned:
            swap_places(ends)
        return self._call.result(Trip, self._router.trip(*(as_text(*end) for end in ends.items())))

    def costs(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.float64]:
        """The least cost from each start to its goal, or infinity. Both are (n, 2) arrays of cells.

        One cell serves for all of the other's. Trips from one start share a search.
        """
        return self._router.costs(self._trips(starts, goals))

    def routes(self, starts: ArrayLike, goals: ArrayLike) -> list[NDArray[np.int32]]:
        """The same for the routes: each is a (k, 2) array of cells, and is empty if there is none."""
        trips = self._trips(starts, goals)
        cells, counts = self._router.routes(trips)
        cells = self._upright(cells.reshape(-1, 3)[:, -(trips.shape[1] // 2) :])
        return np.split(np.ascontiguousarray(cells), np.cumsum(counts))[:-1] if counts else []

    def __reduce__(self) -> Any:
        raise TypeError("a router cannot be pickled or copied; make one in each process")

    def _upright(self, cells: NDArray[Any]) -> NDArray[Any]:
        return cells[:, ::-1] if self._call.map.is_turned else cells

    def _trips(self, starts: ArrayLike, goals: ArrayLike) -> NDArray[np.int64]:
        ends = [_cells("starts", starts), _cells("goals", goals)]
        try:
            both = np.broadcast_arrays(*ends)
        except ValueError:
            shapes = " and ".join(str(end.shape) for end in ends)
            raise ValueError(
                f"the starts and the goals have the shapes {shapes}; give each start a goal"
            ) from None
        return np.ascontiguousarray(np.hstack([self._upright(end) for end in both]), np.int64)


def _cells(name: str, given: ArrayLike) -> NDArray[Any]:
    cells = np.asarray(given)
    cells = cells.reshape(0, 2) if cells.shape == (0,) else np.atleast_2d(cells)
    is_whole = cells.dtype.kind in "iu" or (
        cells.dtype.kind == "f" and (cells.clip(-1e9, 1e9) // 1 == cells).all()
    )
    if cells.ndim != 2 or cells.shape[1] not in (2, 3) or not is_whole:
        raise ValueError(f"the {name} are no cells; give an (n, 2) array of whole rows and columns")
    return cells
