//! NumPy's `.npy` files: a line of Python that describes an array, then its bytes.

mod header;
mod read;
mod write;

pub(crate) use header::MAGIC;
pub(crate) use read::open;
pub(crate) use write::Writer;
