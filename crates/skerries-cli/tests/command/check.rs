//! `check`, on the programs in `tests/programs`.

use std::process::{Command, Output};
use std::sync::LazyLock;

use crate::shell::Shell;

const TEMPORARY_FOLDER: &str = if cfg!(windows) { "TMP" } else { "TMPDIR" };

/// The interpreter itself, since a launcher in front of it can take longer than a run.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let name = if cfg!(windows) { "python" } else { "python3" };
    let found = Command::new(name).args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8(found.expect("the tests need Python").stdout).unwrap().trim().into()
});

/// `program` is a script's name, and perhaps its argument.
fn command(shell: &Shell, options: &str, program: &str) -> Command {
    let mut words = program.split(' ');
    let script = format!("{}/tests/programs/{}.py", env!("CARGO_MANIFEST_DIR"), words.next().unwrap());
    let mut command = shell.command(&format!("check {options} --"));
    command.env(TEMPORARY_FOLDER, shell.path("")).args([&*PYTHON, "-IS", &script]).args(words);
    command
}

#[track_caller]
pub fn check(options: &str, program: &str, status: i32) -> String {
    let Output { status: found, stdout, stderr } = command(&Shell::new(), options, program).output().unwrap();
    let report = String::from_utf8(stdout).unwrap();
    assert_eq!((found.code(), &*stderr), (Some(status), &b""[..]), "{program}: {report}");
    assert!(report.lines().count() <= 40, "{report}");
    report
}

/// Asserts that the report holds a wrong answer to an input of at most `side`, and explains it.
#[track_caller]
fn catches(problem: &str, program: &str, side: usize) -> String {
    let report = check(problem, program, 1);
    let input = report.split("\n\n").nth(1).unwrap().split_once('\n').unwrap().1;
    let size = input.lines().nth(usize::from(problem == "1012")).unwrap();
    assert!(size.split(' ').take(2).all(|found| found.parse::<usize>().unwrap() <= side), "{report}");
    let solved = Shell::new().pipe(input, &format!("solve {problem} --explain")).out;
    let (answer, why) = solved.split_once("\n\n").unwrap();
    let is_explained = report.ends_with(why) || report.lines().count() + why.lines().count() >= 40;
    assert!(report.starts_with("Wrong answer") && is_explained, "{report}");
    assert!(problem == "1012" || report.contains(&format!("Expected: {answer}\nPrinted:  ")), "{report}");
    input.into()
}

#[test]
fn right_programs_pass() {
    for problem in skerries_puzzles::PROBLEMS.iter().map(|problem| problem.about().name) {
        let program = problem.trim_end_matches("-3d").replace('-', "_");
        assert_eq!(
            check(&format!("{problem} --time-limit 100"), &program, 0),
            "Right on 100 inputs (seed 1).\n"
        );
    }
}

#[test]
fn the_usual_mistakes_are_caught_on_small_inputs() {
    catches("2146", "bridge first-meeting", 6);
    catches("2146", "bridge first-island", 6);
    catches("2146", "bridge eight-connected", 6);
    catches("16236", "shark search-order", 6);
    catches("16236", "shark nine-is-a-wall", 6);
    catches("17086", "safe_distance manhattan", 6);
    catches("17086", "safe_distance swapped", 6);
    assert_eq!(catches("1012", "cabbages no-reset", 1), "2\n1 1 1\n0 0\n1 1 1\n0 0");
}

/// Size 10 takes 44 meals, which no 6 x 6 sea holds.
#[test]
fn a_shark_that_eats_its_own_nine_is_caught() {
    catches("16236", "shark nine-is-a-fish", 7);
}

