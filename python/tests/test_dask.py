import logging
import os
import pickle
import signal
import subprocess
import sys
import time
from pathlib import Path

import dask
import dask.array as da
import numpy as np
import pytest
import xarray
from distributed import Client, LocalCluster
from hypothesis import given, settings
from hypothesis import strategies as st

import skerries
from support import assert_same, assert_same_results, chunk_sizes, noise


@pytest.fixture(autouse=True)
def one_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


@st.composite
def cases(draw):
    """A map in memory, the same map in chunks, and options."""
    shape = (draw(st.integers(1, 40)), draw(st.integers(1, 20) | st.sampled_from([64, 65, 140])))
    rng = np.random.default_rng(draw(st.integers(0, 1000)))
    land = rng.random(shape) < draw(st.sampled_from([0.4, 0.6, 0.1, 0.004, 0, 1]))
    cells = land * rng.integers(1, draw(st.sampled_from([2, 4])), shape).astype(draw(st.sampled_from("Bif")))
    options = draw(
        st.sampled_from([{}, {}, {"by_class": True}, {"ids": True}, {"invert": True}, {"nodata": 2}])
    )
    options = {**options, "connectivity": draw(st.sampled_from([4, 8]))}
    options["min_area"] = draw(st.sampled_from([None, None, "3cells"]))

    maps = [cells, da.from_array(cells, tuple(draw(chunk_sizes(side)) for side in shape))]
    if min(shape) > 1 and draw(st.booleans()):
        width = draw(st.sampled_from([360, 360, 300, 10])) / shape[1]
        coords = [("lat", np.linspace(85, -60, shape[0])), ("lon", width * np.arange(shape[1]))]
        return *(xarray.DataArray(cells, coords) for cells in maps), options
    options["metric"] = draw(st.sampled_from(["euclidean", "manhattan", "chebyshev"]))
    return *maps, {**options, "cell_size": draw(st.sampled_from([None, (0.3, 0.7)]))}


pytestmark = pytest.mark.filterwarnings("ignore:.*(look like island ids|only land and nodata)")


@settings(max_examples=120)
@given(cases())
def test_islands_equal_those_of_one_machine(case):
    whole, chunked, options = case
    assert_same_results(
        skerries.islands(chunked, **options), skerries.islands(whole, **options), chunked, ["labels"]
    )


@settings(max_examples=120)
@given(cases(), st.sampled_from([None, None, 3, 2e6]))
def test_distances_equal_those_of_one_machine(case, limit):
    whole, chunked, options = case
    ours, theirs = (skerries.distance(map, nearest=True, max=limit, **options) for map in (chunked, whole))
    assert_same_results(ours, theirs, chunked, ["values", "nearest"])


@settings(max_examples=120)
@given(
    cases(),
    st.sampled_from([{}, {"kind": "nearest"}, {"kind": "network"}, {"within": 4}]),
    st.sampled_from(["centre", "edge"]),
)
def test_bridges_equal_those_of_one_machine(case, mode, gap):
    whole, chunked, options = case
    ours, theirs = (skerries.bridges(map, gap=gap, **mode, **options) for map in (chunked, whole))
    assert_same_results(ours, theirs, chunked, ["values"])


def test_islands_that_touch_only_at_a_chunks_corner():
    corner = da.from_array(np.eye(4), 2)
    assert (skerries.islands(corner).count, skerries.islands(corner, connectivity=8).count) == (4, 1)


def test_one_land_cell_many_chunks_away():
    land = np.zeros((300, 401), bool)
    land[299, 400] = True
    field = skerries.distance(da.from_array(land, 25))
    assert field.farthest == {"distance": np.hypot(299, 400), "row": 0, "col": 0}


def test_places_and_masks():
    row = np.ma.masked_equal([[5, 0, 9, 7, 0, 1]], 9)
    link = skerries.bridges(da.from_array(row, 2, asarray=False), between=((0, 5), "value:5"), land="1..")
    assert (link.islands, link.total, link.values.compute().tolist()) == (3, 5, [[0, 1, 1, 1, 1, 0]])


def test_the_raster_of_a_bridge_between_ids():
    link = skerries.bridges(da.from_array(np.array([[1, 0, 1, 0, 1]]), 2), between=("id:2", "id:3"))
    assert link.values.compute().tolist() == [[0, 0, 0, 1, 0]]


def test_rasters_of_many_questions_are_pickled_and_computed_at_once():
    def rasters(map):
        for options in ({}, {"connectivity": 8}, {"min_area": 2}):
            yield skerries.islands(map, **options).labels
            yield skerries.distance(map, **options).values
            yield skerries.bridges(map, **options).values

    land = noise((20, 30), 0.3)
    lazy = pickle.loads(pickle.dumps(list(rasters(da.from_array(land, 8)))))
    for ours, theirs in zip(dask.compute(*lazy), rasters(land), strict=True):
        assert_same(ours, theirs)


@pytest.mark.parametrize("options", [{}, {"min_area": 2}, {"invert": True}, {"by_class": True}])
def test_a_place_by_value_is_found_whatever_the_rules_of_land(options):
    row = np.array([[5, 5, -1, 7, 7, 0, 0, 5, 0, 2, 2]])
    between = ("value:-1", (0, 8)) if "invert" in options else ("value:7", "value:2")
    ours, theirs = (
        skerries.bridges(map, between=between, land="1..", **options) for map in (da.from_array(row, 3), row)
    )
    assert_same(ours.values.compute(), theirs.values)
    assert ours.summary == theirs.summary


