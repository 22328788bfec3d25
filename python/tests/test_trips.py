"""Many trips: pairs, the matrix, batches and the router."""

import json
from concurrent.futures import ThreadPoolExecutor

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from shapely import box, union_all

import skerries
from support import assert_same, geotiff, noise, refusal, summary

MAZE = np.array([[0, 1, 0, 1, 0], [0, 0, 0, 1, 0]])


@pytest.mark.parametrize("name", ["16room_000", "den520d", "random512-20-0"])
def test_every_moving_ai_scenario(data, tmp_path, name):
    path, out = data / "movingai" / f"{name}.map", tmp_path / "out.csv"
    summary("travel", path, "--batch", f"{path}.scen", "-o", out)
    expected = np.loadtxt(f"{path}.scen", skiprows=1, usecols=8)
    np.testing.assert_allclose(pd.read_csv(out)["cost"], expected, atol=0.006)


@pytest.mark.parametrize("moves", [16, "any"])
@pytest.mark.parametrize(("land", "column"), [(">0", "by_sea_km"), (">-200", "below_200m_km")])
def test_marmaps_distances_by_sea(data, moves, land, column):
    folder = data / "connectivity/marmap"
    trips = skerries.travel(
        folder / "hawaii.nc", land=land, start=folder / "sites.csv", pairs=True, moves=moves
    )
    published = pd.read_csv(folder / "published.csv")
    assert list(trips.table["to"]) == list(published["to"].astype(str))
    # Their 16 moves are up to 2.7 % longer than a line at any angle.
    np.testing.assert_allclose(
        trips.table["cost"] / 1000, published[column], rtol=0.02 if moves == 16 else 0.035
    )
    np.testing.assert_allclose(trips.table["straight"] / 1000, published["great_circle_km"], rtol=0.01)


def test_pairs_are_listed_once_and_fill_the_matrix(tmp_path):
    trips = skerries.travel(MAZE, start=[(0, 0), (0, 2), (1, 4)], pairs=True, moves=4)
    assert pd.DataFrame(trips.table).to_dict("list") == {
        "from": ["1", "1", "2"],
        "to": ["2", "3", "3"],
        "cost": [4, np.inf, np.inf],
        "length": [4, np.inf, np.inf],
        "straight": [2, 17**0.5, 5**0.5],
    }
    assert (trips.trips, trips.routes, trips.mean, trips.longest.to) == (3, 1, 4, "2")
    assert_same(trips.matrix, np.array([[0, 4, np.inf], [4, 0, np.inf], [np.inf, np.inf, 0]]))
    assert trips.values.tolist() == [[1, 0, 1, 0, 0], [1, 1, 1, 0, 0]]
    with pytest.warns(skerries.SkerriesWarning, match="no coordinates"):
        trips.save(tmp_path / "out.geojson")
    (route,) = json.loads((tmp_path / "out.geojson").read_text())["features"]
    assert (len(route["geometry"]["coordinates"]), route["properties"]["to"]) == (5, "2")


def test_the_matrix_has_a_row_for_each_start_and_keeps_names_as_text(tmp_path):
    np.save(tmp_path / "map.npy", MAZE)
    (tmp_path / "from.csv").write_text("name,row,col\na,0,0\nb,1,1\n")
    (tmp_path / "to.csv").write_text('name,row,col\n=x,0,2\n"y,z",0,4\nfrom,0,0\n')
    ends = ["--from", tmp_path / "from.csv", "--to", tmp_path / "to.csv", "--moves", 4]
    summary("travel", tmp_path / "map.npy", *ends, "--matrix", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == 'from,\'=x,"y,z",from\na,4,inf,0\nb,2,inf,2\n'


def test_pairs_of_regions_cost_what_their_bridges_do():
    ids = np.zeros((30, 70), int)
    ids[2:5, 3:9], ids[20:25, 60:66], ids[15, 30:40] = 1, 2, 3
    cost = np.random.default_rng(0).uniform(1, 9, ids.shape)
    trips = skerries.travel(ids, ids=True, cost=cost, start=["id:1", "id:2", "id:3"], pairs=True)
    np.testing.assert_allclose(
        trips.table["cost"], skerries.bridges(ids, ids=True, cost=cost, within=1e9).table["distance"]
    )


def test_pairs_in_a_volume():
    trips = skerries.travel(np.zeros((3, 4, 5)), start=[(0, 0, 0), (2, 3, 4)], pairs=True, moves=6)
    assert (trips.table["cost"][0], trips.table["straight"][0]) == (9, 29**0.5)


def test_a_batch_keeps_its_order_as_a_file_or_a_frame(tmp_path):
    (tmp_path / "trips.csv").write_text(
        "\ufeffTo_Row;to_col;from row;from col\n0;2;0;0\n\n0;4;1;4\n0;0;0;0\n", "utf-8"
    )
    frame = pd.DataFrame({"from_row": [0, 1, 0], "from_col": [0, 4, 0], "to_row": 0, "to_col": [2, 4, 0]})
    for batch in (tmp_path / "trips.csv", frame):
        table = skerries.travel(MAZE, batch=batch).table
        assert (list(table["from"]), list(table["cost"])) == (["0,0", "1,4", "0,0"], [4, 1, 0])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("from_row,from_col,to_row,to_col\n", "lists no trips"),
        ("version 1\n", "lists no trips"),
        ("0,0,0,2\n", "head them from_row"),
        ("from_row,from_col,to_row,to_col\n0,0,0,2\n0,0,2,0\n", r"line 3.*\(2, 0\) is off the map"),
        ("from_row,from_col,to_row,to_col\n0,0,0,2\n0,0,0,1\n", r"line 3.*goal \(0, 1\) is blocked.*snap"),
        ("version 1\n0\ta.map\t9\t9\t0\t0\t2\t0\t4\n", r"line 2.*9 x 9"),
        ("version 1\n0 0 0\n", r"line 2.*nine fields"),
    ],
)
def test_a_faulty_batch_is_refused(tmp_path, content, message):
    (tmp_path / "trips.txt").write_text(content)
    with pytest.raises(ValueError, match=rf"trips\.txt.*{message}"):
        skerries.travel(MAZE, batch=tmp_path / "trips.txt")


