//! Large buffers, and refusing work that would not fit.

use bytemuck::Zeroable;

use super::CURRENT;
use crate::grid::BLOCK_SIDE;
use crate::{Error, ErrorKind, Grid, Result, Shape};

/// Asking the system what is free costs more than a small job does.
const ALWAYS_AVAILABLE: u64 = 16 << 20;

/// From this many bytes on, allocators mostly take fresh pages from the system, which need no clearing.
pub(super) const ZEROS_ARE_FREE: usize = 32 << 20;

/// Fails unless there is room for `bytes` more, beside the `held` bytes that the job has already.
/// `what` completes "... needs 3 GB".
pub fn afford(what: &str, held: u64, bytes: u64) -> Result<()> {
    let needed = held.saturating_add(bytes);
    let (limit, cure) = match CURRENT.with_borrow(|engine| engine.max_memory) {
        Some(limit) => (limit, "is allowed; raise --max-memory"),
        None if bytes <= ALWAYS_AVAILABLE => return Ok(()),
        None => (
            super::available::bytes().saturating_add(held),
            "is available; free some, or ask about less at once",
        ),
    };
    if needed > limit {
        // Rounded up, the amount that is named is enough.
        let (needed, limit) = (size(needed, f64::ceil), size(limit, f64::floor));
        let message = format!("{what} needs at least {needed} of memory, and only {limit} {cure}");
        return Err(Error::new(ErrorKind::Memory, message));
    }
    Ok(())
}

/// A buffer of zeros, or an error where `vec!` would abort.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    let mut buffer = bytemuck::try_zeroed_vec(len).map_err(|()| refusal::<T>(len))?;
    ask_for_huge_pages(&mut buffer);
    Ok(buffer)
}

/// An empty buffer with room for `len` values, or an error where `Vec` would abort.
pub fn room_for<T>(len: usize) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(len).map_err(|_| refusal::<T>(len))?;
    ask_for_huge_pages(buffer.spare_capacity_mut());
    Ok(buffer)
}

/// The error for `len` values that could not be allocated.
fn refusal<T>(len: usize) -> Error {
    let bytes = size((len as u64).saturating_mul(size_of::<T>() as u64), f64::ceil);
    Error::new(ErrorKind::Memory, format!("the system would not give {bytes} of memory; free some"))
}

/// As [`afford`], for a block of a raster on each thread.
pub fn afford_blocks(held: u64, shape: Shape, bytes_a_cell: usize) -> Result<()> {
    let rows = shape.rows.min(BLOCK_SIDE * super::threads());
    afford("the job", held, (rows * shape.cols * bytes_a_cell) as u64)
}

/// A whole raster, which `fill` writes.
pub fn raster<T: Zeroable>(
    shape: Shape,
    held: u64,
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Grid<T>> {
    afford("the raster", held, shape.cells() as u64 * size_of::<T>() as u64)?;
    let mut values = zeroed(shape.cells())?;
    fill(&mut values)?;
    Grid::new(shape, values)
}

fn size(bytes: u64, round: fn(f64) -> f64) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.iter().find(|(scale, _)| bytes as f64 >= *scale) {
        Some((scale, unit)) => format!("{:.1} {unit}", round(bytes as f64 * 10.0 / scale) / 10.0),
        None => format!("{bytes} B"),
    }
}

/// Faulting in a fresh buffer 4 kB at a time takes longer than most kernels do.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(buffer: &mut [T]) {
    const PAGE: usize = 4096;
    let (start, bytes) = (buffer.as_mut_ptr().cast::<u8>(), size_of_val(buffer));
    if bytes >= 4 << 20 {
        let skip = start.align_offset(PAGE);
        // SAFETY: the range lies within `buffer`, and this advice never changes its contents.
        unsafe { libc::madvise(start.wrapping_add(skip).cast(), bytes - skip, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}
