//! The command, run as users run it.

mod answers;
mod bridges;
mod errors;
mod geojson;
mod outputs;
mod pictures;
mod puzzles;
mod real_maps;
mod shell;
mod slips;
mod travel;
mod world;
