//! Imports run one way: each module of the library knows only those before it in [`ORDER`].

use std::fs;
use std::path::{Path, PathBuf};

#[rustfmt::skip]
const ORDER: [&str; 19] = [
    "cell", "error", "shape", "engine", "union_find", "grid", "map",
    "islands", "distance", "bridges", "travel", "importance", "circuit", "forage", "volume", "clean", "regions", "chunks", "internal",
];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The text of a file, without comments. A macro's `$crate` is its caller's business.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap().replace("$crate", "");
    text.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The name that follows each `root` in `code`, or every name of a list that does.
fn names_after<'a>(root: &'a str, code: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(root).skip(1).flat_map(|path| match path.starts_with('{') {
        true => words(path.split(';').next().unwrap()).take(usize::MAX),
        false => words(path).take(1),
    })
}

#[test]
fn each_module_knows_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&source.join("lib.rs"));
    let place = |module: &str| ORDER.iter().position(|&known| known == module);
    let home = |name: &str| {
        let mut exports = root.split("pub use ").skip(1).map(|export| export.split(';').next().unwrap());
        let export = exports.find(|export| words(export).any(|word| word == name));
        let of_macro = matches!(name, "with_numbers" | "with_type").then_some("grid");
        place(name).or_else(|| place(of_macro.or_else(|| words(export?).next())?))
    };

    let mut faults = Vec::new();
    for file in files(source.clone()).into_iter().filter(|file| *file != source.join("lib.rs")) {
        let within = file.strip_prefix(&source).unwrap().with_extension("");
        let path: Vec<_> =
            within.iter().map(|name| name.to_str().unwrap()).filter(|&name| name != "mod").collect();
        let own = place(path[0]).unwrap_or_else(|| panic!("give {} its place in ORDER", path[0]));
        let (code, upwards) = (code(&file), "super::".repeat(path.len()));
        let outside_tests = code.split("#[cfg(test)]").next().unwrap();
        let names = names_after("crate::", &code).chain(names_after(&upwards, outside_tests));
        faults.extend(
            names
                .filter(|name| home(name) > Some(own))
                .map(|name| format!("{} uses {name}", within.display())),
        );
    }
    assert_eq!(faults, [""; 0]);
}
