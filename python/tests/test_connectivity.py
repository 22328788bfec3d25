"""Adjacent islands, corridors, importance and circuits, beside the tools that ecologists use."""

import gzip
import json

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import rasterio
from rasterio.io import MemoryFile

import skerries
from support import command, geotiff, noise, refusal

CASES = [f"pairwise-{number:02}" for number in range(1, 18)] + [
    f"one-to-all-{number:02}" for number in range(1, 12)
]


@pytest.mark.parametrize("by_cost", [True, False])
def test_linkage_mappers_adjacent_pairs(data, by_cost):
    folder, resistance = data / "connectivity/linkage-mapper", data / "cost/resistance.tif"
    grid = {"cost" if by_cost else "like": resistance}
    table = skerries.bridges(folder / "cores.shp", field="core_id", kind="adjacent", **grid).table
    expected = [
        [1, 2],
        [2, 5],
        *json.loads((folder / "published.json").read_text())["tutorial_links_after_step_3"],
    ]
    assert np.column_stack([table["from_id"], table["to_id"]]).tolist() == sorted(expected)
    if by_cost:
        least = pd.read_csv(folder / "rcost.csv").set_index(["from", "to"])["cost"]
        np.testing.assert_allclose(
            table["distance"], [least[tuple(pair)] for pair in sorted(expected)], rtol=1e-6
        )


@pytest.mark.parametrize("limit", [None, 6])
@pytest.mark.parametrize("kind", ["network", "adjacent", "nearest"])
def test_corridors_are_the_least_detour(kind, limit):
    land, cost = noise((40, 70), 0.004), np.random.default_rng(1).uniform(1, 5, (40, 70))
    cost[noise(cost.shape, 0.05, 2) & ~land] = np.nan
    found = skerries.bridges(land, kind=kind, cost=cost, corridors=True, max=limit)
    fields = {
        id: skerries.travel(land, cost=cost, start=f"id:{id}").values for id in range(1, found.islands + 1)
    }
    links = zip(*(found.table[name] for name in ("from_id", "to_id", "distance")), strict=True)
    expected = np.min([fields[one] + fields[other] - least for one, other, least in links], axis=0)
    np.testing.assert_allclose(
        found.corridors, np.where(expected > (limit or np.inf), np.inf, expected), atol=1e-4
    )
    assert (found.corridors[found.values == 1] == 0).all()


def test_corridors_need_costs_and_a_limit_needs_corridors(tmp_path):
    map = geotiff(tmp_path / "map.tif", [[1, 0, 1]])
    assert "--corridors needs --cost" in refusal("bridges", map, "--corridors", tmp_path / "out.tif")
    assert "--within" in refusal("bridges", map, "--cost", map, "--max", 5)
    with pytest.raises(ValueError, match="adjacent"):
        skerries.bridges(np.ones((2, 2, 2)), kind="adjacent")


def test_importance_by_hand(tmp_path):
    map = geotiff(tmp_path / "map.tif", [[1, 1, 0, 1, 0, 1, 1, 1, 9]], nodata=9)
    found = skerries.importance(map, dispersal="30m", min_probability=0.4)
    whole = 4 + 1 + 9 + 2 * (2 / 2 + 3 / 2 + 6 / 4)
    assert (found.pc, found.ec, found.components) == pytest.approx((whole / 64, whole**0.5 * 900, 1))
    assert found.iic == pytest.approx((14 + 2 * (2 / 2 + 3 / 2 + 6 / 3)) / 64)
    assert list(found.table) == ["id", "area", "dpc", "dpc_intra", "dpc_flux", "dpc_connector", "diic"]
    assert list(found.table["id"]) == [3, 1, 2]
    np.testing.assert_allclose(found.table["dpc"], np.array([9 + 6, 4 + 5, 1 + 5 + 3]) * 100 / whole)
    np.testing.assert_allclose(
        found.values[0, 2:], np.array([0, 9, 0, 15, 15, 15, np.nan]) * 100 / whole, 1e-6
    )
    found.save(tmp_path / "out.gpkg")
    assert list(gpd.read_file(tmp_path / "out.gpkg").sort_values("area")["id"]) == [2, 1, 3]


def test_importance_with_costs_of_1_along_a_row_is_that_between_centres():
    row = noise((1, 90), 0.3)
    straight, by_cost = (
        skerries.importance(row, dispersal=3, **own)
        for own in ({"gap": "centre"}, {"cost": np.ones(row.shape)})
    )
    # A route pays for crossing an island, where a chain of gaps does not; so only the chains count.
    np.testing.assert_allclose(straight.values, by_cost.values, rtol=1e-6)


def test_one_island_is_all_and_none_is_no_answer():
    assert not np.signbit(skerries.importance([[1, 0]], dispersal=1).table["dpc_flux"]).any()
    assert list(skerries.importance([[1, 0]], dispersal=1).table["dpc"]) == [100]
    assert command("importance", "-", "--dispersal", 1, input="0 0").returncode == 1
    for options in (
        {"dispersal": 0},
        {"dispersal": 1, "probability": 1},
        {"dispersal": 1, "min_probability": -1},
    ):
        with pytest.raises(ValueError, match=f"check {list(options)[-1]}="):
            skerries.importance([[1, 0]], **options)


