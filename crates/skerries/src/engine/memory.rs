//! Large buffers, and refusing work that would not fit.
//!
//! Under a limit, the [allocator](crate::CountingAllocator) charges all that a job makes to its budget. A step
//! [affords](afford) what it is about to take at once, and what grows bit by bit is checked whenever
//! progress is [reported](super::report). What has been [foreseen](foresee) refuses nothing, but lets a
//! refusal name the need of the whole job.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::budget::Budget;
use super::{CURRENT, available};
use crate::shape::BLOCK_SIDE;
use crate::{Error, ErrorKind, Result, Shape};

/// Asking the system what is free costs more than a small job does.
const ALWAYS_AVAILABLE: u64 = 16 << 20;

/// From this many bytes on, allocators mostly take fresh pages from the system, which need no clearing.
pub(super) const ZEROS_ARE_FREE: usize = 32 << 20;

/// Fails unless there is room for `bytes` more, beside what the job holds. `what` completes
/// "... needs 3 GB". `held` is what the caller knows to be held, and serves where the allocator
/// does not count.
pub fn afford(what: &str, held: u64, bytes: u64) -> Result<()> {
    let (max_memory, budget) = CURRENT.with_borrow(|engine| (engine.max_memory, engine.budget.clone()));
    let counted = held.max(budget.as_deref().map_or(0, Budget::held));
    let needed = counted.saturating_add(bytes);
    let refuse = |needed: u64, limit: u64, state: &str| {
        let whole = budget.as_deref().map_or(0, Budget::foreseen).max(needed);
        let what = if whole > needed { "the job" } else { what };
        // Rounded up, the amount that is named is enough.
        let (whole, limit) = (size(whole, f64::ceil), size(limit, f64::floor));
        let cause = format!("{what} needs at least {whole} of memory, and only {limit} is {state}");
        Error::new(ErrorKind::Memory, cause)
    };
    let lack = |needed: u64, room: u64| {
        Err(refuse(needed, room.saturating_add(counted), "available")
            .cure("free some, or ask about less at once"))
    };
    match max_memory {
        Some(limit)
            if held.saturating_add(bytes) > limit || needed > limit.saturating_add(scratch(limit)) =>
        {
            return Err(refuse(needed, limit, "allowed").cure("raise ").setting("max_memory"));
        }
        None if bytes > ALWAYS_AVAILABLE => {
            let room = available::bytes();
            if bytes > room {
                return lack(needed, room);
            }
        }
        _ => {}
    }
    // Where addresses run out, even a small allocation aborts, so some must always be left.
    let spare = 2 * scratch(needed);
    match budget.as_ref().filter(|budget| budget.is_due_to_ask(bytes)).and_then(|_| available::addresses()) {
        Some(room) if bytes.saturating_add(spare) > room => lack(needed.saturating_add(spare), room),
        _ => Ok(()),
    }
}

/// What the threads of a job that holds `bytes` may take in passing. It differs from run to run, and
/// is allowed beyond the limit so that a limit which is enough once is enough always.
fn scratch(bytes: u64) -> u64 {
    bytes / 16 + (6 << 20)
}

fn budget() -> Option<Arc<Budget>> {
    CURRENT.with_borrow(|engine| engine.budget.clone())
}

/// As [`afford`], but only under a limit, and so quick enough for any step.
pub(super) fn keep_limit(what: &str, bytes: u64) -> Result<()> {
    if CURRENT.with_borrow(|engine| engine.budget.is_some()) { afford(what, 0, bytes) } else { Ok(()) }
}

/// Notes that the job will need about so many `bytes` for the purpose of this `name`. Of several
/// notes under one name the greatest counts. They are worked out only under a limit.
pub fn foresee(name: &'static str, bytes: impl FnOnce() -> u64) {
    if let Some(budget) = budget() {
        budget.foresee(name, bytes());
    }
}

