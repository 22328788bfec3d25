"""Runs the manual's commands and samples. With SKERRIES_BLESS=1, it rewrites their shown outputs."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import skerries
from support import COMMAND, noise

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```$", re.M | re.S)
# A command goes on after a backslash, and to the end of a here-document.
STEP = re.compile(r"^\$ ((?:.*<<\s*'?(\w+)'?.*\n(?:.*\n)*?\2|(?:.*\\\n)*.*))\n((?:(?!\$ ).*\n)*)", re.M)

pytestmark = pytest.mark.skipif(not shutil.which("bash"), reason="the manual's commands are for a Unix shell")


@pytest.fixture(autouse=True)
def in_a_clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "skerries").write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    (tmp_path / "bin" / "skerries").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)


def shell(command):
    """`cargo run` would build the command that the package holds already."""
    script = command.replace("cargo run --profile quick --", "skerries")
    return subprocess.run(
        ["bash", "-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


def run_step(step):
    command, _, shown = step.groups()
    printed = shell(command).stdout
    if doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
        return step[0]
    assert os.environ.get("SKERRIES_BLESS"), f"$ {command}\n{printed}"
    return f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_samples_run_and_print_what_is_shown(page):
    names = {}

    def run_block(block):
        if block[1] == "console":
            assert STEP.match(block[2]), block[2]
            return f"```console\n{STEP.sub(run_step, block[2])}```"
        if not block[2].startswith(">>>"):  # Those are run as doctests.
            exec(block[2], names)
        return block[0]

    text = page.read_text("utf-8")
    if (printed := BLOCK.sub(run_block, text)) != text:
        page.write_text(printed, "utf-8")


def test_the_calls_that_stand_beside_other_tools_run():
    mask = noise((20, 30))
    names = {"skerries": skerries, "mask": mask, "cover": mask * 41, "cost": np.ones(mask.shape)}
    names["stack"] = np.stack([mask * 2] * 2)
    calls = re.findall(r"\| `(skerries[. ].*)` \|$", (ROOT / "docs/coming-from.md").read_text("utf-8"), re.M)
    assert len(calls) > 20
    for call in calls:
        if call.startswith("skerries."):
            assert len(eval(call, names)) > 0
        else:
            assert (ran := shell(call)).returncode == 0, ran.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize(
    ("example", "words"), [("network", "1768.6 km"), ("offshore", "Wrote offshore.tif"), ("voyage", " km")]
)
def test_the_rust_examples_run(example, words):
    if not (program := shutil.which(example, path=ROOT / "target/debug/examples")):
        pytest.skip("needs `cargo test` first, which builds them")
    assert words in subprocess.run([program], capture_output=True, encoding="utf-8", check=True).stdout


def test_the_rust_sample_is_one_of_those():
    [sample] = re.findall(r"^```rust\n(.*?)^```$", (ROOT / "docs/rust.md").read_text("utf-8"), re.M | re.S)
    assert (ROOT / "crates/skerries-io/examples/offshore.rs").read_text("utf-8").endswith(sample)
