//! Pictures, animations and `--show`. The Python tests look at the pixels.

use crate::shell::Shell;

const MAP: &str = "1 0 0 1 / 1 0 0 0 / 7 0 0 0";

/// What `--show` draws, without the summary.
fn shown(shell: &Shell, line: &str) -> String {
    let mut command = shell.command(&format!("{line} --show"));
    let out = command.env("COLUMNS", "40").env_remove("CLICOLOR_FORCE").output().unwrap().stdout;
    String::from_utf8(out).unwrap().split("\n\n").next().unwrap().replace('\n', " / ")
}

#[test]
fn a_terminal_drawing_is_readable_without_colour() {
    let shell = Shell::with_map(MAP);
    assert_eq!(
        shown(&shell, "bridges map.txt --nodata 7"),
        "1 * * 2 / 1 . . . / ? . . . / . water   * cells crossed   ? nodata / Numbers: Island ids"
    );
    assert_eq!(
        shown(&shell, "distance map.txt --metric manhattan --max 1"),
        "# X 1 # / # 1 - 1 / # 1 - - / # land   - out of reach   X farthest cell / Numbers: Distance (cells)"
    );
    assert!(shown(&shell, "travel map.txt --from 2,1 --to 2,3 --moves 4").contains("# 1 2 3 / # S * E / "));
}

#[test]
fn the_forager_goes_round_what_it_cannot_pass() {
    let shell = Shell::with_map("9 5 1 / 0 5 0 / 0 2 0");
    assert!(shown(&shell, "forage map.txt").starts_with("S 5 o / * 5 * / * * * / "));
}

#[test]
fn a_wide_map_shrinks_to_fit_the_terminal() {
    let shell = Shell::with_map(&format!("{}1", "0 ".repeat(199)));
    let drawing = shown(&shell, "islands map.txt");
    assert!(drawing.starts_with(&format!("{}a / ", ". ".repeat(19))), "{drawing}");
    assert!(drawing.contains("up to 1 x 10 cells"), "{drawing}");
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_nothing() {
    let shell = Shell::with_map(MAP);
    for command in ["info", "islands", "bridges"] {
        shell.run(&format!("{command} map.txt -o a.tif -o a.gif")).refused(&["a.gif", ".png"]);
    }
    shell.run("islands map.txt -o a.png --picture-size 9000 --max-memory 100MB").refused(&["the picture"]);
    assert!(shell.run("islands map.txt -o a.png --picture-size 0").err.contains("from 16 to 16000"));
    assert_eq!(shell.files(), ["map.txt"]);
}

#[test]
fn a_picture_does_not_depend_on_threads_or_on_other_outputs() {
    let shell = Shell::new();
    for command in ["distance", "bridges --network"] {
        let line = format!("{command} $EXAMPLES/korea.tif --picture-size 300");
        shell.out(&format!("{line} -o one.png --threads 1"));
        shell.out(&format!("{line} -o many.png --threads 5 -o many.tif --show"));
        let [one, many] = ["one.png", "many.png"].map(|name| std::fs::read(shell.path(name)).unwrap());
        assert!(one == many, "{command}");
    }
}
