//! One file a command: its own arguments, and its summary for people.

mod bridges;
mod check;
mod completions;
mod distance;
mod forage;
mod info;
mod islands;
mod job;
mod solve;
mod travel;

use skerries::Result;

use crate::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Info(info::Info),
    Islands(islands::Islands),
    Bridges(bridges::Bridges),
    Distance(distance::Distance),
    Travel(travel::Travel),
    Forage(forage::Forage),
    Solve(solve::Solve),
    Check(check::Check),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Outcome> {
        match self {
            Self::Info(command) => command.run(),
            Self::Islands(command) => command.run(),
            Self::Bridges(command) => command.run(),
            Self::Distance(command) => command.run(),
            Self::Travel(command) => command.run(),
            Self::Forage(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
