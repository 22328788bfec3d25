//! Seeded random volumes, answered by the library on every engine and by plain brute force.

mod bridges;
mod cases;
mod clean;
mod distance;
#[path = "../properties/engines.rs"]
mod engines;
mod inside;
mod islands;
mod maps;
mod regions;
mod travel;
