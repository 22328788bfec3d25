//! Volumes in Fortran order, in which the planes take turns and the columns change most slowly.

use std::ops::Range;

use super::Extent;
use crate::engine::memory;
use crate::grid::{Element, transpose};
use crate::{Result, Shape};

/// How many planes are best read together: a cache line's worth.
pub fn planes_at_once(extent: Extent, value_bytes: usize) -> usize {
    (64 / value_bytes).min(extent.planes).max(1)
}

/// Copies some `planes` to a `slab` in raster order. `from` has whole columns, of which the first is `left`.
pub fn copy_planes<T: Element>(
    extent: Extent,
    planes: Range<usize>,
    (from, left): (&[T], usize),
    slab: &mut [T],
) {
    if planes.is_empty() || from.is_empty() {
        return;
    }
    let (column, count) = (extent.rows * extent.planes, planes.len());
    let start = |row: usize, plane: usize| (plane * extent.rows + row) * extent.cols + left;
    if count == extent.planes {
        // The cells of one row lead on to those of the next.
        let shape = Shape::new(from.len() / column, column);
        return transpose(shape, (from, column), slab, &|line| start(line / count, line % count));
    }
    for row in 0..extent.rows {
        let own = &from[row * extent.planes + planes.start..];
        transpose(Shape::new(from.len() / column, count), (own, column), slab, &|plane| start(row, plane));
    }
}

/// Some `rows` of the planes of `values`, one below another.
pub fn rows<T: Element>(extent: Extent, rows: Range<usize>, values: &[T]) -> Result<Vec<T>> {
    let planes = rows.start / extent.rows.max(1)..rows.end.div_ceil(extent.rows.max(1));
    let mut slab = memory::zeroed(planes.len() * extent.plane().cells())?;
    copy_planes(extent, planes.clone(), (values, 0), &mut slab);
    slab.drain(..(rows.start - planes.start * extent.rows) * extent.cols);
    slab.truncate(rows.len() * extent.cols);
    Ok(slab)
}
