//! `travel`, and `bridges` with costs.

use crate::shell::{Shell, assert_near};

#[test]
fn a_route_goes_round_a_wall() {
    let shell = Shell::with_map("0 1 0 / 0 1 0 / 0 0 0");
    let line = "travel map.txt --from 0,0 --to 0,2 --moves 4";
    assert_eq!(shell.out(&format!("{line} -o field.txt")), "Route: 6 cells in 6 steps\n");
    assert_eq!(shell.grid("field.txt"), "0 inf 6 / 1 inf 5 / 2 3 4");
    assert_eq!(shell.columns(line, &["row", "col", "cost"])[3], [2., 1., 3.]);
}

#[test]
fn a_thin_diagonal_wall_stops_travel() {
    let shell = Shell::with_map("0 0 1 / 0 1 0 / 1 0 0");
    for moves in [4, 8, 16] {
        let ran = shell.run(&format!("travel map.txt --from 0,0 --to 2,2 --moves {moves} -o route.csv"));
        assert_eq!((ran.status, ran.err.contains("no route")), (1, true));
        assert_eq!(shell.read("route.csv"), "row,col,cost\n");
    }
    assert_eq!(shell.json("travel map.txt --from 0,0 --to 2,2 --cut-corners")["steps"], 3);
}

#[test]
fn limits_and_nearest_starts() {
    let shell = Shell::with_map("0 0 0 0 0 0 0");
    assert_eq!(shell.json("travel map.txt --from 0,0 --max 2")["reached"], 3);
    shell.out("travel map.txt --from 0,6 --from 0,0 --max 2 --nearest who.txt");
    assert_eq!(shell.grid("who.txt"), "2 2 2 0 1 1 1");
    let shell = Shell::with_map("1 0 0 1");
    shell.out("travel map.txt --from land --nearest who.txt");
    assert_eq!(shell.grid("who.txt"), "1 1 2 2");
    assert_eq!(shell.json("travel map.txt --from id:1 --to id:2")["cost"], 3.0);
}

#[test]
fn a_nan_cost_blocks_only_its_own_cell() {
    let shell = Shell::with_map("0 0 1 / 0 0 0");
    shell.write("cost.txt", "1 nan 3\n1 1 1\n");
    shell.out("travel map.txt --from 0,0 --moves 4 --cost cost.txt --land-blocks no -o field.txt");
    assert_eq!(shell.grid("field.txt"), "0 nan 5 / 1 2 3");
}

#[test]
fn corridors_have_a_cost_and_a_length() {
    let shell = Shell::with_map("1 0 1 / 2 2 2");
    shell.write("table.csv", "value,cost\n0,100\n1,1\n2,3\n");
    let line = "bridges map.txt --land 1 --cost-table table.csv --moves 4";
    assert_eq!(shell.columns(line, &["distance", "length", "cells"]), [[10., 4., 3.]]);
    assert!(shell.columns(&format!("{line} --within 9"), &["distance"]).is_empty());
    shell.run(&format!("{line} -o table.csv")).refused(&["table.csv", "never replaced"]);
}

#[test]
fn faults_name_the_cell_or_the_value() {
    let shell = Shell::with_map("0 1 / 0 0");
    shell.write("negative.txt", "1 1\n1 -2\n");
    shell.write("wide.txt", "1 1 1\n1 1 1\n");
    shell.write("table.csv", "0,1\n");
    let run = |options: &str| shell.run(&format!("travel map.txt --from {options}"));
    run("0,0 --cost negative.txt --land-blocks no").refused(&["negative.txt", "line 2, column 2", "-2"]);
    run("0,0 --cost wide.txt").refused(&["wide.txt", "2 x 3", "2 x 2"]);
    run("0,0 --cost-table table.csv").refused(&["map.txt", "value 1 is not in the table"]);
    run("0,1").refused(&["(0, 1) is blocked", "nearest open cell is 0,0"]);
    run("2,0").refused(&["(2, 0) is off the map"]);

    let grid =
        |left| format!("ncols 2\nnrows 1\nxllcorner {left}\nyllcorner 0\ncellsize 1\nNODATA_value -9\n0 0\n");
    shell.write("here.asc", grid(0));
    shell.write("there.asc", grid(1));
    shell.run("travel here.asc --from 0,0 --cost there.asc").refused(&["there.asc", "corner at 1,1"]);
}

#[test]
#[ignore = "needs SKERRIES_TEST_DATA"]
fn the_cores_of_linkage_mapper() {
    let (shell, files) = (Shell::new(), "$DATA/cost/cores.tif --ids --cost $DATA/cost/resistance.tif");
    let links = shell.columns(&format!("bridges {files} --within 1e9"), &["distance"]);
    for (core, cost) in (2..).zip([120_021.37, 116_280.66, 76_104.04, 71_431.49, 112_708.31]) {
        assert_near(&shell.json(&format!("travel {files} --from id:1 --to id:{core}"))["cost"], cost, 0.005);
        assert_near(&links[core - 2][0].into(), cost, 0.005);
    }
}

#[test]
fn likely_slips_are_pointed_out() {
    let shell = Shell::with_map("0 0 0");
    shell.write("large.txt", "1e39 1e39 1e39\n");
    shell.write("huge.txt", "1 1e308 1\n");
    let run = |options: &str| shell.run(&format!("travel map.txt --from 0,0 {options}"));
    assert!(run("--from value:7").err.contains("--from number 2"));
    assert!(run("--csv").err.contains("--to"));
    assert!(run("--cost large.txt -o field.txt").err.contains("float32"));
    run("--cost huge.txt").refused(&["huge.txt", "line 1, column 2", "inf"]);
}
