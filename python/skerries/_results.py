"""What the questions return. Each part is computed when it is first used, and then kept."""

import os
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._maps import Dress, Map, prepare
from ._options import as_text

T = TypeVar("T")
Raster = Any
"""A NumPy array, or a Dask array or a DataArray where the map was one."""

_NOTEBOOK_PIXELS = 640


class Row(dict[str, Any]):
    """A row of a table, or a cell. Its keys are attributes too."""

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(f"there is no {key!r} among {', '.join(self)}") from None


class _Lazy(Generic[T]):
    """As functools.cached_property, whose lock makes threads wait for each other before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: "Result", owner: type) -> T:
        if result is None:
            return self
        value = result.__dict__[self._name] = self._compute(result)
        return value


class _Figure(_Lazy[T]):
    """An entry of the summary, under the attribute's own name unless `key` is given."""

    def __init__(self, doc: str, key: str | None = None) -> None:
        super().__init__(lambda result: result._figure(key or self._name))
        self.__doc__ = doc


class Result:
    """A summary, as attributes, with a table and a raster."""

    planes = _Figure[int | None]("A volume's depth in cells, or how many maps a stack has.")
    each_plane = _Figure[bool | None]("True if the planes were separate maps.")
    rows = _Figure[int]("The map's height, in cells.")
    cols = _Figure[int]("The map's width, in cells.")
    points = _Figure[int | None]("With ``at``, how many points the table has.")
    unit = _Figure[str]('The unit of lengths: "m" or another metric one, "map unit" or "cell".')

    def __init__(self, answer: _native.Answer, dress: Dress | None) -> None:
        self._answer, self._dress = answer, dress

    @_Lazy
    def summary(self) -> dict[str, Any]:
        """Every figure, as the command's ``--json`` prints them."""
        return {key: getattr(self, key) for key in self._answer.keys()}  # noqa: SIM118

    @_Lazy
    def table(self) -> dict[str, NDArray[Any]]:
        """The table's columns, in a form that ``pandas.DataFrame`` takes."""
        return self._answer.table()

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        picture_size: int | None = None,
        title: str | None = None,
        legend: str | Sequence[str] | None = None,
        annotate: bool = False,
        breaks: str | Sequence[float | str] | None = None,
        view: Sequence[float] | None = None,
        backdrop: Map | None = None,
    ) -> None:
        """Writes what the command's ``-o`` would. The ending picks the output.

        The keywords are the command's options for a .png or a .gif, in which the map's longer side has
        `picture_size` pixels: by default, 1200.
        """
        words = {"title": title, "legend": legend, "annotate": annotate}
        options = {"picture_size": picture_size, "breaks": breaks, "view": view, **words}
        under = None if backdrop is None else prepare(backdrop, {}, may_turn=False).given
        options["backdrop"] = under if under is None or isinstance(under, str) else "<backdrop>"
        texts = [(name, as_text(name, value)) for name, value in options.items() if value is not None]
        self._answer.save(path, texts, under, True)

    def _repr_png_(self) -> bytes | None:
        """The picture that a notebook shows, unless the map is a Dask array."""
        return self._answer.save("picture.png", [("picture_size", str(_NOTEBOOK_PIXELS))], None, False)

    def __repr__(self) -> str:
        size = f"{self.rows} x {self.cols}"
        noun = "stack" if self.each_plane else "volume"
        grid = f"{size} map" if self.planes is None else f"{self.planes} x {size} {noun}"
        return f"<skerries.{type(self).__name__} of a {grid}>"

    def __reduce__(self) -> Any:
        raise TypeError("a result cannot be pickled or copied; pass on its arrays, table or summary instead")

    def _figure(self, key: str) -> Any:
        value = self._answer.figure(key)
        return Row(value) if isinstance(value, dict) else value

    def _raster(self, name: str) -> Raster:
        if name not in self._answer.rasters():
            raise AttributeError(f"ask for this raster with {name}=True")
        raster = self._answer.raster(name)
        return self._dress(raster, name) if self._dress else raster


