//! One file a command. A question's options are the jobs' own; its file has its help.

mod bridges;
mod check;
mod circuit;
mod completions;
mod distance;
mod forage;
mod importance;
mod info;
mod islands;
mod job;
mod solve;
mod travel;

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand, value_parser};
use skerries::{Error, Result};
use skerries_jobs::Request;

use self::job::Job;
use crate::Outcome;

const FACES: [Face; 8] = [
    info::FACE,
    islands::FACE,
    bridges::FACE,
    distance::FACE,
    travel::FACE,
    importance::FACE,
    circuit::FACE,
    forage::FACE,
];

/// What the command adds to a question.
struct Face {
    name: &'static str,
    details: &'static str,
    examples: &'static str,
    /// The flag, the value and the help of each output that only this question has.
    outputs: &'static [(&'static str, &'static str, &'static str)],
}

/// The commands that are no question about a map.
#[derive(Subcommand)]
enum Other {
    Solve(solve::Solve),
    Check(check::Check),
    Completions(completions::Completions),
}

/// The groups of options that the help shows last, so that a newcomer meets the common ones first.
const RARE_GROUPS: [&str; 6] =
    ["More in the table", "Slopes", "Cleaning", "Pictures", "Reading the map", "Layers and other grids"];

fn to_the_end(question: Command, heading: &str) -> Command {
    let group = question.get_arguments().filter(|arg| arg.get_help_heading() == Some(heading));
    let ids = Vec::from_iter(group.map(|arg| arg.get_id().clone()));
    ids.iter().fold(question, |question, id| question.mut_arg(id, std::convert::identity))
}

/// The whole command line.
pub fn command() -> Command {
    let questions = Request::command(|question| {
        let Some(face) = FACES.iter().find(|face| face.name == question.get_name()) else { return question };
        let about = question.get_about().cloned().unwrap_or_default();
        let outputs = face.outputs.iter().map(|&(flag, value, help)| {
            Arg::new(flag).long(flag).value_name(value).help(help).value_parser(value_parser!(PathBuf))
        });
        let question = Job::augment_args(question).args(outputs.map(|output| output.help_heading("Output")));
        RARE_GROUPS
            .iter()
            .fold(question, |question, heading| to_the_end(question, heading))
            .long_about(format!("{about}\n\n{}", face.details))
            .about(about)
            .after_help(format!("Examples:{}", face.examples))
    });
    Other::augment_subcommands(questions)
        .about("Exact, fast answers about a grid: its islands, the bridges between them, and distances")
        .long_about(None)
        .bin_name("skerries")
        .version(crate::version())
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// Runs what [`command`] has parsed.
pub fn run(matches: &ArgMatches) -> Result<Outcome> {
    let usage = |error: clap::Error| Error::input(error.to_string());
    let own = |face: &'static Face| Some((face, matches.subcommand_matches(face.name)?));
    if let Some((face, own)) = FACES.iter().find_map(own) {
        let outputs = face
            .outputs
            .iter()
            .filter_map(|&(flag, ..)| Some((flag, own.get_one::<PathBuf>(flag)?.as_path())));
        return Job::from_arg_matches(own).map_err(usage)?.run(
            face,
            Request::from_matches(matches).map_err(usage)?,
            &Vec::from_iter(outputs),
        );
    }
    match Other::from_arg_matches(matches).map_err(usage)? {
        Other::Solve(command) => command.run(),
        Other::Check(command) => command.run(),
        Other::Completions(command) => command.run(),
    }
}
