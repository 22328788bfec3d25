"""The whole Earth, as whole processes."""

import json
import shutil
import tempfile
from pathlib import Path

import cv2

from .. import workloads
from ..harness import duration, ratio, require, run, run_command, seconds, table

WORLD = Path(__file__).parents[2] / "examples" / "world.tif"


def measure() -> str:
    require(shutil.which("gdal"), "this section needs the `gdal` command of GDAL 3.12 or later")
    land = workloads.world()

    def label() -> None:
        # It counts the water, and five islands more since it knows no seam.
        require(cv2.connectedComponents(land, connectivity=4)[0] == 25_942, "OpenCV gives another answer")

    opencv = "OpenCV, on the array in memory", seconds(label)
    with tempfile.TemporaryDirectory() as folder:
        options = "--target-values 1 --datatype Float32 --co TILED=YES --co COMPRESS=DEFLATE"
        options += " --co NUM_THREADS=2 --co BIGTIFF=YES"
        proximity = run("gdal", "raster", "proximity", *options.split(), WORLD, f"{folder}/theirs.tif")
        gdal = (
            run("gdal", "--version").output.split(",")[0].split(' "')[0] + " proximity, planar",
            proximity.seconds,
        )
        jobs = [
            (["islands"], opencv),
            (["bridges", "--network"], None),
            (["distance"], gdal),
            (["distance", "-o", f"{folder}/out.tif"], gdal),
            (["distance", "-o", f"{folder}/out.png"], None),
        ]
        rows = []
        for (command, *rest), peer in jobs:
            ours = run_command(command, WORLD, *rest, "--json", "--threads", 2)
            summary = json.loads(ours.output)
            is_right = (
                round(summary["farthest"]["distance"]) == 2_698_864
                if command == "distance"
                else summary["islands"] == 25_936
            )
            require(is_right, f"{command} gives a wrong answer")
            shown = " ".join([command, "world.tif", *rest]).replace(f"{folder}/", "")
            against = [peer[0], duration(peer[1]), ratio(peer[1] / ours.seconds)] if peer else [""] * 3
            rows.append([f"`{shown}`", duration(ours.seconds), f"{ours.peak_bytes / 1e6:.0f} MB", *against])
    return table(["Command", "Time", "Peak memory", "Peer", "Its time", "Ahead by"], rows)
