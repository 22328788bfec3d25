"""Travel times from speeds and heights, and the zones of starts and islands."""

import json

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import rasterio
import xarray as xr

import skerries
from support import assert_same, command, geotiff, noise, summary

COVER = np.array([[1, 1, 2, 2, 3]])
HILL = np.array([[0.0, 10, 30, 30, 0]])


def test_accessmods_referral_times(data, tmp_path):
    folder, out = data / "connectivity/accessmod", tmp_path / "out.csv"
    rows = "1,6,bicycle\n2,4,walk\n3,2,walk\n1001,100,car\n1002,80,car\n1003,50,car\n"
    (tmp_path / "speeds.csv").write_text(f"value,speed,mode\n{rows}")
    ground = ["--speed-table", tmp_path / "speeds.csv", "--elevation", folder / "dem.tif", "--cut-corners"]
    sites = ["--from", folder / "facilities.shp", "--name", "cat", "--pairs"]
    summary("travel", folder / "landcover-merged.tif", *ground, *sites, "-o", out)
    both = pd.read_csv(out).merge(pd.read_csv(folder / "referral.csv"))
    assert len(both) == 90
    assert list(np.ceil(both.cost / 60)) == list(both.minutes)


@pytest.mark.parametrize("case", [0, 1])
def test_the_walks_of_grass(data, case):
    folder = data / "connectivity/walk"
    case = json.loads((folder / "cases.json").read_text())[case]
    rules = {"walk": "r.walk", "moves": case["neighbours"], "cut_corners": True}
    ours = skerries.travel(
        folder / case["dem"], elevation=folder / case["dem"], start=case["start_row_col"], **rules
    )
    with rasterio.open(folder / case["answer"]) as file:
        np.testing.assert_allclose(ours.values, file.read(1, masked=True).filled(np.nan), rtol=1e-6)


def tobler(slope):
    return 6 * np.exp(-3.5 * abs(slope + 0.05))


def test_a_hill_takes_longer_up_than_down():
    options = {"elevation": HILL, "cell_size": "100m"}
    out, back = (np.sum(360 / tobler(sign * np.diff(HILL[0, :3]) / 100)) for sign in (1, -1))
    trips = skerries.travel(HILL, start=[(0, 0), (0, 2)], pairs=True, **options)
    np.testing.assert_allclose(trips.matrix, [[0, out], [back, 0]])
    inbound = skerries.travel(HILL, start=(0, 0), inbound=True, **options)
    assert (inbound.values[0, 2], inbound.cost_unit, inbound.walk) == (pytest.approx(back), "s", "tobler")


def test_only_walkers_feel_the_slope():
    speeds = pd.DataFrame(
        {"class": [1, 2, 3], "Speed (km/h)": [4, 36, 0], "mode": ["WALKING", "car", "walk"]}
    )
    times = skerries.travel(COVER, start=(0, 0), speed_table=speeds, elevation=HILL, cell_size="100m").values
    steps = [0, 90 * tobler(0) / tobler(0.1), 45 * tobler(0) / tobler(0.2) + 5, 10, np.inf]
    np.testing.assert_allclose(times[0], np.cumsum(steps), rtol=1e-6)


def test_speeds_make_seconds_and_times_are_limits(tmp_path):
    options = {"start": (0, 0), "speed_table": {1: 3.6, 2: 7.2, 3: 0}, "cell_size": "0.06km"}
    np.testing.assert_allclose(skerries.travel(COVER, **options).values, [[0, 60, 105, 135, np.inf]])
    assert [skerries.travel(COVER, max=limit, **options).reached for limit in ("1min", "110s", "1h", 59)] == [
        2,
        3,
        4,
        1,
    ]
    (tmp_path / "speeds.csv").write_text("value;speed\n1;0,02\n2;5\n3;5\n")
    map = geotiff(tmp_path / "map.tif", COVER)
    ran = command("travel", map, "--speed-table", tmp_path / "speeds.csv", "--from", "0,0", "--to", "0,1")
    assert ran.stdout == "Route: 30 m in 1 step, taking 1 h 30 min\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"speed_table": {1: 5, 2: 5}}, r"\(0, 4\).*value 3 is not in the table"),
        ({"speed_table": {1: -5}}, "negative speed"),
        ({"speed_table": pd.DataFrame({"value": [1], "cost": [5]})}, "holds costs.*cost_table="),
        ({"cost_table": pd.DataFrame({"value": [1], "speed": [5]})}, "holds speeds.*speed_table="),
        ({"speed_table": {1: 5, 2: 5, 3: 5}, "cell_size": None}, "times need metres.*cell_size="),
        ({"elevation": HILL, "cell_size": None}, "times need metres.*cell_size="),
        ({"elevation": HILL, "max": "1km"}, "a limit is a time"),
        ({"elevation": HILL[:, :3]}, "heights are 1 x 3"),
        ({"elevation": HILL - 32768}, "no ground has a height.*elevation_nodata="),
        ({"elevation": xr.DataArray(HILL, attrs={"units": "hPa"})}, "no length.*elevation_unit="),
        ({"walk": "r.walk"}, "needs elevation="),
        ({"max": "1h", "invert": True}, "a time is no length"),
    ],
)
def test_what_gives_no_time_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        skerries.travel(COVER, start=(0, 0), **{"cell_size": "30m", **options})


