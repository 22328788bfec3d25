//! One file a question: its options, its summary keys, its table's columns and its rasters.

pub mod bridges;
pub mod distance;
pub mod forage;
pub mod info;
pub mod islands;
pub mod travel;
