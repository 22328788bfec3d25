//! Bands of rows, shared among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::slice::ParallelSliceMut;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{CURRENT, Engine, Progress, Watcher, available, report, threads};
use crate::{ErrorKind, Result, Shape};

/// Enough work to be worth waking a thread for, and little enough to stay in its cache.
const BAND_CELLS: usize = 1 << 18;

/// The height of the bands that a map is cut into: a power of two, and at least `least` so that
/// what the bands exchange stays small beside them.
pub fn band_rows(shape: Shape, least: usize) -> usize {
    let rows = |cells: usize| (cells / shape.cols.max(1)).max(1).next_power_of_two();
    CURRENT.with_borrow(|engine| engine.band_cells).map_or(rows(BAND_CELLS).max(least), rows)
}

/// The height of the bands of a fresh raster of 4-byte cells. Each spans whole huge pages, for a
/// thread that meets a page while another is clearing it has to wait.
pub fn page_rows(shape: Shape) -> usize {
    band_rows(shape, 1) * if shape.cells() >= 32 * BAND_CELLS { 4 } else { 1 }
}

/// Makes a raster from `paint`, which writes any band of rows.
pub fn paint<T: Send>(
    shape: Shape,
    cells: &mut [T],
    paint: impl Fn(Range<usize>, &mut [T]) -> Result<()> + Sync,
) -> Result<()> {
    shape.check_len(cells.len())?;
    let height = page_rows(shape);
    let bands = ranges(shape.rows, height).zip(cells.chunks_mut((height * shape.cols).max(1)));
    map("writing", bands, |(rows, cells)| paint(rows, cells)).map(drop)
}

/// `values` in consecutive shares of the given lengths.
pub fn split<T>(
    mut values: &mut [T],
    lengths: impl Iterator<Item = usize>,
) -> impl Iterator<Item = &mut [T]> {
    lengths.map(move |len| values.split_off_mut(..len).expect("the shares fit"))
}

/// `0..len` in pieces of `size`.
pub fn ranges(len: usize, size: usize) -> impl ExactSizeIterator<Item = Range<usize>> + Send + Clone {
    (0..len.div_ceil(size)).map(move |index| index * size..len.min((index + 1) * size))
}

/// Does `work` for each item on the engine's threads, and returns the results in order.
/// If several items fail, the error is that of the first.
pub fn map<I: Send, R: Send>(
    step: &'static str,
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    map_with(step, items, || (), |(), item| work(item))
}

/// As [`map`], for a small part of a step, all through which the share that is `done` stands still.
pub(crate) fn map_at<I: Send, R: Send>(
    Progress { step, done }: Progress,
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let mut engine = CURRENT.with_borrow(Engine::clone);
    engine.watcher =
        engine.watcher.map(|watcher| Arc::new(move |_| watcher(Progress { step, done })) as Watcher);
    engine.enter(|| map(step, items, work))
}

/// As [`map`], with scratch space that each thread makes once.
pub fn map_with<I: Send, T, R: Send>(
    step: &'static str,
    items: impl IntoIterator<Item = I>,
    scratch: impl Fn() -> T + Sync,
    work: impl Fn(&mut T, I) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    let (shared, scratch, work) = (&slots, &scratch, &work);
    each_index(step, slots.len(), &|| {
        let mut space = None;
        Box::new(move |index| {
            let (item, result) = &mut *shared[index].lock().unwrap_or_else(PoisonError::into_inner);
            let item = item.take().expect("each is taken once");
            *result = Some(work(space.get_or_insert_with(scratch), item)?);
            Ok(())
        })
    })?;
    let mut results = Vec::with_capacity(slots.len());
    results.extend(slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1));
    Ok(results)
}

/// What one thread does with an index.
type Worker<'a> = Box<dyn FnMut(usize) -> Result<()> + 'a>;

/// All of [`map_with`] that knows no types, so that it is compiled once and not hundreds of times.
fn each_index<'a>(step: &'static str, count: usize, worker: &(dyn Fn() -> Worker<'a> + Sync)) -> Result<()> {
    let (next, failures) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    share(count, &|| {
        let mut work = worker();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                return true;
            }
            // An item that was taken is finished, so the first failure is never skipped.
            if let Err(error) = work(index).and_then(|()| report(step, (index + 1) as f64 / count as f64)) {
                failures.lock().unwrap_or_else(PoisonError::into_inner).push((index, error));
                return false;
            }
        }
    });
    // A thread that was stopped by another's failure must not hide that failure.
    let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter();
    let first = failures.min_by_key(|(index, error)| (error.kind() == ErrorKind::Interrupted, *index));
    first.map_or(Ok(()), |(_, error)| Err(error))
}

/// Does two things, at once if there is a thread to spare. Neither may use the engine otherwise.
pub fn join(one: impl FnOnce() + Send, other: impl FnOnce() + Send) {
    let [first, second] = [(); 2].map(|()| Engine::new().threads(threads()));
    match (threads() > 1).then(|| pool(threads())).flatten() {
        Some(pool) => pool.join(|| first.enter(one), || second.enter(other)),
        None => (one(), other()),
    };
}

/// Sorts on the engine's threads. Equal items end up in any order.
pub fn sort_by_key<T: Send, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K + Sync + Send) {
    match (items.len() > 1 << 14 && threads() > 1).then(|| pool(threads())).flatten() {
        Some(pool) => pool.install(|| items.par_sort_unstable_by_key(key)),
        None => items.sort_unstable_by_key(key),
    }
}

/// Runs `worker` on up to `most` threads. The caller is one of them, so that it can be watched.
fn share(most: usize, worker: &(dyn Fn() -> bool + Sync)) {
    let helpers = if most > 1 { threads().min(most) - 1 } else { 0 };
    let Some(pool) = (helpers > 0).then(|| pool(threads())).flatten() else {
        worker();
        return;
    };
    let stopped = Arc::new(AtomicBool::new(false));
    let own = Engine { threads: 1, stopped: Some(stopped.clone()), ..CURRENT.with_borrow(Engine::clone) };
    let helper = Engine { watcher: None, ..own.clone() };
    let work = |engine: &Engine| {
        if !engine.clone().enter(worker) {
            stopped.store(true, Ordering::Relaxed);
        }
    };
    pool.in_place_scope(|scope| {
        (0..helpers).for_each(|_| scope.spawn(|_| work(&helper)));
        work(&own);
    });
}

/// A pool of `size` threads, or none if the system will not start them.
fn pool(size: usize) -> Option<Arc<ThreadPool>> {
    static LAST: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let build = || ThreadPoolBuilder::new().num_threads(size).build().ok().map(Arc::new);
    let start = || available::make_room_for_threads(size).then(build).flatten();

    // After a fork the lock's holder and the pool's threads are gone, so never wait long for either.
    let attempt = |_| LAST.try_lock().inspect_err(|_| std::thread::yield_now()).ok();
    let Some(mut last) = (0..1000).find_map(attempt) else { return start() };
    let process = std::process::id();
    std::mem::forget(last.take_if(|(owner, _)| *owner != process));
    if last.as_ref().is_none_or(|(_, pool)| pool.current_num_threads() != size) {
        *last = Some((process, start()?));
    }
    last.as_ref().map(|(_, pool)| pool.clone())
}
