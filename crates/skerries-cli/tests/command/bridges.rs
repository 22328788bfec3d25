//! The modes of `bridges`.

use crate::shell::Shell;

const ROW: &str = "1 0 0 2 0 1 0 0 0 0 3";
const LINK: [&str; 3] = ["from_id", "to_id", "distance"];

#[test]
fn each_mode_lists_its_bridges() {
    let links = |mode: &str| Shell::with_map(ROW).columns(&format!("bridges map.txt {mode}"), &LINK);
    assert_eq!(links("--nearest"), [[1., 2., 3.], [2., 3., 2.], [3., 2., 2.], [4., 3., 5.]]);
    assert_eq!(links("--network"), [[1., 2., 3.], [2., 3., 2.], [3., 4., 5.]]);
    assert_eq!(links("--within 5"), [[1., 2., 3.], [1., 3., 5.], [2., 3., 2.], [3., 4., 5.]]);
    assert_eq!(links("--within 1 --gap edge"), [[2., 3., 1.]]);
    assert_eq!(links("--between value:3 0,0"), [[1., 4., 10.]]);
    assert_eq!(links("--between id:3 id:2 --ids"), [[2., 3., 7.]]);
    assert_eq!(links("--nearest --by-class"), [[1., 3., 5.], [3., 1., 5.]]);
    assert!(links("--within 1").is_empty());
}

#[test]
fn the_summary_counts_islands_with_no_neighbour() {
    let summary = Shell::with_map(ROW).json("bridges map.txt --nearest --by-class");
    assert_eq!([&summary["islands"], &summary["bridges"], &summary["isolated"]], [4, 2, 2]);
    assert_eq!(summary["total"], 10.0);
}

#[test]
fn conefor_gets_each_pair_once() {
    let shell = Shell::with_map(ROW);
    shell.out("bridges map.txt --nearest --cell-size 10 --conefor net");
    assert_eq!(shell.read("net_nodes.txt"), "1\t100\n2\t100\n3\t100\n4\t100\n");
    assert_eq!(shell.read("net_distances.txt"), "1\t2\t30\n2\t3\t20\n3\t4\t50\n");
}

#[test]
fn places_must_be_on_two_islands() {
    let shell = Shell::with_map(ROW);
    shell.run("bridges map.txt --between 0,1 0,0").refused(&["map.txt", "no island at (0, 1)"]);
    shell.run("bridges map.txt --between id:9 0,0 -q").refused(&["no island 9"]);
    shell.run("bridges map.txt --between value:1 0,3 -q").refused(&["several islands"]);
    shell.run("bridges map.txt --nearest --network").refused(&["--nearest and --network"]);
    assert_eq!(shell.run("bridges map.txt --between id:1 0,0").status, 1);
}