def test_heights_in_feet_are_converted_and_never_guessed(tmp_path):
    metres = geotiff(tmp_path / "metres.tif", HILL, dtype="float64")
    feet = geotiff(tmp_path / "feet.tif", HILL / 0.3048, dtype="float64")
    expected = skerries.travel(metres, start=(0, 0), elevation=metres).values
    assert_same(skerries.travel(feet, start=(0, 0), elevation=feet, elevation_unit="ft").values, expected)
    with rasterio.open(feet, "r+") as file:
        file.units = ["ft"]
    assert_same(skerries.travel(feet, start=(0, 0), elevation=feet).values, expected)
    state_plane = geotiff(tmp_path / "plane.tif", HILL, "EPSG:2263", (90, 0, 1e6, 0, -90, 2e5))
    with pytest.raises(ValueError, match="elevation_unit="):
        skerries.travel(state_plane, start=(0, 0), elevation=state_plane)


def test_heights_on_another_grid_need_resampling(tmp_path):
    map = geotiff(tmp_path / "map.tif", np.zeros((4, 4)))
    coarse = geotiff(tmp_path / "dem.tif", np.full((2, 2), 7), transform=(60, 0, 5e5, 0, -60, 4e6))
    with pytest.raises(ValueError, match=r"dem\.tif.*resample="):
        skerries.travel(map, start=(0, 0), elevation=coarse)
    trip = skerries.travel(map, start=(0, 0), to=(0, 3), elevation=coarse, resample="bilinear")
    assert trip.cost == pytest.approx(90 * 3.6 / tobler(0))


@pytest.mark.parametrize("shape", [(40, 70), (5, 9, 70)])
@pytest.mark.parametrize("question", ["distance", "travel"])
def test_zones_sum_up_what_is_nearest(question, shape):
    land, people = noise(shape, 0.003), np.random.default_rng(1).integers(0, 9, shape)
    own = {"start": "land"} if question == "travel" else {}
    found = getattr(skerries, question)(land, zones=True, measure=people, max=12, cell_size=2, **own)
    ids, size = np.arange(1, found.zones + 1), "area" if len(shape) == 2 else "volume"
    assert list(found.table)[:3] == ["name", "cells", size]
    assert list(found.table["name"]) == list(map(str, ids)) and len(ids) == skerries.islands(land).count
    assert list(found.table["cells"]) == [(found.nearest == id).sum() for id in ids]
    assert list(found.table["sum"]) == [people[found.nearest == id].sum() for id in ids]
    assert found.table[size].sum() == np.isfinite(found.values).sum() * 2 ** len(shape)


def test_a_start_that_serves_nobody_keeps_its_row(tmp_path):
    clinics = pd.DataFrame({"name": ["a", "twin", "b"], "row": 0, "col": [0, 0, 9]})
    found = skerries.travel(geotiff(tmp_path / "map.tif", np.zeros((2, 10))), start=clinics, zones=True)
    assert (list(found.table["name"]), list(found.table["cells"])) == (["a", "twin", "b"], [10, 0, 10])
    found.save(tmp_path / "zones.gpkg")
    shapes = gpd.read_file(tmp_path / "zones.gpkg")
    assert (list(shapes["name"]), list(shapes.geometry.area)) == (["a", "b"], [9000, 9000])
