"""The questions. Each reads its map at once, so that changing the map afterwards changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from . import _native, _out
from ._call import Call
from ._files import Files
from ._maps import Described, Map, plain
from ._options import CostOptions, FileOptions, Layer, MapOptions, Place, TravelOptions, as_texts, places
from ._results import Bridges, Circuit, Distance, Feast, Importance, Islands, Result, Trip

if TYPE_CHECKING:
    from numpy.typing import NDArray
    from typing_extensions import Unpack

R = TypeVar("R", bound=Result)
F = TypeVar("F", bound=Callable[..., Any])

_KINDS = ("nearest", "network", "adjacent")
"""The kinds of bridges that the jobs declare as switches."""
_PLAIN = {"land", "connectivity", "by_class", "ids", "metric", "cell_size", "max", "inside", "threads"}
"""The options with which a bare array needs no `Call`, whose work would slow a loop over small frames."""
_MAIN_RASTERS = {"islands": ("labels", np.uint32), "distance": ("values", np.float32)}
"""The attribute and the type of the rasters that can go into the caller's array."""
_OPTIONS = """The options are the command's. Give a bool for yes or no, a sequence for ROW,COL or several
    values, any map for a raster, a mapping or a DataFrame for a table, a GeoDataFrame or a DataFrame for a
    layer, and pairs for LAYER=VALUE. A path serves for any file."""


def _with_options(question: F) -> F:
    """Adds the help of each option to a question's docstring."""
    declared = _native.declared(question.__name__)
    lines = "".join(f"    {name}: {help}\n" for name, help, _ in declared if name not in _KINDS)
    question.__doc__ = f"{question.__doc__}\n    {_OPTIONS}\n\n{lines}"
    return question


@_with_options
def islands(
    map: Map,
    *,
    measure: Map | None = None,
    measure_band: int | None = None,
    measure_nodata: float | None = None,
    shape: bool = False,
    each_plane: bool = False,
    at: Layer = None,
    out: NDArray[np.uint32] | None = None,
    **options: Unpack[MapOptions],
) -> Islands:
    """Which islands are there? Ids run from 1 in the raster order of each island's first cell.

    out: An array to write the ids into, which is then ``.labels``.

    >>> found = islands([[1, 1, 0, 1],
    ...                  [0, 0, 1, 0]])
    >>> found.labels
    array([[1, 1, 0, 2],
           [0, 0, 3, 0]], dtype=uint32)
    >>> found.count, found.table["area"]
    (3, array([2., 1., 1.]))
    >>> islands([[1, 1, 0, 1]], measure=[[2, 5, 9, 7]]).table["mean"]
    array([3.5, 7. ])
    """
    own = _given(
        measure=measure,
        measure_band=measure_band,
        measure_nodata=measure_nodata,
        shape=shape,
        each_plane=each_plane,
        at=at,
    )
    return _ask("islands", Islands, map, {**own, **options}, out)


@_with_options
def bridges(
    map: Map,
    *,
    kind: str = "shortest",
    within: float | str | None = None,
    between: tuple[Place, Place] | None = None,
    gap: str = "centre",
    max: float | str | None = None,
    corridors: bool = False,
    **options: Unpack[CostOptions],
) -> Bridges:
    """Where are the shortest crossings between islands?

    kind: ``"shortest"`` of all, the ``"nearest"`` from each island, the ``"network"`` of least total
        that joins them all, or those between ``"adjacent"`` islands, whose zones meet.
    corridors: With costs, also give what a detour by way of each cell adds to a bridge, as ``.corridors``.

    With costs, each bridge is the route of least cost.

    >>> row = [[1, 0, 0, 1, 0, 1]]
    >>> shortest = bridges(row).shortest
    >>> shortest.from_id, shortest.to_id, shortest.distance
    (2, 3, 2.0)
    >>> bridges(row, kind="nearest").table["distance"]
    array([3., 2., 2.])
    >>> bridges(row, between=((0, 0), "id:3"), gap="edge").total
    4.0
    """
    if kind not in (None, "shortest", *_KINDS) or options.keys() & _KINDS:
        raise ValueError(
            "choose shortest, nearest, network or adjacent with kind=, or give within= or between="
        )
    own = {"within": within, "between": places(between), "gap": gap, **{one: kind == one for one in _KINDS}}
    return _ask("bridges", Bridges, map, {**own, "max": max, **options}, corridors=corridors)


