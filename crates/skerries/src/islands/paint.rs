//! Writes the id raster from the strands.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x8};

use super::strands::Strands;
use super::{Connectivity, Islands};
use crate::engine::{memory, parallel, prefetch};
use crate::grid::lanes::{self, WINDOW};
use crate::grid::{BLOCK_SIDE, BlockSink, Element};
use crate::{Cell, Grid, GridView, Map, Result, Shape};

impl Islands {
    /// The id of each cell's island, and 0 for water and nodata.
    pub fn labels(&self) -> Result<Grid<u32>> {
        memory::raster(self.map.shape(), self.bytes(), |labels| self.labels_into(labels))
    }

    /// As [`labels`](Self::labels), into a buffer with one value for each cell.
    pub fn labels_into(&self, labels: &mut [u32]) -> Result<()> {
        parallel::paint(self.map.shape(), labels, |rows, labels| {
            self.paint(rows, labels);
            Ok(())
        })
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

    pub(crate) fn paint(&self, rows: Range<usize>, cells: &mut [u32]) {
        paint(
            &self.map,
            &self.strands,
            rows,
            cells,
            #[inline(always)]
            |tier, ids| {
                let row = self.row_labels(self.strands.rows(tier).start);
                for (id, &label) in ids.iter_mut().zip(row.labels) {
                    *id = row.numbers[label as usize];
                }
                if self.roster.has_given_ids() {
                    ids.iter_mut().for_each(|id| *id = self.id(*id));
                }
            },
        );
    }
}

/// Writes the values of a map whose runs each have an id.
pub(crate) fn paint_values(map: &Map, cells: &mut [u32]) -> Result<()> {
    // With values of their own the runs are the strands. Without, there is no land.
    let values = map.classes().and_then(u32::unwrap).unwrap_or_default();
    let strands = Strands::find(map, Connectivity::Four)?;
    let write_ids = |tier, ids: &mut [u32]| ids.copy_from_slice(&values[strands.of(tier)]);
    paint(map, &strands, 0..map.shape().rows, cells, write_ids);
    Ok(())
}

/// `write_ids` gives each strand of a tier its id.
fn paint(
    map: &Map,
    strands: &Strands,
    rows: Range<usize>,
    mut cells: &mut [u32],
    write_ids: impl Fn(usize, &mut [u32]),
) {
    if cells.is_empty() {
        return;
    }
    // A strand's id sits at its place in the tier plus one, between paddings that vectors may touch.
    let (cols, mut ids) = (map.shape().cols, vec![0; map.shape().cols + WINDOW + 1]);
    vectorized!(simd => for tier in strands.tiers(&rows) {
        let (own, starts, count) = (strands.rows(tier), strands.starts(tier), strands.of(tier).len());
        let own = own.start.max(rows.start)..own.end.min(rows.end);
        let cells = cells.split_off_mut(..own.len() * cols).expect("each row has its cells");
        if count == 0 {
            cells.fill(0);
            continue;
        }
        write_ids(tier, &mut ids[1..][..count]);
        let (first, second) = cells.split_at_mut(cols);
        let first = (map.land().row(own.start), first);
        match second {
            [] => paint_rows(simd, starts, &ids, [first]),
            second => paint_rows(simd, starts, &ids, [first, (map.land().row(own.start + 1), second)]),
        }
    });
}

/// Paints some rows of one tier, each given as its land and its cells.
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
        let (mut last, rest) = ([0; 64], &mut cells[whole * 64..]);
        paint_words(simd, starts[whole], window(started), [(land[whole], &mut last)]);
        rest.copy_from_slice(&last[..rest.len()]);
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
