//! What maps are made of: grids of numbers, masks of bits, and their geometry.

mod cylinder;
mod dense;
mod geometry;
mod interop;
pub(crate) mod lanes;
pub(crate) mod mask;
mod numbers;
pub(crate) mod packing;
pub(crate) mod ruler;
mod source;
pub(crate) mod sphere;
mod transpose;
pub(crate) mod wrap;

pub use cylinder::Cylinder;
pub use dense::{Grid, GridView};
pub use geometry::{Geometry, Metric, TOLERANCE};
pub use mask::Mask;
pub use numbers::{Element, Number, NumberType, Numbers, Value};
pub(crate) use source::Rows;
pub use source::{Block, BlockSink, RowSource, Source};
pub use sphere::EARTH_RADIUS;
pub(crate) use transpose::transpose;
pub use wrap::Wrap;
