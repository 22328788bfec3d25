//! `check` catches each wrong program of `tests/programs` with its default settings, and names its mistake.

use skerries_puzzles::messages::mistakes::*;
use skerries_puzzles::{Language, Message};

use crate::check::check;

fn names(problem: &str, mistakes: &[(&str, Message)]) {
    let program = problem.trim_end_matches("-3d").replace('-', "_");
    for (mistake, message) in mistakes {
        let report = check(problem, &format!("{program} {mistake}"), 1);
        assert!(report.contains(message.text(Language::English)), "{mistake}: {report}");
    }
}

#[test]
fn a_program_that_is_slow_to_start_has_its_mistake_named_too() {
    let report = check("tomatoes", "unruly dawdle tomatoes in-turn", 1);
    assert!(report.contains(STARTS_IN_TURN.text(Language::English)), "{report}");
}

#[test]
fn bridge() {
    names(
        "bridge",
        &[
            ("first-meeting", FIRST_MEETING),
            ("first-island", FIRST_ISLAND),
            ("eight-connected", CORNERS_JOIN),
            ("one-too-many", LAND_COUNTED),
            ("recursive", DEEP_RECURSION),
            ("late-marking", LATE_MARKING),
        ],
    );
}

#[test]
fn safe_distance() {
    names(
        "safe-distance",
        &[
            ("manhattan", NO_CORNERS),
            ("swapped", SWAPPED),
            ("first-shark", ONE_START),
            ("one-too-many", ONE_TOO_MANY),
        ],
    );
}

#[test]
fn shark() {
    names(
        "shark",
        &[
            ("search-order", SEARCH_ORDER),
            ("left-first", LEFT_BEFORE_TOP),
            ("nine-is-a-wall", NINE_STAYS),
            ("nine-is-a-fish", NINE_STAYS),
            ("equal-blocks", EQUAL_BLOCKS),
            ("no-reset", MEALS_NOT_RESET),
            ("small-infinity", TOO_SMALL),
            ("signed-byte", TOO_SMALL),
        ],
    );
}

#[test]
fn cabbages() {
    names(
        "cabbages",
        &[
            ("no-reset", COUNT_NOT_RESET),
            ("stale-field", NOT_RESET),
            ("eight-connected", CORNERS_JOIN),
            ("swapped", SWAPPED),
            ("recursive", DEEP_RECURSION),
        ],
    );
}

#[test]
fn maze() {
    names(
        "maze",
        &[
            ("steps", STEPS_NOT_CELLS),
            ("depth-first", DEPTH_FIRST),
            ("right-and-down", RIGHT_AND_DOWN),
            ("counts-visits", COUNTS_VISITS),
            ("byte", TOO_SMALL),
            ("split", UNSPACED),
            ("every-way", EVERY_WAY),
            ("late-marking", LATE_MARKING),
        ],
    );
}

#[test]
fn estates() {
    names(
        "estates",
        &[
            ("unsorted", UNSORTED),
            ("as-text", SORTED_AS_TEXT),
            ("set", EQUAL_SIZES_LOST),
            ("eight-connected", CORNERS_JOIN),
            ("first-house", FIRST_HOUSE),
            ("late-marking", COUNTED_TWICE),
        ],
    );
}

#[test]
fn archipelago() {
    names(
        "archipelago",
        &[
            ("four-connected", NO_CORNERS),
            ("missing-direction", MISSING_DIRECTION),
            ("swapped", SWAPPED),
            ("last-line", LAST_LINE_ANSWERED),
            ("wraps", WRAPS),
            ("recursive", DEEP_RECURSION),
        ],
    );
}

#[test]
fn tomatoes() {
    let shared = [
        ("one-start", ONE_START),
        ("in-turn", STARTS_IN_TURN),
        ("one-too-many", ONE_TOO_MANY),
        ("no-minus-one", UNRIPE_OVERLOOKED),
        ("empty-is-unripe", EMPTY_IS_UNRIPE),
    ];
    names("tomatoes", &shared);
    names("tomatoes", &[("scan-each-day", SCAN_EACH_DAY)]);
    names("tomatoes-3d", &shared);
    names("tomatoes-3d", &[("flat", FLAT), ("late-marking", LATE_MARKING)]);
}

#[test]
fn slips_in_reading_and_printing() {
    let right =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/archipelago.py"))
            .unwrap();
    let printing =
        |how: &str| format!("import builtins\nprint = lambda answer: builtins.print({how})\n{right}");
    for (problem, source, message) in [
        ("4963", printing("answer, end=''"), LAYOUT),
        ("4963", format!("print('W H:')\n{right}"), EXTRA_OUTPUT),
        ("4963", format!("{right}\nraise SystemExit(1)"), EXIT_STATUS),
        ("2178", "input()\nlist(map(int, __import__('sys').stdin.readline()))".into(), KEPT_LINE_END),
        ("2178", "[input()][1]".into(), OFF_THE_MAP),
    ] {
        let shell = crate::shell::Shell::new();
        shell.write("mine.py", source);
        let report = shell.run(&format!("check {problem} mine.py")).out;
        assert!(report.contains(message.text(Language::English)), "{report}");
    }
}
