//! Changes to the grid of an opened raster. Each wraps its source, and reads nothing until it is asked to.

mod crop;
mod overlap;
mod placement;
mod planes;
mod resample;
mod warp;

pub use self::resample::Resampling;