#[test]
fn crashes_hangs_and_floods_are_reported() {
    for (options, habit, verdict, detail) in [
        ("--cases 1", "silent", "Wrong answer", "Printed:  nothing"),
        ("", "crash", "Crash", "  IndexError: off the map"),
        ("", "flood", "Too much output", "yyy..."),
        ("--memory-limit 100MB --time-limit 50", "hoard", "Too much memory", "more than 100 MB"),
        ("--memory-limit 100MB --time-limit 50", "hoard-in-a-child", "Too much memory", "more than 100 MB"),
        ("--time-limit 0.2", "hang", "Time-out", "stopped after 0.2 s"),
        ("--time-limit 0.2", "flood-errors", "Time-out", "stopped after 0.2 s"),
    ] {
        let report = check(&format!("2146 {options}"), &format!("unruly {habit}"), 1);
        assert!(report.starts_with(verdict) && report.contains(detail) && report.len() < 3000, "{report}");
    }
}

#[test]
#[cfg(unix)]
fn no_child_outlives_a_run_or_a_signal() {
    use std::io::Read;
    use std::os::unix::process::{CommandExt, ExitStatusExt};

    for signal in [None, Some(libc::SIGINT), Some(libc::SIGTERM)] {
        let shell = Shell::new();
        assert!(Command::new("mkfifo").arg(shell.path("alive")).status().unwrap().success());
        let program = if signal.is_some() { "unruly children-hang" } else { "unruly children" };
        let mut check = command(&shell, "2146 --time-limit 50", program);
        // SAFETY: `signal` may be called after a fork. Whoever runs the tests may be ignoring Ctrl-C.
        #[allow(unsafe_code)]
        unsafe {
            check.pre_exec(|| Ok(_ = libc::signal(libc::SIGINT, libc::SIG_DFL)))
        };
        let check = check.stdout(std::process::Stdio::piped()).spawn().unwrap();
        let mut alive = std::fs::File::open(shell.path("alive")).unwrap();
        alive.read_exact(&mut [0]).unwrap();
        if let Some(signal) = signal {
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", check.id())]).status().unwrap();
        }
        let Output { status, stdout, .. } = check.wait_with_output().unwrap();
        let expected = if signal.is_some() { (None, signal, true) } else { (Some(1), None, false) };
        assert_eq!((status.code(), status.signal(), stdout.is_empty()), expected);
        assert!(!std::io::read_to_string(alive).unwrap().contains("survived"));
    }
}

#[test]
#[cfg(windows)]
fn no_child_outlives_a_run_or_ctrl_c() {
    use std::os::windows::process::CommandExt;
    use std::time::Duration;

    const CREATE_NEW_CONSOLE: u32 = 0x10;
    for (habit, status) in [("leave-a-child", 1), ("press-ctrl-c", 130)] {
        let shell = Shell::new();
        let mut check = command(&shell, "2146 --cases 1 --time-limit 50", &format!("unruly {habit}"));
        assert_eq!(check.creation_flags(CREATE_NEW_CONSOLE).output().unwrap().status.code(), Some(status));
        // Windows removes no file that is open, and takes a moment to end a process.
        let is_free = |_| {
            std::thread::sleep(Duration::from_millis(100));
            std::fs::remove_file(shell.path("alive")).is_ok()
        };
        assert!((0..200).any(is_free), "{habit}");
    }
}

#[test]
fn a_program_that_cannot_start_is_an_error() {
    let shell = Shell::new();
    shell.run("check 2146 -- ./lost").refused(&["./lost", "cannot start"]);
    shell.run("check 2146 --print=101").refused(&["--cases"]);
    for line in [
        "check 2146",
        "check 2146 a.py -- x",
        "check 2146 --memory-limit 256 -- x",
        "check 2146 --cases 0 -- x",
        "check 2146 --time-limit 0 --print",
    ] {
        assert_eq!(shell.run(line).status, 2, "{line}");
    }
}

#[test]
fn a_seed_keeps_its_inputs() {
    let shell = Shell::new();
    assert_eq!(shell.out("check shark --seed 7 --print=10"), "3\n1 0 0\n0 3 9\n0 1 0\n");
    assert_ne!(shell.out("check 2146 --print=80"), shell.out("check 2146 --print=80 --seed 2"));
    for (problem, size) in [("2146", "100\n"), ("17086", "50 50\n"), ("16236", "20\n")] {
        assert!(shell.out(&format!("check {problem} --print --cases 3")).starts_with(size));
    }
}