class _LandResult(Result):
    scale_error = _Figure[float | None](
        "The most that a projection's lengths are off the ground's, as a share."
    )
    connectivity = _Figure[int]("4 or 8, or in a volume 6, 18 or 26.")
    metric = _Figure[str]("The metric in force.")
    land = _Figure[str | None]("The values that were land, unless all but 0 were.")
    nodata_is_water = _Figure[bool]("Whether nodata was read as water.")
    invert = _Figure[bool]("Whether land and water were swapped.")
    by_class = _Figure[bool]("Whether only equal values joined.")
    ids = _Figure[bool]("Whether the map's values were kept as ids.")
    wrap = _Figure[str | None]("The axes that were asked to wrap.")
    buffer = _Figure[float | None]("The length by which the land grew or, if it is negative, shrank.")
    fill_holes = _Figure[bool]("Whether enclosed water became land.")
    split = _Figure[float | None]("The dip in the distance inside at which islands were cut.")
    clear_border = _Figure[bool]("Whether islands on the border became water.")
    max_islands = _Figure[int | None]("How many of the largest islands were to be kept.")
    min_area = _Figure[float | None]("The area below which islands became water.")
    min_volume = _Figure[float | None]("The same in a volume.")
    min_cells = _Figure[float | None]("The same, where it was given as a count of cells.")


class Islands(_LandResult):
    """The answer of `islands`. The table has a row for each island."""

    count = _Figure[int]("How many islands there are.", "islands")
    islands = _Figure[int]("The same as `count`.")
    land_cells = _Figure[int]("How many cells are land.")
    land_area = _Figure[float | None]("The area of all the islands, unless the projection stretches it.")
    land_volume = _Figure[float | None]("The same in a volume.")
    land_share = _Figure[float | None]("The share of land in all that is not nodata: of pores, the porosity.")
    largest = _Figure[Row | None]("The table's row for the island with the greatest area or volume.")

    @_Lazy
    def labels(self) -> Raster:
        """Each cell's island id, as uint32. Water and nodata have 0."""
        return self._raster("labels")


class _CostResult(_LandResult):
    moves = _Figure[int | str | None]('4, 8, 16 or "any", or in a volume 6, 18 or 26, where steps are taken.')
    cut_corners = _Figure[bool | None]("Whether a diagonal step could pass blocked cells.")
    has_costs = _Figure[bool | None]("True if the distances are costs.")
    cost_unit = _Figure[str | None]('"s" if those are seconds.')


class Bridges(_CostResult):
    """The answer of `bridges`. The table has a row for each bridge."""

    kind = _Figure[str]('"shortest", "nearest", "network", "adjacent", "within" or "between".')
    within = _Figure[float | None]("The length within which pairs were listed.")
    gap = _Figure[str]('"centre" or "edge".')
    isolated = _Figure[int | None]("How many islands have no bridge, where each could have one.")
    mean = _Figure[float | None]("The mean of the bridges' distances.")
    count = _Figure[int]("How many bridges there are.", "bridges")
    bridges = _Figure[int]("The same as `count`.")
    islands = _Figure[int]("How many islands there are.")
    total = _Figure[float | None]("The sum of the bridges' distances.")
    shortest = _Figure[Row | None]("The table's row for the shortest bridge.")
    longest = _Figure[Row | None]("The table's row for the longest bridge.")

    @_Lazy
    def values(self) -> Raster:
        """1 on the cells between each bridge's ends and 0 elsewhere, as uint8."""
        return self._raster("bridges")

    @_Lazy
    def corridors(self) -> Raster:
        """The least that a detour through each cell adds to a bridge's cost. It needs ``corridors=True``."""
        return self._raster("corridors")

    def save_conefor(self, prefix: str | os.PathLike[str]) -> None:
        """Writes PREFIX_nodes.txt and PREFIX_distances.txt for Conefor."""
        self._answer.save_conefor(prefix)


class Distance(_LandResult):
    """The answer of `distance`. The table has the farthest cell of each stretch of water, or each island."""

    inside = _Figure[bool]("Whether the land was measured, and not the water.")
    signed = _Figure[bool]("Whether the raster has the distance inside too, as negative.")
    zones = _Figure[int | None]("With ``zones``, how many the table has.")
    max = _Figure[float | None]("The distance beyond which cells are out of reach.")
    farthest = _Figure[Row | None]("The cell farthest from land, or inside the deepest, with its distance.")
    mean = _Figure[float | None]("The mean distance over the water in reach, or inside the land, by area.")

    @_Lazy
    def values(self) -> Raster:
        """Each cell's distance, as float32: 0 on land (inside: water), NaN for nodata, inf out of reach."""
        return self._raster("distance")

    @_Lazy
    def nearest(self) -> Raster:
        """The id of each cell's nearest island, as uint32, or 0. It needs ``nearest=True``."""
        return self._raster("nearest")


