//! Writes the id raster from the runs.

use std::ops::Range;

use fearless_simd::{mask32x8, prelude::*, u8x32, u32x8};

use super::Islands;
use crate::engine::{memory, parallel};
use crate::grid::{BLOCK_SIDE, BlockSink, Element, mask};
use crate::map::runs::RowRuns;
use crate::{Cell, Grid, GridView, Map, Result, Shape};

impl Islands {
    /// The id of each cell's island, and 0 for water and nodata.
    pub fn labels(&self) -> Result<Grid<u32>> {
        memory::raster(self.map.shape(), self.bytes(), |labels| self.labels_into(labels))
    }

    /// As [`labels`](Self::labels), into a buffer with one value for each cell.
    pub fn labels_into(&self, labels: &mut [u32]) -> Result<()> {
        let shape = self.map.shape();
        shape.check_len(labels.len())?;
        let height = parallel::page_rows(shape);
        let bands = parallel::ranges(shape.rows, height).zip(labels.chunks_mut((height * shape.cols).max(1)));
        parallel::map("painting", bands, |(rows, labels)| {
            self.paint(rows, labels);
            Ok(())
        })?;
        Ok(())
    }

    /// As [`labels`](Self::labels), a block at a time.
    #[doc(hidden)]
    pub fn label_blocks(&self, sink: BlockSink<'_, u32>) -> Result<()> {
        let shape = self.map.shape();
        memory::afford_blocks(self.bytes(), shape, 4)?;
        parallel::map_with("painting", parallel::ranges(shape.rows, BLOCK_SIDE), Vec::new, |block, rows| {
            block.resize(rows.len() * shape.cols, 0);
            self.paint(rows.clone(), block);
            sink(Cell::new(rows.start, 0), GridView::new(Shape::new(rows.len(), shape.cols), block)?)
        })?;
        Ok(())
    }

    pub(crate) fn paint(&self, rows: Range<usize>, labels: &mut [u32]) {
        let mut ids = Vec::new();
        vectorized!(simd => for (row, labels) in rows.zip(labels.chunks_exact_mut(self.map.shape().cols.max(1))) {
            // A run's id sits at its number plus one, between paddings that the vector loads may touch.
            ids.clear();
            ids.push(0);
            match self.roster.has_given_ids() { false => ids.extend(self.row_numbers(row)),
                true => ids.extend(self.row_numbers(row).map(|number| self.id(number))),
            }
            ids.extend([0; 72]);
            paint_row(simd, self.map.runs(row), &ids, labels);
        });
    }
}

/// Writes the values of a map whose runs each have an id.
pub(crate) fn paint_values(map: &Map, labels: &mut [u32]) {
    let (values, mut ids) = (u32::unwrap(map.values().numbers()).unwrap_or_default(), Vec::new());
    vectorized!(simd => for (row, labels) in labels.chunks_exact_mut(map.shape().cols.max(1)).enumerate() {
        ids.clear();
        ids.push(0);
        ids.extend(&values[map.first_run(row)..map.first_run(row + 1)]);
        ids.extend([0; 72]);
        paint_row(simd, map.runs(row), &ids, labels);
    });
}

/// For the run starts among cells 1 to 7 of eight, the byte shuffle that gives each cell its id.
static SPREADS: [[u8; 32]; 128] = {
    let mut spreads = [[0; 32]; 128];
    let mut entry = 0;
    while entry < 128 * 32 {
        let (starts, byte) = (entry / 32, entry % 32);
        let runs_on = (starts & ((1usize << (byte / 4)) - 1)).count_ones() as u8;
        spreads[starts][byte] = runs_on * 4 + byte as u8 % 4;
        entry += 1;
    }
    spreads
};

#[inline(always)]
fn paint_row<S: Simd>(simd: S, runs: RowRuns, ids: &[u32], labels: &mut [u32]) {
    let (whole, rest) = labels.as_chunks_mut::<64>();
    let mut started = 0;
    for (word, cells) in whole.iter_mut().enumerate() {
        let starts = runs.starts(word);
        paint_word(simd, runs.land[word], starts, &ids[started..][..72], cells);
        started += starts.count_ones() as usize;
    }
    if !rest.is_empty() {
        let mut cells = [0; 64];
        paint_word(simd, runs.land[whole.len()], runs.starts(whole.len()), &ids[started..][..72], &mut cells);
        rest.copy_from_slice(&cells[..rest.len()]);
    }
}

/// `ids[0]` is the id of the run that began before this word.
#[inline(always)]
fn paint_word<S: Simd>(simd: S, land: u64, starts: u64, ids: &[u32], cells: &mut [u32; 64]) {
    if land == 0 || (land == u64::MAX && starts == 0) {
        return cells.fill(if land == 0 { 0 } else { ids[0] });
    }
    for (eight, cells) in cells.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let first = mask::count_through(starts, eight * 8);
        let spread = u8x32::from_slice(simd, &SPREADS[(starts >> (eight * 8 + 1)) as usize & 127]);
        let ids = u32x8::from_slice(simd, &ids[first..][..8]).swizzle_dyn(spread);
        let is_land = mask32x8::from_bitmask(simd, land >> (eight * 8) & 255);
        is_land.select(ids, u32x8::splat(simd, 0)).store_slice(cells);
    }
}
