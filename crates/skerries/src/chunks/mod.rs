//! Maps in chunks, for work that Dask spreads over many machines.
//!
//! Each function here is one pure task. It takes and gives *messages* of bytes ([`codec`]), which hold
//! packed bits or the same one-row summaries that threads exchange. Someone else schedules the tasks.

mod chunk;
mod codec;
pub mod distances;
pub mod labelling;
pub mod merge;
pub mod slabs;
pub mod zones;

pub use chunk::Chunk;
