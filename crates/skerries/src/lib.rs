//! Exact, fast answers about grids.

#[macro_use]
mod engine;
mod error;
mod grid;

pub use engine::{Engine, InstructionSet, Progress};
pub use error::{Error, ErrorKind, Result};
pub use grid::{Cell, Geometry, Grid, GridView, MAX_SIDE, Metric, Shape, Value};

/// What the other Skerries crates build on. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::engine::{memory, parallel, report, threads};
    pub use crate::grid::mask::columns;
    pub use crate::grid::{
        BLOCK_SIDE, Block, BlockSink, Element, Mask, Number, NumberType, Numbers, Source, TOLERANCE,
    };
    pub use crate::{with_numbers, with_type};
}
