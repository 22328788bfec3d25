"""Makes nuclei.tif, a made-up micrograph. Its first channel stains the nuclei, and its second a protein."""

from pathlib import Path

import numpy as np
import tifffile
from scipy import ndimage

SHAPE, MICRONS = (240, 360), 0.5
RNG = np.random.default_rng(1)

rows, cols = np.indices(SHAPE)
stain, protein = np.zeros((2, *SHAPE))
for row, col in np.mgrid[5 : SHAPE[0] + 20 : 46, 5 : SHAPE[1] + 20 : 32].reshape(2, -1).T:
    spot = (rows - row + RNG.uniform(-7, 7) + 1j * (cols - col + RNG.uniform(-7, 7))) * np.exp(
        1j * RNG.uniform(0, 3)
    )
    size = RNG.choice([2, 10, 12, 15], p=[0.2, 0.3, 0.3, 0.2])
    nucleus = np.hypot(spot.real, spot.imag * RNG.uniform(1, 1.5)) < size
    # A nucleolus takes no stain.
    stain[nucleus & (abs(spot - 4) > 3)] = 180
    protein[nucleus] = RNG.uniform(20, 200)

tifffile.imwrite(
    Path(__file__).with_name("nuclei.tif"),
    ndimage.gaussian_filter([stain, protein], (0, 1, 1)).astype(np.uint8),
    imagej=True,
    compression="deflate",
    resolution=(1 / MICRONS,) * 2,
    metadata={"axes": "CYX", "unit": "um"},
)
