//! Gathers lines that are columns into a block of rows.

use super::line::Line;
use super::scan::Reader;
use crate::engine::memory;
use crate::grid::Element;
use crate::{Cell, GridView, Result, Shape};

/// Columns are turned this many at a time, which fills a cache line in each row.
const GROUP: usize = 16;

pub(super) struct Strip<T, W, D> {
    left: usize,
    shape: Shape,
    columns: Vec<T>,
    block: Vec<T>,
    write: W,
    deliver: D,
}

impl<T, W, D> Strip<T, W, D> {
    pub fn new(left: usize, shape: Shape, write: W, deliver: D) -> Self {
        Self { left, shape, columns: Vec::new(), block: Vec::new(), write, deliver }
    }
}

impl<T, W, D> Reader for Strip<T, W, D>
where
    T: Element,
    W: FnMut(&mut Line, &mut [T]) + Send,
    D: Fn(Cell, GridView<T>) -> Result<()> + Send,
{
    fn read(&mut self, line: &mut Line) -> Result<()> {
        let Shape { rows, cols } = self.shape;
        // An odd number of cache lines, so that the columns do not compete for one set of the cache.
        let stride = (rows.div_ceil(16) | 1) * 16;
        if self.block.is_empty() {
            (self.columns, self.block) = (memory::zeroed(GROUP * stride)?, memory::zeroed(rows * cols)?);
        }
        let (done, within) = (line.index - self.left + 1, (line.index - self.left) % GROUP);
        (self.write)(line, &mut self.columns[within * stride..][..rows]);
        if within + 1 == GROUP || done == cols {
            for (top, rows) in self.block.chunks_mut(GROUP * cols).enumerate() {
                let mut square = [[T::default(); GROUP]; GROUP];
                for (col, column) in self.columns.chunks_exact(stride).enumerate().take(GROUP) {
                    square
                        .iter_mut()
                        .zip(&column[top * GROUP..][..GROUP])
                        .for_each(|(row, &value)| row[col] = value);
                }
                for (row, values) in rows.chunks_exact_mut(cols).zip(&square) {
                    row[done - 1 - within..done].copy_from_slice(&values[..=within]);
                }
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        (self.deliver)(Cell::new(0, self.left), GridView::new(self.shape, &self.block)?)
    }
}
