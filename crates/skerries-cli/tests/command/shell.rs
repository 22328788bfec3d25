//! A folder to run the command in, with spaces and Hangul in its name.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Shell(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::with_prefix("내 지도 ").unwrap())
    }

    /// A folder with `map.txt`, whose rows are given with ` / ` between them.
    pub fn with_map(rows: &str) -> Self {
        let shell = Self::new();
        shell.write("map.txt", rows.replace(" / ", "\n") + "\n");
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A text raster, in the form that `with_map` takes.
    pub fn grid(&self, name: &str) -> String {
        self.read(name).trim_end().replace('\n', " / ")
    }

    pub fn files(&self) -> Vec<String> {
        let names = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The command with the words of `line`, in which `$DATA` stands for the folder of test data
    /// and `$EXAMPLES` for that of the example maps.
    pub fn command(&self, line: &str) -> Command {
        let data = || std::env::var("SKERRIES_TEST_DATA").expect("SKERRIES_TEST_DATA names the test data");
        let (program, emulator) =
            (env!("CARGO_BIN_EXE_skerries"), std::env::var("SKERRIES_TEST_RUNNER").ok());
        let mut command = Command::new(emulator.as_deref().unwrap_or(program));
        command.args(emulator.map(|_| program));
        let words = line.split_whitespace().map(|word| match word.strip_prefix("$DATA") {
            Some(rest) => data() + rest,
            None => word.replace("$EXAMPLES", concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples")),
        });
        command.args(words).current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }

    pub fn pipe(&self, input: &str, line: &str) -> Ran {
        let mut command = self.command(line);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The command may end before it reads.
        child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn out(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {ran:?}");
        ran.out
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.out(&format!("{line} --json"))).unwrap()
    }

    /// Some columns of the table, a row at a time.
    #[track_caller]
    pub fn columns(&self, line: &str, names: &[&str]) -> Vec<Vec<f64>> {
        let table = self.out(&format!("{line} --csv"));
        let mut rows = table.lines().map(|row| row.split(',').collect::<Vec<_>>());
        let header = rows.next().unwrap();
        let places: Vec<_> =
            names.iter().map(|name| header.iter().position(|own| own == name).expect(name)).collect();
        rows.map(|row| places.iter().map(|&place| row[place].parse().unwrap()).collect()).collect()
    }
}

impl Ran {
    /// Asserts exit status 2 and one line on standard error that has each of `parts`.
    #[track_caller]
    pub fn refused(&self, parts: &[&str]) {
        assert_eq!((self.status, &*self.out, self.err.lines().count()), (2, "", 1), "{self:?}");
        parts.iter().for_each(|part| assert!(self.err.contains(part), "{part:?} is not in {:?}", self.err));
    }
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() <= within,
        "{found} is not within {within} of {expected}"
    );
}
