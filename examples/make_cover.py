"""Makes cover.tif, a made-up landscape with the class codes of the USGS National Land Cover Database.

heights.tif and people.tif are made up for it too.
"""

from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray
from scipy import ndimage

SHAPE = (300, 450)
RNG = np.random.default_rng(7)


def field(*scales: float) -> NDArray[np.float64]:
    """Smooth noise, with a mean near 0 and a spread of 1."""
    noise = sum(ndimage.gaussian_filter(RNG.normal(size=SHAPE), scale) * scale**1.4 for scale in scales)
    return np.asarray(noise / np.std(noise))


rows, cols = np.indices(SHAPE)
cover = np.where(field(6, 2) > 0, 81, 82).astype(np.uint8)
cover = np.where(field(12, 4, 1.5) > 0.55, np.where(field(5) > 0, 41, 42), cover).astype(np.uint8)
cover[np.hypot(rows - 190, cols - 300) + 8 * field(4, 1) < 32] = 22
cover[np.abs(rows - 60 - 0.43 * cols) < 1.2] = 22
cover[np.abs(cols - 170 - 35 * np.sin(rows / 38)) < 2.5] = 11

heights = 120 + (170 + 90 * field(30, 9)) * np.tanh(np.abs(cols - 170 - 35 * np.sin(rows / 38)) / 70)
people = RNG.poisson(np.select([cover == 22, cover > 80], [2, 0.03]))

transform = rasterio.transform.from_origin(1_260_000, 1_260_000, 30, 30)
profile = {"height": SHAPE[0], "width": SHAPE[1], "count": 1, "crs": "EPSG:5070", "compress": "deflate"}
for name, cells in {
    "cover": cover,
    "heights": heights.astype(np.int16),
    "people": people.astype(np.uint8),
}.items():
    path = Path(__file__).with_name(f"{name}.tif")
    with rasterio.open(path, "w", transform=transform, dtype=cells.dtype, **profile) as file:
        file.write(cells, 1)
