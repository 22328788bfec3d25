//! One file a question: its options, and its [`Answer`]. Several can give that [`at`] some points,
//! by [`zones`], or for [`each_plane`] of a stack.

mod at;
pub(crate) mod bridges;
#[cfg(feature = "circuit")]
pub(crate) mod circuit;
pub(crate) mod distance;
mod each_plane;
pub(crate) mod forage;
pub(crate) mod importance;
pub(crate) mod info;
pub(crate) mod islands;
pub(crate) mod travel;
mod zones;

use skerries::Result;

use crate::{Answer, Inputs, Request};

/// A question, with its options.
#[derive(Clone, Debug, clap::Subcommand)]
pub enum Question {
    /// What is in this file?
    Info(info::Options),
    /// Which islands are there?
    Islands(islands::Options),
    /// Where are the shortest crossings?
    Bridges(bridges::Options),
    /// How far is land from each cell, and which cell is farthest?
    Distance(distance::Options),
    /// How far, or how costly, round obstacles?
    Travel(Box<travel::Options>),
    /// Which islands matter most for connectivity?
    Importance(importance::Options),
    /// How does current flow between the islands?
    #[cfg(feature = "circuit")]
    Circuit(circuit::Options),
    /// How long does the growing forager feed?
    Forage(forage::Options),
}

/// Reads the inputs, and gives an answer of which nothing is computed yet. Call it, and use the
/// answer, within the request's [`engine`](Request::engine).
pub fn ask(request: &Request, mut inputs: Inputs) -> Result<Box<dyn Answer>> {
    let has_nearest = request.extras.iter().any(|name| name == "nearest");
    let (answer, file) = match &request.question {
        Question::Info(options) => (info::ask(options, &mut inputs)?, &options.file),
        Question::Islands(options) => (islands::ask(options, &mut inputs)?, &options.map.file),
        Question::Bridges(options) => (
            bridges::ask(options, &mut inputs, request.extras.iter().any(|name| name == "corridors"))?,
            &options.map.file,
        ),
        Question::Distance(options) => (distance::ask(options, &mut inputs, has_nearest)?, &options.map.file),
        Question::Travel(options) => (travel::ask(options, &mut inputs, &request.extras)?, &options.map.file),
        Question::Importance(options) => (importance::ask(options, &mut inputs)?, &options.map.file),
        #[cfg(feature = "circuit")]
        Question::Circuit(options) => (circuit::ask(options, &mut inputs)?, &options.map.file),
        Question::Forage(options) => (forage::ask(options, &mut inputs)?, &options.file),
    };
    inputs.finish(file).map(|()| answer)
}
