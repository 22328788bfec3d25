"""The volumes on which speed is judged. The scans are in the folder that SKERRIES_TEST_DATA names."""

import os
from pathlib import Path
from typing import Any

import numpy as np
import tifffile
from numpy.typing import NDArray
from scipy import ndimage

Extent = tuple[int, int, int]
MASKS = ("rock", "cortex", "noise", "sparse")
CORTEX_SIDES = (40, 32, 32)


def scan(name: str, extent: Extent) -> NDArray[Any]:
    """A real scan, mirrored at its faces until it fills `extent`."""
    cells = tifffile.imread(Path(os.environ["SKERRIES_TEST_DATA"]) / "volumes" / name)
    cells = cells[tuple(map(slice, extent))]
    return np.pad(
        cells, [(0, side - own) for side, own in zip(extent, cells.shape, strict=True)], "symmetric"
    )


def classes(name: str, extent: Extent) -> NDArray[Any]:
    """The cortex's own labels, or a mask whose land has one of three values by its place."""
    if name == "cortex":
        return scan("connectomics_256.tif", extent)
    planes, rows, cols = (np.arange(side, dtype=np.uint16) // 20 for side in extent)
    return np.asarray(mask(name, extent) * (1 + (planes[:, None, None] + rows[:, None] + cols) % 3), np.uint8)


def mask(name: str, extent: Extent) -> NDArray[np.bool_]:
    """The pores of limestone, the neurons with odd labels, half of the cells, or one in ten thousand."""
    if name == "rock":
        return scan("ketton.tif", extent) > 0
    if name == "cortex":
        return np.asarray(classes(name, extent) % 2 == 1)
    return np.random.default_rng(0).random(extent, np.float32) < (0.5 if name == "noise" else 1e-4)


def cost(name: str, extent: Extent) -> NDArray[np.float32]:
    """From 1 on water to 10 on land, a little blurred."""
    return np.asarray(1 + 9 * ndimage.uniform_filter(mask(name, extent).astype(np.float32), 3).clip(0, 1))
