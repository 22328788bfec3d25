"""Compares all that users' programs can rely on with a snapshot.

A line that is new must be added to the snapshot, which SKERRIES_BLESS=1 does. A line that is gone is a break.
"""

import inspect
import json
import os
import re
from pathlib import Path

import pytest

import skerries
from support import command

ROOT = Path(__file__).parents[2]
COVER = ROOT / "examples" / "cover.tif"
COSTS = ["--cost-table", ROOT / "examples" / "costs.csv"]
FOREST = ["--land", "41,42", "--min-area", "20ha"]
QUESTIONS = {
    "info": [],
    "islands": FOREST,
    "bridges": FOREST,
    "bridges with costs": FOREST + COSTS,
    "distance": FOREST,
    "travel": ["--from", "0,0", *COSTS],
    "travel to a goal": ["--from", "0,0", "--to", "9,9", *COSTS],
    "travel in pairs": ["--from", "0,0", "--from", "9,9", "--pairs", *COSTS],
    "importance": [*FOREST, "--dispersal", "500m"],
    "circuit": [*FOREST, *COSTS, "--between", "id:1", "id:2"],
    "islands with measures": [*FOREST, "--shape", "--measure", COVER],
    "islands at points": [*FOREST, "--at", ROOT / "examples" / "sites.csv"],
    "distance inside": [*FOREST, "--inside"],
    "distance in zones": [*FOREST, "--zones"],
    "circuit from one to all": [*FOREST, *COSTS, "--largest", "2", "--mode", "one-to-all"],
    "forage": ["--start", "0,0"],
}


def rust():
    source = ROOT / "crates" / "skerries" / "src"
    yield from re.findall(r"^    (impl.*) {$", (source / "grid" / "interop.rs").read_text("utf-8"), re.M)
    yield from exports(source)
    yield from (f"volume: {line}" for line in exports(source / "volume", "mod.rs"))
    # Later modules add methods to the types of volumes.
    later = "".join(
        path.read_text("utf-8") for name in ("clean", "regions") for path in (source / name).rglob("*.rs")
    )
    for name, body in re.findall(r"^impl (Volume|volume::Islands) {\n((?:.+\n|\n)*?)}", later, re.M):
        yield from (f"volume: {line}" for line in methods(name.removeprefix("volume::"), body))


def rust_io():
    return exports(ROOT / "crates" / "skerries-io" / "src")


def exports(source, root="lib.rs"):
    """It reads the source as rustfmt lays it out."""
    uses = re.findall(r"^pub use (?:\w+::)+(.*?);", (source / root).read_text("utf-8"), re.M | re.S)
    names = "|".join(re.findall(r"\w+", " ".join(uses)) + ["Volume"] * (root == "mod.rs"))
    # The module of volumes has types of the same names.
    paths = [path for path in source.rglob("*.rs") if "volume" not in path.relative_to(source).parts]
    text = "\n".join(path.read_text("utf-8") for path in paths)
    text = re.sub(r"^ *(//|#\[doc\(alias).*\n", "", text, flags=re.M)
    # A type that takes the kind of cell is read at its default, as programs name it.
    text = re.sub(r"\bC\b", "Cell", re.sub(r"<C( = Cell|: Ord)?>(?<!Vec<C>)", "", text))
    # A struct with no named fields is read as one whose fields are private.
    text = re.sub(r"^(pub struct \w+)(\(.*\))?;", r"\1 {\n}", text, flags=re.M)
    for head in re.findall(rf"^pub (?:const|type|trait) (?:{names})\b[^;{{]*", text, re.M):
        yield head.strip()
    items = re.findall(
        rf"^((?:#\[.*\]\n)*)(pub (?:struct|enum) ({names})\b.*) {{\n((?:.+\n|\n)*?)}}", text, re.M
    )
    for attributes, head, name, body in items:
        yield head + (", non-exhaustive" if "non_exhaustive" in attributes else "")
        yield from (f"{name}: {trait}" for trait in re.findall(r"\b[A-Z]\w+", attributes))
        yield from (f"{name}.{member}" for member in re.findall(r"^    (pub \w+: .*|[A-Z].*),$", body, re.M))
    for head, name, body in re.findall(
        rf"^(impl(?:<.*?>)? (?:.* for )?({names})\b.*) {{\n((?:.+\n|\n)*?)}}", text, re.M
    ):
        if " for " in head and " Source " not in head:  # That trait is internal.
            yield head
        yield from methods(name, body)
    for name, body in re.findall(rf"^pub trait ({names})\b.* {{\n((?:.+\n|\n)*?)}}", text, re.M):
        for member in re.findall(r"^    ((?:type|fn) [^;{]*)", body, re.M):
            yield f"{name}: {' '.join(member.split())}"


def methods(name, body):
    for signature in re.findall(r"^    (pub (?:const )?fn [^{]*)", body, re.M):
        yield f"{name}: {' '.join(signature.replace('(mut self', '(self').split())}"


def flags():
    for name in re.findall(r"^  (\w+)  ", command("--help").stdout, re.M):
        yield name
        for short, flag in re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", command(name, "--help").stdout, re.M):
            yield from (f"{name} {spelling}" for spelling in (short, flag) if spelling)


def answers():
    for question, options in QUESTIONS.items():
        ask = [question.split()[0], COVER, *options]
        for key, value in json.loads(command(*ask, "--json").stdout).items():
            yield f"{question}: key {key}"
            yield from (
                f"{question}: key {key}.{inner}" for inner in (value if isinstance(value, dict) else [])
            )
        yield from (
            f"{question}: column {name}" for name in command(*ask, "--csv").stdout.split()[0].split(",")
        )


def python():
    for module in (skerries, skerries.ndimage):
        for name in filter(vars(module).get, module.__all__):
            item, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if inspect.isfunction(item):
                yield from parameters(path, item)
            elif hasattr(item, "__optional_keys__"):
                yield from (f"{path}[{key!r}]" for key in item.__optional_keys__)
            elif inspect.isclass(item) and issubclass(item, (skerries.Result, skerries.Router)):
                for member in (member for member in dir(item) if not member.startswith("_")):
                    yield f"{path}.{member}"
                    if inspect.isfunction(method := getattr(item, member)):
                        yield from parameters(f"{path}.{member}", method)


def parameters(path, function):
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        by_position = f" at {position}" if parameter.kind == parameter.POSITIONAL_OR_KEYWORD else ""
        yield f"{path}({parameter.replace(annotation=parameter.empty)}){by_position}"


@pytest.mark.parametrize("part", [rust, rust_io, flags, answers, python])
def test_the_surface_is_as_in_its_snapshot(part):
    path = Path(__file__).with_name("surface") / f"{part.__name__}.txt"
    promised, present = set(path.read_text("utf-8").splitlines()), set(part())
    assert sorted(promised - present) == [], "these were promised to users"
    if os.environ.get("SKERRIES_BLESS"):
        path.write_text("".join(f"{line}\n" for line in sorted(present)), "utf-8")
    else:
        assert sorted(present - promised) == [], "these are new: add them with SKERRIES_BLESS=1"
