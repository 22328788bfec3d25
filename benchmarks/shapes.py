"""Maps that are hard for one method or another."""

import numpy as np

from .races import Mask


def _radius(side: int) -> Mask:
    rows, cols = np.ogrid[:side, :side]
    return np.asarray(np.hypot(rows - side / 2, cols - side / 2).astype(int))


def checkerboard(side: int) -> Mask:
    return np.asarray(np.add.outer(np.arange(side), np.arange(side)) % 2, np.uint8)


def dots(side: int) -> Mask:
    """Many islands, no two of which are as close as the grid allows, so that all must be searched."""
    land = np.zeros((side, side), np.uint8)
    land[::3, ::3] = 1
    return land


def spiral(side: int) -> Mask:
    """One island, one cell wide. The water is a maze with one way through."""
    land = np.zeros((side, side), np.uint8)
    for near in range(0, side // 2, 2):
        far = side - 1 - near
        land[near, max(near - 2, 0) : far + 1] = land[far, near : far + 1] = 1
        land[near : far + 1, far] = land[near + 2 : far + 1, near] = 1
    return land


def diagonal(side: int) -> Mask:
    return np.eye(side, dtype=np.uint8)


def rim(side: int) -> Mask:
    return np.asarray(_radius(side) == side // 2 - 2, np.uint8)


def rings(side: int) -> Mask:
    return np.asarray(_radius(side) % 40 < 20, np.uint8)


def single_cell(side: int) -> Mask:
    land = np.zeros((side, side), np.uint8)
    land[side // 3, side // 3] = 1
    return land


def two_far_islands(side: int) -> Mask:
    """Their facing shores are parallel, so every cell of them is in a tie."""
    land = np.zeros((side, side), np.uint8)
    land[:, : side // 4] = land[:, -side // 4 :] = 1
    return land


def grains(side: int, density: float, grain: int) -> Mask:
    coarse = np.random.default_rng(0).random((side // grain + 1,) * 2, np.float32) < density
    return np.ascontiguousarray(coarse.repeat(grain, 0).repeat(grain, 1)[:side, :side], np.uint8)


def sea(side: int) -> Mask:
    """Fish of sizes 1 to 6 on three cells in ten, and a forager with enough small ones beside it."""
    rng = np.random.default_rng(0)
    fish = (rng.integers(1, 7, (side, side)) * (rng.random((side, side)) < 0.3)).astype(np.uint8)
    fish[side // 2, side // 2 :][:6] = 9, 1, 1, 1, 1, 1
    return fish
