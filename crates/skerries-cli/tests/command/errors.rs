//! Bad input gets one line that names the file, the place and the cure.

use crate::shell::Shell;

#[test]
fn a_bad_map_is_refused_with_its_line_and_column() {
    for (rows, command, parts) in [
        ("1 0 1 / 0 1", "islands", ["map.txt", "line 2, column 3"]),
        ("1 0 1 / 0 sea 1", "distance", ["line 2, column 2", "sea"]),
        ("", "bridges", ["map.txt", "empty"]),
        ("1 0 1", "forage", ["map.txt", "no cell holds 9"]),
        ("9 0 1 / 0 0 9", "forage", ["line 2, column 3", "second 9"]),
        ("9 0 1.5", "forage", ["line 1, column 3", "1.5"]),
        ("1 0 -2", "islands --ids", ["line 1, column 3", "--nodata"]),
    ] {
        Shell::with_map(rows).run(&format!("{command} map.txt")).refused(&parts);
    }
    Shell::new().run("islands lost.tif").refused(&["lost.tif", "no such file"]);
}

#[test]
fn options_that_do_not_suit_the_map_are_refused() {
    let shell = Shell::with_map("1 0 9");
    shell.run("islands map.txt --min-area 1ha").refused(&["not metres", "--min-area"]);
    shell.run("distance map.txt --cell-size 30 --max 1km").refused(&["map units", "--max"]);
    shell.run("islands map.txt --ids --by-class").refused(&["--ids", "--by-class"]);
    shell.run("islands map.txt --band 2").refused(&["no band 2"]);
    shell.run("forage map.txt --start 0,-1").refused(&["(0, -1) is off the map"]);
    shell.run("forage map.txt --start xy:1,1").refused(&["no coordinates"]);
    shell.run("islands map.txt --max-memory 1").refused(&["needs", "--max-memory"]);
}

#[test]
fn malformed_options_are_bad_usage() {
    let shell = Shell::with_map("1 0 1");
    for options in [
        "--connectivity 6",
        "--land 3..1",
        "--max -1",
        "--max nan",
        "--cell-size 0",
        "--threads 0",
        "--json --csv",
    ] {
        let ran = shell.run(&format!("distance map.txt {options}"));
        assert!(ran.status == 2 && ran.err.contains(options.split(' ').next().unwrap()), "{ran:?}");
    }
}

#[test]
fn the_help_has_a_line_for_each_command_and_the_common_options_first() {
    let shell = Shell::new();
    let help = shell.out("-h");
    assert!(help.contains("Which islands are there?\n") && help.lines().count() < 25, "{help}");
    for command in ["islands", "distance", "travel"] {
        let help = shell.out(&format!("{command} -h"));
        let places =
            ["--land <", "--output <", "--measure <", "--burn <"].map(|flag| help.find(flag).unwrap());
        assert!(places.is_sorted(), "{help}");
    }
}
