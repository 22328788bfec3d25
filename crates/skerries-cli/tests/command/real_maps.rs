//! Other people's maps, with answers from brute force and from other tools.

use crate::shell::{Shell, assert_near};

const FOREST: &str = "$DATA/landcover/augusta-a.tif --land 41..43 --connectivity 8 --min-area 1ha";

#[test]
#[ignore = "needs SKERRIES_TEST_DATA"]
fn the_forest_of_augusta() {
    let shell = Shell::new();
    assert_eq!(shell.json("islands $DATA/landcover/augusta-a.tif --land 41..43")["islands"], 1340);
    let islands = shell.json(&format!("islands {FOREST}"));
    assert_eq!(islands["islands"], 213);
    assert_near(&islands["land_area"], 17_048.43e4, 1e-3);
    assert_eq!(shell.json(&format!("bridges {FOREST}"))["shortest"]["distance"], 60.0);

    let farthest = &shell.json(&format!("distance {FOREST} -o far.tif"))["farthest"];
    assert_near(&farthest["distance"], 804.9845, 5e-5);
    assert_eq!([&farthest["row"], &farthest["col"]], [134, 601]);
    let (input, output) = (shell.json("info $DATA/landcover/augusta-a.tif"), shell.json("info far.tif"));
    assert_eq!((&input["crs"], &input["transform"]), (&output["crs"], &output["transform"]));
}

#[test]
#[ignore = "needs SKERRIES_TEST_DATA"]
fn the_gaps_of_augusta() {
    let shell = Shell::new();
    for (gap, mean, pairs, network) in
        [("centre", 76.4853, 1077, 16_929.460_1), ("edge", 44.184, 1116, 10_026.750_2)]
    {
        let bridges = |mode: &str| shell.json(&format!("bridges {FOREST} --gap {gap} {mode}"));
        assert_near(&bridges("--nearest")["mean"], mean, 5e-5);
        assert_eq!(bridges("--within 1km")["bridges"], pairs);
        assert_near(&bridges("--network")["total"], network, 5e-5);
    }
    assert_eq!(shell.json("bridges $DATA/landcover/two-patches.asc --ids --nodata-is-water")["total"], 60.0);
}
