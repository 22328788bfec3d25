"""Volumes beside their peers: cubes, slabs, rods and Fortran order, and then memory and growth."""

import functools
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cc3d
import dijkstra3d
import edt
import numpy as np
import tifffile
from scipy import ndimage

import skerries

from .. import volumes
from ..harness import (
    Finish,
    Race,
    duration,
    native_command,
    processor,
    ratio,
    require,
    run,
    side_by_side,
    table,
)
from ..races import same_islands
from ..volumes import Extent

Layout = Callable[[Any], Any]
CUBE, LARGE = (256, 256, 256), (512, 512, 512)
FORMS: dict[str, tuple[Extent, Layout]] = {
    "256³": (CUBE, np.asarray),
    "512³": (LARGE, np.asarray),
    "256³, Fortran order": (CUBE, np.asfortranarray),
    "8 x 2000 x 2000": ((8, 2000, 2000), np.asarray),
    "2000 x 2000 x 8": ((2000, 2000, 8), np.asarray),
}


def ids(connectivity: Any, name: str, extent: Extent, layout: Layout) -> Race:
    land = layout(volumes.mask(name, extent))
    structure = ndimage.generate_binary_structure(3, 1 if connectivity == 6 else 3)
    peers = {
        "cc3d": lambda: cc3d.connected_components(land, connectivity=connectivity),
        "SciPy": lambda: ndimage.label(land, structure)[0],
    }
    return Race(
        lambda **options: skerries.islands(land, connectivity=connectivity, **options).labels,
        peers,
        same_islands,
    )


def ids_by_class(name: str, extent: Extent, layout: Layout) -> Race:
    cells = layout(volumes.classes(name, extent))
    return Race(
        lambda **options: skerries.islands(cells, by_class=True, connectivity=26, **options).labels,
        {"cc3d": lambda: cc3d.connected_components(cells)},
        same_islands,
    )


def distance(name: str, extent: Extent, layout: Layout) -> Race:
    land, sides = layout(volumes.mask(name, extent)), volumes.CORTEX_SIDES if name == "cortex" else (1, 1, 1)
    water = ~land
    peers = {"edt": lambda: edt.edt(water, anisotropy=sides, parallel=2)}
    if extent == CUBE:  # Beyond that it takes a minute.
        peers["SciPy"] = lambda: ndimage.distance_transform_edt(water, sides)
    return Race(
        lambda **options: skerries.distance(land, cell_size=sides[::-1], **options).values,
        peers,
        lambda ours, theirs: np.allclose(ours, theirs, rtol=1e-4, atol=0),
    )


def travel(name: str, extent: Extent, layout: Layout) -> Race:
    cost, (plane, row, col) = layout(volumes.cost(name, extent)), (side // 2 for side in extent)

    def agrees(ours: Any, theirs: Any) -> bool:
        # dijkstra3d charges for the cell entered, whatever the step's length, so it can only be near.
        return bool(1 <= np.median(ours[::7] / np.maximum(theirs[::7], 1)) <= 3)

    return Race(
        lambda **options: skerries.travel(cost, start=(plane, row, col), cost=cost, **options).values,
        {"dijkstra3d": lambda: dijkstra3d.distance_field(cost, (plane, row, col))},
        agrees,
    )


JOBS: dict[str, Callable[[str, Extent, Layout], Race]] = {
    "Ids, 6 neighbours": functools.partial(ids, 6),
    "Ids, 26 neighbours": functools.partial(ids, 26),
    "Ids by class, 26 neighbours": ids_by_class,
    "Euclidean distance": distance,
    "Travel field": travel,
}


def measure() -> str:
    if "SKERRIES_TEST_DATA" not in os.environ:
        sys.exit(
            "The scans of rock and cortex are not ours to ship: name their folder in SKERRIES_TEST_DATA."
        )
    finishes: dict[tuple[str, str], dict[str, Finish]] = {}
    for job, race in JOBS.items():
        for form, (extent, layout) in FORMS.items():
            # dijkstra3d takes a minute or two on the larger ones.
            names = volumes.MASKS[:1] if race is travel and form != "256³" else volumes.MASKS
            finishes[job, form] = {name: race(name, extent, layout).run(threads=2) for name in names}
            print(
                job, form, {name: f"{one.lead:.1f}" for name, one in finishes[job, form].items()}, flush=True
            )

    def leads(job: str, form: str) -> str:
        all = [finish.lead for finish in finishes[job, form].values()]
        return f"{ratio(*all)} ({ratio(min(all))})" if all[1:] else ratio(*all)

    def times(finish: Finish) -> str:
        return f"{duration(finish.ours)}; {finish.peer} {duration(finish.theirs)}"

    summary = table(["Job", *FORMS], [[job, *(leads(job, form) for form in FORMS)] for job in JOBS])
    rows = [[job, *map(times, finishes[job, "256³"].values())] for job in JOBS]
    cubes = table(["At 256³", *volumes.MASKS], rows)
    return "\n\n".join([f"On {processor()}.", summary, cubes, growth(), memory()])


def growth() -> str:
    """552³ has ten times the cells of 256³."""
    small, large = (volumes.mask("rock", (side,) * 3) for side in (256, 552))
    jobs: dict[str, Callable[[Any], object]] = {
        "ids": lambda land: skerries.islands(land, threads=2).labels,
        "their table": lambda land: skerries.islands(land, threads=2).table,
        "distance": lambda land: skerries.distance(land, threads=2).values,
        "the network of bridges": lambda land: skerries.bridges(land, kind="network", threads=2).total,
        "travel": lambda land: skerries.travel(land, start="land", threads=2).values,
    }
    pairs = {
        name: side_by_side([functools.partial(job, small), functools.partial(job, large)])
        for name, job in jobs.items()
    }
    [floor] = side_by_side([lambda: small.astype(np.uint32)])
    rows = [[name, duration(one), ratio(other / one)] for name, (one, other) in pairs.items()]
    header = "On rock", "At 256³", "Ten times the cells take"
    return f"{table(header, rows)}\n\nThe floor at 256³ is {duration(floor)}."


def memory() -> str:
    with tempfile.TemporaryDirectory() as name:
        folder, land = Path(name), volumes.mask("rock", LARGE)
        np.save(folder / "rock.npy", land)
        load = f"import numpy, skerries; land = numpy.load({str(folder / 'rock.npy')!r}); "
        base, peak = (
            run(sys.executable, "-c", load + call).peak_bytes
            for call in ("", "skerries.distance(land).values")
        )
        stack = np.pad(land, [(0, 512)] * 3, "symmetric")
        tifffile.imwrite(folder / "rock.tif", stack.view(np.uint8), photometric="minisblack")
        job = run(native_command(), "islands", folder / "rock.tif", "-o", folder / "ids.tif", "--threads", 2)
        require(
            np.array_equal(tifffile.imread(folder / "ids.tif", key=700) > 0, stack[700]),
            "the ids must lie on the land",
        )
    return (
        f"Distance at 512³ peaks at {(peak - base) / land.size:.1f} bytes a cell beyond its input, "
        "of which 4 are the result.\n"
        f"The ids of a stack of 1024³ go from TIFF to TIFF in {duration(job.seconds)} "
        f"and {job.peak_bytes / 1e6:.0f} MB."
    )
