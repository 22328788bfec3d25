"""Small frames, stacks of them, and arrays that are used again, beside OpenCV."""

from collections.abc import Callable, Iterator
from typing import Any

import cv2
import numpy as np

import skerries

from .. import races, workloads
from ..harness import Race, medians, ratio, spread, table

FRAMES = 1000
JOBS: dict[str, tuple[str, dict[str, Any], Callable[..., Any]]] = {
    "Ids, 4-connected": ("islands", {}, lambda land, out=None: cv2.connectedComponents(land, out, 4)[1]),
    "Ids, 8-connected": (
        "islands",
        {"connectivity": 8},
        lambda land, out=None: cv2.connectedComponents(land, out, 8)[1],
    ),
    "Euclidean": (
        "distance",
        {},
        lambda water, out=None: cv2.distanceTransform(water, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, out),
    ),
    "Manhattan": (
        "distance",
        {"metric": "manhattan"},
        lambda water, out=None: cv2.distanceTransform(water, cv2.DIST_L1, 3, out),
    ),
    "Chebyshev": (
        "distance",
        {"metric": "chebyshev"},
        lambda water, out=None: cv2.distanceTransform(water, cv2.DIST_C, 3, out),
    ),
}
"""Our question with its options, and OpenCV's function."""
CASES = ("256 x 256", "640 x 480", f"{FRAMES:,} of 256 x 256, `each_plane`", "4090 x 4100, `out`")


def race(job: str, land: races.Mask, reuse: bool = False) -> Race:
    """A stack is one call of ours, and a loop of theirs that keeps its results."""
    question, options, peer = JOBS[job]
    is_ids, is_stack = question == "islands", land.ndim == 3
    ask, raster, given = (
        getattr(skerries, question),
        "labels" if is_ids else "values",
        land if is_ids else 1 - land,
    )
    options, out = options | ({"each_plane": True} if is_stack else {}), None
    if reuse:
        options["out"] = np.empty(land.shape, np.uint32 if is_ids else np.float32)
        out = np.empty(land.shape, np.int32 if is_ids else np.float32)

    def agrees(land: races.Mask, ours: Any, theirs: Any) -> bool:
        return races.same_islands(ours, theirs) if is_ids else races.same_lengths(land, ours, theirs)

    return Race(
        lambda: getattr(ask(land, **options), raster),
        {"OpenCV": (lambda: [peer(frame) for frame in given]) if is_stack else lambda: peer(given, out)},
        lambda ours, theirs: all(map(agrees, land, ours, theirs)) if is_stack else agrees(land, ours, theirs),
    )


def maps(name: str) -> Iterator[races.Mask]:
    """One for each case."""
    large = workloads.large(name)
    yield workloads.mask(name, 256)
    yield workloads.mask(name, 640)[:480]
    corners = np.random.default_rng(0).integers(0, len(large) - 256, (FRAMES, 2))
    yield np.stack([large[top : top + 256, left : left + 256] for top, left in corners])
    yield large


def figures_of_a_process() -> dict[tuple[str, str, str], float]:
    """By job, case and mask."""
    cv2.setNumThreads(2)
    figures, filled = {}, np.ones(workloads.LARGE, np.uint32)
    for name in workloads.MASKS:
        for case, land in zip(CASES, maps(name), strict=True):
            for job in JOBS:
                reuse = case == CASES[-1]
                finish = race(job, land, reuse).run(
                    0.06, turns=3 if land.ndim == 3 else 6, also=[lambda: filled.fill(1)] * reuse
                )
                figures[job, case, name] = finish.lead
                if reuse:
                    figures[job, "fill", name] = finish.ours / finish.also[0]
    return figures


def measure() -> str:
    figures = medians(figures_of_a_process, 3)
    rows = [
        [case, *(spread(*(figures[job, case, name] for name in workloads.MASKS)) for job in JOBS)]
        for case in CASES
    ]
    over_fill = [
        ratio(figures["Ids, 8-connected", "fill", name]) + f" on `{name}`" for name in workloads.MASKS
    ]
    floor = f"Over `out.fill(1)`, 8-connected ids take {', '.join(over_fill)}."
    return f"{table(['Ahead of OpenCV', *JOBS], rows)}\n\n{floor}"
