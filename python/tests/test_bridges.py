import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree

import skerries


def test_the_network_is_scipys_spanning_tree_of_all_pairs():
    land = np.random.default_rng(0).random((60, 200)) < 0.1
    pairs = skerries.bridges(land, within=1e6, cell_size=(3, 2))
    assert pairs.count == pairs.islands * (pairs.islands - 1) // 2
    gaps = np.zeros((pairs.islands + 1,) * 2)
    gaps[pairs.table["from_id"], pairs.table["to_id"]] = pairs.table["distance"]
    network = skerries.bridges(land, kind="network", cell_size=(3, 2))
    assert network.total == pytest.approx(minimum_spanning_tree(gaps).sum())


def test_modes_exclude_each_other_and_between_takes_two_places():
    with pytest.raises(ValueError, match="cannot be used together"):
        skerries.bridges([[1, 0, 1]], kind="network", within=3)
    with pytest.raises(ValueError, match="between needs just 2"):
        skerries.bridges([[1, 0, 1]], between=(0, 2))
    with pytest.raises(ValueError, match="shortest, nearest, network or adjacent"):
        skerries.bridges([[1, 0, 1]], kind="all")


def test_conefor(tmp_path):
    skerries.bridges([[1, 1, 0, 1]], kind="nearest").save_conefor(tmp_path / "x")
    assert (tmp_path / "x_nodes.txt").read_text() == "1\t2\n2\t1\n"
    assert (tmp_path / "x_distances.txt").read_text() == "1\t2\t2\n"


def test_every_patch_agrees_with_fragstats(data):
    path, rules = data / "landcover/augusta-b.tif", {"by_class": True, "connectivity": 8}
    patches = pd.DataFrame(skerries.islands(path, **rules).table).set_index("id")
    gaps = pd.DataFrame(skerries.bridges(path, kind="nearest", **rules).table).set_index("from_id")
    ours = np.column_stack(
        [patches.value, patches.area / 1e4, patches.perimeter, gaps.distance.reindex(patches.index)]
    )
    theirs = pd.read_csv(data / "landcover/augusta-b-fragstats.csv").to_numpy(float)
    assert len(ours) == 7774
    ours, theirs = (rows[np.lexsort(rows.round(3).T)] for rows in (ours, theirs))
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=5.1e-5)
