//! Travel in any direction.
//!
//! Shortest paths bend at the corners of cells, so the [`lattice`] has its nodes there. Fast [`marching`]
//! carries a [`wave`] across it, and the way back against that wave is pulled [`taut`].

mod lattice;
mod marching;
mod taut;
mod wave;

pub(super) use lattice::Lattice;
pub(super) use marching::Front;