@_with_options
def distance(
    map: Map,
    *,
    max: float | str | None = None,
    inside: bool = False,
    signed: bool = False,
    zones: bool = False,
    measure: Map | None = None,
    measure_band: int | None = None,
    measure_nodata: float | None = None,
    each_plane: bool = False,
    at: Layer = None,
    nearest: bool = False,
    out: NDArray[np.float32] | None = None,
    **options: Unpack[MapOptions],
) -> Distance:
    """How far is each cell's centre from that of the nearest land cell?

    nearest: Also give the id of each cell's nearest island, as ``.nearest``.
    out: An array to write the distances into, which is then ``.values``.

    >>> field = distance([[1, 0, 0],
    ...                   [0, 0, 0]], cell_size=(2, 3))
    >>> field.values[1, ::2]
    array([3., 5.], dtype=float32)
    >>> field.farthest
    {'distance': 5.0, 'row': 1, 'col': 2}
    >>> distance([[4, 4, 4, 9, 0]], ids=True, inside=True).values
    array([[3., 2., 1., 1., 0.]], dtype=float32)
    """
    own = _given(max=max, inside=inside, signed=signed, zones=zones, each_plane=each_plane, at=at)
    measured = _given(measure=measure, measure_band=measure_band, measure_nodata=measure_nodata)
    return _ask("distance", Distance, map, {**own, **measured, **options}, out, nearest=nearest)


@_with_options
def travel(
    map: Map,
    *,
    start: Place | Iterable[Place] | Layer = None,
    to: Place | Iterable[Place] | Layer = None,
    pairs: bool = False,
    batch: Layer = None,
    zones: bool = False,
    measure: Map | None = None,
    measure_band: int | None = None,
    measure_nodata: float | None = None,
    at: Layer = None,
    nearest: bool = False,
    matrix: bool = False,
    **options: Unpack[TravelOptions],
) -> Trip:
    """How far, or how costly, is it round obstacles? Travel goes through water, and land blocks it.

    nearest: Also give which start is cheapest for each cell, as ``.nearest``.
    matrix: The same as ``pairs``, whose costs are also in ``.matrix``.

    >>> trip = travel([[0, 1, 0],
    ...                [0, 0, 0]], start=(0, 0), to=(0, 2), moves=4)
    >>> trip.cost, trip.table["col"]
    (4.0, array([0, 0, 1, 2, 2], dtype=int32))
    >>> trip.values
    array([[ 0., inf,  4.],
           [ 1.,  2.,  3.]], dtype=float32)
    """
    own = {"start": places(start), "to": places(to), "pairs": pairs, "batch": batch, "zones": zones, "at": at}
    measured = {"measure": measure, "measure_band": measure_band, "measure_nodata": measure_nodata}
    return _ask("travel", Trip, map, {**own, **measured, **options}, nearest=nearest, matrix=matrix)


@_with_options
def importance(
    map: Map,
    *,
    dispersal: float | str,
    probability: float = 0.5,
    min_probability: float = 1e-6,
    gap: str | None = None,
    **options: Unpack[CostOptions],
) -> Importance:
    """Which islands matter most for connectivity, by the indices PC and IIC?

    >>> found = importance([[1, 1, 0, 1, 0, 1, 1]], dispersal=1, min_probability=0.4)
    >>> found.table["id"], found.table["dpc_connector"].round()
    (array([1, 3, 2], dtype=uint32), array([ 0.,  0., 13.]))
    """
    own = {"dispersal": dispersal, "probability": probability, "min_probability": min_probability, "gap": gap}
    return _ask("importance", Importance, map, {**own, **options})


