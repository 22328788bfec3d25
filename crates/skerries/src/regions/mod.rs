//! The measures that take another pass over the islands, of maps and volumes alike: the [`intensity`] of a
//! second raster, and the [`form`]. Bands of rows gather sums run by run, and are then added in order, so that
//! no count of threads changes a result.

mod eigenvalues;
mod form;
mod intensity;

use std::ops::Range;

pub use self::form::Form;
pub use self::intensity::Intensity;
use crate::Result;
use crate::engine::{memory, parallel};
use crate::islands::stack::{Position, Stack};
use crate::map::runs::Spans;

/// What is gathered for each island.
trait Sums: Copy + Send {
    const NONE: Self;

    fn add(&mut self, other: Self);
}

/// A run of land.
struct Run {
    /// Its island's index.
    index: usize,
    first: Position,
    /// Its place among the cells of its band.
    cells: Range<usize>,
}

/// The sums of each island. `prepare` takes a band of rows, which starts at a multiple of `block_rows`, and
/// `of_run` takes what it gave.
fn gather<S: Sums, B>(
    stack: Stack,
    block_rows: usize,
    prepare: impl Fn(Range<usize>) -> Result<B> + Sync,
    of_run: impl Fn(&B, Run) -> S + Sync,
) -> Result<Vec<S>> {
    let (shape, [_, rows, cols], count) = (stack.shape(), stack.lens(), stack.ids.count());
    memory::afford("measuring the islands", 0, 2 * memory::bytes_of::<(usize, S)>(count))?;
    let bands =
        parallel::ranges(shape.rows, parallel::band_rows(shape, 1).next_multiple_of(block_rows.max(1)));
    let scratch = || (vec![u32::MAX; count], Spans::default());
    let bands = parallel::map_with("measuring", bands, scratch, |(places, spans), band| {
        let (prepared, mut found) = (prepare(band.clone())?, Vec::<(usize, S)>::new());
        stack.each_run(band.clone(), spans, |index, first @ [plane, row, col], len| {
            // A place that an earlier band left behind leads to another island, or to none.
            let place = &mut places[index];
            if found.get(*place as usize).is_none_or(|entry| entry.0 != index) {
                *place = found.len() as u32;
                memory::push(&mut found, (index, S::NONE))?;
            }
            let start = (plane * rows + row - band.start) * cols + col;
            found[*place as usize].1.add(of_run(&prepared, Run { index, first, cells: start..start + len }));
            Ok(())
        })?;
        Ok(found)
    })?;
    let mut all = memory::collect(std::iter::repeat_n(S::NONE, count))?;
    bands.into_iter().flatten().for_each(|(index, sums)| all[index].add(sums));
    Ok(all)
}
