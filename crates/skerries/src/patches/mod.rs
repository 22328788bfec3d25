//! Maps in patches, for work that is spread over many machines.
//!
//! Each function here is one pure task. It takes and gives [`parcel`]s of bytes, which hold packed
//! bits or the same one-row summaries that threads exchange. Someone else schedules the tasks.

pub mod belts;
pub mod labelling;
pub mod parcel;
mod patch;

pub use patch::Patch;

use crate::Result;

/// Hands over what has been worked out about a map whose cells are elsewhere.
pub trait Gather: Send + Sync {
    /// Runs the tasks that a request names, and returns their parcels in raster order.
    fn gather(&self, request: &str) -> Result<Vec<Vec<u8>>>;
}
