//! Summaries, tables and rasters on small maps.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn islands_are_numbered_and_measured() {
    let shell = Shell::with_map("1 1 0 5 / 0 0 7 0 / 0 0 0 0");
    let summary = shell.json("islands map.txt -o ids.txt");
    assert_eq!(
        (&summary["islands"], &summary["land_cells"], &summary["unit"]),
        (&json!(3), &json!(4), &json!("cell"))
    );
    assert_eq!((&summary["largest"]["id"], &summary["largest"]["cells"]), (&json!(1), &json!(2)));
    assert_eq!(shell.grid("ids.txt"), "1 1 0 2 / 0 0 3 0 / 0 0 0 0");
    assert_eq!(
        shell.out("islands map.txt --cell-size 30,10 --csv"),
        "id,value,cells,area,perimeter,row,col,min_row,min_col,max_row,max_col,centroid_row,centroid_col\n\
         1,1,2,600,140,0,0,0,0,0,1,0,0.5\n2,5,1,300,80,0,3,0,3,0,3,0,3\n3,7,1,300,80,1,2,1,2,1,2,1,2\n"
    );
}

#[test]
fn the_shared_options_apply_in_order() {
    let shell = Shell::with_map("1 1 2 0 / -3 9 0 2");
    for (options, ids) in [
        ("--connectivity 8", "1 1 1 0 / 1 1 0 1"),
        ("--land -5..1", "1 1 0 2 / 1 0 3 0"),
        ("--by-class", "1 1 2 0 / 3 4 0 5"),
        ("--nodata 9 --invert", "0 0 0 1 / 0 0 2 0"),
        ("--nodata 9 --nodata-is-water --invert", "0 0 0 1 / 0 2 2 0"),
        ("--nodata -3 --ids", "1 1 2 0 / 0 9 0 2"),
        ("--by-class --min-area 2cells --cell-size 3", "1 1 0 0 / 0 0 0 0"),
    ] {
        shell.out(&format!("islands map.txt {options} -o ids.txt"));
        assert_eq!(shell.grid("ids.txt"), ids, "{options}");
    }
}

#[test]
fn values_that_look_like_ids_get_a_warning() {
    let shell = Shell::with_map("7 7 0 3 / 0 0 0 0 / 12 0 0 5");
    assert!(shell.run("islands map.txt").err.contains("--ids"));
    for options in ["--ids", "--quiet", "--by-class"] {
        assert_eq!(shell.run(&format!("islands map.txt {options}")).err, "");
    }
}

#[test]
fn distance_has_a_farthest_cell_for_each_stretch() {
    let shell = Shell::with_map("0 1 0 nan 0 0 0 0 0 2");
    let summary = shell.json("distance map.txt -o far.txt --nearest ids.txt --max 3");
    assert_eq!(summary["farthest"], json!({"distance": 3.0, "row": 0, "col": 4}));
    assert_eq!(summary["mean"], 11.0 / 6.0);
    assert_eq!(shell.grid("far.txt"), "1 0 1 nan 3 inf 3 2 1 0");
    assert_eq!(shell.grid("ids.txt"), "1 1 1 0 1 0 2 2 2 2");
    let table = shell.columns("distance map.txt --max 3", &["distance", "col", "nearest_col"]);
    assert_eq!(table, [[3.0, 4.0, 1.0], [1.0, 0.0, 1.0], [1.0, 2.0, 1.0]]);
}

#[test]
fn the_shortest_bridge_has_both_ends() {
    let shell = Shell::with_map("1 0 0 0 / 0 0 0 0 / 0 0 0 1");
    assert_eq!(
        shell.out("bridges map.txt --metric manhattan --csv"),
        "from_id,to_id,distance,cells,from_row,from_col,to_row,to_col\n1,2,5,4,0,0,2,3\n"
    );
    assert_eq!(shell.json("bridges map.txt -o marks.txt")["total"], 13f64.sqrt());
    assert_eq!(shell.grid("marks.txt"), "0 0 0 0 / 0 1 1 0 / 0 0 0 0");
}

#[test]
fn the_forager_leaves_what_it_cannot_eat() {
    let shell = Shell::with_map("1 9 1 / 0 0 0 / 1 0 70");
    let table = shell.out("forage map.txt --csv -o left.txt");
    assert_eq!(table, "meal,time,row,col,prey,size\n1,1,0,0,1,2\n2,3,0,2,1,3\n3,7,2,0,1,3\n");
    assert_eq!(shell.grid("left.txt"), "0 0 0 / 0 0 0 / 0 0 70");
    let summary = shell.json("forage map.txt --start value:70 --size 10");
    assert_eq!([&summary["time"], &summary["eaten"], &summary["size"]], [6, 4, 10]);
}

#[test]
fn info_counts_the_values() {
    let shell = Shell::with_map("3 -1 3 / 0 3 255");
    let summary = shell.json("info map.txt --nodata 255");
    assert_eq!([&summary["min"], &summary["max"], &summary["nodata"], &summary["bands"]], [-1, 3, 255, 1]);
    assert_eq!(shell.out("info map.txt --nodata 255 --csv"), "value,cells\n-1,1\n0,1\n3,3\n");
}

#[test]
fn a_question_with_no_answer_exits_1_and_still_writes() {
    let shell = Shell::with_map("0 0 0");
    let ran = shell.run("distance map.txt --json -o far.txt -o far.csv");
    assert!(
        ran.status == 1 && ran.err.contains("no land") && ran.out.contains(r#""farthest":null"#),
        "{ran:?}"
    );
    assert_eq!((&*shell.grid("far.txt"), shell.read("far.csv").lines().count()), ("inf inf inf", 1));
    assert_eq!(shell.run("bridges map.txt --invert").status, 1);
    assert_eq!(shell.out("islands map.txt"), "No islands\n");
}

#[test]
fn a_map_may_come_from_standard_input() {
    let ran = Shell::new().pipe("3\n1 0 1\n0 0 0\n1 0 1\n", "islands -");
    assert!(ran.out.starts_with("4 islands"), "{ran:?}");
}

#[test]
fn the_command_describes_itself() {
    let shell = Shell::new();
    assert!(shell.out("--version").ends_with(&format!("({})\n", skerries::InstructionSet::in_use())));
    assert!(shell.out("completions bash").contains("--nodata-is-water"));
    for command in
        ["info", "islands", "bridges", "distance", "travel", "forage", "solve", "check", "completions"]
    {
        assert!(
            shell.out(&format!("{command} --help")).contains(&format!("skerries {command} ")),
            "{command}"
        );
        assert!(shell.out(&format!("{command} --help")).contains("Examples:"), "{command}");
    }
}
