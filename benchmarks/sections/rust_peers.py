"""The Rust libraries that do the same jobs."""

import subprocess
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

import kornia_rs
import numpy as np

from .. import races, workloads
from ..harness import require, seconds, spread, table

ROOT = Path(__file__).parents[2]


def over_imageproc(job: Literal[4, 8, "euclidean"], land: races.Mask) -> float:
    program = [str(ROOT / "target/release/imageproc-peer"), str(job), str(land.shape[1])]
    ended = subprocess.run(program, input=land.tobytes(), capture_output=True, check=True)
    race = races.euclidean(land) if job == "euclidean" else races.ids(land, job)
    theirs: Any = (
        np.sqrt(np.frombuffer(ended.stdout)) if job == "euclidean" else np.frombuffer(ended.stdout, np.uint32)
    )
    require(race.agrees(race.ours(), theirs.reshape(land.shape)), "imageproc gives another answer")
    return float(ended.stderr) / seconds(lambda: race.ours(threads=2))


def over_kornia(job: Literal[4, 8], land: races.Mask) -> float:
    race = races.ids(land, job)
    race.peers = {
        "kornia-rs": lambda: np.asarray(kornia_rs.imgproc.connected_components(land[..., None], job)[1])
    }
    return race.run(threads=2).lead


def measure() -> str:
    build = (
        "cargo build --quiet --release --manifest-path benchmarks/imageproc/Cargo.toml --target-dir target"
    )
    subprocess.run(build.split(), cwd=ROOT, check=True)
    masks = [workloads.large(name) for name in workloads.MASKS]
    imageproc = [spread(*(over_imageproc(job, land) for land in masks)) for job in (4, 8, "euclidean")]
    kornia = [spread(*(over_kornia(job, land) for land in masks)) for job in (4, 8)]
    return table(
        ["Ahead of", "Ids, 4-connected", "Ids, 8-connected", "Euclidean distance"],
        [["imageproc 0.27.0", *imageproc], [f"kornia-rs {version('kornia-rs')}", *kornia, "It has none."]],
    )