/// Foresees the whole of a list that has grown to `bytes` in the share of its step that is `done`.
pub fn foresee_growth(name: &'static str, bytes: u64, done: f64) {
    // The start of a step says too little about the rest.
    foresee(name, || (bytes as f64 / done.max(0.02)) as u64);
}

/// Foresees a need, and fails at once if the system could never meet it. Under a limit that the user
/// can raise, the refusal is left to a later step, which knows more of the whole need.
pub fn expect(what: &'static str, bytes: u64) -> Result<()> {
    foresee(what, || bytes);
    if CURRENT.with_borrow(|engine| engine.max_memory.is_some()) { Ok(()) } else { afford(what, 0, bytes) }
}

/// Does `work` while so many `bytes`, which another allocator has given, count as held.
pub fn holding<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    struct Held(Arc<Budget>, u64);
    impl Drop for Held {
        fn drop(&mut self) {
            self.0.refund(self.1);
        }
    }
    let _held =
        budget().inspect(|budget| budget.charge(bytes as u64)).map(|budget| Held(budget, bytes as u64));
    work()
}

/// A buffer of zeros, or an error where `vec!` would abort or pass the limit.
pub fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    keep_limit("the job", bytes_of::<T>(len))?;
    let mut buffer = bytemuck::try_zeroed_vec(len).map_err(|()| refusal::<T>(len))?;
    ask_for_huge_pages(&mut buffer);
    Ok(buffer)
}

/// An empty buffer with room for `len` values, or an error where `Vec` would abort or pass the limit.
pub fn room_for<T>(len: usize) -> Result<Vec<T>> {
    let mut buffer = Vec::new();
    reserve(&mut buffer, len)?;
    ask_for_huge_pages(buffer.spare_capacity_mut());
    Ok(buffer)
}

/// As [`Vec::reserve`], with an error where that would abort or pass the limit.
#[inline(always)]
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    if list.capacity() - list.len() >= more { Ok(()) } else { grow(list, more) }
}

#[cold]
fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    let more = more.max(list.len() / 2);
    keep_limit("the job", bytes_of::<T>(more))?;
    list.try_reserve_exact(more).map_err(|_| refusal::<T>(list.len().saturating_add(more)))
}

/// As [`Vec::push`], with an error where that would abort or pass the limit.
#[inline(always)]
pub fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    reserve(list, 1).map(|()| list.push(item))
}

/// As [`Iterator::collect`], with an error where that would abort or pass the limit.
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    reserve(&mut list, items.len())?;
    list.extend(items);
    Ok(list)
}

/// Joins `lists`, and frees each on the way.
pub fn concat<T>(lists: Vec<Vec<T>>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    reserve(&mut all, lists.iter().map(Vec::len).sum())?;
    lists.into_iter().for_each(|list| all.extend(list));
    Ok(all)
}

/// The bytes that `len` values take.
pub fn bytes_of<T>(len: usize) -> u64 {
    (len as u64).saturating_mul(size_of::<T>() as u64)
}

/// The error for `len` values that could not be allocated.
fn refusal<T>(len: usize) -> Error {
    let bytes = size(bytes_of::<T>(len), f64::ceil);
    Error::new(ErrorKind::Memory, format!("the system would not give {bytes} of memory")).cure("free some")
}

/// The cells in a block of a raster on each thread.
pub fn block_cells(shape: Shape) -> u64 {
    (shape.rows.min(BLOCK_SIDE * super::threads()) * shape.cols) as u64
}

/// As [`foresee`], for a block of a raster on each thread.
pub fn foresee_blocks(shape: Shape, bytes_a_cell: usize) {
    foresee("blocks", || block_cells(shape) * bytes_a_cell as u64);
}

/// As [`afford`], for a block of a raster on each thread.
pub fn afford_blocks(held: u64, shape: Shape, bytes_a_cell: usize) -> Result<()> {
    foresee_blocks(shape, bytes_a_cell);
    afford("the job", held, block_cells(shape) * bytes_a_cell as u64)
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
