//! The input of the judge's problems. The first byte picks the problem.

#![no_main]

use clap::ValueEnum;
use skerries_cli::puzzles;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&kind, text)) = bytes.split_first() else { return };
    let problems = puzzles::Problem::value_variants();
    let problem = problems[usize::from(kind) % problems.len()];
    skerries_fuzz::attempt(|| {
        let cases = problem.parse(&String::from_utf8_lossy(text))?;
        cases.iter().try_for_each(|case| problem.solve(case).map(drop))
    });
});
