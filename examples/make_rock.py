"""Makes rock.tif, a made-up scan of round grains, in which the pores are 255."""

from pathlib import Path

import numpy as np
import tifffile
from scipy import ndimage

EXTENT, SIDES = (60, 120, 160), (4.0, 2.0, 2.0)
RNG = np.random.default_rng(7)

pores = np.ones(EXTENT, bool)
for radius, share in (30, 5e-5), (20, 3e-4), (12, 6e-4):
    pores &= ndimage.distance_transform_edt(RNG.random(EXTENT) > share, SIDES) > radius

tifffile.imwrite(
    Path(__file__).with_name("rock.tif"),
    pores.astype(np.uint8) * 255,
    imagej=True,
    compression="deflate",
    resolution=(1 / SIDES[2], 1 / SIDES[1]),
    metadata={"axes": "ZYX", "spacing": SIDES[0], "unit": "um"},
)
