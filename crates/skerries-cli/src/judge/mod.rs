//! Tries a student's program as the judge would, and finds a small input on which it fails.

mod dice;
mod failure;
mod family;
mod inputs;
mod limits;
mod patterns;
mod program;
mod shrink;

pub use failure::Failure;
pub use family::stop_for_good;
pub use inputs::Inputs;
pub use program::Program;
pub use shrink::shrink;
