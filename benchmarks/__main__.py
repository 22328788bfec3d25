"""Runs the benchmarks, and rewrites their sections of docs/performance.md."""

import argparse
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import cv2

from .harness import processor, run_command
from .sections import (
    awkward,
    cleaning,
    connectivity,
    frames,
    growth,
    headline,
    judge,
    layers,
    memory,
    mercator,
    out_of_core,
    page,
    routes,
    rust_peers,
    searches,
    volumes,
    world,
)

PAGE = Path(__file__).parents[1] / "docs" / "performance.md"
SECTIONS = {
    "headline": headline.measure,
    "frames": frames.measure,
    "rust": rust_peers.measure,
    "searches": searches.measure,
    "routes": routes.measure,
    "connectivity": connectivity.measure,
    "volumes": volumes.measure,
    "cleaning": cleaning.measure,
    "layers": layers.measure,
    "mercator": mercator.measure,
    "world": world.measure,
    "dask": out_of_core.measure,
    "awkward": awkward.measure,
    "growth": growth.measure,
    "judge": judge.measure,
    "page": page.measure,
    "memory": memory.measure,
}
PEERS = """opencv-python-headless scipy connected-components-3d edt scikit-image dijkstra3d xarray-spatial
dask-image numpy"""


def machine() -> str:
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS.split())
    ours = run_command("--version").output.strip()
    return f"Measured with {ours} on {processor()}.\nPeers: {peers}."


def record(name: str, text: str) -> None:
    print(text, end="\n\n", flush=True)
    before, start, rest = PAGE.read_text("utf-8").partition(f"<!-- {name} -->\n")
    PAGE.write_text(before + start + text + rest[rest.index("\n<!-- end -->") :], "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run.sh", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"some of {', '.join(SECTIONS)}; by default, all")
    parser.add_argument("--quick", action="store_true", help="only print the headline, from one process")
    arguments = parser.parse_args()
    if arguments.quick:
        print(machine(), headline.measure(processes=1), sep="\n\n")
        return
    names = arguments.sections or list(SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"there is no section {unknown.pop()}")
    if len(names) == 1:
        cv2.setNumThreads(2)
        record("machine", machine())
        record(names[0], SECTIONS[names[0]]())
        return
    # A process for each, since the memory that one section frees would speed up the next.
    for name in names:
        subprocess.run([sys.executable, "-m", "benchmarks", name], check=True)


if __name__ == "__main__":
    main()