@pytest.mark.parametrize("chunks", [(10, 15), (5, 30), (20, 30)])
def test_a_key_has_one_definition_in_every_graph(chunks):
    inputs = {}

    def schedule(graph, keys, **_):
        """Compares as the distributed scheduler does, but forgets no task."""
        graph = dict(graph.__dask_graph__())
        for key, task in graph.items():
            assert inputs.setdefault(key, task.dependencies) == task.dependencies, key
        return dask.get(graph, keys)

    cells = noise((20, 30), 0.3) * 1
    cells[0, :2], cells[-1, -2:] = 2, 3
    land = da.from_array(cells, chunks) * 2 // 2
    with dask.config.set(scheduler=schedule):
        for options in ({}, {"min_area": 2}):
            found = skerries.islands(land, **options)
            field = skerries.distance(land, nearest=True, **options)
            link = skerries.bridges(land, between=((0, 0), "value:3"), **options)
            rasters = [found.labels, field.values, field.nearest, link.values]
            dask.compute(*rasters)
            for raster in rasters:
                raster.persist()
                assert raster.max().compute() >= raster[0, 0].compute()
            assert all(result.summary and result.table for result in (found, field, link))
    assert inputs


def test_a_count_beside_persisted_labels_is_no_collision(caplog):
    land = noise((40, 40), 0.5)
    cluster = LocalCluster(n_workers=1, processes=False, dashboard_address=None)
    logging.getLogger("distributed.scheduler").addHandler(caplog.handler)
    with cluster, Client(cluster) as client, dask.config.set(scheduler=client):
        found = skerries.islands(da.from_array(land, 10) > 0)
        labels = found.labels.persist()
        assert found.count == labels.max().compute() == skerries.islands(land).count
    logging.getLogger("distributed.scheduler").removeHandler(caplog.handler)
    assert "run_spec" not in caplog.text


def test_a_result_is_of_the_map_as_it_was_at_the_call():
    for dress in (lambda cells: cells, xarray.DataArray):
        cells = dress(da.from_array(np.array([[1, 0, 1], [1, 0, 1]]), 2))
        found = skerries.islands(cells)
        cells[0, :] = 1
        assert (found.count, np.asarray(found.labels).tolist()) == (2, [[1, 0, 2], [1, 0, 2]])


def test_query_planning_is_refused_by_name():
    code = "import dask.array, skerries; skerries.islands(dask.array.ones((4, 4), chunks=2))"
    setting = {**os.environ, "DASK_ARRAY__QUERY_PLANNING": "True"}
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8", env=setting)
    assert "TypeError: Dask's experimental array.query-planning" in done.stderr


def test_a_notebook_shows_no_picture():
    assert skerries.islands(da.eye(4, chunks=2))._repr_png_() is None


def test_nothing_is_computed_until_asked_and_errors_come_through():
    def fail(chunk):
        raise KeyError("read")

    broken = da.zeros((8, 8), chunks=4).map_blocks(fail, meta=np.empty((0, 0)))
    field = skerries.distance(broken, nearest=True)
    assert {field.nearest.shape, skerries.bridges(broken).values.shape} == {(8, 8)}
    with pytest.raises(KeyError, match="read"):
        _ = field.farthest
    with pytest.raises(ValueError, match=r"cell \(1, 1\)"):
        _ = skerries.islands(da.from_array(np.array([[1, 1], [1, 0.5]]), 1), ids=True).count


def test_searches_need_the_map_in_memory():
    chunked = da.zeros((4, 4), chunks=2)
    for ask in (
        lambda: skerries.travel(chunked, start=(0, 0)),
        lambda: skerries.forage(chunked),
        lambda: skerries.bridges(np.eye(4), cost=chunked),
    ):
        with pytest.raises(TypeError, match="in memory"):
            ask()


@pytest.mark.parametrize("chunks", [(64, 64), (16, 16), (4, 4), (1, 256), (256, 1)])
def test_tasks_grow_in_step_with_chunks(chunks):
    land = da.zeros((256, 256), chunks=chunks)
    for raster in (skerries.islands(land).labels, skerries.distance(land, nearest=True, min_area=2).nearest):
        assert len(raster.dask) <= (20 if min(chunks) > 1 else 40) * land.npartitions


def test_a_lost_worker_costs_only_a_retry(tmp_path):
    land, note = noise((400, 400), 0.5), str(tmp_path / "killed")

    def die_once(chunk, block_id=None):
        if block_id == (2, 2) and not os.path.exists(note):
            Path(note).write_text(str(os.getpid()))
            time.sleep(0.2)  # The other tasks of this worker then have results to lose.
            os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return chunk

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster, set_as_default=False) as client:
        labels = skerries.islands(da.from_array(land, 80)).labels
        found = client.compute(labels.map_blocks(die_once, meta=labels._meta)).result()
    assert int(Path(note).read_text()) != os.getpid()
    assert_same(found, skerries.islands(land).labels)
