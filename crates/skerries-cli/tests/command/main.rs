//! The command, run as users run it.

mod answers;
mod errors;
mod geojson;
mod outputs;
mod puzzles;
mod real_maps;
mod shell;