def test_what_makes_no_trips_is_refused(tmp_path):
    np.save(map := tmp_path / "map.npy", MAZE)
    assert "--from" in refusal("travel", map)
    assert "one place makes no pair" in refusal("travel", map, "--from", "0,0", "--pairs")
    assert "--pairs and --zones" in refusal("travel", map, "--from", "0,0", "--pairs", "--zones")
    assert "--batch and --from" in refusal("travel", map, "--from", "0,0", "--batch", map)


@pytest.mark.parametrize("options", [{}, {"moves": 4}, {"moves": "any"}, {"clearance": 1.1}, {"max": 20}])
def test_a_router_answers_as_travel_does_from_any_thread(options):
    walls = noise((40, 90), 0.05)
    ways, is_open = skerries.router(walls, **options), skerries.distance(walls).values > 1.1
    starts, goals = np.random.default_rng(0).choice(np.argwhere(is_open), (2, 12))
    alone = [
        skerries.travel(walls, start=start, to=goal, **options)
        for start, goal in zip(starts, goals, strict=True)
    ]
    walls[:] = True
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda *ends: ways.route(*ends).summary, starts, goals)) == [
            trip.summary for trip in alone
        ]
    assert list(ways.costs(starts, goals)) == [np.inf if trip.cost is None else trip.cost for trip in alone]
    for cells, trip in zip(ways.routes(starts, goals), alone, strict=True):
        assert_same(cells, np.column_stack([trip.table["row"], trip.table["col"]]))


def test_a_router_takes_no_trips_and_names_a_bad_one():
    ways = skerries.router(MAZE)
    assert (ways.costs([], []).shape, ways.routes([], [])) == ((0,), [])
    assert list(ways.costs((0, 0), [(1, 0), (0, 4)])) == [1, np.inf]
    for goals, message in (
        ([(1, 0), (0, 1)], "trip 1.*blocked"),
        ([(5, 0)], "trip 0.*off"),
        ([(0.5, 0)], "whole"),
    ):
        with pytest.raises(ValueError, match=message):
            ways.costs((0, 0), goals)
    with pytest.raises(ValueError, match="leave out start="):
        skerries.router(MAZE, start=(0, 0))


def test_a_router_keeps_the_order_of_a_data_arrays_axes():
    map = xr.DataArray(MAZE, {"lat": [1, 0], "lon": range(5)}, ("lat", "lon"))
    one, other = skerries.router(map), skerries.router(map.T)
    assert one.route((0, 0), (0, 2)).cost == other.route((0, 0), (2, 0)).cost
    assert_same(one.routes((0, 0), (0, 2))[0], other.routes((0, 0), (2, 0))[0][:, ::-1])


def test_a_line_at_any_angle_is_saved_straight_and_enters_no_wall(tmp_path):
    walls = noise((30, 40), 0.1)
    walls[0, 0] = walls[-1, -1] = False
    trip = skerries.travel(geotiff(tmp_path / "map.tif", walls), start=(0, 0), to=(29, 39), moves="any")
    trip.save(tmp_path / "out.gpkg")
    (line,) = gpd.read_file(tmp_path / "out.gpkg").geometry.explode()
    land = union_all(
        [box(5e5 + 30 * c, 4e6 - 30 * r - 30, 5e5 + 30 * c + 30, 4e6 - 30 * r) for r, c in np.argwhere(walls)]
    )
    assert (trip.estimate, trip.moves, line.touches(land), len(line.coords) < 15) == (True, "any", True, True)
    assert line.length == pytest.approx(trip.length)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: skerries.travel(np.zeros((2, 2, 2)), start=(0, 0, 0), moves="any"),
        lambda: skerries.travel(MAZE, start=(0, 0), moves="any", metric="manhattan"),
        lambda: skerries.travel(MAZE, start=(0, 0), moves="any", elevation=MAZE, cell_size="9m"),
        lambda: skerries.bridges(MAZE, moves="any", cost=MAZE).table,
    ],
)
def test_any_angle_is_refused_where_it_has_no_meaning(ask):
    with pytest.raises(ValueError, match='moves="any"'):
        ask()