@_with_options
def circuit(
    map: Map,
    *,
    mode: str = "pairwise",
    between: tuple[Place, Place] | None = None,
    average: str = "resistance",
    short_circuits: Map | None = None,
    **options: Unpack[CostOptions],
) -> Circuit:
    """How does current flow between the islands? Each cell's cost is its resistance.

    >>> found = circuit([[1, 0, 0, 1]], cost=[[1, 2, 4, 1]])
    >>> found.table["resistance"], found.values
    (array([7.]), array([[1., 1., 1., 1.]], dtype=float32))
    """
    own = {"mode": mode, "between": places(between), "average": average, "short_circuits": short_circuits}
    return _ask("circuit", Circuit, map, {**own, **options})


@_with_options
def forage(map: Map, *, start: Place | None = None, size: int = 2, **options: Unpack[FileOptions]) -> Feast:
    """How long does the growing forager feed?

    It moves in four directions, passes prey no larger than itself, and goes to the nearest smaller
    prey: the topmost, then the leftmost, among equals. It grows by 1 after as many meals as its size.

    >>> feast = forage([[1, 9, 1],
    ...                 [0, 0, 0],
    ...                 [1, 0, 0]])
    >>> feast.time, feast.eaten, feast.size
    (7, 3, 3)
    """
    return _ask("forage", Feast, map, {"start": start, "size": size, **options})


def _given(**options: Any) -> dict[str, Any]:
    """Those that are not None or False. Passing the rest on would take as long as a small map does."""
    return {name: value for name, value in options.items() if value is not None and value is not False}


def _ask(
    question: str, result: type[R], map: Map, options: dict[str, Any], out: Any = None, **wanted: bool
) -> R:
    """The rasters and tables that are `wanted` are those beside the first."""
    for name, is_wanted in wanted.items():
        if is_wanted not in (None, False, True):
            raise ValueError(f"{name} is True or False, not {is_wanted!r}")
    if out is not None:
        _out.check(out, _MAIN_RASTERS[question][1], (map, options.get("measure")))
    extras = [name for name in wanted if wanted[name]]
    if type(map) is np.ndarray and out is None and options.keys() <= _PLAIN:
        return result(_native.ask(question, Described(plain(map)), as_texts(options), extras, []), None)
    call = Call(map, options)
    if call.has_chunks():
        if out is not None or options.get("each_plane"):
            what = "each_plane=True" if out is None else "out="
            raise TypeError(f"{what} needs its rasters in memory, not in Dask arrays; call compute() first")
        given = cast(Described, call.map.given)
        return call.result(result, _ask_dask(question, given, options, extras, call.files))
    found = call.result(
        result, _native.ask(question, call.map.given, as_texts(options), extras, call.files.named)
    )
    if out is not None:
        answer = found._answer
        _out.check_shape(out, answer)
        setattr(found, _MAIN_RASTERS[question][0], answer.raster(answer.rasters()[0], out))
    return found


def _ask_dask(
    question: str, map: Described, options: dict[str, Any], rasters: list[str], files: Files
) -> Any:
    is_local = (
        files.has_overlays or files.has_chunks() or options.get("cost_table") or options.get("speed_table")
    )
    if question not in ("islands", "bridges", "distance") or is_local:
        what = {"bridges": "bridges with costs", "islands": "measure=", "distance": "measure="}.get(
            question, question
        )
        raise TypeError(f"{what} needs its rasters in memory, not in Dask arrays; call compute() first")
    if question == "bridges" and map.values.ndim == 3:
        raise TypeError("bridges needs a volume in memory, not in a Dask array; call compute() on it first")
    from . import _dask

    return _dask.Answer(question, map, as_texts(options), rasters)
