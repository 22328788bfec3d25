//! The values of options, a line for each, asked of a small map. The first byte picks the question.

#![no_main]

use skerries_jobs::{Input, Inputs, Request, ask, summary};

const QUESTIONS: [&str; 5] = ["islands", "bridges", "distance", "travel", "importance"];
/// Those that take no file, which could lead the fuzzer out of its folder.
const OPTIONS: &str = "land nodata crs bounds crop resolution metric cell_size wrap buffer split min_area largest \
    max within moves clearance dispersal probability min_probability connectivity snap start to";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, text)) = bytes.split_first() else { return };
    let text = String::from_utf8_lossy(text);
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    // A place may be a file too.
    let pairs =
        pairs.filter(|(name, value)| OPTIONS.split(' ').any(|own| own == *name) && !value.contains('/'));
    let options = Vec::from_iter(pairs.map(|(name, value)| (name, vec![value])));
    skerries_fuzz::attempt(|| {
        let request = Request::from_options(QUESTIONS[usize::from(kind) % QUESTIONS.len()], &options)?;
        let bytes = b"1 0 0 0 2\n1 0 0 0 0\n0 0 3 0 0\n0 0 0 0 0".to_vec();
        let map = Input::Bytes { name: "map.txt".into(), bytes, companions: Vec::new() };
        summary(&*ask(&request, Inputs::of(map))?).map(drop)
    });
});