fn source(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/programs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Runs the command with a temporary folder of its own, and asserts that it leaves nothing there or here.
fn tidily(shell: &Shell, line: &str, path: Option<&str>) -> (Option<i32>, String) {
    let (before, temporary) = (shell.files(), Shell::new());
    let mut command = shell.command(line);
    let output = command
        .env(TEMPORARY_FOLDER, temporary.path(""))
        .envs(path.map(|path| ("PATH", path)))
        .output()
        .unwrap();
    assert_eq!((shell.files(), temporary.files()), (before, vec![]), "{line}");
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn source_files_are_compiled_elsewhere_or_their_tool_is_named() {
    let python = if cfg!(windows) { "python" } else { "python3" };
    let tools = [("Main.java", "javac"), ("estates.py", python), ("estates.c", "gcc")];
    for (name, tool) in
        tools.into_iter().chain([("estates.cpp", "g++"), ("estates.rs", "rustc"), ("estates.js", "node")])
    {
        let (shell, file) = (Shell::new(), format!("2667번.{}", name.split_once('.').unwrap().1));
        let line = format!("check 2667 {file} --cases 3 --time-limit 100");
        shell.write(&file, format!("\u{feff}{}", source(name).replace('\n', "\r\n")));
        let (status, said) = tidily(&shell, &line, Some(""));
        assert!(status == Some(2) && said.contains(&format!("{file}: this needs {tool}")), "{said}");
        if Command::new(tool).arg("--version").output().is_ok() {
            assert_eq!(
                tidily(&shell, &line, None),
                (Some(0), "Right on 3 inputs (seed 1).\n".into()),
                "{name}"
            );
            shell.write(&file, source(name) + "\n) oops");
            let (status, said) = tidily(&shell, &line, None);
            assert!(
                status == Some(2)
                    && said.contains("does not compile")
                    && said.contains("oops")
                    && said.matches(&file).count() > 1,
                "{said}"
            );
        }
    }
    Shell::new().run("check 2667 a.out").refused(&[".java", "after --"]);
}

#[test]
fn an_input_of_the_users_is_tried_shrunk_and_saved() {
    let shell = Shell::with_map("3 4 / 1 0 0 0 / 0 0 0 0 / 0 0 0 0");
    let run = |options: &str, program| {
        command(&shell, &format!("17086 --input map.txt {options}"), program).output().unwrap()
    };
    assert_eq!(run("--save a.txt", "safe_distance").stdout, b"Right on map.txt.\n");
    assert_eq!(shell.files(), ["map.txt"]);
    assert!(
        run("--save a.txt", "safe_distance manhattan")
            .stdout
            .starts_with(b"Wrong answer on map.txt (3 rows x 4 columns).")
    );
    assert_eq!(shell.grid("a.txt"), "2 2 / 1 0 / 0 0");
    shell.write("mine.py", "print(0)");
    for kept in ["map.txt", "mine.py"] {
        shell
            .run(&format!("check 17086 mine.py --input map.txt --save {kept}"))
            .refused(&[kept, "never replaced"]);
    }
    shell.pipe("2\n1 1\n0 0", "check 2146 mine.py --input -").refused(&["two islands"]);
    assert!(shell.pipe("1 2\n1 1", "check 17086 mine.py --input -").err.contains("the judge would not give"));
}

#[test]
fn a_large_input_goes_to_a_file() {
    let shell = Shell::new();
    let report =
        String::from_utf8(command(&shell, "2146", "bridge recursive").output().unwrap().stdout).unwrap();
    let [file] = &shell.files()[..] else { panic!("{report}") };
    assert!(
        report.contains(file) && report.lines().count() < 25 && shell.read(file).starts_with("100\n"),
        "{report}"
    );
}

#[test]
fn verdicts_and_mistakes_are_in_korean() {
    let report = check("shark --lang ko", "shark left-first", 1);
    assert!(
        report.starts_with("틀렸습니다") && report.contains("번째 물고기에서 처음 어긋납니다"),
        "{report}"
    );
    assert!(!report.contains(|letter: char| letter.is_ascii_lowercase() && letter != 'x'), "{report}");
}
