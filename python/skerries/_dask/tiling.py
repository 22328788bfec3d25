"""Ways to cut a map or a volume into boxes, and how two such ways overlap."""

import bisect
import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Window = tuple[int, ...]
"""Its first cell, and then its shape."""


def origin(window: Window) -> tuple[int, ...]:
    return window[: len(window) // 2]


def shape(window: Window) -> tuple[int, ...]:
    return window[len(window) // 2 :]


def window_of(spans: Iterable[tuple[int, int]]) -> Window:
    """From its start and its length along each axis."""
    starts, lengths = zip(*spans, strict=True)
    return starts + lengths


class Tiling(NamedTuple):
    """For each axis, the borders along it, from 0 to the side."""

    borders: tuple[tuple[int, ...], ...]

    @classmethod
    def of_chunks(cls, chunks: tuple[tuple[int, ...], ...]) -> "Tiling":
        return cls(tuple(tuple(sorted({0, *itertools.accumulate(sizes)})) for sizes in chunks))

    def windows(self) -> Iterator[Window]:
        """In raster order."""
        return self.within(window_of((0, own[-1]) for own in self.borders))

    def within(self, window: Window) -> Iterator[Window]:
        """The windows that overlap another, in raster order."""
        return map(window_of, itertools.product(*map(_spans, self.borders, origin(window), shape(window))))

    def bands(self, axis: int = 0) -> "Tiling":
        """Bands that are cut along just one `axis`, at these borders where that will do.

        Each sends a summary of one line or plane, so there should not be too many. No task should hold the
        whole map, so there should not be too few.
        """
        along = self.borders[axis]
        count, chunks = len(along) - 1, math.prod(len(own) - 1 for own in self.borders)
        least, most = min(chunks, 4), 2 * math.isqrt(chunks) + 2
        cuts = {*along[:: math.ceil(count / most)], along[-1]}
        if count < least:
            cuts |= {along[-1] * part // least for part in range(least)}
        borders = [(0, own[-1]) for own in self.borders]
        return Tiling((*borders[:axis], tuple(sorted(cuts)), *borders[axis + 1 :]))


def _spans(borders: tuple[int, ...], start: int, length: int) -> list[tuple[int, int]]:
    first, last = bisect.bisect_right(borders, start) - 1, bisect.bisect_left(borders, start + length)
    return [(low, high - low) for low, high in itertools.pairwise(borders[first : last + 1])]


def overlap(one: Window, other: Window) -> Window:
    starts = tuple(map(max, origin(one), origin(other)))
    ends = map(min, *(map(operator.add, origin(window), shape(window)) for window in (one, other)))
    return (*starts, *map(operator.sub, ends, starts))


def slices(part: Window, whole: Window) -> tuple[slice, ...]:
    """Where `part` lies in the array of `whole`."""
    starts = map(operator.sub, origin(part), origin(whole))
    return tuple(slice(start, start + length) for start, length in zip(starts, shape(part), strict=True))
