//! `skerries solve`

use std::path::{Path, PathBuf};

use skerries::Result;

use crate::puzzles::Problem;
use crate::{Outcome, console};

/// Answer a problem of the Baekjoon Online Judge, in the judge's format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  skerries solve 2146 input.txt
  skerries solve shark < input.txt")]
pub struct Solve {
    problem: Problem,
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let (name, text) =
            skerries_io::read_text(self.file.as_deref().filter(|&path| path != Path::new("-")))?;
        let cases = self.problem.parse(&text).map_err(|error| error.within(&name))?;
        let mut answers = Vec::new();
        for case in &cases {
            match self.problem.solve(case)? {
                Some(answer) => answers.push(answer),
                None => return Ok(Outcome::Unanswered(format!("{name}: {}", self.problem.why_unanswered()))),
            }
        }
        console::print_with(|out| answers.iter().try_for_each(|answer| writeln!(out, "{answer}")))?;
        Ok(Outcome::Answered)
    }
}
