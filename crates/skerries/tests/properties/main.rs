//! Seeded random maps, answered by the library on every engine and by plain brute force.

mod adjacent;
mod any_angle;
mod bridges;
#[cfg(feature = "circuit")]
mod circuit;
mod clean;
mod distance;
mod engine;
mod engines;
mod forage;
mod huge;
mod importance;
mod interop;
mod islands;
mod limits;
mod maps;
mod outlines;
mod plain;
mod plateaus;
mod routes;
mod rules;
mod sphere;
mod streams;
mod travel;