def read(path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    with rasterio.Env(AAIGRID_DATATYPE="Float64"), MemoryFile(content) as memory, memory.open() as file:
        return file.read(1, masked=True).astype(float).filled(np.nan), file.transform


def nodes_of(path, shape, transform):
    if path.suffix != ".txt":
        return np.nan_to_num(read(path)[0]).clip(0)
    nodes = np.zeros(shape)
    for id, x, y in np.loadtxt(path):
        col, row = (x - transform.c) / transform.a, (y - transform.f) / transform.e
        nodes[int(np.ceil(row)) - 1, int(np.ceil(col)) - 1] = id
    return nodes


@pytest.mark.parametrize("name", CASES)
def test_circuitscapes_answers(data, name):
    folder = data / "connectivity/circuitscape"
    (case,) = (case for case in json.loads((folder / "cases.json").read_text()) if case["name"] == name)
    folder, answers = folder / name, case["answers"]
    cost, transform = read(folder / case["grid"])
    with np.errstate(divide="ignore"):
        cost = 1 / cost if case["grid_holds"] == "conductance" else cost
    if "mask" in case:
        cost[~(read(folder / case["mask"])[0] > 0)] = np.nan
    nodes = nodes_of(folder / case["nodes"], cost.shape, transform)
    options = {
        "ids": True,
        "cost": cost,
        "mode": case["mode"],
        "moves": case["neighbours"],
        "average": case["average"],
    }
    if "short_circuits" in case:
        options["short_circuits"] = read(folder / case["short_circuits"])[0]
    theirs = np.loadtxt(folder / answers["resistances"])
    theirs[theirs == -1] = np.inf
    pairs = [pair for pair in case.get("pairs", []) if np.isin(pair, nodes).all()]
    found = [skerries.circuit(nodes, between=(f"id:{a}", f"id:{b}"), **options) for a, b in pairs]
    found = found or [skerries.circuit(nodes, **options)]
    if "cumulative_current" in answers:
        expected = np.nan_to_num(read(folder / answers["cumulative_current"])[0])
        np.testing.assert_allclose(sum(np.nan_to_num(own.values) for own in found), expected, 1e-5, 1e-5)
    ours = pd.concat(pd.DataFrame(own.table) for own in found)
    if case["mode"] == "one-to-all":
        np.testing.assert_allclose(ours, theirs, rtol=1e-5)
    else:
        matrix = pd.DataFrame(theirs[1:, 1:], theirs[1:, 0], theirs[0, 1:])
        expected = [matrix.loc[pair] for pair in zip(ours.from_id, ours.to_id, strict=True)]
        np.testing.assert_allclose(
            ours.resistance, expected, rtol=1e-5, atol=1e-15
        )  # One 0 of theirs is 1e-16.


def test_islands_that_are_not_joined_have_an_infinite_resistance():
    found = skerries.circuit([[1, 0, 1, 0, 1]], cost=[[1, 1, 1, np.inf, 1]])
    assert (list(found.table["resistance"]), found.joined) == (pytest.approx([2, np.inf, np.inf]), 1)
    np.testing.assert_allclose(found.values, [[1, 1, 1, 0, 0]], 1e-6)
    assert len(skerries.circuit([[1, 0]], cost=[[1, 1]]).table["resistance"]) == 0


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, ValueError, "needs resistances"),
        ({"cost": [[1, 0, 1, 1, 1]]}, ValueError, r"^cost: cell \(0, 1\).*no resistance.*short_circuits="),
        ({"cost": [[1] * 5], "between": ("id:1", "id:1")}, ValueError, "both places are on island 1"),
        ({"cost": [[1] * 5], "moves": 16}, ValueError, "4 or 8"),
        ({"cost": [[1, 1e20, 1e-9, 1e-9, 1e-9]]}, ValueError, "too unequal"),
    ],
)
def test_a_circuit_that_cannot_be_solved_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        _ = skerries.circuit([[1, 0, 0, 0, 1]], **options).table


@pytest.mark.parametrize("mode", ["pairwise", "one-to-all"])
def test_islands_on_one_short_circuit_have_no_resistance(mode):
    found = skerries.circuit([[1, 0, 1]], cost=[[1, 1, 1]], short_circuits=[[4, 0, 4]], mode=mode)
    assert set(found.table["resistance"]) == {0}


def test_a_circuit_that_would_not_fit_names_the_need_and_the_way_to_coarsen():
    points = noise((500, 500), 2e-5)
    with pytest.raises(MemoryError, match=r"needs at least [\d.]+ MB.*resolution="):
        _ = skerries.circuit(points, cost=np.ones(points.shape), max_memory="50MB").table
