//! The second pass: writes the id raster from the labels of the merged runs.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::merged_runs::MergedRuns;
use super::{Connectivity, Islands};
use crate::engine::{memory, parallel, prefetch};
use crate::grid::Element;
use crate::grid::lanes::{self, WINDOW};
use crate::shape::BLOCK_SIDE;
use crate::{Cell, Grid, GridView, Map, Result, Shape};

impl Islands {
    /// The id of each cell's island, and 0 for water and nodata.
    pub fn labels(&self) -> Result<Grid<u32>> {
        Grid::filled(self.map.shape(), self.bytes(), |labels| self.labels_into(labels))
    }

    /// As [`labels`](Self::labels), into a buffer with one value for each cell.
    pub fn labels_into(&self, labels: &mut [u32]) -> Result<()> {
        parallel::paint(self.map.shape(), labels, |rows, labels| {
            self.paint(rows, labels);
            Ok(())
        })
    }

    /// As [`labels`](Self::labels), a block at a time, so that the raster is never held whole.
    ///
    /// `sink` gets rectangles that cover each cell once, each with its top-left cell. They come in any
    /// order, and from several threads at once. An error from it ends the job.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    /// use skerries::{Connectivity, Grid, Islands, Map};
    ///
    /// let islands = Islands::find(&Map::new(&Grid::from([[1, 0, 1, 1]]))?, Connectivity::Four)?;
    /// let of_second = AtomicUsize::new(0);
    /// islands.label_blocks(|_top_left, block| {
    ///     of_second.fetch_add(block.values().iter().filter(|&&id| id == 2).count(), Relaxed);
    ///     Ok(())
    /// })?;
    /// assert_eq!(of_second.into_inner(), 2);
    /// # Ok::<(), skerries::Error>(())
    /// ```
    pub fn label_blocks(&self, sink: impl Fn(Cell, GridView<'_, u32>) -> Result<()> + Sync) -> Result<()> {
        let shape = self.map.shape();
        memory::afford_blocks(self.bytes(), shape, 4)?;
        parallel::map_with("painting", parallel::ranges(shape.rows, BLOCK_SIDE), Vec::new, |block, rows| {
            block.resize(rows.len() * shape.cols, 0);
            self.paint(rows.clone(), block);
            sink(Cell::new(rows.start, 0), GridView::new(Shape::new(rows.len(), shape.cols), block)?)
        })?;
        Ok(())
    }

    pub(crate) fn paint(&self, rows: Range<usize>, cells: &mut [u32]) {
        paint(
            &self.map,
            &self.merged,
            rows,
            cells,
            #[inline(always)]
            |strip, ids| {
                let row = self.row_labels(self.merged.rows(strip).start);
                for (id, &label) in ids.iter_mut().zip(row.labels) {
                    *id = row.numbers[label as usize];
                }
                if self.ids.given_ids.is_some() {
                    ids.iter_mut().for_each(|id| *id = self.id(*id));
                }
            },
        );
    }
}

/// Writes the values of a map whose runs each have an id.
pub(crate) fn paint_values(map: &Map, cells: &mut [u32]) -> Result<()> {
    // With values of their own no runs merge. Without, there is no land.
    let values = map.classes().and_then(u32::unwrap).unwrap_or_default();
    let merged = MergedRuns::find(map, Connectivity::Four)?;
    let write_ids = |strip, ids: &mut [u32]| ids.copy_from_slice(&values[merged.of(strip)]);
    paint(map, &merged, 0..map.shape().rows, cells, write_ids);
    Ok(())
}

/// `write_ids` gives each merged run of a strip its id.
fn paint(
    map: &Map,
    merged: &MergedRuns,
    rows: Range<usize>,
    mut cells: &mut [u32],
    write_ids: impl Fn(usize, &mut [u32]),
) {
    if cells.is_empty() {
        return;
    }
    // A merged run's id sits at its place in the strip plus one, between paddings that vectors may touch.
    let (cols, mut ids) = (map.shape().cols, vec![0; map.shape().cols + WINDOW + 1]);
    vectorized!(simd => for strip in merged.strips(&rows) {
        let (own, starts, count) = (merged.rows(strip), merged.starts(strip), merged.of(strip).len());
        let own = own.start.max(rows.start)..own.end.min(rows.end);
        let cells = cells.split_off_mut(..own.len() * cols).expect("each row has its cells");
        if count == 0 {
            cells.fill(0);
            continue;
        }
        write_ids(strip, &mut ids[1..][..count]);
        let (first, second) = cells.split_at_mut(cols);
        let first = (map.land().row(own.start), first);
        match second {
            [] => paint_rows(simd, starts, &ids, [first]),
            second => paint_rows(simd, starts, &ids, [first, (map.land().row(own.start + 1), second)]),
        }
    });
}

/// Paints some rows of one strip, each given as its land and its cells.
#[inline(always)]
fn paint_rows<S: Simd, const ROWS: usize>(
    simd: S,
    starts: &[u64],
    ids: &[u32],
    mut rows: [(&[u64], &mut [u32]); ROWS],
) {
    let (whole, mut started) = (rows[0].1.len() / 64, 0);
    let window = |started: usize| ids[started..].first_chunk().expect("ids are padded");
    for (word, &starts) in starts[..whole].iter().enumerate() {
        let words = rows.each_mut().map(|(land, cells)| (land[word], &mut cells.as_chunks_mut().0[word]));
        words.iter().for_each(|(_, cells)| prefetch::beyond(*cells));
        if words.iter().any(|(land, _)| *land != 0) {
            paint_words(simd, starts, window(started), words);
        } else {
            words.into_iter().for_each(|(_, cells)| cells.fill(0));
        }
        started += starts.count_ones() as usize;
    }
    for (land, cells) in rows.into_iter().filter(|_| whole < starts.len()) {
        for (eight, cells) in cells[whole * 64..].chunks_mut(8).enumerate() {
            let ids = lanes::spread(simd, window(started), starts[whole], eight);
            let ids = lanes::of(simd, land[whole], eight).select(ids, u32x8::splat(simd, 0));
            match cells.len() {
                8 => ids.store_slice(cells),
                len => cells.copy_from_slice(&ids.as_slice()[..len]),
            }
        }
    }
}

#[inline(always)]
fn paint_words<S: Simd, const ROWS: usize>(
    simd: S,
    starts: u64,
    ids: &[u32; WINDOW],
    mut words: [(u64, &mut [u32; 64]); ROWS],
) {
    lanes::each_eight!(eight => {
        let ids = lanes::spread(simd, ids, starts, eight);
        for (land, cells) in &mut words {
            let ids = lanes::of(simd, *land, eight).select(ids, u32x8::splat(simd, 0));
            ids.store_slice(&mut cells[eight * 8..][..8]);
        }
    });
}
