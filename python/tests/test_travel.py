import numpy as np
import pytest
from skimage.graph import MCP_Geometric

import skerries


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.uint8])
def test_fields_equal_scikit_images(dtype):
    rng = np.random.default_rng(0)
    cost = (rng.random((300, 600)) * 99).astype(dtype)
    if dtype != np.uint8:
        cost[rng.random(cost.shape) < 0.2] = np.inf
    starts = [(5, 7), (290, 300)]
    cost[5, 7] = cost[290, 300] = 1
    expected, _ = MCP_Geometric(cost.astype(float), sampling=(2, 3)).find_costs(starts)
    trip = skerries.travel(np.zeros_like(cost), start=starts, cost=cost, cut_corners=True, cell_size=(3, 2))
    np.testing.assert_allclose(trip.values, expected, rtol=1e-7)
    assert trip.reached == np.isfinite(expected).sum()


def test_a_cost_table_is_a_mapping_or_a_file(tmp_path):
    (tmp_path / "table.csv").write_text("value,cost\n0,2\n7,4\n")
    for table in ({0: 2, 7: 4}, tmp_path / "table.csv"):
        assert skerries.travel([[0, 7, 0]], start=(0, 0), to=(0, 2), cost_table=table).cost == 6
    with pytest.raises(ValueError, match="negative cost"):
        skerries.travel([[0]], start=(0, 0), cost_table={0: -1})


def test_with_no_route_the_result_is_empty():
    trip = skerries.travel([[0, 1, 0]], start=(0, 0), to=(0, 2), nearest=True)
    assert (trip.cost, trip.length, trip.steps, len(trip.table["cost"])) == (None, None, None, 0)
    assert trip.nearest.tolist() == [[1, 0, 0]]


def test_changing_the_costs_afterwards_changes_nothing():
    cost = np.ones((1, 4))
    trip = skerries.travel(cost, start=(0, 0), to=(0, 3), cost=cost)
    links = skerries.bridges([[1, 0, 0, 1]], cost=cost)
    cost[:] = 5
    assert (trip.values[0, 3], trip.cost, links.total) == (3, 3, 3)