class Trip(_CostResult):
    """The answer of `travel`. The table has a row for each cell of the route, each trip or each zone."""

    max = _Figure[float | None]("The cost beyond which cells are out of reach.")
    land_blocks = _Figure[bool]("Whether the map's land and nodata were walls.")
    clearance = _Figure[float | None]("The distance kept from land.")
    estimate = _Figure[bool]("Whether the costs are close estimates, as they are at any angle.")
    walk = _Figure[str | None]('With heights, "tobler" or "r.walk".')
    inbound = _Figure[bool]("Whether the costs are those of the way to the starts.")
    zones = _Figure[int | None]("With ``zones``, how many the table has.")
    trips = _Figure[int | None]("With ``pairs`` or ``batch``, how many trips there are.")
    routes = _Figure[int | None]("How many of them have a route.")
    mean = _Figure[float | None]("The mean cost of those.")
    longest = _Figure[Row | None]("The table's row for the one that costs most.")
    reached = _Figure[int | None]("Without ``to``, how many cells are in reach.")
    farthest = _Figure[Row | None]("Without ``to``, the cell that costs most. Its distance is that cost.")
    from_name = _Figure[str | None]("The name of the route's start, where a layer gave a place.")
    to_name = _Figure[str | None]("The name of its goal.")
    cost = _Figure[float | None]("The cost of the route.")
    length = _Figure[float | None]("The length of the route.")
    steps = _Figure[int | None]("How many steps the route has.")

    @_Lazy
    def values(self) -> Raster:
        """Each cell's least cost, as float32: NaN for nodata, and infinity if blocked or out of reach.

        With ``pairs`` or ``batch``, it is 1 on the routes and 0 elsewhere, as uint8.
        """
        return self._raster(self._answer.rasters()[0])

    @_Lazy
    def matrix(self) -> NDArray[np.float64]:
        """With ``pairs``, the costs: a row for each start, and a column for each goal."""
        if self.trips is None:
            raise AttributeError("ask for the matrix with pairs=True")
        return np.column_stack([costs for _, costs in self._answer.columns("matrix")[1:]])

    @_Lazy
    def nearest(self) -> Raster:
        """Which start is cheapest for each cell, from 1, or 0. It needs ``nearest=True``.

        Where the one start is ``"land"``, it is the id of the cheapest island.
        """
        return self._raster("nearest")


class Importance(_CostResult):
    """The answer of `importance`. The table has a row for each island, the most important first."""

    dispersal = _Figure[float]("The gap that is crossed with the probability.")
    probability = _Figure[float]("That probability.")
    min_probability = _Figure[float]("The least that a link has.")
    gap = _Figure[str]('"centre" or "edge".')
    islands = _Figure[int]("How many islands there are.")
    pc = _Figure[float]("The probability of connectivity.")
    ec = _Figure[float]("The equivalent connected area: that of one island with the same `pc`.")
    iic = _Figure[float]("The integral index of connectivity, with the gaps of at most `dispersal` as links.")
    components = _Figure[int]("How many groups those links make.")
    most_important = _Figure[Row | None]("The table's first row.")

    @_Lazy
    def values(self) -> Raster:
        """Each island's ``dpc``, as float32: 0 on water, and NaN for nodata."""
        return self._raster("dpc")


class Circuit(_LandResult):
    """The answer of `circuit`. The table has the resistance of each pair, or of each island to the others."""

    mode = _Figure[str]('"pairwise" or "one-to-all".')
    moves = _Figure[int]("4 or 8.")
    average = _Figure[str]('"resistance" or "conductance".')
    islands = _Figure[int]("How many islands there are.")
    resistances = _Figure[int]("How many rows the table has.")
    joined = _Figure[int]("How many of them are finite.")
    least = _Figure[Row | None]("The table's row with the least resistance.")
    greatest = _Figure[Row | None]("That with the greatest that is finite.")

    @_Lazy
    def values(self) -> Raster:
        """The summed current through each cell, as float32. Asked for first, it gives the table too."""
        return self._raster("current")


class Feast(Result):
    """The answer of `forage`. The table has a row for each meal."""

    start = _Figure[Row]("The cell where the forager started.")
    time = _Figure[int]("The moves made up to the last meal.")
    eaten = _Figure[int]("How many meals it had.")
    size = _Figure[int]("Its size at the end.")

    @_Lazy
    def values(self) -> Raster:
        """The map that is left over."""
        return self._raster("left_over")
