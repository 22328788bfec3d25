//! What the judge's problems need of the command: their arguments, and trying a student's program.

mod build;
mod memory;
mod process_group;
mod program;
mod report;
mod trial;

use std::io::ErrorKind::NotFound;
use std::path::Path;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use skerries::{Error, ErrorKind, Result};
use skerries_io::internal::File;
use skerries_puzzles::messages::input::{CHECK_PATH, NO_FILE};
use skerries_puzzles::{About, Case, Language, PROBLEMS, Problem, named};

pub use build::{Build, abandon_build};
pub use process_group::stop_for_good;
pub use program::Program;
pub use report::Report;
pub use trial::{Attempt, Trial};

// What `solve` and `check` both take. A doc comment here would become their help.
#[derive(Clone, Copy, clap::Args)]
pub struct Subject {
    #[arg(value_parser = problem_parser())]
    pub problem: &'static dyn Problem,
    /// The language of explanations, verdicts and errors in the input
    #[arg(long, default_value = "en", value_parser = PossibleValuesParser::new(["en", "ko"]).try_map(|code| code.parse::<Language>()))]
    pub lang: Language,
}

/// An input that the user gave.
pub struct Submitted {
    pub name: String,
    pub text: String,
    pub cases: Vec<Case>,
}

impl Subject {
    /// A file, or else standard input.
    pub fn read(self, path: Option<&Path>) -> Result<Submitted> {
        let (name, text) = read_text(path, self.lang)?;
        let cases = self.problem.parse(&text, self.lang).map_err(|error| error.within(&name))?;
        Ok(Submitted { name, text, cases })
    }
}

/// A name and a text. Of the system's errors, the one that students meet is in their language.
fn read_text(path: Option<&Path>, lang: Language) -> Result<(String, String)> {
    let file = path.map_or_else(File::stdin, File::at);
    file.and_then(|file| Ok((file.name().into(), file.text()?))).map_err(|error| match error.kind() {
        kind @ ErrorKind::Io(NotFound) => {
            Error::new(kind, NO_FILE.text(lang)).cure(CHECK_PATH.text(lang)).within(error.place().concat())
        }
        _ => error,
    })
}

/// Takes a problem's number or its name.
fn problem_parser() -> impl TypedValueParser<Value = &'static dyn Problem> {
    let value = |problem: &&dyn Problem| {
        let About { number, name, summary, .. } = problem.about();
        PossibleValue::new(number).alias(name).help(format!("Or {name}: {}", summary.text(Language::English)))
    };
    PossibleValuesParser::new(PROBLEMS.iter().map(value))
        .map(|word| named(&word).expect("it is a possible value"))
}
