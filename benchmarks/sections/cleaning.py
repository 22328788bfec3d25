"""Label images: cleaning and measuring beside SciPy, scikit-image and edt, and what wrapping costs."""

from collections.abc import Callable
from functools import partial
from typing import Any

import edt
import numpy as np
from scipy import ndimage
from skimage import morphology, segmentation

import skerries

from .. import volumes, workloads
from ..harness import Race, duration, ratio, side_by_side, table

CUBE, SMALL = (256, 256, 256), (96, 96, 96)


def holes(land: Any) -> Race:
    return Race(
        lambda **options: skerries.islands(land, fill_holes=True, **options).labels,
        {"SciPy": lambda: ndimage.binary_fill_holes(land)},
        same_land,
    )


def buffer(land: Any) -> Race:
    land, ball = (
        land[tuple(map(slice, SMALL))].copy(),
        np.linalg.norm(np.indices((21,) * 3) - 10, axis=0) <= 10,
    )
    return Race(
        lambda **options: skerries.islands(land, buffer=10, **options).labels,
        {"SciPy": lambda: ndimage.binary_dilation(land, ball)},
        same_land,
    )


def intensities(land: Any) -> Race:
    (labels, count), values = ndimage.label(land), np.random.default_rng(0).random(land.shape, np.float32)
    peers = {"mean": ndimage.mean, "min": ndimage.minimum, "max": ndimage.maximum}
    return Race(
        lambda **options: skerries.islands(labels, ids=True, measure=values, **options).table,
        {"SciPy": lambda: [peer(values, labels, np.arange(1, count + 1)) for peer in peers.values()]},
        lambda ours, theirs: np.allclose([ours[name] for name in peers], theirs),
    )


def split(land: Any) -> Race:
    land, cube = land[tuple(map(slice, SMALL))].copy(), np.ones((3, 3, 3))

    def watershed() -> Any:
        depths = ndimage.distance_transform_edt(land)
        peaks, _ = ndimage.label(morphology.h_maxima(depths, 1), cube)
        return segmentation.watershed(-depths, peaks, mask=land, connectivity=3)

    # Of equal peaks scikit-image keeps all, so its count is no less.
    return Race(
        lambda **options: skerries.islands(land, split=1, connectivity=26, **options).labels,
        {"scikit-image": watershed},
        lambda ours, theirs: same_land(ours, theirs) and ours.max() <= theirs.max(),
    )


def inside(labels: Any) -> Race:
    return Race(
        lambda **options: skerries.distance(labels, ids=True, inside=True, **options).values,
        {"edt": lambda: edt.edt(labels, parallel=2)},
        lambda ours, theirs: np.allclose(ours, theirs),
    )


def same_land(ours: Any, theirs: Any) -> bool:
    return np.array_equal(ours > 0, theirs > 0)


def races(masks: dict[str, Any], cortex: Any) -> str:
    jobs = {
        "Filling holes": holes,
        "A buffer of 10 cells, at 96³": buffer,
        "Mean, least and greatest": intensities,
        "Splitting, at 96³": split,
    }
    labels = {
        name: cortex if name == "cortex" else ndimage.label(land)[0].astype(np.uint32)
        for name, land in masks.items()
    }
    cases = {"Distance inside each label": [inside(one) for one in labels.values()]}
    rows = []
    for job, each in (
        cases | {job: [race(land) for land in masks.values()] for job, race in jobs.items()}
    ).items():
        finishes = [race.run(threads=2) for race in each]
        times = [f"{duration(one.ours)}; {one.peer} {duration(one.theirs)}" for one in finishes]
        rows.append([job, *times, ratio(*(one.lead for one in finishes))])
    return table(["At 256³", *masks, "Ahead by"], rows)


def wrapping(rock: Any) -> str:
    jobs: dict[str, Callable[..., Any]] = {
        "ids": lambda land, **wrap: skerries.islands(land, **wrap).labels,
        "their table": lambda land, **wrap: skerries.islands(land, **wrap).table,
        "distance": lambda land, **wrap: skerries.distance(land, **wrap).values,
        "nearest bridges": lambda land, **wrap: skerries.bridges(land, kind="nearest", **wrap).table,
        "travel": lambda land, **wrap: skerries.travel(land, start="land", **wrap).values,
    }
    rows = []
    for name, land in {"patches, 4096²": workloads.mask("patches", 4096), "rock, 256³": rock}.items():
        times = [side_by_side([partial(job, land), partial(job, land, wrap=True)]) for job in jobs.values()]
        rows.append([name, *(ratio(wrapped / plain) for plain, wrapped in times)])
    return table(["Wrapped on every axis, it takes", *jobs], rows)


def growth(rock: Any, cortex: Any) -> str:
    narrow, wide, few, many = map(
        duration,
        side_by_side(
            [
                lambda: skerries.islands(rock, buffer=2).count,
                lambda: skerries.islands(rock, buffer=100).count,
                partial(inside(cortex % 7).ours),
                partial(inside(cortex).ours),
            ]
        ),
    )
    return (
        f"On rock, a buffer of 2 cells takes {narrow}, and one of 100 takes {wide}.\n"
        f"Inside the cortex, 7 labels take {few}, and all {len(np.unique(cortex))} take {many}."
    )


def measure() -> str:
    masks, cortex = (
        {name: volumes.mask(name, CUBE) for name in ("rock", "cortex", "noise")},
        volumes.classes("cortex", CUBE),
    )
    return "\n\n".join([races(masks, cortex), wrapping(masks["rock"]), growth(masks["rock"], cortex)])
